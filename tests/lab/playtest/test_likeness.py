"""The built-in cast beside people, by the scorer that comes with their recordings.

It fails if likeness slips. The cast was fitted to these sets, so for new games see docs/figures.md.
"""

import json
import subprocess

from harness import DATA, Case, main

# The judge is asked once, which takes a tenth of the time of the scorer's own command.
SCORE = """import json, pathlib, sys
sys.path.insert(0, sys.argv[1])
import likeness
likeness.JUDGED_STRETCHES = 0
print(json.dumps(likeness.score(pathlib.Path(sys.argv[2]), [pathlib.Path(sys.argv[3])])))"""
SCORES = ["time_factor", "finished_gap", "route_gap", "judge_auc"]
# Runs on each level, and for each score the worst of three seeds with a little to spare.
BOUNDS = {
    "wings": (30, 1.2, 0.14, 0.11, 0.89),
    "wings-cued": (30, 1.26, 0.22, 0.21, 0.88),
    "cyberspace": (60, 3.1, 0.05, 0.27, 0.94),
    "flower-hunter": (100, 1.17, 0.05, 0.165, 0.86),
    "chests": (60, 1.2, 0.47, 0.33, 0.98),
    "first-person": (60, 1.35, 0.05, 0.2, 0.93),
    "maze-search": (100, 1.15, 0.02, 0.045, 0.84),
}


class Likeness(Case):
    def test_the_built_in_cast_is_as_like_people_as_it_was(self):
        for name, (runs, *bounds) in BOUNDS.items():
            data_set = DATA / "playtests" / name
            self.ok("playtest", *data_set.glob("levels/*.txt"), "--rules", data_set / "rules.json", "--runs", runs,
                    "-o", name)
            scores = json.loads(subprocess.check_output(
                ["/usr/bin/python3", "-B", "-c", SCORE, DATA / "../tools", data_set, self.folder / name / "runs.csv"]))
            self.assertEqual((scores["in_wall"], scores["illegal_runs"]), (0, 0), name)
            for score, bound in zip(SCORES, bounds):
                with self.subTest(name, score=score):
                    self.assertLessEqual(scores[score], bound)


if __name__ == "__main__":
    main(needs_data=True)
