/* A persona at play: it looks, decides where to go, walks there, and looks again. */
#include "runtime/playtest/persona/persona.h"

#include "runtime/playtest/persona/gait.h"
#include "runtime/playtest/persona/mind.h"

/* In beats: between changes to its course, and without progress until it is stuck. */
static const float steer_every = 0.1f, stuck_after = 1.5f;
/* In beats: the least between two choices. */
static const float reaction = 0.175f;
/* In spans walked: between looks. */
static const float look_every = 0.25f;
/* In spans, between its body and the end of its way. */
static const float nearly_there = 1.0f / 12;
/* In square spans: less than this, newly seen, is no reason to think again. */
static const float least_news = 0.02f;
/* In beats, where doors may move: the longest between two looks. */
static const float glance_every = 0.5f;
/* In spans, and at least in cells: teleporters that are no further apart are taken for one. */
static const float same_pad = 0.5f, least_pad = 2;
/* The agility, in degrees, from which it strikes on every tick of a fight. A guess. */
static const float best_fighter = 100;

typedef struct player {
    us_traits traits;
    us_traits hurried; /* The same, against a timer or in a hazard. */
    const us_explore_rules *rules;
    us_random random, gait_random; /* Apart, so that a change of pace changes no choice. */
    us_mind mind;
    us_way way;
    us_gait gait;

    us_explore_observation now;
    int ticks_a_steer, ticks_to_steer;
    float give_up_at;
    us_vec looked_from;
    float looked_towards, looked_at;
    bool used; /* On the last tick. */

    bool planned;
    us_plan plan;
    float planned_at;
    us_vec planned_from;
    int64_t searches; /* Of the memory, as of then. */
    float leave_at;   /* When it will choose afresh, having seen its lead; until then INFINITY. */
    int furthest;     /* Of the way, and when it last got further. */
    float progress_at;
} player;

static void renew_patience(player *p) {
    float beats = p->traits.patience * us_exp(0.5f * us_random_bell(&p->random));
    p->give_up_at = isnan(p->traits.patience) ? INFINITY : p->now.time + beats * US_BEAT;
}

static us_traits in_a_hurry(us_traits traits) {
    traits.pace = traits.key_pace = 1;
    traits.thought = traits.unevenness = traits.wobble = 0;
    traits.caution /= 2;
    return traits;
}

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    (void)rules;
    player *p = US_NEW(pool, player, 1, error);
    if (!p)
        return NULL;
    p->random = (us_random){seed};
    p->traits = us_persona_draw(settings, &p->random);
    p->hurried = in_a_hurry(p->traits);
    p->gait_random = (us_random){us_random_bits(&p->random)};
    p->rules = us_explore_rules_at(seat);
    us_seat_copy_observation(seat, &p->now);
    const us_level *level = us_explore_level_at(seat);
    p->way = (us_way){.memory = &p->mind.memory,
                      .level = level,
                      .rules = p->rules,
                      .berth = p->traits.berth * us_span_cells(p->rules),
                      .floors = US_NEW(pool, int, us_grid_size(&level->grid) + 1, error)};
    p->gait = (us_gait){.traits = &p->traits,
                        .rules = p->rules,
                        .way = &p->way,
                        .random = &p->gait_random,
                        .tick = (float)us_seat_tick(seat)};
    if (!p->way.floors ||
        !us_mind_create(&p->mind, &p->traits, seat, &p->now, &p->random, pool, error))
        return NULL;
    p->ticks_a_steer = US_MAX((int)(steer_every * US_BEAT / p->gait.tick + 0.5f), 1);
    p->looked_from = p->now.position;
    p->looked_towards = p->now.heading;
    renew_patience(p);
    us_gait_wait(&p->gait, p->gait.tick, p->traits.first_thought);
    return p;
}

static float turned_since_look(const player *p) {
    return fabsf(us_turn_between(p->looked_towards, p->now.heading));
}

static void look(player *p, const us_seat *seat) {
    us_regions_confuse(&p->mind.regions, us_distance(p->now.position, p->looked_from),
                       us_controls_of(p->rules) == US_STEERING ? turned_since_look(p) : 0);
    p->planned &= !us_mind_look(&p->mind, seat, &p->now);
    p->looked_at = p->now.time;
    p->looked_from = p->now.position;
    p->looked_towards = p->now.heading;
}

/* Near the end of its way it must look, or it would wait there for a thing that has gone, or push
 * against a wall that it has not taken in. */
static bool is_due_a_look(const player *p) {
    float span = us_span_cells(p->rules), to_go = (float)(p->way.length - 1 - p->way.passed);
    return to_go <= p->rules->radius + nearly_there * span ||
           us_distance(p->now.position, p->looked_from) >= look_every * span ||
           us_plans_in_cells(p->rules) ||
           (p->mind.has_logic && (p->rules->move == US_MOVE_GRID ||
                                  p->now.time >= p->looked_at + glance_every * US_BEAT)) ||
           (p->rules->field_of_view < 360 && turned_since_look(p) > p->rules->field_of_view / 4);
}

static void decide(player *p) {
    us_way *way = &p->way;
    float before = p->plan.turn;
    p->plan = us_mind_plan(&p->mind, &p->now, way->floors);
    way->length = p->plan.length;
    way->exact = p->plan.things || p->plan.errand;
    way->astray = false;
    way->passed = p->furthest = 0;
    p->planned = true;
    p->planned_at = p->progress_at = p->now.time;
    p->planned_from = p->now.position;
    p->searches = p->mind.memory.searches;
    p->leave_at = INFINITY;
    if (p->mind.has_logic)
        p->gait.wait_until =
            US_MAX(p->gait.wait_until, p->now.time + us_errands_rest(&p->mind.errands, &p->now,
                                                                     way->floors, way->length));
    /* Turning to see what is just beside it is a glance, and no change of course. */
    bool glance = p->plan.at_a_glance;
    bool turning = before > 0.25f && p->rules->move != US_MOVE_GRID;
    if (p->now.time > 0 && p->plan.turn > 0.25f && !glance && !turning)
        us_gait_change_course(&p->gait, p->now.time, p->plan.turn);
    p->plan.turn = glance ? 0 : p->plan.turn;
}

/* It has seen where its way leads, and keeps on a little: on a grid for some cells, else for a
 * while. */
static void follow_through(player *p) {
    us_way *way = &p->way;
    float cells = p->traits.follow_through *
                  US_MIN((float)(way->length - 1 - way->passed), us_span_cells(p->rules));
    float luck = us_random_unit(&p->random);
    if (p->rules->move == US_MOVE_GRID) {
        way->length = US_MIN(way->passed + 1 + (int)(cells + luck), way->length);
        p->leave_at = p->rules->time_limit;
    } else {
        p->leave_at =
            US_MAX(p->now.time + (p->plan.at_a_glance ? 0 : 2 * luck * cells / p->rules->speed),
                   p->planned_at + reaction * US_BEAT);
    }
}

/* Other leads may have come into view. It weighs them at a fork, and after each span. */
static bool has_second_thoughts(const player *p) {
    float span = us_span_cells(p->rules);
    return !us_plans_in_cells(p->rules) && !p->way.careful &&
           (float)(p->mind.memory.searches - p->searches) > least_news * span * span &&
           (p->way.passed >= p->plan.fork || us_distance(p->planned_from, p->now.position) > span);
}

/* On a long way to something else, it looks to its pickups every little while. */
static bool may_pass_a_pickup(const player *p) {
    return p->plan.things != US_MEMORY_PICKUP && !p->way.careful &&
           us_distance(p->planned_from, p->now.position) >
               2 * look_every * us_span_cells(p->rules) &&
           us_memory_kinds(&p->mind.memory) & US_MEMORY_PICKUP;
}

/* Whether the way has run out, is blocked, or has served its purpose. */
static bool way_is_done(player *p) {
    us_player_memory *memory = &p->mind.memory;
    const us_way *way = &p->way;
    bool on_grid = p->rules->move == US_MOVE_GRID;
    if (!p->planned || way->astray || us_way_is_blocked(way, way->length - 1 - way->exact))
        return true;
    if (p->plan.errand)
        return !us_errand_stands(&p->mind.errands, p->plan.errand, p->plan.goal, &p->now);
    if (way->exact && way->passed + (on_grid ? 1 : 2) >= way->length)
        us_mind_reach_door(&p->mind, p->plan.goal, p->now.time);
    if (way->exact)
        return !(memory->flags[p->plan.goal] & p->plan.things) || may_pass_a_pickup(p);
    if (p->plan.stroll || p->plan.teleports)
        return way->passed >= way->length - 1 || (p->plan.teleports && has_second_thoughts(p));
    if (p->leave_at == INFINITY && us_memory_is_searched(memory, p->plan.goal))
        follow_through(p);
    return p->now.time >= p->leave_at || way->passed >= way->length - 1 || has_second_thoughts(p) ||
           may_pass_a_pickup(p);
}

/* First it tries walking carefully, and then it writes the goal off. */
static void watch_progress(player *p) {
    us_way *way = &p->way;
    float span = us_span_cells(p->rules);
    if (way->passed > p->furthest)
        way->careful &= (float)way->passed < US_MAX(span, 2 + 2 * p->rules->radius);
    if (way->passed > p->furthest || p->now.time < p->gait.wait_until) {
        p->furthest = way->passed;
        p->progress_at = p->now.time;
    }
    float allowed = stuck_after + 1 / (span * p->traits.pace) + 180 / p->traits.turn_rate;
    if (p->now.time - p->progress_at < allowed * US_BEAT || !p->planned)
        return;
    if (way->careful)
        us_mind_dismiss(&p->mind, &p->plan);
    way->careful = true;
    p->planned = false;
}

static void reconsider(player *p, const us_seat *seat) {
    bool looked = !p->planned || is_due_a_look(p);
    if (looked)
        look(p, seat);
    if (way_is_done(p)) {
        if (!looked)
            look(p, seat);
        /* Care lasts for one way after the one that it got stuck on. */
        p->way.careful &= !p->planned;
        decide(p);
    }
    if (p->gait.traits != &p->hurried)
        us_gait_dawdle(&p->gait, p->now.time);
}

/* Returns whether a link is still under way. One that it could not get over ends its goal. */
static bool cross_link(player *p, const us_seat *seat, us_explore_input *input) {
    us_way *way = &p->way;
    if (p->mind.has_logic && !p->now.aloft &&
        p->now.time >= p->looked_at + glance_every * US_BEAT) {
        look(p, seat);
        if (us_way_is_blocked(way, way->length - 1)) {
            way->crossing = (us_link_crossing){0};
            p->planned = false;
        }
    }
    if (!p->planned && !way->crossing.begun)
        way->crossing.link = NULL;
    if (!way->crossing.link || us_gait_cross(&p->gait, &p->now, input))
        return way->crossing.link != NULL;
    if (way->astray && p->planned && p->now.time >= way->crossing.until)
        us_mind_dismiss(&p->mind, &p->plan);
    p->ticks_to_steer = 0;
    p->progress_at = p->now.time;
    return false;
}

/* A glance that shows nothing becomes a walk. */
static void steer(player *p) {
    us_plan *plan = &p->plan;
    float seconds = (float)p->ticks_a_steer * p->gait.tick;
    float off =
        us_turn_between(p->now.heading, us_heading(us_subtract(plan->look_at, p->now.position)));
    plan->at_a_glance &= p->leave_at < INFINITY || fabsf(off) > p->rules->field_of_view / 8;
    if (plan->at_a_glance && !p->way.careful)
        us_gait_glance(&p->gait, &p->now, plan->look_at, seconds);
    else
        us_gait_steer(&p->gait, &p->now, seconds);
}

/* A find, or a first sight of something to find, makes it think again. */
static void note_news(player *p, int finds_before) {
    int sighted = us_mind_note_sightings(&p->mind, &p->now);
    if (p->now.finds != finds_before)
        renew_patience(p);
    if (sighted & ~US_MEMORY_PICKUP && !p->plan.things && p->now.time > 0)
        us_gait_wait(&p->gait, p->now.time, p->traits.thought);
    p->planned &= p->now.finds == finds_before && !sighted;
}

/* With logic a door may shut in its face, or an errand end where it stands. Thinking again between
 * two moves does not put the next one off. */
static void step_on_grid(player *p, const us_seat *seat, bool moved) {
    us_way *way = &p->way;
    way->passed += moved;
    way->astray = moved && (way->passed >= way->length || way->floors[way->passed] != p->now.floor);
    bool waiting = p->mind.has_logic && !moved && p->now.time < p->gait.wait_until + p->gait.tick,
         stalled =
             p->mind.has_logic && !moved && p->now.time > p->gait.wait_until + 1 / p->rules->speed;
    if (!moved && p->planned && !stalled)
        return;
    p->progress_at = moved || !stalled ? p->now.time : p->progress_at;
    if (stalled && p->now.time > p->progress_at + 2 * stuck_after * US_BEAT) {
        us_mind_dismiss(&p->mind, &p->plan);
        p->planned = false;
    }
    reconsider(p, seat);
    if (!waiting)
        us_gait_schedule_move(&p->gait, &p->now);
}

static void note_jump(player *p, us_vec3 from, bool respawned) {
    if (!respawned) {
        us_memory_note_teleport(&p->mind.memory, from, us_raised(p->now.position, p->now.z),
                                US_MAX(same_pad * us_span_cells(p->rules), least_pad));
        return;
    }
    us_mind_respawn(&p->mind, &p->now);
    p->looked_from = p->now.position;
    p->planned = false;
    us_gait_wait(&p->gait, p->now.time, p->traits.thought);
}

/* On a level with logic. Returns false if it cannot move. */
static bool work_devices(player *p, us_explore_input *input) {
    us_errands *errands = &p->mind.errands;
    const us_devices *devices = &errands->devices;
    if (us_devices_watch(&errands->devices, &p->now)) {
        p->planned = false;
        errands->next_try[0] = errands->next_try[1] = 0;
    }
    if (p->now.fighting || p->now.health == 0) {
        input->use = us_random_unit(&p->gait_random) * best_fighter < p->traits.agility;
        p->way.crossing = (us_link_crossing){0};
        p->planned = false;
        return false;
    }
    /* Held down, `use` would press no switch. */
    p->used = input->use =
        !(p->used && p->now.at_hand.count > 0) && us_errands_use(errands, p->plan.errand, &p->now);
    if (p->plan.errand && p->rules->move == US_MOVE_GRID)
        p->planned &= us_errand_stands(errands, p->plan.errand, p->plan.goal, &p->now);
    bool timed = p->now.ticking && !devices->opening &&
                 (p->plan.errand == US_ERRAND_THROUGH || devices->looks_left > 0 ||
                  p->plan.things == US_MEMORY_UNLOCKED);
    bool hurting = us_memory_harm(&p->mind.memory, p->now.floor);
    p->gait.traits = timed || hurting ? &p->hurried : &p->traits;
    if (hurting && p->rules->move != US_MOVE_GRID)
        p->gait.wait_until = US_MIN(p->gait.wait_until, p->now.time);
    if (devices->pressed && !devices->gate)
        us_gait_wait(&p->gait, p->now.time, p->traits.thought);
    return true;
}

static void act(void *self, const us_seat *seat, void *own_input) {
    player *p = self;
    us_explore_input *input = own_input;
    us_vec before = p->now.position;
    float z = p->now.z;
    int finds = p->now.finds, teleports = p->now.teleports, respawns = p->now.respawns;
    us_seat_copy_observation(seat, &p->now);
    if (p->now.teleports != teleports)
        note_jump(p, us_raised(before, z), p->now.respawns != respawns);
    note_news(p, finds);
    if (p->mind.has_logic && !work_devices(p, input))
        return;
    if (p->now.collecting > 0) {
        p->planned = false;
        return;
    }
    input->give_up = p->now.time >= p->give_up_at;
    if (p->way.crossing.link && cross_link(p, seat, input))
        return;

    if (p->rules->move == US_MOVE_GRID) {
        step_on_grid(p, seat, us_distance(p->now.position, before) > 0);
    } else if (--p->ticks_to_steer < 0 || !p->planned) {
        p->ticks_to_steer = p->ticks_a_steer - 1;
        watch_progress(p);
        reconsider(p, seat);
        steer(p);
    }
    us_gait_move(&p->gait, &p->now, input);
    if (p->mind.memory.harm && p->rules->move != US_MOVE_GRID)
        input->move =
            us_way_keep_safe(&p->way, &p->now, input->move, p->rules->speed * p->gait.tick);
}

const us_player_kind us_persona_player = {
    .name = "persona", .settings = &us_trait_fields, .create = create, .act = act};
