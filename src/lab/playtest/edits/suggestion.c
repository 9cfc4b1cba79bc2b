#include "lab/playtest/edits/suggestion.h"

us_sentence us_suggestion_sentence(const us_suggestion *s, const us_playtest_summary *result) {
    us_sentence text = {0};
    if (s->helps)
        us_sentence_add(
            &text, "For finding %c, %s. %s", 'A' + s->idea.finding,
            us_level_edit_words(result->level, result->rules, &s->idea.edit).text,
            s->tried > 1
                ? us_phrase("Bots tried %d edits, and this one helps beyond noise.", s->tried).text
                : "Bots tried it, and it helps beyond noise.");
    else if (s->tried > 0)
        us_sentence_add(&text,
                        "Bots tried %s near the worst findings, and none helps beyond noise.",
                        us_counted(s->tried, "simple edit").text);
    else
        us_sentence_add(&text,
                        "Bots found no simple edit near the worst findings that does no harm.");
    return text;
}
