"""The forecast for people. Every run here is a bot's or a script's, standing in for theirs."""

import json
import math
import re

from drawing import field, text
from harness import MUSEUM, Case, main

FIRST_PERSON = {"field_of_view": 90, "sight": 30, "speed": 4}
CORRIDOR = ["S" + "." * 58 + "T"] + ["." * 60] * 3
# Bots that all take the same time.
STEADY = {"personas": [{"name": "a", "spread": {}, "traits": {"pauses": 0, "unevenness": 0, "first_thought": 0,
                                                              "thought": 0, "wobble": 0}}]}


def width(ends):
    return ends[1] / ends[0]


class Forecasts(Case):
    def play(self, rows, rules=FIRST_PERSON, *options):
        self.write("levels/level.txt", text(rows))
        self.write_json("rules.json", rules)
        self.printed = self.ok("playtest", "levels/level.txt", "--rules", "rules.json", "-o", "out", *options)
        [level] = self.summary()["levels"]
        return level

    def steady_cast(self, low, high):
        fitted = {**json.loads(self.ok("cast"))["fitted"], "time_low": low, "time_high": high}
        return self.write_json("cast.json", {**STEADY, "fitted": fitted})

    def people(self, seconds, count, spread=0.3):
        """Scripts that walk the corridor in about so long."""
        rows = ["run,player,level,t,x,y,finished"]
        for run in range(count):
            own = seconds * math.exp(spread * math.sin(7 * run))
            rows += [f"r{run},p{run},level,{own * x / 59:.3f},{x + 0.5},0.5,1" for x in range(60)]
        return self.write("people.csv", "\n".join(rows))

    def test_the_time_that_collecting_takes_is_not_stretched(self):
        level = self.play(CORRIDOR, {**FIRST_PERSON, "find_time": 100}, "--cast", self.steady_cast(1, 4))
        walk = level["bots"]["seconds_by"]["50%"] - 100
        for end, factor in zip(level["forecast"]["median_time"], (1, 4)):
            self.assertAlmostEqual(end, 100 + factor * walk, delta=3)

    def test_bots_that_finish_where_people_do_not_are_not_trusted(self):
        """The scripts take as long as the bots, by the same way, and stop just short of the target."""
        self.play(CORRIDOR, FIRST_PERSON, "--runs", 40)
        rows = self.read("out/runs.csv").replace("bot-persona", "script").splitlines()
        column = rows[0].split(",").index("finished")
        self.write("finishers.csv", "\n".join(rows))
        short = [row.split(",") for row in rows[1:] if float(row.split(",")[4]) < 57]
        unfinished = [",".join([*cells[:column], "0", *cells[column + 1:]]) for cells in short]
        self.write("quitters.csv", "\n".join([rows[0], *unfinished]))
        self.ok("cast", "-o", "cast.json")
        for people, good in [("finishers.csv", True), ("quitters.csv", False)]:
            self.play(CORRIDOR, FIRST_PERSON, "--cast", "cast.json", "--people", people)
            self.assertEqual(self.summary()["trust"]["good"], good, people)

    def test_the_range_is_the_bots_median_times_what_the_cast_has_missed_by(self):
        level = self.play(CORRIDOR, FIRST_PERSON, "--cast", self.steady_cast(1, 4))
        median = level["bots"]["seconds_by"]["50%"]
        for end, factor in zip(level["forecast"]["median_time"], (1, 4)):
            self.assertAlmostEqual(end / median, factor, delta=0.01 * factor)
        self.assertEqual(level["forecast"]["unlike"], [])

    def test_it_comes_first_and_its_words_hold_its_figures(self):
        level = self.play(CORRIDOR, FIRST_PERSON, "--cast", self.steady_cast(2, 3))
        sentence = level["forecast"]["sentence"]
        self.assertEqual(self.printed.splitlines()[1].strip(), sentence)
        self.assertLess(self.read("out/report.html").index(sentence), self.read("out/report.html").index("of the bots"))
        low, high = map(float, re.search(r"takes (\d+) s to (\d+) s", sentence).groups())
        for said, figure in zip((low, high), level["forecast"]["median_time"]):
            self.assertAlmostEqual(said, figure, delta=2.5)

    def test_few_runs_widen_it(self):
        many, few = (self.play(CORRIDOR, FIRST_PERSON, "--runs", runs)["forecast"] for runs in (200, 2))
        self.assertGreater(width(few["median_time"]), 1.2 * width(many["median_time"]))
        self.assertLess(few["finished"][0], many["finished"][0] - 0.2)

    def test_a_limit_that_only_bots_may_beat_leaves_the_share_in_doubt(self):
        level = self.play(CORRIDOR, {**FIRST_PERSON, "time_limit": 25}, "--cast", self.steady_cast(1, 4))
        self.assertEqual(level["bots"]["finished"], 1)
        self.assertEqual((level["forecast"]["median_time"][1], level["forecast"]["finished"]), (25, [0, 1]))
        self.assertIn("may not finish", level["forecast"]["sentence"])

    def test_people_who_are_quicker_than_bots_may_finish_where_no_bot_does(self):
        slow = json.loads(self.read(self.steady_cast(0.1, 0.2)))
        slow["personas"][0]["traits"]["pace"] = 0.3
        level = self.play(CORRIDOR, {**FIRST_PERSON, "time_limit": 40}, "--cast", self.write_json("slow.json", slow))
        self.assertEqual(level["bots"]["finished"], 0)
        self.assertGreater(level["forecast"]["finished"][1], 0.8)

    def test_nobody_is_expected_to_finish_what_cannot_be_finished(self):
        for rows, rules in [(["S.#.T"], {}), (CORRIDOR, {"time_limit": 5})]:
            forecast = self.play(rows, rules, "--runs", 5)["forecast"]
            self.assertEqual((forecast["finished"], forecast["sentence"]),
                             ([0, 0], "Forecast for people: nobody can finish."))

    def test_people_on_the_level_narrow_it_round_their_own_time(self):
        cast = ["--cast", self.steady_cast(1, 4)]
        alone = self.play(CORRIDOR, FIRST_PERSON, *cast)["forecast"]["median_time"]
        few, many = (self.play(CORRIDOR, FIRST_PERSON, *cast, "--people", self.people(45, count))["forecast"]
                     ["median_time"] for count in (4, 40))
        self.assertTrue(width(alone) > width(few) > width(many))
        self.assertTrue(many[0] < 45 < many[1] and width(many) < 1.2, many)

    def test_people_who_differ_widely_narrow_it_less(self):
        alike, unlike = (self.play(CORRIDOR, FIRST_PERSON, "--cast", self.steady_cast(1, 4), "--people",
                                   self.people(60, 20, spread))["forecast"]["median_time"] for spread in (0.1, 1.2))
        self.assertGreater(math.log(width(unlike)), 2 * math.log(width(alike)))

    def test_people_overrule_a_forecast_that_is_far_off(self):
        forecast = self.play(CORRIDOR, FIRST_PERSON, "--cast", self.steady_cast(1, 1.2), "--people",
                             self.people(150, 10))["forecast"]
        self.assertTrue(forecast["median_time"][0] < 150 < forecast["median_time"][1], forecast)

    def test_a_fit_narrows_it_on_a_level_that_nobody_has_played(self):
        longer = ["S" + "." * 88 + "T"] + ["." * 90] * 3
        before = self.play(longer)["forecast"]["median_time"]
        self.write("levels/level.txt", text(CORRIDOR))
        self.ok("fit", self.people(40, 30), "--levels", "levels", "--rules", "rules.json", "-o", "fitted.json")
        after = self.play(longer, FIRST_PERSON, "--cast", "fitted.json")["forecast"]["median_time"]
        self.assertLess(width(after), 0.8 * width(before))
        self.assertTrue(after[0] < 60 < after[1], after)
        elsewhere = self.play(longer, {**FIRST_PERSON, "sight_rule": "window"}, "--cast", "fitted.json")["forecast"]
        self.assertGreater(width(elsewhere["median_time"]), 0.95 * width(before))
        self.assertIn("camera above", elsewhere["unlike"][0])

    def test_it_says_how_a_level_is_unlike_the_recordings(self):
        for rows, rules, options, words in [
                (CORRIDOR, {}, [], "all round"),
                (CORRIDOR, {"move": "grid"}, [], "without a map"),
                (field(150, 150, S=[(1, 1)], T=[(9, 1)]), FIRST_PERSON, [], "open ground"),
                (["S" + "T" * 40] + ["." * 41], FIRST_PERSON, [], "40 targets"),
                (["S.T", "", "heights", "300"], FIRST_PERSON, [], "drops"),
                (CORRIDOR, FIRST_PERSON, ["--bot", "persona:pace=0.5"], "not been tested")]:
            with self.subTest(words):
                unlike = self.play(rows, rules, "--runs", 3, *options)["forecast"]["unlike"]
                self.assertIn(words, " ".join(unlike))
                self.assertIn(unlike[0], self.printed)

    def test_a_cast_is_untested_once_it_is_edited(self):
        cast = json.loads(self.ok("cast"))
        for pace, unlike in [(cast["personas"][0]["traits"]["pace"], 0), (0.2, 1)]:
            cast["personas"][0]["traits"]["pace"] = pace
            level = self.play(CORRIDOR, FIRST_PERSON, "--runs", 3, "--cast", self.write_json("cast.json", cast))
            self.assertEqual(len(level["forecast"]["unlike"]), unlike)

    def test_a_packed_cast_forecasts_as_its_json_does(self):
        self.ok("cast", self.steady_cast(2, 3), "--pack", "-o", "cast.packed")
        plain, packed = (self.play(CORRIDOR, FIRST_PERSON, "--runs", 9, "--cast", cast)["forecast"]
                         for cast in ("cast.json", "cast.packed"))
        self.assertEqual((packed, packed["unlike"]), (plain, []))

    def test_a_comparison_begins_with_the_forecast_of_each_version(self):
        longer = ["S" + "." * 118 + "T"] + ["." * 120] * 3
        old, new = (self.play(rows, {}, "--runs", 9)["forecast"] for rows in (CORRIDOR, longer))
        self.assertNotEqual(old["sentence"], new["sentence"])
        printed = self.ok("compare", self.write("a.txt", text(CORRIDOR)), self.write("b.txt", text(longer)),
                          "--runs", 9, "-o", "change")
        for words in printed, self.read("change/report.html"):
            places = [words.index(part) for part in (old["sentence"], new["sentence"], "The edit")]
            self.assertEqual(places, sorted(places))
            self.assertIn(new["unlike"][0], words)

    def test_people_beside_a_given_cast_move_its_forecast_on_other_levels(self):
        self.play(CORRIDOR, FIRST_PERSON, "--runs", 1)
        self.write("longer.txt", text(["S" + "." * 118 + "T"] + ["." * 120] * 3))
        self.ok("playtest", "longer.txt", "--rules", "rules.json", "--cast", self.steady_cast(0.8, 1.2), "--people",
                self.people(60, 20), "--levels", "levels", "-o", "out")
        low, high = self.summary()["levels"][0]["forecast"]["median_time"]
        self.assertTrue(low < 120 < high < 2 * low, (low, high))

    def test_robots_forecast_nothing(self):
        printed = self.ok("playtest", MUSEUM, "--bot", "classic", "--runs", 3, "-o", "out")
        self.assertNotIn("the forecast", printed)
        self.assertIsNone(self.summary()["levels"][0]["forecast"])


if __name__ == "__main__":
    main()
