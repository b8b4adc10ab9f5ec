import pytest

from tests.loopback.launcher import Bot, preload
from tests.loopback.stand_in import StandIn
from tests.loopback.table import Table

IMPATIENT = {"bot.delivery.queues.FIRST_WAIT": 0.01}

# Each new process imports the program that launched it.
preload("pytest")


@pytest.fixture
async def stand_in():
    async with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
async def bot(stand_in, tmp_path):
    async with Bot(stand_in, tmp_path, constants=IMPATIENT) as bot:
        yield bot


@pytest.fixture
async def table(stand_in, bot):
    """Ann and Bo have begun a toy race of three rounds, and all its letters are out."""
    table = await Table(stand_in).begin()
    await bot.quiet()
    return table
