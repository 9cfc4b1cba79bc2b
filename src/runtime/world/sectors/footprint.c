#include "runtime/world/sectors/baking.h"

/* Past any height. */
enum { FAR = 2 * US_FARTHEST_LINE };

/* Sectors that move together and alike are one mover. */
static bool has_mover(const us_baking *b, const us_footprint *f, int sector) {
    const us_sector *own = &b->map->sectors[sector];
    for (int i = 0; i < f->mover_count; i++) {
        const us_sector *other = &b->map->sectors[f->movers[i]];
        if (other->first_pair == own->first_pair && other->counter == own->counter &&
            other->trip == own->trip)
            return true;
    }
    return false;
}

void us_footprint_add(const us_baking *b, us_footprint *f, int sector) {
    if (sector < 0) {
        f->blocked = true;
        return;
    }
    const us_sector *s = &b->map->sectors[sector];
    if (!us_sector_moves(s)) {
        us_position p = b->map->pairs[s->first_pair][0];
        f->floor = US_MAX(f->floor, p.high);
        f->ceiling = US_MIN(f->ceiling, p.ceiling);
    } else if (!has_mover(b, f, sector)) {
        f->blocked |= f->mover_count == US_MOST_MOVERS;
        if (!f->blocked)
            f->movers[f->mover_count++] = (uint16_t)sector;
    }
}

us_footprint us_footprint_of(const us_baking *b, int sector) {
    us_footprint f = {.floor = -FAR, .ceiling = FAR};
    us_footprint_add(b, &f, sector);
    return f;
}

us_footprint us_footprint_at(us_baking *b, int sector, us_map_point middle, double reach,
                             bool solid) {
    us_footprint f = us_footprint_of(b, sector);
    b->effort -= b->near.count;
    for (int i = 0; i < b->near.count && !f.blocked; i++) {
        const us_sector_line *line = &b->map->lines[b->near.lines[i]];
        if ((!solid && line->sides[0] < 0 && line->sides[1] < 0) ||
            !us_line_touches(line, middle, (us_map_point){reach, reach}))
            continue;
        f.blocked = solid && line->flags & US_LINE_BLOCKS;
        us_footprint_add(b, &f, line->sides[0]);
        us_footprint_add(b, &f, line->sides[1]);
    }
    return f;
}

us_position us_footprint_position(const us_baking *b, const us_footprint *f, us_cases *cases) {
    if (f->blocked)
        return (us_position){FAR, FAR, -FAR};
    us_position all = {f->floor, f->floor, f->ceiling};
    for (int i = 0; i < f->mover_count; i++) {
        const us_sector *s = &b->map->sectors[f->movers[i]];
        int pair = s->counter ? us_case_value(cases, s->counter, s->pair_count - 1, false) : 0;
        us_position p =
            b->map->pairs[s->first_pair + pair][s->trip && us_case_value(cases, s->trip, 1, true)];
        all = (us_position){US_MAX(all.low, p.low), US_MAX(all.high, p.high),
                            US_MIN(all.ceiling, p.ceiling)};
    }
    return all;
}

bool us_can_move(const us_baking *b, us_position from, us_position to) {
    float feet = US_MAX((float)from.low, (float)to.low - b->body.step);
    return feet <= (float)from.high && us_has_room(b, to) &&
           feet + b->body.height <= (float)US_MIN(from.ceiling, to.ceiling) &&
           feet - (float)to.high <= b->body.drop;
}

static int count_trips(const us_cases *cases) {
    int count = 0;
    for (int i = 0; i < cases->count; i++)
        count += cases->read[i].is_trip && cases->read[i].value > 0;
    return count;
}

/* Floors mostly move to make a way, so the last position with room is the one that is walked. */
int us_footprint_room(us_baking *b, const us_footprint *f, us_position *shown) {
    us_cases cases = {0};
    int fewest_trips = US_MOST_TESTS;
    do {
        us_position p = us_footprint_position(b, f, &cases);
        b->effort -= 10 * f->mover_count;
        *shown = cases.tried == 0 ? p : *shown;
        if (!us_has_room(b, p))
            continue;
        us_formula_add_case(&b->formulas, &cases);
        if (count_trips(&cases) > fewest_trips)
            continue;
        fewest_trips = count_trips(&cases);
        *shown = p;
        shown->high = (float)(p.ceiling - p.high) >= b->body.height ? p.high : p.low;
    } while (us_cases_next(&cases, &b->formulas));
    return us_formula_close(&b->formulas);
}
