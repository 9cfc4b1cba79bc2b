"""Quake's maps. What a player can do in each is worked out by hand, from the game's documented rules."""

import json

from harness import Case, main
from quake_maps import box, button, door, entity, hall, seeds, thing, trigger

PIT = (256, 768)


class Quake(Case):
    def prove(self, *parts, **options):
        done = self.attempt("check", self.write("a.map", hall(*parts, **options)), "--json")
        self.assertIn(done.returncode, (0, 3), done.stderr)
        self.warnings = done.stderr
        return json.loads(done.stdout)["levels"][0]

    def finishes(self, expected, *parts, **options):
        with self.subTest(parts=parts, options=options):
            self.assertIs(self.prove(*parts, **options)["completable"], expected)


class Body(Quake):
    def test_the_player_jumps_45_and_fits_under_56(self):
        for expected, z in (True, (0, 44)), (False, (0, 47)), (True, (56, 512)), (False, (55, 512)):
            self.finishes(expected, box((512, 640), z))

    def test_a_gap_of_48_is_passed_wherever_it_lies_and_one_of_31_is_not(self):
        for expected, left, width in (True, 24, 48), (True, 33, 48), (False, 17, 31):
            self.finishes(expected, box((512, 528), (0, 512), y=(0, left)),
                          box((512, 528), (0, 512), y=(left + width, 96)))

    def test_a_slope_over_45_degrees_is_not_climbed(self):
        for expected, run in (True, 200), (False, 160):
            self.finishes(expected, box((256, 256 + run), (-8, 0), rise=200), box((256 + run, 640), (0, 200)))

    def test_a_leap_carries_further_down_than_up(self):
        # At 320 across, and 270 up against 800, it carries 216 on the level, 144 to 40 up and 320 to 128 down.
        # The body spans 32 more.
        for expected, gap, end in ((True, 224, 0), (False, 256, 0), (True, 144, 40), (False, 192, 40),
                                   (True, 320, -128),
                                   (False, 368, -128)):
            self.finishes(expected, gap=(256, 256 + gap), end=end)

    def test_a_low_ceiling_shortens_a_leap(self):
        self.finishes(False, box((128, 768), (64, 512)), gap=(256, 480))

    def test_clip_and_sky_are_solid_and_what_is_for_show_is_not(self):
        for expected, texture in (False, "clip"), (False, "SKY4"), (False, "skip"), (False, "{bars"), (True, "hint"):
            self.finishes(expected, box((512, 528), (0, 512), texture))
        for expected, name in (False, "func_detail"), (False, "func_group"), (True, "func_detail_illusionary"):
            self.finishes(expected, door(512, name))

    def test_a_player_swims_over_and_under_and_climbs_onto_a_low_shore(self):
        for expected, surface, more in ((True, -16, []), (False, -40, []), (True, 0, [box((500, 532), (-400, 512))]),
                                        (False, 0, [box((500, 532), (-480, 512))])):
            self.finishes(expected, box(PIT, (-512, surface), "*water0"), *more, gap=PIT)

    def test_a_sheet_of_water_holds_nobody(self):
        self.finishes(False, box(PIT, (-16, -8), "*water0"), gap=PIT)

    def test_slime_is_crossed_and_lava_is_only_leapt(self):
        for expected, gap, texture in (True, PIT, "*slime"), (False, PIT, "*lava1"), (True, (256, 448), "*lava1"):
            self.finishes(expected, box(gap, (-512, -12)), box(gap, (-12, -4), texture), gap=gap)

    def test_a_pit_is_a_trap_unless_something_in_it_kills_or_teleports(self):
        def across(name, **keys):
            return entity(name, box((256, 384), (-200, -192), "trigger"), **keys)
        for traps, parts in ((1, []), (0, [across("trigger_hurt", dmg=1000)]),
                             (0, [across("trigger_teleport", target="a"),
                                  thing("info_teleport_destination", 64, targetname="a")])):
            self.assertEqual(len(self.prove(*parts, gap=(256, 384))["traps"]), traps)


class Doors(Quake):
    def test_a_door_opens_as_one_comes_up_unless_it_has_a_name_or_too_much_lip(self):
        for expected, keys in ((True, {}), (False, {"targetname": "a"}), (False, {"lip": 64}),
                               (True, {"targetname": "a", "spawnflags": 1})):
            self.finishes(expected, door(**keys))

    def test_a_door_takes_the_key_of_its_colour_and_uses_it_up(self):
        gold = thing("item_key2", 128)
        self.finishes(True, door(spawnflags=8), gold)
        self.finishes(False, door(spawnflags=16), gold)
        self.finishes(False, door(spawnflags=8), door(768, spawnflags=8), gold)
        self.finishes(True, door(spawnflags=8), door(768, spawnflags=8), gold, thing("item_key2", 640))

    def test_a_second_key_of_a_colour_is_fetched_once_the_first_is_spent(self):
        proof = self.prove(thing("item_key1", 96), thing("item_key1", 192), door(384, spawnflags=16),
                           door(768, spawnflags=16))
        self.assertEqual([step.split()[0] for step in proof["steps"]], ["take", "unlock", "take", "unlock", "leave"])

    def test_a_timed_switch_is_pressed_once(self):
        self.assertEqual(len(self.prove(button(target="d", wait=1), door(targetname="d"))["steps"]), 2)

    def test_doors_that_touch_are_one_unless_they_say_not(self):
        self.finishes(True, door(spawnflags=8), door(528, spawnflags=8), thing("item_key2", 128))
        self.finishes(False, door(spawnflags=12), door(528, spawnflags=12), thing("item_key2", 128))

    def test_doors_that_overlap_must_both_be_open(self):
        doors = [door(targetname="a", spawnflags=4, wait=-1), door(520, targetname="b", spawnflags=4, wait=-1),
                 button(target="a")]
        self.finishes(True, *doors, button(256, target="b"))
        self.finishes(False, *doors, button(768, target="b"))

    def test_many_doors_of_one_name_may_overlap_and_a_key_opens_only_its_own(self):
        bars = [door(512 + i, targetname="a", spawnflags=4, wait=-1) for i in range(12)]
        self.finishes(True, *bars, button(target="a"))
        self.finishes(False, door(256, targetname="a", spawnflags=8), thing("item_key2", 128), *bars)

    def test_entities_are_those_of_the_normal_skill(self):
        for expected, flags in (False, 512), (True, 256 | 1024 | 2048):
            self.finishes(expected, door(spawnflags=8), thing("item_key2", 128, spawnflags=flags))

    def test_a_timed_door_must_be_reached_in_time(self):
        for expected, x in (True, 512), (False, 1800):
            self.finishes(expected, door(x, targetname="a", wait=2, speed=1000), button(target="a", wait=1),
                          length=2048)

    def test_a_door_that_shuts_for_good_can_be_raced(self):
        for expected, speed in (True, 100), (False, 2000):
            self.finishes(expected, door(768, targetname="a", wait=-1, spawnflags=1, speed=speed),
                          trigger(128, target="a"))

    def test_a_toggled_door_shuts_again(self):
        parts = [door(768, targetname="a", spawnflags=32), trigger(128, target="a")]
        self.finishes(True, *parts)
        self.finishes(False, *parts, trigger(384, target="a"))

    def test_a_secret_door_is_shot_open_unless_it_has_a_name(self):
        for expected, keys in ((True, {}), (False, {"targetname": "a"}), (True, {"targetname": "a", "spawnflags": 16})):
            self.finishes(expected, door(512, "func_door_secret", angle=90, **keys))


class Triggers(Quake):
    GATE = door(768, targetname="gate", wait=-1)

    def test_a_button_out_of_reach_must_be_shot_and_not_through_a_wall_or_a_floor(self):
        self.finishes(False, self.GATE, button(z=300, target="gate"))
        self.finishes(True, self.GATE, button(z=300, target="gate", health=1))
        self.finishes(None, self.GATE, button(z=300, target="gate", health=1), box((0, 768), (280, 284)))
        self.finishes(True, self.GATE, button(z=300, target="gate", health=1), box((0, 768), (280, 284), "clip"))

    def test_a_button_is_not_pressed_through_a_thin_wall(self):
        self.finishes(False, door(128, "func_wall"), self.GATE, button(144, target="gate"))

    def test_a_counter_waits_for_all(self):
        for expected, count in (True, 2), (False, 3):
            self.finishes(expected, self.GATE, button(target="n"), trigger(384, target="n"),
                          thing("trigger_counter", 0, targetname="n", target="gate", count=count))

    def test_a_counter_counts_each_relay_that_one_press_fires(self):
        self.finishes(True, button(target="r"), *[thing("trigger_relay", 0, targetname="r", target="n")] * 2,
                      thing("trigger_counter", 0, targetname="n", target="d"), door(targetname="d", wait=-1))

    def test_relays_pass_on_until_they_are_removed(self):
        parts = [self.GATE, trigger(384, target="r"), thing("trigger_relay", 0, targetname="r", target="s"),
                 thing("trigger_relay", 0, targetname="s", target="gate"),
                 thing("trigger_relay", 0, targetname="s", target="r")]
        self.finishes(True, *parts)
        self.finishes(False, *parts, trigger(128, killtarget="s"))

    def test_a_killtarget_removes_a_wall_and_a_target_does_not(self):
        for expected, key in (True, "killtarget"), (False, "target"):
            self.finishes(expected, door(512, "func_wall", targetname="a"), trigger(128, **{key: "a"}))

    def test_items_and_deaths_fire_their_targets(self):
        self.finishes(True, self.GATE, thing("item_shells", 256, target="gate"))
        self.assertRegex(self.prove(self.GATE, thing("monster_ogre", 600, target="gate"))["order"][0],
                         r"^ogre \(line \d+\)$")

    def test_a_monster_in_a_closet_is_met_once_it_is_teleported_in(self):
        closet = [thing("monster_dog", 900, target="gate"),
                  trigger(884, "trigger_teleport", targetname="t", target="d"),
                  thing("info_teleport_destination", 400, targetname="d")]
        self.finishes(True, self.GATE, *closet, trigger(128, target="t"))
        self.finishes(False, self.GATE, *closet, trigger(820, target="t"))

    def test_a_teleporter_leads_past_a_wall_and_not_from_behind_a_shut_door(self):
        parts = [door(512, "func_wall"), trigger(400, "trigger_teleport", target="a"),
                 thing("info_teleport_destination", 700, targetname="a")]
        self.finishes(True, *parts)
        self.finishes(False, *parts, door(392, targetname="b"), trigger(900, target="b"))

    def test_a_push_throws_as_far_as_its_speed_says(self):
        # At 45 degrees a speed of v carries v * v / 800.
        for expected, speed in (True, 72), (False, 40):
            self.finishes(expected, trigger(192, "trigger_push", angles="-45 0 0", speed=speed), gap=PIT)

    def test_what_is_not_understood_makes_a_failed_proof_unknown(self):
        for part, words in ((trigger(128, "trigger_magic"), "the trigger_magic on line"),
                            (button(target2="gate"), '"target2"'),
                            (trigger(128, z=80, target="gate"), "only in the air")):
            self.assertIsNone(self.prove(self.GATE, part)["completable"])
            self.assertIn(words, self.warnings)
        self.finishes(False, self.GATE, thing("misc_tree", 128), thing("light_globe", 128, targetname="a"))


class Floors(Quake):
    LEDGE = {"gap": (256, 384), "end": 256}

    def test_a_plat_with_a_name_stays_up_until_it_is_fired(self):
        for expected, keys, x in (True, {}, 800), (False, {"targetname": "a"}, 800), (True, {"targetname": "a"}, 128):
            self.finishes(expected, box((256, 384), (-512, 0)),
                          entity("func_plat", box((256, 384), (248, 256)), height=248, **keys),
                          trigger(x, z=256 * (x > 384), target="a"), **self.LEDGE)

    def test_a_door_that_rises_for_good_lifts_only_those_who_are_on_it(self):
        lift = [box((256, 384), (-512, 0)),
                entity("func_door", box((256, 384), (0, 8)), angle=-1, lip=-240, wait=-1, targetname="a")]
        self.finishes(True, *lift, trigger(304, z=8, target="a"), **self.LEDGE)
        self.finishes(False, *lift, button(64, target="a"), **self.LEDGE)

    def test_a_bridge_is_there_only_once_it_is_out(self):
        bridge = entity("func_door", box(PIT, (-16, 0)), angle=90, spawnflags=1, lip=-64, wait=-1, targetname="a")
        for expected, x in (True, 128), (False, 900):
            self.finishes(expected, bridge, button(x, target="a"), gap=PIT)

    def test_a_trapdoor_lets_nobody_through_until_it_opens(self):
        parts = [entity("func_door", box((256, 384), (-16, 0)), angle=90, lip=-64, wait=-1, targetname="a"),
                 box((384, 1024), (-64, 512))]
        for expected, x in (True, 128), (False, 900):
            self.finishes(expected, *parts, button(x, -200 if x > 384 else 32, target="a"), gap=(256, 384), end=-256)

    def test_a_train_carries_a_player_along_its_path(self):
        corners = [entity("path_corner", origin=f"{x} 0 -16", targetname=own, target=to) for x, own,
                   to in ((256, "a", "b"), (704, "b", "a"))]
        for expected, keys in (True, {}), (False, {"targetname": "t"}):
            self.finishes(expected, entity("func_train", box((0, 64), (0, 16)), target="a", **keys), *corners, gap=PIT)

    def test_bots_swim_ride_and_are_thrown(self):
        for parts, options in (([box(PIT, (-512, 0), "*water0"), box((500, 532), (-200, 512))], {"gap": PIT}),
                               ([box((256, 384), (-512, 0)),
                                 entity("func_plat", box((256, 384), (248, 256)), height=248)], self.LEDGE),
                               ([trigger(192, "trigger_push", angles="-45 0 0", speed=72)], {"gap": PIT})):
            with self.subTest(parts):
                self.ok("playtest", self.write("a.map", hall(*parts, **options)), "-o", "out", "--runs", 6,
                        "--threads", 1)
                self.assertGreaterEqual(self.summary()["levels"][0]["bots"]["finished"], 0.8)


class Files(Quake):
    def test_a_map_is_the_same_however_it_was_saved(self):
        text = hall(door(spawnflags=8), thing("item_key2", 128))
        plain = self.ok("check", self.write("a.map", text), "--json")
        for saved in (text.replace("\n", "\r\n"), "\ufeff" + text,
                      text.replace(" 0 0 0 1 1", " [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1"),
                      text.replace("( ", "(").replace(" )", ")"), text.replace("{\n", "{ // a comment {\n"),
                      text.replace('"map" "start"', '"message" "a \\"b\\" caf\xe9 c:\\"').encode("latin-1")):
            self.assertEqual(self.ok("check", self.write("a.map", saved), "--json"), plain)

    def test_a_layer_that_is_not_for_export_is_left_out_with_its_groups(self):
        for expected, omitted in (True, 1), (False, 0):
            self.finishes(expected,
                          entity("func_group", _tb_type="_tb_layer", _tb_id=1, _tb_layer_omit_from_export=omitted),
                          entity("func_group", _tb_type="_tb_group", _tb_id=2, _tb_layer=1),
                          door(512, "func_wall", _tb_group=2))

    def test_a_map_with_no_exit_says_so(self):
        self.write("a.map", hall().replace("trigger_changelevel", "func_illusionary"))
        self.refused(["check", "a.map"], "has no exit")
        self.ok("check", "a.map", "--target", "900,48,0")

    def test_other_games_and_damage_are_refused(self):
        text = hall()
        for content, cause in [("// Game: Quake 3\n" + text, "a map for Quake 3"),
                               (text.replace("0 1 1\n", "0 1 1 0 0 0\n"), "Quake 2 or 3"),
                               (entity("worldspawn", "{\nbrushDef\n{\n}\n}\n"), "Quake 3"),
                               (text[:300], "the map ends"),
                               (text.replace("( 0 0 1 )", "( 0 nan 1 )"), 'a.map:4: there is "nan"'),
                               (entity("worldspawn"), "no solid brushes"),
                               (entity("worldspawn",
                                       "{\n" + "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n" * 257 + "}\n"),
                                "over 256 faces"),
                               (entity("light") * 50001, "over 50000 entities")]:
            with self.subTest(cause):
                self.refused(["level", self.write("a.map", content)], cause)

    def test_the_fuzzers_seeds_are_maps(self):
        for name, content in seeds().items():
            self.assertIn("Quake map", self.ok("level", self.write(name, content)))


if __name__ == "__main__":
    main()
