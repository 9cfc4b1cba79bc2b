"""What the tests of bots that are other programs share. Every such bot is a harmless script of ours."""

import functools
import json
import os
import subprocess
import textwrap
from pathlib import Path

from harness import PROGRAM, Case

KITS = Path("examples/bots").resolve()
IDLER = '#!/bin/sh\nwhile read -r line; do echo "{}"; done\n'

# `answer` is given each turn's line. A bot replaces it, and may do anything before it plays.
PYTHON = """#!/usr/bin/python3 -IS
import json, os, sys, time
def say(*words): print(*words, file=sys.stderr, flush=True)
def tell(value):
    print(json.dumps(value), flush=True)
def ask(value):
    tell(value)
    return json.loads(input())
def answer(line): return dict()
start = json.loads(input())
%s
tell(dict())
for line in sys.stdin:
    tell(answer(json.loads(line)))
"""

# Runs behind the ball and kicks, but for a share of its moves.
CHASER = """
    import random
    random.seed(start["seed"])
    def answer(line):
        seen = line["observation"]
        own, ball = seen["team"][seen["mover"]], seen["ball"]
        across, down = ball["x"] - 1 - own["x"], ball["y"] - own["y"]
        move = ("s" if down > 0 else "n" if down else "") + ("e" if across > 0 else "w" if across else "")
        move = "kick" if across == 0 and abs(down) <= 1 else move
        return {"move": random.choice("stay kick e se s sw w nw n ne".split()) if random.random() < %s else move}
"""


@functools.cache
def can_sandbox():
    """False only if UNDERSTUDY_NO_SANDBOX says to do without. Otherwise a machine that has none fails the test."""
    if os.environ.get("UNDERSTUDY_NO_SANDBOX"):
        return False
    words = [PROGRAM, "match", "soccer", "--players", f"{KITS}/python,random", "--games", "1"]
    said = subprocess.run(words, capture_output=True, text=True).stderr
    assert "no sandbox can be made" not in said, f"{said}To test all the rest, set UNDERSTUDY_NO_SANDBOX=1."
    return True


def running(mark):
    """The processes that have the mark in their command."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [int(path.parent.name)] * (mark.encode() in path.read_bytes())
        except OSError:
            pass
    return found


class ProgramCase(Case):
    def setUp(self):
        super().setUp()
        self.flags = [] if can_sandbox() else ["--no-sandbox"]

    def script(self, name, text):
        self.write(f"{name}/run", text)
        return name

    def python(self, name, body):
        return self.script(name, PYTHON % textwrap.dedent(body))

    def rules(self, **rules):
        return ["--rules", self.write_json("rules.json", rules)]

    def play(self, players, *words, game="soccer", turns=20):
        """One game. Returns the first player's part of the summary."""
        rules = self.rules(turns=turns) if game == "soccer" and "--rules" not in words else []
        self.ok("match", game, "--players", players, "--games", 1, "-o", "out", *rules, *self.flags, *words)
        self.errors = self.read("out/errors.txt")
        self.recording = json.loads(self.read("out/recordings.jsonl"))
        return self.summary()["players"][0]

    def plays(self, bot, *words, **options):
        self.assertEqual(self.play(f"{bot},random", *words, **options)["forfeits"], 0, self.errors)

    def forfeits(self, bot, *causes, limits="turn=1"):
        player = self.play(f"{bot},random", "--limits", limits, turns=1000)
        self.assertEqual((player["forfeits"], player["wins"], self.summary()["players"][1]["wins"]), (1, 0, 1))
        for cause in causes:
            self.assertIn(cause, self.errors)
