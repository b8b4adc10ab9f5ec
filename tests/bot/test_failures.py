"""What the operator is told of failures that a test cannot easily bring about."""

import sqlite3
import ssl

import aiohttp
import pytest
from sqlalchemy.exc import DatabaseError

from bot.cli.run import failure_to_connect
from bot.errors import record_fault
from bot.settings import Settings


@pytest.mark.parametrize(
    ("system", "cure"), [("darwin", "Install Certificates.command"), ("linux", "ca-certificates")]
)
def test_a_certificate_that_cannot_be_verified_names_its_cure(monkeypatch, system, cure):
    monkeypatch.setattr("sys.platform", system)
    error = aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())
    assert cure in str(failure_to_connect(error, Settings.local("")))


@pytest.mark.parametrize(
    ("code", "told"), [(sqlite3.SQLITE_CORRUPT_INDEX, True), (sqlite3.SQLITE_BUSY, False)]
)
def test_damage_met_during_a_move_says_to_restore(caplog, code, told):
    cause = sqlite3.DatabaseError()
    cause.sqlite_errorcode = code
    record_fault(DatabaseError("", (), cause), "moving")
    assert ("restore your latest backup" in caplog.text) == told
