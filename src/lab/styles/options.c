#include "lab/styles/options.h"

#include "lab/dataset/options.h"
#include "lab/statistics/clusters/options.h"

static bool take_any_features(us_value value, void *member, us_error *error) {
    return us_feature_choice_parse(member, value.text, value.pool, error);
}

/* Where bots are set beside the runs, as they have none of the user's own measures. */
static bool take_features(us_value value, void *member, us_error *error) {
    const us_feature_choice *choice = member;
    return take_any_features(value, member, error) &&
           (choice->own_count == 0 || US_FAIL(error, "\"%s\" is no measure; they are %s",
                                              choice->own[0], value.option->suggestions));
}

#define US_OPTIONS us_style_settings
#define MEASURES                                                                                   \
    "full partial custom_a height repeat_gap speed time distance finished backtracks "             \
    "groups_covered new_ground points_covered climbed height_range mean_height"

static const us_option count_and_sampling[] = {
    {"styles", "N", "The number of styles (the knee of WSS and BSS)",
     US_TAKE(us_take_cut, grouping), .least = 1, .most = US_MOST_STYLES, .excludes = "cut",
     .needs = "people"},
    {US_SHARED(us_sampling_options, sampling)},
    {0},
};

const us_option us_seedless_style_options[] = {
    {"features", "LIST",
     "Measures to group by, with weights, such as time=2,speed; or a set (full)",
     US_TAKE(take_features, features), .suggestions = MEASURES, .needs = "people"},
    {.shared = count_and_sampling},
    {0},
};

const us_option us_style_options[] = {
    {.shared = us_seedless_style_options},
    {US_SHARED(us_seed_option, seed)},
    {0},
};

const us_option us_own_style_options[] = {
    {"features", "LIST",
     "Measures or your own columns to group by, such as time=2,speed,kills; or a set (full)",
     US_TAKE(take_any_features, features), .suggestions = MEASURES},
    {.shared = count_and_sampling},
    {US_SHARED(us_seed_option, seed)},
    {0},
};

const us_option us_one_style_option[] = {
    {"style", "N", "Imitate only this style, numbered as \"understudy styles\" does", us_take_whole,
     .least = 1, .most = US_MOST_STYLES, .needs = "people"},
    {0},
};
