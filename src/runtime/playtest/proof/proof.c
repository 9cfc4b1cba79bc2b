#include "runtime/playtest/proof/proof.h"

#include "runtime/playtest/proof/excess.h"
#include "runtime/playtest/proof/shortest.h"
#include "runtime/playtest/proof/sprints.h"
#include "runtime/playtest/proof/things.h"
#include "runtime/playtest/proof/traps.h"
#include "runtime/playtest/proof/way.h"

#include <stdlib.h>
#include <string.h>

/* Each search may take so many steps, and so many more for each place, up to the most. */
enum { BASE_STEPS = 10000000, STEPS_A_PLACE = 200, MOST_STEPS = 60000000 };

/* Up to so many places, each is a block. A larger level is cut into about so many blocks. */
enum { MOST_EXACT = 10000, USUAL_BLOCKS = 1000, FEWEST_BLOCKS = 100 };

enum { MOST_PLACES = 20000000 };

/* So many hazards are gone round in turn, if the way would not survive them. */
enum { MOST_DETOURS = 3 };

/* What is being proved. */
typedef struct task {
    const us_level *level;
    const us_explore_rules *rules;
    double effort;
    bool *shunned; /* By mechanism: the hazards that are gone round. */
    us_shortest shortest;
    us_pool *pool;
    us_error *error;
} task;

/* With walls on the cells that it must avoid. NULL on failure. */
static const us_level *level_to_search(const us_level *level, us_pool *pool, us_error *error) {
    if (!level->avoided)
        return level;
    size_t size = us_grid_size(&level->grid);
    us_level *own = us_pool_copy(pool, level, 1, sizeof *level, error);
    if (!own || !(own->grid.open = us_pool_copy(pool, level->grid.open, size, 1, error)) ||
        (level->walls_before && !(own->walls_before = US_NEW(pool, int32_t, size, error))))
        return NULL;
    for (int floor = 1; floor < (int)size; floor++) {
        us_cell cell = us_grid_cell(&own->grid, floor);
        if (own->grid.open[floor] && floor != own->start_floor)
            own->grid.open[floor] = !level->avoided[cell.y * own->grid.width + cell.x];
    }
    if (own->walls_before)
        us_level_sum_walls(own);
    return own;
}

/* Each target may double the states in which the shortest way is sought, and so halves the blocks.
 */
static int side_of_blocks(const us_board *b) {
    int targets = US_MIN(b->places.level->of_kind[US_FIND_TARGET], 30);
    double affordable = (double)b->steps / (double)((int64_t)US_STEPS_A_LABEL << targets);
    if (b->places.count <= MOST_EXACT && (b->places.count <= affordable || b->puzzle.timed_count))
        return 1;
    return (int)ceil(sqrt(b->places.count / US_CLAMP(affordable / 2, FEWEST_BLOCKS, USUAL_BLOCKS)));
}

/* Leaves the prover with no board if the level is too large. */
static bool lay_board(us_prover *prover, const task *t) {
    const us_level *level = t->level;
    const us_explore_rules *rules = t->rules;
    us_pool *pool = t->pool;
    us_error *error = t->error;
    prover->board = NULL;
    us_budget budget = {MOST_STEPS, false, error};
    if (us_grid_size(&level->grid) * (us_explore_is_wide(level, rules) ? 4 : 1) > MOST_PLACES)
        return true;
    us_board *b = US_NEW(pool, us_board, 1, error);
    if (!b || !us_puzzle_create(&b->puzzle, level, rules, t->shunned, pool, error) ||
        !us_places_create(&b->places, level, rules, &b->puzzle, pool, &budget))
        return false;
    if (budget.left < 0 || !b->places.start)
        return true;
    int count = b->places.count;
    b->steps =
        (int64_t)(t->effort * US_MIN(BASE_STEPS + (double)STEPS_A_PLACE * count, MOST_STEPS));
    b->fine = us_graph_of(&b->places);
    prover->board = b;
    if (!us_graph_coarsen(&b->blocks, &b->fine, side_of_blocks(b), pool, error) ||
        !us_graph_coarsen(&b->areas, &b->blocks, 0, pool, error))
        return false;
    b->sprints = b->areas;
    budget.left = b->steps;
    return !b->puzzle.timed_count || us_sprints_create(&b->sprints, &b->areas, pool, &budget);
}

static bool find_way(const us_board *board, us_shortest *shortest, us_proof *proof, us_pool *pool,
                     us_error *error) {
    us_budget budget = {board->steps, false, error};
    proof->completable = us_decide(board, (us_rule_range){0}, &budget);
    if (budget.failed ||
        (proof->completable != US_PROVED_NO && !us_find_shortest(board, shortest, error)))
        return false;
    assert(!proof->completable || !shortest->exists || proof->completable == shortest->exists);
    proof->completable = shortest->exists ? shortest->exists : proof->completable;
    if (shortest->exists != US_PROVED_YES)
        return true;
    us_proof_way *way = US_NEW(pool, us_proof_way, 1, error);
    proof->is_shortest = shortest->is_proved && !board->puzzle.long_timer;
    return (proof->way = way) &&
           us_tell_way(way, board, &shortest->path, (us_telling){.touches = shortest->touches},
                       pool, error);
}

static bool tell_excess(us_proof *proof, const task *t, us_excess excess, bool is_hazard) {
    us_words name = excess.target >= 0 ? us_target_name(t->level, excess.target)
                                       : us_mechanism_name(t->level, excess.mechanism);
    us_words doubt =
        us_phrase(is_hazard ? "the straightest way over %.200s takes more health than a player has"
                  : excess.target >= 0 ? "a timer runs out while %.200s is collected"
                                       : "a timer runs out in the fight with %.200s",
                  name.text);
    return proof->doubt ||
           (proof->doubt = us_pool_string(t->pool, doubt.text, strlen(doubt.text), t->error));
}

/* A hazard that a way does not survive might be crossed elsewhere, so to go round it proves only
 * that there is a way. */
static bool find_playable_way(us_prover *prover, task *t) {
    us_proof *proof = &prover->proof;
    for (int detours = 0; detours <= MOST_DETOURS; detours++) {
        us_excess excess = {-1, -1};
        if (!lay_board(prover, t) ||
            (prover->board && !find_way(prover->board, &t->shortest, proof, t->pool, t->error)) ||
            (proof->way && !us_find_excess(prover->board, &t->shortest.path, &excess, t->error)))
            return false;
        if (excess.mechanism < 0 && excess.target < 0)
            break;
        bool is_hazard =
            excess.target < 0 && t->level->logic.mechanisms[excess.mechanism].kind == US_HAZARD;
        proof->way = NULL;
        free(t->shortest.path.of);
        t->shortest = (us_shortest){0};
        if (!tell_excess(proof, t, excess, is_hazard))
            return false;
        if (!is_hazard)
            break;
        t->shunned[excess.mechanism] = true;
    }
    proof->completable = proof->doubt && !proof->way ? US_UNDECIDED : proof->completable;
    return true;
}

static bool find_traps(const us_board *board, const task *t, const int *needed, int needed_count,
                       us_proof *proof) {
    us_traps traps;
    bool ok = us_find_traps(board, &traps, t->error);
    us_proof_way *ways = ok ? US_NEW(t->pool, us_proof_way, traps.count, t->error) : NULL;
    ok = (proof->traps = ways) != NULL;
    for (int i = 0; ok && i < traps.count; i++)
        ok = us_tell_way(&ways[proof->trap_count++], board, &traps.paths[i],
                         (us_telling){false, true, traps.in_reach[i], needed, needed_count},
                         t->pool, t->error);
    proof->all_traps = traps.is_whole;
    us_traps_free(&traps);
    return ok;
}

static bool list_findings(us_prover *prover, const task *t) {
    us_proof *proof = &prover->proof;
    int count = 0, *needed = US_NEW(t->pool, int, prover->board->puzzle.rule_count, t->error);
    return needed &&
           (!proof->way ||
            us_list_fired(prover->board, &t->shortest.path, needed, &count, t->error)) &&
           us_list_things(prover, needed, count, t->pool, t->error) &&
           (proof->completable != US_PROVED_YES || proof->doubt ||
            find_traps(prover->board, t, needed, count, proof));
}

bool us_prove(us_prover *prover, const us_level *level, const us_explore_rules *rules,
              double effort, us_pool *pool, us_error *error) {
    *prover = (us_prover){{.unknowns = level->unknowns, .unknown_count = level->unknown_count},
                          .board = NULL};
    us_proof *proof = &prover->proof;
    task t = {level_to_search(level, pool, error),
              rules,
              effort,
              US_NEW(pool, bool, level->logic.mechanism_count, error),
              .pool = pool,
              .error = error};
    bool ok = t.level && t.shunned && find_playable_way(prover, &t) &&
              (!prover->board || list_findings(prover, &t));
    free(t.shortest.path.of);
    prover->has_no_way = proof->completable == US_PROVED_NO;
    prover->board = proof->doubt ? NULL : prover->board;
    /* A way that was found stays one. All else could change with what was not understood. */
    if (level->unknown_count > 0 || proof->doubt) {
        proof->completable = prover->has_no_way ? US_UNDECIDED : proof->completable;
        proof->is_shortest = proof->all_traps = proof->all_unreachable = proof->all_skippable =
            false;
    }
    return ok;
}
