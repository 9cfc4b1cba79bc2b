"""What a study and free play tell of their runs and answers. The participants are scripts."""

from pathlib import Path

from harness import main, table
from serving import EAST, PLAY, Participant, Served

EXAMPLES = Path("examples").resolve()
FILES = ["runs.csv", "rules.json", "endings.csv", "participants.csv", "attempts.csv", "surveys.csv", "judgements.csv",
         "judging.csv"]
NOTE = {"kind": "survey", "questions": [{"id": "note", "kind": "text", "text": "Any remarks?"},
                                        {"id": "fun", "kind": "likert", "text": "It was <fun>.", "optional": True}]}
HOCKEY = {"kind": "play", "game": "hockey", "opponent": "expert", "rules": {"goal": 2, "points": 99}}


class Results(Served):
    def exported(self, name):
        self.said = self.ok("export", "--db", "study.db", "-o", "out")
        return table(self.read(f"out/{name}.csv"))

    def test_the_dashboard_gives_the_owner_alone_the_files_of_the_export(self):
        server = self.serve(PLAY, NOTE)
        scripts = [Participant(server), Participant(server)]
        for script, note in zip(scripts, ["first", "<b>second"]):
            script.walk_east()
            script.step(answers=[note, 4])
        self.exported("runs")
        for name in FILES:
            self.assertEqual(server.ask(f"/api/export?file={name}", server.token),
                             (200, self.read(f"out/{name}").encode()))
        own = f"participant={scripts[1].name}"
        for name in "runs.csv", "surveys.csv", "attempts.csv":
            rows = table(server.ask(f"/api/export?file={name}&{own}", server.token)[1].decode())
            self.assertEqual({row["player"] for row in rows}, {scripts[1].name})
        sheet = server.ask(f"/api/answers?{own}", server.token)[1].decode()
        self.assertIn("<dd>&lt;b&gt;second </dd><dt>It was &lt;fun&gt;.</dt><dd>5 Strongly agree</dd>", sheet)
        self.assertNotIn("first", sheet)
        for route in "export?file=runs.csv", f"answers?{own}":
            self.assertEqual(scripts[0].ask(route)[0], 401)
        for route in "export?file=study.db", "answers?participant=nobody":
            self.assertEqual(server.ask(f"/api/{route}", server.token)[0], 404)

    def test_a_plain_number_is_no_formula(self):
        plain, formulas = ["-5", "+1", "-2.5", "-2,5", "-1e3"], ["-5+1", "+A1", "-", "-inf", "=1", "'-5", "-1,2+3"]
        server = self.serve(NOTE)
        for answer in plain + formulas:
            Participant(server).step(answers=[answer])
        self.assertEqual([row["answer"] for row in self.exported("surveys")],
                         plain + ["'" + answer for answer in formulas])

    def test_other_answers_to_an_earlier_step_are_not_stored_and_the_page_is_told(self):
        script = Participant(self.serve(NOTE, NOTE | {"questions": [{"kind": "text", "text": "More?"}]}))
        script.step(answers=["first", 2])
        for answers, told in [(["first", 2], False), (["second", 2], True), (["first"], True)]:
            reply = script.call("step", {"position": 0, "answers": answers})
            self.assertEqual((reply["position"], reply.get("answered_before", False)), (1, told))
        self.assertEqual([row["answer"] for row in self.exported("surveys")], ["first", "3"])

    def test_a_game_that_is_given_up_keeps_its_points_and_is_no_win(self):
        script = Participant(self.serve(HOCKEY, {**PLAY, "practice": True}, PLAY))
        script.send(0, [2000, 0, 0, 0], [1, 0, 0, 1])
        script.step()
        script.walk_east()
        script.walk_east()
        attempt, ending = self.exported("attempts")[0], self.exported("endings")[0]
        points = ending["points"], ending["opponent_points"]
        self.assertEqual((attempt["status"], attempt["score"], attempt["opponents_score"]), ("given_up", *points))
        self.assertTrue(0 < int(points[1]) < 99)
        self.assertEqual((attempt["won"], self.exported("participants")[0]["share_won"]), ("0", "0"))
        self.assertRegex(self.said, "1 participant, 3 runs, .*\n.* the paths of 1:")
        self.assertNotIn("given_up", self.server.dashboard())
        self.ok("replay", "study.db", "--run", attempt["run"], "-o", "game.html")
        self.assertIn(f"A game of hockey: {script.name} (blue) against the bot expert. {script.name} gave up at "
                      f"{points[0]}\u2013{points[1]}, after 33 s, so expert won.", self.read("game.html"))
        self.assertEqual([(row["run"][-1], row["game"], row["status"]) for row in table(self.ok("replay", "study.db"))],
                         [("1", "hockey", "given_up"), ("2", "explore", "finished"), ("3", "explore", "finished")])

    def test_a_replay_names_the_winner_and_the_score(self):
        for game, players, rules in [("hockey", "novice,expert", {"points": 3}), ("soccer", "tactician,random", {}),
                                     ("towers", "quick,easy", {"time_limit": 3}), ("towers", "slow,hard", {})]:
            row, = table(self.ok("match", game, "--players", players, "--games", 1, "--csv", "-o", "out", "--rules",
                                 self.write_json("rules.json", rules)))
            self.ok("replay", "out/recordings.jsonl", "-o", "game.html")
            first, second = players.split(",")
            result = {"a": f"{first} won", "b": f"{second} won"}.get(row["winner"], "It was a draw")
            points = sorted([int(row["score_a"]), int(row["score_b"])], reverse=True)
            self.assertIn(result + (", after" if game == "towers" else " {}\u2013{}, after".format(*points)),
                          self.read("game.html"))


class Starting(Served):
    def games_under(self, rules):
        """Those whose first offer has these rules."""
        server = self.start("--rules", self.write_json("rules.json", rules))
        script, found = Participant(server), {}
        for i, offer in enumerate(server.ask("/api/study")[1]["offers"]):
            if offer["game"] not in found:
                found[offer["game"]] = script.call("choose", {"offer": i})["scene"]["rules"]
        self.warnings = server.stop()[1]
        return {game for game, given in found.items() if rules.items() <= given.items()}

    def test_a_token_from_a_file_outlasts_a_restart(self):
        token = "0123456789abcdef" * 2
        self.write("token", token.upper() + "\r\n")
        server = self.start("--token-file", "token")
        self.assertEqual((server.token, server.ask("/api/dashboard", token)[0]), (token, 200))
        self.assertNotIn("completed the study", server.dashboard())
        for wrong in ["", token[1:], token + "0", "secret " + token]:
            self.refused(["serve", "--port", "0", "--token-file", self.write("wrong", wrong)], "32 hex digits")

    def test_the_rules_of_free_play_hold_in_every_game_that_has_them(self):
        self.assertEqual(self.games_under({"time_limit": 45}), {"explore", "towers", "hockey", "marble", "walk"})
        self.assertIn("keep their usual rules: soccer (", self.warnings)
        self.assertEqual(self.games_under({"radius": 0.45}), {"explore"})
        self.assertEqual(self.games_under({"points": 3}), {"hockey"})
        self.refused(["serve", "--rules", self.write_json("rules.json", {"time_limt": 3})], "time_limt")
        self.refused(["serve", "--levels", self.write("hall.txt", "S.T\n"), "--rules",
                      self.write_json("rules.json", {"points": 3})], "points")

    def test_the_judging_example_starts_once_one_person_has_been_through_the_example_study(self):
        server = self.start(EXAMPLES / "study.json", "--db", "study.db")
        script = Participant(server)
        while script.task["step"]["kind"] != "survey":
            if script.task["step"]["kind"] == "play":
                script.send(0, [600, *EAST], [1, 0, 0, 0, 1])
            script.step()
        server.stop()
        server = self.start(EXAMPLES / "judging.json", "--db", "judging.db", "--people", "study.db")
        self.assertEqual(Participant(server).task["replays"], 3)
        self.assertIn("judges get 1 of each kind", server.stop()[1])


if __name__ == "__main__":
    main()
