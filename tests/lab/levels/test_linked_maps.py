"""Maps that warps, a Tiled world or an LDtk project join into one level."""

import json

from harness import Case, main
from ldtk_projects import entity, grid, level, project
from tiled_maps import drawn_map, objects, thing


def warp(x, y, to, to_x, to_y):
    return thing(x, y, "warp", dest_map=to, dest_x=to_x, dest_y=to_y)


class Linked(Case):
    def map(self, name, text, *things):
        return self.write(f"{name}.tmx", drawn_map(text, objects(*things)))

    def route(self, path, start, end, *flags):
        [route] = json.loads(self.ok("route", path, "--from", start, "--to", end, "--steps", "--json", *flags))
        return route

    def steps(self, *words):
        return self.route(*words)["length"]

    def names(self, *words):
        return [line for line in self.ok("level", *words).split() if line.strip("#.ST")]


class Warps(Linked):
    def inn(self):
        self.map("inn", ".... #...", warp(3, 0, "inn_loft", 0, 1), warp(3, 1, "street", 0, 0))
        self.map("inn_loft", "##. ...", warp(2, 0, "inn", 0, 0))
        self.map("street", "..#", warp(1, 0, "inn", 1, 1))

    def test_a_map_brings_the_linked_maps_that_are_named_after_it_unless_others_are_chosen(self):
        self.inn()
        self.assertEqual(self.names("inn.tmx"), ["inn", "inn_loft"])
        self.assertIn("not chosen: street", self.warnings)
        self.assertEqual(self.names("inn_loft.tmx"), ["inn_loft", "inn"])
        for flags, names in [(["--maps", "all"], ["inn", "inn_loft", "street"]), (["--maps", "none"], []),
                             (["--maps", "st*"], ["inn", "street"]), (["--maps", "street.tmx"], ["inn", "street"]),
                             (["--target", "street:0,0"], ["inn", "inn_loft", "street"])]:
            self.assertEqual(self.names("inn.tmx", *flags), names)
        self.refused(["level", "inn.tmx", "--maps", "shed"], 'no map "shed"')

    def test_places_are_given_and_reported_in_each_maps_own_cells(self):
        self.inn()
        route = self.route("inn.tmx", "0,0", "inn_loft:2,1")
        self.assertEqual((route["length"], route["from"], route["to"]), (5, [0, 0, "inn"], [2, 1, "inn_loft"]))
        self.ok("playtest", "inn.tmx", "--start", "0,0", "--target", "inn_loft:2,1", "--runs", 4, "--require",
                "finished>=1", "-o", "out")
        [target] = self.summary()["levels"][0]["targets"]
        self.assertEqual((target["map"], target["x"], target["y"]), ("inn_loft", 2, 1))
        self.assertIn("(2, 1) in inn_loft", self.read("out/report.html"))
        self.refused(["route", "inn.tmx", "--maps", "all", "--from", "0,0", "--to", "9,0"], "(9, 0) is off the map inn")

    def test_each_way_to_say_where_a_warp_leads(self):
        self.map("b", "..... ....#", thing(3, 1, name="Porch"), thing(0, 0, "start"))
        ways = [dict(act1="transition_teleport b.tmx,3,1,0.3"), dict(act1="transition_teleport player,b.tmx,3,1"),
                dict(warp="b, 3, 1"), dict(destMap="b", destX=3, destY=1), dict(to_map="./b.tmx", to="porch")]
        for kind, said in [("event", way) for way in ways] + [("Stairs", dict(map="b", X=3, Y=1))]:
            self.map("a", "..#", thing(1, 0, kind, **said))
            self.assertEqual(self.steps("a.tmx", "0,0", "b:3,0"), 2, said)
        self.map("a", ".##", thing(1, 0, "door", dest_map="b"))
        self.assertEqual(self.steps("a.tmx", "0,0", "b:3,0"), 4)

    def test_a_warp_to_no_floor_is_said_and_is_no_error(self):
        self.map("a", "...###", warp(0, 0, "a", 5, 0), warp(1, 0, "a", 50, 0), warp(2, 0, "gone", 0, 0))
        self.assertEqual(self.steps("a.tmx", "0,0", "2,0"), 2)
        for said in ["leads to (5, 0), where there is no floor", '"warp" at (1, 0)', "not there: gone"]:
            self.assertIn(said, self.warnings)

    def test_a_goal_on_a_warp_can_be_reached(self):
        self.inn()
        self.assertEqual(self.steps("inn.tmx", "0,0", "3,0"), 3)
        self.assertIn("a goal lies on the warp", self.warnings)
        self.ok("check", "inn.tmx", "--start", "0,0", "--target", "3,0")

    def test_a_trap_is_given_by_its_map(self):
        self.map("a", "...#", warp(0, 0, "a_pit", 1, 0))
        self.map("a_pit", "#.")
        done = self.attempt("check", "a.tmx", "--start", "1,0", "--target", "2,0", "--json", "--rules",
                            self.write_json("rules.json", {"reach": 0}))
        [trap] = json.loads(done.stdout)["levels"][0]["traps"]
        self.assertEqual((done.returncode, trap["map"], trap["at"]), (3, "a_pit", [1, 0]))

    def test_a_faulty_map_stops_only_those_who_asked_for_it(self):
        self.inn()
        self.write("inn_loft.tmx", "<map")
        self.assertEqual(self.names("inn.tmx"), [])
        self.assertIn("inn_loft was left out", self.warnings)
        self.refused(["level", "inn.tmx", "--maps", "all"], "inn_loft.tmx:1")

    def test_a_linked_map_keeps_its_own_choice_of_walls(self):
        self.inn()
        self.write("inn_loft.tmx", drawn_map("##. ...", name="Loft"))
        self.write_json("inn_loft.level.json", {"floor": "Loft"})
        self.assertIn("inn_loft\n..#\n###\n", self.ok("level", "inn.tmx"))

    def test_a_linked_map_keeps_its_own_doors(self):
        self.inn()
        self.write_json("inn_loft.level.json", {"targets": [2, 1], "doors": {"red": [1, 1]}})
        self.assertIn("door that cannot be opened, at (1, 1) in inn_loft",
                      self.attempt("check", "inn.tmx", "--start", "0,0").stdout)

    def test_no_proof_crosses_a_warp_out_of_the_level(self):
        self.map("a", ".....", warp(2, 0, "b", 0, 0))
        for flags, expected in ([], None), (["--maps", "none"], False):
            done = self.attempt("check", "a.tmx", "--start", "0,0", "--target", "4,0", "--json", *flags)
            self.assertIs(json.loads(done.stdout)["levels"][0]["completable"], expected)

    def test_choices_of_version_1_keep_their_one_map(self):
        self.inn()
        self.write_json("inn.level.json", {"format_version": 1})
        self.assertEqual(self.names("inn.tmx"), [])
        self.assertEqual(self.steps("inn.tmx", "2,0", "3,0"), 1)

    def test_a_game_states_its_conventions_once_for_its_folder(self):
        self.map("a", "..#", thing(1, 0, "Zone", room="b", px=40, py=8))
        self.map("b", "#...")
        conventions = {"to_map": "room", "to_x": "px", "to_y": ["py"], "warp_units": "pixels"}
        self.write_json("understudy.json", {"conventions": conventions, "maps": "all"})
        self.assertEqual(self.steps("a.tmx", "0,0", "b:3,0"), 2)
        self.ok("level", "a.tmx", "--start", "0,0", "-o", "a.level.json")
        self.assertEqual(json.loads(self.read("a.level.json")), {"format_version": 2, "start": [0, 0]})
        for wrong, cause in [({"conventions": {"warps": "go"}}, "warps"), ({"conventions": {"warp": 3}}, "warp must"),
                             ({"start": [0, 0]}, "start"), ([], "understudy.json")]:
            self.write_json("understudy.json", wrong)
            self.refused(["level", "a.tmx"], "understudy.json", cause)


class Worlds(Linked):
    def test_maps_that_touch_are_walked_between_whether_listed_or_matched(self):
        self.map("m-0_0", "... ##.")
        self.map("m--1_0", "#.. ...")
        self.map("m-0_1", "##. ...")
        self.map("m-5_5", "#..")
        listed = [{"fileName": f"m-{x}_{y}.tmx", "x": 48 * x + 16, "y": 32 * y} for x, y in [(0, 0), (-1, 0), (0, 1)]]
        pattern = {"regexp": r"m-(-?\d+)_(\d+)\.tmx", "multiplierX": 48, "multiplierY": 32, "offsetX": 16}
        for world in [{"maps": listed}, {"patterns": [pattern]}, {"maps": listed[:1], "patterns": [pattern]}]:
            self.write_json("w.world", {"type": "world", **world})
            self.assertEqual(self.steps("w.world", "m--1_0:0,1", "m-0_1:0,1"), 11)
        self.refused(["route", "w.world", "--from", "m-0_0:0,0", "--to", "m-5_5:1,0"], "cannot be reached")

    def test_faults_are_named(self):
        self.map("a", ".#")
        self.map("in/a", ".#")
        for world, cause in [({"maps": [{"fileName": "b.tmx"}]}, "b.tmx is missing"), ({}, "no maps"),
                             ({"maps": [{"fileName": "a.tmx"}, {"fileName": "in/a.tmx"}]}, 'both called "a"'),
                             ({"maps": [{"fileName": "w.world"}]}, "no Tiled map"),
                             ({"patterns": [{"regexp": r"(\d+)"}]}, "2 groups"),
                             ({"patterns": [{"regexp": "(a{999}){999}(b)"}]}, "plain regular")]:
            self.refused(["level", self.write_json("w.world", {"type": "world", **world})], cause)

    def test_a_level_takes_256_maps(self):
        for i in range(257):
            self.map(f"m{i}_0", ".#")
        self.write_json("w.world", {"patterns": [{"regexp": r"m(\d+)_(\d)", "multiplierX": 64}]})
        self.refused(["level", "w.world"], "up to 256 maps", "--maps")
        self.assertEqual(len(self.names("w.world", "--maps", "m25*")), 8)


class Projects(Linked):
    def test_neighbours_are_walked_between_and_other_depths_are_reached_by_references(self):
        def room(name, x, depth, *things):
            return {**level(name, *things, layers=[grid("Map", [0, 0, 0, 0, 1, 1, 1, 0])]), "worldX": x,
                    "worldDepth": depth}

        rooms = [room("West", 0, 0), room("Loft", 64, 1, entity("Stairs", 1, 0)),
                 room("East", 32, 0, entity("Stairs", 3, 1, destination={"entityIid": "Stairs-1"}))]
        self.write_json("a.ldtk", project(*rooms))
        self.assertEqual(self.steps("a.ldtk", "0,0", "Loft:0,0"), 9)
        self.assertEqual(self.names("a.ldtk", "--level", "East"), [])
        self.assertEqual(self.names("a.ldtk", "--level", "East", "--maps", "West"), ["East", "West"])
        self.write_json("a.ldtk", project(*rooms[:1], room("East", 32, 0), worldLayout="LinearHorizontal"))
        self.refused(["level", "a.ldtk"], "nothing joins them", "--level NAME")


if __name__ == "__main__":
    main()
