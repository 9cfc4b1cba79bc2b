/* The report's table of its levels, which sorts. */
#include "lab/page/page.h"
#include "lab/page/words.h"
#include "lab/playtest/checks.h"
#include "lab/playtest/report/report.h"

/* What never happened, or is not known, sorts after all else. */
static void put_cell(us_text *out, double value, us_words words) {
    us_markup(out, "<td data-value=\"%.4f\">%s</td>", isfinite(value) ? value : 1e12,
              isfinite(value) ? words.text : "\u2013");
}

static void put_finish(us_text *out, const us_figures *figures) {
    double share = figures ? figures->finish.share : INFINITY,
           median = figures ? figures->finish.by[US_HALF] : INFINITY;
    put_cell(out, share, us_percent(share));
    put_cell(out, median, us_duration(median));
}

static void put_faults(us_text *out, const us_batch *batch, const us_batch_level *level) {
    const struct {
        bool holds;
        const char *name;
    } faults[] = {{!level->result->can_be_finished, "no way to finish"},
                  {us_batch_level_fails(batch, level), "failed"},
                  {level->result->proof->trap_count > 0, "trap"},
                  {level->warnings.length > 0, "warning"}};
    int rank = 0;
    for (int i = 0; i < US_COUNT(faults); i++)
        rank = 2 * rank - faults[i].holds;
    us_markup(out, "<td class=\"text\" data-value=\"%d\">", rank);
    for (int i = 0; i < US_COUNT(faults); i++)
        if (faults[i].holds)
            us_markup(out, "<span class=\"badge bad\">%s</span> ", faults[i].name);
    us_markup(out, "</td>");
}

void us_batch_put_levels_table(us_text *out, const us_batch *batch) {
    const us_batch_level *end = batch->levels + batch->level_count;
    bool people = false, forecast = batch->levels->forecast;
    for (const us_batch_level *level = batch->levels; level < end; level++)
        people |= level->people != NULL;
    us_page_table(out, "sorted", forecast ? "<Level|Forecast for people" : "<Level");
    if (people)
        us_page_headings(out, "Recorded runs finish|Half of them by");
    us_page_headings(out, "Bots finish|Half by|Floor seen|Findings|<Faults");
    us_page_rows(out);
    for (const us_batch_level *level = batch->levels; level < end; level++) {
        int index = (int)(level - batch->levels);
        us_markup(out, "<tr id=\"row-%d\"><th><a href=\"#level-%d\">%s</a></th>", index, index,
                  level->entry->name);
        if (forecast)
            put_cell(out, level->forecast->median_time.low, us_forecast_brief(level));
        if (people)
            put_finish(out, level->people);
        put_finish(out, level->result->figures);
        put_cell(out, level->result->seen, us_percent(level->result->seen));
        put_cell(out, level->result->finding_count, us_phrase("%d", level->result->finding_count));
        put_faults(out, batch, level);
        us_markup(out, "</tr>");
    }
    us_page_table_end(out);
}
