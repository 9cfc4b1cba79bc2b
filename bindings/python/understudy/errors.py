"""What the package raises, and warns of."""

from __future__ import annotations

from typing import Any


class Error(Exception):
    """Any failure of Understudy's own."""


class InputError(Error, ValueError):
    """An argument, or a file's content, is wrong."""


class ChoiceError(InputError):
    """A file can be read in several ways. The message names the keyword that settles it."""


class FileError(Error, OSError):
    """The system refused, as for a missing file or a full disk."""


class RequirementError(Error):
    """The work was done, and `require` or `baseline` was not met. `result` has what came of it."""

    result: Any = None


class UnderstudyWarning(UserWarning):
    """Something that may make a result other than you meant, such as an object that was left out."""
