/* understudy league: its steps in order, and its two folders. */
#include "lab/command/command.h"
#include "lab/league/shards.h"
#include "lab/match/setup.h"
#include "lab/page/words.h"
#include "lab/platform/machine.h"
#include "lab/platform/tree.h"
#include "lab/shards/copy.h"
#include "lab/text/settings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { CROSS_FILE = US_TABLE_FILE + 1 };

static bool set_scene(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    const us_game_entry *entry = us_game_called(options->game, error);
    if (!entry || entry->seats != 2)
        return entry && US_FAIL(error, "--game: %s is not a game for two", options->game);
    return (l->scene = us_scene_load(options->game, NULL, options->rules, &options->call.work,
                                     error)) != NULL;
}

static bool set_terms(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    const us_game_entry *entry = us_game_called(options->game, error);
    us_setup setup = {0};
    bool ok = us_scene_setup(l->scene, &setup, error);
    /* Only what differs from the defaults, so that a rule added in a later release changes no
     * terms. */
    us_text *terms = &l->terms_text;
    us_text_print(terms, "%s %d;seed %llu;", options->game, entry->revision,
                  (unsigned long long)l->seed);
    if (ok)
        us_settings_put_changes(terms, setup.game->rules, setup.rules);
    us_text_put(terms, ";");
    us_settings_put_changes(terms, &us_limit_fields, &options->sandbox.limits);
    l->terms = (int64_t)us_span_hash(us_span_of(us_text_string(terms)), 0);
    ok = ok && us_text_check(terms, error);
    us_setup_free(&setup);
    return ok;
}

static bool name_folders(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    char whole[US_PATH_SIZE];
    l->private_folder = options->private_folder;
    if (!options->call.output || l->private_folder || options->shard.count)
        return true;
    us_span site = us_span_of(options->call.output);
    while (site.length > 1 && site.bytes[site.length - 1] == '/')
        site.length--;
    if (site.bytes[site.length - 1] == '.' && us_real_path(options->call.output, whole))
        site = us_span_of(whole);
    char *name = US_NEW(&l->pool, char, site.length + sizeof "-private", error);
    l->private_folder = name;
    return name && snprintf(name, site.length + sizeof "-private", "%.*s-private", (int)site.length,
                            site.bytes) > 0;
}

static bool check_unpublished(const us_league *l, const char *path, us_error *error) {
    const char *site = l->options->call.output;
    return !us_lies_within(path, site) ||
           US_FAIL(error, "%s lies within %s, and would be published with it; keep them apart",
                   path, site);
}

/* A merge works in a copy, and it is the originals that matter. Shards have real names. */
static bool check_merge_unpublished(us_league *l, us_error *error) {
    const us_merger *m = l->options->call.merge;
    const char *path;
    bool ok = true;
    for (size_t i = 0; ok && i < m->count; i++)
        ok = (path = us_merger_outside(m, m->shards[i].path, &l->pool, error)) &&
             check_unpublished(l, path, error);
    const char *named[] = {l->options->call.arguments.items[0], l->options->aliases};
    for (int i = 0; ok && i < US_COUNT(named) && named[i]; i++)
        ok = (path = us_merger_original(m, named[i], &l->pool, error)) &&
             (!us_exists(path) || check_unpublished(l, path, error));
    return ok;
}

static bool check_not_private(us_league *l, us_error *error) {
    const char *database = us_join_path(l->options->call.output, "league.db", &l->pool, error);
    return database && (!us_is_file(database) || check_unpublished(l, database, error));
}

static bool open_site(us_league *l, us_error *error) {
    static const char *const names[] = {"index.html", "summary.json", "standings.csv",
                                        "cross.html"};
    const us_league_options *options = l->options;
    const char *inputs[] = {options->rules ? options->rules : "",
                            options->aliases ? options->aliases : ""};
    l->results.output.no_ledger = true;
    return check_not_private(l, error) &&
           us_output_open(&l->results.output, options->call.command, options->call.output, names,
                          US_COUNT(names),
                          options->call.merge ? options->call.merge->originals
                                              : (us_paths){inputs, 2},
                          error) &&
           check_unpublished(l, options->call.arguments.items[0], error) &&
           check_unpublished(l, l->private_folder, error) &&
           (!us_is_file(inputs[1]) || check_unpublished(l, inputs[1], error)) &&
           (!options->call.merge || check_merge_unpublished(l, error)) &&
           us_result_folder_check(options->call.output, "players", error) &&
           us_result_folder_check(options->call.output, "replays", error);
}

/* With a new database, a site that showed aliases would show real names. */
static bool check_new_league(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    const char *page = us_join_path(options->call.output, "cross.html", &l->pool, error);
    if (page && us_is_file(page))
        return US_FAIL(error,
                       "%s is a league's site, and %s has no database; give its --private DIR, "
                       "or remove the site to start afresh",
                       options->call.output, l->private_folder);
    return page && (!options->call.merge ||
                    !json_is_true(json_object_get(us_merger_fact(options->call.merge, "facts"),
                                                  "recalled")) ||
                    US_FAIL(error,
                            "the shards read a league's database, and %s has none; give merge that "
                            "folder as --private DIR",
                            l->private_folder));
}

static bool open_private(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    const char *folder = l->private_folder,
               *database = folder ? us_join_path(folder, "league.db", &l->pool, error) : NULL;
    if (!database)
        return !folder;
    if (us_league_only_reads(l))
        return !us_is_file(database) ||
               us_league_store_open_to_read(&l->store, database, &options->call.work, error);
    if (!options->check && !us_is_file(database) && !check_new_league(l, error))
        return false;
    bool fresh = !us_is_folder(folder);
    if (!us_make_folder(folder, error))
        return false;
    us_lock_result result = fresh && !us_make_folder_private(folder)
                                ? US_LOCK_FAILED
                                : us_lock_folder(&l->lock, folder);
    if (result == US_LOCK_FAILED)
        return US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be opened: %s", folder,
                          strerror(errno));
    if (result == US_LOCK_BUSY)
        return US_FAIL_AS(error, US_ERROR_SYSTEM,
                          "%s: another league is running there; wait for it, or stop it", folder);
    l->made_private = fresh;
    return options->check || (us_league_store_open(&l->store, database, US_STORE_CREATE, error) &&
                              us_league_read_aliases(l, error));
}

static bool open_grade_book(const us_league *l, us_output *output, us_error *error) {
    return us_output_open(output, l->options->call.command, l->private_folder,
                          (const char *const[]){"standings.csv"}, 1, (us_paths){0}, error);
}

/* So that what would stop the results is known before the night, and not after it. */
static bool try_outputs(us_league *l, us_error *error) {
    if (l->options->check)
        return !l->private_folder || us_result_folder_check(l->private_folder, "checks", error);
    if (us_league_only_reads(l))
        return true;
    us_output book = {0};
    bool ok = open_site(l, error) && open_grade_book(l, &book, error) &&
              us_result_folder_check(l->private_folder, "feedback", error);
    us_output_close(&book);
    us_output_close(&l->results.output);
    return ok;
}

static bool write_grade_book(const us_league *l, us_error *error) {
    us_output output = {.work = &l->options->call.work};
    us_text text = {0};
    us_league_put_standings(l, &text, true);
    bool ok = open_grade_book(l, &output, error) && us_output_write(&output, 0, &text, error) &&
              us_output_commit(&output, error);
    us_output_close(&output);
    us_text_free(&text);
    return ok;
}

static bool publish(us_league *l, us_error *error) {
    us_result_folder folders[2] = {{0}};
    us_league_conclude(l);
    us_league_put_ladder(l);
    us_league_put_standings(l, &l->results.files[US_TABLE_FILE], false);
    us_league_put_cross_table(l, &l->results.files[CROSS_FILE]);
    us_results_answer(&l->results,
                      "Not for the site: %s has the feedback for each author, and the grade book.",
                      l->private_folder);
    bool ok = write_grade_book(l, error) && us_league_write_feedback(l, "feedback", error) &&
              open_site(l, error) &&
              us_result_folder_open(&folders[0], l->options->call.output, "players", error) &&
              us_result_folder_open(&folders[1], l->options->call.output, "replays", error) &&
              us_league_write_bot_pages(l, &folders[0], &folders[1], error) &&
              us_result_folder_commit(&folders[1], error) &&
              us_result_folder_commit(&folders[0], error) && us_results_deliver(&l->results, error);
    us_result_folder_close(&folders[0]);
    us_result_folder_close(&folders[1]);
    return ok;
}

static bool report_estimate(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    const char *schedule = us_schedule_names[l->schedule.kind];
    us_text_print(&l->results.files[US_TABLE_FILE],
                  "schedule,rounds,matches,seconds\n%s,%d,%d,%.1f\n", schedule, l->schedule.rounds,
                  l->expected, l->estimate);
    us_results_summarise(&l->results, json_pack("{ss si si so}", "schedule", schedule, "rounds",
                                                l->schedule.rounds, "matches", l->expected,
                                                "estimated_seconds", us_json_number(l->estimate)));
    return options->call.format == US_AS_TEXT ||
           us_print(options->call.results,
                    &l->results.files[options->call.format == US_AS_CSV ? US_TABLE_FILE
                                                                        : US_SUMMARY_FILE],
                    error);
}

static bool admit(us_league *l, us_error *error) {
    return us_league_find_secret(l, error) && set_terms(l, error) &&
           (l->options->check || us_league_only_reads(l) || us_league_name(l, error)) &&
           us_league_admit(l, error);
}

/* Models and built-in bots need none. */
static bool open_sandbox(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    const char *secrets[] = {options->call.arguments.items[0], l->private_folder};
    l->sandbox = (us_sandbox){.limits = options->sandbox.limits, .work = &l->work};
    for (int i = 0; i < l->member_count; i++)
        if (l->externals[i].path)
            return us_sandbox_open(&l->sandbox, &options->sandbox,
                                   (us_paths){secrets, l->member_count > 1 ? 1 + !!secrets[1] : 0},
                                   &l->work, error);
    return true;
}

static bool enter_bots(us_league *l, us_error *error) {
    return us_league_list(l, error) && open_sandbox(l, error) && try_outputs(l, error) &&
           open_private(l, error) &&
           us_external_bots_prepare(l->externals, l->member_count, &l->sandbox, error) &&
           admit(l, error) && us_league_try(l, error);
}

static bool enter_from_shards(us_league *l, us_error *error) {
    return us_league_take_members(l, error) && try_outputs(l, error) && open_private(l, error) &&
           admit(l, error);
}

static bool run(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    if (!set_scene(l, error) || !name_folders(l, error) ||
        !(options->call.merge ? enter_from_shards : enter_bots)(l, error))
        return false;
    if (options->check)
        return us_league_report_check(l, error);
    if (!us_league_recall(l, error) || !us_league_foresee(l, error))
        return false;
    if (options->dry_run)
        return report_estimate(l, error);
    if (options->shard.count)
        return us_league_open_shard(l, error) && us_league_play(l, error) &&
               us_shard_run_deliver(&l->shard_run, error);
    return (!options->call.merge || us_league_check_shards(l, error)) && us_league_play(l, error) &&
           us_league_keep_standings(l, error) && publish(l, error);
}

static bool run_league(const void *given, us_error *error) {
    us_league_options own = *(const us_league_options *)given, *options = &own;
    own.schedule_given = us_call_has(&own.call, "schedule");
    own.seed_given = us_call_has(&own.call, "seed");
    us_league l = {.options = options,
                   .work = options->call.work,
                   .began = us_machine_seconds(),

                   .results.call = &options->call};
    l.work.threads = US_CLAMP(l.work.threads, 1, us_machine_cores());
    bool ok = run(&l, error);
    if (!ok && l.played > 0 && !options->shard.count && !us_work_may_go_on(&l.work, NULL))
        us_error_set_as(error, US_ERROR_STOPPED,
                        "stopped after %s, which are kept; the same command goes on from there",
                        us_counted(l.played, "match").text);
    for (int i = 0; i < l.member_count; i++) {
        us_match_result_free(&l.members[i].trial);
        json_decref(l.members[i].history);
    }
    us_external_bots_free(l.externals, l.member_count);
    us_fixtures_free(&l.fixtures);
    us_shard_run_close(&l.shard_run);
    us_results_close(&l.results);
    us_store_close(&l.store);
    us_sandbox_close(&l.sandbox);
    if (!ok && error->kind != US_ERROR_CHECK && l.made_private && l.played == 0)
        us_tree_remove(l.private_folder);
    us_unlock_folder(&l.lock);
    us_text_free(&l.terms_text);
    json_decref(l.given_aliases);
    json_decref(l.scene);
    us_pool_free(&l.pool);
    return ok;
}

const us_command us_league_command = {
    .name = "league",
    .argument = "BOTS_DIR",
    .summary = "Have a class's bots play each other, and publish the ladder",
    .details =
        "Each folder, zip or .model in BOTS_DIR is a bot. -o DIR gets a site: index.html, a page "
        "a\n"
        "bot, replays and standings.csv, with aliases for names. DIR-private gets league.db, "
        "feedback\n"
        "for each author, and standings.csv with real names. Run again, it plays only what it has "
        "not\n"
        "played. A new league draws a secret seed, unless --seed gives one.",
    .options = us_league_option_table,
    .size = sizeof(us_league_options),
    .fill_defaults = us_league_fill_defaults,
    .check = us_league_check_options,
    .drops_warnings = true,
    .run = run_league,
};
