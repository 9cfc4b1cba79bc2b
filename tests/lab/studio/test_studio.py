"""The studio's server: what it reads, writes and refuses."""

import json
import shutil
from pathlib import Path

from harness import main
from studios import InStudio
from tiled_maps import drawn_map, layer, objects, thing, tmx

# The target is behind the wall from the start, and the way round is long.
ROOMS = "S.#..T\n..#...\n" + "..#...\n" * 12 + "......\n"
BARE = ROOMS.replace("S", ".").replace("T", ".")
KEEP = Path("examples/levels/keep.tmx").resolve()
TOWNHOUSE = Path("examples/levels/townhouse.obj").resolve()
FREEDOOM = "/usr/share/games/doom/freedoom2.wad"


class Placing(InStudio):
    def choices(self, name="hall"):
        return json.loads(self.read(f"{name}.level.json"))

    def test_places_go_beside_the_level_and_the_command_gives_the_same_result(self):
        studio = self.open(self.write("hall.txt", BARE), "--runs", 40)
        self.assertEqual(studio.state()["lacks"], "start")
        self.assertEqual(studio.place("start", 0, 0)["lacks"], "target")
        studio.place("target", 5, 0)
        studio.place("key", 1, 5, name="red")
        studio.place("door", 2, 14, name="red")
        studio.place("region", 3, 0, name="<East>", to=[5.5, 13.5, 0])
        self.assertEqual(self.choices(), {
            "format_version": 2, "start": [0, 0], "targets": [[5, 0]], "keys": [{"name": "red", "at": [1, 5]}],
            "doors": [{"key": "red", "at": [2, 14], "to": [2, 14]}],
            "regions": [{"name": "<East>", "at": [3, 0], "to": [5, 13]}]})
        self.assertEqual(self.read("hall.txt"), BARE)
        results = studio.played()["results"]
        self.ok("playtest", "hall.txt", "--runs", 40, "-o", "out")
        [level] = self.summary()["levels"]
        self.assertEqual(results["answers"], level["answers"])
        self.assertEqual([f["sentence"] for f in results["findings"]], [f["sentence"] for f in level["findings"]])
        self.assertIn(level["answers"][0], studio.ask("report")["html"])

    def test_what_was_written_by_hand_stays(self):
        own = {"rules": {"speed": 3}, "targets": {"well": [5, 5], "tree": [5, 9]}}
        self.write_json("hall.level.json", own)
        studio = self.open(self.write("hall.txt", ROOMS), "--runs", 4)
        studio.place("target", 0, 9)
        self.assertEqual(self.choices(), {**own, "targets": [own["targets"], [0, 9]]})
        studio.ask("remove", place=0)
        self.assertEqual(self.choices(), {**own, "targets": [{"tree": [5, 9]}, [0, 9]]})
        studio.ask("undo")
        studio.ask("undo")
        self.assertEqual(self.choices(), own)

    def test_a_refused_change_writes_nothing(self):
        studio = self.open(self.write("hall.txt", ROOMS), "--runs", 4)
        self.assertIn("no floor", studio.refusal("place", kind="target", at=[2.5, 3.5, 0]))
        self.assertIn("both at", studio.refusal("place", kind="target", at=[0.5, 0.5, 0]))
        self.assertIn("speed", studio.refusal("choose", choices=[{"key": "rules", "name": "speed", "value": "fast"}]))
        self.assertIn("does not set", studio.refusal("choose", choices=[{"key": "file", "value": "other.txt"}]))
        self.assertIn("just changed", studio.refusal("place", kind="target", at=[0.5, 5.5, 0], view=999))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["hall.txt"])

    def test_damaged_choices_and_another_files_are_never_replaced(self):
        self.write("hall.level.json", '{"start": [0, ')
        studio = self.open(self.write("hall.txt", ROOMS), "--runs", 4)
        self.assertIn("damaged", studio.refusal("choose", choices=[{"key": "preset", "value": "top-down"}]))
        self.assertEqual(self.read("hall.level.json"), '{"start": [0, ')
        self.write_json("hall.level.json", {"file": self.write("other.txt", ROOMS)})
        studio.played()
        studio.place("target", 0, 9)
        self.assertEqual(self.choices(), {"file": "other.txt"})
        self.assertEqual(self.choices("hall.txt")["targets"], [[0, 9]])

    def test_no_choices_are_written_while_the_level_is_half_written(self):
        whole = drawn_map("..#. ....", objects(thing(0, 0, "start"), thing(3, 0, "target")))
        self.write_json("hall.level.json", {"file": self.write("other.txt", ROOMS)})
        own = {"rules": {"sight": 3}}
        self.write_json("hall.tmx.level.json", own)
        studio = self.open(self.write("hall.tmx", whole), "--runs", 4)
        self.write("hall.tmx", whole[:200])
        studio.until(lambda state: state["unfit"])
        self.assertIn("save it again", studio.refusal("choose", choices=[{"key": "preset", "value": "top-down"}]))
        self.assertEqual(self.choices("hall.tmx"), own)

    def test_one_of_several_places_is_removed_alone(self):
        self.write_json("hall.level.json", {"pickups": {"name": "coin", "at": [[0, 5], [0, 6]]}})
        studio = self.open(self.write("hall.txt", ROOMS), "--runs", 4)
        studio.ask("remove", place=1)
        self.assertEqual(self.choices(), {"pickups": {"name": "coin", "at": [[0, 5]]}})
        studio.ask("remove", place=0)
        self.assertEqual(self.choices(), {})

    def test_choices_for_a_level_of_a_project_are_saved_where_they_are_read_again(self):
        layers = [{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 3, "__cHei": 1,
                   "intGridCsv": [0, 0, 1]}]
        self.write_json("game/all.ldtk", {"jsonVersion": "1.5.3", "levels": [
            {"identifier": name, "pxWid": 48, "pxHei": 16, "layerInstances": layers} for name in ("Hall", "../out")]})
        self.write_json("game/mine.level.json", {"file": "all.ldtk"})
        for opened, level in ("game/all.ldtk", "../out"), ("game/mine.level.json", "Hall"):
            self.open(opened, "--level", level).place("start", 1, 0)
            self.assertEqual(self.open(opened, "--level", level).state()["lacks"], "target")
        self.assertEqual(sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*.json")),
                         ["game/all.ldtk.level.json", "game/mine.level.json"])
        self.refused(["studio", self.write("hall.txt", ROOMS), "--level", "Hall"], "one level")

    def test_a_click_on_a_scene_is_saved_as_a_point_of_the_file(self):
        shutil.copy(TOWNHOUSE, self.folder)
        studio = self.open("townhouse.obj", "--runs", 2)
        view = studio.ask("view")
        x, y, z = view["markers"][0]["at"]
        studio.ask("place", kind="exit", at=[x + 1, y, z])
        # With y up, the level's second axis is the file's z.
        corner, unit = view["origin"], view["unit"]
        for saved, wanted in zip(self.choices("townhouse")["exits"][0],
                                 [corner[0] + (x + 1) * unit, corner[2] + z * unit, corner[1] + y * unit]):
            self.assertAlmostEqual(saved, wanted, delta=unit / 10)

    def test_layers_and_roles_are_offered_even_if_the_map_cannot_be_read_yet(self):
        self.write("hall.tmx", tmx(layer([0] * 8, "Grass"), layer([0, 1, 0, 0, 0, 0, 0, 0], "Trees"),
                                   layer([0, 0, 0, 0, 0, 0, 0, 1], "Flowers"),
                                   objects(thing(0, 0, "Bob"), thing(3, 0, "Well"))))
        studio = self.open("hall.tmx", "--runs", 4)
        state = studio.state()
        self.assertEqual((state["view"], list(state["choices"]["offers"]["layers"])[:3]),
                         (0, ["Grass", "Trees", "Flowers"]))
        self.assertEqual(list(state["choices"]["offers"]["objects"]), ["Bob", "Well"])
        studio.ask("choose", choices=[{"key": "walls", "value": ["Trees"]},
                                      {"key": "objects", "name": "Bob", "value": "start"},
                                      {"key": "objects", "name": "Well", "value": "target"}])
        self.assertIn("All of the bots finish", studio.played()["results"]["answers"][0])

    def test_each_map_of_a_wad_has_choices_of_its_own(self):
        (self.folder / "game.wad").symlink_to(FREEDOOM)
        studio = self.open("game.wad", "--runs", 2)
        self.assertEqual(len(studio.state()["choices"]["offers"]["levels"]), 32)
        studio.ask("reload", level="MAP01")
        studio.ask("choose", choices=[{"key": "rules", "name": "time_limit", "value": 60}])
        self.assertEqual(self.choices("MAP01"),
                         {"format_version": 2, "file": "game.wad", "level": "MAP01", "rules": {"time_limit": 60}})
        self.assertIn("limit of 1 min", studio.played()["results"]["answers"][0])
        shutil.copy(FREEDOOM, self.folder / "copy.wad")
        copy = self.open("copy.wad", "--level", "MAP01", "--runs", 1)
        copy.ask("choose", choices=[{"key": "preset", "value": "doom"}])
        self.assertEqual(self.open("copy.wad", "--level", "MAP01", "--runs", 1).state()["choices"]["own"],
                         self.choices("copy.MAP01"))


class Saving(InStudio):
    def test_a_saved_file_is_played_again_and_compared_as_the_command_compares(self):
        studio = self.open(self.write("hall.txt", ROOMS), "--runs", 40)
        first = studio.played()
        self.write("hall.txt", ROOMS.replace("S.#", "S.."))
        studio.until(lambda state: state["view"] != first["view"])
        self.ok("compare", self.write("old.txt", ROOMS), "hall.txt", "--runs", 40, "-o", "out")
        self.assertEqual(studio.played()["changes"], self.summary()["answers"])
        self.assertRegex(" ".join(self.summary()["answers"]), "Mean time: down")

    def test_a_half_written_file_keeps_the_last_good_view(self):
        whole = drawn_map("..#. ....", objects(thing(0, 0, "start"), thing(3, 0, "target")))
        for name, text, half in [("hall.tmx", whole, whole[:200]), ("room.txt", ROOMS, ""),
                                 ("yard.txt", "S.\n..\n.T\n", "S.\n..\n")]:
            with self.subTest(name):
                studio = self.open(self.write(name, text), "--runs", 4)
                good = studio.played()
                self.write(name, half)
                kept = studio.until(lambda state: state["unfit"])
                self.assertEqual((kept["view"], kept["results"]), (good["view"], good["results"]))
                self.write(name, text)
                studio.until(lambda state: not state["unfit"])
                self.assertIn("No figure changes", studio.played()["changes"][-1])

    def test_a_tileset_that_is_supplied_or_mended_is_read(self):
        whole = drawn_map("..#. ....", objects(thing(0, 0, "start"), thing(3, 0, "target")))
        self.write("hall.tmx", whole.replace("<layer", '<tileset firstgid="50" source="set.tsx"/><layer', 1))
        studio = self.open("hall.tmx", "--runs", 4)
        self.assertIn("set.tsx", studio.state()["warnings"][-1])
        self.write("set.tsx", "<tileset")
        studio.until(lambda state: state["unfit"])
        studio.ask("reload", level="")
        self.write("set.tsx", '<tileset name="set" tilewidth="16" tileheight="16"/>')
        self.assertNotIn("set.tsx", str(studio.until(lambda state: state["results"])["warnings"]))

    def test_the_files_can_be_shown_as_they_are(self):
        studio = self.open(self.write("hall.txt", ROOMS), "--runs", 4)
        self.write("hall.txt", BARE)
        studio.until(lambda state: state["unfit"])
        state = studio.ask("reload", level="")
        self.assertEqual((state["unfit"], state["lacks"], state["results"]), ("", "start", None))


class WhatIf(InStudio):
    def test_an_edit_gives_what_the_same_edit_of_the_file_gives(self):
        studio = self.open(self.write("hall.txt", ROOMS), "--runs", 40)
        studio.ask("try", kind="open", at=[2.5, 0.5, 0])
        tried = studio.played()["what_if"]
        self.assertEqual([path.name for path in self.folder.iterdir()], ["hall.txt"])
        self.ok("compare", "hall.txt", self.write("new.txt", ROOMS.replace("#", ".", 2)), "--runs", 40, "-o", "out")
        self.assertEqual(tried["changes"], self.summary()["answers"])
        self.assertIn("drop them", studio.refusal("place", kind="door", name="red", at=[2.5, 0.5, 0]))
        self.assertIsNone(studio.ask("drop")["what_if"])

    def test_edits_add_up_and_a_shut_door_stays_shut(self):
        shutil.copy(KEEP, self.folder)
        studio = self.open("keep.tmx", "--runs", 4)
        key = next(marker for marker in studio.ask("view")["markers"] if marker["kind"] == "key")
        studio.ask("try", kind="move", thing=key["thing"], at=[5.5, 1.5, 0])
        studio.ask("try", kind="shut", at=[29.5, 11.5, 0])
        tried = studio.played()["what_if"]
        self.assertRegex(" / ".join(edit["words"] for edit in tried["edits"]), "^Put key 1 .* / Shut the door")
        self.assertIn("The level can no longer be finished.", tried["changes"])

    def test_a_thing_that_is_moved_keeps_its_number(self):
        studio = self.open(self.write("hall.txt", "S.T...T\n.......\n"), "--runs", 4)
        studio.ask("try", kind="move", thing=0, at=[4.5, 1.5, 0])
        self.assertEqual({marker["number"]: marker["at"][:2] for marker in studio.ask("view")["markers"][1:]},
                         {1: [4.5, 1.5], 2: [6.5, 0.5]})

    def test_a_key_that_is_spent_on_the_wrong_door_is_told_as_that(self):
        shutil.copy(KEEP.with_name("vault.tmx"), self.folder)
        results = self.open("vault.tmx", "--runs", 10).played()["results"]
        self.assertIn('Near the door "Pantry door"', results["findings"][0]["sentence"])
        self.assertRegex(results["proof"][1], "into a trap: take Small key .*; unlock Pantry door")

    def test_the_suggested_edit_gives_the_change_that_was_promised(self):
        studio = self.open(self.write("arms.txt", ("." * 40 + "\n") * 2 + "S." + "#" * 38 + "\n" + "." * 39 + "T\n"))
        promised = studio.until(lambda state: state["suggestion"] and state["suggestion"]["done"])["suggestion"]
        studio.ask("try", kind="suggested")
        self.assertEqual(studio.played()["what_if"]["changes"], promised["changes"])

    def test_any_run_is_the_one_that_was_counted(self):
        studio = self.open(self.write("hall.txt", ROOMS), "--runs", 30)
        seconds = studio.played()["results"]["runs"][29]["seconds"]
        self.assertAlmostEqual(studio.ask("run", run=29)[-1][0], seconds, places=3)
        self.assertIn("no such run", studio.refusal("run", run=30))


class Access(InStudio):
    def test_only_its_own_page_is_answered(self):
        studio = self.open(self.write("hall.txt", ROOMS), "--runs", 4)
        own = f"127.0.0.1:{studio.port}"
        change = {"choices": [{"key": "preset", "value": "top-down"}]}
        for headers, status in [({"Authorization": ""}, 401), ({"Authorization": "Bearer " + "0" * 32}, 401),
                                ({"Host": f"site.example:{studio.port}"}, 403), ({"Host": "127.0.0.1"}, 403),
                                ({"Origin": "http://site.example"}, 403), ({"Origin": "null"}, 403),
                                ({"Origin": f"http://127.0.0.1:{studio.port + 1}"}, 403)]:
            for route in "state", "choose":
                self.assertEqual(studio.request(f"/api/{route}", change, **headers)[0], status, headers)
        self.assertFalse((self.folder / "hall.level.json").exists())
        self.assertEqual(studio.request("/api/state")[0], 405)
        self.assertEqual(studio.request("/hall.txt")[0], 404)
        self.assertEqual(studio.request("/", Host="site.example")[0], 403)
        self.assertEqual(studio.request("/", Authorization="")[0], 200)
        self.assertEqual(studio.headers["X-Frame-Options"], "DENY")
        self.assertEqual(studio.request("/api/choose", change, Origin=f"http://{own}")[0], 200)

    def test_a_body_that_is_too_long_is_cut_off(self):
        studio = self.open(self.write("hall.txt", ROOMS), "--runs", 4)
        with self.assertRaises(ConnectionError):
            studio.request("/api/state", {"padding": "x" * 70000})
        self.assertEqual(studio.state()["name"], "hall")

    def test_what_is_no_level_is_refused_at_once(self):
        self.refused(["studio", "missing.tmx"], "missing.tmx")
        self.refused(["studio", self.write("notes.txt", "Buy milk\n")], "notes.txt")
        self.refused(["studio", "."], "not a file")


if __name__ == "__main__":
    main()
