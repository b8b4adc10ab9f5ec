"""Pictures are stored as small descriptions, and drawn when they are delivered."""

import asyncio
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, ClassVar

import fontpkg_noto_sans
from PIL import Image, ImageDraw, ImageFont

from rules.core import Model

BACKGROUND = "#1e1f22"
PANEL = "#2b2d31"
INK = "#f2f3f5"
FAINT_INK = "#b5bac1"
FINE = 2

_FONT_FILE = fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf"
_studio = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures")
_per_thread = threading.local()


class Picture(Model):
    """Subclass it with a `kind` that never changes: `class Map(Picture, kind="hunt.map")`.

    A phone shows a picture about 340 points wide, so at 720 pixels text needs 24 or more.
    """

    kinds: ClassVar[dict[str, type["Picture"]]] = {}
    stored_as: ClassVar[str]
    recurs: ClassVar[bool] = False
    """It is often asked for again unchanged, as when a question is ticked, so a few are kept."""

    alt: str

    def __init_subclass__(cls, kind: str | None = None, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if kind:
            cls.stored_as = kind
            Picture.kinds[kind] = cls

    def draw(self) -> Image.Image:
        raise NotImplementedError

    def png(self) -> bytes:
        return _kept(type(self), self.model_dump_json()) if self.recurs else _as_png(self)


def _as_png(picture: Picture) -> bytes:
    file = io.BytesIO()
    picture.draw().save(file, "PNG", compress_level=3)
    return file.getvalue()


@lru_cache(maxsize=32)
def _kept(kind: type[Picture], description: str) -> bytes:
    return _as_png(kind.model_validate_json(description))


async def develop(picture: Picture) -> bytes:
    """Draws a picture off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_studio, picture.png)


def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Noto Sans, which covers Latin, Greek and Cyrillic, but not arrows or emoji."""
    # A FreeType face must not be used from two threads at once.
    loaded: dict[tuple[int, bool], ImageFont.FreeTypeFont] = vars(_per_thread).setdefault("f", {})
    if (size, bold) not in loaded:
        face = ImageFont.truetype(_FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)
        face.set_variation_by_name("Bold" if bold else "Regular")
        loaded[size, bold] = face
    return loaded[size, bold]


def text_width(text: str, size: int, *, bold: bool = False) -> float:
    return font(size * FINE, bold=bold).getlength(text) / FINE


class FineCanvas:
    """Pillow has no smooth shapes, so they are drawn at `FINE` times the size and then shrunk."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width * FINE, height * FINE), BACKGROUND)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def finished(self) -> Image.Image:
        return self._image.reduce(FINE)
