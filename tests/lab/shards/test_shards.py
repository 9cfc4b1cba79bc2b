"""--shard and merge: the same bytes as one machine, and a name for each shard that is wrong."""

import json
import os
import re
import shutil
import struct
import zlib
from pathlib import Path

from harness import DIRECT, MUSEUM, RING, ROUND, linux_only, main, walk
from programs import CHASER, IDLER, ProgramCase
from serving import PLAY, Participant, Served

LEVELS = Path("examples/levels").resolve()


class Sharded(ProgramCase, Served):
    def shards(self, count, *words, only=None):
        for number in only or range(1, count + 1):
            self.ok(*words, "--shard", f"{number}/{count}", "--threads", 1 + number % 2, "-o", f"shards/{number}")

    def files(self, folder):
        """A league's estimate is of the clock."""
        return {str(path.relative_to(self.folder / folder)): re.sub(rb'"estimated_seconds".*', b"", path.read_bytes())
                for path in (self.folder / folder).rglob("*") if path.is_file() and path.suffix != ".db"}

    def assert_same(self, first, second):
        ours, theirs = self.files(first), self.files(second)
        self.assertEqual(sorted(ours), sorted(theirs))
        self.assertGreater(len(ours), 1)
        self.assertEqual([name for name in ours if ours[name] != theirs[name]], [])

    def check(self, count, *words, inputs=()):
        """The merge must not need the inputs."""
        self.ok(*words, "-o", "whole")
        self.shards(count, *words)
        for name in inputs:
            (shutil.rmtree if (self.folder / name).is_dir() else os.remove)(self.folder / name)
        self.ok("merge", *[f"shards/{number}" for number in range(count, 0, -1)], "-o", "merged")
        self.assert_same("whole", "merged")

    def record(self):
        self.write("levels/ring.txt", RING)
        self.write_runs("people/a.csv", [row for i in range(8) for row in
                                         walk(f"r{i}", f"p{i}", "ring", [ROUND, DIRECT][i % 2], 0.4 + i / 20)])


class Playtests(Sharded):
    def test_levels_with_keys_sidecars_and_whole_paths(self):
        shutil.copytree(LEVELS, self.folder / "my levels")
        self.write_json("rules.json", {"speed": 6})
        self.check(3, "playtest", "my levels/../my levels/keep.tmx", self.folder / "my levels/tutorial.txt",
                   "--rules", f"../{self.folder.name}/rules.json", "--runs", 20, "--seed", 5,
                   inputs=["my levels", "rules.json"])

    def test_more_shards_than_runs(self):
        self.check(4, "playtest", MUSEUM, "--runs", 2, "--bot", "classic")

    def test_bots_that_are_fitted_to_people(self):
        self.record()
        self.check(2, "playtest", self.write("new.txt", "S...#\n.#..T\n"), "--people", "people", "--levels", "levels",
                   "--prior", "none", "--runs", 10, inputs=["people", "levels", "new.txt"])

    def test_people_in_the_database_of_a_study_that_is_running(self):
        self.serve(PLAY)
        for idle in range(3):
            Participant(self.server).walk_east(idle)
        self.check(2, "playtest", "hall.txt", "--people", "study.db", "--runs", 6)

    def test_checks_apply_to_the_whole(self):
        self.shards(2, "playtest", MUSEUM, "--runs", 4, "--require", "median_time<1")
        done = self.attempt("merge", "shards", "-o", "out", "--json")
        self.assertEqual(done.returncode, 3)
        self.assertIn("median_time<1", done.stderr)
        self.assertEqual(json.loads(done.stdout), self.summary())

    @linux_only("Wine keeps a folder of its own in TMPDIR")
    def test_a_merge_replaces_no_input_and_leaves_no_copy(self):
        self.record()
        shutil.move(self.folder / "people/a.csv", self.folder / "runs.csv")
        self.shards(1, "playtest", "levels/ring.txt", "--people", "runs.csv", "--bot", "animat", "--runs", 2)
        (self.folder / "scratch").mkdir()
        self.refused(["merge", "shards", "-o", "."], "runs.csv: is an input",
                     env={**os.environ, "TMPDIR": str(self.folder / "scratch")})


class Faults(Sharded):
    def setUp(self):
        super().setUp()
        self.job = ["playtest", self.write("ring.txt", RING), "--runs", 12]
        self.merge = ["merge", "shards", "-o", "out"]

    def test_missing_shards_are_listed_as_slurm_takes_them(self):
        self.shards(7, *self.job, only=[2, 6])
        self.refused(self.merge, "shards 1,3-5,7 of 7 are missing")
        self.shards(7, *self.job, only=[1, 3, 4, 7])
        self.refused(["merge", *[f"shards/{n}" for n in range(1, 8)], "-o", "out"],
                     "shard 5 of 7 is missing", "shards/5 holds none")
        self.refused(["merge", "ring.txt", "-o", "out"], "ring.txt: holds no shard")

    def test_a_repeated_shard_is_named_with_both_its_places(self):
        self.shards(2, *self.job)
        shutil.copytree(self.folder / "shards/2", self.folder / "again")
        self.refused([*self.merge, "again"], "shard 2 of 2 is repeated", "again/", "shards/2/")

    def test_the_odd_one_out_is_named_with_what_differs(self):
        self.shards(3, *self.job)
        for count, words, cause in [(3, [*self.job, "--seed", 2], "it has --seed 2, and shard 3"),
                                    (3, self.job[:2], "it has no --runs"),
                                    (4, self.job, "it has --shard I/4"),
                                    (3, ["sweep", "ring.txt", "--vary", "pace=1"], "the command sweep"),
                                    (3, [*self.job, MUSEUM], "the file museum.txt")]:
            shutil.rmtree(self.folder / "shards/1")
            self.shards(count, *words, only=[1])
            self.refused(self.merge, f"shards/1/1-of-{count}.shard: shard 1 does not match", cause)
        self.write("ring.txt", RING.replace("S.", ".S"))
        self.shards(3, *self.job, only=[1])
        self.refused(self.merge, "shard 1 does not match", "version of the file ring.txt")

    def test_shards_can_share_a_folder(self):
        for number in 1, 2:
            self.ok(*self.job, "--shard", f"{number}/2", "-o", "shards")
        self.ok(*self.merge)

    def test_where_the_files_lay_is_no_mismatch(self):
        self.shards(2, *self.job, only=[1])
        self.shards(2, "playtest", "--runs", 12, self.write("elsewhere/ring.txt", RING), "-q", only=[2])
        self.ok(*self.merge)

    def test_a_damaged_shard_is_named(self):
        self.shards(2, *self.job)
        path = self.folder / "shards/2/2-of-2.shard"
        whole = path.read_bytes()
        for damaged in [whole[:-9], whole[:-50] + bytes([whole[-50] ^ 1]) + whole[-49:]]:
            path.write_bytes(damaged)
            self.refused(self.merge, "shard 2 is damaged")
        path.write_bytes(b"")
        self.refused(self.merge, "shards/2/2-of-2.shard: is not a shard")

    def edit(self, old, new):
        path = self.folder / "shards/1/1-of-1.shard"
        edited = re.sub(old, new, path.read_bytes()[:-4], count=1)
        path.write_bytes(edited + struct.pack("=I", zlib.crc32(edited)))

    def test_shards_of_another_build_or_release_are_refused(self):
        for job in self.job, ["sweep", "ring.txt", "--vary", "pace=1"]:
            self.shards(1, *job, "--seed", 3)
            self.edit(rb'"seed","3"', b'"seed","4"')
            self.refused(self.merge, "shard 1 played otherwise")
        self.edit(rb'"release":"[^"]*"', b'"release":"0.0.1"')
        self.refused(self.merge, "release 0.0.1")

    def test_what_depends_on_earlier_results_refuses_a_shard(self):
        for line in ["league b --schedule ladder", "league b --schedule divisions", "league b --schedule rating",
                     "league b --budget 8h", "sweep a --people p --search anneal",
                     "sweep a --people p --search explore"]:
            self.refused([*line.split(), "--shard", "1/2", "-o", "out"], "--shard needs", "earlier results", status=2)
        for shard in ["0/2", "3/2", "1", "1/0", "1.5/2", "a/b", "1/2/3", "1/99999"]:
            self.refused([*self.job, "-o", "out", "--shard", shard], "is not I/N", status=2)

    @linux_only("needs /dev/stdin")
    def test_a_pipe_is_refused(self):
        self.refused([*self.job, "--rules", "/dev/stdin", "--shard", "1/2", "-o", "out"], "pipe", input="{}")


class Sweeps(Sharded):
    def test_a_grid(self):
        self.check(3, "sweep", self.write("ring.txt", RING), "--vary", "pace=0.3:1:4", "--vary", "wobble=0,20",
                   "--runs", 2, inputs=["ring.txt"])

    def test_a_grid_beside_people(self):
        self.record()
        self.check(2, "sweep", "levels/ring.txt", "--people", "people/a.csv", "--bot", "classic",
                   "--vary", "alpha=0:1:3", inputs=["people", "levels"])


class Leagues(Sharded):
    def setUp(self):
        super().setUp()
        self.python("bots/ann", CHASER % 0)
        self.script("bots/bob", "#!/bin/sh\necho my-words >&2; exit 1")
        self.write("bots/cat/build", "echo my-build; exit 1")
        self.job = ["league", "bots", *self.flags, *self.rules(turns=60), "--limits", "turn=5", "--with", "tactician",
                    "--with", "random"]

    def test_the_site_and_the_feedback(self):
        self.write("aliases.csv", "bot,alias\nann,Z\nbob,Y\ncat,X\n")
        self.check(5, *self.job, "--seed", 4, "--rounds", 2, "--aliases", "aliases.csv", inputs=["bots", "aliases.csv"])
        self.assert_same("whole-private", "merged-private")
        self.ok("replay", "merged-private/league.db", "--run", 1, "-o", "match.html")
        self.assertRegex(self.read("match.html"), r"the bot \w+ \(blue\) against the bot \w+")
        self.assertIn("my-words", self.read("merged-private/feedback/bob.txt"))
        self.assertIn("my-build", self.read("merged-private/feedback/cat.txt"))
        self.assertEqual(sorted(path.name for path in (self.folder / "shards").iterdir()), list("12345"))

    def test_a_second_night_plays_only_what_is_new(self):
        self.check(2, *self.job, "--seed", 4)
        self.assertEqual(self.summary("merged")["played"], 12)
        self.python("bots/ann", CHASER % 0 + "\n    # Changed.")
        self.ok(*self.job, "-o", "whole")
        self.shards(2, *self.job, "--private", "merged-private")
        done = self.attempt("merge", "shards", "-o", "afresh")
        self.assertIn("give merge that folder as --private", done.stderr)
        self.assertEqual(list(self.folder.glob("afresh*")), [])
        self.ok("merge", "shards", "-o", "merged")
        self.assertEqual(self.summary("merged")["played"], 6)
        self.assert_same("whole", "merged")
        self.assertEqual(json.loads(self.ok(*self.job, "-o", "merged", "--json"))["played"], 0)

    def test_a_merge_publishes_no_secret_and_replaces_no_input(self):
        self.write("public/standings.csv", "bot,alias\nann,Z\n")
        self.shards(1, *self.job, "--aliases", self.folder / "public/standings.csv")
        self.refused(["merge", "shards", "-o", "shards"], "1-of-1.shard lies within")
        self.refused(["merge", "shards", "-o", "bots"], "bots lies within")
        self.refused(["merge", "shards", "-o", "public"], "standings.csv: is an input")

    def test_forgetting_the_private_folder_does_not_publish_real_names(self):
        self.ok(*self.job, "-o", "site", "--private", "grades", "--aliases", "auto")
        self.shards(1, *self.job, "--private", "grades")
        self.refused(["merge", "shards", "-o", "site"], "site is a league's site", "--private")
        self.refused([*self.job, "-o", "site"], "site is a league's site", "--private")
        self.refused(["merge", "shards", "-o", "new"], "the shards read a league's database")
        self.ok("merge", "shards", "-o", "site", "--private", "grades")
        self.assertNotIn("ann,", self.read("site/standings.csv"))

    def test_old_shards_do_not_take_a_league_back(self):
        self.shards(1, *self.job)
        for _ in range(2):
            self.ok("merge", "shards", "-o", "site")
        self.ok(*self.job, "--with", "chaser", "-o", "site")
        self.refused(["merge", "shards", "-o", "site", "-q"], "a later night")
        self.assertIn("chaser", self.read("site/standings.csv"))

    def test_the_shards_of_a_new_league_agree_on_a_seed_and_the_merge_keeps_it(self):
        self.python("bots/Jane_Doe", CHASER % 0.5)
        self.shards(2, *self.job)
        self.ok("merge", "shards", "-o", "site")
        self.assertNotIn("Jane", str(self.files("site")))
        self.assertEqual(json.loads(self.ok(*self.job, "-o", "site", "--json"))["played"], 0)

    def test_a_shard_that_missed_the_seed_in_the_database_is_named(self):
        self.ok(*self.job, "-o", "site")
        self.shards(3, *self.job, "--private", "site-private", only=[1, 2])
        self.shards(3, *self.job, only=[3])
        self.refused(["merge", "shards", "-o", "site"], "shard 3 does not match", "no league's database")

    def test_a_machine_that_cannot_run_a_bot_does_not_cost_it_matches(self):
        self.script("bots/dan", f"exec sh {self.folder}/language/idle")
        self.job += ["--mount", "language"]
        (self.folder / "language").mkdir()
        self.shards(2, *self.job, only=[2])
        self.write("language/idle", IDLER)
        self.shards(2, *self.job, only=[1])
        self.refused(["merge", "shards", "-o", "site", "-q"], "dan plays in shard 1", "run shard 2 again")
        self.shards(2, *self.job, only=[2])
        self.ok("merge", "shards", "-o", "site")

    def test_a_bot_that_changed_between_shards_is_named(self):
        self.shards(2, *self.job, only=[1])
        self.python("bots/ann", CHASER % 0.5)
        self.shards(2, *self.job, only=[2])
        self.refused(["merge", "shards", "-o", "site"], "version of the bot ann")


if __name__ == "__main__":
    main()
