"""Scripted runs in three styles, on a level with three ways to its target."""

import random
from collections import Counter
from math import comb

from harness import walk

FORK = "\n".join(["." * 21] + ["." + "#" * 19 + "."] * 4 + ["S" + "." * 19 + "T"]
                 + ["." + "#" * 19 + "."] * 4 + ["." * 21]) + "\n"


def through(*corners):
    cells = [corners[0]]
    for x, y in corners[1:]:
        while cells[-1] != (x, y):
            u, v = cells[-1]
            cells.append((u + (x > u) - (x < u), v + (y > v) - (y < v)))
    return cells


def planted_runs(count):
    """Run i is in style i % 3: straight there, round the top, or round the bottom with much turning back."""
    chance = random.Random(1)
    rows = []
    for i in range(count):
        turn = chance.randint(6, 14)
        back = [turn, turn - chance.randint(0, 2)] + [turn + 4, turn - 4] * 2 * (i % 3 == 2)
        y = [5, 0, 10][i % 3]
        cells = through((0, 5), (0, y), *((x, y) for x in back), (20, y), (20, 5))
        rows += walk(f"r{i}", f"script-{i}", "fork", cells, chance.uniform(0.45, 0.6))
    return rows


def agreement(rows, column):
    """The adjusted Rand index of a column and the planted styles."""
    labels = [(int(row["run"][1:]) % 3, row[column]) for row in rows]
    both, first, second = (sum(comb(n, 2) for n in Counter(keys).values()) for keys in (labels, *zip(*labels)))
    chance = first * second / comb(len(labels), 2)
    return (both - chance) / ((first + second) / 2 - chance)
