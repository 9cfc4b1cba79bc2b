/* From pixels to a board, by the perspective that its four corners show in each frame. */
#include "runtime/base/maths.h"
#include "runtime/base/memory.h"
#include "understudy/rig.h"

#include <stdlib.h>

struct us_camera {
    us_lens lens;
    us_vec board;
    us_vec corners[4]; /* Without distortion. */
    /* The third corner in terms of the sides from the first, which only a change of perspective
     * alters. */
    us_trail shape;
    bool started, sees;
    double g, h; /* The perspective's two terms, as Heckbert names them. */
};

us_camera *us_camera_create(us_lens lens, us_vec board, us_error *error) {
    bool sound = board.x > 0 && board.y > 0 && (lens.fx == 0 || (lens.fx > 0 && lens.fy > 0)) &&
                 isfinite(board.x + board.y + lens.fx + lens.fy + lens.cx + lens.cy + lens.k1 +
                          lens.k2 + lens.p1 + lens.p2 + lens.k3);
    us_camera *camera =
        sound || US_FAIL(error, "a camera needs a board with a size, and a lens of finite numbers")
            ? us_alloc(1, sizeof *camera, error)
            : NULL;
    if (camera)
        *camera = (us_camera){.lens = lens, .board = board};
    return camera;
}

void us_camera_free(us_camera *camera) {
    free(camera);
}

/* Brown and Conrady's model, undone by repeating until it settles. */
static us_vec straightened(us_lens l, us_vec pixel) {
    if (l.fx == 0)
        return pixel;
    double u = (pixel.x - l.cx) / l.fx, v = (pixel.y - l.cy) / l.fy, x = u, y = v;
    for (int i = 0; i < 20; i++) {
        double r = x * x + y * y, radial = 1 + r * (l.k1 + r * (l.k2 + r * l.k3)),
               across = 2 * l.p1 * x * y + l.p2 * (r + 2 * x * x);
        y = (v - l.p1 * (r + 2 * y * y) - 2 * l.p2 * x * y) / radial;
        x = (u - across) / radial;
    }
    return (us_vec){(float)(l.cx + x * l.fx), (float)(l.cy + y * l.fy)};
}

static bool is_seen(us_vec at) {
    return isfinite(at.x) && isfinite(at.y);
}

/* Two or more hidden corners shift, turn and grow as the visible ones did. */
static us_vec carried(const us_vec *before, const us_vec *now, const int *seen, int count,
                      us_vec at) {
    us_vec off = us_subtract(at, before[seen[0]]);
    if (count == 1)
        return us_add(now[seen[0]], off);
    us_vec a = us_subtract(before[seen[1]], before[seen[0]]),
           new_a = us_subtract(now[seen[1]], now[seen[0]]);
    return us_add(now[seen[0]],
                  us_scale(us_turned(us_turned_back(off, a), new_a), 1 / us_dot(a, a)));
}

/* The shape changes smoothly, so it is filtered. It then places a hidden corner, or takes some
 * noise off all four. */
static void keep_shape(us_trail *shape, us_vec c[4], int hidden) {
    us_vec a = us_subtract(c[1], c[0]), b = us_subtract(c[3], c[0]), off = us_subtract(c[2], c[0]),
           misfit = {0, 0};
    us_trail_follow(
        shape, us_scale((us_vec){us_cross(off, b), us_cross(a, off)}, 1 / us_cross(a, b)), 1, 1);
    shape->velocity = us_scale(shape->velocity, hidden < 0 ? 1 : 0.9f);
    const float weights[] = {1 - shape->position.x - shape->position.y, shape->position.x, -1,
                             shape->position.y};
    float squares = 0;
    for (int i = 0; i < 4; i++) {
        c[i] = i == hidden ? (us_vec){0, 0} : c[i];
        misfit = us_add(misfit, us_scale(c[i], weights[i]));
        squares += hidden < 0 || i == hidden ? weights[i] * weights[i] : 0;
    }
    for (int i = 0; i < 4; i++)
        c[i] = hidden < 0 || i == hidden ? us_subtract(c[i], us_scale(misfit, weights[i] / squares))
                                         : c[i];
}

static bool goes_round(const us_vec c[4]) {
    int turns = 0;
    for (int i = 0; i < 4; i++) {
        float turn = us_cross(us_subtract(c[(i + 1) % 4], c[i]),
                              us_subtract(c[(i + 2) % 4], c[(i + 1) % 4]));
        turns += (turn > 0) - (turn < 0);
    }
    return abs(turns) == 4;
}

bool us_camera_see(us_camera *camera, const us_vec corners[4]) {
    us_vec now[4];
    int seen[4], count = 0;
    for (int i = 0; i < 4; i++)
        if (is_seen(now[i] = straightened(camera->lens, corners[i])))
            seen[count++] = i;
    if (count == 4 ? goes_round(now) : count == 3 && camera->started)
        keep_shape(&camera->shape, now,
                   count == 4 ? -1 : 0 + 1 + 2 + 3 - seen[0] - seen[1] - seen[2]);
    for (int i = 0; i < 4 && camera->started && count > 0 && count < 3; i++)
        now[i] = is_seen(now[i]) ? now[i]
                                 : carried(camera->corners, now, seen, count, camera->corners[i]);
    if (!(camera->sees = goes_round(now)))
        return false;
    for (int i = 0; i < 4; i++)
        camera->corners[i] = now[i];
    us_vec skew = us_subtract(us_add(now[0], now[2]), us_add(now[1], now[3])),
           first = us_subtract(now[1], now[2]), second = us_subtract(now[3], now[2]);
    camera->g = us_cross(skew, second) / us_cross(first, second);
    camera->h = us_cross(first, skew) / us_cross(first, second);
    return camera->started = true;
}

/* A pixel p is where u ((1 + g) c1 - c0 - g p) + v ((1 + h) c3 - c0 - h p) = p - c0. */
us_vec us_camera_place(const us_camera *camera, us_vec pixel) {
    const us_vec *c = camera->corners;
    if (!camera->sees)
        return (us_vec){NAN, NAN};
    us_vec p = straightened(camera->lens, pixel), off = us_subtract(p, c[0]);
    us_vec across =
               us_add(us_subtract(c[1], c[0]), us_scale(us_subtract(c[1], p), (float)camera->g)),
           down = us_add(us_subtract(c[3], c[0]), us_scale(us_subtract(c[3], p), (float)camera->h));
    return (us_vec){camera->board.x * us_cross(off, down) / us_cross(across, down),
                    camera->board.y * us_cross(across, off) / us_cross(across, down)};
}

/* The gains of a least-squares line through the frames seen, up to a few; a surprise starts it
 * afresh. */
void us_trail_follow(us_trail *trail, us_vec place, float noise, float seconds) {
    enum { MOST_FRAMES = 10 };
    us_vec expected = us_add(trail->position, us_scale(trail->velocity, seconds)),
           surprise = us_subtract(place, expected);
    if (!is_seen(place) || !(seconds > 0)) {
        trail->position = expected;
        return;
    }
    if (trail->seen > 2 && us_length(surprise) > 6 * noise)
        trail->seen = 1;
    trail->seen = US_MIN(trail->seen + 1, MOST_FRAMES);
    float n = (float)trail->seen;
    trail->position = us_add(expected, us_scale(surprise, 2 * (2 * n - 1) / (n * (n + 1))));
    trail->velocity = n > 1
                          ? us_add(trail->velocity, us_scale(surprise, 6 / (n * (n + 1) * seconds)))
                          : (us_vec){0, 0};
}
