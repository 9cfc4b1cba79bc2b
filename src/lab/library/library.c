/* The lab's public functions. */
#include "lab/platform/machine.h"
#include "lab/playtest/options.h"
#include "understudy/lab.h"

#include "lab/command/command.h"
#include "lab/dataset/cast_file.h"
#include "lab/levels/file.h"
#include "lab/platform/plain_locale.h"
#include "lab/text/settings.h"
#include "runtime/base/field.h"
#include "runtime/playtest/settings.h"

#include <string.h>

static bool check_path(const char *path, us_error *error) {
    return (path && *path) || US_FAIL(error, "a path is empty");
}

static bool keep_warnings(us_level *level, const us_warnings *given, us_error *error) {
    level->warnings = US_NEW(&level->pool, const char *, given->count, error);
    for (size_t i = 0; level->warnings && i < given->count; i++) {
        const char *kept = us_pool_string(&level->pool, given->of[i], strlen(given->of[i]), error);
        if (!kept)
            return false;
        level->warnings[level->warning_count++] = kept;
    }
    return level->warnings != NULL;
}

static us_level *read_level(const char *path, us_error *error) {
    us_warnings given = {0};
    us_level *level = us_level_of_file(path, &(us_work){.kept = &given}, error);
    if (level && !keep_warnings(level, &given, error)) {
        us_level_free(level);
        level = NULL;
    }
    us_warnings_free(&given);
    return level;
}

const char *us_level_warning(const us_level *level, int32_t index) {
    return level && index >= 0 && index < level->warning_count ? level->warnings[index] : NULL;
}

us_level *us_level_read(const char *path, us_error *error) {
    us_error cause;
    error = error ? error : &cause;
    void *before = us_locale_make_plain();
    us_level *level = check_path(path, error) ? read_level(path, error) : NULL;
    us_locale_restore(before);
    if (!level && error->kind == US_ERROR_CHOICE) {
        us_error asked = *error;
        us_error_set_as(
            error, asked.kind,
            "%.900s. From C, keep such choices in a NAME.level.json, which \"understudy "
            "level\" writes",
            asked.message);
    }
    if (!level)
        us_error_spell(error, NULL);
    return level;
}

static bool read_rules(const char *path, us_explore_rules *rules, us_error *error) {
    us_level_file file;
    bool ok = us_level_file_read(&file, path, &(us_level_reading){0}, &(us_work){0}, error);
    json_t *stated = ok ? json_object_get(file.choices.json, "rules") : NULL;
    ok = ok && (!stated || us_settings_from_json(&file.beside, stated, us_explore()->rules, "rule",
                                                 rules, error));
    us_level_file_free(&file);
    return ok;
}

bool us_level_read_rules(const char *path, us_explore_rules *rules, us_error *error) {
    us_error cause;
    us_explore_rules read;
    void *before = us_locale_make_plain();
    bool ok = check_path(path, &cause) &&
              us_sized_take(us_explore()->rules, rules, &read, &cause) &&
              read_rules(path, &read, &cause);
    us_locale_restore(before);
    if (!ok)
        return US_FAIL_AS(error, cause.kind, "%s",
                          us_spelled(&(us_work){0}, cause.message).message);
    /* The caller's struct may be from an earlier release, and shorter. */
    read.size = rules->size;
    memcpy(rules, &read, read.size);
    return true;
}

bool us_cast_read(us_cast *cast, const char *path, us_error *error) {
    us_error cause;
    error = error ? error : &cause;
    us_cast read = *cast;
    void *before = us_locale_make_plain();
    bool ok = check_path(path, error) && us_cast_file_read(path, &read, error);
    us_locale_restore(before);
    if (ok)
        *cast = read;
    return ok;
}

bool us_playtest_run(const char *level, const char *folder, const us_playtest_settings *settings,
                     us_error *error) {
    us_error cause;
    us_playtest_settings own;
    if (!check_path(level, error) || !check_path(folder, error) ||
        !us_playtest_settings_take(settings, &own, error))
        return false;
    if (own.game_rules || own.parallel_for || own.should_stop || own.on_run)
        return US_FAIL_AS(error, US_ERROR_UNSUPPORTED,
                          "game_rules, parallel_for, should_stop and on_run are for "
                          "us_playtest_create(); us_playtest_run() takes its rules from a file");
    us_word paths[] = {{.value = level, .may_be_path = true},
                       {"cast", own.cast, own.cast != NULL, false},
                       {"rules", own.rules, own.rules != NULL, false}};
    us_playtest_options options = {
        .call = {.command = us_playtest_command.name,
                 .arguments = {&level, 1},
                 .output = folder,
                 .work.threads =
                     own.threads ? own.threads : US_MIN(us_machine_cores(), US_MOST_THREADS),
                 .work.spelling = &us_as_flags, /* So that the report is the command's own. */
                 .words = paths,
                 .word_count = US_COUNT(paths)},
        .input = {.cast = own.cast, .rules = own.rules},
        .styles.seed = own.seed,
        .runs = own.runs};
    us_warnings given = {0};
    options.call.work.kept = &given;
    void *before = us_locale_make_plain();
    bool ok = us_playtest_command.run(&options, &cause);
    us_locale_restore(before);
    for (size_t i = 0; own.warn && i < given.count; i++)
        own.warn(own.context, given.of[i]);
    us_warnings_free(&given);
    if (!ok && error) {
        *error = cause;
        us_error_spell(error, NULL);
    }
    return ok;
}
