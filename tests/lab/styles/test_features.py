"""Styles from measures of the user's choice, on scripted runs."""

import random

from harness import DIRECT, RING, ROUND, Case, main, table, walk
from planted import through

HILL = "S........T\n.########.\n..........\nheights\n0123443210\n0000000000\n0000000000\n"


class Features(Case):
    def setUp(self):
        """Run i goes the long way if i is odd, is slow if i // 2 is odd, and kills many if i // 4 is odd."""
        super().setUp()
        chance = random.Random(1)
        self.write("levels/ring.txt", RING)
        self.rows = [row for i in range(40) for row in walk(f"r{i}", f"script-{i}", "ring", ROUND if i % 2 else DIRECT,
                                                            (1.5 if i // 2 % 2 else 0.5) + chance.random() / 50)]
        self.write_runs("runs.csv", self.rows)
        self.kills = [1000 + 20 * (i // 4 % 2) + chance.randint(0, 2) for i in range(40)]

    def words(self, features, *more, runs="runs.csv"):
        return ["styles", runs, "--levels", "levels", "-o", "out", "--styles", 2, "--features", features, *more]

    def split_by(self, *words, **options):
        """Which of the three planted differences the styles follow."""
        self.ok(*self.words(*words, **options))
        self.table = table(self.read("out/styles.csv"))
        return [name for name, step in [("way", 1), ("pace", 2), ("kills", 4)]
                if len({(int(row["run"][1:]) // step % 2, row["style"]) for row in self.table}) == 2]

    def test_the_heavier_measure_decides_and_only_ratios_matter(self):
        self.assertEqual(self.split_by("distance=3,speed"), ["way"])
        self.assertEqual(self.split_by("distance,Speed=3"), ["pace"])
        found = self.summary()["styles"]
        self.assertEqual((found["features"], found["verdict"]), ("distance,Speed=3", "clear"))
        self.split_by("distance=0.01,speed=0.03")
        self.assertEqual(self.summary()["styles"]["styles"], found["styles"])

    def test_own_columns_come_from_a_table_however_it_is_saved(self):
        for text in ["run,Kills\n" + "".join(f"r{i},{n}\n" for i, n in enumerate(self.kills)),
                     "My notes\n\nParticipant;age;KILLS\n"
                     + "".join(f"script-{i};;{n},5\n" for i, n in enumerate(self.kills))]:
            self.assertEqual(self.split_by("kills=5,speed", "--measures", self.write("own.csv", text)), ["kills"])
            self.assertEqual([int(float(row["kills"])) for row in self.table], self.kills)
        self.assertEqual({style["name"] for style in self.summary()["styles"]["styles"]},
                         {"High in kills", "Low in kills"})

    def test_own_columns_of_the_log_count_by_their_last_value(self):
        header, *lines = self.read("runs.csv").splitlines()
        last = {line.split(",")[0]: line for line in lines}
        counts = {line: self.kills[int(run[1:])] for run, line in last.items()}
        self.write("log.csv", f"{header},<b>kills\n" + "".join(f"{line},{counts.get(line, 0)}\n" for line in lines))
        self.assertEqual(self.split_by("<b>kills", runs="log.csv"), ["kills"])
        self.assertNotIn("<b>kills", self.read("out/report.html"))

    def test_a_gap_is_told_and_what_is_wrong_is_refused(self):
        rows = "".join(f"r{i},{n}\n" for i, n in enumerate(self.kills[:-1]))
        for text, cause in [("run,deaths\n" + rows, '"kills" is neither a column'),
                            ("who knows,kills\n" + rows, '"run"'),
                            ("run,kills\nr1,many\n", '"many"'), ("run,kills\nr1,1\nr1,2\n", "an earlier row"),
                            ("run,kills\nother,1\n", "no run has a number")]:
            self.refused(self.words("kills", "--measures", self.write("own.csv", text)), cause)
        self.refused(self.words("tme"), '"tme" is neither a column')
        self.refused(self.words("height"), "every level is flat")
        for features in "time=-1", "time=x", "time=0", "time,,speed", "time=":
            self.refused(self.words(features), "--features", status=2)
        self.refused(["sweep", "levels/ring.txt", "--people", "runs.csv", "--features", "kills", "-o", "out"],
                     "is no measure", status=2)
        self.split_by("kills", "--measures", self.write("own.csv", "run,kills\n" + rows))
        self.assertIn('no number for kills in 1 run, such as "r39"', self.warnings)
        self.assertEqual(self.table[-1]["kills"], "")

    def test_height_tells_those_who_go_over_from_those_who_go_round(self):
        self.write("levels/hill.txt", HILL)
        ways = [through((0, 0), (9, 0)), through((0, 0), (0, 2), (9, 2), (9, 0))]
        self.write_runs("runs.csv", [row for i in range(40) for row in walk(f"r{i}", f"s{i}", "hill", ways[i % 2])])
        self.assertEqual(self.split_by("height"), ["way"])
        # Four steps of a quarter of a cell; over the ten cells, 20 steps in all.
        self.assertEqual([[float(row[name]) for name in ("climbed", "height_range", "mean_height")]
                          for row in self.table[:2]], [[1, 1, 0.5], [0, 0, 0]])

    def test_a_third_axis_is_written_and_drawn(self):
        self.split_by("full", "--axes", 3)
        rows = table(self.read("out/projection.csv"))
        self.assertEqual(list(rows[0])[-6:], ["pc1", "pc2", "pc3", "tsne1", "tsne2", "tsne3"])
        self.assertEqual(self.read("out/report.html").count("Third axis"), 2)
        alone = table(self.ok("project", "out/features.csv", "--axes", 3, "--csv"))
        for row, other in zip(rows, alone):
            self.assertAlmostEqual(float(row["pc3"]), float(other["pc3"]), places=4)
        self.assertIn("tsne3", self.ok("project", "out/features.csv", "--axes", 3, "--method", "tsne", "--csv"))


if __name__ == "__main__":
    main()
