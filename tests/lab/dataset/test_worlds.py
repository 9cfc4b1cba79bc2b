"""Logs in world coordinates, and those with gaps and teleports. All the runs are scripted."""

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

    def test_where_both_fit_it_asks_which(self):
        self.write("levels/hook.txt", ("." * 40 + "\n") * 40)
        self.write_json("levels/hook.level.json", {"scale": 2})
        text = log([(4, 4), (6, 4), (8, 6)])
        self.assertEqual(self.cells(text, "--units", "world"), [(2, 2), (3, 2), (4, 3)])
        self.refused(["runs", "r.csv", "--levels", "levels"], "--units cells or --units world")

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


class Misfits(Case):
    """On a level with few walls or none, a log that lies the wrong way is still on the floor."""

    WAY = [(x + 0.5, 3.5) for x in range(4, 16)] + [(15.5, y + 0.5) for y in range(4, 13)]

    def level(self, start, target, walls=()):
        marks = {start: "S", target: "T", **dict.fromkeys(walls, "#")}
        self.write("field.txt", "".join("".join(marks.get((x, y), ".") for x in range(21)) + "\n" for y in range(21)))

    def words(self, points, runs=1):
        rows = [f"{run},{i / 2},{x},{y}\n" for run in range(runs) for i, (x, y) in enumerate(points)]
        return ["runs", self.write("r.csv", "run,time,x,y\n" + "".join(rows)), "--levels", "field.txt"]

    def check_mended(self, way, world, fault, runs=1):
        words = self.words([world(x, y) for x, y in way], runs)
        self.refused(words, fault)
        advice = self.attempt(*words).stderr.split("they fit with")[1].split("(if")[0]
        flags = [f"--{flag}={value}" for flag, value in re.findall(r"--(\w+)[ =]'?([^ '\n]+)", advice)]
        rows = table(self.ok(*words, *flags))
        self.assertEqual([(float(row["x"]), float(row["y"])) for row in rows], way * runs)

    def test_the_start_gives_it_away(self):
        self.level((4, 3), (15, 12))
        for fault, world in [("mirrored", lambda x, y: (21 - x, y)), ("mirrored", lambda x, y: (x, 21 - y)),
                             ("turned", lambda x, y: (21 - x, 21 - y)), ("turned", lambda x, y: (21 - y, x)),
                             ("other units", lambda x, y: (x / 2, y / 2)),
                             ("other units", lambda x, y: (x / 4, (21 - y) / 4))]:
            with self.subTest(fault):
                self.check_mended(self.WAY, world, fault)

    def test_with_the_start_in_the_middle_the_ends_do(self):
        self.level((10, 3), (15, 12))
        self.check_mended(self.WAY[6:], lambda x, y: (21 - x, y), "mirrored", runs=5)
        self.ok(*self.words([(21 - x, y) for x, y in self.WAY[6:]]))

    def test_or_a_few_samples_in_walls(self):
        self.level((10, 3), (10, 18), walls=[(5, 6), (5, 7), (5, 8)])
        way = self.WAY[6:] + [(x + 0.5, 12.5) for x in range(14, 9, -1)] + [(10.5, y + 0.5) for y in range(13, 19)]
        self.check_mended(way, lambda x, y: (21 - x, y), "mirrored")

    def test_a_mirror_about_the_worlds_origin_is_found(self):
        self.level((4, 3), (15, 12))
        self.write_json("field.level.json", {"origin": [-12, 0]})
        self.check_mended(self.WAY, lambda x, y: (12 - x, y), "mirrored")

    def test_runs_that_miss_both_the_start_and_the_target_are_refused(self):
        self.level((4, 3), (15, 12))
        self.refused(self.words([(x + 3, y + 5) for x, y in self.WAY], runs=5), "neither begin at its start")

    def test_the_user_has_the_last_word(self):
        self.level((4, 3), (15, 12))
        words = self.words([(21 - x, y) for x, y in self.WAY])
        self.refused(words, "--units cells --flip none")
        self.assertEqual(table(self.ok(*words, "--units", "cells", "--flip", "none"))[0]["x"], "16.5")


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
