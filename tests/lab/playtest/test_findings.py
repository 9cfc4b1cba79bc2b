"""The places that a playtest points out. All runs are bots'."""

import json
import math
from pathlib import Path

from drawing import field, text, with_cells
from harness import Case, main, table
from playing import Played

MAP_IN_HAND = Path("examples/map-in-hand.json").resolve()


class Kinds(Case):
    def test_each_kind_is_found_where_the_level_puts_it(self):
        rows = ["S..T" + "." * 26 + "#" + "." * 9] + ["." * 30 + "#" + "." * 9] * 3
        rows += ["." * 39 + "T"] + ["." * 30 + "#" + "." * 9] * 4
        rows += ["." + "#" * 38 + "."] + ["." + "#" * 19 + "." * 20] * 20 + ["." * 40]
        self.ok("playtest", self.write("a.txt", "\n".join(rows)), "-o", "out")
        [level] = self.summary()["levels"]
        kinds = {finding["kind"]: finding for finding in reversed(level["findings"])}
        self.assertEqual((kinds["chokepoint"]["x"], kinds["chokepoint"]["y"]), (30, 4))
        self.assertIn("much the shortest way to target 2", kinds["chokepoint"]["sentence"])
        self.assertGreater(kinds["unseen"]["y"], 10)
        self.assertNotIn("order", kinds)

        near = {}
        for row in table(self.read("out/runs.csv")):
            if math.dist((float(row["x"]), float(row["y"])), (30.5, 4.5)) < 1.5:
                near[row["run"]] = True
        self.assertAlmostEqual(kinds["chokepoint"]["all"]["share"], len(near) / 200, delta=0.02)
        for finding in level["findings"]:
            low, high = finding["all"]["interval"]
            self.assertTrue(low <= finding["all"]["share"] <= high)
            self.assertIn(f'data-name="{finding["run"]}"', self.read("out/report.html"))

    def test_a_short_cut_is_a_chokepoint_at_any_speed_but_the_only_way_is_no_news(self):
        self.write("fast.json", '{"speed": 30}')
        halls = field(41, 60, S=[(2, 1)], T=[(38, 1)])
        for name, gaps in ("two", (1, 59)), ("one", (1,)):
            self.write(f"{name}.txt", text(with_cells(halls, "#", *((20, y) for y in range(60) if y not in gaps))))
        self.ok("playtest", "two.txt", "one.txt", "--rules", "fast.json", "-o", "out")
        two, one = ([f["sentence"] for f in level["findings"] if f["kind"] == "chokepoint"]
                    for level in self.summary()["levels"])
        self.assertEqual((len(two), one), (1, []))
        self.assertRegex(two[0], r"at \(20, 1\), a gap of 1 cell is much the shortest way to target 1")

    def test_a_dead_end_is_where_they_turn_back(self):
        self.write("a.txt", "-----S---------\n.#############.\n.#############T\n")
        self.ok("playtest", "a.txt", "--rules", MAP_IN_HAND, "-o", "out")
        [turn] = [f for f in self.summary()["levels"][0]["findings"] if f["kind"] == "turn_back"]
        wrong_way = {row["run"] for row in table(self.read("out/runs.csv")) if row["x"] == "0.5"}
        self.assertLessEqual(turn["x"], 1)
        self.assertEqual(turn["all"]["share"], len(wrong_way) / 200)

    def marks(self, kind, rows, rules):
        self.write_json("rules.json", rules)
        self.ok("playtest", self.write("a.txt", text(rows)), "--rules", "rules.json", "--runs", 100, "-o", "out")
        return [f for f in self.summary()["levels"][0]["findings"] if f["kind"] == kind]

    def test_a_step_aside_is_not_turning_back_and_a_long_wrong_turn_is(self):
        """Each side passage ends round a corner, so a bot must go in to see that it is empty."""
        for depth, places in (2, []), (7, [5]):
            rows = ["S" + "-" * 9 + "#" * 2] + ["#####-###-##"] * (depth - 1) + ["#####-.##-##"]
            rows += ["#########-##"] * (12 - depth) + ["#########-.T"]
            found = self.marks("turn_back", rows, json.loads(MAP_IN_HAND.read_text()))
            self.assertEqual([f["x"] for f in found], places)

    def test_old_ground_is_the_long_way_back_from_a_target(self):
        """A corridor has a target at each end. Whichever comes first, 60 cells are walked again."""
        rows = field(121, 3, S=[(60, 1)], T=[(0, 1), (120, 1)])
        found = self.marks("lost", rows, {})
        self.assertTrue(found)
        for finding in found:
            self.assertLess(abs(finding["x"] - 60), 40)
            self.assertIn("after a long walk with nothing new to see", finding["sentence"])
            # The bots walk under 4 cells a second, and about 50 of those cells show nothing new.
            self.assertTrue(11 < finding["cost"] / finding["all"]["share"] < 25, finding)
        self.assertEqual(self.marks("lost", field(121, 3, S=[(0, 1)], T=[(120, 1)]), {}), [])

    def test_floor_that_a_bare_majority_misses_is_not_unseen(self):
        """Each of two like arms ends in an exit, so one of them is missed by half of the bots or a few more."""
        self.write_json("a.level.json", {"exits": [[0, 1], [80, 1]]})
        self.assertEqual(self.marks("unseen", field(81, 3, S=[(40, 1)]), {"start_heading": 90}), [])


class Chance(Played):
    def kinds(self, level):
        return {finding["kind"] for finding in level["findings"]}

    def test_open_ground_has_no_place_of_old_ground_or_turning_back(self):
        rows = field(60, 60, S=[(1, 1)], T=[(58, 58)])
        noisy = sum(bool(self.kinds(self.play(rows, None, "--seed", seed, "--runs", 100)) & {"lost", "turn_back"})
                    for seed in range(20))
        self.assertLessEqual(noisy, 1)

    def test_of_like_targets_none_is_clearly_the_last(self):
        rows = field(21, 21, S=[(10, 10)], T=[(2, 2), (18, 2), (2, 18), (18, 18)])
        levels = [self.play(rows, None, "--seed", seed, "--runs", 100) for seed in range(20)]
        self.assertLessEqual(sum(level["bots"]["clearly_hardest"] for level in levels), 1)

    def test_a_real_place_is_found_on_every_seed(self):
        """Half take the empty arm of a corridor, and turn once they see its end, 6 cells off by default."""
        for seed in range(3):
            level = self.play(field(81, 3, S=[(40, 1)], T=[(80, 1)]), {"start_heading": 90}, "--seed", seed)
            self.assertLess(next(f["x"] for f in level["findings"] if f["kind"] == "turn_back"), 10)

    def test_a_gap_is_no_chokepoint_if_the_way_round_is_short_for_a_free_walker(self):
        """In steps along the grid it is 49 against 29, but with diagonals 37."""
        rows = with_cells(field(30, 12, S=[(0, 1)], T=[(29, 1)]), "#", *((15, y) for y in range(11) if y != 1))
        for move, found in [("free", False), ("grid", True)]:
            self.assertEqual("chokepoint" in self.kinds(self.play(rows, {"move": move, "sight": 40})), found)


if __name__ == "__main__":
    main()
