#include "runtime/playtest/pacing/visits.h"

#include "runtime/playtest/explore/match.h"

/* A run has left a find behind once it is so many times as far as counts as near. */
static const float left_behind = 1.5f;

bool us_goal_visits_clear(us_goal_visits *visits, const us_goals *goals, us_error *error) {
    if (!us_grow(&visits->of, &visits->capacity, goals->count, sizeof *visits->of, error))
        return false;
    visits->count = goals->count;
    for (int i = 0; i < goals->count; i++)
        visits->of[i] = (us_goal_visit){.at = i == 0 ? 0 : INFINITY};
    return true;
}

/* Only the first time counts, though dying may take a find back. */
static void arrive(us_goal_watcher *w, int goal, float time) {
    if (w->visits->of[goal].at < INFINITY)
        return;
    w->visits->of[goal].at = time;
    w->last_goal = w->goals->of[goal].kind == US_GOAL_SECRET ? w->last_goal : goal;
}

static void see(us_goal_watcher *w, int goal, int from) {
    us_goal_visit *visit = &w->visits->of[goal];
    visit->seen_from = visit->seen_from ? visit->seen_from : from;
}

static void note_finds(us_goal_watcher *w, const us_explore_match *match, float time) {
    const us_visit *visit = &match->visit;
    int floor = visit->terrain.body.floor;
    for (int i = 0; i < match->in_sight_count; i++) {
        int there = match->floors_in_sight[i].number, goal = w->goals->find_near[there];
        if (goal && visit->level.targets[goal - 1].floor == there &&
            match->in_sight[i].kind != US_FIND_PICKUP)
            see(w, goal, floor);
    }
    for (int i = 0; us_visit_finds(visit) != w->finds && i < w->goals->find_count; i++)
        if (visit->found_at[i] >= 0) {
            see(w, i + 1, floor);
            arrive(w, i + 1, time);
        }
    w->finds = us_visit_finds(visit);
}

/* A quick body may cross a door within a tick, so the cells on its way count too. */
static void note_doors(us_goal_watcher *w, const us_explore_match *match, float time) {
    const us_level *level = w->goals->tiling->level;
    int floor = match->visit.terrain.body.floor;
    us_vec3 to = us_grid_place(&level->grid, floor),
            back = us_subtract3(us_grid_place(&level->grid, w->floor), to);
    int steps = w->floor && match->teleports == w->teleports ? (int)us_length(us_flat(back)) : 1;
    for (int i = 0; i < US_MAX(steps, 1); i++) {
        us_vec3 at = us_add3(to, us_scale3(back, (float)i / (float)US_MAX(steps, 1)));
        int passed = us_floor_in(&level->grid, us_cell_at(us_flat(at)), at.z);
        if (match->visit.level.grid.open[passed])
            arrive(w, us_goal_of_door(w->goals, passed), time);
    }
}

static void note_secrets(us_goal_watcher *w, const us_visit *visit, float time) {
    us_zone_range here = us_zones_on(&visit->level.zones, visit->terrain.body.floor);
    for (const uint16_t *m = here.first; m != here.end; m++)
        if (visit->workings.worked[*m])
            arrive(w, w->goals->of_mechanism[*m], time);
}

static void note_approach(us_goal_watcher *w, int floor) {
    const us_level *level = w->goals->tiling->level;
    int near = w->goals->find_near[floor];
    us_goal_visit *visits = w->visits->of;
    if (near && visits[near].approach == US_NOT_NEAR && !visits[near].seen_from)
        visits[near].approach = US_NEAR_UNSEEN;
    for (int goal = 1; goal <= w->goals->find_count; goal++)
        if (visits[goal].approach == US_NEAR_UNSEEN && !visits[goal].seen_from &&
            us_distance3(us_grid_place(&level->grid, floor),
                         us_target_place(level, &level->targets[goal - 1])) >
                left_behind * w->goals->near)
            visits[goal].approach = US_PASSED_UNSEEN;
}

void us_goal_watcher_tick(us_goal_watcher *w, const us_explore_match *match) {
    float time = (float)(match->state.ticks * match->tick);
    int floor = match->visit.terrain.body.floor;
    us_goal_visit *last = &w->visits->of[w->last_goal];
    last->lull = US_MAX(last->lull, time - US_MAX(last->at, (float)w->events->lull_began));
    note_finds(w, match, time);
    note_secrets(w, &match->visit, time);
    if (floor != w->floor && match->visit.level.door_count > 0)
        note_doors(w, match, time);
    if (floor != w->floor)
        note_approach(w, floor);
    w->floor = floor;
    w->teleports = match->teleports;
}
