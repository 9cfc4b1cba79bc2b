"""The plug-in on projects that we did not make: with no window, and in the editor's."""

import json
import os
import re
import shlex
import unittest
from pathlib import Path

from harness import DATA
from projects import ENABLED, InProject

LONG = os.environ.get("UNDERSTUDY_LONG")
# Each project's scene, the groups and markers that a designer would add, and what the plug-in should then say.
PROJECTS = {
    "kenney-platformer": (
        "scenes/main.tscn",
        {"flag": "exit", "coin": "coins", "coin2": "coins"},
        {},
        "exit ×1, pickup ×2",
    ),
    "kenney-fps": ("scenes/main.tscn", {"platform-large-grass3": "target"}, {}, "height 1.0 (from its shape)"),
    "csg": ("csg.tscn", {}, {"start": (4, 0, 14), "target": (-4, 0, -20)}, "all meshes and CSG"),
    "tiles": ("game.tscn", {"Character": "player"}, {"target": (1056, 544)}, "was taken as wall"),
    "isometric": ("dungeon.tscn", {}, {"target": (1300, 300)}, "radius 7.0 (from its shape)"),
}


@unittest.skipUnless(DATA.is_dir(), "UNDERSTUDY_DATA names the folder of real data")
class Projects(InProject):
    def open(self, name, settings=""):
        self.setUp()
        self.make_project(name, settings)
        scene, groups, markers, _ = PROJECTS[name]
        for node, group in groups.items():
            self.add_to_group(scene, node, group)
        for role, place in markers.items():
            self.add_marker(scene, role, place)
        return scene

    def test_the_command_of_the_page_plays_each_on_a_fresh_checkout(self):
        [line] = re.findall(r"^godot .*", Path("docs/godot.md").read_text(), re.M)
        for name in PROJECTS if LONG else ["kenney-platformer", "isometric"]:
            with self.subTest(name):
                scene = self.open(name)
                done = self.godot(*shlex.split(line.replace("level.tscn", scene))[1:], "--runs", 40, "--json")
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertIn(PROJECTS[name][3], done.stderr)
                self.assertTrue(json.loads(done.stdout)["levels"][0]["check"]["completable"])
                self.assertTrue((self.project / "out/.gdignore").exists())

    def test_its_status_tells_a_failed_check_from_a_fault(self):
        scene = self.open("tiles")
        self.assertEqual(self.playtest(scene, "-o", "out", "--runs", 20, "--require", "median_time<=1").returncode, 3)
        (self.project / "tileset/tileset.tres").unlink()
        done = self.playtest(scene, "-o", "out")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, "understudy: .*(tileset.tres, which is missing|no scene that can be loaded)")

    @unittest.skipUnless(LONG, "drawing without a graphics card is slow")
    def test_the_button_draws_heat_and_a_click_goes_to_a_finding(self):
        for name in PROJECTS:
            with self.subTest(name):
                seen = self.press_playtest(self.open(name, ENABLED))
                self.assertIn("Forecast for people", seen["text"])
                self.assertEqual((seen["while_playing"], seen["added_nodes"]), ("Stop", 0))
                self.assertGreater(seen["tiles"], 100)
                self.assertGreater(seen["frames"], 3)
                if name in ("isometric", "kenney-platformer"):
                    self.assertLess(seen["off_centre"], 5)
