"""Playtests, proofs and fits. Each takes its command's options as keywords: --cell-size 8 is cell_size=8."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from . import _commands
from .errors import InputError, RequirementError
from .levels import Level, PathLike, path_of
from .results import Cast, Check, Comparison, Playtest, Result

R = TypeVar("R", bound=Result)


def _result_of(kind: type[R], command: str, levels: Mapping[str, Level], own: Mapping[str, str],
               keywords: Mapping[str, Any]) -> R:
    with TemporaryDirectory(prefix="understudy-") as name:
        folder = Path(name)
        paths = [path_of(level, folder, name) for name, level in levels.items()]
        if any(map(os.path.isdir, paths)):
            raise InputError(f"{command}() takes a level's file, and not a folder")
        try:
            _commands.run(command, paths, {"output": str(folder / "out"), **own}, keywords, folder)
        except RequirementError as error:
            error.result = kind(folder / "out")
            raise
        return kind(folder / "out")


def playtest(level: Level, runs: int | None = None, *, seed: int = 1, rules: Mapping[str, Any] | PathLike | None = None,
             cast: Cast | PathLike | None = None, keep_runs: bool = True, **options: Any) -> Playtest:
    """Bots play a level `runs` times: by default 200, or more while a `require` is too close to call.

    The level is a file's path, level text, or an array of FLOOR, WALL, START and TARGET. Places such as `start` and
    `targets` are (x, y), which in an array is (column, row). Without `keep_runs` the result has no paths, and takes
    less time and memory.
    """
    own = {"heat": ""} if keep_runs else {"heat": "", "no-runs": ""}
    return _result_of(
        Playtest, "playtest", {"level": level}, own, dict(runs=runs, seed=seed, rules=rules, cast=cast, **options)
    )


def check(level: Level, *, rules: Mapping[str, Any] | PathLike | None = None, **options: Any) -> Check:
    """Proves, with no bots, whether a level can be finished. A level that cannot is a result, and not an error."""
    try:
        return _result_of(Check, "check", {"level": level}, {}, dict(rules=rules, **options))
    except RequirementError as error:
        result: Check = error.result
        return result


def compare(old: Level, new: Level, runs: int | None = None, *, seed: int = 1,
            rules: Mapping[str, Any] | PathLike | None = None, cast: Cast | PathLike | None = None,
            **options: Any) -> Comparison:
    """The same bots play two versions of a level, on the same seeds."""
    return _result_of(Comparison, "compare", {"old": old, "new": new}, {"heat": ""},
                      dict(runs=runs, seed=seed, rules=rules, cast=cast, **options))


def fit(recordings: PathLike | Sequence[PathLike], levels: Level, *, seed: int = 1,
        rules: Mapping[str, Any] | PathLike | None = None, **options: Any) -> Cast:
    """Makes a cast of personas from logs or a study's database. `levels` is their level, or a folder of them."""
    logs = [recordings] if isinstance(recordings, (str, os.PathLike)) else recordings
    with TemporaryDirectory(prefix="understudy-") as name:
        folder = Path(name)
        output = folder / "fitted.json"
        _commands.run("fit", [os.fspath(log) for log in logs], {"output": str(output)},
                      dict(levels=path_of(levels, folder, "level"), seed=seed, rules=rules, **options), folder)
        return Cast(json.loads(output.read_bytes()))
