"""Prints what the Python kit makes of each state and move. See tests/lab/programs/test_kits.py."""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "examples/bots/python"))
import soccer  # noqa: E402

rules = soccer.rules_of(json.loads(input()))
for line in map(json.loads, sys.stdin):
    state = soccer.state_of(rules, line["observation"]).after(list(soccer.STEPS)[line["move"]])
    places = [*state.teams[0], state.goalies[0], *state.teams[1], state.goalies[1]]
    print(-1 if state.scorer is None else state.scorer, *state.ball, state.side, *state.movers, *sum(places, ()))
