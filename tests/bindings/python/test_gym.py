"""The games as Gymnasium's environments."""

import unittest
import warnings

import gymnasium
import numpy as np
import understudy
from gymnasium.utils.env_checker import check_env
from harness import main

SEATS = [(game, 0) for game in "Explore Walk Marble Towers Hockey Soccer".split()] + [
    ("Towers", 1),
    ("Hockey", 1),
    ("Soccer", 1),
]


def play(env, action, seed=1):
    """The sum of the rewards, the last observation by name, and whether time ran out."""
    env.reset(seed=seed)
    total, terminated, truncated = 0, False, False
    while not (terminated or truncated):
        seen, reward, terminated, truncated, _ = env.step(action)
        total += reward
    return total, dict(zip(env.unwrapped.observation_names, seen)), truncated


class Gym(unittest.TestCase):
    def test_every_seat_passes_gymnasiums_checker_without_a_warning(self):
        for game, seat in SEATS:
            with self.subTest(game, seat=seat), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(gymnasium.make(f"understudy/{game}-v0", seat=seat).unwrapped)

    def test_the_vector_form_plays_as_single_ones_do_and_starts_afresh(self):
        for game, seat in SEATS:
            rules = {"turns": 30} if game == "Soccer" else {"time_limit": 10}
            many = gymnasium.make_vec(f"understudy/{game}-v0", 3, seat=seat, rules=rules)
            one = gymnasium.make(f"understudy/{game}-v0", seat=seat, rules=rules)
            many.action_space.seed(1)
            np.testing.assert_array_equal(many.reset(seed=np.int64(5))[0][2], one.reset(seed=7)[0])
            ended = False
            while not ended:
                actions = many.action_space.sample()
                together, alone = many.step(actions), one.step(actions[2])
                for part in range(4):
                    np.testing.assert_array_equal(together[part][2], alone[part])
                ended = alone[2] or alone[3]
            self.assertEqual([part[2] for part in many.step(actions)[1:4]], [0, False, False])
            self.assertRaises(gymnasium.error.ResetNeeded, one.step, actions[2])

    def test_rewards_add_up_to_the_lead(self):
        total, seen, _ = play(gymnasium.make("understudy/Soccer-v0", opponent="tactician"), 0)
        self.assertLess(total, 0)
        self.assertEqual(total, seen["goals"] - seen["opponent_goals"])
        corridor = gymnasium.make(
            "understudy/Explore-v0", level=np.array([[3, 0, 0, 0, 0, 4]]), rules={"time_limit": 5}
        )
        self.assertEqual(play(corridor, [1, 0, 0, 0, 0])[::2], (1, False))
        total, seen, ran_out = play(corridor, [0, 0, 0, 0, 0])
        self.assertEqual((total, ran_out), (0, True))
        self.assertAlmostEqual(seen["whisker[0].distance"], 5.5, delta=0.3)

    def test_the_opponent_is_any_bot_with_any_settings(self):
        ends = [
            play(gymnasium.make("understudy/Towers-v0", opponent=bot), [0, 0])[1]["ticks"]
            for bot in ("hard", "hard:speed=0.4")
        ]
        self.assertLess(*ends)
        self.assertRaisesRegex(
            understudy.InputError, "novice", gymnasium.make, "understudy/Hockey-v0", opponent="nobody"
        )

    def test_a_bad_action_is_refused(self):
        for game, action in [("Hockey", [np.nan, 0]), ("Hockey", 1), ("Soccer", 10)]:
            env = gymnasium.make(f"understudy/{game}-v0").unwrapped
            env.reset()
            self.assertRaises(understudy.InputError, env.step, action)


if __name__ == "__main__":
    main()
