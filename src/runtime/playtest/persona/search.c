#include "runtime/playtest/persona/search.h"

#include "runtime/playtest/persona/traits.h"
#include "runtime/world/sight/line.h"

#include <stdlib.h>
#include <string.h>

/* In spans of walking: the bother of a jump, and the dislike of a drop with perhaps no way back,
 * unless it leads to something in sight. Both are guesses, as no recordings with heights are
 * fitted. */
static const float jump_bother = 0.25f, drop_dislike = 2;

bool us_way_search_create(us_way_search *search, const us_player_memory *memory,
                          const us_level *level, const us_explore_rules *rules, us_pool *pool,
                          us_error *error) {
    const us_floors *floors = memory->grid.floors;
    size_t size = us_grid_size(&memory->grid);
    *search = (us_way_search){.memory = memory,
                              .level = level,
                              .rules = rules,
                              .span = us_span_cells(rules),
                              .shape = us_controls_of(rules) == US_STEERING ? US_WAY_DIRECT
                                                                            : US_WAY_FEW_BENDS,
                              .marks = US_NEW(pool, int32_t, size, error),
                              .queue = US_NEW(pool, int, size, error),
                              .edges = US_NEW(pool, int, size, error)};
    for (int i = 0; !floors && i < 4; i++)
        search->offsets[i] = us_grid_offset(&memory->grid, us_neighbours[memory->sides[i]]);
    return search->marks && search->queue && search->edges &&
           (!memory->harm || (search->next_hurting = US_NEW(pool, int32_t, size, error))) &&
           (!floors ||
            ((search->via = US_NEW(pool, int32_t, size, error)) &&
             (search->next_due = US_NEW(pool, int32_t, floors->first_link[floors->count], error))));
}

/* A wide body keeps to floors with room, unless it has edged out of them and must first get back.
 */
static bool is_too_tight(const us_way_search *search, int from, int to) {
    const uint8_t *flags = search->memory->flags;
    return flags[to] & US_MEMORY_TIGHT &&
           !(from == search->origin && flags[from] & US_MEMORY_TIGHT);
}

/* Among the kinds that a search looks for: whatever passes its test. */
enum { TESTED = 256 };

/* One search under way. */
typedef struct spread {
    us_way_search *search;
    int kinds;    /* That it looks for; 0 in a search for edges. */
    int passable; /* In a search for things: a floor needs one of these flags, unless it is 0. */
    us_floor_test *test;
    const void *context;
    int held;
    int32_t horizon; /* The mark at which it stops. */
} spread;

/* Leads further than three times the nearest, and a little, are not thought of. */
static void meet_edge(spread *s, int floor, int32_t mark) {
    us_way_search *search = s->search;
    search->edges[search->edge_count++] = floor;
    if (s->horizon == INT32_MAX && !(search->memory->flags[floor] & US_MEMORY_PASSED))
        s->horizon = search->base + 3 * (mark - search->base) + (int)(1.5f * search->span);
}

static void hold_back(spread *s, int floor, int32_t mark) {
    int32_t *due = &s->search->hurting[mark & US_MEMORY_DEADLY];
    s->search->next_hurting[floor] = *due;
    *due = floor;
    s->held++;
}

static bool come_to(spread *s, int from, int floor, int32_t mark) {
    us_way_search *search = s->search;
    const us_player_memory *memory = search->memory;
    if (search->marks[floor] >= search->base || !memory->grid.open[floor] ||
        is_too_tight(search, from, floor) || (s->passable && !(memory->flags[floor] & s->passable)))
        return false;
    int harm = us_memory_harm(search->memory, floor);
    search->marks[floor] = mark + harm;
    if (!s->kinds && !us_memory_is_searched(memory, floor))
        meet_edge(s, floor, mark + harm);
    else if (harm)
        hold_back(s, floor, mark + harm);
    else
        search->queue[search->queued++] = floor;
    return true;
}

static int steps_over(const spread *s, const us_link *link) {
    const us_way_search *search = s->search;
    const us_floors *floors = search->memory->grid.floors;
    us_floor_spot from = floors->spots[link->from], to = floors->spots[link->to];
    float steps =
        link->kind == US_LINK_TELEPORT ? 1 : (float)(abs(to.x - from.x) + abs(to.y - from.y));
    steps += link->seconds * search->rules->speed +
             (us_link_needs_jump(floors, link) ? jump_bother * search->span : 0);
    if (!s->kinds && link->kind <= US_LINK_LEAP &&
        from.height - to.height > search->level->body.height / 2)
        steps += drop_dislike * search->span;
    return (int)US_CLAMP(steps, 1, US_LONGEST_LINK);
}

static void set_out_on_links(spread *s, int floor, int32_t mark) {
    us_way_search *search = s->search;
    const us_player_memory *memory = search->memory;
    const us_floors *floors = memory->grid.floors;
    if (memory->taken && !s->kinds && us_memory_new_teleporter(memory, floor) &&
        us_memory_is_searched(memory, floor))
        meet_edge(s, floor, mark);
    for (int link = floors->first_link[floor]; link < floors->first_link[floor + 1]; link++) {
        if (us_search_reached(search, floors->links[link].to) ||
            us_memory_is_shut(memory, &floors->links[link]) ||
            us_memory_is_untaken(memory, &floors->links[link]))
            continue;
        int32_t *due = &search->due[(mark + steps_over(s, &floors->links[link])) & US_LONGEST_LINK];
        search->next_due[link] = *due;
        *due = link + 1;
        s->held++;
    }
}

/* Takes one step on from some floors of the queue. Nearly all that it comes to are marked already,
 * or are plain ground that only joins the queue, so those cases are decided here. */
static inline void expand(spread *s, int first, int end, int32_t mark, bool with_heights) {
    us_way_search *search = s->search;
    const us_player_memory *memory = search->memory;
    const us_floors *floors = memory->grid.floors;
    const uint8_t *open = memory->grid.open, *flags = memory->flags, *harm = memory->harm;
    const float *searched_until = memory->searched_until,
                clock = s->kinds ? -INFINITY : memory->clock;
    const int32_t base = search->base, wanted = s->passable & US_MEMORY_KNOWN;
    int32_t *marks = search->marks;
    int *queue = search->queue, queued = search->queued, sides[4];
    memcpy(sides, with_heights ? memory->sides : search->offsets, sizeof sides);
    for (int i = first; i < end; i++) {
        int floor = queue[i];
        for (int side = 0; side < 4; side++) {
            int next = with_heights ? floors->next[floor][sides[side]] : floor + sides[side];
            if (marks[next] >= base || !open[next])
                continue;
            if (with_heights)
                search->via[next] = 0;
            if (searched_until[next] > clock &&
                (flags[next] & (US_MEMORY_TIGHT | wanted)) == wanted && !(harm && harm[next])) {
                marks[queue[queued++] = next] = mark + 1;
                continue;
            }
            search->queued = queued;
            come_to(s, floor, next, mark + 1);
            queued = search->queued;
        }
        if (with_heights && floors->first_link[floor] < floors->first_link[floor + 1])
            set_out_on_links(s, floor, mark);
    }
    search->queued = queued;
}

static void release(spread *s, int32_t mark) {
    us_way_search *search = s->search;
    for (int32_t *due = &search->hurting[mark & US_MEMORY_DEADLY]; *due;
         *due = search->next_hurting[*due]) {
        search->queue[search->queued++] = *due;
        s->held--;
    }
    for (int32_t *due = &search->due[mark & US_LONGEST_LINK]; *due;
         *due = search->next_due[*due - 1]) {
        const us_link *link = &search->memory->grid.floors->links[*due - 1];
        if (come_to(s, link->from, link->to, mark))
            search->via[link->to] = link->from;
        s->held--;
    }
}

/* One of the kinds on this floor, or in a tight cell that a wide body could take it from; or -1. */
static int thing_at_hand(const us_way_search *search, int floor, int kinds) {
    const us_player_memory *memory = search->memory;
    if (memory->flags[floor] & kinds)
        return floor;
    if (!memory->clearance.nearness)
        return -1;
    us_cell cell = us_grid_cell(&memory->grid, floor);
    float reach = US_MIN(search->rules->reach, search->rules->sight);
    for (const int *thing = memory->things; thing < memory->things + memory->thing_count; thing++) {
        if (!(memory->flags[*thing] & kinds) || !(memory->flags[*thing] & US_MEMORY_TIGHT))
            continue;
        us_vec centre = us_cell_centre(us_grid_cell(&memory->grid, *thing));
        for (int i = 0; i < 9 && us_distance(us_cell_centre(cell), centre) < reach + 1; i++) {
            us_cell point = us_lattice_point(cell, i);
            us_vec eye = us_lattice_place(point);
            if (us_distance(eye, centre) <= reach && us_clearance_fits(&memory->clearance, point) &&
                us_line_clear(&memory->grid, eye, centre, 0))
                return *thing;
        }
    }
    return -1;
}

/* Raising the base unmarks every floor at once. */
static void begin(spread *s, int from) {
    us_way_search *search = s->search;
    if (search->highest > INT32_MAX / 2) {
        memset(search->marks, 0, us_grid_size(&search->memory->grid) * sizeof *search->marks);
        search->highest = 0;
    }
    search->marks[from] = search->base = search->highest = search->highest + 2;
    search->origin = search->queue[0] = from;
    search->queued = 1;
    search->for_things = s->kinds != 0;
    search->edge_count = 0;
    s->horizon = INT32_MAX;
    if (search->via)
        memset(search->due, 0, sizeof search->due);
    if (search->next_hurting)
        memset(search->hurting, 0, sizeof search->hurting);
}

/* Returns the thing at which it stopped, or -1. */
static int spread_out(spread *s, int from, int pickup_steps, int *approach) {
    us_way_search *search = s->search;
    begin(s, from);
    for (int32_t i = 0, mark = search->base;
         (i < search->queued || s->held > 0) && mark < s->horizon; mark++) {
        search->highest = mark + 1 + (search->next_hurting ? US_MEMORY_DEADLY : 0);
        if (mark - search->base > pickup_steps && !(s->kinds &= ~US_MEMORY_PICKUP))
            break;
        if (s->held > 0)
            release(s, mark);
        int end = search->queued;
        for (const int *floor = search->queue + i; s->kinds && floor < search->queue + end;
             floor++) {
            int thing = !s->test                      ? thing_at_hand(search, *floor, s->kinds)
                        : s->test(s->context, *floor) ? *floor
                                                      : -1;
            if (thing >= 0) {
                *approach = *floor;
                return thing;
            }
        }
        if (search->via)
            expand(s, i, end, mark, true);
        else
            expand(s, i, end, mark, false);
        i = end;
    }
    return -1;
}

void us_search_edges(us_way_search *search, int from) {
    spread_out(&(spread){.search = search}, from, INT32_MAX, &(int){0});
}

int us_search_things(us_way_search *search, int from, int kinds, int pickup_steps, int *approach) {
    bool hopeful = !search->via && kinds != US_MEMORY_PICKUP;
    spread s = {
        .search = search, .kinds = kinds, .passable = hopeful ? 0 : US_MEMORY_KNOWN | kinds};
    return spread_out(&s, from, pickup_steps, approach);
}

int us_search_for(us_way_search *search, int from, us_floor_test *test, const void *context) {
    spread s = {search, TESTED, US_MEMORY_KNOWN, test, context, .held = 0};
    return spread_out(&s, from, INT32_MAX, &(int){0});
}

/* The neighbour on a side, if it has this mark and the search could have come from there; else 0.
 */
static inline int step_back(const us_way_search *search, int floor, int side, int32_t mark) {
    int next = us_grid_beside(&search->memory->grid, floor, side);
    return search->marks[next] == mark &&
                   (next == search->origin || search->for_things ||
                    us_memory_is_searched(search->memory, next)) &&
                   !is_too_tight(search, next, floor)
               ? next
               : 0;
}

/* The side that keeps nearest to the line that `aim` runs along, when `back` is still to go. */
static int side_in_line(us_cell back, us_cell aim, int tie) {
    int lead = abs(back.x) * abs(aim.y) - abs(back.y) * abs(aim.x);
    if (lead == 0)
        lead = abs(back.x) != abs(back.y) ? abs(back.x) - abs(back.y) : tie & 1 ? -1 : 1;
    return lead > 0 ? (back.x < 0 ? 2 : 0) : (back.y < 0 ? 3 : 1);
}

int us_trace_way(const us_way_search *search, int goal, us_random *random, int *floors) {
    /* That way, or else along the same axis, or else along the other. */
    static const int alternatives[2][4] = {
        [US_WAY_DIRECT] = {0, 1, 3, 2}, [US_WAY_FEW_BENDS] = {0, 2, 1, 3}};
    const us_grid *grid = &search->memory->grid;
    us_cell home = us_grid_cell(grid, search->origin), cell = us_grid_cell(grid, goal);
    us_cell aim = {home.x - cell.x, home.y - cell.y};
    int count = 0, side = search->memory->sides[random ? us_random_below(random, 2) : 0];
    for (int floor = floors[count++] = goal; floor != search->origin; floors[count++] = floor) {
        if (search->via && search->via[floor]) {
            cell = us_grid_cell(grid, floor = search->via[floor]);
            continue;
        }
        us_cell back = {home.x - cell.x, home.y - cell.y};
        if (search->shape == US_WAY_DIRECT)
            side = side_in_line(back, aim, search->memory->sides[0]);
        else if (random && us_random_unit(random) * search->span < search->bends_a_span)
            side ^= 1;
        int tried = 0, before;
        int32_t mark = search->marks[floor] - 1 - us_memory_harm(search->memory, floor);
        while (
            !(before = step_back(search, floor, side ^ alternatives[search->shape][tried], mark))) {
            tried++;
            assert(tried < 4);
        }
        side ^= alternatives[search->shape][tried];
        aim = tried > 0 ? back : aim;
        cell = us_cell_step(cell, us_neighbours[side]);
        floor = before;
    }
    for (int i = 0; i < count / 2; i++) {
        int other = floors[count - 1 - i];
        floors[count - 1 - i] = floors[i];
        floors[i] = other;
    }
    return count;
}
