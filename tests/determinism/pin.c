/*
 * Hashes every state of a few matches. Each compiler and target must print what pinned.txt holds.
 * A deliberate change to the rules or to a bot changes it; nothing else may.
 */
#include "runtime/base/maths.h"
#include "runtime/base/random.h"
#include "runtime/games/hockey/player.h"
#include "runtime/games/marble/players.h"
#include "runtime/match/roster.h"
#include "runtime/playtest/classic/classic.h"
#include "runtime/playtest/persona/cast.h"
#include "runtime/world/level.h"
#include "understudy/director.h"
#include "understudy/explore.h"
#include "understudy/playtest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char symbols[] = "........#......T"
                              "..##..S.#..###.."
                              "..##.......#...."
                              "......#....#..#."
                              "####..#.......#."
                              "......#..####..."
                              ".#..T.#.....#.#."
                              ".#....####..#..."
                              "..........--#.T.";

static bool fold(void *hash, const void *match, us_error *error) {
    (void)error;
    *(uint64_t *)hash = us_seed_for(*(uint64_t *)hash, us_explore()->hash(match));
    return true;
}

/* A player that blunders about, so that it scrapes along walls and corners at every angle. */
static void *create_blunderer(const void *settings, const void *rules, const us_seat *seat,
                              uint64_t seed, us_pool *pool, us_error *error) {
    (void)settings, (void)rules, (void)seat;
    us_random *random = US_NEW(pool, us_random, 1, error);
    if (random)
        random->state = seed;
    return random;
}

static void blunder(void *random, const us_seat *seat, void *input) {
    us_explore_observation seen;
    us_seat_copy_observation(seat, &seen);
    int in_view = us_seat_sense(seat, US_EXPLORE_VIEW, NULL).count;
    float turn = us_random_signed(random) * (float)(10 + in_view % 20);
    *(us_explore_input *)input =
        (us_explore_input){.move = us_direction(seen.heading), .turn = turn};
}

static void fold_numbers(const void *numbers, size_t size, uint64_t *hash) {
    for (size_t at = 0; at < size; at += sizeof *hash) {
        uint64_t bits;
        memcpy(&bits, (const char *)numbers + at, sizeof bits);
        *hash = us_seed_for(*hash, bits);
    }
}

static bool fold_ratings(int method, uint64_t *hash) {
    us_rating_settings rating = us_rating_defaults();
    us_director_settings directing = us_director_defaults();
    rating.method = directing.method = method;
    us_director *director = us_director_create(&directing, NULL);
    us_rating players[] = {{25, 8}, {60, 2}, {-9, 5}, {30, 1}, {20, 7}};
    bool ok = director != NULL;
    for (int i = 0; ok && i < 40; i++)
        ok = us_rating_update(
                 &rating,
                 (us_side[]){{players, 2, i % 3}, {players + 2, 1, i % 2}, {players + 3, 2, 1}}, 3,
                 NULL) &&
             us_director_report(director, 0, us_director_choose(director, 0), i % 7 % 3, NULL);
    uint64_t saved[100] = {0};
    ok = ok && us_director_save(director, saved, sizeof saved) <= sizeof saved;
    fold_numbers(players, sizeof players, hash);
    fold_numbers(saved, sizeof saved, hash);
    us_director_free(director);
    return ok;
}

/* Of made-up examples, so that it plays badly and practises much. */
static bool seat_imitator(us_setup *setup) {
    enum { COUNT = 200 };
    static us_example examples[COUNT];
    static double scratch[40 * COUNT];
    static char bytes[sizeof scratch];
    us_random random = {1};
    for (us_example *e = examples; e < examples + COUNT; e++) {
        e->primitive = us_random_below(&random, US_PRIMITIVES);
        for (int i = 0; i < US_FEATURES; i++)
            e->features[i] = 4 * us_random_signed(&random);
        for (int i = 0; i < US_GOALS; i++)
            e->goals[i] = (float)i / 4 + us_random_signed(&random) / 2;
    }
    us_model model = {{1, 2, 0.1f, 2},
                      {{examples, COUNT, NULL, NULL}, {examples, COUNT, NULL, NULL}}};
    us_imitator_settings *settings = us_setup_seat(setup, 0, US_IMITATOR, NULL);
    if (settings)
        settings->practice = 0.5f;
    setup->players[0].learnt =
        (us_bytes){bytes, us_model_save(setup->level ? &us_marble_model : &us_hockey_model, &model,
                                        scratch, bytes, sizeof bytes)};
    return settings != NULL;
}

/* A whole game, with all that its bots show. */
static bool fold_contest(const char *game, const char *level, const char *first, const char *second,
                         uint64_t *hash) {
    us_setup setup;
    us_game_loop game_loop = {0};
    us_numbers numbers = {0};
    bool ok = us_setup_create(&setup, game, level, NULL) &&
              (first ? us_setup_seat(&setup, 0, first, NULL) != NULL : seat_imitator(&setup)) &&
              (!second || us_setup_seat(&setup, 1, second, NULL));
    if (ok) {
        us_match_plan plan = us_setup_plan(&setup, 1);
        ok = us_game_loop_start(&game_loop, &plan, NULL);
    }
    while (ok && setup.game->status(game_loop.match) == US_PLAYING)
        us_game_loop_step(&game_loop);
    ok = ok && us_game_loop_flatten(&game_loop, &numbers, NULL);
    fold_numbers(numbers.of, numbers.count * sizeof *numbers.of, hash);
    free(numbers.of);
    us_game_loop_free(&game_loop);
    us_setup_free(&setup);
    return ok;
}

static void fold_result(const us_playtest_summary *result, uint64_t *hash) {
    const us_heat_map *heat = result->heat;
    fold_numbers(&result->figures->finish, sizeof(us_arrivals), hash);
    fold_numbers(result->figures->targets, result->target_count * sizeof(us_arrivals), hash);
    fold_numbers(&result->seen, sizeof result->seen, hash);
    for (int tile = 0; tile < heat->columns * heat->rows; tile++)
        fold_numbers((double[]){heat->passed[tile], heat->saw[tile], heat->seconds[tile]},
                     3 * sizeof(double), hash);
    for (int i = 0; i < result->pacing->goal_count; i++) {
        const us_goal *g = result->pacing->goals[i];
        fold_numbers((double[]){g->by[1], g->lull, g->passed, g->seen_from.x}, 4 * sizeof(double),
                     hash);
    }
    for (int i = 0; i < result->finding_count; i++) {
        const us_finding *f = result->findings[i];
        fold_numbers((double[]){f->weight, f->interval.low, f->example_time}, 3 * sizeof(double),
                     hash);
        for (const char *letter = f->sentence; *letter; letter++)
            *hash = us_seed_for(*hash, (unsigned char)*letter);
    }
}

/* It must have findings, or their numbers and words would not be held to anything. */
static bool fold_playtest(const us_persona *persona, uint64_t *hash) {
    us_level *level = us_level_create(28, 7,
                                      "......#.......#...S..#......"
                                      "......#.......#......#....T."
                                      "..............#......#......"
                                      "......#..............#......"
                                      "###.###.......#......#......"
                                      "......#.......#............."
                                      ".T....#.......#......#......",
                                      NULL);
    us_cast cast = {.rules = us_explore_defaults(), .count = 1, .roles = {{"Pinned", 1, *persona}}};
    cast.rules.sight = 3.7f;
    cast.rules.time_limit = 100;
    us_playtest_settings settings = us_playtest_defaults();
    settings.runs = 40;
    us_playtest *test = us_playtest_create(level, &cast, &settings, NULL);
    bool ok = test && us_playtest_step(test, settings.runs) &&
              us_playtest_result(test)->finding_count > 0;
    if (ok)
        fold_result(us_playtest_result(test), hash);
    us_playtest_free(test);
    us_level_free(level);
    return ok;
}

/* A yard with a slanting wall, and a ramp to a deck from which a gap is leapt. */
static bool fold_scene(const us_persona *persona, uint64_t *hash) {
    static const float vertices[] = {
        0, 0,    0,  12, 0.3f, 0,    12, 0, 9,    0, 0, 9,    2, 0,    0,    7,    2.5f, 0, 7, 2.5f,
        2, 2,    0,  2,  7,    2.5f, 0,  9, 2.5f, 0, 9, 2.5f, 4, 7,    2.5f, 4,    7,    3, 5, 11,
        3, 5.5f, 11, 3,  9,    7,    3,  9, 2,    0, 4, 5,    0, 7.3f, 5,    1.1f, 7.3f, 2, 2, 4};
    int32_t triangles[30];
    for (int i = 0; i < US_COUNT(triangles); i++)
        triangles[i] = i / 6 * 4 + (int[]){0, 1, 2, 0, 2, 3}[i % 6];
    const us_marker markers[] = {{.kind = US_MARKER_START, .at = {1, 0, 8}},
                                 {.kind = US_FIND_TARGET, .at = {10, 3, 8}}};
    us_scene scene = us_scene_defaults();
    scene.vertices = vertices;
    scene.vertex_count = US_COUNT(vertices) / 3;
    scene.triangles = triangles;
    scene.triangle_count = US_COUNT(triangles) / 3;
    scene.markers = markers;
    scene.marker_count = US_COUNT(markers);
    scene.body.jump = 1;
    scene.body.leap = 2;
    us_level *level = us_level_bake(&scene, NULL);
    us_cast cast = {.rules = us_explore_defaults(), .count = 1, .roles = {{"Pinned", 1, *persona}}};
    us_playtest *test = level ? us_playtest_create(level, &cast, NULL, NULL) : NULL;
    bool ok =
        test && us_playtest_step(test, 10) && us_playtest_result(test)->figures->finish.arrived > 0;
    if (ok)
        fold_result(us_playtest_result(test), hash);
    us_playtest_free(test);
    us_level_free(level);
    return ok;
}

/* A timed door, a secret one, a teleporter, a pool, and an enemy that often wins. */
static bool fold_logic(const us_persona *persona, uint64_t *hash) {
    const us_lock locks[] = {{NULL, &(us_condition){US_KEY_LOCKS, 1, 1, false}, 1, 0},
                             {.opens = US_OPENS_IF_TRIED}};
    const us_mechanism mechanisms[] = {
        {US_SWITCH, .low = {0, 0}, .high = {1, 1},
         .effects = &(us_effect){US_KEY_LOCKS, US_SET, 1, 6}, 1},
        {US_HAZARD, .low = {3, 0}, .high = {5, 2}, .strength = 20},
        {US_ENEMY, .low = {10, 1}, .high = {11, 2}, .range = 2, .strength = 70},
        {US_TELEPORTER, .low = {6, 2}, .high = {7, 3}, .to = {1.5, 2.5}}};
    const us_logic logic = {&(us_counter){0},    1, locks, 2, mechanisms, US_COUNT(mechanisms),
                            .death_resets = true};
    const us_piece pieces[] = {{US_DOOR, 7, 1, US_KEY_LOCKS}, {US_DOOR, 12, 0, US_KEY_LOCKS + 1}};
    us_level *level = us_level_create_with_logic(14, 3,
                                                 ".......#.....T"
                                                 "..S.........##"
                                                 ".......#....##",
                                                 pieces, 2, &logic, NULL);
    us_cast cast = {.rules = us_explore_defaults(), .count = 1, .roles = {{"Pinned", 1, *persona}}};
    us_playtest *test = level ? us_playtest_create(level, &cast, NULL, NULL) : NULL;
    const us_playtest_summary *result = us_playtest_result(test);
    bool ok = us_playtest_step(test, 6) && result->figures->finish.arrived > 0 &&
              result->danger->deaths > 0;
    if (ok) {
        fold_result(result, hash);
        fold_numbers(result->danger, sizeof *result->danger, hash);
    }
    us_playtest_free(test);
    us_level_free(level);
    return ok;
}

#ifdef __wasm__
__attribute__((export_name("pinned_hash")))
#endif
uint64_t
pinned_hash(void);

uint64_t pinned_hash(void) {
    static const us_fields no_settings = {NULL, 0, 0};
    static const us_player_kind blunderer = {
        .name = "blunderer", .settings = &no_settings, .create = create_blunderer, .act = blunder};
    us_classic_settings settings = us_classic_defaults();
    settings.beta = 0.05f;
    settings.memory = 20;
    /* Not a built-in cast, so that fitting those afresh leaves the hash alone. */
    us_persona persona = {.spread = {.memory = 0.5f, .pauses = 1}};
    us_fields_defaults(&us_trait_fields, &persona.traits);
    const us_player players[] = {{.kind = &us_classic, .settings = &settings},
                                 {.kind = &blunderer},
                                 {.kind = &us_persona_player, .settings = &persona}};

    const us_target things[] = {{{0, 8}, US_FIND_EXIT, 0, NULL, 0, 0},
                                {{0, 0}, US_FIND_KEY, 0, NULL, 0, 0},
                                {{9, 4}, US_FIND_PICKUP, 0, NULL, 0, 0}};
    const us_door doors[] = {{.cell = {4, 4}}, {.cell = {5, 4}}};
    us_level *level =
        us_level_create_furnished(16, 9, symbols, &(us_furniture){things, 3, doors, 2, NULL}, NULL);
    uint64_t hash = 0;
    bool ok = true;
    for (int i = 0; ok && i < 24; i++) {
        us_explore_rules rules = us_explore_defaults();
        rules.move = i & 2 ? US_MOVE_GRID : US_MOVE_FREE;
        rules.sight_rule = i & 4 ? US_SIGHT_BOX : US_SIGHT_LINE;
        rules.field_of_view = i & 4 ? 360 : 200;
        rules.radius = i % 8 == 4 ? 0.6f : 0.25f;
        rules.layout_known = i & 1;
        rules.sight = 3.7f;
        rules.time_limit = 200;
        us_match_plan plan = {us_explore(), &rules, level, i, &players[i / 8], 1, fold, &hash};
        ok = us_play(&plan, NULL);
    }
    us_level_free(level);
    ok = ok && fold_playtest(&persona, &hash) && fold_scene(&persona, &hash) &&
         fold_logic(&persona, &hash);
    for (int method = 0; ok && method < 3; method++)
        ok = fold_ratings(method, &hash);
    const char *maze = "maze 1\nsize 6 4\nstart 1 1\nfinish 1 3\nwall 0 2 4.5 2.3\nhole 3 0.6";
    const char *walk = "level 1 7 3\nS..#..T\n.......\nT..#...\nrelief\nheights\n000#399\n0003399\n"
                       "000#333\nladder 4 0 1 1\nwater 0 2 2 1\nwalker 2 0 2 2\nlandmark 1 1\n";
    ok = ok && fold_contest("walk", walk, "animat", NULL, &hash) &&
         fold_contest("walk", walk, "reynolds", NULL, &hash) &&
         fold_contest("towers", "", "average", "adaptive", &hash) &&
         fold_contest("hockey", "", NULL, "novice", &hash) &&
         fold_contest("marble", maze, "novice", NULL, &hash) &&
         fold_contest("marble", maze, NULL, NULL, &hash) &&
         fold_contest("soccer", "", "tactician", "minimax", &hash) &&
         fold_contest("soccer", "", "chaser", "random", &hash);
    return ok ? hash : 0;
}

#ifndef __wasm__
int main(void) {
    uint64_t hash = pinned_hash();
    if (hash == 0)
        return fputs("a match failed, so there is no hash to pin\n", stderr), 1;
    printf("%016llx\n", (unsigned long long)hash);
    return 0;
}
#endif
