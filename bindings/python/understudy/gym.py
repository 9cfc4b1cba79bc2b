"""Each game as a Gymnasium environment, such as gymnasium.make("understudy/Hockey-v0", opponent="expert")."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle, seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._games import CONTROLS, Games
from .errors import InputError

Observation = NDArray[np.float32]
SOCCER_MOVES = ("stay", "kick", "e", "se", "s", "sw", "w", "nw", "n", "ne")


def _spaces(game: str, games: Games) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    largest = float(np.finfo(np.float32).max) / 2
    return (spaces.Box(-largest, largest, (len(games.observation_names),), np.float32),
            spaces.Discrete(len(SOCCER_MOVES)) if game == "soccer"
            else spaces.Box(-1, 1, (len(games.action_names),), np.float32))


def _check_render_mode(mode: str | None) -> None:
    if mode is not None:
        raise InputError("these environments draw nothing, so render_mode must be None")


class GameEnv(gymnasium.Env[Observation, Any], EzPickle):
    """One seat of a game. The reward is what a step adds to its score, less what it adds to the other seat's.

    `choices` are `level`, `rules`, `opponent`, `seat` and `whiskers`. `observation_names` and `action_names` say what
    each number is. A copy or a pickle starts afresh.
    """

    def __init__(self, game: str, render_mode: str | None = None, **choices: Any) -> None:
        EzPickle.__init__(self, game, render_mode, **choices)
        _check_render_mode(render_mode)
        self._games = Games(game, 1, **choices)
        self.observation_space, self.action_space = _spaces(game, self._games)
        self.observation_names, self.action_names = self._games.observation_names, self._games.action_names
        self._action, self._observation = self._games.actions[0], self._games.observations[0]
        self._playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._games.reset(0, self.np_random)
        self._playing = True
        return self._observation.copy(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._playing:
            raise gymnasium.error.ResetNeeded("no match is under way; call reset()")
        if np.size(action) != self._action.size:
            raise InputError(f"an action has {self._action.size} numbers, not {np.size(action)}")
        games = self._games
        self._action[:] = action
        games.step()
        terminated, truncated = games.terminated.item(), games.truncated.item()
        self._playing = not (terminated or truncated)
        return self._observation.copy(), games.rewards.item(), terminated, truncated, {}


class GameVectorEnv(VectorEnv[Observation, Any, NDArray[Any]], EzPickle):
    """Many matches, stepped by one call into C. One that has ended starts afresh at the next step."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, game: str, num_envs: int = 1, render_mode: str | None = None, **choices: Any) -> None:
        EzPickle.__init__(self, game, num_envs, render_mode, **choices)
        _check_render_mode(render_mode)
        self.num_envs = num_envs
        self._games = Games(game, num_envs, **choices)
        self.single_observation_space, self.single_action_space = _spaces(game, self._games)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_names, self.action_names = self._games.observation_names, self._games.action_names
        self._actions = self._games.actions.reshape(self.action_space.shape or ())
        self._begun = False

    def reset(self, *, seed: int | list[int] | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        """With a seed, match i begins as a single environment does with seed + i."""
        seeds = np.asarray(seed, object).tolist()
        if isinstance(seeds, (int, np.integer)):
            seeds = range(seeds, seeds + self.num_envs)
        if seeds is not None and len(seeds) != self.num_envs:
            raise InputError(f"give one seed, or {self.num_envs}")
        super().reset(seed=None if seeds is None else seeds[0])
        mask = (options or {}).get("reset_mask") if self._begun else None
        for i in range(self.num_envs):
            if mask is None or mask[i]:
                self._games.reset(i, self.np_random if seeds is None or i == 0 else seeding.np_random(seeds[i])[0])
        self._begun = True
        return self._games.observations.copy(), {}

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        if not self._begun:
            raise gymnasium.error.ResetNeeded("no match is under way; call reset()")
        if np.shape(actions) != self._actions.shape:
            raise InputError(f"actions must have the shape {self._actions.shape}, not {np.shape(actions)}")
        games = self._games
        self._actions[:] = actions
        games.step()
        return games.observations.copy(), games.rewards.copy(), games.terminated.copy(), games.truncated.copy(), {}


for _game in CONTROLS:
    gymnasium.register(f"understudy/{_game.title()}-v0", f"{__name__}:GameEnv",
                       vector_entry_point=f"{__name__}:GameVectorEnv", kwargs={"game": _game})
