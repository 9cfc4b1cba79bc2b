#include "lab/levels/picture/floor_plan.h"

#include "lab/levels/draft/props.h"
#include "lab/levels/picture/picture.h"
#include "runtime/world/flood.h"

#include <stdlib.h>

enum { FLOOR, WALL, START, TARGET };
enum { USUAL_THRESHOLD = 128, COLOUR_TOLERANCE = 40 };

bool us_is_floor_plan(us_span bytes) {
    return us_is_picture(bytes);
}

/* `mark` is 0 for the start and 1 for targets. */
static bool has_colour(const us_choices *choices, int mark, const int rgb[3]) {
    int32_t colour = choices->colours[mark];
    if (colour == US_NO_COLOUR)
        return false;
    if (colour == US_USUAL_COLOUR)
        return rgb[!mark] >= 120 && rgb[!mark] >= 2 * US_MAX(rgb[mark], rgb[2]) + 20 * mark;
    int squares = 0;
    for (int c = 0; c < 3; c++) {
        int off = rgb[c] - (colour >> (16 - 8 * c) & 255);
        squares += off * off;
    }
    return squares <= COLOUR_TOLERANCE * COLOUR_TOLERANCE;
}

static uint8_t classify(const us_choices *choices, double threshold, us_pixel pixel) {
    /* As it would look on white paper. */
    int rgb[3] = {pixel.red, pixel.green, pixel.blue};
    for (int c = 0; pixel.alpha < 255 && c < 3; c++)
        rgb[c] = 255 - (255 - rgb[c]) * pixel.alpha / 255;
    /* A colour that was given beats the usual one for the other mark. */
    int first = choices->colours[1] >= 0;
    for (int i = 0; i < 2; i++)
        if (has_colour(choices, first ^ i, rgb))
            return (uint8_t)(START + (first ^ i));
    return 299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2] < 1000 * threshold ? WALL : FLOOR;
}

/* Turns to floor the pixels of one colour that are joined to `first`, and gives their box. */
static us_box take_blot(const us_picture *picture, uint8_t *classes, int first, int *queue) {
    int count = us_flood_replace(us_flood_on_array(picture->width, picture->height, 8, queue),
                                 classes, first, FLOOR);
    us_box box = {{INFINITY, INFINITY}, {0, 0}};
    for (int i = 0; i < count; i++) {
        us_cell cell = {queue[i] % picture->width, queue[i] / picture->width};
        box = (us_box){{fmin(box.low.x, cell.x), fmin(box.low.y, cell.y)},
                       {fmax(box.high.x, cell.x + 1), fmax(box.high.y, cell.y + 1)}};
    }
    return box;
}

static bool is_grey(us_pixel pixel, int grey) {
    return pixel.red == grey && pixel.green == grey && pixel.blue == grey && pixel.alpha == 255;
}

/* A ROS map may come without its YAML. Its unknown space is light, and must be wall all the same.
 */
static bool choose_threshold(us_draft *draft, const us_picture *picture, double *threshold,
                             us_error *error) {
    *threshold = draft->choices->threshold;
    if (!isnan(*threshold))
        return true;
    int count = picture->width * picture->height, unknown = 0, known_free = 0, other_light = 0;
    for (int i = 0; i < count; i++) {
        us_pixel pixel = picture->pixels[i];
        if (is_grey(pixel, US_UNKNOWN_GREY))
            unknown++;
        else if (is_grey(pixel, US_FREE_GREY))
            known_free++;
        else
            other_light += pixel.red >= USUAL_THRESHOLD && is_grey(pixel, pixel.red);
    }
    bool of_ros = US_MIN(unknown, known_free) > other_light;
    *threshold = of_ros ? US_UNKNOWN_GREY + 1 : USUAL_THRESHOLD;
    return of_ros || unknown <= count / 20 ||
           us_draft_ask(draft, error,
                        "much of it is grey %d, which in a ROS map is unknown space; give " US_PARAM
                        "threshold %d to make that wall, or " US_PARAM
                        "threshold %d to make it floor",
                        US_UNKNOWN_GREY, US_UNKNOWN_GREY + 1, USUAL_THRESHOLD);
}

/* A stroke of red may be a wall or a note, unless the colour of targets was given. */
static bool check_blot(us_draft *draft, const us_prop *prop, int mark, us_error *error) {
    double across = prop->box.high.x - prop->box.low.x, down = prop->box.high.y - prop->box.low.y;
    const char *role = us_role_name(prop->role);
    return fmax(across, down) <= fmax(4 * fmin(across, down), 3) ||
           draft->choices->colours[mark] != US_USUAL_COLOUR ||
           us_draft_ask(draft, error,
                        "the long %s blot %s may not be a %s; give " US_PARAM
                        "%s-colour none if it is not, or else its colour, such as " US_PARAM
                        "%s-colour %s",
                        mark ? "red" : "green", us_whereabouts_of(draft, "", prop->box).text, role,
                        role, role, mark ? "ff0000" : "00ff00");
}

static bool add_blots(us_draft *draft, const us_picture *picture, uint8_t *classes, int *queue,
                      us_error *error) {
    int blots[2] = {0, 0};
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (classes[i] < START)
            continue;
        int mark = classes[i] - START;
        us_prop prop = {.role = mark ? US_FIND_TARGET : US_ROLE_START};
        blots[mark]++;
        prop.box = take_blot(picture, classes, i, queue);
        prop.box =
            (us_box){us_draft_point(draft, prop.box.low), us_draft_point(draft, prop.box.high)};
        if (!check_blot(draft, &prop, mark, error) || !us_props_add(draft, &prop, error))
            return false;
    }
    for (int mark = 0; mark < 2; mark++)
        if (blots[mark] == 0 && draft->choices->colours[mark] >= 0)
            us_draft_note(draft, true, "no pixel has the colour %06x, so the picture marks no %s",
                          (unsigned)draft->choices->colours[mark], mark ? "target" : "start");
    return true;
}

static bool read_pixels(us_draft *draft, const us_picture *picture, uint8_t *classes,
                        us_error *error) {
    double threshold;
    if (!choose_threshold(draft, picture, &threshold, error))
        return false;
    size_t marked = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        classes[i] = classify(draft->choices, threshold, picture->pixels[i]);
        marked += classes[i] >= START;
    }
    int *queue = us_alloc(marked, sizeof *queue, error);
    bool ok = queue && add_blots(draft, picture, classes, queue, error);
    free(queue);
    if (!ok)
        return false;
    us_picture_lay(picture, classes, 1, false, draft);
    us_draft_note(draft, false, "a cell is wall if any of its pixels is darker than %g", threshold);
    return true;
}

/* A plan in black and white says nothing that its walls do not. */
static bool has_other_colours(const us_picture *picture) {
    size_t count = (size_t)picture->width * picture->height, coloured = 0;
    for (const us_pixel *p = picture->pixels; p < picture->pixels + count; p++)
        coloured += abs(p->red - p->green) + abs(p->green - p->blue) > COLOUR_TOLERANCE / 2;
    return coloured > count / 10;
}

bool us_floor_plan_read(us_draft *draft, us_error *error) {
    draft->format = "floor plan";
    us_picture picture;
    uint8_t *classes = NULL;
    if (us_picture_read(&picture, draft->input->text, 1, draft, error))
        classes = us_alloc((size_t)picture.width * picture.height, 1, error);
    bool ok = classes && read_pixels(draft, &picture, classes, error);
    if (ok && draft->pictures && has_other_colours(&picture))
        us_stamps_add(
            &draft->art,
            (us_stamp){.picture = us_picture_number(draft->pictures, draft->input->path,
                                                    us_file_name(draft->input->path), ""),
                       .high = us_draft_point(draft, (us_point){picture.width, picture.height}),
                       .opacity = 1});
    free(classes);
    free(picture.pixels);
    return ok;
}
