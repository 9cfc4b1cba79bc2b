#include "lab/styles/description.h"

#include "lab/page/words.h"

#include <stdio.h>
#include <string.h>

/* To be worth a word, a style's mean must differ by so many standard deviations, and by such a
 * share of the usual value. */
static const double least_effect = 0.4, least_difference = 0.08;

/* Measures of one theme move together, so a name takes at most one word from each. */
enum { LENGTH, PACE, SUCCESS, RETURNS, COVERAGE, CLIMBING, HEIGHT, FIRST_OWN_THEME };

/* Index 0 is for a style that is low in the measure, and 1 for one that is high. */
static const struct wording {
    int theme;
    const char *words[2], *claims[2];
    const char *unit; /* NULL if the figure would mean little to a reader. */
    double factor;
} wordings[US_BUILT_IN_MEASURES] = {
    [US_REPEAT_GAP] = {RETURNS,
                       {"retracing", "onward"},
                       {"Soon come back to places that they have left",
                        "Come back to a place late, or never"},
                       NULL,
                       1},
    [US_SPEED] = {PACE, {"unhurried", "brisk"}, {"Move slowly", "Move fast"}, " cells/s", 1},
    [US_TIME] = {LENGTH, {"quick", "lengthy"}, {"Play briefly", "Play for long"}, " s", 1},
    [US_DISTANCE] = {LENGTH, {"quick", "roaming"}, {"Walk little", "Walk far"}, " cells", 1},
    [US_ALL_FOUND] = {SUCCESS,
                      {"unfinished", "successful"},
                      {"Finish less often", "Finish more often"},
                      "%",
                      100},
    [US_BACKTRACKS] = {RETURNS,
                       {"steady", "backtracking"},
                       {"Seldom turn straight back", "Often turn straight back"},
                       " times",
                       1},
    [US_GROUPS_COVERED] = {COVERAGE,
                           {"narrow", "thorough"},
                           {"Visit few of the rooms and junctions",
                            "Visit many of the rooms and junctions"},
                           "%",
                           100},
    [US_NEW_GROUND] = {RETURNS,
                       {"circling", "direct"},
                       {"Take fewer of their steps on new ground",
                        "Take more of their steps on new ground"},
                       "%",
                       100},
    [US_POINTS_COVERED] = {COVERAGE,
                           {"narrow", "thorough"},
                           {"Cover little of the level", "Cover much of the level"},
                           "%",
                           100},
    [US_CLIMBED] = {CLIMBING, {"level", "climbing"}, {"Climb little", "Climb much"}, " cells", 1},
    [US_HEIGHT_RANGE] =
        {CLIMBING, {"level", "climbing"}, {"Keep to one height", "Go high and low"}, " cells", 1},
    [US_MEAN_HEIGHT] = {HEIGHT, {"low", "lofty"}, {"Stay low", "Stay high"}, " cells", 1},
};

static int theme_of(const us_measure_list *list, int measure) {
    return measure < list->built_in ? wordings[measure].theme
                                    : FIRST_OWN_THEME + measure - list->built_in;
}

/* For a style's name. It starts with a small letter. */
static us_words word_for(const us_measure_list *list, int measure, bool high) {
    return measure < list->built_in
               ? us_phrase("%s", wordings[measure].words[high])
               : us_phrase("%s in %s", high ? "high" : "low", list->names[measure]);
}

static void average(const us_dataset *dataset, int style, us_style_description *description) {
    double size = dataset->styles->styles[style].size;
    for (int i = 0; i < dataset->run_count; i++) {
        const us_norm *norm = &dataset->levels[dataset->level_of_run[i]].norm;
        for (int m = 0; dataset->styles->of_run[i] == style && m < dataset->list.count; m++) {
            description->mean.of[m] += us_norm_value(norm, &dataset->measures[i], m) / size;
            description->usual.of[m] += norm->mean.of[m] / size;
        }
    }
}

static void add_trait(const us_dataset *dataset, us_style_description *description, int measure,
                      bool high) {
    char *trait = description->traits[description->trait_count++];
    if (measure >= dataset->list.built_in) {
        snprintf(trait, sizeof description->traits[0],
                 "%s in %s: %.4g, against %.4g for all runs on their levels.",
                 high ? "High" : "Low", dataset->list.names[measure], description->mean.of[measure],
                 description->usual.of[measure]);
        return;
    }
    const struct wording *wording = &wordings[measure];
    const char *unit = wording->unit;
    double factor = wording->factor;
    if (measure >= US_THESIS_MEASURES && dataset->levels[dataset->level_of_run[0]].level->scene)
        unit = " units";
    if (measure == US_SPEED || measure == US_DISTANCE) {
        /* Both count samples, which are cells only if they were taken by distance. */
        factor = dataset->settings.sampling.every;
        if (dataset->levels[dataset->level_of_run[0]].level->scene)
            unit = measure == US_SPEED ? " units/s" : " units";
        unit = dataset->settings.sampling.by == US_BY_DISTANCE ? unit : NULL;
    }
    double own = description->mean.of[measure] * factor,
           usual = description->usual.of[measure] * factor;
    int decimals = fmax(own, usual) < 10;
    if (unit)
        snprintf(trait, sizeof description->traits[0],
                 "%s: %.*f%s, against %.*f%s for all runs on their levels.", wording->claims[high],
                 decimals, own, unit, decimals, usual, unit);
    else
        snprintf(trait, sizeof description->traits[0], "%s.", wording->claims[high]);
}

/* Takes the measures in which the style differs most, at most one of each theme. The first two give
 * its name. */
static void describe(const us_dataset *dataset, int style, const us_measures *deviation,
                     us_style_description *description) {
    const us_measure_list *list = &dataset->list;
    double effects[US_MOST_MEASURES] = {0};
    for (int m = 0; m < list->count; m++)
        effects[m] = dataset->styles->styles[style].centre.of[m] / fmax(deviation->of[m], 1e-9);

    us_words words[2] = {{""}, {""}};
    unsigned themes = 0;
    while (description->trait_count < US_MOST_TRAITS) {
        int most = 0;
        for (int m = 1; m < list->count; m++)
            if (fabs(effects[m]) > fabs(effects[most]))
                most = m;
        if (fabs(effects[most]) < least_effect)
            break;
        bool high = effects[most] > 0;
        effects[most] = 0;
        double own = description->mean.of[most], usual = description->usual.of[most];
        if (themes >> theme_of(list, most) & 1 ||
            (most < list->built_in && fabs(own - usual) < least_difference * fabs(usual)))
            continue;
        themes |= 1u << theme_of(list, most);
        if (description->trait_count < 2)
            words[description->trait_count] = word_for(list, most, high);
        add_trait(dataset, description, most, high);
    }
    if (!*words[0].text) {
        words[0] = us_phrase("middling");
        snprintf(description->traits[description->trait_count++], sizeof description->traits[0],
                 "Near the average in every measure.");
    }
    snprintf(description->name, sizeof description->name, "%c%.50s%s%.50s",
             words[0].text[0] - 'a' + 'A', words[0].text + 1, *words[1].text ? " and " : "",
             words[1].text);
}

void us_describe_styles(const us_dataset *dataset, us_style_description *descriptions) {
    /* Features have a mean of 0 on every level. */
    us_measures deviation = {0};
    for (int m = 0; m < dataset->list.count; m++) {
        for (int i = 0; i < dataset->run_count; i++)
            deviation.of[m] += dataset->features[i].of[m] * dataset->features[i].of[m];
        deviation.of[m] = sqrt(deviation.of[m] / dataset->run_count);
    }
    for (int style = 0; style < dataset->styles->count; style++) {
        descriptions[style] = (us_style_description){0};
        average(dataset, style, &descriptions[style]);
        describe(dataset, style, &deviation, &descriptions[style]);
    }
    for (int style = dataset->styles->count - 1; style > 0; style--) {
        char *name = descriptions[style].name;
        int namesakes = 0;
        for (int earlier = 0; earlier < style; earlier++)
            namesakes += strcmp(descriptions[earlier].name, name) == 0;
        if (namesakes > 0)
            snprintf(name + strlen(name), sizeof descriptions->name - strlen(name), " (%d)",
                     namesakes + 1);
    }
}
