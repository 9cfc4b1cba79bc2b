/* The report's section on one level: heat maps, times, targets and playback. */
#include "lab/check/report.h"
#include "lab/page/page.h"
#include "lab/page/words.h"
#include "lab/playtest/report/arrival_plot.h"
#include "lab/playtest/report/replay.h"
#include "lab/playtest/report/report.h"

/* People, where there are any, and then bots. */
typedef struct section {
    const us_batch *batch;
    const us_batch_level *played;
    us_map map;
    struct side {
        const char *label, *colour;
        const us_figures *figures;
        const us_heat_map *heat;
        const us_replays *replays;
    } sides[2];
    int side_count;
} section;

static void put_heat_map(us_text *out, const section *s, const struct side *side,
                         double most_seconds) {
    us_markup(out, "<figure><figcaption><b>%s</b> %s, %s</figcaption>", side->label,
              most_seconds > 0 ? "where time goes" : "where they pass",
              us_counted(side->heat->runs, "run").text);
    us_map_heat(out, s->map, side->heat, most_seconds);
    us_markup(out, "</figure>");
}

/* People stand beside bots, with a switch between the views. Bots alone show both views. */
static void put_heat(us_text *out, const section *s) {
    double most_seconds = 0;
    for (int i = 0; i < s->side_count; i++)
        most_seconds = fmax(most_seconds, us_map_most_seconds(s->sides[i].heat));
    us_markup(out, "<div class=\"views\"><h3>Where they go</h3>");
    if (s->side_count == 1) {
        us_markup(out, "<div class=\"maps\">");
        put_heat_map(out, s, &s->sides[0], 0);
        put_heat_map(out, s, &s->sides[0], most_seconds);
        us_markup(out, "</div></div>\n");
        return;
    }
    us_page_switch(out, "view", s->map.id, "Share passing", "Time spent");
    for (int view = 0; view < 2; view++) {
        us_markup(out, "<div class=\"maps %s\">", view ? "second" : "first");
        for (int i = 0; i < s->side_count; i++)
            put_heat_map(out, s, &s->sides[i], view ? most_seconds : 0);
        us_markup(out, "</div>");
    }
    us_markup(out, "</div>\n");
}

static void put_finish(us_text *out, const section *s) {
    us_arrival_curve curves[2];
    for (int i = 0; i < s->side_count; i++) {
        const struct side *side = &s->sides[i];
        curves[i] = (us_arrival_curve){side->label, side->colour, side->figures};
    }
    us_markup(out, "<div><h3>Time to finish</h3>");
    us_arrival_plot(out, curves, s->side_count);
    us_markup(out, "</div><div><h3>Finished by</h3>");
    us_page_table(out, "", "");
    for (int i = 0; i < US_MILESTONE_COUNT; i++)
        us_markup(out, "<th>%s</th>", us_percent(us_milestones[i]).text);
    us_page_rows(out);
    for (int i = 0; i < s->side_count; i++) {
        us_markup(out, "<tr><th>%s</th>", s->sides[i].label);
        for (int milestone = 0; milestone < US_MILESTONE_COUNT; milestone++)
            us_page_time_cell(out, curves[i].figures->finish.by[milestone]);
        us_markup(out, "</tr>");
    }
    const us_arrivals *bots = &s->played->result->figures->finish;
    us_page_table_end(out);
    us_markup(
        out,
        "<p class=\"note\">%d of %s finish in time. The 95%% interval for that share is %s.</p>",
        bots->arrived, us_counted(bots->runs, "bot").text, us_percent_range(bots->interval).text);
}

static void put_target_heading(us_text *out, const us_level *level, int index) {
    const us_target *target = &level->targets[index];
    if (target->kind == US_FIND_TARGET)
        us_markup(out, "<tr><th class=\"wrapped\"><span class=\"pin\">%d</span> %s", target->number,
                  target->name ? target->name : "");
    else
        us_markup(out, "<tr><th class=\"wrapped\">%s",
                  us_capitalised(us_target_words(level, index)).text);
}

static void put_targets(us_text *out, const section *s) {
    const us_level *level = s->map.level;
    us_markup(out, "<h3>Targets</h3>");
    us_page_table(out, level->target_count > US_MOST_ROWS_IN_VIEW ? "tall" : "", "");
    for (int i = 0; s->side_count > 1 && i < s->side_count; i++)
        us_markup(out, "<th class=\"side\" colspan=\"2\">%s</th>", s->sides[i].label);
    us_text_put(out, s->side_count > 1 ? "</tr><tr><th></th>" : "");
    for (int i = 0; i < s->side_count; i++)
        us_page_headings(out, "Find it|Average search");
    us_page_rows(out);
    for (int target = 0; target < level->target_count; target++) {
        put_target_heading(out, level, target);
        us_markup(out, " %s%s</th>", us_level_floor_words(level, level->targets[target].floor).text,
                  s->played->result->figures->clearly_hardest &&
                          target == s->played->result->figures->hardest
                      ? " found last"
                      : "");
        for (int i = 0; i < s->side_count; i++) {
            const us_arrivals *found = &s->sides[i].figures->targets[target];
            bool needed = level->targets[target].kind == US_FIND_TARGET;
            us_markup(out, "<td>%s</td>", us_percent(found->share).text);
            us_page_time_cell(out,
                              needed && found->arrived > 0 ? found->mean : found->mean_arrived);
        }
        us_markup(out, "</tr>");
    }
    us_page_table_end(out);
    us_markup(out,
              "<p class=\"note\">A run that misses a target, or gives up before it, counts as the "
              "time limit.%s</p></div>",
              level->target_count > level->of_kind[US_FIND_TARGET]
                  ? " For exits, keys and pickups, only the runs that find them count."
                  : "");
}

static void put_median(us_text *out, const us_arrivals *arrivals) {
    if (arrivals->runs == 0 || isinf(arrivals->by[US_HALF])) {
        us_markup(out, "<td>&ndash;</td>");
        return;
    }
    us_markup(out, "<td>%s<small>%s to %s</small></td>", us_duration(arrivals->by[US_HALF]).text,
              us_duration(arrivals->median.low).text, us_duration(arrivals->median.high).text);
}

static void put_parts(us_text *out, const section *s) {
    const us_playtest_summary *result = s->played->result;
    int parts = result->persona_count > 1 ? result->persona_count : 0,
        targets = result->target_count - result->level->of_kind[US_FIND_PICKUP];
    us_markup(out,
              "<details><summary>Median times for each kind of bot, with 95%% intervals</summary>");
    us_page_table(out, "", "|All bots");
    for (int part = 0; part < parts; part++)
        us_markup(out, "<th>%s</th>", result->personas[part]->name);
    us_page_rows(out);
    us_markup(out, "<tr><th>To finish</th>");
    put_median(out, &result->figures->finish);
    for (int part = 0; part < parts; part++)
        put_median(out, &result->personas[part]->finish);
    us_markup(out, "</tr>");
    for (int target = 0; targets > 1 && target < targets; target++) {
        us_markup(out, "<tr><th>To %s</th>", us_target_words(result->level, target).text);
        put_median(out, &result->figures->targets[target]);
        for (int part = 0; part < parts; part++)
            put_median(out, &result->personas[part]->targets[target]);
        us_markup(out, "</tr>");
    }
    us_page_table_end(out);
    us_markup(out, "</details>\n");
}

static void put_playback(us_text *out, const section *s) {
    const us_batch *batch = s->batch;
    const char *style_names[US_MOST_STYLES], *part_names[US_MOST_PERSONAS];
    int styles = batch->styles ? batch->inputs.dataset.styles->count : 0;
    for (int i = 0; i < styles; i++)
        style_names[i] = batch->styles->descriptions[i].name;
    for (int i = 0; i < s->played->result->persona_count; i++)
        part_names[i] = s->played->result->personas[i]->name;
    us_stage stages[2];
    for (int i = 0; i < s->side_count; i++)
        stages[i] = (us_stage){s->sides[i].label, s->map, s->sides[i].replays,
                               s->sides[i].figures == s->played->result->figures ? part_names
                                                                                 : style_names};
    us_markup(out, "<h3>Watch them play</h3>");
    us_replay_player(out, stages, s->side_count);
}

void us_batch_put_level(us_text *out, const us_batch *batch, int index) {
    const us_batch_level *played = &batch->levels[index];
    section s = {.batch = batch, .played = played, .map = played->map};
    if (played->people)
        s.sides[s.side_count++] =
            (struct side){us_batch_recorded_label(batch), US_PEOPLE_COLOUR, played->people,
                          &played->people_heat, &played->people_replays};
    s.sides[s.side_count++] = (struct side){"Bots", US_BOTS_COLOUR, played->result->figures,
                                            played->result->heat, &played->bot_replays};
    us_map_legend(out, s.map);
    us_batch_put_findings(out, batch, played);
    us_batch_put_pacing(out, played);
    put_heat(out, &s);
    us_markup(out, "<div class=\"pair\">");
    put_finish(out, &s);
    put_targets(out, &s);
    us_markup(out, "</div>\n");
    us_batch_put_danger(out, played);
    put_parts(out, &s);
    put_playback(out, &s);
    us_markup(out, "<h3 id=\"proof-%d\">Proved with no bots</h3>", s.map.id);
    us_put_proof_section(out, s.map, played->result->proof);
}
