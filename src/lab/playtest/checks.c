#include "lab/playtest/checks.h"

#include "lab/page/words.h"
#include "lab/playtest/trends.h"

/* While a check is too close to call, the runs on its level are doubled, up to so many. */
enum { MOST_RUNS_FOR_A_CHECK = 3200 };

static void add_failure(us_batch *batch, const char *text, const us_level_entry *entry) {
    batch->checks[batch->check_count++] = (us_check){.text = text, .entry = entry};
}

/* A check may be of a target that some levels lack, and fails on those. If all do, it is a slip. */
static bool add_checks(us_batch *batch, const us_batch_level *level, bool is_checked, bool *apt,
                       us_error *error) {
    us_paths texts = batch->options.requirements;
    const us_batch_level *last = batch->levels + batch->level_count - 1;
    for (int i = 0; i < texts.count; i++) {
        us_requirement requirement = {0};
        bool fits = us_requirement_parse(texts.items[i], level->entry->level, &requirement, error);
        apt[i] |= fits;
        if (!apt[i] && level == last)
            return US_FAIL_AT(error, "%s", level->entry->source);
        if (!is_checked)
            continue;
        batch->checks[batch->check_count++] = (us_check){.text = texts.items[i],
                                                         .entry = level->entry,
                                                         .level = fits ? level : NULL,
                                                         .requirement = requirement,
                                                         .lacks_target = !fits};
    }
    return true;
}

/* Whatever was required, it was of a level that can be finished. */
bool us_batch_list_checks(us_batch *batch, int first, us_error *error) {
    us_pool *pool = &batch->inputs.pool;
    size_t count = batch->options.requirements.count;
    bool *apt = US_NEW(pool, bool, count, error);
    batch->checks = US_NEW(pool, us_check, (count + 1) * batch->inputs.named_count, error);
    bool ok = apt && batch->checks;
    for (int i = 0; ok && count > 0 && i < batch->level_count; i++) {
        const us_batch_level *level = &batch->levels[i];
        if (i >= first && !level->result->can_be_finished)
            add_failure(batch, "can be finished", level->entry);
        ok = add_checks(batch, level, i >= first, apt, error);
    }
    for (int i = 0; ok && count > 0 && i < batch->unplayed_count; i++)
        add_failure(batch, "can be played", batch->unplayed[i].entry);
    return ok;
}

int us_batch_most_runs(const us_batch *batch) {
    int asked = batch->options.runs;
    return batch->check_count > 0 ? US_MAX(asked, MOST_RUNS_FOR_A_CHECK) : asked;
}

bool us_batch_judge(us_batch *batch, const us_batch_level *level) {
    bool close = false;
    for (us_check *check = batch->checks; check < batch->checks + batch->check_count; check++) {
        /* One that is settled stays so, whatever runs the others need. */
        if (check->level != level || (check->runs > 0 && !check->result.close))
            continue;
        check->result = us_requirement_judge(&check->requirement, level->test);
        check->runs = level->result->runs_played;
        close |= check->result.close;
    }
    return close && level->result->can_be_finished;
}

void us_batch_put_outcome(us_text *out, const us_batch *batch, const us_check *check) {
    us_text_put(out, "on ");
    us_text_put_printable(out, check->entry->name);
    us_text_put(out, check->lacks_target ? ", which has no such target" : "");
    if (!check->level)
        return;
    int target = check->requirement.target, runs = check->runs;
    if (target >= 0 && check->renumbered)
        us_text_print(out, ", of %s", us_target_words(check->entry->level, target).text);
    us_text_put(out, isinf(check->result.value) ? ", where it is never reached" : ", where it is ");
    if (isfinite(check->result.value))
        us_text_number(out, check->result.value, check->result.close ? 4 : 3);
    if (runs > batch->options.runs)
        us_text_print(out, " after %s", us_counted(runs, "run").text);
    us_text_put(out, check->result.close ? " (too close to call)" : "");
    us_text_put(out, check->result.unproved ? " (not proved)" : "");
}

bool us_batch_level_fails(const us_batch *batch, const us_batch_level *level) {
    for (const us_check *check = batch->checks; check < batch->checks + batch->check_count; check++)
        if (check->entry == level->entry && !check->result.met)
            return true;
    return us_level_trend(level) == US_WORSE;
}

void us_batch_put_passes(us_text *out, const us_batch *batch) {
    const us_check *end = batch->checks + batch->check_count;
    for (const us_check *check = batch->checks; check < end; check++)
        if (!check->result.met)
            return;
    us_text_put(out, batch->check_count > 0 ? "\nEvery check passed.\n" : "");
    for (const us_check *check = batch->checks; check < end; check++)
        if (check->result.close) {
            us_text_print(out, "Only just: %s ", check->text);
            us_batch_put_outcome(out, batch, check);
            us_text_put(out, ".\n");
        }
}

bool us_batch_passes(const us_batch *batch, us_error *error) {
    us_text text = {0};
    int count = 0;
    for (const us_check *check = batch->checks; check < batch->checks + batch->check_count;
         check++) {
        if (check->result.met)
            continue;
        us_text_print(&text, check->level ? "%s%s " : "%s\"%s\" ",
                      count++ ? "; " : "failed: ", check->text);
        us_batch_put_outcome(&text, batch, check);
    }
    for (const us_batch_level *level = batch->levels; level < batch->levels + batch->level_count;
         level++) {
        if (us_level_trend(level) != US_WORSE)
            continue;
        us_text_put(&text,
                    count++ ? "; against the baseline on " : "failed: against the baseline on ");
        us_text_put_printable(&text, level->entry->name);
        us_text_put(&text, ", ");
        us_put_level_shifts(&text, level, US_WORSE);
    }
    bool ok = count == 0 || US_FAIL_AS(error, US_ERROR_CHECK, "%s", us_text_string(&text));
    us_text_free(&text);
    return ok;
}

json_t *us_batch_checks_json(const us_batch *batch) {
    json_t *list = json_array();
    for (const us_check *check = batch->checks; check < batch->checks + batch->check_count; check++)
        list = us_json_push(
            list,
            json_pack("{ss ss so sb si sb}", "check", check->text, "level", check->entry->name,
                      "value", us_json_number(check->lacks_target ? NAN : check->result.value),
                      "met", check->result.met, "runs", check->runs, "too_close",
                      check->result.close));
    return list;
}
