#include "lab/analysis/footprint.h"

#include "runtime/bots/persona/persona.h"
#include "runtime/games/explore/sight.h"

/* A run is lost after walking so many places' radii without seeing anything new. */
static const float lost_after = 16;
/* It has turned back if a leg of its path, or two, end less than this share of their length from
 * where they began: a turn of 140 degrees. */
static const float turned_back = 0.35f;

float us_place_radius(const us_level *level, const us_explore_rules *rules) {
    float side = (float)US_MAX(level->grid.width, level->grid.height);
    return US_MAX(US_MIN(us_span_cells(rules) / 2, side / 12), 0.5f);
}

bool us_footprint_clear(us_footprint *f, const us_heat *tiles, const us_explore_rules *rules,
                        us_error *error) {
    size_t count = (size_t)tiles->columns * tiles->rows;
    if (f->tiles != tiles) {
        us_footprint_free(f);
        const us_grid *grid = &tiles->level->grid;
        double side = 2.0 * rules->sight + 5;
        float *times = US_NEW(&f->pool, float, count *US_EVENT_COUNT, error);
        f->viewed =
            US_NEW(&f->pool, us_cell, (size_t)fmin(side * side, (double)us_grid_size(grid)), error);
        f->wedges = US_NEW(&f->pool, us_wedge, us_view_room(grid, rules->sight), error);
        if (!times || !f->viewed || !f->wedges ||
            !us_locks_create(&f->met, tiles->level, &f->pool, error))
            return false;
        for (int event = 0; event < US_EVENT_COUNT; event++)
            f->when[event] = times + event * count;
        f->tiles = tiles;
    }
    for (size_t i = 0; i < count * US_EVENT_COUNT; i++)
        f->when[0][i] = INFINITY;
    return true;
}

/* Returns whether it is the first time. */
static bool stamp(us_footprint *f, us_event event, us_cell cell, double time) {
    float *when = &f->when[event][us_heat_tile(f->tiles, cell)];
    bool first = isinf(*when);
    *when = first ? (float)time : *when;
    return first;
}

static void stamp_around(us_footprint *f, us_event event, const us_sample *sample, float radius) {
    const us_level *level = f->tiles->level;
    us_cell middle = us_cell_at(sample->at);
    int span = (int)radius, step = US_MAX(f->tiles->tile / 2, 1);
    for (int y = -(span / step * step); y <= span; y += step)
        for (int x = -(span / step * step); x <= span; x += step) {
            us_cell cell = us_cell_step(middle, (us_cell){x, y});
            if ((float)(x * x + y * y) <= radius * radius &&
                us_level_box_clear(level, middle, cell))
                stamp(f, event, cell, sample->t);
        }
}

static us_keyring keys_by(const us_level *level, const float *found_at, double time) {
    us_keyring keys = 0;
    for (int i = 0; level->door_count > 0 && i < level->target_count; i++)
        keys |= found_at[i] <= (float)time ? us_keyring_of(&level->targets[i]) : 0;
    return keys;
}

/* Returns how many tiles it sees for the first time. */
static int look(us_footprint *f, const us_explore_rules *rules, const us_sample *sample) {
    us_view view = {&f->met.grid, sample->at, rules->sight, f->wedges};
    int count = rules->sight_rule == US_SIGHT_BOX ? us_view_by_box(&view, f->viewed)
                                                  : us_view_by_line(&view, f->viewed);
    int news = 0;
    for (int i = 0; i < count; i++)
        if (i == 0 || us_explore_faces(rules, sample->at, sample->heading, f->viewed[i]))
            news += stamp(f, US_EVENT_SAW, f->viewed[i], sample->t);
    return news;
}

bool us_footprint_trace(us_footprint *f, const us_heat *tiles, const us_explore_rules *rules,
                        const us_path *path, const float *found_at, us_error *error) {
    if (!us_footprint_clear(f, tiles, rules, error))
        return false;
    /* In a very fast game even one tick spans several cells. */
    if (rules->move == US_MOVE_FREE && rules->speed > 20) {
        if (!us_path_resample(path, (us_sampling){US_BY_DISTANCE, 1}, &f->dense, error))
            return false;
        path = &f->dense;
    }
    /* Events are looked for at stations a place's radius apart. */
    float radius = us_place_radius(tiles->level, rules), walked = 0, leg_before = 0, stale = 0;
    const us_sample *stations[3] = {NULL, NULL, NULL}, *end = path->samples + path->count;
    int seen = 0;
    for (const us_sample *sample = path->samples; sample < end; sample++) {
        stamp_around(f, US_EVENT_PASSED, sample, rules->move == US_MOVE_GRID ? 0 : 1);
        us_locks_set(&f->met, keys_by(tiles->level, found_at, sample->t));
        if (!us_grid_open(&f->met.grid, us_cell_at(sample->at)))
            continue; /* The line between two samples cut a corner. */
        walked += stations[2] ? us_distance(sample[-1].at, sample->at) : radius;
        if (walked < radius && sample + 1 < end)
            continue;
        stations[0] = stations[1];
        stations[1] = stations[2];
        stations[2] = sample;
        int news = look(f, rules, sample);
        seen += news;
        stale = news > 0 ? 0 : stale + walked;
        if (stale > lost_after * US_MAX(radius, 1))
            stamp_around(f, US_EVENT_LOST, sample, radius);
        if (stations[0] && walked >= radius &&
            (us_distance(stations[1]->at, sample->at) < turned_back * walked ||
             us_distance(stations[0]->at, sample->at) < turned_back * (walked + leg_before)))
            stamp_around(f, US_EVENT_TURNED_BACK, stations[1], radius);
        leg_before = walked;
        walked = 0;
    }
    f->seen_share = fmin((double)seen / tiles->floor_tiles, 1);
    return true;
}

void us_footprint_free(us_footprint *footprint) {
    us_path_free(&footprint->dense);
    us_pool_free(&footprint->pool);
    *footprint = (us_footprint){0};
}
