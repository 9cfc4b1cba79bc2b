#include "lab/imitation/tracking/tracker.h"

/* Shares of a point's usual area. Less of a corner is partly hidden, which would shift its centre.
 * A thing may be smeared by its speed, and so it is given more room. */
static const float least_corner = 0.6f, least_thing = 0.25f;
/* Shares of the board's diagonal: how far a corner moves in a frame, and a thing may lie outside.
 */
static const float longest_move = 0.1f, margin = 0.03f;

/* A real thing changes its move by more than this share of it only when it is struck. */
static const float jerk = 0.025f;

static const us_vec hidden = {NAN, NAN};

/* It goes round clockwise, and no two corners are near enough to be taken for each other. */
static bool is_a_board(const us_vec corners[US_CORNERS]) {
    float shortest = 2 * longest_move * us_distance(corners[0], corners[2]);
    bool sound = true;
    for (int i = 0; i < US_CORNERS; i++) {
        us_vec at = corners[(i + 1) % US_CORNERS], side = us_subtract(at, corners[i]);
        sound &= us_cross(side, us_subtract(corners[(i + 2) % US_CORNERS], at)) > 0 &&
                 us_length(side) > shortest;
    }
    return sound;
}

/* The four largest blobs, if they are alike in size and one lies towards each corner of the
 * picture. */
static bool find_board(us_tracker *t, const us_blobs *blobs) {
    static const us_vec outwards[US_CORNERS] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    if (blobs->count < US_CORNERS || blobs->of[US_CORNERS - 1].area * 5 < blobs->of[0].area)
        return false;
    us_vec corners[US_CORNERS];
    float areas[US_CORNERS];
    for (int i = 0; i < US_CORNERS; i++) {
        const us_blob *best = blobs->of;
        for (const us_blob *b = blobs->of; b < blobs->of + US_CORNERS; b++)
            best = us_dot(b->centre, outwards[i]) > us_dot(best->centre, outwards[i]) ? b : best;
        corners[i] = best->centre;
        areas[i] = (float)best->area;
    }
    if (!is_a_board(corners))
        return false;
    for (int i = 0; i < US_CORNERS; i++) {
        t->last[i] = corners[i];
        t->areas[i] = areas[i];
    }
    return true;
}

static float diagonal_of(const us_tracker *t) {
    return us_distance(t->last[0], t->last[2]);
}

static us_vec take(us_tracker *t, int point, const us_blob *blob) {
    if (!blob)
        return hidden;
    t->areas[point] += ((float)blob->area - t->areas[point]) * (t->areas[point] > 0 ? 0.05f : 1);
    us_vec move = t->seen[point]++ > 0 ? us_subtract(blob->centre, t->last[point]) : (us_vec){0, 0};
    t->jerks[point] += us_distance(move, t->moves[point]) > jerk * diagonal_of(t);
    t->moves[point] = move;
    return t->last[point] = blob->centre;
}

static const us_blob *blob_at_corner(const us_tracker *t, const us_blobs *blobs, int corner) {
    const us_blob *found = NULL;
    float least = longest_move * diagonal_of(t);
    for (const us_blob *b = blobs->of; b < blobs->of + blobs->count; b++)
        if ((float)b->area >= least_corner * t->areas[corner] &&
            us_distance(b->centre, t->last[corner]) < least) {
            least = us_distance(b->centre, t->last[corner]);
            found = b;
        }
    return found;
}

static void follow_corners(us_tracker *t, const us_blobs *blobs, us_vec points[US_CORNERS]) {
    const us_blob *found[US_CORNERS];
    us_vec moved = {0, 0};
    int count = 0;
    for (int i = 0; i < US_CORNERS; i++)
        if ((found[i] = blob_at_corner(t, blobs, i))) {
            moved = us_add(moved, us_subtract(found[i]->centre, t->last[i]));
            count++;
        }
    for (int i = 0; i < US_CORNERS; i++) {
        t->last[i] = us_add(t->last[i], us_scale(moved, 1 / (float)US_MAX(count, 1)));
        points[i] = take(t, i, found[i]);
    }
    /* As after a knock to the camera, or a change of the light. */
    if (count < US_CORNERS - 1)
        find_board(t, blobs);
}

/* But not on a corner's mark, whose blurred rim may have another colour. */
static bool is_on_board(const us_tracker *t, us_vec at) {
    bool inside = true;
    for (int i = 0; i < US_CORNERS; i++)
        inside &= us_distance(at, t->last[i]) > 0.85f * sqrtf(t->areas[i]) &&
                  us_cross(us_towards(t->last[i], t->last[(i + 1) % US_CORNERS]),
                           us_subtract(at, t->last[i])) > -margin * diagonal_of(t);
    return inside;
}

/* The largest on the board. Once it has been seen, that which is most like it in size and place. */
static const us_blob *blob_of_thing(const us_tracker *t, const us_blobs *blobs, int point) {
    const us_blob *found = NULL;
    float least = INFINITY, usual = t->areas[point];
    for (const us_blob *b = blobs->of; b < blobs->of + blobs->count; b++) {
        float ratio = usual > 0 ? (float)b->area / usual : 1,
              unlike = usual > 0 ? fabsf(us_log(ratio)) +
                                       2 * us_distance(b->centre, t->last[point]) / diagonal_of(t)
                                 : 0;
        if (ratio >= least_thing && unlike < least && is_on_board(t, b->centre)) {
            least = unlike;
            found = b;
        }
    }
    return found;
}

void us_tracker_see(us_tracker *t, const us_blobs *blobs, us_vec points[US_MOST_POINTS]) {
    for (int i = 0; i < US_MOST_POINTS; i++)
        points[i] = hidden;
    t->has_board = t->has_board || find_board(t, &blobs[0]);
    if (!t->has_board)
        return;
    follow_corners(t, &blobs[0], points);
    for (int point = US_CORNERS; point < US_CORNERS + t->things; point++)
        points[point] = take(t, point, blob_of_thing(t, &blobs[point - US_CORNERS + 1], point));
}
