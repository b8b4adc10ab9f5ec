"""A PNG writer for flat pictures.

Pillow tries five filters on every row, which takes ten times as long and saves nothing on them.
"""

import struct
import zlib

from PIL import Image

try:
    from isal.isal_zlib import compressobj
except ImportError:  # It has no wheel for this processor.
    from zlib import compressobj  # type: ignore[assignment]

_BAND = 24


def encoded(image: Image.Image) -> bytes:
    colour = image if image.mode in ("RGB", "RGBA") else image.convert("RGBA")
    stride = len(colour.mode) * colour.width + 1
    # A row begins with its filter, 0. The raw encoder pads rows at their ends, so shift by one.
    # Bands stay in the processor's cache, where one large buffer would not.
    packer = compressobj(2)
    packed = [packer.compress(b"\0")]
    for top in range(0, colour.height, _BAND):
        bottom = min(top + _BAND, colour.height)
        rows = colour.crop((0, top, colour.width, bottom)).tobytes("raw", colour.mode, stride)
        packed.append(packer.compress(rows if bottom < colour.height else rows[:-1]))
    header = struct.pack(">IIBBxxx", *colour.size, 8, 2 if colour.mode == "RGB" else 6)
    chunks = ((b"IHDR", header), (b"IDAT", b"".join([*packed, packer.flush()])), (b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(*chunk) for chunk in chunks)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
