/* From where switches are pressed or shot, and which stands lie in a sector. */
#include "runtime/world/sectors/baking.h"

#include "runtime/base/sort.h"

#include <stdlib.h>

enum { MOST_OPENINGS = 16 };

/* Of a gun above the feet, as a share of the body's height. */
static const float gun = 36.0f / 56;

static bool is_open(const us_baking *b, const us_footprint *opening, const us_stand *shooter,
                    us_cases *cases) {
    us_position p = us_footprint_position(b, opening, cases);
    if (!shooter)
        return p.low < p.ceiling;
    us_position own = us_footprint_position(b, &shooter->footprint, cases);
    return US_MAX((float)p.low, (float)own.low + gun * b->body.height) <
           US_MIN((float)p.ceiling, (float)own.high + gun * b->body.height + 1);
}

/* Adds to the formula in the making when nothing lies between a stand and a point of the site. */
static void trace(us_baking *b, const us_sector_site *site, const us_stand *stand,
                  us_map_point aim) {
    const us_stand *shooter = site->how == US_SITE_SHOT ? stand : NULL;
    us_footprint openings[MOST_OPENINGS];
    int count = 0, *lines = b->near.lines;
    aim = us_map_between(stand->at, aim, 0.9999);
    for (int i = 0; i < b->near.count; i++) {
        const us_sector_line *line = &b->map->lines[lines[i]];
        b->effort--;
        if (us_line_crossing(line, stand->at, aim) < 0)
            continue;
        us_footprint opening = us_footprint_of(b, line->sides[0]);
        us_footprint_add(b, &opening, line->sides[1]);
        bool moves = !opening.blocked &&
                     (opening.mover_count > 0 || (shooter && stand->footprint.mover_count > 0));
        if ((!shooter && line->flags & US_LINE_STOPS_USE) ||
            (moves ? count == MOST_OPENINGS : !is_open(b, &opening, shooter, &(us_cases){0}))) {
            /* What is in this one's way is likely to be in the next one's. */
            int blocker = lines[i];
            lines[i] = lines[i / 4];
            lines[i / 4] = blocker;
            return;
        }
        if (moves)
            openings[count++] = opening;
    }
    us_cases cases = {0};
    do {
        int passed = 0;
        while (passed < count && is_open(b, &openings[passed], shooter, &cases))
            passed++;
        b->effort -= 10 * passed;
        if (passed == count)
            us_formula_add_case(&b->formulas, &cases);
    } while (us_cases_next(&cases, &b->formulas));
}

/* The player aims at the nearest point of the line, or else at its middle or an end. */
static int formula_of_aiming(us_baking *b, const us_sector_site *site, const us_stand *stand,
                             double range) {
    const us_sector_line *line = &b->map->lines[site->index];
    us_map_point from = {line->from[0], line->from[1]}, to = {line->to[0], line->to[1]};
    double length = us_map_distance(from, to), end = US_MIN(1 / length, 0.5),
           nearest = ((stand->at.x - from.x) * (to.x - from.x) +
                      (stand->at.y - from.y) * (to.y - from.y)) /
                     (length * length);
    const double shares[] = {US_CLAMP(nearest, end, 1 - end), 0.5, end, 1 - end};
    if (us_line_front(line, stand->at) <= 0)
        return US_NEVER;
    for (int i = 0; i < (site->how == US_SITE_SHOT ? 2 : US_COUNT(shares)); i++)
        if (us_map_distance(stand->at, us_map_between(from, to, shares[i])) <= range)
            trace(b, site, stand, us_map_between(from, to, shares[i]));
    return us_formula_close(&b->formulas);
}

static bool find_aiming(us_baking *b, int index) {
    const us_sector_site *site = &b->map->sites[index];
    const us_sector_line *line = &b->map->lines[site->index];
    double range = b->scene->logic.mechanisms[index].range;
    us_map_point middle = {(line->from[0] + line->to[0]) / 2.0,
                           (line->from[1] + line->to[1]) / 2.0},
                 reach = {abs(line->to[0] - line->from[0]) / 2.0 + range,
                          abs(line->to[1] - line->from[1]) / 2.0 + range};
    b->near.count = 0;
    for (int i = 0; i < b->map->line_count; i++) {
        const us_sector_line *other = &b->map->lines[i];
        if (other != line && (other->sides[0] >= 0 || other->sides[1] >= 0) &&
            us_line_touches(other, middle, reach))
            b->near.lines[b->near.count++] = i;
    }
    us_cell from = us_column_at(b, (us_map_point){middle.x - reach.x, middle.y + reach.y}),
            to = us_column_at(b, (us_map_point){middle.x + reach.x, middle.y - reach.y});
    bool ok = us_baking_spend(b, b->map->line_count);
    for (int y = from.y; ok && y <= to.y; y++)
        for (int x = from.x; ok && x <= to.x; x++) {
            int stand = us_stand_in(b, (us_cell){x, y});
            ok = !stand ||
                 (us_add_access(b, (us_access){index,
                                               formula_of_aiming(b, site, &b->stands[stand], range),
                                               stand}) &&
                  us_baking_spend(b, 10));
        }
    return ok && us_baking_spend(b, (to.x - from.x) * (to.y - from.y));
}

/* Whether something that never moves keeps the feet above all that the sector's floor can be. */
static bool is_held_above(const us_baking *b, const us_stand *stand, const us_sector *sector) {
    for (int i = 0; i < sector->pair_count; i++)
        if (b->map->pairs[sector->first_pair + i][0].high >= stand->footprint.floor)
            return false;
    return true;
}

static bool find_in_sector(us_baking *b, int index) {
    const us_mechanism *m = &b->scene->logic.mechanisms[index];
    int sector = b->map->sites[index].index;
    us_cell from = us_column_at(b, (us_map_point){m->low[0], m->high[1]}),
            to = us_column_at(b, (us_map_point){m->high[0], m->low[1]});
    size_t before = b->access_count;
    bool ok = us_baking_spend(b, (to.x - from.x + 1) * (to.y - from.y + 1));
    for (int y = from.y; ok && y <= to.y; y++)
        for (int x = from.x; ok && x <= to.x; x++) {
            size_t column = us_column_of(b, (us_cell){x, y});
            int stand = b->sectors[column] == sector ? b->stand_in[column] : 0;
            ok = !stand ||
                 (m->kind == US_HAZARD &&
                  is_held_above(b, &b->stands[stand], &b->map->sectors[sector])) ||
                 us_add_access(b, (us_access){index, US_ALWAYS, stand});
        }
    /* A thin sector may hold the middle of no column. */
    if (ok && b->access_count == before && m->kind != US_HAZARD)
        return us_add_access(b,
                             (us_access){index, US_ALWAYS,
                                         us_stand_near(b, us_mechanism_middle(m), b->body.radius)});
    return ok;
}

static int accesses_in_order(const void *first, const void *second) {
    const us_access *a = first, *b = second;
    return a->mechanism != b->mechanism ? a->mechanism - b->mechanism
           : a->formula != b->formula   ? a->formula - b->formula
                                        : a->stand - b->stand;
}

void us_sort_accesses(us_baking *b) {
    if (b->access_count == 0)
        return;
    us_stable_sort(b->accesses, b->access_count, sizeof *b->accesses, accesses_in_order);
    size_t kept = 0;
    for (size_t i = 0; i < b->access_count; i++)
        if (b->accesses[i].formula != US_NEVER &&
            (kept == 0 || accesses_in_order(&b->accesses[i], &b->accesses[kept - 1]) != 0))
            b->accesses[kept++] = b->accesses[i];
    b->access_count = kept;
}

/* Nobody needs to work a mechanism through a door who can walk to where nothing is in the way. */
static bool drop_needless_conditions(us_baking *b) {
    int *free_for = US_NEW(&b->scratch, int, b->stand_count, b->error); /* By area. */
    us_sort_accesses(b);
    for (size_t i = 0; free_for && i < b->access_count; i++) {
        us_access *a = &b->accesses[i];
        int *mark = &free_for[b->stands[a->stand].area];
        if (a->formula == US_ALWAYS)
            *mark = a->mechanism + 1;
        else if (*mark == a->mechanism + 1)
            a->formula = US_NEVER;
    }
    us_sort_accesses(b);
    return free_for != NULL;
}

bool us_find_accesses(us_baking *b) {
    bool ok = true;
    for (int i = 0; ok && i < b->map->site_count; i++) {
        const us_sector_site *site = &b->map->sites[i];
        const us_mechanism *m = &b->scene->logic.mechanisms[i];
        if (site->how == US_SITE_SECTOR)
            ok = find_in_sector(b, i);
        else if (site->how == US_SITE_USED || site->how == US_SITE_SHOT)
            ok = find_aiming(b, i);
        else if (site->how == US_SITE_POINT && m->kind != US_ENEMY && !site->is_exit)
            ok = us_add_access(
                b, (us_access){i, US_ALWAYS,
                               us_stand_near(b, us_mechanism_middle(m), 2 * b->body.radius)});
    }
    return ok && drop_needless_conditions(b);
}
