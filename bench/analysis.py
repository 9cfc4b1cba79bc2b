"""Times the analysis beside its peers, one thread each. usage: analysis.py BUILD_FOLDER DATA_FOLDER PEERS_PYTHON"""

import csv
import math
import os
import random
import subprocess
import sys
import tempfile
from array import array
from collections import Counter
from pathlib import Path
from typing import NamedTuple

Rows = list[list[float]]
ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


class Timing(NamedTuple):
    name: str
    seconds: float
    figure: float
    mebibytes: float


def measure(command: list[object], job: str, rows: Rows) -> list[Timing]:
    with tempfile.NamedTemporaryFile() as file:
        array("d", [number for row in rows for number in row]).tofile(file)
        file.flush()
        done = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, command), job, file.name, str(len(rows[0]))],
                              check=True, capture_output=True, text=True, env={**os.environ, **ONE_THREAD})
    return [Timing(name, float(seconds), float(figure), int(done.stderr.split()[-1]) / 1024)
            for name, seconds, figure in map(str.split, done.stdout.splitlines())]


def walks(count: int, length: int) -> Rows:
    chance = random.Random(1)
    rows: Rows = []
    for path in range(count):
        x = y = 0.0
        for _ in range(length):
            x, y = x + chance.gauss(0, 1), y + chance.gauss(0, 1)
            rows.append([path, x, y])
    return rows


def blobs(count: int, columns: int, kinds: int, stay: int) -> Rows:
    """Points about so many centres, `stay` in a row about each."""
    chance = random.Random(1)
    centres = [[chance.gauss(0, 2) for _ in range(columns)] for _ in range(kinds)]
    return [[chance.gauss(mean, 1) for mean in centre]
            for centre in chance.choices(centres, k=count // stay) for _ in range(stay)]


def cells_of(rows: Rows) -> float:
    lengths = Counter(row[0] for row in rows).values()
    return (sum(lengths) ** 2 - sum(n * n for n in lengths)) / 2


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def compare(title: str, ours: list[Timing], peer: Timing, aim: float, tolerance: float = 1e-5,
            cells: float = 0) -> None:
    print(f"\n{title}")
    for timing in [peer, *ours]:
        rate = f" {cells / timing.seconds / 1e9:6.2f} G cells/s" if cells else ""
        ratio = f" {peer.seconds / timing.seconds:6.1f} times" if timing is not peer else ""
        print(f"  {timing.name:20}{timing.seconds:8.3f} s{rate}{ratio}")
    for timing in ours[1:] or ours:
        bar = 45 if timing.name == "AVX-512" and title.startswith("DTW") else aim
        print(f"  {bar:g} times with {timing.name}: {verdict(peer.seconds >= bar * timing.seconds)}")
    if not math.isnan(peer.figure):
        print(f"  results {ours[-1].figure:.8g} and {peer.figure:.8g} agree within {tolerance:g}: "
              + verdict(math.isclose(ours[-1].figure, peer.figure, rel_tol=tolerance)))


def robot_paths(path: Path) -> Rows:
    numbers: dict[str, int] = {}
    with path.open() as file:
        return [[numbers.setdefault(row["run"], len(numbers)), float(row["x"]), float(row["y"])]
                for row in csv.DictReader(file)]


def many_styles(build: Path, count: int) -> None:
    """The whole of `styles`, on runs that go up and down a corridor by chance."""
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "hall.txt").write_text("\n".join(["." * 40, "S" + "." * 38 + "T", "." * 40]) + "\n")
        with (folder / "runs.csv").open("w") as file:
            file.write("run,player,level,t,x,y\n")
            for run in range(count):
                x, pace = 0, chance.uniform(0.3, 0.9)
                for step in range(chance.randint(30, 60)):
                    file.write(f"r{run},script-{run},hall,{step * pace:.2f},{x + 0.5},1.5\n")
                    x = min(39, max(0, x + (1 if chance.random() < 0.6 + run % 3 * 0.2 else -1)))
        done = subprocess.run(["/usr/bin/time", "-f", "%e %M", build / "understudy", "styles", folder / "runs.csv",
                               "--levels", folder, "-o", folder / "out"], check=True, capture_output=True, text=True)
    seconds, kibibytes = map(float, done.stderr.split()[-2:])
    print(f"\nstyles on {count:,} scripted runs, on all cores: {seconds:.1f} s, {kibibytes / 1024:.0f} MiB; "
          f"under 2 GB: {verdict(kibibytes * 1024 < 2e9)}")


def main(build: Path, data: Path, python: str) -> None:
    def both(job: str, rows: Rows) -> tuple[list[Timing], Timing]:
        return (measure([build / "bench/analyse"], job, rows),
                measure([python, "-B", Path(__file__).with_name("peers.py")], job, rows)[0])

    paths = walks(300, 300)
    ours, peer = both("dtw", paths)
    compare("DTW, all pairs of 300 paths of 300 points", ours, peer, 25, cells=cells_of(paths))
    robot = data / "playtests/first-person/published-robot.csv"
    if robot.is_file():
        unequal = robot_paths(robot)
        rate = cells_of(unequal) / measure([build / "bench/analyse"], "dtw", unequal)[-1].seconds
        share = rate / (cells_of(paths) / ours[-1].seconds)
        print(f"  the unequal paths of {robot.name}: {rate / 1e9:.2f} G cells/s, {share:.0%} of that; "
              f"70%: {verdict(share >= 0.7)}")
    paths = walks(161, 300)
    compare("LCSS, all pairs of 161 paths of 300 points", *both("lcss", paths), 100, cells=cells_of(paths))
    ours, peer = both("linkage", blobs(10000, 9, 8, 1))
    compare("Average linkage, 10,000 x 9", ours, peer, 3)
    print(f"  {ours[-1].mebibytes:.0f} MiB against {peer.mebibytes:.0f}; half: "
          + verdict(2 * ours[-1].mebibytes <= peer.mebibytes))
    compare("HMM, 15 states, 6 dimensions, 5,000 samples, 50 rounds", *both("hmm", blobs(5000, 6, 15, 20)), 5)
    compare("t-SNE, 2,000 x 9; the result is the KL divergence", *both("tsne", blobs(2000, 9, 8, 1)), 3, 0.05)
    many_styles(build, 100000)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
