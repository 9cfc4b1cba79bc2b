"""What a designer could tell from a level's plan with no bots: the baselines of findings.py."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import dijkstra

Array = NDArray[Any]


def graph_of(floor: Array, on_grid: bool) -> Any:
    """Steps between cells, cutting no corner."""
    rows, width = floor.shape
    wide = np.pad(floor, 1)
    starts, ends, lengths = [], [], []
    for x, y in [(1, 0), (0, 1)] + ([] if on_grid else [(1, 1), (-1, 1)]):
        clear = floor.copy()
        for across, down in (x, 0), (0, y), (x, y):
            clear &= wide[1 + down:1 + down + rows, 1 + across:1 + across + width]
        starts.append(np.flatnonzero(clear))
        ends.append(starts[-1] + y * width + x)
        lengths.append(np.full(len(starts[-1]), np.hypot(x, y)))
    return coo_matrix((np.concatenate(lengths), (np.concatenate(starts), np.concatenate(ends))),
                      shape=(floor.size, floor.size)).tocsr()


class Plan:
    """Places are cells, numbered row after row. Distances are walked, with the doors open."""

    def __init__(self, level: Any) -> None:
        layout = level["layout"]
        floor = np.array(layout["floor"], bool)
        self.level = level
        self.floor = np.flatnonzero(floor)
        self.tiles = np.array(layout["tiles"])
        self.radius: float = layout["place_radius"]
        self.graph = graph_of(floor.reshape(-1, layout["width"]), level["on_grid"])
        self.kinds = [kind for kind, _ in layout["targets"]]
        self.cells = [cell for _, cell in layout["targets"]]
        self.from_start = self.distances([layout["start"]])
        self.from_targets = self.distances(self.cells)
        self.route = [layout["start"]]
        self.length = 0.0
        self.walk_to(self.of_kind("target") + self.of_kind("key"), every=True)
        self.walk_to(self.of_kind("exit"), every=False)
        self.from_route = self.distances(self.route)

    def of_kind(self, kind: str) -> list[int]:
        return [i for i, own in enumerate(self.kinds) if own == kind]

    def distances(self, cells: list[int], limit: float = np.inf) -> Array:
        return np.asarray(dijkstra(self.graph, False, cells, min_only=True, limit=limit))

    def walk_to(self, things: list[int], every: bool) -> None:
        """Carries the route on to the nearest of them, and with `every` to the nearest of the rest in turn."""
        while things:
            distances, before = dijkstra(self.graph, False, self.route[-1], return_predecessors=True)
            nearest = min(things, key=lambda thing: float(distances[self.cells[thing]]))
            leg = [self.cells[nearest]]
            while before[leg[-1]] >= 0:
                leg.append(before[leg[-1]])
            self.route += reversed(leg)
            self.length += distances[self.cells[nearest]]
            things = [thing for thing in things if every and thing != nearest]

    def seconds(self) -> float:
        return float(self.length / self.level["speed"] + len(self.of_kind("target")) * self.level["find_time"])

    def peaks(self, scores: Array, count: int) -> list[int]:
        """The floor with the highest scores, as far apart as findings are."""
        left = np.full(len(scores), -np.inf)
        left[self.floor] = scores[self.floor]
        marks: list[int] = []
        while len(marks) < count and np.isfinite(left.max()):
            marks.append(int(left.argmax()))
            left[np.isfinite(self.distances(marks[-1:], 5 * self.radius))] = -np.inf
        return marks

    def dead_ends(self) -> list[int]:
        """Floor that is further from the start than any within two places, and has no target near."""
        edges = self.graph.tocoo()
        tops = self.from_targets > self.level["reach"] + 2 * self.radius
        for one, other in (edges.row, edges.col), (edges.col, edges.row):
            tops[one[self.from_start[one] < self.from_start[other]]] = False
        return [cell for cell in self.floor[tops[self.floor]] if self.from_start[cell] >= self.from_start[
            np.isfinite(self.distances([cell], max(2 * self.radius, 1)))].max()]

    def middle(self, count: int) -> list[int]:
        """The floor with the shortest mean walk to the rest, which is where ways cross."""
        some = self.floor[::max(len(self.floor) // 50, 1)]
        return self.peaks(-dijkstra(self.graph, False, some).mean(axis=0), count)

    def retraced(self, count: int) -> list[int]:
        """Where the route has gone furthest over ground that it was on before."""
        places = np.array(np.divmod(self.route, self.level["layout"]["width"])).T
        scores, stale = np.zeros(len(self.tiles)), 0
        for step, cell in enumerate(self.route):
            earlier = places[:max(step - int(2 * self.radius) - 1, 0)]
            stale = stale + 1 if (np.hypot(*(earlier - places[step]).T) <= self.radius).any() else 0
            scores[cell] = max(scores[cell], stale + 1)
        return self.peaks(scores, count)
