"""understudy imitate and import. Every demonstrator is a script, and the camera is simulated."""

import math
import random

from harness import main
from imitating import BEND, Imitating, mix
from serving import Participant

LENS = "900,900,500,500,-0.2"
CORNERS = ["top_left", "top_right", "bottom_right", "bottom_left"]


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
        if frame % 50 == 25:
            cells[9:11] = cells[1:3]  # The tracker takes a corner for the puck or the ball,
        if frame % 25 == 12:
            cells[5:7] = ["0", "0"]  # and writes zeros for one that it has lost.
        lines.append(",".join(cells))
    return "\n".join(lines)


class Imitate(Imitating):
    def test_every_frame_is_exported_with_its_collisions_and_footage_of_it_is_learnt_from(self):
        self.watch("expert:left=5,expert", 300)
        states = self.states()
        self.assertEqual([int(state["ticks"]) for state in states], list(range(18001)))
        hits = [state for state in states if state["collisions.0.met"] == "paddle"]
        self.assertTrue(len(hits) > 100 and all(0 <= float(hit["collisions.0.before"]) <= 0.0167 for hit in hits))
        self.write("pixels.csv", film(states, ["puck", "paddle", "opponent"], 1, 2))
        self.ok("import", "hockey", "pixels.csv", "--lens", LENS, "-o", "table.json")
        errors = sorted(math.dist(*((float(each["puck.x"]), float(each["puck.y"])) for each in pair))
                        for pair in zip(states, self.states("table.json")))
        self.assertLess(errors[len(errors) * 95 // 100], 0.01)
        self.write("swapped.csv", self.read("pixels.csv").replace("paddle", "x").replace("opponent", "paddle"))
        self.refused(["import", "hockey", "swapped.csv", "-o", "no.json"], "far half")
        truth, filmed = self.learn("hockey", "seen"), self.learn("hockey", "table.json")
        for theirs, own in zip(mix(truth["primitives"]), mix(filmed["imitators_primitives"])):
            self.assertAlmostEqual(theirs, own, delta=0.1)
        self.assertGreater(filmed["trials"][0]["share"], 0.6)

    def test_a_filmed_marble_is_learnt_from(self):
        self.ok("match", "marble", "--level", self.write("bend.maze", BEND), "--games", 1, "-o", "seen")
        self.write("pixels.csv", film(self.states(), ["ball"], 6, 4))
        self.ok("import", "marble", "pixels.csv", "--level", "bend.maze", "--lens", LENS, "-o", "b.json")
        self.assertGreater(self.learn("marble", "b.json", "--practice", "--games", 5)["trials"][0]["share"], 0.8)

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
