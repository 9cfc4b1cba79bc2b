/* A batch in Markdown, short enough for a comment on a pull request. */
#include "lab/page/words.h"
#include "lab/playtest/checks.h"
#include "lab/playtest/report/report.h"
#include "lab/playtest/trends.h"

#include <string.h>

/* The most levels in the table, and the most whose findings are given. */
enum { MOST_ROWS = 20, MOST_WITH_FINDINGS = 4, FINDINGS_A_LEVEL = 3 };

/*
 * Users' text stays text. A backslash stops Markdown's own signs. GitHub makes mentions, links and
 * emoji of what is left after that, so a word joiner, which does not show, follows their signs.
 */
static void put_words(us_text *out, us_span words) {
    for (size_t i = 0; i < words.length; i++) {
        char c = words.bytes[i], next = i + 1 < words.length ? words.bytes[i + 1] : ' ';
        bool joins = next != ' ' && (strchr("@#:", c) || (c == '.' && (next < '0' || next > '9')));
        us_text_print(out, "%s%c%s", strchr("\\`*_[]<>|&~$#!", c) ? "\\" : "",
                      (unsigned char)c < ' ' ? ' ' : c, joins ? "&#8288;" : "");
    }
}

static void put_item(us_text *out, const char *lead, us_span words) {
    us_text_print(out, "- %s", lead);
    put_words(out, words);
    us_text_put(out, "\n");
}

static void put_items(us_text *out, const char *lead, const us_text *lines) {
    for (us_span rest = us_span_of(us_text_string(lines)); rest.length > 0;)
        put_item(out, lead, us_span_take(&rest, '\n'));
    out->failed |= lines->failed;
}

static void put_verdicts(us_text *out, const us_batch *batch) {
    us_text lines = {0};
    for (const us_check *check = batch->checks; check < batch->checks + batch->check_count;
         check++) {
        if (check->result.met)
            continue;
        us_text_print(&lines, "%s ", check->text);
        us_batch_put_outcome(&lines, batch, check);
        us_text_put(&lines, ".\n");
    }
    put_items(out, "**Failed:** ", &lines);
    us_text_put(out, batch->check_count > 0 && lines.length == 0 ? "- Every check passed.\n" : "");
    us_text_clear(&lines);
    us_batch_put_trends(&lines, batch);
    put_items(out, "**Baseline:** ", &lines);
    put_items(out, "**Warning:** ", &batch->warnings);
    us_text_free(&lines);
}

static bool needs_a_look(const us_batch *batch, const us_batch_level *level) {
    return us_batch_level_fails(batch, level) || !level->result->can_be_finished;
}

static void put_row(us_text *out, const us_batch *batch, const us_batch_level *level) {
    const us_playtest_summary *result = level->result;
    us_text_put(out, "| ");
    put_words(out, us_span_of(level->entry->name));
    us_text_print(out, " | %s | %s | %s | %d%s | %s |\n",
                  us_percent(result->figures->finish.share).text,
                  us_duration(result->figures->finish.by[US_HALF]).text,
                  level->forecast ? us_forecast_brief(level).text : "none",
                  result->proof->trap_count, result->proof->all_traps ? "" : " or more",
                  !result->can_be_finished             ? "**cannot be finished**"
                  : us_batch_level_fails(batch, level) ? "**failed**"
                                                       : "");
}

/* Those that need a look come first. */
static void put_table(us_text *out, const us_batch *batch) {
    us_text_put(out, "| Level | Bots finish | Half by | Forecast for people | Traps | |\n"
                     "|---|--:|--:|--:|--:|---|\n");
    int rows = 0;
    for (int urgent = 1; urgent >= 0; urgent--)
        for (int i = 0; i < batch->level_count; i++)
            if (needs_a_look(batch, &batch->levels[i]) == urgent && rows++ < MOST_ROWS)
                put_row(out, batch, &batch->levels[i]);
    if (rows > MOST_ROWS)
        us_text_print(out, "\nThe report has %d more.\n", rows - MOST_ROWS);
}

static void put_findings(us_text *out, const us_batch_level *level) {
    const us_playtest_summary *result = level->result;
    if (result->finding_count + level->fault.length == 0)
        return;
    us_text_put(out, "\nOn ");
    put_words(out, us_span_of(level->entry->name));
    us_text_put(out, ":\n\n");
    put_items(out, "", &level->fault);
    for (int i = 0; i < US_MIN(result->finding_count, FINDINGS_A_LEVEL); i++)
        put_item(out, "", us_span_of(result->findings[i]->sentence));
}

void us_batch_put_markdown(us_text *out, const us_batch *batch) {
    us_text_print(out, "### Playtest of %s by bots\n\n",
                  us_counted(batch->level_count, "level").text);
    size_t before = out->length;
    put_verdicts(out, batch);
    us_text_put(out, out->length > before ? "\n" : "");
    put_table(out, batch);
    for (int i = 0, told = 0; i < batch->level_count && told < MOST_WITH_FINDINGS; i++)
        if (batch->level_count <= MOST_WITH_FINDINGS || needs_a_look(batch, &batch->levels[i])) {
            put_findings(out, &batch->levels[i]);
            told++;
        }
    us_text_put(out, "\n");
    put_words(out, us_span_of(us_batch_caveat(batch).text));
    us_text_put(out, "\n");
}
