"""Whether people do what the bots' findings say, beside what a level's plan alone would tell.

Each mark is a claim, and a hit if it is true of the people who played that level:

- old ground, turning back: 15% of them or more have that event at the mark, and 1.5 times as many as on the mean floor;
- unseen: most never see the mark;
- chokepoint: most go through the gap;
- first target: no other is found first by more of them. The report does not make this claim;
- last target: by its mean time it is the last, or among the last fifth;
- missed: most never find this target or pickup, which most bots never find.

A baseline makes as many marks on the same levels. One that has many marks to choose from scores their mean.
A rate is the mean of the games' rates, so that a game with many levels counts once.
"""

import argparse
import json
import os
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import spearmanr

from naive import Array, Plan

RUNS = 200
# By kind: the hits of the bots' marks, and of each baseline's.
Hits = dict[str, list[float]]


def played(build: Path, folder: Path, cast: str | None) -> Iterator[Any]:
    words = [build / "bench/findings_replay", RUNS, folder / "people.csv", folder / "levels", folder / "rules.json"]
    casts = [cast.replace("{set}", folder.name)] if cast else []
    return map(json.loads, subprocess.check_output([*map(str, words), *casts]).splitlines())


def marks(plan: Plan, kind: str) -> list[Any]:
    return [finding for finding in plan.level["findings"] if finding["kind"] == kind]


def shares(plan: Plan, event: str) -> Array:
    return np.array(plan.level["people"][event]) / float(plan.level["people"]["runs"])


def found_at(plan: Plan, who: str) -> Array:
    """By run and target, with infinity for never."""
    times = np.array(plan.level[who]["found_at"], float).reshape(plan.level[who]["runs"], -1)
    return np.where(np.isnan(times), np.inf, times)


def on_the_floor(plan: Plan, kind: str, true: Array, baselines: dict[str, Any]) -> Hits:
    """`true` is by tile, and each baseline has its cells."""
    hits = [float(true[mark["tile"]]) for mark in marks(plan, kind)]
    return {"bots": hits} | {name: [true[plan.tiles[cells]].mean() if len(cells) else 0] * len(hits)
                             for name, cells in (baselines | {"any floor": plan.floor}).items()}


def stands_out(plan: Plan, event: str) -> Array:
    share = shares(plan, event)
    return np.asarray(share >= max(0.15, 1.5 * share[plan.tiles[plan.floor]].mean()))


def old_ground(plan: Plan) -> Hits:
    count = len(marks(plan, "lost"))
    return on_the_floor(plan, "lost", stands_out(plan, "lost"),
                        {"the level's middle": plan.middle(count), "where the route retraces": plan.retraced(count)})


def turning_back(plan: Plan) -> Hits:
    """People turn short of the very end, so a dead end is a hit if any floor within two places of it is."""
    true = stands_out(plan, "turn_back")
    hits = on_the_floor(plan, "turn_back", true, {})
    ends = [true[plan.tiles[np.isfinite(plan.distances([end], max(2 * plan.radius, 2)))]].any()
            for end in plan.dead_ends()]
    return {"near a dead end": [float(np.mean(ends or [0]))] * len(hits["bots"])} | hits


def unseen(plan: Plan) -> Hits:
    return on_the_floor(plan, "unseen", shares(plan, "saw") < 0.5,
                        {"furthest from the route": plan.peaks(plan.from_route, len(marks(plan, "unseen")))})


def chokepoint(plan: Plan) -> Hits:
    most = shares(plan, "through") >= 0.5
    hits = [float(most[mark["gap"]]) for mark in marks(plan, "chokepoint")]
    on_route = (shares(plan, "passed")[plan.tiles[plan.route]] >= 0.5).mean()
    return {"bots": hits, "the narrowest gaps that a target depends on": list(most[:len(hits)]),
            "anywhere on the route": [on_route] * len(hits)}


def first_target(plan: Plan) -> Hits:
    targets = plan.of_kind("target")
    if len(targets) < 2:
        return {}
    bots, people = (np.bincount(times.argmin(axis=1)[np.isfinite(times.min(axis=1))], minlength=len(targets))
                    for times in (found_at(plan, who)[:, targets] for who in ("bots", "people")))
    commonest = people == people.max()
    return {"bots": [commonest[bots.argmax()]],
            "the nearest": [commonest[plan.from_start[plan.cells][targets].argmin()]]}


def last_target(plan: Plan) -> Hits:
    targets, named = plan.of_kind("target"), plan.level["bots"]["hardest"]
    if named < 0:
        return {}
    means = np.minimum(found_at(plan, "people")[:, targets], plan.level["time_limit"]).mean(axis=0)
    late = means >= np.sort(means)[-max(len(targets) // 5, 1)]
    return {"bots": [late[named]], "furthest from the start": [late[plan.from_start[plan.cells][targets].argmax()]],
            "any target": [late.mean()]}


def missed(plan: Plan, kind: str, baseline: str, distances: Array) -> Hits:
    things = plan.of_kind(kind)
    by_bots, by_people = (np.isinf(found_at(plan, who)[:, things]).mean(axis=0) > 0.5 for who in ("bots", "people"))
    count = int(by_bots.sum())
    if count == 0:
        return {}
    return {"bots": list(by_people[by_bots]),
            baseline: list(by_people[np.argsort(-distances[plan.cells][things])[:count]]),
            f"any {kind}": [by_people.mean()] * count}


KINDS: dict[str, Callable[[Plan], Hits]] = {
    "Old ground": old_ground, "Turning back": turning_back, "Unseen": unseen, "Chokepoint": chokepoint,
    "First target": first_target, "Last target": last_target,
    "Missed target": lambda plan: missed(plan, "target", "furthest from the start", plan.from_start),
    "Missed pickup": lambda plan: missed(plan, "pickup", "furthest from the route", plan.from_route)}


def rate(games: dict[str, list[float]]) -> str:
    hits = [hit for own in games.values() for hit in own]
    return f"{np.mean([np.mean(own) for own in games.values()]):.0%} ({sum(hits):.0f} of {len(hits)})"


def print_hits(games: dict[str, list[Plan]], by_game: bool) -> None:
    print("| Finding | Games | Bots' hits | Baselines' hits |\n|---|---|---|---|")
    for kind, score in KINDS.items():
        hits: dict[str, dict[str, list[float]]] = defaultdict(dict)
        for game, plans in games.items():
            for plan in plans:
                for name, own in score(plan).items():
                    if own:
                        hits[name].setdefault(game, []).extend(own)
        bots = hits.pop("bots", {})
        for chosen in [list(bots)] + [[game] for game in bots if by_game and len(bots) > 1]:
            others = [f"{name}: {rate({game: own[game] for game in chosen})}" for name, own in hits.items()]
            print(f"| {kind} | {len(chosen) if chosen == list(bots) else chosen[0]} | "
                  f"{rate({game: bots[game] for game in chosen}) if chosen else 'no marks'} | {'; '.join(others)} |")


def log_times(plans: list[Plan]) -> Array:
    """Rows of people's median, bots', the route's and the limit, for the levels that half of people finish."""
    return np.log([[plan.level["people"]["median"], plan.level["bots"]["median"] or plan.level["time_limit"],
                    plan.seconds(), plan.level["time_limit"]] for plan in plans if plan.level["people"]["median"]])


def print_ranking(games: dict[str, list[Plan]]) -> None:
    """The route's time is multiplied by the median, over the other games, of people's time over it."""
    times = {game: rows for game, plans in games.items() if len(rows := log_times(plans))}
    factors = {game: np.median(rows[:, 0] - rows[:, 2]) for game, rows in times.items()}
    errors = {}
    for game, rows in times.items():
        factor = np.median([own for other, own in factors.items() if other != game] or [0])
        guesses = np.array([rows[:, 1], np.minimum(rows[:, 2] + factor, rows[:, 3])])
        errors[game] = np.abs(guesses - rows[:, 0]).mean(axis=1)
    print("| Levels | Rank correlation: bots | route | Typical error: bots | route |\n|---|---|---|---|---|")
    middles = np.array([rows.mean(axis=0) for rows in times.values()])
    lines = [(f"{len(rows)} of `{game}`", rows, errors[game]) for game, rows in times.items()]
    for name, rows, error in lines + [(f"Across the {len(times)} games", middles, np.mean(list(errors.values()), 0))]:
        ranks = [f"{spearmanr(rows[:, 0], rows[:, i])[0]:.2f}" if len(set(rows[:, i])) > 1 and len(rows) > 2 else ""
                 for i in (1, 2)]
        print(f"| {name} | {' | '.join(ranks)} | {np.exp(error[0]):.2f} | {np.exp(error[1]):.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path)
    parser.add_argument("sets", type=Path, nargs="?", help="a folder of sets; X-more is of the same game as X",
                        default=Path(os.environ.get("UNDERSTUDY_DATA", "../shared/data"), "playtests"))
    parser.add_argument("--cast", help="a file, in whose name {set} stands for each set's")
    parser.add_argument("--by-game", action="store_true", help="also give each game's hits")
    options = parser.parse_args()
    names = sorted(path.parent.name for path in options.sets.glob("*/people.csv"))
    if not names:
        parser.error(f"{options.sets} has no sets")
    games: dict[str, list[Plan]] = defaultdict(list)
    for name in names:
        game = next(other for other in names if f"{name}-".startswith(f"{other}-"))
        games[game] += map(Plan, played(options.build, options.sets / name, options.cast))
    print_hits(games, options.by_game)
    print()
    print_ranking(games)


if __name__ == "__main__":
    main()
