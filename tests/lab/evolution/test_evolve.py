"""The genetic algorithm, and the driver for a student's own optimiser."""

from harness import main, table
from programs import ProgramCase

# Keeps its best, and tries steps of every size from there.
CLIMBER = """#!/usr/bin/python3 -IS
import json, random, sys
problem = json.loads(input())
random.seed(problem["seed"])
best = [0] * problem["genes"]
while True:
    tried = [best] + [[gene + random.gauss(0, size * problem["high"]) for gene in best]
                      for size in (0.5 ** random.randint(1, 10) for _ in range(49))]
    print(json.dumps({"candidates": tried}), flush=True)
    costs = json.loads(input())["costs"]
    best = tried[costs.index(min(costs))]
"""


class Evolve(ProgramCase):
    def test_the_built_in_algorithm_solves_every_function(self):
        for seed in range(1, 4):
            self.assertEqual([row["solved"] for row in table(self.ok("evolve", "functions", "--csv", "--seed", seed))],
                             ["1"] * 5)

    def test_a_climber_solves_the_bowl_and_is_caught_by_the_false_optima(self):
        done = self.attempt("evolve", "functions", "--optimiser", self.script("a", CLIMBER), "--csv", "--evaluations",
                            5000, *self.flags)
        solved = {row["function"]: row["solved"] for row in table(done.stdout)}
        self.assertEqual((done.returncode, solved["sphere"], solved["rastrigin"]), (3, "1", "0"))

    def test_an_optimiser_trains_a_model_that_plays(self):
        self.ok("evolve", "soccer", "--optimiser", self.script("a", CLIMBER), "--evaluations", 150, "-o", "a.model",
                *self.flags)
        self.assertIn("<svg", self.read("a.model.html"))
        self.assertEqual({row["winner"] for row in table(self.ok("match", "soccer", "--players", "a.model,random",
                                                                 "--csv"))}, {"a"})
        self.refused(["match", "hockey", "--players", "a.model,novice"], "a.model")

    def test_threads_change_nothing(self):
        for threads in (1, 3):
            self.ok("evolve", "soccer", "--evaluations", 100, "--threads", threads, "-o", f"{threads}.model")
        self.assertEqual((self.folder / "1.model").read_bytes(), (self.folder / "3.model").read_bytes())

    def test_a_faulty_optimiser_is_told_why_and_leaves_no_model(self):
        for line, cause in [('echo \'{"candidates": [[1, 2]]}\'', "lists of 12 numbers"), ("echo {}", "one or more"),
                            ("exit 4", "status 4"), ("true", "flush")]:
            self.refused(["evolve", "soccer", "--optimiser", self.script("a", f"{line}; sleep 9"), "-o", "a.model",
                          "--limits", "start=1", *self.flags], cause)


if __name__ == "__main__":
    main()
