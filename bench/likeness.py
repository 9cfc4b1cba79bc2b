"""How like people the bots are, by the scorer that comes with the data. Prints Markdown.

usage: likeness.py BUILD_FOLDER DATA_FOLDER games|levels|cast|animat

  games   Leaves out each game in turn: the likeness, and how often the forecast holds.
  levels  Leaves out a third of each set in turn: the built-in cast's likeness, and that of `fit`.
  cast    Fits the built-in cast to every set, gives it the range from `games`, and writes assets/cast.json.
  animat  The likeness of the animat, with its own gait and with a persona's.

Casts are kept in BUILD_FOLDER/likeness. Delete that after a change to the bots.
"""

import csv
import json
import math
import random
import resource
import shutil
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RUNS = 200
FOLDS = 3
EFFORT, BUILT_IN_EFFORT = 0.6, 1.5
SCORES = ["time_factor", "finished_gap", "route_gap", "judge_auc"]
BUILD, DATA = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
WORK = BUILD / "likeness"
SETS = sorted(path.parent for path in DATA.glob("playtests/*/people.csv"))


def run(*words: object) -> str:
    return subprocess.run(list(map(str, words)), check=True, stdout=subprocess.PIPE, text=True).stdout


def game_of(data_set: Path) -> str:
    """A set named as another with an ending, as wings-cued is, comes from the same game."""
    return next(other.name for other in SETS if f"{data_set.name}-".startswith(f"{other.name}-"))


def recordings(data_set: Path) -> list[object]:
    return [data_set / "people.csv", "--levels", data_set / "levels", "--rules", data_set / "rules.json"]


def fit_games(name: str, sets: list[Path], effort: float = EFFORT) -> Path:
    cast = WORK / f"{name}.json"
    if not cast.exists():
        cast.write_text(run(BUILD / "bench/fit_games", effort, 1, *sets))
    return cast


def play(data_set: Path, cast: Path, *options: object, rules: Path | None = None) -> Any:
    """Plays a set's levels into WORK/out, and returns their summaries by name."""
    shutil.rmtree(WORK / "out", ignore_errors=True)
    summary = run(BUILD / "understudy", "playtest", *sorted(data_set.glob("levels/*.txt")), "--cast", cast, "--rules",
                  rules or data_set / "rules.json", "--runs", RUNS, "--json", "-q", "-o", WORK / "out", *options)
    return {level["name"]: level for level in json.loads(summary)["levels"]}


def score(data_set: Path) -> Any:
    return json.loads(run("/usr/bin/python3", "-B", DATA / "../tools/likeness.py", data_set, WORK / "out/runs.csv"))


def people_of(data_set: Path) -> dict[str, tuple[float, float]]:
    """Each level's median time, with the limit for a run that did not finish, and its share finished."""
    limit = json.loads((data_set / "rules.json").read_text())["time_limit"]
    times: dict[str, dict[str, float]] = {}
    for row in csv.DictReader(run(BUILD / "understudy", "runs", *recordings(data_set), "-q").splitlines()):
        times.setdefault(row["level"], {})[row["run"]] = float(row["t"]) if row["finished"] == "1" else math.inf
    return {level: (min(statistics.median(runs.values()), limit), statistics.mean(t < math.inf for t in runs.values()))
            for level, runs in times.items()}


def cover(data_set: Path, levels: Any) -> list[float]:
    """The shares of levels on which the two ranges hold, and the mean width of each."""
    rows = []
    for name, (median, finished) in people_of(data_set).items():
        time, share = levels[name]["forecast"]["median_time"], levels[name]["forecast"]["finished"]
        rows.append([time[0] <= median <= time[1], share[0] <= finished <= share[1], time[1] / time[0],
                     share[1] - share[0]])
    return [statistics.mean(map(float, column)) for column in zip(*rows)]


@dataclass
class Miss:
    """People's median time over the bots' on one level. Where most ran out of time, it is only a lower bound."""
    game: str
    factor: float
    at_least: bool


def misses_of(data_set: Path, cast: Path) -> list[Miss]:
    rules = json.loads((data_set / "rules.json").read_text())
    (WORK / "rules.json").write_text(json.dumps({**rules, "time_limit": 4 * rules["time_limit"]}))
    bots = play(data_set, cast, rules=WORK / "rules.json")
    return [Miss(game_of(data_set), median / (bots[name]["bots"]["seconds_by"]["50%"] or 4 * rules["time_limit"]),
                 median >= rules["time_limit"]) for name, (median, _) in people_of(data_set).items()]


def range_of(misses: list[Miss]) -> tuple[float, float]:
    """The narrowest range that holds four fifths of the levels, with each game counting alike.

    The game that is furthest from the bots is among those missed, or the range would lean wholly its way.
    """
    games = {miss.game: [math.log(m.factor) for m in misses if m.game == miss.game] for miss in misses}
    odd = max(games, key=lambda game: abs(statistics.mean(games[game])))
    usual = [miss for miss in misses if miss.game != odd]
    ends = [1.0, *(miss.factor for miss in usual)]
    ranges = [(low, high) for low in ends for high in ends if low <= 1 <= high and low < high
              and sum(1 / len(games[m.game]) for m in usual if m.factor <= high and (m.at_least or low <= m.factor))
              >= 0.8 * len(games) - 1e-9]
    return min(ranges, key=lambda r: r[1] / r[0])


def with_range(cast: Path, ends: tuple[float, float], target: Path) -> Path:
    content = json.loads(cast.read_text())
    content["fitted"].update(time_low=round(ends[0], 2), time_high=round(ends[1], 2))
    target.write_text(json.dumps(content, indent=2) + "\n")
    return target


def cast_without(data_set: Path) -> Path:
    return fit_games(f"without-{game_of(data_set)}", [other for other in SETS if game_of(other) != game_of(data_set)])


def all_misses() -> list[Miss]:
    return [miss for data_set in SETS for miss in misses_of(data_set, cast_without(data_set))]


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells), "|", flush=True)


def leave_out_games() -> None:
    misses = all_misses()
    print_row("Set", *SCORES, "time_ratio", "time holds", "share holds", "time's width", "share's width")
    for data_set in SETS:
        # The range is set by the other games' misses alone, though their casts have seen this game.
        ends = range_of([miss for miss in misses if miss.game != game_of(data_set)])
        levels = play(data_set, with_range(cast_without(data_set), ends, WORK / f"{data_set.name}.json"))
        scores = score(data_set)
        print_row(data_set.name, *(scores[key] for key in [*SCORES, "time_ratio"]), *cover(data_set, levels))
    print("\nPeople's median over the bots':")
    for game in sorted({miss.game for miss in misses}):
        factors = [miss.factor for miss in misses if miss.game == game]
        print(f"{game}: {min(factors):.2f} to {max(factors):.2f}")
    print("The range from all games: {:.2f} to {:.2f}".format(*range_of(misses)))


def split(data_set: Path, fold: int, left_out: bool) -> Path:
    """One side of a fold, as a set. It goes by levels, each with its mirror, or by players if all have one plan."""
    rows = list(csv.DictReader((data_set / "people.csv").read_text().splitlines()))
    walls = {path.read_text().translate(str.maketrans("ST", "..")) for path in data_set.glob("levels/*.txt")}
    column = "level" if len(walls) > 1 else "player"
    names = sorted({row[column].removesuffix("_mirror") for row in rows})
    random.Random(data_set.name).shuffle(names)
    rows = [row for row in rows if (row[column].removesuffix("_mirror") in names[fold::FOLDS]) == left_out]
    folder = WORK / f"{'test' if left_out else 'train'}{fold}" / data_set.name
    (folder / "levels").mkdir(parents=True, exist_ok=True)
    shutil.copyfile(data_set / "rules.json", folder / "rules.json")
    for level in {row["level"] for row in rows}:
        for path in data_set.glob(f"levels/{level}.*"):
            shutil.copyfile(path, folder / "levels" / path.name)
    with (folder / "people.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)] if rows else [])
    return folder


def fit(train: Path, prior: Path) -> tuple[Path, float]:
    """Returns the cast, and the seconds of CPU."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    (train / "cast.json").unlink(missing_ok=True)
    run(BUILD / "understudy", "fit", *recordings(train), "--prior", prior, "-q", "-o", train / "cast.json")
    return train / "cast.json", resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def leave_out_levels() -> None:
    priors = [fit_games(f"fold{fold}", [split(data_set, fold, False) for data_set in SETS]) for fold in range(FOLDS)]
    print_row("Set", "Cast", *SCORES, "time holds", "share holds", "time's width", "share's width", "CPU")
    for data_set in SETS:
        rows: dict[str, list[list[float]]] = {"built-in": [], "fit": []}
        for fold, prior in enumerate(priors):
            test = split(data_set, fold, True)
            if not any(test.glob("levels/*.txt")):
                continue
            fitted, seconds = fit(split(data_set, fold, False), prior)
            for name, cast in [("built-in", prior), ("fit", fitted)]:
                holds = cover(test, play(test, cast))
                scores = score(test)
                # The built-in range has seen these levels, so `games` is its test.
                rows[name].append([*(scores[key] for key in SCORES), *([*holds, seconds] if name == "fit" else [])])
        for name, folds in rows.items():
            print_row(data_set.name, name, *(statistics.mean(map(float, column)) for column in zip(*folds)))


def score_animat() -> None:
    print_row("Set", "Gait", *SCORES)
    for data_set in SETS:
        for gait in ("own", "persona"):
            shutil.rmtree(WORK / "out", ignore_errors=True)
            run(BUILD / "understudy", "playtest", *sorted(data_set.glob("levels/*.txt")), "--runs", RUNS // 5,
                "--bot", f"animat:gait={gait}", "--rules", data_set / "rules.json", "-q", "-o", WORK / "out")
            scores = score(data_set)
            print_row(data_set.name, gait, *(scores[key] for key in SCORES))


def make_cast() -> None:
    with_range(fit_games("all", SETS, BUILT_IN_EFFORT), range_of(all_misses()), Path("assets/cast.json"))


if __name__ == "__main__":
    WORK.mkdir(exist_ok=True)
    {"games": leave_out_games, "levels": leave_out_levels, "cast": make_cast, "animat": score_animat}[sys.argv[3]]()
