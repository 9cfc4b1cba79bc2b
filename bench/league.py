"""The cost of the runner, a class's round robin, the shorter schedules, and a budget. usage: league.py BUILD_FOLDER

Every bot is the script of graded_bot.c, in the sandbox.
"""

import csv
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

BUILD = Path(sys.argv[1]).resolve()
BOT = BUILD / "bench/graded_bot"
TURNS = 100_000


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def understudy(*words: object) -> tuple[str, float]:
    start = time.monotonic()
    done = subprocess.run([BUILD / "understudy", *map(str, words)], check=True, stdout=subprocess.PIPE, text=True)
    return done.stdout, time.monotonic() - start


def enter(folder: Path, count: int, microseconds: int = 0) -> Path:
    for i in range(count):
        bot = folder / f"bot{i:03}"
        bot.mkdir(parents=True)
        shutil.copy(BOT, bot / "bot")
        (bot / "run").write_text(f"#!/bin/sh\nexec ./bot {0.8 * i / count} {microseconds}\n")
    return folder


def bare_pipe(folder: Path) -> float:
    """What an instructor's own Python script would take for a turn, with no game, clock or sandbox."""
    (folder / "tap").mkdir()
    (folder / "tap/run").write_text('#!/bin/sh\nwhile read -r line; do echo "$line" >&2; echo {}; done')
    understudy("match", "soccer", "--players", f"{folder}/tap,random", "--games", 1, "-o", folder / "tapped")
    lines = [json.loads(line) for line in (folder / "tapped/errors.txt").read_text().splitlines()[1:3]]
    with subprocess.Popen([BOT, "0", "0"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        assert bot.stdin and bot.stdout
        start = time.monotonic()
        for turn in range(TURNS):
            print(json.dumps(lines[turn > 0], separators=(",", ":")), file=bot.stdin, flush=True)
            json.loads(bot.stdout.readline())
        return (time.monotonic() - start) / TURNS


def time_runner(folder: Path, bots: Path) -> None:
    _, seconds = understudy("match", "soccer", "--players", f"{bots}/bot000,{bots}/bot001", "--games", TURNS // 1000,
                            "--threads", 1, "-o", folder / "match")
    print(f"The runner: {1e6 * seconds / TURNS:.0f} us a turn, with the bots' own time, a new sandbox for each match "
          f"and its recording; 100: {verdict(seconds / TURNS < 100e-6)}")
    print(f"A bare pipe from Python to the same bot: {1e6 * bare_pipe(folder):.0f} us")


def league(bots: Path, site: Path, *words: object) -> tuple[dict[str, Any], float]:
    summary, seconds = understudy("league", bots, "-o", site, "--threads", 2, "--json", *words)
    return json.loads(summary), seconds


def correlation(first: Path, second: Path) -> float:
    """Spearman's, between the orders of two sites."""
    orders = [[row["bot"] for row in csv.DictReader(Path(f"{site}-private/standings.csv").read_text().splitlines())]
              for site in (first, second)]
    return statistics.correlation(range(len(orders[0])), [orders[1].index(bot) for bot in orders[0]])


def compare_schedules(folder: Path, bots: Path) -> None:
    summary, seconds = league(bots, folder / "all", "--seed", 1)
    print(f"40 bots, {summary['matches']} matches on two cores: {seconds:.0f} s, of which it foresaw "
          f"{summary['estimated_seconds']:.0f}; the paper took 130 h; 600 s: {verdict(seconds < 600)}")
    for schedule, seeds in [("rating", range(2, 7)), ("ladder", range(2, 3)), ("divisions", range(2, 3))]:
        sites = [folder / f"{schedule}{seed}" for seed in seeds]
        matches = [league(bots, site, "--schedule", schedule, "--seed", seed)[0]["matches"] for site,
                   seed in zip(sites, seeds)]
        found = [correlation(folder / "all", site) for site in sites]
        print(f"  {schedule}: {max(matches)} matches; on other seeds, rank correlation "
              f"{' '.join(f'{r:.3f}' for r in found)}"
              + (f"; 0.95 in 312: {verdict(min(found) >= 0.95 and max(matches) <= 312)}"
                 if schedule == "rating" else ""))


def show_budget(folder: Path) -> None:
    print("180 bots that think for 10 ms a turn, with --budget 8h --dry-run:")
    said, _ = understudy("league", enter(folder / "slow", 180, 10_000), "--budget", "8h", "--dry-run", "--threads", 2)
    print("".join(f"  {line}\n" for line in said.splitlines()), end="")
    summary, seconds = league(enter(folder / "quick", 180), folder / "class", "--budget", "2m")
    print(f"180 that answer at once, with --budget 2m: {summary['schedule']}, {summary['matches']} matches "
          f"in {seconds:.0f} s: {verdict(summary['finished'] and seconds <= 120)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        graded = enter(Path(name) / "bots", 40)
        time_runner(Path(name), graded)
        compare_schedules(Path(name), graded)
        show_budget(Path(name))
