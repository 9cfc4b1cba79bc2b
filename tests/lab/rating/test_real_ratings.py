"""Ratings on Mart Jürisoo's football results, and directors on the AIRLab's log of people playing Robotower."""

import math

from directing import LEVELS, Directed
from harness import DATA, main, table


class RealRatings(Directed):
    def before_each(self, method, unrated):
        rows = table((DATA / "ratings/robotower-beliefs.csv").read_text())
        requests = [request for row in rows for request in (
            {"player": row["player"], "beliefs": True},
            {**{key: row[key] for key in ("player", "difficulty", "outcome")}, "rated": row["rated"] not in unrated})]
        self.assertEqual(len(rows), 381)
        return list(zip(rows, self.direct(requests, *LEVELS, "--method", method)[::2]))

    def log_loss(self, pairs):
        return -sum(math.log(reply["odds"][row["difficulty"]][["win", "draw", "loss"].index(row["outcome"])])
                    for row, reply in pairs) / len(pairs)

    def test_classic_reproduces_the_robots_beliefs(self):
        pairs = self.before_each("classic", "0")
        for row, reply in pairs:
            for name, (mu, sigma) in {"player": reply["skill"], **reply["demands"]}.items():
                self.assertAlmostEqual(mu, float(row[f"{name}_mu"]), delta=1e-4)
                self.assertAlmostEqual(sigma, float(row[f"{name}_sigma"]), delta=1e-4)
        # With its first nine players the robot sometimes kept to medium where the procedure would not.
        self.assertEqual([(int(row["player"]) <= 9, row["difficulty"]) for row, reply in pairs
                          if reply["difficulty"] != row["difficulty"]], [(True, "medium")] * 10)
        self.assertAlmostEqual(self.log_loss(pairs), 1.21, delta=0.005)

    def test_the_default_forecasts_them_better(self):
        self.assertLess(self.log_loss(self.before_each("probit", [])), 0.97)

    def test_football_is_read_as_it_is_and_every_method_beats_knowing_nothing(self):
        self.ok("rate", DATA / "ratings/football.csv", "-o", "out")
        summary = self.summary()
        self.assertEqual((summary["matches"], self.warnings), (49520, ""))
        self.assertEqual(sum(row["games"] for row in summary["standings"]), 2 * 49520)
        self.assertLessEqual({"Spain", "Argentina", "Brazil"}, {row["player"] for row in summary["standings"][:8]})
        for forecast in summary["forecasts"]:
            self.assertLess(forecast["log_loss"], summary["log_loss_without_ratings"] - 0.1)


if __name__ == "__main__":
    main(needs_data=True)
