#include "runtime/playtest/persona/errands.h"

#include "runtime/playtest/persona/ground.h"

/* All these figures are guesses. In beats with nothing new: until it tries what is less likely to
 * help, and until it starts over. */
static const float bored_after = 5, stuck_after = 45;
/* And until it gives in, if it has tried everything and cannot get back. */
static const float caught_after = 15;
/* In square spans: less floor than this is no news. */
static const float least_news = 0.05f;
/* In beats: how long it tries the walls at a dead end, and when it is stuck. */
static const float a_moment = 2, a_while = 20;
/* The chance that it does so at a dead end, for each of its greed. */
static const float nosiness = 0.5f;
/* In radii of the body: how far along a wall one try counts, where cells are finer than doors. */
static const float width_of_a_try = 2;
/* Shares of its health: with less it leaves a hazard, and it rests; and it rests until the third.
 */
static const float hurt = 0.5f, weak = 0.35f, rested = 0.6f;
/* In beats. With slower healing it would rather take its chance. */
static const float longest_rest = 30;
/* It hurries to a gate until that has let it down so often, and goes there at all until the next.
 */
enum { FEW_LETDOWNS = 2, MANY_LETDOWNS = 8 };
/* So often it tries a switch that has done nothing, or nothing that it has seen. */
enum { MOST_TRIES = 4 };

static bool has_hidden_things(const us_logic *logic) {
    for (int i = 0; i < logic->lock_count; i++)
        if (logic->locks[i].opens == US_OPENS_IF_TRIED)
            return true;
    for (int i = 0; i < logic->mechanism_count; i++)
        if (logic->mechanisms[i].hidden)
            return true;
    return false;
}

bool us_errands_create(us_errands *e, us_way_search *search, us_player_memory *memory,
                       const us_traits *traits, us_random *random, us_pool *pool, us_error *error) {
    const us_level *level = search->level;
    *e = (us_errands){
        .search = search, .traits = traits, .random = random, .home = level->start_floor};
    return us_devices_create(&e->devices, memory, level, pool, error) &&
           (!has_hidden_things(&level->logic) ||
            (e->tried_walls = US_NEW(pool, uint8_t, us_grid_size(&level->grid), error)));
}

void us_errands_note_news(us_errands *e, bool found, float time) {
    const us_player_memory *memory = e->search->memory;
    int64_t taken_in = e->search->rules->layout_known ? memory->searches : memory->known_count;
    e->next_try[0] = found ? 0 : e->next_try[0];
    if ((float)(taken_in - e->taken_in) < least_news * e->search->span * e->search->span)
        return;
    e->taken_in = taken_in;
    e->news_at = time;
    e->devices.desperate = false;
    e->giving_in = false;
    us_devices_take_heart(&e->devices);
}

void us_errands_note_respawn(us_errands *e, const us_explore_observation *now) {
    us_devices_leave_gate(&e->devices, false);
    e->home = now->floor;
    e->news_at = now->time;
    e->giving_in = false;
    if (e->tried_walls && e->search->level->logic.death_resets)
        memset(e->tried_walls, 0, us_grid_size(&e->devices.memory->grid));
}

static bool has_key(const us_devices *d, int key) {
    return key >= 0 && d->keys >> key & 1;
}

/* On a level that is drawn a plate is plain to see. In a scene it stands for a line or a volume
 * that players cross without knowing, so it is gone to only for want of better. */
static bool wants_device(const us_devices *d, const us_known_device *own, bool bored) {
    if (!own->known || own->spent ||
        (own->key >= 0 && !has_key(d, own->key) && !(bored && d->desperate)))
        return false;
    bool shows =
        own->kind == US_DEVICE_SWITCH || (own->kind == US_DEVICE_PLATE && !d->level->scene);
    if (!own->tried)
        return shows || bored;
    if (own->idle && own->key >= 0 && own->tried_at < d->key_epoch)
        return true;
    return bored && own->tries < MOST_TRIES &&
           (own->idle ? own->tried_at < d->epoch : own->timed && !own->explained);
}

static bool wants_gate(const us_devices *d, int lock, bool bored) {
    const us_known_gate *g = &d->gates[lock];
    if (!g->shut || g->seen_at == d->epoch ||
        (lock >= US_KEY_LOCKS && d->memory->gates[lock] != US_GATE_SHUT))
        return false;
    if (g->key >= 0 && !has_key(d, g->key))
        return bored && d->desperate && g->letdowns == 0;
    return (g->key >= 0 && g->seen_at < d->key_epoch) || (bored && g->letdowns < MANY_LETDOWNS) ||
           (d->looks_left > 0 && g->letdowns < FEW_LETDOWNS);
}

/* Returns whether it wants any. With `only`, it wants just the device that is 1 less, if any. */
static bool mark_wanted(us_devices *d, bool bored, int only) {
    bool any = false;
    for (int i = 0; i < d->level->logic.mechanism_count; i++)
        any |= d->of[i].wanted = only ? only == i + 1 : wants_device(d, &d->of[i], bored);
    for (int lock = 0; lock < us_lock_count(&d->level->logic); lock++)
        any |= d->gates[lock].wanted = !only && wants_gate(d, lock, bored);
    return any;
}

static int wanted_door_on(const us_devices *d, int floor) {
    int lock = d->memory->grid.open[floor] ? -1 : d->memory->locks[floor] - 1;
    return lock >= 0 && d->gates[lock].wanted ? lock : -1;
}

/* The lock of one that is in plain sight from the floor; or -1. */
static int wanted_gate_at(const us_devices *d, int floor) {
    const us_grid *grid = &d->memory->grid;
    int lock = -1;
    for (int side = 0; side < 4 && lock < 0; side++)
        lock = wanted_door_on(d, us_grid_beside(grid, floor, side));
    us_link_range links = grid->floors ? us_links_from(grid->floors, floor) : (us_link_range){0};
    for (const us_link *link = links.first; link != links.end && lock < 0; link++)
        lock = link->lock && d->gates[link->lock].wanted ? link->lock
               : link->kind == US_LINK_TELEPORT          ? -1
                                                         : wanted_door_on(d, link->to);
    return lock;
}

/* From where a device that it has seen is worked is plain to a player, and is read from the level.
 */
static bool has_wanted(const void *devices, int floor) {
    const us_devices *d = devices;
    us_zone_range here = us_zones_on(&d->level->zones, floor);
    for (const uint16_t *m = here.first; m != here.end; m++)
        if (d->of[*m].wanted)
            return true;
    return wanted_gate_at(d, floor) >= 0;
}

static bool is_beyond(const void *devices, int floor) {
    return floor == ((const us_devices *)devices)->beyond;
}

static bool is_by_a_wall(const us_player_memory *memory, int floor) {
    for (int side = 0; side < 4; side++)
        if (!memory->grid.open[us_grid_beside(&memory->grid, floor, side)])
            return true;
    return false;
}

static bool has_untried_wall(const void *errands, int floor) {
    const us_errands *e = errands;
    const us_player_memory *memory = e->search->memory;
    return !e->tried_walls[floor] && memory->flags[floor] & US_MEMORY_KNOWN &&
           is_by_a_wall(memory, floor) && !us_memory_harm(memory, floor);
}

static bool is_safe(const void *memory, int floor) {
    return !us_memory_harm(memory, floor);
}

static bool hurts(const void *memory, int floor) {
    return us_memory_harm(memory, floor);
}

static bool is_home(const void *errands, int floor) {
    return floor == ((const us_errands *)errands)->home;
}

float us_errands_rest(const us_errands *e, const us_explore_observation *now, const int *floors,
                      int length) {
    const us_player_memory *memory = e->search->memory;
    const us_explore_rules *rules = e->search->rules;
    if (e->giving_in || rules->healing * longest_rest * US_BEAT < (rested - weak) * rules->health ||
        now->ticking || us_memory_harm(memory, now->floor))
        return 0;
    float harm = 0;
    for (int i = 0; memory->harm && i < length; i++)
        harm += (float)memory->harm[floors[i]] / memory->steps_a_harm / rules->speed;
    float wanted = harm > 0                             ? hurt * rules->health + 2 * harm
                   : now->health < weak * rules->health ? rested * rules->health
                                                        : 0;
    return US_CLAMP((US_MIN(wanted, rules->health) - now->health) / rules->healing, 0,
                    longest_rest * US_BEAT);
}

bool us_errand_stands(const us_errands *e, us_errand errand, int floor,
                      const us_explore_observation *now) {
    if (errand == US_ERRAND_GIVE_IN)
        return e->giving_in;
    if (errand == US_ERRAND_ESCAPE)
        return us_memory_harm(e->search->memory, now->floor);
    return errand == US_ERRAND_WALLS     ? has_untried_wall(e, floor)
           : errand == US_ERRAND_THROUGH ? e->devices.gate && !e->devices.opening
                                         : has_wanted(&e->devices, floor);
}

/* With the floors near it, on a baked level. */
static void note_walls_tried(us_errands *e, int floor) {
    const us_level *level = e->search->level;
    const us_player_memory *memory = e->search->memory;
    int around = level->scene ? (int)(width_of_a_try * level->body.radius + 0.5f) : 0;
    us_cell middle = us_grid_cell(&memory->grid, floor);
    for (int y = middle.y - around; y <= middle.y + around; y++)
        for (int x = middle.x - around; x <= middle.x + around; x++)
            e->tried_walls[us_ground_in(memory, (us_cell){x, y},
                                        us_grid_height(&memory->grid, floor))] = 1;
    e->tried_walls[floor] = 1;
}

void us_errand_dismiss(us_errands *e, us_errand errand, int floor) {
    us_devices *d = &e->devices;
    if (errand == US_ERRAND_WALLS)
        note_walls_tried(e, floor);
    if (d->gate)
        us_devices_leave_gate(d, true);
    if (errand != US_ERRAND_DEVICES)
        return;
    us_zone_range here = us_zones_on(&d->level->zones, floor);
    for (const uint16_t *m = here.first; m != here.end; m++)
        if (d->of[*m].wanted)
            us_devices_try(d, *m);
    for (int lock; (lock = wanted_gate_at(d, floor)) >= 0; d->gates[lock].wanted = false)
        d->gates[lock].seen_at = d->epoch;
}

us_errand us_errands_in_hand(us_errands *e, const us_explore_observation *now, int *goal) {
    us_devices *d = &e->devices;
    if (e->giving_in && (*goal = us_search_for(e->search, now->floor, hurts, d->memory)) >= 0)
        return US_ERRAND_GIVE_IN;
    e->giving_in = false;
    if (us_memory_harm(d->memory, now->floor) && now->health < hurt * e->search->rules->health &&
        (*goal = us_search_for(e->search, now->floor, is_safe, d->memory)) >= 0)
        return US_ERRAND_ESCAPE;
    if (!d->gate)
        return US_ERRAND_NONE;
    int cause = d->gates[d->gate].cause;
    mark_wanted(d, false, d->opening ? cause : -1);
    *goal = d->opening && (!cause || d->of[cause - 1].spent)
                ? -1
                : us_search_for(e->search, now->floor, d->opening ? has_wanted : is_beyond, d);
    if (*goal >= 0)
        return d->opening ? US_ERRAND_DEVICES : US_ERRAND_THROUGH;
    us_devices_leave_gate(d, d->opening);
    return US_ERRAND_NONE;
}

static us_errand find_device(us_errands *e, const us_explore_observation *now, bool bored,
                             int *goal) {
    bool any = mark_wanted(&e->devices, bored, 0);
    *goal = any ? us_search_for(e->search, now->floor, has_wanted, &e->devices) : -1;
    if (*goal >= 0)
        return US_ERRAND_DEVICES;
    e->next_try[bored] = any ? now->time + US_BEAT : 0;
    e->devices.looks_left = 0;
    return US_ERRAND_NONE;
}

static us_errand find_wall(us_errands *e, const us_explore_observation *now, int *goal) {
    *goal = e->tried_walls ? us_search_for(e->search, now->floor, has_untried_wall, e) : -1;
    e->walls_until = *goal < 0 ? 0 : e->walls_until;
    return *goal < 0 ? US_ERRAND_NONE : US_ERRAND_WALLS;
}

/* It tries about half of what it has tried before. Trying all would only turn each toggle to and
 * fro, and so never come to some of their settings. */
static void start_over(us_errands *e, float time) {
    us_devices *d = &e->devices;
    for (us_known_device *own = d->of; own < d->of + d->level->logic.mechanism_count; own++)
        own->tried &= us_random_unit(e->random) < 0.5f;
    for (int lock = 0; lock < us_lock_count(&d->level->logic); lock++)
        d->gates[lock].letdowns = d->gates[lock].failures = 0;
    us_devices_take_heart(d);
    if (e->tried_walls && e->walls_tried_in != d->epoch)
        memset(e->tried_walls, 0, us_grid_size(&d->memory->grid));
    e->walls_tried_in = d->epoch;
    d->desperate = true;
    e->stirred_at = time;
    e->next_try[0] = 0;
}

us_errand us_errands_first(us_errands *e, const us_explore_observation *now, int *goal) {
    us_errand errand =
        now->time < e->next_try[0] ? US_ERRAND_NONE : find_device(e, now, false, goal);
    return errand || now->time >= e->walls_until ? errand : find_wall(e, now, goal);
}

us_errand us_errands_second(us_errands *e, const us_explore_observation *now, int *goal) {
    if (now->time < US_MAX(e->news_at + bored_after * US_BEAT, e->next_try[1]))
        return US_ERRAND_NONE;
    us_errand errand = find_device(e, now, true, goal);
    if (!errand && now->time >= US_MAX(e->news_at, e->stirred_at) + stuck_after * US_BEAT) {
        start_over(e, now->time);
        us_memory_recall_passed(e->devices.memory);
        e->walls_until = now->time + a_while * US_BEAT;
    }
    return errand;
}

us_errand us_errands_last(us_errands *e, const us_explore_observation *now, int *goal) {
    us_errand errand = find_device(e, now, true, goal);
    if (errand || (errand = find_wall(e, now, goal))) {
        e->walls_until = errand == US_ERRAND_WALLS ? now->time + a_moment * US_BEAT : 0;
        return errand;
    }
    start_over(e, now->time);
    e->giving_in = e->devices.memory->harm && now->time >= e->news_at + caught_after * US_BEAT &&
                   us_search_for(e->search, now->floor, is_home, e) < 0;
    return US_ERRAND_NONE;
}

void us_errands_note_dead_end(us_errands *e, float time) {
    if (e->tried_walls && us_random_unit(e->random) < nosiness * e->traits->greed)
        e->walls_until = time + a_moment * US_BEAT;
}

bool us_errands_use(us_errands *e, us_errand errand, const us_explore_observation *now) {
    if (errand == US_ERRAND_WALLS && is_by_a_wall(e->search->memory, now->floor))
        note_walls_tried(e, now->floor);
    /* Trying the wall beside a switch would press that. */
    return now->at_hand.count > 0 ? us_devices_press(&e->devices, now) : errand == US_ERRAND_WALLS;
}
