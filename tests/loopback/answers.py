"""The stand-in's side of an interaction: its first response, and the messages that follow."""

import time

from tests.loopback.world import EPHEMERAL, Message, Refused, require_valid

REPLY, THINK, DEFER_UPDATE, UPDATE, SUGGEST, FORM = 4, 5, 6, 7, 8, 9


class Answers:
    def __init__(self, stand_in):
        self._stand_in = stand_in
        original = "/webhooks/{app}/{token}/messages/@original"
        self.routes = (
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
            ("PATCH", original, self._edit_original),
            ("DELETE", original, self._delete_original),
        )

    def _interaction(self, request, unknown):
        if request.match_info["token"] not in self._stand_in.interactions:
            raise Refused(*unknown)
        return self._stand_in.interactions[request.match_info["token"]]

    def _callback(self, request, body, files):
        interaction = self._interaction(request, (404, 10062))
        if interaction.acknowledged_after is not None:
            raise Refused(400, 40060)
        kind, data = body["type"], body.get("data") or {}
        if kind in (REPLY, THINK):
            interaction.original = Message(interaction.channel, private=_is_private(data))
        else:
            interaction.original = interaction.pressed
        if kind in (REPLY, UPDATE):
            self._stand_in.draw(interaction.original, data, files, interaction)
        elif kind == SUGGEST:
            interaction.choices = data["choices"]
        elif kind == FORM:
            require_valid(data)
            interaction.form = data
        interaction.thinking = kind == THINK
        interaction.acknowledged_after = time.monotonic() - interaction.sent
        return {"interaction": {"id": str(interaction.id), "type": 3}}

    def _answered(self, request):
        interaction = self._interaction(request, (401, 50027))
        if interaction.acknowledged_after is None:
            raise Refused(404, 10015)
        return interaction

    def _follow_up(self, request, body, files):
        interaction = self._answered(request)
        if interaction.thinking:
            return self._edit_original(request, body, files)
        message = Message(
            interaction.channel, private=_is_private(body), under=interaction.original
        )
        return self._stand_in.draw(message, body, files, interaction)

    def _edit_original(self, request, body, files):
        interaction = self._answered(request)
        if interaction.original is interaction.pressed and not interaction.pressed.private:
            interaction.channel.editable(interaction.pressed.id)
        interaction.thinking = False
        return self._stand_in.draw(interaction.original, body, files, interaction)

    def _delete_original(self, request, *_):
        interaction = self._answered(request)
        interaction.channel.messages.pop(interaction.original.id, None)
        interaction.original.deleted, interaction.thinking = True, False


def _is_private(body):
    return bool(body.get("flags", 0) & EPHEMERAL)
