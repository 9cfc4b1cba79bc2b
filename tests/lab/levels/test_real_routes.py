"""Routes on Nathan Sturtevant's Moving AI benchmarks."""

import json
import math

from harness import DATA, Case, main, table

MAPS = DATA / "levels/moving-ai"


def touched_cells(a, b):
    """Every cell whose closed square a segment between cell centres meets, in whole numbers."""
    (ax, ay), (bx, by) = ((round(2 * x), round(2 * y)) for x, y in (a, b))
    for column in range(min(ax, bx) // 2, max(ax, bx) // 2 + 1):
        for row in range(min(ay, by) // 2, max(ay, by) // 2 + 1):
            side = (bx - ax) * (2 * row + 1 - ay) - (by - ay) * (2 * column + 1 - ax)
            if abs(side) <= abs(bx - ax) + abs(by - ay):
                yield column, row


class MovingAi(Case):
    def scenarios(self):
        files = sorted(MAPS.glob("*.scen"))
        self.assertEqual(len(files), 3)
        for path in files:
            optimal = [float(line.split()[-1]) for line in path.read_text().splitlines()[1:]]
            yield path.with_suffix(""), path, optimal

    def test_every_route_has_the_optimal_length(self):
        for level, scenarios, optimal in self.scenarios():
            rows = table(self.ok("route", level, "--scenarios", scenarios, "--csv"))
            self.assertEqual(len(rows), len(optimal))
            for row, length in zip(rows, optimal):
                self.assertAlmostEqual(float(row["length"]), length, delta=0.001)

    def test_any_angle_routes_are_never_longer_and_clip_no_wall(self):
        for level, scenarios, optimal in self.scenarios():
            grid = level.read_text().splitlines()[4:]
            routes = json.loads(self.ok("route", level, "--scenarios", scenarios, "--any-angle", "--json"))
            self.assertEqual(len(routes), len(optimal))
            legs = set()
            for route, length in zip(routes, optimal):
                points = [tuple(point) for point in route["points"]]
                self.assertEqual([[int(c) for c in points[i]] for i in (0, -1)], [route["from"], route["to"]])
                self.assertAlmostEqual(sum(map(math.dist, points, points[1:])), route["length"], 3)
                self.assertLessEqual(route["length"], length + 0.001)
                legs.update(zip(points, points[1:]))
            self.assertEqual({grid[y][x] for leg in legs for x, y in touched_cells(*leg)}, {"."})


if __name__ == "__main__":
    main(needs_data=True)
