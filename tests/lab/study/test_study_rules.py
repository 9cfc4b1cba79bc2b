"""The rules that a study's view implies, and those of collecting. The participants are scripts."""

from harness import main, table
from serving import EAST, HALL, PLAY, Participant, Served


class Rules(Served):
    def played(self, *steps, **more):
        """The rules of each step, as the page gets them."""
        script, rules = Participant(self.serve(*steps, **more)), []
        for _ in steps:
            rules.append(script.task["scene"]["rules"])
            script.walk_east()
        self.server.stop()
        return rules

    def test_first_person_sees_90_degrees_unless_anything_says_otherwise(self):
        for name, choices in [("own", {"rules": {"field_of_view": 100}}), ("preset", {"preset": "top-down"})]:
            self.write(f"{name}.txt", HALL)
            self.write_json(f"{name}.level.json", {"format_version": 2, **choices})
        rules = self.played(PLAY, {**PLAY, "view": "above"}, {**PLAY, "rules": {"field_of_view": 360}},
                            {**PLAY, "level": "own.txt"}, {**PLAY, "level": "preset.txt"})
        self.assertEqual([each["field_of_view"] for each in rules], [90, 360, 360, 100, 360])

    def test_so_it_does_in_free_play(self):
        server = self.start("--levels", self.write("hall.txt", HALL))
        views = [Participant(server).call("choose", {"offer": offer})["scene"]["rules"]["field_of_view"]
                 for offer in (0, 1)]
        self.assertEqual(views, [90, 360])

    def test_each_level_keeps_its_own_time_to_collect(self):
        self.write("slow.txt", HALL)
        rules = self.played(PLAY, {**PLAY, "level": "slow.txt", "rules": {"find_time": 3, "minimap": True}},
                            rules={"speed": 5})
        self.assertEqual([(each["find_time"], each["minimap"]) for each in rules], [(0, False), (3, True)])
        self.ok("playtest", "hall.txt", "slow.txt", "--people", "study.db", "--runs", 1, "-o", "out",
                "--cast", self.write("cast.json", '{"personas": [{"name": "A"}]}'))
        self.assertEqual([(level["rules"]["find_time"], level["people"]["targets"][0]["mean_seconds"])
                          for level in self.summary()["levels"]], [(0, 1), (3, 4)])

    def test_collecting_holds_a_player_who_has_climbed_to_the_target(self):
        self.write("steps.txt", "S.....T\nheights\n0011222\n")
        script = Participant(self.serve({**PLAY, "level": "steps.txt"}, rules={"speed": 5, "find_time": 3}))
        self.assertEqual(script.send(0, [600, *EAST, 0, 0])["status"], "finished")
        self.server.stop()
        self.ok("export", "--db", "study.db", "-o", "out")
        self.assertEqual([float(row["seconds"]) for row in table(self.read("out/attempts.csv"))], [4])


if __name__ == "__main__":
    main()
