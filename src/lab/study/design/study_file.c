#include "lab/study/design/study_file.h"

#include "lab/study/design/clips.h"
#include "lab/study/design/questions.h"
#include "lab/study/design/scenes.h"
#include "lab/study/server/design.h"
#include "lab/study/server/placeholders.h"

#include <string.h>

enum { MOST_STEPS = 200, MOST_GROUPS = 100 };

typedef enum place { AT_THE_TOP, IN_A_GROUP, IN_A_BLOCK } place;

static bool read_steps(us_study_reader *reader, const json_t *steps, place where, json_t *nodes,
                       us_error *error);

/* Adds an empty list to a list or, with a key, to an object. */
static json_t *add_list(json_t *to, const char *key) {
    json_t *list = json_array();
    return (key ? json_object_set_new(to, key, list) : json_array_append_new(to, list)) == 0 ? list
                                                                                             : NULL;
}

static bool read_blocks(us_study_reader *reader, json_t *step, json_t *node, us_error *error) {
    json_t *blocks = json_object_get(step, "steps"), *out = add_list(node, "blocks");
    if (json_array_size(blocks) < 2 || json_array_size(blocks) > US_MOST_BLOCKS)
        return US_FAIL(error,
                       "\"steps\" must list 2 to %d steps, or lists of steps that stay together",
                       US_MOST_BLOCKS);
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(blocks); i++) {
        json_t *block = json_array_get(blocks, i),
               *steps = json_is_array(block) ? json_incref(block) : json_pack("[O]", block);
        ok = read_steps(reader, steps, IN_A_BLOCK, add_list(out, NULL), error) ||
             US_FAIL_AT(error, "block %zu", i + 1);
        json_decref(steps);
    }
    return ok;
}

static bool read_group(us_study_reader *reader, json_t *group, json_t *groups, us_error *error) {
    json_t *out = json_object();
    if (json_array_append_new(groups, out) != 0 ||
        !us_json_check_keys(group, "name steps", error) ||
        !us_copy_text(group, "name", false, true, out, error))
        return false;
    for (size_t i = 0; i + 1 < json_array_size(groups); i++)
        if (json_equal(json_object_get(json_array_get(groups, i), "name"),
                       json_object_get(out, "name")))
            return US_FAIL(error, "another group has the same name; rename one");
    return read_steps(reader, json_object_get(group, "steps"), IN_A_GROUP, add_list(out, "nodes"),
                      error);
}

/* Groups may ask the same questions as each other. */
static bool read_groups(us_study_reader *reader, const json_t *step, json_t *node,
                        us_error *error) {
    json_t *groups = json_object_get(step, "groups"), *out = add_list(node, "groups"),
           *before = reader->questions, *after = json_copy(before);
    bool ok =
        (json_array_size(groups) > 0 && json_array_size(groups) <= MOST_GROUPS) ||
        US_FAIL(error, "\"groups\" must list 1 to %d groups, each with a \"name\" and \"steps\"",
                MOST_GROUPS);
    for (size_t i = 0; ok && i < json_array_size(groups); i++) {
        reader->questions = json_copy(before);
        ok = read_group(reader, json_array_get(groups, i), out, error) ||
             US_FAIL_AT(error, "group %zu", i + 1);
        json_object_update_new(after, reader->questions);
    }
    json_decref(before);
    reader->questions = after;
    reader->grouped = true;
    return ok;
}

static bool read_step(us_study_reader *reader, json_t *step, place where, json_t *node,
                      us_error *error) {
    static const struct {
        const char *kind, *keys;
        bool (*read)(us_study_reader *, const json_t *, json_t *, us_error *);
    } kinds[] = {
        {"text", "kind title text", NULL},
        {"play", "kind title text game level rules view opponent practice reveal", us_read_play},
        {"survey", "kind title text questions", us_read_survey},
        {"judge", "kind title text game level rules view people bots cast each seconds",
         us_read_judging}};
    const char *kind = us_json_get_text(step, "kind");
    if (strcmp(kind, "groups") == 0)
        return ((where == AT_THE_TOP && !reader->grouped) ||
                US_FAIL(error,
                        "a study has one step of groups at most, and not within another step")) &&
               us_json_check_keys(step, "kind groups", error) &&
               read_groups(reader, step, node, error);
    if (strcmp(kind, "counterbalanced") == 0)
        return (where != IN_A_BLOCK ||
                US_FAIL(error, "one counterbalanced step cannot be within another")) &&
               us_json_check_keys(step, "kind steps", error) &&
               read_blocks(reader, step, node, error);
    for (int i = 0; i < US_COUNT(kinds); i++)
        if (strcmp(kind, kinds[i].kind) == 0) {
            json_t *body = json_pack("{ss}", "kind", kind);
            return json_object_set_new(node, "body", body) == 0 &&
                   us_json_check_keys(step, kinds[i].keys, error) &&
                   us_copy_text(step, "title", false, false, body, error) &&
                   us_copy_text(step, "text", true, !kinds[i].read, body, error) &&
                   (!kinds[i].read || kinds[i].read(reader, step, node, error));
        }
    return US_FAIL(error, "\"kind\" must be text, play, survey, judge, groups or counterbalanced");
}

static bool read_steps(us_study_reader *reader, const json_t *steps, place where, json_t *nodes,
                       us_error *error) {
    /* A control group may get nothing. */
    if (!json_is_array(steps) || json_array_size(steps) < (where != IN_A_GROUP) ||
        json_array_size(steps) > MOST_STEPS)
        return US_FAIL(error, "\"steps\" must list 1 to %d steps", MOST_STEPS);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        json_t *node = json_object();
        us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
        if (json_array_append_new(nodes, node) != 0 ||
            !read_step(reader, json_array_get(steps, i), where, node, error))
            return US_FAIL_AT(error, "step %zu", i + 1);
    }
    return true;
}

/* What a page that ends a study has: perhaps a title, a text and a link. */
static bool read_farewell(const json_t *from, json_t *to, us_error *error) {
    const char *link = us_json_get_text(from, "link");
    return us_copy_text(from, "title", false, false, to, error) &&
           us_copy_text(from, "text", true, false, to, error) &&
           us_copy_text(from, "link", false, false, to, error) &&
           us_placeholders_check(to, error) &&
           (!*link || strncmp(link, "https://", 8) == 0 || strncmp(link, "http://", 7) == 0 ||
            US_FAIL(error, "\"link\" must start with https:// or http://"));
}

/* The page fills in {recruit}, so that the server never hears of those who decline. */
static bool read_declined(const json_t *root, json_t *front, us_error *error) {
    json_t *declined = json_object_get(root, "declined");
    return !declined ||
           ((json_object_set_new(front, "declined", json_object()) == 0 || US_NO_MEMORY(error)) &&
            us_json_check_keys(declined, "title text link", error) &&
            us_placeholders_refuse(declined, "{recruit}", error) &&
            read_farewell(declined, json_object_get(front, "declined"), error)) ||
           US_FAIL_AT(error, "declined");
}

static bool read_ending(const json_t *root, json_t *design, us_error *error) {
    json_t *ending = json_object_get(root, "ending"), *body = json_pack("{ss}", "kind", "end");
    if (json_array_append_new(json_object_get(design, "nodes"), json_pack("{so}", "body", body)) !=
        0)
        return US_NO_MEMORY(error);
    return !ending ||
           (us_json_check_keys(ending, "title text code link", error) &&
            us_copy_text(ending, "code", false, false, design, error) &&
            read_farewell(ending, body, error)) ||
           US_FAIL_AT(error, "ending");
}

static bool read_study(us_study_reader *reader, json_t *design, us_error *error) {
    json_t *root = reader->root, *front = json_object_get(design, "front");
    return us_json_check_keys(root,
                              "format_version title consent recruit_parameter game rules view "
                              "steps ending declined",
                              error) &&
           us_json_check_version(root, 1, true, error) &&
           us_copy_text(root, "title", false, true, front, error) &&
           us_copy_text(root, "consent", true, true, front, error) &&
           us_copy_text(root, "recruit_parameter", false, false, front, error) &&
           us_placeholders_refuse(front, "", error) && read_declined(root, front, error) &&
           us_placeholders_refuse(json_object_get(root, "steps"), "", error) &&
           read_steps(reader, json_object_get(root, "steps"), AT_THE_TOP,
                      json_object_get(design, "nodes"), error) &&
           read_ending(root, design, error);
}

json_t *us_study_design(const us_serve_options *options, us_error *error) {
    us_study_reader reader = {
        .options = options, .levels = json_object(), .questions = json_object()};
    json_t *design = json_pack("{s{} s[]}", "front", "nodes");
    const char *path = options->call.arguments.items[0];
    bool ok = us_input_open(&reader.input, path, 1e7, error) &&
              (reader.root = us_json_parse(&reader.input, error)) &&
              (read_study(&reader, design, error) || US_FAIL_AT(error, "%s", path));
    json_decref(reader.root);
    json_decref(reader.levels);
    json_decref(reader.questions);
    us_input_close(&reader.input);
    us_pool_free(&reader.pool);
    if (!ok)
        json_decref(design);
    return ok ? design : NULL;
}
