"""What a map's objects are taken for, what is asked, and what becomes of thin walls."""

from harness import Case, main
from tiled_maps import drawn_map, layer, objects, thing

ROOMS = "..#..\n..#..\n"


class Maps(Case):
    def map(self, *things, text=ROOMS):
        return self.write("a.tmx", drawn_map(text, objects(*things)))

    def asks(self, *causes, flags=()):
        self.refused(["route", "a.tmx", *flags], *causes)


class Starts(Maps):
    def test_the_players_spawn_is_the_start_and_a_monsters_is_not(self):
        monsters = [thing(0, 0, "spawn", "Snake", monster_id=8), thing(0, 1, "spawn", "Enemy 2"),
                    thing(1, 1, "spawn", enemyType="bat")]
        self.assertEqual(self.ok("level", self.map(*monsters)), ROOMS)
        for player in [thing(4, 0, "spawn"), thing(4, 0, "Spawn", "Player"), thing(4, 0, "Location", "player-start"),
                       thing(4, 0, "spawn", type="player")]:
            self.assertEqual(self.ok("level", self.map(*monsters, player)), "..#.S\n..#..\n")

    def test_a_doubtful_start_is_asked_about(self):
        for doubt, name in [(thing(0, 0, "spawn", "Goblin"), "Goblin"), (thing(0, 0, "spawn", width=3), "spawn"),
                            (thing(0, 0, "event", "Start"), "Start")]:
            self.assertEqual(self.ok("level", self.map(doubt)), ROOMS)
            self.asks(f'"{name}" at', "--start X,Y", f'--object "{name}=start"')
            self.assertIn("S", self.ok("level", "a.tmx", "--object", f"{name}=start"))
            self.assertEqual(self.ok("level", "a.tmx", "--start", "3,1"), "..#..\n..#S.\n")
            self.assertNotIn("start", self.warnings)

    def test_a_layer_of_creatures_or_scenery_puts_what_is_in_it_in_doubt(self):
        def layered(name, *things):
            return self.write("a.tmx", drawn_map(ROOMS, objects(*things, name=name)))
        self.assertEqual(self.ok("level", layered("Monster spawns", thing(0, 0, "spawn"))), ROOMS)
        self.assertIn("S", self.ok("level", layered("NPCs", thing(0, 0, "", "Player"))))
        for name, doubt, flags in [("NPCs", thing(0, 0, "", "Start"), []),
                                   ("Enemy patrol", thing(4, 0, "", "End"), ["--start", "3,0"]),
                                   ("Dialogues", thing(2, 0, "", "Door"), ["--start", "3,0"])]:
            layered(name, doubt)
            self.asks("--object", flags=flags)

    def test_of_several_starts_none_is_taken(self):
        self.map(thing(0, 0, "start", "West"), thing(4, 0, "start", "East"))
        self.asks('"West" at (0, 0) or "East" at (4, 0)', "--start")
        self.map(thing(0, 0, "start", more='visible="0"'), thing(4, 0, "start"), thing(1, 1, "spawn", "Goblin"))
        self.assertEqual(self.ok("level", "a.tmx"), "..#.S\n..#..\n")

    def test_what_is_drawn_in_a_wall_comes_out_on_the_side_that_is_meant(self):
        self.map(thing(2, 0, "start"))
        self.asks("floor on both sides", "--start 1,0", "--start 3,0")
        self.map(thing(2, 0, "exit"))
        for start, level in [("0,1", ".T#..\nS.#..\n"), ("4,1", "..#T.\n..#.S\n")]:
            self.assertEqual(self.ok("level", "a.tmx", "--start", start), level)


class Doors(Maps):
    def test_talk_of_a_door_opens_no_wall(self):
        self.assertEqual(self.ok("level", self.map(thing(2, 0, "event", "Door locked"))), ROOMS)
        self.assertEqual(self.ok("level", self.map(thing(2, 0, "warp", "Front door"))), ROOMS)
        self.assertEqual(self.ok("level", self.map(thing(2, 0, "door", "Inn", dest_map="inn"))), ROOMS)

    def test_a_doubtful_door_is_asked_about_only_where_it_would_open_a_wall(self):
        for kind, name, more in [("", "Door sign", {}), ("Prop", "Door", {})]:
            self.assertEqual(self.ok("level", self.map(thing(1, 0, kind, name, **more))), ROOMS)
            self.map(thing(2, 0, kind, name, **more))
            self.refused(["level", "a.tmx"], f'"{name}" at (2, 0)', f'--object "{name}=door"', f'"{name}=none"')
            self.assertEqual(self.ok("level", "a.tmx", "--object", f"{name}=none"), ROOMS)
            self.assertEqual(self.ok("level", "a.tmx", "--object", f"{name}=door"), ".....\n..#..\n")
            self.ok("level", "a.tmx", "-o", "a.svg")
            self.assertIn("may be a door", self.read("a.svg"))

    def test_a_door_that_is_shut_and_has_no_key_opens_no_wall_unasked(self):
        for door in [thing(2, 0, "", "Locked door"), thing(2, 0, "door", "Locked"), thing(2, 0, "gate", open="false")]:
            self.refused(["level", self.map(door)], "is shut and has no key")

    def test_a_door_by_its_class_or_by_its_key_is_beyond_doubt(self):
        for things in [[thing(2, 0, "door")], [thing(2, 0, "Prop", "door_red"), thing(0, 0, "Prop", "Red key")],
                       [thing(2, 0, "door", color="#ff0000")]]:
            self.map(*things)
            self.ok("playtest", "a.tmx", "--start", "0,1", "--target", "4,0", "--runs", 4, "--require", "finished>=1",
                    "-o", "out")


class Targets(Maps):
    def test_a_name_against_a_class_is_asked_about(self):
        self.map(thing(4, 0, "Trigger", "Goal"))
        self.asks('"Goal" at (4, 0)', '--object "Goal=target"')
        self.assertEqual(self.ok("level", "a.tmx", "--object", "Goal=target"), "..#.T\n..#..\n")

    def test_a_hidden_target_counts_unless_others_are_shown(self):
        hidden = thing(4, 0, "target", more='id="5" visible="0"')
        self.assertEqual(self.ok("level", self.map(hidden)), "..#.T\n..#..\n")
        self.map(hidden, thing(3, 1, "target"))
        self.asks("hidden", '--object "id:5=none"')
        self.assertEqual(self.ok("level", "a.tmx", "--object", "id:5=none"), "..#..\n..#T.\n")

    def test_warps_that_lead_nowhere_and_other_objects_are_named(self):
        self.ok("level", self.map(thing(0, 0, "warp", "Out"), thing(1, 0, "event", act1="transition_teleport b,1,1"),
                                  thing(3, 0, "Lamp"), thing(4, 0, "Lamp", "Warp lamp")))
        self.assertIn('do not take them: "Out" at (0, 0).', self.warnings)
        self.assertIn("maps that are not there: b.", self.warnings)
        self.assertIn('these objects: "Lamp".', self.warnings)


class Walls(Maps):
    def test_a_second_layer_of_walls_is_asked_about_if_it_adds_any(self):
        for gids, asked in [([0, 0, 1, 0, 0] * 2, False), ([1] + [0] * 9, True)]:
            second = layer(gids, "Walls 2", width=5)
            self.assertEqual(self.attempt("level", self.write("a.tmx", drawn_map(ROOMS, second))).returncode, asked)
            self.assertEqual(self.ok("level", self.write("b.tmx", drawn_map(ROOMS, second, name="Collision"))), ROOMS)
        self.asks('"Walls 2" may hold walls', "--walls")

    def test_a_layer_that_only_has_the_word_is_asked_about(self):
        self.write("a.tmx", drawn_map(ROOMS, layer([1] * 10, "Ground", width=5), name="Wallpaper"))
        self.asks('--walls "Wallpaper"')

    def test_the_start_tells_whether_the_only_layer_is_the_walls(self):
        self.write("a.tmx", drawn_map(ROOMS, name="Tile Layer 1"))
        self.assertEqual(self.ok("level", "a.tmx", "--start", "0,0"), "S" + ROOMS[1:])
        self.write("a.tmx", drawn_map(".###.", objects(thing(1, 0, "start")), name="Tile Layer 1"))
        self.asks('--floor "Tile Layer 1"')

    def test_a_missing_tileset_is_asked_for_if_its_tiles_lie_on_the_floor(self):
        lost = '<tileset firstgid="1" source="lost.tsx"/>'
        self.assertEqual(self.ok("level", self.write("a.tmx", drawn_map(ROOMS, lost))), ROOMS)
        self.write("a.tmx", drawn_map(ROOMS, lost, layer([2] * 10, "Ground", width=5)))
        self.asks("lost.tsx is missing", '--walls "Walls"')
        self.assertEqual(self.ok("level", "a.tmx", "--walls", "Walls"), ROOMS)


class ThinWalls(Maps):
    def test_a_line_between_cells_takes_the_side_that_can_spare_them(self):
        line = '<object type="collision" x="32" y="16"><polyline points="0,0 0,16"/></object>'
        self.map(line, text="...# ...# ##.#")
        self.assertEqual(self.ok("level", "a.tmx"), "...#\n.#.#\n##.#\n")
        self.map(line, text=".... .... ....")
        self.assertEqual(self.ok("level", "a.tmx", "--target", "2,1"), "....\n..#T\n....\n")
        self.assertIn("the target stands at (3, 1)", self.warnings)

    def test_a_way_that_whole_cells_would_close_is_an_error(self):
        self.map('<object type="collision" x="32" y="16"><polyline points="0,0 0,48"/></object>',
                 text=".##. .... #..# #..# #..#")
        self.refused(["route", "a.tmx", "--start", "0,0", "--target", "3,0"], "too narrow", "--cell-size 8")
        self.ok("route", "a.tmx", "--cell-size", 8, "--start", "0,0", "--target", "7,0")


class ChoicesOfVersion1(Maps):
    def test_the_guesses_that_they_were_saved_with_stand(self):
        self.map(thing(0, 0, "spawn", "Ann"), thing(4, 0, "spawn", "Bob"), thing(2, 1, name="Front door"),
                 thing(3, 0, "Trigger", "Goal"))
        self.write_json("a.level.json", {"format_version": 1, "walls": ["Walls"]})
        self.assertEqual(self.ok("level", "a.tmx"), "S.#T.\n.....\n")
        self.ok("level", "a.tmx", "--target", "4,1", "-o", "a.level.json")
        self.assertEqual(self.ok("level", "a.tmx"), "S.#T.\n....T\n")
        self.assertIn("the start could be", self.warnings)


if __name__ == "__main__":
    main()
