"""What the plug-in makes of each kind of node. scenes.gd builds the scenes."""

import json
import math

from harness import main
from projects import HERE, InProject

# From (-8, 0) to (8, 0): straight, round a wall's end at z = 3, and round a circle of radius 3.
# The body keeps 0.3 from each.
STRAIGHT = 16
ROUND_WALL = 2 * math.hypot(7.3, 3.3) + 1.4
ROUND_CIRCLE = 2 * math.sqrt(64 - 3.3**2) + 2 * 3.3 * math.asin(3.3 / 8)


class Scenes(InProject):
    seen = None

    def setUp(self):
        super().setUp()
        if not Scenes.seen:
            self.make_project()
            self.write("Spiel ü/scenes.gd", (HERE / "scenes.gd").read_text())
            self.write(
                "Spiel ü/scenes.tscn",
                '[gd_scene format=3]\n[ext_resource type="Script" path="scenes.gd" id="1"]\n'
                '[node name="All" type="Node"]\nscript = ExtResource("1")\n',
            )
            Scenes.seen = json.loads(
                self.godot("--headless", "--editor", "scenes.tscn").stdout.split("SEEN ")[1].splitlines()[0]
            )

    def check(self, name):
        self.assertIn("check", self.seen[name], self.seen[name])
        return self.seen[name]["check"]

    def test_each_kind_of_shape_is_walked_round(self):
        for names, length in [
            ("open passed endless_floor hill start_on_a_platform", STRAIGHT),
            ("round sphere", ROUND_CIRCLE),
            ("box convex concave csg grid_map blockout blockout_with_a_wall", ROUND_WALL),
        ]:
            for name in names.split():
                with self.subTest(name):
                    self.assertAlmostEqual(self.check(name)["shortest"], length, delta=0.45)
        self.assertIn("Sketch", self.seen["passed"]["notes"])
        self.assertAlmostEqual(self.seen["hill"]["scene"]["storeys"][0]["heights"][1], 2, delta=0.15)

    def test_the_body_comes_from_the_players_script_the_inspector_and_our_node(self):
        for name, speed, jump, finishes in [("low_jump", 4, 4.5**2 / 19.6, False), ("high_jump", 7, 36 / 19.6, True),
                                            ("stated_jump", 5, 1.5, True), ("open", 5, 0, True)]:
            with self.subTest(name):
                self.assertIs(self.check(name)["completable"], finishes, self.seen[name]["notes"])
                rules = self.seen[name]["rules"]
                self.assertAlmostEqual(rules["speed"], speed, 3)
                self.assertAlmostEqual(rules["jump"], jump, 3)
                self.assertAlmostEqual(rules["leap"], speed * 2 * math.sqrt(2 * jump / 9.8), 3)
        self.assertAlmostEqual(self.seen["own_gravity"]["rules"]["jump"], 144 / 150, 3)
        self.assertTrue(self.seen["stated_jump"]["rules"]["minimap"])
        self.assertAlmostEqual(self.seen["corridors_8"]["rules"]["speed"], 80, 3)

    def test_groups_markers_and_metadata_make_mechanisms(self):
        self.assertRegex(" ".join(self.check("locked")["order"]).lower(), "red.*vault")
        self.assertIn("red", " ".join(self.check("csg_door")["order"]))
        self.assertEqual([found["kind"] for found in self.seen["coins"]["targets"]].count("pickup"), 3)

    def test_a_hazard_is_where_its_shapes_are(self):
        for name, finishes in [
            ("lava", False),
            ("beam_across", False),
            ("slanting_beam", True),
            ("scattered_lava", True),
        ]:
            self.assertIs(self.check(name)["completable"], finishes, name)

    def test_a_2d_player_passes_the_gaps_that_it_fits(self):
        for name, finishes in [
            ("corridors_8", True),
            ("corridors_12", True),
            ("corridors_15", True),
            ("too_wide", False),
            ("tall_player", False), ("long_player", True), ("flipped_tiles", True),
            ("transposed_tiles", False),
        ]:
            with self.subTest(name):
                self.assertIs(self.check(name)["completable"], finishes)
        x, _, y = self.seen["corridors_12"]["targets"][0]["at"]
        self.assertLess(math.dist((x, y), (1003 + 7.5 * 16, -501 + 1.5 * 16)), 4)

    def test_what_cannot_be_played_is_named(self):
        for name, cause in [
            ("unknown_gravity", "real jump"), ("no_player", "no player"),
            ("no_goal", "nothing to find"),
            ("from_the_side", "from the side"),
        ]:
            self.assertIn(cause, self.seen[name]["said"])


if __name__ == "__main__":
    main()
