#include "lab/sweep/classic_grid.h"

const float us_grid_memories[US_GRID_MEMORIES] = {30, 90, 180, 360};

us_classic_settings us_classic_grid_point(us_classic_settings base,
                                          const float memories[US_GRID_MEMORIES], int index) {
    int alpha_tenths = index % 11, beta_tenths = index / 11 % 11;
    base.alpha = (float)alpha_tenths / 10;
    base.beta = (float)beta_tenths / 10;
    base.memory = memories[index / (11 * 11)];
    return base;
}
