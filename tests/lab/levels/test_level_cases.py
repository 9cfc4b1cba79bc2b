"""Ordinary files of levels, in tests/cases, that are easy to misread."""

from pathlib import Path

from harness import Case, main

CASES = Path("tests/cases").resolve()


class LevelCases(Case):
    def rows(self, name, *flags):
        return self.ok("level", CASES / name, *flags).split()

    def cells(self, symbol, name, *flags):
        return [(x, y) for y, row in enumerate(self.rows(name, *flags)) for x, c in enumerate(row) if c == symbol]

    def test_an_interlaced_png_of_16_bits_keeps_its_rows(self):
        self.assertEqual(self.rows("png-16bit-interlaced/plan.png")[2], "#####....")

    def test_ros_goes_by_values_whatever_the_gamma(self):
        self.assertEqual(len(self.cells(".", "png-gamma/g18.yaml")), 4)

    def test_a_ros_map_without_a_yaw_is_read(self):
        self.assertEqual(self.rows("ros-nan-yaw/map.yaml"), ["#.#.", "...#"])
        self.assertIn("yaw", self.warnings)

    def test_a_tiles_size_is_its_own_and_not_its_images(self):
        for name in ["layer", "object"]:
            self.assertEqual(self.cells("#", f"tiled-image-rect/{name}.tmx", "--walls", "shapes"), [(1, 2), (2, 2)])

    def test_a_collision_shape_may_come_from_a_template(self):
        self.assertEqual(self.rows("tiled-template-in-collision/map.tmx", "--walls", "shapes", "--cell-size", 8),
                         [".#", ".."])

    def test_a_capsule_has_round_corners(self):
        floor = set(self.cells(".", "tiled-capsule/map.tmx", "--walls", "Walls"))
        self.assertLessEqual({(0, 0), (9, 0), (0, 7), (9, 7)}, floor)
        self.assertFalse({(4, 0), (5, 7), (0, 3), (9, 4)} & floor)

    def test_a_note_is_no_shape(self):
        self.assertEqual(self.cells("#", "tiled-text-object/map.tmx", "--walls", "Walls"), [(0, 0)])

    def test_a_whole_path_beats_a_part_of_one(self):
        self.assertEqual(self.cells("#", "tiled-hidden-group/map.tmx", "--walls", "Walls"), [(0, 0)])
        self.assertEqual(self.cells("#", "tiled-hidden-group/map.tmx", "--walls", "Old/Walls"), [(4, 2)])

    def test_layers_are_picked_by_class_and_by_property(self):
        for name, walls in [("class.tmx", "class:Solid"), ("property.tmx", "property:collides"),
                            ("old.json", "property:collides")]:
            self.assertEqual(self.rows(f"tiled-layer-class/{name}", "--walls", walls), ["#."])
            self.assertEqual(self.rows(f"tiled-layer-class/{name}"), ["#."])
        self.assertEqual(self.cells("#", "tiled-layer-class/tiles-only.ldtk", "--walls", "Walls"), [(1, 1)])

    def test_a_tall_player_starts_at_the_feet(self):
        self.assertEqual(self.cells("S", "ldtk-tall-entity/world.ldtk"), [(2, 2)])


if __name__ == "__main__":
    main()
