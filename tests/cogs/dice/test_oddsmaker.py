import asyncio
import subprocess
import sys

import grimp
import pytest

from cogs.dice import oddsmaker
from cogs.dice.oddsmaker import Oddsmaker
from rules.core import Refusal
from rules.notation.parser import parse

ENDLESS = parse("2000d20kh1000")
PATIENT = 60


@pytest.fixture
async def maker():
    maker = Oddsmaker(time_limit=PATIENT)
    yield maker
    await maker.close()


async def mean(maker, text, asker=0):
    [odds] = await maker.work_out(asker, parse(text), None)
    return float(odds.mean)


async def test_one_worker_answers_ordinary_requests_and_outlives_refusals(maker):
    assert not maker._workers
    assert await mean(maker, "100d6") == 350
    [worker] = maker._workers
    with pytest.raises(Refusal, match="too long"):
        await mean(maker, "10000d6")
    with pytest.raises(Refusal, match="divide by zero"):
        await mean(maker, "d6/(d2-1)")
    assert await mean(maker, "10d10!") == pytest.approx(550 / 9, abs=0.001)
    assert await mean(maker, "20d6 hit 3+ wound 4+ save 5+") == 40 / 9
    assert maker._workers == [worker]
    await maker.close()
    assert worker.process.returncode is not None


async def test_a_worker_that_overruns_or_dies_is_replaced(maker):
    await mean(maker, "d6")
    [overrunning] = maker._workers
    maker.time_limit = 0.1
    with pytest.raises(Refusal, match="too long"):
        await maker.work_out(0, ENDLESS, None)
    assert overrunning.process.returncode is not None
    maker.time_limit = PATIENT
    await mean(maker, "d6")
    [dying] = maker._workers
    dying.process.kill()
    dying.process.wait()
    assert await mean(maker, "d4") == 2.5


async def test_a_costly_request_holds_up_nobody_else_and_the_queue_is_bounded(maker, monkeypatch):
    costly = asyncio.create_task(maker.work_out(1, ENDLESS, None))
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="your last odds"):
        await mean(maker, "d6", asker=1)
    monkeypatch.setattr(oddsmaker, "MOST_REQUESTS", 4)
    asked = (mean(maker, "d6", asker) for asker in range(2, 6))
    *answered, turned_away = await asyncio.gather(*asked, return_exceptions=True)
    assert answered == [3.5] * 3
    assert str(turned_away) == oddsmaker.BUSY
    assert not costly.done()
    await maker.close()
    with pytest.raises(Refusal, match="Try again"):
        await costly


def test_the_worker_loads_nothing_of_the_bot():
    program = "import sys, runpy; runpy.run_path('cogs/dice/worker.py'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "icepool" in loaded
    assert not {"discord", "pydantic", "bot", "cogs"} & set(loaded)


def test_the_bot_does_not_load_icepool():
    graph = grimp.build_graph("rules", "cogs", include_external_packages=True, cache_dir=None)
    importers = graph.find_downstream_modules("icepool")
    assert {module for module in importers if "dice" in module} == {"cogs.dice.worker"}
