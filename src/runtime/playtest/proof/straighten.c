#include "runtime/playtest/proof/straighten.h"

#include <stdlib.h>
#include <string.h>

/* In places. No line is longer, which bounds the work for each. */
enum { LONGEST_LINE = 400 };

typedef struct puller {
    const us_places *places;
    const int32_t *walk;
    const bool *allowed;
} puller;

static bool is_free(const puller *p, int place) {
    return p->places->grid.open[place] && p->allowed[p->places->site_of[place]];
}

/* As us_straight_walk(), between two of the walk's places. */
static bool is_clear(const puller *p, int first, int last) {
    const us_grid *grid = &p->places->grid;
    int at = p->walk[first];
    us_cell a = us_grid_cell(grid, at), b = us_grid_cell(grid, p->walk[last]);
    int run = abs(b.x - a.x), rise = abs(b.y - a.y), lead = rise - run;
    int sideways = b.x < a.x ? 2 : 0, downwards = b.y < a.y ? 3 : 1;
    if (last - first <= 1 || US_MAX(run, rise) > LONGEST_LINE)
        return last - first <= 1;
    for (int left = run + rise; left > 0; left--) {
        if (lead == 0 && !is_free(p, us_grid_beside(grid, at, downwards)))
            return false;
        at = us_grid_beside(grid, at, lead <= 0 ? sideways : downwards);
        lead += lead <= 0 ? 2 * rise : -2 * run;
        if (!is_free(p, at))
            return false;
    }
    return at == p->walk[last];
}

static float apart(const puller *p, int first, int last) {
    return us_distance(us_flat(us_place_point(p->places, p->walk[first])),
                       us_flat(us_place_point(p->places, p->walk[last])));
}

/* There is a line from `first` to the place before `last`, but not to that. */
static int best_bend(const puller *p, int first, int last) {
    int best = last - 1;
    float least = apart(p, first, best) + apart(p, best, last);
    for (int i = last - 2; i > first; i--) {
        float length = apart(p, first, i) + apart(p, i, last);
        if (length < least - 1e-4f && is_clear(p, i, last) && is_clear(p, first, i)) {
            least = length;
            best = i;
        }
    }
    return best;
}

void us_straighten(const us_places *places, const int32_t *walk, int count, const bool *allowed,
                   bool *bends, int *stack) {
    puller p = {places, walk, allowed};
    int top = stack[0] = 0;
    for (int i = 2; i < count; i++) {
        if (top > 0 && is_clear(&p, stack[top - 1], i)) {
            top--;
        } else if (!is_clear(&p, stack[top], i)) {
            stack[top + 1] = best_bend(&p, stack[top], i);
            top++;
        }
    }
    if (count > 2)
        memset(bends + 1, 0, (size_t)(count - 2) * sizeof *bends);
    for (; top > 0; top--)
        bends[stack[top]] = true;
}
