"""understudy navigate, and the animat in the other commands."""

import json
from pathlib import Path

from harness import MUSEUM, main, table, walk
from serving import Participant, Served

# The target is two cells from the start, and the way to it is 24.
BEND = "S...........\n###########.\nT...........\n"
ROUND_THE_BEND = [(x, 0) for x in range(12)] + [(11, 1)] + [(x, 2) for x in range(11, -1, -1)]
TOWNHOUSE = Path("examples/levels/townhouse.obj").resolve()
TRIALS = Path("examples/trials").resolve()


class Navigate(Served):
    def found(self, *words):
        return json.loads(self.ok("navigate", *words, "--json"))

    def test_goals_are_measured_against_the_shortest_way(self):
        rows = table(self.ok("navigate", self.write("hall.txt", "S" + "." * 20), "--goals", 12, "--csv"))
        self.assertEqual([row["reached"] for row in rows], ["1"] * 12)
        for row in rows:
            self.assertAlmostEqual(float(row["length"]), float(row["shortest"]) - 0.25, delta=0.5)
        row = table(self.ok("navigate", self.write("bend.txt", BEND), "--runs", 1, "--csv"))[0]
        self.assertEqual(row["shortest"], "24")

    def test_the_whisker_bot_is_caught_where_the_animat_goes_round(self):
        self.write("bend.txt", BEND)
        for bot, reached in [("animat", 3), ("reynolds", 0)]:
            self.assertEqual(self.found("bend.txt", "--runs", 3, "--bot", bot)["reached"], reached)

    def test_the_reactive_bot_follows_walls_to_the_balcony_of_the_lobby(self):
        self.assertGreaterEqual(self.found("lobby", "--bot", "reactive", "--explore", 0)["reached"], 35)

    def test_a_personas_gait_is_slower_and_still_arrives(self):
        own, persona = (self.found("lobby", "--runs", 10, "--bot", bot) for bot in ("animat", "animat:gait=persona"))
        self.assertGreaterEqual(persona["reached"], 9)
        self.assertLess(persona["speed"], own["speed"] - 0.05)
        for move in ("free", "grid"):
            self.ok("playtest", MUSEUM, "--bot", "animat:gait=persona", "--runs", 6, "--rules",
                    self.write_json("rules.json", {"move": move, "time_limit": 1200}), "--require", "finished>=1",
                    "-o", move)

    def test_it_leaps_a_gap_there_and_back(self):
        faces = "f -7 -3 -1 -5\nf -8 -6 -2 -4\nf -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\n"
        slabs = ["".join(f"v {x} {y} {z}\n" for x in (left, left + 6) for z in (0, 6) for y in (-9, 0)) + faces
                 for left in (0, 7.5)]
        words = [self.write("gap.obj", "".join(slabs)), "--start", "2,0,3", "--target", "12,0,3",
                 "--rules", self.write_json("rules.json", {"leap": 2.5, "jump": 0.5})]
        self.assertEqual(self.found(*words, "--runs", 4)["reached"], 4)
        self.assertEqual(self.found(*words, "--goals", 12)["reached"], 12)

    def test_another_levels_map_gets_a_warning(self):
        self.ok("navigate", "lobby", "--runs", 1, "-o", "out")
        for level, warned in [("lobby", False), ("garden", True)]:
            self.ok("navigate", level, "--runs", 1, "--map", "out/animat.map")
            self.assertEqual("another level's" in self.warnings, warned)

    def test_maps_are_pooled(self):
        for name, row in [("west", "T" + "." * 19 + "S" + "." * 20), ("east", "." * 20 + "S" + "." * 19 + "T")]:
            self.ok("navigate", self.write(f"{name}.txt", row), "--runs", 1, "--explore", 0, "-o", name)
        self.write("hall.txt", "T" + "." * 19 + "S" + "." * 19 + "T")
        self.ok("navigate", "hall.txt", "--runs", 1, "--map", "west/animat.map", "--map", "east/animat.map",
                "-o", "out")
        self.assertEqual((self.summary()["reached"], self.summary()["exploring_seconds"]), (1, 0))
        self.assertGreater(self.summary()["pebbles"], max(self.summary(name)["pebbles"] for name in ("west", "east")))

    def test_threads_change_nothing(self):
        for threads in (1, 3):
            self.ok("navigate", "atrium", "--runs", 3, "--explore", 20, "--threads", threads, "-o", threads)
        for name in ("report.html", "summary.json", "goals.csv", "animat.map"):
            self.assertEqual((self.folder / "1" / name).read_bytes(), (self.folder / "3" / name).read_bytes())

    def test_a_saved_map_or_a_recorded_run_spares_it_the_dead_end(self):
        # The target is across a wall from the end of a long blind passage.
        self.write("fork.txt", "S...............#T\n.################.\n..................\n")
        cells = [(0, 0), (0, 1)] + [(x, 2) for x in range(18)] + [(17, 1), (17, 0)]
        self.write_runs("runs.csv", walk("a", "script", "fork", cells))
        self.ok("navigate", "fork.txt", "--runs", 1, "-o", "out")
        blind, mapped, shown = (self.found("fork.txt", "--runs", 1, *words) for words in (
            ["--explore", 0], ["--map", "out/animat.map"], ["--people", "runs.csv"]))
        self.assertGreater(blind["median_ratio"], 1.8)
        for found in (mapped, shown):
            self.assertEqual(found["exploring_seconds"], 0)
            self.assertLess(found["median_ratio"], 1.15)

    def test_a_relief_may_lie_beside_any_level(self):
        self.write("pit.txt", "S..T\n")
        self.write("pit.relief", "heights\n0099\n")
        self.write_json("pit.level.json", {"relief": "pit.relief"})
        self.refused(["navigate", "pit.txt"], "no way leads")
        self.write("pit.relief", "heights\n0099\nladder 1 0 1 1\n")
        self.assertEqual(self.found("pit.txt", "--runs", 2)["reached"], 2)
        self.ok("playtest", "pit.txt", "--runs", 2, "-o", "out")
        self.assertNotIn("Nobody can finish", self.warnings)
        self.write("pit.relief", "heights\n0099\n")
        self.ok("playtest", "pit.txt", "--runs", 2, "-o", "out")
        self.assertIn("Nobody can finish", self.warnings)
        self.write("pit.relief", "heights\n0099\nladder 4 0 1 1\n")
        self.refused(["navigate", "pit.txt", "-o", "new"], "pit.relief:3:", "not floor")

    def test_it_is_put_back_from_a_pit_and_climbs_a_ladder_without_a_collision(self):
        self.write("pit.txt", "S.......\n" + "........\n" * 3 + "heights\n88888888\n" + "88000088\n" * 2 + "88888888\n")
        found = self.found("pit.txt", "--goals", 20)
        self.assertEqual(found["reached"], 20)
        self.assertRegex(" ".join(found["answers"]), r"No way leads on from \([2-5], [12]\)")
        found = self.found(self.write("up.txt", "S....T\nheights\n000999\nladder 2 0 1 1\n"), "--runs", 10)
        self.assertEqual((found["reached"], found["collisions"]), (10, 0))

    def test_bad_requests_are_refused(self):
        self.ok("navigate", self.write("bend.txt", BEND), "--runs", 1, "-o", "out")
        self.write("cut.map", (self.folder / "out/animat.map").read_bytes()[:-8])
        self.write_runs("runs.csv", walk("a", "script", "other", ROUND_THE_BEND))
        for words, cause in [(["attic"], "lobby, garden"), (["lobby", "--bot", "persona"], "reynolds"),
                             (["lobby", "--bot", "animat:noise=2"], "noise"),
                             (["bend.txt", "--map", "cut.map"], "cut.map: this is an animat's map that was damaged"),
                             (["bend.txt", "--model", "out/animat.map"], "is not a model"),
                             (["bend.txt", "--bot", "reynolds", "--map", "out/animat.map"], "learns nothing"),
                             (["bend.txt", "--people", "runs.csv"], "no run is on")]:
            self.refused(["navigate", *words, "-o", "new"], cause)

    def test_it_playtests_freely_and_on_a_grid(self):
        for move in ("free", "grid"):
            self.ok("playtest", MUSEUM, "--bot", "animat", "--runs", 10, "--rules",
                    self.write_json("rules.json", {"move": move}), "--require", "finished>=0.9", "-o", move)
            self.assertEqual(table(self.read(f"{move}/runs.csv"))[0]["player"], "bot-animat-1")

    def test_the_animat_and_the_classic_robot_playtest_a_house_of_three_storeys(self):
        for bot in ("animat", "classic"):
            self.ok("playtest", TOWNHOUSE, "--bot", bot, "--runs", 3, "--require", "finished>=0.6", "-o", bot)

    def test_a_scene_is_walked_on_every_storey_and_measured_in_its_own_units(self):
        found = self.found(TOWNHOUSE, "--goals", 20, "--explore", 400)
        self.assertGreaterEqual(found["reached"], 19)
        self.assertLess(found["collisions"], found["steps"] / 500)
        for units, metre in (("m", 1), ("cm", 100)):
            corners = [f"v {x * metre} 0 {z * metre}\n" for x, z in ((0, 0), (20, 0), (20, 4), (0, 4))]
            self.write("hall.obj", "".join(corners) + "f 1 2 3 4\n")
            row = table(self.ok("navigate", "hall.obj", "--units", units, "--start", f"{2 * metre},0,{2 * metre}",
                                "--target", f"{18 * metre},0,{2 * metre}", "--runs", 1, "--explore", 0, "--csv"))[0]
            self.assertAlmostEqual(float(row["shortest"]), 16 * metre, delta=0.21 * metre)
            self.assertAlmostEqual(float(row["length"]), 15.7 * metre, delta=0.5 * metre)

    def test_walks_that_were_recorded_are_judged_beside_bots_and_teach_the_animat(self):
        self.serve({"kind": "play", "level": "hall.txt"}, game="walk")
        walker = Participant(self.server)
        walker.send(0, [600, 1, 0, 0, 0, 0, 0])
        walker.step()
        self.assertIn("1 recorded trail", self.ok("navigate", "hall.txt", "--runs", 1, "--people", "study.db"))
        self.write_json("judge.json", {"title": "A test", "consent": "Agree?", "game": "walk", "steps": [
            {"kind": "judge", "level": "hall.txt", "bots": ["animat", "reynolds"], "each": 1}]})
        judge = Participant(self.start("judge.json", "--db", "judge.db", "--people", "study.db"))
        for _ in range(3):
            self.assertNotRegex(json.dumps(judge.task), "animat|reynolds")
            judge.step(realism=3, person=True)
        self.ok("export", "--db", "judge.db", "-o", "out")
        self.assertEqual(sorted(row["kind"] for row in table(self.read("out/judgements.csv"))),
                         ["animat", "person", "reynolds"])

    def test_the_shipped_studies_open(self):
        for name in ("walk", "judge"):
            self.assertIn("participant", Participant(self.start(TRIALS / f"{name}.json", "--db", f"{name}.db")).task)


if __name__ == "__main__":
    main()
