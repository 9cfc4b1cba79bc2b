"""Talking to understudy director."""

import json

from harness import Case

LEVELS = ["--difficulties", "easy,medium,hard"]


class Directed(Case):
    def direct(self, requests, *words, status=0):
        lines = "".join((each if isinstance(each, str) else json.dumps(each)) + "\n" for each in requests)
        done = self.attempt("director", *words, input=lines)
        self.assertEqual(done.returncode, status, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]
