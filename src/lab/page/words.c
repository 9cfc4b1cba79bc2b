#include "lab/page/words.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

us_words us_phrase(const char *format, ...) {
    us_words words;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

us_words us_duration(double seconds) {
    if (!isfinite(seconds))
        return (us_words){"never"};
    long whole = lround(seconds), minutes = lround(seconds / 60);
    if (seconds < 9.95)
        return us_phrase("%g s", round(seconds * 10) / 10);
    if (whole < 60)
        return us_phrase("%ld s", whole);
    if (whole >= 3600)
        return us_phrase("%ld h %ld min", minutes / 60, minutes % 60);
    return whole % 60 == 0 ? us_phrase("%ld min", whole / 60)
                           : us_phrase("%ld min %ld s", whole / 60, whole % 60);
}

us_words us_percent(double share) {
    double percent = share * 100;
    if (share > 0 && percent < 0.999)
        return (us_words){"under 1%"};
    if (share < 1 && percent > 99.001)
        return (us_words){"over 99%"};
    return us_phrase("%.0f%%", percent);
}

us_words us_percent_range(us_interval shares) {
    return us_phrase("%s to %s", us_percent(shares.low).text, us_percent(shares.high).text);
}

us_words us_words_of(const char *text) {
    return us_phrase("%s", text);
}

us_words us_capitalised(us_words words) {
    if (words.text[0] >= 'a' && words.text[0] <= 'z')
        words.text[0] += 'A' - 'a';
    return words;
}

us_words us_counted(int count, const char *noun) {
    us_words words;
    int length = 0, unit = 1;
    while (count / unit >= 1000)
        unit *= 1000;
    for (; unit > 0; unit /= 1000)
        length += snprintf(words.text + length, sizeof words.text - length, length ? ",%03d" : "%d",
                           count / unit % 1000);
    size_t letters = strlen(noun);
    bool hissing = letters > 1 && strcmp(noun + letters - 2, "ch") == 0;
    snprintf(words.text + length, sizeof words.text - length, " %s%s", noun,
             count == 1 ? ""
             : hissing  ? "es"
                        : "s");
    return words;
}

us_words us_target_words(const us_level *level, int index) {
    const us_target *target = &level->targets[index];
    const char *kind = us_target_kinds[target->kind];
    us_words words = target->kind != US_FIND_TARGET && level->of_kind[target->kind] == 1
                         ? us_phrase("the %s", kind)
                         : us_phrase("%s %d", kind, target->number);
    return target->name ? us_phrase("%s (%s)", words.text, target->name) : words;
}

void us_put_counts(us_text *text, const int *counts, const char *const *nouns, int kinds) {
    int left = 0;
    for (int i = 0; i < kinds; i++)
        left += counts[i] > 0;
    for (int i = 0; i < kinds; i++)
        if (counts[i] > 0) {
            left--;
            us_text_print(text, "%s%s", us_counted(counts[i], nouns[i]).text,
                          left > 1 ? ", "
                          : left   ? " and "
                                   : "");
        }
}

us_words us_goal_words(const us_level *level) {
    us_text text = {0};
    us_text_put(&text, us_level_has_goal(level)  ? ""
                       : level->target_count > 0 ? "no target, "
                                                 : "no target");
    us_put_counts(&text, level->of_kind, us_target_kinds, US_FIND_KINDS);
    us_words words = us_words_of(us_text_string(&text));
    us_text_free(&text);
    return words;
}

bool us_keep_sentences(us_text *drafts, int draft_count, const char **sentences, int *count,
                       us_pool *pool, us_error *error) {
    bool ok = true;
    *count = 0;
    for (us_text *draft = drafts; draft < drafts + draft_count; draft++) {
        ok = ok && us_text_check(draft, error);
        if (ok && draft->length > 0) {
            sentences[*count] = us_pool_string(pool, draft->bytes, draft->length, error);
            ok = sentences[(*count)++] != NULL;
        }
        us_text_free(draft);
    }
    return ok;
}
