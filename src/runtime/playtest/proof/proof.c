#include "runtime/playtest/proof/proof.h"

#include "runtime/playtest/proof/shortest.h"
#include "runtime/playtest/proof/sprints.h"
#include "runtime/playtest/proof/things.h"
#include "runtime/playtest/proof/traps.h"
#include "runtime/playtest/proof/way.h"

#include <stdlib.h>

/* Each search may take so many steps, and so many more for each place, up to the most. */
enum { BASE_STEPS = 10000000, STEPS_A_PLACE = 200, MOST_STEPS = 60000000 };

/* Up to so many places, each is a block. A larger level is cut into about so many blocks. */
enum { MOST_EXACT = 10000, USUAL_BLOCKS = 1000, FEWEST_BLOCKS = 100 };

enum { MOST_PLACES = 20000000 };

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
static bool lay_board(us_prover *prover, const us_level *level, const us_explore_rules *rules,
                      double effort, us_pool *pool, us_error *error) {
    us_budget budget = {MOST_STEPS, false, error};
    if (us_grid_size(&level->grid) * (us_explore_is_wide(level, rules) ? 4 : 1) > MOST_PLACES)
        return true;
    us_board *b = US_NEW(pool, us_board, 1, error);
    if (!b || !us_puzzle_create(&b->puzzle, level, rules, pool, error) ||
        !us_places_create(&b->places, level, rules, &b->puzzle, pool, &budget))
        return false;
    if (budget.left < 0 || !b->places.start)
        return true;
    int count = b->places.count;
    b->steps = (int64_t)(effort * US_MIN(BASE_STEPS + (double)STEPS_A_PLACE * count, MOST_STEPS));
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
    return (proof->way = way) && us_tell_way(way, board, &shortest->path,
                                             (us_telling){shortest->touches, false}, pool, error);
}

static bool find_traps(const us_board *board, us_proof *proof, us_pool *pool, us_error *error) {
    us_traps traps;
    bool ok = us_find_traps(board, &traps, error);
    us_proof_way *ways = ok ? US_NEW(pool, us_proof_way, traps.count, error) : NULL;
    ok = (proof->traps = ways) != NULL;
    for (int i = 0; ok && i < traps.count; i++)
        ok = us_tell_way(&ways[proof->trap_count++], board, &traps.paths[i],
                         (us_telling){.is_trap = true}, pool, error);
    proof->all_traps = traps.is_whole;
    us_traps_free(&traps);
    return ok;
}

bool us_prove(us_prover *prover, const us_level *level, const us_explore_rules *rules,
              double effort, us_pool *pool, us_error *error) {
    *prover = (us_prover){{.unknowns = level->unknowns, .unknown_count = level->unknown_count},
                          .board = NULL};
    us_proof *proof = &prover->proof;
    if (!lay_board(prover, level, rules, effort, pool, error))
        return false;
    if (!prover->board)
        return true;
    us_shortest shortest = {0};
    bool ok =
        find_way(prover->board, &shortest, proof, pool, error) &&
        us_list_things(prover, &shortest.path, pool, error) &&
        (proof->completable != US_PROVED_YES || find_traps(prover->board, proof, pool, error));
    free(shortest.path.of);
    prover->has_no_way = proof->completable == US_PROVED_NO;
    /* A way that was found stays one. All else could change with what was not understood. */
    if (level->unknown_count > 0) {
        proof->completable = prover->has_no_way ? US_UNDECIDED : proof->completable;
        proof->is_shortest = proof->all_traps = proof->all_unreachable = proof->all_skippable =
            false;
    }
    return ok;
}
