/* Alpha-beta with iterative deepening. Moves are made and taken back on one pitch, so the search
 * allocates nothing. Goalies are part of the rules, and add no level to the tree. */
#include "runtime/games/soccer/evaluation.h"
#include "runtime/games/soccer/players.h"

#include <assert.h>

typedef struct search {
    us_pitch *pitch;
    int left; /* Positions; below 0 the search is abandoned. */
    /* The move that was last best at each turn ahead, which is tried first. */
    int killers[US_DEEPEST_SEARCH];
} search;

/* The value to the side whose turn it is. Its best move is left in `killers`. */
static int negamax(search *s, int ply, int depth, int alpha, int beta) {
    assert(depth >= 1 && ply + depth <= US_DEEPEST_SEARCH);
    us_pitch *pitch = s->pitch;
    const us_pitch_state before = pitch->now;
    us_soccer_place *mover = us_pitch_mover(pitch), from = *mover;
    int move = s->killers[ply];
    for (int i = 0; i < US_SOCCER_MOVES; i++, move = move + 1 < US_SOCCER_MOVES ? move + 1 : 0) {
        if (move != US_SOCCER_STAY && !us_pitch_allows(pitch, from, move))
            continue;
        if (--s->left < 0)
            break;
        int scorer = us_pitch_play(pitch, move);
        int value = scorer >= 0  ? (scorer == before.side ? 1 : -1) * (US_GOAL_VALUE - ply)
                    : depth == 1 ? (before.side ? -1 : 1) * us_pitch_value(pitch)
                                 : -negamax(s, ply + 1, depth - 1, -beta, -alpha);
        pitch->now = before;
        *mover = from;
        if (value > alpha && s->left >= 0) {
            alpha = value;
            s->killers[ply] = move;
        }
        if (alpha >= beta)
            break;
    }
    return alpha;
}

us_search_result us_search_moves(us_pitch *pitch, int nodes, int deepest, us_random *random) {
    nodes = US_MAX(nodes, US_SOCCER_MOVES);
    search s = {pitch, nodes, {us_random_below(random, US_SOCCER_MOVES)}};
    us_search_result result = {0};
    while (result.depth < US_MIN(deepest, US_DEEPEST_SEARCH) &&
           abs(result.value) < US_GOAL_VALUE / 2) {
        int value = negamax(&s, 0, result.depth + 1, -2 * US_GOAL_VALUE, 2 * US_GOAL_VALUE);
        /* A search that was cut short began with the last one's best move, so what it prefers is
         * better still. */
        result.move = s.killers[0];
        if (s.left < 0)
            break;
        result.value = value;
        result.depth++;
    }
    result.positions = nodes - US_MAX(s.left, 0);
    return result;
}
