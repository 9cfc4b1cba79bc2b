#include "runtime/world/sight/fan.h"

#include <assert.h>

/*
 * The fan is cut into quarter turns, each rotated so that its rays run between +u and +v. A ray
 * there leaves a cell by the side along u if it passes below the cell's far corner, and along v
 * otherwise. So a beam splits at most in two, and after n steps all beams lie on the diagonal
 * u + v = n, in the order of their rays.
 */
typedef struct quarter {
    const us_fan *fan;
    float first;   /* The angle of ray 0 from +u. */
    us_cell u, v;  /* The axes, as steps in the level. */
    us_vec corner; /* From the origin to the far corner of its own cell. */
} quarter;

typedef struct beam {
    int16_t u, v;      /* Its cell, counted from the origin's. */
    int16_t low, high; /* Its rays: low up to, but without, high. */
} beam;

/* The first of the rays from `low` to `high` whose angle from +u is `angle` or more. */
static int first_ray_from(const quarter *q, float angle, int low, int high) {
    int ray = -us_floor((q->first - angle) / q->fan->spacing);
    return US_CLAMP(ray, low, high);
}

static us_vec ray_direction(const quarter *q, int ray) {
    return us_direction(q->first + (float)ray * q->fan->spacing);
}

static int append(beam *beams, int count, int u, int v, int low, int high) {
    if (count > 0 && beams[count - 1].u == u && beams[count - 1].high == low) {
        beams[count - 1].high = (int16_t)high;
        return count;
    }
    beams[count] = (beam){(int16_t)u, (int16_t)v, (int16_t)low, (int16_t)high};
    return count + 1;
}

/* Appends what a beam becomes on the next diagonal. The ray most square to a side is the first to
 * reach it, so that one decides whether the cell beyond is in range. */
static int split(const quarter *q, beam b, beam *next, int count) {
    us_vec corner = {q->corner.x + (float)b.u, q->corner.y + (float)b.v};
    float range = q->fan->range;
    if (corner.x > range && corner.y > range)
        return count;
    bool in_range = us_dot(corner, corner) <= range * range;
    int parting = first_ray_from(q, us_slope_heading(corner), b.low, b.high);
    if (b.low < parting && (in_range || corner.x <= range * ray_direction(q, b.low).x))
        count = append(next, count, b.u + 1, b.v, b.low, parting);
    if (parting < b.high && (in_range || corner.y <= range * ray_direction(q, b.high - 1).y))
        count = append(next, count, b.u, b.v + 1, parting, b.high);
    return count;
}

static void cast_quarter(const quarter *q, bool (*enter)(void *, us_cell), void *context) {
    beam beams[2][US_MOST_RAYS];
    us_cell home = us_cell_at(q->fan->origin);
    int low = first_ray_from(q, 0, 0, q->fan->count),
        high = first_ray_from(q, 90, 0, q->fan->count);
    int count = low < high ? append(beams[0], 0, 0, 0, low, high) : 0;
    for (int side = 0; count > 0; side = !side) {
        int next_count = 0;
        for (int i = 0; i < count; i++) {
            beam b = beams[side][i];
            us_cell cell = {home.x + b.u * q->u.x + b.v * q->v.x,
                            home.y + b.u * q->u.y + b.v * q->v.y};
            if (enter(context, cell))
                next_count = split(q, b, beams[!side], next_count);
        }
        count = next_count;
    }
}

void us_fan_cast(const us_fan *fan, bool (*enter)(void *context, us_cell cell), void *context) {
    assert(fan->count <= US_MOST_RAYS);
    us_cell home = us_cell_at(fan->origin);
    us_vec inside = {fan->origin.x - (float)home.x, fan->origin.y - (float)home.y};
    const float to_side[4] = {1 - inside.x, 1 - inside.y, inside.x, inside.y};
    float first = us_wrap_degrees(fan->first);
    float last = first + (float)(fan->count - 1) * fan->spacing;
    for (int turn = (int)(first / 90); (float)turn * 90 <= last; turn++) {
        int u = turn % 4, v = (turn + 1) % 4;
        quarter q = {fan,
                     first - (float)turn * 90,
                     us_neighbours[u],
                     us_neighbours[v],
                     {to_side[u], to_side[v]}};
        cast_quarter(&q, enter, context);
    }
}
