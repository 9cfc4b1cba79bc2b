"""What a playtest says of pacing and signposting, and what it calls places. All runs are bots'."""

import math
import statistics
from pathlib import Path

from drawing import field, with_cells
from harness import MUSEUM, main, table
from playing import Played

KEEP = Path("examples/levels/keep.tmx").resolve()


class Pacing(Played):
    def goals(self, level):
        return {goal["name"]: goal for goal in level["pacing"]["goals"]}

    def runs(self):
        runs = {}
        for row in table(self.read("out/runs.csv")):
            runs.setdefault(row["run"], []).append((float(row["t"]), float(row["x"]), float(row["y"])))
        return list(runs.values())

    def test_keys_doors_and_goals_come_in_their_order_and_the_report_speaks_of_locks(self):
        self.ok("playtest", KEEP, "--runs", 40, "-o", "out")
        [level] = self.summary()["levels"]
        self.assertEqual(list(self.goals(level)), [
            "the start", "key 1 (Iron key)", "the door for key 1 (Iron key)", "key 2 (Gold key)",
            "the door for key 2 (Gold key)", "target 1 (Crown)", "the exit"])
        self.assertIn("The door for key 1 (Iron key)", self.read("out/report.html"))
        # The iron door is in column 21.
        through = statistics.median_low(next(t for t, x, _ in run if x >= 21) for run in self.runs())
        self.assertAlmostEqual(self.goals(level)["the door for key 1 (Iron key)"]["seconds_by"]["50%"],
                               through, delta=0.25 + through / 100)

    def test_a_door_is_noted_however_fast_it_is_crossed(self):
        self.write_json("level.level.json", {"keys": {"red": [[3, 0]]}, "doors": {"red": [[150, 0]]}})
        level = self.play(["S" + "." * 299 + "T"], {"speed": 90, "sight": 300}, "--runs", 10)
        self.assertEqual([goal["reached"] for goal in level["pacing"]["goals"] if goal["kind"] == "door"], [1])

    def test_straying_is_the_walk_over_the_shortest_way(self):
        level = self.play(field(40, 30, S=[(1, 1)], T=[(38, 20)]), None, "--runs", 41)
        walks = [sum(math.dist(a[1:], b[1:]) for a, b in zip(run, run[1:])) for run in self.runs()]
        self.assertEqual(level["bots"]["finished"], 1)
        self.assertAlmostEqual(level["pacing"]["stray"]["50%"] * level["check"]["shortest"] / statistics.median(walks),
                               1, delta=0.015)

    def test_the_longest_lull_is_the_way_back_from_a_far_key(self):
        self.write_json("level.level.json", {"keys": {"red": [[90, 0]]}, "doors": {"red": [[8, 0]]}})
        level = self.play(["T" + "." * 9 + "S" + "." * 80], None, "--runs", 20)
        goals = self.goals(level)
        key = next(goal for goal in goals.values() if goal["kind"] == "find" and goal["target"] == 2)
        door = next(goal for goal in goals.values() if goal["kind"] == "door")
        self.assertAlmostEqual(key["lull"] / (door["seconds_by"]["50%"] - key["seconds_by"]["50%"]), 1, delta=0.15)
        self.assertLess(goals["the start"]["lull"], key["lull"] / 3)
        self.assertIn(f"It most often comes after {key['name']}", " ".join(level["answers"]))

    def test_the_longest_lull_counts_whichever_goal_it_follows(self):
        """Four like arms end in a target each. The way back from each is as long, and the last is not walked."""
        rows = with_cells(["#" * 61] * 61, ".", *((30, i) for i in range(61)), *((i, 30) for i in range(61)))
        rows = with_cells(with_cells(rows, "T", (0, 30), (60, 30), (30, 0), (30, 60)), "S", (30, 30))
        pacing = self.play(rows, None, "--runs", 40)["pacing"]
        self.assertGreater(pacing["longest_lull"], max(goal["lull"] for goal in pacing["goals"]))

    def test_nobody_walks_less_than_the_shortest_way(self):
        level = self.play(["S" + "." * 9 + "T"], {"reach": 4}, "--runs", 10)
        self.assertGreaterEqual(level["pacing"]["stray"]["50%"], 1)
        self.assertIn("walks about as far as the shortest way", " ".join(level["answers"]))

    def test_time_in_a_trap_is_no_other_finding_s_cost(self):
        costs = []
        for limit in (25, 300):
            self.write_json("rules.json", {"time_limit": limit})
            self.ok("playtest", KEEP.with_name("vault.tmx"), "--rules", "rules.json", "--no-runs", "-o", "out")
            costs += [f["cost"] for f in self.summary()["levels"][0]["findings"] if f["kind"] == "turn_back"]
        self.assertAlmostEqual(*costs, delta=0.3)

    def test_a_goal_in_a_corridor_is_first_seen_at_the_edge_of_sight(self):
        level = self.play(["S" + "." * 39 + "T"], {"sight": 9}, "--runs", 20)
        sight = self.goals(level)["target 1"]["first_sight"]
        self.assertEqual((sight["seen"], sight["passed_unseen"]), (1, 0))
        self.assertEqual((sight["from"]["x"], sight["from"]["name"]), (31, "in the east corridor, at (31, 0)"))
        self.assertAlmostEqual(sight["distance"], 9, delta=0.1)

    def test_those_who_go_by_a_side_passage_and_do_not_look_round_its_corner_pass_the_goal_unseen(self):
        level = self.play(["S" + "." * 59, "#" * 20 + "." + "#" * 39, "#" * 20 + "..T" + "#" * 37], None, "--runs", 60)
        went_on = sum(any(x > 32 for _, x, _ in run) for run in self.runs()) / 60
        self.assertGreater(went_on, 0.15)
        self.assertAlmostEqual(self.goals(level)["target 1"]["first_sight"]["passed_unseen"], went_on, delta=0.05)
        self.assertIn("come close to target 1, and leave without having seen it", " ".join(level["answers"]))

    def test_each_secret_has_its_own_share(self):
        self.write_json("level.level.json", {"secrets": {"On the way": {"at": [5, 0]}, "Beyond": {"at": [29, 0]}}})
        level = self.play(["S" + "." * 9 + "T" + "." * 19], None, "--runs", 10)
        self.assertEqual([(goal["name"].split('"')[1], goal["reached"]) for goal in level["pacing"]["goals"]
                          if goal["kind"] == "secret"], [("On the way", 1), ("Beyond", 0)])

    def test_places_have_the_level_s_names_or_else_plain_ones(self):
        rows = with_cells(field(60, 45, S=[(2, 2)], T=[(14, 2)]), "#", *((20, y) for y in range(45)),
                          *((x, 12) for x in range(20)))

        def first_seen_from(**choices):
            self.write_json("level.level.json", choices)
            return self.goals(self.play(rows, {"sight": 5}, "--runs", 30))["target 1"]["first_sight"]["from"]["name"]

        self.assertRegex(first_seen_from(), r"^in the north-west room, at \(")
        self.assertRegex(first_seen_from(regions={"The keep": {"at": [0, 0], "to": [59, 44]},
                                                  "Porch": {"at": [0, 0], "to": [19, 11]}}), "^in Porch, at")

    def test_findings_that_cost_time_come_in_that_order(self):
        self.ok("playtest", MUSEUM, "-o", "out")
        costs = [finding["cost"] for finding in self.summary()["levels"][0]["findings"]]
        self.assertGreater(sum(cost > 0 for cost in costs), 2)
        self.assertEqual(costs, sorted(costs, reverse=True))


if __name__ == "__main__":
    main()
