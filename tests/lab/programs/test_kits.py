"""The starter kits and the practicals."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness import PROGRAM, main, table
from kits import PROBES, KitCase
from programs import KITS

EXAMPLES = Path("examples").resolve()


class Kits(KitCase):
    def probes(self):
        subprocess.run(["cc", "-std=c17", "-Wall", "-Wextra", "-Werror", "-o", self.folder / "probe",
                        PROBES / "probe.c",
                        KITS / "c/soccer.c", KITS / "c/protocol.c"], check=True)
        subprocess.run(["javac", "-Xlint", "-Werror", "-d", self.folder, PROBES / "Probe.java",
                        *KITS.glob("java/*.java")], check=True)
        return [[self.folder / "probe"], ["java", "-cp", self.folder, "Probe"],
                [sys.executable, "-B", PROBES / "probe.py"]]

    def test_each_forward_model_agrees_with_the_real_rules(self):
        self.assert_agree_with_the_rules(*self.probes())

    def test_each_kit_plays_as_it_stands_and_all_play_alike(self):
        games = [self.ok("match", "soccer", "--players", f"{KITS / kit},random", "--games", 2, "--csv", "--limits",
                         "turn=5", *self.flags)
                 for kit in ["c", "python", "java"]]
        self.assertEqual([row["winner"] for row in table(games[0])], ["a", "a"])
        self.assertEqual(games, [games[0]] * 3)

    def test_the_commands_of_the_handout_and_the_practicals_work(self):
        shutil.copytree(EXAMPLES, self.folder / "examples")
        for page, statuses in [("docs/handout.md", {0}), ("examples/assignments/minimax/README.md", {0}),
                               ("examples/assignments/genetic/README.md", {0, 3})]:
            found = set()
            for line in "".join(re.findall(r"```sh\n(.*?)```", Path(page).read_text(), re.S)).splitlines():
                if line.startswith("understudy"):
                    line = " ".join([PROGRAM, *line.split("#")[0].split()[1:], *self.flags * (" replay " not in line)])
                    line += " --evaluations 100" * (" evolve soccer " in line)
                found.add(subprocess.run(line, shell=True, cwd=self.folder, capture_output=True).returncode)
            self.assertEqual(found, statuses, page)


if __name__ == "__main__":
    main()
