"""Hidden Markov models whose states are Gaussians, with a variance for each dimension."""

from __future__ import annotations

import ctypes
from ctypes import c_double, c_int, c_void_p

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Floats
from .errors import InputError

MOST_STATES = 120


class _Model(ctypes.Structure):
    _fields_ = [("states", c_int), ("dimensions", c_int), ("arrays", c_void_p * 4)]

    def __init__(self, arrays: list[Floats]) -> None:
        super().__init__(*arrays[2].shape, tuple(array.ctypes.data for array in arrays))
        self.kept = arrays


class _Training(ctypes.Structure):
    _fields_ = [("rounds", c_int), ("least_gain", c_double), ("least_variance", c_double), ("history", c_void_p)]


class _Sequences(ctypes.Structure):
    _fields_ = [("_samples", c_void_p), ("_lengths", c_void_p), ("count", ctypes.c_int32)]

    def __init__(self, x: ArrayLike, lengths: ArrayLike | None, dimensions: int | None = None) -> None:
        self.samples = _native.finite("x", x, 1e50)
        if self.samples.ndim != 2 or not self.samples.size or dimensions not in (None, self.samples.shape[1]):
            raise InputError(f"x must have the shape (samples, {dimensions or 'dimensions'}), not {self.samples.shape}")
        given = np.asarray([len(self.samples)] if lengths is None else lengths)
        if (given.ndim != 1 or given.dtype.kind not in "iu" or given.sum() != len(self.samples)
                or not 1 <= given.min() <= given.max() <= len(self.samples)):
            raise InputError(
                f"lengths must be whole numbers of 1 or more that add up to the {len(self.samples)} rows of x"
            )
        self.lengths = given.astype(np.int64)
        super().__init__(self.samples.ctypes.data, self.lengths.ctypes.data, len(given))


class HMM:
    """`start` is (states,), `transitions` (states, states), and `means` and `variances` (states, dimensions).

    As in hmmlearn, `x` has a row for each sample, and `lengths` cuts it into sequences.
    """

    def __init__(self, start: ArrayLike, transitions: ArrayLike, means: ArrayLike, variances: ArrayLike) -> None:
        self.start: Floats = np.array(start, float)
        self.transitions: Floats = np.array(transitions, float)
        self.means: Floats = np.array(means, float)
        self.variances: Floats = np.array(variances, float)
        self._model()

    def _model(self) -> _Model:
        """A copy for C. The arrays may have been changed since the last."""
        arrays = [
            _native.finite(name, getattr(self, name)).copy() for name in ("start", "transitions", "means", "variances")
        ]
        start, transitions, means, variances = arrays
        states = _native.whole("the number of states", len(start), 1, MOST_STATES)
        if (start.ndim != 1 or transitions.shape != (states, states) or means.ndim != 2 or len(means) != states
                or not means.size or variances.shape != means.shape):
            raise InputError(f"the shapes {', '.join(str(array.shape) for array in arrays)} do not make a model")
        chances = np.vstack([start, transitions])
        if chances.min() < 0 or not np.allclose(chances.sum(axis=1), 1, atol=1e-4) or variances.min() < 1e-100:
            raise InputError(
                "start and each row of transitions must be chances that add up to 1, and variances above 0"
            )
        return _Model(arrays)

    @classmethod
    def fit(cls, x: ArrayLike, lengths: ArrayLike | None = None, *, states: int | None = None,
            least_variance: float = 0.01, seed: int = 1, threads: int | None = None) -> HMM:
        """Trains a model from nothing. Without `states`, their number is that with the least BIC."""
        sequences = _Sequences(x, lengths)
        count, dimensions = sequences.samples.shape
        most = MOST_STATES if states is None else _native.whole("states", states, 1, min(MOST_STATES, count))
        model = _Model(
            [np.empty(most), np.empty(most * most), np.empty((most, dimensions)), np.empty((most, dimensions))]
        )
        _native.run("hmm_fit", model, sequences, 1 if states is None else most,
                    _native.number("least_variance", least_variance, 1e-100), _native.seed_of(seed), threads=threads)
        n = model.states
        start, transitions, means, variances = model.kept
        return cls(start[:n], transitions[:n * n].reshape(n, n), means[:n], variances[:n])

    def train(self, x: ArrayLike, lengths: ArrayLike | None = None, *, rounds: int = 100, least_gain: float = 1e-4,
              least_variance: float = 0.01, threads: int | None = None) -> HMM:
        """The model that Baum-Welch makes of this one. It ends at a round that gains under `least_gain` a sample."""
        model = self._model()
        training = _Training(_native.whole("rounds", rounds, 1, 10**9), least_gain,
                             _native.number("least_variance", least_variance, 1e-100))
        _native.run("hmm_train", model, _Sequences(x, lengths, model.dimensions), training, threads=threads)
        return HMM(*model.kept)

    def score(self, x: ArrayLike, lengths: ArrayLike | None = None, *, threads: int | None = None) -> Floats:
        """The log-likelihood of each sequence."""
        model = self._model()
        sequences = _Sequences(x, lengths, model.dimensions)
        out = np.empty(sequences.count)
        _native.run("hmm_score", model, sequences, out, threads=threads)
        return out

    def predict(self, x: ArrayLike, lengths: ArrayLike | None = None) -> NDArray[np.int32]:
        """The likeliest state at each sample, by Viterbi's algorithm."""
        model = self._model()
        sequences = _Sequences(x, lengths, model.dimensions)
        out = np.empty(len(sequences.samples), np.int32)
        _native.run("hmm_decode", model, sequences, out)
        return out

    def __repr__(self) -> str:
        return f"HMM of {len(self.start)} states in {self.means.shape[1]} dimensions"
