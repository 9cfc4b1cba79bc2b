"""Tiled maps, written here from its specification."""

from harness import Case, main
from tiled_maps import (ACROSS, DIAGONAL, DOWN, GIDS, LEVEL, PACKERS, SOLID, layer, objects, packed, tiles, tileset,
                        tmj, tmx)


class Tiled(Case):
    def level(self, text, *flags):
        return self.ok("level", self.write("a.tmx", text), *flags)

    def test_every_encoding_gives_the_same_level(self):
        maps = [tmx(layer()), tmj(tiles(data=GIDS)),
                tmx(layer(data="<data>" + "".join(f'<tile gid="{g}"/>' if g else "<tile/>" for g in GIDS) + "</data>")),
                tmx(f'<group name="a"><group name="b">{layer()}</group></group>'),
                tmj({"type": "group", "name": "a", "layers": [tiles(data=GIDS)]}),
                tmx(layer()).encode("utf-16"), "\ufeff\r\n" + tmx(layer()).replace("\n", "\r\n")]
        for c in PACKERS:
            maps += [tmx(layer(data=f'<data encoding="base64" compression="{c}">\n {packed(GIDS, c)}\n</data>')),
                     tmj(tiles(data=packed(GIDS, c), encoding="base64", compression=c))]
        for text in maps:
            with self.subTest(text):
                self.assertEqual(self.level(text), LEVEL)
                self.assertEqual(self.warnings, "")

    def test_an_infinite_map_is_as_large_as_its_tiles(self):
        chunks = [{"x": -4, "y": -2, "width": 3, "height": 2, "data": [0, 1, 0, 0, 0, 0]},
                  {"x": -1, "y": -1, "width": 3, "height": 2, "data": [1, 1, 0, 0, 0, 0]}]
        xml = "".join('<chunk x="{x}" y="{y}" width="3" height="2">{}</chunk>'.format(str(c["data"])[1:-1], **c)
                      for c in chunks)
        start = {"type": "objectgroup", "objects": [{"type": "start", "x": -24, "y": -24, "point": True}]}
        self.assertEqual(self.level(tmj(tiles(chunks=chunks), start, infinite=True)), "#S..\n..##\n")
        layers = layer(data=f'<data encoding="csv">{xml}</data>'), layer(name="Empty", data='<data encoding="csv"/>')
        self.assertEqual(self.level(tmx(*layers, more='infinite="1"')), LEVEL)

    def test_the_top_four_bits_are_flags(self):
        flagged = layer([1, 2147483649, 1610612738, 268435458], "Ground")
        self.assertEqual(self.level(tmx(flagged, height=1), "--walls", "Ground:1"), "##..\n")
        self.assertEqual(self.level(tmx(tileset(f'<tile id="1">{SOLID}</tile>'), flagged, height=1)), "..##\n")

    def test_tilesets_may_be_files_of_either_format(self):
        self.write("sets/a.tsx", f'<tileset><tile id="0">{SOLID}</tile></tileset>')
        self.write_json("sets/b.tsj", {"tiles": [{"id": 2, "properties": [{"name": "solid", "value": True}]}]})
        text = tmx('<tileset firstgid="1" source="sets/a.tsx"/><tileset firstgid="9" source="sets\\b.tsj"/>',
                   layer([1, 2, 3, 9, 10, 2, 11, 1], "Ground"))
        self.assertEqual(self.level(text, "--walls", "property:solid"), LEVEL)
        self.refused(["level", self.write("a.tmx", text.replace("a.tsx", "c.tsx")), "--walls", "property:solid"],
                     "sets/c.tsx is missing")

    def test_collision_shapes_follow_the_flips(self):
        # The top right quarter, in cells half a tile wide.
        quarter = tileset('<tile id="0"><objectgroup><object x="8" y="0" width="8" height="8"/></objectgroup></tile>')
        text = tmx(quarter, layer([1, 1 | ACROSS, 1 | DOWN, 1 | DIAGONAL, 1 | DIAGONAL | ACROSS], "Ground", width=5),
                   width=5, height=1)
        self.assertEqual(self.level(text, "--cell-size", 8), ".##.......\n.....##..#\n")

    def test_a_tiles_shapes_are_where_tiled_draws_it(self):
        def level(more, shown, inner=""):
            # A tile twice as wide as high, whose right half is solid. Cells are 8 pixels.
            half = '<tile id="0"><objectgroup><object x="16" width="16" height="16"/></objectgroup></tile>'
            text = tmx(f'<tileset firstgid="1" tilewidth="32" tileheight="16" {more}>{inner}{half}</tileset>', shown,
                       width=2, height=2)
            return " ".join(self.level(text, "--walls", "shapes", "--cell-size", 8).split())

        placed, offset = layer([0, 0, 1, 0], "L", width=2), '<tileoffset x="-16" y="-16"/>'
        self.assertEqual(level("", placed), ".... .... ..## ..##")
        self.assertEqual(level("", placed, offset), "##.. ##.. .... ....")
        self.assertEqual(level("", layer([0, 0, 1 | DIAGONAL | DOWN, 0], "L", width=2)), "##.. ##.. .... ....")
        self.assertEqual(level('tilerendersize="grid"', placed), ".... .... .#.. .#..")
        self.assertEqual(level('tilerendersize="grid"', placed, offset), "#... #... .... ....")
        self.assertEqual(level("", objects('<object gid="1" x="0" y="16"/>')), "..## ..## .... ....")
        square = objects('<object gid="1" x="16" y="16" width="32" height="32"/>')
        self.assertEqual(level('objectalignment="center"', square), "..## ..## ..## ..##")
        self.assertEqual(level('objectalignment="center" fillmode="preserve-aspect-fit"', square),
                         ".... ..## ..## ....")
        self.assertEqual(level("", objects('<object gid="1" rotation="90" width="32" height="16"/>')),
                         ".... .... ##.. ##..")

    def test_an_object_that_shows_a_tile_covers_its_picture_and_a_figure_stands_on_its_feet(self):
        moved = tileset('<tileoffset x="16" y="0"/>')
        self.assertEqual(self.level(tmx(moved, objects('<object gid="1" y="16"/>', name="Walls"))), ".#..\n....\n")
        tall = objects('<object gid="1" type="start" x="16" y="32" width="16" height="40"/>')
        self.assertEqual(self.level(tmx(tileset(), layer(), tall)), "#...\n.S##\n")

    def test_layers_move_with_their_groups_and_by_whole_tiles(self):
        dot = layer([1] + [0] * 7)
        for moved in [dot.replace("<layer", '<layer x="2" y="1"'),
                      '<objectgroup name="Walls" x="2" y="1"><object width="16" height="16"/></objectgroup>',
                      '<group offsetx="16">' + dot.replace("<layer", '<layer offsetx="16" offsety="16"') + "</group>"]:
            self.assertEqual(self.level(tmx(moved)), "....\n..#.\n")
        far = tiles(chunks=[{"x": 0, "y": 0, "width": 4, "height": 2, "data": GIDS}], offsetx=160)
        self.assertEqual(self.level(tmj(far, infinite=True)), LEVEL)

    def test_an_instance_replaces_its_templates_shape_and_class_and_keeps_its_tile(self):
        self.write("t/line.tx", '<template><object class="Lamp"><polyline points="0,8 60,8"/></object></template>')
        own = '<object template="t/line.tx" type="wall"><polygon points="0,0 16,0 16,16 0,16"/></object>'
        self.write("a/set.tsx", "<tileset/>")
        self.write("b/set.tsx", '<tileset><tile id="2" type="target"/></tileset>')
        self.write("t/goal.tx", '<template><tileset firstgid="5" source="../b/set.tsx"/><object gid="7"/></template>')
        sets = '<tileset firstgid="1" source="a/set.tsx"/><tileset firstgid="20" source="b/set.tsx"/>'
        text = tmx(sets, objects(own, *(f'<object template="t/goal.tx" x="{x}" y="32"/>' for x in (16, 32))))
        self.assertEqual(self.level(text), "#...\n.TT.\n")

    def test_a_layer_has_its_groups_class_and_properties_and_members_count_as_properties(self):
        text = tmx(f'<group class="Rock">{SOLID}{layer(name="A")}</group>', layer([1] * 8, "B"))
        for walls in ["class:Rock", "property:solid"]:
            self.assertEqual(self.level(text, "--walls", walls), LEVEL)
        nested = f'<tile id="0"><properties><property name="body" type="class">{SOLID}</property></properties></tile>'
        member = {"id": 0, "properties": [{"name": "body", "type": "class", "value": {"solid": True}}]}
        old = {"firstgid": 1, "tileproperties": {"0": {"solid": "true"}, "1": {"solid": "false"}}}
        ground = [gid or 2 for gid in GIDS]
        for text in [tmx(tileset(nested), layer(ground, "A")), tmj(tiles("A", data=ground), tilesets=[old]),
                     tmj(tiles("A", data=ground), tilesets=[{"firstgid": 1, "tiles": [member]}])]:
            self.assertEqual(self.level(text), LEVEL)

    def test_terrains_of_old_versions_are_read(self):
        names = [{"name": "Sand"}, {"name": "Rock"}]
        ground = [gid or 2 for gid in GIDS]
        maps = [tmx(tileset(each), layer(ground, "A")) for each in [
            '<terraintypes><terrain name="Sand"/><terrain name="Rock"/></terraintypes>'
            '<tile id="0" terrain="1,,1,0"/><tile id="1" terrain="0,0,0,1"/>',
            '<wangsets><wangset><wangcornercolor name="Sand"/><wangcornercolor name="Rock"/>'
            '<wangtile tileid="0" wangid="0x20201010"/><wangtile tileid="1" wangid="0x10101020"/>'
            '</wangset></wangsets>']]
        by_number = {"0": {"terrain": [1, -1, 1, 0]}, "1": {"terrain": [0, 0, 0, 1]}}
        maps += [tmj(tiles("A", data=ground), tilesets=[{"firstgid": 1, "terrains": names, "tiles": by_number}])]
        for text in maps:
            self.assertEqual(self.level(text, "--walls", "terrain:Rock"), LEVEL)

    def test_a_large_ellipse_is_round(self):
        ellipse = {"type": "objectgroup", "name": "Walls",
                   "objects": [{"x": 0, "y": 0, "width": 3200, "height": 3200, "ellipse": True}]}
        rows = self.level(tmj(ellipse, width=200, height=200)).split()
        wrong = [(x, y) for y in range(200) for x in range(200)
                 if 99.5 < (radius := abs(complex(x - 99.5, y - 99.5))) < 100 and rows[y][x] != "#"
                 or radius > 100.6 and rows[y][x] == "#"]
        self.assertEqual(wrong, [])

    def test_objects_are_walls_by_their_layer_and_thin_ones_still_block(self):
        shapes = ['<object x="0" y="0" width="17" height="16"/>', '<object x="64" y="17" rotation="90" width="1" '
                  'height="32"/>']
        self.assertEqual(self.level(tmx(objects(*shapes, name="Collisions"))), LEVEL)
        line = '<object x="8" y="8"><polyline points="0,0 32,0 32,16"/></object>'
        self.assertEqual(self.level(tmx(objects(line, name="Collisions"))), "###.\n..#.\n")

    def test_floor_leaves_the_rest_wall(self):
        self.assertEqual(self.level(tmx(layer(name="Paving")), "--floor", "paving"), ".###\n##..\n")

    def test_bridges_lie_over_walls(self):
        text = tmx(layer(), layer([0] * 7 + [1], "Planks"))
        self.assertEqual(self.level(text, "--bridges", "Planks"), "#...\n..#.\n")

    def test_terrain_takes_tiles_that_are_half_or_more_of_it(self):
        wang = ('<wangsets><wangset><wangcolor name="Sand"/><wangcolor name="Rock"/>'
                '<wangtile tileid="0" wangid="0,2,0,2,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,1,0,1,0,1"/>'
                '</wangset></wangsets>')
        text = tmx(tileset(wang), layer([gid or 2 for gid in GIDS], "Ground"))
        self.refused(["level", self.write("a.tmx", text)], '"terrain:Rock"', "mostly with tiles 2,1")
        self.assertEqual(self.level(text, "--walls", "terrain:Rock"), LEVEL)

    def test_start_and_targets_come_from_objects(self):
        self.write("goal.tx", '<template><object type="target" width="16" height="16"/></template>')
        things = objects('<object name="Player Start" x="16" y="0"><point/></object>',
                         '<object gid="2" x="0" y="32" width="16" height="16"/>',
                         '<object template="goal.tx" x="16" y="16"/>', '<object class="Lamp" x="40" y="8"/>')
        shifted = '<group offsetx="48">' + objects('<object x="1" y="1"/>', name="Targets") + "</group>"
        text = tmx(tileset('<tile id="1" class="Goal"/>'), layer(), things, shifted)
        self.assertEqual(self.level(text), "#S.T\nTT##\n")
        self.assertIn("Lamp", self.warnings)
        self.assertEqual(self.level(text, "--object", "lamp=target", "--object", "Goal=none"), "#STT\n.T##\n")

    def test_a_key_opens_doors_by_link_and_by_name_at_once(self):
        things = objects('<object id="1" name="Red key" x="8" y="24"/><object name="Red door" x="24" y="8"/>'
                         '<object type="door" x="56" y="8"><properties><property name="key" type="object" value="1"/>'
                         '</properties></object>')
        self.ok("level", self.write("a.tmx", tmx(layer(), things)), "-o", "a.svg")
        for door in ["1,0", "3,0"]:
            self.assertRegex(self.read("a.svg").replace("</text>", ""), f"the Red key opens the door at {door}")

    def test_it_never_guesses_among_layers(self):
        for names in [("Ground", "Top"), ("Walls", "Collision")]:
            self.write("a.tmx", tmx(*(layer(name=name) for name in names)))
            self.refused(["level", "a.tmx"], "--walls LAYER", *(f'"{name}"' for name in names))
        self.refused(["level", "a.tmx", "--walls", "Wals"], 'no layer "Wals"', '"Walls"')
        self.refused(["level", "a.tmx", "--walls", "property:hard"], "nothing in the map")

    def test_faults_are_named(self):
        def base64_layer(gids, compression, cut=0):
            data = packed(gids, compression)
            data = data[:len(data) - cut]
            return tmx(layer(data=f'<data encoding="base64" compression="{compression}">{data}</data>'))

        cases = [(tmx(layer(), more='orientation="oblique"'), "oblique"),
                 (tmx(layer(), more='orientation="hexagonal" hexsidelength="17"'), "hexsidelength")]
        cases += [(base64_layer(GIDS * 2, c), "more than the 8 tiles") for c in PACKERS]
        cases += [(base64_layer(GIDS[1:], c), "fewer than the 8 tiles") for c in PACKERS]
        cases += [(base64_layer(GIDS, "zlib", 8), "damaged or cut short"),
                  (tmx(layer([1, 0, 0, "x"] * 2)), 'layer "Walls": tile 4'),
                  (tmx(layer())[:-3], "a.tmx:4: not valid XML"),
                  (tmj(tiles(data=GIDS))[:-1] + ",}", "not valid JSON"),
                  (tmx("<group>" * 70), "nested more than 64"),
                  ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entities"),
                  (tmx(width=4097), "the limit is 4096 x 4096"),
                  (tmx(layer(), objects('<object template="no.tx"/>')), "no.tx is missing"),
                  ("<tileset/>", "name the map")]
        for text, cause in cases:
            with self.subTest(cause):
                self.refused(["level", self.write("a.tmx", text)], cause)


if __name__ == "__main__":
    main()
