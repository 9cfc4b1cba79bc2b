"""The pages for Unity and Unreal, with Blender's exports and bots' runs in place of an engine's."""

import math
import re
import shlex
import shutil
from pathlib import Path

from harness import Case, main, table

SCENES = Path("tests/lab/levels/scenes").resolve()


class Pages(Case):
    def follow(self, engine, form, logger, to_engine):
        """`to_engine` takes the file's x, y and z."""
        page = Path(f"docs/{engine}.md").read_text()
        shutil.copy(SCENES / f"yard.{form}", self.folder / f"level.{form}")
        self.write("level.level.json", re.search(r"```json\n(.*?)```", page, re.S)[1])
        own, in_file = [[float(n) for n in point.split(",")] for point in re.findall(r"\| (-?\d+, \d+, \d+) \|", page)]
        self.assertEqual(list(to_engine(*in_file)), own)

        self.ok("playtest", f"level.{form}", "--runs", 4, "-o", "bots")
        rows = table(self.read("bots/runs.csv"))
        header = re.search(r"^(\S*level,t,x,y,z,finished)$", page, re.M)[1]
        self.assertIn(header, Path("examples/loggers", logger).read_text())
        words = shlex.split(re.search(r"^understudy (playtest .*)", page, re.M)[1])
        logs = words[words.index("--people") + 1]
        for run in {row["run"] for row in rows}:
            lines = [{**row, "player": "script", **dict(zip("xyz", to_engine(*(float(row[axis]) for axis in "xzy"))))}
                     for row in rows if row["run"] == run]
            self.write(f"{logs}/{run}.csv", header + "\n" + "".join(
                ",".join(str(line[key]) for key in header.split(",")) + "\n" for line in lines))
        laid = table(self.ok("runs", logs, "--levels", f"level.{form}"))
        self.assertEqual(len(laid), len(rows))
        for got, row in zip(laid, rows):
            self.assertLess(math.dist(*([float(one[axis]) for axis in "xy"] for one in (got, row))), 0.01)

    def test_unity(self):
        self.follow("unity", "fbx", "RunLogger.cs", lambda x, y, z: (-x / 100, y / 100, z / 100))
        self.assertIn("(-x, y, z)", self.warnings)

    def test_unreal(self):
        self.follow("unreal", "glb", "RunLogger.h", lambda x, y, z: (100 * x, 100 * z, 100 * y))


if __name__ == "__main__":
    main()
