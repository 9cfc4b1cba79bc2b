/* The rules of explore, behind the game table. */
#include "runtime/game/table.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/explore/reach.h"
#include "runtime/playtest/explore/sight.h"

#include <stdlib.h>
#include <string.h>

/* Twenty ticks a second: both a quarter and a tenth of a second are whole numbers of them. */
static const double longest_tick = 0.05;

/* On a grid, an input weaker than this along both axes is no move. */
static const float least_grid_move = 0.5f;

enum { BITS_A_WORD = 24 };

static void list_sighting(us_explore_match *match, const us_target *target, us_vec3 place) {
    match->floors_in_sight[match->in_sight_count] = (us_explore_floor){target->floor, place.z};
    match->in_sight[match->in_sight_count++] =
        (us_explore_sighting){us_flat(place), target->kind, target->lock};
}

/* Takes what is within reach, or begins to collect it. Returns whether it is taken. */
static bool touch(us_explore_match *match, int target) {
    us_visit *visit = &match->visit;
    if (match->ticks_a_find == 0 || visit->level.targets[target].kind != US_FIND_TARGET) {
        us_visit_take(visit, target, match->state.ticks);
        return true;
    }
    /* To be held in the middle of a jump would be to fall short. */
    if (match->held == 0 && !us_terrain_is_aloft(&visit->terrain)) {
        match->held = match->ticks_a_find;
        match->in_hand = target;
    }
    return false;
}

static void look_for_targets(us_explore_match *match) {
    us_visit *visit = &match->visit;
    const us_level *level = &visit->level;
    const us_terrain_body *body = &visit->terrain.body;
    /* Most targets are far out of sight, which whole cells tell soonest. */
    us_cell own = us_cell_at(us_flat(body->position));
    int range = (int)US_MIN(match->rules.sight, US_LONGEST_SIDE) + 2;
    match->in_sight_count = 0;
    match->just_took = false;
    for (int i = 0; i < level->target_count; i++) {
        const us_target *target = &level->targets[i];
        if (visit->found_at[i] >= 0 || abs(target->cell.x - own.x) > range ||
            abs(target->cell.y - own.y) > range || us_visit_has_its_like(visit, target))
            continue;
        us_vec3 place = us_target_place(level, target);
        if (!us_explore_sees(level, &match->rules, body->position, match->state.heading, place))
            continue;
        if (us_visit_may_take(visit, i) && !body->link &&
            us_explore_within_reach(level, &match->rules, body->position, body->floor, target) &&
            touch(match, i))
            match->just_took = true;
        else
            list_sighting(match, target, place);
    }
}

static void list_switches_at_hand(us_explore_match *match) {
    const us_visit *visit = &match->visit;
    const us_logic *logic = &visit->level.logic;
    us_zone_range here = us_zones_on(&visit->level.zones, visit->terrain.body.floor);
    match->at_hand_count = 0;
    for (const uint16_t *m = here.first; m != here.end; m++)
        if (logic->mechanisms[*m].kind == US_SWITCH && !logic->mechanisms[*m].hidden &&
            !us_workings_is_spent(&visit->workings, logic, *m))
            match->at_hand[match->at_hand_count++] = *m;
}

static void update_state(us_explore_match *match) {
    match->state.position = us_flat(match->visit.terrain.body.position);
    match->state.z = match->visit.terrain.body.position.z;
    if (match->danger.health > 0)
        look_for_targets(match);
    list_switches_at_hand(match);
}

static void destroy(void *self) {
    us_explore_match *match = self;
    if (match)
        us_pool_free(&match->pool);
    free(match);
}

static bool make_words(us_explore_match *match, us_error *error) {
    const us_logic *logic = &match->visit.level.logic;
    int locks = us_logic_is_empty(logic) ? 0 : (us_lock_count(logic) - 1) / BITS_A_WORD + 1,
        mechanisms = (logic->mechanism_count + BITS_A_WORD - 1) / BITS_A_WORD;
    if (!(match->words = US_NEW(&match->pool, int32_t, locks + mechanisms, error)))
        return false;
    match->state.shut = (us_list){match->words, locks};
    match->state.worked = (us_list){match->words + locks, mechanisms};
    return true;
}

/* Gives a match that has its rules and its visit the rest of its arrays. */
static bool furnish(us_explore_match *match, us_error *error) {
    int targets = match->visit.level.target_count;
    match->state.found_at = (us_list){match->visit.found_at, targets};
    return (match->in_sight = US_NEW(&match->pool, us_explore_sighting, targets, error)) &&
           (match->floors_in_sight = US_NEW(&match->pool, us_explore_floor, targets, error)) &&
           (match->at_hand =
                US_NEW(&match->pool, int32_t, match->visit.level.logic.mechanism_count, error)) &&
           make_words(match, error) && us_explore_senses_create(match, error);
}

static void set_clock(us_explore_match *match) {
    /* On a grid the tick shrinks until a move at full speed takes a whole number of them. */
    match->tick = longest_tick;
    if (match->rules.move == US_MOVE_GRID) {
        double move_time = 1.0 / match->rules.speed;
        match->ticks_a_move = (int)ceil(move_time / longest_tick - 1e-6);
        match->tick = move_time / match->ticks_a_move;
    }
    match->last_tick = (int)ceil(match->rules.time_limit / match->tick - 1e-3);
    match->ticks_a_find = (int)ceil(match->rules.find_time / match->tick - 1e-3);
}

static void *create(const void *given, const void *level, uint64_t seed, us_error *error) {
    us_explore_match *match = us_alloc(1, sizeof *match, error);
    if (!match)
        return NULL;
    const us_explore_rules *rules = &match->rules;
    us_visit *visit = &match->visit;
    if (!us_explore_can_start(level, given, &match->rules, error) ||
        !us_visit_start(visit, level, us_explore_radius(level, rules), rules->speed, &match->pool,
                        error) ||
        !furnish(match, error)) {
        destroy(match);
        return NULL;
    }
    set_clock(match);
    us_terrain_body *body = &visit->terrain.body;
    us_explore_start_place(&visit->level, rules, &match->state.position);
    body->position = us_raised(match->state.position, body->position.z);
    body->floor =
        us_floor_in(&visit->level.grid, us_cell_at(match->state.position), body->position.z);
    match->state.heading = isnan(rules->start_heading)
                               ? us_explore_most_open_heading(&visit->level, rules)
                               : us_wrap_degrees(rules->start_heading);
    visit->workings.peaceful = rules->fight_time == 0 && rules->fight_damage == 0;
    match->danger = us_danger_start(visit, rules, seed);
    us_visit_work(visit, false, true);
    update_state(match);
    return match;
}

static void *copy(const void *self, us_error *error) {
    const us_explore_match *original = self;
    us_explore_match *match = us_alloc(1, sizeof *match, error);
    if (!match)
        return NULL;
    *match = *original;
    match->pool = (us_pool){0};
    if (!us_visit_copy(&match->visit, &original->visit, &match->pool, error) ||
        !furnish(match, error)) {
        destroy(match);
        return NULL;
    }
    memcpy(match->in_sight, original->in_sight, match->in_sight_count * sizeof *match->in_sight);
    memcpy(match->floors_in_sight, original->floors_in_sight,
           match->in_sight_count * sizeof *match->floors_in_sight);
    list_switches_at_hand(match);
    return match;
}

static double tick(const void *self) {
    return ((const us_explore_match *)self)->tick;
}

static us_status status(const void *self) {
    const us_explore_match *match = self;
    if (us_visit_is_over(&match->visit))
        return US_FINISHED;
    if (match->state.given_up)
        return US_GIVEN_UP;
    return match->state.ticks >= match->last_tick ? US_OUT_OF_TIME : US_PLAYING;
}

static double score(const void *self, int32_t seat) {
    (void)seat;
    return us_visit_score(&((const us_explore_match *)self)->visit);
}

static uint32_t acting(const void *self) {
    return status(self) == US_PLAYING;
}

static void observe(const void *self, int32_t seat, void *observation) {
    (void)seat;
    const us_explore_match *match = self;
    const us_visit *visit = &match->visit;
    const us_terrain_body *body = &visit->terrain.body;
    *(us_explore_observation *)observation = (us_explore_observation){
        .width = visit->level.grid.width,
        .height = visit->level.grid.height,
        .time = (float)(match->state.ticks * match->tick),
        .position = match->state.position,
        .heading = match->state.heading,
        .targets_left = us_visit_targets_left(visit),
        .finds = us_visit_finds(visit),
        .in_sight = {match->in_sight, match->in_sight_count},
        .floors_in_sight = {match->floors_in_sight, match->in_sight_count},
        .keys = {visit->keys, visit->key_count},
        .z = match->state.z,
        .floor = body->floor,
        .aloft = us_terrain_is_aloft(&visit->terrain),
        .medium = us_terrain_medium(&visit->terrain),
        .teleports = match->teleports,
        .collecting = (float)(match->held * match->tick),
        .pickups_left = visit->level.of_kind[US_FIND_PICKUP] - visit->found[US_FIND_PICKUP],
        .at_hand = {match->at_hand, match->at_hand_count},
        .changes = visit->workings.changes,
        .last_change = visit->workings.last_change,
        .ticking = visit->workings.next_due < INFINITY,
        .health = match->danger.health,
        .fighting = us_danger_is_fighting(&match->danger, visit),
        .respawns = match->danger.respawns,
    };
}

static void move_freely(us_explore_match *match, us_vec move, const us_explore_input *input) {
    us_effort effort = {.by = us_scale(move, (float)(match->rules.speed * match->tick) /
                                                 US_MAX(us_length(move), 1)),
                        .jump = input->jump && match->visit.level.grid.floors,
                        .stoops = true,
                        .careful = input->careful};
    match->teleports +=
        us_terrain_move(&match->visit.terrain, effort, (float)match->tick).teleported;
}

/* Returns whether it moved. */
static bool move_on_grid(us_explore_match *match, us_vec move, const us_explore_input *input) {
    us_explore_state *state = &match->state;
    match->visit.terrain.time = state->ticks * match->tick;
    state->rested = US_MIN(state->rested + 1, match->ticks_a_move);
    bool across = fabsf(move.x) >= fabsf(move.y), teleported = false;
    float push = across ? move.x : move.y;
    if (state->rested < match->ticks_a_move || fabsf(push) < least_grid_move)
        return false;
    float seconds = us_terrain_hop(&match->visit.terrain, (across ? 0 : 1) + (push < 0 ? 2 : 0),
                                   input->jump, &teleported);
    /* The time that a link takes is spent at its far end. */
    state->rested = seconds < 0 ? state->rested : -(int)(seconds / match->tick);
    match->teleports += teleported;
    return seconds >= 0;
}

/* Platforms go on meanwhile. On a grid the time does not count towards the next move. */
static void collect(us_explore_match *match) {
    if (match->rules.move != US_MOVE_GRID)
        move_freely(match, (us_vec){0, 0}, &(us_explore_input){.careful = true});
    if (--match->held == 0)
        us_visit_take(&match->visit, match->in_hand, match->state.ticks);
}

/* On a grid a path has a sample wherever `rested` is 0, so also as a fight ends. */
static void face_danger(us_explore_match *match, bool strikes) {
    int foes = match->visit.workings.foe_count;
    bool respawned =
        us_danger_step(&match->danger, &match->visit, &match->rules, (float)match->tick, strikes);
    match->teleports += respawned;
    if (match->danger.health == 0)
        match->held = 0;
    if (respawned || (match->visit.workings.foe_count < foes && match->state.rested > 0))
        match->state.rested = 0;
}

static void step(void *self, const void *inputs) {
    us_explore_match *match = self;
    const us_explore_input *input = inputs;
    if (status(match) != US_PLAYING)
        return;
    match->state.ticks++;
    match->state.given_up = input->give_up;
    float heading = match->state.heading;
    match->state.heading = us_wrap_degrees(heading + us_limited(input->turn, 180));
    us_vec move = us_each_limited(input->move, 1e30f);
    float larger = US_MAX(fabsf(move.x), fabsf(move.y));
    if (larger > 1)
        move = (us_vec){move.x / larger, move.y / larger};
    int teleports = match->teleports;
    bool on_grid = match->rules.move == US_MOVE_GRID, on_a_link = match->visit.terrain.body.link;
    bool in_danger = us_danger_holds(&match->danger, &match->visit);
    move = in_danger ? (us_vec){0, 0} : move;
    input = in_danger ? &(us_explore_input){.careful = true} : input;
    if (match->held > 0)
        collect(match);
    else if (!on_grid)
        move_freely(match, move, input);
    else if (!move_on_grid(match, move, input) && !match->just_took &&
             (heading == match->state.heading || match->rules.field_of_view >= 360) &&
             us_logic_is_empty(&match->visit.level.logic))
        return; /* Between moves there is nothing new to see. */
    us_visit_work(&match->visit, input->use, on_grid || on_a_link || match->teleports > teleports);
    if (match->visit.level.logic.mechanism_count > 0)
        face_danger(match, ((const us_explore_input *)inputs)->use);
    update_state(match);
}

static void pack(int32_t *words, const uint8_t *flags, int count) {
    for (int first = 0; first < count; first += BITS_A_WORD) {
        int32_t word = 0;
        for (int i = first; i < US_MIN(first + BITS_A_WORD, count); i++)
            word |= (flags[i] != 0) << (i - first);
        *words++ = word;
    }
}

/* The bits are packed only now, as bots play millions of ticks that nobody inspects. */
static const void *inspect(const void *self) {
    const us_explore_match *match = self;
    const us_level *level = &match->visit.level;
    if (match->state.shut.count > 0) {
        pack(match->words, level->grid.shut, us_lock_count(&level->logic));
        pack(match->words + match->state.shut.count, match->visit.workings.worked,
             level->logic.mechanism_count);
    }
    return &match->state;
}

/* Stored runs are checked by this, so on a flat level it must stay as it is. */
static uint64_t hash(const void *self) {
    bool flat = !((const us_explore_match *)self)->visit.level.grid.floors;
    return us_fields_hash(flat ? &us_explore_flat_state_fields : &us_explore_state_fields,
                          inspect(self));
}

const us_game *us_explore(void) {
    static const us_game game = {
        .size = sizeof game,
        .name = "explore",
        .rules = &us_explore_rule_fields,
        .observation = &us_explore_observation_fields,
        .input = &us_explore_input_fields,
        .state = &us_explore_state_fields,
        .senses = us_explore_senses,
        .sense_count = US_COUNT(us_explore_senses),
        .create = create,
        .copy = copy,
        .destroy = destroy,
        .tick = tick,
        .seats = us_one_seat,
        .acting = acting,
        .observe = observe,
        .step = step,
        .status = status,
        .score = score,
        .inspect = inspect,
        .hash = hash,
    };
    return &game;
}
