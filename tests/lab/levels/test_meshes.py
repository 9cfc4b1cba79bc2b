"""Walkable surfaces as Wavefront OBJ."""

from harness import Case, main, table


def slab(left, top, right, bottom, low=0, high=None):
    """A quad with y up, which rises along x from `low` to `high`."""
    high = low if high is None else high
    return (f"v {left} {low} {top}\nv {right} {high} {top}\nv {right} {high} {bottom}\nv {left} {low} {bottom}\n"
            "f -4 -3 -2 -1\n")


ELL = "...\n##.\n"
TRIANGLES = ("v 10 0 5\nv 13 0 5\nv 13 0 6\nv 10 0 6\nv 12 0 6\nv 13 0 7\nv 12 0 7\n"
             "f 1 2 3\nf 1 4 3\nf 5 3 6\nf 5 6 7\n")


class Meshes(Case):
    def level(self, text, *flags):
        return self.ok("level", self.write("levels/nav.obj", text), *flags)

    def test_every_spelling_gives_the_same_level(self):
        concave = "v 0 0 0\nv 3 0 0\nv 3 0 2\nv 2 0 2\nv 2 0 1\nv 0 0 1\nvt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 \\\n4 5 6"
        upright = "v 0 0 0\nv 9 0 0\nv 9 5 0\nf -1 -2 -3\n"
        for text in [TRIANGLES, concave, "# Recast Navmesh\r\no NavMesh\r\n" + TRIANGLES.replace("\n", " # a\r\n"),
                     (slab(0.5, 0, 3.5, 1) + slab(2.5, 1, 3.5, 2)).replace(".", ","),
                     upright + slab(0, 0, 3, 1, 0, 2) + slab(2, 1, 3, 2, 1.3, 2)]:
            with self.subTest(text):
                self.assertEqual(self.level(text), ELL)
                self.assertEqual("steep faces" in self.warnings, text.startswith(upright))

    def test_cell_size_and_z_up(self):
        self.assertEqual(self.level(TRIANGLES, "--cell-size", 0.5), "......\n" * 2 + "####..\n" * 2)
        flat = "v 0 0 0\nv 3 0 0\nv 3 1 0\nv 0 1 0\nv 2 -1 0\nv 3 -1 0\nv 2 0 0\nf 1 2 3 4\nf 5 6 2 7\n"
        self.refused(["level", self.write("a.obj", flat)], "--up z")
        self.assertEqual(self.level(flat, "--up", "z"), ELL)
        self.write("r.csv", "time,x,y,z\n0,0.5,0.5,0\n1,2.5,-0.5,3\n")
        rows = table(self.ok("runs", "r.csv", "--levels", "levels", "--up", "z"))
        self.assertEqual([(row["x"], row["y"]) for row in rows], [("0.5", "0.5"), ("2.5", "1.5")])

    def test_logs_are_in_the_meshs_units(self):
        self.level(TRIANGLES)
        self.write("r.csv", "time,pos\n0,(10.5, 0, 5.5)\n1,(13.0, 9, 6.5)\n")
        rows = table(self.ok("runs", "r.csv", "--levels", "levels"))
        self.assertEqual([(row["x"], row["y"]) for row in rows], [("0.5", "0.5"), ("2.999", "1.5")])

    def test_a_log_from_unity_lies_the_right_way_round_on_what_its_exporters_wrote(self):
        self.write("r.csv", "time,pos\n0,(1.5, 0, 0.5)\n1,(2.5, 0, 0.5)\n")
        # The floor is from -2 to 3 in Unity's x, and from -1 to 2 in its z. Every cell of it would fit either way.
        negated_x, negated_z = slab(-3, -1, 2, 2), slab(-2, -2, 3, 1)
        for text, flags, cells in [("# ProBuilder 5.2.2\r\n# https://unity3d.com\r\n" + negated_x, [], [1.5, 0.5]),
                                   ("# Unity terrain OBJ File\n" + negated_x, [], [1.5, 0.5]),
                                   ("# Export of A\n# from Aaro4130 OBJ Exporter v2.0\n" + negated_x, [], [1.5, 0.5]),
                                   ("#a.obj\n#Monday\n#10:00\n#-------\n" + negated_z, [], [3.5, 4.5]),
                                   ("# ProBuilder\n" + slab(-2, -1, 3, 2), ["--flip", "none"], [3.5, 4.5])]:
            self.level(text)
            rows = table(self.ok("runs", "r.csv", "--levels", "levels", "--units", "world", *flags))
            self.assertEqual([(float(row["x"]), float(row["y"])) for row in rows], [(x, 1.5) for x in cells], text)

    def test_cells_that_would_close_a_passage_are_refused(self):
        self.level(slab(0, 0, 4, 0.3) + slab(3, 0.3, 4, 1) + slab(0, 1, 4, 1.3) + slab(0, 1.3, 1, 4))
        self.refused(["route", "levels/nav.obj", "--start", "1,0", "--target", "0,3"], "--cell-size 0.5")
        self.ok("route", "levels/nav.obj", "--cell-size", 0.5, "--start", "2,0", "--target", "0,7")

    def test_a_narrow_doorway_stays_open_and_a_thin_wall_shut(self):
        rooms = slab(0, 0, 1.7, 3) + slab(2.3, 0, 5, 3)
        self.assertEqual(self.level(rooms), "..#..\n" * 3)
        self.assertEqual(self.level(rooms + slab(1.7, 1.6, 2.3, 1.9)), "..#..\n.....\n..#..\n")

    def test_a_cliff_is_a_wall(self):
        self.assertEqual(self.level(slab(0, 0, 2, 1) + slab(2, 0, 5, 1, 3)), "..#..\n")

    def test_floors_that_overlap_are_refused_with_the_heights_to_choose(self):
        storeys = slab(0, 0, 4, 1) + slab(1, 0, 3, 2, 3)
        self.refused(["level", self.write("a.obj", storeys)], "floors overlap", "--heights=0,1.5", "--heights=1.5,3")
        self.assertEqual(self.level(storeys, "--heights=0,1.5"), "....\n")
        self.assertEqual(self.level(storeys, "--heights=1.5,3"), "..\n..\n")
        self.refused(["level", "a.obj", "--heights", "7,8"], "from 0 to 3")

    def test_faults_are_named(self):
        for text, cause in [("v 0 0 0\nv 1 0\n", "a.obj:2: a vertex"), ("v 0 0 0\nf 1 2 9\n", "a.obj:2: a face has"),
                            ("v 0 0 0\nf 1 0 1\n", "count from 1"), ("v 0 0 0\n", "no faces"),
                            (slab(0, 0, 9000, 1), "--cell-size 3"), (slab(0, 0, 300, 300) * 100, "too many times")]:
            self.refused(["level", self.write("a.obj", text)], cause)


if __name__ == "__main__":
    main()
