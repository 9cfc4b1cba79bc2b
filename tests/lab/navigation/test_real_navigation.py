"""What the animat must reach, on levels that its behaviours were not evolved on."""

import json

from harness import DATA, Case, main

FIRST_PERSON = DATA / "playtests/first-person"


class Navigation(Case):
    jitters = narrow_steps = 0

    def tearDown(self):
        """Pooled, as some levels have only a few narrow steps."""
        self.assertLess(self.jitters, self.narrow_steps / 20)

    def check(self, *words):
        found = json.loads(self.ok("navigate", *words, "--json"))
        self.assertGreaterEqual(found["reached"], 0.98 * found["goals"], found)
        self.assertLess(found["collisions"], found["steps"] / 2000, found)
        self.assertGreaterEqual(found["speed"], 0.7, found)
        self.assertLess(found["spins"], found["steps"] / 2000, found)
        self.jitters += found["jitters"]
        self.narrow_steps += found["narrow_steps"]
        return found

    def test_random_goals(self):
        for words in [[FIRST_PERSON / f"levels/{name}.txt", "--rules", FIRST_PERSON / "rules.json"]
                      for name in ("open1", "uffici1")] + [[DATA / f"levels/moving-ai/{name}.map"]
                                                           for name in ("arena", "lak304d")]:
            self.assertLessEqual(self.check(*words, "--goals", 200)["median_ratio"], 1.25)

    def test_trials(self):
        for name in ("lobby", "garden", "cellar", "atrium", "roaming"):
            self.check(name, "--runs", 50)


class Quake(Case):
    def test_it_learns_a_map_with_lifts_and_teleporters(self):
        found = json.loads(self.ok("navigate", DATA / "levels/quake/lq_e0m3.map", "--json"))
        self.assertEqual(found["task"], "goals")
        self.assertGreaterEqual(found["reached"], 0.9 * found["goals"])


if __name__ == "__main__":
    main(needs_data=True)
