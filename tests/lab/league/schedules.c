#include "lab/league/schedules/schedule.h"
#include "lab/league/schedules/strength.h"
#include "support/support.h"

enum { BOTS = 41 };

/* Made-up results, in which the greater strength always wins. */
typedef struct world {
    int strengths[BOTS];
    int played, most;
    us_seeding seedings[BOTS];
    us_placing table[BOTS];
    us_fixtures fixtures;
} world;

static bool referee(void *context, us_fixtures *all, const int *places, int count,
                    us_error *error) {
    (void)error;
    world *w = context;
    for (int i = 0; i < count && w->played < w->most; i++, w->played++) {
        us_fixture *f = &all->of[places[i]];
        require(!f->played && f->bots[0] != f->bots[1]);
        int winner = w->strengths[f->bots[1]] > w->strengths[f->bots[0]];
        f->outcomes[winner] = US_WIN;
        f->outcomes[!winner] = US_LOSS;
        f->played = true;
    }
    return true;
}

static void begin(world *w, int count, uint64_t seed) {
    us_random random = {seed};
    *w = (world){.most = INT32_MAX};
    for (int i = 0; i < count; i++) {
        int other = us_random_below(&random, i + 1);
        w->strengths[i] = w->strengths[other];
        w->strengths[other] = i;
    }
    require(us_fixtures_create(&w->fixtures, count, NULL));
    w->fixtures.referee = referee;
    w->fixtures.context = w;
}

static void run(world *w, us_schedule_kind kind, int rated_before) {
    w->fixtures.cut_short = false;
    us_schedule schedule = {kind, us_usual_rounds(kind, w->fixtures.bot_count), w->seedings,
                            rated_before};
    require(us_schedule_run(&schedule, &w->fixtures, w->table, NULL));
}

/* The bot gets a new strength, and its matches are forgotten. */
static void next_night(world *w, int bot, int strength) {
    us_fixtures before = w->fixtures;
    require(us_fixtures_create(&w->fixtures, BOTS, NULL));
    w->fixtures.referee = referee;
    w->fixtures.context = w;
    for (const us_fixture *f = before.of; f < before.of + before.count; f++)
        if (f->bots[0] != bot && f->bots[1] != bot) {
            us_fixture *kept =
                us_fixture_add(&w->fixtures, f->bots[0], f->bots[1], f->meeting, NULL);
            memcpy(kept->outcomes, f->outcomes, sizeof f->outcomes);
            kept->played = kept->earlier = true;
        }
    for (int i = 0; i < BOTS; i++)
        w->seedings[w->table[i].bot] = (us_seeding){w->table[i].next_place, w->table[i].bot != bot};
    w->strengths[bot] = strength;
    w->played = 0;
    us_fixtures_free(&before);
}

TEST(a_round_robin_and_a_ladder_sort_any_number_of_bots) {
    for (int count = 2; count <= BOTS; count++)
        for (us_schedule_kind kind = US_ROUND_ROBIN; kind <= US_LADDER; kind += 2) {
            world w;
            begin(&w, count, count);
            run(&w, kind, 0);
            for (int i = 0; i < count; i++)
                assert_int_equal(w.strengths[w.table[i].bot], count - 1 - i);
            require(kind == US_LADDER ? w.played <= 2 * count * log2(2 * count)
                                      : w.played == count * (count - 1));
            us_fixtures_free(&w.fixtures);
        }
}

TEST(a_schedule_that_is_cut_short_and_resumed_plays_what_an_unbroken_one_does) {
    for (us_schedule_kind kind = 0; kind <= US_BY_RATING; kind++) {
        world whole, broken;
        begin(&whole, BOTS, 1);
        begin(&broken, BOTS, 1);
        run(&whole, kind, 0);
        for (broken.most = 0; broken.most < whole.played + 101; broken.most += 101) {
            run(&broken, kind, 0);
            assert_int_equal(broken.fixtures.cut_short, broken.most < whole.played);
        }
        assert_int_equal(broken.played, whole.played);
        for (int i = 0; i < BOTS; i++)
            require(broken.table[i].bot == whole.table[i].bot &&
                    broken.table[i].rating == whole.table[i].rating);
        us_fixtures_free(&whole.fixtures);
        us_fixtures_free(&broken.fixtures);
    }
}

TEST(the_worst_bot_made_the_best_rises_and_few_others_play) {
    for (us_schedule_kind kind = US_DIVISIONS; kind <= US_BY_RATING; kind++) {
        world w;
        begin(&w, BOTS, 2);
        run(&w, kind, 0);
        int bot = w.table[BOTS - 1].bot, place = 0;
        next_night(&w, bot, 100);
        size_t known = w.fixtures.count;
        run(&w, kind, us_usual_rounds(kind, BOTS));
        while (w.table[place].bot != bot)
            place++;
        if (kind == US_DIVISIONS)
            require(w.table[place].division == 3 && w.table[place].moved == 1 &&
                    w.table[BOTS - 1].division == 4);
        else
            assert_in_range(place, 0, kind == US_LADDER ? 0 : 4);
        for (size_t i = known; kind != US_DIVISIONS && i < w.fixtures.count; i++)
            require(w.fixtures.of[i].bots[0] == bot || w.fixtures.of[i].bots[1] == bot);
        us_fixtures_free(&w.fixtures);
    }
}

/* Three wins in four are odds of 3, or 400 log10(3) points. The variance of that logit is 1 / (n p
 * q), and each bot is half of it from the mean. */
TEST(strengths_follow_the_odds) {
    us_fixtures pair;
    require(us_fixtures_create(&pair, 2, NULL));
    for (int i = 0; i < 4000; i++) {
        us_fixture *f = us_fixture_add(&pair, 0, 1, i, NULL);
        f->counted = true;
        f->outcomes[0] = i % 2 ? US_WIN : US_DRAW;
        f->outcomes[1] = i % 2 ? US_LOSS : US_DRAW;
    }
    double ratings[2], sigmas[2];
    require(us_fit_strengths(&pair, ratings, sigmas, NULL));
    assert_near(ratings[0], 1500 + 200 * log10(3), 0.05);
    assert_near(ratings[1], 1500 - 200 * log10(3), 0.05);
    assert_near(sigmas[0], 200 / log(10) / sqrt(4000 * 0.75 * 0.25), 0.01);
    us_fixtures_free(&pair);
}

TEST(a_narrow_win_counts_for_less_than_a_wide_one) {
    us_fixtures three;
    require(us_fixtures_create(&three, 3, NULL));
    for (int bot = 1; bot < 3; bot++) {
        us_fixture *f = us_fixture_add(&three, bot, 0, 0, NULL);
        *f = (us_fixture){.bots = {bot, 0},
                          .counted = true,
                          .outcomes = {US_WIN, US_LOSS},
                          .scores = {7, bot == 1 ? 6 : 0}};
    }
    double ratings[3];
    require(us_fit_strengths(&three, ratings, NULL, NULL));
    require(ratings[0] < ratings[1] && ratings[1] + 100 < ratings[2]);
    us_fixtures_free(&three);
}

RUN_TESTS(T(a_round_robin_and_a_ladder_sort_any_number_of_bots),
          T(a_schedule_that_is_cut_short_and_resumed_plays_what_an_unbroken_one_does),
          T(the_worst_bot_made_the_best_rises_and_few_others_play), T(strengths_follow_the_odds),
          T(a_narrow_win_counts_for_less_than_a_wide_one))
