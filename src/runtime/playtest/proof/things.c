#include "runtime/playtest/proof/things.h"

#include "runtime/playtest/proof/solver.h"
#include "runtime/playtest/proof/tracking.h"
#include "runtime/playtest/proof/way.h"
#include "runtime/world/logic/placing.h"

#include <string.h>

/* Things are numbered with the level's targets first, and then its mechanisms. */
typedef struct lister {
    const us_board *board;
    const us_level *level;
    const us_graph *graph;
    bool *nodes, *reached; /* Which of the graph's, and which things, a player can get to. */
    bool *used;            /* By rule: whether it works on the way that finishes. */
    us_budget budget;
    us_pool *pool;
} lister;

static us_proof_answer solve(const us_graph *graph, us_timing timing, us_rule_range skipped,
                             us_budget *budget) {
    us_solver *solver =
        us_solver_create(graph, (us_stance){.timing = timing, .skipped = skipped}, false, budget);
    us_proof_answer verdict = solver ? us_solve_level(solver) : US_UNDECIDED;
    us_solver_free(solver);
    return verdict;
}

us_proof_answer us_decide(const us_board *b, us_rule_range skipped, us_budget *budget) {
    us_proof_answer verdict = solve(&b->areas, US_HURRIED, skipped, budget);
    if (!b->puzzle.timed_count || verdict != US_PROVED_YES ||
        solve(&b->sprints, US_CLOCKED, skipped, budget) == US_PROVED_YES)
        return verdict;
    return b->blocks.is_exact && !b->puzzle.long_timer
               ? solve(&b->blocks, US_CLOCKED, skipped, budget)
               : US_UNDECIDED;
}

static bool roam(lister *l, const us_graph *graph, us_timing timing) {
    l->graph = graph;
    l->budget.left = l->board->steps / 4;
    us_solver *solver = us_solver_create(graph, (us_stance){.timing = timing}, false, &l->budget);
    bool whole = solver && us_solver_roam(solver, l->nodes);
    us_solver_free(solver);
    return whole;
}

static bool is_beyond(void *context, int place) {
    const lister *l = context;
    return !l->nodes[us_node_at(l->graph, place)];
}

static int count_reached(lister *l) {
    const us_places *places = &l->board->places;
    int targets = l->level->target_count, count = 0;
    memset(l->reached, 0, (size_t)(targets + l->level->logic.mechanism_count) * sizeof *l->reached);
    for (int i = 0; i < targets; i++)
        l->reached[i] = !us_places_in_reach(places, i, is_beyond, l);
    for (int place = 1; l->level->zones.first && place < l->board->fine.size; place++) {
        if (!places->grid.open[place] || is_beyond(l, place))
            continue;
        us_zone_range here = us_zones_on(&l->level->zones, us_place_floor(places, place));
        for (const uint16_t *m = here.first; m != here.end; m++)
            l->reached[targets + *m] = true;
    }
    for (int i = 0; i < targets + l->level->logic.mechanism_count; i++)
        count += l->reached[i];
    return count;
}

/* Returns whether all that it takes to be reached surely can be. */
static bool find_reached(lister *l) {
    const us_board *b = l->board;
    bool timed = b->puzzle.timed_count > 0;

    int surely = timed && roam(l, &b->sprints, US_CLOCKED) ? count_reached(l) : -1;
    bool whole = roam(l, &b->areas, US_HURRIED);
    if (count_reached(l) == surely || (whole && !timed))
        return true;
    whole = timed && b->blocks.is_exact && !b->puzzle.long_timer && roam(l, &b->blocks, US_CLOCKED);
    if (whole)
        count_reached(l);
    return whole;
}

static us_proof_thing thing_of(lister *l, int index) {
    const us_level *level = l->level;
    int own = index - level->target_count;
    us_words name = own < 0 ? us_target_name(level, index) : us_mechanism_name(level, own);
    us_vec3 at =
        own < 0 ? us_target_place(level, &level->targets[index]) : us_mechanism_place(level, own);
    const char *kept = us_pool_string(l->pool, name.text, strlen(name.text), l->budget.error);
    l->budget.failed |= !kept;
    return (us_proof_thing){kept, us_flat(at), at.z};
}

bool us_list_fired(const us_board *board, const us_moves *way, int *rules, int *count,
                   us_error *error) {
    us_pool pool = {0};
    us_audit audit;
    bool *listed = US_NEW(&pool, bool, board->puzzle.rule_count, error),
         ok = listed && us_audit_start(&audit, &board->puzzle, &pool, error);
    if (ok)
        us_audit_begin(&audit, &board->fine, (us_stance){0});
    for (size_t i = 0; ok; us_audit_move(&audit, &way->of[i++])) {
        for (const int *rule = audit.referee.fired;
             rule < audit.referee.fired + audit.referee.fired_count; rule++)
            if (!listed[*rule])
                listed[rules[(*count)++] = *rule] = true;
        if (i == way->count || us_audit_is_finished(&audit))
            break;
    }
    us_pool_free(&pool);
    return ok;
}

/* A reader may need several mechanisms for one switch. They follow each other, and have its name
 * and its box. Returns the number of the next thing that is not one of them. */
static int past_twins(const us_level *level, int index) {
    int first = index - level->target_count, next = first + 1;
    const us_mechanism *all = level->logic.mechanisms;
    for (; first >= 0 && next < level->logic.mechanism_count; next++) {
        bool same = all[next].kind == all[first].kind && all[next].name && all[first].name &&
                    strcmp(all[next].name, all[first].name) == 0;
        for (int axis = 0; axis < 3; axis++)
            same = same && all[next].low[axis] == all[first].low[axis] &&
                   all[next].high[axis] == all[first].high[axis];
        if (!same)
            break;
    }
    return level->target_count + next;
}

static us_proof_answer can_skip(lister *l, int first, int end) {
    const us_puzzle *p = &l->board->puzzle;
    us_rule_range rules = {0};
    bool used = false;
    for (int i = first; i < end; i++) {
        int own = i - l->level->target_count,
            rule = own < 0 ? p->rule_of_target[i] : p->rule_of_mechanism[own];
        if (rule < 0)
            continue;
        rules = (us_rule_range){rules.first ? rules.first : &p->rules[rule], &p->rules[rule + 1]};
        used |= l->used[rule];
    }
    return used ? us_decide(l->board, rules, &l->budget) : US_PROVED_YES;
}

static void list_all(lister *l, us_proof *proof, us_proof_thing *beyond, us_proof_thing *spare) {
    const us_level *level = l->level;
    l->budget.left = l->board->steps;
    for (int i = 0, end; i < level->target_count + level->logic.mechanism_count; i = end) {
        int own = i - level->target_count, kind = own < 0 ? -1 : level->logic.mechanisms[own].kind;
        bool reached = false;
        end = past_twins(level, i);
        for (int twin = i; twin < end; twin++)
            reached |= l->reached[twin];
        if (!reached && (own < 0 || kind == US_SWITCH || kind == US_PLATE ||
                         kind == US_CHECKPOINT || kind == US_SECRET))
            beyond[proof->unreachable_count++] = thing_of(l, i);
        if (!proof->way || !reached ||
            !(own < 0 ? level->targets[i].kind == US_FIND_KEY : kind == US_SWITCH))
            continue;
        us_proof_answer without = can_skip(l, i, end);
        proof->all_skippable &= without != US_UNDECIDED;
        if (without == US_PROVED_YES)
            spare[proof->skippable_count++] = thing_of(l, i);
    }
}

bool us_list_things(us_prover *prover, const int *used, int used_count, us_pool *pool,
                    us_error *error) {
    const us_board *board = prover->board;
    us_proof *proof = &prover->proof;
    us_pool scratch = {0};
    lister l = {board, board->places.level, .budget.error = error, .pool = pool};
    int count = l.level->target_count + l.level->logic.mechanism_count;
    us_proof_thing *beyond = US_NEW(pool, us_proof_thing, count, error),
                   *spare = US_NEW(pool, us_proof_thing, count, error);
    bool ok = (proof->unreachable = beyond) && (proof->skippable = spare) &&
              (l.nodes = US_NEW(&scratch, bool, US_MAX(board->blocks.size, board->sprints.size),
                                error)) &&
              (prover->reached = l.reached = US_NEW(pool, bool, count, error)) &&
              (l.used = US_NEW(&scratch, bool, board->puzzle.rule_count, error));
    for (int i = 0; ok && i < used_count; i++)
        l.used[used[i]] = true;
    if (ok) {
        proof->all_unreachable = find_reached(&l);
        proof->all_skippable = proof->way != NULL;
        list_all(&l, proof, beyond, spare);
    }
    us_pool_free(&scratch);
    return ok && !l.budget.failed;
}
