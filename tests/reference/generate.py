"""Prints scipy.json: what SciPy and scikit-learn give for the inputs of the unit tests.

From the checkout, with Debian's python3-sklearn:
    /usr/bin/python3 tests/reference/generate.py > tests/reference/scipy.json
"""

import json
from pathlib import Path

import numpy as np
from scipy.cluster import hierarchy
from scipy.sparse.csgraph import connected_components
from scipy.spatial import Voronoi, distance
from sklearn.metrics import adjusted_rand_score


def skeleton(path: str) -> dict[str, object]:
    """As the thesis does it: the diagram of every wall cell, filtered afterwards."""
    rows = Path(path).read_text().split()
    wall = np.pad([[symbol == "#" for symbol in row] for row in rows], 1, constant_values=True)
    vertices = Voronoi(np.argwhere(wall)[:, ::-1] - 0.5).vertices

    def clear(x: float, y: float) -> bool:
        inside = 0 < x < len(rows[0]) and 0 < y < len(rows)
        nudges = (-1e-6, 1e-6)
        return inside and not any(wall[int(y + 1 + v), int(x + 1 + u)] for u in nudges for v in nudges)

    kept = {(round(y, 8), round(x, 8)) for x, y in vertices if clear(x, y)}
    points = np.array(sorted(kept))[:, ::-1]
    nearest = np.sort(distance.cdist(points, points), axis=1)
    critical = points[nearest[:, 2] - nearest[:, 1] > 1e-6]
    groups, _ = connected_components(distance.cdist(critical, critical) < 2 - 1e-6)
    return {"points": points.round(4).tolist(), "critical": len(critical), "groups": int(groups)}


def clustering() -> dict[str, object]:
    rows = np.random.default_rng(1).normal(size=(30, 3)).round(3)
    merges = hierarchy.linkage(rows, "average")
    cuts = [hierarchy.fcluster(merges, k, "maxclust") for k in (3, 6)]
    return {
        "rows": rows.tolist(),
        "merges": merges.round(10).tolist(),
        "cuts": [cut.tolist() for cut in cuts],
        "adjusted_rand": adjusted_rand_score(*cuts),
    }


if __name__ == "__main__":
    values = {"museum": skeleton("examples/levels/museum.txt"), "clustering": clustering()}
    print(json.dumps(values, separators=(",", ":")))
