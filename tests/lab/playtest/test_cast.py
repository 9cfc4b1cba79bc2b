"""understudy cast."""

import json

from harness import RING, Case, main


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
        self.assertEqual(len(cast["personas"][1]["traits"]), 18)

    def test_it_replaces_no_input_and_names_a_damaged_one(self):
        self.ok("cast", "--pack", "-o", "cast.packed")
        self.refused(["cast", "cast.packed", "-o", "cast.packed"], "is an input")
        self.write("cut", (self.folder / "cast.packed").read_bytes()[:-8])
        self.refused(["cast", "cut"], "cut: ", "cut short")


if __name__ == "__main__":
    main()
