"""The sandbox's guards, tried by harmless bots on files and loopback servers of the test's own."""

import itertools
import os
import signal
import socket
import subprocess
import sys
import time
import uuid

from harness import PROGRAM, main
from programs import IDLER, ProgramCase, can_sandbox, running

TRY = """
    def attempt(name, action):
        try:
            action()
            say(name, "worked")
        except OSError:
            say(name, "failed")
"""


class Guards(ProgramCase):
    def attempts(self, body, *words):
        self.plays(self.python("a", TRY + body), *words)
        return dict(line.split() for line in self.errors.splitlines()[1:])

    def test_it_reaches_no_server(self):
        with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as local:
            name = f"\0understudy-test-{uuid.uuid4()}"
            local.bind(name)
            local.listen()
            body = f"""
    import socket
    attempt("tcp", lambda: socket.create_connection({server.getsockname()!r}, 2))
    attempt("unix", lambda: socket.socket(socket.AF_UNIX).connect({name!r}))"""
            self.assertEqual(self.attempts(body), {"tcp": "failed", "unix": "failed"})
            self.assertEqual(self.attempts(body, "--no-sandbox"), {"tcp": "worked", "unix": "worked"})

    def test_it_sees_its_own_files_and_what_is_shared_and_writes_only_scratch(self):
        self.write("other/secret.txt", "theirs")
        self.write("common/book.txt", "everyone's")
        self.write("a/own.txt", "mine")
        (self.folder / "a/link").symlink_to(self.folder / "other/secret.txt")
        os.environ["UNDERSTUDY_TEST_SECRET"] = "1"
        found = self.attempts(f"""
    attempt("own", lambda: open("own.txt"))
    attempt("shared", lambda: open("{self.folder}/common/book.txt"))
    attempt("scratch", lambda: open("/tmp/notes", "w").write("a"))
    attempt("other", lambda: open("{self.folder}/other/secret.txt"))
    attempt("link", lambda: open("link"))
    attempt("rewrite", lambda: open("own.txt", "w"))
    attempt("write-shared", lambda: open("{self.folder}/common/new.txt", "w"))
    attempt("fill", lambda: open("/tmp/large", "wb").write(bytes(70_000_000)))
    say("environment", "worked" if "UNDERSTUDY_TEST_SECRET" in os.environ else "failed")
    say("descriptors", "worked" if len(os.listdir("/proc/self/fd")) > 4 else "failed")
    say("processes", "worked" if os.path.exists("/proc/{os.getpid()}") else "failed")
    say("capabilities", "failed" if "CapEff:\\t0000000000000000" in open("/proc/self/status").read() else "worked")
    say("cores", "worked" if len(os.sched_getaffinity(0)) > 1 else "failed")""", "--mount", "common")
        self.assertEqual(len(found), 13)
        self.assertEqual([name for name in found if found[name] == "worked"], ["own", "shared", "scratch"])

    def test_what_tools_do_as_a_matter_of_course_does_no_harm(self):
        found = self.attempts("""
    import pwd
    attempt("cores", lambda: os.sched_setaffinity(0, range(1024)))
    say("count", len(os.sched_getaffinity(0)))
    say("home", pwd.getpwuid(os.getuid()).pw_dir)
    say("users", len(pwd.getpwall()))""")
        self.assertEqual(found, {"cores": "worked", "count": "1", "home": "/tmp", "users": "2"})
        self.plays(self.script("b", "#!/bin/sh\ntruncate -s 2T /tmp/large; echo $? >&2\n" + IDLER))
        self.assertEqual(self.errors.split()[-1], "1")

    def test_the_build_is_shut_in_too_and_leaves_the_submission_alone(self):
        self.write("other/secret.txt", "theirs")
        self.write("a/build", f"cat {self.folder}/other/secret.txt > loot; echo built >> loot; "
                              f"touch {self.folder}/mark; true")
        self.plays(self.python("a", "say(open('loot').read())"))
        self.assertEqual(self.errors.split()[4:], ["built"])
        self.assertFalse((self.folder / "mark").exists() or (self.folder / "a/loot").exists())

    def test_memory_is_bounded_over_all_its_processes(self):
        self.forfeits(self.python("a", "os.fork(); os.fork(); kept = b'x' * 30_000_000; time.sleep(9)"),
                      "more than 64 MB of memory", limits="memory=64")
        self.forfeits(self.python("b", "kept = b'x' * 900_000_000"), "MemoryError", limits="memory=64")
        self.plays(self.python("c", "kept = b'x' * 30_000_000; time.sleep(0.1 if os.fork() and os.fork() else 9)"),
                   "--limits", "memory=64,turn=1")

    def test_processes_and_files_are_bounded(self):
        self.forfeits(self.python("a", """
            try:
                for _ in range(100):
                    if os.fork() == 0: break
            finally:
                time.sleep(9)"""), "more than 8 processes", limits="processes=8")
        self.forfeits(self.python("b", "[os.mknod(f'/tmp/{i}') for i in range(30000)]; time.sleep(9)"), "20000 files")

    def test_it_is_frozen_outside_its_turn_and_cannot_leave_its_group(self):
        self.python("slow", "def answer(line): time.sleep(0.15); return {}")
        self.python("a", TRY + """
    import mmap, signal
    beats, group = mmap.mmap(-1, 8), os.getpgrp()
    if os.fork() == 0:
        attempt("setsid", os.setsid)
        attempt("setpgid", os.setpgrp)
        say("group", "worked" if os.getpgrp() != group else "failed")
        attempt("continue", lambda: os.kill(0, signal.SIGCONT))
        while True:
            time.sleep(0.002)
            beats[:] = (int.from_bytes(beats, "big") + 1).to_bytes(8, "big")
    while not any(beats[:]): pass
    def answer(line):
        say("beats", int.from_bytes(beats, "big"))
        return {}""")
        for flags in [[], ["--no-sandbox"]]:
            self.play("a,slow", "--limits", "turn=1", *flags, turns=14)
            lines = [line.split() for line in self.errors.splitlines()[1:]]
            self.assertEqual([line[1] for line in lines[:4]], ["worked", "worked", "failed", "failed"])
            # Unfrozen, it would beat some 400 times in the other's turns.
            self.assertLess(int(lines[-1][1]) - int(lines[5][1]), 100)


class Ending(ProgramCase):
    def stubborn(self, delay):
        self.mark = f"1000.{uuid.uuid4().int % 10 ** 9}"
        return self.script("a", f"#!/bin/sh\ntrap '' TERM INT HUP\n(sleep {self.mark} &)\n"
                                f"while read -r line; do sleep {delay}; echo {{}}; done")

    def test_no_process_outlives_the_match(self):
        for flags in [[], ["--no-sandbox"]]:
            self.plays(self.stubborn(0), *flags)
            self.assertEqual(running(self.mark), [])

    def test_nor_ctrl_c_nor_a_kill(self):
        for number, flags in itertools.product([signal.SIGINT, signal.SIGKILL], [[], ["--no-sandbox"]]):
            scratch = self.folder / f"scratch-{number}-{len(flags)}"
            scratch.mkdir()
            match = subprocess.Popen([PROGRAM, "match", "soccer", "--players", self.stubborn(0.05) + ",random", *flags],
                                     cwd=self.folder, stderr=subprocess.DEVNULL,
                                     env={**os.environ, "TMPDIR": str(scratch)},
                                     preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
            self.wait_for(lambda: running(self.mark))
            match.send_signal(number)
            self.assertEqual(match.wait(30), -number)
            if number == signal.SIGKILL:
                self.wait_for(lambda: not running(self.mark))
                self.attempt("match", "soccer", "--players", self.script("b", IDLER) + ",random", "--games", 1,
                             env={**os.environ, "TMPDIR": str(scratch)})
            self.assertEqual((running(self.mark), list(scratch.iterdir())), ([], []))

    def wait_for(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)


class Refusals(ProgramCase):
    def test_without_a_sandbox_it_refuses_unless_told(self):
        words = ["match", "soccer", "--players", self.script("a", IDLER) + ",random", "--games", 1]
        self.write("broken/bwrap", "#!/bin/sh\necho 'bwrap: No permissions to create a new namespace' >&2; exit 1")
        (self.folder / "broken/bwrap").chmod(0o755)
        for path, cause in [("none", "install the package bubblewrap"), ("broken", "No permissions")]:
            environment = {**os.environ, "PATH": str(self.folder / path)}
            self.refused(words, cause, "--no-sandbox", env=environment)
            self.assertEqual(self.attempt(*words, "--no-sandbox", env=environment).returncode, 0)

    def test_a_share_that_holds_the_submissions_is_refused(self):
        for name in "ab":
            self.script(f"class/bots/{name}", IDLER)
        self.refused(["league", "class/bots", "-o", "site", "--mount", "class"], "every bot can read")


if __name__ == "__main__":
    if not can_sandbox():
        print("Skipped: UNDERSTUDY_NO_SANDBOX is set.")
        sys.exit(77)
    main()
