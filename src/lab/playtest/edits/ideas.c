#include "lab/playtest/edits/ideas.h"

#include "lab/levels/edits/passages.h"
#include "lab/levels/maps/looks.h"
#include "runtime/playtest/persona/traits.h"
#include "runtime/world/flood.h"

#include <assert.h>
#include <string.h>

/* In spans: how far from a finding an edit may be, and the least walk that an opening must save. */
static const float farthest = 2, least_saving = 1.5f;
/* Of the floor. To wall off more is to make another level. */
static const double largest_dead_end = 0.15;

typedef struct search {
    const us_level *level;
    const us_explore_rules *rules;
    us_ideas *ideas;
    int finding;
    us_grid unlocked;      /* With the doors of keys shut. */
    const int *from_start; /* By floor: steps. */
    int *queue;
    uint8_t *marks;
    us_pool pool;
} search;

static void add(const search *s, us_level_edit edit) {
    assert(s->ideas->count < US_MOST_IDEAS);
    s->ideas->of[s->ideas->count++] = (us_idea){edit, s->finding};
}

/* Whether no idea so far is of the same kind, and within a span. */
static bool is_new(const search *s, const us_level_edit *edit) {
    const us_grid *grid = &s->level->grid;
    for (const us_idea *idea = s->ideas->of; idea < s->ideas->of + s->ideas->count; idea++)
        if (idea->edit.kind == edit->kind &&
            us_distance3(us_grid_place(grid, idea->edit.floor), us_grid_place(grid, edit->floor)) <
                us_span_cells(s->rules))
            return false;
    return true;
}

static void add_opening(const search *s, const int *steps) {
    const us_grid *grid = &s->level->grid;
    float span = us_span_cells(s->rules), most = least_saving * span;
    us_level_edit edit, best = {.floor = 0};
    for (int floor = 1, beyond; floor < (int)us_grid_size(grid); floor++)
        for (int side = 0; side < 4 && steps[floor] >= 0 && (float)steps[floor] <= farthest * span;
             side++) {
            if (!us_opening_from(s->level, s->rules, floor, side, &edit, &beyond))
                continue;
            float saving =
                (float)(steps[beyond] - steps[floor]) -
                2 * us_distance3(us_grid_place(grid, floor), us_grid_place(grid, beyond));
            if (saving > most && is_new(s, &edit)) {
                most = saving;
                best = edit;
            }
        }
    if (best.floor)
        add(s, best);
}

typedef struct sealing {
    const search *search;
    us_cell_box wall;
} sealing;

static bool enter_sealed(void *context, int from, int to, int side) {
    const sealing *s = context;
    const us_grid *grid = &s->search->level->grid;
    us_vec3 at = us_grid_place(grid, to);
    bool in_wall = us_distance(us_box_nearest(s->wall, us_flat(at)), us_flat(at)) == 0 &&
                   at.z >= s->wall.low.z && at.z < s->wall.high.z;
    return !s->search->marks[to] && !in_wall && us_grid_can_step(grid, from, to, side) &&
           (s->search->marks[to] = 1);
}

static bool holds_something(const search *s) {
    const us_level *level = s->level;
    bool holds = s->marks[level->start_floor];
    for (int i = 0; i < level->target_count; i++)
        holds |= s->marks[level->targets[i].floor];
    for (int i = 0; i < level->logic.mechanism_count; i++)
        holds |= level->logic.mechanisms[i].kind != US_REGION && s->marks[level->zones.floors[i]];
    return holds;
}

/* The floors that a wall would shut in with this one; 0 unless they are an empty dead end. */
static int sealed_by(const search *s, const us_level_edit *edit, int floor) {
    int most = (int)(largest_dead_end * s->level->floor_count);
    sealing context = {s, us_passage_box(s->level, edit)};
    us_flood flood = us_flood_on_grid(&s->level->grid, 4, s->queue);
    s->marks[floor] = 1;
    us_flood_seed(&flood, floor);
    while (flood.expanded < flood.count && flood.count <= most)
        us_flood_expand(&flood, enter_sealed, &context);
    bool is_dead_end = flood.count <= most && !holds_something(s);
    for (int i = 0; i < flood.count; i++)
        s->marks[s->queue[i]] = 0;
    return is_dead_end ? flood.count : 0;
}

/* On foot, towards the start. 0 at the end of that. */
static int step_back(const search *s, int floor) {
    int nearer = 0;
    for (int side = 0; side < 4; side++) {
        int next = us_grid_beside(&s->level->grid, floor, side);
        nearer =
            s->from_start[next] >= 0 && s->from_start[next] < s->from_start[floor] ? next : nearer;
    }
    return nearer;
}

/* Walks back towards the start, and takes the wall that shuts off most. */
static void add_closing(const search *s, int floor) {
    float span = us_span_cells(s->rules);
    us_level_edit edit, best = {.floor = 0};
    int most = (int)(span * span / 16), stride = 1 + (int)(span / 16);
    for (int at = floor, walked = 0; at && (float)walked < 2 * farthest * span; walked++) {
        int sealed = walked % stride == 0 && us_closing_at(s->level, s->rules, at, &edit, NULL)
                         ? sealed_by(s, &edit, floor)
                         : 0;
        if (sealed > most) {
            most = sealed;
            best = edit;
        }
        at = step_back(s, at);
    }
    if (best.floor && is_new(s, &best))
        add(s, best);
}

/* Along the ledge from which the way into a trap drops. */
static void add_railing(const search *s, const us_proof_way *way) {
    const us_way_point *brink = &way->points[US_MAX(way->point_count - 2, 0)];
    us_level_edit edit;
    if (us_railing_at(s->level, us_floor_in(&s->level->grid, us_cell_at(brink->position), brink->z),
                      &edit) &&
        is_new(s, &edit))
        add(s, edit);
}

/* The key that is found last goes to where bots find nothing, unless that is at its own door. */
static void add_moved_key(const search *s, const us_playtest_summary *result, int floor,
                          const int *steps) {
    const us_level *level = s->level;
    const us_arrivals *found = result->figures->targets;
    us_level_edit edit = {US_MOVE_THING, .floor = floor, .thing = -1};
    for (int i = 0; i < level->target_count; i++)
        if (level->targets[i].kind == US_FIND_KEY && steps[level->targets[i].floor] >= 0 &&
            (edit.thing < 0 || found[i].mean > found[edit.thing].mean))
            edit.thing = i;
    for (const us_door *d = level->doors; d < level->doors + level->door_count; d++)
        if (!s->unlocked.open[d->floor] &&
            us_distance3(us_grid_place(&level->grid, d->floor),
                         us_grid_place(&level->grid, floor)) < farthest * us_span_cells(s->rules))
            return;
    if (edit.thing >= 0)
        add(s, edit);
}

static bool add_ideas(search *s, const us_playtest_summary *result, us_error *error) {
    const us_finding *f = result->findings[s->finding];
    int floor = us_floor_in(&s->level->grid, (us_cell){f->x, f->y}, f->z), before = s->ideas->count;
    const int *steps = us_flood_steps(&s->unlocked, floor, 8, &s->pool, error);
    if (!steps)
        return false;
    for (int i = 0; i < 2; i++)
        if (f->kind == US_FINDING_TRAPPED && i < result->proof->trap_count)
            add_railing(s, &result->proof->traps[i]);
        else
            add_opening(s, steps);
    add_closing(s, floor);
    if (s->ideas->count == before && f->kind == US_FINDING_LOST)
        add_moved_key(s, result, floor, steps);
    return true;
}

static bool begin(search *s, us_error *error) {
    const us_level *level = s->level;
    size_t size = us_grid_size(&level->grid);
    const us_door_look *looks = us_door_looks(level, &s->pool);
    uint8_t *shut = US_NEW(&s->pool, uint8_t, us_lock_count(&level->logic), error);
    if (!(looks || US_NO_MEMORY(error)) || !shut ||
        !us_grid_create_like(&s->unlocked, &level->grid, &s->pool, error))
        return false;
    for (int lock = 0; lock < us_lock_count(&level->logic); lock++)
        shut[lock] = looks[lock].kind == US_KEY_DOOR;
    s->unlocked.shut = shut;
    memcpy(s->unlocked.open, level->grid.open, size);
    for (int i = 0; i < level->door_count; i++)
        s->unlocked.open[level->doors[i].floor] = !shut[level->doors[i].lock];
    return (s->queue = US_NEW(&s->pool, int, size, error)) &&
           (s->marks = US_NEW(&s->pool, uint8_t, size, error));
}

bool us_find_ideas(const us_playtest_summary *result, us_ideas *ideas, us_error *error) {
    const us_level *level = result->level;
    search s = {.level = level, .rules = result->rules, .ideas = ideas};
    s.from_start = us_flood_steps(&level->grid, level->start_floor, 4, &s.pool, error);
    bool ok = s.from_start && begin(&s, error);
    ideas->count = 0;
    for (int tried = 0; ok && tried < US_FINDINGS_TRIED && s.finding < result->finding_count;
         s.finding++) {
        int before = ideas->count;
        ok = result->findings[s.finding]->kind == US_FINDING_UNSEEN || add_ideas(&s, result, error);
        tried += ideas->count > before;
    }
    us_pool_free(&s.pool);
    return ok;
}
