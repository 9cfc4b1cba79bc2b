/* A comparison's answers, in sentences. */
#include "lab/check/report.h"
#include "lab/playtest/compare/comparison.h"
#include "lab/playtest/report/report.h"

#include <string.h>

const char *const us_version_labels[2] = {"Old", "New"};

static const us_level *level_of(const us_comparison *c, int version) {
    return c->levels[version].entry->level;
}

us_words us_change_words(const us_comparison *c, const us_change *change) {
    static const char *const names[] = {"Runs that finish",     "Median time",
                                        "Time for nine in ten", "Mean time",
                                        "Distance walked",      "Floor seen"};
    if (change->kind < US_CHANGE_TARGET_TIME)
        return us_words_of(names[change->kind]);
    us_words target = us_target_words(level_of(c, 1), change->target[1]);
    if (change->kind == US_CHANGE_TARGET_FOUND)
        return us_phrase("Runs that find %s", target.text);
    return level_of(c, 1)->targets[change->target[1]].kind == US_FIND_TARGET
               ? us_phrase("Search for %s", target.text)
               : us_phrase("Time to %s, if found", target.text);
}

bool us_change_is_share(const us_change *change) {
    return change->kind == US_CHANGE_FINISHED || change->kind == US_CHANGE_SEEN ||
           change->kind == US_CHANGE_TARGET_FOUND;
}

us_words us_change_amount(const us_comparison *c, const us_change *change, int version) {
    double value = change->value[version];
    if (us_change_is_share(change))
        return us_percent(value);
    return change->kind == US_CHANGE_DISTANCE
               ? us_counted((int)lround(value), us_length_unit(level_of(c, version)))
               : us_duration(value);
}

static void put_change(us_text *out, const us_comparison *c, const us_change *change) {
    const char *lacking = change->kind == US_CHANGE_TARGET_TIME ? "no bot finds it"
                          : change->kind == US_CHANGE_TIME      ? "no bot finishes"
                                                                : "too few finish to have one";
    us_text_print(out, "%s: ", us_change_words(c, change).text);
    if (isinf(change->value[1]))
        us_text_print(out, "it was %s, and now %s", us_change_amount(c, change, 0).text, lacking);
    else if (isinf(change->value[0]))
        us_text_print(out, "it is now %s; in the old version, %s",
                      us_change_amount(c, change, 1).text, lacking);
    else
        us_text_print(out, "%s from %s to %s", change->value[1] > change->value[0] ? "up" : "down",
                      us_change_amount(c, change, 0).text, us_change_amount(c, change, 1).text);
    us_text_put(out, change->cut_short ? " (a run that fails counts as the time limit).\n" : ".\n");
}

static void put_overlay(us_text *out, const us_edit *edit) {
    const us_overlay *a = &edit->overlay;
    const char *way = (a->swap + a->flip_x + a->flip_y) % 2 ? "mirrored"
                      : a->swap || a->flip_x                ? "turned"
                      : a->scale != 1                       ? "drawn to another scale"
                                                            : NULL;
    if (way && a->alike)
        us_text_print(out, "The new version is the old one %s%s.\n", way,
                      edit->edited_area > 0 ? ", and edited" : "");
}

/* Those that only one version has. */
static void put_unpaired(us_text *out, const us_comparison *c, int version) {
    enum { MOST_NAMED = 3 };
    const us_level *level = level_of(c, version);
    const int *partners = c->edit.partners;
    bool paired[US_MOST_TARGETS] = {0};
    for (int i = 0; i < level_of(c, 0)->target_count; i++)
        if (partners[i] >= 0)
            paired[version ? partners[i] : i] = true;
    int count = 0;
    for (int i = 0; i < level->target_count - level->of_kind[US_FIND_PICKUP]; i++)
        if (!paired[i] && count++ < MOST_NAMED)
            us_text_print(out, "%s %s at %s",
                          count > 1 ? ", and"
                          : version ? "The edit adds"
                                    : "The edit removes",
                          us_target_words(level, i).text,
                          us_level_floor_words(level, level->targets[i].floor).text);
    if (count > MOST_NAMED)
        us_text_print(out, ", and %d more", count - MOST_NAMED);
    us_text_put(out, count > 0 ? ".\n" : "");
}

static void put_patch(us_text *out, const us_comparison *c, const char *verb,
                      us_floor_change change, const char *which, const char *more) {
    const us_patch *patch = &c->edit.patches[change];
    const char *unit = level_of(c, US_AFTER)->scene ? "square unit" : "cell";
    if (patch->area > 0)
        us_text_print(out, "The edit %s %s%s of floor that %s, such as at %s.%s\n", verb,
                      patch->area < 1 ? "under " : "",
                      us_counted((int)fmin(fmax(round(patch->area), 1), INT32_MAX), unit).text,
                      which, patch->middle.text, more);
}

/* Only what differs, and is sure to. */
static void put_proofs(us_text *out, const us_comparison *c) {
    const us_proof *old = c->levels[US_BEFORE].result->proof,
                   *new = c->levels[US_AFTER].result->proof;
    if (old->completable && new->completable && old->completable != new->completable)
        us_text_print(out, "The level can %s be finished.\n",
                      new->completable == US_PROVED_YES ? "now" : "no longer");
    if (old->is_shortest && new->is_shortest) {
        us_words before = us_way_length_words(level_of(c, US_BEFORE), old->way),
                 after = us_way_length_words(level_of(c, US_AFTER), new->way);
        if (strcmp(before.text, after.text) != 0)
            us_text_print(out, "The shortest way goes from %s to %s.\n", before.text, after.text);
    }
    us_place_words first = new->trap_count > 0 ? us_way_end_words(level_of(c, US_AFTER), new->traps)
                                               : (us_place_words){""};
    if (new->trap_count > 0 && new->trap_count != old->trap_count)
        us_text_print(out, "The new version has %s, %sat %s. In the old, %d %s found.\n",
                      us_counted(new->trap_count, "trap").text,
                      new->trap_count > 1 ? "the first " : "", first.text, old->trap_count,
                      old->trap_count == 1 ? "was" : "were");
    else if (new->trap_count > 0 &&
             strcmp(first.text, us_way_end_words(level_of(c, US_BEFORE), old->traps).text) != 0)
        us_text_print(out, "There %s still %s, but the way into %s is now at %s.\n",
                      new->trap_count > 1 ? "are" : "is", us_counted(new->trap_count, "trap").text,
                      new->trap_count > 1 ? "the first" : "it", first.text);
    else if (old->trap_count > 0 && new->trap_count == 0 && new->all_traps)
        us_text_print(out, "The old version had %s, and the new has none.\n",
                      us_counted(old->trap_count, "trap").text);
}

void us_comparison_put_answers(us_text *out, const us_comparison *c) {
    static const char less_to_search[] = " With less to search, times may fall for that alone.";
    const us_edit *edit = &c->edit;
    if (!level_of(c, US_AFTER)->scene)
        put_overlay(out, edit);
    const us_batch_level *levels = c->levels;
    if (!edit->overlay.alike && levels[1].result->cut_off > 0)
        us_text_print(
            out, "%s of the new version's floor is cut off from the start, and %s of the old's.\n",
            us_capitalised(us_percent(levels[1].result->cut_off)).text,
            us_percent(levels[0].result->cut_off).text);
    put_patch(out, c, "cuts off", US_SEALED, "could be reached before", less_to_search);
    /* A few cells are a wall that was moved, and no room. */
    if (edit->patches[US_WALLED].area >= edit->least_room)
        put_patch(out, c, level_of(c, US_AFTER)->scene ? "walls over or removes" : "walls over",
                  US_WALLED, "could be reached before",
                  edit->patches[US_SEALED].area > 0 ? "" : less_to_search);
    put_patch(out, c, "adds", US_STRANDED, "cannot be reached", "");
    put_patch(out, c, "opens up", US_OPENED, "was cut off", "");
    put_unpaired(out, c, 0);
    put_unpaired(out, c, 1);
    put_proofs(out, c);
    int real = 0;
    for (const us_change *change = c->changes; change < c->changes + c->count; change++) {
        real += change->real;
        if (change->real)
            put_change(out, c, change);
    }
    if (real < c->count)
        us_text_print(out, "%s figure changes by more than the noise of %s.\n",
                      real ? "No other" : "No",
                      us_counted(c->levels->result->runs_played, "run").text);
}
