#include "runtime/playtest/pacing/pacing.h"

#include "runtime/base/sort.h"
#include "runtime/playtest/places.h"

/* The usual place of a first sight is chosen among those of so many runs. */
enum { MOST_VIEWPOINTS = 100 };

typedef struct us_goal_tally {
    us_histogram times, lulls, distances;
    int passed;
    int longest_lulls;               /* How many runs had theirs after it. */
    int viewpoints[MOST_VIEWPOINTS]; /* Floors. */
    us_words seen_name;
} goal_tally;

bool us_pacing_tally_create(us_pacing_tally *tally, const us_tiling *tiling, us_pool *pool,
                            us_error *error) {
    return us_goals_create(&tally->goals, tiling, pool, error) &&
           (tally->of = US_NEW(pool, goal_tally, tally->goals.count, error)) &&
           (tally->listed = US_NEW(pool, const us_goal *, tally->goals.count, error));
}

void us_pacing_tally_add(us_pacing_tally *tally, const us_goal_visits *visits, float stray) {
    const us_level *level = tally->goals.tiling->level;
    int dullest = 0;
    for (int i = 0; i < visits->count; i++) {
        const us_goal_visit *visit = &visits->of[i];
        dullest = visit->lull > visits->of[dullest].lull ? i : dullest;
        goal_tally *own = &tally->of[i];
        own->passed += visit->approach == US_PASSED_UNSEEN;
        if (visit->at < INFINITY) {
            us_histogram_add(&own->times, visit->at);
            us_histogram_add(&own->lulls, visit->lull);
        }
        if (!visit->seen_from)
            continue;
        if (own->distances.count < MOST_VIEWPOINTS)
            own->viewpoints[own->distances.count] = visit->seen_from;
        us_histogram_add(&own->distances,
                         us_distance3(us_grid_place(&level->grid, visit->seen_from),
                                      us_target_place(level, &level->targets[i - 1])));
    }
    us_histogram_add(&tally->longest_lulls, visits->of[dullest].lull);
    tally->of[dullest].longest_lulls++;
    if (stray < INFINITY)
        us_histogram_add(&tally->strays, stray);
}

/* The one with the most others close by. A mean could lie between two approaches, or in a wall. */
static int usual_viewpoint(const us_tiling *tiling, const int *floors, int count) {
    const us_grid *grid = &tiling->level->grid;
    int best = 0;
    float most = 0;
    for (int i = 0; i < count; i++) {
        float crowd = 0;
        for (int j = 0; j < count; j++)
            crowd += US_MAX(tiling->place_radius - us_distance3(us_grid_place(grid, floors[i]),
                                                                us_grid_place(grid, floors[j])),
                            0);
        best = crowd > most ? floors[i] : best;
        most = US_MAX(crowd, most);
    }
    return best;
}

static void sum_up_sights(us_goal *goal, goal_tally *own, const us_tiling *tiling, int runs) {
    goal->seen = (double)own->distances.count / runs;
    goal->passed = (double)own->passed / runs;
    goal->seen_distance = us_histogram_quantile(&own->distances, 0.5);
    if (own->distances.count == 0)
        return;
    int floor =
        usual_viewpoint(tiling, own->viewpoints, US_MIN(own->distances.count, MOST_VIEWPOINTS));
    goal->seen_from = us_grid_place(&tiling->level->grid, floor);
    own->seen_name = us_place_name(tiling->level, tiling->rules, floor,
                                   tiling->level->targets[goal->target].floor);
    goal->seen_name = own->seen_name.text;
}

static int sooner_first(const void *first, const void *second) {
    const us_goal *a = *(const us_goal *const *)first, *b = *(const us_goal *const *)second;
    return a->by[1] != b->by[1] ? (a->by[1] > b->by[1]) - (a->by[1] < b->by[1]) : (a > b) - (a < b);
}

const us_level_pacing *us_pacing_tally_update(us_pacing_tally *tally) {
    int dullest = 0, runs = tally->longest_lulls.count;
    for (int i = 0; i < tally->goals.count; i++) {
        us_goal *goal = &tally->goals.of[i];
        goal_tally *own = &tally->of[i];
        goal->share = (double)own->times.count / runs;
        for (int quarter = 0; quarter < 3; quarter++)
            goal->by[quarter] = us_histogram_quantile(&own->times, (quarter + 1) / 4.0);
        goal->lull = us_histogram_quantile(&own->lulls, 0.5);
        sum_up_sights(goal, own, tally->goals.tiling, runs);
        tally->listed[i] = goal;
        dullest = own->longest_lulls > tally->of[dullest].longest_lulls ? i : dullest;
    }
    us_stable_sort(tally->listed, tally->goals.count, sizeof(const us_goal *), sooner_first);
    /* A bot may walk less than the proof's way, by cutting corners and taking things from afar. */
    tally->pacing = (us_level_pacing){tally->listed,
                                      tally->goals.count,
                                      fmax(us_histogram_quantile(&tally->strays, 0.5), 1),
                                      fmax(us_histogram_quantile(&tally->strays, 0.9), 1),
                                      us_histogram_quantile(&tally->longest_lulls, 0.5),
                                      &tally->goals.of[dullest]};
    return &tally->pacing;
}
