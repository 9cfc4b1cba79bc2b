#include "lab/imitation/footage/motion.h"

#include "runtime/base/memory.h"

static const double longest_gap = 0.15;

/* A paddle that is hidden for long is taken to stay where it was. */
static void fill_gaps(us_footage *footage, int thing) {
    us_footage_frame *before = NULL, *end = footage->frames + footage->count;
    for (us_footage_frame *at = footage->frames; at <= end; at++) {
        if (at < end && !isfinite(at->places[thing].x))
            continue;
        for (us_footage_frame *gap = before ? before + 1 : footage->frames;
             gap < at && (before || at < end); gap++)
            if (before && at < end && at->time - before->time <= longest_gap)
                gap->places[thing] =
                    us_between(before->places[thing], at->places[thing],
                               (float)((gap->time - before->time) / (at->time - before->time)));
            else if (thing > 0)
                gap->places[thing] = (before ? before : at)->places[thing];
        before = at;
    }
}

/* The slope of a least-squares line. */
static us_vec velocity_over(const us_footage_frame *first, const us_footage_frame *last) {
    double mean = 0, squares = 0, x = 0, y = 0;
    for (const us_footage_frame *at = first; at <= last; at++)
        mean += at->time / (double)(last - first + 1);
    for (const us_footage_frame *at = first; at <= last; at++) {
        squares += (at->time - mean) * (at->time - mean);
        x += (at->time - mean) * at->places[0].x;
        y += (at->time - mean) * at->places[0].y;
    }
    return last > first && squares > 0 ? (us_vec){(float)(x / squares), (float)(y / squares)}
                                       : (us_vec){0, 0};
}

/* The change in velocity between the lines fitted before a frame and from it on. */
static float change_at(const us_footage *footage, const us_footage_frame *at,
                       double bounce_seconds) {
    const us_footage_frame *end = footage->frames + footage->count;
    if (at <= footage->frames || at >= end || at->jumped)
        return 0;
    const us_footage_frame *first = at - 1, *last = at;
    while (first > footage->frames && !first->jumped && at[-1].time - first->time < bounce_seconds)
        first--;
    while (last + 1 < end && !last[1].jumped && last->time - at->time < bounce_seconds)
        last++;
    return first < at - 1 && last > at
               ? us_distance(velocity_over(first, at - 1), velocity_over(at, last))
               : 0;
}

/* Hides each place that is far from both its neighbours while they are near each other: the tracker
 * slipped. */
static int hide_strays(us_footage *footage, int thing, float fastest) {
    int count = 0;
    for (us_footage_frame *at = footage->frames + 1; at + 1 < footage->frames + footage->count;
         at++) {
        float away = fminf(us_distance(at[-1].places[thing], at->places[thing]),
                           us_distance(at[1].places[thing], at->places[thing]));
        if (away > 0.6 * fastest * (at[1].time - at[-1].time) / 2 &&
            away > 2 * us_distance(at[-1].places[thing], at[1].places[thing])) {
            at->places[thing] = (us_vec){NAN, NAN};
            count++;
        }
    }
    return count;
}

/* Smooths each place by a line through its neighbours, which stops at any bounce or jump. */
static void fit_lines(us_footage *footage, double seconds) {
    us_footage_frame *end = footage->frames + footage->count;
    for (us_footage_frame *at = footage->frames; at < end; at++) {
        const us_footage_frame *first = at, *last = at;
        while (at->time - first->time < seconds && !first->bounced && !first->jumped)
            first--;
        while (last->time - at->time < seconds && last + 1 < end && !last[1].bounced &&
               !last[1].jumped)
            last++;
        at->velocity = velocity_over(first, last);
        at->smoothed = (us_vec){0, 0};
        for (const us_footage_frame *each = first; each <= last; each++)
            at->smoothed =
                us_add(at->smoothed,
                       us_scale(us_add(each->places[0],
                                       us_scale(at->velocity, (float)(at->time - each->time))),
                                1 / (float)(last - first + 1)));
    }
    for (us_footage_frame *at = footage->frames; at < end; at++)
        at->places[0] = at->smoothed;
}

int us_footage_settle(us_footage *footage, us_footage_motion motion) {
    int strays = 0;
    for (int thing = 0; thing < US_TRACKED; thing++)
        strays += hide_strays(footage, thing, motion.fastest / 2);
    us_footage_frame *frames = footage->frames, *end = frames;
    for (int thing = 0; thing < US_TRACKED; thing++)
        fill_gaps(footage, thing);
    for (size_t i = 0; i < footage->count; i++)
        if (isfinite(frames[i].places[0].x))
            *end++ = frames[i];
    footage->count = end - frames;
    for (us_footage_frame *at = frames; at < end; at++) {
        double seconds = at > frames ? at->time - at[-1].time : 0;
        at->jumped = at == frames || seconds > longest_gap ||
                     us_distance(at->places[0], at[-1].places[0]) > motion.fastest * seconds;
    }
    for (us_footage_frame *at = frames; at < end; at++)
        at->change = change_at(footage, at, motion.bounce_seconds);
    for (us_footage_frame *at = frames + 1; at + 1 < end; at++)
        at->bounced = at->change >= motion.least_bounce && at->change > at[-1].change &&
                      at->change >= at[1].change;
    fit_lines(footage, 2 * motion.bounce_seconds);
    return strays;
}

/* The two lines of the puck's flight meet at the bounce, and it met whatever was nearest to that.
 */
us_hockey_collision us_footage_collision(const us_hockey_rules *rules, const us_footage_frame *at) {
    float seconds = (float)(at->time - at[-1].time),
          touching = rules->puck_radius + rules->paddle_radius;
    us_vec change = us_subtract(at->velocity, at[-1].velocity),
           miss = us_subtract(us_subtract(at->places[0], at[-1].places[0]),
                              us_scale(at[-1].velocity, seconds));
    float before =
        US_CLAMP(us_dot(miss, change) / US_MAX(us_dot(change, change), 1e-6f), 0, seconds);
    us_vec place = us_subtract(at->places[0], us_scale(at->velocity, before));
    float gaps[] = {rules->width / 2 - fabsf(place.x - rules->width / 2) - rules->puck_radius,
                    rules->length / 2 - fabsf(place.y - rules->length / 2) - rules->puck_radius, 0,
                    0};
    for (int seat = 0; seat < 2; seat++)
        gaps[US_HOCKEY_MET_PADDLE + seat] =
            us_distance(place, us_between(at->places[1 + seat], at[-1].places[1 + seat],
                                          before / seconds)) -
            touching - rules->puck_radius;
    /* With no opponent tracked, a bounce in the open at the far end is theirs. */
    if (isnan(gaps[US_HOCKEY_MET_OPPONENT]))
        gaps[US_HOCKEY_MET_OPPONENT] = place.y < rules->length / 2 ? rules->puck_radius : INFINITY;
    int met = US_HOCKEY_MET_SIDE;
    for (int i = 1; i < US_COUNT(gaps); i++)
        met = gaps[i] < gaps[met] ? i : met;
    return (us_hockey_collision){before, gaps[met] < 2 * touching ? met : US_HOCKEY_MET_SIDE, place,
                                 at->velocity};
}
