#include "lab/navigation/trip.h"

#include "runtime/base/random.h"
#include "runtime/navigation/animat/inspect.h"
#include "runtime/world/flood.h"
#include "runtime/world/locks.h"

#include <assert.h>

/* In paces: how near it must come to a random goal. */
static const float arrived = 0.3f;

typedef struct walk {
    const us_trip_plan *plan;
    us_trip *out;
    us_level bare; /* With nothing to reach, and every door open. */
    us_game_loop game_loop;
    us_walk_match *match;
    us_walker *walker;
    us_route_finder
        *routes; /* Of the bare level. NULL for a course on the flat, which needs none. */
    us_smoothness_tracker watch;
    us_pool pool;
} walk;

static bool teach(const walk *t, const us_bytes *maps, int count, bool footprints,
                  us_error *error) {
    const us_trip_plan *p = t->plan;
    us_animat *animat = t->walker->animat;
    bool ok =
        !p->behaviours.at || us_animat_load(animat, p->behaviours.at, p->behaviours.size, error);
    for (int i = 0; ok && i < count; i++)
        ok = (i == 0 ? us_animat_load : us_animat_merge)(animat, maps[i].at, maps[i].size, error);
    for (int i = 0; ok && footprints && i < p->footprint_count; i++)
        ok = us_animat_learn(animat, p->footprints[i].positions, p->footprints[i].count, error);
    return ok;
}

/* The match gets no time limit, as the trip times each attempt itself. */
static bool start_match(walk *t, const us_level *level, uint64_t seed, const us_bytes *maps,
                        int map_count, us_error *error) {
    const us_trip_plan *p = t->plan;
    us_game_loop_free(&t->game_loop);
    if (!us_game_loop_start(
            &t->game_loop,
            &(us_match_plan){us_walk(), &p->rules, level, seed, &p->player, 1, NULL, NULL}, error))
        return false;
    t->match = t->game_loop.match;
    t->match->last_tick = INT32_MAX;
    t->walker = us_game_loop_mind(&t->game_loop, 0);
    t->walker->commanded = level == &t->bare;
    if (t->walker->commanded)
        us_locks_set(&t->match->visit.level, ~(us_keyring)0);
    return !t->walker->animat || teach(t, maps, map_count, t->walker->commanded, error);
}

static bool step(walk *t, us_smoothness *smoothness, us_error *error) {
    us_game_loop_step(&t->game_loop);
    us_smoothness_add(smoothness, &t->watch, &t->match->visit.terrain);
    if (t->out->replay)
        us_trip_replay_step(t->out->replay, &t->game_loop, t->walker);
    return (t->game_loop.ticks < INT32_MAX - 1 ||
            US_FAIL(error, "the walk is too long; ask for fewer goals")) &&
           (t->game_loop.ticks % 256 || us_work_may_go_on(t->plan->work, error));
}

static void announce(const walk *t, us_act act, int number) {
    if (t->out->replay)
        us_trip_replay_begin_act(t->out->replay, act, number, &t->game_loop, t->walker);
}

/* With no way to a floor, as from a pit, it is put back at the start as a game would respawn it. */
static bool rescue(walk *t, int bound_for) {
    us_terrain *terrain = &t->match->visit.terrain;
    us_vec at = us_flat(terrain->body.position);
    if (!t->bare.grid.floors ||
        isfinite(us_shortest_between(t->routes, terrain->body.floor, at, bound_for).length))
        return false;
    t->out->trap = t->out->rescues++ ? t->out->trap : terrain->body.floor;
    us_walk_respawn(t->match);
    return true;
}

static bool explore(walk *t, us_error *error) {
    us_animat *animat = t->walker->animat;
    bool ok = true;
    if (animat)
        us_animat_explore(animat);
    if (t->plan->exploring >= US_WALK_TICK)
        announce(t, US_ACT_EXPLORING, 0);
    while (ok && !t->out->explored &&
           (t->game_loop.ticks + 1) * (double)US_WALK_TICK <= t->plan->exploring) {
        ok = step(t, &t->out->exploring, error);
        bool done = animat && us_animat_progress(animat) == US_ANIMAT_DONE;
        t->out->explored = done && !rescue(t, t->bare.start_floor);
        if (done && !t->out->explored) {
            us_animat_stop(animat);
            us_animat_explore(animat);
        }
    }
    return ok;
}

static bool is_there(const walk *t) {
    return t->walker->commanded ? us_distance3(t->match->state.position, t->walker->goal) <=
                                      arrived * us_level_pace(&t->bare)
                                : us_walk()->status(t->match) == US_FINISHED;
}

static bool attempt(walk *t, double allowed, us_attempt *a, us_error *error) {
    us_smoothness own = {0};
    bool ok = true;
    t->watch = (us_smoothness_tracker){0};
    while (ok && !is_there(t) && (double)(own.steps + 1) * US_WALK_TICK <= allowed)
        ok = step(t, &own, error);
    *a = (us_attempt){is_there(t), own.length, (double)own.steps * US_WALK_TICK, a->shortest,
                      own.collisions};
    t->out->going = us_smoothness_sum(t->out->going, own);
    return ok;
}

/* The floors where a body can stand still; except on a relief, those that the start leads to. */
static int *places_of(walk *t, int *count, us_error *error) {
    const us_grid *grid = &t->bare.grid;
    int *cells = us_flood_steps(grid, t->bare.start_floor, 4, &t->pool, error);
    *count = 0;
    for (int i = 0; cells && i < (int)us_grid_size(grid); i++)
        if (t->bare.relief ? grid->open[i] && us_fitting_at(&t->bare, i).kind <= US_FIT_CRAWL
                           : cells[i] >= 0)
            cells[(*count)++] = i;
    return cells;
}

/* Whether a player could come to a floor, and go on from it: back to the start, or to an exit. */
static bool is_in_play(const walk *t, int floor) {
    const us_level *level = t->plan->level;
    if (isinf(us_shortest_from(t->routes, level->start_floor, floor).length))
        return false;
    bool leads_on = isfinite(us_shortest_from(t->routes, floor, level->start_floor).length);
    for (int i = 0; !leads_on && i < level->target_count; i++)
        leads_on = level->targets[i].kind == US_FIND_EXIT &&
                   isfinite(us_shortest_from(t->routes, floor, level->targets[i].floor).length);
    return leads_on;
}

/* Goals do not depend on how the bot fares. */
static bool go_to_goals(walk *t, uint64_t seed, us_error *error) {
    us_random random = {seed};
    us_route_finder *routes = t->routes;
    int count, *places = places_of(t, &count, error);
    int last = t->bare.start_floor;
    for (int number = 0; places && number < t->plan->goals;) {
        if (count < 2)
            return US_FAIL(error, "there is nowhere to go from the start %s",
                           us_level_floor_words(&t->bare, t->bare.start_floor).text);
        int pick = us_random_below(&random, count);
        int goal = places[pick];
        if (t->bare.grid.floors && !is_in_play(t, goal)) {
            places[pick] = places[--count];
            continue;
        }
        if (goal == last)
            continue;
        last = goal;
        rescue(t, goal);
        us_attempt *a = &t->out->attempts[number++];
        a->shortest = us_shortest_between(routes, t->match->visit.terrain.body.floor,
                                          us_flat(t->match->state.position), goal);
        t->walker->goal = us_terrain_spot(&t->match->visit.terrain, goal);
        t->walker->has_goal = true;
        if (t->walker->animat)
            us_animat_seek(t->walker->animat, t->walker->goal);
        announce(t, US_ACT_GOAL, number);
        if (!attempt(t, isinf(a->shortest.seconds) ? 0 : us_time_allowed(a->shortest), a, error))
            return false;
    }
    return places != NULL;
}

static bool keep_map(const walk *t, us_text *map, us_error *error) {
    size_t size = t->walker->animat ? us_animat_save(t->walker->animat, NULL, 0) : 0;
    char *room = size ? us_text_room(map, size) : NULL;
    if (room && us_animat_save(t->walker->animat, room, size) == size)
        us_text_extend(map, size);
    return map->length == size || US_NO_MEMORY(error);
}

static bool run_course(walk *t, uint64_t seed, us_error *error) {
    us_text map = {0};
    bool ok = keep_map(t, &map, error) &&
              start_match(t, t->plan->level, seed, &(us_bytes){map.bytes, map.length}, 1, error);
    us_text_free(&map);
    if (ok)
        announce(t, US_ACT_COURSE, 0);
    return ok && attempt(t, t->plan->allowed, t->out->attempts, error);
}

bool us_trip_run(const us_trip_plan *plan, uint64_t seed, us_trip *trip, us_error *error) {
    assert(plan->level->has_start);
    walk t = {.plan = plan, .out = trip, .bare = *plan->level};
    t.bare.target_count = t.bare.door_count = t.bare.of_kind[US_FIND_TARGET] =
        t.bare.of_kind[US_FIND_EXIT] = 0;
    bool ok = (!(plan->goals || t.bare.grid.floors) ||
               (t.routes = us_route_finder_create(&t.bare, us_trip_speed(plan), &t.pool, error))) &&
              start_match(&t, &t.bare, seed, plan->maps, plan->map_count, error) &&
              explore(&t, error) &&
              (plan->goals ? go_to_goals(&t, us_seed_for(seed, 1), error)
                           : run_course(&t, us_seed_for(seed, 2), error)) &&
              (!trip->map || keep_map(&t, trip->map, error));
    if (ok && trip->replay)
        us_trip_replay_end(trip->replay, &t.game_loop, t.walker);
    if (ok && t.walker->animat) {
        trip->pebbles = us_animat_pebble_count(t.walker->animat);
        trip->full = us_animat_is_full(t.walker->animat);
    }
    us_game_loop_free(&t.game_loop);
    us_pool_free(&t.pool);
    return ok;
}
