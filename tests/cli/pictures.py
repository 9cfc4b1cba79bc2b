"""Writes the pictures that tests read."""

import struct
import zlib


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(rows, width, colour_type=2, depth=8, height=None, more=b""):
    """`rows` are the bytes of each."""
    header = struct.pack(">IIBBBBB", width, height or len(rows), depth, colour_type, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + more
            + chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows))) + chunk(b"IEND", b""))


def drawn(text, colours, zoom=1, **options):
    """A PNG with a square of pixels for each character."""
    lines = text.split()
    return png([b"".join(bytes(colours[c]) * zoom for c in line) for line in lines for _ in range(zoom)],
               len(lines[0]) * zoom, **options)
