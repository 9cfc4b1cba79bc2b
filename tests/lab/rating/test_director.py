"""understudy director, with scripted players."""

import json
import random
import resource
import subprocess

from directing import LEVELS, Directed
from harness import PROGRAM, linux_only, main


def report(player, outcome, difficulty="medium"):
    return {"player": player, "difficulty": difficulty, "outcome": outcome}


def reports(count):
    chance = random.Random(1)
    return [report(f"s{chance.randrange(60)}", chance.choice(["win", "win", "draw", "loss"])) for _ in range(count)]


class Director(Directed):
    def start(self, *words):
        process = subprocess.Popen([PROGRAM, "director", *words], cwd=self.folder, text=True,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(lambda: (process.kill(), process.communicate()))
        return process

    def say(self, process, request):
        print(json.dumps(request), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    def test_winners_go_up_and_losers_down_and_asking_changes_nothing(self):
        replies = self.direct([{"player": "a"}, {"player": "a"}, *[report("a", "win"), report(7, "loss")] * 4], *LEVELS)
        self.assertEqual(replies[0], replies[1])
        self.assertEqual([list(replies[0]), list(replies[0]["odds"])],
                         [["player", "difficulty", "odds"], ["easy", "medium", "hard"]])
        self.assertEqual([(reply["player"], reply["difficulty"]) for reply in (replies[0], *replies[-2:])],
                         [("a", "medium"), ("a", "hard"), (7, "easy")])
        for odds in replies[-1]["odds"].values():
            self.assertAlmostEqual(sum(odds), 1)

    def test_a_dial_settles_where_the_player_wins_as_often_as_was_asked(self):
        for ends, sign in [("100,900", 1), ("900,100", -1)]:
            process, chance, wins = self.start("--dial", ends, "--win-rate", "0.75"), random.Random(1), []
            setting = self.say(process, {"player": "a"})["difficulty"]
            for _ in range(600):
                wins.append(chance.gauss(sign * (450 - setting), 100) > 0)
                reply = self.say(process, report("a", "win" if wins[-1] else "loss", setting))
                setting = reply["difficulty"]
            self.assertAlmostEqual(sum(wins[100:]) / 500, 0.75, delta=0.04)
            self.assertEqual([float(key) for key in reply["odds"]], [setting])

    def test_a_bad_line_gets_an_error_and_the_rest_are_taken(self):
        bad = ["{", "[]", '{"player":""}', {"player": "a", "outcom": "win"}, report("a", "won"),
               report("a", "win", "x"), {"player": "a", "difficulty": "easy"}, "x" * 300000]
        replies = self.direct(["", *bad, report("a", "win")], *LEVELS, status=1)
        self.assertEqual([reply["line"] for reply in replies[:-1]], list(range(2, 10)))
        self.assertEqual(replies[-1:], self.direct([report("a", "win")], *LEVELS))
        self.assertIn("1 to 2", self.direct([report("a", "win", 3)], "--dial", "1,2", status=1)[0]["error"])

    def test_what_was_answered_survives_a_kill(self):
        games = reports(1500)
        for method in ["probit", "classic"]:
            words = [*LEVELS, "--method", method, "--state", method]
            unbroken = self.direct(games, *words[:-2])
            self.direct(games[:1400], *words)
            process = self.start(*words)
            for game in games[1400:1420]:
                self.say(process, game)
            process.kill()
            process.wait()
            self.assertEqual(self.direct(games[1420:], *words), unbroken[1420:])

    def test_a_forgotten_player_is_a_newcomer_and_leaves_no_name(self):
        words = [*LEVELS, "--state", "state"]
        kept = self.direct([report("Zebedee", "win"), report("b", "loss"), {"player": "Zebedee", "forget": True},
                            report("c", "win"), {"player": "b"}], *words)[-1]
        self.assertNotIn(b"Zebedee", (self.folder / "state").read_bytes())
        gone, new, still = self.direct([{"player": name} for name in ("Zebedee", "new", "b")], *words)
        self.assertEqual((gone["odds"], still), (new["odds"], kept))

    @linux_only("sets a limit of Linux's")
    def test_a_full_disk_is_an_error_and_leaves_the_state_as_it_was(self):
        words = [*LEVELS, "--state", "state"]
        before = self.direct([report("a", "win")], *words)
        size = (self.folder / "state").stat().st_size
        lines = "".join(json.dumps(report(f"p{i:0500}", "win")) + "\n" for i in range(50))
        done = self.attempt("director", *words, input=lines,
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertEqual(self.direct([{"player": "a"}], *words), before)

    def test_another_file_or_other_flags_or_a_second_process_is_refused(self):
        self.direct([report("a", "win")], *LEVELS, "--state", "state")
        self.refused(["director", "--difficulties", "easy,hard", "--state", "state"], "easy,medium,hard", input="")
        self.write("notes.txt", "mine " * 99)
        self.refused(["director", *LEVELS, "--state", "notes.txt"], "not a director's", input="")
        self.assertEqual(self.read("notes.txt"), "mine " * 99)
        self.say(self.start(*LEVELS, "--state", "state"), {"player": "a"})
        self.refused(["director", *LEVELS, "--state", "state"], "locked", input="")
        for words in [[], ["--dial", "1,1"], ["--difficulties", "a,a"], ["--dial", "0,1", "--method", "classic"],
                      [*LEVELS, "--dial", "0,1"], [*LEVELS, "--win-rate", "60"]]:
            self.refused(["director", *words], status=2, input="")


if __name__ == "__main__":
    main()
