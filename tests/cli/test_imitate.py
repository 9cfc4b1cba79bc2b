"""understudy imitate and import. Every demonstrator is a script, and the camera is simulated."""

import json
import math
import random

from harness import DATA, main, table
from serving import Participant, Served

SHOTS = ["straight shot", "left bank shot", "right bank shot"]
CORNERS = ["top_left", "top_right", "bottom_right", "bottom_left"]
BEND = "maze 1\nsize 6 4\nstart 0.6 0.6\nfinish 0.6 3.4\nwall 0 2 4.5 2\nhole 2.5 0.5\nhole 5.5 2\nhole 3 2.6\n"


def mix(counts):
    return [counts[shot] / sum(counts[each] for each in SHOTS) for shot in SHOTS]


def film(states, things, width, height):
    """Pixels from a camera that sways, with a bent lens, a pixel of noise, and a corner that is often hidden."""
    chance = random.Random(1)
    lines = [",".join(["t", *(f"{name}_{axis}" for name in CORNERS + things for axis in "xy")])]
    for frame, state in enumerate(states):
        t, cells = float(state["t"]), [state["t"]]
        for i, (x, y) in enumerate([(0, 0), (width, 0), (width, height), (0, height),
                                    *((float(state[f"{name}.x"]), float(state[f"{name}.y"])) for name in things)]):
            depth = 1.3 - 0.25 * y / height
            u, v = ((x - width / 2) / height + 0.05 * math.sin(t)) / depth, (y / height - 0.5) / depth
            bent = 900 * (1 - 0.2 * (u * u + v * v))
            cells += ["", ""] if i == 1 and frame % 40 > 30 else [f"{500 + bent * part + chance.gauss(0, 1):.1f}"
                                                                  for part in (u, v)]
        lines.append(",".join(cells))
    return "\n".join(lines)


class Imitate(Served):
    def watch(self, players, seconds=600):
        self.write_json("long.json", {"points": 1000, "time_limit": seconds})
        self.ok("match", "hockey", "--players", players, "--games", 1, "--rules", "long.json", "-o", "seen")

    def learn(self, game, *words):
        return json.loads(self.ok("imitate", game, *words, "-o", "it.model", "--json"))

    def points(self, players, games):
        rows = table(self.ok("match", "hockey", "--players", players, "--games", games, "--seed", 7, "--csv"))
        won, lost = (sum(int(row[column]) for row in rows) for column in ("score_a", "score_b"))
        return won / (won + lost)

    def states(self, recording="seen/recordings.jsonl"):
        self.ok("replay", recording, "-o", "states.csv")
        return table(self.read("states.csv"))

    def test_the_imitator_of_an_expert_holds_its_own_where_a_novice_does_not(self):
        self.assertLess(self.points("novice,expert", 10), 0.25)
        self.watch("expert,expert")
        # All that it may know of the demonstrator is the states.
        recording = json.loads(self.read("seen/recordings.jsonl"))
        own = [field for field in recording["state_fields"] if not field["name"].startswith("seat")]
        bare = {**recording, "state_fields": own, "states": [row[:-8] for row in recording["states"]], "bots": []}
        self.learn("hockey", self.write_json("bare.json", bare))
        self.assertAlmostEqual(self.points("it.model,expert", 100), 0.5, delta=0.1)
        self.assertIn("The primitives, as they came", self.read("it.model.html"))

    def test_imitators_keep_their_players_favourite_shots(self):
        self.watch("expert:straight=1,left=6,right=1,regular:straight=6,left=0.5,right=2")
        for player, favourite in [("expert", 1), ("regular", 0)]:
            summary = self.learn("hockey", "seen", "--player", player)
            watched = mix(summary["primitives"])
            self.assertGreater(watched[favourite], 0.55)
            for theirs, own in zip(watched, mix(summary["imitators_primitives"])):
                self.assertAlmostEqual(theirs, own, delta=0.1)

    def test_every_frame_is_exported_with_its_collisions_and_footage_of_it_is_learnt_from(self):
        self.watch("expert:left=5,expert", 300)
        states = self.states()
        self.assertEqual([int(state["ticks"]) for state in states], list(range(18001)))
        hits = [state for state in states if state["collisions.0.met"] == "paddle"]
        self.assertTrue(len(hits) > 100 and all(0 <= float(hit["collisions.0.before"]) <= 0.0167 for hit in hits))
        self.write("pixels.csv", film(states, ["puck", "paddle", "opponent"], 1, 2))
        self.ok("import", "hockey", "pixels.csv", "--lens", "900,500,500,-0.2", "-o", "table.json")
        errors = sorted(math.dist(*((float(each["puck.x"]), float(each["puck.y"])) for each in pair))
                        for pair in zip(states, self.states("table.json")))
        self.assertLess(errors[len(errors) * 95 // 100], 0.01)
        truth, filmed = self.learn("hockey", "seen"), self.learn("hockey", "table.json")
        for theirs, own in zip(mix(truth["primitives"]), mix(filmed["imitators_primitives"])):
            self.assertAlmostEqual(theirs, own, delta=0.1)
        self.assertGreater(filmed["trials"][0]["share"], 0.6)

    def test_a_filmed_marble_is_learnt_from(self):
        self.ok("match", "marble", "--level", self.write("bend.maze", BEND), "--games", 1, "-o", "seen")
        self.write("pixels.csv", film(self.states(), ["ball"], 6, 4))
        self.ok("import", "marble", "pixels.csv", "--level", "bend.maze", "--lens", "900,500,500,-0.2", "-o", "b.json")
        self.assertGreater(self.learn("marble", "b.json")["trials"][0]["share"], 0.8)

    def test_practice_mends_a_clumsy_players_choices(self):
        self.ok("match", "marble", "--level", self.write("bend.maze", BEND), "--players", "novice:noise=0.25",
                "--games", 30, "-o", "seen")
        trial = self.learn("marble", "seen", "--practice", "--games", 400)["trials"][0]
        self.assertGreater(trial["share_after_practice"], trial["share"] + 0.1)

    def test_twenty_runs_of_maze1_are_enough(self):
        if not DATA.is_dir():
            self.skipTest("the mazes are absent")
        mazes = [DATA / f"levels/marble/maze{i}.txt" for i in (1, 2, 3)]
        self.ok("match", "marble", "--level", mazes[0], "--players", "expert", "--games", 20, "-o", "seen")
        maze = json.loads(self.read("seen/recordings.jsonl").splitlines()[0])["level"].splitlines()
        self.assertLessEqual({"start 7.5 0.5", "finish 10.5 10.5", "hole 0.5 0.5", "wall 2 1 4 1"}, set(maze))
        trials = self.learn("marble", "seen", "--level", mazes[1], "--level", mazes[2])["trials"]
        self.assertEqual([(trial["name"], trial["watched"]) for trial in trials[:3]],
                         [("maze1", True), ("maze2", False), ("maze3", False)])
        self.assertGreaterEqual(trials[0]["share"], 0.95)

    def test_a_study_is_learnt_from_and_its_model_is_an_opponent(self):
        script = Participant(self.serve({"kind": "play", "game": "hockey", "rules": {"points": 99}}))
        for start in range(0, 9600, 2400):
            script.send(start, *[[8, round(math.sin(i), 2), (-1) ** i * 0.9, 0] for i in range(300)])
        self.assertIn(script.name, self.ok("imitate", "hockey", "study.db", "-o", "own/me.model"))
        self.write_json("own/study.json", {"title": "T", "consent": "C", "steps": [
            {"kind": "play", "game": "hockey", "opponent": "me.model", "rules": {"time_limit": 5}},
            {"kind": "play", "game": "marble", "level": "snail"}]})
        other = Participant(self.start("own/study.json", "--db", "second.db"))
        self.assertEqual(other.send(0, [400, 0, 0, 0])["status"], "out_of_time")
        self.assertEqual(other.step()["scene"]["level_name"], "snail")
        (self.folder / "own/me.model").unlink()
        self.ok("replay", "second.db", "-o", "game.html")
        self.assertEqual(self.warnings, "")
        self.assertIn("against the bot me.model", self.read("game.html"))

    def test_too_little_or_unusable_data_says_what_is_missing(self):
        self.watch("expert,expert", 5)
        self.ok("match", "marble", "--level", "zigzag", "--players", "novice:noise=1", "--games", 2, "-o", "fell")
        self.write("shut.maze", BEND + "wall 4.5 2 6 2\n")
        self.write("cut.model", "USHK" + "\0" * 30)
        self.write("few.csv", "t,puck_x,puck_y\n0,1,1\n")
        for words, *causes in [(["imitate", "hockey", "seen"], "shots", "a few minutes"),
                               (["imitate", "marble", "seen"], "no recording of marble"),
                               (["imitate", "marble", "fell"], "reaches the finish"),
                               (["imitate", "hockey", "seen", "--player", "ann"], '"ann"', '"expert"'),
                               (["imitate", "hockey", "few.csv"], "understudy import"),
                               (["imitate", "towers", "seen"], "neither"),
                               (["import", "hockey", "few.csv"], "few.csv:1", "top_left_x"),
                               (["match", "marble", "--level", "shut.maze"], "no way"),
                               (["match", "hockey", "--players", "cut.model,expert"], "cut.model", "damaged"),
                               (["match", "marble", "--level", "snail", "--players", "cut.model"], "not a model of")]:
            self.refused([*words, "-o", "out"], *causes)


if __name__ == "__main__":
    main()
