/* The steps between neighbouring stands, and the lines that they cross. */
#include "runtime/world/sectors/baking.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 10, SAMPLES_IN_A_STRIDE = 4 };

/* In radii. The game tests only where each move ends, and a runner's moves are so long. */
static const double stride = 1.04;

typedef struct stepping {
    us_baking *baking;
    int *first_on_line, *next_on_line; /* Lists of the mechanisms that are crossed, each plus 1. */

    int ends[2]; /* Stands. The second is 0 for a move that stops short of the next. */
    us_map_point points[2];
    int side;
    us_footprint samples[MOST_SAMPLES];
    int sample_count, span; /* One move gets so many samples further. */
} stepping;

static bool can_pass(const stepping *s, const us_position *all, bool backwards) {
    bool reached[MOST_SAMPLES] = {true};
    int last = s->sample_count - 1;
    for (int to = 1; to <= last; to++)
        for (int from = US_MAX(to - s->span, 0); from < to && !reached[to]; from++)
            reached[to] =
                reached[from] && us_can_move(s->baking, all[backwards ? last - from : from],
                                             all[backwards ? last - to : to]);
    return reached[last];
}

/* While an end has no room, its door stands in the way. So those cases need no lock on the step. */
static int formula_of_step(stepping *s, bool backwards) {
    us_baking *b = s->baking;
    us_cases cases = {0};
    bool ever = false, always = true;
    do {
        us_position all[MOST_SAMPLES] = {{0}};
        for (int i = 0; i < s->sample_count; i++)
            all[i] = us_footprint_position(b, &s->samples[i], &cases);
        b->effort -= 10 * s->sample_count;
        if (!us_has_room(b, all[0]) || !us_has_room(b, all[s->sample_count - 1]))
            continue;
        bool passes = can_pass(s, all, backwards) && !cases.too_deep;
        if (passes)
            us_formula_add_case(&b->formulas, &cases);
        ever |= passes;
        always &= passes;
    } while (us_cases_next(&cases, &b->formulas));
    int formula = us_formula_close(&b->formulas);
    return ever && always && s->ends[1] && cases.count == 0 ? US_ALWAYS : formula;
}

static int sector_under(const us_baking *b, int stand) {
    return b->sectors[us_column_of(b, b->stands[stand].cell)];
}

static void take_samples(stepping *s) {
    us_baking *b = s->baking;
    double strides = us_map_distance(s->points[0], s->points[1]) / (stride * b->body.radius);
    int parts = US_CLAMP((int)ceil(strides * SAMPLES_IN_A_STRIDE), 1, MOST_SAMPLES - 1);
    s->sample_count = parts + 1;
    s->span = strides <= 1 ? parts : (int)(parts / strides);
    for (int i = 0; i <= parts; i++)
        s->samples[i] = us_footprint_at(
            b, sector_under(b, s->ends[s->ends[1] && 2 * i > parts]),
            us_map_between(s->points[0], s->points[1], (double)i / parts), b->body.radius, true);
}

static bool is_plainly_walked(const stepping *s) {
    const us_baking *b = s->baking;
    if (b->near.count == 0 && sector_under(b, s->ends[0]) == sector_under(b, s->ends[1]))
        return true;
    const us_footprint *one = &b->stands[s->ends[0]].footprint,
                       *other = &b->stands[s->ends[1]].footprint;
    us_position here = {one->floor, one->floor, one->ceiling},
                there = {other->floor, other->floor, other->ceiling};
    return one->mover_count + other->mover_count == 0 &&
           us_map_distance(s->points[0], s->points[1]) <= stride * b->body.radius &&
           us_can_move(b, here, there) && us_can_move(b, there, here);
}

/* The teleporter that a move from one of the ends comes to first; -1 if there is none. */
static int teleporter_crossed(const stepping *s, int end) {
    us_baking *b = s->baking;
    double least = INFINITY;
    int first = -1;
    for (const int *i = b->near.lines; i < b->near.lines + b->near.count; i++)
        for (int m = s->first_on_line[*i] - 1; m >= 0; m = s->next_on_line[m] - 1) {
            const us_sector_line *line = &b->map->lines[*i];
            double share = us_line_crossing(line, s->points[end], s->points[!end]);
            if (b->scene->logic.mechanisms[m].kind == US_TELEPORTER && share >= 0 &&
                share < least && us_line_front(line, s->points[end]) > 0) {
                least = share;
                first = m;
            }
        }
    return first;
}

/*
 * The plate of a line is at the end that is nearer to it, as the body there is over the line. A
 * step that is walked has it at both, or a diagonal could slip between.
 */
static bool note_plates(const stepping *s, int end, int formula, bool walked, bool teleports) {
    us_baking *b = s->baking;
    bool ok = true, alike = b->stands[s->ends[0]].room == b->stands[s->ends[1]].room;
    for (const int *i = b->near.lines; i < b->near.lines + b->near.count; i++)
        for (int m = s->first_on_line[*i] - 1; ok && m >= 0; m = s->next_on_line[m] - 1) {
            double share = us_line_crossing(&b->map->lines[*i], s->points[end], s->points[!end]);
            b->effort -= 5;
            if (share < 0 || b->scene->logic.mechanisms[m].kind == US_TELEPORTER)
                continue;
            ok = share <= 0.5 || teleports || !s->ends[1] || (walked && alike)
                     ? us_add_access(b, (us_access){m, formula, s->ends[end]})
                     : us_add_access(b, (us_access){m, US_ALWAYS, s->ends[!end]});
        }
    return ok;
}

static const us_sector *lift_under(const us_baking *b, int stand) {
    const us_footprint *f = &b->stands[stand].footprint;
    for (int i = 0; i < f->mover_count; i++)
        if (b->map->sectors[f->movers[i]].speed > 0)
            return &b->map->sectors[f->movers[i]];
    return NULL;
}

static bool is_at_foot_of(const us_baking *b, const us_sector *lift, int height) {
    for (int i = 0; i < lift->pair_count; i++)
        if ((float)(height - b->map->pairs[lift->first_pair + i][1].low) > b->body.step)
            return false;
    return true;
}

/* At its foot, a player waits for the lift to come down, and then for it to leave. */
static us_stand_link with_its_kind(const us_baking *b, us_stand_link link) {
    const us_sector *lift = lift_under(b, link.to);
    float rise = (float)(b->stands[link.to].height - b->stands[link.from].height);
    lift = lift ? lift : lift_under(b, link.from);
    link.kind = rise < -b->body.step ? US_LINK_DROP : US_LINK_ONE_WAY;
    if (lift && fabsf(rise) > b->body.step && (rise > 0 || link.formula != US_ALWAYS)) {
        link.kind = US_LINK_RIDE;
        link.seconds = fabsf(rise) / (float)lift->speed;
        link.seconds += is_at_foot_of(b, lift, b->stands[link.from].height)
                            ? link.seconds + (float)lift->wait
                            : 0;
    }
    return link;
}

/* Adds the teleporter's link, and leaves in `link` when the step is only a step. */
static bool teleport(us_baking *b, int mechanism, us_stand_link *link) {
    us_formulas *f = &b->formulas;
    const double *to = b->scene->logic.mechanisms[mechanism].to;
    uint16_t spent = (uint16_t)b->map->sites[mechanism].spent;
    if (!b->arrivals[mechanism])
        b->arrivals[mechanism] = us_stand_near(b, (us_map_point){to[0], to[1]}, 2 * b->body.radius);
    us_stand_link own = {
        link->from, b->arrivals[mechanism], link->formula, US_LINK_TELEPORT, link->side, 0};
    if (spent)
        own.formula = us_formula_and(f, own.formula, us_formula_of_test(f, (us_test){spent, 0, 0}));
    link->formula =
        !spent ? US_NEVER
               : us_formula_and(f, link->formula,
                                us_formula_of_test(f, (us_test){spent, 1, US_FULL_COUNTER}));
    return !own.to || us_add_stand_link(b, own);
}

static bool add_way(const stepping *s, int end, int formula, bool walked, int teleporter) {
    us_stand_link link = {s->ends[end], s->ends[!end], formula,
                          .side = (uint8_t)(s->side ^ 2 * end)};
    if (formula == US_NEVER)
        return true;
    return note_plates(s, end, formula, walked, teleporter >= 0) &&
           (teleporter < 0 || teleport(s->baking, teleporter, &link)) &&
           (walked || !link.to || us_add_stand_link(s->baking, with_its_kind(s->baking, link)));
}

static void gather_along(const stepping *s) {
    us_baking *b = s->baking;
    us_map_point from = s->points[0], to = s->points[1];
    us_gather_lines(b, b->stands[s->ends[0]].cell, us_map_between(from, to, 0.5),
                    (us_map_point){b->body.radius + fabs(to.x - from.x) / 2,
                                   b->body.radius + fabs(to.y - from.y) / 2});
}

static bool step(stepping *s) {
    us_baking *b = s->baking;
    int formulas[2] = {US_ALWAYS, US_ALWAYS};
    s->points[1] = b->stands[s->ends[1]].at;
    gather_along(s);
    if (!is_plainly_walked(s)) {
        take_samples(s);
        formulas[0] = formula_of_step(s, false);
        formulas[1] = formula_of_step(s, true);
    }
    const int teleporters[2] = {teleporter_crossed(s, 0), teleporter_crossed(s, 1)};
    bool walked = formulas[0] == US_ALWAYS && formulas[1] == US_ALWAYS && teleporters[0] < 0 &&
                  teleporters[1] < 0;
    if (walked) {
        b->stands[s->ends[0]].next[s->side] = s->ends[1];
        b->stands[s->ends[1]].next[s->side ^ 2] = s->ends[0];
    }
    return add_way(s, 0, formulas[0], walked, teleporters[0]) &&
           add_way(s, 1, formulas[1], walked, teleporters[1]);
}

static bool crosses_any(const stepping *s) {
    const us_baking *b = s->baking;
    for (const int *i = b->near.lines; i < b->near.lines + b->near.count; i++)
        if (s->first_on_line[*i] &&
            us_line_crossing(&b->map->lines[*i], s->points[0], s->points[1]) >= 0)
            return true;
    return false;
}

/* A line may lie so near a wall that no stand is beyond it, and still be crossed. */
static bool press_to_wall(stepping *s, int direction) {
    us_baking *b = s->baking;
    us_cell way = us_neighbours[direction];
    for (int eighths = 8; eighths > 0; eighths--) {
        double length = b->placement.cell_size * eighths / 8;
        s->points[1] =
            (us_map_point){s->points[0].x + way.x * length, s->points[0].y - way.y * length};
        gather_along(s);
        if (!crosses_any(s))
            break;
        take_samples(s);
        int formula = formula_of_step(s, false);
        if (formula != US_NEVER)
            return add_way(s, 0, formula, false, teleporter_crossed(s, 0));
    }
    return true;
}

/* The side by which a link may leave along a diagonal; -1 if both are walked. */
static int free_side(const us_stand *stand, int direction) {
    int side = direction - 4, other = (side + 1) % 4;
    return !stand->next[side] ? side : !stand->next[other] ? other : -1;
}

/* A narrow way at a slant may have stands that meet only at their corners. */
static bool step_at_a_slant(stepping *s, int direction) {
    us_baking *b = s->baking;
    const us_stand *one = &b->stands[s->ends[0]], *other = &b->stands[s->ends[1]];
    const int sides[2] = {free_side(one, direction), free_side(other, direction ^ 2)};
    if (one->area == other->area || sides[0] < 0 || sides[1] < 0 ||
        one->footprint.mover_count + other->footprint.mover_count > 0 ||
        (float)abs(one->height - other->height) > 2 * b->body.step)
        return true;
    s->points[1] = other->at;
    gather_along(s);
    take_samples(s);
    if (teleporter_crossed(s, 0) >= 0 || teleporter_crossed(s, 1) >= 0 ||
        formula_of_step(s, false) != US_ALWAYS || formula_of_step(s, true) != US_ALWAYS)
        return true;
    s->side = sides[0];
    bool ok = add_way(s, 0, US_ALWAYS, false, -1);
    s->side = sides[1] ^ 2;
    return ok && add_way(s, 1, US_ALWAYS, false, -1);
}

static bool find_slants(stepping *s) {
    us_baking *b = s->baking;
    bool ok = true;
    for (s->ends[0] = 1; ok && s->ends[0] < (int)b->stand_count; s->ends[0]++)
        for (int direction = 4; ok && direction < 6; direction++) {
            const us_stand *stand = &b->stands[s->ends[0]];
            s->points[0] = stand->at;
            s->ends[1] = us_stand_in(b, us_cell_step(stand->cell, us_neighbours[direction]));
            ok = !s->ends[1] || (step_at_a_slant(s, direction) && us_baking_spend(b, 1));
        }
    return ok;
}

bool us_find_steps(us_baking *b) {
    stepping s = {b, US_NEW(&b->scratch, int, b->map->line_count, b->error),
                  US_NEW(&b->scratch, int, b->map->site_count, b->error), .side = 0};
    bool ok = s.first_on_line && s.next_on_line;
    for (int m = 0; ok && m < b->map->site_count; m++)
        if (b->map->sites[m].how == US_SITE_CROSSED) {
            s.next_on_line[m] = s.first_on_line[b->map->sites[m].index];
            s.first_on_line[b->map->sites[m].index] = m + 1;
        }
    for (s.ends[0] = 1; ok && s.ends[0] < (int)b->stand_count; s.ends[0]++) {
        const us_stand *stand = &b->stands[s.ends[0]];
        s.points[0] = stand->at;
        for (s.side = 0; ok && s.side < 4; s.side++) {
            s.ends[1] = us_stand_in(b, us_cell_step(stand->cell, us_neighbours[s.side]));
            ok = !s.ends[1] ? press_to_wall(&s, s.side) && press_to_wall(&s, 4 + s.side)
                            : s.side >= 2 || step(&s);
        }
        ok = ok && us_baking_spend(b, 1);
    }
    if (ok)
        us_join_areas(b);
    return ok && find_slants(&s);
}
