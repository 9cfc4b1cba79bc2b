"""How towers' robots fare against kinds of scripted player. usage: fairness.py BUILD_FOLDER"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

KINDS = ["slow", "average", "quick", "average:misjudging=1.5", "slow:misjudging=3", "average:caution=2",
         "average:caution=-1", "average:reaction=1", "average:speed=0.7", "average:speed=0.4",
         "quick:speed=2.5,reaction=0,misjudging=0"]
HABITS = [("average", 0.75), ("average:caution=2", 0.75), ("quick:caution=2", 0.75), ("average:caution=-0.4", 0.6),
          ("quick:caution=-0.4", 0.6)]


def groups(program: Path, player: str, control: str, robot: str, players: int, games: int) -> Any:
    words = ["--player", player, "--control", control, "--robot", robot, "--players", players, "--games", games]
    return json.loads(subprocess.check_output([str(program), "experiment", *map(str, words), "--seed", "2028", "--json",
                                               "-q"]))["groups"]


def main(program: Path) -> None:
    print("| Player | Won, of 160 games against adaptive | Drawn |")
    for kind in KINDS:
        both = groups(program, kind, "adaptive", "adaptive", 2, 40)
        won, drawn = (sum(group[key] for group in both) / 160 for key in ("won", "drawn"))
        print(f"| `{kind}` | {won:.0%} | {drawn:.0%} |", flush=True)
    print("\n| Player | Robot's speed | It won, of 80 games: blind to habits | Watching for them |")
    for kind, speed in HABITS:
        both = groups(program, kind, f"medium:speed={speed}", f"observant:speed={speed}", 10, 8)
        shares = [f"{1 - (group['won'] + group['drawn']) / group['games']:.0%}" for group in both]
        print(f"| `{kind}` | {speed} | {' | '.join(shares)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "understudy")
