#include "lab/levels/logic/conventions.h"

enum { MOST_WORDS = 100 };

static const struct {
    const char *key, *usual; /* The second as us_plain_of() leaves them. */
} meanings[US_MEANINGS] = {
    [US_MEANS_WARP] = {"warp", "warp teleport transitionteleport"},
    [US_MEANS_TO] = {"to", "destination dest to leadsto goesto warpto teleportto"},
    [US_MEANS_TO_MAP] = {"to_map", "destmap destinationmap targetmap tomap"},
    [US_MEANS_TO_X] = {"to_x", "destx destinationx targetx tox"},
    [US_MEANS_TO_Y] = {"to_y", "desty destinationy targety toy"},
    [US_MEANS_ENTER_FROM] = {"enter_from", "enterfrom"},
    [US_MEANS_EXIT_FROM] = {"exit_from", "exitfrom"},
    [US_MEANS_BLOCKED] = {"blocked_sides", "blockedsides blockededges"},
    [US_MEANS_ONE_WAY] = {"one_way", "oneway ledge"},
    [US_MEANS_CONDITION] = {"condition", "cond condition conditions"},
    [US_MEANS_SETS] = {"sets", "sets setvariable setflag"},
    [US_MEANS_LIFTS] = {"lifts", "removecollision"},
    [US_MEANS_NOTHING] = {"ignore", ""},
};

static const json_t *own(const json_t *choices, const char *key) {
    return json_object_get(json_object_get(choices, "conventions"), key);
}

/* Of one text or a list of them. NULL past the last. */
static const char *word_at(const json_t *words, size_t index) {
    return json_string_value(json_is_array(words) ? json_array_get(words, index)
                             : index == 0         ? words
                                                  : NULL);
}

bool us_conventions_check(json_t *choices, us_error *error) {
    json_t *all = json_object_get(choices, "conventions"), *value;
    if (!all)
        return true;
    us_text keys = {0};
    for (int i = 0; i < US_MEANINGS; i++)
        us_text_print(&keys, "%s ", meanings[i].key);
    us_text_put(&keys, "warp_units on");
    bool ok = us_json_check_keys(all, us_text_string(&keys), error);
    us_text_free(&keys);
    const char *key;
    json_object_foreach(all, key, value) {
        size_t count = 0;
        while (word_at(value, count))
            count++;
        ok = ok && ((count <= MOST_WORDS &&
                     count == (json_is_array(value) ? json_array_size(value) : 1)) ||
                    US_FAIL(error, "%s must be a word in quotes, or a list of up to %d", key,
                            MOST_WORDS));
    }
    ok = ok && (!own(choices, "warp_units") ||
                us_is_among(us_json_get_text(all, "warp_units"), "tiles pixels") ||
                US_FAIL(error, "warp_units must be tiles or pixels"));
    return ok || US_FAIL_AT(error, "conventions");
}

static us_plain unnumbered(us_span word) {
    us_plain plain = us_plain_of(word);
    for (size_t end = strlen(plain.text); end > 1 && strchr("0123456789", plain.text[end - 1]);)
        plain.text[--end] = '\0';
    return plain;
}

bool us_word_means(const json_t *choices, us_span word, us_meaning meaning) {
    us_plain plain = unnumbered(word);
    const json_t *words = own(choices, meanings[meaning].key);
    for (size_t i = 0; *plain.text && word_at(words, i); i++)
        if (strcmp(plain.text, unnumbered(us_span_of(word_at(words, i))).text) == 0)
            return true;
    return us_is_among(plain.text, meanings[meaning].usual);
}

json_t *us_property_meaning(const json_t *choices, json_t *properties, us_meaning meaning) {
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        if (!json_is_null(json_object_iter_value(at)) &&
            us_word_means(choices, us_span_of(json_object_iter_key(at)), meaning))
            return json_object_iter_value(at);
    return NULL;
}

bool us_action_means(const json_t *choices, const char *name, const json_t *value,
                     us_meaning meaning, us_span *arguments) {
    if (!json_is_string(value))
        return false;
    *arguments = us_span_of(json_string_value(value));
    bool means = us_word_means(choices, us_span_of(name), meaning) ||
                 us_word_means(choices, us_span_word(arguments), meaning);
    *arguments = us_span_trimmed(*arguments);
    return means && arguments->length > 0;
}

bool us_warps_are_in_pixels(const json_t *choices) {
    return us_json_says(json_object_get(choices, "conventions"), "warp_units", "pixels");
}

void us_put_flag(us_text *flags, const char *prefix, us_span name) {
    us_plain variable =
        us_plain_of(us_span_take(&name, memchr(name.bytes, '=', name.length) ? '=' : ':'));
    us_plain value = us_plain_of(name);
    if (*variable.text)
        us_text_print(flags, "%s%s%s%s ", prefix, variable.text, *value.text ? "=" : "",
                      value.text);
}

void us_put_given_flags(us_text *flags, const json_t *choices) {
    for (size_t i = 0; word_at(own(choices, "on"), i); i++)
        us_put_flag(flags, "", us_span_of(word_at(own(choices, "on"), i)));
}
