#include "lab/playtest/edits/variant.h"

#include "lab/levels/edits/edited.h"
#include "runtime/playtest/stages.h"

#include <stdlib.h>

static bool begin(us_variant *v, const us_batch *batch, const us_batch_level *original,
                  uint64_t seed, us_error *error) {
    v->entry = (us_level_entry){.name = original->entry->name,
                                .source = original->entry->source,
                                .level = v->level,
                                .rules = original->entry->rules};
    v->batch =
        (us_batch){.options = {.call.work = batch->options.call.work,
                               .seed = seed,
                               .runs = US_MAX(batch->options.runs, original->result->runs_played)},
                   .lineup = batch->lineup,
                   .levels = &v->played,
                   .level_count = 1};
    us_playtest *test = us_playtest_open(v->level, &v->entry.rules, error);
    if (!test)
        return false;
    v->played = (us_batch_level){.entry = &v->entry,
                                 .map = {.level = v->level},
                                 .reached = &test->reach.floor,
                                 .test = test,
                                 .result = us_playtest_result(test)};
    return us_playtest_begin(test, &batch->lineup, seed, v->batch.options.runs, error);
}

us_variant *us_variant_create(const us_batch *batch, const us_batch_level *original,
                              const us_level *level, const us_level_edit *edit, uint64_t seed,
                              us_error *error) {
    us_variant *v = us_alloc(1, sizeof *v, error);
    if (v && (v->level = us_level_edited(level, edit, error)) &&
        begin(v, batch, original, seed, error))
        return v;
    us_variant_free(v);
    return NULL;
}

void us_variant_free(us_variant *v) {
    if (!v)
        return;
    us_playtest_free(v->played.test);
    us_level_free(v->level);
    us_pool_free(&v->batch.inputs.pool);
    free(v);
}
