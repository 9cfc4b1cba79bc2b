"""A playtest's answers depend on the level, and not on how it is drawn or on chance. All runs are bots'."""

import json
import math
from pathlib import Path

from drawing import example, field, finer, finer_rules, mirrored, turned, with_cells
from harness import main
from playing import Played

WIDE_BODY = Path("tests/cases/wide-body").resolve()
ROOMS = [
    "..........#.............",
    "..S.......#.............",
    "..........#.........T...",
    "........................",
    "........................",
    "..........#.............",
    "..........#######..#####",
    "####..#####.............",
    "..........#.............",
    "..........#....####.....",
    "..T.......#....####.....",
    "..........#.............",
    "..........#.............",
]


class Drawing(Played):
    def assert_alike(self, a, b):
        """Each figure's 95% interval overlaps the other's."""
        a, b = a["bots"], b["bots"]
        for key in ["interval", "median_interval"]:
            self.assertTrue(a[key][0] <= b[key][1] and b[key][0] <= a[key][1], (key, a[key], b[key]))
        # These two have no interval of their own.
        for key in ["seen", "seldom_visited"]:
            self.assertAlmostEqual(a[key], b[key], delta=0.03, msg=key)

    def test_turning_mirroring_and_rescaling_change_no_figure(self):
        for name, rows, runs in [("rooms", ROOMS, 500), ("depot", example("depot-before"), 200)]:
            plain = self.play(rows, None, "--runs", runs)
            for way, redrawn, rules in [("turned", turned(rows), None), ("mirrored", mirrored(rows), None),
                                        *((times, finer(rows, times), finer_rules(times)) for times in (2, 4))]:
                with self.subTest(name, way=way):
                    self.assert_alike(plain, self.play(redrawn, rules, "--runs", runs))

    def test_no_way_round_is_quicker_over_many_runs(self):
        """The standard error of each mean is 0.8%."""
        means = [self.play(rows, None, "--runs", 3000)["bots"]["mean_seconds"]
                 for rows in (ROOMS, mirrored(ROOMS), turned(ROOMS))]
        self.assertLess(max(means) / min(means), 1.035)

    def test_turning_and_mirroring_change_no_figure_on_a_grid(self):
        plain = self.play(ROOMS, {"move": "grid"}, "--runs", 800)
        for redrawn in [turned(ROOMS), mirrored(ROOMS)]:
            self.assert_alike(plain, self.play(redrawn, {"move": "grid"}, "--runs", 800))

    def test_wall_around_a_level_changes_nothing(self):
        padded = [row + "#" * 100 for row in ROOMS]
        self.assertEqual(self.play(ROOMS)["bots"], self.play(padded)["bots"])

    def test_bots_favour_no_side_of_a_symmetric_level(self):
        left, right = self.play(field(31, 5, S=[(15, 2)], T=[(0, 2), (30, 2)]))["bots"]["targets"]
        self.assertAlmostEqual(left["mean_seconds"] / right["mean_seconds"], 1, delta=0.2)

    def test_a_body_one_cell_wide_passes_a_gap_of_two_as_a_slightly_narrower_one_does(self):
        rows = (WIDE_BODY / "rooms.txt").read_text().split()
        wide = self.play(rows, json.loads((WIDE_BODY / "rules.json").read_text()))
        self.assertEqual(wide["bots"]["finished"], 1)
        self.assertAlmostEqual(wide["bots"]["mean_seconds"] / self.play(rows, {"radius": 0.49})["bots"]["mean_seconds"],
                               1, delta=0.02)
        self.assert_alike(self.play(ROOMS, {"radius": 0.49}), self.play(ROOMS, {"radius": 0.5}))

    def test_a_body_passes_a_corridor_that_is_just_as_wide(self):
        rows = ["S...####...", "....#......", "......###.T"]
        for times in (1, 2, 4):
            level = self.play(finer(rows, times), {**finer_rules(times), "radius": times / 2}, "--runs", 50)
            self.assertEqual(level["bots"]["finished"], 1)

    def test_a_wide_body_starts_beside_a_wall_and_takes_a_target_from_one(self):
        for bot in ["persona", "classic"]:
            level = self.play(field(14, 8, S=[(0, 0)], T=[(13, 4)]), {"radius": 1.2, "reach": 1.5}, "--bot", bot)
            self.assertEqual(level["bots"]["finished"], 1)

    def test_a_wide_body_goes_round_a_gap_that_is_too_narrow(self):
        rows = with_cells(field(15, 12, S=[(3, 2)], T=[(10, 2)]), "#", *((7, y) for y in range(9) if y != 2))
        level = self.play(rows, {"radius": 0.6})
        self.assertEqual(level["bots"]["finished"], 1)
        self.assertGreater(level["bots"]["seconds_by"]["25%"], 2 * math.dist((3, 2), (7, 9)) / 3)


if __name__ == "__main__":
    main()
