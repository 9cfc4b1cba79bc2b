"""What the tests of the command share. Every run that they make up is scripted, not a person's."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = str(Path(os.environ.get("UNDERSTUDY", "build/understudy")).resolve())
DATA = Path(os.environ.get("UNDERSTUDY_DATA", "../shared/data")).resolve()
MUSEUM = Path("examples/levels/museum.txt").resolve()
# tests/windows/run has the tests run understudy.exe, for which Wine turns only SIGINT into a request to stop.
WINDOWS = "WINDOWS_PROGRAM" in os.environ
STOP = signal.SIGINT if WINDOWS else signal.SIGTERM
HEADER = "run,player,level,t,x,y"

# A ring, with the target three cells from the start one way and 23 the other.
RING = "S..T......\n.########.\n.########.\n.########.\n..........\n"
ROUND = ([(0, y) for y in range(5)] + [(x, 4) for x in range(1, 10)]
         + [(9, y) for y in range(3, -1, -1)] + [(x, 0) for x in range(8, 2, -1)])
DIRECT = [(x, 0) for x in range(4)]


def linux_only(reason):
    return unittest.skipIf(WINDOWS, reason)


def table(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def walk(run, player, level, cells, step=0.5):
    """The rows of a scripted run."""
    return [(run, player, level, round(i * step, 3), x + 0.5, y + 0.5)
            for i, (x, y) in enumerate(cells)]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def write_json(self, name, value):
        return self.write(name, json.dumps(value))

    def write_runs(self, name, rows):
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([HEADER.split(","), *rows])
        return self.write(name, text.getvalue())

    def read(self, name):
        text = (self.folder / name).read_bytes().decode()
        self.assertNotRegex(text, "\x0e[a-z]", "a parameter's name was written without being spelled")
        return text

    def summary(self, folder="out"):
        return json.loads(self.read(f"{folder}/summary.json"))

    def attempt(self, *words, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run([PROGRAM, *map(str, words)], cwd=self.folder, encoding="utf-8",
                              timeout=900, **options)
        if (
            WINDOWS
            and words
            and words[0] in ("league", "match", "evolve")
            and "cannot run other programs; that takes Linux" in (done.stderr or "")
        ):
            self.skipTest("needs the sandbox")
        return done

    def ok(self, *words):
        done = self.attempt(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.warnings = done.stderr
        return done.stdout

    def refused(self, words, *causes, status=1, **options):
        """The command fails with one message that names the causes, and leaves nothing behind."""
        before = sorted(self.folder.rglob("*"))
        done = self.attempt(*words, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertRegex(done.stderr, r"\Aunderstudy: .*\n(Try .*\n)?\Z")
        for cause in causes:
            self.assertIn(cause, done.stderr)
        self.assertFalse(done.stdout)
        self.assertEqual(sorted(self.folder.rglob("*")), before)


def main(needs_data=False):
    if needs_data and not DATA.is_dir():
        print(f"Skipped: {DATA} is absent. UNDERSTUDY_DATA names the folder of real data.")
        sys.exit(77)
    unittest.main()
