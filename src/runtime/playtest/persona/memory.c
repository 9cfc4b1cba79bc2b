#include "runtime/playtest/persona/memory.h"

#include "runtime/playtest/persona/traits.h"
#include "runtime/world/flood.h"

#include <string.h>

/* A bit of `room`, while the floor waits to pass its room on to its neighbours. */
enum { WAITING = 0x8000 };

enum { UNFAMILIAR, FAMILIAR, CHANGING };

/* What it sees is forgotten at one of so many moments in a memory's life, so that most looks at
 * familiar floor change nothing. */
static const float moments_a_life = 8;

/* The seconds that it would walk to save all of its health. A guess. */
static const float worth_of_health = 60;

/* The level's floors, with no way yet from any to another. */
static bool take_floors(us_player_memory *memory, const us_level *level, us_pool *pool,
                        us_error *error) {
    us_floors *floors = US_NEW(pool, us_floors, 1, error);
    if (!floors)
        return false;
    memory->true_floors = level->grid.floors;
    memory->level_within = level->body.height / 2;
    *floors = *level->grid.floors;
    memory->grid.floors = floors;
    memset(memory->grid.open + 1, 1, (size_t)floors->count - 1);
    floors->next = (int32_t(*)[4])US_NEW(pool, int32_t, 4 * (size_t)floors->count, error);
    return floors->next != NULL;
}

static bool make_room_for_logic(us_player_memory *memory, const us_level *level,
                                const us_explore_rules *rules, us_pool *pool, us_error *error) {
    const us_floors *floors = level->grid.floors;
    memory->sees_through_doors = rules->sight_rule == US_SIGHT_WINDOW;
    memory->steps_a_harm = worth_of_health / rules->health;
    return (us_logic_is_empty(&level->logic) ||
            (memory->gates = US_NEW(pool, uint8_t, us_lock_count(&level->logic), error))) &&
           (us_count_mechanisms(level, US_HAZARD) == 0 ||
            (memory->harm = US_NEW(pool, uint8_t, us_grid_size(&level->grid), error))) &&
           (!floors || !floors->has_teleports || rules->layout_known ||
            (memory->taken = US_NEW(pool, uint8_t, floors->first_link[floors->count], error)));
}

bool us_memory_create(us_player_memory *memory, const us_level *level,
                      const us_explore_rules *rules, int frame, us_pool *pool, us_error *error) {
    *memory =
        (us_player_memory){.most_room = (int)(us_span_cells(rules) / 2 + 0.75f),
                           .range = us_controls_of(rules) == US_STEERING ? rules->sight : INFINITY};
    for (int i = 0; i < 4; i++)
        memory->sides[i] = (frame + (frame & 4 ? 4 - i : i)) % 4;
    us_grid *grid = &memory->grid;
    int width = level->grid.width, height = level->grid.height;
    if (!us_grid_create_like(grid, &level->grid, pool, error))
        return false;
    size_t size = us_grid_size(grid);
    if (grid->floors && !take_floors(memory, level, pool, error))
        return false;
    for (int y = 0; !grid->floors && y < height; y++)
        memset(&grid->open[us_grid_index(grid, (us_cell){0, y})], 1, width);
    /* After each death it may expect a find in another place. */
    size_t things =
        level->logic.death_resets ? size : (size_t)level->target_count + level->door_count;
    if (!(memory->familiarity = US_NEW(pool, uint8_t, size, error)))
        return false;
    us_explore_mark_changing(level, memory->familiarity, CHANGING);
    return make_room_for_logic(memory, level, rules, pool, error) &&
           (memory->searched_until = US_NEW(pool, float, size, error)) &&
           (memory->fresh = US_NEW(pool, us_fresh_floors, us_block_count(grid), error)) &&
           (memory->flags = US_NEW(pool, uint8_t, size, error)) &&
           (memory->locks = US_NEW(pool, uint16_t, size, error)) &&
           (memory->room = US_NEW(pool, uint16_t, size, error)) &&
           (memory->known = US_NEW(pool, int, size, error)) &&
           (memory->queue = US_NEW(pool, int, size, error)) &&
           (memory->things = US_NEW(pool, int, things, error)) &&
           us_clearance_create(&memory->clearance, width, height, us_explore_radius(level, rules),
                               pool, error);
}

static void mark_tight(us_player_memory *memory, us_cell wall) {
    int span = us_clearance_span(&memory->clearance);
    us_clearance_add_wall(&memory->clearance, wall);
    for (int y = wall.y - span; y <= wall.y + span; y++)
        for (int x = wall.x - span; x <= wall.x + span; x++) {
            us_cell cell = {x, y};
            if (!us_grid_open(&memory->grid, cell))
                continue;
            uint8_t *flags = &memory->flags[us_grid_index(&memory->grid, cell)];
            *flags = us_clearance_has_room(&memory->clearance, cell) ? *flags & ~US_MEMORY_TIGHT
                                                                     : *flags | US_MEMORY_TIGHT;
        }
}

static void look_again_at(us_player_memory *memory, int floor) {
    int bit = us_bit_of_floor(memory->grid.floors, floor);
    memory->fresh[bit >> 6].word &= ~(UINT64_C(1) << (bit & 63));
    if (memory->familiarity[floor] == FAMILIAR)
        memory->familiarity[floor] = UNFAMILIAR;
}

static void add_thing(us_player_memory *memory, int floor, int flag) {
    look_again_at(memory, floor);
    if (!(memory->flags[floor] & US_MEMORY_THINGS))
        memory->things[memory->thing_count++] = floor;
    memory->flags[floor] |= (uint8_t)flag;
}

static void remove_things(us_player_memory *memory, int floor, int flags) {
    if (!(memory->flags[floor] & flags))
        return;
    memory->flags[floor] &= (uint8_t)~flags;
    if (memory->flags[floor] & US_MEMORY_THINGS)
        return;
    int place = memory->thing_count - 1;
    while (memory->things[place] != floor)
        place--;
    memory->things[place] = memory->things[--memory->thing_count];
}

static void add_known(us_player_memory *memory, int floor) {
    if (memory->flags[floor] & US_MEMORY_KNOWN)
        return;
    memory->flags[floor] |= US_MEMORY_KNOWN;
    memory->known[memory->known_count++] = floor;
    for (int side = 0; memory->true_floors && side < 4; side++) {
        int next = memory->true_floors->next[floor][side];
        memory->grid.floors->next[floor][side] = next;
        memory->grid.floors->next[next][side ^ 2] = next ? floor : 0;
    }
}

/* Gives their room to the known floors from `first` on. Knowing more only ever brings walls
 * nearer, so it spreads from those floors for as far as it lowers any. */
static void measure_room(us_player_memory *memory, int first) {
    const us_grid *grid = &memory->grid;
    uint16_t *room = memory->room;
    int *queue = memory->queue, size = (int)us_grid_size(grid), head = 0, tail = 0;
    for (int i = first; i < memory->known_count; i++) {
        int floor = memory->known[i], least = memory->most_room;
        for (int side = 0; side < 4; side++) {
            int next = us_grid_beside(grid, floor, side);
            if (!grid->open[next] || room[next])
                least = US_MIN(least, grid->open[next] ? (room[next] & ~WAITING) + 1 : 1);
        }
        room[floor] = (uint16_t)(least | (least < memory->most_room ? WAITING : 0));
        if (least < memory->most_room)
            queue[tail++] = floor;
    }
    for (; head != tail; head = head + 1 < size ? head + 1 : 0) {
        int floor = queue[head], offer = (room[floor] &= (uint16_t)~WAITING) + 1;
        for (int side = 0; side < 4; side++) {
            int next = us_grid_beside(grid, floor, side);
            if ((room[next] & ~WAITING) <= offer)
                continue;
            if (!(room[next] & WAITING)) {
                queue[tail] = next;
                tail = tail + 1 < size ? tail + 1 : 0;
            }
            room[next] = (uint16_t)(offer | WAITING);
        }
    }
}

/* A view lists the cells whose centres are in range. Were that enough to search one, a level would
 * take less searching the larger the cells that it is drawn in. */
static inline bool is_wholly_in_range(float range, us_cell cell, us_vec eye) {
    const float corner = 0.45f; /* All but the very tip. */
    us_vec off = us_subtract(us_cell_centre(cell), eye),
           far = {fabsf(off.x) + corner, fabsf(off.y) + corner};
    return us_dot(far, far) <= range * range || us_same_cell(cell, us_cell_at(eye));
}

static bool bars(const us_player_memory *memory, const us_explore_cell *seen) {
    return us_seen_is_barred(seen->kind) &&
           (seen->kind != US_SEEN_REMOTE_DOOR || memory->gates[seen->lock] != US_GATE_OPENABLE);
}

static bool is_door(const us_explore_cell *seen) {
    return seen->kind == US_SEEN_DOOR || seen->kind == US_SEEN_REMOTE_DOOR;
}

/* A wall needs no searching, which also marks it as taken in. */
static void close_floor(us_player_memory *memory, int floor, us_cell cell) {
    memory->searched_until[floor] = INFINITY;
    memory->grid.open[floor] = 0;
    if (memory->clearance.nearness)
        mark_tight(memory, cell);
}

/* Go on with finish_opening(). A door to go back to is also one to search from. */
static void open_floor(us_player_memory *memory, int floor, bool goes_back) {
    memory->grid.open[floor] = 1;
    add_known(memory, floor);
    if (!goes_back)
        return;
    memory->searched_until[floor] = 0;
    add_thing(memory, floor, US_MEMORY_UNLOCKED);
}

/* `first` is how many floors it knew before. */
static void finish_opening(us_player_memory *memory, int first) {
    int size = memory->clearance.nearness ? (int)us_grid_size(&memory->grid) : 0;
    measure_room(memory, first);
    us_clearance_forget_all(&memory->clearance);
    for (int i = 0; i < size; i++)
        memory->flags[i] &= (uint8_t)~US_MEMORY_TIGHT;
    for (int i = 0; i < size; i++)
        if (!memory->grid.open[i] && memory->searched_until[i] > 0)
            mark_tight(memory, us_grid_cell(&memory->grid, i));
}

static uint8_t harm_of(const us_player_memory *memory, const us_explore_cell *seen) {
    if (seen->kind != US_SEEN_HAZARD)
        return seen->kind == US_SEEN_DEADLY ? US_MEMORY_DEADLY : 0;
    return (uint8_t)US_CLAMP((float)seen->lock * memory->steps_a_harm, 1, US_MEMORY_DEADLY - 1);
}

void us_memory_revise(us_player_memory *memory, us_seen_cells view) {
    int first = memory->known_count;
    bool opened = false;
    for (int i = 0; i < view.count; i++) {
        const us_explore_cell *seen = &view.cells[i];
        int floor = view.floors[i].number;
        bool barred = bars(memory, seen);
        if (barred && memory->grid.open[floor]) {
            remove_things(memory, floor, US_MEMORY_UNLOCKED);
            close_floor(memory, floor, (us_cell){seen->x, seen->y});
        } else if (!barred && !memory->grid.open[floor]) {
            bool was_wall = !memory->locks[floor] && !(memory->harm && memory->harm[floor]);
            open_floor(memory, floor, was_wall);
            opened = true;
        }
        memory->locks[floor] = is_door(seen) ? (uint16_t)(seen->lock + 1) : memory->locks[floor];
        if (memory->harm)
            memory->harm[floor] = harm_of(memory, seen);
    }
    if (opened)
        finish_opening(memory, first);
}

static void note_cells(us_player_memory *memory, us_seen_cells reply, us_vec eye, float until) {
    const us_explore_cell *seen = reply.cells;
    for (int i = 0; i < reply.count; i++) {
        int floor = reply.floors[i].number;
        float *own = &memory->searched_until[floor];
        if (seen[i].kind == US_SEEN_FLOOR || !bars(memory, &seen[i])) {
            bool bare = seen[i].kind == US_SEEN_BARE;
            /* A plain door is a lead until it has been opened. */
            if (seen[i].kind == US_SEEN_PLAIN_DOOR && !memory->sees_through_doors) {
                add_known(memory, floor);
            } else if (bare ||
                       is_wholly_in_range(memory->range, (us_cell){seen[i].x, seen[i].y}, eye)) {
                memory->searches += *own <= memory->clock;
                *own = bare ? INFINITY : US_MAX(*own, until);
                add_known(memory, floor);
            }
            remove_things(memory, floor, US_MEMORY_THINGS & ~US_MEMORY_UNLOCKED);
        } else if (*own < INFINITY) {
            memory->locks[floor] = is_door(&seen[i]) ? (uint16_t)(seen[i].lock + 1) : 0;
            close_floor(memory, floor, (us_cell){seen[i].x, seen[i].y});
        }
    }
}

void us_memory_note_layout(us_player_memory *memory, us_seen_cells walls) {
    note_cells(memory, walls, (us_vec){0, 0}, 0);
    for (int floor = 0; floor < (int)us_grid_size(&memory->grid); floor++)
        if (memory->grid.open[floor])
            add_known(memory, floor);
    measure_room(memory, 0);
}

/* The clock plus `life`, rounded to a moment: so up to a sixteenth of that life sooner or later. */
static float kept_until(const us_player_memory *memory, float life) {
    float moment = life / moments_a_life;
    return life + moment * floorf(memory->clock / moment + 0.5f);
}

/* Returns until when the floor now seems searched. */
static inline float renew(us_player_memory *memory, int floor, us_vec eye, float until) {
    float before = memory->searched_until[floor];
    if (before >= until ||
        !is_wholly_in_range(memory->range, us_grid_cell(&memory->grid, floor), eye))
        return before;
    memory->searches += before <= memory->clock;
    return memory->searched_until[floor] = until;
}

us_floor_list us_memory_renew(us_player_memory *memory, const us_floor_set *view, int underfoot,
                              us_vec eye, float life) {
    float until = kept_until(memory, life);
    int *rest = memory->queue, count = 0;
    look_again_at(memory, underfoot);
    for (const int *block = view->used; block < view->used + view->used_count; block++) {
        us_fresh_floors fresh = memory->fresh[*block];
        if (fresh.until < until)
            fresh = (us_fresh_floors){0, INFINITY};
        for (uint64_t word = view->words[*block] & ~fresh.word; word; word &= word - 1) {
            int floor = us_lowest_floor(view->floors, *block, word);
            if (memory->familiarity[floor] != FAMILIAR) {
                rest[count++] = floor;
                continue;
            }
            float own = renew(memory, floor, eye, until);
            if (own >= until)
                fresh =
                    (us_fresh_floors){fresh.word | (word & (0 - word)), US_MIN(fresh.until, own)};
        }
        memory->fresh[*block] = fresh;
    }
    return (us_floor_list){rest, count};
}

void us_memory_note(us_player_memory *memory, us_seen_cells view, us_vec eye, float life) {
    int first = memory->known_count;
    note_cells(memory, view, eye, kept_until(memory, life));
    measure_room(memory, first);
    for (int i = 0; i < view.count; i++) {
        int floor = view.floors[i].number;
        if (memory->familiarity[floor] == UNFAMILIAR &&
            (memory->flags[floor] & (US_MEMORY_KNOWN | US_MEMORY_THINGS)) == US_MEMORY_KNOWN)
            memory->familiarity[floor] = FAMILIAR;
    }
}

void us_memory_note_teleport(us_player_memory *memory, us_vec3 from, us_vec3 to, float near) {
    const us_floors *floors = memory->grid.floors;
    for (int i = 0; memory->taken && i < floors->first_link[floors->count]; i++) {
        if (floors->links[i].kind != US_LINK_TELEPORT)
            continue;
        us_vec3 pad = us_grid_place(&memory->grid, floors->links[i].from),
                end = us_grid_place(&memory->grid, floors->links[i].to);
        memory->taken[i] |= US_MAX(us_distance3(pad, from), us_distance3(end, to)) <= near ||
                            US_MAX(us_distance3(pad, to), us_distance3(end, from)) <= near;
    }
}

const us_link *us_memory_new_teleporter(const us_player_memory *memory, int floor) {
    us_link_range links = us_links_from(memory->grid.floors, floor);
    for (const us_link *link = links.first; link < links.end; link++)
        if (us_memory_is_untaken(memory, link) && !us_memory_is_shut(memory, link) &&
            memory->grid.open[link->to] && link->to != floor &&
            us_link_taken(memory->grid.floors, floor, link->to) == link)
            return link;
    return NULL;
}

bool us_memory_note_sighting(us_player_memory *memory, int kind, int floor) {
    int flag = kind == US_FIND_PICKUP ? US_MEMORY_PICKUP
               : kind == US_FIND_EXIT ? US_MEMORY_EXIT
                                      : US_MEMORY_TARGET;
    bool news = !(memory->flags[floor] & flag);
    add_thing(memory, floor, flag);
    return news;
}

int us_memory_kinds(const us_player_memory *memory) {
    int kinds = 0;
    for (int i = 0; i < memory->thing_count; i++)
        kinds |= memory->flags[memory->things[i]];
    return kinds & US_MEMORY_THINGS;
}

static void open_doors(us_player_memory *memory, int lock, bool goes_back) {
    int size = (int)us_grid_size(&memory->grid), first = memory->known_count;
    for (int i = 0; i < size; i++)
        if (memory->locks[i] == lock + 1 && !memory->grid.open[i])
            open_floor(memory, i, goes_back);
    finish_opening(memory, first);
}

void us_memory_unlock(us_player_memory *memory, int lock) {
    open_doors(memory, lock, true);
}

static void shut_door(us_player_memory *memory, int floor) {
    remove_things(memory, floor, US_MEMORY_UNLOCKED);
    close_floor(memory, floor, us_grid_cell(&memory->grid, floor));
}

void us_memory_set_doors(us_player_memory *memory, int lock, bool open) {
    if (open)
        open_doors(memory, lock, false);
    for (int i = 0; !open && i < (int)us_grid_size(&memory->grid); i++)
        if (memory->locks[i] == lock + 1 && memory->grid.open[i])
            shut_door(memory, i);
}

void us_memory_start_afresh(us_player_memory *memory) {
    for (int i = 0; i < (int)us_grid_size(&memory->grid); i++) {
        if (memory->locks[i] > 0 && memory->locks[i] <= US_KEY_LOCKS)
            shut_door(memory, i);
        if (memory->flags[i] & US_MEMORY_FOUND)
            add_thing(memory, i, US_MEMORY_TARGET);
    }
}

static bool reach_door_floor(void *context, int from, int to, int side) {
    (void)from, (void)side;
    us_player_memory *memory = context;
    bool door = memory->flags[to] & US_MEMORY_UNLOCKED;
    remove_things(memory, to, US_MEMORY_UNLOCKED);
    return door;
}

void us_memory_reach_door(us_player_memory *memory, int floor) {
    if (!reach_door_floor(memory, floor, floor, 0))
        return;
    us_flood flood = us_flood_on_grid(&memory->grid, 8, memory->queue);
    flood.on_foot = true;
    us_flood_seed(&flood, floor);
    us_flood_fill(&flood, reach_door_floor, memory);
}

void us_memory_dismiss(us_player_memory *memory, int floor) {
    us_memory_reach_door(memory, floor);
    remove_things(memory, floor, US_MEMORY_THINGS);
    us_memory_pass_up(memory, floor);
}

bool us_memory_recall_passed(us_player_memory *memory) {
    if (!memory->any_passed)
        return false;
    for (size_t i = 0, size = us_grid_size(&memory->grid); i < size; i++)
        memory->flags[i] &= (uint8_t)~US_MEMORY_PASSED;
    memory->any_passed = false;
    return true;
}

void us_memory_forget_searches(us_player_memory *memory, const int *floors, int count) {
    for (int i = 0; i < count; i++) {
        memory->fresh[us_bit_of_floor(memory->grid.floors, floors[i]) >> 6].word = 0;
        if (memory->searched_until[floors[i]] < INFINITY)
            memory->searched_until[floors[i]] = 0;
    }
}
