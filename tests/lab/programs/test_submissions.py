"""Bots as students hand them in, and what --check tells their authors."""

import io
import os
import zipfile

from harness import main, table
from programs import IDLER, ProgramCase


def zipped(files, links=()):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, target in links:
            link = zipfile.ZipInfo(name)
            link.external_attr = 0o120777 << 16
            archive.writestr(link, target)
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class Submissions(ProgramCase):
    def check(self, status, *words):
        done = self.attempt("league", "bots", "--check", "--csv", *self.rules(turns=10), *self.flags, *words)
        self.assertEqual(done.returncode, status, done.stderr)
        return {row["bot"]: row["problem"] for row in table(done.stdout)}

    def test_what_can_be_put_right_plays(self):
        self.script("bots/no execute bit", IDLER)
        self.script("bots/windows", "\ufeff" + IDLER.replace("\n", "\r\n"))
        self.script("bots/no first line", IDLER.split("\n")[1])
        self.script("bots/-Zo\u00eb, <b>", IDLER)
        self.write("bots/built/build", f"#!/bin/sh\ncat > run <<'END'\n{IDLER}END\n")
        self.write("bots/flat.ZIP", zipped({"run": IDLER}))
        self.write("bots/wrapped.zip", zipped({"work/bot/run": IDLER, "notes.txt": "", "__MACOSX/run": "",
                                               "work/bot/old/run": "exit"}))
        self.write("bots/backslashes.zip", zipped({"bot\\run": "exec lib/main", "bot\\lib\\main": IDLER}))
        self.write("bots/linked.zip", zipped({"main.sh": IDLER}, [("run", "main.sh")]))
        self.write("bots/from a course site/bot.zip", zipped({"bot/run": IDLER}))
        self.write("bots/windows.zip", zipped({"run": IDLER}))
        self.write("bots/run", "a stray file")
        os.mkfifo(self.folder / "bots/windows/pipe")
        problems = self.check(0)
        self.assertEqual((len(problems), set(problems.values())), (11, {""}))
        self.assertIn("windows (2)", problems)

    def test_each_author_is_told_what_is_wrong(self):
        whole = zipped({"run": IDLER + "#" + "".join(map(str, range(999)))})
        cases = {"empty.zip": (zipped({}), "is empty"), "misnamed/run.py": (IDLER, '"run.py"'),
                 "source only/bot.py": ("", 'no file called "run"'), "cut.zip": (whole[:-30], "make it again"),
                 "damaged.zip": (whole[:200] + b"!!" + whole[202:], "damaged"),
                 "tar.tgz": (b"\x1f\x8b" * 30, "pack it as a zip"),
                 "two.zip": (zipped({"a/run": IDLER, "b/run": IDLER}), "several bots"),
                 "large.zip": (zipped({"run": IDLER, "zeros": bytes(65_000_000)}), "more than 64 MB"),
                 "outward.zip": (zipped({"run": IDLER, "../../mark": ""}), "leads out of it"),
                 "through.zip": (zipped({"run": IDLER, "out/mark": ""}, [("out", str(self.folder))]), '"out"'),
                 "exe/run": (b"MZ\x90\0", "Windows or macOS"),
                 "brew/run": ("#!/opt/homebrew/bin/python3\n", "not installed"),
                 "broken/build": ("echo 'bot.c:3: expected ;' >&2; exit 2", "status 2"),
                 "slow/build": ("sleep 100", "more than 1 s"), "idle/build": ("true", "even after its build"),
                 "deep/build": ("mkdir -p " + "d/" * 100 + "; chmod 0 d/d; touch run", "its build failed"),
                 "crash/run": ("echo oops >&2; exit 1", "status 1")}
        for path, (content, _) in cases.items():
            self.write(f"bots/{path}", content)
        self.script("bots/fine", IDLER)
        problems = self.check(3, "-o", "site", "--limits", "build=1")
        for path, (_, cause) in cases.items():
            name = path.split("/")[0].removesuffix(".zip")
            self.assertIn(cause, problems[name])
            self.assertIn(cause, self.read(f"site-private/checks/{name}.txt"))
        self.assertEqual(problems["fine"], "")
        self.assertIn("expected ;", self.read("site-private/checks/broken.txt"))
        self.assertIn("oops", self.read("site-private/checks/crash.txt"))
        self.assertEqual(list(self.folder.rglob("mark")) + list(self.folder.glob("site/*")), [])

    def test_a_student_checks_one_folder_or_zip(self):
        for path in [self.script("mine", IDLER), "mine/", self.write("mine.zip", zipped({"run": IDLER}))]:
            self.assertRegex(self.ok("league", "--check", path, *self.flags), r"^mine: ok")

    def test_a_students_check_names_a_misnamed_run_and_a_slow_bot(self):
        self.write("a/run.sh", IDLER)
        self.python("b", "def answer(line): time.sleep(0.3); return {}")
        for bot, words in [("a", "rename it"), ("b", "too slow")]:
            done = self.attempt("league", "--check", bot, "--limits", "turn=0.2,bank=0", *self.rules(turns=8),
                                *self.flags)
            self.assertEqual(done.returncode, 3)
            self.assertIn(words, done.stdout)

    def test_match_shows_why_a_build_failed(self):
        self.write("a/build", "echo 'bot.c:3: expected ;'; exit 2")
        done = self.attempt("match", "soccer", "--players", "a,random", "-o", "out", *self.flags)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, "expected ;\n.*a: its build failed")
        self.assertFalse((self.folder / "out").exists())


if __name__ == "__main__":
    main()
