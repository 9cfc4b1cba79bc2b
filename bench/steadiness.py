"""How much a playtest's answers depend on chance and on the drawing. usage: steadiness.py BUILD_FOLDER"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from drawing import example, field, finer, finer_rules, mirrored, text, turned

SEEDS = 100
RUNS = 500
# Nothing on these sets one place or target apart from another.
FEATURELESS = {"an open field": field(60, 60, S=[(1, 1)], T=[(58, 58)]),
               "four like targets": field(31, 31, S=[(15, 15)], T=[(3, 3), (27, 3), (3, 27), (27, 27)])}


def play(program: Path, folder: Path, rows: list[str], times: int, *options: object) -> Any:
    (folder / "level.txt").write_text(text(rows))
    (folder / "rules.json").write_text(json.dumps(finer_rules(times)))
    words = [program, "playtest", "level.txt", "--rules", "rules.json", "--json", "-q", "-o", "out", *options]
    return json.loads(subprocess.check_output(list(map(str, words)), cwd=folder))["levels"][0]


def is_noisy(level: Any) -> bool:
    return bool(level["bots"]["clearly_hardest"]) or any(
        finding["kind"] in ("lost", "turn_back") for finding in level["findings"])


def main(program: Path, folder: Path) -> None:
    for name, rows in FEATURELESS.items():
        noisy = sum(is_noisy(play(program, folder, rows, 1, "--seed", seed)) for seed in range(101, 101 + SEEDS))
        print(f"{name}: {noisy} of {SEEDS} reports name a place or a last target")
    for name in ("museum", "caves", "old-town", "cellar"):
        rows = example(name)
        for way, redrawn, times in [("as drawn", rows, 1), ("mirrored", mirrored(rows), 1), ("turned", turned(rows), 1),
                                    ("2 times finer", finer(rows, 2), 2), ("4 times finer", finer(rows, 4), 4)]:
            bots = play(program, folder, redrawn, times, "--runs", RUNS, "--seed", 101)["bots"]
            print(f"{name}, {way}: median {bots['seconds_by']['50%']:.0f} s, finished {bots['finished']:.3f}, "
                  f"seen {bots['seen']:.3f}, seldom walked {bots['seldom_visited']:.3f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1], "understudy").resolve(), Path(scratch))
