/* How the terrain stands at a moment. */
#include "runtime/world/terrain/terrain.h"

const char *const us_medium_names[] = {"ground", "air", "water", "ladder", "platform", NULL};

float us_terrain_floor(const us_terrain *terrain, int floor) {
    us_fitting f = us_fitting_at(terrain->level, floor);
    if (f.kind != US_FIT_PLATFORM)
        return us_grid_height(&terrain->level->grid, floor);
    double span = (float)(f.second - f.first) * US_STAIR;
    double half = us_platform_period(f) / 2, phase = fmod(terrain->time, 2 * half);
    double gone = US_MAX(fmod(phase, half) - US_PLATFORM_REST, 0) * US_PLATFORM_SPEED;
    return (float)f.first * US_STAIR + (float)(phase < half ? gone : span - gone);
}

bool us_terrain_shut(const us_terrain *terrain, int floor) {
    us_fitting f = us_fitting_at(terrain->level, floor);
    if (f.kind != US_FIT_GATE || !terrain->level->grid.open[floor])
        return !terrain->level->grid.open[floor];
    /* It does not close on the body. */
    const uint16_t *at = terrain->level->relief->fitting_at;
    return fmod(terrain->time, f.first + f.second) >= f.first &&
           at[terrain->body.floor] != at[floor];
}

static us_whisker sense_whisker(void *terrain, us_vec direction, float range) {
    return us_terrain_whisker(terrain, direction, range);
}

static us_odometry sense_odometry(void *terrain) {
    return ((us_terrain *)terrain)->odometry;
}

static int32_t sense_medium(void *terrain) {
    return us_terrain_footing(terrain);
}

us_animat_senses us_terrain_senses(us_terrain *terrain) {
    return (us_animat_senses){sizeof(us_animat_senses), terrain, sense_whisker,
                              sense_odometry,           NULL,    sense_medium};
}
