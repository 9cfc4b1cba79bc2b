#include "lab/shards/mismatch.h"

#include <string.h>

static const char *text_at(const json_t *list, size_t index) {
    const char *text = json_string_value(json_array_get(list, index));
    return text ? text : "";
}

/* As in "--seed 2" or "no --seed". Paths are left out, as their contents are compared. */
static void put_option(us_text *out, const json_t *words, const char *option) {
    for (size_t i = 0; i < json_array_size(words); i++) {
        const json_t *word = json_array_get(words, i);
        if (strcmp(text_at(word, 0), option) != 0)
            continue;
        us_text_print(out, "%s--%s", out->length ? " " : "", option);
        if (*text_at(word, 1) && !json_is_true(json_array_get(word, 2)))
            us_text_print(out, " %s", text_at(word, 1));
    }
    if (out->length == 0)
        us_text_print(out, "no " US_PARAM "%s", option);
}

/* Each of these fills what the one has and what the other has, if they differ. */

static bool differ_in_options(const json_t *const headers[2], us_text has[2]) {
    const json_t *words[] = {json_object_get(headers[0], "words"),
                             json_object_get(headers[1], "words")};
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < json_array_size(words[side]); i++) {
            const char *option = text_at(json_array_get(words[side], i), 0);
            for (int k = 0; *option && k < 2; k++) {
                us_text_clear(&has[k]);
                put_option(&has[k], words[k], option);
            }
            if (strcmp(us_text_string(&has[0]), us_text_string(&has[1])) != 0)
                return true;
        }
    us_text_clear(&has[0]);
    us_text_clear(&has[1]);
    return false;
}

/* Both lists hold rows of a name and what marks its version. */
static bool differ_in_rows(const json_t *const lists[2], const char *noun, us_text has[2]) {
    for (size_t i = 0; i < json_array_size(lists[0]) || i < json_array_size(lists[1]); i++) {
        const json_t *rows[] = {json_array_get(lists[0], i), json_array_get(lists[1], i)};
        const char *names[] = {us_file_name(text_at(rows[0], 0)),
                               us_file_name(text_at(rows[1], 0))};
        if (strcmp(names[0], names[1]) != 0) {
            for (int k = 0; k < 2; k++)
                us_text_print(&has[k], "%s %s %s", rows[k] ? "the" : "no", noun,
                              rows[k] ? names[k] : names[!k]);
            return true;
        }
        if (!json_equal(json_array_get(rows[0], 1), json_array_get(rows[1], 1))) {
            us_text_print(&has[0], "one version of the %s %s", noun, names[0]);
            us_text_put(&has[1], "another");
            return true;
        }
    }
    return false;
}

static bool differ_in_member(const json_t *const headers[2], const char *key, const char *before,
                             us_text has[2]) {
    if (json_equal(json_object_get(headers[0], key), json_object_get(headers[1], key)))
        return false;
    for (int k = 0; k < 2; k++) {
        us_text_print(&has[k], "%s%s", before, us_json_get_text(headers[k], key));
        if (json_is_integer(json_object_get(headers[k], key)))
            us_text_number(&has[k], us_json_get_number(headers[k], key, 0), 0);
    }
    return true;
}

/* A league's seed is secret, so it is not quoted. */
static bool differ_in_seed(const json_t *const headers[2], us_text has[2]) {
    const json_t *facts[] = {json_object_get(headers[0], "facts"),
                             json_object_get(headers[1], "facts")};
    const json_t *secret = json_object_get(facts[0], "secret");
    if (!secret || json_equal(secret, json_object_get(facts[1], "secret")))
        return false;
    for (int k = 0; k < 2; k++)
        us_text_put(&has[k], !json_is_true(json_object_get(facts[k], "recalled"))
                                 ? "no league's database as " US_PARAM "private"
                             : k ? "the seed of its " US_PARAM "private database"
                                 : "the seed of a " US_PARAM "private database");
    return true;
}

bool us_shards_agree(const us_shard_file *shard, const us_shard_file *first, us_error *error) {
    const json_t *headers[] = {shard->header, first->header}, *files[2], *bots[2];
    us_text has[2] = {{0}};
    for (int k = 0; k < 2; k++) {
        files[k] = json_object_get(headers[k], "files");
        bots[k] = json_object_get(json_object_get(headers[k], "facts"), "bots");
    }
    bool differ = differ_in_member(headers, "release", "release ", has) ||
                  differ_in_member(headers, "command", "the command ", has) ||
                  differ_in_member(headers, "of", US_PARAM "shard I/", has) ||
                  differ_in_options(headers, has) || differ_in_rows(files, "file", has) ||
                  differ_in_rows(bots, "bot", has) || differ_in_seed(headers, has) ||
                  differ_in_member(headers, "steps", "steps to the number of ", has);
    if (differ)
        us_error_set(
            error,
            "%s: shard %.0f does not match: it has %.300s, and shard %.0f (%s) has %.300s; "
            "run it again as the rest were, or remove it",
            shard->path, us_json_get_number(shard->header, "shard", 0), us_text_string(&has[0]),
            us_json_get_number(first->header, "shard", 0), first->path, us_text_string(&has[1]));
    us_text_free(&has[0]);
    us_text_free(&has[1]);
    return !differ;
}
