"""Times whole playtests and fits. usage: playtests.py BUILD_FOLDER DATA_FOLDER"""

import filecmp
import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

MUSEUM = Path("examples/levels/museum.txt")
REPEATS = 3


@dataclass
class Timing:
    seconds: float
    cpu: float
    megabytes: float


class Bench:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.program, self.scratch = build / "understudy", scratch

    def time(self, *words: object, repeats: int = REPEATS) -> Timing:
        """The quickest of a few tries, as other work on the machine only ever slows one."""
        timings = []
        for _ in range(repeats):
            command = ["/usr/bin/time", "-f", "%e %U %S %M", self.program, *words, "-q"]
            done = subprocess.run(list(map(str, command)), check=True, stderr=subprocess.PIPE, text=True)
            seconds, user, system, kilobytes = map(float, done.stderr.split())
            timings.append(Timing(seconds, user + system, kilobytes / 1024))
        return min(timings, key=lambda timing: timing.seconds)

    def playtest(self, out: str, *words: object) -> tuple[Timing, float]:
        """Also gives the simulated seconds for each second of CPU."""
        timing = self.time("playtest", *words, "-o", self.scratch / out)
        bots = json.loads((self.scratch / out / "summary.json").read_text())["levels"][0]["bots"]
        return timing, bots["runs"] * bots["mean_seconds"] / timing.cpu

    def tiled(self, width: int, height: int) -> Path:
        """The museum over and over, joined by doors, with one start and a target in each copy."""
        rows = [list(row) for row in MUSEUM.read_text().split()]
        for x in range(29, 32):
            for y in (0, 1, -1):
                rows[y][x] = "."
        for y in range(21, 24):
            for x in (0, 1, -2, -1):
                rows[y][x] = "."
        down, across = len(rows), len(rows[0])

        def cell(x: int, y: int) -> str:
            symbol = rows[y % down][x % across]
            whole = x < width // across * across and y < height // down * down
            keep = x < across and y < down or symbol == "T" and x % across < 9 and y % down < 9 and whole
            return symbol if symbol in "#." or keep else "."

        path = self.scratch / f"{width}x{height}.txt"
        path.write_text("\n".join("".join(cell(x, y) for x in range(width)) for y in range(height)))
        return path


def row(what: str, figure: str, aim: str = "", met: bool = True) -> None:
    print(f"| {what} | {figure} | {aim}{'' if met else ': MISSED'} |", flush=True)


def compare_batches(bench: Bench) -> None:
    copies = [shutil.copy(MUSEUM, bench.scratch / f"museum{i}.txt") for i in range(50)]
    few, many = (bench.time("playtest", *copies[:count], "--runs", 40, "--no-runs", "-o", bench.scratch / "copies")
                 for count in (5, 50))
    row("Ten times the levels: 50 against 5", f"{many.cpu / few.cpu:.1f} times the CPU, {many.megabytes:.0f} MB "
        f"against {few.megabytes:.0f}", "11 times", many.cpu <= 11 * few.cpu)


def own_levels(bench: Bench) -> None:
    small, rate = bench.playtest("small", MUSEUM, "--runs", 400)
    large, _ = bench.playtest("large", MUSEUM, "--runs", 4000)
    ratio = large.cpu / small.cpu
    row("`museum`, 400 runs", f"{small.seconds:.1f} s, {small.megabytes:.0f} MB")
    row("Ten times the runs", f"{ratio:.1f} times the CPU, {large.megabytes:.0f} MB", "11 times", ratio <= 11)
    shards = [bench.time("playtest", MUSEUM, "--runs", 4000, "--shard", f"{number}/4", "-o", bench.scratch / "shards",
                         repeats=1) for number in range(1, 5)]
    merge = bench.time("merge", bench.scratch / "shards", "-o", bench.scratch / "merged")
    row("Those 4,000 in four shards: the slowest shard; the merge",
        f"{max(shard.cpu for shard in shards) / large.cpu:.0%}; {merge.cpu / large.cpu:.0%} of the whole's CPU")
    compare_batches(bench)
    _, wide = bench.playtest("wide", bench.tiled(193, 143), "--runs", 400)
    row("Ten times the area", f"{rate / wide:.1f} times the CPU a simulated second", "3 times", rate <= 3 * wide)
    huge, _ = bench.playtest("huge", bench.tiled(512, 512))
    row("512 x 512 cells, 200 runs", f"{huge.seconds:.1f} s, {huge.megabytes:.0f} MB", "500 MB", huge.megabytes < 500)


def real_data(bench: Bench, offices: Path, mazes: Path) -> None:
    words = [offices / "levels/uffici1.txt", "--rules", offices / "rules.json", "--runs", 1000]
    one, _ = bench.playtest("one", *words, "--threads", 1)
    two, _ = bench.playtest("two", *words, "--threads", 2)
    same = all(filecmp.cmp(path, bench.scratch / "two" / path.name, shallow=False)
               for path in (bench.scratch / "one").iterdir())
    gain = one.seconds / two.seconds
    row("Two threads against one", f"{gain:.2f} times, {'the same' if same else 'OTHER'} bytes", "1.8 times",
        gain >= 1.8 and same)
    fit = bench.time("fit", mazes / "people.csv", "--levels", mazes / "levels", "--rules", mazes / "rules.json",
                     "-o", bench.scratch / "cast.json", repeats=1)
    row("Fitting `maze-search`", f"{fit.cpu:.0f} s of CPU", "60 s", fit.cpu < 60)
    whole = bench.time("playtest", *sorted(offices.glob("levels/*")), "--people", offices / "people.csv",
                       "--rules", offices / "rules.json", "-o", bench.scratch / "whole", repeats=1)
    row("`first-person` from recordings to a report, with its three fits", f"{whole.seconds:.0f} s")


def main(build: Path, data: Path) -> None:
    print("| What | Measured | Aim |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(build, Path(scratch))
        own_levels(bench)
        if data.is_dir():
            real_data(bench, data / "playtests/first-person", data / "playtests/maze-search")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
