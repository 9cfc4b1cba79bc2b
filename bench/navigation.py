"""The animat beside the bots with no map, on real levels and the trials. usage: navigation.py BUILD DATA"""

import json
import subprocess
import sys
from pathlib import Path

BOTS = ["animat", "animat:flinch=false", "animat:gait=persona", "reactive", "reynolds"]


def row(understudy: Path, words: list[str], bot: str) -> str:
    found = json.loads(subprocess.check_output([str(understudy), "navigate", *words, "--bot", bot, "--json", "-q"]))
    ratio = found["median_ratio"]
    cells = [found["level"], bot, f"{found['reached']} of {found['goals']}", f"{ratio:.2f}" if ratio else "",
             f"{2000 * found['collisions'] / found['steps']:.2f}", f"{found['speed']:.0%}",
             f"{found['jitters']} in {found['narrow_steps']:,}", f"{2000 * found['spins'] / found['steps']:.2f}"]
    return f"| {' | '.join(cells)} |"


def main(build: Path, data: Path) -> None:
    rooms = data / "playtests/first-person"
    levels = [[str(rooms / f"levels/{name}.txt"), "--rules", str(rooms / "rules.json")]
              for name in ("open1", "uffici1")]
    levels += [[str(data / f"levels/moving-ai/{name}.map")] for name in ("arena", "lak304d")]
    levels += [[str(data / "levels/meshes/dungeon.obj"), "--start", "43,10.5,6.6"]]
    tasks = [[*level, "--goals", "200"] for level in levels if data.is_dir()]
    tasks += [[str(Path(__file__).parent.parent / "examples/levels/townhouse.obj"), "--goals", "200"]]
    tasks += [[name, "--runs", "200"] for name in ("lobby", "garden", "cellar", "atrium", "roaming")]
    print("| Level | Bot | Reached | Median ratio | Collisions | Speed | Jitters in narrow steps | Spins |")
    for bot in BOTS:
        for words in tasks:
            print(row(build / "understudy", [*words, "--seed", "2026"], bot), flush=True)
    print("\n| Quake map | Goals reached, of 200, on each of five seeds |")
    for path in sorted(data.glob("levels/quake/*.map")):
        found = [json.loads(subprocess.check_output([str(build / "understudy"), "navigate", str(path), "--goals", "200",
                                                     "--seed", str(seed), "--json", "-q"])) for seed in range(41, 46)]
        print(f"| `{path.stem}` | {', '.join(str(each['reached']) for each in found)} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
