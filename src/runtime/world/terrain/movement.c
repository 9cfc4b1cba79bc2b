/* One tick of a body's movement: along the floor, and up and down. */
#include "runtime/world/body.h"
#include "runtime/world/terrain/crossing.h"
#include "runtime/world/terrain/pacers.h"

#include <assert.h>

/* As shares of the body's top speed. */
static const float wading = 0.5f, crawling = 0.5f, on_a_ladder = 0.3f, backwards = 0.7f;
static const float slack = 0.01f;
/* In cells: the most that us_terrain_slide() takes at once. */
static const float longest_slide = 0.4f;

static bool is_baked(const us_terrain *t) {
    return t->level->scene != NULL;
}

static bool is_on_foot(const us_terrain_body *b) {
    return b->medium != US_MEDIUM_AIR && b->medium != US_MEDIUM_LADDER;
}

/* The ladder that leads up from the body's floor on a side, or with -1 on any; else NULL. */
static const us_link *ladder_up(const us_terrain *t, int side) {
    const us_grid *grid = &t->level->grid;
    us_link_range links =
        grid->floors ? us_links_from(grid->floors, t->body.floor) : (us_link_range){NULL, NULL};
    for (const us_link *link = links.first; link != links.end; link++)
        if (link->kind == US_LINK_LADDER && (side < 0 || link->side == side) &&
            link->top > us_grid_height(grid, link->from) && !us_terrain_shut(t, link->to))
            return link;
    return NULL;
}

/* The highest that the feet can be where the body is, before its head meets something. */
static float headroom(const us_terrain *t, float floor) {
    us_cell cell = us_grid_cell(&t->level->grid, t->body.floor);
    us_solid_range solids = us_solids_in(t->level->grid.floors, cell.x, cell.y);
    float ceiling = INFINITY;
    /* Among brushes, a floor with no thickness is the top of a mover that may be away. */
    bool sheets = t->level->scene->brush_count > 0;
    for (const us_solid *solid = solids.first; solid < solids.end; solid++)
        if (solid->floor >= 0 && solid->low > floor && !(sheets && solid->low == solid->high))
            ceiling = US_MIN(ceiling, solid->low);
    return US_MAX(ceiling - t->level->body.height, floor);
}

static void fly(us_terrain *t, float seconds) {
    us_terrain_body *b = &t->body;
    float gravity = us_gravity(t->level->body.height);
    b->position.z += (b->climb - gravity * seconds / 2) * seconds;
    b->climb -= gravity * seconds;
    b->medium = US_MEDIUM_AIR;
}

/* Moves the body up or down for one tick, and finds what carries it: a ladder, air or the floor. */
static void settle(us_terrain *t, float seconds) {
    us_terrain_body *b = &t->body;
    us_fitting_kind kind = us_fitting_at(t->level, b->floor).kind;
    float floor = us_terrain_floor(t, b->floor), above = b->position.z - floor,
          step = t->level->body.step + slack,
          descent = us_ladder_speed(t->level->body.height) * seconds;
    bool by_a_ladder = above > 0 && (kind == US_FIT_LADDER || ladder_up(t, -1));
    if (by_a_ladder && above > (is_on_foot(b) ? step : descent)) {
        b->medium = US_MEDIUM_LADDER;
        b->position.z -= descent;
        b->climb = 0;
        return;
    }
    if (!is_on_foot(b) || above > step) {
        fly(t, seconds);
        if (b->jumped && is_baked(t))
            b->position.z = US_MIN(b->position.z, headroom(t, floor) + slack);
        if (b->position.z > floor && !by_a_ladder)
            return;
    }
    b->position.z = floor;
    b->climb = 0;
    b->jumped = false;
    const us_floors *floors = t->level->grid.floors;
    b->medium = kind == US_FIT_WATER || (floors && floors->wet && floors->wet[b->floor])
                    ? US_MEDIUM_WATER
                : kind == US_FIT_PLATFORM ? US_MEDIUM_PLATFORM
                                          : US_MEDIUM_GROUND;
}

void us_terrain_start(us_terrain *t, int floor, float heading) {
    t->time = 0;
    t->body = (us_terrain_body){.heading = us_wrap_degrees(heading), .floor = floor};
    t->body.position = us_terrain_spot(t, floor);
    t->facing = us_direction(heading);
    t->odometry = (us_odometry){0};
    t->pacer_count = 0;
    t->alighting = false;
    settle(t, 0);
}

/* The feet stop short of the highest ledge, as a step does the rest. A leap needs some air too. */
static void jump(us_terrain *t) {
    const us_body_rules *body = &t->level->body;
    float rise = US_MAX(body->jump * (14.0f / 15), body->leap > 0 ? body->height / 4 : 0);
    if (rise == 0 || t->body.crouched || !is_on_foot(&t->body))
        return;
    t->body.climb = sqrtf(2 * us_gravity(body->height) * rise);
    t->body.medium = US_MEDIUM_AIR;
    t->body.jumped = true;
}

/* Returns whether the body is pressing on a ladder. On fine cells it then keeps to the rungs. */
static bool climb(us_terrain *t, us_vec *by, float seconds) {
    us_terrain_body *b = &t->body;
    us_vec inside =
        us_subtract(us_flat(b->position), us_flat(us_grid_place(&t->level->grid, b->floor)));
    /* It takes hold in the step that would bring it against the rungs. */
    float reach = t->radius + US_MAX(t->speed * seconds + slack, 0.1f);
    for (int side = 0; side < 4; side++) {
        us_vec out = us_side_direction(side);
        const us_link *ladder = ladder_up(t, side);
        if (!ladder || us_dot(out, us_unit(*by)) <= 0.3f || us_dot(out, inside) + reach < 0.5f ||
            b->position.z > ladder->top)
            continue;
        b->position.z =
            US_MIN(b->position.z + us_ladder_speed(t->level->body.height) * seconds, ladder->top);
        b->medium = US_MEDIUM_LADDER;
        b->climb = 0;
        *by = is_baked(t) ? us_scale(out, us_dot(out, *by)) : *by;
        return true;
    }
    return false;
}

/* A link carries the body straight to its far end, and never lower than its top. */
static void ride_link(us_terrain *t, float seconds) {
    us_terrain_body *b = &t->body;
    us_vec end = us_flat(us_grid_place(&t->level->grid, b->link->to)),
           left = us_subtract(end, us_flat(b->position));
    bool arrives = us_length(left) <= t->speed * seconds;
    fly(t, seconds);
    b->climb = b->position.z > b->link->top ? b->climb : 0;
    b->position = us_raised(
        arrives ? end : us_add(us_flat(b->position), us_shortened(left, t->speed * seconds)),
        US_MAX(b->position.z, b->link->top));
    b->medium = b->link->kind == US_LINK_LADDER ? US_MEDIUM_LADDER : US_MEDIUM_AIR;
    b->floor = arrives ? b->link->to : b->floor;
    b->link = arrives ? NULL : b->link;
    if (arrives)
        settle(t, 0);
}

/* A jump pad, a lift or a swim takes the body along a straight line, at an even pace. */
static void be_carried(us_terrain *t, float seconds) {
    us_terrain_body *b = &t->body;
    const us_link *link = b->link;
    us_vec3 end = us_terrain_spot(t, link->to);
    float left =
        link->seconds - b->carried +
        us_distance(us_flat(us_grid_place(&t->level->grid, link->from)), us_flat(end)) / t->speed;
    b->carried += seconds;
    if (left > seconds)
        b->position =
            us_add3(b->position, us_scale3(us_subtract3(end, b->position), seconds / left));
    else
        *b = (us_terrain_body){end, b->heading, .floor = link->to};
}

/* Returns whether the body met something. */
static bool go_over_floors(us_terrain *t, const us_effort *effort, us_vec by, float seconds) {
    us_terrain_body *b = &t->body;
    bool climbing = !effort->careful && climb(t, &by, seconds);
    /* It falls straight down, or it could be steered into the floor that it fell from. */
    if (is_baked(t) && !is_on_foot(b) && !b->jumped && !climbing)
        by = (us_vec){0, 0};
    us_vec before = us_flat(b->position),
           aim = us_add(before, us_scale(effort->by, us_jump_range(t->level) /
                                                         US_MAX(t->speed * seconds, 1e-9f)));
    int parts = 1 + (int)(us_length(by) / (t->pacer_count > 0 ? 0.8f * t->radius : longest_slide));
    for (int i = 0; i < parts && !b->link; i++)
        us_terrain_slide(t, effort, us_pacers_deflect(t, us_scale(by, 1 / (float)parts)), aim);
    if (!climbing && !b->link)
        settle(t, seconds);
    /* To be pushed onwards, as by the ledge that it has just left, is no collision. */
    us_vec lost = us_subtract(us_add(before, by), us_flat(b->position));
    return !climbing && !b->link && us_length(lost) > 2e-3f && us_dot(lost, by) > 0;
}

static inline bool go_on_the_flat(us_terrain *t, us_vec by, float seconds) {
    us_terrain_body *b = &t->body;
    us_vec before = us_flat(b->position),
           after = by.x == 0 && by.y == 0 ? before : us_body_slide(t->level, before, t->radius, by),
           off = us_subtract(us_add(before, by), after);
    b->position = us_raised(after, b->position.z);
    b->floor = us_grid_index(&t->level->grid, us_cell_at(after));
    if (b->medium != US_MEDIUM_GROUND)
        settle(t, seconds);
    return us_dot(off, off) > 4e-6f;
}

us_odometry us_terrain_move(us_terrain *t, us_effort effort, float seconds) {
    assert(seconds >= 0);
    us_terrain_body *b = &t->body;
    us_vec3 before = b->position;
    t->time += seconds;
    b->crouched = effort.crouch || us_fitting_at(t->level, b->floor).kind == US_FIT_CRAWL;
    if (effort.jump)
        jump(t);
    us_vec by = us_scale(effort.by, b->medium == US_MEDIUM_WATER    ? wading
                                    : b->medium == US_MEDIUM_LADDER ? on_a_ladder
                                    : b->crouched                   ? crawling
                                                                    : 1);
    bool met = false;
    if (!t->level->grid.floors)
        met = go_on_the_flat(t, by, seconds);
    else if (b->link && us_link_carries(b->link))
        be_carried(t, seconds);
    else if (b->link)
        ride_link(t, seconds);
    else
        met = go_over_floors(t, &effort, by, seconds);
    us_odometry done = {us_subtract3(b->position, before), 0, met,
                        b->link && b->link->kind == US_LINK_TELEPORT};
    if (done.teleported)
        *b = (us_terrain_body){us_terrain_spot(t, b->link->to), b->heading, .floor = b->link->to};
    if (t->pacer_count > 0)
        us_pacers_move(t, seconds);
    return done;
}

/* Whether the body stands where a step would be a ride, and there is floor to step onto instead. */
static bool can_alight(const us_terrain *t) {
    const us_grid *grid = &t->level->grid;
    us_link_range links = us_links_from(grid->floors, t->body.floor);
    bool can = false;
    for (const us_link *link = links.first; link < links.end; link++)
        can |= us_link_carries(link) && grid->open[grid->floors->next[t->body.floor][link->side]];
    return can;
}

void us_terrain_step(us_terrain *t, us_animat_action action, float seconds) {
    us_vec move = us_shortened(us_each_limited(action.move, 1e6f), 1);
    float share = 1 + (1 - backwards) * US_MIN(us_unit(move).x, 0);
    us_effort effort = {.by = us_scale(us_turned(move, t->facing), share * t->speed * seconds),
                        .jump = action.jump,
                        .crouch = action.crouch,
                        .careful = t->alighting && !action.jump};
    us_odometry *done = &t->odometry;
    bool carried = t->body.link && us_link_carries(t->body.link);
    *done = us_terrain_move(t, effort, seconds);
    t->alighting =
        (carried || (effort.careful && !done->collided)) && !t->body.link && can_alight(t);
    done->moved = us_raised(us_turned_back(us_flat(done->moved), t->facing), done->moved.z);
    float heading = us_wrap_degrees(t->body.heading + us_limited(action.turn, 180));
    /* The difference of the two floats, so that a sum of turns stays true to the heading. */
    float turned = heading - t->body.heading;
    done->turned = turned + (turned > 180 ? -360.f : turned < -180 ? 360.f : 0);
    t->body.heading = heading;
    t->facing = us_direction(heading);
}
