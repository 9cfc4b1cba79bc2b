"""The command without its optional parts: the sandbox, the server and Lua."""

import json
import os
import re
import subprocess
from pathlib import Path

from harness import MUSEUM, PROGRAM, Case, main

LEAN = Path(PROGRAM).with_name("understudy-lean")
OPTIONS = {"libseccomp": "SANDBOX", "libzip": "SANDBOX", "libmicrohttpd": "SERVER", "lua5.4": "LUA"}


def output_of(*words, **more):
    return subprocess.run(words, capture_output=True, text=True, check=True, **more).stdout


class Lean(Case):
    def test_it_links_none_of_their_libraries(self):
        def linked(program):
            return set(re.findall(r"NEEDED.*\[lib(seccomp|zip|microhttpd|lua)", output_of("readelf", "-d", program)))
        self.assertEqual(len(linked(PROGRAM)), 4)
        self.assertEqual(linked(LEAN), set())

    def test_it_gives_the_same_bytes(self):
        for number, words in enumerate([
                ["playtest", MUSEUM, "--runs", "6"], ["match", "soccer", "--games", "1"],
                ["export", "--db", Path("tests/released/1.0/study.db").resolve()]]):
            results = []
            for program in PROGRAM, LEAN:
                folder = self.folder / f"{Path(program).name}-{number}"
                output_of(program, *words, "-o", folder)
                results.append({path.name: path.read_bytes() for path in folder.iterdir()})
            self.assertTrue(results[0])
            self.assertEqual(*results)

    def test_a_league_of_built_in_bots_needs_no_sandbox(self):
        (self.folder / "bots").mkdir()
        output_of(LEAN, "league", "bots", "--with", "chaser", "--with", "random", "-o", "site", cwd=self.folder)
        self.assertIn("chaser", (self.folder / "site-private/standings.csv").read_text())

    def test_it_names_the_option_that_a_command_needs(self):
        self.write("bots/ann/run", "#!/bin/sh\n")
        self.write("bots/bob/run", "#!/bin/sh\n")
        for words, option in [(["serve"], "SERVER"), (["studio", MUSEUM], "SERVER"),
                              (["match", "soccer", "--players", "bots/ann,chaser"], "SANDBOX"),
                              (["league", "bots", "-o", "site"], "SANDBOX"),
                              (["evolve", "animat", "-o", "a.model"], "LUA")]:
            done = subprocess.run([LEAN, *words], capture_output=True, text=True, cwd=self.folder)
            self.assertEqual(done.returncode, 1, done.stderr)
            self.assertRegex(done.stderr, f"this build of Understudy .*-DUNDERSTUDY_{option}=ON")

    def configure(self, *options):
        """On a machine whose pkg-config knows none of the four."""
        real = output_of("sh", "-c", "command -v pkg-config").strip()
        script = self.folder / self.write(
            "pkg-config", f'#!/bin/sh\ncase "$*" in *{"*|*".join(OPTIONS)}*) exit 1;; esac\nexec {real} "$@"\n')
        script.chmod(0o755)
        return subprocess.run(["cmake", "-B", self.folder / "build", "-DCMAKE_BUILD_TYPE=Debug",
                               "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options],
                              env={**os.environ, "PKG_CONFIG": str(script)}, capture_output=True, text=True)

    def test_each_missing_library_names_its_option_and_without_them_no_header_is_needed(self):
        options = []
        for option in dict.fromkeys(OPTIONS.values()):
            done = self.configure(*options)
            options.append(f"-DUNDERSTUDY_{option}=OFF")
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(options[-1], done.stderr)
        done = self.configure(*options)
        self.assertEqual(done.returncode, 0, done.stderr)
        compiled = [Path(unit["file"]) for unit in json.loads(self.read("build/compile_commands.json"))]
        self.assertIn("main.c", [path.name for path in compiled])
        headers = set(Path("src").rglob("*.h")) - {Path("src/lab/http/replies.h")}
        for path in [*filter(Path.exists, compiled), *headers]:
            self.assertNotRegex(path.read_text(), r"#include <(seccomp|zip|microhttpd|lua\w*|lauxlib)\.h>", path)
            self.assertNotIn("lab/http/replies.h", path.read_text(), path)


if __name__ == "__main__":
    main()
