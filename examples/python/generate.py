"""A level generator that takes the playtest as its score: it seeks a small maze that takes bots 40 seconds."""

import numpy as np
import understudy
from numpy.typing import NDArray

WANTED_SECONDS = 40


def error_of(level: NDArray[np.int_]) -> float:
    if not understudy.check(level).completable:
        return np.inf
    result = understudy.playtest(level, runs=40)
    return abs(float(np.median(result.times)) - WANTED_SECONDS)


random = np.random.default_rng(1)
best = np.full((15, 21), understudy.FLOOR)
best[0, 0], best[-1, -1] = understudy.START, understudy.TARGET
least = error_of(best)
for _ in range(100):
    level = best.copy()
    row, column = random.integers(level.shape)
    wall = level[row:row + 6, column] if random.random() < 0.5 else level[row, column:column + 6]
    wall[wall == understudy.FLOOR] = understudy.WALL
    if (error := error_of(level)) < least:
        best, least = level, error

print("\n".join("".join(".# ST"[cell] for cell in row) for row in best))
# On seeds that it was not chosen by, as the best of a hundred is partly lucky.
print(f"Bots take {np.median(understudy.playtest(best, seed=2).times):.0f} s.")
