"""Has 500 scripted participants play at once on loopback, for 30 seconds. usage: crowd.py BUILD_FOLDER"""

import asyncio
import csv
import json
import random
import re
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

PARTICIPANTS, SECONDS = 500, 30
STUDY = {"title": "A crowd of scripts", "consent": "None needed.",
         "steps": [{"kind": "play", "level": str(Path("examples/levels/museum.txt").resolve())}]}


class Client:
    def __init__(self, port: int, secret: str, waits: list[float]) -> None:
        self.port, self.secret, self.waits = port, secret, waits
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, route: str, body: Any = None) -> bytes:
        content = b"" if body is None else json.dumps(body).encode()
        began = time.perf_counter()
        reader, writer = self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(f"{'POST' if content else 'GET'} /api/{route} HTTP/1.1\r\nHost: localhost\r\nAuthorization: "
                     f"Bearer {self.secret}\r\nContent-Length: {len(content)}\r\n\r\n".encode() + content)
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(head.split(b"Content-Length: ")[1].split()[0]))
        self.waits.append(time.perf_counter() - began)
        assert head.startswith(b"HTTP/1.1 200"), reply
        return reply


async def take_part(client: Client, chance: random.Random) -> tuple[str, int]:
    """As a page does: a batch a second, here with every tick's input different. Gives the ticks sent."""
    await asyncio.sleep(chance.random())
    name = json.loads(await client.ask("join", {}))["participant"]
    began, ticks = time.monotonic(), 0
    for second in range(1, SECONDS + 1):
        await asyncio.sleep(began + second - time.monotonic())
        inputs = [[1, *(round(chance.uniform(-1, 1), 3) for _ in range(3)), 0] for _ in range(20)]
        await client.ask("inputs", {"position": 0, "from": ticks, "inputs": inputs})
        ticks += len(inputs)
    return name, ticks


async def watch(client: Client) -> None:
    for _ in range(SECONDS // 5):
        await asyncio.sleep(5)
        await client.ask("dashboard")


async def crowd(port: int, token: str, waits: list[float], dashboards: list[float]) -> dict[str, int]:
    watching = asyncio.create_task(watch(Client(port, token, dashboards)))
    sent = await asyncio.gather(*(take_part(Client(port, secrets.token_hex(16), waits), random.Random(i))
                                  for i in range(PARTICIPANTS)))
    await watching
    return dict(sent)


def main(program: Path) -> None:
    waits: list[float] = []
    dashboards: list[float] = []
    # Beside the program, as the usual folder for such files may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir=program.parent) as folder:
        Path(folder, "study.json").write_text(json.dumps(STUDY))
        with subprocess.Popen([program, "serve", "study.json", "--db", "study.db", "--port", "0"], cwd=folder,
                              stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                found = re.search(r":(\d+)/dashboard#(\w+)", server.stdout.readline() + server.stdout.readline())
                assert found
                sent = asyncio.run(asyncio.wait_for(crowd(int(found[1]), found[2], waits, dashboards), 4 * SECONDS))
                status = Path(f"/proc/{server.pid}/status").read_text()
            finally:
                server.kill()
        subprocess.run([program, "export", "--db", "study.db", "-o", "out", "--quiet"], cwd=folder, check=True)
        with Path(folder, "out/attempts.csv").open() as file:
            stored = {row["player"]: round(float(row["seconds"]) * 20) for row in csv.DictReader(file)}
    waits.sort()
    usual, slow = waits[len(waits) // 2] * 1000, waits[len(waits) * 99 // 100] * 1000
    megabytes = int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    print(f"{PARTICIPANTS} scripted participants at once for {SECONDS} s, with the dashboard open; then kill -9")
    print(f"  {len(waits):,} replies: half within {usual:.1f} ms, 99% within {slow:.1f} ms, all within "
          f"{waits[-1] * 1000:.0f} ms; dashboards within {max(dashboards):.1f} s")
    print(f"  {sum(stored.values()):,} of {sum(sent.values()):,} ticks stored; {megabytes:.0f} MB of memory")
    met = stored == sent and slow <= 100 and megabytes < 200
    print(f"  the targets (nothing lost, 99% within 100 ms, under 200 MB) are {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() / "understudy")
