"""What the tests of imitation share. Every demonstrator is a script."""

import json

from harness import table
from serving import Served

SHOTS = ["straight shot", "left bank shot", "right bank shot"]
BEND = "maze 1\nsize 6 4\nstart 0.6 0.6\nfinish 0.6 3.4\nwall 0 2 4.5 2\nhole 2.5 0.5\nhole 5.5 2\nhole 3 2.6\n"


def mix(counts):
    return [counts[shot] / sum(counts[each] for each in SHOTS) for shot in SHOTS]


class Imitating(Served):
    def watch(self, players, seconds=600):
        self.write_json("long.json", {"points": 1000, "time_limit": seconds})
        self.ok("match", "hockey", "--players", players, "--games", 1, "--rules", "long.json", "-o", "seen")

    def learn(self, game, *words):
        return json.loads(self.ok("imitate", game, *words, "-o", "it.model", "--json"))

    def points(self, players, games):
        rows = table(self.ok("match", "hockey", "--players", players, "--games", games, "--seed", 7, "--csv"))
        won, lost = (sum(int(row[column]) for row in rows) for column in ("score_a", "score_b"))
        return won / (won + lost)

    def states(self, recording="seen/recordings.jsonl"):
        self.ok("replay", recording, "-o", "states.csv")
        return table(self.read("states.csv"))
