"""What bots know of a level: a map makes them no slower, and without one they know only what they saw.
All runs are bots'."""

import itertools
import json
import statistics
from pathlib import Path

from harness import DATA, Case, main, table

EXAMPLES = Path("examples/levels").resolve()
BASEMENT = DATA / "levels/tiled/tuxemon/maps/spyder_mansion_basement.tmx"


class Maps(Case):
    def bots(self, words, rules):
        summary = self.ok("playtest", *words, "--rules", self.write_json("rules.json", rules), "--json", "-o", "out")
        return [level["bots"] for level in json.loads(summary)["levels"]]

    def assert_no_slower(self, words, moves=("free", "grid")):
        """No median is longer beyond its interval, and on the whole the times are no longer."""
        ratios = []
        for move, view in itertools.product(moves, (360, 90)):
            rules = {"move": move, "field_of_view": view}
            without = self.bots(words, rules)
            for aid in ("layout_known", "minimap"):
                for plain, aided in zip(without, self.bots(words, {**rules, aid: True})):
                    self.assertLessEqual(aided["median_interval"][0], plain["median_interval"][1], (rules, aid))
                    ratios.append(aided["mean_seconds"] / plain["mean_seconds"])
        self.assertLessEqual(statistics.geometric_mean(ratios), 1)

    def test_on_drawn_levels(self):
        self.assert_no_slower([*(EXAMPLES / f"{name}.txt" for name in ("cellar", "hedge-maze", "depot-before")),
                               "--runs", 40])

    def test_in_a_house_of_several_storeys(self):
        self.assert_no_slower([EXAMPLES / "townhouse.obj", "--runs", 12], ["free"])

    def test_in_a_basement_of_tuxemon(self):
        if not BASEMENT.exists():
            self.skipTest("the shared levels are absent")
        # A map saves only about 2% here, which fewer runs cannot tell from nothing.
        self.assert_no_slower([BASEMENT, "--start", "13,3", "--target", "7,19", "--maps", "none", "--runs", 300])


class Teleporters(Case):
    def test_where_a_pad_leads_changes_nothing_until_it_is_taken(self):
        """The target is seen across a pit. One pad leads to it, and the other far away."""
        rows = ["...S...", "###.###", "###T###", "###.###", ".......", *["#######"] * 12, "......."]
        heights = ["8888888", "0000000", "0008000", "0008000", "8888888", *["0000000"] * 13]
        self.write_json("rules.json", {"sight": 5, "reach": 0.6, "time_limit": 8, "drop": 0.5, "leap": 0})
        firsts = []
        for left, right in [(4, 17), (17, 4)]:
            self.write("pads.txt", "\n".join([*rows, "", "heights", *heights, f"teleporter 0 0 1 1 0 {left}",
                                              f"teleporter 6 0 1 1 0 {right}"]))
            self.ok("playtest", "pads.txt", "--rules", "rules.json", "--runs", 20, "-o", "out")
            runs = itertools.groupby(table(self.read("out/runs.csv")), lambda row: row["run"])
            firsts.append([[row["x"] for row in itertools.takewhile(lambda row: float(row["y"]) < 1, run)]
                           for _, run in runs])
        self.assertEqual(firsts[0], firsts[1])
        self.assertEqual({float(run[-1]) < 3.5 for run in firsts[0]}, {True, False})


if __name__ == "__main__":
    main()
