#include "understudy/match.h"
#include "lab/text/files/built_in.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/persona/cast.h"
#include "support/support.h"
#include "understudy/marble.h"
#include "understudy/soccer.h"

static us_status play_out(us_match *match) {
    while (us_match_step(match) == US_PLAYING)
        continue;
    return us_match_step(match);
}

static void walk_east(void *context, const us_seat *seat, void *input) {
    const us_explore_observation *seen = us_seat_observe(seat);
    *(float *)context = seen->position.x;
    ((us_explore_input *)input)->move.x = 1;
}

TEST(a_door_keeps_a_player_in_until_its_own_key_is_found) {
    for (int lock = 1; lock <= 2; lock++) {
        us_piece pieces[] = {
            {US_FIND_KEY, 2, 0, lock}, {US_DOOR, 4, 0, 1}, {US_FIND_EXIT, 7, 0, 0}};
        us_level *level = us_level_create_with(8, 1, "S.......", pieces, 3, NULL);
        us_explore_rules rules = us_explore_defaults();
        rules.time_limit = 10;
        us_match *match = us_match_create(us_explore(), &rules, level, 1, NULL);
        float x = 0;
        require(match && us_match_seat(match, 0, walk_east, &x, NULL));
        assert_int_equal(play_out(match), lock == 1 ? US_FINISHED : US_OUT_OF_TIME);
        /* Six cells to within reach of the exit, at three a second. */
        assert_near(us_match_seconds(match), lock == 1 ? 2 : 10, 0.06);
        assert_near(x, lock == 1 ? 6.5 : 3.75, 0.2);
        us_match_free(match);
        us_level_free(level);
    }
}

TEST(pieces_that_cannot_be_are_refused) {
    const struct {
        us_piece piece;
        const char *cause;
    } cases[] = {{{4, 1, 0, 0}, "kind"},
                 {{US_FIND_KEY, 1, 0, 64}, "0 to 63"},
                 {{US_FIND_EXIT, INT32_MAX, 0, 0}, "outside"},
                 {{US_FIND_EXIT, 2, 0, 0}, "not floor"},
                 {{US_DOOR, 0, 0, 1}, "start"}};
    for (int i = 0; i < US_COUNT(cases); i++) {
        us_error error;
        assert_null(us_level_create_with(3, 1, "S.#", &cases[i].piece, 1, &error));
        assert_says(error, cases[i].cause);
    }
}

TEST(a_seated_persona_plays_as_it_does_in_a_playtest) {
    const us_level *level = example_level("tutorial");
    us_explore_rules rules = us_explore_defaults();
    us_cast *cast = us_cast_create(NULL, NULL);
    us_match *match = us_match_create(us_explore(), NULL, level, 7, NULL);
    require(cast && match && us_match_seat_persona(match, 0, cast, 1, NULL));
    us_playthrough run = {0};
    us_playthrough_plan plan = {level, &rules, {&us_persona_player, &cast->roles[1].persona, {0}},
                                7,     NULL,   NULL};
    require(us_playthrough_play(&plan, &run, NULL));
    us_cast_free(cast);
    assert_int_equal(play_out(match), US_FINISHED);
    assert_near(us_match_seconds(match), us_path_duration(&run.path), 1e-9);
    us_path_free(&run.path);
    us_match_free(match);
}

TEST(personas_are_drawn_by_their_shares) {
    us_cast *cast = us_cast_create(NULL, NULL);
    require(cast);
    cast->count = 3;
    for (int i = 0; i < 3; i++) {
        cast->roles[i] = cast->roles[0];
        cast->roles[i].share = (float[]){0.75f, 0.25f, 0}[i];
        cast->roles[i].persona.spread = (us_traits){0};
        cast->roles[i].persona.traits.patience = i == 0 ? NAN : 1;
    }
    int given_up = 0;
    us_explore_rules rules = us_explore_defaults();
    rules.time_limit = 20;
    const us_level *level = level_of("S#T");
    for (int seed = 0; seed < 400; seed++) {
        us_match *match = us_match_create(us_explore(), &rules, level, seed, NULL);
        require(match && us_match_seat_persona(match, 0, cast, -1, NULL));
        given_up += play_out(match) == US_GIVEN_UP;
        us_match_free(match);
    }
    assert_in_range(given_up, 74, 126); /* 100, within three standard deviations. */
    us_cast_free(cast);
}

TEST(a_cast_comes_back_whole_from_its_bytes_and_damage_changes_nothing) {
    us_explore_rules grid = us_explore_defaults();
    grid.move = US_MOVE_GRID;
    grid.layout_known = true;
    us_cast *from = us_cast_create(&grid, NULL), *to = us_cast_create(NULL, NULL);
    char bytes[4096];
    us_error error;
    require(from && to);
    us_cast before = *to;
    from->fitted = (us_provenance){41, 7, 3, true, 0.75f, 1.25f, {.area = 9, .from_above = true}};
    size_t size = us_cast_save(from, bytes, sizeof bytes);
    assert_false(us_cast_load(to, bytes, size - 8, &error));
    assert_says(error, "cut short");
    assert_false(us_cast_load(to, "{}", 2, &error));
    assert_says(error, "--pack");
    assert_int_equal(to->count, before.count);
    assert_true(us_cast_load(to, bytes, size, NULL));
    for (int i = 0; i < from->count; i++) {
        assert_string_equal(us_cast_name(to, i), from->roles[i].name);
        assert_true(to->roles[i].share == from->roles[i].share);
        assert_int_equal(us_fields_hash(&us_trait_fields, &to->roles[i].persona.traits),
                         us_fields_hash(&us_trait_fields, &from->roles[i].persona.traits));
        assert_memory_equal(&to->roles[i].persona.spread, &from->roles[i].persona.spread,
                            sizeof(us_traits));
    }
    assert_null(us_cast_name(to, from->count));
    assert_int_equal(us_fields_hash(&us_provenance_fields, &to->fitted),
                     us_fields_hash(&us_provenance_fields, &from->fitted));
    us_cast_free(from);
    us_cast_free(to);
}

TEST(a_seat_that_cannot_be_filled_keeps_its_player) {
    us_error error;
    us_match *match = us_match_create(us_soccer(), NULL, NULL, 1, NULL);
    require(match && us_match_seat_bot(match, 1, "chaser", NULL));
    assert_false(us_match_seat_bot(match, 1, "expert", &error));
    assert_says(error, "it has: chaser");
    assert_false(us_match_seat_bot(match, 2, "chaser", &error));
    assert_says(error, "no seat 2");
    assert_false(us_match_seat_model(match, 1, "no model at all!", 16, &error));
    assert_says(error, "this is not");
    assert_false(us_match_seat_persona(match, 1, NULL, 0, &error));
    assert_says(error, "only explore");
    play_out(match);
    assert_true(us_match_score(match, 1) > us_match_score(match, 0));
    assert_true(isnan(us_match_score(match, 2)));
    assert_false(us_match_seat_bot(match, 0, "chaser", &error));
    assert_says(error, "has begun");
    us_match_free(match);
}

TEST(a_game_from_outside_gets_no_bot_by_its_name_and_needs_its_size) {
    us_error error;
    us_game own = *us_soccer();
    us_soccer_rules rules = us_soccer_defaults();
    us_match *match = us_match_create(&own, &rules, NULL, 1, NULL);
    require(match);
    assert_false(us_match_seat_bot(match, 0, "chaser", &error));
    assert_says(error, "built-in games");
    us_match_free(match);
    own.hash = NULL;
    assert_null(us_match_create(&own, &rules, NULL, 1, &error));
    assert_says(error, "NULL");
    own.size = 0;
    assert_null(us_match_create(&own, &rules, NULL, 1, &error));
    assert_says(error, "sizeof(us_game)");
    assert_null(us_match_create(us_explore(), NULL, NULL, 1, &error));
    assert_says(error, "level");
}

TEST(a_level_of_the_wrong_type_is_refused) {
    us_error error;
    us_maze *maze = us_maze_create(us_built_in("examples/mazes/orchard.maze").bytes, NULL);
    require(maze);
    assert_null(us_match_create(us_explore(), NULL, maze, 1, &error));
    assert_says(error, "us_level");
    assert_null(us_match_create(us_marble(), NULL, level_of("S.T"), 1, &error));
    assert_says(error, "us_maze");
    us_maze_free(maze);
}

RUN_TESTS(T(a_level_of_the_wrong_type_is_refused),
          T(a_door_keeps_a_player_in_until_its_own_key_is_found),
          T(pieces_that_cannot_be_are_refused), T(a_seated_persona_plays_as_it_does_in_a_playtest),
          T(personas_are_drawn_by_their_shares),
          T(a_cast_comes_back_whole_from_its_bytes_and_damage_changes_nothing),
          T(a_seat_that_cannot_be_filled_keeps_its_player),
          T(a_game_from_outside_gets_no_bot_by_its_name_and_needs_its_size))
