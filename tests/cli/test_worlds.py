"""Logs in world coordinates, and those with gaps, pauses and teleports. All the runs are scripted."""

import re

from harness import HEADER, Case, main, table

# No turn or flip of this level is like it, and the run goes all over it.
HOOK = "S.........##\n#########.##\n#########.##\n###T......##\n############\n############\n"
CELLS = [(x + 0.5, 0.5) for x in range(10)] + [(9.5, 1.5), (9.5, 2.5)] + [(x + 0.5, 3.5) for x in range(9, 2, -1)]


def log(points, header="time,x,y", times=None):
    times = times or [i / 2 for i in range(len(points))]
    return header + "\n" + "".join(",".join(map(str, [t, *point])) + "\n" for t, point in zip(times, points))


class Worlds(Case):
    def setUp(self):
        super().setUp()
        self.write("levels/hook.txt", HOOK)

    def cells(self, text, *flags):
        rows = table(self.ok("runs", self.write("r.csv", text), "--levels", "levels", *flags))
        return [(float(row["x"]), float(row["y"])) for row in rows]

    def test_flags_give_origin_scale_flip_and_up(self):
        text = log([(100 + 2 * x, 0.5, 2 * (6 - y) - 30) for x, y in CELLS], "time,x,y,z")
        self.assertEqual(self.cells(text, "--origin", "100,-30", "--scale", 2, "--flip", "y", "--up", "y"), CELLS)

    def test_far_from_the_origin_nothing_is_rounded_away(self):
        text = log([(5e6 + x / 10, 6e6 + y / 10) for x, y in CELLS])
        self.assertEqual(self.cells(text, "--origin", "5e6,6e6", "--scale", 0.1), CELLS)

    def test_the_level_states_them_and_a_log_in_cells_still_fits(self):
        self.write_json("levels/hook.level.json", {"scale": 16, "origin": [32, 0]})
        self.assertEqual(self.cells(log([(32 + 16 * x, 16 * y) for x, y in CELLS])), CELLS)
        self.assertEqual(self.cells(log(CELLS)), CELLS)
        self.assertEqual(self.warnings, "")
        self.refused(["runs", "r.csv", "--levels", "levels", "--units", "world"], "off the level")

    def test_where_both_fit_the_stated_scale_counts_and_it_is_said(self):
        self.write("levels/hook.txt", ("." * 40 + "\n") * 40)
        self.write_json("levels/hook.level.json", {"scale": 2})
        self.assertEqual(self.cells(log([(4, 4), (6, 4), (8, 6)])), [(2, 2), (3, 2), (4, 3)])
        self.assertIn("--units", self.warnings)

    def test_a_level_is_known_by_any_spelling_of_its_name(self):
        for name in ["Hook", "res://levels/hook.tscn", "level"]:
            self.assertEqual(self.cells(log([(*cell, name) for cell in CELLS], "time,x,y,scene")), CELLS)

    def test_a_target_from_a_flag_is_not_for_every_level(self):
        self.write("levels/other.txt", "ST\n")
        self.write("r.csv", log([(0.5, 0.5, "hook"), (0.5, 0.5, "other")], "time,x,y,level"))
        self.refused(["runs", "r.csv", "--levels", "levels", "--target", "1,0"], "cannot be for all 2 levels")

    def test_the_rule_cell_size_is_a_scale(self):
        rules = self.write_json("rules.json", {"cell_size": 4})
        self.assertEqual(self.cells(log([(4 * x, 4 * y) for x, y in CELLS]), "--rules", rules), CELLS)

    def test_a_flip_turns_headings_too(self):
        self.write("r.csv", log([(x, 6 - y, 30) for x, y in CELLS], "time,x,y,heading"))
        self.assertEqual(table(self.ok("runs", "r.csv", "--levels", "levels", "--flip", "y"))[0]["heading"], "330")
        self.refused(["runs", "r.csv", "--flip", "y"], "--levels")

    def test_the_transform_that_is_suggested_fits(self):
        worlds = {"flipped": lambda x, y: (x, 6 - y), "pixels": lambda x, y: (32 * x, 32 * y),
                  "centred": lambda x, y: (2 * x - 12, 6 - 2 * y), "moved": lambda x, y: (x / 2 + 71, y / 2 - 9),
                  "y falls below 0": lambda x, y: (x, -y), "exchanged": lambda x, y: (y, x)}
        for name, world in worlds.items():
            with self.subTest(name):
                text = log([world(x, y) for x, y in CELLS], "time,pos_x,pos_y")
                done = self.attempt("runs", self.write("r.csv", text), "--levels", "levels")
                self.assertEqual(done.returncode, 1)
                flags = re.findall(r"--(\w+)[ =]'?([^ '\n]+)", done.stderr)
                self.assertEqual(self.cells(text, *(f"--{flag}={value}" for flag, value in flags)), CELLS)

    def test_a_log_without_a_level_takes_it_from_its_name(self):
        self.write("levels/other.txt", "ST\n")
        self.refused(["runs", self.write("ann.csv", log(CELLS)), "--levels", "levels"], "--level NAME")
        [row, *_] = table(self.ok("runs", self.write("ann_hook.csv", log(CELLS)), "--levels", "levels"))
        self.assertEqual((row["level"], row["finished"]), ("hook", "1"))


class Interruptions(Case):
    def measured(self, points, times=None):
        self.write("levels/line.txt", "S" + "." * 58 + "T\n")
        self.ok("styles", self.write("r.csv", log(points, times=times)), "--levels", "levels", "-o", "out")
        [row] = table(self.read("out/styles.csv"))
        return float(row["distance"]), float(row["time"])

    def test_a_teleport_is_not_walked(self):
        points = [(x + 0.5, 0.5) for x in [*range(10), *range(50, 60)]]
        self.assertEqual(self.measured(points), (18, 9.5))
        self.assertRegex(self.warnings, r"r.csv:12: 1 teleport, not counted as walking")

    def test_a_gap_is_not_walked_but_its_time_counts(self):
        xs = [*range(10), *range(30, 60)]
        self.assertEqual(self.measured([(x + 0.5, 0.5) for x in xs], [x / 2 for x in xs]), (38, 29.5))
        self.assertIn("1 gap", self.warnings)

    def test_a_pause_comes_off_the_clock_but_not_out_of_the_table(self):
        points = [(x + 0.5, 0.5) for x in range(60)]
        self.assertEqual(self.measured(points, [x / 2 + 100 * (x >= 20) for x in range(60)]), (59, 29.5))
        self.assertIn("1 pause", self.warnings)
        self.assertEqual(table(self.ok("runs", "r.csv"))[-1]["t"], "129.5")
        self.assertEqual(self.measured(points[:20] + [points[20]] * 200 + points[21:]), (59, 30))

    def test_thinking_and_speed_are_neither(self):
        points = [(x + 0.5, 0.5) for x in range(60)]
        self.assertEqual(self.measured(points, [x / 2 + 12 * (x >= 20) for x in range(60)]), (59, 41.5))
        self.assertNotIn("walking", self.warnings)
        self.measured(points[::12] + points[-1:])
        self.assertNotIn("walking", self.warnings)

    def test_the_report_counts_them_and_draws_no_heat_there(self):
        rows = [f"a,p,line,{i / 2},{x + 0.5},0.5\n" for i, x in enumerate([*range(10), *range(50, 60)])]
        self.write("r.csv", f"{HEADER}\n" + "".join(rows))
        self.write("cast.json", '{"personas": [{"name": "A"}]}')
        self.ok("playtest", self.write("line.txt", "S" + "." * 58 + "T\n"), "--people", "r.csv", "--cast", "cast.json",
                "-o", "out", "--runs", 2)
        [level] = self.summary()["levels"]
        self.assertEqual(level["interruptions"], {"gaps": 0, "pauses": 0, "teleports": 1})
        self.assertAlmostEqual(level["people"]["seldom_visited"], 38 / 60, 3)
        self.assertIn("1 teleport, not counted as walking", self.read("out/report.html"))


if __name__ == "__main__":
    main()
