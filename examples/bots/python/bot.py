"""Your bot. As it stands, it tries each move and takes the one that looks best.

Print your own notes with print(..., file=sys.stderr).
"""

from soccer import State, play


def value(state: State, player: int) -> int:
    """Higher is better: the ball far to the east, and this player just behind it."""
    if state.scorer is not None:
        return 1000 if state.scorer == 0 else -1000
    ball, (x, y) = state.ball, state.teams[0][player]
    way = ball.flight + ball.roll
    return 4 * (ball.x + way * ball.dx) - abs(x - (ball.x - 1)) - abs(y - ball.y)


def choose(state: State, seconds: float) -> str:
    return max(state.moves(), key=lambda move: value(state.after(move), state.movers[0]))


if __name__ == "__main__":
    play(choose)
