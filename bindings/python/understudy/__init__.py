"""Stand-ins for players: playtests by bots, and the analysis of paths and results.

>>> result = understudy.playtest("castle.tmx", runs=200)
>>> result.summary["levels"][0]["forecast"]
"""

from contextlib import suppress

from ._native import version
from .analysis import dtw, lcss, linkage, pdist, tsne
from .errors import ChoiceError, Error, FileError, InputError, RequirementError, UnderstudyWarning
from .hmm import HMM
from .levels import FLOOR, START, TARGET, WALL
from .playtests import check, compare, fit, playtest
from .ratings import odds, rate
from .results import Cast, Check, Comparison, Playtest

__version__ = version()
__all__ = [
    "playtest", "check", "compare", "fit", "Playtest", "Check", "Comparison", "Cast",
    "FLOOR", "WALL", "START", "TARGET",
    "dtw", "lcss", "pdist", "linkage", "tsne", "HMM", "rate", "odds",
    "Error", "InputError", "ChoiceError", "FileError", "RequirementError", "UnderstudyWarning",
]

# This registers the games, if Gymnasium 1.1 or later is there.
with suppress(ImportError):
    from . import gym as gym  # noqa: F401
