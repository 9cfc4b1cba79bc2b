#include "lab/page/words.h"

#include <math.h>

us_words us_duration(double seconds) {
    if (!isfinite(seconds))
        return (us_words){"never"};
    long whole = lround(seconds), minutes = lround(seconds / 60);
    if (seconds < 9.95)
        return us_phrase("%g s", round(seconds * 10) / 10);
    if (whole < 60)
        return us_phrase("%ld s", whole);
    if (whole >= 3600)
        return minutes % 60 == 0 ? us_phrase("%ld h", minutes / 60)
                                 : us_phrase("%ld h %ld min", minutes / 60, minutes % 60);
    return whole % 60 == 0 ? us_phrase("%ld min", whole / 60)
                           : us_phrase("%ld min %ld s", whole / 60, whole % 60);
}

us_words us_percent_range(us_interval shares) {
    return us_phrase("%s to %s", us_percent(shares.low).text, us_percent(shares.high).text);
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
