"""A database's one file holds all that was acknowledged, whatever is done to it. Its participants are scripts."""

import hashlib
import http.client
import json
import os
import resource
import secrets
import shutil
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from harness import PROGRAM, linux_only, main, table
from serving import EAST, PLAY, Participant, Served

RELEASED = Path("tests/released/1.0").resolve()
SERVE = ["serve", "study.json", "--port", 0, "--db"]
DIRECTOR = ["director", "--difficulties", "easy,hard", "--state"]
TURNS = [[1, 0, 0, tick % 100 + 1, 0] for tick in range(200)]


class Files(Served):
    def query(self, name, sql):
        with closing(sqlite3.connect(self.folder / name)) as database:
            return database.execute(sql).fetchall()

    def ticks_in(self, name):
        """Of each participant, by an export from a folder that has this file alone."""
        shutil.rmtree(self.folder / "alone", ignore_errors=True)
        self.write("alone/copy.db", (self.folder / name).read_bytes())
        self.assertEqual(self.query("alone/copy.db", "PRAGMA integrity_check"), [("ok",)])
        self.ok("export", "--db", "alone/copy.db", "-o", "alone/out")
        return {row["player"]: round(float(row["seconds"]) * 20) for row in table(self.read("alone/out/attempts.csv"))}

    def play(self, server, count=3):
        scripts = [Participant(server) for _ in range(count)]
        return scripts, {script.name: script.send(0, [i + 1, *EAST])["ticks"] for i, script in enumerate(scripts)}

    def start_doomed(self, database="study.db"):
        """A server that is expected to stop with an error."""
        self.write_study(PLAY)
        server = self.start("study.json", "--db", database, "-q")
        server.expected = 1
        return server

    def last_words(self, server, script):
        """Nothing is acknowledged any more, and the server stops by itself."""
        try:
            self.assertEqual(script.ask("inputs", {"position": 0, "from": 1, "inputs": TURNS})[0], 503)
        except (ConnectionError, http.client.HTTPException):
            pass
        server.warnings = server.process.communicate(timeout=60)[1]
        self.assertEqual(server.process.returncode, 1)
        return server.warnings


class Study(Files):
    def test_a_copy_has_all_that_was_acknowledged_at_once_and_after_a_crash(self):
        _, played = self.play(self.serve(PLAY), 60)
        self.assertEqual(self.ticks_in("study.db"), played)
        played |= self.play(self.server)[1]
        self.server.stop(kill=True)
        self.assertEqual([path.name for path in self.folder.glob("study.db*")], ["study.db"])
        self.assertEqual(self.ticks_in("study.db"), played)

    @contextmanager
    def load(self):
        """Gives the ticks that were acknowledged so far, while scripts play and the dashboard is read."""
        server = self.serve(PLAY, rules={"time_limit": 86400})
        scripts, over, surprises = [Participant(server) for _ in range(3)], threading.Event(), []
        played = {script.name: script.send(0, *TURNS)["ticks"] for script in scripts}

        def repeat(script):
            while not over.wait(0.01):
                status, reply = (script.ask("inputs", {"position": 0, "from": played[script.name], "inputs": TURNS})
                                 if script else server.ask("/api/dashboard", server.token))
                if status not in (200, 429):
                    surprises.append(reply)
                elif script and status == 200:
                    played[script.name] = reply["ticks"]

        threads = [threading.Thread(target=repeat, args=[script]) for script in [*scripts, None]]
        for thread in threads:
            thread.start()
        try:
            yield played
        finally:
            over.set()
            for thread in threads:
                thread.join()
        self.assertEqual(surprises, [])

    @linux_only("needs a lease")
    def test_a_slow_copy_under_load_is_of_one_moment(self):
        with self.load() as played:
            for _ in range(3):
                time.sleep(0.05)
                before = dict(played)
                with open(self.folder / "study.db", "rb", buffering=0) as file:
                    start = file.read(8192)
                    time.sleep(0.05)
                    self.write("slow.db", start + file.read())
                found = self.ticks_in("slow.db")
                self.assertEqual([name for name in before if found[name] < before[name]], [])

    def test_an_export_under_load_has_all_that_was_acknowledged_and_fails_no_request(self):
        with self.load() as played:
            before = dict(played)
            self.ok("export", "--db", "study.db", "-o", "out")
        for row in table(self.read("out/attempts.csv")):
            self.assertGreaterEqual(round(float(row["seconds"]) * 20), before[row["player"]])
        self.assertEqual(self.ticks_in("study.db"), played)

    def test_a_program_that_keeps_the_file_open_does_not_stop_the_study(self):
        self.serve(PLAY)
        with open(self.folder / "study.db", "rb"):
            _, played = self.play(self.server)
        self.assertEqual(self.ticks_in("study.db"), played)

    @linux_only("sets a limit of Linux's")
    def test_after_a_full_disk_and_a_crash_the_file_has_all_that_was_acknowledged(self):
        script, stored = Participant(self.serve(PLAY, rules={"time_limit": 86400})), 0
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE, (150000, 150000))
        while (answer := script.ask("inputs", {"position": 0, "from": stored, "inputs": TURNS}))[0] == 200:
            stored += len(TURNS)
        self.server.stop(kill=True)
        self.assertEqual((answer[0], self.ticks_in("study.db")), (507, {script.name: stored}))

    @linux_only("on Windows nobody can move or remove an open database")
    def test_a_file_or_a_folder_that_is_moved_stops_the_server_and_keeps_all(self):
        for source, target, found in [("data/study.db", "new.db", "new.db"), ("data", "more", "more/study.db")]:
            (self.folder / "data").mkdir(exist_ok=True)
            server = self.start_doomed("data/study.db")
            scripts, played = self.play(server)
            (self.folder / source).rename(self.folder / target)
            self.assertRegex(self.last_words(server, scripts[0]), f"was moved.*/{found};")
            self.assertEqual(self.ticks_in(found), played)
            scripts[0].server = self.start("study.json", "--db", found)
            self.assertEqual(scripts[0].send(1, [99, *EAST])["status"], "finished")

    @linux_only("on Windows nobody can move or remove an open database")
    def test_a_file_that_is_removed_or_replaced_is_saved_even_if_nobody_is_playing(self):
        self.write("other.db", (RELEASED / "study.db").read_bytes())
        for lose in [Path.unlink, (self.folder / "other.db").rename]:
            server = self.start_doomed()
            _, played = self.play(server)
            lose(self.folder / "study.db")
            self.assertEqual(server.process.wait(timeout=60), 1)
            server.warnings = server.process.communicate()[1]
            rescued, = self.folder.glob("study.db-rescued-*")
            self.assertIn(rescued.name, server.warnings)
            self.assertEqual((self.ticks_in(rescued.name), rescued.stat().st_mode & 0o777), (played, 0o600))
            rescued.unlink()
        self.assertEqual((self.folder / "study.db").read_bytes(), (RELEASED / "study.db").read_bytes())

    def test_nothing_is_added_to_what_was_copied_over_the_file(self):
        for content in [None, (RELEASED / "study.db").read_bytes(), b"", b"notes" * 999]:
            server = self.start_doomed()
            scripts, _ = self.play(server)
            content = (self.folder / "study.db").read_bytes() if content is None else content
            self.play(server)
            self.write("study.db", content)
            self.assertIn("was overwritten", self.last_words(server, scripts[0]))
            self.assertEqual((self.folder / "study.db").read_bytes(), content)
            (self.folder / "study.db").unlink()

    def test_a_second_server_is_refused_under_any_name_of_the_file(self):
        self.serve(PLAY)
        (self.folder / "soft.db").symlink_to("study.db")
        (self.folder / "here").symlink_to(".")
        os.link(self.folder / "study.db", self.folder / "hard.db")
        for name in ["study.db", "./study.db", self.folder / "study.db", "soft.db", "hard.db", "here/study.db"]:
            self.refused([*SERVE, name], "another run of understudy")
        _, played = self.play(self.server)
        self.server.stop(kill=True)
        played |= self.play(self.start("study.json", "--db", "soft.db"))[1]
        self.assertEqual(self.ticks_in("study.db"), played)

    def test_the_file_has_no_secret_and_nothing_in_it_serves_as_one(self):
        script = Participant(self.serve(PLAY))
        digest = hashlib.sha256(script.secret.encode()).hexdigest()
        self.assertEqual(self.query("study.db", "SELECT secret_hash FROM participants"), [(digest,)])
        self.assertNotRegex((self.folder / "study.db").read_bytes(), f"{script.secret}|{self.server.token}".encode())
        self.assertEqual([self.server.ask("/api/task", guess)[0] for guess in (digest, digest[:32])], [401, 401])


class FirstRelease(Files):
    def setUp(self):
        super().setUp()
        for name in "study.db", "study.json", "hall.txt":
            shutil.copy(RELEASED / name, self.folder)

    def crash_with_a_log(self, count):
        """As that release left a study that was killed: newcomers are only in the log. Gives all the secrets."""
        shutil.copy(RELEASED / "study.db", self.folder / "live.db")
        with closing(sqlite3.connect(self.folder / "live.db")) as database:
            # So that old rows linger in the free space, as they may.
            database.execute("PRAGMA secure_delete = OFF")
            with database:
                for i in range(count):
                    database.execute("INSERT INTO participants VALUES (NULL, ?, ?, '', '', 0, 'C', 1, 0, 0, 0, 0)",
                                     [f"p-{i}", secrets.token_hex(16)])
                database.execute("UPDATE participants SET seen = 1 << 40")
            for suffix in "", "-wal":
                shutil.copy(self.folder / f"live.db{suffix}", self.folder / f"study.db{suffix}")
            return dict(database.execute("SELECT name, secret FROM participants"))

    def test_its_participants_resume_and_no_trace_of_their_secrets_is_left(self):
        known = self.crash_with_a_log(300)
        server = self.start()
        for name in [*known][:5]:
            self.assertEqual(server.ask("/api/task", known[name])[1]["participant"], name)
        self.assertEqual([path.name for path in self.folder.glob("study.db*")], ["study.db"])
        self.assertNotRegex((self.folder / "study.db").read_bytes(), "|".join(known.values()).encode())
        self.assertEqual(dict(self.query("study.db", "SELECT name, secret_hash FROM participants")),
                         {name: hashlib.sha256(secret.encode()).hexdigest() for name, secret in known.items()})

    def test_a_log_whose_database_was_renamed_is_not_thrown_away(self):
        self.crash_with_a_log(3)
        (self.folder / "study.db").rename(self.folder / "pilot.db")
        self.refused([*SERVE, "study.db"], "study.db-wal", "put the database back")

    def test_reading_takes_in_the_log_and_changes_neither_file(self):
        self.crash_with_a_log(3)
        before = [(self.folder / name).read_bytes() for name in ("study.db", "study.db-wal")]
        self.ok("export", "--db", "study.db", "-o", "out")
        self.assertEqual(len(table(self.read("out/participants.csv"))), 5)
        self.assertEqual([(self.folder / name).read_bytes() for name in ("study.db", "study.db-wal")], before)

    def test_each_reader_says_that_the_file_alone_is_incomplete_until_it_is_served(self):
        self.crash_with_a_log(3)
        for words in (["export", "--db", "study.db", "-o", "out", "-q"], ["runs", "study.db"],
                      ["stats", "study.db", "--by", "lost", "--csv"]):
            self.assertRegex(self.attempt(*words).stderr, "alone is incomplete.*understudy serve")
        self.start().stop()
        self.ok("export", "--db", shutil.copy(self.folder / "study.db", self.folder / "copy.db"), "-o", "out")
        self.assertEqual((len(table(self.read("out/participants.csv"))), self.warnings), (5, ""))

    def test_an_empty_file_without_its_log_is_not_exported_as_an_empty_study(self):
        with closing(sqlite3.connect(self.folder / "study.db")) as database:
            database.executescript("PRAGMA foreign_keys = ON; DELETE FROM participants")
        self.refused(["export", "--db", "study.db", "-o", "out"], "no participants", "study.db-wal")

    def test_the_version_describes_the_file_whichever_command_migrated_it(self):
        shutil.copy(self.folder / "study.db", self.folder / "other.db")
        self.ok("forget", self.query("other.db", "SELECT name FROM participants")[0][0], "--db", "other.db")
        self.start().stop()
        for sql in "PRAGMA user_version", "SELECT sql FROM sqlite_master ORDER BY name":
            self.assertEqual(self.query("study.db", sql), self.query("other.db", sql))

    @linux_only("runs as another user")
    def test_reading_changes_nothing_and_needs_no_right_to_write(self):
        program = shutil.copy(PROGRAM, self.folder)
        self.folder.chmod(0o777)
        # Root may write anything.
        user = {"user": 65534} if os.geteuid() == 0 else {}
        for modes in (0o666, 0o777), (0o444, 0o777), (0o444, 0o555):
            folder = self.folder / "{:o}-{:o}".format(*modes)
            folder.mkdir()
            file = Path(shutil.copy(RELEASED / "study.db", folder))
            file.chmod(modes[0])
            folder.chmod(modes[1])
            out = folder.name + "-out"
            subprocess.run([program, "export", "--db", file, "-o", out, "-q"], cwd=self.folder, check=True, **user)
            run = table(self.read(f"{out}/attempts.csv"))[0]["run"]
            for words in (["replay", file, "--run", run, "-o", f"{out}.html"],
                          ["runs", file, "-o", f"{out}.csv"], ["stats", file, "--by", "lost", "--csv"]):
                subprocess.run([program, *words, "-q"], cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **user)
            self.assertEqual(([*folder.iterdir()], file.read_bytes()), ([file], (RELEASED / "study.db").read_bytes()))
        self.ok("playtest", "hall.txt", "--people", "study.db", "--runs", 2, "-o", "out")
        self.assertEqual((self.folder / "study.db").read_bytes(), (RELEASED / "study.db").read_bytes())


class Director(Files):
    def setUp(self):
        super().setUp()
        self.process = self.enterContext(subprocess.Popen(
            [PROGRAM, *DIRECTOR, "state.db"], cwd=self.folder, text=True, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        self.learnt = self.tell(difficulty="easy", outcome="loss")

    def tell(self, **report):
        print(json.dumps({"player": "Telltale", **report}), file=self.process.stdin, flush=True)
        return self.process.stdout.readline()

    def advice_from(self, name):
        return self.attempt(*DIRECTOR, name, input='{"player": "Telltale"}\n').stdout

    def test_a_copy_has_what_was_answered(self):
        shutil.copy(self.folder / "state.db", self.folder / "copy.db")
        self.assertEqual(self.advice_from("copy.db"), self.learnt)
        self.assertNotEqual(self.advice_from("new.db"), self.learnt)

    @linux_only("on Windows nobody can move or remove an open database")
    def test_a_state_that_is_removed_is_saved_and_no_more_is_answered(self):
        (self.folder / "state.db").unlink()
        self.assertEqual((self.tell(difficulty="easy", outcome="win"), self.process.wait()), ("", 1))
        rescued, = self.folder.glob("state.db-rescued-*")
        self.assertIn(rescued.name, self.process.stderr.read())
        self.assertEqual(self.advice_from(rescued.name), self.learnt)

    def test_a_name_that_is_forgotten_is_in_no_file(self):
        self.tell(forget=True)
        self.assertNotIn(b"Telltale", b"".join(path.read_bytes() for path in self.folder.iterdir()))


class League(Files):
    @linux_only("on Windows nobody can move or remove an open database")
    def test_a_database_that_is_moved_stops_the_night_and_holds_its_matches_alone(self):
        (self.folder / "bots").mkdir()
        words = [PROGRAM, "league", "bots", "--with", "chaser", "--with", "random", "--rounds", "1000", "-o", "site"]
        with subprocess.Popen(words, cwd=self.folder, text=True, stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE) as league:
            played = 0
            while not played and league.poll() is None:
                with suppress(sqlite3.OperationalError):
                    if (self.folder / "site-private/league.db").exists():
                        (played,), = self.query("site-private/league.db", "SELECT count(*) FROM matches")
                time.sleep(0.001)
            (self.folder / "site-private/league.db").rename(self.folder / "moved.db")
            self.assertIn("was moved", league.stderr.read())
        self.assertEqual(league.returncode, 1)
        self.assertGreaterEqual(self.query("moved.db", "SELECT count(*) FROM matches")[0][0], played)


if __name__ == "__main__":
    main()
