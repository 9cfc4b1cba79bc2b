"""Maps that people have finished: those of Debian's package freedoom."""

import json
import struct
import sys
from pathlib import Path

from harness import Case, main
from wads import lumps_of, wad

FOLDER = Path("/usr/share/games/doom")
KEYS = {"blue": (5, 40), "yellow": (6, 39), "red": (13, 38)}


class Freedoom(Case):
    def prove(self, *words):
        return json.loads(self.attempt("check", *words, "--json").stdout)["levels"][0]

    def test_a_map_can_be_finished_and_not_without_a_key_that_its_doors_ask_for(self):
        for file, name, colours in [("freedoom1.wad", "E1M1", ["blue"]), ("freedoom1.wad", "E3M2", ["red"]),
                                    ("freedoom2.wad", "MAP02", ["blue", "yellow", "red"])]:
            proof = self.prove(FOLDER / file, "--level", name)
            self.assertIs(proof["completable"], True, name)
            lumps = lumps_of((FOLDER / file).read_bytes())
            first = [lump for lump, _ in lumps].index(name)
            for colour in colours:
                self.assertIn(colour, " ".join(proof["order"]))
                things = b"".join(struct.pack("<5h", *thing) for thing in struct.iter_unpack("<5h", lumps[first + 1][1])
                                  if thing[3] not in KEYS[colour])
                without = wad([lumps[first], ("THINGS", things), *lumps[first + 2:first + 11]])
                self.assertIs(self.prove(self.write("a.wad", without))["completable"], False, (name, colour))

    def test_most_bots_finish_the_first_map(self):
        self.ok("playtest", FOLDER / "freedoom1.wad", "--level", "E1M1", "--runs", "10", "-o", "out")
        [level] = json.loads(self.read("out/summary.json"))["levels"]
        self.assertGreaterEqual(level["bots"]["finished"], 0.8)
        self.assertGreater(level["danger"]["fight_seconds"], 0)

    def test_the_first_episode_ends_with_its_barons(self):
        self.assertIn("the last baron", self.prove(FOLDER / "freedoom1.wad", "--level", "E1M8")["order"])


if __name__ == "__main__":
    if not (FOLDER / "freedoom1.wad").is_file():
        print("Skipped: the package freedoom is not installed.")
        sys.exit(77)
    main()
