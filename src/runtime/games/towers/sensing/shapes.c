#include "runtime/games/towers/sensing/shapes.h"

enum { FEWEST_POINTS = 3 };
static const float side_tolerance = 0.1f;

/* Points spread, and grow noisier, with distance. */
static bool are_parted(us_scan_points scan, int before) {
    us_vec gap = us_subtract(scan.points[before + 1], scan.points[before]),
           way = us_subtract(scan.points[before], scan.from);
    return us_dot(gap, gap) > 0.08f * 0.08f + 0.0006f * us_dot(way, way);
}

static bool hides(us_scan_points scan, int edge, int beyond) {
    return beyond < 0 || beyond >= scan.count ||
           us_distance(scan.points[beyond], scan.from) >
               us_distance(scan.points[edge], scan.from) ||
           us_dot(us_towards(scan.from, scan.points[beyond]),
                  us_towards(scan.from, scan.points[edge])) < 0.999f;
}

int us_find_cylinders(us_scan_points scan, float radius, float widest, us_vec *centres, int found,
                      int most) {
    /* The near half of a circle lies on average this share of its radius in front of the centre. */
    const float depth = 0.7854f;
    for (int first = 0, last = 0; first < scan.count && found < most; first = ++last) {
        us_vec sum = scan.points[first];
        for (; last + 1 < scan.count && !are_parted(scan, last); last++)
            sum = us_add(sum, scan.points[last + 1]);
        if (last - first + 1 < FEWEST_POINTS ||
            us_distance(scan.points[first], scan.points[last]) > widest ||
            !(hides(scan, first, first - 1) || hides(scan, last, last + 1)))
            continue;
        us_vec mean = us_scale(sum, 1 / (float)(last - first + 1));
        centres[found++] = us_add(mean, us_scale(us_towards(scan.from, mean), depth * radius));
    }
    return found;
}

/* A centre, and the corner that it would be. */
typedef struct candidate {
    us_vec at;
    int corner;
} candidate;

static float misfit_of(candidate a, candidate b, const us_vec known[4]) {
    float misfit = fabsf(us_distance(a.at, b.at) - us_distance(known[a.corner], known[b.corner]));
    return a.corner != b.corner && misfit < side_tolerance ? misfit : INFINITY;
}

bool us_rebuild_rectangle(const us_vec *centres, int count, const us_vec known[4],
                          us_vec corners[4]) {
    enum { MOST = 32 };
    candidate all[MOST], best[3] = {0};
    float least = INFINITY,
          near = US_MIN(us_distance(known[0], known[1]), us_distance(known[1], known[2])) / 2;
    int taken = 0;
    for (int i = 0; i < count; i++)
        for (int corner = 0; corner < 4 && taken < MOST; corner++)
            if (us_distance(centres[i], corners[corner]) < near)
                all[taken++] = (candidate){centres[i], corner};
    for (const candidate *a = all; a < all + taken; a++)
        for (const candidate *b = all; b < a; b++)
            for (const candidate *c = all; c < b && misfit_of(*a, *b, known) < least; c++) {
                float misfit =
                    misfit_of(*a, *b, known) + misfit_of(*b, *c, known) + misfit_of(*c, *a, known);
                if (misfit < least) {
                    least = misfit;
                    best[0] = *a, best[1] = *b, best[2] = *c;
                }
            }
    if (least == INFINITY)
        return false;
    int missing = 0 + 1 + 2 + 3;
    for (int i = 0; i < 3; i++) {
        corners[best[i].corner] = best[i].at;
        missing -= best[i].corner;
    }
    corners[missing] = us_subtract(us_add(corners[(missing + 1) % 4], corners[(missing + 3) % 4]),
                                   corners[(missing + 2) % 4]);
    return true;
}
