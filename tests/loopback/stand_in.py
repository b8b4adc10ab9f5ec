"""A small Discord on 127.0.0.1, for what a simulator cannot show: kills, races, retries, load."""

import asyncio
import json
import re
import time
from collections import Counter
from dataclasses import dataclass

from aiohttp import web

from tests.loopback.gateway import Gateway
from tests.loopback.world import (
    APPLICATION,
    ATTACH_FILES,
    EMBED_LINKS,
    EPHEMERAL,
    SEND_MESSAGES,
    Channel,
    Interaction,
    Message,
    guild_of,
    user_json,
)

TOKEN = "stand-in.token.that-must-never-be-logged"
REPLY, THINK, DEFER_UPDATE, UPDATE = 4, 5, 6, 7


class Refused(Exception):
    def __init__(self, status, code=0):
        self.status, self.code = status, code


@dataclass
class Fault:
    pattern: str
    """Searched for in "METHOD /path"."""
    status: int | None
    """With None there is no answer, until the bot hangs up."""
    code: int = 0
    times: float = 1
    hits: int = 0


def _answer(body, status=200):
    # discord.py reads JSON only under exactly this type, and retries a 429 only with a Via.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


async def _parts(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), {}
    parts = {part.filename: bytes(await part.read()) async for part in await request.multipart()}
    return json.loads(parts.pop(None)), parts


class StandIn:
    def __init__(self):
        self.gateway = Gateway()
        self.channels = {}
        self.inboxes = {}
        self.interactions = {}
        self.faults = []
        self.banned_word = None
        """AutoMod refuses a public message that holds it."""
        self.requests = Counter()
        self.refusals = 0

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/", self.gateway.serve)
        for method, path, handler in (
            ("GET", "/users/@me", self._log_in),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PUT", "/applications/{app}/commands", self._sync),
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
            ("PATCH", "/webhooks/{app}/{token}/messages/@original", self._edit_original),
            ("POST", "/channels/{channel}/messages", self._send),
            ("PATCH", "/channels/{channel}/messages/{message}", self._edit),
            ("POST", "/users/@me/channels", self._open_dm),
        ):
            app.router.add_route(method, f"/api/v10{path}", self._endpoint(handler))
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def channel(self, shard=0):
        """A new channel, in a server of that shard."""
        channel = Channel(guild=guild_of(shard))
        return self.channels.setdefault(channel.id, channel)

    def inbox(self, user):
        if user not in self.inboxes:
            inbox = self.inboxes[user] = Channel(guild=None)
            self.channels[inbox.id] = inbox
        return self.inboxes[user]

    def fail(self, pattern, status, code=0, times=1):
        self.faults.append(Fault(pattern, status, code, times))
        return self.faults[-1]

    async def interact(self, person, channel, data, pressed=None):
        interaction = Interaction(person, channel, data, pressed)
        self.interactions[interaction.token] = interaction
        await self.gateway.dispatch(channel.guild, "INTERACTION_CREATE", interaction.json())
        return interaction

    def _endpoint(self, handler):
        async def serve(request):
            self.requests[handler.__name__.strip("_")] += 1
            try:
                body, files = await _parts(request)
                await self._play_faults(f"{request.method} {request.path}")
                return _answer(handler(request, body, files))
            except ConnectionError:
                return _answer({}, 400)
            except Refused as refused:
                self.refusals += 1
                body = {"code": refused.code, "message": "Refused", "retry_after": 0.05}
                return _answer(body, refused.status)

        return serve

    async def _play_faults(self, line):
        for fault in self.faults:
            if fault.hits < fault.times and re.search(fault.pattern, line):
                fault.hits += 1
                if fault.status is None:
                    await asyncio.sleep(600)
                raise Refused(fault.status, fault.code)

    def _log_in(self, request, _body, _files):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            raise Refused(401)
        return user_json(APPLICATION)

    def _application(self, *_):
        blank = dict.fromkeys(("name", "description", "verify_key"), "")
        flags = dict.fromkeys(("bot_public", "bot_require_code_grant"), False)
        return {"id": str(APPLICATION), "icon": None, "owner": user_json(1), **blank, **flags}

    def _sync(self, *_):
        return []

    def _interaction(self, request, unknown):
        if request.match_info["token"] not in self.interactions:
            raise Refused(*unknown)
        return self.interactions[request.match_info["token"]]

    def _callback(self, request, body, files):
        interaction = self._interaction(request, (404, 10062))
        if interaction.acknowledged_after is not None:
            raise Refused(400, 40060)
        data = body.get("data") or {}
        if body["type"] in (REPLY, THINK):
            interaction.original = Message(interaction.channel, private=_is_private(data))
        else:
            interaction.original = interaction.pressed
        if body["type"] in (REPLY, UPDATE):
            self._draw(interaction.original, data, files, interaction)
        interaction.acknowledged_after = time.monotonic() - interaction.sent
        return {"interaction": {"id": str(interaction.id), "type": 3}}

    def _answered(self, request):
        interaction = self._interaction(request, (401, 50027))
        if interaction.acknowledged_after is None:
            raise Refused(404, 10015)
        return interaction

    def _follow_up(self, request, body, files):
        interaction = self._answered(request)
        message = Message(interaction.channel, private=_is_private(body))
        return self._draw(message, body, files, interaction)

    def _edit_original(self, request, body, files):
        interaction = self._answered(request)
        if interaction.original is interaction.pressed and not interaction.pressed.private:
            self._editable(interaction.channel, interaction.pressed.id)
        return self._draw(interaction.original, body, files, interaction)

    def _channel(self, channel):
        if channel not in self.channels:
            raise Refused(404, 10003)
        return self.channels[channel]

    def _send(self, request, body, files):
        channel = self._channel(int(request.match_info["channel"]))
        if body["nonce"] in channel.nonces:
            return channel.nonces[body["nonce"]].json()
        message = Message(channel)
        drawn = self._draw(message, body, files)
        channel.nonces[body["nonce"]] = message
        return drawn

    def _editable(self, channel, message):
        if message not in channel.messages:
            raise Refused(404, 10008)
        if channel.archived:
            raise Refused(400, 50083)
        return channel.messages[message]

    def _edit(self, request, body, files):
        channel = self._channel(int(request.match_info["channel"]))
        return self._draw(self._editable(channel, int(request.match_info["message"])), body, files)

    def _open_dm(self, _request, body, _files):
        user = int(body["recipient_id"])
        return {"id": str(self.inbox(user).id), "type": 1, "recipients": [user_json(user)]}

    def _draw(self, message, body, files, interaction=None):
        channel = self._channel(message.channel.id)
        if not message.private:
            self._moderate(channel, body, files)
        message.take(body, files)
        if message.private:
            interaction.replies.append(message)
        else:
            channel.archived = False
            channel.messages[message.id] = message
            if message.text and (body.get("embeds") or body.get("content")):
                channel.shown.append(message.text)
        channel.changed.set()
        return message.json()

    def _moderate(self, channel, body, files):
        needed = SEND_MESSAGES | EMBED_LINKS * bool(body.get("embeds")) | ATTACH_FILES * bool(files)
        if channel.locked:
            raise Refused(403, 160005)
        if needed & ~channel.permissions:
            raise Refused(403, 50013)
        if self.banned_word and self.banned_word in json.dumps(body):
            raise Refused(400, 200000)


def _is_private(body):
    return bool(body.get("flags", 0) & EPHEMERAL)
