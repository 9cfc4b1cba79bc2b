"""The lines between a game and a program, its clock, and each way to forfeit."""

import json
from pathlib import Path

from harness import MUSEUM, main, table
from programs import IDLER, ProgramCase

QUICK = "turn=0.05,bank=0.05"


class Faults(ProgramCase):
    def test_a_sleeper_forfeits(self):
        self.forfeits(self.script("a", "#!/bin/sh\nsleep 100"), "at the start", "within 0.2 s", limits="start=0.2")
        self.forfeits(self.python("b", "def answer(line): time.sleep(100)"), "on turn 8", "missed 5 turns in a row",
                      "too slow", limits=QUICK)

    def test_one_that_never_flushes_is_told_to(self):
        bot = self.python("a", "def tell(value): print(json.dumps(value))")
        self.forfeits(bot, "flush", limits="start=1")
        self.assertIn("flush", self.warnings)

    def test_one_that_ends_no_line_is_told_to(self):
        self.forfeits(self.script("a", "#!/bin/sh\nprintf {}; sleep 100"), "add a newline", limits="start=1")

    def test_one_that_exits_or_crashes_has_its_standard_error_kept(self):
        self.forfeits(self.script("a", "#!/bin/sh\nexit 0"), "exited with status 0", "keep answering")
        self.forfeits(self.python("b", "def answer(line): return {} if line['turn'] < 6 else 1 / 0"),
                      "on turn 6", "status 1", "ZeroDivisionError")
        self.assertIn("ZeroDivisionError", self.warnings)
        self.forfeits(self.python("c", "os.kill(os.getpid(), 11)"), "crashed (Segmentation fault)")
        self.forfeits(self.script("d", "#!/bin/sh\nno-such-language bot"), "not installed", "no-such-language")

    def test_crlf_blank_lines_and_a_byte_order_mark_play(self):
        self.plays(self.script("a", "#!/bin/sh\nwhile read -r _; do printf '\\357\\273\\277{}\\r\\n\\r\\n'; done"))

    def test_nonsense_is_quoted_with_its_remedy(self):
        for line, *causes in [("thinking", '"thinking"', "standard error"), ("{'move': 'e'}", "double quotes"),
                              ('{"move": "up"}', '"up"', "stay, kick"), ('{"mvoe": "e"}', '"mvoe"', "move"),
                              ('{"sense": "future"}', 'no sense "future"'), ("[" * 10000, "not one JSON"),
                              ("\x1b[2J", "?[2J"), ("{}\n{}", "not asked for")]:
            with self.subTest(line[:20]):
                self.python("a", f"def answer(line): os.write(1, {line + chr(10)!r}.encode()); time.sleep(9)")
                self.forfeits("a", *causes)

    def test_floods_forfeit_and_little_of_them_is_kept(self):
        for flood in ["yes noise >&2", "yes ''", "cat /dev/zero"]:
            self.forfeits(self.script("a", f"#!/bin/sh\n{flood}"), "more than 4 MB")
            self.assertLess(len(self.errors), 50000)
        self.forfeits(self.script("a", "#!/bin/sh\nyes {}"), "not asked for")

    def test_a_forfeit_is_three_to_nil_and_replays(self):
        self.python("late", "def answer(line): return {} if line['turn'] < 500 else sys.exit()")
        rows = table(self.ok("match", "soccer", "--players", "random,late", "--games", 1, "--csv", "-o", "out",
                             *self.flags))
        self.assertEqual([rows[0][key] for key in ("winner", "score_a", "score_b")], ["a", "3", "0"])
        self.ok("replay", "out/recordings.jsonl", "-o", "game.html")
        self.assertEqual(self.warnings, "")


class Clock(ProgramCase):
    def moves_of(self, limits):
        """Its first answer, a step north, takes a turn and a half. The others are south."""
        self.python("a", """
            def answer(line):
                time.sleep(0.9 * (line["turn"] == 0))
                say(line["turn"], line["bank"])
                return {"move": "s" if line["turn"] else "n"}""")
        self.missed = self.play("a,random", "--limits", f"turn=0.6,{limits}", turns=6)["missed_turns"]
        words = self.recording["input_fields"][0]["choices"]
        return [words[row[1]] for row in self.recording["inputs"][::2]]

    def test_a_late_move_is_played_stale(self):
        self.assertEqual((self.moves_of("bank=0"), self.missed), (["stay", "n", "s"], 1))

    def test_or_dropped(self):
        self.assertEqual((self.moves_of("bank=0,late=drop"), self.missed), (["stay", "s", "s"], 1))

    def test_the_bank_covers_it_and_is_spent(self):
        self.assertEqual((self.moves_of("bank=5"), self.missed), (["n", "s", "s"], 0))
        self.assertLess(float(self.errors.split()[-1]), 4.71)

    def test_starting_has_its_own_allowance(self):
        self.plays(self.python("a", "time.sleep(0.7)"), "--limits", "turn=0.5,bank=0,misses=1")


class Games(ProgramCase):
    def test_the_docs_show_the_lines_that_a_bot_gets(self):
        self.script("a", '#!/bin/sh\nwhile read -r line; do echo "$line" >&2; echo {}; done')
        self.play("a,random", turns=1000)
        shown = Path("docs/protocol.md").read_text()
        for line in self.errors.splitlines()[1:3]:
            self.assertIn(line, shown)

    def test_every_game_takes_a_program_and_its_recording_replays(self):
        self.python("a", """
            def answer(line):
                if line["turn"] == 0: say(json.dumps(line["observation"]))
                return {"give_up": True} if line["turn"] == 30 else {"move": {"x": 0.3, "y": -7}}""")
        self.python("b", "def answer(line): return {'give_up': line['turn'] == 30, 'tilt.x': 0.1}")
        for game, players, level in [("hockey", "a,novice", []), ("towers", "a,average", []), ("towers", "a,easy", []),
                                     ("explore", "a", ["--level", MUSEUM]), ("marble", "b", ["--level", "snail"])]:
            with self.subTest(game):
                self.assertEqual(self.play(players, *level, game=game)["forfeits"], 0, self.errors)
                self.assertEqual(self.recording["status"], "given_up")
                self.ok("replay", "out/recordings.jsonl", "-o", "game.html")
                self.assertEqual(self.warnings, "")

    def test_a_sense_is_answered_within_the_turn(self):
        self.write("lane.maze", "maze 1\nsize 5 3\nstart 2.5 1.5\nfinish 4 1.5\nhole 1 1.25\n")
        self.python("a", "def answer(line): say(json.dumps(ask({'sense': 'holes'}))); return {'give_up': True}")
        self.play("a", "--level", "lane.maze", game="marble")
        [hole] = json.loads(self.errors.splitlines()[1])["items"]
        self.assertIn({"x": 1, "y": 1.25}, hole.values())

    def test_only_match_and_league_run_programs(self):
        self.refused(["serve", "--opponent", self.script("a", IDLER)], "holds a program")


if __name__ == "__main__":
    main()
