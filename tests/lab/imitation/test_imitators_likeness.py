"""How well imitators play, beside their scripted demonstrators."""

import json

from harness import DATA, main
from imitating import BEND, Imitating, mix


class Likeness(Imitating):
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
        others = ["--level", mazes[1], "--level", mazes[2]]
        trials = self.learn("marble", "seen", *others, "--practice", "--games", 100)["trials"]
        self.assertEqual([(trial["name"], trial["watched"]) for trial in trials[:3]],
                         [("maze1", True), ("maze2", False), ("maze3", False)])
        self.assertGreaterEqual(trials[0]["share"], 0.8)
        self.assertGreaterEqual(trials[0]["share_after_practice"], 0.95)


if __name__ == "__main__":
    main()
