"""Times the Python package beside C, and its games beside CartPole, on one thread. usage: binding.py BUILD_FOLDER"""

import math
import random
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import gymnasium
import numpy as np
import understudy
from analysis import Rows, blobs, measure, verdict, walks

STEPS, MATCHES, REPEATS = 20000, 64, 3


def least(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=REPEATS))


def beside_c(title: str, in_c: Callable[[], float], work: Callable[[], object]) -> None:
    """The two take turns, as the machine's speed drifts."""
    c, python = np.min([(in_c(), least(work)) for _ in range(REPEATS)], axis=0)
    print(f"  {title:44}{c:8.3f} s{python:8.3f} s{c / python:6.0%}  90%: {verdict(c >= 0.9 * python)}")


def analysis(build: Path) -> None:
    def analyse(job: str, rows: Rows) -> Callable[[], float]:
        return lambda: measure([build / "bench/analyse"], job, rows)[-1].seconds

    print(f"{'The same work':46}{'in C':>10}{'Python':>10}")
    rows = walks(161, 300)
    paths = list(np.array(rows)[:, 1:].reshape(161, 300, 2))
    for metric in ("dtw", "lcss"):
        beside_c(f"{metric.upper()}, 161 paths of 300 points", analyse(metric, rows),
                 lambda: understudy.pdist(paths, metric, threads=1))
    rows = blobs(10000, 9, 8, 1)
    x = np.array(rows)
    beside_c("Average linkage, 10,000 x 9", analyse("linkage", rows), lambda: understudy.linkage(x, "average"))
    rows = blobs(1000, 9, 8, 1)
    x = np.array(rows)
    beside_c("t-SNE, 1,000 x 9", analyse("tsne", rows), lambda: understudy.tsne(x, threads=1))
    rows = blobs(5000, 6, 15, 20)
    x = np.array(rows)
    model = understudy.HMM(np.full(15, 1 / 15), np.full((15, 15), 1 / 15), x[::len(x) // 15][:15], np.full((15, 6), 4))
    beside_c("HMM, 15 states, 5,000 samples, 50 rounds", analyse("hmm", rows),
             lambda: model.train(x, rounds=50, least_gain=-math.inf, least_variance=1e-3, threads=1))
    chance = random.Random(1)
    matches = np.array([chance.sample(range(1000), 2) for _ in range(200000)])
    for i, method in enumerate(("weng-lin", "trueskill", "elo")):
        beside_c(f"Ratings, {method}, 200,000 matches",
                 lambda: measure([build / "bench/rate"], "rate", matches.tolist())[i].seconds,
                 lambda: understudy.rate(matches, method=method))


def steps_a_second(name: str) -> tuple[float, float]:
    """With random actions, drawn beforehand, and with Gymnasium's usual wrappers."""
    one, many = gymnasium.make(name), gymnasium.make_vec(name, MATCHES)
    one.action_space.seed(1)
    many.action_space.seed(1)
    actions = [one.action_space.sample() for _ in range(STEPS)]
    batches = [many.action_space.sample() for _ in range(STEPS // 20)]

    def alone() -> None:
        one.reset(seed=1)
        for action in actions:
            if any(one.step(action)[2:4]):
                one.reset()

    def together() -> None:
        many.reset(seed=1)
        for batch in batches:
            many.step(batch)

    return STEPS / least(alone), len(batches) * MATCHES / least(together)


def games() -> None:
    print(f"\n{'Steps a second':28}{'alone':>12}{f'{MATCHES} at once':>14}")
    for name in ["CartPole-v1", *(name for name in gymnasium.registry if name.startswith("understudy/"))]:
        alone, together = steps_a_second(name)
        print(f"  {name:26}{alone:12,.0f}{together:14,.0f}")


if __name__ == "__main__":
    analysis(Path(sys.argv[1]))
    games()
