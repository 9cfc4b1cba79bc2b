"""The analysis on arrays, against SciPy and the slow and obvious ways."""

import itertools
import unittest

import numpy as np
import understudy
from harness import main
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy
from scipy.spatial import distance
from scipy.stats import norm


def slow_dtw(a, b):
    costs = distance.cdist(a, b)
    sums = np.full((len(a) + 1, len(b) + 1), np.inf)
    sums[0, 0] = 0
    for i, j in np.ndindex(costs.shape):
        sums[i + 1, j + 1] = costs[i, j] + min(sums[i, j], sums[i + 1, j], sums[i, j + 1])
    return sums[-1, -1]


class Analysis(unittest.TestCase):
    def setUp(self):
        self.random = np.random.default_rng(1)

    def test_distances_are_condensed_in_scipys_order_even_far_from_the_origin(self):
        for columns in (1, 2, 3):
            paths = [1e7 + self.random.normal(size=(self.random.integers(1, 20), columns)) for _ in range(9)]
            assert_allclose(
                understudy.pdist(paths), [slow_dtw(a, b) for a, b in itertools.combinations(paths, 2)], 1e-5
            )
        self.assertEqual(understudy.dtw([0, 0, 1, 5], [0, 1, 2]), 3)
        self.assertAlmostEqual(understudy.lcss([0, 5, 9], [0.5, 9], tolerance=1), 1 - 4 / 5)
        self.assertEqual(understudy.pdist([[1]]).shape, (0,))

    def test_linkage_is_scipys_from_rows_and_from_distances(self):
        rows = self.random.normal(size=(60, 4))
        for method in "single complete average weighted ward centroid median".split():
            for given in (rows, np.asfortranarray(rows), distance.pdist(rows)):
                assert_allclose(understudy.linkage(given, method), hierarchy.linkage(rows, method), 1e-9)

    def test_tsne_keeps_groups_apart(self):
        groups = np.arange(90) // 30
        rows = self.random.normal(size=(90, 5)) + 20 * groups[:, None]
        for given in (rows, distance.pdist(rows)):
            apart = distance.squareform(distance.pdist(understudy.tsne(given, 10))) + 1e9 * np.eye(90)
            assert_array_equal(groups[apart.argmin(axis=1)], groups)

    def test_a_model_scores_and_decodes_as_trying_every_path_does(self):
        model = understudy.HMM([0.3, 0.7], [[0.9, 0.1], [0.4, 0.6]], [[0], [2]], [[1], [4]])
        x = self.random.normal(1, 2, size=(7, 1))
        scores, states = [], []
        for part in (x[:3, 0], x[3:, 0]):
            chances = {path: model.start[path[0]] * model.transitions[path[:-1], path[1:]].prod()
                       * norm.pdf(part, 2 * np.array(path), 1 + np.array(path)).prod()
                       for path in itertools.product((0, 1), repeat=len(part))}
            scores.append(np.log(sum(chances.values())))
            states += max(chances, key=chances.get)
        assert_allclose(model.score(x, [3, 4]), scores, 1e-6)
        assert_array_equal(model.predict(x, [3, 4]), states)
        self.assertGreater(model.train(x, [3, 4]).score(x, [3, 4]).sum(), sum(scores))

    def test_a_fit_finds_planted_states(self):
        x = self.random.normal(size=(900, 2)) + 10 * (np.arange(900) // 30 % 3)[:, None]
        assert_allclose(np.sort(understudy.HMM.fit(x, [300] * 3).means[:, 0]), [0, 10, 20], atol=0.3)
        self.assertEqual(understudy.HMM.fit(x, states=2).transitions.shape, (2, 2))

    def test_ratings_match_published_ones(self):
        # Jeff Moser's cases: a win, a draw, and one against two.
        for matches, ranks, expected in [
            ([[0, 1]], None, [[29.396, 7.171], [20.604, 7.171]]),
            ([[0, 1]], [[1, 1]], [[25, 6.458]] * 2),
            ([[[2, -1], [0, 1]]], None, [[16.270, 7.317], [16.270, 7.317], [33.730, 7.317]]),
        ]:
            assert_allclose(understudy.rate(matches, ranks, method="trueskill", draws=0.1), expected, atol=0.002)
        first = understudy.rate([[1, 0]], method="elo", k=20)
        assert_array_equal(first, [[1490, 0], [1510, 0]])
        assert_array_equal(understudy.rate([[0, 2]], ratings=first, method="elo", k=20),
                           understudy.rate([[1, 0], [0, 2]], method="elo", k=20))
        win, draw, _ = understudy.odds([[1900, 0]] * 2, [1500, 0], method="elo", draws=0)[1]
        self.assertAlmostEqual(win + draw / 2, 10 / 11, 6)

    def test_a_method_must_be_a_name(self):
        for method in (None, len):
            self.assertRaises(TypeError, understudy.linkage, [1], method)
            self.assertRaises(TypeError, understudy.pdist, [[1], [2]], method)

    def test_bad_arrays_are_refused(self):
        model = understudy.HMM([1], [[1]], [[0]], [[1]])
        for cause, attempt in [
            ("NaN", lambda: understudy.dtw([0, np.nan], [1])),
            ("one row", lambda: understudy.dtw([], [1])),
            ("at most 3", lambda: understudy.pdist(np.zeros((2, 2, 4)))),
            ("frechet", lambda: understudy.pdist([[1], [2]], "x")),
            ("shape", lambda: understudy.linkage([1, 2])),
            ("negative", lambda: understudy.linkage([-1])),
            ("ward", lambda: understudy.linkage([1], "x")),
            ("add up", lambda: model.score([[0]], [2])),
            ("shape", lambda: model.predict([[0, 0]])),
            ("add up", lambda: understudy.HMM([2], [[1]], [[0]], [[1]])),
            ("match 1: player 0", lambda: understudy.rate([[0, 1], [0, 0]])),
            ("whole", lambda: understudy.rate([[0.5, 1]])),
            ("match 0", lambda: understudy.rate([[0, -1]])),
            ("ranks", lambda: understudy.rate([[0, 1]], [1, 2])),
        ]:
            with self.subTest(cause):
                self.assertRaisesRegex(understudy.InputError, cause, attempt)


if __name__ == "__main__":
    main()
