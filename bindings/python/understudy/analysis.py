"""Distances between paths, linkage and t-SNE, in SciPy's shapes."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._native import MOST_ITEMS, Floats
from .errors import InputError

# Work of so many steps ends before anyone could press Ctrl-C.
_BRIEF = 10**8


def pdist(paths: Iterable[ArrayLike], metric: str = "dtw", *, band: int | None = None, tolerance: float = 1,
          threads: int | None = None) -> Floats:
    """The distance of every pair of paths, condensed as by scipy.spatial.distance.pdist.

    A path has a row for each point, of one to three numbers. `metric` is one that `understudy distance` takes. `band`
    is Sakoe and Chiba's, for DTW. Under LCSS, points match within `tolerance`. About six digits hold.
    """
    arrays = [np.asarray(path) for path in paths]
    if not arrays:
        return np.empty(0)
    if any(path.ndim not in (1, 2) or path.shape[1:] != arrays[0].shape[1:] or not path.size for path in arrays):
        raise InputError("each path must have one row or more, and all must have the same columns")
    points = _native.finite("a path", np.concatenate(arrays), 1e15)
    points = points.reshape(len(points), -1)
    if points.shape[1] > 3:
        raise InputError(f"a point has at most 3 numbers, not {points.shape[1]}; of a playtest's run, take run[:, 1:]")
    # C works in 32 bits, which would blur paths that lie far from the origin.
    points = points - points[0]
    ground = np.zeros((len(points), 2), np.float32)
    ground[:, :points.shape[1]] = points[:, :2]
    heights = points[:, 2].astype(np.float32) if points.shape[1] == 3 else None
    out = np.empty(math.comb(len(arrays), 2))
    brief = len(points)**2 < _BRIEF
    _native.run(
        "distances",
        ground,
        heights,
        np.array([len(path) for path in arrays], np.int64),
        len(arrays),
        _native.word("metric", metric),
        -1 if band is None else _native.whole("band", band, 0, 10**9),
        _native.number("tolerance", tolerance, 0),
        out,
        threads=1 if len(arrays) == 2 else threads,
        brief=brief,
    )
    return out


def dtw(a: ArrayLike, b: ArrayLike, *, band: int | None = None) -> float:
    """Dynamic time warping: the least sum of distances between matched points. For many pairs, pdist() is faster."""
    return float(pdist([a, b], "dtw", band=band)[0])


def lcss(a: ArrayLike, b: ArrayLike, *, tolerance: float = 1) -> float:
    """1 - 2m / (len(a) + len(b)), where m points match in order."""
    return float(pdist([a, b], "lcss", tolerance=tolerance)[0])


def _cloud(values: ArrayLike) -> tuple[Floats, int, int]:
    """The numbers, the count of points, and their columns, which are 0 for condensed distances."""
    array = _native.finite("the array", values)
    if array.ndim == 2 and array.size and len(array) <= MOST_ITEMS:
        return array, len(array), array.shape[1]
    count = math.isqrt(2 * array.size) + 1
    if array.ndim != 1 or not array.size or math.comb(count, 2) != array.size:
        raise InputError(f"the shape {array.shape} is neither rows of numbers nor condensed distances")
    if array.min() < 0:
        raise InputError("a distance is negative")
    return array, count, 0


def linkage(y: ArrayLike, method: str = "single") -> Floats:
    """As scipy.cluster.hierarchy.linkage: from rows of numbers or condensed distances, n - 1 merges of 4 numbers."""
    array, count, columns = _cloud(y)
    out = np.empty((count - 1, 4))
    _native.run(
        "linkage",
        array,
        count,
        columns,
        _native.word("method", method),
        out,
        brief=count**2 * max(columns, 10) < _BRIEF,
    )
    return out


def tsne(x: ArrayLike, perplexity: float = 30, *, seed: int = 1, threads: int | None = None) -> Floats:
    """Lays rows of numbers, or points with these condensed distances, on a plane. Gives (n, 2)."""
    array, count, columns = _cloud(x)
    out = np.empty((count, 2))
    _native.run("tsne", array, count, columns, _native.number("perplexity", perplexity, 1), _native.seed_of(seed), out,
                threads=threads)
    return out
