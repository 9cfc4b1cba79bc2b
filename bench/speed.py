"""Times playtests beside release 1.0, which it builds from its commit. usage: speed.py BUILD_FOLDER DATA_FOLDER"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from playtests import Bench, row

RELEASE = "b3f5008"


def build_release(folder: Path) -> Path:
    """Returns its build folder."""
    if not (folder / "build/understudy").is_file():
        folder.mkdir(exist_ok=True)
        sources = subprocess.run(["git", "archive", RELEASE], check=True, stdout=subprocess.PIPE).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=sources, check=True)
        subprocess.run(["make", "-C", folder], check=True, stdout=subprocess.DEVNULL)
    return folder / "build"


def write_posts(path: Path, side: int = 300) -> Path:
    """Open ground with a post in one cell of a hundred, and targets in the far corners and the middle."""
    draw = random.Random(1)
    rows = [["#" if draw.random() < 0.01 else "." for _ in range(side)] for _ in range(side)]
    rows[5][5] = "S"
    for x, y in ((side - 6, 5), (5, side - 6), (side - 6, side - 6), (side // 2, side // 2)):
        rows[y][x] = "T"
    path.write_text("\n".join(map("".join, rows)))
    return path


def write_rules(path: Path, rules: object) -> Path:
    path.write_text(json.dumps(rules))
    return path


def compare(what: str, rate: float, released: float, aim: float) -> None:
    row(what, f"{round(rate, -2):,.0f} against {round(released, -2):,.0f}: {rate / released:.3g} times",
        f"{aim} times", rate >= aim * released)


def main(build: Path, data: Path) -> None:
    print("| Simulated seconds for a second of CPU | Today against 1.0 | Aim |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        scratch, offices = Path(name), data / "playtests/first-person"
        today, released = Bench(build, scratch), Bench(build_release(build / "release-1.0"), scratch)

        def rate(bench: Bench, *words: object) -> float:
            lean = ["--no-runs"] if bench is today else []
            return bench.playtest("today" if lean else "released", *words, *lean, "--threads", 1)[1]

        posts: list[object] = [write_posts(scratch / "posts.txt"), "--rules",
                               write_rules(scratch / "far.json", {"sight": 100, "field_of_view": 90})]
        compare("300 x 300 with posts, sight 100, view 90", rate(today, *posts, "--runs", 100),
                rate(released, *posts, "--runs", 10), 10)
        if not data.is_dir():
            return
        all_round = {**json.loads((offices / "rules.json").read_text()), "field_of_view": 360}
        office: list[object] = [offices / "levels/uffici1.txt", "--rules",
                                write_rules(scratch / "round.json", all_round)]
        in_offices = rate(released, *office, "--runs", 400)
        compare("`uffici1`, sight 4.5, all round", rate(today, *office, "--runs", 400), in_offices, 3)
        quake: list[object] = [data / "levels/quake/lq_e0m1.map"]
        mesh: list[object] = [data / "levels/meshes/dungeon.obj", "--start", "43,10.5,6.6",
                              "--target", "21.6,17,-79"]
        compare("`lq_e0m1.map`, against 1.0 on `uffici1`", rate(today, *quake, "--runs", 100), in_offices, 0.25)
        compare("`dungeon.obj`, against the same", rate(today, *mesh, "--runs", 100), in_offices, 0.25)

        print("\n| CPU, as a share of the default playtest's with `--no-runs` | Measured | Aim |\n|---|---|---|")
        for level, words in (("`uffici1`", office), ("`dungeon.obj`", mesh)):
            command = ["playtest", *words, "-o", scratch / "today"]
            whole, written = today.time(*command, "--no-runs").cpu, today.time(*command).cpu
            first = today.time(*command, "--no-runs", "--runs", 20).cpu
            row(f"The first 20 runs on {level}", f"{first / whole:.0%}", "10%", first <= whole / 10)
            row(f"{level} with `runs.csv`", f"{written / whole:.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
