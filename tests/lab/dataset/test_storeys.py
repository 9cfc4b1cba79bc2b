"""Logs on levels with storeys. The runs are bots' or scripted, and are written as engines would."""

import json
import math
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import PROGRAM, Case, main, table, walk

HOUSE = Path("examples/levels/townhouse.obj").resolve()
Point = tuple[float, float, float]


def quad(*corners: Point) -> str:
    return "".join(f"v {x} {y} {z}\n" for x, y, z in corners) + "f -4 -3 -2 -1\n"


def slab(left: float, top: float, right: float, bottom: float, low: float = 0, rise: float = 0) -> str:
    """With y up. It rises along x."""
    return quad((left, low, top), (right, low + rise, top), (right, low + rise, bottom), (left, low, bottom))


def wall(left: float, top: float, right: float, bottom: float, high: float) -> str:
    return quad((left, 0, top), (right, 0, bottom), (right, high, bottom), (left, high, top))


def z_up(mesh: str) -> str:
    return re.sub(r"(?m)^v (\S+) (\S+) (\S+)", lambda m: f"v {m[1]} {-float(m[3]):g} {m[2]}", mesh)


# Two halls of 20 x 6, one 3 above the other. A ramp rises from (30, 0, 1) to the upper one, and a
# lane beside it leads to the lower one.
HALLS = (slab(0, 0, 34, 6) + slab(0, 0, 20, 6, 3) + slab(20, 0, 30, 2, 3, -3) + wall(0, 0, 0, 6, 6)
         + wall(20, 2, 30, 2, 6) + quad((20, 3, 2), (20, 3, 6), (20, 6, 6), (20, 6, 2)))
PLACES = {"start": [32, 0, 3], "targets": [[2, 3, 4]]}
UPSTAIRS = [(32, 0, 3), (32, 0, 1), (30, 0, 1), (20, 3, 1), (18, 3, 1), (18, 3, 4), (2, 3, 4)]
DOWNSTAIRS = [(32, 0, 3), (32, 0, 4), (18, 0, 4), (2, 0, 4)]


def along(corners) -> list[Point]:
    """A point every metre or so."""
    points = [corners[0]]
    for a, b in zip(corners, corners[1:]):
        steps = math.ceil(math.dist(a, b))
        points += [tuple(p + (q - p) * i / steps for p, q in zip(a, b)) for i in range(1, steps + 1)]
    return points


def log_of(runs, change=lambda x, y, z: (x, y, z), header: str = "x,y,z") -> str:
    """`runs` has the points of each by its name, which come four times a second."""
    return f"attempt,time,{header}\n" + "".join(
        f"{name},{i / 4}," + ",".join(f"{n:.4f}" for n in change(*point)) + "\n"
        for name, points in runs.items() for i, point in enumerate(points))


def feet(row) -> Point:
    """In a file with y up."""
    return float(row["x"]), float(row["z"]), float(row["y"])


class Storeys(Case):
    def laid(self, log: str, *flags):
        return table(self.ok("runs", self.write("log.csv", log), "--levels", "levels", *flags))

    def assert_lies_at(self, rows, runs, within: float = 0.15, share: float = 1):
        points = [point for run in runs.values() for point in run]
        self.assertEqual(len(rows), len(points))
        right = sum(math.dist(feet(row), point) <= within for row, point in zip(rows, points))
        self.assertGreaterEqual(right, share * len(points))

    def endings(self, rows):
        return {row["run"]: row["finished"] for row in rows}


class Townhouse(Storeys):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([PROGRAM, "playtest", HOUSE, "--runs", "6", "-o", folder], check=True, capture_output=True)
            cls.written = Path(folder, "runs.csv").read_text()
        cls.runs = {}
        for row in table(cls.written):
            cls.runs.setdefault(row["run"].replace("bot-persona-", "r"), []).append(feet(row))

    def setUp(self):
        super().setUp()
        (self.folder / "levels").mkdir()
        shutil.copy(HOUSE, self.folder / "levels")

    def test_runs_are_written_in_the_files_coordinates_with_z_for_height(self):
        self.assertTrue(self.written.startswith("run,player,level,t,x,y,z,finished,heading\n"))
        for points in self.runs.values():
            self.assertLess(math.dist(points[0], (12, 0, 14.4)), 0.2)
        self.assertLessEqual({0, 3.2, 6.4}, {round(y, 1) for points in self.runs.values() for _, y, _ in points})

    def test_the_table_reads_back_as_it_was_written(self):
        self.assertEqual(self.laid(self.written), table(self.written))
        self.assertEqual(self.warnings, "")
        self.assertEqual(table(self.ok("runs", "log.csv")), table(self.written))

    def test_outcomes_are_worked_out_as_they_were_played(self):
        rows = self.laid(self.written, "--columns", "finished=")
        self.assertEqual(self.endings(rows), self.endings(table(self.written)))

    def test_feet_middles_and_cameras_come_back_on_the_same_floors(self):
        for lift in (0, 0.9, 1.7):
            with self.subTest(lift):
                self.assert_lies_at(self.laid(log_of(self.runs, lambda x, y, z: (x, y + lift, z))), self.runs)
                self.assertNotIn("took", self.warnings)

    def test_each_engines_axes_and_units_are_found(self):
        for words, change in {"(-x, y, z) for": lambda x, y, z: (-x, y + 1, z),
                              "(x, y, -z) for": lambda x, y, z: (x, y + 1.6, -z),
                              "(x, z, y) times 0.01": lambda x, y, z: (100 * x, 100 * z, 100 * y + 88),
                              "(y, z, -x) times 0.01": lambda x, y, z: (-100 * z, 100 * x, 100 * y)}.items():
            with self.subTest(words):
                self.assert_lies_at(self.laid(log_of(self.runs, change)), self.runs)
                self.assertIn(words, self.warnings)

    def test_a_log_with_no_height_is_followed_from_the_start(self):
        rows = self.laid(log_of(self.runs, lambda x, y, z: (x, z), "x,z"))
        # Nothing shows how far up a ladder or down a fall a player is.
        self.assert_lies_at(rows, self.runs, within=0.5, share=0.97)
        self.assertEqual(list(self.endings(rows).values()), list(self.endings(table(self.written)).values()))

    def test_a_log_of_another_level_is_refused(self):
        log = self.write("log.csv", log_of(self.runs, lambda x, y, z: (x + 40, y, z + 13)))
        self.refused(["runs", log, "--levels", "levels"], "neither begin at its start, (12.0, 0.0, 14.4)")
        self.refused(["runs", log, "--levels", "levels", "--units", "world"],
                     "log.csv:2", "is at (52.0, 0.0, 27.4), beyond all floors")


class Halls(Storeys):
    def setUp(self):
        super().setUp()
        self.write("levels/halls.obj", HALLS)
        self.write_json("levels/halls.level.json", PLACES)
        self.runs = {"up": along(UPSTAIRS), "down": along(DOWNSTAIRS)}

    def crowd(self) -> str:
        """Five on each storey, each a little to the side of the last."""
        return self.write("crowd.csv", log_of({f"{name}{i}": [(x, y, z + i / 20) for x, y, z in points]
                                               for name, points in self.runs.items() for i in range(5)}))

    def test_a_target_is_not_found_from_the_storey_under_it(self):
        for log in (log_of(self.runs, lambda x, y, z: (x, y + 1.6, z)),
                    log_of(self.runs, lambda x, y, z: (x, z), "x,z")):
            rows = self.laid(log)
            self.assert_lies_at(rows, self.runs)
            self.assertEqual(self.endings(rows), {"up": "1", "down": "0"})

    def test_a_file_with_z_up_keeps_its_own_axes(self):
        self.write("levels/halls.obj", z_up(HALLS))
        self.write_json("levels/halls.level.json", {"up": "z", "start": [32, -3, 0], "targets": [[2, -4, 3]]})
        log = log_of(self.runs, lambda x, y, z: (x, -z, y + 0.9, 30), "x,y,z,heading")
        rows = self.laid(log)
        self.assert_lies_at([{**row, "y": -float(row["y"])} for row in rows], self.runs)
        self.assertEqual({row["heading"] for row in rows}, {"30"})

    def test_the_tables_own_header_may_have_y_up_too(self):
        log = "run,player,level,t,x,y,z\n" + "".join(
            f"a,b,halls,{i / 4},{x},{y},{z}\n" for i, (x, y, z) in enumerate(self.runs["up"]))
        self.assert_lies_at(self.laid(log), {"a": self.runs["up"]})

    def test_players_of_different_heights_and_one_who_crouches_stand_on_the_floor(self):
        runs = {"tall": self.runs["up"], "short": self.runs["up"]}
        log = log_of({"tall": [(x, y + (1.0 if x < 8 else 1.9), z) for x, y, z in runs["tall"]],
                      "short": [(x, y + 1.3, z) for x, y, z in runs["short"]]})
        self.assert_lies_at(self.laid(log), runs)

    def test_a_player_who_brushes_a_wall_is_not_in_it(self):
        self.laid(log_of({"a": along([(32, 0, 3), (29, 0, 2.1), (21, 0, 2.1), (0.1, 0, 2.1), (0.1, 0, 5.9)])}))
        self.assertNotIn("walls", self.warnings)

    def test_with_no_height_and_no_start_to_go_by_the_storey_is_asked_for(self):
        log = self.write("log.csv", log_of({"a": along([(16, 0, 4), (2, 0, 4)])}, lambda x, y, z: (x, z), "x,z"))
        self.refused(["runs", log, "--levels", "levels", "--units", "world"],
                     "log.csv:", "has no height", "another storey", "log all three axes")

    def test_a_teleporter_makes_a_jump(self):
        self.write_json("levels/halls.level.json", {**PLACES, "teleporters": [{"at": [10, 0, 4], "to": [10, 3, 4]}]})
        points = along([(32, 0, 3), (32, 0, 4), (10, 0, 4)]) + along([(9, 3, 4), (2, 3, 4)])
        rows = self.laid(log_of({"a": points}), "--sample-time", 0.05)
        self.assertEqual({round(float(row["z"])) for row in rows}, {0, 3})

    def test_a_teleporter_shows_the_storey_of_a_log_with_no_height(self):
        self.write_json("levels/halls.level.json", {**PLACES, "teleporters": [{"at": [25, 0, 4], "to": [10, 3, 4]}]})
        runs = {"a": along([(32, 0, 3), (32, 0, 4), (25, 0, 4)]) + along([(10, 3, 4), (2, 3, 4)])}
        self.assert_lies_at(self.laid(log_of(runs, lambda x, y, z: (x, z), "x,z")), runs)

    def test_a_fall_in_a_log_of_every_frame_is_no_teleport(self):
        self.write("levels/halls.obj", slab(0, 0, 20, 6) + slab(0, 0, 6, 6, 3) + wall(0, 0, 0, 6, 6))
        self.write_json("levels/halls.level.json", {"start": [1, 3, 3], "targets": [[11, 0, 3]]})
        rows = self.laid("time,x,z\n" + "".join(f"{i / 60},{1 + i / 15},3\n" for i in range(151)))
        self.assertEqual([rows[0]["z"], rows[-1]["z"], self.warnings], ["3", "0", ""])

    def test_a_log_that_fits_in_two_mirrored_ways_is_asked_about(self):
        self.write("levels/halls.obj", slab(2, -3, 22, 3) + wall(2, -3, 2, 3, 3))
        self.write_json("levels/halls.level.json", {"start": [4, 0, 0], "targets": [[20, 0, 0]]})
        runs = {"a": along([(4, 0, 0), (12, 0, 1.5), (20, 0, 0)])}
        log = log_of(runs, lambda x, y, z: (-x, y, z))
        asked = self.attempt("runs", self.write("log.csv", log), "--levels", "levels").stderr
        self.assertIn("fits in two ways", asked)
        flags = re.search(r"\(-x, y, z\), by (.*? --flip \w+)", asked)[1]
        self.assert_lies_at(self.laid(log, *flags.split()), runs)

    def test_a_table_in_columns_and_rows_is_laid_by_them(self):
        self.write("levels/halls.obj", slab(100, 50, 120, 56) + wall(100, 50, 100, 56, 3))
        self.write_json("levels/halls.level.json", {"start": [1, 1], "targets": [[9, 1]]})
        for player in ("bot-persona-1", "scripted"):
            log = self.write_runs("log.csv", walk("a", player, "halls", [(x, 1) for x in range(1, 10)]))
            self.assert_lies_at(self.laid(self.read(log)), {"a": [(100.5 + x, 0, 51.5) for x in range(1, 10)]})

    def test_a_scene_in_centimetres_is_sampled_and_matched_by_the_metre(self):
        self.write("levels/halls.obj", re.sub(r"(?m)^v .*", lambda m: re.sub(r" \S+", r"\g<0>e2", m[0]), HALLS))
        self.write_json("levels/halls.level.json",
                        {"units": "cm", "start": [3200, 0, 300], "targets": [[200, 300, 400]]})
        log = self.write("log.csv", log_of({z: along([(32, 0, z), (2.5, 0, z)]) for z in (3, 3.5)},
                                           lambda *point: [100 * n for n in point]))
        for flags, apart in [([], 0), (["--tolerance", 10], 1)]:
            found = json.loads(self.ok("distance", log, "--levels", "levels", "--metric", "lcss", "--json", *flags))
            self.assertEqual(found["distances"][0][1], apart)
        self.ok("styles", log, "--levels", "levels", "-o", "out")
        self.assertEqual({row["distance"] for row in table(self.read("out/styles.csv"))}, {"30"})

    def test_a_fitted_cast_has_rules_in_the_scenes_units(self):
        rules = self.write_json("rules.json", {"time_limit": 2})
        log = self.write("log.csv", log_of({z: along([(32, 0, 3), (24, 0, z)])[:9] for z in (3, 4, 5)}))
        said = self.ok("fit", log, "--levels", "levels", "--rules", rules, "-o", "cast.json")
        rules = json.loads(self.read("cast.json"))["rules"]
        self.assertEqual([rules[key] for key in ("speed", "height", "cell_size")], [5, 1.8, 1])
        for speed in re.findall(r"Moves at up to (\S+) units a second", said) or [0]:
            self.assertAlmostEqual(float(speed), 4, delta=0.8)

    def test_speed_is_in_the_files_units(self):
        self.laid(log_of(self.runs))
        self.assertNotIn("speed", self.warnings)
        self.laid(log_of({name: points[::2] for name, points in self.runs.items()}))
        self.assertRegex(self.warnings, r"taken from the runs on \"halls\": (7\.\d|8) units/s")

    def test_a_flat_level_beside_a_scene_has_no_height(self):
        self.write("levels/lane.txt", "S....T\n")
        self.ok("playtest", "levels/lane.txt", "levels/halls.obj", "--runs", 2, "-o", "out")
        rows = table(self.read("out/runs.csv"))
        self.assertEqual({(row["level"], row["z"] != "") for row in rows}, {("lane", False), ("halls", True)})
        self.assertEqual(self.laid(self.read("out/runs.csv")), rows)

    def test_the_same_walk_on_two_storeys_is_two_routes(self):
        log = self.write("two.csv", log_of({y: along([(16, y, 4), (2, y, 4)]) for y in (0, 3)}))
        for flags in ([], ["--levels", "levels"]):
            for metric, apart in {"dtw": 45, "euclidean": 45, "frechet": 3, "hausdorff": 3, "lcss": 1}.items():
                with self.subTest(metric=metric, flags=flags):
                    found = json.loads(self.ok("distance", log, "--up", "y", "--metric", metric, "--json", *flags))
                    self.assertAlmostEqual(found["distances"][0][1], apart, 3)
        found = json.loads(self.ok("distance", log, "--levels", "levels", "--paths", "voronoi",
                                   "--metric", "frechet", "--json"))
        self.assertTrue(2.99 < found["distances"][0][1] < 4)

    def test_styles_tell_the_storeys_apart_and_measure_in_units(self):
        self.ok("styles", self.crowd(), "--levels", "levels", "--metric", "dtw", "--styles", 2, "-o", "out")
        rows = table(self.read("out/styles.csv"))
        self.assertEqual(len({(row["run"][:-1], row["style"]) for row in rows}), 2)
        self.assertEqual({row["distance"] for row in rows if row["run"].startswith("down")}, {"31"})

    def test_a_walk_down_a_corridor_covers_it_and_not_the_one_above(self):
        self.write("levels/halls.obj", slab(0, 0, 40, 1.4) + slab(0, 0, 40, 1.4, 3) + wall(0, 0, 0, 1.4, 6))
        self.write_json("levels/halls.level.json", {"start": [1, 3, 0.7], "targets": [[39, 0, 0.7]]})
        log = self.write("log.csv", log_of({"a": along([(0.5, 0, 0.7), (39.5, 0, 0.7)])}))
        self.ok("styles", log, "--levels", "levels", "-o", "out")
        self.assertAlmostEqual(float(table(self.read("out/styles.csv"))[0]["points_covered"]), 0.5, delta=0.05)

    def test_a_model_has_states_on_each_storey_and_its_walks_keep_to_the_floors(self):
        self.ok("hmm", self.crowd(), "--levels", "levels", "--states", 8, "--samples", 3, "-o", "out")
        states = [feet(row) for row in table(self.read("out/states.csv"))]
        self.assertEqual({round(y) for x, y, z in states if x < 15}, {0, 3})
        rows = table(self.read("out/samples.csv"))
        for x, y, z in map(feet, rows):
            ramp = [0.3 * (30 - x)] if 20 < x < 30 and z < 2 else []
            self.assertLess(min(abs(y - height) for height in [0, 3, *ramp]), 0.2)
        self.assertLess(math.dist(feet(rows[-1]), (2, 3, 4)), 0.2)
        self.ok("hmm", "crowd.csv", "--levels", "levels", "--model", "out/model.json", "--samples", 0, "-o", "again")
        self.assertEqual([row["run"] for row in table(self.read("again/ranking.csv"))],
                         [row["run"] for row in table(self.read("out/ranking.csv"))])

    def test_shards_give_the_same_runs(self):
        words = ["playtest", "levels/halls.obj", "--runs", 4]
        self.ok(*words, "-o", "whole")
        for shard in ("1/2", "2/2"):
            self.ok(*words, "--shard", shard, "-o", "parts")
        self.ok("merge", "parts", "-o", "merged")
        self.assertEqual(self.read("merged/runs.csv"), self.read("whole/runs.csv"))


class Loft(Storeys):
    """A ladder at (14, 3) leads up to a loft, which can be walked under. The logs have no height."""

    def setUp(self):
        super().setUp()
        self.write("levels/loft.obj", slab(0, 0, 20, 6) + slab(14, 0, 20, 6, 3) + wall(20, 0, 20, 6, 6)
                   + "o ladder\n" + wall(13.95, 2.7, 13.95, 3.3, 3))
        self.write_json("levels/loft.level.json", {"start": [2, 0, 3], "targets": [[18, 3, 3]]})

    def log(self, seconds: float, beyond=((18, 0, 3),), side: float = 3, finished: str = "") -> str:
        """Of a player who stops for so long at x = 14."""
        points = along([(2, 0, 3), (14, 0, side)]) + [(14, 0, side)] * int(4 * seconds)
        points += along([(14, 0, side), *beyond])[1:]
        if finished:
            return log_of({"a": points}, lambda x, y, z: (x, z, int(finished)), "x,z,finished")
        return log_of({"a": points}, lambda x, y, z: (x, z), "x,z")

    def heights(self, log: str):
        """Those of the samples that are well past the ladder, and how the run ended."""
        rows = self.laid(log, "--units", "world")
        return {round(float(row["z"])) for row in rows if float(row["x"]) > 14.9}, rows[-1]["finished"]

    def test_a_stay_at_the_rungs_is_a_climb_however_fast_the_games_ladders_are(self):
        for seconds in (1, 1.75, 4):
            with self.subTest(seconds):
                self.assertEqual(self.heights(self.log(seconds)), ({3}, "1"))

    def test_whoever_walks_by_or_stops_elsewhere_stays_below(self):
        self.assertEqual(self.heights(self.log(0)), ({0}, "0"))
        self.assertEqual(self.heights(self.log(1.75, side=1)), ({0}, "0"))

    def test_a_climb_is_followed_when_the_player_comes_down_again(self):
        self.assertEqual(self.heights(self.log(1.75, [(16, 0, 3), (16, 0, 1), (8, 0, 1)])), ({3}, "0"))

    def test_a_recorded_finish_shows_the_storey(self):
        for seconds in (0, 20):
            with self.subTest(seconds):
                self.assertEqual(self.heights(self.log(seconds, finished="1")), ({3}, "1"))

    def test_a_stay_that_may_or_may_not_be_a_climb_is_refused_with_a_line(self):
        for seconds in (0.5, 20):
            with self.subTest(seconds):
                self.refused(["runs", self.write("log.csv", self.log(seconds)), "--levels", "levels", "--units",
                              "world"], "log.csv:", "another storey")


class Heights(Storeys):
    def test_on_level_text_samples_take_their_floors_height(self):
        self.write("levels/terrace.txt", "S...\n...T\n\nheights\n0000\n1111\n")
        log = self.write("log.csv", "attempt,time,x,y\n" + "".join(
            f"{y},{x},{x + 0.5},{y + 0.5}\n" for y in (0, 1) for x in range(4)))
        found = json.loads(self.ok("distance", log, "--levels", "levels", "--metric", "hausdorff", "--json"))
        self.assertAlmostEqual(found["distances"][0][1], math.hypot(1, 0.25), 4)
        self.assertNotIn("z", self.laid(self.read(log))[0])


if __name__ == "__main__":
    main()
