#include "runtime/playtest/persona/leads.h"

#include "runtime/playtest/explore/sight.h"
#include "runtime/playtest/persona/ground.h"
#include "runtime/playtest/persona/traits.h"

#include <stdlib.h>

/* In spans: how far an edge of the searched floor counts as one lead, and how far a lead can shift
 * between two looks and still be the same. */
static const float widest = 0.75f, same_within = 0.4f;
/* In spans: whatever a wall hides is taken to be this deep at least. */
static const float hiding_depth = 0.2f;
/* How many lines are followed into the unseen, to guess its depth. */
enum { SOUNDINGS = 5 };

bool us_leads_create(us_leads *leads, us_way_search *search, us_pool *pool, us_error *error) {
    size_t size = us_grid_size(&search->memory->grid);
    *leads = (us_leads){.search = search,
                        .gathered = US_NEW(pool, int, size, error),
                        .taken = US_NEW(pool, uint8_t, size, error)};
    return leads->gathered && leads->taken;
}

static bool is_searched_floor(const us_player_memory *memory, int floor) {
    return memory->grid.open[floor] && us_memory_is_searched(memory, floor);
}

static bool is_free(const us_leads *leads, int floor) {
    const us_player_memory *memory = leads->search->memory;
    return !leads->taken[floor] && memory->grid.open[floor] &&
           !us_memory_is_searched(memory, floor);
}

/* The sum of the steps that lead onto a floor from searched ones. */
static us_vec outward_at(const us_player_memory *memory, int floor) {
    us_vec sum = {0, 0};
    for (int side = 0; side < 4; side++)
        if (is_searched_floor(memory, us_grid_beside(&memory->grid, floor, side)))
            sum = us_subtract(sum, us_side_direction(side));
    return sum;
}

/* Planning in cells, a lead is the room behind: the unsearched floor that is joined to it, and
 * near. */
static void gather_room(us_leads *leads, us_lead *lead) {
    const us_way_search *search = leads->search;
    const us_grid *grid = &search->memory->grid;
    us_cell first = us_grid_cell(grid, lead->nearest);
    int *floors = leads->gathered + lead->first, depths = 0;
    for (int i = 0; i < lead->count; i++) {
        us_cell cell = us_grid_cell(grid, floors[i]);
        depths += us_cells_apart(cell, first);
        lead->outward = us_add(lead->outward, outward_at(search->memory, floors[i]));
        for (int s = 0; s < 4; s++) {
            int side = search->memory->sides[s], next = us_grid_beside(grid, floors[i], side);
            if (is_free(leads, next) &&
                us_cells_apart(us_cell_step(cell, us_neighbours[side]), first) <= (int)search->span)
                leads->taken[floors[lead->count++] = next] = 1;
        }
    }
    lead->area = (float)lead->count;
    lead->depth = (float)depths / lead->area;
}

/* By eye, only an edge can be told: the floors along it that face about the same way. */
static void gather_edge(us_leads *leads, us_lead *lead) {
    const us_way_search *search = leads->search;
    const us_player_memory *memory = search->memory;
    const us_grid *grid = &memory->grid;
    us_vec first = us_cell_centre(us_grid_cell(grid, lead->nearest));
    int *floors = leads->gathered + lead->first;
    lead->outward = outward_at(memory, lead->nearest);
    for (int i = 0; i < lead->count; i++)
        for (int s = 0; s < 12; s++) {
            int next = us_ground_beside(memory, floors[i], memory->sides[s % 4]);
            if (s >= 4)
                next = us_ground_beside(memory, next, memory->sides[(s + (s < 8 ? 1 : 3)) % 4]);
            /* An edge goes right up to the walls, where a wide body does not. */
            bool reached = us_search_reached(search, next);
            if (!(reached || memory->flags[next] & US_MEMORY_TIGHT) || !is_free(leads, next))
                continue;
            us_vec outward = outward_at(memory, next);
            if (!reached && us_length(outward) == 0)
                continue;
            if (us_dot(outward, lead->outward) <
                    0.3f * us_length(outward) * us_length(lead->outward) ||
                us_distance(us_cell_centre(us_grid_cell(grid, next)), first) >
                    widest * search->span)
                continue;
            lead->outward = us_add(lead->outward, outward);
            leads->taken[floors[lead->count++] = next] = 1;
        }
}

/* The sides, a bit each, on which known walls flank the steps onto a floor. */
static int flanks_of(const us_player_memory *memory, int floor) {
    const us_grid *grid = &memory->grid;
    int flanks = 0;
    for (int back = 0; back < 4; back++) {
        int from = us_grid_beside(grid, floor, back);
        for (int side = (back + 1) % 2; side < 4 && is_searched_floor(memory, from); side += 2) {
            int beside = us_grid_beside(grid, from, side);
            if (!grid->open[beside] || (memory->flags[beside] & US_MEMORY_KNOWN &&
                                        !grid->open[us_grid_beside(grid, beside, back ^ 2)]))
                flanks |= 1 << side;
        }
    }
    return flanks;
}

/* How far the unsearched may go on from a floor, as seen from above: up to a span. */
static float sound(const us_way_search *search, int floor, us_vec along) {
    const us_player_memory *memory = search->memory;
    const us_grid *grid = &memory->grid;
    us_vec3 start = us_grid_place(grid, floor);
    float stride = US_MAX(search->span / 24, 1);
    for (int strides = 1; (float)strides * stride < search->span; strides++) {
        float depth = (float)strides * stride;
        us_cell cell = us_cell_at(us_add(us_flat(start), us_scale(along, depth)));
        if (cell.x < -1 || cell.y < -1 || cell.x > grid->width || cell.y > grid->height)
            break;
        if (us_memory_is_searched(memory, us_ground_in(memory, cell, start.z)))
            return depth;
    }
    return search->span;
}

/*
 * An edge between two walls is a passage, which may go on and on. Any other is taken to hide less
 * the shorter it is, as the corner of a room does. Neither hides what is known to lie beyond it.
 */
static void guess_area(const us_leads *leads, us_lead *lead) {
    const us_way_search *search = leads->search;
    const int *floors = leads->gathered + lead->first;
    float width = US_MAX(us_length(lead->outward), 1), depths = 0;
    int flanks = 0, soundings = US_MIN(lead->count, SOUNDINGS);
    for (int i = 0; i < lead->count; i++)
        flanks |= flanks_of(search->memory, floors[i]);
    lead->by_a_wall = flanks != 0;
    bool passage = flanks & flanks >> 2;
    float most = passage ? search->span
                         : US_MIN(width / 2 + (lead->at_a_glance ? 0 : hiding_depth * search->span),
                                  search->span);
    /* Baked floors end short of walls, so a passage is wider than its floor. */
    if (search->level->scene && passage)
        width += 2 * search->level->body.radius;
    for (int i = 0; i < soundings; i++) {
        float depth = sound(search, floors[(2 * i + 1) * lead->count / (2 * soundings)],
                            us_unit(lead->outward));
        depths += US_MIN(depth, most);
        lead->enclosed += depth < search->span ? 1 / (float)soundings : 0;
    }
    lead->area = width * (us_length(lead->outward) > 0 ? depths / (float)soundings : 1);
}

/* By eye, a player makes for the middle of an opening, and not for its nearest end. What it has
 * passed up is no goal, or it would try for ever for a floor that it cannot get to. */
static int middle_of(const us_leads *leads, const us_lead *lead) {
    const us_grid *grid = &leads->search->memory->grid;
    const int *floors = leads->gathered + lead->first;
    us_vec sum = {0, 0};
    for (int i = 0; i < lead->count; i++)
        sum = us_add(sum, us_cell_centre(us_grid_cell(grid, floors[i])));
    us_vec centre = us_scale(sum, 1 / (float)lead->count);
    float least = INFINITY;
    int middle = lead->nearest;
    for (int i = 0; i < lead->count; i++) {
        float off = us_search_reached(leads->search, floors[i]) &&
                            !(leads->search->memory->flags[floors[i]] & US_MEMORY_PASSED)
                        ? us_distance(us_cell_centre(us_grid_cell(grid, floors[i])), centre)
                        : INFINITY;
        middle = off < least ? floors[i] : middle;
        least = US_MIN(off, least);
    }
    return middle;
}

/* Whether it has only to turn to see a floor, as far as it knows. */
static bool is_out_of_view(const us_way_search *search, const us_explore_observation *now,
                           int floor) {
    const us_grid *grid = &search->memory->grid;
    us_vec place = us_flat(us_grid_place(grid, floor));
    return !us_explore_faces(search->rules, now->position, now->heading, place) &&
           us_distance(now->position, place) <= US_MIN(search->rules->sight, 2 * search->span) &&
           us_ground_walk(search->memory, now->floor, now->position, floor, place, 0);
}

/* A ladder or a teleporter is one cell wide, and promises as much as a doorway. */
static float area_of_a_link(const us_way_search *search) {
    return search->span * search->span / 4;
}

/* One that it has seen, and never seen open. */
static bool is_plain_door(const us_way_search *search, int floor) {
    const us_player_memory *memory = search->memory;
    return memory->gates && memory->flags[floor] & US_MEMORY_KNOWN &&
           memory->searched_until[floor] == 0 && us_level_door_on(search->level, floor);
}

/* With the other floors from which its pad is stepped on. */
static us_lead gather_teleporter(us_leads *leads, us_lead lead) {
    const us_way_search *search = leads->search;
    const us_grid *grid = &search->memory->grid;
    for (const int *edge = search->edges; edge < search->edges + search->edge_count; edge++)
        if (!leads->taken[*edge] && us_memory_is_searched(search->memory, *edge) &&
            us_distance3(us_grid_place(grid, *edge), us_grid_place(grid, lead.nearest)) <=
                same_within * search->span)
            leads->taken[leads->gathered[lead.first + lead.count++] = *edge] = 1;
    lead.goal = lead.from = lead.place = lead.nearest;
    lead.teleporter = us_memory_new_teleporter(search->memory, lead.goal);
    lead.outward = us_side_direction(lead.teleporter->side);
    lead.area = area_of_a_link(search);
    return lead;
}

static us_lead gather(us_leads *leads, const us_explore_observation *now, int nearest, int first) {
    const us_way_search *search = leads->search;
    const us_explore_rules *rules = search->rules;
    us_lead lead = {.nearest = nearest, .first = first, .count = 1, .promise = NAN};
    leads->taken[leads->gathered[first] = nearest] = 1;
    if (us_memory_is_searched(search->memory, nearest))
        return gather_teleporter(leads, lead);
    (us_plans_in_cells(rules) ? gather_room : gather_edge)(leads, &lead);
    lead.goal = us_plans_in_cells(rules) ? nearest : middle_of(leads, &lead);
    bool unseen_end = search->via && search->via[lead.goal] &&
                      !(search->memory->flags[lead.goal] & US_MEMORY_KNOWN);
    lead.door = is_plain_door(search, nearest);
    lead.at_a_glance = !unseen_end && !lead.door && is_out_of_view(search, now, lead.goal);
    if (!us_plans_in_cells(rules) && !unseen_end)
        guess_area(leads, &lead);
    if (unseen_end || lead.door || (search->via && search->via[nearest]))
        lead.area = US_MAX(lead.area, area_of_a_link(search));
    lead.outward = us_unit(lead.outward);
    lead.from = search->via ? search->via[lead.goal] : 0;
    for (int s = 0; !lead.from && s < 4; s++) {
        int next = us_grid_beside(&search->memory->grid, lead.goal, search->memory->sides[s]);
        lead.from = search->marks[next] == search->marks[lead.goal] - 1 &&
                            is_searched_floor(search->memory, next)
                        ? next
                        : 0;
    }
    lead.place = unseen_end ? lead.from : lead.goal;
    return lead;
}

/* A player who drew lots afresh at every look would dither. */
static void inherit(const us_way_search *search, us_lead *lead, const us_lead *before, int count,
                    us_random *random) {
    const us_grid *grid = &search->memory->grid;
    float least =
        us_plans_in_cells(search->rules) ? 0.5f : US_MAX(same_within * search->span, 1.5f);
    lead->whim = us_random_gumbel(random);
    for (const us_lead *old = before; old < before + count; old++) {
        float apart = us_distance3(us_grid_place(grid, old->goal), us_grid_place(grid, lead->goal));
        if (apart >= least || us_dot(old->outward, lead->outward) < -0.3f)
            continue;
        least = apart;
        lead->whim = old->whim;
        lead->promise = old->promise;
    }
}

static void mark_passed(const us_leads *leads, us_player_memory *memory, const us_lead *lead) {
    for (int i = lead->first; i < lead->first + lead->count; i++)
        us_memory_pass_up(memory, leads->gathered[i]);
}

/* Returns whether it passed any up. */
static bool list_leads(us_leads *leads, us_player_memory *memory, const us_explore_observation *now,
                       float least) {
    const us_way_search *search = leads->search;
    int gathered = 0;
    bool passed = false;
    leads->count = 0;
    for (int i = 0; i < search->edge_count && leads->count < US_MOST_LEADS; i++) {
        int edge = search->edges[i];
        if (leads->taken[edge] || memory->flags[edge] & US_MEMORY_PASSED)
            continue;
        us_lead lead = gather(leads, now, edge, gathered);
        gathered += lead.count;
        if (lead.area >= least)
            leads->of[leads->count++] = lead;
        else
            mark_passed(leads, memory, &lead);
        passed |= lead.area < least;
    }
    while (gathered > 0)
        leads->taken[leads->gathered[--gathered]] = 0;
    return passed;
}

void us_leads_find(us_leads *leads, us_player_memory *memory, const us_explore_observation *now,
                   float least, us_random *random) {
    us_leads before = *leads;
    do
        us_search_edges(leads->search, now->floor);
    while (list_leads(leads, memory, now, least) && leads->count == 0);
    for (int i = 0; i < leads->count; i++)
        inherit(leads->search, &leads->of[i], before.of, before.count, random);
}

void us_leads_pass_up(us_leads *leads, us_player_memory *memory, int index) {
    mark_passed(leads, memory, &leads->of[index]);
    leads->of[index] = leads->of[--leads->count];
}
