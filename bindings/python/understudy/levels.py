"""Levels that are held in memory."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Union

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError

# As in level text of digits.
FLOOR, WALL, START, TARGET = 0, 1, 3, 4
_SYMBOLS = {FLOOR: ".", WALL: "#", START: "S", TARGET: "T"}

PathLike = Union[str, "os.PathLike[str]"]
Level = Union[PathLike, ArrayLike]


def _text_of(level: ArrayLike) -> str:
    cells = np.asarray(level)
    if cells.dtype.kind == "S":
        cells = cells.astype(str)
    if cells.ndim == 1 and cells.size and cells.dtype.kind in "UO" and os.path.isfile(str(cells[0])):
        raise InputError("this takes one level, and not a list of files; call it for each")
    if cells.dtype.kind == "U" and cells.ndim == 1:
        return "\n".join(cells) + "\n"
    if cells.ndim != 2 or cells.size == 0:
        raise InputError(f"a level is a path, or an array of rows and columns; this has the shape {cells.shape}")
    if cells.dtype.kind != "U":
        other = cells[~np.isin(cells, list(_SYMBOLS))]
        if other.size:
            raise InputError(f"a cell is {other[0]}; use {FLOOR} for floor, {WALL} for wall, {START} for the start "
                             f"and {TARGET} for a target")
        cells = np.select([cells == value for value in _SYMBOLS], list(_SYMBOLS.values()), "")
    return "".join("".join(row) + "\n" for row in cells.tolist())


def path_of(level: Level, folder: Path, name: str) -> str:
    """The level's own file or else, in `folder`, one that is written for it."""
    if isinstance(level, os.PathLike) or (isinstance(level, str) and "\n" not in level):
        return os.fspath(level)
    path = folder / f"{name}.txt"
    path.write_text(level if isinstance(level, str) else _text_of(level), encoding="utf-8")
    return str(path)
