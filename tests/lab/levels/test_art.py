"""A level's own art, under the heat. The expected pixels follow from Tiled's and LDtk's manuals."""

import base64
import re
import struct
import zlib

from harness import Case, main
from pictures import drawn
from tiled_maps import layer, objects, thing, tmx

COLOURS = {"r": (255, 0, 0), "g": (0, 255, 0), "b": (0, 0, 255), "w": (255, 255, 255), "m": (255, 0, 255)}
# Two tiles of 16 pixels, each in four quarters.
TILES = drawn("rgwm bwww", COLOURS, zoom=8)
SET = ('<tileset firstgid="1" tilewidth="16" tileheight="16" columns="2">'
       '<image source="art/tiles.png" trans="ff00ff" width="32" height="16"/></tileset>')
ENDS = objects(thing(0, 1, "start"), thing(3, 1, "target"))
WALLS = layer([0] * 7 + [0], "Walls")
ACROSS, DOWN, DIAGONALLY = 1 << 31, 1 << 30, 1 << 29


def pixels_of(png):
    """Rows of RGBA, from a PNG that is not interlaced."""
    width, height = struct.unpack(">II", png[16:24])
    at, packed = 8, b""
    while at < len(png):
        size, kind = struct.unpack_from(">I4s", png, at)
        packed += png[at + 8:at + 8 + size] * (kind == b"IDAT")
        at += size + 12
    raw, rows = zlib.decompress(packed), [bytes(4 * width)]
    for y in range(height):
        sort, *row = raw[y * (4 * width + 1):(y + 1) * (4 * width + 1)]
        for i, above in enumerate(rows[-1]):
            left, corner = (row[i - 4], rows[-1][i - 4]) if i >= 4 else (0, 0)
            nearest = min(left, above, corner, key=lambda one: abs(left + above - corner - one))
            row[i] = (row[i] + [0, left, above, (left + above) // 2, nearest][sort]) % 256
        rows.append(row)
    return [[tuple(row[i:i + 4]) for i in range(0, len(row), 4)] for row in rows[1:]]


class Art(Case):
    def quarters(self, level, *more):
        """The first row of tiles, with a letter for each quarter; "." where it is clear."""
        self.write("art/tiles.png", TILES)
        self.ok("playtest", level, "--runs", 2, "-o", "out", *more)
        found = re.findall(r'"data:image/png;base64,([^"]*)"', self.read("out/report.html"))
        if not found:
            return None
        self.assertEqual(len(found), 1)
        names = {(*colour, 255): name for name, colour in COLOURS.items()}
        return ["".join("." if pixel[3] == 0 else names.get(pixel, "?") for pixel in row[4::8])
                for row in pixels_of(base64.b64decode(found[0]))[4:16:8]]

    def tiled(self, *parts):
        return self.quarters(self.write("hall.tmx", tmx(SET, WALLS, *parts, ENDS)), "--walls", "Walls")

    def test_tiles_are_flipped_as_tiled_flips_them(self):
        gids = [1, 1 | ACROSS, 1 | DOWN, 1 | DIAGONALLY | ACROSS, 0, 0, 0, 0]
        self.assertEqual(self.tiled(layer(gids, "Ground")), ["rggrbwbr", "bwwbrgwg"])

    def test_layers_lie_in_order_and_hidden_ones_are_left_out(self):
        hidden = layer([2] * 8, "Roof").replace("<layer ", '<layer visible="0" ')
        self.assertEqual(self.tiled(layer([1, 0, 0, 0] * 2, "Ground"), layer([2, 2, 0, 0] * 2, "Rugs"), hidden),
                         ["wgw.....", "wwww...."])

    def test_image_layers_and_tile_objects_are_drawn(self):
        image = '<imagelayer offsetx="16"><image source="art/tiles.png" width="32" height="16"/></imagelayer>'
        barrel = objects('<object gid="1" x="48" y="16" width="16" height="16"/>', name="Props")
        self.assertEqual(self.tiled(image, barrel), ["..rgwmrg", "..bwwwbw"])

    def test_ldtk_draws_its_first_layer_on_top(self):
        def tiles(name, *items):
            return {"__identifier": name, "__type": "Tiles", "__gridSize": 16, "__tilesetRelPath": "art/tiles.png",
                    "gridTiles": [{"px": [x, 0], "src": [source, 0], "f": flips} for x, source, flips in items]}
        layers = [tiles("Top", (0, 0, 3)), tiles("Ground", (0, 16, 0), (16, 0, 1)), tiles("Walls")]
        self.write_json("hall.ldtk", {"jsonVersion": "1.5.3", "levels": [
            {"identifier": "Hall", "pxWid": 48, "pxHei": 32, "layerInstances": layers}]})
        self.assertEqual(self.quarters("hall.ldtk", "--start", "0,1", "--target", "2,1"), ["wbgr..", "grwb.."])

    def test_a_level_plays_without_art_that_is_missing_or_damaged(self):
        self.write("broken.png", TILES[:60])
        for name in "absent.png", "broken.png":
            level = tmx(SET.replace("art/tiles.png", name), WALLS, layer([1] * 8, "Ground"), ENDS)
            self.assertIsNone(self.quarters(self.write("hall.tmx", level), "--walls", "Walls"))
            self.assertEqual(self.warnings, "")


if __name__ == "__main__":
    main()
