"""understudy sweep. The runs that it aims at are a bot's, so that the right answer is known."""

import math
import statistics

from harness import Case, main, table
from planted import FORK, planted_runs


class Sweep(Case):
    def setUp(self):
        super().setUp()
        self.write("fork.txt", FORK)

    def sweep(self, *options):
        return table(self.ok("sweep", "fork.txt", "-o", "out", "--csv", *options))

    def test_the_classic_grid_is_the_thesiss(self):
        self.write_json("rules.json", {"time_limit": 3})
        trials = self.sweep("--bot", "classic", "--runs", 1, "--rules", "rules.json")
        grid = {(t["alpha"], t["beta"], t["memory"]) for t in trials}
        self.assertEqual(len(grid), 484)
        self.assertIn(("0.3", "1", "90"), grid)
        self.assertIn("The settings together", self.read("out/report.html"))

    def test_it_tells_a_setting_that_matters_from_one_that_does_not(self):
        trials = self.sweep("--vary", "pace=0.1,0.3,0.9", "--vary", "patience=90000:100000:3")
        self.assertEqual(sum(t["repeat"] == "0" for t in trials), 90)
        effects = self.summary()["effects"]
        self.assertGreater(effects["pace"]["speed"], 0.7)
        self.assertLess(effects["patience"]["speed"], 0.06)
        slow = [float(t["time"]) for t in trials if t["setting"] == "1" and t["repeat"] == "0"]
        self.assertAlmostEqual(float(table(self.read("out/settings.csv"))[0]["mean_time"]), statistics.mean(slow), 4)

    def test_a_robot_without_jitter_owes_nothing_to_the_seed(self):
        self.sweep("--bot", "classic:jitter=0", "--vary", "pace=0.3,1")
        self.assertEqual(self.summary()["seed_share"], 0)
        self.sweep("--vary", "patience=90000,100000")
        self.assertGreater(self.summary()["seed_share"], 0.7)

    def test_each_search_finds_the_pace_that_made_the_runs(self):
        self.ok("playtest", "fork.txt", "--bot", "classic:pace=0.3", "--runs", 20, "-o", "made")
        options = ["--people", "made/runs.csv", "--bot", "classic", "--vary", "pace=0.1:1:10"]
        for search in [["grid"], ["anneal", "--evaluations", 40], ["explore", "--evaluations", 45]]:
            self.sweep(*options, "--search", *search)
            summary = self.summary()
            self.assertAlmostEqual(summary["best"]["values"]["pace"], 0.3, delta=0.04)
            worst = max(float(row["distance_from_people"]) for row in table(self.read("out/settings.csv")))
            self.assertLess(summary["best"]["distance_on_fresh_seeds"], worst / 3)
        self.assertEqual([row["round"] for row in table(self.read("out/settings.csv"))[::15]], ["1", "2", "3"])

    def test_the_nearest_run_to_each_style_is_written_and_is_the_nearest(self):
        self.write_runs("runs.csv", planted_runs(30))
        runs = table(self.ok("styles", "runs.csv", "--levels", ".", "-o", "styles", "--csv"))
        options = ["--people", "runs.csv", "--vary", "pace=0.2,0.6", "--search", "anneal", "--evaluations", 8,
                   "--style", 2]
        trials = self.sweep(*options, "--threads", 4)
        self.assertEqual(self.sweep(*options, "--threads", 1), trials)
        keys = list(runs[0])[5:]
        no_repeat = 1.25 * max(float(run["repeat_gap"] or 0) for run in runs)
        columns = [[float(run[key] or no_repeat) for run in runs] for key in keys]
        spans = [max(max(column) - min(column), max(column) / 5) if len(set(column)) > 1 else 1 for column in columns]

        def features(row):
            return [float(row[key] or no_repeat) / span for key, span in zip(keys, spans)]

        written = {row["run"]: row["t"] for row in table(self.read("out/runs.csv"))}
        found = self.summary()
        self.assertEqual((len(found["styles"]), set(found["effects"]["pace"].values())), (3, {None}))
        for style in found["styles"]:
            members = [features(run) for run in runs if int(run["style"]) == style["style"]]
            distance, name, time = min((statistics.mean(math.dist(features(t), member) for member in members), t["run"],
                                        float(t["time"])) for t in trials if t["repeat"] == "0")
            self.assertEqual(name, style["nearest_run"])
            self.assertAlmostEqual(distance, style["distance"], places=3)
            self.assertAlmostEqual(float(written[name]), time, delta=1)
        self.assertGreater(found["distance_to_nearest_person"]["random_features"], 0)

    def test_bad_ranges_are_refused_before_any_work(self):
        for ranges, cause in [("speed=1,2", 'unknown trait "speed"'), ("pace", "NAME=FROM:TO:STEPS"),
                              ("pace=0:1:5", "pace"), ("pace=0.1:1:999", "2 to 101"), ("pace=1 pace=0.5", "twice"),
                              ("pace=.1:1:99 berth=0:1:99 wobble=0:1:99", "over the limit")]:
            self.refused(["sweep", "fork.txt", "-o", "out", *(f"--vary={r}" for r in ranges.split())], cause)


if __name__ == "__main__":
    main()
