"""The server's guards, and what it has stored after the worst. UNDERSTUDY_KILLS says how often it is killed."""

import http.client
import os
import random
import resource
import secrets
import socket
import sqlite3
import threading
import time
from contextlib import closing

from harness import linux_only, main, table
from serving import PLAY, Participant, Served

LONG = {"time_limit": 86400}


def turn(tick):
    """One tick whose input tells which it is."""
    return [1, 0, 0, tick % 100 + 1, 0]


class Holds(Served):
    def assert_sound(self):
        with closing(sqlite3.connect(self.folder / "study.db")) as database:
            self.assertEqual(database.execute("PRAGMA integrity_check").fetchall(), [("ok",)])

    def test_it_listens_on_loopback_and_serves_only_its_own_files(self):
        server = self.serve(PLAY)
        self.assertRegex(server.printed, r"\AStudy: +http://127\.0\.0\.1:")
        self.assertIn(b"study.js", server.ask("/?id=1")[1])
        self.assertIn("default-src 'none'", server.headers["Content-Security-Policy"])
        for path in ["/study.db", "/web/../study.json", "/web/%2e%2e/examples/levels/museum.txt", "/api/",
                     "/web/study"]:
            self.assertEqual(server.ask(path)[0], 404, path)
        self.assertEqual([server.ask("/api/join", server.token)[0], server.ask("/", body={})[0]], [405, 405])

    def test_nobody_reads_or_writes_for_another(self):
        server = self.serve(PLAY)
        first, second = Participant(server, recruit="same"), Participant(server, recruit="same")
        first.send(0, turn(0))
        self.assertNotEqual(first.name, second.name)
        self.assertEqual(second.send(1, turn(1), participant=first.name, task=1)["ticks"], 0)
        self.assertEqual((first.call("task")["inputs"], second.call("task")["inputs"]), ([turn(0)], []))
        for secret in ["", first.secret, first.name, server.token[:-1], secrets.token_hex(16)]:
            for path, body in [("dashboard", None), (f"replay?run={first.name}-1", None),
                               ("forget", {"participant": first.name})]:
                self.assertEqual(server.ask(f"/api/{path}", secret, body)[0], 401)
        for secret in ["", first.name, secrets.token_hex(16), "' OR 1 --"]:
            self.assertEqual(server.ask("/api/task", secret)[0], 401)
        self.assertEqual(server.ask(f"/api/replay?run={first.name}-1", server.token)[1]["ticks"], 1)
        self.assertEqual(first.call("join", {})["participant"], first.name)

    def test_bodies_that_are_bad_or_large_are_refused(self):
        script = Participant(self.serve(PLAY))
        for body in [b"", b"[]", b"{", b"[" * 100000, b'{"position":"\xff"}', b'{"position":0,"from":1e999}', b"{}"]:
            self.assertEqual(script.ask("inputs", body)[0], 400, body[:20])
        self.assertEqual(script.ask("inputs", iter([b" " * 100000] * 3))[0], 413)
        self.assertEqual(self.server.ask("/api/inputs", script.secret, b"", headers={"Content-Length": 9 << 20})[0],
                         413)
        self.assertEqual(script.send(0, turn(0))["ticks"], 1)

    def test_one_who_floods_is_slowed_and_the_others_are_not(self):
        server = self.serve({"kind": "text", "text": "Wait."})
        flooder, other = Participant(server), Participant(server)
        self.assertIn(429, (flooder.ask("task")[0] for _ in range(5000)))
        heavy = Participant(server)
        self.assertIn(429, (heavy.ask("step", b" " * 250000)[0] for _ in range(50)))
        self.assertEqual(other.ask("task")[0], 200)

    def test_slow_clients_that_take_every_connection_block_nobody(self):
        self.write_study(PLAY)
        server = self.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (160, 160)))
        for i in range(400):
            slow = self.enterContext(socket.create_connection(("127.0.0.1", server.port)))
            slow.sendall([b"GET / HT", b"POST /api/join HTTP/1.1\r\nContent-Length: 99\r\n\r\n{"][i % 2])
        began = time.monotonic()
        self.assertEqual(Participant(server).send(0, turn(0))["ticks"], 1)
        # They would time out after 30 seconds.
        self.assertLess(time.monotonic() - began, 15)

    @linux_only("sets a limit of Linux's")
    def test_a_full_disk_gets_an_error_and_the_run_goes_on_once_there_is_room(self):
        script = Participant(self.serve(PLAY, rules=LONG))
        unlimited = resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE, (400000, unlimited[1]))
        for stored in range(0, 100000, 500):
            batch = {"position": 0, "from": stored, "inputs": [turn(stored + i) for i in range(500)]}
            status, reply = script.ask("inputs", batch)
            if status != 200:
                break
        self.assertEqual((status, stored > 0), (507, True), reply)
        self.assertEqual(script.call("task")["inputs"], [turn(tick) for tick in range(stored)])
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        self.assertEqual(script.call("inputs", batch)["ticks"], stored + 500)
        self.assertIn("the disk is full", self.server.stop()[1])
        self.assert_sound()

    def test_what_was_acknowledged_survives_kill_9_and_counts_once(self):
        server = self.serve(PLAY, rules=LONG)
        scripts = [Participant(server) for _ in range(8)]
        acknowledged, surprises = [0] * len(scripts), []

        def play(index):
            """Until the server is gone. The batch then in hand is the first to be sent again."""
            while True:
                start = acknowledged[index]
                try:
                    status, reply = scripts[index].ask(
                        "inputs", {"position": 0, "from": start, "inputs": [turn(start + i) for i in range(3)]})
                except (OSError, http.client.HTTPException):
                    return
                if status == 200 and reply["ticks"] == start + 3:
                    acknowledged[index] += 3
                elif status != 429:
                    return surprises.append(reply)

        chance = random.Random(1)
        for _ in range(int(os.environ.get("UNDERSTUDY_KILLS", 4))):
            players = [threading.Thread(target=play, args=[i]) for i in range(len(scripts))]
            target = sum(acknowledged) + chance.randint(30, 600)
            for player in players:
                player.start()
            while sum(acknowledged) < target and any(player.is_alive() for player in players):
                time.sleep(0.001)
            server.stop(kill=True)
            for player in players:
                player.join()
            self.assertEqual((surprises, sum(acknowledged) >= target), ([], True))
            server = self.start()
            for script, ticks in zip(scripts, acknowledged):
                script.server = server
                inputs = script.call("task")["inputs"]
                self.assertIn(len(inputs), [ticks, ticks + 3])
                self.assertEqual(inputs, [turn(tick) for tick in range(len(inputs))])
        self.assert_sound()
        self.ok("export", "--db", "study.db", "-o", "out")
        for row, script in zip(table(self.read("out/attempts.csv")), scripts):
            self.assertEqual(float(row["seconds"]), len(script.call("task")["inputs"]) / 20)


if __name__ == "__main__":
    main()
