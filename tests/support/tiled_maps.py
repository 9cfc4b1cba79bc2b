"""Writes the Tiled maps that tests read."""

import base64
import gzip
import json
import struct
import zlib

GIDS = [1, 0, 0, 0, 0, 0, 1, 1]
LEVEL = "#...\n..##\n"
ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
SOLID = '<properties><property name="solid" type="bool" value="true"/></properties>'


def zstd(raw):
    """One frame of one block that is stored as it is."""
    return b"\x28\xb5\x2f\xfd\x20" + bytes([len(raw)]) + struct.pack("<I", len(raw) << 3 | 1)[:3] + raw


PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd}


def packed(gids, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


def layer(gids=GIDS, name="Walls", data=None, width=4):
    data = data or f'<data encoding="csv">\n{",".join(map(str, gids))}\n</data>'
    return f'<layer name="{name}" width="{width}" height="{len(gids) // width}">{data}</layer>'


def tmx(*parts, width=4, height=2, more='orientation="orthogonal"'):
    return (f'<?xml version="1.0" encoding="UTF-8"?>\n<map {more} width="{width}" height="{height}" '
            f'tilewidth="16" tileheight="16">{"".join(parts)}</map>')


def tmj(*layers, **more):
    return json.dumps({"type": "map", "orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 16,
                       "tileheight": 16, "layers": layers, **more}, indent=1)


def tiles(name="Walls", **more):
    return {"type": "tilelayer", "name": name, "width": 4, "height": 2, **more}


def tileset(*described):
    return f'<tileset firstgid="1" tilewidth="16" tileheight="16">{"".join(described)}</tileset>'


def objects(*items, name="Things"):
    return f'<objectgroup name="{name}">{"".join(items)}</objectgroup>'


def properties(**values):
    return "<properties>" + "".join(f'<property name="{k}" value="{v}"/>' for k, v in values.items()) + "</properties>"


def thing(x, y, kind="", name="", more="", width=1, height=1, **values):
    """An object that covers whole tiles."""
    return (f'<object type="{kind}" name="{name}" x="{16 * x}" y="{16 * y}" width="{16 * width}" '
            f'height="{16 * height}" {more}>{properties(**values)}</object>')


def drawn_map(text, *parts, name="Walls", legend=".#"):
    """A map with a layer whose tile numbers are the places of the characters in the legend."""
    rows = text.split()
    return tmx(*parts, layer([legend.index(c) for c in "".join(rows)], name, width=len(rows[0])),
               width=len(rows[0]), height=len(rows))
