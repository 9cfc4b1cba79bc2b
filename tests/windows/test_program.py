"""What is particular to understudy.exe, as it comes out of the zip."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from harness import DATA, MUSEUM, PROGRAM, RING, STOP, Case, main

HOME = Path(os.environ["WINDOWS_PROGRAM"]).parent
ON_LINUX = Path(os.environ.get("LINUX_PROGRAM", "build/understudy")).resolve()
SCENES = Path("tests/lab/levels/scenes").resolve()


class Program(Case):
    def test_a_seed_gives_the_same_files_as_on_linux(self):
        jobs = [[MUSEUM, "--bot", bot] for bot in ("classic", "animat")]
        jobs += [[HOME / "examples/levels" / name] for name in ("keep.tmx", "townhouse.obj")]
        jobs += [[SCENES / f"yard.{form}"] for form in ("glb", "fbx", "dae")]
        jobs += [
            ["/usr/share/games/doom/freedoom1.wad", "--level", "E1M1"],
            *map(lambda path: [path], DATA.glob("levels/quake/*e0m1.map")),
        ]
        for job in jobs:
            with self.subTest(job):
                words = ["playtest", *map(str, job), "--runs", "12", "--seed", "7", "-q", "-o"]
                self.ok(*words, "windows")
                subprocess.run([ON_LINUX, *words, "linux"], cwd=self.folder, check=True)
                for name in ("summary.json", "runs.csv", "report.html"):
                    self.assertTrue(self.read(f"windows/{name}") == self.read(f"linux/{name}"), name)

    def test_paths_have_any_letters_spaces_backslashes_and_length(self):
        deep = "/".join(["Mes niveaux é уровни 関卡 🙂"] + ["x" * 90] * 3)
        (self.folder / deep).mkdir(parents=True)
        shutil.copy(SCENES / "yard.gltf", self.folder / deep / "двор.gltf")
        shutil.copy(SCENES / "yard.bin", self.folder / deep)
        for start in ("", f"Z:{self.folder}/"):
            self.ok(
                "playtest",
                f"{start}{deep}/двор.gltf".replace("/", "\\"),
                "--runs",
                2,
                "-o",
                f"{start}résultats 日本\\a\\",
            )
            self.assertEqual(self.summary("résultats 日本/a")["levels"][0]["name"], "двор")
            self.assertNotIn("Mes niveaux", self.read("résultats 日本/a/report.html"))

    def test_a_pattern_stands_for_its_files(self):
        for name in ("b.txt", "a.txt", "c.txt~"):
            self.write(f"levels/{name}", RING)
        self.ok("playtest", "levels\\*.txt", "--runs", 1, "-o", "out")
        self.assertEqual([level["name"] for level in self.summary()["levels"]], ["a", "b"])
        self.refused(["playtest", "levels\\*.tmx", "-o", "out"], "*.tmx")

    def test_the_command_of_its_page_works_in_its_folder(self):
        [line] = re.findall(r"^\.\\understudy (.*)", (HOME / "docs/windows.md").read_text(), re.M)
        subprocess.run([PROGRAM, *line.split(), "-q"], cwd=HOME, check=True)
        self.assertIn("Forecast", (HOME / "out/report.html").read_text())

    def test_a_dropped_level_opens_the_studio_in_the_browser(self):
        opened = self.folder / "opened"
        os.mkfifo(opened)
        self.write("bin/xdg-open", f'#!/bin/sh\necho "$1" >{opened}\n')
        (self.folder / "bin/xdg-open").chmod(0o755)
        dropped = f"Z:{self.folder / self.write('mon niveau é.txt', RING)}".replace("/", "\\")
        with subprocess.Popen([PROGRAM, dropped], cwd="/", stdout=subprocess.PIPE, text=True,
                              env={**os.environ, "PATH": f"{self.folder}/bin:{os.environ['PATH']}"}) as studio:
            try:
                link = subprocess.run(["cat", opened], capture_output=True, text=True, timeout=60).stdout
                self.assertEqual(studio.stdout.readline(), f"Studio: {link}")
            finally:
                studio.send_signal(STOP)

    def test_built_in_bots_need_no_sandbox(self):
        for line in ("match soccer --players chaser,random", "evolve soccer --evaluations 100 -o evolved.model"):
            done = subprocess.run([PROGRAM, *line.split()], cwd=self.folder, capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stderr)

    def test_what_needs_the_sandbox_says_so(self):
        self.write("bots/ann/run", "")
        for words in (["match", "soccer", "--players", "bots/ann,chaser"], ["league", "bots", "-o", "site"]):
            done = subprocess.run([PROGRAM, *words], cwd=self.folder, capture_output=True, text=True)
            self.assertEqual(done.returncode, 1)
            self.assertIn("that takes Linux", done.stderr)


if __name__ == "__main__":
    main()
