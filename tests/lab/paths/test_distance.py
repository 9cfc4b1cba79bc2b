"""understudy distance, and its matrix going on to cluster."""

import csv
import io
import json

from harness import DIRECT, HEADER, RING, ROUND, Case, main, table, walk


def line(run, xs):
    return [(run, "script", "line", t, x, 0) for t, x in enumerate(xs)]


class Distance(Case):
    def matrix(self, rows, *options):
        printed = self.ok("distance", self.write_runs("runs.csv", rows), "--csv", *options)
        header, *rest = csv.reader(io.StringIO(printed))
        self.assertEqual(header[1:], [row[0] for row in rest])
        self.names = header[1:]
        return [[float(cell) for cell in row[1:]] for row in rest]

    def test_each_metric_by_hand(self):
        rows = line("a", [0, 3]) + line("b", [0, 0, 1, 3, 3, 3])
        for options, expected in [("dtw", 1), ("dtw --band 1", 1), ("hausdorff", 1), ("frechet", 1), ("euclidean", 5),
                                  ("euclidean-inter", 2.6), ("lcss --tolerance 0.1", 0.5), ("lcss-norm", 0.5),
                                  ("lcss-lin", 998), ("lcss-inter --tolerance 0.3", 0.5),
                                  ("lcss-inter-lin --tolerance 0.3", 997)]:
            with self.subTest(options):
                self.assertEqual(self.matrix(rows, "--metric", *options.split()), [[0, expected], [expected, 0]])

    def test_voronoi_paths_forget_where_in_a_corridor_a_player_walked(self):
        self.write("levels/hall.txt", "S..........\n...........\n..........T\n")
        rows = [row for y in (0, 2) for row in walk(y, "script", "hall", [(x, y) for x in range(3, 8)])]
        self.assertEqual(self.matrix(rows, "--levels", "levels")[0][1], 10)
        self.assertEqual(self.matrix(rows, "--levels", "levels", "--paths", "voronoi")[0][1], 0)

    def test_runs_keep_their_order_and_are_told_apart(self):
        rows = walk("1", "=b", "ring", DIRECT) + walk("1", "a", "ring", ROUND) + walk("2", "a", "hall", DIRECT)
        self.matrix(rows, "--columns", "level=")
        self.assertEqual(self.names, ["'=b/1", "a/1", "a/2"])
        self.refused(["distance", "runs.csv"], "--level NAME")
        self.assertEqual(len(self.matrix(rows, "--level", "ring")), 2)
        self.refused(["distance", "runs.csv", "--level", "attic"], 'no run is on the level "attic"')

    def test_a_path_that_is_empty_or_holds_nan_is_refused_by_name(self):
        for rows, causes in [("b,p,l,0,1,1\nb,p,l,1,NaN,1\n", ["runs.csv:4", '"b"']),
                             ("b,p,l,0,,\n", ["runs.csv:3", '"b"', "empty"])]:
            self.write("runs.csv", f"{HEADER}\na,p,l,0,0,0\n{rows}")
            self.refused(["distance", "runs.csv", "--metric", "dtw", "-qo", "out"], *causes)

    def test_the_matrix_goes_on_to_cluster_and_project(self):
        self.write("levels/ring.txt", RING)
        rows = [row for i in range(12)
                for row in walk(f"r{i}", "script", "ring", (ROUND if i % 2 else DIRECT)[i // 6:])]
        self.write_runs("runs.csv", rows)
        printed = json.loads(self.ok("distance", "runs.csv", "-o", "out", "--json"))
        self.assertEqual(printed["distances"][0][1], float(table(self.read("out/distances.csv"))[0]["r1"]))
        found = json.loads(self.ok("cluster", "out/distances.csv", "--json"))
        self.assertEqual((found["rows"], found["labels"]), (printed["runs"], [1, 2] * 6))
        self.assertEqual(len(table(self.ok("project", "out/distances.csv", "--method", "tsne"))), 12)
        self.refused(["project", "out/distances.csv"], "--method tsne")

    def test_one_run_has_a_matrix_and_a_report(self):
        self.assertEqual(self.matrix(line("a", [1]), "-o", "out"), [[0]])


if __name__ == "__main__":
    main()
