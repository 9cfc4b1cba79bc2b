/* The players are scripts whose luck is logistic, and so not the director's own model. */
#include "understudy/director.h"
#include "support/support.h"

static us_director *director_of(int method, int difficulties, int players, float win_rate) {
    us_director_settings settings = us_director_defaults();
    settings.method = method;
    settings.difficulties = difficulties;
    settings.players = players;
    settings.win_rate = win_rate;
    us_director *director = us_director_create(&settings, NULL);
    require(director);
    return director;
}

static us_outcome outcome_of(us_random *random, double lead, double margin) {
    double share = us_random_unit(random) + 1e-9, edge = lead + log(share / (1 - share));
    return edge > margin ? US_WIN : edge < -margin ? US_LOSS : US_DRAW;
}

TEST(it_holds_a_chosen_win_rate_on_a_dial_and_on_many_levels) {
    for (int i = 0; i < 6; i++) {
        float aim = 0.3f + 0.25f * (float)(i % 3);
        int levels = i < 3 ? 0 : 40, points = 0;
        us_director *director = director_of(US_DIRECTOR_PROBIT, levels, 50, aim);
        us_random random = {i};
        for (int game = 0; game < 3000; game++) {
            int player = game % 50;
            double choice = us_director_choose(director, player),
                   share = choice / (levels ? levels - 1 : 1);
            us_outcome outcome = outcome_of(&random, 3 + player / 12.0 - 10 * share * share, 0.4);
            points += game < 1000 ? 0 : 2 - (int)outcome;
            require(us_director_report(director, player, choice, outcome, NULL));
        }
        assert_near(points / 4000.0, aim, 0.04);
        us_director_free(director);
    }
}

TEST(it_follows_a_player_who_improves_and_does_not_flip_flop) {
    int arrived = 0, switches = 0;
    for (int trial = 0; trial < 100; trial++) {
        us_director *director = director_of(US_DIRECTOR_PROBIT, 3, 1, 0.5f);
        us_random random = {trial};
        double last = 1;
        for (int game = 0; game < 130; game++) {
            double choice = us_director_choose(director, 0);
            switches += game > 20 && game < 100 && choice != last;
            us_director_report(director, 0, last = choice,
                               outcome_of(&random, (game < 100 ? 0 : 4) - 2 * choice, 0.5), NULL);
        }
        arrived += last == 2;
        us_director_free(director);
    }
    assert_in_range(arrived, 90, 100);
    assert_in_range(switches, 0, 200);
}

TEST(it_learns_the_difficulties_and_the_draws_from_other_players) {
    us_director *director = director_of(US_DIRECTOR_PROBIT, 4, 300, 0.5f);
    us_random random = {1};
    for (int game = 0; game < 3000; game++)
        us_director_report(director, game / 10, game % 4,
                           outcome_of(&random, (const double[]){5, 4, 2, 0}[game % 4], 0), NULL);
    assert_near(us_director_choose(director, -1), 3, 0);
    us_odds odds = us_director_odds(director, -1, 2);
    assert_near(odds.win, 1 / (1 + exp(-2)), 0.04);
    assert_near(odds.draw, 0, 0.01);
    us_director_free(director);
}

TEST(it_follows_a_rebalancing_and_one_odd_player_misleads_nobody) {
    us_director *director = director_of(US_DIRECTOR_PROBIT, 3, 1300, 0.5f);
    us_random random = {1};
    for (int game = 0; game < 13000; game++) {
        double choice = us_director_choose(director, game / 10);
        us_director_report(director, game / 10, choice,
                           outcome_of(&random, (game < 10000 ? 2 : 0) - 2 * choice, 0.4), NULL);
    }
    assert_near(us_director_choose(director, -1), 0, 0);
    for (int game = 0; game < 2000; game++)
        us_director_report(director, 0, 0, US_DRAW, NULL);
    assert_near(us_director_odds(director, -1, 0).draw, 0.2, 0.1);
    us_director_free(director);
}

TEST(nobody_is_left_losing_for_long_when_an_easier_level_is_nearer) {
    int hard = 0;
    for (int trial = 0; trial < 50; trial++) {
        us_director *director = director_of(US_DIRECTOR_PROBIT, 3, 1, 0.5f);
        us_random random = {trial};
        for (int game = 0; game < 200; game++) {
            int choice = (int)us_director_choose(director, 0);
            hard += choice == 2;
            us_director_report(director, 0, choice,
                               us_random_unit(&random) < (const float[]){0.95f, 0.8f, 0.1f}[choice]
                                   ? US_WIN
                                   : US_LOSS,
                               NULL);
        }
        us_director_free(director);
    }
    assert_in_range(hard, 0, 50 * 200 / 3);
}

TEST(any_outcomes_leave_chances_that_fall_with_difficulty) {
    for (int trial = 0; trial < 24; trial++) {
        int levels = (const int[]){1, 2, 5, 30}[trial % 4];
        us_director *director = director_of(US_DIRECTOR_PROBIT, levels, 3, 0.7f);
        us_random random = {trial};
        for (int game = 0; game < 2000; game++) {
            int level = us_random_below(&random, levels), kind = trial / 4;
            us_outcome outcome = kind < 3    ? kind
                                 : kind == 3 ? (level > 0 ? US_WIN : US_LOSS)
                                 : kind == 4 ? game / 500 % 3
                                             : us_random_below(&random, 4);
            require(us_director_report(director, game % 3, level, outcome, NULL));
        }
        for (int level = 0; level < levels; level++) {
            us_odds odds = us_director_odds(director, 0, level);
            require(odds.win >= 0 && odds.draw >= 0 && odds.loss >= 0);
            assert_near(odds.win + odds.draw + odds.loss, 1, 1e-9);
            require(level == 0 || us_director_demand(director, 0, level).mu >
                                      us_director_demand(director, 0, level - 1).mu);
        }
        us_director_free(director);
    }
}

TEST(a_saved_state_carries_on_exactly_and_a_damaged_one_is_refused) {
    for (int method = US_DIRECTOR_PROBIT; method <= US_DIRECTOR_CLASSIC; method++) {
        us_director *first = director_of(method, 3, 4, 0.5f),
                    *second = director_of(method, 3, 9, 0.5f),
                    *other = director_of(method, 2, 9, 0.5f);
        uint8_t bytes[2][2000];
        us_error error;
        for (int game = 0; game < 40; game++) {
            size_t size = us_director_save(first, bytes[0], sizeof bytes[0]);
            require(game != 20 || us_director_load(second, bytes[0], size, NULL));
            us_director_report(first, game % 4, game % 3, game % 7 % 3, NULL);
            us_director_report(second, game < 20 ? 8 : game % 4, game % 3, game % 7 % 3, NULL);
        }
        size_t size = us_director_save(first, bytes[0], sizeof bytes[0]);
        assert_false(us_director_load(other, bytes[0], size, &error));
        assert_says(error, "other difficulties");
        for (size_t at = 0; at < size; at++) {
            bytes[0][at] ^= 4;
            assert_false(us_director_load(second, bytes[0], size, NULL));
            bytes[0][at] ^= 4;
            assert_false(us_director_load(second, bytes[0], at, NULL));
        }
        assert_false(us_director_report(second, 9, 0, US_WIN, NULL) ||
                     us_director_report(second, 0, 0.5, US_WIN, NULL) ||
                     us_director_report(second, 0, NAN, US_WIN, NULL));
        assert_int_equal(us_director_save(second, bytes[1], sizeof bytes[1]), size);
        assert_memory_equal(bytes[0], bytes[1], size);
        us_director_forget(second, 1);
        assert_near(us_director_skill(second, 1).sigma, us_director_skill(second, -1).sigma, 0);
        us_director_free(first), us_director_free(second), us_director_free(other);
    }
}

RUN_TESTS(T(it_holds_a_chosen_win_rate_on_a_dial_and_on_many_levels),
          T(it_follows_a_player_who_improves_and_does_not_flip_flop),
          T(it_learns_the_difficulties_and_the_draws_from_other_players),
          T(it_follows_a_rebalancing_and_one_odd_player_misleads_nobody),
          T(nobody_is_left_losing_for_long_when_an_easier_level_is_nearer),
          T(any_outcomes_leave_chances_that_fall_with_difficulty),
          T(a_saved_state_carries_on_exactly_and_a_damaged_one_is_refused))
