#include "lab/levels/name_words.h"

#include <string.h>

static bool starts_with_word(const char *name, const char *word) {
    size_t length = strlen(word);
    return strlen(name) >= length && us_span_is((us_span){name, length}, word) &&
           !(name[length] >= 'a' && name[length] <= 'z');
}

bool us_name_ends_with(const char *name, const char *word) {
    size_t length = strlen(word), total = strlen(name);
    while (total > 0 && strchr("0123456789 _-", name[total - 1]))
        total--;
    if (total < length)
        return false;
    const char *last = name + total - length;
    return us_span_is((us_span){last, length}, word) &&
           (last == name || strchr(" _-", last[-1]) || (*last < 'a' && last[-1] >= 'a'));
}

bool us_name_has_word(const char *name, const char *words) {
    us_span rest = us_span_of(words);
    for (us_span next; *name && (next = us_span_word(&rest)).length > 0;) {
        us_plain word = us_plain_of(next);
        if (starts_with_word(name, word.text) || us_name_ends_with(name, word.text))
            return true;
    }
    return false;
}

bool us_name_is(const char *name, const char *words) {
    us_plain word = us_plain_name(name);
    for (size_t end = strlen(word.text); end > 0 && word.text[end - 1] <= '9';)
        word.text[--end] = '\0';
    return us_is_among(word.text, words);
}

bool us_name_is_tagged(const char *name, const char *word) {
    return starts_with_word(name, word) && name[strlen(word)] == '_';
}

json_t *us_property_called(json_t *properties, const char *names) {
    us_span rest = us_span_of(names), name;
    while (json_object_size(properties) > 0 && (name = us_span_word(&rest)).length > 0)
        for (void *at = json_object_iter(properties); at;
             at = json_object_iter_next(properties, at))
            if (us_span_is(name, us_plain_name(json_object_iter_key(at)).text))
                return json_object_iter_value(at);
    return NULL;
}

json_t *us_property_given(json_t *properties, const char *names) {
    json_t *value = us_property_called(properties, names);
    bool blank = json_is_null(value) || (json_is_string(value) && json_string_length(value) == 0) ||
                 (json_is_array(value) && json_array_size(value) == 0);
    return blank ? NULL : value;
}

static bool says(const json_t *value, int number, const char *words) {
    return json_is_string(value) ? us_is_among(us_plain_name(json_string_value(value)).text, words)
           : json_is_boolean(value) ? json_is_true(value) == number
                                    : json_is_number(value) && json_number_value(value) == number;
}

bool us_says_yes(const json_t *value) {
    return says(value, 1, "true yes 1");
}

bool us_says_no(const json_t *value) {
    return says(value, 0, "false no 0");
}
