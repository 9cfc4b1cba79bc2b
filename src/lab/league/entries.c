/* Who is in the league. */
#include "lab/league/league.h"
#include "lab/programs/submission.h"
#include "runtime/base/sort.h"
#include "runtime/match/roster.h"

#include <string.h>

static bool is_model(const char *path) {
    return us_has_extension(path, ".model") && us_is_file(path);
}

static bool has_entry(const char *folder, us_pool *pool) {
    const char *run = us_join_path(folder, "run", pool, NULL),
               *build = us_join_path(folder, "build", pool, NULL);
    return run && build && (us_is_file(run) || us_is_file(build));
}

/* A student's stray file does not make the class's folder one bot. `found` are its folders, and its
 * files. */
static bool is_one_bot(const char *folder, const us_paths *found, bool checking, us_pool *pool) {
    int others = 0, packed = found[0].count;
    for (int i = 0; i < found[0].count; i++)
        others += has_entry(found[0].items[i], pool);
    for (int i = 0; i < found[1].count; i++) {
        others += us_is_submission(found[1].items[i]);
        packed += us_is_submission(found[1].items[i]) || is_model(found[1].items[i]);
    }
    return (others < 2 && has_entry(folder, pool)) ||
           (checking && packed == 0 && found[1].count > 0);
}

static const us_member *find_member(const us_league *l, const char *name) {
    for (int i = 0; i < l->member_count; i++)
        if (strcmp(l->members[i].name, name) == 0)
            return &l->members[i];
    return NULL;
}

/* A name that is taken gets a number. NULL on failure. */
static us_member *add_member(us_league *l, const char *wanted, const char *path, us_error *error) {
    char name[512];
    snprintf(name, sizeof name, "%.400s", wanted);
    for (int number = 2; find_member(l, name); number++)
        snprintf(name, sizeof name, "%.400s (%d)", wanted, number);
    if (strcmp(name, wanted) != 0)
        us_warn(&l->work, "%s: another bot has its name, so it goes by \"%s\"",
                path ? path : US_PARAM "with", name);
    us_member *member = &l->members[l->member_count];
    l->externals[l->member_count].path = path;
    *member = (us_member){.name = us_pool_string(&l->pool, name, strlen(name), error),
                          .external = &l->externals[l->member_count]};
    l->member_count += member->name != NULL;
    return member->name ? member : NULL;
}

/* Its version is of its settings, and of a model's bytes. */
static bool try_bot(const us_league *l, us_member *member, const char *bot, us_error *error) {
    us_match_spec plan;
    us_text settings = {0};
    member->bot = bot;
    member->external->path = NULL;
    bool ok = us_league_plan(l, (const us_member *[]){member, member}, 0, &plan, error);
    us_json_write(&settings, json_incref(json_object_get(plan.scene, "bots")), false);
    member->external->digest = us_span_hash(us_span_of(us_text_string(&settings)), 0);
    json_decref((json_t *)plan.scene);
    us_text_free(&settings);
    return ok;
}

static bool add_submission(us_league *l, const char *path, us_error *error) {
    const char *name =
        is_model(path) ? us_file_stem(path, (const char *const[]){".model", NULL}, &l->pool, error)
                       : us_submission_name(path, &l->pool, error);
    us_member *member = name ? add_member(l, name, path, error) : NULL;
    if (!member)
        return false;
    member->handed_in = true;
    member->external->unfit =
        is_model(path) && !try_bot(l, member, path, &member->external->problem);
    return true;
}

/* Other archives and bare programs are entered too, so that their authors are told. */
static bool is_handed_in(const us_league *l, const char *path) {
    const char *dot = strrchr(path, '.'), *output = l->options->call.output;
    if (us_is_folder(path))
        return strcmp(strrchr(path, '/'), "/__MACOSX") != 0 &&
               !(output && us_lies_within(output, path)) &&
               !(l->private_folder && us_lies_within(l->private_folder, path));
    if (dot && us_is_among(us_plain_name(dot).text,
                           "model zip tar gz tgz xz bz2 rar 7z py ipynb c cpp java jar exe"))
        return true;
    us_warn(&l->work, "%s: is no folder, zip or model, and is passed over", path);
    return false;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const us_member *)a)->name, ((const us_member *)b)->name);
}

static bool add_built_in(us_league *l, const char *spec, us_error *error) {
    us_member *member =
        us_is_utf8(us_span_of(spec)) || US_FAIL(error, US_PARAM "with: a name is not UTF-8")
            ? add_member(l, spec, NULL, error)
            : NULL;
    return member && (try_bot(l, member, spec, error) || US_FAIL_AT(error, US_PARAM "with"));
}

bool us_league_list(us_league *l, us_error *error) {
    const char *folder = l->options->call.arguments.items[0];
    us_paths found[2] = {{0}}, with = l->options->with;
    bool one = us_is_file(folder) && (us_is_submission(folder) || is_model(folder));
    if (!one && !(us_list_folders(folder, &found[0], &l->pool, error) &&
                  us_list_folder(folder, &found[1], &l->pool, error)))
        return false;
    if ((one = one || is_one_bot(folder, found, l->options->check, &l->pool))) {
        if (!l->options->check)
            return US_FAIL(error,
                           "%s: is one bot; name the folder that holds them all, or give " US_PARAM
                           "check",
                           folder);
        found[0] = (us_paths){&folder, 1};
        found[1].count = 0;
    }
    int most = found[0].count + found[1].count + with.count;
    bool ok = (most <= US_MOST_LEAGUE_BOTS ||
               US_FAIL(error, "%s: a league takes up to %d bots", folder, US_MOST_LEAGUE_BOTS)) &&
              (l->members = US_NEW(&l->pool, us_member, most, error)) &&
              (l->externals = US_NEW(&l->pool, us_external_bot, most, error));
    for (int kind = 0; kind < 2; kind++)
        for (int i = 0; ok && i < found[kind].count; i++)
            ok = !(one || is_handed_in(l, found[kind].items[i])) ||
                 add_submission(l, found[kind].items[i], error);
    if (ok)
        us_stable_sort(l->members, l->member_count, sizeof *l->members, by_name);
    for (int i = 0; ok && i < with.count; i++)
        ok = add_built_in(l, with.items[i], error);
    return ok && (l->member_count > 0 || US_FAIL(error,
                                                 "%s: holds no bot; each is a folder or a zip with "
                                                 "a file called \"run\", or a model",
                                                 folder));
}

static int by_lot(const void *first, const void *second) {
    uint64_t a = (*(us_member *const *)first)->lot, b = (*(us_member *const *)second)->lot;
    return (a > b) - (a < b);
}

bool us_league_admit(us_league *l, us_error *error) {
    if (!(l->bots = US_NEW(&l->pool, us_member *, l->member_count, error)))
        return false;
    for (us_member *member = l->members; member < l->members + l->member_count; member++) {
        member->version = (int64_t)us_span_hash(us_span_of(member->name), member->external->digest);
        /* The order shows on the site, and with a list of the class it would tell who is who. */
        member->lot = us_span_hash(us_span_of(member->name), -l->secret);
        if (!member->external->unfit)
            l->bots[l->bot_count++] = member;
        else if (!l->options->check)
            us_warn(&l->work, "%s does not play: %s", member->name,
                    member->external->problem.message);
    }
    us_stable_sort(l->bots, l->bot_count, sizeof(us_member *), by_lot);
    return l->options->check || l->bot_count >= 2 ||
           US_FAIL(error,
                   "%s: a league needs two bots that can play, and this has %d; see " US_PARAM
                   "check, and " US_PARAM "with",
                   l->options->call.arguments.items[0], l->bot_count);
}

bool us_league_plan(const us_league *l, const us_member *const *pair, uint64_t seed,
                    us_match_spec *plan, us_error *error) {
    json_t *scene = json_deep_copy(l->scene);
    *plan = (us_match_spec){.scene = scene, .seed = seed, .sandbox = &l->sandbox, .recorded = true};
    bool ok = scene || US_NO_MEMORY(error);
    for (int seat = 0; ok && seat < 2; seat++) {
        const char *name = pair[seat] ? pair[seat]->bot : us_usual_bot(l->options->game, seat);
        plan->folders[seat] = pair[seat] ? pair[seat]->external->folder : NULL;
        ok = plan->folders[seat] ? us_scene_seat_program(scene, seat, pair[seat]->name, error)
                                 : us_scene_seat(scene, seat, us_span_of(name), "", error);
    }
    return ok;
}
