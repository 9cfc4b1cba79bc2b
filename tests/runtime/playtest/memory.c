/* What a persona's memory makes of looking at the same floor again. */
#include "support/support.h"

#include "runtime/playtest/persona/memory.h"

enum { WIDTH = 50, HEIGHT = 6 };

/* The memory skips floors that it has lately renewed. This keeps the latest time of each by hand.
 */
TEST(a_floor_seems_searched_until_the_latest_of_its_looks_fades) {
    us_random random = {4};
    const us_level *level = random_level(&random, WIDTH, HEIGHT, 0);
    us_explore_rules rules = us_explore_defaults();
    rules.sight = 100;
    us_player_memory memory;
    us_floor_set view;
    require(us_memory_create(&memory, level, &rules, 0, &fixtures, NULL));
    require(us_floor_set_create(&view, &level->grid, &fixtures, NULL));
    float least[(WIDTH + 2) * (HEIGHT + 2)] = {0}, most[US_COUNT(least)] = {0};
    for (int look = 0; look < 3000; look++) {
        float life = (float)(8 << us_random_below(&random, 3));
        int first = us_grid_index(&level->grid, (us_cell){us_random_below(&random, WIDTH - 19),
                                                          us_random_below(&random, HEIGHT)});
        memory.clock += 0.2f * us_random_unit(&random);
        us_floor_set_clear(&view);
        us_floor_set_add_run(&view, first, first + 19);
        us_floor_list rest = us_memory_renew(&memory, &view, first, (us_vec){0.5f, 0.5f}, life);
        assert_true(look < 1000 || rest.count == 1);
        us_explore_cell cells[20];
        us_explore_floor floors[20];
        for (int i = 0; i < rest.count; i++) {
            us_cell cell = us_grid_cell(&level->grid, rest.of[i]);
            cells[i] = (us_explore_cell){cell.x, cell.y, US_SEEN_FLOOR, 0};
            floors[i] = (us_explore_floor){rest.of[i], 0};
        }
        us_memory_note(&memory, (us_seen_cells){cells, floors, rest.count}, (us_vec){0.5f, 0.5f},
                       life);
        for (int floor = first; floor < first + 20; floor++) {
            least[floor] = US_MAX(least[floor], memory.clock + life * 0.93f);
            most[floor] = US_MAX(most[floor], memory.clock + life * 1.07f);
            assert_true(least[floor] <= memory.searched_until[floor] &&
                        memory.searched_until[floor] <= most[floor]);
        }
        int lost = first + us_random_below(&random, 20);
        us_memory_forget_searches(&memory, &lost, look % 5 == 0);
        if (look % 5 == 0)
            least[lost] = most[lost] = 0;
    }
}

RUN_TESTS(T(a_floor_seems_searched_until_the_latest_of_its_looks_fades))
