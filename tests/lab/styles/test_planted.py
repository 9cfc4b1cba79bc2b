"""understudy styles on three planted styles: by measures and by metrics, with surveys and bots."""

import statistics

from harness import DIRECT, RING, Case, main, table, walk
from planted import FORK, agreement, planted_runs, through

STYLES = ["styles", "runs.csv", "--levels", "levels", "-o", "out"]


class Planted(Case):
    def setUp(self):
        super().setUp()
        self.write("levels/fork.txt", FORK)
        self.write_runs("runs.csv", planted_runs(60))

    def test_the_measures_and_the_metrics_recover_them(self):
        metrics = ["dtw", "lcss", "lcss-lin", "lcss-inter", "hausdorff", "frechet"]
        for options in ["", "--metric dtw --band 20 --paths voronoi", *(f"--metric {metric}" for metric in metrics)]:
            with self.subTest(options):
                rows = table(self.ok(*STYLES, "--csv", *options.split()))
                self.assertGreaterEqual(agreement(rows, "style"), 0.9)

    def test_any_metric_and_linkage_group_as_cluster_does_on_the_matrix(self):
        for metric, method in [("euclidean", "ward"), ("euclidean-inter", "complete"), ("lcss-inter-lin", "single")]:
            rows = table(self.ok(*STYLES, "--csv", "--metric", metric, "--method", method, "--styles", 4))
            self.ok("distance", "runs.csv", "--sample-distance", 1, "--metric", metric, "-o", "matrix")
            self.ok("cluster", "matrix/distances.csv", "--method", method, "--cut", 4, "-o", "tree")
            self.assertEqual([int(row["style"]) for row in rows], self.summary("tree")["labels"])

    def test_a_clustroid_is_nearest_to_the_rest_of_its_style(self):
        rows = table(self.ok(*STYLES, "--csv", "--metric", "dtw"))
        matrix = {row["run"]: row for row in table(self.ok("distance", "runs.csv", "--sample-distance", 1))}
        for style in self.summary()["styles"]["styles"]:
            members = [row["run"] for row in rows if int(row["style"]) == style["style"]]
            sums = {a: sum(float(matrix[a][b]) for b in members) for a in members}
            self.assertEqual(sums[style["clustroid"]], min(sums.values()))

    def test_a_metric_takes_one_level(self):
        self.write("levels/ring.txt", RING)
        self.write_runs("runs.csv", planted_runs(9) + walk("other", "script", "ring", DIRECT))
        self.refused([*STYLES, "--metric", "dtw"], '"fork" and "ring"', "--level NAME")
        self.assertEqual(len(table(self.ok(*STYLES, "--csv", "--metric", "dtw", "--level", "fork"))), 9)

    def test_bots_are_projected_into_the_components_of_the_others(self):
        self.ok(*STYLES)
        alone = table(self.read("out/projection.csv"))
        self.ok("playtest", "levels/fork.txt", "--runs", 10, "-o", "bots")
        self.ok(*STYLES, "--beside", "bots/runs.csv")
        both = table(self.read("out/projection.csv"))
        self.assertEqual(both[:60], alone)
        self.assertEqual([row["fitted"] for row in both[60:]], ["0"] * 10)
        self.assertEqual(sum(self.summary()["beside"]["nearest_to_style"]), 10)
        again = table(self.ok("project", "out/features.csv"))
        self.assertAlmostEqual(float(again[7]["pc1"]), float(alone[7]["pc1"]), places=4)

    def test_under_a_metric_runs_beside_go_by_their_paths(self):
        """The straight way, walked as slowly and as back and forth as the bottom one."""
        cells = through((0, 5), (14, 5), (6, 5), (14, 5), (6, 5), (14, 5), (6, 5), (20, 5))
        self.write_runs("other.csv", walk("other", "script", "fork", cells))
        rows = table(self.ok(*STYLES, "--csv", "--metric", "hausdorff", "--beside", "other.csv"))
        self.assertEqual(table(self.read("out/projection.csv"))[-1]["style"], rows[0]["style"])

    def test_many_numbers_are_banded_and_case_is_no_other_answer(self):
        self.write("s.csv", "player,Age,Response\n" + "".join(f"script-{i},{i},{'yY'[i % 2]}es\n" for i in range(60)))
        self.ok(*STYLES, "--surveys", "s.csv")
        age, response = (question["answers"] for question in self.summary()["surveys"]["questions"])
        self.assertEqual([answer["answer"] for answer in age], ["0 to 14", "15 to 29", "30 to 44", "45 to 59"])
        self.assertEqual([answer["players"] for answer in response], [60])

    def test_surveys_give_each_measure_by_answer_and_answers_by_style(self):
        answers = ["<b>lost" if i % 3 == 2 or i == 0 else "=sure" for i in range(60)]
        self.write("long.csv", "player,question,answer\nnobody,Way?,x\n"
                   + "".join(f"script-{i},Way?,{a}\nscript-{i},Why?,text {i}\n" for i, a in enumerate(answers)))
        self.write("wide.csv", "Player;Way?\n" + "".join(f"script-{i};{a}\n" for i, a in enumerate(answers)))
        for name in ["wide.csv", "long.csv"]:
            runs = table(self.ok(*STYLES, "--csv", "--surveys", name))
            rows = {(row["answer"], row["outliers"]): row for row in table(self.read("out/surveys.csv"))
                    if row["measure"] == "distance"}
            lost = [float(run["distance"]) for run, answer in zip(runs, answers) if answer == "<b>lost"]
            for outliers, values in [("with", lost), ("without", lost[1:])]:
                expected = [len(values), statistics.mean(values), statistics.stdev(values),
                            *statistics.quantiles(values, method="inclusive")]
                for key, value in zip(["runs", "mean", "deviation", "q1", "median", "q3"], expected):
                    self.assertAlmostEqual(float(rows["<b>lost", outliers][key]), value, places=4)
            self.assertIn(("'=sure", "with"), rows)
        found = self.summary()["surveys"]
        self.assertEqual(sorted(found["questions"][0]["answers"][0]["runs_in_style"]), [0, 1, 20])
        self.assertEqual((found["players_without_runs"], found["questions"][1]["answers"]), (1, []))
        self.assertNotIn("<b>lost", self.read("out/report.html"))
        self.refused([*STYLES, "--surveys", self.write("s.csv", "player,question,answer\nx,y,z\n")], "s.csv", '"x"')


if __name__ == "__main__":
    main()
