/* Deaths, fights and secrets, in words, on the page and in summary.json. */
#include "lab/page/page.h"
#include "lab/page/words.h"
#include "lab/playtest/report/report.h"

static void put_deaths(us_text *text, const us_danger_figures *danger) {
    if (danger->died == 0)
        us_text_put(text, "no bot dies");
    else
        us_text_print(text, "%s of the bots die", us_percent(danger->died).text);
    if (danger->deaths > 1.05 * danger->died)
        us_text_print(text, ", and those %.1f times on average", danger->deaths / danger->died);
    if (danger->fight_seconds > 0)
        us_text_print(text, ". A bot fights for %s", us_duration(danger->fight_seconds).text);
}

void us_put_danger_answer(us_text *text, const us_playtest_summary *result) {
    if (result->heat->died) {
        us_text_put(text, "With assumed figures for health and harm, ");
        put_deaths(text, result->danger);
        us_text_put(text, result->secret_count > 0 ? ". " : ".");
    }
    if (result->secret_count == 0)
        return;
    if (result->secret_count == 1 || result->danger->secrets < 1)
        us_text_print(text, "%s of the bots find %s.",
                      result->danger->found_secret == 0
                          ? "None"
                          : us_capitalised(us_percent(result->danger->found_secret)).text,
                      result->secret_count == 1
                          ? "the secret"
                          : us_phrase("any of the %d secrets", result->secret_count).text);
    else
        us_text_print(text, "A bot finds %.1f of the %d secrets on average.",
                      result->danger->secrets, result->secret_count);
}

us_sentence us_danger_assumptions(const us_explore_rules *rules) {
    us_sentence text = {0};
    us_sentence_add(&text,
                    "No recording backs these figures. They rest on the level's strengths, and on "
                    "the rules health (%g), healing (%g a second), fight_damage (%g), fight_time "
                    "(%g s) and respawn_time (%g s).",
                    (double)rules->health, (double)rules->healing, (double)rules->fight_damage,
                    (double)rules->fight_time, (double)rules->respawn_time);
    return text;
}

static void put_row(us_text *out, const us_playtest_summary *result, const char *name,
                    const us_danger_figures *danger) {
    us_markup(out, "<tr><th>%s</th>", name);
    if (result->heat->died)
        us_markup(out, "<td>%s</td><td>%.1f</td><td>%.0f</td><td>%s</td>",
                  us_percent(danger->died).text, danger->deaths, danger->health_lost,
                  us_duration(danger->fight_seconds).text);
    if (result->secret_count > 0)
        us_markup(out, "<td>%.1f of %d</td>", danger->secrets, result->secret_count);
    us_markup(out, "</tr>");
}

void us_batch_put_danger(us_text *out, const us_batch_level *level) {
    const us_playtest_summary *result = level->result;
    if (!result->danger)
        return;
    us_markup(out, "<h3>%s</h3>", result->heat->died ? "Danger" : "Secrets");
    us_page_table(out, "", "");
    if (result->heat->died)
        us_page_headings(out, "Die|Deaths in a run|Health lost|In fights");
    if (result->secret_count > 0)
        us_page_headings(out, "Secrets found");
    us_page_rows(out);
    put_row(out, result, "All bots", result->danger);
    for (int i = 0; result->persona_count > 1 && i < result->persona_count; i++)
        if (result->personas[i]->finish.runs > 0)
            put_row(out, result, result->personas[i]->name, result->personas[i]->danger);
    us_page_table_end(out);
    us_markup(out, "<p class=\"note\">%s %s</p>\n",
              result->heat->died ? us_danger_assumptions(result->rules).text : "",
              result->secret_count > 0 ? "How hard players look for secrets is assumed." : "");
}

json_t *us_danger_json(const us_danger_figures *d) {
    return !d ? json_null()
              : json_pack("{so so so so so so}", "died", us_json_number(d->died), "deaths",
                          us_json_number(d->deaths), "health_lost", us_json_number(d->health_lost),
                          "fight_seconds", us_json_number(d->fight_seconds), "secrets_found",
                          us_json_number(d->secrets), "found_secret",
                          us_json_number(d->found_secret));
}
