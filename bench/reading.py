"""Times reading a long runs table, beside pandas. usage: reading.py BUILD_FOLDER"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

ROWS, ROWS_A_RUN, REPEATS = 10_000_000, 2000, 3
PANDAS = ("import pandas, sys, time; start = time.perf_counter(); table = pandas.read_csv(sys.argv[1]); "
          "print(len(table), time.perf_counter() - start)")


def write_table(path: Path, players_at_once: int) -> None:
    """Scripted random walks, with the rows of so many runs interleaved."""
    chance = random.Random(1)
    with path.open("w") as table:
        table.write("run,player,level,t,x,y\n")
        for first in range(0, ROWS // ROWS_A_RUN, players_at_once):
            places = [[50.0, 50.0] for _ in range(players_at_once)]
            rows = []
            for sample in range(ROWS_A_RUN):
                for i, place in enumerate(places, first):
                    place[sample % 2] += chance.random() - 0.5
                    rows.append(f"r{i},p{i % 700},hall,{sample / 4},{place[0]:.3f},{place[1]:.3f}\n")
            table.writelines(rows)


def measure(*command: object) -> tuple[float, float]:
    """The least seconds and megabytes of a command that prints its rows and its own time."""
    tries = []
    for _ in range(REPEATS):
        done = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, command)], check=True, capture_output=True,
                              text=True)
        rows, seconds = done.stdout.split()
        assert int(rows) == ROWS
        tries.append((float(seconds), int(done.stderr.split()[-1]) * 1024 / 1e6))
    return min(tries)


def main(build: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "runs.csv"
        for label, players_at_once in [("run after run", 1), ("50 runs interleaved", 50)]:
            write_table(path, players_at_once)
            size = path.stat().st_size / 1e6
            print(f"A runs table of {ROWS:,} rows, {size:.0f} MB, {label}; one thread")
            ours, theirs = measure(build / "bench/read_runs", path), measure(sys.executable, "-c", PANDAS, path)
            for name, (seconds, megabytes) in [("understudy", ours), ("pandas.read_csv", theirs)]:
                print(f"  {name:16}{seconds:6.2f} s {size / seconds:5.0f} MB/s {megabytes:6.0f} MB of memory, "
                      f"{megabytes / size:.2f} times the file")
            met = size / ours[0] >= 50 and ours[0] < theirs[0] and ours[1] < 2 * size
            print(f"  {theirs[0] / ours[0]:.2f} times as fast as pandas; the targets (50 MB/s, faster than pandas, "
                  f"under twice the file) are {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
