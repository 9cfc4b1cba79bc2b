#include "lab/styles/options.h"

#include "lab/dataset/options.h"
#include "lab/statistics/clusters/options.h"

#define US_OPTIONS us_style_settings

const us_option us_seedless_style_options[] = {
    {"styles", "N", "The number of styles (the knee of WSS and BSS)",
     US_TAKE(us_take_cut, grouping), .least = 1, .most = US_MOST_STYLES, .excludes = "cut",
     .needs = "people"},
    {"features", "SET",
     "The measures to group by: full, or the thesis's partial or custom_a (full)",
     US_TAKE(us_take_word, features), .words = us_feature_set_names, .needs = "people"},
    {US_SHARED(us_sampling_options, sampling)},
    {0},
};

const us_option us_style_options[] = {
    {.shared = us_seedless_style_options},
    {US_SHARED(us_seed_option, seed)},
    {0},
};

const us_option us_one_style_option[] = {
    {"style", "N", "Imitate only this style, numbered as \"understudy styles\" does", us_take_whole,
     .least = 1, .most = US_MOST_STYLES, .needs = "people"},
    {0},
};
