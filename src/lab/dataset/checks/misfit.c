/*
 * On an open or a symmetric level, a log that is mirrored or in other units misses most walls, or
 * all. So three witnesses are heard: where the runs begin, where they end, and the walls. Another
 * frame wins if one is clearly for it and none is against. Only a few plain frames are tried,
 * since among thousands some would fit any short run by luck.
 */
#include "lab/dataset/checks/misfit.h"

/* In cells. A log's first sample may come a little late, and its last one early. */
static const float at_start = 1.5f, near_start = 2.5f, past_reach = 2;
/* Shares of the runs. */
static const double most = 0.6, few = 0.2;
/* So many runs do not all give up in one place. */
enum { MANY_RUNS = 5 };
/* And no run passes so many targets by luck. */
enum { MANY_TARGETS = 3 };
/* A run that cuts a corner enters fewer walls than this. */
enum { MANY_WALLS = 3 };

/* Shares, of the samples or of the runs. */
typedef struct testimony {
    double in_walls, from_start, from_near_start, to_goal, spread;
    bool passes_all; /* The level's targets, if it has many. */
    int walls; /* How many times the samples go from the floor into a wall, or to another one. */
} testimony;

static bool is_at_goal(const us_level *level, us_vec at, float reach) {
    for (const us_target *t = level->targets; t < level->targets + level->target_count; t++)
        if ((t->kind == US_FIND_TARGET || t->kind == US_FIND_EXIT) &&
            us_distance(at, us_cell_centre(t->cell)) <= reach + past_reach)
            return true;
    return false;
}

static us_vec place(const us_frame *f, const us_level *level, const double at[2], bool swapped) {
    return us_frame_point(f, &level->grid, at[swapped], at[!swapped]);
}

static bool passes_all_targets(const us_frame *f, bool swapped, const us_level *level,
                               const us_soundings *s) {
    bool passed = level->of_kind[US_FIND_TARGET] >= MANY_TARGETS;
    for (int t = 0; passed && t < level->of_kind[US_FIND_TARGET]; t++) {
        passed = false;
        for (int i = 0; !passed && i < s->count; i++)
            passed = us_distance(place(f, level, s->at[i], swapped),
                                 us_cell_centre(level->targets[t].cell)) <= s->reach + past_reach;
    }
    return passed;
}

static testimony hear(const us_frame *f, bool swapped, const us_level *level,
                      const us_soundings *s) {
    testimony t = {.passes_all = passes_all_targets(f, swapped, level, s)};
    us_cell last_wall = {-1, -1};
    us_vec first = place(f, level, s->at[0], swapped);
    for (int i = 0; i < s->count; i++) {
        us_vec at = place(f, level, s->at[i], swapped);
        t.spread = fmax(t.spread, us_distance(first, at));
        if (us_grid_open(&level->grid, us_cell_at(at)))
            continue;
        t.in_walls += 1.0 / s->count;
        t.walls += !us_same_cell(last_wall, us_cell_at(at));
        last_wall = us_cell_at(at);
    }
    t.spread /= US_MAX(level->grid.width, level->grid.height);
    for (int i = 0; level->has_start && i < s->first_count; i++) {
        float off =
            us_distance(place(f, level, s->firsts[i], swapped), us_cell_centre(level->start));
        t.from_start += (double)(off <= at_start) / s->first_count;
        t.from_near_start += (double)(off <= near_start) / s->first_count;
    }
    for (int i = 0; i < s->last_count; i++)
        t.to_goal += (double)is_at_goal(level, place(f, level, s->lasts[i], swapped), s->reach) /
                     s->last_count;
    return t;
}

static bool ends_are_telling(const us_soundings *s) {
    return s->last_count >= MANY_RUNS || s->said_finished;
}

/* How many witnesses are clearly for `a` over `b`; 0 if any is against. */
static double lead(testimony a, testimony b, const us_soundings *s) {
    const double noise = 0.01;
    if (a.in_walls > b.in_walls + noise || a.from_near_start < b.from_start - few ||
        a.to_goal < b.to_goal - few)
        return 0;
    bool start = a.from_start >= most && b.from_near_start <= few,
         goal = a.to_goal >= most && b.to_goal <= few,
         walls = b.walls >= MANY_WALLS && b.in_walls >= 2 * noise && a.in_walls <= b.in_walls / 5;
    return start + walls +
           goal * (ends_are_telling(s) || (a.passes_all && !b.passes_all) ? 1 : 0.5);
}

bool us_frame_beats(const us_frame *frame, const us_frame *other, const us_level *level,
                    const us_soundings *s) {
    return lead(hear(frame, false, level, s), hear(other, false, level, s), s) > 0;
}

typedef struct trial {
    const us_frame *taken;
    const us_level *level;
    const us_soundings *soundings;
    testimony as_taken;
    double best_lead;
    us_misfit best;
} trial;

/* Bits of a change: the axes that are mirrored, and whether that is about the world's origin or
 * about the level's middle. */
enum { MIRROR_X = 1, MIRROR_Y = 2, SWAP = 4, ABOUT_ORIGIN = 8, CHANGES = 16 };

static us_frame changed(const trial *t, int change, double factor) {
    us_frame f = *t->taken;
    for (int axis = 0; axis < 2; axis++) {
        f.scale[axis] *= factor;
        f.origin[axis] *= factor;
        if (!(change & (MIRROR_X << axis)))
            continue;
        f.flip[axis] = !f.flip[axis];
        double size = f.scale[axis] * (axis ? t->level->grid.height : t->level->grid.width);
        if (change & ABOUT_ORIGIN)
            f.origin[axis] = 0.0 - (f.origin[axis] + size);
    }
    return f;
}

/* Any run fits when it is shrunk into one room, and each scale is one more chance of luck. */
static bool bears_out_scale(const trial *t, testimony heard) {
    const double least_spread = 0.2;
    return heard.spread >= least_spread && (!t->level->has_start || heard.from_start > 0) &&
           (!us_level_has_goal(t->level) || !ends_are_telling(t->soundings) || heard.to_goal > 0);
}

static void try_change(trial *t, int change, double factor) {
    const double most_in_walls = 0.07;
    us_frame f = changed(t, change, factor);
    bool swapped = change & SWAP;
    testimony heard = hear(&f, swapped, t->level, t->soundings);
    if (heard.in_walls > most_in_walls || (factor != 1 && !bears_out_scale(t, heard)))
        return;
    double by = lead(heard, t->as_taken, t->soundings);
    if (by < (factor != 1 && change ? 1.5 : 1) || by <= t->best_lead)
        return;
    bool turned = (swapped + !!(change & MIRROR_X) + !!(change & MIRROR_Y)) == 2;
    t->best_lead = by;
    t->best = (us_misfit){factor != 1 ? US_RESCALED : turned ? US_TURNED : US_MIRRORED, f, swapped};
}

/* A game that puts players in at random has no use for the level's start. */
static bool share_one_start(const us_frame *f, const us_level *level, const us_soundings *s) {
    int there = 0;
    for (int i = 0; i < s->first_count; i++)
        there += us_distance(place(f, level, s->firsts[i], false),
                             place(f, level, s->start, false)) <= near_start;
    return 2 * there > s->first_count;
}

us_misfit us_misfit_of(const us_frame *taken, const us_level *level, const us_soundings *s) {
    /* Between metres, feet, centimetres and the usual sizes of a cell or a tile. */
    static const double factors[] = {2, 4, 1.5, 2.5, 3, 1 / 0.3048, 5, 8, 10, 16, 32, 64, 100};
    trial t = {taken, level, s, hear(taken, false, level, s), 0, {.kind = US_FITS}};
    /* Nothing can be clearly better than runs with which every witness is content. */
    if (t.as_taken.walls < MANY_WALLS && t.as_taken.from_near_start > few &&
        t.as_taken.to_goal > few)
        return t.best;
    for (int change = 1; change < CHANGES; change++)
        try_change(&t, change, 1);
    for (int i = 0; i < 2 * US_COUNT(factors); i++)
        for (int change = 0; change < CHANGES; change++)
            try_change(&t, change, i % 2 ? factors[i / 2] : 1 / factors[i / 2]);
    if (t.best.kind == US_FITS && level->has_start && us_level_has_goal(level) &&
        t.as_taken.from_near_start == 0 && t.as_taken.to_goal == 0 && ends_are_telling(s) &&
        share_one_start(taken, level, s))
        t.best.kind = US_ASTRAY;
    return t.best;
}
