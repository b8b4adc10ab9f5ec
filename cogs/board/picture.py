"""The one picture of a board, as plain data. Places and sizes are in the board's own units."""

from collections.abc import Sequence
from typing import Literal

from PIL import Image

from bot.kit.pictures import Picture
from cogs.board.drawing.painter import paint
from cogs.board.drawing.parts import Blast, Patch, Token, Trail


class BoardPicture(Picture, kind="board"):
    columns: int
    rows: int
    square: int
    """The side of one grid square."""
    tokens: Sequence[Token] = ()
    patches: Sequence[Patch] = ()
    trails: Sequence[Trail] = ()
    blasts: Sequence[Blast] = ()
    sides: Sequence[str] = ()
    """For the key: what each side is called, by its number. An empty name is left out."""
    ground: Literal["sand", "grass", "night"] = "sand"
    frame: Literal["whole", "models", "action"] = "whole"
    """What must be in view: the whole board, every model, or only the trails and who is active."""

    def draw(self) -> Image.Image:
        return paint(self)
