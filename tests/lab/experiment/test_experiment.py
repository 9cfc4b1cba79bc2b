"""understudy experiment. All the players are scripts."""

import json

from harness import Case, main, table

ROBOTS = ["--control", "medium:senses=truth", "--robot", "adaptive:senses=truth"]


class Experiment(Case):
    def test_a_fixed_robot_is_lopsided_and_an_adaptive_one_is_not(self):
        self.ok("experiment", *ROBOTS, "--players", 45, "--games", 4, "-o", "out")
        fixed, adaptive = (group["share_won_by_third"] for group in self.summary()["groups"])
        self.assertGreater(fixed[2] - fixed[0], 0.6)
        self.assertLess(max(adaptive) - min(adaptive), 0.25)
        rows = table(self.read("out/players.csv"))
        for group in self.summary()["groups"]:
            own = [row for row in rows if row["group"] == group["group"]]
            self.assertEqual((len(own), sum(int(row["won"]) for row in own)), (45, group["won"]))
        self.assertIn("none is a person", self.read("out/report.html"))

    def test_threads_change_nothing(self):
        one, three = (self.ok("experiment", *ROBOTS, "--players", 4, "--csv", "--threads", n) for n in (1, 3))
        self.assertEqual(one, three)

    def test_all_the_players_can_be_of_one_kind(self):
        words = ["experiment", *ROBOTS, "--players", 2, "--player", "quick:speed=2.25"]
        self.assertEqual({row["speed"] for row in table(self.ok(*words, "--csv"))}, {"2.25"})
        self.assertEqual(json.loads(self.ok(*words, "--json"))["groups"][0]["share_won_by_third"], [])

    def test_bad_bots_are_refused(self):
        for words, cause in [(["--robot", "quick"], "--robot"), (["--control", "easy:sped=1"], "sped"),
                             (["--player", "hard"], "average, slow, quick")]:
            self.refused(["experiment", *words, "-o", "out"], cause)


if __name__ == "__main__":
    main()
