"""What a command may replace: its own results as it left them, and nothing else."""

import fcntl
import os
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import MUSEUM, PROGRAM, RING, ROUND, linux_only, main, walk
from programs import IDLER, ProgramCase

STORED = Path("tests/released/1.0").resolve()
LEDGER = ".understudy-results"

FOLDERS = {"playtest": "playtest in/ring.txt --runs 3", "compare": "compare in/ring.txt in/ring.txt --runs 3",
           "styles": "styles in/runs.csv --levels in", "distance": "distance in/runs.csv",
           "cluster": "cluster numbers.csv", "project": "project numbers.csv", "stats": "stats numbers.csv",
           "hmm": "hmm in/runs.csv --levels in --states 2", "sweep": "sweep in/ring.txt --vary pace=1 --runs 2",
           "match": "match soccer --games 1", "navigate": "navigate in/hall.txt --runs 1", "rate": "rate matches.csv",
           "league": "league bots --with chaser --private grades", "export": "export --db in/study.db"}
FILES = {"fitted.json": "fit in/runs.csv --levels in", "cast.json": "cast", "cast.bytes": "cast --pack",
         "level.txt": "level in/ring.txt", "level.svg": "level in/ring.txt", "runs.csv": "runs in/runs.csv",
         "walk.html": "navigate in/hall.txt --runs 1", "own.model": "evolve soccer --evaluations 50 --rules short.json",
         **{f"replay.{ending}": "replay in/soccer.jsonl --run 1" for ending in ["html", "json", "csv"]}}


class Outputs(ProgramCase):
    def setUp(self):
        super().setUp()
        shutil.copytree(STORED, self.folder / "in")
        self.write("bots/ann.model", (STORED / "soccer.model").read_bytes())
        self.write("numbers.csv", "a,b,group\n1,2,x\n2,5,x\n3,1,y\n7,7,y\n4,4,x\n5,9,y\n")
        self.write("matches.csv", "winner,loser\na,b\nb,c\na,c\n")
        self.write_json("short.json", {"turns": 10})

    def run_into(self, line, place):
        self.ok(*line.split(), "-q", "-o", place)

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*")
                if path.is_file() and ".db" not in path.name}

    def keeps_out(self, line, place, *causes):
        before = self.contents()
        self.refused([*line.split(), "-q", "-o", place], *causes)
        self.assertTrue(self.contents() == before)

    def forget(self):
        """Leaves the results as release 1.0 did, or a copy without hidden files."""
        for path in self.folder.rglob(LEDGER):
            path.unlink()

    def names(self, folder):
        return sorted(os.listdir(self.folder / folder))


class Folders(Outputs):
    def test_each_command_replaces_its_own_results_and_no_other_does(self):
        for command, line in FOLDERS.items():
            self.run_into(line, command)
        for change in [lambda: None, self.forget]:
            change()
            for command in [*FOLDERS][:-1]:
                other = "stats" if command == "rate" else "rate"
                self.keeps_out(FOLDERS[other], command, f"is a result of {command}, and {other} would")
            for command, line in FOLDERS.items():
                self.run_into(line, command)

    def test_bots_never_replace_the_runs_of_people(self):
        self.run_into(FOLDERS["export"], "results")
        for change in [lambda: None, self.forget]:
            change()
            for line in [FOLDERS["playtest"], FOLDERS["sweep"]]:
                self.keeps_out(line, "results", "results/runs.csv: is a result of export")
            self.keeps_out("runs in/study.db", "results/runs.csv", "is a result of export")
            self.keeps_out(FOLDERS["styles"], "results", "surveys.csv: is a result of export")

    def test_nor_where_an_export_once_went_over_a_playtest(self):
        self.run_into(FOLDERS["playtest"], "both")
        self.run_into(FOLDERS["export"], "people")
        shutil.copytree(self.folder / "people", self.folder / "both", dirs_exist_ok=True)
        self.forget()
        self.keeps_out(FOLDERS["playtest"], "both", "runs.csv: is a result of export")

    def test_files_of_the_user_stop_it_before_the_work(self):
        self.write_runs("a/runs.csv", walk("r", "ann", "ring", ROUND))
        self.write("b/report.html", "<!doctype html>Mine")
        self.write_json("c/summary.json", {"trust": 1})
        for folder in "abc":
            self.keeps_out(f"playtest {MUSEUM} --runs 10000000", folder, "is not known to be a result of playtest")
        self.write("d/rules.json", "{}")
        self.keeps_out(FOLDERS["export"], "d", "rules.json")

    def test_a_result_that_was_edited_is_kept_also_in_a_copy(self):
        self.run_into(FOLDERS["export"], "out")
        shutil.copytree(self.folder / "out", self.folder / "copy", copy_function=shutil.copy)
        self.write("copy/surveys.csv", self.read("copy/surveys.csv").replace("\n", "\r\n"))
        self.run_into(FOLDERS["export"], "copy")
        self.write("copy/surveys.csv", self.read("copy/surveys.csv") + "ann,lost,3\n")
        self.keeps_out(FOLDERS["export"], "copy", "surveys.csv: has changed since export wrote it")
        (self.folder / "copy/surveys.csv").unlink()
        self.run_into(FOLDERS["export"], "copy")

    def test_an_unlisted_table_that_was_edited_is_set_aside_and_is_not_read_twice(self):
        self.run_into(FOLDERS["export"], "out")
        runs = self.ok("runs", "out/runs.csv")
        self.forget()
        self.run_into(FOLDERS["stats"], "out")
        edited = {name: self.read(f"out/{name}") + "# Checked\n" for name in ["attempts.csv", "runs.csv"]}
        for name, text in edited.items():
            self.write(f"out/{name}", text)
        self.run_into(FOLDERS["export"], "out")
        self.assertEqual({path.stem: path.read_text() for path in self.folder.glob("out/*.old")}, edited)
        self.assertIn("kept as attempts.csv.old", self.warnings)
        self.assertEqual(self.ok("runs", "out"), runs)

    def test_marks_in_a_league_that_kept_no_lists_are_set_aside(self):
        self.run_into(FOLDERS["league"], "site")
        for mark in ["", "A mark\n"]:
            self.forget()
            self.write("grades/feedback/.understudy", "Understudy replaces this folder, with all that is in it.\n")
            marked = [self.read(self.write(name, self.read(name) + mark))
                      for name in ["grades/standings.csv", "grades/feedback/ann.txt"]]
            self.run_into(FOLDERS["league"], "site")
            self.assertEqual(self.warnings.count("was kept as"), 2 if mark else 0)
        self.assertEqual([self.read("grades/standings.csv.old"), self.read("grades/feedback.old/ann.txt")], marked)

    def test_commands_whose_files_differ_can_share_a_folder(self):
        for _ in range(2):
            self.run_into(FOLDERS["export"], "out")
            self.run_into(FOLDERS["stats"], "out")
        self.assertLessEqual({"runs.csv", "stats.csv"}, {*self.names("out")})

    def test_what_only_an_earlier_run_wrote_goes_unless_it_is_an_input_or_was_edited(self):
        program = f"match soccer --games 1 --players {self.script('a', IDLER)},random {' '.join(self.flags)}"
        self.run_into(program, "out")
        self.run_into(FOLDERS["match"], "out")
        self.assertNotIn("errors.txt", self.names("out"))
        self.write("out/errors.txt", "Mine")
        self.run_into(FOLDERS["match"], "out")
        self.assertEqual(self.read("out/errors.txt"), "Mine")
        self.run_into(FOLDERS["hmm"], "model")
        self.run_into("hmm in/runs.csv --levels in --model model/model.json", "model")
        self.assertIn("model.json", self.names("model"))
        self.run_into(FOLDERS["hmm"], "model")

    def test_a_league_keeps_marks_and_notes_and_puts_no_ledger_on_its_site(self):
        line = FOLDERS["league"]
        self.run_into(line, "site")
        self.assertNotIn(LEDGER, self.names("site"))
        self.write("site/index.html", self.read("site/index.html") + "<p>A banner</p>")
        self.run_into(line, "site")
        for name in ["grades/standings.csv", "grades/feedback/ann.txt"]:
            self.write(name, self.read(name) + "A mark\n")
            self.keeps_out(f"{line} --with random", "site", name, "changed")
            (self.folder / name).unlink()
        self.write("site/replays/final.html", "Mine")
        self.keeps_out(line, "site", "site/replays/final.html", "would be lost")
        self.keeps_out("league bots --with chaser", "grades", "league.db lies within")


class Files(Outputs):
    def test_each_command_replaces_its_own_file_and_no_other(self):
        for name, line in FILES.items():
            self.write(f"mine/{name}", "My own notes\n")
            self.keeps_out(line, f"mine/{name}", "is not known to be a result")
            self.run_into(line, f"out/{name}")
        for change in [lambda: None, self.forget]:
            change()
            for name, line in FILES.items():
                self.keeps_out(FILES["cast.json" if line.startswith(("fit", "runs")) else "runs.csv"], f"out/{name}")
            self.keeps_out(FILES["fitted.json"], "out/cast.json")
            for name, line in FILES.items():
                self.run_into(line, f"out/{name}")
        self.assertEqual(self.names("out"), sorted([*FILES, "own.model.html", LEDGER]))

    def test_pages_and_pictures_need_no_ledger(self):
        for name in ["level.svg", "replay.html", "cast.bytes"]:
            self.run_into(FILES[name], f"out/{name}")
        self.assertNotIn(LEDGER, self.names("out"))

    def test_a_cast_that_was_edited_is_kept(self):
        self.run_into("cast", "cast.json")
        self.write("cast.json", self.read("cast.json").replace('"speed": 3', '"speed": 4'))
        self.keeps_out("cast", "cast.json", "has changed")
        self.forget()
        self.keeps_out("cast", "cast.json", "would be overwritten")

    def test_a_level_drawn_by_hand_is_kept_however_like_the_new_one(self):
        for drawn in [RING.replace("S..T", "S.T."), "".join(reversed(RING.splitlines(True)))]:
            self.keeps_out(FILES["level.txt"], self.write("drawn.txt", drawn))

    def test_an_edited_copy_of_a_fitted_cast_is_never_lost(self):
        self.run_into(FILES["fitted.json"], "fitted.json")
        tuned = self.read("fitted.json").replace('"name": "', '"name": "My ')
        self.keeps_out(FILES["fitted.json"], self.write("tuned.json", tuned))
        self.forget()
        self.run_into(FILES["fitted.json"], "tuned.json")
        self.assertEqual([self.read("tuned.json"), self.read("tuned.json.old")], [self.read("fitted.json"), tuned])

    def test_an_empty_file_is_taken_as_from_mktemp(self):
        self.run_into(FILES["level.txt"], self.write("empty.txt", ""))
        self.assertEqual(self.read("empty.txt"), RING)

    @linux_only("Wine hides links")
    def test_a_link_stays_and_what_it_leads_to_is_judged(self):
        self.run_into("cast", "casts/one.json")
        (self.folder / "latest.json").symlink_to("casts/one.json")
        self.run_into(f"cast --rules {self.write_json('rules.json', {'speed': 7})}", "latest.json")
        self.assertTrue((self.folder / "latest.json").is_symlink())
        self.assertIn('"speed": 7', self.read("casts/one.json"))
        (self.folder / "report.html").symlink_to("numbers.csv")
        self.keeps_out("cast", "report.html", "numbers.csv")
        self.keeps_out(FOLDERS["rate"], ".", "a link has that name")

    @linux_only("Wine hides links")
    def test_standard_output_is_written_to_and_not_replaced(self):
        (self.folder / "stdout").symlink_to("/dev/fd/1")
        cast = self.ok("cast")
        self.assertEqual(self.ok("cast", "-o", "stdout"), cast)
        with open(self.folder / self.write("log", "Before\n"), "a") as log:
            self.attempt("cast", "-o", "stdout", stdout=log)
        self.assertEqual(self.read("log"), "Before\n" + cast)

    def test_many_can_write_in_one_folder_at_once(self):
        jobs = [subprocess.Popen([PROGRAM, "cast", "-o", f"out/{i}.json"], cwd=self.folder) for i in range(12)]
        self.assertEqual([job.wait() for job in jobs], [0] * 12)
        self.assertEqual(len(self.read(f"out/{LEDGER}").splitlines()), 1 + 12)


@linux_only("looks at Linux's processes and locks")
class Kills(Outputs):
    def test_a_killed_command_leaves_no_draft(self):
        job = subprocess.Popen([PROGRAM, "playtest", MUSEUM, "--runs", "10000000", "--threads", "1", "-o", "out"],
                               cwd=self.folder)
        while job.poll() is None and len(os.listdir(f"/proc/{job.pid}/fd")) < 6:
            time.sleep(0.01)
        job.kill()
        self.assertEqual(job.wait(), -signal.SIGKILL)
        self.assertEqual(self.names("out"), [])

    def test_drafts_with_names_are_removed_unless_their_writer_lives(self):
        dead, live, other, old = [self.write(f"out/.{name}.part", "Half") for name in
                                  ["runs.csv.7-0", "runs.csv.8-0", "2-of-2.shard.9-0", "games.csv.9-0"]]
        os.utime(self.folder / old, (0, 0))
        with open(self.folder / live) as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            self.run_into(FOLDERS["playtest"], "out")
        self.assertEqual([(self.folder / name).exists() for name in [dead, live, other, old]],
                         [False, True, True, False])

    @unittest.skipUnless(shutil.which("strace"), "needs strace")
    def test_after_a_kill_at_any_rename_the_same_command_goes_on(self):
        self.run_into(FOLDERS["playtest"], "out")
        whole = self.contents()
        for rename in range(1, 6):
            killed = subprocess.run(["strace", "-o", os.devnull, "-e", f"inject=/^rename:signal=KILL:when={rename}",
                                     PROGRAM, *FOLDERS["playtest"].split(), "--seed", "2", "-q", "-o", "out"],
                                    cwd=self.folder)
            self.assertEqual(killed.returncode, -signal.SIGKILL)
            self.run_into(FOLDERS["playtest"], "out")
            self.assertTrue(self.contents() == whole)

    def test_temporary_folders_go_once_their_process_is_dead_and_not_before(self):
        (self.folder / "tmp/understudy-bots-backup").mkdir(parents=True)
        os.chmod(self.folder / "tmp/understudy-bots-backup", 0o755)
        os.utime(self.folder / "tmp/understudy-bots-backup", (0, 0))
        environment = {**os.environ, "TMPDIR": str(self.folder / "tmp")}
        job = subprocess.Popen([PROGRAM, "match", "soccer", "--players", self.script("a", IDLER) + ",random",
                                "--games", "100000", "--threads", "1", *self.flags], cwd=self.folder, env=environment)
        self.addCleanup(job.kill)
        while job.poll() is None and not list(self.folder.glob("tmp/*/0/run")):
            time.sleep(0.01)
        self.run_into(FOLDERS["playtest"] + " --shard 1/1", "shards")
        self.assertEqual(self.attempt("merge", "shards", "-o", "out", env=environment).returncode, 0)
        self.assertEqual(len(self.names("tmp")), 2)
        job.kill()
        job.wait()
        self.attempt("merge", "shards", "-o", "out", env=environment)
        self.assertEqual(self.names("tmp"), ["understudy-bots-backup"])


if __name__ == "__main__":
    main()
