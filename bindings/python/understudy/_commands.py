"""Turns keywords into a command's options, and has the library do its work."""

from __future__ import annotations

import ctypes
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from . import _native
from .errors import InputError
from .results import Cast, Playtest

# By us_py_option_kind.
UNKNOWN, SWITCH, ONCE, REPEATED = range(4)
RENAMED = {"name": "level", "objects": "object", "targets": "target"}
# These say where results go, and here they go into Python.
OURS = {"output", "json", "markdown", "quiet", "help", "shard", "heat", "no-runs"}


def json_file(path: Path, content: object) -> str:
    path.write_text(json.dumps(content, default=lambda value: np.asarray(value).tolist()), encoding="utf-8")
    return str(path)


def _is_list(value: object) -> bool:
    return isinstance(value, (Sequence, np.ndarray)) and not isinstance(value, str)


def _text(value: Any) -> str:
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    return ",".join(map(_text, value)) if _is_list(value) else str(value)


def _values(option: str, kind: int, value: Any, folder: Path) -> Iterator[str]:
    if kind == SWITCH:
        yield from [""] if value else []
    elif option in ("rules", "cast", "prior", "baseline") and isinstance(value, (Mapping, Cast, Playtest)):
        yield json_file(folder / f"{option}.json", dict(value) if isinstance(value, Mapping) else value.summary)
    elif isinstance(value, Mapping):
        pairs = [f"{key}={item}" for key, item in value.items()]
        yield from pairs if kind == REPEATED else [",".join(pairs)]
    elif kind == REPEATED and _is_list(value) and not any(isinstance(item, Real) for item in value):
        yield from map(_text, value)
    else:
        yield _text(value)


def run(command: str, arguments: list[str], own: Mapping[str, str], keywords: Mapping[str, Any], folder: Path) -> None:
    """`own` has options as they are typed. A keyword that is None is left out."""
    pairs = [*(("", argument) for argument in arguments), *own.items()]
    for keyword, value in keywords.items():
        option = RENAMED.get(keyword, keyword).replace("_", "-")
        kind = _native.library.us_py_option(command.encode(), option.encode())
        if kind == UNKNOWN or option in OURS:
            raise TypeError(f"{command}() got an unexpected keyword argument '{keyword}'")
        if value is not None:
            pairs += [(option, text) for text in _values(option, kind, value, folder)]
    words = [os.fsencode(word) for pair in pairs for word in pair]
    if any(b"\0" in word for word in words):
        raise InputError("an argument has a null character")
    _native.run("command", command, (ctypes.c_char_p * len(words))(*words), len(pairs), scratch=folder)
