"""What playtests, proofs and fits give. A notebook shows each as its report."""

from __future__ import annotations

import csv
import html
import io
import json
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Floats
from .errors import InputError
from .levels import PathLike


class Result:
    """`summary` is the command's summary.json, and `report` the text of its report.html."""

    def __init__(self, folder: Path) -> None:
        self.summary: dict[str, Any] = json.loads((folder / "summary.json").read_bytes())
        self.report: str = (folder / "report.html").read_text(encoding="utf-8")

    def _repr_html_(self) -> str:
        # In a frame of no origin, its styles and scripts cannot reach the notebook.
        return (f'<div><iframe title="Report" sandbox="allow-scripts" style="width:100%;height:640px;border:0" '
                f'srcdoc="{html.escape(self.report)}"></iframe></div>')


class Heat:
    """Where the bots went on a level. An array is (rows, columns) or, on a 3D level, (storeys, rows, columns)."""

    def __init__(self, level: dict[str, Any]) -> None:
        self.level = level
        """This level's part of the summary."""
        self._tiles: dict[str, Any] = level.pop("heat")
        self.tile_size: float = self._tiles["tile_size"]
        """A tile's side, in cells or a scene's units. It is one cell, unless the level is over 160 cells long."""

    def _array(self, values: Any) -> Floats:
        tiles = self._tiles
        array = np.zeros((tiles["storeys"], tiles["rows"], tiles["columns"]))
        array[np.array(tiles["storey"], dtype=int) - 1, tiles["row"], tiles["column"]] = values
        return array if "scene" in self.level else array.reshape(array.shape[1:])

    def _mean(self, figure: str) -> Floats:
        return self._array(np.divide(self._tiles[figure], self._tiles["runs"]))

    @cached_property
    def heat(self) -> Floats:
        """The share of runs that passed near each tile."""
        return self._mean("passed")

    @cached_property
    def seen(self) -> Floats:
        """The share of runs that saw each tile."""
        return self._mean("saw")

    @cached_property
    def seconds(self) -> Floats:
        """The time that a run spends on each tile, on average."""
        return self._mean("seconds")

    @cached_property
    def deaths(self) -> Floats:
        """The share of runs that died on each tile."""
        return self._mean("died")

    @cached_property
    def floor(self) -> NDArray[np.bool_]:
        """Whether a player can get to each tile."""
        return self._array(1).astype(bool)


class Playtest(Result, Heat):
    """How bots fared on one level."""

    def __init__(self, folder: Path) -> None:
        Result.__init__(self, folder)
        Heat.__init__(self, self.summary["levels"][0])
        table = folder / "runs.csv"
        self._table = table.read_bytes() if table.exists() else None

    @cached_property
    def _samples(self) -> tuple[list[Floats], Floats]:
        """Each run's rows, and each run's last row: t, x, y, perhaps z, and finished."""
        if self._table is None:
            raise InputError("this playtest was made with keep_runs=False")
        width = len(next(csv.reader([self._table[:self._table.index(b"\n")].decode()])))
        rows = np.loadtxt(io.BytesIO(self._table), delimiter=",", quotechar='"', comments=None, skiprows=1,
                          usecols=range(3, width - 1), ndmin=2, encoding="utf-8")
        runs = np.split(rows, np.flatnonzero(rows[1:, 0] == 0) + 1)
        return runs, np.array([run[-1] for run in runs])

    @cached_property
    def runs(self) -> list[Floats]:
        """An array for each bot's run, with a row for each sample: t, x, y and, on a 3D level, the height."""
        return [run[:, :-1] for run in self._samples[0]]

    @cached_property
    def finished(self) -> NDArray[np.bool_]:
        """Whether each run finished."""
        return self._samples[1][:, -1].astype(bool)

    @cached_property
    def times(self) -> Floats:
        """The seconds that each run lasted, finished or not."""
        return self._samples[1][:, 0]

    def __repr__(self) -> str:
        findings = [finding["sentence"] for finding in self.level["findings"][:3]]
        return "\n  ".join([f"Playtest of {self.level['name']}, by bots", *self.level["answers"], *findings])


class Comparison(Result):
    """What an edit changed. `old` and `new` have each version's heat."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.old, self.new = map(Heat, self.summary["levels"])
        self.changes: list[dict[str, Any]] = self.summary["changes"]

    def __repr__(self) -> str:
        return "\n  ".join(
            [f"{self.old.level['name']} against {self.new.level['name']}, by bots", *self.summary["answers"]]
        )


class Check(Result):
    """What was proved of a level."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.level: dict[str, Any] = self.summary["levels"][0]
        self.completable: bool | None = self.level["completable"]
        """None if the search was cut short."""
        self.shortest: float | None = self.level["shortest"]
        self.traps: list[dict[str, Any]] = self.level["traps"]

    def __repr__(self) -> str:
        return (f"Check of {self.level['name']}: completable={self.completable}, shortest={self.shortest}, "
                f"traps={len(self.traps)}")


class Cast:
    """Personas that were fitted to recordings, for a playtest's `cast`. `summary` is what a cast file holds."""

    def __init__(self, summary: dict[str, Any]) -> None:
        self.summary = summary

    def save(self, path: PathLike) -> None:
        """Writes a cast file, which the command takes too."""
        Path(path).write_text(json.dumps(self.summary, indent=2) + "\n", encoding="utf-8")

    def __repr__(self) -> str:
        return "Cast of " + ", ".join(f"{each['name']} ({each['share']:.0%})" for each in self.summary["personas"])

    def _repr_html_(self) -> str:
        personas = self.summary["personas"]
        rows = [["", *(each["name"] for each in personas)], ["share", *(each["share"] for each in personas)],
                *([trait, *(each["traits"][trait] for each in personas)] for trait in personas[0]["traits"])]
        cells = ("".join(f"<td>{html.escape(str(cell))}</td>" for cell in row) for row in rows)
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"
