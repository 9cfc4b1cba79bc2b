"""A map makes the built-in cast no slower. All runs are bots'."""

import itertools
import json
import statistics
from pathlib import Path

from harness import DATA, Case, main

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
        self.assert_no_slower([BASEMENT, "--start", "13,3", "--target", "7,19", "--runs", 100])


if __name__ == "__main__":
    main()
