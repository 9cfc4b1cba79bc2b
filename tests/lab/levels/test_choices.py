"""NAME.level.json, the flags that add to a level, and playtests with exits, keys and pickups."""

import json
from pathlib import Path
from xml.etree import ElementTree

from harness import Case, main

KEEP = Path("examples/levels/keep.tmx").resolve()
HALL = "." * 12 + "\n" + "######.#####\n" * 3
LOCKED = {"start": [0, 0], "exits": [[11, 0]], "keys": {"red": [6, 3]}, "doors": [{"key": "red", "at": [8, 0]}],
          "rules": {"time_limit": 60}}
HOSTILE = '<script>alert("&")</script>'


class Choices(Case):
    def setUp(self):
        super().setUp()
        self.write("hall.txt", HALL)

    def playtest(self, choices, *flags):
        self.write_json("hall.level.json", choices)
        self.ok("playtest", "hall.txt", "--runs", 20, "-o", "out", *flags)
        return self.summary()["levels"][0]

    def test_flags_add_a_start_and_targets(self):
        self.assertEqual(self.ok("level", "hall.txt"), HALL)
        self.refused(["playtest", "hall.txt", "-o", "out"], "no start", "--start X,Y")
        flags = ["--start", "1,0", "--target", "3,0", "--target", "4.9,0"]
        self.assertEqual(self.ok("level", "hall.txt", *flags)[:6], ".S.TT.")
        self.assertEqual(self.ok("level", self.write("b.txt", "S..T.\n"), *flags), ".S.TT\n")
        self.assertIn("(1, 0) to (4, 0)", self.ok("route", "hall.txt", *flags))
        self.refused(["level", "hall.txt", "--start", "0,1"], "the start at (0, 1) is in a wall")
        self.refused(["level", "hall.txt", "--target", "12,0"], "off the level")
        self.refused(["level", "hall.txt", "--start", "1"], "--start", status=2)

    def test_choices_are_kept_and_added_to(self):
        self.ok("level", "hall.txt", "--start", "1,0", "--target", "3,0", "-o", "hall.level.json")
        self.ok("level", "hall.txt", "--target", "3,0", "--target", "5,0", "--scale", "2", "-o", "hall.level.json")
        self.assertEqual(json.loads(self.read("hall.level.json")),
                         {"format_version": 2, "start": [1, 0], "targets": [[3, 0], [5, 0]], "scale": 2})
        for name in ["hall.txt", "hall.level.json"]:
            self.assertEqual(self.ok("level", name)[:6], ".S.T.T")
        self.refused(["level", self.write("b.txt", "ST"), "-o", "hall.level.json"], "would be lost")
        self.refused(["level", "hall.txt", "-o", "hall.txt"], "is an input")

    def test_hand_typed_files_may_have_a_mark_crlf_and_spaces(self):
        def typed(value):
            return "\ufeff\r\n" + json.dumps(value, indent=1).replace("\n", "  \r\n\r\n") + " \r\n"

        self.write("hall.level.json", typed(LOCKED))
        self.write("rules.json", typed({"speed": 5}).encode("utf-16-le"))
        self.write("cast.json", typed({"personas": [{"name": "Zoë"}]})[1:].replace("\\u00eb", "ë").encode("cp1252"))
        self.ok("playtest", "hall.txt", "--rules", "rules.json", "--cast", "cast.json", "--runs", 2, "-o", "out")
        summary = self.summary()
        self.assertEqual((summary["rules"]["speed"], summary["rules"]["time_limit"], summary["cast"][0]["name"]),
                         (5, 60, "Zoë"))

    def test_each_level_has_its_own_rules_under_the_flags(self):
        self.write("b.txt", "S" + "." * 40 + "T")
        self.write_json("b.level.json", {"rules": {"time_limit": 2, "speed": 1}})
        self.write_json("hall.level.json", LOCKED)
        self.ok("playtest", "hall.txt", "b.txt", "--rules", self.write_json("r.json", {"speed": 4}), "-o", "out")
        self.assertEqual([(each["rules"]["speed"], each["rules"]["time_limit"], each["bots"]["finished"] > 0.9)
                          for each in self.summary()["levels"]], [(4, 60, True), (4, 2, False)])
        self.write_json("b.level.json", {"rules": {"move": "grid"}})
        self.ok("playtest", "hall.txt", "b.txt", "--runs", 5, "-o", "out")
        self.assertEqual([each["rules"]["move"] for each in self.summary()["levels"]], ["free", "grid"])

    def test_the_key_comes_before_the_exit_and_pickups_are_optional(self):
        self.write("hall.txt", HALL + "############\n.###########\n")
        level = self.playtest({**LOCKED, "pickups": [[3, 0], [0, 5]]}, "--require", "red.found>=1", "--require",
                              "exit.found>=1", "--require", "pickup2.found<=0")
        self.assertEqual([target["kind"] for target in level["targets"]], ["exit", "key", "pickup", "pickup"])
        leaving, key, near, _ = level["bots"]["targets"]
        self.assertEqual((level["bots"]["finished"], near["found"]), (1, 1))
        self.assertEqual(level["bots"]["mean_seconds"], leaving["mean_seconds"])
        self.assertGreater(leaving["mean_seconds"], key["mean_seconds"] + 4 / 3)
        self.assertEqual(level["warnings"], ["Pickup 2 at (0, 5) cannot be reached."])

    def test_the_report_warns_of_a_key_that_cannot_be_reached(self):
        level = self.playtest({**LOCKED, "keys": {"red": [10, 0]}})
        self.assertEqual(level["bots"]["finished"], 0)
        for place in [self.warnings, self.read("out/report.html"), " ".join(level["warnings"])]:
            self.assertIn("The key (red) at (10, 0) cannot be reached.", place)
            self.assertIn("Nobody can finish", place)
        self.assertIn("its key is not on this level", self.playtest({**LOCKED, "keys": []})["warnings"][1])

    def test_recorded_runs_finish_only_at_the_exit_after_the_targets(self):
        self.write_json("hall.level.json", {"start": [0, 0], "targets": [[6, 3]], "exits": [[3, 0]]})
        out = [(x, 0) for x in range(7)] + [(6, y) for y in (1, 2, 3)]
        rows = [(name, "p", "hall", i / 2, x + 0.5, y + 0.5)
                for name, cells in [("stays", out), ("leaves", out + out[-2:2:-1])] for i, (x, y) in enumerate(cells)]
        printed = self.ok("runs", self.write_runs("r.csv", rows), "--levels", ".").splitlines()
        self.assertEqual((printed[1][-1], printed[-1][-1]), ("0", "1"))

    def test_a_locked_door_stops_recorded_runs_too(self):
        self.write_json("hall.level.json", {**LOCKED, "exits": [[9, 0]]})
        for last, finished, warned in [(7, "0", False), (9, "1", True)]:
            self.write_runs("r.csv", [("a", "p", "hall", x / 3, x + 0.5, 0.5) for x in range(last + 1)])
            self.assertEqual(self.ok("runs", "r.csv", "--levels", ".")[-2], finished)
            self.assertEqual("passes a locked door" in self.warnings, warned)

    def test_choices_that_would_mislead_are_told_of(self):
        self.write_json("hall.level.json", LOCKED)
        self.refused(["level", "hall.txt", "--cell-size", 2], "--cell-size would move")
        self.write("edit.txt", "ST" + HALL[2:])
        self.write_json("edit.level.json", {"file": "hall.txt"})
        self.ok("compare", "hall.txt", "edit.txt", "--runs", 4, "-o", "out")
        self.assertIn("not used for edit.txt", self.warnings)
        self.assertIn("different rules", self.read("out/report.html"))

    def test_names_stay_text(self):
        self.playtest({**LOCKED, "targets": {HOSTILE: [2, 0], "b": [6, 2]}, "keys": {HOSTILE: [10, 0]}})
        self.ok("level", "hall.txt", "-o", "preview.svg")
        self.assertIn(HOSTILE, "".join(ElementTree.fromstring(self.read("preview.svg")).itertext()))
        self.write_json("b.level.json",
                        {"file": "hall.txt", "start": [0, 0], "targets": {HOSTILE: [11, 0], "b": [6, 2]}})
        self.ok("compare", "hall.txt", "b.level.json", "-o", "compared")
        for page in ["out/report.html", "compared/report.html"]:
            self.assertIn("&lt;script&gt;alert", self.read(page))
            self.assertNotIn("<script>alert", self.read(page))

    def test_level_text_is_not_saved_where_it_would_be_another_level(self):
        self.write_json("hall.level.json", LOCKED)
        self.refused(["level", "hall.txt", "-o", "copy.txt"], "would be another level", "NAME.level.json")

    def test_the_example_from_tiled_is_finished(self):
        self.ok("playtest", KEEP, "--require", "finished>=0.9", "--require", "Gold key.found>=0.9", "-o", "out")
        self.assertEqual(self.warnings, "")

    def test_faults_are_named(self):
        cases = [({"stat": [0, 0]}, 'unknown key "stat"'), ({"format_version": 3}, "update Understudy"),
                 ({"targets": [[1]]}, "targets: each needs a column and a row"), ({"scale": 0}, "scale must be"),
                 ({"rules": {"sped": 1}}, 'hall.level.json:1: unknown rule "sped"'), ([], "JSON object"),
                 ({**LOCKED, "start": [8, 0]}, "inside a locked door"),
                 ({"start": [0, 0], "targets": [[0, 0]]}, "both at (0, 0)")]
        for choices, cause in cases:
            with self.subTest(cause):
                self.write_json("hall.level.json", choices)
                self.refused(["level", "hall.txt"], cause)


if __name__ == "__main__":
    main()
