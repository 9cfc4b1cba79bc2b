"""Imitators of marble on mazes that they never watched. usage: mazes.py BUILD_FOLDER DATA_FOLDER [SEED]

The demonstrators are the scripts in bench/demonstrator, which move a mouse and share no code with the imitator.
"""

import json
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

STYLES = ["steady", "leaning", "hasty"]
PLAY = Path(__file__).resolve().parent / "demonstrator/play.js"


def random_maze(dice: random.Random) -> str:
    """Lanes from side to side, between slanting walls. Each has holes against one wall or the other."""
    lanes, length, lane = dice.randint(3, 5), dice.uniform(7, 11), dice.uniform(1.7, 2.3)
    lines = ["maze 1", f"size {length:.2f} {lanes * lane:.2f}", "start 0.6 0.6",
             f"finish {length - 0.6 if lanes % 2 else 0.6:.2f} {lanes * lane - 0.6:.2f}"]
    for i in range(1, lanes):
        near, far = (0, length - 1.6) if i % 2 else (length, 1.6)
        lines.append(f"wall {near:.2f} {i * lane + dice.uniform(-0.2, 0.2):.2f} {far:.2f} {i * lane:.2f}")
    for i in range(lanes):
        x = dice.uniform(2, 3)
        while x < length - 2:
            y = (i + 0.5) * lane + dice.choice([-1, 1]) * (lane / 2 - dice.uniform(0.45, 0.75))
            lines.append(f"hole {x:.2f} {y:.2f} {dice.uniform(0.38, 0.5):.2f}")
            x += dice.uniform(1.5, 2.6)
    return "\n".join(lines) + "\n"


def main(program: Path, data: Path, seed: int, folder: Path) -> None:
    def run(*words: object) -> Any:
        return json.loads(subprocess.check_output([str(program), *map(str, words), "--seed", str(seed), "--json", "-q"],
                                                  cwd=folder))

    def share(player: str, mazes: list[Any], games: int) -> str:
        wins = [run("match", "marble", "--level", maze, "--players", player, "--games", games)["players"][0]["wins"]
                for maze in mazes]
        return f"{sum(wins) / games / len(mazes):.0%}" if mazes else ""

    dice, generated = random.Random(seed), [folder / f"{i}.maze" for i in range(10)]
    for path in generated:
        path.write_text(random_maze(dice))
    sets: list[list[Any]] = [["orchard"], ["snail"], ["zigzag"], sorted(data.glob("levels/marble/maze*.txt"))]
    print("| Demonstrator | Finished, of 4 | Seconds on `orchard`: its own; the imitator's; on `snail` "
          "| `orchard` | `snail` | `zigzag` | Open Inventor's | Random mazes |")
    for style in STYLES:
        (folder / style).mkdir()
        (folder / style / "run").write_text(f"#!/bin/sh\nexec node {shlex.quote(str(PLAY))} {style}\n")
        shown = run("match", "marble", "--level", "orchard", "--players", f"./{style}", "--games", 4, "--no-sandbox",
                    "--limits", "turn=5,memory=8000", "-o", "seen")
        run("imitate", "marble", "seen", "-o", "it.model")
        cells = [share("it.model", mazes, 100) for mazes in sets] + [share("it.model", generated, 20)]
        tried = [run("match", "marble", "--level", maze, "--players", "it.model") for maze in ("orchard", "snail")]
        seconds = "; ".join(f"{each['mean_seconds']:.0f}" for each in (shown, *tried))
        print(f"| `{style}` | {shown['players'][0]['wins']} | {seconds} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve() / "understudy", Path(sys.argv[2]).resolve(),
             int(sys.argv[3]) if len(sys.argv) > 3 else 2027, Path(scratch))
