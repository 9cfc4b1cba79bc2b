#include "runtime/playtest/findings/trap.h"

#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/proof/solver.h"

#include <stdlib.h>

typedef struct us_stage_of_run {
    float time;
    int area, state;
} stage;

static const us_stance hurried = {.hopeful = true, .timing = US_HURRIED};

bool us_trap_watcher_create(us_trap_watcher *w, const us_prover *prover, us_error *error) {
    const us_proof *proof = &prover->proof;
    *w = (us_trap_watcher){
        .has_no_way = prover->has_no_way, .budget.error = error, .trapped_at = INFINITY};
    if (!prover->board || !us_may_have_traps(prover->board->places.level) ||
        (proof->completable != US_PROVED_YES && !w->has_no_way) ||
        (proof->all_traps && proof->trap_count == 0))
        return true;
    w->board = prover->board;
    return us_table_start(&w->states, w->board->puzzle.state_size, &w->budget) &&
           (w->state = us_alloc(1, w->board->puzzle.state_size, error));
}

void us_trap_watcher_free(us_trap_watcher *w) {
    us_table_free(&w->states);
    free(w->stages.of);
    free(w->state);
}

static int state_of(us_trap_watcher *w, const us_visit *visit) {
    const us_puzzle *p = &w->board->puzzle;
    for (int i = 1; i < p->variable_count; i++) {
        const us_variable *v = &p->variables[i];
        if (v->counter >= 0)
            w->state[i] = (uint16_t)US_MIN(visit->workings.counters[v->counter], v->top);
        if (v->timer)
            w->state[v->timer] = visit->workings.due[v->counter] > 0;
    }
    for (const us_rule *r = p->rules; r < p->rules + p->rule_count; r++) {
        if (r->flag && r->mechanism >= 0)
            w->state[r->flag] = visit->workings.worked[r->mechanism] > 0;
        else if (r->flag)
            w->state[r->flag] = visit->found_at[r->target] >= 0;
        else if (r->target >= 0 && r->target < visit->level.of_kind[US_FIND_TARGET])
            w->state[r->changes->variable] = visit->found_at[r->target] >= 0;
    }
    if (p->checkpoint)
        w->state[p->checkpoint] = US_ANY_VALUE;
    return us_table_add(&w->states, w->state);
}

void us_trap_watcher_tick(us_trap_watcher *w, const us_explore_match *match) {
    const us_visit *visit = &match->visit;
    const us_terrain_body *body = &visit->terrain.body;
    int place = !w->board
                    ? 0
                    : us_place_under(&w->board->places, body->link ? body->link->to : body->floor,
                                     us_flat(body->position));
    if (!place)
        return;
    const stage *last = w->stages.count ? &w->stages.of[w->stages.count - 1] : NULL;
    bool changed = !last || w->work_count != visit->workings.work_count ||
                   w->finds != us_visit_finds(visit) || w->next_due != visit->workings.next_due;
    stage now = {(float)(match->state.ticks * match->tick), us_node_at(&w->board->areas, place),
                 changed ? state_of(w, visit) : last->state};
    w->work_count = visit->workings.work_count;
    w->finds = us_visit_finds(visit);
    w->next_due = visit->workings.next_due;
    if (now.area && (!last || now.area != last->area || now.state != last->state))
        US_PUSH(&w->budget, w->stages, now);
}

/* The floor of the mechanism that did harm at a stage; 0 if none did. */
static int floor_of_harm(const us_trap_watcher *w, const stage *at) {
    const us_puzzle *p = &w->board->puzzle;
    const us_site *site = us_node_site(&w->board->areas, at->area);
    const uint16_t *before = us_table_record(&w->states, at[-1].state),
                   *after = us_table_record(&w->states, at->state);
    for (int i = 0; i < site->count; i++) {
        const us_rule *rule = &p->rules[site->marks[i] / 2];
        for (int c = 0; rule->mechanism >= 0 && c < rule->change_count; c++) {
            int v = rule->changes[c].variable;
            if (before[v] != after[v] && !us_is_helpful(&p->variables[v]))
                return w->board->places.level->zones.floors[rule->mechanism];
        }
    }
    return 0;
}

/* The floor nearest to the middle of all that is left to a player, so that all who end there name
 * the same. */
static int middle_of(const us_board *board, const bool *areas) {
    const us_places *places = &board->places;
    us_vec3 middle = {0, 0, 0};
    int count = 0, best = 0;
    for (int place = 1; place < board->fine.size; place++)
        if (areas[us_node_at(&board->areas, place)])
            middle = us_add3(middle, us_scale3(us_subtract3(us_place_point(places, place), middle),
                                               1 / (float)++count));
    float least = INFINITY;
    for (int place = 1; place < board->fine.size; place++) {
        float distance = areas[us_node_at(&board->areas, place)]
                             ? us_distance3(us_place_point(places, place), middle)
                             : INFINITY;
        best = distance < least ? place : best;
        least = US_MIN(distance, least);
    }
    return us_place_floor(places, best);
}

static void stamp_trap(us_trap_watcher *w, us_prospect *prospect, us_run_events *events,
                       const stage *entry) {
    const us_tiling *tiling = events->tiling;
    int floor = floor_of_harm(w, entry);
    if (!floor) {
        us_prospect_from(prospect, entry->area, us_table_record(&w->states, entry->state), hurried);
        floor = middle_of(w->board, prospect->reached);
    }
    for (int slot = us_event_slot(tiling, US_EVENT_TURNED_BACK, 0);
         slot < us_event_slot(tiling, US_EVENT_THROUGH_GAP, 0); slot++)
        events->when[slot] = events->when[slot] < entry->time ? events->when[slot] : INFINITY;
    w->trapped_at = entry->time;
    events->when[us_event_slot(tiling, US_EVENT_TRAPPED, us_tile_of(tiling, floor))] = entry->time;
}

/* Where nobody can finish, all are trapped from the start. What helps a designer there is the place
 * at which that becomes plain. */
static bool is_trapped(us_trap_watcher *w, us_solver *solver, us_prospect *prospect, size_t index) {
    const stage *at = &w->stages.of[index];
    const uint16_t *values = us_table_record(&w->states, at->state);
    w->budget.left = w->board->steps / 100;
    return w->has_no_way ? !us_prospect_from(prospect, at->area, values, hurried) && !prospect->died
                         : us_solve(solver, at->area, values, w->budget.left) == US_PROVED_NO;
}

bool us_note_trap(us_trap_watcher *w, us_run_events *events) {
    if (w->stages.count < 2 || w->budget.failed)
        return !w->budget.failed;
    us_pool pool = {0};
    us_prospect prospect;
    us_solver *solver = us_solver_create(&w->board->areas, hurried, true, &w->budget);
    size_t sound = 0, caught = w->stages.count - 1;
    bool ok = solver && us_prospect_start(&prospect, &w->board->areas, &pool, &w->budget);
    if (ok && is_trapped(w, solver, &prospect, caught) && !is_trapped(w, solver, &prospect, 0)) {
        for (size_t middle; (middle = (sound + caught) / 2) > sound;)
            *(is_trapped(w, solver, &prospect, middle) ? &caught : &sound) = middle;
        stamp_trap(w, &prospect, events, &w->stages.of[caught]);
    }
    us_solver_free(solver);
    us_pool_free(&pool);
    return ok && !w->budget.failed;
}
