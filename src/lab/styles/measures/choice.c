#include "lab/styles/measures/choice.h"

#include "lab/text/tables/csv.h"

#include <string.h>

static const double most_weight = 1000;

static const struct {
    const char *name, *measures;
} sets[] = {
    {"full", "repeat_gap speed time distance finished backtracks groups_covered new_ground "
             "points_covered"},
    {"partial", "repeat_gap speed finished backtracks new_ground"},
    {"custom_a", "repeat_gap backtracks new_ground"},
    {"height", "climbed height_range mean_height"},
};

static bool is_called(us_span typed, const char *name) {
    return strcmp(us_plain_of(typed).text, us_plain_name(name).text) == 0;
}

/* Whether the name is that of a measure, or of a set of them. */
static bool weigh_built_in(double *weights, us_span name, double weight) {
    const char *measures = NULL;
    for (int i = 0; i < US_COUNT(sets); i++)
        measures = is_called(name, sets[i].name) ? sets[i].measures : measures;
    for (int m = 0; m < US_BUILT_IN_MEASURES; m++)
        measures = is_called(name, us_measure_names[m]) ? us_measure_names[m] : measures;
    for (int m = 0; measures && m < US_BUILT_IN_MEASURES; m++)
        if (us_is_among(us_measure_names[m], measures))
            weights[m] = weight;
    return measures != NULL;
}

static bool weigh_own(us_feature_choice *c, us_span name, double weight, us_pool *pool,
                      us_error *error) {
    int place = 0;
    while (place < c->own_count && !us_span_is(name, c->own[place]))
        place++;
    if (place == US_MOST_OWN_MEASURES || name.length > US_LONGEST_MEASURE_NAME)
        return US_FAIL(error, "it may name %d columns of your own, each in up to %d letters",
                       US_MOST_OWN_MEASURES, US_LONGEST_MEASURE_NAME);
    c->own_count += place == c->own_count;
    c->own_weights[place] = weight;
    return (c->own[place] = us_pool_string(pool, name.bytes, name.length, error)) != NULL;
}

bool us_feature_choice_parse(us_feature_choice *c, const char *text, us_pool *pool,
                             us_error *error) {
    *c = (us_feature_choice){.text = text};
    for (us_span rest = us_span_of(text); rest.length > 0;) {
        us_span item = us_span_take(&rest, ','), value = item,
                name = us_span_trimmed(us_span_take(&value, '='));
        double weight = 1;
        if (name.length == 0 ||
            (memchr(item.bytes, '=', item.length) &&
             (!us_read_number(value, &weight) || weight < 0 || weight > most_weight)))
            return US_FAIL(error,
                           "\"%.*s\" is not a measure with a weight from 0 to %g, such as time=0.5",
                           US_QUOTED(item), most_weight);
        if (!weigh_built_in(c->weights, name, weight) && !weigh_own(c, name, weight, pool, error))
            return false;
    }
    us_measure_list list = us_measure_list_of(c, true);
    for (int m = 0; m < list.count; m++)
        if (list.weights[m] > 0)
            return true;
    return US_FAIL(error, "give at least one measure a weight above 0");
}

bool us_feature_choice_has_height(const us_feature_choice *c) {
    return c->weights[US_CLIMBED] + c->weights[US_HEIGHT_RANGE] + c->weights[US_MEAN_HEIGHT] > 0;
}

us_measure_list us_measure_list_of(const us_feature_choice *c, bool with_height) {
    us_measure_list list = {.text = c->text ? c->text : sets[0].name,
                            .built_in = with_height ? US_BUILT_IN_MEASURES : US_THESIS_MEASURES};
    list.count = list.built_in + c->own_count;
    for (int m = 0; m < list.count; m++) {
        int own = m - list.built_in;
        list.names[m] = own < 0 ? us_measure_names[m] : c->own[own];
        list.labels[m] = own < 0 ? us_measure_labels[m] : c->own[own];
        list.weights[m] = !c->text  ? m < US_THESIS_MEASURES
                          : own < 0 ? c->weights[m]
                                    : c->own_weights[own];
    }
    return list;
}

void us_put_measure_names(us_text *out, const us_measure_list *list) {
    for (int m = 0; m < list->count; m++) {
        us_text_put(out, ",");
        us_csv_put_name(out, list->names[m]);
    }
}

void us_put_measures(us_text *out, const us_measure_list *list, const us_measures *measures) {
    for (int m = 0; m < list->count; m++) {
        us_text_put(out, ",");
        if (!isnan(measures->of[m]))
            us_text_number(out, measures->of[m], 6);
    }
}
