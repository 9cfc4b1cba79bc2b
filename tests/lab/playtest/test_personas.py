"""Casts, understudy fit and findings. Bots stand in for people here."""

import json
import math
import re
from pathlib import Path

from harness import MUSEUM, Case, main

EXAMPLES = Path("examples").resolve()
CELLAR, MAP_IN_HAND = EXAMPLES / "levels/cellar.txt", EXAMPLES / "map-in-hand.json"


def typical(cast, trait):
    return math.exp(sum(p["share"] * math.log(p["traits"][trait]) for p in cast["personas"]))


class Casts(Case):
    def test_a_cast_by_hand_needs_only_what_it_changes(self):
        self.write("cast.json", json.dumps({
            "rules": {"time_limit": 200, "speed": 4},
            "personas": [{"name": "<Quitter>", "share": 1, "traits": {"patience": 3}},
                         {"name": "Stayer", "share": 3, "spread": {}}]}))
        self.write("rules.json", '{"speed": 5}')
        self.ok("playtest", MUSEUM, "--cast", "cast.json", "--rules", "rules.json", "--runs", 40, "-o", "out")
        summary = self.summary()
        self.assertEqual((summary["rules"]["time_limit"], summary["rules"]["speed"]), (200, 5))
        quitter, stayer = summary["levels"][0]["bots"]["parts"]
        self.assertEqual((quitter["runs"], quitter["finished"], stayer["runs"]), (10, 0, 30))
        self.assertEqual(summary["levels"][0]["bots"]["gave_up"], 0.25)
        self.assertIn("25% give up", summary["levels"][0]["answers"][0])
        self.assertIn("set by hand", summary["patience"])
        self.assertNotIn("<Quitter>", self.read("out/report.html"))

    def test_faults_in_a_cast_are_named(self):
        cases = [({}, "list of 1 to 20"),
                 ({"format_version": 3}, "update Understudy"),
                 ({"people": []}, 'unknown key "people"'),
                 ({"personas": [{}]}, "persona 1: it needs a name"),
                 ({"personas": [{"name": "a"}, {"name": "a"}]}, "another is called"),
                 ({"personas": [{"name": "a", "share": -1}]}, "share must be"),
                 ({"personas": [{"name": "a", "share": 0}]}, "every share is 0"),
                 ({"personas": [{"name": "a", "traits": {"pase": 1}}]}, 'unknown trait "pase"'),
                 ({"personas": [{"name": "a", "traits": {"pace": 2}}]}, "from 0.02 to 1"),
                 ({"personas": [{"name": "a", "spread": {"pace": -1}}]}, "as a spread")]
        for cast, cause in cases:
            with self.subTest(cause):
                self.refused(["playtest", MUSEUM, "--cast", self.write("c.json", json.dumps(cast)), "-o", "o"],
                             "c.json", cause)


class Fitting(Case):
    def fit(self, planted, runs, *options):
        self.write("planted.json", json.dumps({"personas": planted}))
        self.write("levels/cellar.txt", CELLAR.read_text())
        self.ok("playtest", CELLAR, "--cast", "planted.json", "--rules", MAP_IN_HAND, "--runs", runs, "-o", "made")
        # Runs alternate between the personas, so each of these forty players keeps to one.
        self.write("made/runs.csv", re.sub(r",bot-persona-(\d+),", lambda run: f",bot-persona-{int(run[1]) % 40},",
                                           self.read("made/runs.csv")))
        self.ok("fit", "made/runs.csv", "--levels", "levels", "--rules", MAP_IN_HAND, "-o", "cast.json", *options)
        return json.loads(self.read("cast.json"))

    def test_planted_personas_and_their_patience_are_found_again(self):
        common = {"first_thought": 2, "patience": 20, "thought": 0.3, "caution": 0}
        cast = self.fit([{"name": name, "traits": {"pace": pace, **common}, "spread": {}}
                         for name, pace in [("fast", 0.5), ("slow", 0.2)]], 400, "--prior", "none")
        self.assertEqual((cast["rules"]["move"], cast["fitted"]["runs"]), ("grid", 400))
        self.assertTrue(cast["fitted"]["patience"])
        for trait, planted in [("pace", math.sqrt(0.1)), ("first_thought", 2), ("patience", 20)]:
            self.assertAlmostEqual(typical(cast, trait) / planted, 1, delta=0.2, msg=trait)
        paces = [persona["traits"]["pace"] for persona in cast["personas"]]
        self.assertGreater(paces[0], 1.8 * paces[-1])
        self.ok("playtest", CELLAR, "--cast", "cast.json", "--people", "made/runs.csv", "-o", "out")
        self.assertIn("fitted to runs", self.summary()["patience"])
        self.assertTrue(self.summary()["trust"]["good"])

    def test_few_runs_lean_on_the_prior(self):
        prior = {"rules": {"move": "grid"}, "personas": [
            {"name": name, "traits": {"first_thought": 8, "curiosity": i}} for i, name in enumerate("pq")]}
        self.write("prior.json", json.dumps(prior))
        cast = self.fit([{"name": "a", "traits": {"first_thought": 1}}], 1, "--prior", "prior.json")
        self.assertGreater(typical(cast, "first_thought"), 4)
        self.assertIsNone(cast["personas"][0]["traits"]["patience"])
        self.ok("playtest", CELLAR, "--cast", "cast.json", "--runs", 2, "-o", "out")
        self.refused(["fit", "made/runs.csv", "--levels", "levels", "--rules", MAP_IN_HAND, "--prior", "cast.json",
                      "-o", "cast.json"], "is an input")

    def test_traits_set_by_hand_are_still_tested_on_runs_left_out(self):
        self.ok("playtest", CELLAR, "--rules", MAP_IN_HAND, "--runs", 20, "-o", "made")
        self.ok("playtest", CELLAR, "--rules", MAP_IN_HAND, "--people", "made/runs.csv", "--bot", "persona:pace=0.03",
                "-o", "out")
        self.assertEqual([self.summary()["trust"][key] for key in ("left_out", "good")], ["players", False])

    def test_bots_unlike_the_recordings_are_not_trusted(self):
        self.ok("playtest", CELLAR, "--rules", MAP_IN_HAND, "--runs", 40, "-o", "made")
        printed = self.ok("playtest", CELLAR, "--rules", MAP_IN_HAND, "--people", self.write(
            "scripts.csv", self.read("made/runs.csv").replace("bot-persona", "script")),
            "--cast", self.write("c.json", '{"personas": [{"name": "a", "traits": {"pace": 0.05}}]}'), "-o", "out")
        self.assertFalse(self.summary()["trust"]["good"])
        self.assertIn("less well", printed)


class Examples(Case):
    def test_every_example_can_be_played(self):
        self.ok("playtest", *EXAMPLES.glob("levels/*.txt"), "--runs", 20, "--require", "finished>=0.7", "-o", "out")
        self.assertGreaterEqual(len(self.summary()["levels"]), 6)


if __name__ == "__main__":
    main()
