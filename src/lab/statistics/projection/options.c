#include "lab/statistics/projection/options.h"

const us_option us_axes_option[] = {
    {"axes", "N", "Project on to 2 axes, or on to 3, which are drawn from three sides (2)",
     us_take_whole, .initial = "2", .least = 2, .most = 3},
    {0},
};
