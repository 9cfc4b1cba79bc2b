"""The package as pip installs it, in a new environment that has only NumPy and Gymnasium from this one."""

import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from harness import DATA, Case, main

MAPPED = """
import understudy
understudy.check("yard.glb")
print(open("/proc/self/maps").read())
"""


class Installed(Case):
    def install(self, what):
        subprocess.run(
            [sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", self.folder / "env"], check=True
        )
        self.python("-m", "pip", "install", "--no-index", "--quiet", what)
        shutil.copytree("examples", self.folder / "examples")
        shutil.copy("tests/lab/levels/scenes/yard.glb", self.folder)

    def python(self, *words):
        done = subprocess.run(
            [self.folder / "env/bin/python", "-B", *words],
            cwd=self.folder,
            text=True,
            capture_output=True,
            env={**os.environ, "PYTHONPATH": str(Path("tests/support").resolve())},
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_the_wheel(self):
        [wheel] = Path("build").resolve().glob("understudy-*.whl")
        self.install(wheel)
        page = "\n".join(re.findall(r"```python\n(.*?)```", Path("docs/python.md").read_text(), re.S))
        with self.subTest("the examples of its page run"):
            self.assertIn("Forecast for people", self.python(self.write("page.py", page)))
            self.assertTrue(list(self.folder.glob("env/**/understudy/py.typed")))
        with self.subTest("it loads none of the system's libraries but those that every Linux has"):
            loaded = set(re.findall(r" (?:/usr)?/lib\S*/(\S+?)\.so", self.python("-c", MAPPED)))
            self.assertIn("libc", loaded)
            self.assertLessEqual(
                loaded,
                {
                    "ld-linux-x86-64",
                    "ld-linux-aarch64",
                    "libc",
                    "libm",
                    "libdl",
                    "librt",
                    "libpthread",
                    "libutil",
                    "libgcc_s",
                    "libstdc++",
                    "libz",
                },
            )
        with self.subTest("the games"):
            self.python(Path(__file__).resolve().with_name("test_gym.py"))
        with self.subTest("the generator comes near the time that it seeks"):
            self.assertRegex(self.python("examples/python/generate.py"), r"Bots take [34]\d s")
        if DATA.is_dir():
            level = f"understudy.playtest({str(DATA / 'levels/quake/lq_e0m1.map')!r}, runs=2)"
            self.assertEqual(self.python("-c", f"import understudy; print({level}.heat.ndim)"), "3\n")

    @unittest.skipUnless(os.environ.get("UNDERSTUDY_LONG"), "it compiles everything again")
    def test_from_a_git_url(self):
        self.install(f"git+file://{Path.cwd()}")
        self.assertIn("libnative.so", self.python("-c", MAPPED))


if __name__ == "__main__":
    main()
