"""Reports, previews and comparisons of levels with heights. All runs are bots'."""

import math
import re
from pathlib import Path

from harness import Case, main, table
from plans import Plans

# Its measures are in tools/townhouse.
TOWNHOUSE = Path("examples/levels/townhouse.obj").resolve()
FACES = ((1, 3, 4, 2), (5, 6, 8, 7), (1, 2, 6, 5), (3, 7, 8, 4), (1, 5, 7, 3), (2, 4, 8, 6))
FEWER = {"#2166ac", "#67a9cf", "#c7e0ee"}


def scene(boxes, move=lambda x, y, z: (x, y, z)):
    """An OBJ file of boxes, each as its name and its ranges of x, y and z."""
    lines = []
    for index, (name, xs, ys, zs) in enumerate(boxes):
        lines += [f"o {name}", *("v %.3f %.3f %.3f" % move(x, y, z) for z in zs for y in ys for x in xs)]
        lines += ["f " + " ".join(str(8 * index + corner) for corner in face) for face in FACES]
    return "\n".join(lines) + "\n"


def marker(name, x, y, z):
    return name, (x - 0.1, x + 0.1), (y, y + 0.2), (z - 0.1, z + 0.1)


def wall(xs, zs):
    return "Wall", xs, (0, 2.8), zs


# A yard of 20 by 12 with a room of 6 by 12 at its east end, through a doorway from z = 5 to 7.
YARD = [("Ground", (0, 20), (-0.2, 0), (0, 12)), wall((13.9, 14.1), (0, 5)), wall((13.9, 14.1), (7, 12)),
        marker("start", 2, 0, 9), marker("target", 11, 0, 9)]
# Stairs along its north side to a deck at height 3, over its west end.
DECK = [("Deck", (0, 6), (2.8, 3), (0, 12)),
        *(("Step", (6 + 0.4 * i, 6.4 + 0.4 * i), (0, 2.7 - 0.3 * i), (0, 2)) for i in range(9))]


class Drawn(Case):
    def assertNear(self, places, expected, within=0.3):
        self.assertEqual(len(places), len(expected), places)
        for place, wanted in zip(places, expected):
            self.assertTrue(place[0] == wanted[0] and math.dist(place[1:], wanted[1:]) <= within,
                            f"{place} is not {wanted}")

    def preview(self, name, *options):
        self.ok("level", name, "-o", "level.svg", *options)
        return Plans(self.read("level.svg"))


class Previews(Drawn):
    def test_each_storey_has_its_own_walls_stairs_and_ladder(self):
        plans = self.preview(TOWNHOUSE)
        self.assertRegex(" / ".join(plan.title for plan in plans.storeys),
                         r"^Storey 1 y 0\.0 to \S+ / Storey 2 y \S+ to \S+ / Storey 3 y \S+ to 6\.4$")
        for place, walled in [((8.05, 9), [1, 2]), ((6.05, 4), [3]), ((20, 7.05), [1]), ((8.05, 12), [2])]:
            self.assertEqual([n for n in (1, 2, 3) if "thin-walls" in plans.at(n, *place)], walled, place)
        self.assertIn("low-walls", plans.at(2, 12, 5.8) | plans.at(2, 12, 6))
        self.assertEqual([plans.at(2, 1, 3), plans.at(2, 0, 3)], [{"low-walls"}, {"thin-walls"}], "a bed")
        self.assertEqual({shape for x in range(26, 40) for shape in plans.at(3, x / 10, 4)}, {"low-walls"}, "a crate")
        self.assertIn("below", plans.at(2, 12, 9))
        self.assertIn("door thin", plans.at(3, 11, 7.5))
        self.assertNear(plans.marks("Stairs.* on storey 2"), [(1, 11.9, 1), (3, 20, 1)], 1.5)
        self.assertNear(plans.marks("Stairs.* on storey [13]"), [(2, 11.9, 1), (2, 20, 1)], 1.5)
        self.assertNear(plans.marks("A ladder"), [(2, 0.2, 13.6), (3, 0.2, 13.6)], 1.5)

    def test_axes_are_the_files_own_far_from_the_origin_and_with_z_up(self):
        self.write("far.obj", scene(YARD, lambda x, y, z: (x + 5000, 700 - z, y - 30)))
        plans = self.preview("far.obj", "--up", "z")
        self.assertEqual([plan.title for plan in plans.storeys], ["z -30.0"])
        self.assertIn("thin-walls", plans.at(1, 5014.05, 698))
        self.assertNotIn("thin-walls", plans.at(1, 5014.05, 694))
        self.assertLess(plans.storeys[0].point(5010, 699)[1], plans.storeys[0].point(5010, 690)[1])

    def test_a_scene_with_no_start_has_pins_that_can_be_used(self):
        self.write("bare.obj", scene(YARD[:3] + DECK[:1]))
        self.preview("bare.obj")
        offers = re.findall(r">([AB]): --start (\S+), on storey (\d)", self.read("level.svg"))
        self.assertEqual([(letter, point.split(",")[1], storey) for letter, point, storey in offers],
                         [("A", "0.0", "1"), ("B", "3.0", "2")])
        self.preview("bare.obj", "--start", offers[1][1])
        self.assertNotIn("no start", self.read("level.svg"))

    def test_a_storey_with_next_to_no_floor_is_a_small_plan_of_its_surroundings(self):
        self.write("perch.obj", scene([("Ground", (0, 60), (-0.2, 0), (0, 60)),
                                       ("Perch", (40, 43), (3, 3.2), (10, 13))]))
        ground, perch = self.preview("perch.obj").storeys
        self.assertLess(perch.box[2] - perch.box[0], (ground.box[2] - ground.box[0]) / 3)
        middle = perch.place((perch.box[0] + perch.box[2]) / 2, (perch.box[1] + perch.box[3]) / 2)
        self.assertLess(math.dist(middle, (41.5, 11.5)), 0.5)

    def test_storeys_come_in_order_and_scattered_floor_is_drawn_in_full(self):
        self.write("perch.obj", scene([("Ground", (0, 60), (-0.2, 0), (0, 60)), ("Perch", (40, 43), (3, 3.2), (10, 13)),
                                       ("Deck", (20, 60), (6, 6.2), (0, 40)), ("Perch", (40, 43), (9, 9.2), (10, 13)),
                                       ("Perch", (2, 5), (9, 9.2), (50, 53))]))
        boxes = [plan.box for plan in self.preview("perch.obj").storeys]
        for first, second in zip(boxes, boxes[1:]):
            self.assertTrue(second[1] > first[3] or (abs(second[1] - first[1]) < 1 and second[0] > first[2]), boxes)
        widths = [round(box[2] - box[0]) for box in boxes]
        self.assertEqual([width == widths[0] for width in widths], [True, False, True, True])

    def test_a_teleporter_stands_on_floor_and_says_where_it_leads(self):
        pads = [marker("teleporter_a", 17, 0, 3), marker("teleporter_a", 3, 3, 6)]
        self.write("pads.obj", scene(YARD + DECK[:1] + pads))
        plans = self.preview("pads.obj")
        self.assertNear(plans.marks("A teleporter.* on storey 2"), [(1, 17, 3)], 1)
        self.assertNear(plans.marks("A teleporter.* on storey 1"), [(2, 3, 6)], 1)
        self.assertNotIn("below", plans.at(2, 3, 6))

    def test_level_text_shows_its_heights_and_its_cliff(self):
        self.write("cliff.txt", "S.......T\n" + ".........\n" * 4 + "\nheights\n" + "777700000\n" * 5)
        plans = self.preview("cliff.txt")
        self.assertEqual([plan.title for plan in plans.storeys], ["height 0 to 7"])
        self.assertEqual(sorted(set(re.findall(r'class="spot"[^>]*>(\w+)<', plans.page))), ["0", "7"])
        self.assertEqual({round(x) for _, x, _ in plans.marks("A drop")}, {3})


class Reports(Drawn):
    def test_all_is_on_its_storey_and_in_the_files_coordinates(self):
        self.write("deck.obj", scene(YARD[:4] + DECK + [marker("target", 2, 3, 9), marker("pickup", 18, 0, 2)],
                                     lambda x, y, z: (x + 100, y + 10, z - 50)))
        printed = self.ok("playtest", "deck.obj", "--runs", 30, "-o", "out")
        plans, [level] = Plans(self.read("out/report.html")), self.summary()["levels"]
        self.assertNear([(t["storey"], *t["at"]) for t in level["targets"]], [(2, 102, 13, -41), (1, 118, 10, -48)])
        self.assertEqual([level["rules"][name] for name in ("speed", "sight", "radius", "height", "step", "drop")],
                         [5, 30, 0.3, 1.8, 0.4, 4])
        lower, upper = level["scene"]["storeys"]
        self.assertEqual((lower["heights"][0], upper["heights"][1]), (10, 13))
        passing = plans.maps("Heat map")[0]
        self.assertNear(plans.marks("Start|Target", passing), [(1, 102, -41), (2, 102, -41)])
        # Every run leaves the start and comes up the stairs, but none has to go to the deck's south edge.
        self.assertEqual(plans.at(1, 102, -41, within=passing), {"#7f1148"})
        self.assertNotIn("#7f1148", plans.at(2, 102, -38.7, within=passing))
        self.assertEqual(plans.at(2, 106.5, -49, within=passing), {"#7f1148"})
        [seen] = [goal["first_sight"]["from"] for goal in level["pacing"]["goals"] if goal["kind"] == "find"]
        [signposts] = plans.maps("The shortest way, and where each goal is first seen")
        self.assertNear(plans.marks("Where target 1", signposts), [(seen["storey"], seen["at"][0], seen["at"][2])], 0.7)
        words = re.sub(r"<(style|script).*?</\1>|<[^>]*>", " ", plans.page, flags=re.S)
        self.assertIn("speed: 5 units/s", words)
        self.assertNotRegex(words + printed, r"\bcells?\b|\(\d+, \d+\)")

    def test_a_finding_is_pinned_on_the_storey_that_it_names(self):
        self.ok("playtest", Path("examples/levels/townhouse.obj").resolve(), "--runs", 80, "--no-runs", "-o", "out")
        plans, [level] = Plans(self.read("out/report.html")), self.summary()["levels"]
        self.assertTrue(any(f"on storey {finding['storey']}" in finding["sentence"] for finding in level["findings"]))
        for finding in level["findings"]:
            self.assertNear(plans.marks(re.escape(finding["sentence"]), plans.maps("Where the findings are")[0]),
                            [(finding["storey"], finding["at"][0], finding["at"][2])], 0.7)


class Comparisons(Drawn):
    def compare(self, old, new, runs=8):
        self.printed = self.ok("compare", self.write("old.obj", scene(old)), self.write("new.obj", scene(new)),
                               "--runs", runs, "-o", "out")
        return self.summary()["edit"]

    def test_versions_must_be_in_the_same_units_but_may_differ_in_which_axis_is_up(self):
        yard = Path("tests/lab/levels/scenes/yard").resolve()
        self.assertIn("No figure changes", self.ok("compare", f"{yard}.glb", f"{yard}.dae", "--runs", 8, "-o", "out"))
        self.refused(["compare", f"{yard}.glb", f"{yard}.fbx", "-o", "out"], "1.8 tall in one and 180 in the other")
        self.refused(["compare", self.write("a.txt", "S.T\n"), f"{yard}.glb", "-o", "out"], "drawn in cells")

    def test_far_scenery_moves_nothing(self):
        edit = self.compare(YARD + DECK, YARD + DECK + [("Hill", (-31.3, -20), (-5.1, -4), (-17.7, -9))])
        self.assertEqual(set(edit.values()), {0})
        self.assertIn("No figure changes", self.printed)

    def test_a_wall_in_a_doorway_seals_the_room_and_its_removal_opens_it(self):
        shut = YARD + [wall((13.9, 14.1), (5, 7))]
        edit = self.compare(YARD, shut)
        # The body's centre keeps up to 0.4 from each of the room's sides.
        self.assertTrue(5.1 * 11.2 <= edit["sealed"] <= 5.9 * 12, edit)
        self.assertTrue(0 < edit["walled"] < 3 and edit["opened"] == 0, edit)
        self.assertRegex(self.printed, r"cuts off \d\d square units .* at \(1[67]\.\d, 0\.0, [56]\.\d\)")
        old = Plans(self.read("out/report.html"))
        self.assertIn("edit", old.at(1, 14, 6, within=old.maps("Where more or fewer runs pass")[1]))
        back = self.compare(shut, YARD)
        self.assertEqual((back["opened"], back["sealed"], back["walled"]), (edit["sealed"], 0, 0))

    def test_an_edit_upstairs_is_not_marked_downstairs(self):
        edit = self.compare(YARD + DECK, YARD + DECK + [("Crate", (2, 4), (3, 4), (4, 6))])
        self.assertTrue(edit["sealed"] == 0 and 4 <= edit["walled"] <= 9, edit)
        plans = Plans(self.read("out/report.html"), 1)
        difference = plans.maps("Where more or fewer runs pass")[0]
        self.assertEqual(["edit" in plans.at(storey, 3, 5, within=difference) for storey in (1, 2)], [False, True])

    def test_a_storey_that_is_removed_is_shown_on_the_old_plans(self):
        edit = self.compare(YARD[:4] + DECK + [marker("target", 2, 3, 9)], YARD[:4] + [marker("target", 2, 0, 5)], 30)
        self.assertTrue(5.2 * 11.2 <= edit["walled"] <= 6 * 12 + 3.6 * 2, edit)
        old = Plans(self.read("out/report.html"))
        self.assertEqual([len(old.storeys), len(Plans(old.page, 1).storeys)], [2, 1])
        self.assertTrue(FEWER & old.at(2, 5.5, 1, within=old.maps("Where more or fewer runs pass")[1]))
        self.assertRegex(self.printed, r"Distance walked: down from \d+ units to \d units")

    def test_targets_over_each_other_are_told_apart(self):
        both = YARD[:4] + DECK + [marker("target", 3, 0, 5), marker("target", 3, 3, 5)]
        self.compare(both, both[:-2] + both[-1:])
        self.assertRegex(self.printed, r"The edit removes target 1 .*at \(3\.\d, 0\.0, 5\.\d\)\.\n")

    def test_raising_the_ground_of_level_text_is_an_edit(self):
        for name, heights in [("old", "000000"), ("new", "000100")]:
            self.write(f"{name}.txt", f"S....T\n\nheights\n{heights}\n")
        self.ok("compare", "old.txt", "new.txt", "--runs", 4, "-o", "out")
        self.assertEqual(self.summary()["edit"]["cells"], 1)


class Animats(Case):
    def longest_stay(self, level, runs):
        """The most seconds for which one keeps within a metre of a place."""
        self.ok("playtest", level, "--bot", "animat", "--runs", runs, "-o", "out")
        longest, since, place = 0, 0, (0, 0, 0)
        for row in table(self.read("out/runs.csv")):
            time, here = float(row["t"]), [float(row[axis]) for axis in "xyz"]
            if time == 0 or math.dist(place, here) > 1:
                since, place = time, here
            longest = max(longest, time - since)
        return longest

    def test_none_stays_on_or_behind_a_ladder_that_stands_free(self):
        loft = [("Ground", (0, 6), (-0.2, 0), (0, 16)), ("Loft", (0, 6), (2.8, 3), (0, 6)),
                ("ladder", (2.7, 3.3), (0, 3), (6, 6.1)), marker("target", 5, 3, 1)]
        for start, runs in [((5, 0, 15), 130), ((1, 0, 1), 50)]:
            with self.subTest(start):
                level = self.write("loft.obj", scene([*loft, marker("start", *start)]))
                self.assertLess(self.longest_stay(level, runs), 10)

    def test_none_stays_at_the_top_of_a_ladder_that_it_means_to_go_down(self):
        self.assertLess(self.longest_stay(TOWNHOUSE, 40), 10)


if __name__ == "__main__":
    main()
