/* What the report says of pacing and signposting on one level. */
#include "lab/check/report.h"
#include "lab/levels/maps/pins.h"
#include "lab/page/page.h"
#include "lab/page/plots/plot.h"
#include "lab/page/words.h"
#include "lab/playtest/report/report.h"

/* In seconds: a shorter lull is not worth a sentence. */
static const double least_lull = 5;
/* Nor is a goal that a smaller share walks past. */
static const double least_passing = 0.15;

/* To go before "as far": "2.4 times", or "about". */
static us_words times_words(double ratio) {
    int tenths = (int)lround(10 * ratio);
    return tenths <= 10 ? us_words_of("about") : us_phrase("%d.%d times", tenths / 10, tenths % 10);
}

void us_put_pacing_answer(us_text *text, const us_playtest_summary *result) {
    const us_level_pacing *pacing = result->pacing;
    if (isfinite(pacing->stray))
        us_text_print(
            text, "Of the bots that finish, the middle one walks %s as far as the shortest way%s.",
            times_words(pacing->stray).text, result->proof->is_shortest ? "" : " that was found");
    if (pacing->longest_lull >= least_lull)
        us_text_print(text,
                      "%sThe middle bot's longest stretch with nothing new to see lasts %s. It "
                      "most often comes after %s.",
                      isfinite(pacing->stray) ? " " : "", us_duration(pacing->longest_lull).text,
                      pacing->before_lull->name);
}

void us_put_signposting_answer(us_text *text, const us_playtest_summary *result) {
    const us_goal *most = result->pacing->goals[0];
    for (int i = 1; i < result->pacing->goal_count; i++)
        most = result->pacing->goals[i]->passed > most->passed ? result->pacing->goals[i] : most;
    if (most->passed >= least_passing)
        us_text_print(text, "%s of the bots come close to %s, and leave without having seen it.",
                      us_capitalised(us_percent(most->passed)).text, most->name);
}

static void put_goal_heading(us_text *out, const us_goal *goal) {
    us_markup(out, "<th class=\"wrapped\">%s</th>", us_capitalised(us_words_of(goal->name)).text);
}

/* The bar runs from the first quarter's time to the third's, with a line at the median. */
static void put_bar(us_text *out, const us_goal *goal, double longest) {
    us_markup(out, "<td class=\"timeline\"><div>");
    if (goal->share > 0)
        us_markup(out,
                  "<i style=\"left:%.1f%%;width:%.1f%%\" title=\"%s to %s\"></i><b "
                  "style=\"left:%.1f%%\"></b>",
                  100 * goal->by[0] / longest, 100 * (goal->by[2] - goal->by[0]) / longest,
                  us_duration(goal->by[0]).text, us_duration(goal->by[2]).text,
                  100 * goal->by[1] / longest);
    us_markup(out, "</div></td>");
}

static void put_timeline(us_text *out, const us_level_pacing *pacing) {
    double longest = 1;
    for (int i = 0; i < pacing->goal_count; i++)
        if (pacing->goals[i]->share > 0)
            longest = fmax(longest, pacing->goals[i]->by[2]);
    us_page_table(out, pacing->goal_count > US_MOST_ROWS_IN_VIEW ? "tall" : "",
                  "|Get there|Median time");
    us_markup(out, "<th class=\"timeline\"><span>0 s</span>%s</th>", us_duration(longest).text);
    us_page_headings(out, "Then nothing new for");
    us_page_rows(out);
    for (int i = 0; i < pacing->goal_count; i++) {
        const us_goal *goal = pacing->goals[i];
        us_markup(out, "<tr>");
        put_goal_heading(out, goal);
        us_markup(out, "<td>%s</td>", us_percent(goal->share).text);
        us_page_time_cell(out, goal->by[1]);
        put_bar(out, goal, longest);
        us_page_time_cell(out, goal->lull > 0 ? goal->lull : INFINITY);
        us_markup(out, "</tr>");
    }
    us_page_table_end(out);
    us_page_note(
        out,
        "Times are of the bots that get there, and a bar spans the middle half of them. "
        "The last column is the middle bot's longest stretch with nothing new to see, before its "
        "next goal.");
}

static void put_signposts_map(us_text *out, const us_batch_level *level) {
    const us_playtest_summary *result = level->result;
    us_pins pins = {.sheet = us_map_sheet(level->map)};
    us_markup(out, "<figure class=\"sticky\">");
    us_map_begin(out, level->map, "The shortest way, and where each goal is first seen");
    if (result->proof->way)
        us_map_way(out, level->map, result->proof->way, US_BOTS_COLOUR);
    us_map_walls(out, level->map);
    for (int i = 0; i < result->pacing->goal_count && pins.count < US_MOST_PINS; i++) {
        const us_goal *goal = result->pacing->goals[i];
        if (goal->seen_name)
            us_pin_put(out, &pins, us_level_floor_at(result->level, goal->seen_from),
                       (char)('a' + pins.count),
                       us_phrase("Where %s is first seen", goal->name).text);
    }
    us_markup(out, "</svg><p class=\"legend\">");
    if (result->proof->way)
        us_plot_key(out, US_BOTS_COLOUR,
                    result->proof->is_shortest ? "The shortest way" : "The shortest way found");
    us_markup(out, "<span>Pins are where each goal is most often first seen.</span></p></figure>");
}

static void put_signpost(us_text *out, const us_level *level, const us_goal *goal) {
    us_markup(out, "<div><b>%s</b> ", us_capitalised(us_words_of(goal->name)).text);
    if (goal->seen_name)
        us_markup(
            out, "is seen by %s. They most often first see it %s, and from about %s away.",
            us_percent(goal->seen).text, goal->seen_name,
            us_way_length_words(level, &(us_proof_way){.length = round(goal->seen_distance)}).text);
    else
        us_markup(out, "is seen by no bot.");
    if (goal->passed > 0)
        us_markup(out, " %s first walk past it unseen.",
                  us_capitalised(us_percent(goal->passed)).text);
    us_markup(out, "</div>");
}

void us_batch_put_pacing(us_text *out, const us_batch_level *level) {
    const us_level_pacing *pacing = level->result->pacing;
    us_markup(out, "<h3>Pacing</h3>");
    if (isfinite(pacing->stray))
        us_page_note(out,
                     "Half of the bots that finish walk up to %s as far as the way on the map "
                     "below, and nine in ten up to %s as far.",
                     times_words(pacing->stray).text, times_words(pacing->far_stray).text);
    put_timeline(out, pacing);
    us_markup(out, "<h3>Signposting</h3><div class=\"pair\">");
    put_signposts_map(out, level);
    us_markup(out, "<div><div class=\"table%s\"><ol class=\"findings\">",
              pacing->goal_count > US_MOST_ROWS_IN_VIEW ? " tall" : "");
    for (int i = 0, pinned = 0; i < pacing->goal_count; i++) {
        const us_goal *goal = pacing->goals[i];
        if (goal->kind != US_GOAL_FIND)
            continue;
        us_markup(out, "<li>");
        if (goal->seen_name && pinned < US_MOST_PINS)
            us_markup(out, "<span class=\"letter\">%s</span>",
                      (char[]){(char)('a' + pinned++), '\0'});
        put_signpost(out, level->result->level, goal);
        us_markup(out, "</li>");
    }
    us_markup(out, "</ol></div></div></div>\n");
}
