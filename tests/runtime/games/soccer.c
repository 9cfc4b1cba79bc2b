#include "runtime/games/soccer/evaluation.h"
#include "runtime/games/soccer/players.h"
#include "support/support.h"

/* On the usual field, of 15 by 13 with goals in rows 2 to 10. The opponent is out of the way. */
static us_pitch pitch_of(us_soccer_place player, int x, int y) {
    return (us_pitch){.rules = us_soccer_defaults(),
                      .now = {.ball = {.x = x, .y = y}, .goalies = {{0, 6}, {14, 6}}},
                      .teams = {{player}, {{3, 12}}}};
}

/* Kicks, and then nobody moves. Returns the side that scored, or -1. */
static int kick_and_wait(us_pitch *pitch, int turns) {
    int scorer = us_pitch_play(pitch, US_SOCCER_KICK);
    while (scorer < 0 && --turns > 0)
        scorer = us_pitch_play(pitch, US_SOCCER_STAY);
    return scorer;
}

static void check_ball(const us_pitch *pitch, int x, int y, int flight, int roll) {
    const us_soccer_ball *ball = &pitch->now.ball;
    assert_memory_equal(((int[]){ball->x, ball->y, ball->flight, ball->roll}),
                        ((int[]){x, y, flight, roll}), 4 * sizeof(int));
}

TEST(a_kick_goes_away_from_the_player_for_one_cell_in_the_air_and_three_on_the_ground) {
    for (int move = US_SOCCER_EAST; move < US_SOCCER_MOVES; move++) {
        us_soccer_place way = us_soccer_steps[move];
        us_pitch pitch = pitch_of((us_soccer_place){7 - way.x, 6 - way.y}, 7, 6);
        us_pitch_play(&pitch, US_SOCCER_KICK);
        for (int turn = 1; turn < 7; turn++) {
            int gone = US_MIN(turn, 4);
            check_ball(&pitch, 7 + gone * way.x, 6 + gone * way.y, 0, 4 - gone);
            us_pitch_play(&pitch, US_SOCCER_STAY);
        }
    }
}

TEST(the_ball_stays_in_the_air_over_a_player_and_on_the_ground_stops_at_one) {
    us_pitch pitch = pitch_of((us_soccer_place){4, 6}, 5, 6), blocked = pitch;
    pitch.teams[1][0] = (us_soccer_place){6, 6};
    kick_and_wait(&pitch, 1);
    check_ball(&pitch, 6, 6, 1, 3);
    assert_false(us_pitch_allows(&pitch, pitch.teams[1][0], US_SOCCER_KICK));
    us_pitch_play(&pitch, US_SOCCER_STAY);
    check_ball(&pitch, 7, 6, 0, 3);
    blocked.teams[1][0] = (us_soccer_place){8, 6};
    kick_and_wait(&blocked, 9);
    check_ball(&blocked, 7, 6, 0, 0);
}

TEST(the_ball_bounces_off_the_edge_and_scores_in_the_goal_area) {
    us_pitch side = pitch_of((us_soccer_place){4, 3}, 5, 2),
             post = pitch_of((us_soccer_place){11, 1}, 12, 1),
             goal = pitch_of((us_soccer_place){11, 2}, 12, 2),
             own = pitch_of((us_soccer_place){3, 10}, 2, 10);
    assert_int_equal(kick_and_wait(&side, 9), -1);
    check_ball(&side, 9, 4, 0, 0);
    assert_int_equal(kick_and_wait(&post, 9), -1);
    check_ball(&post, 12, 1, 0, 0);
    assert_int_equal(kick_and_wait(&goal, 2), 0);
    assert_int_equal(kick_and_wait(&own, 2), 1);
}

TEST(a_goalie_follows_the_ball_and_clears_it_over_three_cells) {
    us_pitch pitch = pitch_of((us_soccer_place){8, 7}, 9, 7);
    kick_and_wait(&pitch, 4);
    assert_int_equal(pitch.now.goalies[1].y, 7);
    check_ball(&pitch, 13, 7, 0, 0);
    us_pitch_play(&pitch, US_SOCCER_STAY);
    us_pitch_play(&pitch, US_SOCCER_STAY);
    check_ball(&pitch, 12, 7, 2, 3);
}

TEST(a_player_may_stand_on_the_edge_but_not_leave_or_share_a_cell) {
    us_pitch pitch = pitch_of((us_soccer_place){0, 5}, 1, 5);
    pitch.teams[1][0] = (us_soccer_place){1, 4};
    for (int move = US_SOCCER_KICK; move < US_SOCCER_MOVES; move++)
        assert_int_equal(us_pitch_allows(&pitch, pitch.teams[0][0], move),
                         move == US_SOCCER_KICK || move == US_SOCCER_SOUTH_EAST ||
                             move == US_SOCCER_NORTH);
}

static us_soccer_observation seen_by(const void *match, int seat) {
    us_soccer_observation seen;
    us_soccer()->observe(match, seat, &seen);
    return seen;
}

TEST(teams_alternate_their_players_go_in_order_and_a_deadlock_restarts_play) {
    us_soccer_rules rules = us_soccer_defaults();
    rules.players = 3;
    void *match = us_soccer()->create(&rules, NULL, 1, NULL);
    require(match);
    for (int turn = 0; turn < 1000; turn++) {
        assert_int_equal(us_soccer()->acting(match), 1 << turn % 2);
        assert_int_equal(seen_by(match, turn % 2).mover, turn / 2 % 3);
        assert_int_equal(seen_by(match, 0).restarts, turn / 60);
        us_soccer()->step(match, (us_soccer_input[2]){{0}});
    }
    assert_int_equal(us_soccer()->status(match), US_FINISHED);
    us_soccer()->destroy(match);
}

static void check_sound(const void *match, const us_soccer_rules *rules) {
    us_soccer_observation seen = seen_by(match, 0), mirrored = seen_by(match, 1);
    us_soccer_place all[10] = {seen.goalie, seen.opponent_goalie};
    memcpy(all + 2, seen.team.items, rules->players * sizeof *all);
    memcpy(all + 2 + rules->players, seen.opponents.items, rules->players * sizeof *all);
    require(seen.ball.x > 0 && seen.ball.x < rules->width - 1 && seen.ball.y > 0 &&
            seen.ball.y < rules->height - 1);
    require(seen.ball.x + mirrored.ball.x == rules->width - 1 &&
            seen.goals == mirrored.opponent_goals);
    for (int i = 0; i < 2 + 2 * rules->players; i++) {
        require(all[i].x >= 0 && all[i].x < rules->width && all[i].y >= 0 &&
                all[i].y < rules->height);
        require(seen.ball.flight > 0 || !us_is_at(all[i], seen.ball.x, seen.ball.y));
        for (int k = 0; k < i; k++)
            require(!us_is_at(all[i], all[k].x, all[k].y));
    }
}

static us_soccer_rules random_rules(us_random *random) {
    us_soccer_rules rules = us_soccer_defaults();
    rules.width = 7 + us_random_below(random, 5);
    rules.height = 5 + us_random_below(random, 4);
    rules.goal = 1 + us_random_below(random, rules.height - 2);
    rules.players = 1 + us_random_below(random, 4);
    rules.flight = 1 + us_random_below(random, 3);
    rules.roll = us_random_below(random, 5);
    return rules;
}

TEST(under_any_rules_and_moves_nothing_leaves_the_field_or_shares_a_cell) {
    us_random random = {1};
    for (int seed = 0; seed < 200; seed++) {
        us_soccer_rules rules = random_rules(&random);
        void *match = us_soccer()->create(&rules, NULL, seed, NULL);
        require(match);
        while (us_soccer()->status(match) == US_PLAYING) {
            int move =
                us_random_below(&random, 2) ? US_SOCCER_KICK : us_random_below(&random, 12) - 1;
            us_soccer()->step(match, (us_soccer_input[2]){{move, false}, {move, false}});
            check_sound(match, &rules);
        }
        us_soccer()->destroy(match);
    }
}

/* Minimax with no pruning, on copies. To side 0. */
static int slow_value(us_pitch pitch, int ply, int depth) {
    int best = pitch.now.side ? INT32_MAX : -INT32_MAX;
    for (int move = 0; move < US_SOCCER_MOVES; move++) {
        us_pitch next = pitch;
        if (move != US_SOCCER_STAY && !us_pitch_allows(&next, *us_pitch_mover(&next), move))
            continue;
        int scorer = us_pitch_play(&next, move);
        int value = scorer >= 0        ? (scorer ? -1 : 1) * (US_GOAL_VALUE - ply)
                    : ply + 1 == depth ? us_pitch_value(&next)
                                       : slow_value(next, ply + 1, depth);
        best = pitch.now.side ? US_MIN(best, value) : US_MAX(best, value);
    }
    return best;
}

TEST(alpha_beta_finds_the_value_that_plain_minimax_does_and_keeps_to_its_budget) {
    us_random random = {2};
    for (int seed = 0; seed < 10; seed++) {
        us_pitch pitch = {.rules = random_rules(&random)};
        void *match = us_soccer()->create(&pitch.rules, NULL, seed, NULL);
        require(match);
        for (int turn = 0; turn < 20; turn++) {
            us_soccer_observation seen = seen_by(match, turn % 2);
            us_pitch_take(&pitch, &seen);
            us_search_result found = us_search_moves(&pitch, INT32_MAX, 4, &random);
            assert_int_equal(found.value, slow_value(pitch, 0, found.depth));
            assert_in_range(us_search_moves(&pitch, 50, US_DEEPEST_SEARCH, &random).positions, 1,
                            50);
            us_soccer()->step(match,
                              (us_soccer_input[2]){{found.move, false}, {found.move, false}});
        }
        us_soccer()->destroy(match);
    }
}

RUN_TESTS(T(a_kick_goes_away_from_the_player_for_one_cell_in_the_air_and_three_on_the_ground),
          T(the_ball_stays_in_the_air_over_a_player_and_on_the_ground_stops_at_one),
          T(the_ball_bounces_off_the_edge_and_scores_in_the_goal_area),
          T(a_goalie_follows_the_ball_and_clears_it_over_three_cells),
          T(a_player_may_stand_on_the_edge_but_not_leave_or_share_a_cell),
          T(teams_alternate_their_players_go_in_order_and_a_deadlock_restarts_play),
          T(under_any_rules_and_moves_nothing_leaves_the_field_or_shares_a_cell),
          T(alpha_beta_finds_the_value_that_plain_minimax_does_and_keeps_to_its_budget))
