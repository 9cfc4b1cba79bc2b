/* How bodies move on the terrain. */
#include "runtime/base/random.h"
#include "runtime/world/terrain/terrain.h"

#include <assert.h>

/* In cells and seconds. A jump rises by 0.7 cells. */
static const float gravity = 14, jump_speed = 4.43f;
/* As shares of the body's top speed. */
static const float wading = 0.5f, crawling = 0.5f, on_a_ladder = 0.3f, backwards = 0.7f,
                   pacing = 0.5f;
static const float slack = 0.01f;
/* The seconds for which a pacer waits for the body, before it turns back. */
static const float pacers_patience = 0.7f;

static int index_at(const us_terrain *t, us_vec point) {
    return us_grid_index(&t->level->grid, us_cell_at(point));
}

static us_vec3 on_floor(const us_terrain *t, us_vec point) {
    return us_raised(point, us_terrain_floor(t, index_at(t, point)));
}

/* Moves the body up or down for one tick, and finds what carries it: a ladder, air or the floor. */
static void settle(us_terrain *t, float seconds) {
    us_terrain_body *b = &t->body;
    int under = index_at(t, us_flat(b->position));
    us_fitting_kind kind = us_fitting_at(t->level, under).kind;
    float floor = us_terrain_floor(t, under), above = b->position.z - floor;
    bool on_ground = b->medium != US_MEDIUM_AIR && b->medium != US_MEDIUM_LADDER;
    if (kind == US_FIT_LADDER &&
        above > (on_ground ? US_STAIR + slack : US_LADDER_SPEED * seconds)) {
        b->medium = US_MEDIUM_LADDER;
        b->position.z -= US_LADDER_SPEED * seconds;
        b->climb = 0;
        return;
    }
    if (!on_ground || above > US_STAIR + slack) {
        b->position.z += (b->climb - gravity * seconds / 2) * seconds;
        b->climb -= gravity * seconds;
        b->medium = US_MEDIUM_AIR;
        if (b->position.z > floor && kind != US_FIT_LADDER)
            return;
    }
    b->position.z = floor;
    b->climb = 0;
    b->medium = kind == US_FIT_WATER      ? US_MEDIUM_WATER
                : kind == US_FIT_PLATFORM ? US_MEDIUM_PLATFORM
                                          : US_MEDIUM_GROUND;
}

void us_terrain_start(us_terrain *t, us_cell start, float heading, uint64_t seed) {
    const us_relief *relief = t->level->relief;
    us_random random = {seed};
    t->time = 0;
    t->body = (us_terrain_body){.heading = us_wrap_degrees(heading)};
    t->body.position = on_floor(t, us_cell_centre(start));
    t->facing = us_direction(heading);
    t->odometry = (us_odometry){0};
    settle(t, 0);
    t->pacer_count = relief ? relief->beat_count : 0;
    for (int i = 0; i < t->pacer_count; i++) {
        const us_cell *ends = relief->beats[i].ends;
        us_vec at =
            us_between(us_cell_centre(ends[0]), us_cell_centre(ends[1]), us_random_unit(&random));
        t->pacers[i] = (us_pacer){on_floor(t, at), us_random_below(&random, 2), 0};
    }
}

static bool blocks(const us_terrain *t, us_cell cell) {
    int index = us_grid_index(&t->level->grid, cell);
    return !us_grid_holds(&t->level->grid, cell) || us_terrain_shut(t, index) ||
           us_terrain_floor(t, index) > t->body.position.z + US_STAIR + slack ||
           (!t->body.crouched && us_fitting_at(t->level, index).kind == US_FIT_CRAWL);
}

/* Pushes the centre out to a distance from a point. Returns whether the move was towards it. */
static bool push_out(us_vec *centre, us_vec from, float distance, us_vec move) {
    us_vec away = us_subtract(*centre, from);
    float gap = us_length(away);
    if (gap >= distance - 1e-4f || gap == 0)
        return false;
    *centre = us_add(from, us_scale(away, distance / gap));
    return us_dot(away, move) < 0;
}

/* A move of under a radius, so that the centre never enters what bars it. */
static bool slide(us_terrain *t, us_vec move) {
    us_vec before = us_flat(t->body.position), centre = us_add(before, move);
    bool met = false;
    for (const us_pacer *p = t->pacers; p < t->pacers + t->pacer_count; p++)
        met |= fabsf(p->position.z - t->body.position.z) < 1 &&
               push_out(&centre, us_flat(p->position), 2 * t->radius, move);
    centre = us_add(before, us_shortened(us_subtract(centre, before), 0.9f * t->radius));
    us_cell home = us_cell_at(centre);
    /* Sides come before corners, or a corner that is buried in a wall would snag the body. */
    for (int i = 0; i < 8; i++) {
        us_cell cell = us_cell_step(home, us_neighbours[i]);
        us_vec nearest = {US_CLAMP(centre.x, (float)cell.x, (float)cell.x + 1),
                          US_CLAMP(centre.y, (float)cell.y, (float)cell.y + 1)};
        us_vec gap = us_subtract(centre, nearest);
        if (us_dot(gap, gap) < t->radius * t->radius && blocks(t, cell))
            met |= push_out(&centre, nearest, t->radius, move);
    }
    home = us_cell_at(centre);
    if (us_same_cell(home, us_cell_at(before)) || !blocks(t, home))
        t->body.position = us_raised(centre, t->body.position.z);
    return met;
}

/* Returns whether the body is pressing on a ladder. */
static bool climb(us_terrain *t, us_vec direction, float seconds) {
    us_terrain_body *b = &t->body;
    us_vec centre = us_flat(b->position);
    int under = index_at(t, centre);
    /* It takes hold in the step that would bring it against the rungs. */
    float reach = t->radius + US_MAX(t->speed * seconds + slack, 0.1f);
    for (int side = 0; us_fitting_at(t->level, under).kind == US_FIT_LADDER && side < 4; side++) {
        us_vec out = {(float)us_neighbours[side].x, (float)us_neighbours[side].y};
        int beyond = index_at(t, us_add(centre, us_scale(out, US_MIN(reach, 1))));
        float top = us_terrain_floor(t, beyond);
        if (us_dot(out, direction) > 0.3f && top >= b->position.z &&
            us_terrain_between(t, under, beyond) == US_STOP_LADDER) {
            b->position.z = US_MIN(b->position.z + US_LADDER_SPEED * seconds, top);
            b->medium = US_MEDIUM_LADDER;
            b->climb = 0;
            return true;
        }
    }
    return false;
}

static void move_pacers(us_terrain *t, float seconds) {
    for (int i = 0; i < t->pacer_count; i++) {
        us_pacer *p = &t->pacers[i];
        us_vec at = us_flat(p->position), body = us_flat(t->body.position),
               end = us_cell_centre(t->level->relief->beats[i].ends[p->towards]),
               next = us_add(at, us_shortened(us_subtract(end, at), pacing * t->speed * seconds));
        bool held = us_distance(next, body) < US_MIN(2.4f * t->radius, us_distance(at, body));
        p->held = held ? p->held + seconds : 0;
        p->position = on_floor(t, held ? at : next);
        if (p->held > pacers_patience || us_distance(next, end) < 1e-3f) {
            p->towards = !p->towards;
            p->held = 0;
        }
    }
}

/* The share of the top speed that the medium, crouching and walking backwards leave. */
static float speed_share(const us_terrain_body *b, us_vec move) {
    float pace = b->medium == US_MEDIUM_WATER    ? wading
                 : b->medium == US_MEDIUM_LADDER ? on_a_ladder
                 : b->crouched                   ? crawling
                                                 : 1;
    return pace * (1 + (1 - backwards) * US_MIN(us_unit(move).x, 0));
}

void us_terrain_step(us_terrain *t, us_animat_action action, float seconds) {
    assert(seconds >= 0 && t->radius > 0);
    us_terrain_body *b = &t->body;
    us_vec3 before = b->position;
    us_vec move = us_shortened(us_each_limited(action.move, 1e6f), 1);
    t->time += seconds;
    b->crouched =
        action.crouch || us_fitting_at(t->level, index_at(t, us_flat(before))).kind == US_FIT_CRAWL;
    if (action.jump && !b->crouched && b->medium != US_MEDIUM_AIR &&
        b->medium != US_MEDIUM_LADDER) {
        b->climb = jump_speed;
        b->medium = US_MEDIUM_AIR;
    }
    move = us_scale(us_turned(move, t->facing), speed_share(b, move) * t->speed * seconds);
    bool climbing = climb(t, us_unit(move), seconds), met = false;
    /* The move is cut into parts shorter than the radius, so that it cannot pass through a wall. */
    int parts = 1 + (int)(us_length(move) / (0.8f * t->radius));
    for (int i = 0; i < parts; i++)
        met |= slide(t, us_scale(move, 1 / (float)parts));
    if (!climbing)
        settle(t, seconds);

    us_vec3 moved = us_subtract3(b->position, before);
    us_fitting under = us_fitting_at(t->level, index_at(t, us_flat(b->position)));
    float heading = us_wrap_degrees(b->heading + us_limited(action.turn, 180));
    /* The difference of the two floats, so that a sum of turns stays true to the heading. */
    float turned = heading - b->heading;
    t->odometry = (us_odometry){us_raised(us_turned_back(us_flat(moved), t->facing), moved.z),
                                turned + (turned > 180    ? -360.f
                                          : turned < -180 ? 360.f
                                                          : 0),
                                met && !climbing, under.kind == US_FIT_TELEPORTER};
    b->heading = heading;
    t->facing = us_direction(heading);
    if (t->odometry.teleported) {
        b->position = on_floor(t, us_cell_centre((us_cell){under.first, under.second}));
        b->medium = US_MEDIUM_GROUND;
    }
    move_pacers(t, seconds);
}
