import sqlite3
from contextlib import closing


def everything_stored(server):
    """Every row of the server's database, as text."""
    with closing(sqlite3.connect(server.database)) as database:
        return "\n".join(database.iterdump())
