#include "runtime/playtest/words.h"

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

us_words us_percent(double share) {
    double percent = share * 100;
    if (share > 0 && percent < 0.999)
        return (us_words){"under 1%"};
    if (share < 1 && percent > 99.001)
        return (us_words){"over 99%"};
    return us_phrase("%.0f%%", percent);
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
    bool is_only = target->kind != US_FIND_TARGET && level->of_kind[target->kind] == 1;
    const char *last_word = target->name ? strrchr(target->name, ' ') : NULL;
    if (is_only && last_word && strcmp(last_word + 1, kind) == 0)
        return us_phrase("the %s", target->name);
    us_words words = is_only ? us_phrase("the %s", kind) : us_phrase("%s %d", kind, target->number);
    return target->name ? us_phrase("%s (%s)", words.text, target->name) : words;
}

void us_sentence_add(us_sentence *sentence, const char *format, ...) {
    size_t length = strlen(sentence->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence->text + length, sizeof sentence->text - length, format, arguments);
    va_end(arguments);
}
