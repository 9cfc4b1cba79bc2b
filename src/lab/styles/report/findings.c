#include "lab/styles/report/findings.h"

#include "lab/dataset/labels.h"
#include "lab/page/words.h"
#include "lab/statistics/clusters/plots.h"

static void put_verdict(us_text *text, const us_dataset *dataset) {
    const us_styles *styles = dataset->styles;
    us_words runs = us_counted(dataset->run_count, "run"),
             groups = us_counted(styles->count, "group");
    int clear = 0;
    for (int i = 0; i < styles->count; i++)
        clear += styles->styles[i].clear;
    if (styles->verdict == US_STYLES_THIN)
        us_text_print(
            text,
            "The data is too thin to be sure of any style: %s, where it takes about %d on "
            "levels with %d or more. Take its %s as a first guess.",
            runs.text, US_LEAST_RUNS_TO_TRUST, US_LEAST_RUNS_A_LEVEL, groups.text);
    else if (styles->verdict == US_STYLES_UNCLEAR && styles->count == 1)
        us_text_print(text, "The %s show no clear styles, and are treated as one group.",
                      runs.text);
    else if (styles->verdict == US_STYLES_UNCLEAR)
        us_text_print(text,
                      "The %s show no clear styles. Their %s shade into each other or change "
                      "when runs are resampled, so read them as slices of one spread.",
                      runs.text, groups.text);
    else if (clear == styles->count)
        us_text_print(text, "The %s show %d clear styles.", runs.text, clear);
    else
        us_text_print(text, "The %s fall into %s, of which %d %s.", runs.text, groups.text, clear,
                      clear == 1 ? "is a clear style" : "are clear styles");
}

static void put_largest(us_text *text, const us_style_findings *findings) {
    enum { MOST_NAMED = 3 };
    const us_styles *styles = findings->dataset->styles;
    int named = US_MIN(styles->count, MOST_NAMED);
    us_text_put(text, styles->count > named ? "The largest are " : "They are ");
    for (int i = 0; i < named; i++)
        us_text_print(text, "\u201c%s\u201d (%s%s)%s", findings->descriptions[i].name,
                      us_percent((double)styles->styles[i].size / styles->run_count).text,
                      i == 0 ? " of runs" : "",
                      i + 2 < named   ? ", "
                      : i + 1 < named ? " and "
                                      : ".");
}

static void put_habit(us_text *text, const us_habits *habits) {
    us_text_print(text,
                  "Two runs by one player fall in the same group %s of the time, and two by "
                  "different players %s.",
                  us_percent(habits->same_player).text, us_percent(habits->other_player).text);
    /* The share of the way from chance to always, as in Cohen's kappa. */
    if (habits->same_player - habits->other_player < 0.2 * (1 - habits->other_player))
        us_text_put(text, " So the groups tell more about single runs than about players.");
}

static void put_thin_levels(us_text *text, const us_dataset *dataset) {
    int thin = 0;
    for (int i = 0; i < dataset->level_count; i++)
        thin += dataset->levels[i].count > 0 && dataset->levels[i].count < US_LEAST_RUNS_A_LEVEL;
    if (thin > 0)
        us_text_print(
            text, "Each run is set against the others on its level, and %s %s fewer than %d runs.",
            us_counted(thin, "level").text, thin == 1 ? "has" : "have", US_LEAST_RUNS_A_LEVEL);
}

us_style_findings *us_style_findings_of(const us_dataset *dataset, us_pool *pool, us_error *error) {
    us_style_findings *findings = US_NEW(pool, us_style_findings, 1, error);
    if (!findings || !us_habits_of(dataset, &findings->habits, pool, error))
        return NULL;
    findings->dataset = dataset;
    const us_styles *styles = dataset->styles;
    const char **names = findings->clustered_names =
        us_player_labels(dataset->runs, dataset->run_count, pool, error);
    if (!names)
        return NULL;
    for (int i = 0; i < styles->cloud.count; i++)
        names[i] = names[styles->clustered[i]];
    us_describe_styles(dataset, findings->descriptions);

    us_text answers[US_MOST_STYLE_ANSWERS] = {0};
    put_verdict(&answers[0], dataset);
    if (dataset->styles->count > 1) {
        put_largest(&answers[1], findings);
        if (dataset->styles->verdict != US_STYLES_THIN && !isnan(findings->habits.same_player) &&
            !isnan(findings->habits.other_player))
            put_habit(&answers[2], &findings->habits);
        put_thin_levels(&answers[3], dataset);
    }
    if (styles->cloud.count < dataset->run_count)
        us_text_print(&answers[4],
                      "With so many, a random sample of %s was clustered, and each other run took "
                      "the style of the nearest %s.",
                      us_counted(styles->cloud.count, "run").text,
                      dataset->settings.by_metric ? "clustroid" : "run in it");
    return us_keep_sentences(answers, US_COUNT(answers), findings->answers, &findings->answer_count,
                             pool, error)
               ? findings
               : NULL;
}

const char *us_style_standing(const us_dataset *dataset, int style) {
    const us_style *s = &dataset->styles->styles[style];
    if (s->clear)
        return "a clear style";
    if (dataset->styles->verdict == US_STYLES_THIN ||
        s->size < us_least_group_size(dataset->run_count))
        return "too few runs to tell";
    return s->stability < US_LEAST_STABILITY ? "unstable" : "shades into another";
}

static json_t *style_json(const us_style_findings *findings, int index) {
    const us_dataset *dataset = findings->dataset;
    const us_style *style = &dataset->styles->styles[index];
    const us_style_description *description = &findings->descriptions[index];
    json_t *traits = json_array(), *means = json_object();
    for (int i = 0; i < description->trait_count; i++)
        traits = us_json_push(traits, json_string(description->traits[i]));
    for (int m = 0; m < dataset->list.count; m++)
        means =
            us_json_with(means, dataset->list.names[m], us_json_number(description->mean.of[m]));
    return json_pack("{si ss so si so so sb ss ss so}", "style", index + 1, "name",
                     description->name, "description", traits, "runs", style->size, "share",
                     us_json_number((double)style->size / dataset->run_count), "stability",
                     us_json_number(style->stability), "clear", style->clear, "typical_run",
                     dataset->runs[style->typical].name, "clustroid",
                     dataset->runs[style->clustroid].name, "mean_measures", means);
}

json_t *us_style_findings_json(const us_style_findings *findings) {
    const us_dataset *dataset = findings->dataset;
    const us_styles *styles = dataset->styles;
    json_t *list = json_array();
    for (int i = 0; i < styles->count; i++)
        list = us_json_push(list, style_json(findings, i));
    json_t *json = json_pack(
        "{ss so si si si ss ss? so so so}", "verdict", us_verdict_names[styles->verdict], "answers",
        us_json_strings(findings->answers, findings->answer_count), "runs", dataset->run_count,
        "clustered_runs", styles->cloud.count, "players", findings->habits.count, "features",
        dataset->list.text, "metric",
        dataset->settings.by_metric ? us_metric_names[dataset->settings.metric.kind] : NULL,
        "level_agreement", us_json_number(dataset->level_agreement), "same_player_agreement",
        us_json_number(findings->habits.same_player), "other_player_agreement",
        us_json_number(findings->habits.other_player));
    return us_json_with(us_with_grouping(json, styles->grouping), "styles", list);
}
