"""understudy playtest, on levels of our own."""

import collections
import json
import math
import os
import pty
import resource
import shutil
import signal
import subprocess
import time
import unittest
from html.parser import HTMLParser

from harness import DIRECT, MUSEUM, PROGRAM, RING, ROUND, WINDOWS, Case, linux_only, main, table, walk

FILES = ["report.html", "runs.csv", "summary.json"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = collections.Counter(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags[tag] += 1
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def by_run(rows):
    runs = collections.defaultdict(list)
    for row in rows:
        runs[row["run"]].append(row)
    return list(runs.values())


class Bots(Case):
    def test_the_summary_and_the_report_agree_with_the_runs(self):
        # A limit that cuts off about half of the runs.
        [level] = json.loads(self.ok("playtest", MUSEUM, "--runs", 20, "--json", "-o", "first"))["levels"]
        self.write_json("rules.json", {"time_limit": round(level["bots"]["seconds_by"]["50%"])})
        printed = self.ok("playtest", MUSEUM, "--runs", 20, "--rules", "rules.json", "-o", "out")
        self.assertEqual(sorted(os.listdir(self.folder / "out")), [".understudy-results", *FILES])
        runs = by_run(table(self.read("out/runs.csv")))
        [level] = self.summary()["levels"]
        times = sorted(float(run[-1]["t"]) for run in runs if run[0]["finished"] == "1")
        self.assertEqual(len({run[0]["player"] for run in runs}), 20)
        self.assertTrue(5 <= len(times) < 18)
        self.assertEqual(level["bots"]["finished"], len(times) / 20)
        self.assertAlmostEqual(level["bots"]["seconds_by"]["25%"], times[4], 3)
        self.assertIsNone(level["bots"]["seconds_by"]["90%"])

        for target, figures in zip(level["targets"], level["bots"]["targets"]):
            spot = (target["x"] + 0.5, target["y"] + 0.5)
            near = sum(any(math.dist(spot, (float(r["x"]), float(r["y"]))) < 1.8 for r in run)
                       for run in runs)
            self.assertEqual(figures["found"], near / 20)
        page = Page(self.read("out/report.html"))
        for answer in level["answers"]:
            self.assertIn(answer, page.text)
            self.assertIn(answer, printed)
        links = [value for name, value in page.attributes if name in ("href", "src")]
        self.assertTrue(links and all(link.startswith("#") for link in links))

    def test_the_seed_alone_decides_the_bytes(self):
        for folder, options in [("a", ["--threads", 1]), ("b", ["--threads", 5]), ("c", ["--seed", 2])]:
            self.assertEqual(self.ok("playtest", MUSEUM, "--runs", 9, "-q", "-o", folder, *options), "")
        for name in FILES:
            self.assertEqual(self.read(f"a/{name}"), self.read(f"b/{name}"))
        self.assertNotEqual(self.read("a/runs.csv"), self.read("c/runs.csv"))

    def test_json_prints_the_summary_with_the_settings_and_seed_given(self):
        printed = self.ok("playtest", self.write("ring.txt", RING), "--bot", "classic:alpha=0.5, rays=90",
                          "--seed", 2**63 - 1, "--json", "-o", "out")
        summary = json.loads(printed)
        self.assertEqual(summary, self.summary())
        self.assertEqual(summary["seed"], 2**63 - 1)
        [part] = summary["cast"]
        self.assertEqual((part["settings"]["alpha"], part["settings"]["rays"]), (0.5, 90))

    def test_it_claims_no_more_than_the_runs_show(self):
        self.write("rules.json", '{"time_limit": 2}')
        level = self.write("far.txt", "T" + "." * 40 + "S" + "." * 40 + "T#" + "." * 900)
        printed = self.ok("playtest", level, "--rules", "rules.json", "-o", "out")
        self.assertIn("No target is clearly the last", printed)
        self.assertIn("raise the rule time_limit", printed)
        self.assertLess(self.summary()["levels"][0]["bots"]["seldom_visited"], 0.95)

    def test_every_rule_is_read_and_can_be_given_back(self):
        rules = {"move": "grid", "speed": 5, "radius": 0.1, "sight": 9, "field_of_view": 120,
                 "cell_size": 2.5, "sight_rule": "box", "reach": 0, "layout_known": True,
                 "start_heading": None, "time_limit": 30, "eye": 1.5, "height": 2, "step": 0.5, "slope": 30,
                 "jump": 1, "leap": 3, "drop": 6, "find_time": 1.5, "minimap": True,
                 "health": 6, "healing": 0, "fight_damage": 0.5, "fight_time": 2, "respawn_time": 1}
        self.write("rules.json", "\ufeff" + json.dumps(rules, indent=1).replace("\n", "\r\n"))
        self.ok("playtest", self.write("ring.txt", RING), "--rules", "rules.json", "-o", "out")
        self.assertEqual(self.summary()["rules"], rules)
        self.assertIn("25 × 12.5 world units", Page(self.read("out/report.html")).text)


class People(Case):
    def setUp(self):
        super().setUp()
        self.write("levels/ring.txt", RING)
        self.write("rules.json", '{"move": "grid", "speed": 4, "sight": 1, "reach": 0}')

    def playtest(self, *words):
        self.ok("playtest", *words, "--people", "people.csv", "--rules", "rules.json", "-o", "out")
        return self.summary()

    def test_styles_are_played_in_their_proportions_by_bots_like_them(self):
        rows = [row for i in range(40)
                for row in walk(i, f"script-{i}", "ring", DIRECT, (2 if i % 4 else 0.4) + i / 400)]
        self.write_runs("people.csv", rows)
        summary = self.playtest("levels/ring.txt", "--runs", 100, "--bot", "classic")
        [level] = summary["levels"]
        self.assertEqual([part["share"] for part in summary["cast"]], [0.75, 0.25])
        self.assertEqual([part["runs"] for part in level["bots"]["parts"]], [75, 25])
        self.assertEqual(level["people"]["finished"], 1)
        slow, quick = (part["seconds_by"]["50%"] for part in level["bots"]["parts"])
        self.assertGreater(slow, 2 * quick)

    def test_people_on_other_levels_set_the_bots_for_a_new_one(self):
        self.write_runs("people.csv", walk("a", "script", "ring", ROUND))
        self.write("new.txt", "S....T\n")
        self.refused(["playtest", "new.txt", "--people", "people.csv", "-o", "out"], "add --levels")
        summary = self.playtest("new.txt", "--levels", "levels")
        self.assertEqual([(level["name"], level["people"]) for level in summary["levels"]],
                         [("new", None)])
        self.assertEqual(summary["styles"]["verdict"], "thin")

    def test_recordings_stay_with_the_version_of_a_level_that_was_played(self):
        self.write_runs("people.csv", walk("a", "bot-tom", "ring", ROUND))
        self.write("new/ring.txt", RING.replace("T.", ".T"))
        summary = self.playtest("new/ring.txt", "--levels", "levels")
        self.assertIn("differs from levels/ring.txt", self.warnings)
        self.assertEqual((summary["levels"][0]["people"], summary["bot_runs"]), (None, 0))
        same = [self.playtest("levels/ring.txt", "--levels", "levels", "--threads", n) for n in (1, 3)]
        self.assertEqual(same[0]["levels"][0]["people"]["runs"], 1)
        self.assertEqual(*same)

    def test_recordings_that_break_the_rules_get_a_warning(self):
        for step, rule in [(0.01, "speed"), (50, "time_limit")]:
            self.write_runs("people.csv", walk("a", "script", "ring", ROUND, step))
            self.ok("runs", "people.csv", "--levels", "levels")
            self.assertIn(f'the rule "{rule}"', self.warnings)

    def test_recordings_of_bots_are_not_called_people(self):
        self.ok("playtest", "levels/ring.txt", "--rules", "rules.json", "--runs", 5, "-o", "first")
        self.write("people.csv", self.read("first/runs.csv"))
        self.assertEqual(self.playtest("levels/ring.txt")["bot_runs"], 5)
        text = Page(self.read("out/report.html")).text
        self.assertIn("Recorded bots", text)
        self.assertNotIn("by people", text)

    @linux_only("Windows allows no such name")
    def test_names_stay_text_everywhere(self):
        level, player = "=1+<img src=x onerror=a>&\"'", "@</script><script>a()</script>,\"%s%n"
        self.write(f"{level}.txt", RING)
        self.write_runs("people.csv", walk(player, player, level, ROUND))
        summary = self.playtest(f"{level}.txt", "--runs", 3)
        self.assertEqual(summary["levels"][0]["name"], level)
        self.assertEqual(summary["styles"]["styles"][0]["typical_run"], player)
        page = Page(self.read("out/report.html"))
        self.assertEqual((page.tags["script"], page.tags["img"]), (4, 0))
        self.assertIn(level, page.text)
        self.assertIn(player, page.text)
        self.assertEqual({row["level"] for row in table(self.read("out/runs.csv"))}, {"'" + level})
        self.ok("styles", "people.csv", "out/runs.csv", "--levels", ".", "-o", "styles")
        for name in ("styles.csv", "players.csv"):
            self.assertIn("'" + player, [row["player"] for row in table(self.read(f"styles/{name}"))])


class Failures(Case):
    def test_levels_that_cannot_be_played(self):
        self.refused(["playtest", MUSEUM, self.write("a.txt", "S.T\n."), "-o", "out"], "a.txt", "ragged")
        self.refused(["playtest", MUSEUM, self.write("museum.map", RING), "-o", "out"], "both called")

    def test_rules_and_settings_that_make_no_sense(self):
        cases = [('{\n"speed": 1,\n"sped": 2}', 'r.json:3: unknown rule "sped"; the rules are move,'),
                 ('{"speed": -1}', "must be from 0.01 to 1000 cells/s"),
                 ('{"speed": NaN}', "not valid JSON"),
                 ('{"speed": "fast"}', "must be a number"),
                 ('{"speed": null}', "must be a number"),
                 ('{"move": "hex"}', "must be free or grid"),
                 ('{"layout_known": 7}', "must be false or true"),
                 ('{"speed": 1, "speed": 2}', "duplicate"),
                 ('{"radius": 9}', "does not fit at the start"),
                 ("[]", "one JSON object")]
        for text, cause in cases:
            with self.subTest(cause):
                self.refused(["playtest", MUSEUM, "--rules", self.write("r.json", text), "-o", "o"], cause)
        for bot, cause in [("clever", "no bot"), ("classic:gamma=1", "unknown setting"),
                           ("persona:alpha=1", "unknown trait"),
                           ("classic:alpha=2", "from 0 to 1"), ("classic:rays=1.5", "whole number")]:
            self.refused(["playtest", MUSEUM, "--bot", bot, "-o", "deep/out"], cause)

    @linux_only("sets a limit of Linux's")
    def test_a_full_disk_leaves_the_earlier_results_whole(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        words = ["playtest", MUSEUM, "--runs", 9, "-o", "deep/out"]
        self.refused(words, "runs.csv: cannot be written", "free some space", preexec_fn=small_disk)
        self.ok("playtest", self.write("ring.txt", RING), "-o", "deep/out")
        earlier = [self.read(f"deep/out/{name}") for name in FILES]
        self.refused(words, "cannot be written", preexec_fn=small_disk)
        self.assertEqual([self.read(f"deep/out/{name}") for name in FILES], earlier)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_standard_output_is_a_failure(self):
        with open("/dev/full", "w") as full:
            self.refused(["level", MUSEUM], "No space left", stdout=full)

    def test_no_output_replaces_an_input_or_a_file_in_its_way(self):
        self.write_runs("out/runs.csv", walk("a", "script", "ring", ROUND))
        level = self.write("ring.txt", RING)
        self.refused(["playtest", level, "--people", "out", "-o", "./out"], "is an input")
        self.refused(["playtest", level, "-o", level], "a file has that name")

    def test_no_runs_gives_the_same_results_and_takes_away_the_earlier_runs(self):
        self.ok("playtest", MUSEUM, "--runs", "20", "-o", "out")
        before = self.read("out/summary.json"), self.read("out/report.html")
        self.ok("playtest", MUSEUM, "--runs", "20", "--no-runs", "-o", "out")
        self.assertEqual((self.read("out/summary.json"), self.read("out/report.html")), before)
        self.assertFalse((self.folder / "out/runs.csv").exists())

    def test_no_runs_leaves_a_runs_table_that_is_not_its_own(self):
        self.ok("playtest", MUSEUM, "--runs", "2", "-o", "first")
        extract = self.read("first/runs.csv")[:2000]
        self.write("out/runs.csv", extract)
        self.ok("playtest", MUSEUM, "--runs", "2", "--no-runs", "-o", "out")
        self.assertEqual(self.read("out/runs.csv"), extract)

    def test_a_merge_takes_no_runs_whether_or_not_its_shards_did(self):
        for name, words in (("plain", []), ("lean", ["--no-runs"])):
            self.ok("playtest", MUSEUM, "--runs", "2", "--shard", "1/1", *words, "-o", name)
            self.ok("merge", name, "--no-runs", "-o", "out")
            self.assertEqual(sorted(path.name for path in self.folder.glob("out/[a-z]*")),
                             ["report.html", "summary.json"])

    @linux_only("sets a limit of Linux's")
    def test_a_disk_that_is_too_small_for_the_runs_is_noticed_at_the_start(self):
        (self.folder / "small").mkdir()
        on_a_small_disk = ["bwrap", "--dev-bind", "/", "/", "--size", "4000000", "--tmpfs", self.folder / "small"]
        if not shutil.which("bwrap") or subprocess.run([*on_a_small_disk, "true"]).returncode:
            self.skipTest("needs bubblewrap")

        def play(*words):
            return subprocess.run([*on_a_small_disk, PROGRAM, "playtest", MUSEUM, "-o", "small/out", *words],
                                  cwd=self.folder, capture_output=True, text=True)

        self.assertRegex(play("--runs", "100").stderr, r"would take about \d+ MB, and the disk has 4 MB.*--no-runs")
        self.assertEqual(play("--runs", "100", "--no-runs").returncode, 0)
        self.assertEqual(play("--runs", "15").returncode, 0)
        self.assertRegex(play("--runs", "2000", "--shard", "1/2").stderr, r"this shard would take about \d+ MB")
        self.assertEqual(play("--runs", "2000", "--shard", "1/100").returncode, 0)
        self.assertRegex(play("--runs", "30", "--require", "median_time<176").stderr, "a close check adds.*--no-runs")

    def test_ctrl_c_stops_it_and_leaves_nothing(self):
        master, terminal = pty.openpty()
        self.addCleanup(os.close, master)
        with subprocess.Popen([PROGRAM, "playtest", MUSEUM, "--runs", "100000", "-o", "out"],
                              cwd=self.folder, stderr=terminal, env={**os.environ, "TERM": "xterm"},
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as job:
            os.close(terminal)
            shown, deadline = b"", time.monotonic() + 60
            while b" left" not in shown and time.monotonic() < deadline:
                shown += os.read(master, 1000)
            job.send_signal(signal.SIGINT)
        self.assertRegex(shown, rb"Playing \[[# ]+\] \d+/100000, [\d.]+ (s|min|h) left")
        self.assertEqual(job.returncode, 0xC000013A % 256 if WINDOWS else -signal.SIGINT)
        self.assertEqual(os.listdir(self.folder), [])


if __name__ == "__main__":
    main()
