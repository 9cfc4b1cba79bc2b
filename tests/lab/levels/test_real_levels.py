"""Other people's levels, beside a second and plain reading of each."""

import base64
import json
import struct
import zlib
from xml.etree import ElementTree

from harness import DATA, Case, main

LEVELS = DATA / "levels"
TUXEMON = LEVELS / "tiled/tuxemon/maps"


def as_text(walls, width):
    return "".join("#" if wall else "." for wall in walls), width


class RealLevels(Case):
    def walls(self, *words):
        rows = self.ok("level", *words).split()
        return as_text([cell == "#" for cell in "".join(rows)], len(rows[0]))

    def test_tiled(self):
        choices = {"desert": ("Ground", [10]), "island": ("Ground", [149]), "orthogonal-outside": ("Ground", [172]),
                   "perspective_walls": ("Walls", range(1, 17)), "sewers": ("Bottom", [13, 28])}
        self.assertEqual(sorted(path.stem for path in LEVELS.glob("tiled/*.tmx")), sorted(choices))
        for name, (layer, tiles) in choices.items():
            path = LEVELS / f"tiled/{name}.tmx"
            source = ElementTree.parse(path).find(f"layer[@name='{layer}']")
            gids = struct.iter_unpack("<I", zlib.decompress(base64.b64decode(source.find("data").text)))
            expected = as_text([gid & 0xfffffff in tiles for gid, in gids], int(source.get("width")))
            self.assertIn("#", expected[0])
            self.assertEqual(self.walls(path, "--walls", f"{layer}:{','.join(map(str, tiles))}"), expected)

    def test_the_island_has_its_start_and_exit(self):
        rows = self.ok("level", LEVELS / "tiled/island.tmx", "--walls", "Ground:149", "--bridges", "Fringe").split()
        self.assertEqual((rows[471 // 16][794 // 16], rows[(208 + 24) // 16][(336 + 24) // 16]), ("S", "T"))

    def steps(self, path, start, end):
        [route] = json.loads(self.ok("route", path, "--from", start, "--to", end, "--steps", "--json"))
        return route

    def test_tuxemons_cliffs_leave_the_route_that_the_game_has(self):
        drawn = (LEVELS / "tiled/tuxemon/route3-right-reading.txt").read_text().splitlines()[1:]
        route = self.steps(TUXEMON / "spyder_route3.tmx", "7,39", "4,5")
        [proof] = json.loads(self.ok("check", TUXEMON / "spyder_route3.tmx", "--start", "7,39", "--target", "4,5",
                                     "--json"))["levels"]
        self.assertEqual((route["length"], proof["shortest"]), (105, 105))
        self.assertEqual([(x, y) for x, y in route["points"] if drawn[int(y)][int(x)] == "#"], [])

    def test_tuxemons_dialogue_opens_no_wall(self):
        self.assertEqual(self.ok("level", TUXEMON / "spyder_cotton_town.tmx").split()[34][20], "#")

    def test_tuxemons_mansion_has_three_floors_and_one_way_down_has_none_back(self):
        top, hall, cellar = "spyder_mansion_top", "spyder_mansion", "spyder_mansion_basement"
        self.assertEqual(self.steps(TUXEMON / f"{hall}.tmx", "15,4", f"{cellar}:13,3")["length"], 1)
        back = self.steps(TUXEMON / f"{cellar}.tmx", "13,3", f"{top}:11,5")
        self.assertEqual([(link["to"][2], link["to"][1]) for link in back["links"]], [(hall, 15.5), (top, 16.5)])
        self.ok("playtest", TUXEMON / f"{hall}.tmx", "--start", "10,16", "--target", f"{top}:11,5", "--target",
                f"{cellar}:13,4", "--runs", 6, "--require", "finished>=0.8", "-o", "out")
        self.assertEqual({each["name"] for each in self.summary()["levels"][0]["maps"]}, {top, hall, cellar})

    def test_the_mana_worlds_cave_warps_to_itself(self):
        self.assertEqual(self.steps(LEVELS / "tiled/mana-world/maps/005-3.tmx", "101,29", "101,35")["length"], 1)

    def test_the_mana_worlds_monsters_are_no_start(self):
        for name in ["005-3", "009-1"]:
            path = LEVELS / f"tiled/mana-world/maps/{name}.tmx"
            gids = ElementTree.parse(path).find("layer[@name='Collision']/data").text.split(",")
            self.assertEqual("".join(self.ok("level", path).split()), "".join(".#"[int(g) > 0] for g in gids))

    def test_ldtk(self):
        paths = list(LEVELS.glob("ldtk/*.ldtk"))
        self.assertEqual(len(paths), 2)
        for path in paths:
            for level in json.loads(path.read_text())["levels"]:
                [grid] = [layer for layer in level["layerInstances"] if layer["__type"] == "IntGrid"]
                self.assertEqual(self.walls(path, "--level", level["identifier"], "--object", "Door=none"),
                                 as_text(grid["intGridCsv"], grid["__cWid"]))

    def test_bots_fetch_the_key_in_ldtks_sample(self):
        self.ok("playtest", LEVELS / "ldtk/Typical_TopDown_example.ldtk", "--level", "World_Level_0",
                "--target", "0,10",
                "--require", "finished>=0.95", "--require", "KeyA.found>=0.95", "-o", "out")

    def proof(self, *words):
        return json.loads(self.ok("check", *words, "--json"))["levels"][0]

    def test_ldtks_dungeon_takes_its_button_and_then_its_two_keys(self):
        proof = self.proof(LEVELS / "ldtk/Typical_TopDown_example.ldtk", "--target", "World_Level_2:5,9")
        self.assertEqual(proof["order"], ["Button", "KeyA", "KeyB", "target 1"])
        self.assertEqual(proof["steps"][0], "press Button at (11, 2) in World_Level_0")

    def test_ldtks_entities_open_their_doors_and_teleport_to_the_exit(self):
        proof = self.proof(LEVELS / "ldtk/more/Entities.ldtk")
        self.assertEqual(proof["order"][:3], ["TriggerArea", "Button", "Enemy"])
        self.assertIn("to (8, 6)", proof["steps"][3])

    def test_tuxemons_barrier_lifts_once_its_boss_is_beaten(self):
        proof = self.proof(TUXEMON / "spyder_dragonscave.tmx", "--start", "12,38", "--target", "16,1")
        self.assertEqual(proof["order"], ["Get Drokoro", "target 1"])

    def test_ros(self):
        pixels = (LEVELS / "ros/map.pgm").read_bytes()[-384 * 384:]
        self.assertEqual(self.walls(LEVELS / "ros/map.yaml"), as_text([grey != 254 for grey in pixels], 384))


if __name__ == "__main__":
    main(needs_data=True)
