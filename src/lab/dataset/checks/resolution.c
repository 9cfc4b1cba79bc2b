#include "lab/dataset/checks/resolution.h"

#include "lab/maths/statistics.h"

#include <stdlib.h>

/* Enough intervals to know their spread. */
enum { MOST_INTERVALS = 20000 };
/* Bots are logged this often, so a quicker rate needs no imitating. */
static const double bot_interval = 0.25;

bool us_resolution_of(const us_run *runs, int count, us_resolution *resolution, us_error *error) {
    double *intervals = us_alloc(MOST_INTERVALS, sizeof *intervals, error);
    if (!intervals)
        return false;
    size_t taken = 0;
    *resolution = (us_resolution){0, true};
    for (int run = 0; run < count; run++)
        for (size_t i = 0; i < runs[run].path.count; i++) {
            const us_sample *sample = &runs[run].path.samples[i];
            resolution->whole_cells &=
                us_distance(sample->at, us_cell_centre(us_cell_at(sample->at))) == 0;
            if (i > 0 && taken < MOST_INTERVALS)
                intervals[taken++] = sample->t - sample[-1].t;
        }
    double usual = us_median(intervals, taken);
    if (usual > bot_interval &&
        us_reached_by(intervals, taken, 0.9) - us_reached_by(intervals, taken, 0.1) < usual / 4)
        resolution->interval = usual;
    free(intervals);
    return true;
}

bool us_resolution_apply(us_resolution resolution, const us_path *path, us_path *out,
                         us_error *error) {
    out->count = 0;
    if (resolution.interval > 0) {
        if (!us_path_resample(path, (us_sampling){US_BY_TIME, resolution.interval}, out, error))
            return false;
    } else {
        for (size_t i = 0; i < path->count; i++)
            if (!us_path_add(out, path->samples[i], error))
                return false;
    }
    for (size_t i = 0; resolution.whole_cells && i < out->count; i++)
        out->samples[i].at = us_cell_centre(us_cell_at(out->samples[i].at));
    return true;
}
