"""Edits that a playtest tries by simulation."""

import json

from harness import Case, main

# Two arms lie wall to wall. Players walk to the end of the wrong one, and back.
ARMS = "." * 40 + "\n" + "." * 40 + "\n" + "S." + "#" * 38 + "\n" + "." * 40 + "\n" + "." * 39 + "T\n"
# West of the start the floor drops, and no way leads back up.
PIT = "." * 24 + "S" + "." * 24 + "T\n" + ("." * 50 + "\n") * 3 + "\nheights\n" + ("0" * 20 + "8" * 30 + "\n") * 4
# A long blind alley leaves the way, half way along.
NOOK = ("S" + "." * 69 + "\n" + ("." * 70 + "\n") * 4 + ("#" * 20 + "..." + "#" * 37 + "." * 10 + "\n") * 45
        + ("#" * 60 + "." * 10 + "\n") * 19 + "#" * 60 + "." * 9 + "T\n")


class Suggestions(Case):
    def suggestion(self, level, *more):
        self.printed = self.ok("playtest", level, "--suggest", "--no-runs", "-o", "out", *more)
        return self.summary()["levels"][0]["suggestion"]

    def test_the_offered_opening_helps_on_other_seeds_too(self):
        found = self.suggestion(self.write("arms.txt", ARMS))
        edit = found["edit"]
        self.assertEqual(edit["kind"], "open")
        self.assertIn(found["sentence"], self.printed)
        self.assertIn(found["sentence"], self.read("out/report.html"))
        rows = [list(row) for row in ARMS.split()]
        rows[2][edit["x"]] = "."
        self.ok("compare", "arms.txt", self.write("new.txt", "\n".join(map("".join, rows))), "--seed", 77, "-o", "two")
        time = next(change for change in self.summary("two")["changes"] if change["figure"] == "mean_time")
        self.assertTrue(time["beyond_noise"] and time["new"] < time["old"], time)

    def test_a_ledge_over_a_trap_is_walled(self):
        found = self.suggestion(self.write("pit.txt", PIT), "--runs", 1000)
        self.assertEqual(found["edit"]["kind"], "shut")
        self.assertRegex(" ".join(found["edit"]["changes"]), "Runs that finish: up from .* to 100%")

    def test_a_key_is_moved_where_an_opening_would_let_players_skip_it(self):
        self.write_json("arms.level.json",
                        {"keys": {"red": [39, 0]}, "doors": [{"key": "red", "at": [3, 3], "to": [3, 4]}]})
        self.assertEqual(self.suggestion(self.write("arms.txt", ARMS))["edit"]["kind"], "move")

    def test_a_dead_end_is_walled_up_unless_it_holds_a_secret(self):
        self.write("nook.txt", NOOK)
        self.assertEqual(self.suggestion("nook.txt")["edit"]["kind"], "shut")
        self.write_json("nook.level.json", {"secrets": [[21, 49]]})
        self.assertIsNone(self.suggestion("nook.txt")["edit"])

    def test_it_changes_no_other_result_on_any_number_of_threads(self):
        self.suggestion(self.write("arms.txt", ARMS), "--threads", 1)
        alone = self.summary()
        self.suggestion("arms.txt", "--threads", 3)
        self.assertEqual(self.summary(), alone)
        del alone["levels"][0]["suggestion"]
        self.assertEqual(json.loads(self.ok("playtest", "arms.txt", "--no-runs", "--json", "-o", "out")), alone)


if __name__ == "__main__":
    main()
