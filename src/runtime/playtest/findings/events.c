#include "runtime/playtest/findings/events.h"

#include "runtime/playtest/explore/view.h"
#include "runtime/playtest/persona/traits.h"
#include "runtime/world/straight.h"

#include <stdlib.h>
#include <string.h>

/* A run is on old ground after walking so many places' radii without seeing anything new. */
static const float stale_after = 8;
/* The least area that is something new, in squared radii: a sliver behind a corner is not. */
static const float least_news = 0.1f;
/* In radii walked: how often the game looks for a player that never asks for its view. */
static const float look_every = 0.15f;
/* A run has reversed if it ends up less than this share of a walk from where that walk began, over
 * one or two stations. That is a turn of 140 degrees. */
static const float turned_back = 0.35f;
/* In radii: a run is retracing its steps if it is this near to one of its earlier stations. */
static const float same_way = 1.1f;

bool us_run_events_clear(us_run_events *events, const us_tiling *tiling, us_error *error) {
    int slots = us_event_slots(tiling);
    if (!us_grow(&events->when, &events->capacity, 2 * (size_t)slots, sizeof *events->when, error))
        return false;
    events->lulls = memset(events->when + slots, 0, slots * sizeof *events->lulls);
    for (int slot = 0; slot < slots; slot++)
        events->when[slot] = INFINITY;
    events->tiling = tiling;
    events->seen_share = 0;
    return true;
}

void us_run_events_free(us_run_events *events) {
    free(events->when);
    *events = (us_run_events){0};
}

bool us_event_watcher_create(us_event_watcher *watcher, us_run_events *events,
                             const us_tiling *tiling, const us_gaps *gaps, us_error *error) {
    /* The start is the first station. */
    *watcher = (us_event_watcher){
        .events = events, .gaps = gaps, .looked_at = -1, .walked = tiling->place_radius};
    watcher->seen = US_NEW(&watcher->pool, uint64_t, us_block_count(&tiling->level->grid), error);
    watcher->near = US_NEW(&watcher->pool, int, tiling->count, error);
    watcher->is_in_lull = US_NEW(&watcher->pool, uint8_t, us_event_slots(tiling), error);
    return watcher->seen && watcher->near && watcher->is_in_lull &&
           us_run_events_clear(events, tiling, error);
}

void us_event_watcher_free(us_event_watcher *watcher) {
    us_pool_free(&watcher->pool);
    free(watcher->wastes);
    watcher->wastes = NULL;
}

static void stamp(us_run_events *events, us_event event, int place, double time) {
    float *when = &events->when[us_event_slot(events->tiling, event, place)];
    *when = US_MIN(*when, (float)time);
}

static void stamp_waste(us_event_watcher *w, us_event event, int tile, double time) {
    int slot = us_event_slot(w->events->tiling, event, tile);
    stamp(w->events, event, tile, time);
    if (w->is_in_lull[slot] || (w->failed |= !us_grow(&w->wastes, &w->waste_capacity,
                                                      w->waste_count + 1, sizeof *w->wastes, NULL)))
        return;
    w->is_in_lull[slot] = 1;
    w->wastes[w->waste_count++] = (struct us_waste){slot, (float)w->lull_began, INFINITY};
}

static void end_lull(us_event_watcher *w, double time) {
    for (; w->ended < w->waste_count; w->ended++) {
        w->wastes[w->ended].to = (float)time;
        w->is_in_lull[w->wastes[w->ended].slot] = 0;
    }
    w->lull_began = time;
    w->stale = 0;
}

static void stamp_around(us_event_watcher *w, const us_level *walls, us_event event,
                         const us_sample *sample) {
    const us_tiling *tiling = w->events->tiling;
    int count =
        us_tiles_near(tiling, walls, us_sample_place(sample), tiling->place_radius, w->near);
    for (int i = 0; i < count; i++)
        stamp_waste(w, event, w->near[i], sample->t);
}

static void take_in_view(us_event_watcher *w, const us_explore_match *match,
                         const us_sample *from) {
    const us_tiling *tiling = w->events->tiling;
    int news = 0;
    const us_floor_set *view = &match->viewed;
    for (const int *block = view->used; block < view->used + view->used_count; block++) {
        for (uint64_t word = view->words[*block] & ~w->seen[*block]; word; word &= word - 1) {
            int floor = us_lowest_floor(view->floors, *block, word),
                tile = us_tile_of(tiling, floor);
            news += us_tiling_reaches(tiling, floor);
            if (floor == tiling->floors[tile])
                stamp(w->events, US_EVENT_SAW, tile, from->t);
        }
        w->seen[*block] |= view->words[*block];
    }
    w->news += news;
    w->seen_count += news;
    w->events->seen_share = (double)w->seen_count / tiling->reached_total;
    w->looked_at = match->viewed_at;
    w->looked_from = *from;
}

static bool is_due_a_look(const us_event_watcher *w, const us_sample *now) {
    const us_tiling *tiling = w->events->tiling;
    const us_sample *last = &w->looked_from;
    float view = tiling->rules->field_of_view;
    return w->looked_at < 0 ||
           us_distance(last->at, now->at) >= look_every * tiling->place_radius ||
           (view < 360 && fabsf(us_turn_between(last->heading, now->heading)) > view / 8);
}

/*
 * A persona has seen the views that it asked for, and the one with which its run ended. The classic
 * robot and the animat sense by rays and whiskers, so the game looks for them.
 */
static void watch_sight(us_event_watcher *w, us_explore_match *match, const us_sample *now) {
    if (match->viewed_at > w->looked_at)
        take_in_view(w, match, &w->last);
    if ((!match->view_asked && is_due_a_look(w, now)) ||
        us_explore()->status(match) != US_PLAYING) {
        us_explore_look(match);
        take_in_view(w, match, now);
    }
}

/* Whether a run is back where it was, and not above or below that, as on a winding stair. */
static bool is_back_at(const us_level *level, const us_sample *then, const us_sample *now,
                       float within) {
    bool near = us_distance(then->at, now->at) < within;
    if (!near || !level->grid.floors)
        return near;
    const us_grid *grid = &level->grid;
    int from = us_level_floor_at(level, us_sample_place(then)),
        to = us_level_floor_at(level, us_sample_place(now));
    return us_straight_walk(grid, from, us_flat(us_grid_place(grid, from)), to,
                            us_flat(us_grid_place(grid, to)), 0);
}

/*
 * Whether it reversed two stations ago, and has since gone back the way that it came. To step into
 * a room, look round and step out again is not that.
 */
static bool has_turned_back(const us_event_watcher *w, const us_level *walls) {
    const us_sample *now = &w->stations[0], *turn = &w->stations[2];
    float radius = w->events->tiling->place_radius;
    if (!w->reversed || us_distance(now->at, turn->at) <= radius)
        return false;
    for (int ago = 3; ago < US_MIN(w->station_count, US_STATIONS_KEPT); ago++)
        if (is_back_at(walls, &w->stations[ago], now, same_way * radius))
            return true;
    return false;
}

static void reach_station(us_event_watcher *w, const us_level *walls, const us_sample *now) {
    const us_tiling *tiling = w->events->tiling;
    float radius = tiling->place_radius;
    us_sample *stations = w->stations;
    memmove(stations + 1, stations, (US_STATIONS_KEPT - 1) * sizeof *stations);
    stations[0] = *now;
    w->station_count++;
    w->stale += w->walked;
    if ((float)w->news > least_news * radius * radius)
        end_lull(w, now->t);
    /* Places shrink on a tiny level. A least radius keeps a few steps from counting. */
    if (w->stale > stale_after * US_MAX(radius, us_span_cells(tiling->rules) / 6))
        stamp_around(w, walls, US_EVENT_OLD_GROUND, now);
    if (has_turned_back(w, walls))
        stamp_around(w, walls, US_EVENT_TURNED_BACK, &stations[2]);
    w->reversed =
        w->station_count >= 3 &&
        (is_back_at(walls, &stations[1], now, turned_back * w->walked) ||
         is_back_at(walls, &stations[2], now, turned_back * (w->walked + w->walked_before)));
    w->walked_before = w->walked;
    w->walked = 0;
    w->news = 0;
}

static void watch_move(us_event_watcher *w, const us_sample *now) {
    w->walked += us_distance(w->last.at, now->at);
    for (int i = 0; i < w->gaps->count; i++)
        if (us_gap_is_crossed(&w->gaps->of[i], us_sample_place(&w->last), us_sample_place(now)))
            stamp(w->events, US_EVENT_THROUGH_GAP, i, now->t);
}

/* The walk back from a death is old ground, and says nothing of being lost. */
static void note_death(us_event_watcher *w, const us_visit *visit, const us_sample *now) {
    int tile = us_tile_of(w->events->tiling, visit->terrain.body.floor);
    stamp(w->events, US_EVENT_DIED, tile, now->t);
    stamp_waste(w, US_EVENT_DIED_NEAR, tile, now->t);
    stamp_around(w, &visit->level, US_EVENT_DIED_NEAR, now);
    w->deaths++;
    w->stale = -INFINITY;
}

void us_event_watcher_tick(void *watcher, us_explore_match *match) {
    us_event_watcher *w = watcher;
    us_sample now = us_explore_sample(match);
    watch_sight(w, match, &now);
    if (match->state.ticks > 0 && match->teleports == w->teleports)
        watch_move(w, &now);
    w->teleports = match->teleports;
    if (match->danger.toll.deaths > w->deaths)
        note_death(w, &match->visit, &now);
    /* A run with something to collect in sight has a goal, so its walk does not count. */
    if (match->in_sight_count > 0)
        end_lull(w, now.t);
    if (w->walked >= w->events->tiling->place_radius)
        reach_station(w, &match->visit.level, &now);
    w->last = now;
}

bool us_event_watcher_sum_lulls(us_event_watcher *w, float until, us_error *error) {
    until = US_MIN(until, (float)w->last.t);
    for (size_t i = 0; i < w->waste_count; i++)
        w->events->lulls[w->wastes[i].slot] +=
            US_MAX(US_MIN(w->wastes[i].to, until) - w->wastes[i].from, 0);
    return !w->failed || US_FAIL_AS(error, US_ERROR_MEMORY, "out of memory");
}
