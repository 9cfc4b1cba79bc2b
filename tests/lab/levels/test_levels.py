"""understudy level and understudy route."""

import gzip
import json
import math

from harness import RING, Case, linux_only, main

PLAIN = "#S.\n.#T\n"
MOVING_AI = "type octile\nheight 2\nwidth 3\nmap\n@.G\nSTW\n"


class Levels(Case):
    def test_every_spelling_gives_the_same_level(self):
        spellings = [PLAIN, "\ufeff#S. \r\n\r\n.#T\r\n\r\n", "#S.\r.#T", "130\n614", "1,3,5\n7,1,4\n",
                     "1, 3, 8,\n0, 1, 4,\n", "wsr\nrwg\n", "WSR\nRWG\n", PLAIN.lower(),
                     "W,s,r\nr,w,g\n", PLAIN.encode("utf-16"),
                     PLAIN.encode("utf-16-be"), gzip.compress(PLAIN.encode())]
        for text in spellings:
            with self.subTest(text):
                self.assertEqual(self.ok("level", self.write("a.txt", text)), PLAIN)

    def test_a_moving_ai_map_prints_though_it_has_no_start(self):
        self.assertEqual(self.ok("level", self.write("a.map", MOVING_AI)), "#..\n.##\n")

    def test_unknown_cells_are_walls_with_a_warning(self):
        self.assertEqual(self.ok("level", self.write("a.txt", "324")), "S#T\n")
        self.assertIn("read as walls", self.warnings)

    def test_faults_are_named_with_their_line(self):
        cases = [("", "a.txt: the level is empty"),
                 (" \n\n", "the level is empty"),
                 ("S..\n\n..\n", "a.txt:3: the level is ragged"),
                 ("S..\n.é.\n", 'a.txt:2: "é" in column 2'),
                 ("1034\n1091\n", '"9" in column 3'),
                 ("1,1,1,1\n1,10,1\n", 'a.txt:2: cell 2 is "10"'),
                 ("S.S\n", "two starts"),
                 ("." * 4097, "the limit is 4096 x 4096"),
                 (".\n" * 4097, "the limit is 4096 x 4096"),
                 ("T" * 1001, "more than 1000 targets"),
                 (MOVING_AI.replace("height 2", "height 5"), "the header says 3 x 5"),
                 (MOVING_AI.replace("height 2", "height 99999999"), "the limit"),
                 (b"\7\1\0\0\0", "not text"),
                 (PLAIN.encode("utf-16")[:-1], "damaged or cut short"),
                 (gzip.compress(PLAIN.encode())[:-9], "gzip data is cut short"),
                 ('{"a": 1}', "neither a Tiled map")]
        for text, cause in cases:
            with self.subTest(cause):
                self.refused(["level", self.write("a.txt", text)], cause)
        self.refused(["level", "absent.txt"], "absent.txt: cannot be read")
        self.refused(["level", "."], "folder")

    def test_a_kind_of_file_that_is_not_read_is_named_by_its_content(self):
        for content, kind in [('[gd_scene load_steps=2 format=3]\n\n[node name="A"]\n', "a Godot scene"),
                              ("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n  resolution: 2\n", "a Unity scene"),
                              (b"BLENDER-v300\0\0", "a Blender file"), (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a JPEG"),
                              (b"GIF89a\1\0\0\0", "a GIF"), ('<svg xmlns="a"/>', "an SVG"),
                              ('{"image": "a.png", "tilewidth": 16, "tileheight": 16}', "a Tiled tileset")]:
            with self.subTest(kind):
                self.refused(["level", self.write("a", content)], "a: this is", kind)
        self.refused(["level", self.write("a.blend", b"\x28\xb5\x2f\xfd\0\0")], "a Blender file")

    @linux_only("Windows allows no such name")
    def test_a_file_cannot_command_the_terminal(self):
        self.refused(["level", self.write("\x1b[2J.txt", "..\x1b.")], '?[2J.txt:1: "?"')


class Routes(Case):
    def setUp(self):
        super().setUp()
        self.write("ring.txt", RING)
        self.write("room.txt", ".....\n" * 4)

    def test_by_default_it_goes_from_the_start_to_each_target(self):
        self.assertEqual(self.ok("route", "ring.txt"), "(0, 0) to (3, 0): 3 cells\n")

    def test_any_angle_is_shorter_and_json_has_its_points(self):
        ends = ["room.txt", "--from", "0,0", "--to", "4,3"]
        self.assertEqual(self.ok("route", *ends, "--csv"), f"length\n{1 + 3 * math.sqrt(2):.6f}\n")
        [route] = json.loads(self.ok("route", *ends, "--any-angle", "--json"))
        self.assertEqual((route["length"], route["points"]), (5, [[0.5, 0.5], [4.5, 3.5]]))

    def test_scenarios_keep_their_order_and_mark_a_missing_route(self):
        self.write("gap.txt", "..#.\n")
        self.write("s", "version 1\n0\tmy map\t4\t1\t0\t0\t3\t0\t0\r\n0 m 4 1 1 0 0 0 1\n")
        self.assertEqual(self.ok("route", "gap.txt", "--scenarios", "s", "--csv"), "length\ninf\n1\n")
        self.assertIn("1 of 2 scenarios have no route", self.warnings)

    def test_faults_are_named(self):
        self.refused(["route", self.write("a.txt", "S#\n#T\n")], "(1, 1) cannot be reached")
        self.refused(["route", "room.txt"], "no start")
        self.refused(["route", "ring.txt", "--from", "1,1", "--to", "0,0"], "(1, 1) is a wall")
        for line, cause in [("0 m 9 9 0 0 1 1 1", "9 x 9"), ("0 m 5 4 0 0 7 1 1", "(7, 1) lies off"),
                            ("0 m 5 4 0 0 x 1 1", "s:1"), ("version 1", "no scenario")]:
            self.refused(["route", "room.txt", "--scenarios", self.write("s", line)], cause)


if __name__ == "__main__":
    main()
