"""Ratings. A player's is two numbers: mu, their skill, and sigma, the doubt about it."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import MOST_ITEMS, Floats
from .errors import InputError

_SETTINGS = ("mu", "sigma", "beta", "tau", "draws", "k")


class _Settings(ctypes.Structure):
    _fields_ = [("method", ctypes.c_char_p), ("numbers", ctypes.c_double * len(_SETTINGS))]

    def __init__(self, method: str, given: Mapping[str, float]) -> None:
        for name in given.keys() - _SETTINGS:
            raise TypeError(f"there is no setting '{name}'; choose from {', '.join(_SETTINGS)}")
        super().__init__(_native.word("method", method).encode(), tuple(given.get(name, np.nan) for name in _SETTINGS))


def _wholes(name: str, values: ArrayLike) -> NDArray[np.int32]:
    array = np.asarray(values)
    if array.size and (array.dtype.kind not in "iub" or not -MOST_ITEMS < array.min() <= array.max() < MOST_ITEMS):
        raise InputError(f"{name} must be whole numbers, below {MOST_ITEMS}")
    return np.ascontiguousarray(array, np.int32)


def _ratings(values: ArrayLike) -> Floats:
    array = _native.finite("a rating", values)
    if array.shape[-1] != 2:
        raise InputError(f"ratings have mu and sigma in their last axis; these have the shape {array.shape}")
    return array


def rate(matches: ArrayLike, ranks: ArrayLike | None = None, *, ratings: ArrayLike | None = None,
         method: str = "weng-lin", **settings: float) -> Floats:
    """Every player's rating after some matches, as (players, 2). Players are numbered from 0.

    `matches` is (matches, sides), or for teams (matches, sides, members); -1 is nobody. `ranks` is (matches, sides):
    the lowest won, and equal ones drew. Without it, sides are in the order in which they finished. Players start from
    `ratings`, or as newcomers. `method` is weng-lin, trueskill or elo, and `settings` are those of `understudy rate`.
    """
    players = _wholes("matches", matches)
    if players.ndim not in (2, 3) or players.min(initial=0) < -1:
        raise InputError(
            "matches must have the shape (matches, sides) or (matches, sides, members), with players from 0"
        )
    places = None if ranks is None else _wholes("ranks", ranks)
    if places is not None and places.shape != players.shape[:2]:
        raise InputError(f"ranks must have the shape {players.shape[:2]}, not {places.shape}")
    before = np.empty((0, 2)) if ratings is None else _ratings(ratings).reshape(-1, 2)
    out = np.full((max(len(before), int(players.max(initial=-1)) + 1), 2), np.nan)
    out[:len(before)] = before
    _native.run("rate", _Settings(method, settings), players, places, np.array([*players.shape, 1], np.int64), out,
                len(out), brief=players.size < 10**5)
    return out


def odds(first: ArrayLike, second: ArrayLike, *, method: str = "weng-lin", **settings: float) -> Floats:
    """The chances that the first wins, draws and loses, as (..., 3), from ratings of (..., 2) that broadcast."""
    a, b = (np.ascontiguousarray(side) for side in np.broadcast_arrays(_ratings(first), _ratings(second)))
    out = np.empty((*a.shape[:-1], 3))
    _native.run("odds", _Settings(method, settings), a, b, a.size // 2, out, brief=a.size < 10**5)
    return out
