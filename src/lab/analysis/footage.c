#include "lab/analysis/footage.h"

enum { FITTED_EACH_WAY = 4 };
static const double longest_gap = 0.15, bounce_seconds = 0.03;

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

/* Between a frame and the one before it. */
static float change_at(const us_footage *footage, const us_footage_frame *at) {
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

void us_footage_settle(us_footage *footage, float least_bounce, float fastest) {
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
                     us_distance(at->places[0], at[-1].places[0]) > fastest * seconds;
    }
    for (us_footage_frame *at = frames; at < end; at++) {
        float change = change_at(footage, at);
        at->bounced = change >= least_bounce && change > change_at(footage, at - 1) &&
                      change >= change_at(footage, at + 1);
    }
    for (us_footage_frame *at = frames; at < end; at++) {
        const us_footage_frame *first = at, *last = at;
        while (at - first < FITTED_EACH_WAY && !first->bounced && !first->jumped)
            first--;
        while (last - at < FITTED_EACH_WAY && last + 1 < end && !last[1].bounced && !last[1].jumped)
            last++;
        at->velocity = velocity_over(first, last);
    }
}
