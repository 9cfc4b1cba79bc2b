"""What becomes of an editor's switches, doors, enemies and events, as a proof of the level shows."""

import json

from harness import Case, main
from tiled_maps import drawn_map, objects, thing

# The way from S to the target at the right leads through (4, 0). The row below is a dead end.
CORRIDOR = "....... ...####"


def linked(text, number, **references):
    said = "".join(f'<property name="{name}" type="object" value="{to}"/>' for name, to in references.items())
    return text.replace("<object ", f'<object id="{number}" ').replace("<properties>", "<properties>" + said)


class Mechanisms(Case):
    def check(self, *things, text=CORRIDOR, flags=()):
        self.write("a.tmx", drawn_map(text, objects(*things)))
        self.write_json("a.level.json", {"start": [2, 0], "targets": [[6, 0]], "rules": {"move": "grid", "reach": 0}})
        done = self.attempt("check", "a.tmx", "--json", *flags)
        self.assertIn(done.returncode, [0, 3], done.stderr)
        self.warnings = done.stderr
        return json.loads(done.stdout)["levels"][0]

    def steps(self, *things, **more):
        return self.check(*things, **more)["shortest"]

    def test_a_door_waits_for_its_switch_by_name_by_reference_or_by_flag(self):
        door = linked(thing(4, 0, "door"), 1)
        for things in [[thing(0, 1, name="switch_red"), thing(4, 0, name="door_red")],
                       [thing(0, 1, "Lever", "East lever"), thing(4, 0, "door", "East")],
                       [thing(0, 1, "Button", opens="Gate B"), thing(4, 0, "door", "Gate B")],
                       [linked(thing(0, 1, "Button"), 2, targets=1), door],
                       [linked(thing(0, 1, "Button"), 2, targets=3), linked(thing(6, 1, "Relay"), 3, next=1), door],
                       [linked(thing(0, 1, "Button"), 2), linked(thing(4, 0, "door"), 1, switch=2)],
                       [linked(thing(0, 1, "Button"), 2, targets=1), linked(thing(4, 0, "wall"), 1)],
                       [thing(0, 1, "switch", sets="power"), thing(4, 0, "door", requires="Power")]]:
            self.assertEqual((self.steps(*things), self.warnings), (8, ""), things)

    def test_a_plate_is_stepped_on_and_an_enemy_is_met(self):
        door = linked(thing(4, 0, "door", "door_a"), 1)
        self.assertEqual(self.steps(thing(0, 1, name="plate_a"), door), 10)
        self.assertEqual(self.steps(linked(thing(0, 1, "Boss", range=1), 2, onKill=1), door), 6)
        self.assertEqual(self.steps(thing(0, 1, "Trigger", "Trigger a"), thing(0, 1, "Enemy", "a", range=1), door), 4)

    def test_a_playtest_tells_of_deaths_by_the_rules_that_are_given(self):
        self.write("a.tmx", drawn_map(CORRIDOR, objects(thing(5, 0, "Boss", strength=20, range=1))))
        died = []
        for health in 100, 5:
            rules = {"move": "grid", "reach": 0, "health": health, "time_limit": 60}
            self.write_json("a.level.json", {"start": [2, 0], "targets": [[6, 0]], "rules": rules})
            self.assertIn("With assumed figures", self.ok("playtest", "a.tmx", "--runs", "20", "-o", "out"))
            danger = json.loads(self.read("out/summary.json"))["levels"][0]["danger"]
            self.assertIn(f"health ({health})", danger["assumed"])
            self.assertIn(danger["assumed"], self.read("out/report.html").replace("&#39;", "'"))
            died.append((danger["died"], danger["died_at"]))
        self.assertEqual(died, [(0, []), (1, [{"x": 4, "y": 0, "runs": 20}])])

    def test_any_object_can_be_made_a_switch_or_left_out(self):
        things = linked(thing(0, 1, "Crystal"), 2, targets=1), linked(thing(4, 0, "door", locked="true"), 1)
        self.assertIsNone(self.steps(*things))
        self.assertIn("--object NAME=switch", self.warnings)
        self.assertEqual(self.steps(*things, flags=["--object", "Crystal=switch"]), 8)
        self.assertEqual(self.steps(thing(4, 0, "wall", "ignore_old")), 4)

    def test_a_door_that_a_switch_opens_is_not_given_to_a_key_that_it_does_not_name(self):
        lever = linked(thing(0, 1, "Lever"), 2, opens=1)
        self.assertEqual(self.steps(lever, thing(3, 0, "key"), linked(thing(4, 0, "door", locked="true"), 1)), 8)
        self.assertEqual(self.steps(lever, thing(3, 0, "key", "red"), linked(thing(4, 0, "door", key="red"), 1)), 4)

    def test_a_key_that_is_used_up_can_be_wasted(self):
        def things(**said):
            return thing(2, 1, "key", "iron", **said), thing(4, 0, "door", key="iron"), thing(0, 0, "door", key="iron")

        self.assertEqual(self.check(*things())["traps"], [])
        spent = self.check(*things(used_up="true"))
        self.assertEqual((spent["shortest"], len(spent["traps"]) > 0), (6, True))

    def test_a_door_that_is_named_after_a_colour_stays_shut_without_its_key(self):
        self.assertIs(self.check(thing(4, 0, name="door_red"))["completable"], False)
        self.assertEqual(self.steps(thing(4, 0, name="door_red", locked="false")), 4)
        self.assertEqual(self.steps(thing(4, 0, name="door_hall")), 4)
        self.assertIn('anyone passes them: "door_hall"', self.warnings)

    def test_no_condition_is_dropped(self):
        key = thing(0, 0, "key", "red")
        self.assertEqual(self.steps(key, thing(3, 0, "exit")), 7)
        self.assertEqual(self.steps(key, thing(2, 1, "exit", key="red")), 2 + 6 + 5)
        for expected, *things in [(False, thing(3, 0, "plate", "alarm"), thing(5, 0, "door", unless="alarm")),
                                  (None, thing(0, 0, "key", "red", requires="boss"), thing(4, 0, "door", "red")),
                                  (False, thing(4, 0, "hazard", deadly=1))]:
            self.assertIs(self.check(*things)["completable"], expected, things)

    def test_an_ability_opens_a_barrier(self):
        self.assertEqual(self.steps(thing(0, 0, "ability", "flippers"), thing(4, 0, "barrier", needs="flippers")), 8)

    def test_a_teleporter_leads_to_its_twin_once_it_has_its_key(self):
        pads = [thing(2, 1, name="teleporter_a", key="blue"), thing(5, 0, name="teleporter_a")]
        self.assertEqual(self.steps(thing(0, 0, name="key_blue"), *pads, text="....#.. ...####"), 6)

    def test_a_deadly_hazard_is_crossed_once_it_is_switched_off(self):
        fire = linked(thing(4, 0, "hazard", deadly="true"), 1)
        self.assertIsNone(self.steps(fire))
        self.assertEqual(self.steps(fire, linked(thing(0, 1, "switch"), 2, target=1)), 8)

    def test_events_lift_a_wall_and_what_nothing_gives_is_named(self):
        wall = thing(4, 0, "collision", key="boss")
        fight = thing(0, 1, "event", "Fight", act1="set_variable won:yes", cond1="is char_at player",
                      cond2="not variable_set won:yes")
        lift = thing(6, 1, "event", act1="remove_collision boss", cond1="is variable_set won:yes")
        self.assertEqual(self.steps(wall, fight, lift), 10)
        self.assertIsNone(self.steps(wall, lift))
        self.assertIn("the game may lift these walls", self.warnings)
        door = thing(4, 0, "door", cond1="is has_item player,boat")
        self.assertIsNone(self.steps(door))
        self.assertIn('needs "hasitemplayerboat"', self.warnings)
        self.write_json("understudy.json", {"conventions": {"on": ["has_item player,boat"]}})
        self.assertEqual(self.steps(door), 4)

    def test_one_value_of_a_variable_takes_back_another(self):
        plates = [thing(x, 0, "plate", sets=f"tide:{value}") for x, value in [(0, "low"), (3, "high")]]
        self.assertIsNone(self.steps(*plates, thing(5, 0, "door", condition="tide:low")))
        self.assertEqual(self.steps(plates[0], thing(5, 0, "door", condition="tide:low")), 8)


if __name__ == "__main__":
    main()
