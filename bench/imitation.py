"""How like their scripted demonstrators the imitators are. usage: imitation.py BUILD_FOLDER DATA_FOLDER"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SHOTS = ["straight shot", "left bank shot", "right bank shot"]


def main(program: Path, mazes: Path, folder: Path) -> None:
    def run(*words: object) -> str:
        return subprocess.run([program, *map(str, words)], cwd=folder, check=True, capture_output=True,
                              text=True).stdout

    def learn(game: str, watching: list[object], *options: object) -> Any:
        run("match", game, *watching, "-o", "seen")
        return json.loads(run("imitate", game, "seen", "-o", "it.model", "--json", *options))

    def points(players: str) -> float:
        rows = list(csv.DictReader(run("match", "hockey", "--players", players, "--games", 200, "--seed", 77,
                                       "--csv").splitlines()))
        won, lost = (sum(int(row[column]) for row in rows) for column in ("score_a", "score_b"))
        return won / (won + lost)

    (folder / "ten.json").write_text('{"points": 1000, "time_limit": 600}')
    ten: list[object] = ["--games", 1, "--rules", "ten.json", "--players"]
    print(f"Hockey: novice wins {points('novice,expert'):.1%} of points against expert. From ten minutes of each bot:")
    for name in ["expert", "regular", "novice"]:
        shares = []
        for seed in range(1, 6):
            learn("hockey", [*ten, f"{name},{name}", "--seed", seed])
            shares.append(f"{points(f'it.model,{name}'):.0%}")
        print(f"  five imitators of {name} win {', '.join(shares)} against it")
    for likings in ["straight=1,left=6,right=1", "straight=6,left=0.5,right=2"]:
        summary = learn("hockey", [*ten, f"expert:{likings},expert"], "--opponent", "expert")
        mixes = ["/".join(f"{100 * counts[shot] / sum(counts[each] for each in SHOTS):.0f}" for shot in SHOTS)
                 for counts in (summary["primitives"], summary["imitators_primitives"])]
        print(f"  shots straight/left/right: {mixes[0]} by expert:{likings}, and {mixes[1]} by its imitator")
    trial = learn("hockey", [*ten, "regular,regular"], "--practice")["trials"][0]
    print(f"  practice takes an imitator of regular from {trial['share']:.0%} to {trial['share_after_practice']:.0%}")
    for name in ["expert", "regular", "novice", "novice:noise=0.14"] if mazes.is_dir() else []:
        watching: list[object] = ["--level", mazes / "maze1.txt", "--players", name]
        summary = learn("marble", watching, "--practice", *(f"--level={mazes}/maze{i}.txt" for i in (2, 3)))
        finished = json.loads((folder / "seen/summary.json").read_text())["players"][0]["wins"]
        print(f"Marble: from 20 runs of maze1 by {name}, who finished {finished}; before and after practice:\n  "
              + ", ".join(f"{t['name']} {t['share']:.0%} {t['share_after_practice']:.0%}" for t in summary["trials"]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve() / "understudy", Path(sys.argv[2]).resolve() / "levels/marble", Path(scratch))
