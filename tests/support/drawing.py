"""Levels as lists of rows, and other ways to draw the same one."""

from pathlib import Path

Rows = list[str]
Cell = tuple[int, int]


def example(name: str) -> Rows:
    return Path(f"examples/levels/{name}.txt").read_text().split()


def field(width: int, height: int, **marks: list[Cell]) -> Rows:
    """Open ground, with such marks as S=[(1, 1)]."""
    rows = [["."] * width for _ in range(height)]
    for symbol, cells in marks.items():
        for x, y in cells:
            rows[y][x] = symbol
    return ["".join(row) for row in rows]


def with_cells(rows: Rows, symbol: str, *cells: Cell) -> Rows:
    return ["".join(symbol if (x, y) in cells else c for x, c in enumerate(row)) for y, row in enumerate(rows)]


def mirrored(rows: Rows) -> Rows:
    return [row[::-1] for row in rows]


def turned(rows: Rows) -> Rows:
    return ["".join(column) for column in zip(*rows[::-1])]


def finer(rows: Rows, times: int) -> Rows:
    def part(symbol: str, x: int, y: int) -> str:
        return "." if symbol in "ST" and (x, y) != (times // 2, times // 2) else symbol
    return ["".join(part(symbol, x, y) for symbol in row for x in range(times)) for row in rows for y in range(times)]


def finer_rules(times: int) -> dict[str, float]:
    return {"speed": 3 * times, "sight": 6 * times, "radius": times / 4, "reach": times}


def text(rows: Rows) -> str:
    return "\n".join(rows) + "\n"
