#include "runtime/base/normal.h"
#include "runtime/rating/settings.h"
#include "support/support.h"

static us_rating_settings by(int method) {
    us_rating_settings settings = us_rating_defaults();
    settings.method = method;
    return settings;
}

static void play(int method, us_rating *a, us_rating *b, int rank_a, int rank_b) {
    us_rating_settings settings = by(method);
    require(us_rating_update(&settings, (us_side[]){{a, 1, rank_a}, {b, 1, rank_b}}, 2, NULL));
}

TEST(the_normal_curve_agrees_with_libm_far_into_its_tails) {
    for (int i = -360; i <= 80; i++) {
        double x = i / 10.0, area = erfc(-x / sqrt(2)) / 2;
        assert_near(us_normal_below(x) / area, 1, 1e-11);
        assert_near(us_normal_slice(-INFINITY, x).mean, -exp(-x * x / 2) / sqrt(2 * M_PI) / area,
                    1e-9);
        if (fabs(x) < 5)
            assert_near(us_normal_quantile(area), x, 1e-8);
    }
    /* Far out, the tail is an exponential. */
    assert_near(us_normal_slice(1000, INFINITY).mean, 1000.001, 1e-6);
    assert_near(us_normal_slice(-1, 1).variance, 0.2911250947727932, 1e-12);
}

TEST(an_upset_beyond_a_plain_ratio_is_rated) {
    us_rating low = {0, 1}, high = {300, 1};
    play(US_RATING_TRUESKILL, &low, &high, 1, 2);
    assert_near(low.mu, 8.246704, 1e-6);
    assert_near(high.mu, 291.753296, 1e-6);
    assert_near(low.sigma, 0.989624, 1e-6);
    assert_near(high.sigma, 0.989624, 1e-6);
}

TEST(newcomers_who_draw_end_alike) {
    us_rating_settings settings = by(US_RATING_TRUESKILL);
    us_rating both[] = {us_rating_newcomer(&settings), us_rating_newcomer(&settings)};
    play(US_RATING_TRUESKILL, &both[0], &both[1], 1, 1);
    for (int i = 0; i < 2; i++) {
        assert_near(both[i].mu, 25, 1e-12);
        assert_near(both[i].sigma, 6.457516, 5e-7);
    }
}

TEST(weng_lin_agrees_with_openskill) {
    us_rating_settings settings = us_rating_defaults();
    assert_int_equal(json_array_size(reference("weng_lin")), 5);
    for (size_t m = 0; m < 5; m++) {
        const json_t *rows = json_array_get(reference("weng_lin"), m);
        us_rating ratings[8] = {0};
        us_side sides[8] = {0};
        int side = 0;
        for (size_t i = 0; i < json_array_size(rows); i++) {
            side = (int)number_at(rows, i, 0);
            ratings[i] = (us_rating){number_at(rows, i, 2), number_at(rows, i, 3)};
            sides[side] = (us_side){ratings + i - sides[side].count, sides[side].count + 1,
                                    (int)number_at(rows, i, 1)};
        }
        require(us_rating_update(&settings, sides, side + 1, NULL));
        for (size_t i = 0; i < json_array_size(rows); i++) {
            assert_near(ratings[i].mu, number_at(rows, i, 4), 1e-9);
            assert_near(ratings[i].sigma, number_at(rows, i, 5), 1e-9);
        }
    }
}

TEST(elo_moves_by_k_times_the_surprise) {
    /* 400 points ahead expects 10/11 of a point. */
    us_rating a = {1900, 0}, b = {1500, 0};
    play(US_RATING_ELO, &a, &b, 1, 1);
    assert_near(a.mu, 1900 - 32 * (10.0 / 11 - 0.5), 1e-9);
    assert_near(a.mu + b.mu, 3400, 1e-9);
}

TEST(forecasts_are_chances_and_updates_are_sound_for_any_ratings) {
    us_random random = {1};
    for (int i = 0; i < 6000; i++) {
        us_rating_settings settings = by(i % 3);
        settings.draws = i % 5 ? 0.99f * us_random_unit(&random) : 0;
        double reach = pow(10, 6 * us_random_unit(&random));
        us_rating a = {reach * us_random_signed(&random), 20 * us_random_unit(&random)}, b = {0, 5},
                  before[] = {a, b};
        us_odds odds;
        double quality;
        require(us_rating_forecast(&settings, (us_side[]){{&a, 1, 0}, {&b, 1, 0}}, &odds, NULL));
        require(
            us_rating_quality(&settings, (us_side[]){{&a, 1, 0}, {&b, 1, 0}}, 2, &quality, NULL));
        require(odds.win >= 0 && odds.draw >= 0 && odds.loss >= 0 && quality >= 0 && quality <= 1);
        assert_near(odds.win + odds.draw + odds.loss, 1, 1e-12);

        int drawn = i % 2;
        play(i % 3, &a, &b, 1, 2 - drawn);
        play(i % 3, &before[1], &before[0], 2 - drawn, 1);
        require(isfinite(a.mu) && a.sigma > 0 && (drawn || b.mu <= 1e-9));
        assert_near(a.mu, before[0].mu, 1e-9 * reach);
        assert_near(b.sigma, before[1].sigma, 1e-3);
    }
}

TEST(bad_sides_are_refused_and_change_nothing) {
    us_rating_settings settings = us_rating_defaults();
    us_rating good = {25, 8}, bad = {NAN, 1};
    us_error error;
    assert_false(us_rating_update(&settings, (us_side[]){{&good, 1, 1}, {&bad, 1, 2}}, 2, &error));
    assert_says(error, "side 2");
    assert_false(us_rating_update(&settings, (us_side[]){{&good, 1, 1}}, 1, &error));
    assert_false(us_rating_update(&(us_rating_settings){0},
                                  (us_side[]){{&good, 1, 1}, {&good, 1, 2}}, 2, &error));
    assert_says(error, "defaults");
    assert_near(good.mu, 25, 0);
}

RUN_TESTS(T(the_normal_curve_agrees_with_libm_far_into_its_tails),
          T(an_upset_beyond_a_plain_ratio_is_rated), T(newcomers_who_draw_end_alike),
          T(weng_lin_agrees_with_openskill), T(elo_moves_by_k_times_the_surprise),
          T(forecasts_are_chances_and_updates_are_sound_for_any_ratings),
          T(bad_sides_are_refused_and_change_nothing))
