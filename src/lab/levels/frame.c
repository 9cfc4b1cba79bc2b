#include "lab/levels/frame.h"
#include "lab/maths/constants.h"

const us_frame us_frame_of_cells = {.scale = {1, 1}};

/* Any frame that is large enough puts a whole run on one floor cell, so it must spread too. */
static const double least_on_floor = 0.93, least_spread = 0.2;

bool us_frame_is_cells(const us_frame *f) {
    return f->origin[0] == 0 && f->origin[1] == 0 && f->scale[0] == 1 && f->scale[1] == 1 &&
           !f->flip[0] && !f->flip[1] && f->turn == 0;
}

us_vec us_frame_point(const us_frame *f, const us_grid *grid, double x, double y) {
    double along[2] = {x - f->origin[0], y - f->origin[1]};
    if (f->turn != 0) {
        double c = cos(f->turn), s = sin(f->turn), first = along[0];
        along[0] = c * first + s * along[1];
        along[1] = c * along[1] - s * first;
    }
    for (int axis = 0; axis < 2; axis++) {
        along[axis] = US_CLAMP(along[axis] / f->scale[axis], -1e9, 1e9);
        if (f->flip[axis])
            along[axis] = (axis ? grid->height : grid->width) - along[axis];
    }
    return (us_vec){(float)along[0], (float)along[1]};
}

float us_frame_heading(const us_frame *f, float heading) {
    if (isnan(heading))
        return heading;
    heading -= (float)(f->turn * 180 / US_PI);
    heading = f->flip[0] ? 180 - heading : heading;
    return us_wrap_degrees(f->flip[1] ? -heading : heading);
}

/* Every `step`th sample. */
static us_frame_fit try_some(const us_frame *f, const us_level *level, const us_soundings *s,
                             int step) {
    us_vec low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    int on_floor = 0, tried = 0;
    for (int i = 0; i < s->count; i += step, tried++) {
        us_vec at = us_frame_point(f, &level->grid, s->at[i][0], s->at[i][1]);
        if (!us_grid_open(&level->grid, us_cell_at(at)))
            continue;
        on_floor++;
        low = (us_vec){fminf(low.x, at.x), fminf(low.y, at.y)};
        high = (us_vec){fmaxf(high.x, at.x), fmaxf(high.y, at.y)};
    }
    us_frame_fit fit = {.on_floor = (double)on_floor / US_MAX(tried, 1)};
    if (on_floor > 0)
        fit.spread = fmaxf((high.x - low.x) / (float)(level->floor_to.x - level->floor_from.x + 1),
                           (high.y - low.y) / (float)(level->floor_to.y - level->floor_from.y + 1));
    us_vec start = us_frame_point(f, &level->grid, s->start[0], s->start[1]);
    fit.at_start = level->has_start && us_distance(start, us_cell_centre(level->start)) <= 1.5f;
    fit.score = fit.on_floor + 0.2 * fit.spread + 0.1 * fit.at_start;
    return fit;
}

us_frame_fit us_frame_try(const us_frame *frame, const us_level *level, const us_soundings *s) {
    return try_some(frame, level, s, 1);
}

typedef struct search {
    const us_frame *stated;
    const us_level *level;
    us_soundings soundings;
    double low[2], high[2];
    bool swapped;

    double best_score;
    us_frame best;
    bool best_swapped;
} search;

enum { ORIGINS = 9 };

/* The likeliest first: where engines and editors put a level, and then what the runs suggest. */
static double origin_for(const search *s, const us_frame *f, int axis, int which) {
    const us_level *level = s->level;
    double scale = f->scale[axis], cells = axis ? level->grid.height : level->grid.width;
    double start = (axis ? level->start.y : level->start.x) + 0.5;
    double first = axis ? level->floor_from.y : level->floor_from.x;
    double last = (axis ? level->floor_to.y : level->floor_to.x) + 1;
    double stated = s->stated->origin[axis] * scale / s->stated->scale[axis];
    double by_start = s->soundings.start[axis] / scale - (f->flip[axis] ? cells - start : start);
    const double origins[ORIGINS] = {
        stated,
        0,
        -cells * scale,
        -stated - cells * scale,
        -cells * scale / 2,
        -scale / 2,
        round(by_start) * scale,
        round(by_start * 10) / 10 * scale,
        floor(s->low[axis] / scale - (f->flip[axis] ? cells - last : first)) * scale};
    return origins[which] + 0.0;
}

static void try_scale(search *s, double scale, double oddness) {
    for (int choice = 0; choice < 4 * ORIGINS * ORIGINS; choice++) {
        us_frame f = {s->stated->up, {0, 0}, {scale, scale}, {choice & 1, choice & 2}, 0};
        int across = choice / 4 % ORIGINS, down = choice / 4 / ORIGINS;
        f.origin[0] = origin_for(s, &f, 0, across);
        f.origin[1] = origin_for(s, &f, 1, down);
        if (try_some(&f, s->level, &s->soundings, 1 + s->soundings.count / 40).on_floor < 0.75)
            continue;
        us_frame_fit fit = us_frame_try(&f, s->level, &s->soundings);
        /* A few samples in walls weigh more here than spread; among equals the plainest wins. */
        double score = fit.score + 3 * fit.on_floor - oddness -
                       0.001 * (across + down + 4 * f.flip[0] + f.flip[1] + 6 * s->swapped);
        if (fit.on_floor >= least_on_floor && fit.spread >= least_spread && score > s->best_score) {
            s->best_score = score;
            s->best = f;
            s->best_swapped = s->swapped;
        }
    }
}

static void try_scales(search *s) {
    /* The roundest first. The rest are mostly sizes of tiles. */
    enum { ROUNDEST = 5 };
    static const double round_figures[] = {1,   2,   2.5, 4,   5,   1.2, 1.25, 1.28, 1.5,
                                           1.6, 2.4, 3,   3.2, 4.8, 6,   6.4,  8};
    double least = 0;
    for (int axis = 0; axis < 2; axis++) {
        s->low[axis] = INFINITY;
        s->high[axis] = -INFINITY;
        for (int i = 0; i < s->soundings.count; i++) {
            s->low[axis] = fmin(s->low[axis], s->soundings.at[i][axis]);
            s->high[axis] = fmax(s->high[axis], s->soundings.at[i][axis]);
        }
        least = fmax(least, (s->high[axis] - s->low[axis]) /
                                (axis ? s->level->grid.height : s->level->grid.width));
    }
    try_scale(s, s->stated->scale[0], 0);
    for (int power = -3; power <= 4; power++)
        for (int i = 0; i < US_COUNT(round_figures); i++) {
            double scale =
                power < 0 ? round_figures[i] / pow(10, -power) : round_figures[i] * pow(10, power);
            if (scale >= 0.9 * least && scale * least_spread <= 4 * least)
                try_scale(s, scale,
                          scale == 1                              ? 0
                          : i < ROUNDEST || scale == floor(scale) ? 0.02
                                                                  : 0.05);
        }
}

static void swap_axes(double at[2]) {
    double x = at[0];
    at[0] = at[1];
    at[1] = x;
}

bool us_frame_search(const us_frame *stated, const us_level *level, const us_soundings *soundings,
                     bool may_swap, us_frame *found, bool *swapped) {
    search s = {.stated = stated, .level = level, .soundings = *soundings};
    try_scales(&s);
    s.swapped = true;
    for (int i = 0; i < soundings->count; i++)
        swap_axes(s.soundings.at[i]);
    swap_axes(s.soundings.start);
    if (may_swap)
        try_scales(&s);
    *found = s.best;
    *swapped = s.best_swapped;
    return s.best_score > 0;
}
