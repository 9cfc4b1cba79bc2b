/* How the terrain stands at a moment, and what a whisker finds in it. */
#include "runtime/world/terrain/terrain.h"

#include "runtime/world/sight/ray.h"

const char *const us_stop_names[] = {"none",  "wall",  "body",     "ledge",      "hurdle", "ladder",
                                     "water", "crawl", "platform", "teleporter", NULL};

/* A platform rests at each end for so many seconds, and goes so many cells in a second. */
static const double platform_rest = 2, platform_speed = 1;
static const float slack = 0.01f;

double us_platform_period(us_fitting f) {
    return 2 * (platform_rest + (float)(f.second - f.first) * US_STAIR / platform_speed);
}

float us_terrain_floor(const us_terrain *terrain, int index) {
    const us_relief *relief = terrain->level->relief;
    us_fitting f = us_fitting_at(terrain->level, index);
    if (f.kind != US_FIT_PLATFORM)
        return relief ? (float)relief->stairs[index] * US_STAIR : 0;
    double span = (float)(f.second - f.first) * US_STAIR;
    double half = us_platform_period(f) / 2, phase = fmod(terrain->time, 2 * half);
    double gone = US_MAX(fmod(phase, half) - platform_rest, 0) * platform_speed;
    return (float)f.first * US_STAIR + (float)(phase < half ? gone : span - gone);
}

bool us_terrain_shut(const us_terrain *terrain, int index) {
    us_fitting f = us_fitting_at(terrain->level, index);
    if (f.kind != US_FIT_GATE)
        return !terrain->level->grid.open[index];
    /* It does not close on the body. */
    us_cell under = us_cell_at(us_flat(terrain->body.position));
    const uint16_t *at = terrain->level->relief->fitting_at;
    return !terrain->level->grid.open[index] ||
           (fmod(terrain->time, f.first + f.second) >= f.first &&
            at[us_grid_index(&terrain->level->grid, under)] != at[index]);
}

int us_terrain_between(const us_terrain *terrain, int from, int to) {
    if (us_terrain_shut(terrain, to))
        return US_STOP_WALL;
    if (!terrain->level->relief)
        return US_STOP_NONE;
    us_fitting_kind here = us_fitting_at(terrain->level, from).kind,
                    there = us_fitting_at(terrain->level, to).kind;
    float rise = us_terrain_floor(terrain, to) - us_terrain_floor(terrain, from);
    if ((here == US_FIT_PLATFORM) != (there == US_FIT_PLATFORM))
        return US_STOP_PLATFORM;
    if (rise > US_STAIR + slack)
        return here == US_FIT_LADDER      ? US_STOP_LADDER
               : rise < US_HURDLE + slack ? US_STOP_HURDLE
                                          : US_STOP_WALL;
    if (rise < -US_STAIR - slack)
        return there == US_FIT_LADDER ? US_STOP_LADDER : US_STOP_LEDGE;
    return there == US_FIT_TELEPORTER                          ? US_STOP_TELEPORTER
           : (here == US_FIT_CRAWL) != (there == US_FIT_CRAWL) ? US_STOP_CRAWL
           : (here == US_FIT_WATER) != (there == US_FIT_WATER) ? US_STOP_WATER
                                                               : US_STOP_NONE;
}

static void meet_pacers(const us_terrain *terrain, us_vec direction, us_whisker *whisker) {
    for (const us_pacer *p = terrain->pacers; p < terrain->pacers + terrain->pacer_count; p++) {
        us_vec to = us_flat(us_subtract3(p->position, terrain->body.position));
        float along = us_dot(to, direction), aside = us_cross(direction, to);
        if (along <= 0 || fabsf(aside) >= terrain->radius)
            continue;
        along = US_MAX(along - sqrtf(terrain->radius * terrain->radius - aside * aside), 0);
        if (along < whisker->distance)
            *whisker = (us_whisker){along, p->position.z - terrain->body.position.z, US_STOP_BODY};
    }
}

us_whisker us_terrain_whisker(const us_terrain *terrain, us_vec direction, float range) {
    const us_grid *grid = &terrain->level->grid;
    direction = us_turned(direction, terrain->facing);
    us_ray ray = us_ray_start(us_flat(terrain->body.position), direction);
    us_whisker whisker = {range, 0, US_STOP_NONE};
    int at = us_grid_index(grid, ray.cell);
    for (us_ray_advance(&ray); ray.distance < range; us_ray_advance(&ray)) {
        int from = at;
        at = us_grid_index(grid, ray.cell);
        whisker.stop = us_terrain_between(terrain, from, at);
        if (whisker.stop != US_STOP_NONE) {
            whisker.distance = ray.distance;
            break;
        }
    }
    whisker.rise = us_terrain_floor(terrain, at) - terrain->body.position.z;
    meet_pacers(terrain, direction, &whisker);
    return whisker;
}

static us_whisker sense_whisker(void *terrain, us_vec direction, float range) {
    return us_terrain_whisker(terrain, direction, range);
}

static us_odometry sense_odometry(void *terrain) {
    return ((us_terrain *)terrain)->odometry;
}

static int32_t sense_medium(void *terrain) {
    return ((us_terrain *)terrain)->body.medium;
}

us_animat_senses us_terrain_senses(us_terrain *terrain) {
    return (us_animat_senses){sizeof(us_animat_senses), terrain, sense_whisker,
                              sense_odometry,           NULL,    sense_medium};
}
