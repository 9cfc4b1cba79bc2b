"""Mechanisms in a NAME.level.json and in a scene's objects, as a proof of the level shows and as plans draw them."""

import json
import re
from xml.etree import ElementTree

from harness import Case, main
from plans import cells

# From S to T is 4 steps, through (4, 0). The row below is a dead end.
CORRIDOR = "..S...T\n...####\n"
PARTED = "..S.#.T\n...####\n"
FACES = ((1, 3, 4, 2), (5, 6, 8, 7), (1, 2, 6, 5), (3, 7, 8, 4), (1, 5, 7, 3), (2, 4, 8, 6))


def gate(**said):
    return {"gate": {"at": [4, 0], **said}}


class Proved(Case):
    def proof(self, name):
        done = self.attempt("check", name, "--json")
        self.assertIn(done.returncode, [0, 3], done.stderr)
        self.warnings = done.stderr
        return json.loads(done.stdout)["levels"][0]


class InText(Proved):
    def state(self, text=CORRIDOR, **said):
        self.write_json("a.level.json", {"rules": {"move": "grid", "reach": 0}, **said})
        return self.write("a.txt", text)

    def steps(self, text=CORRIDOR, **said):
        return self.proof(self.state(text, **said))["shortest"]

    def test_a_door_is_tied_to_its_switch_from_either_end_or_by_name(self):
        for switches, doors in [({"lever": [0, 1]}, gate(needs="Lever")), ({"gate": [0, 1]}, gate()),
                                ([{"at": [0, 1], "opens": "gate"}], gate()),
                                ({"Red lever": {"at": [0, 1], "opens": "Red door"}}, {"Red door": [4, 0]})]:
            self.assertEqual((self.steps(switches=switches, doors=doors), self.warnings), (8, ""), switches)

    def test_plain_and_secret_doors_need_nothing_and_any_other_a_key(self):
        self.assertEqual([self.steps(doors=gate(**said)) for said in ({"locked": False}, {"secret": True}, {})],
                         [4, 4, None])

    def test_a_door_waits_for_all_that_it_needs(self):
        said = {"plates": {"pad": [0, 1]}, "doors": gate(key="red", needs="pad")}
        self.assertEqual(self.steps(**said, keys={"red": [3, 0]}), 10)
        self.assertIsNone(self.steps(**said))
        self.assertEqual(self.steps(keys={"red": [1, 0], "blue": [2, 1]}, doors=gate(needs=["red", "blue key"])), 8)

    def test_a_name_in_full_means_only_the_thing_that_has_it(self):
        """What each door needs lies behind it."""
        for said in [{"switches": {"lever 1": [0, 1], "button 1": [6, 1]}, "doors": gate(needs="button 1")},
                     {"switches": {"red lever": [0, 1], "red button": [6, 1]},
                      "doors": gate(needs=["red lever", "red button"])},
                     {"switches": {"red lever": [0, 1]}, "keys": {"red": [5, 0]}, "doors": gate(key="red")},
                     {"enemies": {"boss": [0, 1]}, "keys": {"boss key": [5, 0]}, "doors": gate(key="boss key")}]:
            self.assertIs(self.proof(self.state(**said))["completable"], False, said)
        for name, need in ("Red lever", "red"), ("red", "red switch"):
            self.assertEqual(self.steps(switches={name: [0, 1]}, doors=gate(needs=need)), 8)

    def test_nothing_is_taken_where_a_player_dies(self):
        self.assertIs(self.proof(self.state(hazards={"at": [6, 0], "deadly": True}))["completable"], False)

    def test_no_way_counts_that_takes_more_health_than_a_player_has(self):
        """A cell takes a third of a second, and a fight at least half an enemy's strength."""
        for kind, strength, expected in [("hazards", 90, True), ("hazards", 120, None), ("hazards", 300, False),
                                         ("enemies", 199, True), ("enemies", 200, False)]:
            proof = self.proof(self.state(**{kind: {"at": [3, 0], "to": [5, 0], "strength": strength}}))
            self.assertEqual((proof["completable"], bool(proof["doubt"])), (expected, expected is None), strength)
        proof = self.proof(self.state("S...T\n.###.\n.....\n", hazards={"at": [1, 0], "to": [3, 0], "strength": 120}))
        self.assertEqual((proof["shortest"], proof["proved"]["shortest"]), (8, False))

    def test_a_fight_may_outlast_a_timer(self):
        """It takes 5 s. Only a player who is not yet between the doors can go back to the switch."""
        for x, expected in (7, None), (3, True):
            proof = self.proof(self.state("S.........T\n", switches={"gate": {"at": [0, 0], "seconds": 4}},
                                          doors={"gate": [[5, 0], [9, 0]]}, enemies={"at": [x, 0], "range": 0}))
            self.assertIs(proof["completable"], expected)

    def test_a_trap_names_what_it_leaves_behind_and_a_key_unlocks(self):
        proof = self.proof(self.state(keys={"iron": {"at": [0, 0], "used_up": True}},
                                      doors=[{"at": [5, 0], "key": "iron"}], one_way={"at": [3, 0], "way": "east"}))
        self.assertEqual(proof["steps"][1], "unlock door at (5, 0)")
        self.assertEqual(proof["traps"][0]["steps"], ["go from (2, 0) to (3, 0), which leaves iron behind"])

    def test_things_of_one_name_are_counted_once_each(self):
        for kind, count, steps in [("plates", 1, 4), ("plates", 2, 6), ("plates", 3, 8), ("plates", 4, None),
                                   ("keys", 3, 8)]:
            self.assertEqual(self.steps(**{kind: {"seal": [[3, 0], [1, 0], [0, 0]]}},
                                        doors=gate(needs={"seal": count})), steps, (kind, count))

    def test_a_timed_door_must_be_reached_in_time(self):
        """Four cells at three a second."""
        self.assertEqual([self.steps(plates={"gate": {"at": [0, 0], "seconds": seconds}}, doors=gate())
                          for seconds in (0.5, 5)], [None, 8])

    def test_a_key_that_is_used_up_can_be_wasted(self):
        doors = {"iron": [[4, 0], [0, 0]]}
        self.assertEqual([bool(self.proof(self.state(keys={"iron": {"at": [2, 1], "used_up": spent}},
                                                     doors=doors))["traps"]) for spent in (False, True)], [False, True])

    def test_an_ability_opens_a_barrier_or_makes_a_hazard_safe(self):
        for way in [{"barriers": {"at": [4, 0], "needs": "swim"}},
                    {"hazards": {"at": [4, 0], "deadly": True, "unless": "swim"}}]:
            self.assertEqual((self.steps(abilities={"swim": [0, 0]}, **way), self.warnings), (8, ""), way)

    def test_an_enemy_opens_a_door_from_its_range(self):
        self.assertEqual([self.steps(enemies={"orc": {"at": [0, 0], "range": far}}, doors=gate(needs="orc"))
                          for far in (0, 3)], [6, 4])

    def test_a_one_way_edge_is_crossed_only_its_way(self):
        self.assertEqual([self.steps(one_way={"at": [4, 0], "way": way}) for way in ("east", "west")], [4, None])

    def test_teleporters_and_lifts_lead_back_unless_they_are_one_way_and_jump_pads_never_do(self):
        for kind, more, back in [("teleporters", {}, True), ("teleporters", {"one_way": True}, False),
                                 ("lifts", {}, True), ("jump_pads", {}, False)]:
            self.assertEqual([self.steps(PARTED, **{kind: {"at": at, "to": to, **more}}) is not None
                              for at, to in [([3, 0], [5, 0]), ([5, 0], [3, 0])]], [True, back], kind)

    def test_faults_are_named(self):
        lever = {"lever": [0, 1]}
        for said, *causes in [({"switches": lever, "doors": gate(needs="levr")}, '"gate" needs "levr"'),
                              ({"switches": {"a": {"at": [0, 1], "opens": "gat"}}, "doors": gate()}, 'opens "gat"'),
                              ({"enemies": {"orc": {"at": [0, 1], "strenght": 2}}}, "enemies: orc", "strenght"),
                              ({"enemies": {"orc": {"at": [0, 1], "strength": -2}}}, '"strength" must be a number'),
                              ({"hazards": [[5, 1]]}, "hazards", "in a wall"), ({"plates": [[9, 9]]}, "off the level"),
                              ({"lifts": [[0, 0]]}, 'needs "to"'), ({"one_way": [[4, 0]]}, '"way" must be'),
                              ({"switches": lever, "doors": gate(needs={"lever": 0.5})}, "must count from 1"),
                              ({"switches": {"s": {"at": [[0, 0], [0, 1]], "seconds": 2}},
                                "doors": gate(needs={"s": 2})}, "is counted")]:
            self.refused(["check", self.state(**said)], *causes)

    def test_a_plan_shows_each_kind_where_it_is_and_a_key_in_its_doors_colour(self):
        self.state("S...........T\n.............\n", keys={"red": [1, 0], "other": [1, 1]},
                   switches={"a": [2, 1], "b": {"at": [3, 1], "seconds": 4}},
                   doors=[{"at": [4, 0], "key": "red"}, {"at": [5, 0], "key": "other"}, {"at": [6, 0], "needs": "a"},
                          {"at": [7, 0], "needs": "b"}, {"at": [8, 0], "secret": True},
                          {"at": [9, 0], "locked": False}],
                   hazards={"at": [4, 1], "to": [6, 1]}, enemies={"<orc>": {"at": [8, 1], "strength": 25}},
                   checkpoints=[9, 1], secrets=[10, 1], regions={"East <wing>": {"at": [11, 0], "to": [12, 1]}})
        self.ok("level", "a.txt", "-o", "a.svg")
        page = self.read("a.svg")
        shapes = list(ElementTree.fromstring(page).iter())
        doors = {cells(shape.get("d"))[0][0]: shape for shape in shapes if shape.get("class") == "door" and len(shape)}
        self.assertEqual([doors[x][0].text.split()[0] for x in range(4, 10)],
                         ["A", "A", "Door", "Timed", "Secret", "Door"])
        self.assertEqual(len({door.get("color") for door in doors.values()}), 6)
        self.assertEqual([shape.get("color") for shape in shapes if shape.get("class") == "target is-key"][:2],
                         [doors[4].get("color"), doors[5].get("color")])
        self.assertEqual([cells(shape.get("d")) for shape in shapes if shape.get("class") == "hazard"],
                         [[(4, 1), (5, 1), (6, 1)]])
        self.assertEqual(len(re.findall('class="wire" d="M[^"]*Q', page)), 2)
        for words in ['The enemy "<orc>" at (8, 1), of strength 25', "East <wing>", "Checkpoint", "Floor that hurts"]:
            self.assertIn(words, [shape.text for shape in shapes])


def small(name, x, y, z):
    return name, (x - 0.1, x + 0.1), (y, y + 0.2), (z - 0.1, z + 0.1)


# A hall of 20 by 4, with its start 6 from the west end and its target 12 further east.
HALL = [("Ground", (0, 20), (-0.2, 0), (0, 4)), ("Wall", (0, 20), (0, 3), (-0.2, 0)), small("start", 6, 0, 2)]
TARGET = small("target", 18, 0, 2)
DOORWAY = (12, 12.2), (0, 3), (0, 4)
DECK = [("Deck", (14, 20), (3.8, 4), (0, 4)), small("target", 18, 4, 2)]


class InScenes(Proved):
    def length(self, *boxes, **said):
        lines = []
        for index, (name, xs, ys, zs) in enumerate([*HALL, *boxes]):
            lines += [f"o {name}", *(f"v {x} {y} {z}" for z in zs for y in ys for x in xs)]
            lines += ["f " + " ".join(str(8 * index + corner) for corner in face) for face in FACES]
        self.write_json("a.level.json", {"rules": {"reach": 0.2}, **said})
        self.found = self.proof(self.write("a.obj", "\n".join(lines) + "\n"))
        return self.found["shortest"]

    def test_a_switch_opens_the_door_of_its_name(self):
        """It is 5 west of the start, and an arm reaches 1.2."""
        for boxes, said in [([small("switch_red", 1, 1, 2), ("door_red", *DOORWAY)], {}),
                            ([small("Crystal", 1, 1, 2), ("Door_Crystal", *DOORWAY)],
                             {"objects": {"Crystal": "switch"}}),
                            ([("door_red", *DOORWAY)], {"switches": {"red": [1, 1, 2]}}),
                            ([small("Lever", 1, 1, 2)],
                             {"doors": [{"at": [12, 0, 0], "to": [12.2, 3, 4], "needs": "lever"}]})]:
            self.assertAlmostEqual(self.length(TARGET, *boxes, **said), 12 + 2 * 3.8, delta=1)
            self.assertEqual(self.warnings, "")
        self.assertIsNone(self.length(TARGET, ("door_red", *DOORWAY)))

    def test_a_secret_door_opens_and_a_deadly_hazard_bars_the_way_until_an_ability_is_found(self):
        self.assertAlmostEqual(self.length(TARGET, ("Secret_Door", *DOORWAY)), 12, delta=0.5)
        lava = {"at": [12, 0, 0], "to": [14, 0, 4], "deadly": True}
        self.assertIsNone(self.length(TARGET, hazards=lava))
        self.assertAlmostEqual(self.length(TARGET, small("key_boots", 1, 0, 2), hazards={**lava, "unless": "boots"}),
                               22, delta=1)

    def test_a_key_that_is_used_up_can_be_wasted(self):
        doors = ("door_iron", *DOORWAY), ("door_iron", (2, 2.2), (0, 3), (0, 4))
        self.assertTrue(self.length(TARGET, *doors, keys={"iron": {"at": [7, 0, 2], "used_up": True}}))
        self.assertTrue(self.found["traps"])

    def test_a_lift_is_a_shaft_or_two_platforms_or_two_points_and_bots_ride_it(self):
        platform = "lift_a", (12, 14), (0, 0.1), (1, 3)
        for boxes, said in [([("lift", (12, 14), (0, 4), (1, 3))], {}),
                            ([platform, ("lift_a", (12, 14), (3.9, 4), (1, 3))], {}),
                            ([], {"lifts": {"at": [13, 0, 2], "to": [14.5, 4, 2]}})]:
            self.assertAlmostEqual(self.length(*DECK, *boxes, exits=[2, 0, 2], **said), 12 + 16, delta=1.5)
            self.assertEqual(self.warnings, "")
            played = json.loads(self.ok("playtest", "a.obj", "--runs", 4, "--json", "-o", "out"))
            self.assertEqual(played["levels"][0]["bots"]["finished"], 1)
        self.assertFalse(self.length(*DECK, platform))
        self.assertIn('lifts stay where they are: "lift_a"', self.warnings)

    def test_volumes_and_figures_are_walked_through_and_drawn(self):
        self.assertAlmostEqual(self.length(TARGET, small("enemy_orc", 9, 0, 2), *(
            (name, (x, x + 1), (0, 2), (0, 4))
            for x, name in enumerate(["hazard", "checkpoint", "secret", "region_Cellar"], 10))), 12, delta=0.5)
        self.ok("level", "a.obj", "-o", "a.svg")
        for sign in ["The enemy &quot;enemy_orc", 'class="hazard"', "The checkpoint", "The secret", ">Cellar<"]:
            self.assertIn(sign, self.read("a.svg"))


if __name__ == "__main__":
    main()
