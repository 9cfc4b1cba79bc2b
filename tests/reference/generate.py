"""Prints scipy.json: what SciPy, scikit-learn and R's dynamicTreeCut give for the inputs of the unit tests.

From the checkout, with Debian's python3-sklearn and r-cran-dynamictreecut:
    /usr/bin/python3 tests/reference/generate.py > tests/reference/scipy.json
"""

import json
import subprocess
from pathlib import Path

import numpy as np
from scipy.cluster import hierarchy
from scipy.interpolate import CubicSpline
from scipy.sparse.csgraph import connected_components
from scipy.spatial import Voronoi, distance
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.metrics import adjusted_rand_score, silhouette_score

METHODS = ["average", "single", "complete", "weighted", "ward", "centroid", "median"]
DYNAMIC_CUT = """d <- dist(read.table(file("stdin")))
for (size in c(4, 10)) cat(dynamicTreeCut::cutreeDynamic(hclust(d, "average"), distM = as.matrix(d),
                                                         minClusterSize = size, verbose = 0), "\\n")"""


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


def blobs(sizes: list[int], spreads: list[float], columns: int) -> np.ndarray:
    chance = np.random.default_rng(3)
    return np.vstack([chance.normal(chance.normal(size=columns) * 4, spread, (size, columns))
                      for size, spread in zip(sizes, spreads)]).round(2)


def clustering() -> dict[str, object]:
    rows = np.random.default_rng(1).normal(size=(30, 3)).round(3)
    tied = np.random.default_rng(2).integers(0, 4, size=(20, 2))
    cuts = [hierarchy.fcluster(hierarchy.linkage(rows, "average"), k, "maxclust") for k in (3, 6)]
    return {
        "rows": rows.tolist(),
        "merges": {method: hierarchy.linkage(rows, method).round(10).tolist() for method in METHODS},
        "tied_rows": tied.tolist(),
        "tied_merges": {method: hierarchy.linkage(tied, method).round(10).tolist() for method in METHODS[:5]},
        "cuts": [cut.tolist() for cut in cuts],
        "silhouettes": [silhouette_score(rows, cut) for cut in cuts],
        "adjusted_rand": adjusted_rand_score(*cuts),
    }


def dynamic_cut() -> dict[str, object]:
    rows = blobs([30, 22, 14, 8, 6], [0.3, 1.2, 0.5, 0.2, 5], 2)
    printed = subprocess.run(
        ["Rscript", "-e", DYNAMIC_CUT], input="\n".join(f"{x} {y}" for x, y in rows), check=True,
        capture_output=True, text=True).stdout
    return {"rows": rows.tolist(), "labels": [list(map(int, line.split())) for line in printed.splitlines()]}


def projection() -> dict[str, object]:
    rows = blobs([50, 40, 30], [1, 2, 1], 4)
    pca = PCA().fit(rows[:100])
    # One start alone can end 15% higher than another, so each of seven is nudged a little.
    kl = np.median([TSNE(perplexity=15, init="pca", learning_rate="auto", random_state=1)
                    .fit(rows + np.random.default_rng(seed).normal(0, 1e-3, rows.shape)).kl_divergence_
                    for seed in range(7)])
    return {"rows": rows.tolist(), "shares": [pca.explained_variance_ratio_.tolist()],
            "last_projected": pca.transform(rows[100:]).round(9).tolist(), "kl": kl}


def curves() -> dict[str, object]:
    points = np.array([[0, 0], [1, 0], [3, 1], [3, 4], [1.5, 5]])
    chords = np.r_[0, np.cumsum(np.hypot(*np.diff(points, axis=0).T))]
    spline = CubicSpline(chords, points, bc_type="natural")(np.linspace(0, chords[-1], 7))
    return {"points": points.tolist(), "spline": spline.round(9).tolist()}


if __name__ == "__main__":
    values = {"museum": skeleton("examples/levels/museum.txt"), "clustering": clustering(),
              "dynamic_cut": dynamic_cut(), "projection": projection(), "curves": curves()}
    print(json.dumps(values, separators=(",", ":")))
