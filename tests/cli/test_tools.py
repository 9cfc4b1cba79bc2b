"""The scripts under tools/."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from harness import Case, main

TOOLS = Path("tools").resolve()


class Tools(Case):
    def breaches(self):
        done = subprocess.run([sys.executable, TOOLS / "check-layers", self.folder], capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        return done.stdout.splitlines()

    def test_the_layer_check_names_each_breach(self):
        self.write("src/lab/text/a.c", '#include "lab/platform/loop.h"\n#include "lab/playtest/lineup.h"\n')
        self.write("src/runtime/world/b.c", '#include <pthread.h>\n/* sinf(x) */\nfloat y = cosf(x);\n'
                                            '#include "understudy/explore.h"\n')
        self.write("src/lab/league/c.c", '#include "lab/levels/file.h"\n#include "lab/levels/tiled/map.h"\n')
        self.assertEqual([line.split(": ")[0].split("/")[-1] for line in self.breaches()],
                         ["c.c:2", "a.c:2", "b.c:1", "b.c:3", "b.c:4"])

    def test_only_commands_name_flags(self):
        for name in ("command.c", "reader.c"):
            self.write(f"src/lab/levels/{name}", '/* --walls */\nint i = --n;\nchar *s = "give --walls";\n')
        self.assertEqual([line.split(": ")[0].split("/")[-1] for line in self.breaches()], ["reader.c:3"])

    def test_only_the_sources_of_the_platform_call_the_system(self):
        self.write("src/lab/platform/a.c", "#include <unistd.h>\n")
        self.write("src/lab/platform/a.h", "#include <stdio.h>\n#include <pthread.h>\n")
        self.write("src/lab/text/b.c", "#define _GNU_SOURCE\n#include <zlib.h>\n#include <sys/stat.h>\n")
        self.write("src/cli/c.c", "#include <signal.h>\nint i = rename(a, b);\n")
        self.assertEqual([line.split(": ")[0].split("/")[-1] for line in self.breaches()],
                         ["c.c:1", "c.c:2", "a.h:2", "b.c:1", "b.c:3"])

    def test_the_layer_check_finds_circles_and_heaps(self):
        for own, other in ("ab", "ba"):
            self.write(f"src/lab/text/{own}.h", "")
            self.write(f"src/lab/text/{own}.c", f'#include "lab/text/{other}.h"\n')
        for number in range(21):
            self.write(f"src/lab/page/{number}.c", "")
        circle, heap = self.breaches()
        self.assertRegex(circle, "include each other: lab/text/[ab], lab/text/[ab]$")
        self.assertIn("page: has 21 sources", heap)

    def packages(self, *programs):
        """Runs tools/packages on a machine that has only env and stand-ins for these programs."""
        for name, script in programs:
            (self.folder / self.write(name, f"#!/bin/sh\n{script}\n")).chmod(0o755)
        os.symlink(shutil.which("env"), self.folder / "env")
        return subprocess.run(["/bin/sh", TOOLS / "packages", "install", "build"], text=True,
                              env={"PATH": str(self.folder)}, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT)

    def test_missing_packages_are_named_where_there_is_no_apt(self):
        done = self.packages(("cmake", ""))
        self.assertEqual(done.returncode, 1)
        self.assertIn("libjansson-dev", done.stdout)
        self.assertNotIn("cmake", done.stdout)

    def test_missing_packages_are_announced_before_they_are_installed(self):
        done = self.packages(("apt-get", 'echo "apt $*"'), ("id", "echo 0"))
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout,
                         r"\AInstalling .* libcsv-dev.*\napt update.*\napt install .* libcsv-dev")


if __name__ == "__main__":
    main()
