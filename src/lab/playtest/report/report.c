/* report.html: the answers first, then each level, then the styles and the cast. */
#include "lab/check/report.h"
#include "lab/playtest/report/report.h"

#include "lab/levels/maps/level_map.h"
#include "lab/page/page.h"
#include "lab/page/words.h"
#include "lab/playtest/report/persona_words.h"
#include "lab/styles/report/sections.h"
#include "lab/text/settings.h"
#include "runtime/navigation/walkers/walkers.h"

/* With more levels than this, each is folded away under its name. */
enum { MOST_UNFOLDED = 4 };

static void put_sentences(us_text *out, const char *const *sentences, int count) {
    us_markup(out, "<ul>");
    for (int i = 0; i < count; i++)
        us_markup(out, "<li>%s</li>", sentences[i]);
    us_markup(out, "</ul>");
}

static void put_level_answers(us_text *out, const us_batch_level *level) {
    us_batch_put_forecast(out, level);
    put_sentences(out, level->answers, level->answer_count);
    us_text verdict = {0};
    us_put_proof_verdict(&verdict, level->entry->level, level->result->proof);
    us_markup(out, "<p><a href=\"#proof-%d\">Proof:</a> %s</p>", level->map.id,
              us_text_string(&verdict));
    out->failed |= verdict.failed;
    us_text_free(&verdict);
}

static void put_heading(us_text *out, const us_batch *batch) {
    us_text title = {0}, facts = {0};
    int count = batch->level_count;
    for (int i = 0; count <= MOST_UNFOLDED && i < count; i++)
        us_text_print(&title, "%s%s",
                      i == 0          ? ""
                      : i + 1 < count ? ", "
                                      : " and ",
                      batch->levels[i].entry->name);
    if (count > MOST_UNFOLDED)
        us_text_put(&title, us_counted(count, "level").text);
    int fewest = INT32_MAX, most = 0;
    for (int i = 0; i < count; i++) {
        fewest = US_MIN(fewest, batch->levels[i].result->runs_played);
        most = US_MAX(most, batch->levels[i].result->runs_played);
    }
    us_text_print(&facts, "%s%s%s", us_counted(fewest, "bot run").text,
                  most > fewest ? " or more" : "", count > 1 ? " on each level" : "");
    if (batch->styles)
        us_text_print(&facts, ", beside %s by %s",
                      us_counted(batch->inputs.dataset.run_count, "recorded run").text,
                      us_counted(batch->styles->habits.count, "player").text);
    us_page_begin(out, "Playtest", us_text_string(&title), us_text_string(&facts));
    out->failed |= title.failed || facts.failed;
    us_text_free(&title);
    us_text_free(&facts);
}

static void put_extremes(us_text *out, const us_batch *batch) {
    const us_batch_level *ends[2] = {NULL, NULL};
    for (int i = 0; i < batch->level_count; i++) {
        const us_batch_level *level = &batch->levels[i];
        if (!level->result->can_be_finished)
            continue;
        ends[0] =
            !ends[0] || level->result->figures->finish.mean > ends[0]->result->figures->finish.mean
                ? level
                : ends[0];
        ends[1] =
            !ends[1] || level->result->figures->finish.mean < ends[1]->result->figures->finish.mean
                ? level
                : ends[1];
    }
    us_markup(out, "<ul>");
    for (int end = 0; end < 2 && ends[end]; end++)
        us_markup(out, "<li>The %s level is <a href=\"#level-%d\">%s</a>. %s %s</li>",
                  end ? "shortest" : "longest", (int)(ends[end] - batch->levels),
                  ends[end]->entry->name,
                  ends[end]->forecast ? ends[end]->forecast_lines[0] : ends[end]->answers[0],
                  ends[end]->forecast_line_count > 1 ? ends[end]->forecast_lines[1] : "");
    us_markup(out, "</ul>");
}

/* Among many levels only faults come first, and other warnings are folded away with their level. */
static void put_answers(us_text *out, const us_batch *batch) {
    const us_batch_level *end = batch->levels + batch->level_count;
    us_markup(out, "<section class=\"answers\">");
    for (const us_batch_level *level = batch->levels; level < end; level++)
        us_page_warnings(out, level->entry->name, &level->fault);
    us_page_warnings(out, NULL, &batch->warnings);
    for (const us_batch_level *level = batch->levels;
         batch->level_count <= MOST_UNFOLDED && level < end; level++)
        us_page_warnings(out, level->entry->name, &level->warnings);
    if (batch->level_count > MOST_UNFOLDED)
        put_extremes(out, batch);
    for (int i = 0; batch->level_count <= MOST_UNFOLDED && i < batch->level_count; i++) {
        const us_batch_level *level = &batch->levels[i];
        if (batch->level_count > 1)
            us_markup(out, "<h2><a href=\"#level-%d\">%s</a></h2>", i, level->entry->name);
        put_level_answers(out, level);
    }
    if (batch->styles) {
        us_markup(out, "<h2><a href=\"#styles\">Styles</a></h2>");
        put_sentences(out, batch->styles->answers, US_MIN(batch->styles->answer_count, 2));
    }
    us_batch_put_checks(out, batch);
    us_markup(out, "<p class=\"caveat\">%s %s</p></section>\n", us_batch_caveat(batch).text,
              us_batch_patience(batch));
}

static void put_level_facts(us_text *out, const us_batch *batch, int index) {
    const us_level_entry *entry = batch->levels[index].entry;
    const us_grid *grid = &entry->level->grid;
    const double *scale = batch->inputs.level_files[batch->levels[index].map.id].frame.scale;

    us_markup(out, "<p class=\"note\">%s", us_size_words(entry->level).text);
    if (scale[0] != 1 && !entry->level->scene && entry->level->maps.count < 2)
        us_markup(out, " (%.1f &times; %.1f world units)", grid->width * scale[0],
                  grid->height * scale[1]);
    us_markup(out, ", %s.", us_goal_words(entry->level).text);
    us_batch_put_own_rules(out, batch, &batch->levels[index]);
    us_markup(out, "</p>");
}

static void put_way_up(us_text *out, const us_batch *batch, int index) {
    if (batch->level_count > 1)
        us_markup(out, "<a class=\"up-link\" href=\"#row-%d\">&uarr; All levels</a>", index);
}

static void put_folded_level(us_text *out, const us_batch *batch, int index) {
    const us_batch_level *played = &batch->levels[index];
    us_markup(out, "<details class=\"level\" id=\"level-%d\"><summary>%s</summary><div>", index,
              played->entry->name);
    put_way_up(out, batch, index);
    us_page_warnings(out, NULL, &played->fault);
    us_page_warnings(out, NULL, &played->warnings);
    put_level_answers(out, played);
}

static void put_levels(us_text *out, const us_batch *batch) {
    bool folded = batch->level_count > MOST_UNFOLDED;
    if (batch->level_count > 1) {
        us_page_section(out, "Levels");
        us_batch_put_levels_table(out, batch);
        us_page_section_end(out);
    }
    us_text_put(out, folded ? "<section><h2>Each level</h2>" : "");
    for (int i = 0; i < batch->level_count; i++) {
        if (folded) {
            put_folded_level(out, batch, i);
        } else {
            us_markup(out, "<section id=\"level-%d\">", i);
            put_way_up(out, batch, i);
            us_markup(out, "<h2>%s</h2>", batch->levels[i].entry->name);
        }
        put_level_facts(out, batch, i);
        us_batch_put_level(out, batch, i);
        if (folded)
            put_way_up(out, batch, i);
        us_text_put(out, folded ? "</div></details>\n" : "</section>\n");
    }
    us_text_put(out, folded ? "</section>\n" : "");
}

/* Of the part's replays on one level, that nearest its median time; nothing if it has none. */
static void put_bot_run(us_text *out, const us_batch *batch, int part, int level) {
    const us_replays *replays = &batch->levels[level].bot_replays;
    double median = fmin(batch->levels[level].result->personas[part]->finish.by[US_HALF],
                         batch->levels[level].result->figures->longest);
    const us_replay *replay = NULL;
    for (const us_replay *r = replays->of; r < replays->of + replays->count; r++)
        if (r->group == part && (!replay || fabs(us_path_duration(&r->path) - median) <
                                                fabs(us_path_duration(&replay->path) - median)))
            replay = r;
    if (!replay)
        return;
    us_map map = batch->levels[level].map;
    us_markup(out, "<figure>");
    us_map_begin(out, map, "A bot's run");
    us_map_path(out, map, &replay->path, us_group_colour(part));
    us_map_end(out, map);
    us_markup(out, "<figcaption>A bot on %s, %s%s</figcaption></figure>",
              batch->levels[level].entry->name, us_duration(us_path_duration(&replay->path)).text,
              replay->finished ? "" : ", unfinished");
}

static void put_part_details(us_text *out, const us_batch *batch, int part) {
    for (int i = 0; batch->level_count <= MOST_UNFOLDED && i < batch->level_count; i++) {
        const us_arrivals *finish = &batch->levels[i].result->personas[part]->finish;
        if (finish->runs == 0)
            continue;
        us_markup(out, "<p class=\"note\">Its %s on %s: %s finish",
                  us_counted(finish->runs, "bot").text, batch->levels[i].entry->name,
                  us_percent(finish->share).text);
        if (isfinite(finish->by[US_HALF]))
            us_markup(out, ", half by %s", us_duration(finish->by[US_HALF]).text);
        us_markup(out, ".</p>");
    }
    if (batch->cast)
        return;
    const us_player *player = &batch->lineup.parts[part].player;
    us_text changes = {0};
    us_settings_put_changes(&changes, player->kind->settings, player->settings);
    us_markup(out, "<p class=\"note\"><code>%s %s%s%s</code></p>",
              us_spelled(&batch->options.call.work, US_PARAM "bot").message, player->kind->name,
              changes.length ? ":" : "", us_text_string(&changes));
    out->failed |= changes.failed;
    us_text_free(&changes);
}

static void put_fit(us_text *out, const us_reproduction *fit) {
    if (fit->match != US_MATCH_UNKNOWN)
        us_markup(out,
                  "<p class=\"note\">The bot is a <b>%s</b> match: it differs from these runs %.1f "
                  "times as "
                  "much as they differ from each other.</p>",
                  us_match_names[fit->match], fit->gap / fit->spread);
}

static void put_styles(us_text *out, const us_batch *batch) {
    const us_dataset *dataset = &batch->inputs.dataset;
    us_markup(out, "<section id=\"styles\"><h2>Styles</h2>");
    put_sentences(out, batch->styles->answers, batch->styles->answer_count);
    us_markup(out, "<div class=\"cards%s\">", batch->reproductions ? " rows" : "");
    for (int style = 0; style < dataset->styles->count; style++) {
        us_style_card_begin(out, batch->styles, style);
        if (batch->reproductions) {
            put_fit(out, &batch->reproductions[style]);
            put_part_details(out, batch, style);
        }
        us_markup(out, "</div><div class=\"maps\">");
        us_style_typical_run(out, batch->styles, style);
        int level = batch->level_count - 1;
        while (level > 0 && batch->levels[level].map.id !=
                                dataset->level_of_run[dataset->styles->styles[style].typical])
            level--;
        if (batch->reproductions)
            put_bot_run(out, batch, style, level);
        us_markup(out, "</div></article>\n");
    }
    us_markup(out, "</div>");
    us_style_method(out, batch->styles);
    us_style_players(out, batch->styles);
    us_markup(out, "</section>\n");
}

static void put_cast(us_text *out, const us_batch *batch) {
    us_explore_rules rules = us_batch_rules(batch);
    us_markup(out, "<section><h2>The bots</h2><div class=\"cards\">");
    for (int i = 0; i < batch->lineup.count; i++) {
        const us_part *part = &batch->lineup.parts[i];
        us_text words = {0};
        if (batch->cast)
            us_put_persona(&words, &batch->cast->roles[i].persona.traits, &rules,
                           us_length_unit(batch->levels->entry->level));
        else if (part->player.kind == &us_exploring_animat)
            us_text_put(&words, "Feels its way with whiskers, maps what it finds, and goes to look "
                                "at the nearest place that it has not seen.");
        else
            us_text_print(
                &words,
                "Heads for the edge of what it knows, and forgets a place %s after seeing it.",
                us_duration(((const us_classic_settings *)part->player.settings)->memory).text);
        us_markup(
            out,
            "<article class=\"card\" style=\"--colour:%s\"><h3>%s</h3><p class=\"note\">%s of "
            "runs</p><p>%s</p><div class=\"maps\">",
            us_group_colour(i), part->name, us_percent(part->share).text, us_text_string(&words));
        us_text_free(&words);
        put_bot_run(out, batch, i, 0);
        us_markup(out, "</div>");
        put_part_details(out, batch, i);
        us_markup(out, "</article>\n");
    }
    us_markup(out, "</div></section>\n");
}

void us_batch_put_report(us_text *out, const us_batch *batch) {
    const us_dataset *dataset = &batch->inputs.dataset;
    put_heading(out, batch);
    put_answers(out, batch);
    for (const us_batch_level *level = batch->levels; level < batch->levels + batch->level_count;
         level++)
        us_map_define_reached(out, level->map, level->reached);
    for (int i = batch->inputs.named_count; i < dataset->level_count; i++)
        us_map_define(out, (us_map){dataset->levels[i].level, .id = i});
    put_levels(out, batch);
    if (batch->styles && batch->cast)
        us_batch_put_trust(out, batch);
    if (!batch->reproductions)
        put_cast(out, batch);
    if (batch->styles)
        put_styles(out, batch);
    us_batch_put_rules(out, batch);
    us_page_end(out);
}
