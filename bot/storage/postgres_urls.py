"""Hosting services hand out URLs with libpq's parameters, which asyncpg takes in other ways."""

import ssl
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

SECRET = ("password", "sslpassword")

_AS_THEY_ARE = {
    *("host", "port", "user", "password", "passfile", "database", "service", "servicefile", "dsn"),
    *("ssl", "direct_tls", "target_session_attrs", "krbsrvname", "gsslib"),
    *("timeout", "command_timeout", "prepared_statement_cache_size"),
}
_IN_A_DSN = {
    *("sslrootcert", "sslcert", "sslkey", "sslcrl", "sslpassword", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version"),
}
_FOR_THE_SERVER = {"application_name", "options"}
_IGNORED = {
    *("channel_binding", "gssencmode", "sslsni", "sslcompression", "client_encoding"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "fallback_application_name"),
}
"""asyncpg has nothing like them."""


class UnusableParameter(ValueError):
    """The message reads on from the URL's name, and quotes no value."""


def require_usable(url: URL) -> None:
    known = _AS_THEY_ARE | _IN_A_DSN | _FOR_THE_SERVER | _IGNORED | {"connect_timeout"}
    if unknown := url.query.keys() - known:
        raise UnusableParameter(f"has a parameter that cannot be used: {min(unknown)[:30]}")
    if not str(url.query.get("connect_timeout", 0)).isdecimal():
        raise UnusableParameter("needs a whole number of seconds as its connect_timeout")


def for_asyncpg(url: URL, settings: dict[str, str]) -> tuple[URL, dict[str, Any]]:
    """The URL that is left, and the arguments to connect with. `settings` are for the server."""
    query = {name: values[-1] for name, values in url.normalized_query.items()}
    asked = {name: query[name] for name in _FOR_THE_SERVER & query.keys()}
    arguments: dict[str, Any] = {
        "timeout": int(query.get("connect_timeout", 10)) or None,
        "command_timeout": 60,
        "server_settings": {"application_name": "gamewarden"} | asked | settings,
    }
    if query.get("sslrootcert") == "system":
        del query["sslrootcert"]
        arguments["ssl"] = ssl.create_default_context()
    if in_a_dsn := {name: query[name] for name in _IN_A_DSN & query.keys()}:
        arguments["dsn"] = f"postgresql://?{urlencode(in_a_dsn)}"
    return url.difference_update_query(url.query.keys() - _AS_THEY_ARE), arguments
