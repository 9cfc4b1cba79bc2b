#include "runtime/playtest/findings/events.h"

#include "runtime/playtest/explore/sight.h"
#include "runtime/playtest/persona/persona.h"

#include <string.h>

/* A run is lost after walking so many places' radii without seeing anything new. */
static const float lost_after = 16;
/* The least area that is something new, in squared radii: a sliver behind a corner is not. */
static const float least_news = 0.1f;
/* In radii walked. Looking half as often would miss many a glimpse through a doorway. */
static const float look_every = 0.15f;
/* It has turned back if a leg of its path, or two, end less than this share of their length from
 * where they began: a turn of 140 degrees. */
static const float turned_back = 0.35f;

static bool allocate(us_run_events *f, const us_tiling *tiling, us_error *error) {
    const us_grid *grid = &tiling->level->grid;
    float sight = tiling->rules->sight;
    double side = 2.0 * sight + 5;
    us_run_events_free(f);
    f->when = US_NEW(&f->pool, float, us_event_slots(tiling), error);
    f->seen = US_NEW(&f->pool, uint8_t, us_grid_size(grid), error);
    f->viewed =
        US_NEW(&f->pool, us_cell, (size_t)fmin(side * side, (double)us_grid_size(grid)), error);
    f->wedges = US_NEW(&f->pool, us_wedge, us_view_room(grid, sight), error);
    f->near = US_NEW(&f->pool, int, tiling->count, error);
    bool ok = f->when && f->seen && f->viewed && f->wedges && f->near &&
              us_locks_create(&f->met, tiling->level, &f->pool, error);
    f->tiling = ok ? tiling : NULL;
    return ok;
}

bool us_run_events_clear(us_run_events *f, const us_tiling *tiling, us_error *error) {
    if (f->tiling != tiling && !allocate(f, tiling, error))
        return false;
    for (int slot = 0; slot < us_event_slots(tiling); slot++)
        f->when[slot] = INFINITY;
    /* A new number unmarks every cell at once, until the numbers run out. */
    if (++f->run == 0) {
        memset(f->seen, 0, us_grid_size(&tiling->level->grid));
        f->run = 1;
    }
    return true;
}

static void stamp(us_run_events *f, us_event event, int tile, double time) {
    float *when = &f->when[us_event_slot(f->tiling, event, tile)];
    *when = US_MIN(*when, (float)time);
}

static void stamp_around(us_run_events *f, us_event event, const us_sample *sample) {
    int count = us_tiles_near(f->tiling, &f->met, sample->at, f->tiling->place_radius, f->near);
    for (int i = 0; i < count; i++)
        stamp(f, event, f->near[i], sample->t);
}

static us_keyring keys_by(const us_level *level, const float *found_at, double time) {
    us_keyring keys = 0;
    for (int i = 0; level->door_count > 0 && i < level->target_count; i++)
        keys |= found_at[i] <= (float)time ? us_keyring_of(&level->targets[i]) : 0;
    return keys;
}

/* Returns how many cells that can be reached it sees for the first time. */
static int look(us_run_events *f, const us_sample *sample) {
    const us_tiling *tiling = f->tiling;
    const us_explore_rules *rules = tiling->rules;
    us_view view = {&f->met.grid, sample->at, rules->sight, f->wedges};
    int count = rules->sight_rule == US_SIGHT_BOX ? us_view_by_box(&view, f->viewed)
                                                  : us_view_by_line(&view, f->viewed);
    int news = 0;
    for (int i = 0; i < count; i++) {
        us_cell cell = f->viewed[i];
        uint8_t *seen = &f->seen[us_grid_index(&f->met.grid, cell)];
        if (*seen == f->run ||
            (i > 0 && !us_explore_faces(rules, sample->at, sample->heading, cell)))
            continue;
        *seen = f->run;
        news += us_tiling_reaches(tiling, cell);
        int tile = us_tile_at(tiling, cell);
        if (us_same_cell(cell, tiling->middles[tile]))
            stamp(f, US_EVENT_SAW, tile, sample->t);
    }
    return news;
}

static bool is_due_a_look(const us_tiling *tiling, const us_sample *last, const us_sample *now) {
    float view = tiling->rules->field_of_view;
    return !last || us_distance(last->at, now->at) >= look_every * tiling->place_radius ||
           (view < 360 && fabsf(us_turn_between(last->heading, now->heading)) > view / 8);
}

/* A walk, taken at stations a place's radius apart. */
typedef struct legs {
    const us_sample *stations[3];
    float walked, walked_before; /* Since the last station, and to it. */
    float stale;                 /* Since anything was new. */
    int news;                    /* Cells seen since the last station. */
} legs;

static void reach_station(us_run_events *f, legs *l, const us_sample *sample) {
    float radius = f->tiling->place_radius;
    l->stations[0] = l->stations[1];
    l->stations[1] = l->stations[2];
    l->stations[2] = sample;
    l->stale = (float)l->news > least_news * radius * radius ? 0 : l->stale + l->walked;
    /* On a tiny level places shrink, but it takes no less of a walk to feel lost. */
    if (l->stale > lost_after * US_MAX(radius, us_span_cells(f->tiling->rules) / 6))
        stamp_around(f, US_EVENT_LOST, sample);
    if (l->stations[0] && (us_distance(l->stations[1]->at, sample->at) < turned_back * l->walked ||
                           us_distance(l->stations[0]->at, sample->at) <
                               turned_back * (l->walked + l->walked_before)))
        stamp_around(f, US_EVENT_TURNED_BACK, l->stations[1]);
    l->walked_before = l->walked;
    l->walked = 0;
    l->news = 0;
}

static void follow(us_run_events *f, const us_path *path, const float *found_at) {
    const us_tiling *tiling = f->tiling;
    const us_sample *looked = NULL, *end = path->samples + path->count;
    legs l = {0};
    int seen = 0;
    for (const us_sample *sample = path->samples; sample < end; sample++) {
        us_locks_set(&f->met, keys_by(tiling->level, found_at, sample->t));
        if (!us_grid_open(&f->met.grid, us_cell_at(sample->at)))
            continue; /* The line between two samples cut a corner. */
        l.walked += looked ? us_distance(sample[-1].at, sample->at) : tiling->place_radius;
        if (sample + 1 == end || is_due_a_look(tiling, looked, sample)) {
            int news = look(f, looked = sample);
            l.news += news;
            seen += news;
        }
        if (l.walked >= tiling->place_radius)
            reach_station(f, &l, sample);
    }
    f->seen_share = (double)seen / tiling->reached_total;
}

bool us_run_events_trace(us_run_events *f, const us_tiling *tiling, const us_gaps *gaps,
                         const us_path *path, const float *found_at, us_error *error) {
    if (!us_run_events_clear(f, tiling, error))
        return false;
    /* In a very fast game even one tick spans several cells. */
    if (tiling->rules->move == US_MOVE_FREE && tiling->rules->speed > 20) {
        if (!us_path_resample(path, (us_sampling){US_BY_DISTANCE, 1}, &f->dense, error))
            return false;
        path = &f->dense;
    }
    follow(f, path, found_at);
    for (int i = 0; i < gaps->count; i++)
        stamp(f, US_EVENT_PASSED_GAP, i, us_gap_passed_at(&gaps->of[i], path));
    return true;
}

void us_run_events_free(us_run_events *events) {
    us_path_free(&events->dense);
    us_pool_free(&events->pool);
    *events = (us_run_events){0};
}
