#include "lab/imitation/tracking/colours.h"

#include "runtime/base/maths.h"
#include "runtime/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* In degrees: how far from its hue a pixel may be. */
static const float tolerance = 24;
/* Pale wood has a saturation of up to about 0.4. */
static const float usual_saturation = 0.45f, least_saturation = 0.25f;
/* Of 255: a pixel with less between its greatest and least part has no hue but its noise's. */
static const float least_chroma = 18;

static const struct {
    const char *name;
    float hue;
} named[] = {{"red", 0},    {"orange", 28}, {"yellow", 56},  {"green", 130},
             {"cyan", 182}, {"blue", 222},  {"purple", 278}, {"pink", 322}};

/* Returns the chroma too. */
static us_colour hsv_of(float red, float green, float blue, float *chroma) {
    float most = US_MAX(red, US_MAX(green, blue));
    *chroma = most - US_MIN(red, US_MIN(green, blue));
    if (*chroma <= 0 || most <= 0)
        return (us_colour){0, 0};
    float sixths = most == red     ? (green - blue) / *chroma
                   : most == green ? 2 + (blue - red) / *chroma
                                   : 4 + (red - green) / *chroma;
    return (us_colour){60 * (sixths < 0 ? sixths + 6 : sixths), *chroma / most};
}

bool us_colour_read(us_span text, us_colour *colour, us_error *error) {
    us_plain word = us_plain_of(text);
    for (int i = 0; i < US_COUNT(named); i++)
        if (strcmp(word.text, named[i].name) == 0) {
            *colour = (us_colour){named[i].hue, usual_saturation};
            return true;
        }
    if (strlen(word.text) != 6 || strspn(word.text, "0123456789abcdef") != 6)
        return US_FAIL(
            error,
            "\"%.*s\" is no colour; give red, orange, yellow, green, cyan, blue, purple, "
            "pink, or one such as #d02828",
            US_QUOTED(text));
    long rgb = strtol(word.text, NULL, 16);
    float chroma;
    *colour = hsv_of((float)(rgb >> 16), (float)(rgb >> 8 & 255), (float)(rgb & 255), &chroma);
    bool colourful = colour->saturation >= least_saturation && chroma >= 2 * least_chroma;
    colour->saturation *= 0.65f;
    return colourful || US_FAIL(error,
                                "%.*s is too near grey, white or black to be tracked; mark the "
                                "thing with a strong colour",
                                US_QUOTED(text));
}

static float hue_gap(float a, float b) {
    float gap = fabsf(a - b);
    return US_MIN(gap, 360 - gap);
}

bool us_colours_differ(us_colour a, us_colour b) {
    return hue_gap(a.hue, b.hue) >= tolerance;
}

int us_colour_of(const us_colour *colours, int count, int y, int cb, int cr, float *strength) {
    float luma = 1.164f * (float)(y - 16), u = (float)(cb - 128), v = (float)(cr - 128);
    us_colour pixel =
        hsv_of(luma + 1.596f * v, luma - 0.392f * u - 0.813f * v, luma + 2.017f * u, strength);
    int found = -1;
    float least = tolerance;
    for (int i = 0; i < count && *strength >= least_chroma; i++)
        if (pixel.saturation >= colours[i].saturation &&
            hue_gap(pixel.hue, colours[i].hue) < least) {
            least = hue_gap(pixel.hue, colours[i].hue);
            found = i;
        }
    return found;
}
