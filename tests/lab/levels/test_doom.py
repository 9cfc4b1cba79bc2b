"""Doom's maps. What a player can do in each is worked out by hand, from the game's documented rules."""

import json

from harness import Case, main, table
from wads import (BARON, BLUE_KEY, DESTINATION, IMP, IMPASSABLE, LAMP, RED_SKULL, SHOTGUN, START, Line, Sector, drawn,
                  seeds, textures, wad)

SHUT, TAGGED_DOOR = Sector(0, 0), Sector(0, 0, tag=1)


class Doom(Case):
    def save(self, picture, sectors=None, lines=None, things=(), more=(), **options):
        """The start is on the first a, and the exit is the edge from y to z."""
        rows = picture.split()
        start = next((row.index("a"), y, START) for y, row in enumerate(rows) if "a" in row)
        lumps = drawn(picture, sectors or {}, {"yz": Line(52), **(lines or {})}, [start, *things], **options)
        return self.write("a.wad", wad([*lumps, *more]))

    def prove(self, *map_, **options):
        done = self.attempt("check", self.save(*map_, **options), "--json")
        self.assertIn(done.returncode, (0, 3), done.stderr)
        return json.loads(done.stdout)["levels"][0]

    def finishes(self, expected, *map_, **options):
        with self.subTest(map=map_, options=options):
            self.assertIs(self.prove(*map_, **options)["completable"], expected)


class Body(Doom):
    def test_the_player_climbs_24_and_fits_under_56(self):
        for expected, sector in (True, Sector(24)), (False, Sector(25)), (True, Sector(0, 56)), (False, Sector(0, 55)):
            self.finishes(expected, "abyz", {"b": sector})

    def test_there_must_be_room_between_one_sectors_floor_and_the_next_ones_ceiling(self):
        self.finishes(False, "abcyz", {"b": Sector(0, 70), "c": Sector(16)})

    def test_a_gap_must_be_wider_than_32_wherever_it_lies(self):
        for left in 64, 69, 75:
            self.finishes(True, "aaa #b# yyy zzz", sizes=(left, 37))
            self.finishes(False, "aaa #b# yyy zzz", sizes=(left, 31))

    def test_steep_stairs_are_climbed(self):
        steps = {letter: Sector(24 * (i + 1)) for i, letter in enumerate("bcdyz")}
        self.finishes(True, "abcdyz", steps, sizes=(64, 8, 8, 8))

    def test_a_lamp_and_an_impassable_line_bar_the_way(self):
        self.finishes(False, "aabyz", things=[(2, 0, LAMP)])
        self.finishes(False, "abyz", lines={"ab": Line(0, flags=IMPASSABLE)})

    def test_a_run_carries_further_to_lower_ground(self):
        # After n ticks of 16.67 units a runner has sunk n (n + 1) / 2 - 1, and the body spans 32 more.
        for expected, gap, far_side in (True, 128, 0), (False, 176, 0), (True, 208, -64), (False, 288, -64):
            self.finishes(expected, "abyz", {"b": Sector(-512), "y": Sector(far_side), "z": Sector(far_side)},
                          sizes=(256, gap))

    def test_a_pit_is_a_trap_unless_it_kills(self):
        self.assertEqual(len(self.prove("baayz", {"b": Sector(-32)})["traps"]), 1)
        self.assertEqual(self.prove("baayz", {"b": Sector(-32, type=5)})["traps"], [])


class Doors(Doom):
    def test_a_door_opens_only_from_the_front_of_its_line(self):
        for door in 1, 31:
            self.finishes(True, "abyz", {"b": SHUT}, {"ab": Line(door)})
            self.finishes(False, "abyz", {"b": SHUT}, {"yb": Line(door)})

    def test_a_locked_door_takes_a_card_or_a_skull_of_its_colour(self):
        for expected, door, key in ((True, 26, BLUE_KEY), (False, 28, BLUE_KEY), (True, 33, RED_SKULL),
                                    (False, 34, RED_SKULL), (True, 0x3a87, BLUE_KEY), (False, 0x3bc7, BLUE_KEY)):
            self.finishes(expected, "aabyz", {"b": SHUT}, {"ab": Line(door), "yb": Line(door)}, [(1, 0, key)])

    def test_a_door_that_is_free_from_within_still_takes_its_key_from_outside(self):
        self.finishes(False, "abyz", {"b": SHUT}, {"ab": Line(26), "yb": Line(1)}, sizes=(64, 8))

    def test_things_of_other_skills_and_of_company_are_not_there(self):
        for flags in 1 | 4, 7 | 16:
            self.finishes(False, "aabyz", {"b": SHUT}, {"ab": Line(26)}, [(1, 0, BLUE_KEY, flags)])

    def test_a_key_is_taken_from_beside_a_pedestal_that_is_no_taller_than_the_player(self):
        for expected, height in (True, 56), (False, 64):
            self.finishes(expected, "cabyz", {"b": SHUT, "c": Sector(height)}, {"ab": Line(26)}, [(0, 0, BLUE_KEY)],
                          sizes=(32,))

    def test_a_door_that_a_switch_opens_for_a_while_must_be_reached_in_time(self):
        for expected, length in (True, 2000), (False, 4000):
            self.finishes(expected, "1acbyz", {"b": Sector(0, 0, tag=1), "c": Sector(0, 72)}, {"a1": Line(63, 1)},
                          sizes=(64, 64, length))

    def test_a_line_may_shut_the_only_door(self):
        # It comes down 200 at 70 a second, in which a player runs 1,666.
        for expected, length in (True, 1500), (False, 1800):
            self.finishes(expected, "acbyz", {"b": Sector(tag=1)}, {"ac": Line(3, 1)}, sizes=(64, length))
        self.finishes(True, "acbyz", {"b": Sector(tag=1)}, {"ac": Line(16, 1)})

    def test_no_leap_gets_past_a_line_that_shuts_a_door(self):
        pit = Sector(-512)
        self.finishes(False, "acdebyz", {"b": Sector(tag=1), "c": pit, "d": pit}, {"cd": Line(110, 1)},
                      sizes=(256, 48, 48, 640))

    def test_a_switch_is_pressed_over_a_sill_and_not_through_a_shut_door(self):
        for expected, between in (True, Sector(100)), (False, SHUT):
            self.finishes(expected, "1cabyz", {"b": TAGGED_DOOR, "c": between}, {"c1": Line(103, 1)}, sizes=(64, 16))

    def test_a_switch_out_of_reach_can_be_shot_if_nothing_is_at_the_height_of_the_gun(self):
        for expected, kind, sill in (False, 103, 32), (True, 46, 32), (False, 46, 100):
            self.finishes(expected, "1cabyz", {"b": TAGGED_DOOR, "c": Sector(sill)}, {"c1": Line(kind, 1)},
                          sizes=(64, 200))


class Floors(Doom):
    UP = {"y": Sector(128), "z": Sector(128)}

    def test_a_lift_must_be_called_from_below(self):
        lift = {"b": Sector(128, tag=1), **self.UP}
        self.assertEqual(self.prove("abyz", lift, {"ab": Line(62, 1)})["order"][:-1], [])
        self.finishes(False, "abyz", lift, {"yb": Line(88, 1)})
        self.finishes(True, "1aaaaaaabyz", lift, {"a1": Line(21, 1)})
        self.finishes(True, "acbyz", lift, {"ac": Line(53, 1)})

    def test_a_floor_stops_where_its_type_says(self):
        # The wall b lies between floors at 0 and 128, and the way on is at either.
        for expected, kind, far_side in (True, 23, 0), (False, 23, 128), (False, 102, 128), (True, 71, 0):
            self.finishes(expected, "1abyz", {"b": Sector(200, tag=1), "y": Sector(far_side), "z": Sector(far_side)},
                          {"a1": Line(kind, 1)})

    def test_a_floor_rises_once_for_each_press_that_a_switch_allows(self):
        sectors = {"b": Sector(-72, tag=1)}
        for expected, kind in (False, 15), (True, 66), (True, 18):
            self.finishes(expected, "1abyz", sectors, {"a1": Line(kind, 1)}, sizes=(64, 64, 256))
        self.finishes(True, "#2### 1abyz", sectors, {"a1": Line(15, 1), "a2": Line(15, 1)}, sizes=(64, 64, 256))

    def test_a_floor_follows_a_neighbour_that_has_moved(self):
        sectors = {"b": Sector(128, tag=1), "c": Sector(128, tag=2), "y": Sector(128), "z": Sector(128)}
        self.finishes(True, "1abc3", sectors, {"a1": Line(23, 1), "b#": Line(60, 2), "c3": Line(11)},
                      sizes=(64, 64, 64, 128))
        self.finishes(False, "1abcyz", {**sectors, "b": Sector(128)}, {"a1": Line(60, 2)})

    def test_a_wall_that_takes_two_switches_can_do_without_neither(self):
        proof = self.prove("1aaaa2 ##b### ##y### ##z###", {"b": Sector(32, 32, tag=1)},
                           {"a1": Line(103, 1), "a2": Line(23, 1)})
        self.assertEqual((proof["completable"], proof["skippable"]), (True, []))

    def test_stairs_go_on_as_long_as_their_floor_is_the_same(self):
        lines = {"a1": Line(127, 1), "bc": Line(0), "cd": Line(0)}
        top = {"y": Sector(72, flat="OTHER"), "z": Sector(72), "b": Sector(tag=1)}
        self.finishes(True, "1abcdyz", top, lines)
        self.finishes(False, "1abcdyz", {**top, "d": Sector(flat="OTHER")}, lines)

    def test_a_donut_lowers_its_pillar_and_raises_its_pool(self):
        ring = {"b": Sector(-200), "y": Sector(128, tag=1), "z": Sector(128, tag=1)}
        picture = "#aaaaa 1abbba #abyba #abbba"
        for expected, kind in (True, 9), (False, 23):
            self.finishes(expected, picture, {**ring, "b": Sector(-200, type=7)},
                          {"a1": Line(kind, 1 + (kind == 23)), "ba": Line(0), "yb": Line(52)})

    def test_a_ceiling_may_rise_out_of_the_way(self):
        self.finishes(True, "acbyz", {"b": Sector(0, 8, tag=1)}, {"ac": Line(40, 1)})

    def test_a_floor_that_rises_by_a_texture_needs_the_texture(self):
        for expected, more in (True, textures(64)), (False, textures(32)), (None, []):
            self.finishes(expected, "acbyz", {"b": Sector(-64, tag=1)}, {"ac": Line(30, 1)}, more=more,
                          sizes=(64, 64, 256))


class Rest(Doom):
    def test_a_teleporter_works_from_its_front_and_not_for_monsters_alone(self):
        for expected, edge, kind in (True, "ab", 97), (True, "ab", 39), (False, "ab", 126):
            self.finishes(expected, "ab#yz", {"y": Sector(tag=1)}, {edge: Line(kind, 1)}, [(3, 0, DESTINATION)])
        self.finishes(True, "abyz#c", {"c": Sector(tag=1)}, {"ba": Line(97, 1)}, [(5, 0, DESTINATION)])
        self.finishes(False, "abyz#c", {"c": Sector(tag=1)}, {"ab": Line(97, 1)}, [(5, 0, DESTINATION)])

    def test_a_teleporter_that_works_once_is_floor_afterwards(self):
        for expected, kind in (True, 39), (False, 97):
            self.finishes(expected, "cabyz", {"c": Sector(tag=1)}, {"ab": Line(kind, 1)}, [(0, 0, DESTINATION)])

    def test_bosses_open_the_way_only_on_their_map_and_only_when_all_are_dead(self):
        wall, barons = {"b": Sector(128, tag=666)}, [(1, 0, BARON), (2, 0, BARON)]
        self.finishes(True, "aaabyz", wall, things=barons, name="E1M8")
        self.finishes(False, "aaabyz", wall, things=barons, name="E1M7")
        self.finishes(False, "aaabyyyz", {"b": Sector(256, tag=666)}, things=[*barons, (6, 0, BARON)], name="E1M8")
        self.finishes(True, "aaaa", things=[(3, 0, 16)], name="E2M8")

    def test_a_crusher_on_the_boss_brain_ends_the_level(self):
        for expected, tag in (True, 1), (None, 2):
            self.finishes(expected, "abyz#c", {"c": Sector(tag=1), "y": Sector(0, 0)}, {"ab": Line(25, tag)},
                          [(5, 0, 88)])

    def test_a_type_that_is_not_understood_makes_a_failed_proof_unknown(self):
        proof = self.prove("abyz", {"b": TAGGED_DOOR}, {"ab": Line(999, 1)})
        self.assertIsNone(proof["completable"])
        self.assertIn("type 999", proof["not_understood"][0])

    def test_a_secret_that_nobody_can_enter_is_listed(self):
        self.assertIn("secret (sector 1)", self.prove("bayz", {"b": Sector(64, type=9)})["unreachable"])

    def test_bots_with_dooms_body_go_through_a_door_and_up_a_lift(self):
        high = Sector(128, 384)
        name = self.save("aaaaaabccdyyz aaaaaabccdyyz", {"b": SHUT, "d": Sector(128, 384, tag=1), "y": high, "z": high},
                         {"ab": Line(1), "cb": Line(1), "cd": Line(62, 1)}, [(3, 1, SHOTGUN), (4, 0, IMP)])
        self.ok("playtest", name, "-o", "out", "--runs", 4, "--threads", 1)
        level = self.summary()["levels"][0]
        self.assertEqual([level["rules"][rule] for rule in ("speed", "radius", "height", "eye")], [583, 16, 56, 41])
        last = {row["run"]: row for row in table(self.read("out/runs.csv"))}
        self.assertEqual([(row["finished"], float(row["z"])) for row in last.values()], [("1", 128)] * 4)


class Files(Doom):
    def test_one_of_several_maps_is_chosen_by_name(self):
        self.write("a.wad", wad([lump for name in ("E1M1", "E1M2")
                                 for lump in drawn("ayz", {}, {"yz": Line(52)}, [(0, 0, START)], name)]))
        self.refused(["level", "a.wad"], "several maps", "--level NAME among: E1M1, E1M2")
        self.refused(["level", "a.wad", "--level", "E9M9"], 'no map "E9M9"')
        self.assertIn("E1M2: Doom map", self.ok("level", "a.wad", "--level", "e1m2"))

    def test_other_formats_and_damage_are_refused(self):
        lumps = drawn("ayz", {}, {}, [(0, 0, START)])
        without_vertices = [(name, b"" if name == "VERTEXES" else content) for name, content in lumps]
        for content, cause in [(wad([*lumps, ("BEHAVIOR", b"ACS\0")]), "MAP01 is in Hexen's format"),
                               (wad([("MAP01", b""), ("TEXTMAP", b"namespace"), ("ENDMAP", b"")]), "the UDMF format"),
                               (wad(lumps)[:-20], "cut short"), (wad([("PLAYPAL", b"1")]), "has no maps"),
                               (wad(lumps[:-1]), "no lump SECTORS"), (wad(without_vertices), "line 0: it has vertex 0"),
                               (wad([lumps[0], ("THINGS", bytes(200010)), *lumps[2:]]), "the limit is 20000")]:
            with self.subTest(cause):
                self.refused(["level", self.write("a.wad", content)], "a.wad: ", cause)

    def test_the_fuzzers_seeds_are_maps(self):
        for name, content in seeds().items():
            self.assertIn("Doom map", self.ok("level", self.write(name, content)))


if __name__ == "__main__":
    main()
