"""Maps that people have finished: LibreQuake's. What each needs is read from its entities."""

import json

from harness import DATA, Case, main

FOLDER = DATA / "levels/quake"


class LibreQuake(Case):
    def prove(self, name, old="", new=""):
        text = (FOLDER / f"{name}.map").read_text(encoding="latin-1")
        self.assertIn(old, text)
        done = self.attempt("check", self.write("a.map", text.replace(old, new, 1)), "--json")
        return json.loads(done.stdout)["levels"][0]

    def test_each_can_be_finished_and_not_without_what_it_needs(self):
        for name, old, new in [("lq_e0m1", '"item_key2"', '"item_shells"'), ("lq_e0m3", '"item_key1"', '"item_shells"'),
                               ("lq_e0m4", '"item_key2"', '"item_shells"'), ("lq_e0m7", '"count" "2"', '"count" "3"'),
                               ("lq_e1m1", '"count" "3"', '"count" "4"')]:
            with self.subTest(name):
                proof = self.prove(name)
                self.assertEqual((proof["completable"], proof["traps"]), (True, []))
                self.assertIs(self.prove(name, old, new)["completable"], False)

    def test_the_first_room_of_e0m4_is_left_only_by_its_button(self):
        proof = self.prove("lq_e0m4")
        self.assertIn("button for door_trap1", str(proof["order"]))
        self.assertNotIn("door_trap1", str(proof["skippable"]))

    def test_the_deathmatch_map_has_no_exit(self):
        self.refused(["check", FOLDER / "lqdm13.map"], "has no exit")


if __name__ == "__main__":
    main(needs_data=True)
