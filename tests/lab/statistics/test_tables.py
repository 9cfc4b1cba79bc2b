"""understudy cluster and understudy project."""

import json
import random
from pathlib import Path

from harness import Case, main, table

SCIPY = json.loads(Path("tests/reference/scipy.json").read_text())["clustering"]


class Tables(Case):
    def numbers(self, rows, name="table.csv", header="x,y,z"):
        return self.write(name, "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n")

    def test_the_merges_are_scipys(self):
        for method, expected in SCIPY["merges"].items():
            merges = table(self.ok("cluster", self.numbers(SCIPY["rows"]), "--method", method, "--csv"))
            self.assertEqual([[int(m[key]) for key in ("a", "b", "size")] for m in merges],
                             [[a, b, size] for a, b, _, size in expected])
            for merge, row in zip(merges, expected):
                self.assertAlmostEqual(float(merge["height"]), row[2], places=9)

    def test_each_cut_finds_three_blobs_and_thousands_make_a_small_report(self):
        chance = random.Random(1)
        self.numbers([[chance.gauss(12 * (i % 3 == axis), 1) for axis in range(3)] for i in range(3000)])
        for cut in ["knee", "silhouette", "dynamic", 3]:
            self.ok("cluster", "table.csv", "--cut", cut, "-o", "out")
            rows = table(self.read("out/clusters.csv"))
            self.assertEqual([row["cluster"] for row in rows], ["1", "2", "3"] * 1000)
            self.assertEqual(sum(int(row["is_clustroid"]) for row in rows), 3)
        self.assertLess(self.read("out/report.html").count('class="branch"'), 100)

    def test_tables_as_people_keep_them(self):
        expected = self.ok("cluster", self.numbers([[1.5, 2], [3, 4.25], [9, 9]], header="x,y"))
        for text in ["x;y\r\n1,5;2\r\n3;4,25\r\n9;9", "\ufeffA title\n\nx\ty\n1.5\t2\n3\t4.25\n9\t9\n",
                     ",x,y\n7,1.5,2\n8,3,4.25\n9,9,9\n", '"x","kind","y"\n1.5,"a, b",2\n3,c,4.25\n9,d,9\n']:
            self.assertEqual(self.ok("cluster", self.write("other.csv", text)), expected, text)
        self.numbers([[1.5, 70, 2], [3, 0, 4.25], [9, "", 9]])
        self.assertEqual(self.ok("cluster", "table.csv", "--use", "x,z"), expected)

    def test_distances_are_known_however_they_were_saved(self):
        for text in ["a,b,c\n0,1,5\n1,0,3\n5,3,0\n", "0,1,2\n0,1,5\n1,0,3\n5,3,0\n",
                     "run,1.1,1.2,1.3\n1.1,1e-16,1,5\n1.2,1,0,3\n1.3,5,3,0\n"]:
            self.assertEqual(self.attempt("cluster", "-", input=text).stdout, "a,b,height,size\n0,1,1,2\n2,3,4,3\n")

    def test_a_cut_prints_the_groups_and_ids_are_no_data(self):
        self.numbers([[0, 100], [1, 5000], [9, 101]], header="x,Run ID")
        self.assertEqual([(row["row"], row["cluster"]) for row in table(self.ok("cluster", "table.csv", "--cut", 2))],
                         [("100", "1"), ("5000", "1"), ("101", "2")])

    def test_normalising_evens_out_the_columns(self):
        self.numbers([[0, 0], [1000, 1]], header="x,y")
        self.assertAlmostEqual(float(table(self.ok("cluster", "table.csv", "--normalise"))[0]["height"]), 2 ** 0.5)

    def test_bad_tables_are_refused_at_their_line(self):
        for text, causes in [("x,y\n1,2\n3,nan\n", ["bad.csv:3", "y is"]), ("x,y\n1,2\n3\n", ["bad.csv:3"]),
                             ("x,y\n", ["no rows"]), ("1,2\n3,4\n", ["header"]), ("x,y\na,b\n", ["no column"]),
                             ("x,y\n1,2\n1e300,2\n", ["bad.csv:3"]), (",a,b\na,0,1\nb,2,0\n", ["both ways"])]:
            with self.subTest(text):
                self.refused(["cluster", self.write("bad.csv", text), "-o", "out"], *causes)
        self.refused(["cluster", self.numbers([[i] for i in range(4)], header="x"), "--cut", 5], "only 4 rows")

    def test_rows_beside_are_projected_and_change_nothing(self):
        self.numbers([[-1, -1, 5], [0, 0, 5], [1, 1, 5]])
        alone = table(self.ok("project", "table.csv"))
        both = table(self.ok("project", "table.csv", "--beside", self.numbers([[99, 30, 30]], "bots.csv", "z,x,y"),
                             "-o", "out", "--csv"))
        self.assertEqual(both[:3], alone)
        self.assertEqual(both[3]["fitted"], "0")
        self.assertAlmostEqual(float(both[3]["pc1"]), 30 * 2 ** 0.5, places=5)
        self.assertAlmostEqual(self.summary()["pca"]["variance_shares"][0], 1)
        self.refused(["project", "table.csv", "--beside", self.numbers([[1]], "bots.csv", "w")], "--use")

    def test_names_stay_text(self):
        self.write("table.csv", 'name,<i>x</i>\n<b>a</b>,1\n=1+1,2\n')
        self.ok("cluster", "table.csv", "-o", "out")
        self.assertNotRegex(self.read("out/report.html"), "<b>a|<i>x")
        self.assertIn("\n'=1+1,", self.read("out/clusters.csv"))


if __name__ == "__main__":
    main()
