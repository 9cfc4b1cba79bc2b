#include "runtime/world/sight/solids.h"

#include "runtime/world/sight/ray.h"

#include <stdlib.h>

typedef struct stretch {
    float low, high;
} stretch;

/*
 * A solid, measured from the eye's height. Floors in neighbouring cells differ by up to a step, so
 * thin ones would leave cracks. Each is made that much thicker on the side away from the eye.
 */
static inline stretch thickened(const us_solid *solid, float eye, float step) {
    float low = solid->low - eye, high = solid->high - eye;
    return (stretch){high < 0 ? low - step : low, low > 0 ? high + step : high};
}

static inline bool is_there(const us_solid *solid, const uint8_t *shut) {
    return solid->floor >= 0 || (shut && shut[~solid->floor]);
}

bool us_solids_hold(const us_floors *floors, const uint8_t *shut, us_vec3 point) {
    us_solid_range solids = us_solids_in(floors, us_floor(point.x), us_floor(point.y));
    for (const us_solid *s = solids.first; s < solids.end; s++)
        if (is_there(s, shut) && s->low <= point.z && point.z <= s->high)
            return true;
    return false;
}

bool us_solids_clear(const us_floors *floors, const uint8_t *shut, us_vec3 from, us_vec3 to) {
    us_cell first = us_cell_at(us_flat(from)), last = us_cell_at(us_flat(to));
    us_ray ray = us_ray_start(us_flat(from), us_flat(us_subtract3(to, from)));
    int cells = abs(last.x - first.x) + abs(last.y - first.y);
    for (int passed = 0; passed <= cells; passed++, us_ray_advance(&ray)) {
        float leaves = passed == cells ? 1 : US_MIN(US_MIN(ray.next.x, ray.next.y), 1),
              a = (to.z - from.z) * US_MIN(ray.distance, 1), b = (to.z - from.z) * leaves;
        us_solid_range solids = us_solids_in(floors, ray.cell.x, ray.cell.y);
        for (const us_solid *solid = solids.first; solid < solids.end; solid++) {
            stretch s = thickened(solid, from.z, floors->step);
            /* A wall or a door may take all of the cell that an end is in, but a floor between the
             * two ends still hides one from the other. */
            bool holds_an_end = (passed == 0 && solid->low <= from.z && from.z <= solid->high) ||
                                (passed == cells && solid->low <= to.z && to.z <= solid->high);
            if (is_there(solid, shut) && !holds_an_end && s.low <= US_MAX(a, b) &&
                s.high >= US_MIN(a, b))
                return false;
        }
    }
    return true;
}

/*
 * The view is cut into quarters, each about one axis. In a quarter, u runs along that axis and v
 * across it. A beam follows one direction, a cell of u at a time, and keeps the range of slopes
 * that nothing has yet blocked. Once it is wider than a cell it splits in two, so each cell is
 * looked at once or twice. It also splits to pass both over and under something. In a coarse view
 * it splits only down to a least width, and then takes in the floor that is joined to its middle.
 */
enum { MOST_WAITING = 48, ROOM_FOR_HALVING = 16 };
static const float coarse_width = 1.0f / 16;

typedef struct beam {
    float direction, width; /* In v for each u. */
    stretch slopes;
    int u; /* That it comes to next. */
} beam;

typedef struct quarter {
    const us_outlook *outlook;
    const us_solid *solids;
    const uint8_t *shut;
    float step;
    bool baked;
    int v_side;
    const int32_t *home;         /* The first solid of the eye's column. */
    ptrdiff_t u_step, v_step;    /* From one column to the next. */
    int last_u, least_v, most_v; /* On the level. */
    float first_u, eye_v;        /* To the middle of the eye's cell; from that cell's edge. */
    us_vec facing;               /* In u and v. */
    float least_cosine;
    stretch aims; /* Above the eye: of the lowest floor and the highest, but taking in 0. */
    int *seen, count;
    beam waiting[MOST_WAITING + ROOM_FOR_HALVING];
    int waiting_count;
} quarter;

static inline us_solid_range solids_at(const quarter *q, int u, int v) {
    const int32_t *first = q->home + u * q->u_step + v * q->v_step;
    const us_solid *solids = q->solids;
    return (us_solid_range){solids + first[0], solids + first[1]};
}

/* Narrows the beam by the solids of a column that it is in between two distances, which are given
 * as their reciprocals. What passes over one is put aside, to be blocked by the rest in its turn.
 */
static inline void block_by(quarter *q, us_solid_range solids, beam *b, float near, float far) {
    const us_outlook *o = q->outlook;
    for (const us_solid *solid = solids.first; solid < solids.end; solid++) {
        stretch s = thickened(solid, o->eye.z, q->step);
        float low = s.low * (s.low < 0 ? near : far), high = s.high * (s.high < 0 ? far : near);
        if (high < b->slopes.low || low > b->slopes.high || !is_there(solid, q->shut))
            continue;
        bool parts = low > b->slopes.low && high < b->slopes.high;
        bool both = parts && q->waiting_count < MOST_WAITING;
        if (both)
            q->waiting[q->waiting_count++] =
                (beam){b->direction, b->width, {nextafterf(high, INFINITY), b->slopes.high}, b->u};
        /* With no room for both, the part nearer the horizon is kept. */
        if (parts ? !both && high + low < 0 : low <= b->slopes.low)
            b->slopes.low = high;
        else
            b->slopes.high = low;
    }
}

/* With those within so many cells across the beam, up to a wall, a ledge or a shut door. */
static inline void list_across(quarter *q, int middle, int across) {
    const uint8_t *open = q->outlook->coarse_on;
    int32_t(*next)[4] = q->outlook->floors->next;
    uint8_t *listed = q->outlook->listed;
    int *end = q->seen + q->count;
    if (!listed[middle])
        listed[ *end++ = middle] = 1;
    for (int turn = 0; across > 0 && turn <= 2; turn += 2)
        for (int floor = middle, left = across, side = q->v_side ^ turn;
             left > 0 && open[floor] && (floor = next[floor][side]); left--)
            if (!listed[floor])
                listed[ *end++ = floor] = 1;
    q->count = (int)(end - q->seen);
}

static inline void list_floors(quarter *q, us_solid_range solids, const beam *b, float near,
                               float far, int across) {
    const us_outlook *o = q->outlook;
    for (const us_solid *solid = solids.first; solid < solids.end; solid++) {
        if (solid->floor <= 0)
            continue;
        /* A floor above the eye is hidden by itself in its own cell, if the line comes from under
         * it. Any other line is judged where it enters the cell. */
        float above = solid->high - o->eye.z, slope = (above + o->aim) * (near + far) / 2;
        if (slope < b->slopes.low || slope > b->slopes.high || (above > 0 && slope < above * near))
            continue;
        list_across(q, solid->floor, across);
    }
}

/* Drawn walls may meet only at a corner, so a beam that changes rows is tried against the cell that
 * it cuts. Baked ones have no such gaps. */
static inline void block_at_corner(quarter *q, beam *b, int v, float along, float near) {
    int before = us_floor(q->eye_v + b->direction * US_MAX(along - 1, 0));
    if (before == v)
        return;
    bool early = us_floor(q->eye_v + b->direction * (along - 0.5f)) == v;
    block_by(q, early ? solids_at(q, b->u - 1, v) : solids_at(q, b->u, before), b, near, near);
}

static void follow(quarter *q, beam b) {
    const us_outlook *o = q->outlook;
    us_vec way = {1, b.direction};
    /* By how much, in cosines, its middle lies within the field of view. */
    float inside = us_dot(q->facing, us_unit(way)) - q->least_cosine;
    int in_range = (int)US_MIN(o->range / us_length(way) - q->first_u, US_MAX(q->last_u, 1));
    float near = 1 / US_MAX(q->first_u + (float)b.u - 0.5f, 1e-3f);
    /* A wide beam's edges reach further than its middle, so it splits before it is cut off. */
    for (; inside >= -b.width / 2 && b.u <= US_MIN(US_MAX(in_range, 1), q->last_u); b.u++) {
        float along = q->first_u + (float)b.u, far = 1 / (along + 0.5f);
        /* It ends when it is shut, or has risen or sunk past every floor. */
        if (b.slopes.low >= b.slopes.high || b.slopes.low > q->aims.high * near ||
            b.slopes.high < q->aims.low * near)
            return;
        float cells = b.width * along;
        if (cells > 1 && (!o->coarse_on || b.width > coarse_width)) {
            for (int half = -1; half <= 1; half += 2)
                q->waiting[q->waiting_count++] =
                    (beam){b.direction + (float)half * b.width / 4, b.width / 2, b.slopes, b.u};
            return;
        }
        int v = us_floor(q->eye_v + b.direction * along);
        if (v < q->least_v || v > q->most_v)
            return;
        if (!q->baked)
            block_at_corner(q, &b, v, along, near);
        us_solid_range solids = solids_at(q, b.u, v);
        if (inside >= 0 && b.u <= in_range)
            list_floors(q, solids, &b, near, far, (int)(cells / 2 + 0.499f));
        block_by(q, solids, &b, near, far);
        near = far;
    }
}

/* The floor underfoot and the ceiling close off all that is steeper. */
static stretch first_slopes(const quarter *q) {
    stretch slopes = {-INFINITY, INFINITY};
    float far = 1 / US_MAX(q->first_u + 0.5f, 1e-3f), eye = q->outlook->eye.z;
    us_solid_range own = solids_at(q, 0, 0);
    for (const us_solid *solid = own.first; solid < own.end; solid++)
        if (solid->floor >= 0 && solid->high < eye)
            slopes.low = US_MAX(slopes.low, (solid->high - eye) * far);
        else if (solid->floor >= 0 && solid->low > eye)
            slopes.high = US_MIN(slopes.high, (solid->low - eye) * far);
    return slopes;
}

int us_solids_view(const us_outlook *outlook, int *seen, int count) {
    const us_floors *floors = outlook->floors;
    us_cell home = us_cell_at(us_flat(outlook->eye));
    assert(home.x >= 0 && home.y >= 0 && home.x < floors->width && home.y < floors->height);
    us_vec inside = us_subtract(us_flat(outlook->eye), us_cell_centre(home)),
           facing = us_direction(outlook->heading);
    /* By side: the cells to the level's edge, and the step in the list of columns. */
    const int room[4] = {floors->width - 1 - home.x, floors->height - 1 - home.y, home.x, home.y},
              steps[4] = {1, floors->width, -1, -floors->width};
    float rise = outlook->aim - outlook->eye.z;
    for (int side = 0; side < 4; side++) {
        us_vec u = us_side_direction(side), v = us_side_direction((side + 1) % 4);
        quarter q = {
            .outlook = outlook,
            .solids = floors->solids,
            .shut = outlook->shut,
            .step = floors->step,
            .baked = floors->baked,
            .v_side = (side + 1) % 4,
            .home = floors->first_solid + (size_t)home.y * floors->width + home.x,
            .u_step = steps[side],
            .v_step = steps[(side + 1) % 4],
            .last_u = room[side],
            .least_v = -room[(side + 3) % 4],
            .most_v = room[(side + 1) % 4],
            .first_u = -us_dot(inside, u),
            .eye_v = 0.5f + us_dot(inside, v),
            .facing = {us_dot(facing, u), us_dot(facing, v)},
            .least_cosine = outlook->arc < 360 ? us_direction(outlook->arc / 2).x : -2,
            .aims = {US_MIN(floors->storeys[0].least.height + rise, 0),
                     US_MAX(floors->storeys[floors->storey_count - 1].most.height + rise, 0)},
            .seen = seen,
            .count = count};
        follow(&q, (beam){0, 2, first_slopes(&q), 1});
        while (q.waiting_count > 0)
            follow(&q, q.waiting[--q.waiting_count]);
        count = q.count;
    }
    return count;
}
