"""understudy hmm, on scripted runs."""

import json
from itertools import groupby
from pathlib import Path

from harness import DIRECT, MUSEUM, RING, Case, main, table, walk
from planted import FORK, agreement, planted_runs, through

HMM = ["hmm", "runs.csv", "--levels", "levels"]


class Hmm(Case):
    def setUp(self):
        super().setUp()
        self.write("levels/fork.txt", FORK)
        self.write_runs("runs.csv", planted_runs(18))

    def samples(self):
        return [[(float(row["x"]), float(row["y"])) for row in rows]
                for _, rows in groupby(table(self.read("out/samples.csv")), lambda row: row["run"])]

    def test_the_states_lie_along_the_ways_and_bic_chooses_how_many(self):
        self.ok(*HMM, "-o", "out")
        summary, states = self.summary(), table(self.read("out/states.csv"))
        self.assertEqual(min(summary["trials"], key=lambda trial: trial["bic"])["states"], len(states))
        self.assertLessEqual({0, 5, 10}, {int(float(state["y"])) for state in states})
        finals = [float(state["x"]) for state in states if state["final"] == "1"]
        self.assertTrue(finals and min(finals) > 10)
        self.assertEqual(self.read("out/report.html").count("<ellipse"), len(states))

    def test_a_saved_model_ranks_alike_and_puts_a_strange_run_last(self):
        first = table(self.ok(*HMM, "-o", "first", "--csv", "--states", 8, "--threads", 1))
        self.write_runs("odd.csv", walk("odd", "script", "fork", through((20, 5), (20, 0), (0, 0), (0, 5)))
                        + walk("top", "script", "fork", through((0, 5), (0, 0), (20, 0), (20, 5))))
        again = table(self.ok(*HMM, "--model", "first/model.json", "--beside", "odd.csv", "-o", "out", "--csv"))
        scores = {row["run"]: row for row in again}
        for row in first:
            self.assertEqual(row["log_likelihood"], scores[row["run"]]["log_likelihood"])
        self.assertEqual(again[-1]["run"], "odd")
        self.assertEqual(int(scores["top"]["closest_run"][1:]) % 3, 1)

    def test_copies_of_a_run_tie_under_any_seed(self):
        cells = through((0, 5), (0, 0), (20, 0), (20, 5))
        self.write_runs("runs.csv", planted_runs(6) + walk("a", "script", "fork", cells)
                        + walk("b", "x", "fork", cells))
        scores = set()
        for options in [["--states", 6], ["--model", "out/model.json", "--seed", 7]]:
            rows = table(self.ok(*HMM, "-o", "out", "--csv", *options))
            scores |= {row["log_likelihood"] for row in rows if row["run"] in "ab"}
        self.assertEqual(len(scores), 1)

    def test_long_runs_are_told_apart_by_their_ends(self):
        opening = [(0, 5), (20, 5)] * 40
        self.write_runs("runs.csv", [row for i in range(4) for row in walk(
            f"r{i}", "script", "fork", through(*opening, *[(20, i % 2 * 10), (0, i % 2 * 10)] * 40))])
        for row in table(self.ok(*HMM, "-o", "out", "--csv", "--cluster", "--states", 3, "--samples", 0)):
            self.assertEqual(row["closest_run"], f"r{(int(row['run'][1]) + 2) % 4}")

    def test_threads_change_nothing(self):
        for threads in (1, 4):
            self.ok(*HMM, "-o", threads, "--threads", threads, "--cluster")
        for name in ["model.json", "samples.csv", "ranking.csv"]:
            self.assertEqual(self.read(f"1/{name}"), self.read(f"4/{name}"))

    def test_clustering_by_likelihood_recovers_the_styles(self):
        rows = table(self.ok(*HMM, "-o", "out", "--csv", "--cluster", "--samples", 0))
        self.assertGreaterEqual(agreement(rows, "cluster"), 0.9)

    def test_samples_can_be_kept_to_a_style(self):
        rows = table(self.ok("styles", *HMM[1:], "-o", "styles", "--csv"))
        self.ok(*HMM, "-o", "all", "--samples", 0)
        for run, top in [(0, 5), (1, 0)]:
            for model in [[], ["--model", "all/model.json"]]:
                self.ok(*HMM, "-o", "out", "--style", rows[run]["style"], "--samples", 6, *model)
                self.assertEqual(len(self.samples()), 6)
                self.ok("styles", *HMM[1:], "-o", "styles", "--beside", "out/samples.csv")
                self.assertEqual(self.summary("styles")["beside"]["nearest_to_style"][int(rows[run]["style"]) - 1], 6)
                if not model:
                    self.assertEqual({int(min(y for _, y in path)) for path in self.samples()}, {top})
        self.refused([*HMM, "-o", "new", "--style", 9], "only 3")

    def test_samples_touch_every_target_and_no_wall(self):
        rows = MUSEUM.read_text().split()
        targets = {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol == "T"}
        self.ok("playtest", MUSEUM, "--runs", 3, "-o", "bots")
        self.ok("hmm", "bots/runs.csv", "--levels", MUSEUM.parent, "-o", "out", "--samples", 15)
        self.assertEqual(len(self.samples()), 15)
        self.assertRegex(self.read("out/samples.csv"), r"\nbot-hmm-1,bot-hmm-1,museum,")
        for path in self.samples():
            cells = {(int(x + (u - x) * i / 20), int(y + (v - y) * i / 20))
                     for (x, y), (u, v) in zip(path, path[1:]) for i in range(21)}
            self.assertLessEqual(targets, cells)
            self.assertFalse([cell for cell in cells if rows[cell[1]][cell[0]] == "#"])

    def test_samples_fetch_the_key_before_they_pass_its_door(self):
        keep = Path("examples/levels/keep.tmx").resolve()
        self.ok("playtest", keep, "--runs", 3, "-o", "bots")
        self.ok("hmm", "bots/runs.csv", "--levels", keep, "-o", "out", "--states", 12)
        self.write("bare.csv", "".join(line.rsplit(",", 1)[0] + "\n" for line in self.read("out/samples.csv").split()))
        self.assertEqual({row["finished"] for row in table(self.ok("runs", "bare.csv", "--levels", keep))}, {"1"})
        self.assertNotIn("locked door", self.warnings)

    def test_one_player_who_stands_still_has_a_model(self):
        self.write_runs("runs.csv", walk("a", "script", "fork", [(0, 5)] * 10))
        self.ok(*HMM, "-o", "out", "--cluster")
        self.assertEqual(self.summary()["states"], 1)
        self.assertEqual({path[-1] for path in self.samples()}, {(20.5, 5.5)})

    def test_a_model_that_does_not_fit_is_refused(self):
        self.ok(*HMM, "-o", "out", "--states", 3)
        good = json.loads(self.read("out/model.json"))
        broken = {**good["states"][0], "transitions": [0.5, 0.1, 0.1]}
        for change, cause in [({"format_version": 2}, "update Understudy"), ({"kind": "cast"}, "not a model"),
                              ({"width": 5}, "5 x 11"), ({"states": [broken] * 3}, "add up to 1")]:
            self.refused([*HMM, "-o", "new", "--model", self.write_json("bad.json", {**good, **change})], cause)
        self.write("levels/ring.txt", RING)
        self.write_runs("runs.csv", planted_runs(1) + walk("b", "script", "ring", DIRECT))
        self.refused([*HMM, "-o", "new"], "--level NAME")


if __name__ == "__main__":
    main()
