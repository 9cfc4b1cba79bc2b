/* A level of a batch with an edit made, played by the same bots. */
#pragma once

#include "lab/levels/edits/edit.h"
#include "lab/playtest/batch.h"

typedef struct us_variant {
    us_batch batch; /* Of this one level, for us_batch_play_more(). It borrows all else. */
    us_batch_level played;
    us_level_entry entry;
    us_level *level;
} us_variant;

/* With room for as many runs as `original` is to have, on the same seeds unless `seed` is another.
 * The batch must outlive it. The edit is to `level`, which is the original's or an earlier
 * variant's. NULL on failure. */
us_variant *us_variant_create(const us_batch *batch, const us_batch_level *original,
                              const us_level *level, const us_level_edit *edit, uint64_t seed,
                              us_error *error);
/* Takes NULL. */
void us_variant_free(us_variant *variant);

static inline bool us_batch_is_played(const us_batch *batch) {
    return batch->levels->result->runs_played >= batch->options.runs;
}
