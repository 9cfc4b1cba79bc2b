"""A studio on loopback, asked as its page would ask."""

import http.client
import json
import re
import subprocess
import time

from harness import PROGRAM, STOP, Case


class Studio:
    def __init__(self, folder, *words):
        self.process = subprocess.Popen([PROGRAM, "studio", *map(str, words)], cwd=folder, text=True,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        found = re.fullmatch(r"Studio: http://127\.0\.0\.1:(\d+)/#(\w+)\n", self.process.stdout.readline())
        assert found, self.process.communicate()[1]
        self.port, self.token = int(found[1]), found[2]

    def stop(self):
        self.process.send_signal(STOP)
        return self.process.communicate(timeout=60)[1], self.process.returncode

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request("GET" if body is None else "POST", path, None if body is None else json.dumps(body),
                               {"Authorization": f"Bearer {self.token}", **headers})
            reply = connection.getresponse()
            self.headers, content = reply.headers, reply.read()
        finally:
            connection.close()
        return reply.status, json.loads(content) if self.headers["Content-Type"] == "application/json" else content

    def state(self):
        return self.request("/api/state", {})[1]

    def attempt(self, route, **body):
        state = self.state()
        return self.request(f"/api/{route}", {"view": state["view"], "reading": state["choices"]["reading"], **body})

    def ask(self, route, **body):
        status, reply = self.attempt(route, **body)
        assert status == 200, reply
        return reply

    def refusal(self, route, **body):
        status, reply = self.attempt(route, **body)
        assert status == 400, reply
        return reply["error"]

    def place(self, kind, x, y, z=0, **more):
        state = self.ask("place", kind=kind, at=[x + 0.5, y + 0.5, z], **more)
        self.ask("view")
        return state

    def until(self, condition):
        deadline = time.monotonic() + 240
        while not condition(state := self.state()):
            assert time.monotonic() < deadline, state
            time.sleep(0.03)
        return state

    def played(self):
        """Once the runs, and any comparison of them, are done."""
        return self.until(lambda s: not s["saving"] and s["results"] and s["changes"] is not True
                          and len(s["results"]["runs"]) == s["results"]["wanted"]
                          and (not s["what_if"] or s["what_if"]["changes"]))


class InStudio(Case):
    def open(self, *words):
        studio = Studio(self.folder, *words)
        self.addCleanup(lambda: self.assertEqual(studio.stop(), ("", 0)))
        return studio
