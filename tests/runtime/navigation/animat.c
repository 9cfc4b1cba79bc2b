/* The animat's orders and incentives, through its public header. */
#include "lab/navigation/smoothness.h"
#include "runtime/base/saved.h"
#include "support/walks.h"

#include <stdio.h>

/* Two ways round a block. From the start to the far end, the upper is the shorter. */
#define RING                                                                                       \
    "#######################/"                                                                     \
    "#.....................#/"                                                                     \
    "#.....................#/"                                                                     \
    "#.S.###############...#/"                                                                     \
    "#...###############...#/"                                                                     \
    "#...###############...#/"                                                                     \
    "#.....................#/"                                                                     \
    "#.....................#/"                                                                     \
    "#######################/"
#define HALL_ROW "#........................#/"
#define HALL                                                                                       \
    "##########################/" HALL_ROW HALL_ROW HALL_ROW HALL_ROW                              \
    "#..S.....................#/" HALL_ROW HALL_ROW HALL_ROW HALL_ROW                              \
    "##########################/"

static const us_vec3 far_end = {20.5f, 3.5f, 0}, upper = {11.5f, 2, 0}, lower = {11.5f, 7, 0};

/* Returns the nearest that it came to a place on the way. */
static float pass_by(walker *w, us_vec3 goal, us_vec3 place) {
    float least = INFINITY;
    us_animat_seek(w->animat, goal);
    for (int i = 0; i < 1200 && us_animat_progress(w->animat) != US_ANIMAT_DONE; i++) {
        step_walker(w);
        least = US_MIN(least, walker_gap(w, place));
    }
    assert_true(walker_gap(w, goal) < 0.5f);
    return least;
}

TEST(it_finds_a_place_that_it_has_never_seen_and_says_when_there_is_no_way) {
    walker w;
    start_walker(&w, RING, NULL);
    assert_int_equal(us_animat_progress(w.animat), US_ANIMAT_IDLE);
    assert_true(isinf(us_animat_distance(w.animat, far_end)));
    pass_by(&w, far_end, upper);
    us_animat_seek(w.animat, (us_vec3){11.5f, 4.5f, 0});
    while (w.ticks < 4000 && us_animat_progress(w.animat) != US_ANIMAT_NO_WAY)
        step_walker(&w);
    assert_int_equal(us_animat_progress(w.animat), US_ANIMAT_NO_WAY);
    assert_int_equal(w.collisions, 0);
    end_walker(&w);
}

static void set_open(walker *w, int x, int y, bool open) {
    w->level->grid.open[us_floor_in(&w->level->grid, (us_cell){x, y}, 0)] = open;
}

TEST(when_a_door_shuts_on_its_route_it_takes_another_and_later_tries_the_first_again) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        walker w;
        us_animat_settings settings = us_animat_defaults();
        settings.seed = seed;
        start_walker(&w, RING, &settings);
        learn_the_level(&w);
        us_vec3 home = w.terrain.body.position;
        us_animat_seek(w.animat, far_end);
        while (w.terrain.body.position.x < 8)
            step_walker(&w);
        assert_true(w.terrain.body.position.y < 3);
        set_open(&w, 14, 1, false);
        set_open(&w, 14, 2, false);
        assert_true(pass_by(&w, far_end, lower) < 1.2f);
        assert_true(w.length < 50);
        set_open(&w, 14, 1, true);
        set_open(&w, 14, 2, true);
        for (int i = 0; i < 60 * 20; i++)
            step_walker(&w);
        assert_true(pass_by(&w, home, upper) < 1.2f);
        end_walker(&w);
    }
}

TEST(at_a_shut_door_it_says_so_and_then_finds_one_that_has_opened_since_it_passed) {
    walker w;
    us_vec3 goal = {9.5f, 0.5f, 0};
    start_walker(&w,
                 "S........./.....#..../.....#..../.....#..../.....#..../.....#..../.....#..../"
                 ".....#..../.....#..../.....#..../.....#..../........../..........",
                 NULL);
    set_open(&w, 5, 11, false);
    set_open(&w, 5, 12, false);
    learn_the_level(&w);
    set_open(&w, 5, 0, false);
    us_animat_seek(w.animat, goal);
    for (int i = 0; i < 10 * 20; i++)
        step_walker(&w);
    assert_int_equal(us_animat_progress(w.animat), US_ANIMAT_NO_WAY);
    assert_true(isinf(us_animat_distance(w.animat, goal)));
    set_open(&w, 5, 11, true);
    set_open(&w, 5, 12, true);
    walk_until_done(&w, 300);
    assert_true(walker_gap(&w, goal) < 0.5f);
    end_walker(&w);
}

TEST(a_place_inside_a_pillar_has_no_way_and_a_patrol_passes_over_it) {
    walker w;
    us_vec3 places[] = {{0.5f, 0.5f, 0}, {3.5f, 2.5f, 0}, {6.5f, 4.5f, 0}};
    start_walker(&w, "S....../......./...#.../......./.......", NULL);
    learn_the_level(&w);
    us_animat_seek(w.animat, places[1]);
    for (int i = 0; i < 60 * 20 && us_animat_progress(w.animat) != US_ANIMAT_NO_WAY; i++)
        step_walker(&w);
    assert_int_equal(us_animat_progress(w.animat), US_ANIMAT_NO_WAY);
    assert_true(us_animat_patrol(w.animat, places, 3, NULL));
    int visits = 0;
    for (int i = 0; i < 240 * 20; i++) {
        step_walker(&w);
        visits += walker_gap(&w, places[visits % 2 ? 0 : 2]) < 0.5f;
    }
    assert_true(visits >= 8);
    end_walker(&w);
}

TEST(an_order_that_was_done_is_obeyed_again_after_a_respawn) {
    walker w;
    start_walker(&w, RING, NULL);
    for (int life = 0; life < 2; life++) {
        pass_by(&w, far_end, upper);
        us_terrain_start(&w.terrain, w.level->start_floor, 0);
        w.terrain.odometry.teleported = true;
        us_animat_place(w.animat, w.terrain.body.position, 0);
    }
    end_walker(&w);
}

TEST(it_can_be_given_a_map_and_an_order_while_it_hangs_in_the_air) {
    static char bytes[100000];
    walker scout, w;
    start_walker(&scout, RING, NULL);
    learn_the_level(&scout);
    start_walker(&w, RING, NULL);
    assert_true(
        us_animat_load(w.animat, bytes, us_animat_save(scout.animat, bytes, sizeof bytes), NULL));
    us_animat_seek(w.animat, far_end);
    w.terrain.body.medium = US_MEDIUM_AIR;
    for (int i = 0; i < 200; i++)
        us_animat_step(w.animat, 0.05f);
    pass_by(&w, far_end, upper);
    end_walker(&scout);
    end_walker(&w);
}

TEST(for_two_rewards_it_takes_the_slightly_longer_way_that_collects_both) {
    for (int worth = 1; worth <= 7; worth += 6) {
        walker w;
        start_walker(&w, RING, NULL);
        learn_the_level(&w);
        /* The lower way is about 4 longer. */
        assert_true(us_animat_reward(w.animat, far_end, 40, NULL));
        assert_true(us_animat_reward(w.animat, lower, (float)worth, NULL));
        us_animat_stop(w.animat);
        float least = INFINITY;
        for (int i = 0; i < 400 && walker_gap(&w, far_end) > 0.5f; i++) {
            step_walker(&w);
            least = US_MIN(least, walker_gap(&w, lower));
        }
        assert_true(walker_gap(&w, far_end) <= 0.5f);
        assert_true(worth > 1 ? least < 0.5f : least > 3);
        assert_true(w.length < 26);
        end_walker(&w);
    }
}

TEST(it_goes_round_what_it_avoids_if_that_costs_less) {
    for (int cost = 1; cost <= 30; cost += 29) {
        walker w;
        start_walker(&w, RING, NULL);
        learn_the_level(&w);
        assert_true(us_animat_avoid(w.animat, upper, 1.5f, (float)cost, NULL));
        assert_int_equal(pass_by(&w, far_end, upper) > 3, cost > 1);
        end_walker(&w);
    }
}

TEST(it_visits_a_landmark_and_collects_the_items_that_it_wants) {
    walker w;
    start_walker(&w, RING, NULL);
    w.things[w.thing_count++] = (us_thing){far_end, 7, US_THING_LANDMARK};
    w.things[w.thing_count++] = (us_thing){lower, 3, US_THING_ITEM};
    us_animat_visit(w.animat, 7);
    walk_until_done(&w, 60);
    assert_true(walker_gap(&w, far_end) < 0.5f);
    learn_the_level(&w);
    assert_true(us_animat_want(w.animat, 3, 10, NULL));
    assert_true(pass_by(&w, far_end, lower) < 0.5f);
    end_walker(&w);
}

TEST(it_patrols_in_order) {
    walker w;
    const us_vec3 places[] = {upper, far_end, lower};
    start_walker(&w, RING, NULL);
    assert_false(us_animat_patrol(w.animat, places, 0, NULL));
    int visits = 0;
    for (int i = 0; i < 1200; i++) {
        assert_true(us_animat_patrol(w.animat, places, 3, NULL));
        step_walker(&w);
        visits += walker_gap(&w, places[visits % 3]) < 0.5f;
    }
    assert_true(visits >= 8);
    end_walker(&w);
}

TEST(an_unordered_patrol_takes_the_nearest_place_and_leaves_none_out) {
    walker w;
    /* From the start at x = 3.5, and in a line, the order is 1, 3, 0, 2 and then back. */
    const us_vec3 places[] = {{16, 5.5f, 0}, {6, 5.5f, 0}, {22, 5.5f, 0}, {11, 5.5f, 0}};
    const int order[] = {1, 3, 0, 2, 0, 3, 1, 3, 0, 2};
    int visits = 0, last = -1;
    start_walker(&w, HALL, NULL);
    learn_the_level(&w);
    assert_false(us_animat_patrol_unordered(w.animat, places, 33, NULL));
    for (int i = 0; i < 600 && visits < US_COUNT(order); i++) {
        assert_true(us_animat_patrol_unordered(w.animat, places, 4, NULL));
        step_walker(&w);
        for (int place = 0; place < 4; place++)
            if (place != last && walker_gap(&w, places[place]) < 0.5f) {
                assert_int_equal(place, order[visits++]);
                last = place;
            }
    }
    assert_int_equal(visits, US_COUNT(order));
    end_walker(&w);
}

static us_bytes map_of(const walker *w) {
    size_t size = us_animat_save(w->animat, NULL, 0);
    char *bytes = US_NEW(&fixtures, char, size, NULL);
    require(bytes && us_animat_save(w->animat, bytes, size) == size);
    return (us_bytes){bytes, size};
}

TEST(two_animats_that_went_different_ways_pool_what_they_learnt) {
    const us_vec3 west = {1.5f, 1.5f, 0}, east = {39.5f, 1.5f, 0};
    const char *street = "........................................./"
                         "....................S..................../"
                         ".........................................";
    walker one, other;
    us_error error;
    start_walker(&one, street, NULL);
    start_walker(&other, street, NULL);
    pass_by(&one, west, west);
    pass_by(&other, east, east);
    assert_true(isinf(us_animat_distance(one.animat, east)));
    us_bytes theirs = map_of(&other);
    assert_false(us_animat_merge(one.animat, theirs.at, theirs.size - 8, &error));
    assert_says(error, "damaged");
    assert_true(us_animat_merge(one.animat, theirs.at, theirs.size, NULL));
    size_t size = map_of(&one).size;
    assert_true(us_animat_merge(one.animat, theirs.at, theirs.size, NULL));
    assert_int_equal(map_of(&one).size, size);
    for (int i = 0; i < 20; i++)
        step_walker(&one);
    assert_float_equal(us_animat_distance(one.animat, east), 38, 4);
    pass_by(&one, east, east);
    assert_true(isfinite(us_animat_distance(one.animat, west)));
    end_walker(&one);
    end_walker(&other);
}

TEST(it_follows_one_that_moves_and_evades_one_that_chases_it) {
    walker w;
    start_walker(&w, HALL, NULL);
    us_thing *other = &w.things[w.thing_count++];
    *other = (us_thing){{6, 5, 0}, 1, US_THING_MOVER};
    learn_the_level(&w);
    us_animat_follow(w.animat, 1);
    for (int i = 0; i < 800; i++) {
        other->offset = (us_vec3){13 - 7 * cosf((float)i / 70), 5.5f + 3 * sinf((float)i / 70), 0};
        step_walker(&w);
        assert_true(i < 60 ||
                    (walker_gap(&w, other->offset) < 3.5f && walker_gap(&w, other->offset) > 0.5f));
    }
    us_animat_evade(w.animat, 1);
    int caught = 0;
    for (int i = 0; i < 1200; i++) {
        us_vec to = us_flat(us_subtract3(w.terrain.body.position, other->offset));
        other->offset = us_add3(other->offset, us_raised(us_shortened(to, 0.07f), 0));
        step_walker(&w);
        caught += walker_gap(&w, other->offset) < 0.5f;
    }
    assert_int_equal(caught, 0);
    end_walker(&w);
}

TEST(it_flees_a_place_while_facing_it) {
    walker w;
    const us_vec3 threat = {2, 5.5f, 0};
    start_walker(&w, HALL, NULL);
    us_animat_flee(w.animat, threat);
    us_animat_face(w.animat, &threat);
    walk_until_done(&w, 15);
    assert_true(walker_gap(&w, threat) > 11);
    assert_true(us_dot(w.terrain.facing, (us_vec){-1, 0}) > 0.9f);
    end_walker(&w);
}

TEST(its_queries_give_a_way_that_can_be_walked) {
    walker w;
    us_vec3 points[32];
    start_walker(&w, RING, NULL);
    learn_the_level(&w);
    for (int i = 0; i < 20; i++)
        step_walker(&w);
    int count = us_animat_path(w.animat, far_end, points, US_COUNT(points));
    assert_in_range(count, 2, US_COUNT(points));
    assert_int_equal(us_animat_path(w.animat, far_end, NULL, 0), count);
    float length = 0;
    us_vec3 at = w.terrain.body.position;
    for (int i = 0; i < count; at = points[i++]) {
        assert_false(segment_meets_wall(&w.level->grid, us_flat(at), us_flat(points[i]), 0));
        length += us_distance3(at, points[i]);
    }
    assert_near(us_distance3(at, far_end), 0, 1e-4);
    assert_near(us_animat_distance(w.animat, far_end), length, 0.5);
    assert_near(length, 20, 2);
    us_vec direction = us_animat_direction(w.animat, far_end);
    assert_true(direction.y < 0 && fabsf(us_length(direction) - 1) < 1e-4f);
    assert_int_equal(us_animat_path(w.animat, (us_vec3){NAN, 0, 0}, points, 1), 0);
    end_walker(&w);
}

TEST(it_does_not_jitter_in_a_narrow_passage_or_spin_at_the_end_of_a_wall) {
    walker w;
    us_smoothness carriage = {0};
    us_smoothness_tracker watch = {0};
    start_walker(&w,
                 "######################/#S...................#/####################.#/"
                 "#....................#/######################",
                 NULL);
    for (int trip = 0; trip < 20; trip++) {
        us_animat_seek(w.animat, (us_vec3){1.5f, trip % 2 ? 1.5f : 3.5f, 0});
        for (int i = 0; i < 1200 && us_animat_progress(w.animat) != US_ANIMAT_DONE; i++) {
            step_walker(&w);
            /* The first trip is a search. */
            if (trip > 0)
                us_smoothness_add(&carriage, &watch, &w.terrain);
        }
        assert_int_equal(us_animat_progress(w.animat), US_ANIMAT_DONE);
    }
    printf("%d jitters in %d steps\n", (int)carriage.jitters, (int)carriage.narrow_steps);
    assert_true(carriage.narrow_steps > 4000 && carriage.jitters * 500 < carriage.narrow_steps);
    assert_int_equal(carriage.spins + carriage.collisions, 0);
    end_walker(&w);
}

static us_whisker wild_whisker(void *random, us_vec direction, float range) {
    (void)direction;
    const float lengths[] = {NAN, -1, 0, INFINITY, 0.3f, 1, range, 1e30f};
    int pick = us_random_below(random, 8);
    return (us_whisker){lengths[pick], lengths[us_random_below(random, 8)],
                        us_random_below(random, 14) - 2};
}

static us_odometry wild_odometry(void *random) {
    const float steps[] = {NAN, -0.2f, 0, 0.1f, 0.15f, 40, 1e30f, INFINITY};
    int pick = us_random_below(random, 400);
    float step = steps[pick < 8 ? pick : 1 + pick % 4];
    return (us_odometry){{step, step / 2, step / 9}, step * 50, pick % 7 == 0, pick == 9};
}

TEST(senses_that_talk_nonsense_still_get_a_sound_move) {
    us_random random = {1};
    us_animat_settings settings = us_animat_defaults();
    settings.pebbles = 40;
    us_animat_senses senses = {sizeof senses, &random, wild_whisker, wild_odometry, NULL, NULL};
    us_animat *animat = us_animat_create(&settings, &senses, NULL);
    require(animat);
    for (int i = 0; i < 20000; i++) {
        if (i % 500 == 0)
            i % 1000 ? us_animat_explore(animat) : us_animat_seek(animat, (us_vec3){3, 3, 0});
        us_animat_action action = us_animat_step(animat, i % 97 ? 0.05f : NAN);
        require(us_length(action.move) <= 1.001f && fabsf(action.turn) <= 180);
    }
    us_animat_free(animat);
}

TEST(bad_settings_and_senses_are_refused) {
    us_error error;
    us_animat_settings settings = us_animat_defaults();
    us_animat_senses senses = {sizeof senses, NULL, wild_whisker, NULL, NULL, NULL};
    assert_null(us_animat_create(&settings, &senses, &error));
    assert_says(error, "a whisker and odometry");
    senses.size = 0;
    assert_null(us_animat_create(&settings, &senses, &error));
    assert_says(error, "sizeof(us_animat_senses)");
    settings.radius = -1;
    assert_null(us_animat_create(&settings, &senses, &error));
    assert_says(error, "radius");
}

RUN_TESTS(T(it_finds_a_place_that_it_has_never_seen_and_says_when_there_is_no_way),
          T(when_a_door_shuts_on_its_route_it_takes_another_and_later_tries_the_first_again),
          T(at_a_shut_door_it_says_so_and_then_finds_one_that_has_opened_since_it_passed),
          T(a_place_inside_a_pillar_has_no_way_and_a_patrol_passes_over_it),
          T(an_order_that_was_done_is_obeyed_again_after_a_respawn),
          T(it_can_be_given_a_map_and_an_order_while_it_hangs_in_the_air),
          T(for_two_rewards_it_takes_the_slightly_longer_way_that_collects_both),
          T(it_goes_round_what_it_avoids_if_that_costs_less),
          T(it_visits_a_landmark_and_collects_the_items_that_it_wants), T(it_patrols_in_order),
          T(an_unordered_patrol_takes_the_nearest_place_and_leaves_none_out),
          T(two_animats_that_went_different_ways_pool_what_they_learnt),
          T(it_follows_one_that_moves_and_evades_one_that_chases_it),
          T(it_flees_a_place_while_facing_it), T(its_queries_give_a_way_that_can_be_walked),
          T(it_does_not_jitter_in_a_narrow_passage_or_spin_at_the_end_of_a_wall),
          T(senses_that_talk_nonsense_still_get_a_sound_move),
          T(bad_settings_and_senses_are_refused))
