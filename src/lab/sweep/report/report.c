#include "lab/sweep/report/report.h"

#include "lab/levels/maps/level_map.h"
#include "lab/page/page.h"
#include "lab/page/plots/box_plot.h"
#include "lab/page/words.h"
#include "lab/statistics/projection/plots.h"
#include "lab/sweep/effects.h"
#include "lab/sweep/report/plots.h"
#include "lab/sweep/report/tables.h"

#include <stdlib.h>

/* Cohen's bound for a medium effect. */
static const double least_effect = 0.06;

static void answer_of_range(us_results *results, const us_sweep_analysis *s, int range) {
    const char *name = s->sweep.plan.space.ranges[range].field->name;
    double most = -1;
    int measure = 0;
    for (int m = 0; m < s->sweep.plan.dataset->list.count; m++) {
        double effect = us_range_effect(&s->sweep, range, m);
        measure = effect > most ? m : measure;
        most = fmax(most, effect);
    }
    if (most < 0)
        us_results_answer(results, "There are too few runs to tell what %s does.", name);
    else if (most < least_effect)
        us_results_answer(
            results,
            "Changing %s does little: it goes with under %s of the variance of any measure.", name,
            us_percent(least_effect).text);
    else
        us_results_answer(
            results,
            "Changing %s tells most in \u201c%s\u201d, where it goes with %s of the variance.",
            name, us_measure_labels[measure], us_percent(most).text);
}

static void answer(us_results *results, const us_sweep_analysis *s) {
    const us_sweep *sweep = &s->sweep;
    int finished = 0;
    for (int i = 0; i < sweep->trial_count; i++)
        finished += sweep->trials[i].finished;
    if (sweep->plan.aim) {
        us_text best = {0};
        us_put_setting(&best, sweep, sweep->best);
        us_results_answer(results, "The setting that plays most like %s%s is %s.",
                          s->style ? "the style " : "the people",
                          s->style ? s->descriptions[s->style - 1].name : "",
                          us_text_string(&best));
        us_text_free(&best);
        us_results_answer(
            results,
            "On fresh seeds its runs centre %.2f from theirs, where 1 is the people's whole range "
            "of one measure. In the search, which flatters its winner, it was %.2f.",
            sweep->settings[sweep->setting_count].distance, sweep->settings[sweep->best].distance);
        if (sweep->plan.level->count < US_LEAST_TO_SPLIT)
            us_results_answer(results,
                              "That rests on only %s on this level, which is too few to trust.",
                              us_counted(sweep->plan.level->count, "recorded run").text);
    }
    us_results_answer(results, "The bot finished %s of its %s.",
                      us_percent((double)finished / sweep->trial_count).text,
                      us_counted(sweep->trial_count, "run").text);
    for (int range = 0; range < sweep->plan.space.range_count; range++)
        if (sweep->plan.space.ranges[range].count > 1 && sweep->plan.method == US_SEARCH_GRID)
            answer_of_range(results, s, range);
    if (sweep->repeat_count > 1)
        us_results_answer(
            results,
            "Taking all the measures together, across %d very different settings, %s "
            "of the variance lies between runs of one setting: chance%s.",
            sweep->repeat_count, us_percent(us_seed_share(sweep)).text,
            sweep->plan.space.kind != &us_persona_player ? "" : ", and how players differ");
}

static void put_stand_in(us_text *out, const us_sweep_analysis *s, const us_stand_in *in,
                         us_map map) {
    const us_sweep *sweep = &s->sweep;
    const us_likeness *l = &in->likeness;
    const us_run *runs = sweep->plan.dataset->runs;
    us_text setting = {0};
    us_put_setting(&setting, sweep, sweep->trials[l->trial].setting);
    us_markup(out,
              "<h3>%d. %s</h3><p class=\"note\">The nearest run, with %s, lies %.2f from theirs on "
              "average",
              in->style + 1, s->descriptions[in->style].name, us_text_string(&setting),
              l->distance);
    us_text_free(&setting);
    if (!isnan(l->spread))
        us_markup(out, "; two of theirs lie %.2f apart", l->spread);
    us_markup(out, ".</p><div class=\"plots small\">");
    const us_path *paths[] = {&runs[in->typical_run].path, &in->nearest.path,
                              &runs[l->twin_run].path, &in->twin.path};
    const char *const captions[] = {"Their most typical run", "The bot's nearest to them all",
                                    "Of the nearest pair, theirs", "Of that pair, the bot's"};
    for (int i = 0; i < US_COUNT(paths); i++) {
        us_map_path_figure(out, map, paths[i], i % 2 ? US_BOTS_COLOUR : US_PEOPLE_COLOUR);
        us_markup(out, "%s<br>%s</figcaption></figure>", captions[i],
                  us_duration(us_path_duration(paths[i])).text);
    }
    us_markup(out, "</div>");
}

/* Each measure of the bot beside the people's (Zini, 5.8.1). */
static void put_features(us_text *out, const us_sweep *sweep) {
    const us_dataset *dataset = sweep->plan.dataset;
    const us_level_entry *level = sweep->plan.level;
    double *room = us_alloc((size_t)level->count + sweep->trial_count, sizeof *room, NULL);
    out->failed |= !room;
    us_markup(out, "<h3>Each measure, on the people&#39;s scale</h3>");
    us_page_note(out, "0 is their mean, and 1 their range.");
    us_markup(out, "<div class=\"plots\">");
    for (int m = 0; room && m < dataset->list.count; m++) {
        if (dataset->list.weights[m] == 0)
            continue;
        for (int i = 0; i < level->count + sweep->trial_count; i++)
            room[i] = (i < level->count ? &dataset->features[level->first + i]
                                        : &sweep->trials[i - level->count].features)
                          ->of[m];
        const us_box_column columns[] = {
            {"People", US_PEOPLE_COLOUR, us_distribution_of(room, level->count)},
            {"Bot", US_BOTS_COLOUR, us_distribution_of(room + level->count, sweep->trial_count)}};
        us_box_plot(out, &(us_boxes){"On their scale", us_measure_labels[m], columns, 2, false});
    }
    us_markup(out, "</div>");
    free(room);
}

static void put_progress(us_text *out, const us_sweep *sweep) {
    int count = sweep->setting_count;
    us_point *points = us_alloc(2 * (size_t)count, sizeof *points, NULL);
    out->failed |= !points;
    if (!points)
        return;
    for (int i = 0; i < count; i++) {
        points[i] = (us_point){i + 1, sweep->settings[i].distance};
        points[count + i] =
            (us_point){i + 1, fmin(points[i].y, i ? points[count + i - 1].y : INFINITY)};
    }
    const us_series series[] = {
        {"A setting", US_BOTS_COLOUR, US_MARK_DOT, points, count, NULL, 0},
        {"The best so far", US_INK_COLOUR, US_MARK_LINE, points + count, count, NULL, 0}};
    us_scatter_plot(out, &(us_scatter){"The search", "Settings tried", "Distance from the people",
                                       series, 2, NAN, false});
    free(points);
}

static void put_planes(us_text *out, const us_sweep_analysis *s) {
    const us_sweep *sweep = &s->sweep;
    int people = sweep->plan.level->count;
    us_series series[] = {
        {"The bot", US_BOTS_COLOUR, US_MARK_RING, s->trial_points, sweep->trial_count, NULL, 0},
        {people ? "People" : NULL, US_PEOPLE_COLOUR, US_MARK_DOT, s->people_points, people, NULL,
         0},
        {people ? "The best setting, on fresh seeds" : "Setting A, on fresh seeds", US_INK_COLOUR,
         US_MARK_DOT, s->trial_points + sweep->trial_count, US_REPEATS, NULL, 0},
        {NULL, NULL, US_MARK_SPECK, s->random_points, s->random ? US_RANDOM_FEATURES : 0, NULL, 0}};
    us_page_section(out, "The runs on a plane");
    us_markup(out, "<p class=\"note\">The components are fitted to %s.",
              people > 1 ? "the people alone" : "the bot's runs");
    if (s->random)
        us_markup(out,
                  " Random measures show where a run could lie. The median run of the bot is %.2f "
                  "from the nearest person, and the median random one %.2f.",
                  s->random->of_bots, s->random->of_random);
    us_markup(out, "</p><div class=\"plots two\">");
    us_pca_plot(out, "The bot's runs", &s->pca, 0, series, 4);
    if (s->random) {
        series[2] = (us_series){
            NULL, NULL, US_MARK_SPECK, s->trial_points, sweep->trial_count + US_REPEATS, NULL, 0};
        series[0] = (us_series){"Random measures",
                                US_GREY_COLOUR,
                                US_MARK_SPECK,
                                s->random_points,
                                US_RANDOM_FEATURES,
                                NULL,
                                0};
        us_pca_plot(out, "Random measures", &s->pca, 0, series, 3);
    }
    if (sweep->plan.method != US_SEARCH_GRID)
        put_progress(out, sweep);
    us_markup(out, "</div>");
    if (people > 0)
        put_features(out, sweep);
    us_page_section_end(out);
}

static void put_page(us_results *results, const us_sweep_analysis *s) {
    static const char *const searches[] = {"a grid", "simulated annealing",
                                           "robot distribution exploration"};
    const us_sweep *sweep = &s->sweep;
    const us_sweep_plan *plan = &sweep->plan;
    us_words facts =
        us_phrase("%s of the %s bot on %.200s, %s each, by %s",
                  us_counted(sweep->setting_count, "setting").text, plan->space.kind->name,
                  plan->level->name, us_counted(plan->runs, "run").text, searches[plan->method]);
    us_text *out = us_results_begin_report(
        results, "Sweep", "What the settings do", facts.text,
        s->people_include_bots ? "Bots made some of the runs that were given as people's."
        : plan->aim            ? NULL
                               : "All these runs are a bot's. With " US_PARAM
                      "people, they are set against recordings.");
    if (plan->aim) {
        us_map map = {plan->level->level, .id = 0};
        us_map_define(out, map);
        us_page_section(out, "The nearest run to each style");
        for (int i = 0; i < s->stand_in_count; i++)
            put_stand_in(out, s, &s->stand_ins[i], map);
        us_map_legend(out, map);
        us_page_section_end(out);
    }
    us_sweep_put_effects(out, sweep);
    put_planes(out, s);
    us_page_end(out);
}

void us_sweep_report(us_results *results, const us_sweep_analysis *s) {
    answer(results, s);
    put_page(results, s);
    us_sweep_tabulate(results, s);
}
