"""understudy styles, on scripted runs."""

import random

from harness import DIRECT, RING, ROUND, Case, main, table, walk

WIDE = "S..T" + "." * 16 + "\n." + "#" * 18 + ".\n" + "." * 20 + "\n"
WIDE_ROUND = ([(0, 0), (0, 1)] + [(x, 2) for x in range(20)] + [(19, 1)]
              + [(x, 0) for x in range(19, 2, -1)])


class Styles(Case):
    def styles(self, rows, *options):
        self.write("levels/ring.txt", RING)
        self.write("levels/wide.txt", WIDE)
        self.write_runs("runs.csv", rows)
        self.printed = self.ok("styles", "runs.csv", "--levels", "levels", "-o", "out", *options)
        return self.summary()["styles"]

    def two_kinds(self):
        """Each script goes the same way on both levels, and all are ten times slower on one."""
        rows = []
        for i in range(24):
            long = i % 3 > 0
            rows += walk(f"r{i}", f"script-{i}", "ring", ROUND if long else DIRECT, 0.5 + i / 500)
            rows += walk(f"w{i}", f"script-{i}", "wide", WIDE_ROUND if long else DIRECT, 5 + i / 50)
        return rows

    def test_it_groups_ways_of_playing_and_not_levels(self):
        found = self.styles(self.two_kinds())
        self.assertEqual(found["verdict"], "clear")
        self.assertLess(abs(found["level_agreement"]), 0.05)
        self.assertEqual(found["same_player_agreement"], 1)
        for row in table(self.read("out/styles.csv")):
            self.assertEqual(row["style"], "1" if int(row["run"][1:]) % 3 else "2")
        players = {row["player"]: row for row in table(self.read("out/players.csv"))}
        self.assertEqual([players["script-3"][key] for key in ("runs", "levels", "style")], ["2"] * 3)
        long, short = (" ".join(style["description"]) for style in found["styles"])
        self.assertRegex(long, "Walk far|Play for long")
        self.assertRegex(short, "Walk little|Play briefly")

    def test_the_number_of_styles_and_the_features_can_be_given(self):
        found = self.styles(self.two_kinds(), "--styles", 4, "--features", "partial", "--csv")
        self.assertEqual((len(found["styles"]), found["features"]), (4, "partial"))
        self.assertEqual(len({style["name"] for style in found["styles"]}), 4)
        self.assertEqual(self.printed, self.read("out/styles.csv"))

    def test_it_says_when_runs_differ_only_by_degree(self):
        chance = random.Random(1)
        rows = [row for i in range(80) for row in walk(i, "script", "ring", ROUND, chance.uniform(1, 2))]
        self.assertEqual(self.styles(rows)["verdict"], "unclear")
        self.assertIn("no clear styles", self.printed)

    def test_tiny_differences_and_pairs_of_runs_are_no_styles(self):
        rows = [row for i in range(60) for row in walk(i, "script", "ring", ROUND, 1 + i % 2 / 250)]
        self.assertEqual(self.styles(rows)["verdict"], "unclear")
        for i in range(20):
            self.write(f"levels/{i}.txt", RING)
        rows = [row for i in range(40) for row in walk(i, "script", i // 2, ROUND, 1 + i % 2)]
        self.assertEqual(self.styles(rows)["verdict"], "thin")

    def test_threads_change_nothing(self):
        self.assertEqual(*(self.styles(self.two_kinds(), "--threads", n, "--styles", 5) for n in (1, 4)))

    def test_it_says_when_there_are_too_few(self):
        self.assertEqual(self.styles(walk("a", "script", "ring", DIRECT[:1]))["verdict"], "thin")
        self.assertIn("too thin", self.printed)
        self.refused(["styles", "runs.csv", "--levels", "levels", "--styles", 2, "-q", "-o", "new"],
                     "cannot make 2 groups")


if __name__ == "__main__":
    main()
