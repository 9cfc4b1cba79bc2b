"""Which tiles are neighbours: across edges that properties shut, and on maps that are not orthogonal."""

import json
import math
import random

from harness import Case, main
from tiled_maps import drawn_map, layer, objects, properties, tileset


class Edges(Case):
    def sided(self, text, **kinds):
        described = [f'<tile id="{i}">{properties(**said)}</tile>' for i, said in enumerate([{"solid": "true"},
                                                                                            *kinds.values()])]
        self.write("a.tmx", drawn_map(text, tileset(*described), name="Ground", legend=".#" + "".join(kinds)))

    def steps(self, start, end, *flags):
        [route] = json.loads(self.ok("route", "a.tmx", "--from", start, "--to", end, "--steps", "--json", *flags))
        return route["length"]

    def test_a_ledge_is_crossed_one_way(self):
        self.write_json("understudy.json", {"conventions": {"one_way": "hop"}})
        for said in [dict(enter_from="up", exit_from="down"), dict(one_way="south"), dict(hop="down")]:
            self.sided("... v#. ...", v=said)
            self.assertEqual((self.steps("0,0", "0,2"), self.steps("0,2", "0,0")), (2, 6))
            self.assertEqual(self.warnings, "")

    def test_a_shut_side_takes_no_cell(self):
        for said in [dict(enter_from="up,down,right", exit_from="up,down,right"), dict(blocked_sides="left")]:
            self.sided(".e# .e# ..#", e=said)
            self.assertEqual((self.steps("0,0", "1,0"), self.steps("1,0", "0,0")), (5, 5))
            self.assertEqual(self.steps("1,0", "2,0", "--cell-size", 8), 9)

    def test_no_proof_counts_on_a_tile_that_may_block(self):
        for text, length in (".x.", None), (".x. ...", 4):
            self.sided(text + " ###", x={"canWalk": "false"})
            self.write_json("a.level.json", {"start": [0, 0], "targets": [2, 0], "rules": {"move": "grid"}})
            [proof] = json.loads(self.ok("check", "a.tmx", "--json"))["levels"]
            self.assertEqual((proof["shortest"], len(proof["not_understood"])), (length, 1))

    def test_a_property_that_looks_like_collision_is_understood_or_named(self):
        for name, value in [("blockNorth", "true"), ("passage", "9"), ("enter_from", "sideways"), ("surfable", "0")]:
            self.sided("#x.", x={name: value})
            self.assertEqual(self.ok("level", "a.tmx"), "#..\n")
            self.assertIn(f'"{name}" may be about collision', self.warnings)
            self.assertIn("at (1, 0)", self.warnings)
            advice = self.warnings.split('--walls "')[1].split('"')[0]
            self.assertEqual(self.ok("level", "a.tmx", "--walls", "property:solid", "--walls", advice), "##.\n")
            self.assertEqual(self.warnings, "")
        self.write_json("a.level.json", {"conventions": {"ignore": "surfable"}})
        for said in [dict(surfable=0), dict(collides="false"), dict(walkable="true"), dict(sound="step")]:
            self.sided("#x.", x=said)
            self.ok("level", "a.tmx")
            self.assertEqual(self.warnings, "")


class Slanted(Case):
    """Tiles are 32 by 16 on the screen. Tiled's manual says where each is drawn."""
    COLUMNS, ROWS = 6, 5

    def centre(self, kind, x, y):
        orientation, axis, index = kind
        if orientation == "isometric":
            return 16 * (x - y), 8 * (x + y + 1)
        side = 8 * (orientation == "hexagonal")
        if axis == "y":
            return 32 * x + 16 + 16 * (y % 2 == (index == "odd")), y * (16 + side) / 2 + 8
        return x * (32 + side) / 2 + 16, 16 * y + 8 + 8 * (x % 2 == (index == "odd"))

    def are_neighbours(self, kind, a, b):
        across, down = (abs(p - q) for p, q in zip(self.centre(kind, *a), self.centre(kind, *b)))
        if kind[0] != "hexagonal":
            return (across, down) == (16, 8)
        return (across, down) in ([(32, 0), (16, 12)] if kind[1] == "y" else [(0, 16), (20, 8)])

    def map(self, kind, walls, *things):
        gids = [int((x, y) in walls) for y in range(self.ROWS) for x in range(self.COLUMNS)]
        return self.write("a.tmx", f'<map orientation="{kind[0]}" staggeraxis="{kind[1]}" staggerindex="{kind[2]}" '
                          f'hexsidelength="8" width="{self.COLUMNS}" height="{self.ROWS}" tilewidth="32" '
                          f'tileheight="16">{layer(gids, width=self.COLUMNS)}{objects(*things)}</map>')

    KINDS = [("isometric", "y", "odd")] + [(orientation, axis, index) for orientation in ["staggered", "hexagonal"]
                                           for axis in "xy" for index in ["odd", "even"]]

    def test_two_tiles_are_joined_exactly_if_they_share_a_side(self):
        tiles = [(x, y) for y in range(self.ROWS) for x in range(self.COLUMNS)]
        draw = random.Random(1)
        for kind in self.KINDS:
            a = draw.choice([(2, 2), (3, 2), (3, 1)])
            for b in [tile for tile in tiles if 0 < math.dist(a, tile) < 2.1]:
                self.map(kind, set(tiles) - {a, b})
                done = self.attempt("route", "a.tmx", "--from", "%d,%d" % a, "--to", "%d,%d" % b)
                self.assertEqual(done.returncode == 0, self.are_neighbours(kind, a, b), (kind, a, b, done.stderr))

    def test_objects_stand_on_the_tile_that_they_are_drawn_on(self):
        for kind in self.KINDS:
            x, y = self.centre(kind, 3, 2)
            point, picture = f'x="{x}" y="{y}"', f'x="{x - 16}" y="{y + 8}"'
            box = f'x="{x - 16}" y="{y - 8}" width="32" height="16"'
            if kind[0] == "isometric":  # Its objects are along the tiles' axes, in units of their height.
                point, picture, box = 'x="56" y="40"', 'x="64" y="48"', 'x="48" y="32" width="16" height="16"'
            for said in [point, box, f'{picture} gid="1" width="32" height="64"']:
                self.map(kind, {(0, 0)}, f'<object type="target" {said}/>')
                [route] = json.loads(self.ok("route", "a.tmx", "--start", "2,3", "--json"))
                self.assertEqual((route["from"], route["to"]), ([2, 3], [3, 2]), (kind, said))

    def test_the_cells_round_a_lattice_are_no_way(self):
        self.map(("hexagonal", "y", "odd"), {(x, 1) for x in range(self.COLUMNS)})
        self.refused(["route", "a.tmx", "--from", "0,0", "--to", "0,2"], "(0, 2) cannot be reached from (0, 0)")
        self.refused(["level", "a.tmx", "--cell-size", 8], "cells of its own")


if __name__ == "__main__":
    main()
