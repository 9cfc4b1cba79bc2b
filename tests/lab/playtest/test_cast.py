"""understudy cast."""

import json
from pathlib import Path

from harness import RING, Case, main

RELEASED = Path("tests/released/1.0").resolve()


class Casts(Case):
    def test_the_built_in_cast_plays_the_same_when_printed_and_when_packed(self):
        self.write("ring.txt", RING)
        self.write("cast.json", self.ok("cast"))
        self.ok("cast", "cast.json", "--pack", "-o", "cast.packed")
        runs = set()
        for words in [], ["--cast", "cast.json"], ["--cast", "cast.packed"]:
            self.ok("playtest", "ring.txt", "--runs", 9, "-o", "out", *words)
            runs.add(self.read("out/runs.csv"))
        self.assertEqual(len(runs), 1)

    def test_what_was_left_out_is_filled_in(self):
        self.write_json("own.json", {"personas": [{"name": "A", "share": 3, "traits": {"pace": 0.25}}, {"name": "B"}]})
        cast = json.loads(self.ok("cast", "own.json", "--rules", self.write_json("rules.json", {"speed": 5})))
        self.assertEqual([persona["share"] for persona in cast["personas"]], [0.75, 0.25])
        self.assertEqual((cast["personas"][0]["traits"]["pace"], cast["rules"]["speed"]), (0.25, 5))
        self.assertEqual(*(list(c["personas"][1]["traits"]) for c in (cast, json.loads(self.ok("cast")))))

    def first_persona(self, *words):
        return json.loads(self.ok("cast", *words))["personas"][0]

    def test_a_cast_of_version_1_keeps_its_seconds_and_its_pace(self):
        """Its beat was the sight at full speed, which here is 0.5 s."""
        old = {"format_version": 1, "rules": {"speed": 12, "sight": 6}, "personas": [{"name": "A", "traits": {
            "memory": 80, "turn_rate": 100, "first_thought": 2, "thought": 1, "pauses": 0.1, "pause_length": 4,
            "patience": 40, "pace": 0.5, "berth": 0.3}}]}
        traits = self.first_persona(self.write_json("old.json", old))["traits"]
        for trait, value in {"memory": 20, "turn_rate": 400, "first_thought": 0.5, "thought": 0.25, "pauses": 0.4,
                             "pause_length": 1, "patience": 10, "pace": 0.5, "berth": 0.3, "caution": 0,
                             "key_pace": 1}.items():
            self.assertEqual(traits[trait], value, trait)
        self.write("again.json", self.ok("cast", "old.json"))
        self.assertEqual(self.first_persona("again.json")["traits"], traits)
        del old["format_version"]
        self.assertEqual(self.first_persona(self.write_json("new.json", old))["traits"]["memory"], 80)

    def test_what_a_cast_of_version_1_leaves_out_is_as_today(self):
        cast = {"rules": {"speed": 12}, "personas": [{"name": "A"}]}
        self.assertEqual(self.first_persona(self.write_json("old.json", {"format_version": 1, **cast})),
                         self.first_persona(self.write_json("new.json", cast)))

    def test_a_cast_that_release_1_0_packed_is_the_same_as_its_json(self):
        persona = self.first_persona(RELEASED / "cast.packed")
        self.assertEqual(persona, self.first_persona(RELEASED / "cast.json"))
        self.assertEqual([persona["traits"][trait] for trait in ("pace", "caution", "key_pace")], [0.8765, 0, 1])

    def test_it_replaces_no_input_and_names_a_damaged_one(self):
        self.ok("cast", "--pack", "-o", "cast.packed")
        self.refused(["cast", "cast.packed", "-o", "cast.packed"], "is an input")
        self.write("cut", (self.folder / "cast.packed").read_bytes()[:-8])
        self.refused(["cast", "cut"], "cut: ", "cut short")


if __name__ == "__main__":
    main()
