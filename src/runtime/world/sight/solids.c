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
 * looked at once or twice. It also splits to pass both over and under something.
 *
 * In a coarse view it splits only down to a least width. With each floor it then takes in a strip
 * of that floor's block, across its way and at least as wide as itself, so none is left out between
 * two beams.
 */
enum { MOST_WAITING = 48, ROOM_FOR_HALVING = 16 };
/* A coarse quarter ends in 32 beams of this width. The outermost two then run along its diagonals,
 * where strips would otherwise fall between two quarters. */
static const float coarse_width = 2.0f / 31;

typedef struct beam {
    float direction, width; /* In v for each u. */
    stretch slopes;
    int u; /* That it comes to next. */
} beam;

typedef struct quarter {
    const us_outlook *outlook;
    const us_solid *solids;
    const uint8_t *shut;
    float step, eye, aim; /* The last two as in the outlook. */
    bool baked;
    const us_blocks *blocks;  /* NULL unless the view is coarse. */
    bool across_is_down;      /* Whether v runs down the level's columns. */
    const int32_t *home;      /* The first solid of the eye's column. */
    ptrdiff_t u_step, v_step; /* From one column to the next. */
    int last_u;               /* These three are the level's edges. */
    float least_v, end_v;
    float first_u, eye_v; /* To the middle of the eye's cell; from that cell's edge. */
    us_vec facing;        /* In u and v. */
    float least_cosine;
    stretch aims; /* Above the eye: of the lowest floor and the highest, but taking in 0. */
    us_floor_set *seen;
    beam waiting[MOST_WAITING + ROOM_FOR_HALVING];
    int waiting_count;
} quarter;

static inline us_solid_range solids_at(const quarter *q, int u, int v) {
    const int32_t *first = q->home + u * q->u_step + v * q->v_step;
    const us_solid *solids = q->solids;
    return (us_solid_range){solids + first[0], solids + first[1]};
}

/* The slopes that a solid blocks, when thickened. The beam is over it between two distances, which
 * are given as their reciprocals. */
static inline stretch shadow_of(const quarter *q, const us_solid *solid, float near, float far) {
    float low = solid->low - q->eye, high = solid->high - q->eye;
    return high < 0  ? (stretch){(low - q->step) * near, high * far}
           : low > 0 ? (stretch){low * far, (high + q->step) * near}
                     : (stretch){low * near, high * near};
}

/* What passes over the solid is put aside, to be blocked by the rest of the column in its turn. */
static inline void block_by(quarter *q, const us_solid *solid, beam *b, float near, float far) {
    stretch s = shadow_of(q, solid, near, far);
    if (s.high < b->slopes.low || s.low > b->slopes.high || !is_there(solid, q->shut))
        return;
    bool parts = s.low > b->slopes.low && s.high < b->slopes.high;
    bool both = parts && q->waiting_count < MOST_WAITING;
    if (both)
        q->waiting[q->waiting_count++] =
            (beam){b->direction, b->width, {nextafterf(s.high, INFINITY), b->slopes.high}, b->u};
    /* With no room for both, the part nearer the horizon is kept. */
    if (parts ? !both && s.high + s.low < 0 : s.low <= b->slopes.low)
        b->slopes.low = s.high;
    else
        b->slopes.high = s.low;
}

/* A floor above the eye is hidden by itself in its own cell, if the line comes from under it. Any
 * other line is judged where it enters the cell. */
static inline bool shows_floor(const quarter *q, const us_solid *solid, stretch slopes, float near,
                               float far) {
    float above = solid->high - q->eye, slope = (above + q->aim) * (near + far) / 2;
    return slope >= slopes.low && slope <= slopes.high && (above <= 0 || slope >= above * near);
}

static inline void list_strip(quarter *q, int floor, int length) {
    if (!q->blocks) {
        us_floor_set_add(q->seen, floor);
        return;
    }
    int bit = q->blocks->bits[floor];
    us_floor_set_add_word(q->seen, bit >> 6,
                          us_block_strip(q->blocks, bit, length, q->across_is_down));
}

/* Drawn walls may meet only at a corner, so a beam that changes rows is tried against the cell that
 * it cuts. Baked ones have no such gaps. */
static inline void block_at_corner(quarter *q, beam *b, int v, float along, float near) {
    int before = us_floor(q->eye_v + b->direction * US_MAX(along - 1, 0));
    if (before == v)
        return;
    bool early = us_floor(q->eye_v + b->direction * (along - 0.5f)) == v;
    us_solid_range solids = early ? solids_at(q, b->u - 1, v) : solids_at(q, b->u, before);
    for (const us_solid *solid = solids.first; solid < solids.end; solid++)
        block_by(q, solid, b, near, near);
}

/* Takes a beam on to `last`, or until it is shut or off the level. Returns whether it may go on. */
static inline bool advance(quarter *q, beam *b, int last, int strip, bool lists) {
    for (; b->u <= last; b->u++) {
        float along = q->first_u + (float)b->u, near = 1 / US_MAX(along - 0.5f, 1e-3f),
              far = 1 / (along + 0.5f), across = q->eye_v + b->direction * along;
        /* It also ends when it has risen or sunk past every floor. */
        if (b->slopes.low >= b->slopes.high || b->slopes.low > q->aims.high * near ||
            b->slopes.high < q->aims.low * near || across < q->least_v || across >= q->end_v)
            return false;
        int v = us_floor(across);
        if (!q->baked)
            block_at_corner(q, b, v, along, near);
        us_solid_range solids = solids_at(q, b->u, v);
        stretch entering = b->slopes;
        for (const us_solid *solid = solids.first; solid < solids.end; solid++) {
            if (solid->floor > 0 && lists && shows_floor(q, solid, entering, near, far))
                list_strip(q, solid->floor, strip);
            block_by(q, solid, b, near, far);
        }
    }
    return true;
}

static void follow(quarter *q, beam b) {
    us_vec way = {1, b.direction};
    float length = us_length(way);
    /* By how much, in cosines, its middle lies within the field of view. */
    float inside = us_dot(q->facing, way) / length - q->least_cosine;
    int in_range = (int)US_MIN(q->outlook->range / length - q->first_u, US_MAX(q->last_u, 1)),
        last = US_MIN(US_MAX(in_range, 1), q->last_u);
    /* A wide beam's edges reach further than its middle, so it splits before it is cut off. */
    if (inside < -b.width / 2)
        return;
    int widest = q->blocks && b.width <= coarse_width ? US_BLOCK_SIDE : 1;
    for (int strip = 1; strip <= widest; strip *= 2) {
        int too_wide_after = us_floor((float)strip / b.width - q->first_u);
        if (!advance(q, &b, US_MIN(last, too_wide_after), strip, inside >= 0 && in_range > 0) ||
            b.u > last)
            return;
    }
    for (int half = -1; half <= 1 && b.slopes.low < b.slopes.high; half += 2) {
        float direction = b.direction + (float)half * b.width / 4;
        q->waiting[q->waiting_count++] =
            (beam){US_CLAMP(direction, -1, 1), b.width / 2, b.slopes, b.u};
    }
}

/* The floor underfoot and the ceiling close off all that is steeper. */
static stretch first_slopes(const quarter *q) {
    stretch slopes = {-INFINITY, INFINITY};
    float far = 1 / US_MAX(q->first_u + 0.5f, 1e-3f), eye = q->eye;
    us_solid_range own = solids_at(q, 0, 0);
    for (const us_solid *solid = own.first; solid < own.end; solid++)
        if (solid->floor >= 0 && solid->high < eye)
            slopes.low = US_MAX(slopes.low, (solid->high - eye) * far);
        else if (solid->floor >= 0 && solid->low > eye)
            slopes.high = US_MIN(slopes.high, (solid->low - eye) * far);
    return slopes;
}

void us_solids_view(const us_outlook *outlook, us_floor_set *seen) {
    const us_floors *floors = outlook->floors;
    us_cell home = us_cell_at(us_flat(outlook->eye));
    assert(home.x >= 0 && home.y >= 0 && home.x < floors->width && home.y < floors->height);
    us_vec inside = us_subtract(us_flat(outlook->eye), us_cell_centre(home)),
           facing = us_direction(outlook->heading);
    /* By side: the cells to the level's edge, and the step in the list of columns. */
    const int room[4] = {floors->width - 1 - home.x, floors->height - 1 - home.y, home.x, home.y},
              steps[4] = {1, floors->width, -1, -floors->width};
    const us_blocks *blocks = outlook->coarse ? floors->blocks : NULL;
    float rise = outlook->aim - outlook->eye.z;
    for (int side = 0; side < 4; side++) {
        us_vec u = us_side_direction(side), v = us_side_direction((side + 1) % 4);
        quarter q = {
            .outlook = outlook,
            .solids = floors->solids,
            .shut = outlook->shut,
            .step = floors->step,
            .eye = outlook->eye.z,
            .aim = outlook->aim,
            .baked = floors->baked,
            .blocks = blocks,
            .across_is_down = side % 2 == 0,
            .home = floors->first_solid + (size_t)home.y * floors->width + home.x,
            .u_step = steps[side],
            .v_step = steps[(side + 1) % 4],
            .last_u = room[side],
            .least_v = (float)-room[(side + 3) % 4],
            .end_v = (float)room[(side + 1) % 4] + 1,
            .first_u = -us_dot(inside, u),
            .eye_v = 0.5f + us_dot(inside, v),
            .facing = {us_dot(facing, u), us_dot(facing, v)},
            .least_cosine = outlook->arc < 360 ? us_direction(outlook->arc / 2).x : -2,
            .aims = {US_MIN(floors->storeys[0].least.height + rise, 0),
                     US_MAX(floors->storeys[floors->storey_count - 1].most.height + rise, 0)},
            .seen = seen};
        follow(&q, (beam){0, blocks ? 32 * coarse_width : 2, first_slopes(&q), 1});
        while (q.waiting_count > 0)
            follow(&q, q.waiting[--q.waiting_count]);
    }
}
