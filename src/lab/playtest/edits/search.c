#include "lab/playtest/edits/search.h"

#include "lab/playtest/compare/comparison.h"
#include "lab/playtest/steps.h"

enum { SCREENING_RUNS = 32, MOST_CONFIRMED = 2 };

static bool is_screening(const us_edit_search *s) {
    return s->screened < s->ideas.count;
}

/* To let players skip a key or a switch is to undo the design. A proof that now stops short could
 * hide any of these. */
static bool does_harm(const us_playtest_summary *old, const us_playtest_summary *new) {
    const us_proof *before = old->proof, *after = new->proof;
    return (old->can_be_finished && !new->can_be_finished) ||
           after->trap_count > before->trap_count ||
           after->skippable_count > before->skippable_count ||
           after->unreachable_count > before->unreachable_count ||
           after->all_traps < before->all_traps || after->all_skippable < before->all_skippable ||
           after->all_unreachable < before->all_unreachable;
}

static void end_turn(us_edit_search *s, double mean_time) {
    s->mean_times[s->current] = mean_time;
    s->confirmed += !is_screening(s);
    s->screened += is_screening(s);
    us_variant_free(s->variant);
    s->variant = NULL;
}

/* An idea that the level cannot take, as a switch is in the way, only drops out. */
static bool begin_turn(us_edit_search *s, const us_batch *batch, us_batch_level *level,
                       us_error *error) {
    s->current = is_screening(s) ? s->screened : 0;
    for (int i = 0; !is_screening(s) && i < s->ideas.count; i++)
        s->current = s->mean_times[i] < s->mean_times[s->current] ? i : s->current;
    level->suggestion.done =
        !is_screening(s) &&
        (s->ideas.count == 0 || s->confirmed == MOST_CONFIRMED || isinf(s->mean_times[s->current]));
    if (level->suggestion.done)
        return true;
    s->variant = us_variant_create(batch, level, level->entry->level, &s->ideas.of[s->current].edit,
                                   batch->options.seed + is_screening(s), error);
    if (!s->variant && error->kind != US_ERROR_INPUT)
        return false;
    if (!s->variant || does_harm(level->result, s->variant->played.result))
        end_turn(s, INFINITY);
    else if (is_screening(s))
        s->variant->batch.options.runs = US_MIN(s->variant->batch.options.runs, SCREENING_RUNS);
    return true;
}

static bool has_changed(const us_change *change, int sign) {
    return change->real && sign * (change->value[US_AFTER] - change->value[US_BEFORE]) > 0;
}

static bool judge(us_edit_search *s, us_batch_level *level, us_error *error) {
    us_pool pool = {0};
    us_comparison c = {.levels = (us_batch_level[]){*level, s->variant->played}};
    bool ok = us_comparison_match(&c, &pool, error) && us_comparison_measure(&c, &pool, error);
    if (ok && has_changed(&c.changes[US_CHANGE_TIME], -1) &&
        !has_changed(&c.changes[US_CHANGE_FINISHED], -1)) {
        level->suggestion.idea = s->ideas.of[s->current];
        level->suggestion.helps = true;
        level->suggestion.done = true;
        us_comparison_put_answers(&level->suggestion.changes, &c);
    }
    us_pool_free(&pool);
    end_turn(s, INFINITY);
    return ok && us_text_check(&level->suggestion.changes, error);
}

bool us_edit_search_step(us_edit_search *s, const us_batch *batch, us_batch_level *level, int runs,
                         us_error *error) {
    if (s->ideas.count == 0 && !us_find_ideas(level->result, &s->ideas, error))
        return false;
    if (!s->variant)
        return begin_turn(s, batch, level, error);
    if (!us_batch_is_played(&s->variant->batch))
        return us_batch_play_more(&s->variant->batch, runs, error);
    if (!is_screening(s))
        return judge(s, level, error);
    level->suggestion.tried++;
    end_turn(s, s->variant->played.result->figures->finish.mean);
    return true;
}

bool us_batch_suggest(us_batch *batch, us_error *error) {
    bool ok = true;
    for (us_batch_level *level = batch->levels; ok && level < batch->levels + batch->level_count;
         level++) {
        us_edit_search search = {0};
        while (ok && level->result->finding_count > 0 && !level->suggestion.done)
            ok = us_edit_search_step(&search, batch, level, US_MOST_RUNS, error);
        us_variant_free(search.variant);
    }
    return ok;
}
