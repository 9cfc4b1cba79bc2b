"""The commands that the guides show, in order, in an empty folder. Scripts stand in for people in the browser."""

import random
import re
import shlex

from installed import PREFIX, SHARE, Installed
from serving import Participant, Server
from studios import Studio


def wander(player, dice):
    player.send(0, *[[10, dice.uniform(-1, 1), dice.uniform(-1, 1), 0, 0] for _ in range(20)], [1, 0, 0, 0, 1])


def take_part(player, dice):
    while (step := player.task["step"])["kind"] != "end":
        if step["kind"] == "play":
            wander(player, dice)
        answers = [None if question["kind"] == "text" else 0 for question in step.get("questions", [])]
        player.step(**{"answers": answers} if answers else {})


def play_freely(player, dice):
    player.task = player.call("choose", {"offer": 0})
    wander(player, dice)


class Guides(Installed):
    def serve(self, words):
        with Server(self.folder, *words) as server:
            for seed in range(3):
                (take_part if words[0].endswith(".json") else play_freely)(Participant(server), random.Random(seed))

    def follow(self, page, first=""):
        """Each file that it says to open must be there."""
        text = (SHARE / "docs" / page).read_text()
        lines = [line for block in re.findall(r"```sh\n(.*?)```", text, re.S) if "sbatch" not in block
                 for line in block.splitlines()]
        self.assertGreater(len(lines), 3)
        for line in first, *lines:
            if line.startswith("understudy serve"):
                self.serve(shlex.split(line)[2:])
            elif line.startswith("understudy studio"):
                studio = Studio(self.folder, *shlex.split(line)[2:])
                self.addCleanup(studio.stop)
                self.assertTrue(studio.played()["results"]["findings"])
            else:
                self.shell(line.replace("/usr/share", f"{PREFIX}/share"))
        for name in re.findall(r"`([\w/]+\.(?:html|svg))`", text):
            self.assertTrue((self.folder / name).is_file(), name)

    def test_designer(self):
        self.follow("guides/designer.md")

    def test_programmer(self):
        self.follow("guides/programmer.md")

    def test_researcher(self):
        self.follow("guides/researcher.md")

    def test_instructor(self):
        self.follow("guides/instructor.md")

    def test_cluster(self):
        self.follow("cluster.md", "cp -r /usr/share/understudy/examples .")
