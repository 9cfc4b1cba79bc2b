#include "lab/levels/role.h"

#include <string.h>

static const char *const names[] = {
    [US_FIND_TARGET] = "target", [US_FIND_EXIT] = "exit",
    [US_FIND_KEY] = "key",       [US_FIND_PICKUP] = "pickup",
    [US_ROLE_START] = "start",   [US_ROLE_DOOR] = "door",
    [US_ROLE_WALL] = "wall",     [US_ROLE_NONE] = "none",
    [US_ROLE_LADDER] = "ladder", [US_ROLE_TELEPORTER] = "teleporter"};

int us_role_called(const char *word) {
    for (int role = 0; role < US_COUNT(names); role++)
        if (us_span_is(us_span_of(word), names[role]))
            return role;
    return us_span_is(us_span_of(word), "ignore")    ? US_ROLE_NONE
           : us_span_is(us_span_of(word), "ability") ? US_FIND_KEY
                                                     : -1;
}

const char *us_role_name(int role) {
    return names[role];
}

us_plain us_lock_tag(const char *name) {
    us_plain tag = us_plain_name(name);
    static const char *const words[] = {"keycard", "key", "lockeddoor", "door", "gate"};
    for (int i = 0; i < US_COUNT(words); i++) {
        size_t length = strlen(words[i]), total = strlen(tag.text);
        if (strncmp(tag.text, words[i], length) == 0)
            return us_plain_name(tag.text + length);
        if (total > length && strcmp(tag.text + total - length, words[i]) == 0)
            return us_plain_of((us_span){tag.text, total - length});
    }
    return tag;
}

us_plain us_name_tag(const char *name, const char *words) {
    us_plain plain = us_plain_name(name), tag = plain;
    us_span all = us_span_of(plain.text);
    for (us_span rest = us_span_of(words), word; (word = us_span_word(&rest)).length > 0;) {
        size_t left = all.length - US_MIN(word.length, all.length);
        /* A plural goes only whole, or "switch_east" would lose its "e". */
        bool plural = word.bytes[word.length - 1] == 's';
        if (us_span_equals((us_span){all.bytes, all.length - left}, word) && !(plural && left))
            tag = us_plain_of(us_span_from(all, word.length));
        else if (us_span_equals(us_span_from(all, left), word))
            tag = us_plain_of((us_span){all.bytes, left});
    }
    return us_lock_tag(tag.text);
}
