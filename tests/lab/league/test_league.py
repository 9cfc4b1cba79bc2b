"""Leagues of scripted bots: results, resuming, budgets, and what the site may show."""

import json
import re
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

from harness import PROGRAM, linux_only, main, table
from programs import CHASER, IDLER, ProgramCase, can_sandbox

STORED = Path("tests/released/1.0").resolve()


class LeagueCase(ProgramCase):
    def setUp(self):
        super().setUp()
        self.flags += [*self.rules(turns=200), "--limits", "turn=2"]

    def enter(self, **blunders):
        for name, share in blunders.items():
            self.python(f"bots/{name}", CHASER % share)

    def league(self, *words, site="site"):
        self.said = self.ok("league", "bots", "-o", site, *self.flags, *words)
        self.standings = {row["bot"]: row for row in table(self.read(f"{site}/standings.csv"))}
        self.book = {row["bot"]: row for row in table(self.read(f"{site}-private/standings.csv"))}
        return self.summary(site)

    def rows(self, sql, site="site"):
        with closing(sqlite3.connect(f"file:{self.folder}/{site}-private/league.db?mode=rw", uri=True)) as database:
            return database.execute(sql).fetchall()

    def site(self):
        return "".join(str(path.relative_to(self.folder)) + path.read_text()
                       for path in (self.folder / "site").rglob("*") if path.is_file())


class League(LeagueCase):
    def setUp(self):
        super().setUp()
        self.flags += ["--seed", "1"]

    def test_a_double_round_robin_swaps_sides_on_one_seed_and_goes_on_past_faults(self):
        self.enter(ann=0, bob=0.6)
        self.script("bots/cat", "#!/bin/sh\necho my-private-words >&2; echo my-private-output; sleep 9")
        self.script("bots/dan", "#!/bin/sh\nexit 1")
        self.write("bots/eve/build", "echo my-private-build; exit 1")
        self.assertEqual(self.league("--with", "tactician", "--aliases", "none")["matches"], 20)
        self.assertRegex(self.said, r"\AEstimate: .* 20 matches among 5 bots")
        self.assertEqual([(name, row["rank"], row["status"]) for name, row in self.standings.items()][:3],
                         [("tactician", "1", "built in"), ("ann", "2", "played"), ("bob", "3", "played")])
        self.assertEqual([self.standings[name][key] for name in ("cat", "dan")
                          for key in ("rank", "points", "forfeits")], ["4", "0", "8"] * 2)
        self.assertEqual(self.standings["eve"]["status"], "did not play")
        self.assertEqual(self.rows("SELECT count(*), count(DISTINCT a.seed) FROM matches a JOIN matches b "
                                   "ON a.bot_a = b.bot_b AND a.bot_b = b.bot_a AND a.seed = b.seed"), [(20, 1)])
        self.assertNotIn("my-private", self.site())
        for name, words in [("cat", "my-private-words"), ("cat", "my-private-output"), ("eve", "my-private-build")]:
            self.assertIn(words, self.read(f"site-private/feedback/{name}.txt"))
        self.assertNotIn("my-private", self.read("site-private/feedback/ann.txt"))
        for page in (self.folder / "site").rglob("*.html"):
            for link in re.findall(r'<a href="([^"]*)"', page.read_text()):
                self.assertTrue((page.parent / link).is_file(), link)
        [(match,)] = self.rows("SELECT id FROM matches WHERE bot_a = 'ann' AND bot_b = 'bob'")
        self.ok("replay", "site-private/league.db", "--run", match, "-o", "one.html")
        self.assertEqual(self.warnings, "")
        self.refused(["replay", "site-private/league.db", "--run", 99, "-o", "two.html"], 'no run is called "99"')
        listed = table(self.ok("replay", "site-private/league.db"))
        self.assertEqual((len(listed), listed[match - 1]["player"], listed[0]["game"]),
                         (20, "ann against bob", "soccer"))

    def test_a_forfeit_is_told_with_its_cause_and_the_score_on_the_board(self):
        self.python("bots/ann", 'say("my notes")')
        self.python("bots/bob", "def answer(line): sys.exit(4)")
        self.league("--aliases", "none")
        for match, first in self.rows("SELECT id, bot_a FROM matches"):
            page = self.read(f"site/replays/{match}.html")
            self.assertRegex(page, r"<h1>\w+ against \w+: a forfeit</h1>")
            self.assertRegex(page, "bob forfeited .crashed or exited. at 0\u20130, after [^,]+, so ann won. "
                             "It counts as " + ("3\u20130" if first == "ann" else "0\u20133"))
            self.ok("replay", "site-private/league.db", "--run", match, "-o", "one.html")
            self.assertRegex(self.read("one.html"), r"bob forfeited \(crashed or exited\)")
        self.assertIn("| my notes", self.read("site-private/feedback/ann.txt"))
        self.assertIn("| my notes", self.ok("league", "--check", "bots/ann", *self.flags))

    def test_a_later_night_plays_only_what_changed(self):
        self.enter(ann=0, bob=0.3, cat=0.6, dan=0.9)
        self.assertEqual([self.league("--aliases", "none")["played"], self.league()["played"]], [12, 0])
        (self.folder / "bots/ann/run").chmod(0o700)
        self.enter(dan=0.1)
        self.assertEqual(self.league()["played"], 6)
        self.assertEqual(self.rows("SELECT DISTINCT 'dan' IN (bot_a, bot_b) FROM matches WHERE night = 2"), [(1,)])
        self.assertIn("Earlier ranks", self.read("site/index.html"))
        self.assertIn("New version", next((self.folder / "site/players").glob("dan-*")).read_text())
        self.league("--aliases", "none", site="fresh")
        self.assertEqual(self.read("site/standings.csv"), self.read("fresh/standings.csv"))
        self.rules(turns=100)
        self.assertEqual(self.league()["played"], 12)

    @linux_only("needs the sandbox")
    def test_killed_and_run_again_it_equals_an_unbroken_run(self):
        self.enter(**{f"bot{i}": i / 6 for i in range(6)})
        for schedule in ["round-robin", "ladder", "rating"]:
            words = ["--schedule", schedule]
            whole = self.league(*words, site=f"whole-{schedule}")["played"]
            league = subprocess.Popen([PROGRAM, "league", "bots", "-o", schedule, *self.flags, *words, "--threads",
                                       "1"],
                                      cwd=self.folder, stdout=subprocess.PIPE,
                                      env={"TMPDIR": str(self.folder), "PATH": "/usr/bin:/bin"})
            league.stdout.readline()
            while self.rows("SELECT count(*) FROM matches", schedule)[0][0] < 3:
                time.sleep(0.005)
            league.send_signal(signal.SIGSTOP)
            self.refused_while_running(schedule)
            league.kill()
            league.communicate()
            [(kept,)] = self.rows("SELECT count(*) FROM matches", schedule)
            self.assertLess(kept, whole)
            self.assertEqual(self.league(*words, site=schedule)["played"], whole - kept)
            self.assertEqual(self.read(f"{schedule}/standings.csv"), self.read(f"whole-{schedule}/standings.csv"))

    def refused_while_running(self, site):
        self.assertIn("another league is running", self.attempt("league", "bots", "-o", site, *self.flags).stderr)

    def test_aliases_keep_names_off_the_site_from_then_on(self):
        self.enter(annabel=0, roberto=0.5)
        self.write("bots/catriona/notes.txt", "")
        self.league("--aliases", "none")
        self.write("aliases.csv", "Bot;Alias\nannabel;=1+1 <script>\n")
        self.league("--aliases", "aliases.csv")
        self.assertIn("no alias for roberto", self.warnings)
        first = list(self.standings)
        self.assertEqual(first[0], "'=1+1 <script>")
        self.league()
        self.assertEqual(list(self.standings), first)
        self.assertNotRegex(self.site(), "annabel|roberto|catriona")
        self.assertIn("=1+1 &lt;script&gt;", self.read("site/index.html"))
        self.assertEqual([(row["bot"], row["alias"]) for row in table(self.read("site-private/standings.csv"))],
                         list(zip(["annabel", "roberto", "catriona"], first)))
        self.write("aliases.csv", "bot,alias\nannabel,Same\nroberto,Same\n")
        self.refused(["league", "bots", "-o", "site", "--aliases", "aliases.csv", *self.flags], "both be called")
        self.league("--aliases", "none")
        self.assertIn("annabel", self.standings)

    def test_a_budget_picks_a_schedule_that_fits(self):
        for i in range(30):
            self.script(f"bots/{i}", "read -r line; echo {}; read -r line; sleep 0.02; echo {}; read -r line")
        self.script("bots/0", IDLER)

        def plan(*words):
            return json.loads(self.ok("league", "bots", "--dry-run", "--json", *self.flags, *words))

        roomy = plan("--budget", "8h")
        self.assertEqual((roomy["schedule"], roomy["matches"]), ("round-robin", 870))
        self.flags += ["--rounds", "100"]
        tight = plan("--budget", "2m")
        self.assertEqual(tight["schedule"], "rating")
        self.assertLess(tight["estimated_seconds"], 120)
        self.refused(["league", "bots", "--dry-run", "--budget", "2m", "--schedule", "round-robin", *self.flags],
                     "leave out --schedule")

    def test_when_time_runs_out_it_publishes_what_it_has_and_goes_on_next_time(self):
        for name in "abc":
            # Quick in the first seat, where it is timed.
            self.python(f"bots/{name}", "time.sleep(start['seat'])")
        self.rules(turns=4)
        words = ["--budget", "4s", "--threads", "1"]
        self.assertFalse(self.league(*words)["finished"])
        self.assertIn("Time ran out", self.read("site/index.html"))
        for _ in range(6):
            if self.league(*words)["finished"]:
                break
        self.assertEqual(self.rows("SELECT count(*), max(night) FROM matches"), [(6, 1)])

    def test_a_slow_first_turn_is_counted_once_in_the_estimate(self):
        self.python("bots/a", "def answer(line): time.sleep(0.6 * (line['turn'] == 0)); return {}")
        plan = self.ok("league", "bots", "--dry-run", "--json", "--with", "random", "--threads", 1, *self.flags)
        self.assertLess(json.loads(plan)["estimated_seconds"], 20)

    def test_a_bot_that_the_machine_could_not_run_plays_again_once_it_can(self):
        (self.folder / "language").mkdir()
        self.script("bots/minimax", f"exec sh {self.folder}/language/idle")
        self.flags += ["--with", "minimax", "--with", "random", *["--mount", "language"] * can_sandbox()]
        self.assertEqual((self.league()["played"], self.book["minimax (2)"]["status"]), (6, "built in"))
        self.assertEqual((self.league()["played"], self.book["minimax"]["forfeits"]), (0, "4"))
        self.write("language/idle", IDLER)
        self.assertEqual((self.league()["played"], self.book["minimax"]["forfeits"]), (4, "0"))

    def test_other_forfeits_stand_until_they_are_retried(self):
        self.python("bots/second", "assert start['seat'] == 0")
        self.python("bots/late", "def answer(line): time.sleep(0.02); assert line['turn'] < 60; return {}")
        self.assertEqual([self.league("--with", "random", *words)["played"] for words in [[], []]], [6, 0])
        self.assertEqual(self.league("--with", "random", "--retry-forfeits")["played"], 5)

    def test_a_bare_program_is_entered_so_that_its_author_is_told(self):
        self.write("bots/ann.py", IDLER)
        self.league("--with", "chaser", "--with", "random")
        self.assertEqual(self.book["ann.py"]["status"], "did not play")
        self.assertIn("pack it as a zip", self.read("site-private/feedback/ann.py.txt"))

    def test_models_are_entries_like_any_other_and_equal_bots_end_level(self):
        self.ok("evolve", "soccer", "--evaluations", 50, "-o", "annabel.model")
        for name in ["annabel", "roberto"]:
            self.write(f"bots/{name}.model", (self.folder / "annabel.model").read_bytes())
        self.write("bots/catriona.model", "not a model")
        self.league("--aliases", "auto", "--with", "chaser", "--with", "random")
        self.assertNotRegex(self.site(), "annabel|roberto|catriona")
        book = {row["bot"]: row for row in table(self.read("site-private/standings.csv"))}
        self.assertEqual((book["annabel"]["rank"], book["catriona"]["status"]),
                         (book["roberto"]["rank"], "did not play"))
        self.assertIn("model", self.read("site-private/feedback/catriona.txt"))

    def test_a_league_with_no_authors_keeps_no_copy_of_its_empty_feedback(self):
        (self.folder / "bots").mkdir()
        for _ in range(2):
            self.league("--with", "chaser", "--with", "random")
        self.assertEqual((self.warnings, list(self.folder.glob("site-private/*.old"))), ("", []))

    def test_divisions_promote_and_relegate(self):
        self.script("bots/idle", IDLER)
        graded = [word for i in range(15) for word in ("--with", f"chaser:blunder={i / 15:.2f}")]
        self.league("--schedule", "divisions", *graded)
        self.assertEqual([row["division"] for row in self.standings.values()], ["1"] * 8 + ["2"] * 8)
        self.assertEqual([self.read("site/index.html").count(word) for word in ("promoted", "relegated")], [2, 2])

    def test_what_would_lose_or_publish_files_is_refused(self):
        self.enter(ann=0)
        self.refused(["league", "nowhere", "-o", "site"], "nowhere")
        self.refused(["league", "bots/ann", "-o", "site"], "is one bot")
        self.refused(["league", "bots", "-o", "site", *self.flags], "two bots")
        self.enter(bob=0)
        self.refused(["league", "bots", "-o", ".", *self.flags], "would be published")
        self.refused(["league", "bots", "-o", "site", "--private", "site/inner", *self.flags], "would be published")
        self.refused(["league", "bots", "-o", "site", "--game", "marble"], "not a game for two")
        self.refused(["league", "bots", "-o", "site", "--with", "nobody"], "no bot")
        self.write("site/players/essay.txt", "mine")
        self.refused(["league", "bots", "-o", "site", *self.flags], "not written by Understudy")


class Privacy(LeagueCase):
    NAMES = [f"Jane_Doe_s123456{i}" for i in range(6)]

    def enter_models(self):
        for name in self.NAMES:
            self.write(f"bots/{name}.model", (STORED / "soccer.model").read_bytes())

    def test_by_default_no_name_is_anywhere_on_the_site(self):
        self.enter_models()
        self.script("bots/Jane_Doe_loud", "#!/bin/sh\necho Jane_Doe >&2; echo Jane_Doe; sleep 9")
        self.write("bots/Jane_Doe_broken/build", "echo Jane_Doe; exit 1")
        self.league()
        [(seed,)] = self.rows("SELECT seed FROM league")
        self.assertNotRegex(self.site(), f"(?i)jane|s123456|private|{seed}")
        self.assertEqual({row["alias"] for row in self.book.values()}, {*self.standings})
        self.assertIn(self.book["Jane_Doe_loud"]["alias"], self.read("site-private/feedback/Jane_Doe_loud.txt"))

    def test_neither_aliases_nor_the_order_of_matches_follow_from_the_names(self):
        self.enter_models()
        found = []
        for site in "abcd":
            self.league(site=site)
            found.append([str(self.rows(sql, site)) for sql in ["SELECT DISTINCT seed FROM matches",
                                                                "SELECT * FROM aliases ORDER BY bot",
                                                                "SELECT bot_a FROM matches ORDER BY id"]])
        # There are 720 orders, so four leagues share one about once in 400 million.
        self.assertTrue(all(len({*each}) > 1 for each in zip(*found)), found)

    def test_a_known_seed_does_not_give_the_aliases_away(self):
        self.enter_models()
        self.league("--seed", 1, site="guess")
        guessed = self.book
        self.enter(other=0)
        self.league("--seed", 1)
        self.assertEqual([name for name in self.NAMES if guessed[name]["alias"] == self.book[name]["alias"]], [])

    def test_the_seed_and_the_aliases_are_kept_also_for_those_who_come_later(self):
        (self.folder / "bots").mkdir()
        self.flags += ["--with", "chaser", "--with", "random"]
        self.assertEqual([self.league()["played"], self.league()["played"]], [2, 0])
        self.enter(Jane_Doe=0)
        self.assertEqual(self.league()["played"], 4)
        alias = self.book["Jane_Doe"]["alias"]
        self.assertEqual((self.league()["played"], self.book["Jane_Doe"]["alias"]), (0, alias))
        self.assertNotIn("Jane", self.site())

    def test_a_chosen_alias_is_found_however_the_accents_are_spelt(self):
        self.enter(**{"Jose\u0301": 0, "Zo\u00eb": 0})
        self.league("--aliases", self.write("aliases.csv", "bot,alias\nJos\u00e9,A\nZoe\u0308,B\n"))
        self.assertEqual(sorted(self.standings), ["A", "B"])

    def test_a_league_of_release_1_0_goes_on_as_it_was(self):
        shutil.copytree(STORED / "league", self.folder / "site-private")
        self.write("bots/soccer.model", (STORED / "soccer.model").read_bytes())
        self.flags = ["--no-sandbox", "--with", "chaser"]
        self.assertEqual((self.league()["played"], sorted(self.standings)), (0, ["chaser", "soccer"]))
        self.assertEqual(self.rows("SELECT count(*) FROM nights"), [(1,)])


if __name__ == "__main__":
    main()
