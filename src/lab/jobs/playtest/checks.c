/* --require: which checks a playtest has, how they come out, and how that is told. */
#include "lab/jobs/playtest/playtest.h"
#include "lab/report/words.h"

static void add_failure(us_playtest *playtest, const char *text, const us_site *site) {
    playtest->checks[playtest->check_count++] = (us_check){.text = text, .site = site};
}

/* Whatever was required, it was of a level that can be finished. Of two versions, only the new one
 * is checked. */
bool us_playtest_list_checks(us_playtest *playtest, us_error *error) {
    us_paths texts = playtest->request.requirements;
    playtest->checks = US_NEW(&playtest->material.pool, us_check,
                              (texts.count + (size_t)1) * playtest->material.named_count, error);
    if (!playtest->checks || texts.count == 0)
        return playtest->checks != NULL;
    for (const us_level_result *level = playtest->levels + playtest->request.versions;
         level < playtest->levels + playtest->level_count; level++) {
        if (!us_level_can_be_finished(level))
            add_failure(playtest, "can be finished", level->site);
        for (int i = 0; i < texts.count; i++) {
            us_check *check = &playtest->checks[playtest->check_count++];
            *check = (us_check){.text = texts.items[i], .site = level->site, .level = level};
            if (!us_requirement_parse(check->text, level->site->level, &check->requirement, error))
                return US_FAIL_AT(error, "%s", level->site->source);
        }
    }
    for (int i = 0; i < playtest->unplayed_count; i++)
        add_failure(playtest, "can be played", playtest->unplayed[i].site);
    return true;
}

bool us_playtest_judge(us_playtest *playtest, const us_level_result *level) {
    bool close = false;
    for (us_check *check = playtest->checks; check < playtest->checks + playtest->check_count;
         check++) {
        /* One that is settled stays so, whatever runs the others need. */
        if (check->level != level || (check->runs > 0 && !check->result.close))
            continue;
        check->result = us_requirement_judge(&check->requirement, level->bots, &level->census);
        check->runs = level->census.runs;
        close |= check->result.close;
    }
    return close && us_level_can_be_finished(level);
}

/* "on museum, where it is 0.925 after 3,200 runs". */
static void put_outcome(us_text *out, const us_playtest *playtest, const us_check *check) {
    us_text_put(out, "on ");
    us_text_put_printable(out, check->site->name);
    if (!check->level)
        return;
    int target = check->requirement.target, runs = check->runs;
    if (target >= 0 && playtest->renumbered)
        us_text_print(out, ", of %s", us_target_words(check->site->level, target).text);
    us_text_put(out, isinf(check->result.value) ? ", where it is never reached" : ", where it is ");
    if (isfinite(check->result.value))
        us_text_number(out, check->result.value, check->result.close ? 4 : 3);
    if (runs > playtest->request.runs)
        us_text_print(out, " after %s", us_counted(runs, "run").text);
    us_text_put(out, check->result.close ? " (too close to call)" : "");
}

void us_playtest_put_checks(us_text *out, const us_playtest *playtest) {
    us_text outcome = {0};
    for (const us_check *check = playtest->checks; check < playtest->checks + playtest->check_count;
         check++) {
        us_text_clear(&outcome);
        put_outcome(&outcome, playtest, check);
        us_markup(out,
                  "<p class=\"note\"><span class=\"badge %s\">%s</span> <code>%s</code> %s.</p>",
                  check->result.met ? "good" : "bad", check->result.met ? "met" : "failed",
                  check->text, us_text_string(&outcome));
        out->failed |= outcome.failed;
    }
    us_text_free(&outcome);
}

void us_playtest_put_passes(us_text *out, const us_playtest *playtest) {
    const us_check *end = playtest->checks + playtest->check_count;
    for (const us_check *check = playtest->checks; check < end; check++)
        if (!check->result.met)
            return;
    us_text_put(out, playtest->check_count > 0 ? "\nEvery check passed.\n" : "");
    for (const us_check *check = playtest->checks; check < end; check++)
        if (check->result.close) {
            us_text_print(out, "Only just: %s ", check->text);
            put_outcome(out, playtest, check);
            us_text_put(out, ".\n");
        }
}

int us_playtest_failures(const us_playtest *playtest, us_error *message) {
    us_text text = {0};
    int count = 0;
    for (const us_check *check = playtest->checks; check < playtest->checks + playtest->check_count;
         check++) {
        if (check->result.met)
            continue;
        us_text_print(&text, check->level ? "%s%s " : "%s\"%s\" ",
                      count++ ? "; " : "failed: ", check->text);
        put_outcome(&text, playtest, check);
    }
    us_error_set(message, "%s", us_text_string(&text));
    us_text_free(&text);
    return count;
}

json_t *us_playtest_checks_json(const us_playtest *playtest) {
    json_t *list = json_array();
    for (const us_check *check = playtest->checks; check < playtest->checks + playtest->check_count;
         check++)
        list = us_json_push(
            list, json_pack("{ss ss so sb si sb}", "check", check->text, "level", check->site->name,
                            "value", us_json_number(check->result.value), "met", check->result.met,
                            "runs", check->runs, "too_close", check->result.close));
    return list;
}
