"""Matches of one game in the C library, with the arrays through which they are stepped."""

from __future__ import annotations

import ctypes
import threading
import weakref
from collections.abc import Mapping
from ctypes import c_char_p, c_int32, c_void_p
from os import fsencode
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from . import _native
from ._commands import json_file
from .errors import InputError
from .levels import Level, PathLike, path_of

# For each seat of each game, the fields of its input that an action sets.
CONTROLS = {
    "explore": ["move.x move.y turn jump use"],
    "walk": ["move.x move.y turn jump crouch"],
    "marble": ["tilt.x tilt.y"],
    "towers": ["move.x move.y", "wheels.a wheels.b wheels.c"],
    "hockey": ["move.x move.y"] * 2,
    "soccer": ["move"] * 2,
}
USUAL_LEVELS = {
    "explore": "S...#.....\n....#..#..\n.......#..\n....#..#.T\n",
    "walk": "lobby",
    "marble": "zigzag",
}


class _Choices(ctypes.Structure):
    _fields_ = [*((name, c_char_p) for name in ("game", "level", "rules", "opponent", "controls")),
                ("seat", c_int32), ("whiskers", c_int32), ("count", c_int32)]


class Games:
    def __init__(self, game: str, count: int, *, level: Level | None = None,
                 rules: Mapping[str, Any] | PathLike | None = None, opponent: PathLike | None = None, seat: int = 0,
                 whiskers: int = 8) -> None:
        if game not in CONTROLS:
            raise InputError(f"there is no game \"{game}\"; choose from {', '.join(CONTROLS)}")
        seats = CONTROLS[game]
        if opponent is not None and len(seats) == 1:
            raise InputError(f"{game} is a game for one, and takes no opponent")
        controls = seats[_native.whole("seat", seat, 0, len(seats) - 1)]
        level = USUAL_LEVELS.get(game) if level is None else level
        self._handle = _native.library.us_py_games_create()
        if not self._handle:
            raise MemoryError
        weakref.finalize(self, _native.library.us_py_games_free, self._handle)
        with TemporaryDirectory(prefix="understudy-") as name:
            texts = (game, None if level is None else path_of(level, Path(name), "level"),
                     json_file(Path(name, "rules.json"), dict(rules)) if isinstance(rules, Mapping) else rules,
                     opponent, controls)
            choices = _Choices(*(None if text is None else fsencode(text) for text in texts), seat,
                               _native.whole("whiskers", whiskers, 0, 360), _native.whole("num_envs", count, 1, 10**6))
            _native.run("games_start", self._handle, choices, scratch=Path(name))

        self.action_names: list[str] = controls.split()
        self.observation_names: list[str] = _native.library.us_py_games_names(self._handle).decode().split()
        self.actions = np.zeros((count, len(self.action_names)), np.float32)
        self.observations = np.zeros((count, len(self.observation_names)), np.float32)
        self.rewards = np.zeros(count)
        self.terminated, self.truncated = np.zeros(count, bool), np.zeros(count, bool)
        arrays = (self.actions, self.observations, self.rewards, self.terminated, self.truncated)
        self._arrays = (c_void_p * len(arrays))(*(array.ctypes.data for array in arrays))
        self._call, self._lock = _native.Call(), threading.Lock()
        # A step takes about a microsecond, so its arguments are converted once.
        self._step_arguments = (c_void_p(ctypes.addressof(self._call)), c_void_p(self._handle),
                                c_void_p(ctypes.addressof(self._arrays)))

    def reset(self, index: int, random: np.random.Generator) -> None:
        call, handle, arrays = self._step_arguments
        with self._lock:
            if not _native.library.us_py_games_reset(call, handle, index, int(random.integers(2**63)), arrays):
                raise self._call.error()

    def step(self) -> None:
        with self._lock:
            if not _native.library.us_py_games_step(*self._step_arguments):
                raise self._call.error()
