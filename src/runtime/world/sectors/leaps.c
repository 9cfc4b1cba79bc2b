/*
 * Running over gaps. The body sinks with the square of the distance, by a step in the length of its
 * `leap`, and still gets onto what is a step above its feet. A slower run sinks faster.
 */
#include "runtime/world/sectors/baking.h"

enum { MOST_LANDINGS = 128 };

/* In leaps. So far off, it has fallen 25 steps. */
static const double farthest = 5;

/* A `leap` is of whole ticks, and the body sinks by a step only well into the next. */
static const double last_tick = 1.1;

typedef struct mechanisms {
    int *of, count;
} mechanisms;

typedef struct landings {
    struct landing {
        int stand;
        us_term when;
    } of[MOST_LANDINGS];
    int count;
} landings;

/* Adds each stand on which a run can land just after it has been over lower ground. */
static void run(us_baking *b, const us_stand *from, us_cell way, us_cases *cases, landings *all) {
    const us_body_rules *body = &b->body;
    us_position before = us_footprint_position(b, &from->footprint, cases);
    double feet = US_MIN((float)before.high, (float)before.ceiling - body->height);
    double least = body->step / (body->leap * body->leap * last_tick * last_tick),
           most = INFINITY; /* Of the sinking. */
    const us_stand *first = NULL, *last = NULL;
    us_cell cell = us_cell_step(from->cell, way);
    for (int stand; us_has_room(b, before) && (stand = us_stand_in(b, cell));
         cell = us_cell_step(cell, way)) {
        us_position p = us_footprint_position(b, &b->stands[stand].footprint, cases);
        /* A ledge lies between two stands, and nearer to the lower. */
        double length =
            (first ? us_map_distance(first->at, last->at) : 0) + 0.75 * b->placement.cell_size;
        least = US_MAX(least, (feet + body->height - p.ceiling) / (length * length));
        most = US_MIN(most, (feet + body->step - p.low) / (length * length));
        b->effort -= 5;
        if (!us_has_room(b, p) || least > most || length > farthest * body->leap ||
            (!first && (p.low >= feet || feet + body->height > p.ceiling)))
            return;
        if (first && (float)(p.low - before.low) > body->step && feet - p.high <= body->drop &&
            !cases->too_deep && all->count < MOST_LANDINGS)
            all->of[all->count++] = (struct landing){stand, us_case_term(cases)};
        last = &b->stands[stand];
        first = first ? first : last;
        before = p;
    }
}

/*
 * In the game a line works in mid-air too, and on a link nothing does. So no leap crosses a
 * teleporter's line, or one that might bar a way unless its plate is at an end of the leap.
 */
static bool is_intercepted(us_baking *b, const mechanisms *crossed, int from, int to) {
    us_map_point start = b->stands[from].at, end = b->stands[to].at;
    b->effort -= crossed->count;
    for (const int *m = crossed->of; m < crossed->of + crossed->count; m++) {
        const us_sector_line *line = &b->map->lines[b->map->sites[*m].index];
        double share = us_line_crossing(line, start, end);
        if (share >= 0 && (b->scene->logic.mechanisms[*m].kind == US_TELEPORTER
                               ? us_line_front(line, start) > 0
                               : US_MIN(share, 1 - share) * us_map_distance(start, end) >
                                     b->placement.cell_size / 2))
            return true;
    }
    return false;
}

static bool leap(us_baking *b, const mechanisms *crossed, int from, int direction, int side) {
    landings found;
    found.count = 0;
    us_cases cases = {0};
    do
        run(b, &b->stands[from], us_neighbours[direction], &cases, &found);
    while (us_cases_next(&cases, &b->formulas));
    struct landing *all = found.of;
    int count = found.count;
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        int to = all[i].stand;
        for (int j = i; to && j < count; j++)
            if (all[j].stand == to) {
                us_formula_add(&b->formulas, all[j].when);
                all[j].stand = 0;
            }
        int formula = us_formula_close(&b->formulas);
        /* These only cut the corner of a pit, and there would be many. */
        bool idle =
            b->stands[to].area == b->stands[from].area && (direction >= 4 || formula != US_ALWAYS);
        ok = !to || idle || is_intercepted(b, crossed, from, to) ||
             us_add_stand_link(b,
                               (us_stand_link){from, to, formula, US_LINK_LEAP, (uint8_t)side, 0});
    }
    return ok;
}

bool us_find_leaps(us_baking *b) {
    mechanisms crossed = {US_NEW(&b->scratch, int, b->map->site_count, b->error), 0};
    bool ok = crossed.of != NULL;
    for (int m = 0; ok && m < b->map->site_count; m++)
        if (b->map->sites[m].how == US_SITE_CROSSED && !b->map->sites[m].only_helps)
            crossed.of[crossed.count++] = m;
    for (int from = 1; ok && b->body.leap > 0 && from < (int)b->stand_count; from++) {
        const int *next = b->stands[from].next;
        for (int side = 0; ok && side < 4; side++)
            ok = next[side] ||
                 (leap(b, &crossed, from, side, side) && leap(b, &crossed, from, 4 + side, side) &&
                  (!next[(side + 3) % 4] || leap(b, &crossed, from, 4 + (side + 3) % 4, side)));
        ok = ok && us_baking_spend(b, 0);
    }
    return ok;
}
