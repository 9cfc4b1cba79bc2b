"""The limits hold with little memory: up to them a file is read, and past them it is refused."""

import base64
import gzip
import json
import resource
import sys
import zlib

from harness import PROGRAM, Case, linux_only, main
from pictures import png

SIDE = 4096


def within(megabytes):
    """As ulimit -v does."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6,) * 2)}


def tmx(side, raw):
    data = base64.b64encode(zlib.compress(raw, 1)).decode()
    return (f'<map width="{side}" height="{side}" tilewidth="8" tileheight="8"><layer name="Walls" width="{side}" '
            f'height="{side}"><data encoding="base64" compression="zlib">{data}</data></layer></map>')


@linux_only("sets a limit of Linux's")
class Limits(Case):
    def test_the_largest_level_is_read_in_every_format_within_500_mb(self):
        numbers = "[1" + ",0" * (SIDE * SIDE - 1) + "]"
        tmj = {"width": SIDE, "height": SIDE, "tilewidth": 8, "tileheight": 8,
               "layers": [{"type": "tilelayer", "name": "Walls", "width": SIDE, "height": SIDE, "data": "@"}]}
        ldtk = {"pxWid": SIDE, "pxHei": SIDE, "layerInstances": [
            {"__identifier": "Walls", "__type": "IntGrid", "__cWid": SIDE, "__cHei": SIDE, "__gridSize": 1,
             "intGridCsv": "@"}]}
        level = "#" + (("." * SIDE + "\n") * SIDE)[1:]
        files = {"a.txt": level, "a.tmx": tmx(SIDE, b"\1" + bytes(4 * SIDE * SIDE - 1)),
                 "a.tmj": json.dumps(tmj).replace('"@"', numbers), "a.ldtk": json.dumps(ldtk).replace('"@"', numbers),
                 "a.png": png([b"\0" + b"\xff" * (SIDE - 1)] + [b"\xff" * SIDE] * (SIDE - 1), SIDE, 0)}
        for name, content in files.items():
            with self.subTest(name):
                done = self.attempt("level", self.write(name, content), **within(500))
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertTrue(done.stdout == level)

    def test_past_a_limit_the_refusal_needs_no_memory(self):
        cases = {"a.tmx": (tmx(10**6, b""), "the limit is 4096"),
                 "b.tmx": (tmx(2, bytes(3 * 10**8)), "more than the 4 tiles"),
                 "a.png": (png([b""], 10**6, height=10**6), "the limit is 16384"),
                 "a.pgm": (b"P5 4096 4096 255\n\0", "fewer than"),
                 "a.obj": ("v 0 0 0\nv 1e9 0 0\nv 0 0 1e9\nf 1 2 3\n", "the limit for that body"),
                 "a.json": ('{"a":' * 500_000, "nested more than 64"),
                 "a.xml": ("<a>" * 10**6, "nested more than 64"),
                 "a.yaml": ("image: " + "[" * 9999, "nested more than 64"),
                 "a.txt.gz": (gzip.compress(b"." * 10**8, 1), "fits in memory here")}
        for name, (content, cause) in cases.items():
            with self.subTest(name):
                self.refused(["level", self.write(name, content)], cause, **within(80))

    def test_a_job_that_needs_more_says_how_much(self):
        self.refused(["level", self.write("a.tmx", tmx(SIDE, b""))], "needs 134 MB of memory", **within(80))
        self.write("big.txt", "ST" + (("." * SIDE + "\n") * SIDE)[2:])
        self.refused(["playtest", "big.txt", "-o", "out"], "needs 2.0 GB of memory", **within(500))
        self.write("r.gz", gzip.compress(b"t,x,y\n" + b"0,1,1\n" * 10**7, 1))
        self.refused(["runs", "r.gz"], "MB of memory", **within(100))
        self.write("line.gz", gzip.compress(b"t,x,y\n" + b"0" * 10**8, 1))
        self.refused(["runs", "line.gz"], "a line of over 4 MB", **within(100))


if __name__ == "__main__":
    with open(PROGRAM, "rb") as program:
        if b"__asan_init" in program.read():
            print("Skipped: AddressSanitizer reserves terabytes of addresses.")
            sys.exit(77)
    main()
