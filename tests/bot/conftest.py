import pytest

from tests.support.toy import toy


@pytest.fixture
async def server(database_url, open_server):
    return await open_server(toy(), database=database_url)


@pytest.fixture
async def race(server):
    """A toy match that Ann, Bo and Cy have just begun."""
    await server.begin("toy start", server.people[:3])
    return server


@pytest.fixture
def few_heartbeats(monkeypatch):
    """Each is a write, so a test that waits for days would spend its time on them."""
    monkeypatch.setattr("bot.app.timers.HEARTBEAT", 6 * 3600)
