"""Prints peers.json: what tslearn, hmmlearn and openskill give for the inputs of the unit tests.

From the checkout, in the environment that tools/peers makes:
    "$(tools/peers)" tests/reference/generate_peers.py > tests/reference/peers.json
"""

import json

import numpy as np
from hmmlearn.hmm import GaussianHMM
from openskill.models import PlackettLuce
from scipy.spatial.distance import directed_hausdorff
from tslearn import metrics


def stretched(path: np.ndarray, length: int) -> np.ndarray:
    places = np.linspace(0, len(path) - 1, length)
    return np.column_stack([np.interp(places, np.arange(len(path)), axis) for axis in path.T])


def distances_between(a: np.ndarray, b: np.ndarray) -> dict[str, float]:
    longer = max(len(a), len(b))
    long_a, long_b = stretched(a, longer), stretched(b, longer)
    matches = metrics.lcss(a, b, eps=1.3) * min(len(a), len(b))
    long_matches = metrics.lcss(long_a, long_b, eps=1.3) * longer
    waiting = [np.pad(path, ((0, longer - len(path)), (0, 0)), "edge") for path in (a, b)]
    return {
        "dtw": metrics.dtw_path_from_metric(a, b, metric="euclidean")[1],
        "band": metrics.dtw_path_from_metric(a, b, metric="euclidean", sakoe_chiba_radius=2)[1],
        "lcss": 1 - 2 * matches / (len(a) + len(b)),
        "lcss-lin": 1000 - matches,
        "lcss-inter": 1 - long_matches / longer,
        "lcss-inter-lin": 1000 - long_matches,
        "euclidean": np.linalg.norm(waiting[0] - waiting[1], axis=1).sum(),
        "euclidean-inter": np.linalg.norm(long_a - long_b, axis=1).sum(),
        "hausdorff": max(directed_hausdorff(a, b)[0], directed_hausdorff(b, a)[0]),
        "frechet": metrics.frechet(a, b),
    }


def distances() -> dict[str, object]:
    chance = np.random.default_rng(1)
    paths = [chance.normal(size=(length, 2)).cumsum(axis=0).round(2) for length in (17, 9, 23, 17, 5, 12)]
    pairs = [distances_between(a, b) for i, a in enumerate(paths) for b in paths[:i]]
    return {"paths": [path.tolist() for path in paths],
            **{name: [[round(float(pair[name]), 7) for pair in pairs]] for name in pairs[0]}}


def parameters_of(model: GaussianHMM) -> dict[str, object]:
    return {"start": [model.startprob_.tolist()], "transitions": model.transmat_.tolist(),
            "means": model.means_.tolist(), "variances": [np.diag(c).tolist() for c in model.covars_]}


def hmm() -> dict[str, object]:
    chance = np.random.default_rng(2)
    centres = np.array([[0, 0], [3, 1], [1, 4]])
    samples = (centres[np.repeat(chance.integers(0, 3, 14), 5)] + chance.normal(size=(70, 2))).round(2)
    lengths = [40, 30]
    # No priors, so that training is plain maximum likelihood.
    model = GaussianHMM(3, "diag", covars_prior=0, covars_weight=1, n_iter=8, tol=-np.inf, init_params="")
    model.n_features = 2
    model.startprob_ = np.array([0.5, 0.3, 0.2])
    model.transmat_ = np.array([[0.6, 0.3, 0.1], [0.2, 0.7, 0.1], [0.25, 0.25, 0.5]])
    model.means_ = np.array([[1.0, -1.0], [2.0, 2.0], [0.0, 3.0]])
    model.covars_ = np.array([[1.0, 2.0], [1.5, 1.0], [2.0, 2.0]])
    before = {"before": parameters_of(model), "scores": [[model.score(samples[:40]), model.score(samples[40:])]],
              "viterbi": [model.predict(samples[:40]).tolist()]}
    model.fit(samples, lengths)
    return {"samples": samples.tolist(), **before, "after": parameters_of(model),
            "final_score": model.score(samples, lengths)}


def weng_lin() -> list[list[list[float]]]:
    """A row a player: side, rank, mu and sigma before, and after. No ties, where openskill leaves the paper."""
    chance, model, matches = np.random.default_rng(3), PlackettLuce(), []
    for sizes in [(1, 1), (2, 2), (1, 3), (1, 1, 1, 1, 1), (2, 1, 3)]:
        before = [[model.rating(int(chance.integers(10, 40)), int(chance.integers(1, 9))) for _ in range(size)]
                  for size in sizes]
        ranks = chance.permutation(len(sizes)).tolist()
        rows = [[side, ranks[side], player.mu, player.sigma] for side, team in enumerate(before) for player in team]
        after = [player for team in model.rate(before, ranks=list(ranks)) for player in team]
        matches.append([row + [player.mu, player.sigma] for row, player in zip(rows, after)])
    return matches


if __name__ == "__main__":
    print(json.dumps({"distances": distances(), "hmm": hmm(), "weng_lin": weng_lin()}, separators=(",", ":")))
