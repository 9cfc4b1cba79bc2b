"""Small Doom maps, drawn in squares. As a script, it writes the fuzzer's seeds into a folder."""

import struct
import sys
from pathlib import Path
from typing import NamedTuple

START, BLUE_KEY, RED_SKULL, DESTINATION, LAMP, IMP, BARON, SHOTGUN = 1, 5, 38, 14, 2028, 3001, 3003, 2001
IMPASSABLE, EVERY_SKILL = 1, 7


class Sector(NamedTuple):
    floor: int = 0
    ceiling: int = 256
    tag: int = 0
    type: int = 0
    flat: str = "FLAT1"


class Line(NamedTuple):
    type: int
    tag: int = 0
    flags: int = 0


Thing = tuple[int, ...]  # A column, a row, a type and perhaps flags.
Lumps = list[tuple[str, bytes]]


def wad(lumps: Lumps) -> bytes:
    body, directory = b"", b""
    for name, content in lumps:
        directory += struct.pack("<ii8s", 12 + len(body), len(content), name.encode())
        body += content
    return b"PWAD" + struct.pack("<ii", len(lumps), 12 + len(body)) + body + directory


def lumps_of(content: bytes) -> Lumps:
    count, first = struct.unpack_from("<ii", content, 4)
    return [(name.rstrip(b"\0").decode(), content[at:at + size])
            for at, size, name in struct.iter_unpack("<ii8s", content[first:first + 16 * count])]


def drawn(picture: str, sectors: dict[str, Sector], lines: dict[str, Line], things: list[Thing], name: str = "MAP01",
          sizes: tuple[int, ...] = (), depth: int = 64) -> Lumps:
    """
    Each letter of the picture is a square of its sector, or of a plain one. All else is wall. `lines` has pairs such as
    "ab", for the edges that face a and have b behind them. Columns are 64 wide, or as `sizes` says, and rows `depth`.
    """
    rows = picture.split()
    squares = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    letters = sorted({symbol for symbol in squares.values() if symbol.isalpha()})
    widths = [*sizes, *[64] * len(rows[0])]
    corners: dict[tuple[int, int], int] = {}
    linedefs, sidedefs = b"", b""
    for (x, y), front in squares.items():
        # Clockwise, so that the square is on the right.
        for beside, *ends in [((x, y - 1), (x, y), (x + 1, y)), ((x + 1, y), (x + 1, y), (x + 1, y + 1)),
                              ((x, y + 1), (x + 1, y + 1), (x, y + 1)), ((x - 1, y), (x, y + 1), (x, y))]:
            back = squares.get(beside, "#")
            turned = back + front in lines or (front + back not in lines and back.isalpha() and back < front)
            if not front.isalpha() or back == front or turned:
                continue
            sides = [len(sidedefs) // 30, len(sidedefs) // 30 + 1 if back.isalpha() else 0xffff]
            sidedefs += b"".join(struct.pack("<4x8s8s8sH", b"WALL", b"WALL", b"-", letters.index(letter))
                                 for letter in front + back if letter.isalpha())
            line = lines.get(front + back, Line(0))
            linedefs += struct.pack("<7H", *(corners.setdefault(end, len(corners)) for end in ends),
                                    line.flags | (4 if back.isalpha() else 1), line.type, line.tag, *sides)
    return [(name, b""),
            ("THINGS", b"".join(struct.pack("<hhhHH", sum(widths[:x]) + widths[x] // 2, -y * depth - depth // 2, 0,
                                            kind, *flags or [EVERY_SKILL]) for x, y, kind, *flags in things)),
            ("LINEDEFS", linedefs), ("SIDEDEFS", sidedefs),
            ("VERTEXES", b"".join(struct.pack("<hh", sum(widths[:x]), -y * depth) for x, y in corners)),
            ("SECTORS", b"".join(struct.pack("<hh8s8shHH", s.floor, s.ceiling, s.flat.encode(), b"FLAT2", 160, s.type,
                                             s.tag) for s in (sectors.get(letter, Sector()) for letter in letters)))]


def textures(height: int) -> Lumps:
    return [("TEXTURE1", struct.pack("<ii8s4xhh4xh", 1, 8, b"WALL", 64, height, 0))]


def seeds() -> dict[str, bytes]:
    door = Sector(0, 0, tag=1)
    return {
        "doors": wad(drawn("1abcdef2", {"b": Sector(0, 0), "d": door, "e": Sector(type=9), "f": Sector(type=7)},
                           {"ab": Line(26), "cb": Line(1), "a1": Line(46, 1), "ef": Line(3, 1), "f2": Line(11)},
                           [(1, 0, START), (1, 0, BLUE_KEY), (3, 0, IMP), (5, 0, SHOTGUN), (6, 0, LAMP)])),
        "floors": wad(drawn("1abcdefg", {"b": Sector(96, tag=1), "c": Sector(96), "d": Sector(-64, tag=2),
                                         "e": Sector(96, tag=3), "f": Sector(96, tag=4)},
                            {"ab": Line(62, 1), "bc": Line(22, 2), "a1": Line(7, 3), "ef": Line(53, 4),
                             "de": Line(9, 4), "fg": Line(52)}, [(1, 0, START)])),
        "bosses": wad(drawn("abc#def", {"d": Sector(tag=1), "e": Sector(tag=667), "f": Sector(64, tag=666)},
                            {"ab": Line(39, 1), "bc": Line(0x3c07), "de": Line(0x6042, 667), "ef": Line(244, 667)},
                            [(0, 0, START), (4, 0, DESTINATION), (2, 0, 67), (5, 0, 68), (6, 0, 88)], "MAP07")
                      + textures(64))}


if __name__ == "__main__":
    for seed, content in seeds().items():
        Path(sys.argv[1], seed).write_bytes(content)
