"""The rules of soccer, for looking ahead, and the lines that a bot reads and prints."""

import json
import sys
from typing import Any, Callable, NamedTuple, Optional

Place = tuple[int, int]

# Side 0 is you, and attacks to the east. These are the same for both sides.
STEPS: dict[str, Place] = {
    "stay": (0, 0), "kick": (0, 0), "e": (1, 0), "se": (1, 1), "s": (0, 1), "sw": (-1, 1),
    "w": (-1, 0), "nw": (-1, -1), "n": (0, -1), "ne": (1, -1),
}


class Rules(NamedTuple):
    width: int
    height: int
    goal: int
    players: int
    flight: int
    goalie_flight: int
    roll: int

    def goal_rows(self) -> range:
        top = (self.height - self.goal) // 2
        return range(top, top + self.goal)


class Ball(NamedTuple):
    x: int
    y: int
    dx: int
    dy: int
    flight: int  # The cells that it has yet to go in the air,
    roll: int  # and then on the ground.

    def can_be_kicked_from(self, place: Place) -> bool:
        return self.flight == 0 and abs(self.x - place[0]) <= 1 and abs(self.y - place[1]) <= 1


class State:
    """The pitch between two turns. Its lists are by side."""

    __slots__ = ("rules", "ball", "teams", "goalies", "movers", "side", "scorer")

    def __init__(self, rules: Rules, ball: Ball, teams: list[list[Place]], goalies: list[Place],
                 movers: list[int], side: int) -> None:
        self.rules, self.ball, self.teams, self.goalies = rules, ball, teams, goalies
        self.movers = movers  # Who is next in each team.
        self.side = side  # Whose turn it is.
        # After a goal the players get new places at random, so look no further.
        self.scorer: Optional[int] = None

    def mover(self) -> Place:
        return self.teams[self.side][self.movers[self.side]]

    def is_taken(self, place: Place) -> bool:
        return place in self.goalies or place in self.teams[0] or place in self.teams[1]

    def allows(self, move: str) -> bool:
        """A move that is not allowed counts as staying."""
        if move in ("stay", "kick"):
            return move == "stay" or self.ball.can_be_kicked_from(self.mover())
        x, y = self.mover()[0] + STEPS[move][0], self.mover()[1] + STEPS[move][1]
        return (0 <= x < self.rules.width and 0 <= y < self.rules.height and not self.is_taken((x, y))
                and (self.ball.flight > 0 or (x, y) != self.ball[:2]))

    def moves(self) -> list[str]:
        return [move for move in STEPS if self.allows(move)]

    def after(self, move: str) -> "State":
        """A new state, one turn on."""
        side, (x, y) = self.side, self.mover()
        state = State(self.rules, self.ball, [team[:] for team in self.teams], self.goalies[:], self.movers[:],
                      1 - side)
        if self.allows(move):
            state.teams[side][self.movers[side]] = (x + STEPS[move][0], y + STEPS[move][1])
            if move == "kick":
                state._kick((x, y), self.rules.flight)
        state.movers[side] = (self.movers[side] + 1) % self.rules.players
        if state.movers[side] == 0:
            state._keep_goal(side)
        if state.ball.flight + state.ball.roll > 0:
            state._move_ball()
        return state

    def _kick(self, place: Place, flight: int) -> None:
        x, y = self.ball[:2]
        self.ball = Ball(x, y, x - place[0], y - place[1], flight, self.rules.roll)

    def _keep_goal(self, side: int) -> None:
        (x, y), rows = self.goalies[side], self.rules.goal_rows()
        row = min(max(self.ball.y, rows[0]), rows[-1])
        nearer = (x, y + (row > y) - (row < y))
        if self.ball.can_be_kicked_from((x, y)):
            self._kick((x, y), self.rules.goalie_flight)
        elif not self.is_taken(nearer):
            self.goalies[side] = nearer

    def _move_ball(self) -> None:
        x, y, dx, dy, flight, roll = self.ball
        at_end, at_side = x + dx in (0, self.rules.width - 1), y + dy in (0, self.rules.height - 1)
        if flight > 0 or not self.is_taken((x + dx, y + dy)):
            if at_end and y + dy in self.rules.goal_rows():
                self.scorer = 1 if x + dx == 0 else 0
                return
            dx, dy = -dx if at_end else dx, -dy if at_side else dy
        blocked = self.is_taken((x + dx, y + dy))
        if flight > 0:
            x, y, flight = x + dx, y + dy, max(flight - 1, 1 if blocked else 0)
        elif blocked:
            roll = 0
        else:
            x, y, roll = x + dx, y + dy, roll - 1
        self.ball = Ball(x, y, dx, dy, flight, roll) if flight + roll > 0 else Ball(x, y, 0, 0, 0, 0)


def rules_of(start: dict[str, Any]) -> Rules:
    return Rules(*(start["rules"][name] for name in Rules._fields))


def state_of(rules: Rules, seen: dict[str, Any]) -> State:
    def places(items: list[dict[str, int]]) -> list[Place]:
        return [(item["x"], item["y"]) for item in items]

    return State(rules, Ball(*(seen["ball"][name] for name in Ball._fields)),
                 [places(seen["team"]), places(seen["opponents"])], places([seen["goalie"], seen["opponent_goalie"]]),
                 [seen["mover"], seen["opponent_mover"]], 0 if seen["our_turn"] else 1)


def play(choose: Callable[[State, float], str]) -> None:
    """Plays a match. `choose` is given the state, and the seconds that a turn may take."""
    start = json.loads(sys.stdin.readline())
    rules = rules_of(start)
    print("{}", flush=True)
    for line in sys.stdin:
        move = choose(state_of(rules, json.loads(line)["observation"]), start["limits"]["turn"])
        print(json.dumps({"move": move}), flush=True)
