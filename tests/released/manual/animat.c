/*
 * An animat in a house of boxes, with one floor above the other. It is told only where a coin lies
 * upstairs, right over its head, and has to find the stairs. Lengths are in metres.
 */
#include <understudy/animat.h>

#include <math.h>
#include <stdio.h>

typedef struct box {
    us_vec3 low, high;
} box;

static const box house[] = {
    {{0, 0, -1}, {16, 12, 0}},                                   /* The ground. */
    {{0, 0, 2.6f}, {16, 9, 2.8f}}, {{13, 9, 0}, {16, 12, 2.8f}}, /* The upper floor, and a landing.
                                                                  */
    {{5, 0, 0}, {5.4f, 6, 2.6f}},  {{8, 3, 2.8f}, {8.4f, 9, 6}}, /* A wall on each floor. */
    {{4, 9, 0}, {13, 9.3f, 6}},                                  /* The side of the stairs. */
    {{6, 9, 0}, {13, 12, 0.35f}},  {{7, 9, 0}, {13, 12, 0.7f}},   {{8, 9, 0}, {13, 12, 1.05f}},
    {{9, 9, 0}, {13, 12, 1.4f}},   {{10, 9, 0}, {13, 12, 1.75f}}, {{11, 9, 0}, {13, 12, 2.1f}},
    {{12, 9, 0}, {13, 12, 2.45f}},
};
static const float radius = 0.35f, height = 1.8f, step = 0.4f, speed = 4, tick = 0.05f;
static const float radians = 3.14159265f / 180;

typedef struct body {
    us_vec3 feet;
    float heading;
    us_odometry odometry;
} body;

/* The floor that someone at `feet` would stand on; NAN where a box is in the way, or outside. */
static float floor_at(us_vec3 feet) {
    float floor = NAN;
    for (const box *b = house; b < house + sizeof house / sizeof *house; b++) {
        if (feet.x < b->low.x || feet.x > b->high.x || feet.y < b->low.y || feet.y > b->high.y)
            continue;
        if (b->high.z <= feet.z + step)
            floor = fmaxf(floor, b->high.z);
        else if (b->low.z < feet.z + height)
            return NAN;
    }
    return floor;
}

/* From the way that the body faces to the world's axes. */
static us_vec in_world(const body *b, us_vec v) {
    float c = cosf(b->heading * radians), s = sinf(b->heading * radians);
    return (us_vec){c * v.x - s * v.y, s * v.x + c * v.y};
}

/* An engine would cast rays. This feels its way along the floor. */
static us_whisker whisker(void *context, us_vec direction, float range) {
    const body *b = context;
    us_vec way = in_world(b, direction);
    us_vec3 at = b->feet;
    for (int i = 1; (float)i * 0.04f < range; i++) {
        float along = (float)i * 0.04f;
        at = (us_vec3){b->feet.x + along * way.x, b->feet.y + along * way.y, at.z};
        float floor = floor_at(at);
        if (isnan(floor))
            return (us_whisker){along - 0.02f, at.z - b->feet.z, US_STOP_WALL};
        if (floor < at.z - step)
            return (us_whisker){along - 0.02f, floor - b->feet.z, US_STOP_LEDGE};
        at.z = floor;
    }
    return (us_whisker){range, at.z - b->feet.z, US_STOP_NONE};
}

static us_odometry odometry(void *context) {
    return ((const body *)context)->odometry;
}

static void move(body *b, us_animat_action action) {
    us_vec own = {action.move.x * speed * tick, action.move.y * speed * tick};
    us_vec way = in_world(b, own);
    us_vec3 to = {b->feet.x + way.x, b->feet.y + way.y, b->feet.z};
    to.z = floor_at(to);
    b->odometry = (us_odometry){.turned = action.turn, .collided = isnan(to.z)};
    if (!b->odometry.collided) {
        b->odometry.moved = (us_vec3){own.x, own.y, to.z - b->feet.z};
        b->feet = to;
    }
    b->heading += action.turn;
}

/* Returns whether it truly got there. */
static bool go(us_animat *animat, body *b, const char *name, us_vec3 place) {
    int ticks = 0;
    us_animat_seek(animat, place);
    for (; us_animat_progress(animat) != US_ANIMAT_DONE && ticks < 6000; ticks++)
        move(b, us_animat_step(animat, tick));
    printf("%s: at (%.1f, %.1f, %.1f) after %.0f s\n", name, b->feet.x, b->feet.y, b->feet.z,
           (float)ticks * tick);
    return hypotf(b->feet.x - place.x, b->feet.y - place.y) < 1 &&
           fabsf(b->feet.z - place.z) < step;
}

int main(void) {
    const us_vec3 door = {2, 2, 0}, coin = {2, 2, 2.8f};
    body b = {.feet = door};
    us_animat_senses senses = {
        .size = sizeof senses, .context = &b, .whisker = whisker, .odometry = odometry};
    us_animat_settings settings = us_animat_defaults();
    settings.radius = radius;
    settings.speed = speed;

    us_error error;
    us_animat *animat = us_animat_create(&settings, &senses, &error);
    if (!animat) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    us_animat_place(animat, b.feet, b.heading);
    bool ok = go(animat, &b, "The coin", coin) && go(animat, &b, "The door", door) &&
              go(animat, &b, "The coin again", coin);
    us_animat_free(animat);
    return !ok;
}
