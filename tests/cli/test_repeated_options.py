"""An option that may be repeated obeys each of its values, in every command that takes it. All runs are scripted."""

import itertools
import json
import re
from pathlib import Path

from harness import DIRECT, RING, ROUND, main, table, walk
from imitating import BEND
from programs import ProgramCase, can_sandbox
from serving import PLAY, Participant, Served

OF_LEVELS = ["--walls", "--floor", "--bridges", "--object", "--target"]
BOTS = ["--runs", 2, "-o", "out"]
RECORDED = ["hall.csv", "--levels", "hall.tmj"]
READERS = {"level": ["hall.tmj"], "route": ["hall.tmj"], "check": ["hall.tmj"], "playtest": ["hall.tmj", *BOTS],
           "compare": ["hall.tmj", "hall.tmj", *BOTS], "sweep": ["hall.tmj", "--vary", "pace=1,0.5", *BOTS],
           "navigate": ["hall.tmj", "--explore", 1, *BOTS], "runs": RECORDED, "distance": RECORDED,
           "fit": [*RECORDED, "-o", "cast.json"], "styles": [*RECORDED, "-o", "out"],
           "hmm": [*RECORDED, "--states", 2, "-o", "out"], "replay": [*RECORDED, "--run", "r0", "-o", "run.html"]}
TRIED = {"--people": "playtest sweep navigate serve", "--beside": "styles hmm", "--level": "imitate",
         "--map": "navigate", "--with": "league",
         "--mount": "match league evolve", "--require": "playtest compare", "--vary": "sweep",
         **{option: " ".join(READERS) for option in OF_LEVELS}}

# Each layer and object of the map, and so each value below, makes a difference to the level.
LAYERS = {"North": ["xxxxxxx", "xxxxxxx", "......."], "South": [".......", ".......", "xxxxxx."],
          "Rocks": [".xx....", ".......", "......."], "Trees": [".......", ".......", "...xx.."],
          "Plank": [".x.....", ".......", "......."], "Log": [".......", ".......", "....x.."]}
VALUES = {"--floor": ["North", "South"], "--walls": ["Rocks", "Trees"], "--bridges": ["Plank", "Log"],
          "--object": ["Ann=start", "Flag=target"], "--target": ["6,0", "5,2"]}
LEVEL = "..#...T\nS.....T\n...#.T#\n"


def each(option, values):
    return [word for value in values for word in (option, value)]


class List(Served):
    def test_every_option_that_can_be_given_twice_is_tried_here(self):
        found = {}
        for command in re.findall(r"^  (?!help)(\w+) ", self.ok("help").split("Games:")[0], re.M):
            unwrapped = re.sub(r"\n {9,}", " ", self.ok("help", command))
            for option, words in re.findall(r"^  (--\S+) +(.*)", unwrapped, re.M):
                if re.search("repeated|times$", words) or option in [*OF_LEVELS, "--require"]:
                    found.setdefault(option, set()).add(command)
        self.assertEqual(found, {option: set(commands.split()) for option, commands in TRIED.items()})

    def test_what_takes_one_value_refuses_a_second(self):
        self.write("ring.txt", RING)
        self.write_runs("runs.csv", walk("r", "script", "ring", DIRECT))
        self.write("matches.csv", "x,y,z\nAnn,Bob,Cy\n")
        playtest = ["playtest", "ring.txt", *BOTS]
        for words in [[*playtest, "--runs", 3], ["level", "ring.txt", "--start", "0,0", "--start", "1,0"],
                      ["level", "ring.txt", "--object", "Flag=target", "--object", "flag=exit"],
                      ["project", "runs.csv", "--beside", "runs.csv", "--beside", "runs.csv"],
                      [*playtest, "--bot", "persona:pace=1,PACE=0.5"],
                      ["match", "soccer", "--limits", "turn=1,turn=2"],
                      ["match", "hockey", "--players", "novice:speed=1,speed=2,novice"],
                      ["evolve", "functions", "--genetic", "population=20, population=30"],
                      ["rate", "matches.csv", "--method", "elo:k=10,k=20"],
                      ["rate", "matches.csv", "--columns", "winner=x,loser=y,loser=z"],
                      ["runs", "runs.csv", "--columns", "x=x,x=y"],
                      ["sweep", "ring.txt", "--vary", "pace=1,0.5", "--vary", "pace=0.7,0.8", *BOTS]]:
            with self.subTest(words):
                done = self.attempt(*words)
                self.assertIn(done.returncode, [1, 2])
                self.assertIn("twice", done.stderr)


class Levels(Served):
    def setUp(self):
        super().setUp()
        layers = [{"type": "tilelayer", "name": name, "width": 7, "height": 3,
                   "data": [int(cell == "x") for cell in "".join(rows)]} for name, rows in LAYERS.items()]
        things = [{"id": i + 1, "name": name, "x": x, "y": 1.5 * 8, "point": True}
                  for i, (name, x) in enumerate([("Ann", 4), ("Flag", 52)])]
        self.write_json("hall.tmj", {
            "type": "map", "orientation": "orthogonal", "width": 7, "height": 3, "tilewidth": 8, "tileheight": 8,
            "tilesets": [], "layers": [*layers, {"type": "objectgroup", "name": "Things", "objects": things}]})
        path = [(x, 1) for x in range(7)] + [(6, 0), (5, 0), (5, 1), (5, 2)]
        self.write_runs("hall.csv", [row for i in range(4)
                                     for row in walk(f"r{i}", f"script-{i}", "hall", path, 0.5 + i / 10)])

    def words(self, **other):
        return [word for option, values in VALUES.items() for word in each(option, other.get(option[2:], values))]

    def test_a_level_has_all_that_each_value_adds(self):
        self.assertEqual(self.ok("level", "hall.tmj", *self.words()), LEVEL)

    def results(self, command, words):
        """What it prints, and all that it writes."""
        before = set(self.folder.rglob("*"))
        done = self.attempt(command, *READERS[command], *words, "-q")
        made = {path: path.read_bytes() for path in set(self.folder.rglob("*")) - before if path.is_file()}
        for path in made:
            path.unlink()
        return done.returncode, done.stdout, made

    def test_each_command_takes_them_as_it_takes_lists_in_a_levels_choices(self):
        found = {command: self.results(command, self.words()) for command in READERS}
        self.write_json("hall.level.json", {
            "floor": ["North", "South"], "walls": ["Rocks", "Trees"], "bridges": ["Plank", "Log"],
            "objects": {"Ann": "start", "Flag": "target"}, "targets": [[6, 0], [5, 2]]})
        for command in READERS:
            with self.subTest(command):
                self.assertEqual(found[command][0], 0)
                self.assertEqual(found[command], self.results(command, []))

    def test_no_command_misses_a_bad_first_value_or_a_bad_last(self):
        bad = {"--walls": "Absent", "--floor": "Absent", "--bridges": "Absent", "--target": "70,9"}
        for (command, words), (option, wrong) in itertools.product(READERS.items(), bad.items()):
            for given in [wrong, *VALUES[option]], [*VALUES[option], wrong]:
                done = self.attempt(command, *words, *self.words(**{option[2:]: given}))
                self.assertEqual(done.returncode, 1, (command, given))
                self.assertRegex(done.stderr, "Absent|70")


class Runs(Served):
    def setUp(self):
        super().setUp()
        self.write("ring.txt", RING)
        for name in "abc":
            self.write_runs(f"{name}.csv", [
                row for i in range(3)
                for row in walk(f"{name}{i}", f"script-{name}{i}", "ring", [ROUND, DIRECT][i % 2], 0.5 + i / 10)])
        self.write("ab.csv", self.read("a.csv") + self.read("b.csv").partition("\n")[2])

    def test_two_files_give_what_one_file_of_both_gives(self):
        cast = ["--cast", Path("assets/cast.json").resolve()]
        for option, words in [("--people", ["playtest", "ring.txt", *cast, "--runs", 2]),
                              ("--people", ["sweep", "ring.txt", *cast, "--vary", "pace=1,0.5", "--runs", 2]),
                              ("--people", ["navigate", "ring.txt", "--runs", 1]),
                              ("--beside", ["styles", "c.csv", "--levels", "."]),
                              ("--beside", ["hmm", "c.csv", "--levels", ".", "--states", 2])]:
            with self.subTest(words[0]):
                two, joined, one = (self.ok(*words, *each(option, files), "-o", words[0], "--json")
                                    for files in (["a.csv", "b.csv"], ["ab.csv"], ["a.csv"]))
                self.assertEqual(two, joined)
                self.assertNotEqual(two, one)

    def judged(self, step, *files):
        """The people's runs that one judge is shown."""
        self.write_study({"kind": "judge", **step})
        judge = Participant(self.start("study.json", "--db", "judging.db", *each("--people", files)))
        while judge.task["step"]["kind"] == "judge":
            judge.step(realism=3, person=True)
        self.ok("export", "--db", "judging.db", "-o", "out")
        return sorted(row["source"] for row in table(self.read("out/judgements.csv")) if row["kind"] == "person")

    def test_the_runs_of_every_file_are_judged(self):
        self.assertEqual(self.judged({"level": "ring.txt", "each": 6}, "a.csv", "b.csv"), "a0 a1 a2 b0 b1 b2".split())

    def test_the_first_files_walks_do_not_crowd_out_the_seconds(self):
        self.write_study(PLAY, game="walk")
        runs = {}
        for name, count in ("a.db", 24), ("b.db", 12):
            server = self.start("study.json", "--db", name)
            for _ in range(count):
                walker = Participant(server)
                walker.send(0, [600, 1, 0, 0, 0, 0, 0])
                runs[f"{walker.name}-1"] = name
        step = {"game": "walk", "level": "hall.txt", "bots": ["reynolds"], "each": 24, "seconds": 1}
        shown = [runs[run] for run in self.judged(step, "a.db", "b.db", "./a.db")]
        self.assertEqual((shown.count("a.db"), shown.count("b.db")), (16, 8))


class Others(ProgramCase):
    def test_each_requirement_is_checked(self):
        self.write("ring.txt", RING)
        for words in ["playtest", "ring.txt"], ["compare", "ring.txt", "ring.txt"]:
            for checks, status in [("1e3 1e4", 0), ("0.01 1e4", 3), ("1e4 0.01", 3)]:
                done = self.attempt(*words, "--runs", 20, "-o", words[0],
                                    *each("--require", [f"mean_time<={limit}" for limit in checks.split()]))
                self.assertEqual(done.returncode, status, done.stderr)

    def test_each_range_is_swept(self):
        self.write("ring.txt", RING)
        self.ok("sweep", "ring.txt", "--vary", "pace=0.5,1", "--vary", "memory=30,90", *BOTS)
        self.assertEqual(sorted((row["pace"], row["memory"]) for row in table(self.read("out/settings.csv"))),
                         [("0.5", "30"), ("0.5", "90"), ("1", "30"), ("1", "90")])

    def test_each_maze_is_tried_or_too_many_are_refused(self):
        mazes = [self.write(f"m{i}.maze", BEND.replace("hole 3 2.6", f"hole 3 {2.6 + i / 1000}")) for i in range(41)]
        self.ok("match", "marble", "--level", mazes[0], "--games", 1, "-o", "out")
        words = ["imitate", "marble", "out/recordings.jsonl", "-o", "it.model"]
        self.refused([*words, *each("--level", mazes[1:])], "at most 40")
        trials = json.loads(self.ok(*words, *each("--level", mazes[1:3]), "--json"))["trials"]
        self.assertEqual([trial["name"] for trial in trials[:3]], ["m0", "m1", "m2"])

    def test_each_built_in_bot_is_entered(self):
        (self.folder / "bots").mkdir()
        self.ok("league", "bots", *each("--with", ["chaser", "random"]), "-o", "site")
        self.assertRegex(self.read("site-private/standings.csv"), "(?s)chaser.*random")

    def test_each_mounted_folder_can_be_read(self):
        if not can_sandbox():
            self.skipTest("UNDERSTUDY_NO_SANDBOX is set")
        notes = [self.folder / self.write(f"{name}/note", "") for name in ("one", "two")]
        bot = self.script("bots/a", "[ -f {} ] && [ -f {} ] && exit 42; exit 1".format(*notes))
        for words in (["match", "soccer", "--players", f"{bot},random", "--games", 1],
                      ["league", bot, "--check"], ["evolve", "functions", "--optimiser", bot]):
            done = self.attempt(*words, "--mount", "one", "--mount", "two")
            self.assertIn("status 42", done.stdout + done.stderr)


if __name__ == "__main__":
    main()
