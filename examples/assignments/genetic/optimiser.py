"""The practical on genetic algorithms. As it stands, this is a random search. Do its four tasks."""

import json
import random
import sys
from typing import NamedTuple

Genes = list[float]
POPULATION = 50


class Problem(NamedTuple):
    genes: int  # In a candidate.
    low: float  # The range of every gene.
    high: float
    evaluations: int  # The candidates that will be judged, in all.


def random_candidate(problem: Problem) -> Genes:
    return [random.uniform(problem.low, problem.high) for _ in range(problem.genes)]


def select(population: list[Genes], costs: list[float]) -> Genes:
    """Task 1. Choose a parent. One with a lower cost should be likelier."""
    return random.choice(population)


def cross(mother: Genes, father: Genes) -> Genes:
    """Task 2. Make a child that takes after both."""
    return mother[:]


def mutate(child: Genes, problem: Problem) -> Genes:
    """Task 3. Change it a little, and not wholly."""
    return random_candidate(problem)


def next_generation(population: list[Genes], costs: list[float], problem: Problem) -> list[Genes]:
    """Task 4. See that the best are not lost."""
    return [mutate(cross(select(population, costs), select(population, costs)), problem) for _ in population]


def main() -> None:
    start = json.loads(sys.stdin.readline())
    problem = Problem(*(start[name] for name in Problem._fields))
    random.seed(start["seed"])
    population = [random_candidate(problem) for _ in range(POPULATION)]
    print(json.dumps({"candidates": population}), flush=True)
    for line in sys.stdin:
        population = next_generation(population, json.loads(line)["costs"], problem)
        print(json.dumps({"candidates": population}), flush=True)


if __name__ == "__main__":
    main()
