/* What a persona does that a shortest path would not. Traits are set here, and not by a cast. */
#include "support/scenes.h"

#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/persona/persona.h"
#include "runtime/playtest/persona/regions.h"

/* The latest; its path stays reachable to the end. */
static us_playthrough run;

static us_persona plain(void) {
    us_persona persona = {0};
    us_fields_defaults(&us_trait_fields, &persona.traits);
    return persona;
}

/* Returns the cells walked. It must finish. */
static float play(const us_level *level, us_explore_rules rules, us_persona persona, int seed) {
    us_playthrough_plan plan = {level, &rules, {.kind = &us_persona_player, .settings = &persona},
                                seed,  NULL,   NULL};
    require(us_playthrough_play(&plan, &run, NULL) && run.finished);
    float walked = 0;
    for (size_t i = 1; i < run.path.count; i++)
        walked += us_walked_to(&run.path.samples[i]);
    return walked;
}

static float mean_walk(const us_level *level, us_explore_rules rules, us_persona persona,
                       int count) {
    float sum = 0;
    for (int seed = 0; seed < count; seed++)
        sum += play(level, rules, persona, seed);
    return sum / (float)count;
}

TEST(with_a_cone_of_view_it_turns_on_the_spot_to_look_behind_it) {
    const us_level *level = level_of("......./......./......./T..S.../......./......./.......");
    us_explore_rules rules = us_explore_defaults();
    rules.field_of_view = 90;
    rules.start_heading = 0;
    /* It could walk through any turn. */
    us_persona persona = plain();
    persona.traits.agility = 180;
    for (int seed = 0; seed < 10; seed++) {
        play(level, rules, persona, seed);
        const us_sample *sample = run.path.samples;
        while (fabsf(us_turn_between(sample->heading, 180)) > 60)
            sample++;
        assert_near(us_distance(sample->at, (us_vec){3.5f, 3.5f}), 0, 0.3);
    }
}

/* The start and the target are both beside the same wall. */
TEST(it_walks_the_middle_of_a_corridor_if_it_likes_a_berth) {
    const us_level *level =
        level_of("S............................T/............................../"
                 "............................../............................../"
                 "..............................");
    us_explore_rules rules = us_explore_defaults();
    rules.sight = 40;
    for (int i = 0; i < 10; i++) {
        us_persona persona = plain();
        persona.traits.wobble = 0;
        persona.traits.berth = i % 2 ? 0.5f : 0;
        play(level, rules, persona, i);
        const us_sample *sample = run.path.samples;
        while (sample->at.x < 16)
            sample++;
        assert_near(sample->at.y, i % 2 ? 2.5 : 0.5, 0.6);
    }
}

/* A hall with four wings below it. Each has two rooms, with the target in the western one; unless
 * it is the odd wing. */
static const us_level *wings(int odd) {
    static const char *const wing[] = {
        "..........................", "..........................", "############..############",
        "############..############", "############..############", "#....................#####",
        "#..#########..#####..#####", "#..#########..#####..#####", "#......#####..#......#####",
        "#.....W#####..#E.....#####", "##########################"};
    enum { WIDTH = 26, WINGS = 4 };
    char *rows = US_NEW(&fixtures, char, US_COUNT(wing) * (WINGS * WIDTH + 1) + 1, NULL),
         *at = rows;
    for (int y = 0; y < US_COUNT(wing); y++, *at++ = '/')
        for (int x = 0; x < WINGS * WIDTH; x++) {
            char symbol = wing[y][x % WIDTH], full = x / WIDTH == odd ? 'E' : 'W';
            *at++ = (char)(symbol == full ? 'T' : symbol == '#' ? '#' : '.');
        }
    rows[0] = 'S';
    return level_of(rows);
}

/* How many of the eastern rooms the latest run went into. */
static int eastern_rooms_entered(void) {
    unsigned entered = 0;
    for (const us_sample *s = run.path.samples; s < run.path.samples + run.path.count; s++)
        if (s->at.y > 7 && (int)s->at.x % 26 > 14)
            entered |= 1u << (int)s->at.x / 26;
    return __builtin_popcount(entered);
}

TEST(it_skips_a_room_that_was_empty_in_a_like_wing_and_goes_back_if_that_fails) {
    const us_level *alike = wings(-1), *last_differs = wings(3);
    us_explore_rules rules = us_explore_defaults();
    rules.minimap = true;
    rules.time_limit = 2000;
    int entered[2] = {0, 0};
    float walked[2] = {0, 0};
    for (int i = 0; i < 20; i++) {
        us_persona persona = plain();
        persona.traits.learning = i % 2 ? 2 : 0;
        play(alike, rules, persona, i);
        entered[i % 2] += eastern_rooms_entered();
        walked[i % 2] += play(last_differs, rules, persona, i);
    }
    assert_true(2 * entered[1] < entered[0]);
    assert_true(walked[1] < 1.2f * walked[0]);
}

/* Five like wings, wall to wall, off a corridor that it can see far along. */
TEST(it_takes_close_wings_one_after_another) {
    static const char *const wing[] = {"............", "............", "............",
                                       "#####..#####", "#####..#####", "#####..#####",
                                       "#..........#", "#..######..#", "#..######..#",
                                       "#....##....#", "#....##....#", "#T...##....#"};
    enum { WIDTH = 12, ROW = 5 * WIDTH + 1 };
    char rows[US_COUNT(wing) * ROW + 1] = "";
    for (int i = 0; i < US_COUNT(wing) * ROW; i++)
        rows[i] = (char)(i % ROW == ROW - 1 ? '/'
                         : i == ROW         ? 'S'
                                            : wing[i / ROW][i % ROW % WIDTH]);
    const us_level *level = level_of(rows);
    us_explore_rules rules = us_explore_defaults();
    rules.speed = 5;
    rules.sight = 30;
    rules.field_of_view = 90;
    us_persona persona = plain();
    persona.traits.tidiness = 3.5f;
    persona.traits.learning = 1;
    int in_order = 0;
    for (int seed = 0; seed < 40; seed++) {
        play(level, rules, persona, seed);
        int next = 1;
        while (next < 5 && run.found_at[next - 1] < run.found_at[next])
            next++;
        in_order += next == 5;
    }
    assert_in_range(in_order, 32, 40);
}

/* Each has a corridor with four rooms along it, and something to find in the last. Below, that is
 * the key to a teleporter, which leads to the start of the corridor above. */
static const us_level *like_storeys(void) {
    static const float rooms[] = {2, 8, 18, 25};
    built_scene *s = new_scene();
    for (int storey = 0; storey < 2; storey++) {
        float y = 3 * (float)storey, wall = 0;
        add_box(s, 0, 32, y - 0.2f, y, 0, 9);
        for (int i = 0; i < US_COUNT(rooms); i++) {
            add_box(s, wall, rooms[i], y, y + 2.8f, 2, 9);
            wall = rooms[i] + 4;
            add_box(s, rooms[i] + 2, wall, y, y + 2.8f, 2, 6);
        }
        add_box(s, wall, 32, y, y + 2.8f, 2, 9);
        add_marker(s, storey ? US_FIND_TARGET : US_FIND_KEY, 28.5, y, 6.7);
        add_marker(s, US_MARKER_TELEPORTER, storey ? 0.8 : 31.2, y, 1);
    }
    add_box(s, 30, 30.1f, 0, 2.5f, 0, 2);
    make_marker(s, US_DOOR);
    add_marker(s, US_MARKER_START, 0.8, 0, 1);
    s->scene.body.drop = 0;
    s->scene.cell_size = 0.3f;
    return baked(s);
}

TEST(it_skips_rooms_that_were_empty_on_a_like_storey) {
    const us_level *level = like_storeys();
    us_explore_rules rules = us_explore_defaults();
    require(us_level_apply_rules(level, &rules, NULL));
    float walked_above[2] = {0, 0};
    for (int i = 0; i < 20; i++) {
        us_persona persona = plain();
        persona.traits.learning = i % 2 ? 2 : 0;
        play(level, rules, persona, i / 2);
        for (const us_sample *s = run.path.samples + 1; s < run.path.samples + run.path.count; s++)
            walked_above[i % 2] += s[-1].z > 5 && s->z > 5 ? us_walked_to(s) : 0;
    }
    assert_true(walked_above[1] < 0.8f * walked_above[0]);
}

TEST(it_forgets_in_fog_and_not_with_a_minimap) {
    const us_level *level = example_level("depot-before");
    us_explore_rules rules = us_explore_defaults();
    rules.time_limit = 5000;
    us_persona keen = plain(), forgetful = plain();
    keen.traits.memory = 10000;
    forgetful.traits.memory = 2;
    assert_true(mean_walk(level, rules, forgetful, 40) > 1.5f * mean_walk(level, rules, keen, 40));
    rules.minimap = true;
    assert_near(mean_walk(level, rules, forgetful, 3), mean_walk(level, rules, keen, 3), 0);
}

TEST(it_waits_out_a_find_time_that_is_longer_than_its_patience) {
    const us_level *level = level_of("S...T...T");
    us_persona persona = plain();
    persona.traits.patience = 15;
    persona.traits.pauses = 0;
    for (int i = 0; i < 10; i++) {
        us_explore_rules rules = us_explore_defaults();
        rules.move = i % 2 ? US_MOVE_GRID : US_MOVE_FREE;
        rules.find_time = 100;
        assert_in_range(play(level, rules, persona, i), 6, 8);
        assert_in_range(run.found_at[1] - run.found_at[0], 100, 104);
    }
}

/* The target lies at 22 degrees, halfway between two ways that keys give. */
TEST(under_a_camera_above_it_moves_as_four_keys_allow) {
    char rows[9 * 22 + 1] = "";
    for (int i = 0; i < 9 * 22; i++)
        rows[i] = (char)(i % 22 == 21 ? '/' : i == 0 ? 'S' : i == 9 * 22 - 2 ? 'T' : '.');
    const us_level *level = level_of(rows);
    for (int above = 0; above < 2; above++) {
        us_explore_rules rules = us_explore_defaults();
        rules.sight = 30;
        rules.sight_rule = above ? US_SIGHT_WINDOW : US_SIGHT_LINE;
        float walked = 0, by_keys = 0;
        for (int seed = 0; seed < 10; seed++) {
            walked += play(level, rules, plain(), seed);
            for (const us_sample *s = run.path.samples + 1; s < run.path.samples + run.path.count;
                 s++)
                if (fabsf(remainderf(us_heading(us_subtract(s->at, s[-1].at)), 45)) < 1)
                    by_keys += us_walked_to(s);
        }
        assert_true(above ? by_keys > 0.7f * walked : by_keys < 0.2f * walked);
    }
}

/* The exit and one pickup are in sight from the start. Two more are round corners. */
TEST(the_greedy_collect_every_pickup_before_the_exit_and_others_take_no_detour) {
    const us_level *level = furnished_level("*#.S....E/.#..#####/.#..#...*/.#.*#.###/......###");
    for (int i = 0; i < 20; i++) {
        us_explore_rules rules = us_explore_defaults();
        rules.move = i & 2 ? US_MOVE_GRID : US_MOVE_FREE;
        us_persona persona = plain();
        persona.traits.greed = i % 2 ? 100 : 0;
        float walked = play(level, rules, persona, i);
        for (int t = 0; t < level->target_count; t++)
            if (level->targets[t].kind == US_FIND_PICKUP)
                assert_int_equal(run.found_at[t] < INFINITY, i % 2);
        assert_true(i % 2 || walked < 5);
    }
}

/* For a player who knows the whole level, and goes from the start to the target. */
static bool are_in_one_region(const us_level *level, int frame) {
    const us_grid *grid = &level->grid;
    us_explore_rules rules = us_explore_defaults();
    us_traits traits = plain().traits;
    us_player_memory memory;
    us_regions regions;
    require(us_memory_create(&memory, level, &rules, frame, &fixtures, NULL) &&
            us_regions_create(&regions, &memory, &traits, &rules, &fixtures, NULL));
    memcpy(memory.grid.open, grid->open, us_grid_size(grid));
    us_memory_note_layout(&memory, (us_seen_cells){0});
    us_regions_enter(&regions, level->start_floor, &(us_random){1});
    int first = regions.current;
    us_regions_enter(&regions, level->targets[0].floor, &(us_random){1});
    return regions.current == first;
}

TEST(regions_part_at_a_doorway_and_not_within_a_room) {
    const us_level *parted = level_of(
                       "...../.S.../...../...../...../##.##/...../...../...../...T./....."),
                   *open = level_of(
                       "...../.S.../...../...../...../...../...../...../...../...T./.....");
    for (int frame = 0; frame < 8; frame++) {
        assert_false(are_in_one_region(parted, frame));
        assert_true(are_in_one_region(open, frame));
    }
}

/* The target is round a corner, in a cell that the body is too wide for. */
TEST(with_no_lead_left_it_looks_from_other_spots) {
    const us_level *level =
        level_of("......../.S....../....##../....##../....T.##/......##/....##../....##..");
    us_explore_rules rules = us_explore_defaults();
    rules.radius = 1.3f;
    rules.reach = 2;
    rules.sight = 100;
    for (int seed = 0; seed < 5; seed++)
        play(level, rules, plain(), seed);
}

TEST(caution_slows_it_in_a_winding_passage_and_not_down_a_straight_one) {
    const us_level *straight =
                       level_of("S..........................................................T"),
                   *winding = level_of(
                       "S.#...#...#...#...#.T/#.#.#.#.#.#.#.#.#.#.#/#...#...#...#...#...#");
    us_explore_rules rules = us_explore_defaults();
    rules.speed = 8;
    rules.sight = 60;
    us_persona persona = plain();
    persona.traits.first_thought = persona.traits.thought = persona.traits.pauses = 0;
    for (rules.move = US_MOVE_FREE; rules.move <= US_MOVE_GRID; rules.move++) {
        float walked = play(straight, rules, persona, 1);
        assert_true(walked / us_path_duration(&run.path) > 0.85 * rules.speed);
        walked = play(winding, rules, persona, 1);
        assert_true(walked / us_path_duration(&run.path) < 0.5 * rules.speed);
    }
}

TEST(unsteady_fingers_still_go_straight_to_a_target_that_is_near) {
    const us_level *level = level_of("........./........./........./........./.T..S..../........./"
                                     "........./........./.........");
    us_explore_rules rules = us_explore_defaults();
    rules.sight_rule = US_SIGHT_WINDOW;
    rules.sight = 8;
    rules.speed = 5;
    us_persona persona = plain();
    persona.traits.wobble = 20;
    for (int seed = 0; seed < 50; seed++)
        assert_true(play(level, rules, persona, seed) < 3);
}

TEST(on_its_way_to_the_exit_it_takes_the_pickups_that_it_passes) {
    const us_level *level = furnished_level(
        "......................................../S......................................E/"
        "......................................../........*.......*.......*.......*.......");
    us_explore_rules rules = us_explore_defaults();
    rules.sight = 60;
    us_persona persona = plain();
    persona.traits.greed = 0.6f;
    for (int seed = 0; seed < 5; seed++) {
        play(level, rules, persona, seed);
        for (int i = 0; i < level->target_count; i++)
            assert_true(isfinite(run.found_at[i]));
    }
}

RUN_TESTS(T(caution_slows_it_in_a_winding_passage_and_not_down_a_straight_one),
          T(unsteady_fingers_still_go_straight_to_a_target_that_is_near),
          T(on_its_way_to_the_exit_it_takes_the_pickups_that_it_passes),
          T(with_a_cone_of_view_it_turns_on_the_spot_to_look_behind_it),
          T(it_walks_the_middle_of_a_corridor_if_it_likes_a_berth),
          T(it_skips_a_room_that_was_empty_in_a_like_wing_and_goes_back_if_that_fails),
          T(it_takes_close_wings_one_after_another),
          T(it_skips_rooms_that_were_empty_on_a_like_storey),
          T(it_forgets_in_fog_and_not_with_a_minimap),
          T(it_waits_out_a_find_time_that_is_longer_than_its_patience),
          T(under_a_camera_above_it_moves_as_four_keys_allow),
          T(the_greedy_collect_every_pickup_before_the_exit_and_others_take_no_detour),
          T(regions_part_at_a_doorway_and_not_within_a_room),
          T(with_no_lead_left_it_looks_from_other_spots))
