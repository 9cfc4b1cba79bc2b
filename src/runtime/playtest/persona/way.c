#include "runtime/playtest/persona/way.h"

#include "runtime/playtest/persona/ground.h"
#include "runtime/playtest/persona/traits.h"
#include "runtime/world/sight/ray.h"

/* In beats: how long it tries a link, beyond the time that this takes. */
static const float patience_at_a_link = 10;
/* In spans: no nearer point off the way is worth making for. */
static const float least_aim = 0.125f;
/* In cells: how far short of a hazard it stops. */
static const float spare = 0.05f;

const us_link *us_way_link_after(const us_way *way, int index) {
    const us_floors *floors = way->memory->grid.floors;
    return floors ? us_link_taken(floors, way->floors[index], way->floors[index + 1]) : NULL;
}

int us_way_gate_after(const us_player_memory *memory, const int *floor) {
    const us_floors *floors = memory->grid.floors;
    const us_link *link = floors ? us_link_taken(floors, floor[0], floor[1]) : NULL;
    if (link && memory->gates[link->lock] != US_GATE_OPEN) {
        /* Two links may join the same floors, each under its own lock. */
        us_link_range links = us_links_from(floors, floor[0]);
        const us_link *best = link;
        for (; link < links.end; link++)
            if (link->to == floor[1] && memory->gates[best->lock] != US_GATE_OPEN &&
                memory->gates[link->lock] != US_GATE_SHUT)
                best = link;
        if (memory->gates[best->lock] != US_GATE_OPEN)
            return best->lock;
    }
    int lock = memory->locks[floor[1]] - 1;
    return lock >= US_KEY_LOCKS && memory->gates[lock] != US_GATE_OPEN ? lock : 0;
}

typedef struct spot {
    int floor;
    us_vec at;
} spot;

/* A floor of the way, moved across the way until it has so much room, or the most that there is. */
static spot centred(const us_way *way, int index, float wanted) {
    const us_player_memory *memory = way->memory;
    const us_grid *grid = &memory->grid;
    const uint16_t *room = memory->room;
    int floor = way->floors[index], around = 1 + (int)(way->berth / 2);
    us_vec along = us_towards(
        us_flat(us_grid_place(grid, way->floors[US_MAX(index - around, 0)])),
        us_flat(us_grid_place(grid, way->floors[US_MIN(index + around, way->length - 1)])));
    us_vec shift = {0, 0};
    for (bool rising = room[floor] > 0; rising && (float)room[floor] - 0.5f < wanted;) {
        rising = false;
        shift = (us_vec){0, 0};
        for (int s = 0; s < 4 && !rising; s++) {
            int side = memory->sides[s];
            us_vec step = us_side_direction(side);
            if (fabsf(us_dot(step, along)) > 0.85f)
                continue;
            int next = us_grid_beside(grid, floor, side);
            /* The middle of an even width lies between two cells. */
            if (room[next] == room[floor] &&
                room[us_grid_beside(grid, floor, side ^ 2)] < room[floor])
                shift = us_scale(step, 0.45f);
            rising = room[next] > room[floor];
            floor = rising ? next : floor;
        }
        shift = rising ? (us_vec){0, 0} : shift;
    }
    us_cell cell = us_grid_cell(grid, floor);
    return (spot){floor, memory->clearance.nearness ? us_clearance_spot(&memory->clearance, cell)
                                                    : us_add(us_cell_centre(cell), shift)};
}

/* Whether a straight line comes little nearer to walls than its ends do, or than a berth. */
static bool keeps_its_distance(const us_way *way, const us_explore_observation *now, spot to) {
    const us_player_memory *memory = way->memory;
    int floor = now->floor;
    float least =
        0.75f * US_MIN(US_MIN(memory->room[floor], memory->room[to.floor]), way->berth + 0.5f);
    float length = us_distance(now->position, to.at);
    us_ray ray = us_ray_start(now->position, us_towards(now->position, to.at));
    while (least > 1 && ray.distance < length && floor) {
        if (memory->room[floor] && (float)memory->room[floor] < least)
            return false;
        floor = us_grid_beside(&memory->grid, floor, us_ray_side(&ray));
        floor = memory->grid.open[floor] ? floor : 0;
        us_ray_advance(&ray);
    }
    return true;
}

static bool is_safe(const us_way *way, const us_explore_observation *now, us_vec to) {
    return !way->memory->harm || us_ground_harm(way->memory, now->floor, now->position, to) <
                                     (way->wading ? US_MEMORY_DEADLY : 1);
}

us_vec us_way_keep_safe(const us_way *way, const us_explore_observation *now, us_vec move,
                        float stride) {
    /* A wall may take either part of the move, so each must be safe alone. */
    us_vec by = us_add(us_scale(move, stride), us_scale(us_unit(move), spare));
    move.x = is_safe(way, now, us_add(now->position, (us_vec){by.x, 0})) ? move.x : 0;
    move.y = is_safe(way, now, us_add(now->position, (us_vec){0, by.y})) ? move.y : 0;
    if (move.x == 0 || move.y == 0 || is_safe(way, now, us_add(now->position, by)))
        return move;
    return fabsf(move.x) > fabsf(move.y) ? (us_vec){move.x, 0} : (us_vec){0, move.y};
}

static bool can_walk_to(const us_way *way, const us_explore_observation *now, spot to) {
    return is_safe(way, now, to.at) &&
           us_ground_walk(way->memory, now->floor, now->position, to.floor, to.at,
                          way->careful ? 0 : 0.7f * us_explore_radius(way->level, way->rules));
}

/* Whether the start of a link is a few straight steps away. */
static bool is_at_hand(const us_way *way, const us_explore_observation *now, const us_link *link) {
    us_vec edge = us_flat(us_grid_place(&way->memory->grid, link->from));
    return !now->aloft && us_distance(edge, now->position) <= way->level->body.height &&
           is_safe(way, now, edge) &&
           us_ground_walk(way->memory, now->floor, now->position, link->from, edge, 0);
}

/* The last floor to think of: a span on, or the one before a link. */
static int look_ahead(us_way *way, const us_explore_observation *now, int steps, bool *to_a_link) {
    int last = US_MIN(way->passed + steps, way->length - 1), index = way->passed;
    const us_link *link = NULL;
    while (way->memory->grid.floors && index < last && !(link = us_way_link_after(way, index)))
        index++;
    *to_a_link = link != NULL;
    if (link && is_at_hand(way, now, link)) {
        way->crossing = (us_link_crossing){
            link, false, now->time + link->seconds + patience_at_a_link * US_BEAT};
        way->passed = index;
    }
    return link ? index : last;
}

static void note_progress(us_way *way, const us_explore_observation *now, int aim) {
    const us_grid *grid = &way->memory->grid;
    us_vec3 feet = us_raised(now->position, us_grid_height(grid, now->floor));
    float least = INFINITY;
    for (int i = way->passed; i <= aim; i++) {
        float distance = us_distance3(us_grid_place(grid, way->floors[i]), feet);
        way->passed = distance <= least ? i : way->passed;
        least = US_MIN(distance, least);
    }
}

/* A stretch of the way, and how it would like to walk it. */
typedef struct stretch {
    int first, last;
    int end;     /* Where it must be back on the way itself. */
    float berth; /* 0 to follow the way itself. */
} stretch;

static spot spot_at(const us_way *way, stretch s, int index) {
    return centred(way, index, US_MIN(s.berth, (float)(s.end - index)));
}

/* Moved to the middle, a floor further on may be where it stands, and it would circle there. */
static bool can_aim_at(const us_way *way, const us_explore_observation *now, stretch s, int index) {
    spot to = spot_at(way, s, index);
    return can_walk_to(way, now, to) &&
           (s.berth == 0 ||
            (us_distance(now->position, to.at) > least_aim * us_span_cells(way->rules) &&
             keeps_its_distance(way, now, to)));
}

/* Less than the first if there is none. It looks back in strides, and then on by single floors. */
static int furthest_aim(const us_way *way, const us_explore_observation *now, stretch s,
                        int stride) {
    int aim = s.last, failed = aim + 1;
    while (aim >= s.first && !can_aim_at(way, now, s, aim)) {
        failed = aim;
        aim = US_MAX(aim - stride, US_MIN(aim - 1, s.first));
    }
    while (aim + 1 < failed && can_aim_at(way, now, s, aim + 1))
        aim++;
    return aim;
}

us_vec us_way_aim(us_way *way, const us_explore_observation *now) {
    const us_grid *grid = &way->memory->grid;
    int reach = (int)us_span_cells(way->rules) + 1, stride = 1 + reach / 10;
    int nearest = grid->floors ? stride : 1 + (int)way->rules->radius;
    bool to_a_link;
    const uint8_t *harm = way->memory->harm;
    way->wading = harm && harm[now->floor];
    for (int i = way->passed; harm && i < US_MIN(way->passed + reach, way->length); i++)
        way->wading |= harm[way->floors[i]] > 0;
    int last = look_ahead(way, now, way->careful ? nearest : reach, &to_a_link);
    int end = to_a_link ? last : way->exact ? way->length - 1 : INT32_MAX;

    /* First by the middle of the way, and failing that by the way itself. */
    stretch s = {way->passed + 2, last, end, way->berth};
    int aim = way->careful ? -1 : furthest_aim(way, now, s, stride);
    if (aim >= s.first) {
        note_progress(way, now, aim);
        if (aim > way->passed + 1 || aim == last)
            return spot_at(way, s, aim).at;
    }
    aim = furthest_aim(way, now, (stretch){way->passed, last, end, 0}, stride);
    way->astray = aim < way->passed && grid->floors;
    note_progress(way, now, aim);
    return centred(way, US_MAX(aim, US_MIN(way->passed + !grid->floors, last)), 0).at;
}

bool us_way_is_blocked(const us_way *way, int until) {
    const us_player_memory *memory = way->memory;
    int ahead = US_MIN(way->passed + (int)us_span_cells(way->rules), way->length - 1);
    for (int i = way->passed; i <= ahead; i++)
        if (!memory->grid.open[way->floors[i]] || (i > US_MAX(way->passed, 1) && i <= until &&
                                                   memory->flags[way->floors[i]] & US_MEMORY_TIGHT))
            return true;
    for (int i = way->passed; memory->gates && i < ahead; i++)
        if (us_way_gate_after(memory, way->floors + i))
            return true;
    return false;
}
