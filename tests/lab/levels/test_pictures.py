"""Floor plans and ROS maps."""

import random
import struct

from harness import Case, main, table
from pictures import chunk, drawn, png, png_of_samples

LEVEL = "#S..\n..#T\n"
COLOURS = {"#": (0, 0, 0), ".": (255, 255, 255), "S": (0, 255, 0), "T": (255, 0, 0)}
YAML = ("image: map.pgm\nresolution: 0.5\norigin: [-1.0, 10.0, 0.0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n")
# Occupied, free, free over free, unknown, free. The first pixel is a line feed's byte.
PGM = b"P5\n# CREATOR: a script\n3 2\n255\n" + bytes([10, 254, 254, 254, 205, 254])


class FloorPlans(Case):
    def level(self, picture, *flags):
        return self.ok("level", self.write("plan.png", picture), *flags)

    def test_every_kind_of_png_gives_the_same_level(self):
        clear = {**{c: (*rgb, 255) for c, rgb in COLOURS.items()}, ".": (0, 0, 0, 0)}
        deep = {c: [v for v in rgb for _ in range(2)] for c, rgb in COLOURS.items()}
        palette = chunk(b"PLTE", bytes(v for rgb in COLOURS.values() for v in rgb))
        for picture in [drawn(LEVEL, COLOURS), drawn(LEVEL, clear, colour_type=6), drawn(LEVEL, deep, depth=16),
                        drawn(LEVEL, {c: [i] for i, c in enumerate(COLOURS)}, colour_type=3, more=palette),
                        drawn(LEVEL, {**COLOURS, "S": (34, 177, 76), "T": (237, 28, 36)})]:
            self.assertEqual(self.level(picture), LEVEL)

    def test_a_png_is_read_by_its_values_in_every_form(self):
        dice = random.Random(1)
        rows = ["".join(dice.choice("#.") for _ in range(11)) for _ in range(9)]
        tints = [b"", chunk(b"gAMA", struct.pack(">I", 100000)) + chunk(b"iCCP", b"damaged"),
                 chunk(b"gAMA", struct.pack(">I", 20000)) + chunk(b"cHRM", bytes(32))]
        forms = [(0, d) for d in (1, 2, 4, 8, 16)] + [(3, d) for d in (1, 2, 4, 8)]
        for colour_type, depth in forms + [(c, d) for c in (2, 4, 6) for d in (8, 16)]:
            # The two values on either side of the middle, which any gamma would move.
            most = 2 ** depth - 1
            values = {"#": 0, ".": 1} if colour_type == 3 else {"#": most // 2, ".": most // 2 + 1}
            pixels = [[(values[c],) * (3 if colour_type in (2, 6) else 1) + (most,) * (colour_type > 3) for c in row]
                      for row in rows]
            palette = chunk(b"PLTE", bytes([127] * 3 + [128] * 3)) if colour_type == 3 else b""
            for interlaced, tint in zip([1, 0, 1], tints):
                with self.subTest((colour_type, depth, interlaced)):
                    picture = png_of_samples(pixels, colour_type, depth, interlaced, tint + palette)
                    self.assertEqual(self.level(picture).split(), rows)

    def test_what_is_transparent_is_floor_in_every_form(self):
        for pixels, colour_type, depth, more in [
                ([(0,), (1,)], 0, 2, chunk(b"tRNS", b"\0\1")), ([(0,), (1,)], 0, 16, chunk(b"tRNS", b"\0\1")),
                ([(0, 0, 0), (0, 0, 1)], 2, 16, chunk(b"tRNS", bytes(5) + b"\1")), ([(0, 65535), (0, 9)], 4, 16, b""),
                ([(1,), (0,)], 3, 1, chunk(b"PLTE", bytes(6)) + chunk(b"tRNS", b"\0"))]:
            self.assertEqual(self.level(png_of_samples([pixels], colour_type, depth, 0, more)), "#.\n")

    def test_unknown_space_is_wall_also_without_the_yaml(self):
        self.assertEqual(self.level(PGM), "#..\n.#.\n")
        self.refused(["level", self.write("a.pgm", PGM.replace(b"\xfe", b"\xff"))], "--threshold 206")
        self.assertEqual(self.ok("level", "a.pgm", "--threshold", 128), "#..\n...\n")

    def test_a_long_blot_and_a_second_start_are_asked_about(self):
        self.refused(["level", self.write("a.png", drawn("S.TTTTT", COLOURS))], "(4, 0)", "--target-colour none")
        self.assertEqual(self.ok("level", "a.png", "--target-colour", "ff0000"), "S...T..\n")
        self.refused(["route", self.write("a.png", drawn("S.S.T", COLOURS))], "(0, 0) or at (2, 0)", "--start")

    def test_a_cell_of_many_pixels_has_one_target_and_keeps_thin_walls(self):
        self.assertEqual(self.level(drawn(LEVEL, COLOURS, zoom=5), "--cell-size", 5), LEVEL)
        self.assertEqual(self.level(drawn("...#.. " * 3, COLOURS), "--cell-size", 3), ".#\n")

    def test_threshold_and_colours_can_be_given(self):
        picture = drawn(LEVEL, {"#": (170, 170, 170), ".": (250, 250, 250), "S": (0, 0, 255), "T": (0, 255, 0)})
        self.assertEqual(self.level(picture, "--threshold", 200, "--start-colour", "#0000ff", "--target-colour",
                                    "00ff00"), LEVEL)
        self.assertEqual(self.level(picture, "--start-colour", "none", "--target-colour", "123456"), ".#..\n....\n")
        self.assertIn("no pixel has the colour 123456", self.warnings)

    def test_faults_are_named(self):
        for picture, cause in [(drawn(LEVEL, COLOURS)[:-20], "damaged or cut short"),
                               (png([b""], 8000, height=10), "--cell-size 2"),
                               (png([b""], 90000, height=90000), "the limit is 16384"),
                               (PGM[:-1], "fewer than its 3 x 2")]:
            self.refused(["level", self.write("plan.png", picture)], cause)


class RosMaps(Case):
    def level(self, yaml=YAML, picture=PGM, *flags):
        self.write("maps/map.pgm", picture)
        return self.ok("level", self.write("maps/map.yaml", yaml), *flags)

    def test_only_free_space_is_floor_and_row_0_is_the_top(self):
        for yaml, picture in [(YAML, PGM), (YAML, "P2 3 2 255 10 254 254\n254 205 254"),
                              (YAML, png([PGM[-6:-3], PGM[-3:]], 3, 0)),
                              (YAML.replace("negate: 0", "negate: true"), PGM[:-6] + bytes(255 - v for v in PGM[-6:])),
                              (YAML + "mode: raw\n", PGM[:-6] + bytes([100, 0, 0, 0, 255, 0])),
                              ("\ufeff---\r\n" + YAML.replace("[-1.0, 10.0, 0.0]", "\n- -1\n- 10\n- 0"), PGM)]:
            self.assertEqual(self.level(yaml, picture), "#..\n.#.\n")
            self.assertEqual(self.warnings, "")

    def test_unknown_space_is_wall_under_any_threshold(self):
        self.assertEqual(self.level(YAML.replace("0.196", "0.25")), "#..\n.#.\n")
        self.assertEqual(self.level(YAML.replace("0.196", "0.25"), PGM[:-2] + bytes([200, 190])), "#..\n..#\n")

    def test_a_yaw_that_is_no_number_is_0(self):
        for yaw in ["nan", "-nan", ".NaN"]:
            self.assertEqual(self.level(YAML.replace("0.0]", f"{yaw}]")), "#..\n.#.\n")
            self.assertIn("taken as 0", self.warnings)

    def test_logs_are_in_metres_from_the_bottom_left(self):
        self.write("r.csv", "time,x,y\n0,-0.75,10.25\n1,0.25,10.75\n")
        self.write("turned.csv", "time,x,y\n0,-1.25,10.25\n1,-1.75,11.25\n")
        for log, yaml in [("r.csv", YAML), ("turned.csv", YAML.replace("0.0]", "1.5707963]"))]:
            self.level(yaml)
            rows = table(self.ok("runs", log, "--levels", "maps"))
            self.assertEqual([(row["x"], row["y"]) for row in rows], [("0.5", "1.5"), ("2.5", "0.5")])

    def test_larger_cells_count_from_the_origin(self):
        self.assertEqual(self.level(YAML, b"P5 1 3 255\n\xfe\0\xfe", "--cell-size", 1), ".\n#\n")

    def test_faults_are_named(self):
        self.refused(["level", self.write("map.yaml", YAML)], "map.pgm is missing")
        self.refused(["level", self.write("map.yaml", YAML.replace("0.5", "fine"))], "needs resolution")
        self.refused(["level", self.write("map.yaml", YAML + "a: [\n")], "not valid YAML")


if __name__ == "__main__":
    main()
