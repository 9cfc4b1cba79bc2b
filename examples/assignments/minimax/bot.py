"""The minimax practical. Put this in place of bot.py, in a copy of the Python kit, and do its three tasks."""

import time

from soccer import State, play

GOAL = 10000


def value(state: State) -> int:
    """Task 1. What a position is worth to side 0. As it stands, only the ball's column counts."""
    if state.scorer is not None:
        return GOAL if state.scorer == 0 else -GOAL
    return state.ball.x


def search(state: State, depth: int, alpha: int, beta: int, deadline: float) -> int:
    """Task 2. The value after `depth` more turns, if side 0 seeks the most and side 1 the least.

    state.moves() lists the moves of state.side, and state.after(move) is the next state. A goal ends
    the search. Once that works, prune with `alpha` and `beta`. As it stands, it does not look ahead.
    """
    return value(state)


def choose(state: State, seconds: float) -> str:
    """Task 3. Search one turn deep, then two, and so on, until the deadline."""
    deadline = time.monotonic() + 0.7 * seconds
    return max(state.moves(), key=lambda move: search(state.after(move), 0, -GOAL, GOAL, deadline))


if __name__ == "__main__":
    play(choose)
