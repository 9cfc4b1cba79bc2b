#include "support/logic.h"

#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/explore/sight.h"
#include "runtime/playtest/explore/view.h"
#include "runtime/world/saved_level.h"

#include <string.h>

/* "hall" and "porch" touch, and "loft" lies apart. */
#define THREE_MAPS                                                                                 \
    "level 1 9 1\nS...###.T\n"                                                                     \
    "map 0 0 2 1 0 0 4 1 0 0 0 0 0 hall\n"                                                         \
    "map 2 0 4 1 0 0 4 1 2 0 0 0 0 porch\n"                                                        \
    "map 7 0 9 1 7 0 9 1 7 0 0 0 0 the loft\n"

TEST(a_saved_level_keeps_its_maps_and_refuses_damaged_ones) {
    const us_level *level = keep_level(us_level_load(THREE_MAPS, NULL));
    assert_string_equal(us_level_save(level, &fixtures, NULL), THREE_MAPS);
    assert_string_equal(us_level_floor_words(level, level->targets[0].floor).text,
                        "(1, 0) in the loft");
    assert_null(us_level_load("level 1 2 1\nST\nmap 0 0 3 1 0 0 3 1 0 0 0 0 0 wide\n", NULL));
    assert_null(us_level_load("level 1 2 1\nST\nmap 0 0 2 1\n", NULL));
}

TEST(a_window_shows_the_maps_that_touch_and_no_other) {
    const char *const texts[] = {THREE_MAPS, THREE_MAPS "relief\n"};
    for (int i = 0; i < US_COUNT(texts); i++) {
        const us_level *level = keep_level(us_level_load(texts[i], NULL));
        us_explore_rules rules = us_explore_defaults();
        rules.sight_rule = US_SIGHT_WINDOW;
        rules.sight = 50;
        us_explore_match *match = us_explore()->create(&rules, level, 0, NULL);
        require(match);
        us_explore_look(match);
        assert_int_equal(us_floor_set_count(&match->viewed), 4);
        us_vec3 feet = {0.5f, 0.5f, 0};
        assert_true(us_explore_sees(level, &rules, feet, 0, (us_vec3){3.5f, 0.5f, 0}));
        assert_false(us_explore_sees(level, &rules, feet, 0, (us_vec3){8.5f, 0.5f, 0}));
        us_explore()->destroy(match);
    }
}

TEST(each_cell_of_a_tile_leads_back_to_it) {
    for (int form = 0; form < 8; form++) {
        us_lattice lattice = {form & 4 ? US_HEXAGONS : US_DIAMONDS, form >> 1 & 1, form & 1};
        int side = us_lattice_tile_side(lattice);
        for (int i = 0; i < 49 * side * side; i++) {
            us_cell tile = {i % 7 - 3, i / 7 % 7 - 3}, within = {i / 49 % side, i / 49 / side};
            us_cell cell = us_cell_step(us_lattice_cell(lattice, tile), within);
            assert_true(us_same_cell(us_lattice_tile(lattice, cell), tile));
        }
    }
}

RUN_TESTS(T(a_saved_level_keeps_its_maps_and_refuses_damaged_ones),
          T(a_window_shows_the_maps_that_touch_and_no_other),
          T(each_cell_of_a_tile_leads_back_to_it))
