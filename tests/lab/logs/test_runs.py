"""understudy runs."""

import json

from harness import HEADER, RING, ROUND, Case, main, table, walk

CLEAN = f"{HEADER}\na,ann,ring,0,0.5,0.5\na,ann,ring,1.5,3.25,0.5\nb,bo,ring,0,0.5,0.5\n"


def result(**changes):
    return json.dumps({"position": ["4,2", "4,3"], "rotationY": [0.0, 359.86], "time": 99.5,
                       "mapName": "ring.map", "ip": "P1", "os": "Windows 10", **changes})


class Runs(Case):
    def test_a_result_file_gives_row_then_column_and_a_sample_a_second(self):
        self.assertEqual(self.ok("runs", self.write("Result7t.txt", result())),
                         f"{HEADER},finished,heading\nResult7t,P1,ring,0,2.5,4.5,1,0\n"
                         "Result7t,P1,ring,1,3.5,4.5,1,359.86\n")

    def test_addresses_in_result_files_become_pseudonyms(self):
        for i, address in enumerate(["192.0.2.7", "2001:db8::1", "192.0.2.7"]):
            self.write(f"logs/{i}.json", result(ip=address))
        players = [row["player"] for row in table(self.ok("runs", "logs"))]
        self.assertEqual(players[::2], ["player-1", "player-2", "player-1"])

    def test_a_folder_is_read_in_order_and_namesakes_stay_apart(self):
        for name, text in [("1.csv", CLEAN), ("2.csv", CLEAN), ("ring.txt", RING), ("x.png", b"\0")]:
            self.write(f"logs/{name}", text)
        names = [row["run"] for row in table(self.ok("runs", "logs", "logs/1.csv"))]
        self.assertEqual(names, ["a", "a", "b", "a (2)", "a (2)", "b (2)"])
        self.assertIn("passed over 2 files", self.warnings)
        self.assertIn("named twice", self.warnings)

    def test_levels_let_it_work_out_which_runs_finished(self):
        self.write("levels/ring.map.txt", RING)
        rows = table(self.ok("runs", self.write("r.csv", CLEAN), "--levels", "levels"))
        self.assertEqual([row["finished"] for row in rows], ["1", "1", "0"])
        self.assertIn("1 of 2 runs end short of a target", self.warnings)

    def test_it_samples_afresh_by_time_or_distance(self):
        self.write_runs("r.csv", walk("a", "p", "ring", ROUND[:5]))
        for option, step, ys in [("--sample-time", 1, "0.5 2.5 4.5"),
                                 ("--sample-distance", 1.5, "0.5 2 3.5 4.5")]:
            rows = table(self.ok("runs", "r.csv", option, step))
            self.assertEqual([row["y"] for row in rows], ys.split())

    def test_faults_are_named_with_their_line(self):
        start = f"{HEADER}\na,p,ring,1,0.5,0.5\n"
        cases = [(start + "a,p,ring,0.5,1,1\n", 'r.csv:3: run "a" goes back in time'),
                 (start + "\na,p,ring,2,NaN,1\n", 'r.csv:4: x is "NaN"'),
                 (start + "a,p,ring,inf,1,1\n", 't is "inf"'),
                 (start + "a,p,ring,2,1e300,1\n", "off any level"),
                 (start + "a,p,ring,2,,1\n", 'x is ""'),
                 (start + "a,p,ring,2,1\n", "5 cells"),
                 (start + "a,p,ring,2,5,1,25,2,5\n", "decimal commas"),
                 (start + '"a,p,ring,2,1,1\nmore\n', "r.csv:3: a quotation mark"),
                 (start + "b,,ring,2,1,1\n", "the player has no name"),
                 ("run,player,level,t,x\n", 'no column "y"'),
                 (f"{HEADER},x\n", "two columns could be x"),
                 (f"{HEADER},finished\na,p,ring,1,1,1,maybe\n", "must be 0 or 1"),
                 (f"{HEADER}\n", "holds no runs"),
                 ("", "holds no runs"),
                 (result(position=["1,2", "oops"]), "position 2"),
                 (result(position=[]), "not empty"),
                 (result(mapName=None), "mapName"),
                 (result()[:-9], "not valid JSON"),
                 ('{"position":' + "[" * 100, "nested more than 64")]
        for text, cause in cases:
            with self.subTest(cause):
                self.refused(["runs", self.write("r.csv", text)], cause)

    def test_runs_must_lie_on_their_level(self):
        self.write("levels/ring.txt", RING)
        words = ["runs", "r.csv", "--levels", "levels"]
        self.write_runs("r.csv", walk("a", "p", "ring", [(0, 0), (0, 5)]))
        self.refused(words, "r.csv:3", "off the level")
        self.write_runs("r.csv", walk("a", "p", "ring", [(0, 0), (1, 1), (2, 2)]))
        self.refused(words, "r.csv:3", "lie in walls")
        self.write_runs("r.csv", walk("a", "p", "../outside", ROUND))
        self.write("outside.txt", RING)
        self.refused(words, "which is not in levels")
        self.write_runs("r.csv", walk("a", "p", "ring", ROUND + [(3, 1)]))
        self.ok(*words)
        self.assertIn("1 of 25 samples", self.warnings)

    def test_an_output_file_holds_what_is_printed_and_replaces_no_input(self):
        self.write("log.csv", "t,x,y\n0,1,1\n1,2,1\n")
        self.assertEqual(self.ok("runs", "log.csv", "-o", "table.csv"), "")
        self.assertEqual(self.read("table.csv"), self.ok("runs", "log.csv"))
        self.refused(["runs", "log.csv", "-o", "log.csv"], "is an input")


if __name__ == "__main__":
    main()
