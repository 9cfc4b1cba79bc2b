/*
 * A lead's cost is the walk that it is expected to bring: there, and on to further leads if it
 * holds no target. People compare walks by ratio and not by difference, so it is the logarithm of
 * that cost, with the pulls of area, walls, direction, room and promise, that goes into a softmax.
 */
#include "runtime/playtest/persona/choice.h"

#include "runtime/world/sight/line.h"

#include <stdlib.h>

/* How many leads in a row are thought through. */
enum { DEPTH = 3 };
/* In spans that could be walked meanwhile: the effort of setting out, and of turning right round.
 */
static const float effort_to_set_out = 0.2f, effort_to_turn = 0.4f;
/* In spans: no lead seems nearer, however fine the cells. */
static const float least_walk = 1.0f / 6;
/* A lead of less area, in square spans, is no way on; and no door to mind walking past. */
static const float least_way_on = 0.2f, least_door = 0.1f;
/* In spans: two ways that are no further apart have not forked yet. */
static const float abreast_within = 1.0f / 3;
/* The pull of a lead that is sure to hold a target. And that of a dead end, of the wing in hand
 * or of the next door, beside a lead in its own room. */
static const float promise_pull = 1.5f, clearing_pull = 3;

typedef struct option {
    const us_lead *lead;
    const us_cell *way;
    int known;          /* Cells of the way that were kept. */
    int steps;          /* To where the lead will be seen into. */
    float cells_a_step; /* Under 1 where a free walker can cut across. */
    float area, turn;
    float effort;       /* Of setting out and turning, in cells that could be walked meanwhile. */
    int oldest;         /* Of the regions on the way, the one that it knew first. */
    bool goes_on;       /* Its way is through the lead that was just followed. */
    bool in_this_wing;  /* No other way keeps to later regions, or goes on where this does not. */
    bool passes_a_door; /* It would have to come back to another lead that it walks past. */
    float detour;       /* By which a round of all the leads is longer if it begins with this. */
    float within;       /* The mean walk from there to a target in it. */
} option;

typedef struct options {
    option of[US_MOST_LEADS];
    int count;
    float between[US_MOST_LEADS][US_MOST_LEADS];
    float foresight;
    float last_one; /* The chance that a target ends the search. */
} options;

bool us_chooser_create(us_chooser *chooser, const us_traits *traits, const us_leads *leads,
                       const us_regions *regions, us_pool *pool, us_error *error) {
    const us_grid *grid = &leads->search->memory->grid;
    int room = (int)US_MIN(2 * (size_t)(grid->width + grid->height), us_grid_size(grid));
    *chooser = (us_chooser){traits,  leads,
                            regions, US_NEW(pool, us_cell, (size_t)room * US_MOST_LEADS, error),
                            room,    0};
    return chooser->ways != NULL;
}

static bool would_see(const us_way_search *search, us_cell from, us_cell to) {
    const us_grid *grid = &search->memory->grid;
    if (search->rules->sight_rule == US_SIGHT_WINDOW)
        return (float)US_MAX(abs(from.x - to.x), abs(from.y - to.y)) <= search->rules->sight;
    /* A map does not tell what heights will hide. */
    if (grid->floors ||
        us_distance(us_cell_centre(from), us_cell_centre(to)) > search->rules->sight)
        return false;
    if (search->rules->sight_rule == US_SIGHT_LINE)
        return us_line_clear(grid, us_cell_centre(from), us_cell_centre(to), 0);
    for (int y = US_MIN(from.y, to.y); y <= US_MAX(from.y, to.y); y++)
        for (int x = US_MIN(from.x, to.x); x <= US_MAX(from.x, to.x); x++)
            if (!grid->open[us_grid_index(grid, (us_cell){x, y})])
                return false;
    return true;
}

/* The steps along a way after which it will see into the lead. */
static int steps_to_a_view(const us_way_search *search, const option *o) {
    int steps = us_steps_to(search, o->lead->goal);
    us_cell last = o->way[o->known - 1];
    if (us_plans_in_cells(search->rules)) {
        while (steps > 1 && steps < o->known && would_see(search, o->way[steps - 1], last))
            steps--;
        return steps;
    }
    /* It has to come up to a corner to see round it. What lies straight on opens to view sooner. */
    int straight = (int)US_MIN(US_MIN(search->rules->sight, search->span), (float)o->known - 1);
    us_vec approach =
        us_subtract(us_cell_centre(last), us_cell_centre(o->way[o->known - 1 - straight]));
    bool in_fog =
        search->rules->sight_rule == US_SIGHT_WINDOW || (float)steps >= 0.8f * search->rules->sight;
    bool head_on = in_fog && us_dot(approach, o->lead->outward) > 0.6f * (float)straight;
    return US_MAX(us_steps_to(search, o->lead->nearest) - (head_on ? straight : 0),
                  US_MAX((int)(least_walk * search->span + 0.5f), 1));
}

static bool goes_through(const us_way_search *search, const option *o, int followed) {
    if (!followed || !us_memory_is_searched(search->memory, followed))
        return false;
    us_vec place = us_flat(us_grid_place(&search->memory->grid, followed));
    for (int i = 0; i < o->known; i++)
        if (us_distance(us_cell_centre(o->way[i]), place) <=
            US_MAX(abreast_within / 2 * search->span, 1))
            return true;
    return false;
}

static int oldest_region(const us_regions *regions, const int *floors, int length) {
    int oldest = regions->current;
    for (int i = 0; i < length; i++)
        if (regions->of[floors[i]])
            oldest = US_MIN(oldest, regions->of[floors[i]]);
    return oldest;
}

/* The weight of clearing rooms and wings in order. In fog it is hard to tell where they end. */
static float in_order(const us_chooser *chooser, float last_one) {
    const us_explore_rules *rules = chooser->regions->rules;
    return us_plans_in_cells(rules) ? 0 : (1 - last_one) * (1 - us_fog(rules));
}

static option describe(const us_chooser *chooser, int index, us_vec position, us_vec facing,
                       float last_one) {
    const us_way_search *search = chooser->leads->search;
    const us_explore_rules *rules = search->rules;
    const us_lead *lead = &chooser->leads->of[index];
    us_cell *way = chooser->ways + (size_t)index * chooser->way_room;
    option o = {.lead = lead, .way = way, .cells_a_step = 1, .area = lead->area};
    int *floors = search->memory->queue, length = us_trace_way(search, lead->goal, NULL, floors);
    floors[length - 1] = lead->place;
    for (; o.known < US_MIN(length, chooser->way_room); o.known++)
        way[o.known] = us_grid_cell(&search->memory->grid, floors[o.known]);
    if (in_order(chooser, last_one) > 0) {
        o.oldest = oldest_region(chooser->regions, floors, length);
        o.goes_on = goes_through(search, &o, chooser->followed);
    }
    o.steps = steps_to_a_view(search, &o);
    if (us_plans_in_cells(rules))
        o.within = (float)(us_steps_to(search, lead->goal) - o.steps) + lead->depth;

    us_vec towards = us_subtract(us_cell_centre(way[1]), us_cell_centre(way[0]));
    if (!us_plans_in_cells(rules)) {
        towards = us_subtract(
            us_cell_centre(way[US_MIN((int)(search->span * 2 / 3 + 0.5f), o.known - 1)]), position);
        o.effort = effort_to_set_out * search->span;
    }
    o.turn =
        (us_dot(facing, facing) - us_dot(facing, towards) / US_MAX(us_length(towards), 1e-9f)) / 2;
    if (us_controls_of(rules) == US_STEERING) {
        us_vec across = us_subtract(us_cell_centre(way[o.known - 1]), us_cell_centre(way[0]));
        float along_axes = fabsf(across.x) + fabsf(across.y);
        o.cells_a_step = along_axes > 0 ? us_length(across) / along_axes : 1;
        o.effort += effort_to_turn * search->span * o.turn;
    }
    return o;
}

/* For how many steps, up to `most`, two ways keep within so many cells of each other. */
static int steps_together(const option *a, const option *b, int most, int within) {
    int steps = 0;
    while (steps < most && us_cells_apart(a->way[steps + 1], b->way[steps + 1]) <= within)
        steps++;
    return steps;
}

/* Back along one way to where the two part, and out along the other. */
static float walk_between(const option *a, const option *b, int side_by_side) {
    int most = US_MIN(US_MIN(a->steps, b->steps), US_MIN(a->known, b->known) - 1),
        shared = steps_together(a, b, most, side_by_side);
    return (float)(a->steps - shared) * a->cells_a_step +
           (float)(b->steps - shared) * b->cells_a_step +
           (float)us_cells_apart(a->way[shared], b->way[shared]);
}

/* The walk still expected on coming to lead `at`, with `left` cells of area unsearched before it.
 */
static float walk_after(const options *all, int at, unsigned searched, float left, int depth) {
    float rest = left - all->of[at].area, least = INFINITY;
    searched |= 1u << at;
    for (int next = 0; next < all->count; next++) {
        if (searched >> next & 1)
            continue;
        float walk = all->between[at][next];
        if (depth > 1 && walk < least)
            walk += walk_after(all, next, searched, rest, depth - 1);
        least = US_MIN(least, walk);
    }
    float chance = all->of[at].area / left;
    return chance * all->of[at].within +
           (least < INFINITY ? all->foresight * (1 - chance) * least : 0);
}

/* The walk to one lead and on through all the others, each time to the nearest. */
static float round_from(const options *all, int first) {
    float walk = (float)all->of[first].steps * all->of[first].cells_a_step;
    unsigned searched = 1u << first;
    for (int at = first, left = all->count - 1; left > 0; left--) {
        int next = -1;
        for (int i = 0; i < all->count; i++)
            if (!(searched >> i & 1) && (next < 0 || all->between[at][i] < all->between[at][next]))
                next = i;
        walk += all->between[at][next];
        searched |= 1u << (at = next);
    }
    return walk;
}

/* What counts when all the leads must be searched in the end. */
static void compare_rounds(options *all) {
    float shortest = INFINITY;
    for (int i = 0; i < all->count; i++) {
        all->of[i].detour = round_from(all, i);
        shortest = US_MIN(shortest, all->of[i].detour);
    }
    for (option *o = all->of; o < all->of + all->count; o++)
        o->detour -= shortest;
}

static bool passes_a_door(const options *all, const option *o, float span) {
    int aside = (int)(span / 2);
    for (const option *door = all->of; door < all->of + all->count; door++)
        if (door->area >= least_door * span * span && door->known + aside < o->known &&
            steps_together(o, door, door->known - 1, aside) == door->known - 1)
            return true;
    return false;
}

/* A corridor that goes on past a door is not a wing to be cleared first. */
static void tell_wings_apart(options *all, float span) {
    int latest = 0;
    bool any_goes_on = false;
    for (option *o = all->of; o < all->of + all->count; o++) {
        o->passes_a_door = passes_a_door(all, o, span);
        o->goes_on &= !o->passes_a_door;
        latest = US_MAX(latest, o->oldest);
    }
    for (const option *o = all->of; o < all->of + all->count; o++)
        any_goes_on |= o->goes_on && o->oldest == latest;
    for (option *o = all->of; o < all->of + all->count; o++)
        o->in_this_wing = o->oldest == latest && (o->goes_on || !any_goes_on);
}

/* Leads that open to view from one and the same cell are one option. */
static void add_option(options *all, option o, bool in_cells) {
    for (option *other = all->of; in_cells && other < all->of + all->count; other++)
        if (other->steps == o.steps && o.steps < US_MIN(o.known, other->known) &&
            us_same_cell(other->way[o.steps], o.way[o.steps])) {
            other->area += o.area;
            other->within += (o.within - other->within) * o.area / other->area;
            return;
        }
    all->of[all->count++] = o;
}

/* With a target in mind and no way to it known, the walk on from a lead is guessed from how near
 * that lies to it. Height takes about three times its length in stairs. */
static float walk_to_a_known_target(const us_player_memory *memory, int goal) {
    float least = INFINITY;
    for (int i = 0; memory->grid.floors && i < memory->thing_count; i++) {
        if (!(memory->flags[memory->things[i]] & US_MEMORY_TARGET))
            continue;
        us_vec3 off = us_subtract3(us_grid_place(&memory->grid, memory->things[i]),
                                   us_grid_place(&memory->grid, goal));
        least = US_MIN(least, us_length(us_flat(off)) + 3 * fabsf(off.z));
    }
    return least < INFINITY ? least : 0;
}

/* All that draws a player to a lead but the walk, as a logarithm. With many things left to find,
 * the size and the direction of a lead matter less, as all must be searched, and each wing is best
 * cleared before the next.
 */
static float pull_of(const us_chooser *chooser, const option *o, float persistence,
                     float last_one) {
    const us_traits *traits = chooser->traits;
    const us_lead *lead = o->lead;
    float pull = last_one * traits->curiosity * us_log(o->area) -
                 persistence * US_MAX(2 * o->turn - 1, 0) + traits->randomness * lead->whim;
    /* What lies behind is never liked better than what lies to the side. */
    float aside = last_one * us_log(traits->side_liking);
    pull += aside * (aside < 0 ? US_MIN(2 * o->turn, 1) : 1 - fabsf(2 * o->turn - 1));
    if (!isnan(lead->promise))
        pull += promise_pull * US_MIN(traits->learning, 1) * lead->promise;
    if (us_plans_in_cells(chooser->leads->search->rules))
        return pull;
    const us_regions *regions = chooser->regions;
    return pull + (lead->by_a_wall ? us_log(traits->wall_liking) : 0) +
           in_order(chooser, last_one) * us_log(traits->tidiness) *
               ((float)(regions->of[lead->from] == regions->current) +
                clearing_pull * (lead->enclosed + (float)(o->in_this_wing - o->passes_a_door)));
}

static int next_fork(const options *all, const option *chosen, float span) {
    int fork = INT32_MAX, abreast = US_MAX((int)(abreast_within * span + 0.5f), 1);
    for (const option *o = all->of; o < all->of + all->count; o++) {
        int most = US_MIN(o->known, chosen->known) - 1,
            shared = steps_together(o, chosen, most, abreast);
        if (shared < most && shared >= 2 * abreast)
            fork = US_MIN(fork, shared + 1 - abreast);
    }
    return fork;
}

us_choice us_choose(us_chooser *chooser, us_vec position, us_vec facing, int wanted) {
    const us_leads *leads = chooser->leads;
    const us_way_search *search = leads->search;
    options all;
    all.count = 0;
    all.foresight = chooser->traits->foresight;
    all.last_one = 1 / (float)wanted;
    float area = 0;
    for (int i = 0; i < leads->count; i++) {
        add_option(&all, describe(chooser, i, position, facing, all.last_one),
                   us_plans_in_cells(search->rules));
        area += leads->of[i].area;
    }
    int side_by_side = us_plans_in_cells(search->rules) ? 0 : (int)(search->span / 2);
    for (int a = 0; a < all.count; a++)
        for (int b = 0; b < a; b++)
            all.between[a][b] = all.between[b][a] =
                walk_between(&all.of[a], &all.of[b], side_by_side);

    /* What keeps a player from turning back is a way that goes on, and not a nook ahead. */
    float persistence = 0, span = search->span;
    for (const option *o = all.of; o < all.of + all.count; o++)
        if (o->turn < 0.45f && o->area >= least_way_on * span * span && (float)o->steps <= 2 * span)
            persistence = chooser->traits->persistence;

    if (wanted > 1)
        compare_rounds(&all);
    if (in_order(chooser, all.last_one) > 0)
        tell_wings_apart(&all, span);
    const option *chosen = NULL;
    float best = -INFINITY;
    for (int i = 0; i < all.count; i++) {
        const option *o = &all.of[i];
        float walk = o->effort + (float)o->steps * o->cells_a_step +
                     all.last_one * walk_after(&all, i, 0, area, DEPTH - 1) +
                     (1 - all.last_one) * all.foresight * o->detour +
                     walk_to_a_known_target(search->memory, o->lead->place);
        float score = pull_of(chooser, o, persistence, all.last_one) - us_log(walk);
        if (score > best || !chosen) {
            best = score;
            chosen = o;
        }
    }
    assert(chosen);
    chooser->followed = chosen->lead->goal;
    return (us_choice){chosen->lead, (float)chosen->steps * chosen->cells_a_step,
                       next_fork(&all, chosen, span), chosen->turn};
}
