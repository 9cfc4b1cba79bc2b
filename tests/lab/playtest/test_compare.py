"""understudy compare. All runs are bots'."""

import re
from pathlib import Path

from drawing import example, field, finer, finer_rules, mirrored, text, turned, with_cells
from harness import MUSEUM, RING, Case, main
from plans import cells

EXAMPLES = Path("examples/levels").resolve()
HALL = field(24, 9, S=[(1, 4)], T=[(22, 1)])
THREE = with_cells(field(30, 12, S=[(2, 2)], T=[(6, 3), (27, 2), (20, 10)]), "#", *((14, y) for y in range(9)))


class Comparing(Case):
    def compare(self, old, new, *options, choices=({}, {})):
        for name, rows, chosen in zip(["old", "new"], [old, new], choices):
            self.write(f"{name}.txt", text(rows))
            self.write_json(f"{name}.level.json", chosen)
        self.printed = self.ok("compare", "old.txt", "new.txt", "-o", "out", *options)
        self.changes = self.printed.partition("for the bots:\n")[2]
        return self.summary()["changes"]

    def figure(self, name, target=None):
        [change] = [c for c in self.summary()["changes"]
                    if c["figure"] == name and target in (None, c.get("targets", [0])[0])]
        return change

    def edits(self):
        return cells("".join(re.findall(r'class="edit" d="(.*?)"', self.read("out/report.html"))))

    def test_the_same_level_changes_in_nothing(self):
        for change in self.compare(example("museum"), example("museum"), "--runs", 40):
            self.assertEqual((change["old"], change["beyond_noise"]), (change["new"], False))
        self.assertEqual(self.edits(), [])

    def test_it_agrees_with_a_playtest_of_each_file(self):
        self.compare(HALL, THREE)
        for name, level in zip(["old.txt", "new.txt"], self.summary()["levels"]):
            self.ok("playtest", name, "-o", "alone")
            self.assertEqual(self.summary("alone")["levels"][0]["bots"], level["bots"])

    def test_a_new_door_brings_the_target_behind_it_nearer(self):
        self.compare(example("depot-before"), example("depot-after"), "--runs", 100)
        behind = self.figure("target_time", 1)
        self.assertTrue(behind["beyond_noise"] and behind["interval"][1] < 0)

    def test_levels_of_other_sizes_and_targets_still_compare(self):
        self.ok("compare", self.write("ring.txt", RING), MUSEUM, "--runs", 20, "-o", "out")
        self.assertEqual(len(self.summary()["changes"]), 6)
        self.assertIn("too little floor in common", self.read("out/report.html"))

    def test_a_level_that_is_mirrored_or_turned_changes_in_nothing(self):
        changed = 0
        for seed in range(20):
            new, pairs = [(turned(THREE), [[1, 3], [2, 1], [3, 2]]),
                          (mirrored(THREE), [[1, 1], [2, 2], [3, 3]])][seed % 2]
            changes = self.compare(THREE, new, "--seed", seed, "--runs", 60)
            changed += any(change["beyond_noise"] for change in changes)
            self.assertEqual([change["targets"] for change in changes[6:]], pairs)
            self.assertIn(f"the old one {'mirrored' if seed % 2 else 'turned'}.", self.printed)
        self.assertLessEqual(changed, 2)

    def test_columns_added_on_the_left_move_no_target(self):
        changes = self.compare(THREE, ["#" * 15 + row for row in THREE])
        self.assertEqual(([change["targets"] for change in changes[6:]], self.edits()), ([[1, 1], [2, 2], [3, 3]], []))

    def test_a_key_that_is_moved_keeps_its_number_and_so_does_the_other(self):
        doors = [{"key": "red", "at": [20, 7]}, {"key": "blue", "at": [22, 7]}]
        self.compare(HALL, HALL, choices=[{"keys": {"red": red, "blue": [6, 4]}, "doors": doors}
                                          for red in ([3, 2], [18, 8])])
        self.assertEqual([self.figure("target_time", old)["targets"] for old in (2, 3)], [[2, 3], [3, 2]])
        self.assertIn("Time to key 1 (red), if found: up", self.printed)
        self.assertIn("Key 2 (blue) at (6, 4)", self.read("out/report.html"))
        self.assertNotIn("Key 1 (blue)", self.read("out/report.html"))
        self.assertEqual(self.edits(), [(3, 2), (18, 8)])

    def test_a_key_that_runs_do_without_is_no_long_search(self):
        """The key is moved to the other arm of an even hall, which half of the runs try first."""
        rows = field(25, 3, S=[(12, 1)], T=[(22, 1)])
        self.compare(rows, rows, choices=[{"keys": {"spare": cell}} for cell in ([14, 1], [2, 1])])
        found, time = self.figure("target_found"), self.figure("target_time", 2)
        self.assertTrue(found["beyond_noise"] and found["new"] < 0.6)
        self.assertLess(time["new"], 60)

    def test_nobody_finishing_has_no_time_and_everybody_is_all(self):
        self.compare(HALL, with_cells(HALL, "#", *((12, y) for y in range(9))), "--runs", 30)
        self.assertIn("Runs that finish: down from 100% to 0%.", self.changes)
        self.assertNotIn("10 min", self.changes)
        for name in ["median_time", "p90_time", "mean_time"]:
            self.assertEqual([self.figure(name)[key] for key in ("new", "beyond_noise")], [None, True])
        self.assertIn("Nobody can finish", self.read("out/report.html"))

    def test_a_room_that_is_sealed_is_said_to_be(self):
        rows = with_cells(field(24, 9, S=[(10, 4)], T=[(22, 1)]), "#", *((5, y) for y in range(8)))
        self.compare(rows, with_cells(rows, "#", (5, 8)))
        self.assertTrue(self.changes.startswith("The edit cuts off 45 cells of floor that could be reached before, "
                                                "such as at (2, 4)."))
        self.assertEqual(self.summary()["edit"], {"cells": 1, "sealed": 45, "opened": 0, "walled": 1, "stranded": 0})
        self.compare(with_cells(rows, "#", (5, 8)), rows)
        self.assertIn("opens up 45 cells", self.printed)

    def test_a_room_that_is_filled_in_is_said_to_be(self):
        self.compare(HALL, with_cells(HALL, "#", *((x, y) for x in range(8, 13) for y in range(6, 9))))
        self.assertTrue(self.changes.startswith("The edit walls over 15 cells of floor"))

    def test_a_level_drawn_finer_is_walked_in_the_cells_of_the_old(self):
        self.compare(HALL, finer(HALL, 3), choices=[{}, {"rules": finer_rules(3)}])
        self.assertIn("drawn to another scale.", self.printed)
        self.assertAlmostEqual(self.figure("distance")["new"] / self.figure("distance")["old"], 1, delta=0.15)

    def test_a_change_too_small_to_print_is_none(self):
        rows = field(300, 300, S=[(1, 1)], T=[(4, 1)])
        self.assertFalse(any(c["beyond_noise"] for c in self.compare(rows, with_cells(rows, "#", (299, 299)))))

    def test_it_is_also_when_the_level_grows(self):
        rows = with_cells(field(24, 9, S=[(10, 4)], T=[(22, 1)]), "#", *((5, y) for y in range(8)))
        shut = with_cells(rows, "#", (5, 8))
        for grown in [[row + "." * 60 for row in shut], ["#" * 6 + "." * 18] * 30 + shut]:
            self.compare(rows, grown, "--runs", 5)
            self.assertEqual(self.summary()["edit"]["sealed"], 45)

    def test_moving_one_thing_in_a_room_that_is_nearly_symmetric_mirrors_nothing(self):
        def room(target, pillar):
            return with_cells(field(41, 21, S=[(20, 18)], T=[(target, 3)]), "#", (pillar, 9), (pillar, 10))
        for new, edits in [(room(35, 12), [(5, 3), (35, 3)]), (room(5, 28), [(12, 9), (28, 9), (12, 10), (28, 10)])]:
            self.compare(room(5, 12), new, "--runs", 5)
            self.assertEqual(self.edits(), edits)

    def test_a_door_that_is_moved_is_marked(self):
        self.compare(HALL, HALL, "--runs", 5,
                     choices=[{"keys": {"red": [3, 2]}, "doors": [{"key": "red", "at": at}]}
                              for at in ([9, 3], [12, 5])])
        self.assertEqual(self.edits(), [(9, 3), (12, 5)])

    def test_one_cell_is_marked_on_a_large_level(self):
        rows = field(400, 8, S=[(1, 1)], T=[(8, 1)])
        self.compare(rows, with_cells(rows, "#", (301, 5)), "--runs", 5)
        self.assertEqual(self.edits(), [(x, y) for y in (3, 4, 5) for x in (300, 301, 302)])


if __name__ == "__main__":
    main()
