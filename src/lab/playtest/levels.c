/* What can be told of a playtest's levels before any bot plays them. */
#include "lab/playtest/playtest.h"
#include "runtime/playtest/warnings.h"

/* A level that nobody can finish is still played, as bots show how players would fare there. */
static bool survey(us_playtest *playtest, us_level_result *level, us_error *error) {
    const us_level_entry *entry = level->entry;
    us_pool *pool = &playtest->inputs.pool;
    return us_reach_find(&level->reach, entry->level, &entry->rules, 0, pool, error) &&
           (level->tiling =
                us_tiling_create(entry->level, &entry->rules, &level->reach, pool, error));
}

/* One that cannot be started fails alone too, unless nothing would be left to report. */
static bool set_aside(us_playtest *playtest, const us_level_entry *entry, us_error *error) {
    if (playtest->options.input.versions ||
        playtest->unplayed_count + 1 == playtest->inputs.named_count)
        return US_FAIL_AT(error, "%s", entry->source);
    us_unplayed *unplayed = &playtest->unplayed[playtest->unplayed_count++];
    unplayed->entry = entry;
    us_error_set(&unplayed->cause, "was not played, as %s", error->message);
    us_error_spell(&unplayed->cause, playtest->options.call.work.spelling);
    return true;
}

bool us_playtest_survey(us_playtest *playtest, us_error *error) {
    us_inputs *m = &playtest->inputs;
    playtest->levels = US_NEW(&m->pool, us_level_result, m->named_count, error);
    playtest->unplayed = US_NEW(&m->pool, us_unplayed, m->named_count, error);
    bool ok = playtest->levels && playtest->unplayed;
    for (int i = m->named_count; ok && i < m->dataset.level_count; i++)
        ok = us_level_entry_check_way(&m->dataset.levels[i], error);
    for (int i = 0; ok && i < m->named_count; i++) {
        const us_level_entry *entry = &m->dataset.levels[i];
        /* Bots that cannot get through say nothing of people who could, on another version. */
        if (entry->count > 0 && !us_level_entry_check_way(entry, NULL)) {
            us_warn(&playtest->options.call.work,
                    "%s: its recorded runs are left out, as bots cannot finish it", entry->source);
            us_inputs_drop_runs(m, i);
        }
        if (!us_level_entry_can_start(entry, error)) {
            ok = set_aside(playtest, entry, error);
            continue;
        }
        us_level_result *level = &playtest->levels[playtest->level_count++];
        *level = (us_level_result){.entry = entry, .map = {entry->level, i}};
        ok = survey(playtest, level, error) &&
             us_work_may_go_on(&playtest->options.call.work, error);
    }
    return ok;
}

bool us_level_can_be_finished(const us_level_result *level) {
    return us_explore_obstacle(level->entry->level, level->reach.targets) < 0;
}

double us_level_cut_off(const us_level_result *level) {
    return 1 - (double)level->reach.floor_count / level->entry->level->floor_count;
}

/* What a reader's warning says of a level; NULL if it is about something else. */
static const char *said_of(const us_playtest *playtest, const us_level_result *level,
                           const char *warning) {
    const char *rest = us_warning_about(warning, level->entry->source);
    return rest ? rest
                : us_warning_about(warning, playtest->inputs.level_files[level->map.id].path);
}

/* They come level by level, so each search goes on from where the last one ended. */
static void sort_warnings(us_playtest *playtest) {
    const us_warnings *given = playtest->options.call.work.kept;
    int count = playtest->level_count, last = 0;
    for (size_t i = 0; i < given->count; i++) {
        const char *said = NULL;
        for (int tried = 0;
             tried < count && !(said = said_of(playtest, &playtest->levels[last], given->of[i]));
             tried++)
            last = (last + 1) % count;
        us_put_warning(said ? &playtest->levels[last].warnings : &playtest->warnings,
                       &playtest->options.call, said ? said : given->of[i]);
    }
}

static const char *other_settings(const us_playtest *playtest) {
    const us_level_entry *levels = playtest->inputs.dataset.levels;
    const us_level_file *files = playtest->inputs.level_files;
    const us_fields *rules = us_explore()->rules;
    if (us_fields_hash(rules, &levels[0].rules) != us_fields_hash(rules, &levels[1].rules))
        return "The two versions have different rules in their NAME.level.json, so changes may "
               "come "
               "from those and not from the edit.";
    if (!files[0].beside.path != !files[1].beside.path)
        return "Only one of the two versions has a NAME.level.json, so changes may come from that "
               "and not from the edit.";
    return NULL;
}

static bool warn_of_level(us_playtest *playtest, us_level_result *level, us_error *error) {
    const us_level_entry *entry = level->entry;
    us_level_warnings found;
    if (!us_level_warnings_of(entry->level, &entry->rules, level->reach.targets, &found,
                              &playtest->inputs.pool, error))
        return false;
    if (playtest->options.input.versions && level > playtest->levels && other_settings(playtest))
        found.of[found.count++] = other_settings(playtest);
    for (int i = 0; i < found.count; i++) {
        bool fails = i == 0 && !us_level_can_be_finished(level);
        if (fails)
            us_alert(&playtest->options.call.work, entry->source, found.of[i]);
        else
            us_warn(&playtest->options.call.work, "%s: %s", entry->source, found.of[i]);
        us_put_warning(fails ? &level->fault : &level->warnings, &playtest->options.call,
                       found.of[i]);
    }
    return true;
}

bool us_playtest_warn(us_playtest *playtest, us_error *error) {
    sort_warnings(playtest);
    for (int i = 0; i < playtest->level_count; i++)
        if (!warn_of_level(playtest, &playtest->levels[i], error))
            return false;
    for (const us_unplayed *u = playtest->unplayed;
         u < playtest->unplayed + playtest->unplayed_count; u++) {
        us_alert(&playtest->options.call.work, u->entry->source, u->cause.message);
        us_text_put_printable(&playtest->warnings, us_file_name(u->entry->source));
        us_text_print(&playtest->warnings, ": %s\n", u->cause.message);
    }
    return true;
}
