"""Checks a starter kit's forward model, by a probe that runs it on recordings of the real rules."""

import json
import subprocess
from pathlib import Path

from programs import CHASER, ProgramCase

PROBES = Path("tests/kits").resolve()
MIRROR = [0, 1, 6, 5, 4, 3, 2, 9, 8, 7]
BALL = ["x", "y", "dx", "dy", "flight", "roll"]


def observation(fields, numbers):
    """A recorded state, as the protocol writes it."""
    seen = {}
    for field in fields:
        number, (*groups, name) = next(numbers), field["name"].split(".")
        value = ([observation(field["items"], numbers) for _ in range(int(number))] if "items" in field
                 else bool(number) if field["type"] == "flag" else int(number))
        (seen.setdefault(groups[0], {}) if groups else seen)[name] = value
    return seen


def described(seen):
    """As a probe prints a state."""
    places = [*seen["team"], seen["goalie"], *seen["opponents"], seen["opponent_goalie"]]
    return [*(seen["ball"][name] for name in BALL), int(not seen["our_turn"]), seen["mover"], seen["opponent_mover"],
            *(place[axis] for place in places for axis in "xy")]


class KitCase(ProgramCase):
    def turns(self, **rules):
        """The probes' input, and for each turn the scorer and, if nobody scored, the next state."""
        self.play("a,a", *self.rules(turns=4000, **rules), "--limits", "turn=5")
        states = [observation(self.recording["state_fields"], iter(row[1:])) for row in self.recording["states"]]
        lines, expected = [{"rules": self.recording["rules"]}], []
        for before, after, (_, first, _, second, _) in zip(states, states[1:], self.recording["inputs"]):
            scorers = [side for side, key in enumerate(["goals", "opponent_goals"]) if after[key] > before[key]]
            if scorers or after["restarts"] == before["restarts"]:
                lines.append({"move": first if before["our_turn"] else MIRROR[second], "observation": before})
                expected.append(scorers or [-1, *described(after)])
        return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines), expected

    def assert_agree_with_the_rules(self, *probes):
        self.python("a", CHASER % 0.4)
        for rules in [{}, {"width": 7, "height": 5, "goal": 1, "players": 4},
                      {"width": 10, "height": 8, "goal": 3, "players": 2, "flight": 2, "goalie_flight": 1, "roll": 0}]:
            lines, expected = self.turns(**rules)
            self.assertTrue(len(expected) > 3500 and [0] in expected and [1] in expected)
            for probe in probes:
                printed = subprocess.run(probe, input=lines, capture_output=True, text=True,
                                         check=True).stdout.splitlines()
                self.assertEqual(len(printed), len(expected))
                for line, state in zip(printed, expected):
                    self.assertEqual([int(word) for word in line.split()][:len(state)], state, probe)
