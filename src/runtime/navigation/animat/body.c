#include "runtime/navigation/animat/body.h"

#include <assert.h>

enum { THIRDS = 3, BUMP_TICKS = 30 };

/* A longer step than this, in paces, is taken for a teleport. */
static const float longest_step = 50;
/* A whisker strays by this many radians for each unit of noise. */
static const float angle_noise = 0.6f;

static bool is_finite3(us_vec3 v) {
    return fabsf(v.x) < 1e30f && fabsf(v.y) < 1e30f && fabsf(v.z) < 1e30f;
}

static void round_off(us_animat_body *b) {
    b->spot.at = (us_vec3){(float)b->x, (float)b->y, (float)b->z};
}

void us_body_put(us_animat_body *b, us_spot spot) {
    b->x = spot.at.x;
    b->y = spot.at.y;
    b->z = spot.at.z;
    b->spot = spot;
}

/* After a collision, puts an obstacle in the direction of the part of the move that was lost. */
static void note_bump(us_animat_body *b) {
    us_vec lost = us_subtract(b->meant, b->moved);
    b->bump = us_subtract(b->bump, b->moved);
    b->bump_ticks = b->teleported ? 0 : US_MAX(b->bump_ticks - 1, 0);
    if (!b->collided || b->teleported || us_length(b->meant) == 0 || us_length(lost) < 1e-4f)
        return;
    /* A host that refuses a whole move does not tell which side struck, so it tries each. */
    float aside = us_length(b->moved) == 0 ? 0.7f * us_random_signed(&b->random) : 0;
    b->bump = us_scale(us_unit(us_turned(lost, (us_vec){1, aside})), US_BODY_RADIUS);
    b->bump_ticks = BUMP_TICKS;
}

void us_body_track(us_animat_body *b) {
    us_odometry o = b->senses.odometry(b->senses.context);
    us_vec3 moved = is_finite3(o.moved) ? us_scale3(o.moved, 1 / b->pace) : (us_vec3){0};
    b->teleported = o.teleported || !(us_length3(moved) < longest_step);
    moved = us_length3(moved) < longest_step ? moved : (us_vec3){0};
    b->moved = us_turned(us_flat(moved), b->facing);
    if (b->drift > 0) {
        float error = b->drift * us_length(b->moved), x = us_random_bell(&b->random);
        b->moved = us_add(b->moved, us_scale((us_vec){x, us_random_bell(&b->random)}, error));
        b->spread += error * error;
    }
    b->x += b->moved.x;
    b->y += b->moved.y;
    b->z += moved.z;
    round_off(b);
    b->heading += isfinite(o.turned) ? o.turned : 0;
    b->heading = fabs(b->heading) < 360 ? b->heading : fmod(b->heading, 360);
    b->facing = us_direction((float)b->heading);
    b->collided = o.collided;
    b->stepped_down = moved.z < -0.2f;
    b->sank = moved.z < 0;
    note_bump(b);
    int medium = b->senses.medium ? b->senses.medium(b->senses.context) : US_MEDIUM_GROUND;
    b->medium = medium >= 0 && medium <= US_MEDIUM_PLATFORM ? medium : US_MEDIUM_GROUND;
    for (us_touch *t = b->touches; t < b->touches + US_BEARINGS; t++)
        t->end = us_subtract3(t->end, us_raised(b->moved, moved.z));
    b->turn = b->teleported ? -1 : b->turn;
}

us_whisker us_body_whisker(us_animat_body *b, us_vec direction, float range) {
    float stray = angle_noise * b->noise * us_random_bell(&b->random);
    direction = us_unit(us_turned(us_turned_back(direction, b->facing), (us_vec){1, stray}));
    us_whisker w = b->senses.whisker(b->senses.context, direction, range * b->pace);
    float distance = w.distance / b->pace;
    w.rise = us_limited(w.rise / b->pace, 1e4f);
    if (!(distance < range))
        return (us_whisker){range, w.rise, US_STOP_NONE};
    /* A host that gives only the distance means a wall, unless it merely rounded the range. */
    if (w.stop <= US_STOP_NONE || w.stop > US_LAST_STOP)
        w.stop = distance < 0.999f * range ? US_STOP_WALL : US_STOP_NONE;
    b->adventurous |= us_ends_afar(w.stop);
    w.distance = US_MAX(distance, 0) * (1 + b->noise * us_random_bell(&b->random));
    return w;
}

us_whisker us_body_whisker_to(us_animat_body *b, us_vec offset) {
    float length = us_length(offset);
    return length > 0.05f ? us_body_whisker(b, us_unit(offset), length) : (us_whisker){0};
}

void us_body_sense(us_animat_body *b) {
    assert(b->turn < THIRDS);
    /* The turns of one bearing and of three: 7.5 and 22.5 degrees. */
    static const us_vec one = {0.99144486f, 0.13052619f}, three = {0.92387953f, 0.38268343f};
    bool all = b->turn < 0;
    us_vec direction = {1, 0};
    for (int i = 0; i < b->turn; i++)
        direction = us_turned(direction, one);
    for (int i = all ? 0 : b->turn; i < US_BEARINGS; i += all ? 1 : THIRDS) {
        us_whisker w = us_body_whisker(b, direction, b->range);
        b->touches[i] = (us_touch){us_raised(us_scale(direction, w.distance), w.rise), w.stop};
        direction = us_turned(direction, all ? one : three);
    }
    b->turn = (b->turn + 1) % THIRDS;
    us_body_outline(b, 0, INFINITY, &b->outline);
}

int us_body_look(us_animat_body *b, us_thing things[US_MOST_SEEN]) {
    int seen = b->senses.look ? b->senses.look(b->senses.context, things, US_MOST_SEEN) : 0,
        count = 0;
    for (int i = 0; i < US_MIN(seen, US_MOST_SEEN); i++) {
        us_thing t = things[i];
        t.offset = us_scale3(t.offset, 1 / b->pace);
        if (!is_finite3(t.offset) || us_length3(t.offset) > 1e5f || t.kind < 0 ||
            t.kind >= 1 << 24 || t.nature < 0 || t.nature > US_THING_MOVER)
            continue;
        float along = 1 + b->noise * us_random_bell(&b->random),
              aside = b->noise * us_random_bell(&b->random);
        t.offset = us_raised(
            us_turned(us_turned(us_flat(t.offset), b->facing), (us_vec){along, aside}), t.offset.z);
        things[count++] = t;
    }
    return count;
}

void us_body_outline(const us_animat_body *b, uint32_t ignored, float within, us_outline *out) {
    int count = 0;
    ignored |= 1u << US_STOP_NONE;
    for (const us_touch *t = b->touches; t < b->touches + US_BEARINGS; t++) {
        out->x[count] = t->end.x;
        out->y[count] = t->end.y;
        count += !(ignored >> t->stop & 1) &
                 (t->end.x * t->end.x + t->end.y * t->end.y < within * within);
    }
    out->x[count] = b->bump.x;
    out->y[count] = b->bump.y;
    out->count = count + (b->bump_ticks > 0 && !(ignored >> US_STOP_WALL & 1));
}

bool us_body_is_near(const us_animat_body *b, int stop, float within) {
    us_outline outline;
    us_body_outline(b, ~(1u << stop), within, &outline);
    return outline.count > 0;
}

float us_outline_clearance(const us_outline *o, us_vec from) {
    float least = INFINITY;
    for (int i = 0; i < o->count; i++) {
        float x = o->x[i] - from.x, y = o->y[i] - from.y;
        least = US_MIN(least, x * x + y * y);
    }
    return sqrtf(least);
}

/* Floats that are not negative are in the order of their bits, and a compiler will find the least
 * of whole numbers several at a time. */
float us_outline_room(const us_outline *o, us_vec direction, float radius, float most) {
    union bits {
        float real;
        int32_t whole;
    } least = {most};
    int32_t whole = least.whole;
    for (int i = 0; i < o->count; i++) {
        float aside = direction.x * o->y[i] - direction.y * o->x[i],
              along = direction.x * o->x[i] + direction.y * o->y[i];
        union bits room = {along - sqrtf(fabsf(radius * radius - aside * aside))};
        int32_t missed = -(int32_t) !((fabsf(aside) < radius) & (along > 0));
        whole = US_MIN(whole, US_MAX(room.whole, 0) | (missed & INT32_MAX));
    }
    least.whole = whole;
    return least.real;
}

bool us_outline_clear(const us_outline *o, us_vec from, us_vec to, float radius) {
    us_vec way = us_subtract(to, from);
    float length = us_length(way);
    way = us_scale(way, 1 / US_MAX(length, 1e-9f));
    int met = 0;
    for (int i = 0; i < o->count; i++) {
        float x = o->x[i] - from.x, y = o->y[i] - from.y, along = way.x * x + way.y * y;
        float aside = fabsf(way.x * y - way.y * x);
        met |= (aside < radius) & (aside < 2 * along) & (along < length);
    }
    return !met;
}

bool us_body_reaches(us_animat_body *b, us_vec3 place, bool any_height) {
    us_vec3 to = us_subtract3(place, b->spot.at);
    float distance = us_length(us_flat(to));
    if (distance > b->range || !us_way_is_clear(b, us_flat(to), US_BODY_RADIUS))
        return false;
    us_whisker w = {0};
    if (distance > 0.05f)
        w = us_body_whisker(b, us_scale(us_flat(to), 1 / distance), distance);
    return w.stop == US_STOP_NONE && (any_height || fabsf(w.rise - to.z) <= US_SAME_FLOOR);
}
