"""Does one job of a benchmark with its peer, and prints what analyse.c does. usage: peers.py JOB FILE COLUMNS"""

import sys
import time
from importlib.metadata import version
from typing import Any, Callable

import numpy as np

Job = Callable[[], float]


def paths_of(rows: Any) -> Any:
    return rows[:, 1:].reshape(int(rows[-1, 0]) + 1, -1, 2)


def dtw(rows: Any) -> Job:
    """Its quickest way to all pairs. That sums squares, so the figure is not comparable."""
    from tslearn.metrics import cdist_dtw
    paths = paths_of(rows)
    cdist_dtw(paths[:3])  # So that compiling is not timed.
    return lambda: float(cdist_dtw(paths, n_jobs=1).sum() * np.nan)


def lcss(rows: Any) -> Job:
    from tslearn import metrics
    paths = paths_of(rows)
    metrics.lcss(paths[0], paths[1])
    return lambda: float(sum(1 - metrics.lcss(a, b, eps=1.0) for i, a in enumerate(paths) for b in paths[:i]))


def linkage(rows: Any) -> Job:
    import fastcluster
    return lambda: float(fastcluster.linkage(rows, "average")[:, 2].sum())


def hmm(rows: Any) -> Job:
    from hmmlearn.hmm import GaussianHMM

    def train() -> float:
        model = GaussianHMM(15, "diag", covars_prior=0, n_iter=50, tol=-np.inf, init_params="",
                            implementation="scaling")
        model.startprob_, model.transmat_ = np.full(15, 1 / 15), np.full((15, 15), 1 / 15)
        model.means_, model.covars_ = rows[::len(rows) // 15][:15].copy(), np.full((15, rows.shape[1]), 4.0)
        return float(model.fit(rows).score(rows))
    return train


def tsne(rows: Any) -> Job:
    from sklearn.manifold import TSNE
    return lambda: float(TSNE(random_state=1, n_jobs=1).fit(rows).kl_divergence_)


def ratings(rows: Any) -> Job:
    from openskill.models import PlackettLuce
    matches = rows.astype(int).tolist()

    def rate() -> float:
        model = PlackettLuce()
        players = [model.rating() for _ in range(1000)]
        for winner, loser in matches:
            (players[winner],), (players[loser],) = model.rate([[players[winner]], [players[loser]]])
        return float(sum((player.mu - 25) ** 2 + player.sigma for player in players))
    return rate


def main(name: str, path: str, columns: str) -> None:
    package, prepare = {"dtw": ("tslearn", dtw), "lcss": ("tslearn", lcss), "linkage": ("fastcluster", linkage),
                        "hmm": ("hmmlearn", hmm), "tsne": ("scikit-learn", tsne),
                        "ratings": ("openskill", ratings)}[name]
    job = prepare(np.fromfile(path).reshape(-1, int(columns)))
    times: list[float] = []
    while len(times) < 3 and sum(times) < 10:
        start = time.perf_counter()
        figure = job()
        times.append(time.perf_counter() - start)
    print(f"{package}-{version(package)}", min(times), figure)


if __name__ == "__main__":
    main(*sys.argv[1:])
