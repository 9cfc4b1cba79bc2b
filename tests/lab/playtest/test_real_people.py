"""The recordings of Lazzaretti and Zhan (first-person), of Kryven and colleagues (maze-search), and of
Sharma and colleagues (wings)."""

import collections
import math

from harness import DATA, Case, main, table

FIRST_PERSON, MAZES = DATA / "playtests/first-person", DATA / "playtests/maze-search"
WINGS = DATA / "playtests/wings"


def adjusted_rand(labels):
    def pairs(keys):
        return sum(math.comb(count, 2) for count in collections.Counter(keys).values())

    first, second = (pairs(side) for side in zip(*labels))
    chance = first * second / math.comb(len(labels), 2)
    return (pairs(labels) - chance) / ((first + second) / 2 - chance)


class RealPeople(Case):
    def test_the_original_files_give_the_converted_levels_and_runs(self):
        for name in ("open1", "uffici1"):
            self.assertEqual(self.ok("level", FIRST_PERSON / f"original/{name}.map.txt"),
                             (FIRST_PERSON / f"levels/{name}.txt").read_text())
        ours, theirs = (sorted(table(text), key=lambda row: row["run"]) for text in (
            self.ok("runs", FIRST_PERSON / "original"), (FIRST_PERSON / "people.csv").read_text()))
        self.assertEqual(len(ours), len(theirs))
        for a, b in zip(ours, theirs):
            turn = float(a.pop("heading")) - float(b.pop("heading"))
            self.assertLess(abs(math.remainder(turn, 360)), 0.06)
            self.assertEqual(a, b)

    def test_runs_known_to_be_finished_are_worked_out_to_be(self):
        lines = (FIRST_PERSON / "people.csv").read_text().splitlines()
        bare = self.write("bare.csv", "\n".join(",".join(line.split(",")[:6]) for line in lines))
        for runs, folder in [(bare, FIRST_PERSON), (MAZES / "people.csv", MAZES)]:
            rows = table(self.ok("runs", runs, "--levels", folder / "levels",
                                 "--rules", folder / "rules.json"))
            self.assertEqual({row["finished"] for row in rows}, {"1"})

    def test_a_player_who_stood_and_then_ran_out_of_time_did_not_give_up(self):
        header, *lines = (WINGS / "people.csv").read_text().splitlines(True)
        self.write("one.csv", header + "".join(line for line in lines if line.startswith("p19-wings11,")))
        self.ok("styles", "one.csv", "--levels", WINGS / "levels", "--rules", WINGS / "rules.json",
                "--columns", "finished=", "-o", "out")
        self.assertEqual(float(table(self.read("out/styles.csv"))[0]["time"]), 180)
        self.assertNotIn("given up", self.warnings)

    def test_without_rules_the_runs_show_their_games_speed_and_time_limit(self):
        self.ok("runs", WINGS / "people.csv", "--levels", WINGS / "levels")
        self.assertRegex(self.warnings, r"(?s)runs: (4\.9|5|5\.1) cells/s.*runs: 180 s")

    def test_a_building_is_not_taken_for_its_mirror_image(self):
        header, *lines = (WINGS / "people.csv").read_text().splitlines(True)
        self.write("r.csv", header + "".join(line.replace(",wings11,", ",wings11_mirror,")
                                             for line in lines if ",wings11," in line))
        self.refused(["runs", "r.csv", "--levels", WINGS / "levels", "--rules", WINGS / "rules.json"], "--flip x")

    def test_maze_styles_are_not_the_levels(self):
        self.ok("styles", MAZES / "people.csv", "--levels", MAZES / "levels",
                "--rules", MAZES / "rules.json", "-o", "out")
        rows = table(self.read("out/styles.csv"))
        self.assertEqual((len(rows), len(table(self.read("out/players.csv")))), (4758, 119))
        # One giant style would pass the index and say nothing.
        self.assertLess(max(collections.Counter(row["style"] for row in rows).values()), 0.8 * 4758)
        index = adjusted_rand([(row["style"], row["level"]) for row in rows])
        self.assertLess(index, 0.1)
        self.assertAlmostEqual(self.summary()["styles"]["level_agreement"], index, 3)

    def test_a_playtest_from_the_first_person_recordings(self):
        self.ok("playtest", *(FIRST_PERSON / f"levels/{name}.txt" for name in ("open1", "uffici1")),
                "--people", FIRST_PERSON / "people.csv", "--rules", FIRST_PERSON / "rules.json", "-o", "out")
        summary = self.summary()
        self.assertEqual(summary["styles"]["verdict"], "thin")
        # The middle run of nine, and the second of four, by their numbers of samples.
        self.assertEqual([(level["people"]["runs"], level["people"]["seconds_by"]["50%"])
                          for level in summary["levels"]], [(9, 127), (4, 351)])
        for level in summary["levels"]:
            ratio = level["bots"]["seconds_by"]["50%"] / level["people"]["seconds_by"]["50%"]
            self.assertTrue(0.5 < ratio < 2, ratio)
        self.assertEqual((summary["trust"]["left_out"], summary["trust"]["runs"]), ("levels", 13))


if __name__ == "__main__":
    main(needs_data=True)
