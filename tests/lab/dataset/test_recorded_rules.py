"""Recorded runs beside the rules: times, endings, and rules that differ. All the runs are scripted."""

import json
import random
from pathlib import Path

from harness import HEADER, Case, main, table
from serving import PLAY, Participant, Served

LINE = "S" + "." * 58 + "T\n"
STILL = Path("tests/cases/log-still-player-finished").resolve()
CAST = '{"personas": [{"name": "A"}]}'


def along(run, cells=60, step=0.5, stands=0, logged=True):
    """A walk east from the start, with so many seconds of standing at its 20th cell."""
    times = [(x * step + stands * (x > 20), x) for x in range(cells)]
    if logged:
        times += [(20 * step + i * step, 20) for i in range(1, round(stands / step) + 1)]
    return [(run, run, "line", round(t, 3), x + 0.5, 0.5) for t, x in sorted(times)]


class OnALine(Case):
    def setUp(self):
        super().setUp()
        self.write("levels/line.txt", LINE)

    def words(self, command, rows, **rules):
        return [command, self.write_runs("r.csv", rows), "--levels", "levels",
                "--rules", self.write_json("rules.json", rules)]

    def fit(self, rows, **rules):
        self.ok(*self.words("fit", rows, **rules), "-o", "cast.json")
        return json.loads(self.read("cast.json"))


class Times(OnALine):
    def measured(self, rows):
        self.ok(*self.words("styles", rows), "-o", "out")
        [row] = table(self.read("out/styles.csv"))
        return float(row["distance"]), float(row["time"])

    def test_thinking_stays_on_the_clock_whether_or_not_it_is_logged(self):
        for logged in [True, False]:
            self.assertEqual(self.measured(along("a", stands=100, logged=logged)), (59, 129.5))
            self.assertEqual(self.warnings, "")

    def test_the_report_gives_the_whole_time(self):
        self.ok("playtest", "levels/line.txt", "--people", self.write_runs("r.csv", along("a", stands=100.5)),
                "--cast", self.write("cast.json", CAST), "--runs", 2, "-o", "out")
        self.assertEqual(self.summary()["levels"][0]["people"]["seconds_by"]["50%"], 130)

    def test_a_silence_stays_on_the_clock_even_if_standing_is_logged(self):
        rows = [(*row[:3], row[3] + 300 * (row[4] > 40), *row[4:]) for row in along("a", stands=5)]
        self.assertEqual((self.measured(rows), self.warnings), ((59, 334.5), ""))

    def test_the_report_counts_the_pauses_that_the_log_states(self):
        self.write("r.csv", "t,x,y,paused\n0,0.5,0.5,0\n1,1.5,0.5,1\n9,1.5,0.5,1\n60,1.5,0.5,0\n61,2.5,0.5,0\n")
        self.ok("playtest", "levels/line.txt", "--people", "r.csv", "--cast", self.write("cast.json", CAST),
                "--runs", 2, "-o", "out")
        self.assertEqual(self.summary()["levels"][0]["interruptions"], {"gaps": 0, "pauses": 1, "teleports": 0})

    def test_a_long_think_leaves_the_fitted_pace_alone(self):
        def pace(rows):
            return self.fit(rows, speed=4)["personas"][0]["traits"]["pace"]

        chance = random.Random(1)
        plain = pace([row for run in "abc" for row in along(run)])
        silent = [row for run in "abc" for row in along(run, stands=90, logged=False)]
        shaky = [(*row[:4], row[4] + chance.uniform(-0.02, 0.02), row[5])
                 for run in "abc" for row in along(run, stands=90)]
        for rows in [silent, shaky]:
            self.assertAlmostEqual(pace(rows) / plain, 1, delta=0.15)


class Endings(OnALine):
    def gave_up(self, rows, **rules):
        self.ok(*self.words("runs", rows, **rules))
        return "given up" in self.warnings

    def test_a_run_that_met_the_time_limit_was_not_given_up(self):
        rows = along("a", cells=41, stands=40) + along("b")
        self.assertFalse(self.fit(rows, time_limit=60)["fitted"]["patience"])
        self.assertTrue(self.fit(rows, time_limit=90)["fitted"]["patience"])

    def test_nor_if_it_was_logged_seldom_or_only_from_its_first_move(self):
        self.assertFalse(self.gave_up(along("a", cells=12, step=5), time_limit=60))
        self.assertFalse(self.gave_up([(*row[:3], row[3] + 10, *row[4:]) for row in along("a", 51, 1)], time_limit=60))

    def test_runs_that_all_stop_at_one_time_show_the_limit(self):
        def stopped(*stands):
            return along("d") + [row for run, s in zip("abc", stands) for row in along(run, cells=41, stands=s)]

        self.assertFalse(self.gave_up(stopped(40, 40, 40)))
        self.assertIn("taken from the runs: 60 s", self.warnings)
        self.assertTrue(self.gave_up(stopped(40, 30, 20)))

    def finished(self, *points, claimed=False):
        self.write("r.csv", "time,x,y,finished\n" + "".join(f"{t},{x},{y},1\n" for t, (x, y) in enumerate(points)))
        flags = [] if claimed else ["--columns", "finished="]
        return table(self.ok("runs", "r.csv", "--levels", STILL / "room.txt", *flags))[0]["finished"] == "1"

    def test_a_player_who_never_moves_has_not_finished(self):
        rows = table(self.ok("runs", STILL / "still.csv", "--levels", STILL / "room.txt"))
        self.assertEqual({row["finished"] for row in rows}, {"0"})
        self.assertFalse(self.finished(*[(1.5, 1.5)] * 4, claimed=True))

    def test_nor_has_one_who_stops_short_creeps_or_turns_away(self):
        self.assertFalse(self.finished((1.5, 1.5), (3.4, 1.5), (3.4, 1.5), (3.4, 1.5)))
        self.assertFalse(self.finished((1.5, 1.5), (1.7, 1.5), (1.9, 1.5)))
        self.assertFalse(self.finished((1.5, 1.5), (2.9, 1.5), (1.9, 1.5)))

    def test_one_who_was_a_step_from_the_target_and_walking_to_it_has(self):
        self.assertTrue(self.finished((1.5, 1.5), (3.4, 1.5)))

    def test_a_level_on_which_most_claims_cannot_be_true_is_refused(self):
        rows = [f"{run},p,line,{t},0.5,0.5,1\n" for run in "abc" for t in (0, 1)]
        self.write("r.csv", f"{HEADER},finished\n" + "".join(rows))
        self.refused(["runs", "r.csv", "--levels", "levels"], "3 runs", "logged as finished")

    def test_a_door_that_most_runs_pass_without_a_key_is_refused(self):
        self.write_json("levels/line.level.json", {"doors": {"red": [30, 0]}})
        self.refused(self.words("runs", along("a") + along("b") + along("c")), "locked door", "3 of 3")


class Limits(OnALine):
    def test_a_speed_that_is_not_given_is_the_runs(self):
        self.assertEqual(self.fit(along("a", step=0.125))["rules"]["speed"], 8)

    def test_a_time_limit_that_is_not_given_leaves_room_for_the_runs(self):
        self.assertGreater(self.fit(along("a", stands=700))["rules"]["time_limit"], 729.5)

    def test_a_rule_that_most_runs_break_is_refused(self):
        self.refused(self.words("runs", along("a", step=0.125), speed=3), '"speed" is 3', "--time-unit")
        self.refused(self.words("runs", along("a"), time_limit=20), '"time_limit" is 20', "--time-unit")
        self.ok(*self.words("runs", along("a", step=0.125) + along("b") + along("c"), speed=3))
        self.assertIn("1 in all", self.warnings)

    def test_a_cast_for_another_way_of_moving_plays_by_the_rules_given(self):
        self.write_json("cast.json", {"rules": {"move": "grid"}, **json.loads(CAST)})
        self.ok("playtest", "levels/line.txt", "--cast", "cast.json", "--runs", 2, "-o", "out",
                "--rules", self.write_json("rules.json", {"move": "free"}))
        self.assertEqual(self.summary()["rules"]["move"], "free")


class DifferentRules(Served):
    def setUp(self):
        super().setUp()
        server = self.serve({"kind": "groups", "groups": [
            {"name": name, "steps": [{**PLAY, "rules": {"speed": speed}}]}
            for name, speed in [("slow", 2), ("fast", 5)]]})
        for _ in range(4):
            Participant(server).walk_east()
        server.stop()
        self.write("cast.json", CAST)

    def test_each_run_keeps_the_rules_that_it_was_played_under(self):
        runs = {row["run"]: row for row in table(self.ok("runs", "study.db"))}
        levels = {row["level"] for row in runs.values()}
        self.assertIn(levels, [{"hall", "hall (speed 5)"}, {"hall", "hall (speed 2)"}])
        for row in runs.values():
            # Five cells bring the target within reach.
            speed = 2 if float(row["t"]) > 2 else 5
            self.assertIn(row["level"], ["hall", f"hall (speed {speed})"])
        self.ok("playtest", "hall.txt", "--people", "study.db", "--cast", "cast.json", "--runs", 2, "-o", "out")
        [level] = self.summary()["levels"]
        self.assertEqual(level["people"]["runs"], 2)
        self.assertAlmostEqual(level["people"]["seconds_by"]["50%"], 5 / level["rules"]["speed"], delta=0.3)

    def test_a_new_level_takes_neither(self):
        words = ["playtest", self.write("new.txt", "S...T\n"), "--people", "study.db", "--runs", 2, "-o", "out"]
        self.refused([*words, "-q"], 'different values of the rule "speed"', "--rules")
        self.ok(*words, "--rules", self.write_json("rules.json", {"speed": 1}))
        self.assertEqual(self.summary()["levels"][0]["rules"]["speed"], 1)

    def test_the_export_offers_neither_as_the_rules_of_all(self):
        self.ok("export", "--db", "study.db", "-o", "out")
        self.assertEqual(sorted(json.loads(self.read("out/rules.json"))["speed"]), [2, 5])
        self.refused(["playtest", "hall.txt", "--people", "out/runs.csv", "--rules", "out/rules.json", "-o", "new"],
                     '"speed" has several values', "database")

    def test_the_export_names_the_levels_as_the_database_does(self):
        self.ok("export", "--db", "study.db", "-o", "out")
        self.assertEqual({row["run"]: row["level"] for row in table(self.read("out/runs.csv"))},
                         {row["run"]: row["level"] for row in table(self.ok("runs", "study.db"))})
        self.ok("playtest", "hall.txt", "--people", "out/runs.csv", "--cast", "cast.json", "--runs", 2, "-o", "new")
        self.assertEqual(self.summary("new")["levels"][0]["people"]["runs"], 2)


if __name__ == "__main__":
    main()
