#include "lab/imitation/tracking/blobs.h"

/* Fewer pixels than this are noise. */
enum { SMALLEST_AREA = 8 };
/* Of 255: so is a patch that is on average less colourful than this, as grain in the dark is. */
static const double faintest = 26;

bool us_blob_finder_create(us_blob_finder *f, const us_video *video, const us_colour *colours,
                           int count, us_pool *pool, us_error *error) {
    size_t pixels = (size_t)video->width * video->height;
    *f = (us_blob_finder){.colours = colours, .count = count};
    return (f->kinds = US_NEW(pool, int8_t, pixels, error)) &&
           (f->queue = US_NEW(pool, int, pixels, error));
}

static int colour_at(const us_blob_finder *f, const us_video *video, int pixel, float *strength) {
    size_t plane = (size_t)video->width * video->height;
    const uint8_t *y = video->planes + pixel;
    return us_colour_of(f->colours, f->count, *y, y[plane], y[2 * plane], strength);
}

/* Takes a patch out of `kinds`, and leaves its pixels in the queue. Returns how many there are. */
static int take_patch(us_blob_finder *f, const us_video *video, int first) {
    int8_t kind = f->kinds[first];
    int count = 1, width = video->width;
    f->queue[0] = first;
    f->kinds[first] = -1;
    for (int head = 0; head < count; head++) {
        int pixel = f->queue[head], x = pixel % width, y = pixel / width;
        const int beside[] = {x > 0 ? pixel - 1 : -1, x + 1 < width ? pixel + 1 : -1, pixel - width,
                              y + 1 < video->height ? pixel + width : -1};
        for (int i = 0; i < US_COUNT(beside); i++)
            if (beside[i] >= 0 && f->kinds[beside[i]] == kind) {
                f->kinds[beside[i]] = -1;
                f->queue[count++] = beside[i];
            }
    }
    return count;
}

/* How much of a blurred rim counts as the colour depends on the light and on what lies behind it.
 * So the centre is that of the patch's core. A faint patch gets no area. */
static us_blob blob_of(const us_blob_finder *f, const us_video *video, int count) {
    double mean = 0, sum_x = 0, sum_y = 0, weights = 0;
    float strength;
    for (int i = 0; i < count; i++) {
        colour_at(f, video, f->queue[i], &strength);
        mean += (double)strength / count;
    }
    for (int i = 0; i < count; i++) {
        int x = f->queue[i] % video->width, y = f->queue[i] / video->width;
        colour_at(f, video, f->queue[i], &strength);
        double weight = US_CLAMP(strength - 0.7 * mean, 0, 0.4 * mean);
        sum_x += weight * x;
        sum_y += weight * y;
        weights += weight;
    }
    return (us_blob){{(float)(sum_x / weights), (float)(sum_y / weights)},
                     mean < faintest ? 0 : count};
}

static void keep(us_blobs *blobs, us_blob blob) {
    if (blob.area <= (blobs->count == US_MOST_BLOBS ? blobs->of[US_MOST_BLOBS - 1].area : 0))
        return;
    int at = blobs->count < US_MOST_BLOBS ? blobs->count++ : US_MOST_BLOBS - 1;
    for (; at > 0 && blobs->of[at - 1].area < blob.area; at--)
        blobs->of[at] = blobs->of[at - 1];
    blobs->of[at] = blob;
}

void us_find_blobs(us_blob_finder *f, const us_video *video, us_blobs found[US_MOST_COLOURS]) {
    int pixels = video->width * video->height;
    float strength;
    for (int i = 0; i < f->count; i++)
        found[i].count = 0;
    for (int pixel = 0; pixel < pixels; pixel++)
        f->kinds[pixel] = (int8_t)colour_at(f, video, pixel, &strength);
    for (int pixel = 0; pixel < pixels; pixel++) {
        if (f->kinds[pixel] < 0)
            continue;
        us_blobs *own = &found[f->kinds[pixel]];
        int area = take_patch(f, video, pixel);
        if (area >= SMALLEST_AREA)
            keep(own, blob_of(f, video, area));
    }
}
