/* From moves on the places to a way as users are told it. */
#pragma once

#include "runtime/playtest/proof/board.h"
#include "runtime/playtest/words.h"
#include "understudy/proof.h"

/* The designer's name, or else as "key 2" or "switch 3". */
us_words us_target_name(const us_level *level, int index);
us_words us_mechanism_name(const us_level *level, int index);

typedef struct us_telling {
    bool touches; /* As in a us_stance. */
    bool is_trap; /* The last move is told, whatever it is. */
    /* For a trap: by rule, what can still be got to in it; and the rules of the way to finish. */
    const bool *in_reach;
    const int *needed;
    int needed_count;
} us_telling;

bool us_tell_way(us_proof_way *way, const us_board *board, const us_moves *path, us_telling telling,
                 us_pool *pool, us_error *error);
