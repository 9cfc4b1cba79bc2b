"""Rows that sum up a table are no data, for any command that reads one."""

import json

from harness import RING, ROUND, Case, main, walk

HEAD = "name,time,deaths\n"
ROWS = "ann,10,1\nbo,14,2\ncy,30,6\ndi,34,3\n"
FEET = ["Total,88,12\n", "TOTAL:,88,\n", "Grand Total,88,12\n", ",88,12\n", ",22,3\n", "all,88,12\n",
        "Average,22,3\nMedian,22,2.5\nMin,10,1\nMax,34,6\n", "Summe,88,12\n\n", "Max,34,6\n"]


class Totals(Case):
    def result(self, command, text, *flags):
        return self.ok(command, self.write("table.csv", text), *flags)

    def test_a_foot_of_totals_changes_nothing(self):
        for command in ["cluster", "project", "stats"]:
            clean = self.result(command, HEAD + ROWS, "--csv")
            for foot in FEET:
                with self.subTest(command=command, foot=foot):
                    self.assertEqual(self.result(command, HEAD + ROWS + foot, "--csv"), clean)
                    self.assertIn("sum up others", self.warnings)

    def test_nor_do_subtotals_or_a_total_on_top(self):
        clean = self.result("cluster", HEAD + ROWS, "--csv")
        for rows in ["Total,88,12\n" + ROWS, ROWS.replace("cy", "Red Total,24,3\ncy") + "Blue Total,64,9\n",
                     ROWS.replace("cy", "Mean,12,1.5\ncy") + "Mean,32,4.5\n"]:
            self.assertEqual(self.result("cluster", HEAD + rows, "--csv"), clean)

    def test_nor_does_a_bare_sum_under_columns_of_numbers(self):
        text = "old,new\n10,1\n14,2\n30,6\n34,3\n"
        for command in ["cluster", "stats"]:
            for foot in ["88,12\n", "Total,12\n"]:
                self.assertEqual(self.result(command, text + foot, "--csv"), self.result(command, text, "--csv"))

    def test_a_total_is_no_third_group(self):
        text = "group,time\nold,10\nold,14\nnew,30\nnew,34\n"
        self.assertEqual(self.result("stats", text + "Total,88\n", "--csv"), self.result("stats", text, "--csv"))

    def test_players_and_groups_with_such_names_are_data(self):
        for rows in ["Expert,10\nExpert,14\nAverage,12\nAverage,34\n",
                     "Average,30\nExpert,10\nExpert,14\nAverage,12\n"]:
            [test] = json.loads(self.result("stats", "group,time\n" + rows, "--json"))["tests"]
            self.assertEqual((test["n_a"], test["n_b"], self.warnings), (2, 2, ""))
        self.assertEqual(len(self.result("project", HEAD + ROWS + "Max,31,2\n", "--csv").splitlines()), 6)

    def test_a_total_in_the_surveys_is_no_player(self):
        self.write("levels/ring.txt", RING)
        self.write_runs("r.csv", walk("a", "ann", "ring", ROUND) + walk("b", "Mean", "ring", ROUND, 0.6))
        surveys = []
        for foot in ["", ",Total,7\n", "Average,,3.5\n"]:
            self.write("s.csv", "day,player,fun\n1,ann,3\n1,Mean,4\n" + foot)
            self.ok("styles", "r.csv", "--levels", "levels", "--surveys", "s.csv", "-o", "out")
            surveys.append((self.summary()["surveys"], self.read("out/surveys.csv")))
        self.assertEqual(surveys[1:], surveys[:1] * 2)
        self.assertIn("have answers for 2 runs", self.read("out/report.html"))


if __name__ == "__main__":
    main()
