"""How strong soccer's bots are, built in and evolved, and how well a short league ranks them."""

from harness import Case, main, table


class Ladder(Case):
    def check_beats(self, upper, lower):
        """Over 100 seeds in each seat."""
        winners = []
        for players, own in [(f"{upper},{lower}", "a"), (f"{lower},{upper}", "b")]:
            games = table(self.ok("match", "soccer", "--players", players, "--games", 100, "--seed", 2026, "--csv"))
            winners += ["draw" if row["winner"] == "draw" else row["winner"] == own for row in games]
        self.assertGreaterEqual(winners.count(True), 120)
        self.assertLessEqual(winners.count(False), 40)

    def test_each_rung_beats_the_one_below(self):
        for upper, lower in [("chaser", "random"), ("tactician", "chaser"), ("minimax", "tactician")]:
            with self.subTest(upper):
                self.check_beats(upper, lower)

    def test_pairing_by_rating_ranks_as_the_round_robin_does_in_a_fifth_of_the_matches(self):
        (self.folder / "bots").mkdir()
        graded = [word for i in range(40) for word in ("--with", f"tactician:blunder={i / 50}")]
        places = []
        for schedule, seed in [("round-robin", 1), ("rating", 2)]:
            rows = table(self.ok("league", "bots", "-o", schedule, "--schedule", schedule, "--seed", seed, "--csv",
                                 "--no-sandbox", *graded))
            places.append({row["bot"]: place for place, row in enumerate(rows)})
        self.assertLessEqual(self.summary("rating")["matches"], 1560 / 5)
        squares = sum((places[0][bot] - places[1][bot]) ** 2 for bot in places[0])
        self.assertGreaterEqual(1 - 6 * squares / (40 * (40 ** 2 - 1)), 0.95)

    def test_an_evolved_player_ends_above_chaser(self):
        """On this seed, training against tactician makes the players forget how to beat chaser."""
        self.ok("evolve", "soccer", "--seed", 24, "-o", "a.model")
        self.check_beats("a.model", "chaser")


if __name__ == "__main__":
    main()
