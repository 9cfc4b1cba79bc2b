"""understudy check, and the proof in playtests and comparisons."""

import json
from pathlib import Path

from harness import DATA, RING, Case, main

KEEP = Path("examples/levels/keep.tmx").resolve()
VAULT = Path("examples/levels/vault.tmx").resolve()
FEW = ["--runs", 4]


class Checking(Case):
    def setUp(self):
        super().setUp()
        self.write_json("grid.json", {"move": "grid"})

    def check(self, *words, status=0):
        done = self.attempt("check", *words, "--json")
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout)["levels"]


class Command(Checking):
    def test_a_sound_level_passes_with_its_way(self):
        [level] = self.check(self.write("ring.txt", RING), "--rules", "grid.json")
        self.assertEqual([level[key] for key in ["name", "completable", "shortest", "order", "traps", "unreachable"]],
                         ["ring", True, 3, ["target 1"], [], []])
        self.assertTrue(all(level["proved"].values()))
        self.assertEqual(self.check(KEEP)[0]["order"], ["Iron key", "Gold key", "Crown", "exit"])

    def test_a_level_with_no_way_is_an_answer_and_the_others_are_checked_too(self):
        walled, ring = self.check(self.write("walled.txt", "S.#T\n"), self.write("ring.txt", RING), status=3)
        self.assertEqual([walled[key] for key in ["completable", "shortest", "unreachable"]],
                         [False, None, ["target 1"]])
        self.assertTrue(ring["completable"])

    def test_a_level_with_no_start_is_an_error_and_the_others_are_checked_too(self):
        self.refused(["check", self.write("bare.txt", "..T\n")], "no start")
        [ring] = self.check("bare.txt", self.write("ring.txt", RING), status=1)
        self.assertEqual(ring["name"], "ring")

    def test_a_trap_fails_the_level_and_is_drawn_with_its_steps(self):
        [level] = self.check(VAULT, "-o", "out", status=3)
        [trap] = level["traps"]
        self.assertEqual(trap["steps"], ["take Small key at (2, 1)", "unlock Pantry door at (7, 4)"])
        self.assertEqual(self.summary()["levels"], [level])
        self.assertIn("Unlock Pantry door at (7, 4)", self.read("out/report.html"))
        self.assertIn('class="trail"', self.read("out/report.html"))
        self.assertEqual(self.attempt("check", VAULT, "-o", "out").returncode, 3)

    def test_a_name_stays_text_on_the_page(self):
        self.write("vault.tmx", VAULT.read_text(encoding="utf-8").replace("Pantry door", "&lt;b&gt;door"))
        self.check("vault.tmx", "-o", "out", status=3)
        self.assertNotIn("<b>door", self.read("out/report.html"))


class Playtests(Checking):
    def test_the_summary_has_the_same_object(self):
        self.ok("playtest", VAULT, *FEW, "-o", "out")
        self.assertEqual(self.summary()["levels"][0]["check"], self.check(VAULT, status=3)[0])
        self.assertIn("Unlock Pantry door at (7, 4)", self.read("out/report.html"))

    def test_it_can_be_required(self):
        self.write("ring.txt", RING)
        for level, check, status in [("ring.txt", "traps<1", 0), (VAULT, "traps<1", 3), (VAULT, "completable>0", 0),
                                     ("ring.txt", "shortest<=3", 0), ("ring.txt", "shortest>3", 3)]:
            with self.subTest(check):
                done = self.attempt("playtest", level, *FEW, "--require", check, "-o", "out")
                self.assertEqual(done.returncode, status, done.stderr)

    def test_what_is_not_proved_meets_no_requirement(self):
        self.write("field.txt", "S....T..T..T..T\n" + "T..T..T..T..T..\n...............\n" * 6)
        done = self.attempt("playtest", "field.txt", *FEW, "--require", "shortest>10", "-o", "out")
        self.assertEqual(done.returncode, 3)
        self.assertIn("not proved", done.stderr)

    def test_a_comparison_says_how_the_way_changes(self):
        self.write("old.txt", RING)
        self.write("new.txt", RING.replace("S..T", "S.#T"))
        said = self.ok("compare", "old.txt", "new.txt", *FEW, "--rules", "grid.json", "-o", "out")
        self.assertIn("The shortest way goes from 3 cells to 23 cells.", said)


class RealLevels(Checking):
    def test_ledges_make_route_3_of_tuxemon_105_steps(self):
        route = DATA / "levels/tiled/tuxemon/maps/spyder_route3.tmx"
        if not route.exists():
            self.skipTest("no data")
        done = self.attempt("check", route, "--start", "7,39", "--target", "4,5", "--rules", "grid.json", "--json")
        self.assertEqual(json.loads(done.stdout)["levels"][0]["shortest"], 105)


if __name__ == "__main__":
    main()
