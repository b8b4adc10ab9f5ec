import pytest

from bot.kit.throttle import Throttle
from rules.core import Refusal
from tests.support.toy import toy


def test_a_burst_is_earned_back_with_time_and_the_rested_are_forgotten(monkeypatch):
    monkeypatch.setattr("bot.clock.now", lambda: now)
    now, throttle = 1000, Throttle("asking", burst=3, every=10)
    for _ in range(3):
        throttle.spend(1)
    with pytest.raises(Refusal, match="Try again in 10 seconds"):
        throttle.spend(1)
    throttle.spend(2)
    now += 10
    throttle.spend(1)
    now += 30
    throttle.spend(3)
    assert len(throttle) == 1


async def test_a_flood_is_turned_away_but_never_a_move(open_server, monkeypatch):
    monkeypatch.setattr(
        "bot.kit.throttle.for_requests", lambda: Throttle("asking", burst=4, every=60)
    )
    server = await open_server(toy())
    ann, bo, *_ = server.people
    await server.begin("toy start", [ann, bo], rounds=6)
    answers = [(await ann.slash("match list")).text for _ in range(5)]
    assert "faster than I allow" in answers[-1]
    assert "faster" not in (await bo.slash("match list")).text

    await ann.slash("toy rename", name="Hasty")
    assert "Hasty" in server.question.text
    await server.auto([ann, bo])
    assert server.over
