"""The C library, as native/native.h declares it, and the way to call it."""

from __future__ import annotations

import ctypes
import inspect
import operator
import threading
import warnings
from ctypes import c_bool, c_char_p, c_double, c_int32, c_int64, c_uint64, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import ChoiceError, Error, FileError, InputError, RequirementError, UnderstudyWarning

Floats = NDArray[np.float64]
MOST_ITEMS = 2**31 - 1

_Warn = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)
# By us_error_kind.
_ERRORS = (InputError, ChoiceError, InputError, MemoryError, FileError, Error, RequirementError)


class Call(ctypes.Structure):
    _fields_ = [("stop", ctypes.c_int), ("threads", c_int32), ("warn", _Warn),
                ("message", ctypes.c_char * 1023), ("kind", ctypes.c_uint8)]

    def error(self) -> Exception:
        return _ERRORS[int(self.kind)](self.message.decode(errors="replace"))


# ctypes lets other threads run while any of these does.
library = ctypes.CDLL(str(Path(__file__).with_name("libnative.so")))
_TYPES = {
    "p": c_void_p,
    "s": c_char_p,
    "i": c_int32,
    "l": c_int64,
    "u": c_uint64,
    "d": c_double,
    "b": c_bool,
    "v": None,
}
# The result, and then the parameters.
for _name, _letters in dict(
    version="s",
    command="b pspi",
    option="i ss",
    distances="b ppppisidp",
    linkage="b ppiisp",
    tsne="b ppiidup",
    hmm_fit="b pppidu",
    hmm_train="b pppp",
    hmm_score="b pppp",
    hmm_decode="b pppp",
    rate="b ppppppi",
    odds="b pppplp",
    games_create="p",
    games_start="b ppp",
    games_free="v p",
    games_names="s p",
    games_reset="b ppiup",
    games_step="b ppp",
).items():
    _function = getattr(library, f"us_py_{_name}")
    _function.restype, *_parameters = (_TYPES[letter] for letter in _letters.replace(" ", ""))
    _function.argtypes = _parameters


def version() -> str:
    return str(library.us_py_version().decode())


def _argument(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.ctypes.data
    if isinstance(value, ctypes.Structure):
        return ctypes.byref(value)
    return value.encode() if isinstance(value, str) else value


def _warn(message: str) -> None:
    """Blames the caller's own line."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UnderstudyWarning, stacklevel=level)


def run(
    name: str, *arguments: object, threads: int | None = None, brief: bool = False, scratch: Path | None = None
) -> None:
    """Calls us_py_NAME, and raises if it fails.

    Python sees Ctrl-C only between its own steps. So unless the work is `brief`, another thread does it, and this
    one waits. Messages leave out the folder `scratch`, which means nothing to the caller.
    """
    given: list[bytes] = []
    results: list[Any] = []
    call = Call(0, 0 if threads is None else whole("threads", threads, 1, 1024),
                _Warn(lambda _, message: given.append(message)))
    ended = threading.Event()

    def work() -> None:
        try:
            results.append(getattr(library, f"us_py_{name}")(*map(_argument, (call, *arguments))))
        except Exception as error:
            results.append(error)
        finally:
            ended.set()

    if brief:
        work()
    else:
        worker = threading.Thread(target=work, name="understudy", daemon=True)
        try:
            worker.start()
            ended.wait()
        finally:
            call.stop = 1
            # Some stretches of work never look at that. The thread keeps its arrays, so it can be left to end alone.
            ended.wait(1)
    hidden = bytes(scratch) + b"/" if scratch else b""
    for message in given:
        _warn(message.replace(hidden, b"").decode(errors="replace"))
    call.message = call.message.replace(hidden, b"")
    if results[0] is not True:
        raise results[0] or call.error()


def word(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a name, not {value!r}")
    return value


def whole(name: str, value: int, least: int, most: int) -> int:
    if not least <= operator.index(value) <= most:
        raise InputError(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def seed_of(seed: int) -> int:
    return whole("seed", seed, 0, 2**63 - 1)


def number(name: str, value: float, least: float) -> float:
    if not least <= value < float("inf"):
        raise InputError(f"{name} must be a number of {least} or more, not {value}")
    return float(value)


def finite(name: str, values: ArrayLike, largest: float = 1e100) -> Floats:
    """As C takes an array. Squares and sums of numbers up to `largest` do not overflow."""
    array = np.ascontiguousarray(values, dtype=np.float64)
    if array.size and not -largest <= array.min() <= array.max() <= largest:
        raise InputError(f"{name} has a NaN, or a number beyond {largest:g}")
    return array
