#include "support/walks.h"

#include "lab/maths/statistics.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/explore/view.h"
#include "runtime/playtest/persona/cast.h"

/* The latest two; their paths stay reachable to the end. */
static us_playthrough runs[2];

static us_persona usual(void) {
    us_cast cast;
    us_builtin_cast(us_explore_defaults(), &cast);
    return us_cast_pooled(&cast);
}

static const us_playthrough *play(int slot, const us_level *level, us_explore_rules rules,
                                  us_persona persona, uint64_t seed) {
    us_playthrough_plan plan = {level, &rules, {.kind = &us_persona_player, .settings = &persona},
                                seed,  NULL,   NULL};
    require(us_playthrough_play(&plan, &runs[slot], NULL));
    return &runs[slot];
}

static double median_time(const us_level *level, us_explore_rules rules, us_persona persona,
                          int count) {
    double *times = US_NEW(&fixtures, double, count, NULL);
    for (int i = 0; i < count; i++)
        times[i] = us_path_duration(&play(0, level, rules, persona, i)->path);
    us_sort(times, count);
    return times[count / 2];
}

static us_explore_rules map_in_hand(void) {
    us_explore_rules rules = us_explore_defaults();
    rules.move = US_MOVE_GRID;
    rules.speed = 10;
    rules.sight = 100;
    rules.sight_rule = US_SIGHT_BOX;
    rules.reach = 0;
    rules.layout_known = true;
    return rules;
}

/* Each cell becomes a square of `factor`, with the start or target near its middle. With
 * `only_target`, that cell takes the place of all the targets. */
static const us_level *redrawn(const us_level *level, int factor, const us_cell *only_target) {
    int width = level->grid.width * factor, height = level->grid.height * factor;
    char *rows = US_NEW(&fixtures, char, (size_t)(width + 1) * height + 1, NULL), *at = rows;
    for (int y = 0; y < height; y++, *at++ = '/')
        for (int x = 0; x < width; x++) {
            us_cell cell = {x / factor, y / factor};
            char symbol = us_level_symbol(level, cell);
            if (only_target && (symbol == 'T' || us_same_cell(cell, *only_target)))
                symbol = us_same_cell(cell, *only_target) ? 'T' : '.';
            bool middle = x % factor == factor / 2 && y % factor == factor / 2;
            *at++ = (char)(!middle && (symbol == 'S' || symbol == 'T') ? '.' : symbol);
        }
    return level_of(rows);
}

static void check_resolution(const char *name, us_explore_rules rules, int count) {
    const us_level *level = example_level(name);
    us_persona persona = usual();
    double coarse = median_time(level, rules, persona, count);
    rules.speed *= 4;
    rules.sight *= 4;
    rules.reach *= 4;
    rules.radius *= 4;
    assert_near(median_time(redrawn(level, 4, NULL), rules, persona, count) / coarse, 1, 0.1);
}

TEST(four_times_the_resolution_gives_median_times_within_a_tenth) {
    check_resolution("depot-before", us_explore_defaults(), 200);
    check_resolution("cellar", map_in_hand(), 1000);
    us_explore_rules in_fog = us_explore_defaults();
    in_fog.move = US_MOVE_GRID;
    in_fog.time_limit = 2000;
    check_resolution("depot-before", in_fog, 200);
}

/* In fine cells a lead can lie closer to a wall than the body can come. */
TEST(a_wide_body_does_not_push_against_a_wall_that_it_has_not_looked_at) {
    const us_level *level = redrawn(example_level("cellar"), 5, NULL);
    us_explore_rules rules = us_explore_defaults();
    rules.speed *= 5;
    rules.sight *= 5;
    rules.reach *= 5;
    rules.radius *= 5;
    us_persona persona = {0};
    us_fields_defaults(&us_trait_fields, &persona.traits);
    persona.traits.first_thought = persona.traits.thought = persona.traits.pauses = 0;
    for (int seed = 0; seed < 30; seed++) {
        const us_path *path = &play(0, level, rules, persona, seed)->path;
        const us_sample *since = path->samples;
        for (const us_sample *s = since; s < path->samples + path->count; s++) {
            assert_true(s->t - since->t < 3);
            since = us_distance(s->at, since->at) > 3 ? s : since;
        }
    }
}

TEST(moving_an_unseen_target_changes_nothing_until_it_is_seen) {
    us_random random = {9};
    size_t compared = 0;
    for (int round = 0; round < 80; round++) {
        us_explore_rules rules = round & 1 ? map_in_hand() : us_explore_defaults();
        rules.layout_known = round & 2;
        const us_level *base = example_level(round & 1 ? "cellar" : "caves"), *levels[2];
        for (int i = 0; i < 2; i++) {
            us_cell target;
            do
                target = random_floor(&random, base);
            while (us_level_symbol(base, target) != '.');
            levels[i] = redrawn(base, 1, &target);
            play(i, levels[i], rules, usual(), round);
        }
        /* Between two samples it can glimpse what neither shows, so stop a little short. */
        for (size_t i = 0; i + 1 < US_MIN(runs[0].path.count, runs[1].path.count); i++) {
            const us_sample *a = &runs[0].path.samples[i], *b = &runs[1].path.samples[i];
            assert_true(a->t == b->t && a->at.x == b->at.x && a->at.y == b->at.y &&
                        a->heading == b->heading);
            compared++;
            bool near = false;
            for (int v = 0; v < 2; v++)
                near |= round & 1 ? us_level_box_clear(levels[v], us_cell_at(a->at),
                                                       levels[v]->targets[0].cell)
                                  : us_distance(a->at, us_cell_centre(levels[v]->targets[0].cell)) <
                                        rules.sight + 1;
            if (near)
                break;
        }
    }
    assert_true(compared > 2000);
}

typedef struct two_drawings {
    const us_level *levels[2];
    double told_apart_at; /* When a cell in which they differ was first in view, or underfoot. */
} two_drawings;

/* A view shows the walls beside its floor. */
static void watch_for_a_difference(void *watcher, us_explore_match *match) {
    two_drawings *two = watcher;
    us_explore_look(match);
    us_cell own = us_cell_at(match->state.position);
    for (int i = -1, count = us_floor_set_list(&match->viewed, match->listed); i < count; i++)
        for (int side = 0; side < (i < 0 ? 8 : 4); side++) {
            us_cell cell =
                us_cell_step(i < 0 ? own : us_grid_cell(&match->visit.level.grid, match->listed[i]),
                             us_neighbours[side]);
            us_cell seen = i < 0 ? own : us_grid_cell(&match->visit.level.grid, match->listed[i]);
            const us_grid *a = &two->levels[0]->grid, *b = &two->levels[1]->grid;
            if (us_grid_open(a, cell) != us_grid_open(b, cell) ||
                us_grid_open(a, seen) != us_grid_open(b, seen))
                two->told_apart_at = fmin(two->told_apart_at, match->state.ticks * match->tick);
        }
}

/* Two levels of scattered walls that differ in a few cells, all of them away from the start. */
static two_drawings draw_two(us_random *random) {
    enum { SIDE = 30, START = SIDE * SIDE / 2 + SIDE / 2 };
    char symbols[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        symbols[i] = us_random_unit(random) < 0.2f ? '#' : '.';
    two_drawings two = {.told_apart_at = INFINITY};
    for (int level = 0; level < 2; level++) {
        for (int i = 0; i < 5; i++)
            symbols[us_random_below(random, SIDE * SIDE)] ^= '#' ^ '.';
        for (int i = 0; i < 25; i++)
            symbols[START + (i / 5 - 2) * SIDE + i % 5 - 2] = i == 12 ? 'S' : '.';
        symbols[0] = 'T';
        two.levels[level] = keep_level(us_level_create(SIDE, SIDE, symbols, NULL));
    }
    return two;
}

static us_explore_rules varied_rules(int round) {
    us_explore_rules rules = us_explore_defaults();
    rules.move = round % 2 ? US_MOVE_GRID : US_MOVE_FREE;
    rules.field_of_view = round & 2 ? 90 : 360;
    rules.sight_rule = round % 5 == 0 ? US_SIGHT_WINDOW : US_SIGHT_LINE;
    rules.sight = round % 3 ? 4 : 8;
    rules.speed = round & 4 ? 8 : 3;
    rules.start_heading = 0;
    rules.time_limit = 30;
    return rules;
}

/* Plays both, and returns how many samples it found to be the same. */
static size_t compare_until_told_apart(two_drawings *two, void (*watch)(void *, us_explore_match *),
                                       us_explore_rules rules, int seed) {
    for (int i = 0; i < 2; i++) {
        runs[i].watch = watch;
        runs[i].watcher = two;
        play(i, two->levels[i], rules, usual(), seed);
        runs[i].watch = NULL;
    }
    const us_sample *a = runs[0].path.samples, *b = runs[1].path.samples;
    for (; a < runs[0].path.samples + runs[0].path.count && a->t < two->told_apart_at; a++, b++)
        if (a->t != b->t || a->at.x != b->at.x || a->at.y != b->at.y || a->heading != b->heading)
            fail_msg("with seed %d they part at %g s, before %g s", seed, a->t, two->told_apart_at);
    return (size_t)(a - runs[0].path.samples);
}

TEST(changing_unseen_walls_changes_nothing_until_one_is_seen) {
    us_random random = {11};
    size_t compared = 0;
    for (int round = 0; round < 120; round++) {
        us_explore_rules rules = varied_rules(round);
        rules.radius = round % 7 < 2 ? 0.6f : 0.25f;
        two_drawings two = draw_two(&random);
        compared += compare_until_told_apart(&two, watch_for_a_difference, rules, round);
    }
    assert_true(compared > 1000);
}

/* Of the floor in a cell of a relief: its height, which of its sides are walked, and its links. */
static float lie_of(const us_level *level, us_cell cell) {
    const us_grid *grid = &level->grid;
    int floor = us_floor_in(grid, cell, 0);
    float sum = floor ? 1 + us_grid_height(grid, floor) : 0;
    for (int side = 0; side < 4; side++) {
        int next = us_grid_beside(grid, floor, side);
        sum = 3.1f * sum + (next ? 1 + us_grid_height(grid, next) : 0);
    }
    us_link_range links = us_links_from(grid->floors, floor);
    for (const us_link *link = links.first; link < links.end; link++)
        sum += (float)(1 + link->side) * (1.3f + us_grid_height(grid, link->to));
    return sum;
}

/* A view shows where one can step or jump to from its floors. */
static void watch_for_other_ground(void *watcher, us_explore_match *match) {
    two_drawings *two = watcher;
    us_explore_look(match);
    for (int i = us_floor_set_list(&match->viewed, match->listed); i-- > 0;) {
        us_cell cell = us_grid_cell(&match->visit.level.grid, match->listed[i]);
        if (lie_of(two->levels[0], cell) != lie_of(two->levels[1], cell))
            two->told_apart_at = fmin(two->told_apart_at, match->state.ticks * match->tick);
    }
}

TEST(changing_unseen_heights_changes_nothing_until_one_is_seen) {
    enum { SIDE = 24, ROWS = SIDE * (SIDE + 1), MIDDLE = SIDE / 2 * (SIDE + 2) };
    us_random random = {12};
    size_t compared = 0;
    for (int round = 0; round < 120; round++) {
        char lines[2 * ROWS + 9] = "", *heights = lines + ROWS + 8;
        memcpy(lines + ROWS, "heights/", 9);
        for (int i = 0; i < ROWS; i++) {
            bool end = i % (SIDE + 1) == SIDE;
            lines[i] = (char)(end ? '/' : i == 0 ? 'T' : i == MIDDLE ? 'S' : '.');
            heights[i] = (char)(end ? '/' : "444444444555660z"[us_random_below(&random, 16)]);
        }
        heights[MIDDLE] = '4';
        two_drawings two = {.told_apart_at = INFINITY};
        for (int level = 0; level < 2; level++) {
            for (int i = 0; i < 4; i++) {
                int x = us_random_below(&random, SIDE), y = us_random_below(&random, SIDE);
                if (abs(x - SIDE / 2) + abs(y - SIDE / 2) > 2)
                    heights[y * (SIDE + 1) + x] = "045z"[i % 4];
            }
            two.levels[level] = keep_level(relief_of(lines, NULL));
        }
        compared +=
            compare_until_told_apart(&two, watch_for_other_ground, varied_rules(round), round);
    }
    assert_true(compared > 1000);
}

TEST(it_finishes_under_every_kind_of_rule) {
    for (int i = 0; i < 48; i++) {
        int kind = i % 12;
        us_explore_rules rules = us_explore_defaults();
        rules.time_limit = 20000;
        rules.move = kind < 4 ? US_MOVE_GRID : US_MOVE_FREE;
        rules.sight_rule = kind == 1 || kind == 4 ? US_SIGHT_BOX : US_SIGHT_LINE;
        rules.layout_known = kind == 1 || kind == 5;
        rules.field_of_view = kind == 2 || kind == 6 ? 70 : 360;
        rules.radius = kind == 7 ? 0.9f : kind == 8 ? 0 : 0.45f;
        rules.reach = kind == 7 ? 2 : 0;
        rules.sight = kind == 3 || kind == 9 ? 1000 : kind == 10 ? 2 : 6;
        rules.speed = kind == 11 ? 200 : 3;
        const us_level *level = example_level(kind == 7 || i & 16 ? "museum"
                                              : i < 12            ? "cellar"
                                                                  : "caves");
        const us_playthrough *run = play(0, level, rules, usual(), i);
        if (!run->finished)
            fail_msg("unfinished under rules %d", i);
        for (size_t s = 1; s < run->path.count; s++) {
            const us_sample *sample = &run->path.samples[s];
            assert_true(us_grid_open(&level->grid, us_cell_at(sample->at)));
            assert_true(us_distance(sample[-1].at, sample->at) <=
                        rules.speed * (sample->t - sample[-1].t) + 1e-3);
        }
    }
}

TEST(with_little_noise_it_looks_in_the_nearer_of_two_like_rooms_first) {
    us_persona persona = usual();
    persona.traits.randomness = 0.05f;
    const us_level *level = level_of("--S-------/.########./T########.");
    for (int seed = 0; seed < 50; seed++)
        assert_near(play(0, level, map_in_hand(), persona, seed)->path.samples[1].at.x, 1.5, 0);
}

TEST(it_gives_up_only_with_a_patience) {
    const us_level *level = example_level("museum");
    us_persona persona = usual();
    us_explore_rules rules = us_explore_defaults();
    rules.time_limit = 60;
    assert_near(median_time(level, rules, persona, 20), 60, 1e-6);
    /* A beat is 2 s. */
    persona.traits.patience = 5;
    assert_near(median_time(level, rules, persona, 100), 10, 1.5);
    assert_false(runs[0].finished);
}

TEST(players_are_drawn_with_the_personas_spread) {
    us_persona persona = usual();
    persona.traits.memory = 100;
    persona.spread.memory = 0.5f;
    us_random random = {10};
    double sum = 0, squares = 0;
    for (int i = 0; i < 10000; i++) {
        us_traits traits = us_persona_draw(&persona, &random);
        assert_true(us_fields_check(&us_trait_fields, &traits, NULL));
        double logarithm = log(traits.memory / 100.0);
        sum += logarithm;
        squares += logarithm * logarithm;
    }
    assert_near(sum / 10000, 0, 0.02);
    assert_near(sqrt(squares / 10000), 0.5, 0.02);
}

/* The start sees the door, or the exit; the key, or the target, is far off among unseen ways. */
TEST(it_goes_straight_back_to_a_door_or_an_exit_that_it_remembers) {
    static const char *const levels[] = {
        "TAS...........a............../###.####.####.####.####.####./.............................",
        ".ES...........T............../###.####.####.####.####.####./"
        "............................."};
    for (int i = 0; i < 80; i++) {
        us_explore_rules rules = us_explore_defaults();
        rules.move = i & 1 ? US_MOVE_GRID : US_MOVE_FREE;
        rules.sight = 3;
        const us_level *level = furnished_level(levels[i >> 1 & 1]);
        const us_playthrough *run = play(0, level, rules, usual(), i);
        assert_true(run->finished);
        float found = fminf(run->found_at[0], run->found_at[1]), walked = 0;
        for (size_t s = 1; s < run->path.count; s++)
            walked += run->path.samples[s].t > found ? us_walked_to(&run->path.samples[s]) : 0;
        assert_in_range(walked, 8, 19);
    }
}

TEST(a_wide_body_gets_through_a_door_once_it_is_open) {
    const us_level *level = furnished_level(
        ".......#....../.......A....../..S....A...T../.......A....../.......#....../"
        ".......#....../..a....#....../.......#......");
    us_explore_rules rules = us_explore_defaults();
    rules.radius = 0.8f;
    for (int i = 0; i < 20; i++)
        assert_true(play(0, level, rules, usual(), i)->finished);
}

RUN_TESTS(T(it_goes_straight_back_to_a_door_or_an_exit_that_it_remembers),
          T(a_wide_body_gets_through_a_door_once_it_is_open),
          T(a_wide_body_does_not_push_against_a_wall_that_it_has_not_looked_at),
          T(four_times_the_resolution_gives_median_times_within_a_tenth),
          T(moving_an_unseen_target_changes_nothing_until_it_is_seen),
          T(it_finishes_under_every_kind_of_rule),
          T(changing_unseen_walls_changes_nothing_until_one_is_seen),
          T(changing_unseen_heights_changes_nothing_until_one_is_seen),
          T(with_little_noise_it_looks_in_the_nearer_of_two_like_rooms_first),
          T(it_gives_up_only_with_a_patience), T(players_are_drawn_with_the_personas_spread))
