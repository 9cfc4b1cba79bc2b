"""--baseline and --markdown, for a game's CI. All runs are bots'."""

import json

from drawing import field, text, with_cells
from harness import Case, linux_only, main

HALL = field(30, 13, S=[(1, 6)], T=[(28, 6)])
WINDING = with_cells(HALL, "#", *((x, y) for x in range(3, 27, 3) for y in range(13) if y != (0 if x % 2 else 12)))
SEALED = with_cells(HALL, "#", *((12, y) for y in range(13)))


class Baseline(Case):
    def keep(self, rows, *words):
        self.write("hall.txt", text(rows))
        self.ok("playtest", "hall.txt", "--no-runs", "--runs", 60, "-o", "base", *words)

    def against(self, rows, *words):
        self.write("hall.txt", text(rows))
        return self.attempt("playtest", "hall.txt", *words, "--no-runs", "--runs", 60, "--baseline",
                            "base/summary.json", "-o", "out")

    def trends(self):
        return {shift["figure"]: shift["trend"] for shift in self.summary()["levels"][0]["baseline"]}

    def test_other_seeds_on_the_same_level_pass(self):
        self.keep(HALL)
        for seed in range(1, 13):
            done = self.against(HALL, "--seed", seed)
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIn("No level differs from the baseline", done.stdout)

    def test_a_longer_way_fails_and_a_shorter_one_passes(self):
        self.keep(HALL)
        done = self.against(WINDING)
        self.assertEqual(done.returncode, 3)
        self.assertIn("against the baseline on hall, the bots take longer", done.stderr)
        self.assertIn("hall is worse than in the baseline", self.read("out/report.html"))
        self.assertEqual(self.trends(), {"completable": "same", "traps": "same", "finished": "same",
                                         "time": "worse"})
        self.keep(WINDING)
        self.assertEqual(self.against(HALL).returncode, 0)
        self.assertEqual(self.trends()["time"], "better")

    def test_where_times_fall_in_two_clusters_noise_passes_and_a_slower_game_fails(self):
        """Half take the long empty arm of a corridor first."""
        fork = field(101, 1, S=[(15, 0)], T=[(0, 0)])
        self.write_json("hall.level.json", {"rules": {"start_heading": 90}})
        for seed in range(4):
            self.keep(fork, "--seed", 20 + seed)
            self.assertEqual([self.against(fork, "--seed", other).returncode for other in range(3)], [0] * 3)
        self.write_json("hall.level.json", {"rules": {"start_heading": 90, "speed": 1.6}})
        self.assertEqual(self.against(fork).returncode, 3)

    def test_a_level_that_can_no_longer_be_finished_fails(self):
        self.write_json("hall.level.json", {"rules": {"time_limit": 90}})
        self.keep(HALL)
        done = self.against(SEALED)
        self.assertEqual(done.returncode, 3)
        self.assertIn("it can no longer be finished", done.stderr)
        self.assertEqual(self.trends()["finished"], "worse")
        self.keep(SEALED)
        self.assertEqual(self.against(SEALED).returncode, 0)

    def test_a_new_trap_fails(self):
        self.keep([*HALL, "heights", *["9" * 30] * 13])
        done = self.against([*HALL, "heights", *["9" * 30] * 12, "9" * 29 + "4"])
        self.assertEqual(done.returncode, 3, done.stdout)
        self.assertIn("its traps rose from 0 to 1", done.stderr)

    def test_a_new_level_passes_but_a_baseline_of_none_of_them_is_refused(self):
        self.keep(HALL)
        done = self.against(HALL, self.write("yard.txt", text(WINDING)))
        self.assertEqual(done.returncode, 0)
        self.assertIn("yard is not in the baseline", done.stdout)
        self.refused(["playtest", "yard.txt", "--baseline", "base/summary.json", "-o", "o"], "none of these levels")

    def test_other_files_are_refused_and_the_baseline_is_never_replaced(self):
        self.keep(HALL)
        kept = self.read("base/summary.json")
        self.refused(["playtest", "hall.txt", "--baseline", "base/summary.json", "-o", "base"], "summary.json")
        self.assertEqual(self.read("base/summary.json"), kept)
        broken = json.loads(kept)
        broken["levels"][0]["bots"]["runs"] = 0
        for other in [[], {"levels": []}, json.loads(self.ok("check", "hall.txt", "--json")), broken]:
            self.refused(["playtest", "hall.txt", "--baseline", self.write_json("other.json", other), "-o", "o"],
                         "is not the summary.json of a playtest")

    def test_shards_take_the_baseline_along_and_a_merge_prints_markdown(self):
        self.keep(HALL)
        self.write("hall.txt", text(WINDING))
        for shard in (1, 2):
            self.ok("playtest", "hall.txt", "--runs", 60, "--baseline", "base/summary.json", "--shard", f"{shard}/2",
                    "-o", f"shards/{shard}")
        merged = self.attempt("merge", "shards", "--markdown", "-o", "merged")
        self.assertEqual((merged.returncode, merged.stdout), (3, self.against(WINDING, "--markdown").stdout))
        self.assertIn("- **Baseline:** hall is worse than in the baseline", merged.stdout)
        self.assertRegex(merged.stdout, r"\| hall \| 100% \|.*\| \*\*failed\*\* \|")

    @linux_only("Windows allows no such name")
    def test_a_name_stays_text_in_markdown(self):
        name = self.write("a|b <i> [x](y) @team #1 *z*.txt", text(HALL))
        printed = self.ok("playtest", name, "--runs", 4, "--markdown", "-o", "out")
        self.assertIn(r"| a\|b \<i\> \[x\](y) @&#8288;team \#&#8288;1 \*z\* | 100% |", printed)
        self.refused(["playtest", name, "--markdown", "--json", "-o", "out"], "--json", status=2)


if __name__ == "__main__":
    main()
