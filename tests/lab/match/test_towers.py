"""understudy match, and towers in a study. All the players are scripts."""

import json
from pathlib import Path

from harness import main, table
from serving import Participant, Served

STILL = [0] * 6


class Towers(Served):
    def games(self, players, count, *options):
        return table(self.ok("match", "towers", "--players", players, "--games", count, "--csv", *options))

    def share(self, players, count):
        return sum(row["winner"] == "a" for row in self.games(players, count)) / count

    def test_the_profiles_are_ever_harder(self):
        shares = [self.share(f"average,{name}:senses=truth", 40) for name in ("easy", "medium", "hard")]
        self.assertTrue(shares[0] > shares[1] > shares[2], shares)

    def test_adapting_evens_out_what_is_lopsided(self):
        self.assertLess(self.share("slow,medium:senses=truth", 40), 0.3)
        self.assertGreater(self.share("quick,medium:senses=truth", 40), 0.7)
        for player in ["slow", "quick"]:
            self.assertAlmostEqual(self.share(f"{player},adaptive:senses=truth", 60), 0.5, delta=0.15)

    def test_players_of_other_kinds_win_half_their_games_too(self):
        for kind in ["misjudging=1.5", "caution=2", "caution=-1", "speed=0.7"]:
            self.assertAlmostEqual(self.share(f"average:{kind},adaptive:senses=truth", 60), 0.5, delta=0.06, msg=kind)

    def test_the_observant_robot_recognises_habits_and_breaks_a_guards_stalemate(self):
        def robots_wins(robot):
            return sum(row["winner"] == "b" for row in self.games(f"quick:caution=2,{robot}:senses=truth", 12))
        self.assertGreater(robots_wins("observant"), robots_wins("medium") + 6)
        for player, robot, habit in [("average:caution=2", "observant", "guards"), ("quick", "observant", "none"),
                                     ("average:caution=-0.4", "observant", "lingers"),
                                     ("average:caution=2", "medium", "none")]:
            self.games(f"{player},{robot}:senses=truth", 10, "-o", "out")
            self.ok("replay", "out/recordings.jsonl", "--run", 10, "-o", "states.csv")
            self.assertEqual((table(self.read("states.csv"))[-1]["seat1.habit"], self.warnings), (habit, ""))

    def test_the_robot_never_leaves_a_game_that_it_won_any_faster(self):
        self.ok("match", "towers", "--players", "quick,adaptive:senses=truth", "--games", 16, "-o", "out")
        won = 0
        for game in range(1, 17):
            self.ok("replay", "out/recordings.jsonl", "--run", game, "-o", "states.csv")
            *_, before, end = table(self.read("states.csv"))
            if end["winner"] == "1":
                won += 1
                self.assertLessEqual(float(end["seat1.speed"]), float(before["seat1.speed"]))
        self.assertGreater(won, 3)

    def test_games_are_the_same_on_any_threads_and_with_the_players_in_either_order(self):
        rows = self.games("quick:speed=2,caution=0,hard", 4, "--threads", 1)
        self.assertEqual(list(rows[0]), ["game", "seed", "winner", "score_a", "score_b", "seconds"])
        self.assertEqual([(row["seed"], row["score_a"], row["seconds"]) for row in rows],
                         [(row["seed"], row["score_b"], row["seconds"])
                          for row in self.games("hard,quick:speed=2,caution=0", 4, "--threads", 3)])

    def test_a_later_game_of_an_adapting_robot_replays_exactly(self):
        self.write_json("r.json", {"lights": 1})
        rows = self.games("slow,adaptive:adapt=classic", 3, "-o", "out", "--rules", "r.json")
        self.ok("replay", "out/recordings.jsonl", "--run", 3, "-o", "game.html")
        self.assertEqual(self.warnings, "")
        self.assertRegex(self.read("game.html"), r"A game of towers: the bot \w+ \(blue\) against the bot adaptive")
        recordings = [json.loads(line) for line in self.read("out/recordings.jsonl").splitlines()]
        self.assertEqual(["learnt" in each["bots"][1] for each in recordings], [False, True, True])
        self.assertAlmostEqual(recordings[2]["states"][-1][0], float(rows[2]["seconds"]), places=2)
        self.refused(["replay", "out/recordings.jsonl", "-o", "game.html"], "3 runs", "--run")

    def test_a_robot_plays_on_from_the_first_version_of_what_it_learnt(self):
        """The file is the third game of a script against an earlier build's adaptive robot."""
        self.ok("replay", Path(__file__).with_name("learnt-1.jsonl").resolve(), "-o", "game.html")
        self.assertEqual(self.warnings, "")

    def test_a_game_for_one_takes_one_player(self):
        level = self.write("hall.txt", "T.T..S..T.T\n")
        row, = table(self.ok("match", "explore", "--level", level, "--players", "persona", "--games", 1, "--csv"))
        self.assertEqual((row["winner"], row["score_a"], row["score_b"]), ("a", "4", ""))

    def test_bad_matches_are_refused(self):
        self.write_json("r.json", {"width": 9})
        for words, cause in [(["chess"], "towers"), (["explore"], "--level"),
                             (["towers", "--players", "easy"], "2 players"),
                             (["towers", "--players", "easy,hard"], "average, slow, quick"),
                             (["towers", "--players", "slow,easy:sped=1"], "sped"),
                             (["towers", "--rules", "r.json"], "r.json")]:
            self.refused(["match", *words, "-o", "out"], cause)

    def test_the_robot_remembers_each_participant_across_games_and_restarts(self):
        play = {"kind": "play", "game": "towers"}
        server = self.serve(play, {**play, "opponent": "easy"}, play, rules={"sight": 3})
        first, second = Participant(server), Participant(server)
        for _ in range(2):
            self.assertNotIn("learnt", first.task["scene"]["bots"][1])
            self.assertEqual(first.send(0, [2000, *STILL])["status"], "finished")
            first.step()
        self.assertIn("learnt", first.task["scene"]["bots"][1])
        self.assertNotIn("learnt", second.call("task")["scene"]["bots"][1])
        first.send(0, [200, *STILL])
        server.stop(kill=True)
        first.server = self.start()
        first.send(200, [2000, *STILL])
        self.ok("replay", "study.db", "--run", f"{first.name}-3", "-o", "game.html")
        self.assertEqual(self.warnings, "")
        self.ok("export", "--db", "study.db", "-o", "out")
        rows = table(self.read("out/attempts.csv"))
        self.assertEqual([(row["opponent"], row["score"], row["opponents_score"]) for row in rows],
                         [("adaptive", "0", "1"), ("easy", "0", "1"), ("adaptive", "0", "1")])
        self.assertGreater(float(rows[2]["seconds"]), float(rows[0]["seconds"]) + 0.5)
        endings = table(self.read("out/endings.csv"))
        self.assertEqual([(row["run"], row["winner"], row["seat1.rounds.0.outcome"]) for row in endings],
                         [(row["run"], "1", "loss") for row in rows])
        self.assertEqual([row["share_won"] for row in table(self.read("out/participants.csv"))], ["0", ""])

    def test_the_example_gives_one_group_the_fixed_robot_and_one_the_adaptive(self):
        server = self.start(Path("examples/adaptive-robot.json").resolve(), "--db", "study.db")
        met = []
        for script in (Participant(server), Participant(server)):
            script.send(0, [2400, *STILL])
            met.append(script.step()["scene"]["bots"][1]["name"])
        self.assertEqual(met, ["medium", "adaptive"])

    def test_bad_steps_are_refused(self):
        for more, cause in [({"opponent": "quick"}, "adaptive, easy"), ({"level": "hall.txt"}, "no \"level\""),
                            ({"rules": {"sight": 3}}, "sight"),
                            ({"game": "explore", "level": "hall.txt", "opponent": "easy"}, "opponent")]:
            study = self.write_study({"kind": "play", "game": "towers", **more})
            self.refused(["serve", study, "--db", "study.db"], "step 1", cause)


if __name__ == "__main__":
    main()
