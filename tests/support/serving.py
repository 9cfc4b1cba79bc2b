"""A study's server on loopback, and scripted participants for it."""

import http.client
import json
import re
import secrets
import signal
import subprocess

from harness import PROGRAM, STOP, Case

HALL = "S.....T\n"
PLAY = {"kind": "play", "level": "hall.txt"}
EAST = [1, 0, 0, 0]


class Server:
    expected = 0  # Its status, unless it is killed.

    def __init__(self, folder, *words, port=0, program=PROGRAM, **options):
        self.process = subprocess.Popen([program, "serve", *words, "--port", str(port)], cwd=folder, text=True,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        self.printed = self.process.stdout.readline() + self.process.stdout.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)/dashboard#(\w+)", self.printed)
        assert found, self.process.communicate()[1]
        self.port, self.token = int(found[1]), found[2]

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        assert self.stop()[0] == 0, self.warnings

    def stop(self, kill=False):
        """Gives its status and its warnings."""
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGKILL if kill else STOP)
            self.warnings = self.process.communicate(timeout=60)[1]
        return self.process.returncode, self.warnings

    def ask(self, path, secret="", body=None, method=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path,
                               json.dumps(body) if isinstance(body, dict) else body,
                               {"Authorization": f"Bearer {secret}", **dict(headers)})
            reply = connection.getresponse()
            content = reply.read()
            self.headers = reply.headers
        finally:
            connection.close()
        return reply.status, json.loads(content) if reply.headers["Content-Type"] == "application/json" else content

    def dashboard(self, query=""):
        status, html = self.ask(f"/api/dashboard?{query}", self.token)
        assert status == 200, html
        return html.decode()


class Participant:
    def __init__(self, server, **joining):
        self.server, self.secret = server, secrets.token_hex(16)
        self.task = self.call("join", joining)
        self.name = self.task["participant"]

    def ask(self, route, body=None):
        return self.server.ask(f"/api/{route}", self.secret, body)

    def call(self, route, body=None):
        status, reply = self.ask(route, body)
        assert status == 200, (status, reply)
        return reply

    def send(self, start, *inputs, **more):
        return self.call("inputs", {"position": self.task["position"], "from": start, "inputs": inputs, **more})

    def step(self, **answer):
        self.task = self.call("step", {"position": self.task["position"], **answer})
        return self.task

    def walk_east(self, idle=0):
        """After so many ticks of standing still."""
        self.send(0, *[[idle, 0, 0, 0, 0]] * (idle > 0), [600, *EAST])
        return self.step()


class Served(Case):
    def write_study(self, *steps, **more):
        self.write("hall.txt", HALL)
        return self.write_json("study.json", {"title": "A test", "consent": "Agree?", "steps": steps, **more})

    def start(self, *words, **options):
        server = Server(self.folder, *(words or ["study.json", "--db", "study.db"]), **options)
        self.addCleanup(lambda: self.assertIn(server.stop()[0], [server.expected, -9], server.warnings))
        return server

    def serve(self, *steps, **more):
        self.write_study(*steps, **more)
        self.server = self.start()
        return self.server
