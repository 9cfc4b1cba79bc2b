"""A playtest's answers depend on the level, and not on how it is drawn or on chance. All runs are bots'."""

import json
import math
import statistics
from pathlib import Path

from drawing import example, field, finer, finer_rules, mirrored, text, turned, with_cells
from harness import Case, main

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


class Played(Case):
    def play(self, rows, rules=None, *options):
        self.write("level.txt", text(rows))
        self.write_json("rules.json", rules or {})
        [level] = json.loads(self.ok("playtest", "level.txt", "--rules", "rules.json", "--json", "-o", "out",
                                     *options))["levels"]
        return level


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
        plain = self.play(ROOMS, {"move": "grid"})
        for redrawn in [turned(ROOMS), mirrored(ROOMS)]:
            self.assert_alike(plain, self.play(redrawn, {"move": "grid"}))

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


class Findings(Played):
    def kinds(self, level):
        return {finding["kind"] for finding in level["findings"]}

    def test_open_ground_has_no_place_where_players_get_lost_or_turn_back(self):
        rows = field(60, 60, S=[(1, 1)], T=[(58, 58)])
        noisy = sum(bool(self.kinds(self.play(rows, None, "--seed", seed, "--runs", 100)) & {"lost", "turn_back"})
                    for seed in range(20))
        self.assertLessEqual(noisy, 1)

    def test_like_targets_have_no_order_and_none_is_the_hardest(self):
        rows = field(21, 21, S=[(10, 10)], T=[(2, 2), (18, 2), (2, 18), (18, 18)])
        levels = [self.play(rows, None, "--seed", seed, "--runs", 100) for seed in range(20)]
        self.assertLessEqual(sum("order" in self.kinds(level) or level["bots"]["clearly_hardest"]
                                 for level in levels), 1)

    def test_a_real_place_is_found_on_every_seed(self):
        places = [next((f["x"], f["y"]) for f in self.play(example("old-town"), None, "--seed", seed, "--runs", 50)
                       ["findings"] if f["kind"] == "turn_back") for seed in range(3)]
        middle = [statistics.median(axis) for axis in zip(*places)]
        self.assertLess(max(math.dist(place, middle) for place in places), 3)

    def test_a_gap_is_no_chokepoint_if_the_way_round_is_short_for_a_free_walker(self):
        """In steps along the grid it is 49 against 29, but with diagonals 37."""
        rows = with_cells(field(30, 12, S=[(0, 1)], T=[(29, 1)]), "#", *((15, y) for y in range(11) if y != 1))
        for move, found in [("free", False), ("grid", True)]:
            self.assertEqual("chokepoint" in self.kinds(self.play(rows, {"move": move, "sight": 40})), found)

    def test_every_run_that_finishes_goes_through_the_only_gap_however_wide(self):
        rows = with_cells(field(60, 20, S=[(2, 2)], T=[(57, 17)]), "#", *((30, y) for y in range(20) if not 7 < y < 13))
        [gap] = [f for f in self.play(rows, {"time_limit": 3000})["findings"] if f["kind"] == "chokepoint"]
        self.assertEqual(gap["sentence"],
                         "All of the bots go through the gap of 5 cells at (30, 10), the only way to target 1.")
        [gap] = [f for f in self.play(rows, {"time_limit": 100})["findings"] if f["kind"] == "chokepoint"]
        self.assertLess(gap["all"]["share"], 1)
        self.assertIn("and all that finish, go through", gap["sentence"])


if __name__ == "__main__":
    main()
