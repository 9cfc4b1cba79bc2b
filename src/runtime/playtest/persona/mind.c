#include "runtime/playtest/persona/mind.h"

#include "runtime/playtest/persona/way.h"

/* On a grid, the degrees of wobble that make one needless bend in a span. */
static const float wobble_a_bend = 10;
/* In beats: a game has always gone on for this long, when a detour is weighed against it. */
static const float least_played = 5;
/* In beats: how often it looks for like places. */
static const float compare_every = 0.5f;
/* Of a nook's area: even what a wall hides is passed up if it is this small. */
static const float sliver = 0.25f;
/* In detours for a pickup: how long it puts off a door or an exit, and the last target. */
static const float hunt_before_an_exit = 2, hunt_before_the_goal = 0.2f;
/* To take a lead that lies so far behind it, as in us_choice, is to have come to a dead end. */
static const float dead_end = 0.75f;
/* In square spans: a lead that may show less gives way to an errand. */
static const float poor_lead = 0.03f;
/* In beats: so long after the last news beyond a door, it thinks of the others that have opened. */
static const float look_beyond = 2;

bool us_mind_create(us_mind *mind, const us_traits *traits, const us_seat *seat,
                    const us_explore_observation *now, us_random *random, us_pool *pool,
                    us_error *error) {
    const us_level *level = us_explore_level_at(seat);
    const us_explore_rules *rules = us_explore_rules_at(seat);
    *mind = (us_mind){.traits = traits,
                      .rules = rules,
                      .random = random,
                      .has_logic = !us_logic_is_empty(&level->logic),
                      .finds = now->finds,
                      .pickups_left = now->pickups_left,
                      .entered_at = NAN,
                      .hunt_until = NAN};
    us_player_memory *memory = &mind->memory;
    if (!us_memory_create(memory, level, rules, us_random_below(random, 8), pool, error) ||
        !us_regions_create(&mind->regions, memory, traits, rules, pool, error) ||
        !us_way_search_create(&mind->search, memory, level, rules, pool, error) ||
        !us_leads_create(&mind->leads, &mind->search, pool, error) ||
        !us_resemblance_create(&mind->resemblance, memory, mind->search.span, pool, error) ||
        !us_chooser_create(&mind->chooser, traits, &mind->leads, &mind->regions, pool, error) ||
        (mind->has_logic &&
         !us_errands_create(&mind->errands, &mind->search, memory, traits, random, pool, error)))
        return false;
    if (rules->move == US_MOVE_GRID)
        mind->search.bends_a_span = traits->wobble / wobble_a_bend;
    if (!rules->layout_known)
        return true;
    us_seen_cells layout = us_explore_ask(seat, US_EXPLORE_LAYOUT, NULL);
    if (mind->has_logic)
        us_devices_look(&mind->errands.devices, layout, (us_list){0}, now);
    us_memory_note_layout(memory, layout);
    return true;
}

static bool is_bait(const us_mind *mind, int floor) {
    for (int i = 0; i < US_MOST_BAITS && mind->baits[i]; i++)
        if (mind->baits[i] == floor)
            return true;
    return false;
}

int us_mind_note_sightings(us_mind *mind, const us_explore_observation *now) {
    const us_explore_sighting *seen = now->in_sight.items;
    const us_explore_floor *floors = now->floors_in_sight.items;
    int news = 0;
    for (int i = 0; i < now->in_sight.count; i++)
        if (!is_bait(mind, floors[i].number) &&
            us_memory_note_sighting(&mind->memory, seen[i].kind, floors[i].number))
            news |= mind->memory.flags[floors[i].number] & US_MEMORY_THINGS;
    mind->keen_on_pickups |= (news & US_MEMORY_PICKUP) != 0;
    return news;
}

/* Where the target was that it has just found: one that it had in mind, or else on floor that it
 * has only now seen. */
static int place_of_find(const us_mind *mind, const us_explore_observation *now, int had_in_mind,
                         int first_new) {
    const us_player_memory *memory = &mind->memory;
    us_vec3 feet = us_raised(now->position, now->z);
    int place = now->floor;
    float furthest = 0;
    for (int i = first_new; had_in_mind < 0 && i < memory->known_count; i++) {
        float distance = us_distance3(feet, us_grid_place(&memory->grid, memory->known[i]));
        if (distance > furthest && distance <= mind->rules->reach) {
            furthest = distance;
            place = memory->known[i];
        }
    }
    return had_in_mind < 0 ? place : had_in_mind;
}

static int target_within_reach(const us_mind *mind, const us_explore_observation *now) {
    const us_player_memory *memory = &mind->memory;
    for (const int *thing = memory->things; thing < memory->things + memory->thing_count; thing++)
        if (memory->flags[*thing] & US_MEMORY_TARGET &&
            us_distance3(us_raised(now->position, now->z), us_grid_place(&memory->grid, *thing)) <=
                mind->rules->reach + 1)
            return *thing;
    return -1;
}

bool us_mind_look(us_mind *mind, const us_seat *seat, const us_explore_observation *now) {
    us_player_memory *memory = &mind->memory;
    int found = now->finds - mind->finds, picked = mind->pickups_left - now->pickups_left;
    int had_in_mind = found > picked ? target_within_reach(mind, now) : -1,
        known = memory->known_count;
    bool news = mind->has_logic && (found > picked || mind->keys < now->keys.count);
    if (news)
        us_devices_note_keys(&mind->errands.devices, now);
    for (const int32_t *locks = now->keys.items; mind->keys < now->keys.count; mind->keys++)
        us_memory_unlock(memory, locks[mind->keys]);
    float life = us_regions_life(&mind->regions);
    us_seen_cells view = us_explore_describe(
        seat, us_memory_renew(memory, us_explore_glance(seat), now->floor, now->position, life));
    if (mind->has_logic) {
        news |= us_devices_look(&mind->errands.devices, view,
                                us_seat_sense(seat, US_EXPLORE_DEVICES, NULL), now);
        us_memory_revise(memory, view);
    }
    us_memory_note(memory, view, now->position, life);
    if (mind->has_logic)
        us_errands_note_news(&mind->errands, news, now->time);
    mind->entered_at = found > picked ? NAN : mind->entered_at;
    us_mind_note_sightings(mind, now);
    us_regions_enter(&mind->regions, now->floor, mind->random);
    if (found > picked) {
        int place = place_of_find(mind, now, had_in_mind, known);
        memory->flags[place] |= US_MEMORY_FOUND;
        us_resemblance_note_find(&mind->resemblance, place);
        mind->leads.count = 0;
        mind->doubting = false;
        mind->compared_at = -INFINITY;
    }
    if (found > 0)
        mind->hunt_until = NAN;
    mind->keen_on_pickups |= picked > 0;
    mind->finds = now->finds;
    mind->pickups_left = now->pickups_left;
    return news;
}

void us_mind_reach_door(us_mind *mind, int floor, float time) {
    if (mind->has_logic && mind->memory.flags[floor] & US_MEMORY_UNLOCKED)
        mind->entered_at = time;
    us_memory_reach_door(&mind->memory, floor);
}

void us_mind_respawn(us_mind *mind, const us_explore_observation *now) {
    mind->leads.count = 0;
    if (mind->errands.giving_in && mind->pickup) {
        memmove(mind->baits + 1, mind->baits, sizeof mind->baits - sizeof *mind->baits);
        mind->baits[0] = mind->pickup;
    }
    mind->pickup = 0;
    us_errands_note_respawn(&mind->errands, now);
    if (!mind->search.level->logic.death_resets)
        return;
    us_memory_start_afresh(&mind->memory);
    us_devices_start_afresh(&mind->errands.devices);
    mind->keys = 0;
    mind->finds = now->finds;
    mind->pickups_left = now->pickups_left;
}

void us_mind_dismiss(us_mind *mind, const us_plan *plan) {
    if (plan->errand)
        us_errand_dismiss(&mind->errands, plan->errand, plan->goal);
    else
        us_memory_dismiss(&mind->memory, plan->goal);
}

/* In seconds. The fewer are missing from the set, and the longer the game, the more one is worth.
 */
static float worth_of_a_pickup(const us_mind *mind, const us_explore_observation *now) {
    return mind->keen_on_pickups && now->pickups_left > 0
               ? mind->traits->greed * (now->time + least_played * US_BEAT) /
                     (float)now->pickups_left
               : 0;
}

/* Notes the promise of each lead, and passes up those that like places have shown to be empty. */
static void learn(us_mind *mind, float time) {
    us_leads *leads = &mind->leads;
    bool untested = false, glance = false, promising = false;
    /* A glance costs less than comparing would, unless other leads are known to promise more. */
    for (int i = 0; i < leads->count; i++) {
        untested |= isnan(leads->of[i].promise) && !leads->of[i].at_a_glance;
        glance |= isnan(leads->of[i].promise);
        promising |= leads->of[i].promise > 0;
    }
    untested |= glance && promising;
    if (mind->resemblance.find_count == 0 || mind->misled || mind->traits->learning == 0 ||
        leads->count == 0 || (!untested && time < mind->compared_at + compare_every * US_BEAT))
        return;
    mind->compared_at = time;
    us_votes votes[US_MOST_LEADS];
    /* What it expected is not there, so it may have passed it up. */
    if (us_resemblance_vote(&mind->resemblance, leads, votes) && !mind->doubting) {
        mind->doubting = true;
        mind->convinced = false;
        us_memory_recall_passed(&mind->memory);
    }
    for (int i = leads->count - 1; i >= 0; i--) {
        leads->of[i].promise =
            (float)(votes[i].full - votes[i].empty) / (float)(votes[i].full + votes[i].empty + 1);
        if (mind->doubting || votes[i].full > 0 ||
            (float)votes[i].empty * (mind->convinced ? 1 : mind->traits->learning) < 1)
            continue;
        us_leads_pass_up(leads, &mind->memory, i);
        mind->convinced = true;
    }
}

/* In cells. On a grid with a map every unseen cell is plain to see. */
static float nook_area(const us_mind *mind) {
    float span = mind->search.span;
    return us_plans_in_cells(mind->rules) || mind->rounds > 1
               ? 0
               : mind->traits->nook * span * span / (float)(1 + 3 * mind->rounds);
}

static bool hurts(const us_player_memory *memory, const us_lead *lead) {
    return us_memory_harm(memory, lead->goal) || us_memory_harm(memory, lead->from);
}

/* A teleporter is the likeliest way out of a pit that it is in. */
static bool shuns(const us_mind *mind, const us_explore_observation *now, const us_lead *lead) {
    return !mind->brave && hurts(&mind->memory, lead) &&
           !(lead->teleporter && us_memory_harm(&mind->memory, now->floor));
}

/* Returns whether there are any. Having run out, it goes back to what it passed up, and less
 * readily passes up again. Each turn of the loop passes up a floor or raises `rounds`. It ends, as
 * a likeness misleads only once, and from the third round on no nook is passed up. */
static bool find_leads(us_mind *mind, const us_explore_observation *now) {
    us_leads *leads = &mind->leads;
    for (;;) {
        float nook = nook_area(mind);
        us_leads_find(leads, &mind->memory, now, sliver * nook, mind->random);
        int found = leads->count;
        learn(mind, now->time);
        for (int i = leads->count - 1; i >= 0; i--)
            if ((leads->of[i].area < nook && leads->of[i].at_a_glance &&
                 !(leads->of[i].promise > 0)) ||
                shuns(mind, now, &leads->of[i]))
                us_leads_pass_up(leads, &mind->memory, i);
        if (leads->count > 0)
            return true;
        if (found > 0)
            continue;
        mind->rounds++;
        mind->brave = true;
        mind->misled |= mind->convinced;
        if (!us_memory_recall_passed(&mind->memory))
            return false;
    }
}

/* The last search found no lead, so it must have missed something, and will search afresh. It first
 * walks to any floor, as what a wide body cannot enter may show only from another spot. */
static us_plan plan_a_stroll(us_mind *mind, int *floors) {
    const us_way_search *search = &mind->search;
    int goal =
        search
            ->queue[search->queued > 1 ? 1 + us_random_below(mind->random, search->queued - 1) : 0];
    goal = us_memory_harm(&mind->memory, goal) ? search->origin : goal;
    us_plan plan = {
        .goal = goal, .length = us_trace_way(search, goal, mind->random, floors), .stroll = true};
    mind->rounds = 0;
    /* Where it can be caught, what lies outside is not in doubt: it may be back there by dying. */
    if (search->queued > 1 && mind->memory.harm)
        us_memory_forget_searches(&mind->memory, search->queue, search->queued);
    else if (search->queued > 1)
        us_memory_forget_searches(&mind->memory, mind->memory.known, mind->memory.known_count);
    return plan;
}

static bool plan_for_things(us_mind *mind, const us_explore_observation *now, int kinds,
                            int *floors, us_plan *plan) {
    /* However many there are, those just beside it are hard to leave. */
    float steps = US_MAX(worth_of_a_pickup(mind, now) / 2 * mind->rules->speed,
                         2 * mind->traits->greed * mind->search.span);
    int approach, thing = kinds ? us_search_things(&mind->search, now->floor, kinds,
                                                   (int)US_MIN(steps, 1e9f), &approach)
                                : -1;
    if (thing < 0)
        return false;
    *plan = (us_plan){.goal = thing,
                      .things = mind->memory.flags[thing] & kinds,
                      .length = us_trace_way(&mind->search, approach, mind->random, floors)};
    mind->pickup = plan->things == US_MEMORY_PICKUP ? thing : mind->pickup;
    if (approach != thing)
        floors[plan->length++] = thing;
    return true;
}

/* Returns the cells to walk until it will see in, or INFINITY if there is no lead. */
static float plan_for_a_lead(us_mind *mind, const us_explore_observation *now, int *floors,
                             us_plan *plan) {
    if (!find_leads(mind, now))
        return INFINITY;
    /* A piece on a grid that sees all round faces no way until it has moved. */
    bool faceless =
        now->time == 0 && mind->rules->move == US_MOVE_GRID && mind->rules->field_of_view >= 360;
    us_choice choice = us_choose(&mind->chooser, now->position,
                                 faceless ? (us_vec){0, 0} : us_direction(now->heading),
                                 US_MAX(now->targets_left, 1));
    /* Leads were weighed by ways with no needless bends, which the one to walk may have. */
    int goal = choice.lead->goal;
    *plan = (us_plan){.goal = goal,
                      .length = us_trace_way(&mind->search, goal, mind->random, floors),
                      .fork = choice.fork,
                      .turn = choice.turn};
    mind->brave &= hurts(&mind->memory, choice.lead);
    plan->poor = choice.lead->area < poor_lead * mind->search.span * mind->search.span ||
                 (mind->memory.flags[goal] & US_MEMORY_KNOWN && !choice.lead->teleporter &&
                  !choice.lead->door) ||
                 mind->brave;
    if ((plan->teleports = choice.lead->teleporter != NULL))
        floors[plan->length++] = choice.lead->teleporter->to;
    if (mind->has_logic && choice.turn > dead_end)
        us_errands_note_dead_end(&mind->errands, now->time);
    const us_grid *grid = &mind->memory.grid;
    us_vec edge = us_flat(us_grid_place(grid, goal));
    float distance = us_distance(now->position, edge);
    plan->at_a_glance = choice.lead->at_a_glance;
    plan->look_at = us_add(edge, us_scale(choice.lead->outward, distance / 2));
    return choice.walk;
}

typedef us_errand errand_finder(us_errands *errands, const us_explore_observation *now, int *goal);

static bool plan_an_errand(us_mind *mind, const us_explore_observation *now, errand_finder *find,
                           int *floors, us_plan *plan) {
    int goal;
    us_errand errand = mind->has_logic ? find(&mind->errands, now, &goal) : US_ERRAND_NONE;
    if (errand)
        *plan = (us_plan){.goal = goal,
                          .length = us_trace_way(&mind->search, goal, mind->random, floors),
                          .errand = errand};
    return errand;
}

/*
 * Targets and keys come first, and pickups if they are near enough; then switches. An open door, an
 * exit or the last target leads onward, and one who misses pickups may search for those a while
 * longer.
 */
static us_plan choose(us_mind *mind, const us_explore_observation *now, int *floors) {
    us_mind_reach_door(mind, now->floor, now->time);
    int kinds = us_memory_kinds(&mind->memory) & ~(now->targets_left > 0 ? US_MEMORY_EXIT : 0);
    if (now->time > US_MAX(mind->errands.news_at, mind->entered_at) + look_beyond * US_BEAT)
        mind->entered_at = NAN;
    kinds &= isnan(mind->entered_at) ? ~0 : ~US_MEMORY_UNLOCKED;
    int onward = kinds & (US_MEMORY_UNLOCKED | US_MEMORY_EXIT);
    float hunt = hunt_before_an_exit;
    if (now->targets_left == 1 && mind->search.level->of_kind[US_FIND_EXIT] == 0 &&
        kinds & US_MEMORY_TARGET && !onward) {
        onward = US_MEMORY_TARGET;
        hunt = hunt_before_the_goal;
    }
    if (onward && isnan(mind->hunt_until))
        mind->hunt_until = now->time + hunt * worth_of_a_pickup(mind, now);
    us_plan plan = {0};
    if (plan_an_errand(mind, now, us_errands_in_hand, floors, &plan))
        return plan;
    if (onward && now->time < mind->hunt_until) {
        if (plan_for_things(mind, now, kinds & ~onward, floors, &plan) ||
            now->time + plan_for_a_lead(mind, now, floors, &plan) / mind->rules->speed <
                mind->hunt_until)
            return plan;
        mind->hunt_until = now->time;
    }
    if (!onward)
        mind->hunt_until = NAN;
    if (plan_for_things(mind, now, kinds, floors, &plan) ||
        plan_an_errand(mind, now, us_errands_first, floors, &plan))
        return plan;
    if (plan_for_a_lead(mind, now, floors, &plan) < INFINITY) {
        if (plan.poor)
            plan_an_errand(mind, now, us_errands_second, floors, &plan);
        return plan;
    }
    if (plan_an_errand(mind, now, us_errands_last, floors, &plan))
        return plan;
    if (mind->has_logic)
        us_search_edges(&mind->search, now->floor);
    return plan_a_stroll(mind, floors);
}

/* If its way leads through a gate that is shut, it sets out to open that, and returns true. A mere
 * stroll ends there. */
static bool turns_to_a_gate(us_mind *mind, us_plan *plan, const int *floors) {
    const us_player_memory *memory = &mind->memory;
    for (int i = 0; mind->has_logic && i + 1 < plan->length; i++) {
        int gate = us_way_gate_after(memory, floors + i), beyond = i + 1;
        if (!gate || memory->gates[gate] != US_GATE_OPENABLE)
            continue;
        if (plan->stroll) {
            plan->length = i + 1;
            return false;
        }
        while (beyond + 1 < plan->length && memory->flags[floors[beyond + 1]] & US_MEMORY_KNOWN &&
               memory->locks[floors[beyond]] == gate + 1)
            beyond++;
        bool known = memory->flags[floors[beyond]] & US_MEMORY_KNOWN &&
                     !(plan->teleports && beyond == plan->length - 1);
        us_devices_set_out(&mind->errands.devices, gate, floors[known ? beyond : i]);
        return true;
    }
    return false;
}

/* The loop ends, as each turn uses up one of a gate's few attempts. */
us_plan us_mind_plan(us_mind *mind, const us_explore_observation *now, int *floors) {
    us_plan plan;
    do
        plan = choose(mind, now, floors);
    while (turns_to_a_gate(mind, &plan, floors));
    return plan;
}
