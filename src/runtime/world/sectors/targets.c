/* The start, what it leads to, and the stands of keys, pickups and exits. */
#include "runtime/world/sectors/baking.h"

#include "runtime/base/sort.h"

#include <stdlib.h>

/* In radii: a thing is taken from so far along each axis, and from so far above its foot. */
static const double grasp = 2.22, stoop = 0.5;

/* In radii: exits that are nearer than this, with nothing between, are one. */
static const double same_exit = 10;

static int links_in_order(const void *first, const void *second) {
    const us_stand_link *a = first, *b = second;
    if (a->from != b->from || a->side != b->side)
        return a->from != b->from ? a->from - b->from : a->side - b->side;
    return a->to != b->to       ? a->to - b->to
           : a->kind != b->kind ? a->kind - b->kind
                                : a->formula - b->formula;
}

/* With `first_link`, by links too. */
static bool keep_all_from(us_baking *b, int stand, const size_t *first_link) {
    if (b->stands[stand].floor)
        return true;
    int *queue = us_alloc(b->stand_count, sizeof *queue, b->error), count = 1;
    if (!queue)
        return false;
    b->stands[queue[0] = stand].floor = 1;
    for (int i = 0; i < count; i++) {
        us_stand *own = &b->stands[queue[i]];
        size_t link = first_link ? first_link[queue[i]] : 0,
               links = first_link ? first_link[queue[i] + 1] - link : 0;
        own->reached = first_link != NULL;
        for (size_t way = 0; way < 4 + links; way++) {
            int next = way < 4 ? own->next[way] : b->links[link + way - 4].to;
            if (next && !b->stands[next].floor)
                b->stands[queue[count++] = next].floor = 1;
        }
    }
    free(queue);
    return true;
}

static bool fail_for_floor(us_baking *b, const us_marker *marker) {
    return US_FAIL(b->error, "the %s at %s has no floor under it with room for the body",
                   marker->kind == US_MARKER_START ? "start" : us_target_kinds[marker->kind],
                   us_point_words(&b->placement, marker->at).text);
}

bool us_find_reached(us_baking *b) {
    for (int i = 0; i < b->scene->marker_count; i++) {
        const us_marker *m = &b->scene->markers[i];
        if (m->kind == US_MARKER_START &&
            !(b->start = us_stand_near(b, (us_map_point){m->at[0], m->at[1]}, 2 * b->body.radius)))
            return fail_for_floor(b, m);
    }
    size_t *first = US_NEW(&b->scratch, size_t, b->stand_count + 1, b->error), kept = 0;
    if (!first)
        return false;
    if (b->link_count > 0)
        us_stable_sort(b->links, b->link_count, sizeof *b->links, links_in_order);
    for (size_t i = 0; i < b->link_count; i++)
        first[b->links[i].from + 1]++;
    for (size_t i = 0; i < b->stand_count; i++) {
        first[i + 1] += first[i];
        b->stands[i].floor = b->stands[i].reached = i > 0 && !b->start;
    }
    if (b->start && !keep_all_from(b, b->start, first))
        return false;
    for (size_t i = 0; i < b->link_count; i++)
        if (b->stands[b->links[i].from].reached)
            b->links[kept++] = b->links[i];
    b->link_count = kept;
    return true;
}

/* The ground round what cannot be reached stays, to show where that is. */
static bool add_target(us_baking *b, us_target target) {
    if (b->target_count == US_MOST_TARGETS)
        return US_FAIL(b->error, "there are more than %d exits, keys and pickups; remove some",
                       US_MOST_TARGETS);
    b->targets[b->target_count++] = target;
    return keep_all_from(b, target.floor, NULL);
}

/* When the body gets from a stand to `near`, and is then level with the floor `under` a thing. */
static int formula_of_taking(us_baking *b, const us_stand *stand, const us_footprint *near,
                             const us_footprint *under) {
    us_cases cases = {0};
    bool always = true;
    do {
        us_position own = us_footprint_position(b, &stand->footprint, &cases),
                    last = us_footprint_position(b, near, &cases),
                    thing = us_footprint_position(b, under, &cases);
        bool takes = us_can_move(b, own, last) &&
                     (float)(thing.low - last.high) <= b->body.height &&
                     last.low - thing.high <= stoop * b->body.radius;
        b->effort -= 30;
        if (takes)
            us_formula_add_case(&b->formulas, &cases);
        always &= takes || !us_has_room(b, own);
    } while (us_cases_next(&cases, &b->formulas));
    int formula = us_formula_close(&b->formulas);
    return always && formula != US_NEVER ? US_ALWAYS : formula;
}

/* The body may lean in from its stand, by up to a cell. */
static int taking_from(us_baking *b, const us_stand *s, us_map_point p, const us_footprint *under) {
    double range = grasp * b->body.radius;
    us_map_point last = {US_CLAMP(s->at.x, p.x - range, p.x + range),
                         US_CLAMP(s->at.y, p.y - range, p.y + range)},
                 middle = us_column_middle(b, s->cell);
    if (US_MAX(fabs(last.x - middle.x), fabs(last.y - middle.y)) >= b->placement.cell_size)
        return US_NEVER;
    us_gather_lines(b, s->cell, last, (us_map_point){b->body.radius, b->body.radius});
    us_footprint near =
        us_footprint_at(b, b->sectors[us_column_of(b, s->cell)], last, b->body.radius, true);
    return formula_of_taking(b, s, &near, under);
}

/* A thing has one stand, so that is best where players come most surely. It may be beside the
 * pedestal that the thing is on. */
static us_access choose_taking(us_baking *b, us_map_point p) {
    double range = grasp * b->body.radius + b->placement.cell_size, least = INFINITY;
    us_footprint under = us_footprint_of(b, us_sector_at(b->map, p.x, p.y));
    us_cell from = us_column_at(b, (us_map_point){p.x - range, p.y + range}),
            to = us_column_at(b, (us_map_point){p.x + range, p.y - range});
    us_access best = {0};
    for (int y = from.y; y <= to.y; y++)
        for (int x = from.x; x <= to.x; x++) {
            int stand = us_stand_in(b, (us_cell){x, y});
            const us_stand *s = &b->stands[stand];
            int formula = stand ? taking_from(b, s, p, &under) : US_NEVER;
            double cost = us_map_distance(s->at, p) / (2 * range) + (s->footprint.mover_count > 0) +
                          2 * (formula != US_ALWAYS) + 4 * !b->stands[s->area].is_entered +
                          8 * !s->reached;
            if (formula != US_NEVER && cost < least) {
                least = cost;
                best = (us_access){0, formula, stand};
            }
        }
    return best;
}

/* Notes the areas that have a way in while the floors lie as they are shown. */
static void find_entered(us_baking *b) {
    us_stand *all = b->stands;
    all[all[b->start].area].is_entered = true;
    for (const us_stand *s = all + 1; s < all + b->stand_count; s++)
        for (int side = 0; side < 4; side++)
            all[s->area].is_entered |= s->next[side] && all[s->next[side]].area != s->area;
    for (size_t i = 0; i < b->link_count; i++) {
        const us_stand *from = &all[b->links[i].from], *to = &all[b->links[i].to];
        all[to->area].is_entered |=
            from->area != to->area && (b->links[i].kind != US_LINK_ONE_WAY ||
                                       (float)(to->height - from->height) <= b->body.step);
    }
}

static bool place_marker(us_baking *b, const us_marker *m) {
    us_map_point at = {m->at[0], m->at[1]};
    bool is_thing = m->kind == US_FIND_KEY || m->kind == US_FIND_PICKUP;
    us_access way = is_thing ? choose_taking(b, at)
                             : (us_access){0, US_ALWAYS, us_stand_near(b, at, 4 * b->body.radius)};
    int stand = way.stand;
    b->lost_keys += !stand && m->kind == US_FIND_KEY;
    if (!stand)
        return is_thing || fail_for_floor(b, m);
    /* As for an exit. A pickup is not worth a door, which might be in somebody's way. */
    if (m->kind == US_FIND_KEY)
        b->stands[stand].room = us_formula_and(&b->formulas, b->stands[stand].room, way.formula);
    return us_baking_spend(b, b->map->line_count) &&
           add_target(
               b, (us_target){.kind = m->kind, .lock = m->lock, .name = m->name, .floor = stand});
}

static bool has_exit_near(const us_baking *b, const us_stand *stand) {
    for (const us_target *t = b->targets; t < b->targets + b->target_count; t++) {
        const us_stand *other = &b->stands[t->floor];
        if (t->kind == US_FIND_EXIT && (other->area == stand->area || !stand->reached) &&
            us_map_distance(other->at, stand->at) < same_exit * b->body.radius)
            return true;
    }
    return false;
}

/* An exit that has a condition lies in a door of its own. */
static bool add_exit(us_baking *b, us_access a) {
    us_stand *stand = &b->stands[a.stand];
    int formula = us_formula_and(&b->formulas, a.formula, b->locks[a.mechanism]);
    if (!a.stand || has_exit_near(b, stand))
        return true;
    stand->room = us_formula_and(&b->formulas, stand->room, formula);
    return add_target(b, (us_target){.kind = US_FIND_EXIT,
                                     .name = b->scene->logic.mechanisms[a.mechanism].name,
                                     .floor = a.stand});
}

static double cost_of(const us_baking *b, us_access a) {
    const us_stand *s = &b->stands[a.stand];
    return us_map_distance(s->at, us_mechanism_middle(&b->scene->logic.mechanisms[a.mechanism])) +
           1e7 * (s->room != US_ALWAYS) + 2e7 * (a.formula != US_ALWAYS) + 4e7 * !s->reached;
}

/* The best of each area from which it is worked, as some of those may never be come to. */
static bool place_exit(us_baking *b, const us_access *first, const us_access *end, bool reached) {
    for (double limit = INFINITY, passed = -1;;) {
        const us_access *best = NULL;
        for (const us_access *a = first; a < end; a++) {
            bool known = cost_of(b, *a) <= passed;
            for (int i = 0; !known && i < b->target_count; i++)
                known = b->targets[i].kind == US_FIND_EXIT && passed >= 0 &&
                        b->stands[b->targets[i].floor].area == b->stands[a->stand].area;
            if (!known && b->stands[a->stand].reached == reached && cost_of(b, *a) < limit &&
                (!best || cost_of(b, *a) < cost_of(b, *best)))
                best = a;
        }
        if (!best)
            return true;
        passed = cost_of(b, *best);
        limit = US_MIN(limit, passed + 5e6);
        if (!add_exit(b, *best) || !us_baking_spend(b, (double)(end - first) * b->target_count))
            return false;
    }
}

/* One that has no line, as when a monster's death ends the level, is where that was. */
static bool place_exit_at_point(us_baking *b, int mechanism) {
    us_access best = {mechanism, US_ALWAYS, 1};
    for (us_access a = best; a.stand < (int)b->stand_count; a.stand++)
        best = cost_of(b, a) < cost_of(b, best) ? a : best;
    return us_baking_spend(b, 10.0 * (double)b->stand_count) && add_exit(b, best);
}

bool us_place_targets(us_baking *b) {
    bool ok = (b->targets = US_NEW(&b->scratch, us_target, US_MOST_TARGETS, b->error)) != NULL;
    find_entered(b);
    for (int reached = 1; reached >= 0; reached--)
        for (size_t i = 0, end = 0; ok && i < b->access_count; i = end) {
            int mechanism = b->accesses[i].mechanism;
            while (end < b->access_count && b->accesses[end].mechanism == mechanism)
                end++;
            ok = !b->map->sites[mechanism].is_exit ||
                 place_exit(b, b->accesses + i, b->accesses + end, reached);
        }
    for (int i = 0; ok && i < b->map->site_count; i++)
        ok = !b->map->sites[i].is_exit || b->map->sites[i].how != US_SITE_POINT ||
             place_exit_at_point(b, i);
    for (int i = 0; ok && i < b->scene->marker_count; i++)
        ok = b->scene->markers[i].kind == US_MARKER_START || place_marker(b, &b->scene->markers[i]);
    return ok;
}
