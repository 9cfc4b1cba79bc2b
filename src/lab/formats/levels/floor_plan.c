/* A picture as a level: dark is wall, a green blot is the start, and red ones are targets. */
#include "lab/formats/levels/picture.h"
#include "lab/formats/levels/props.h"
#include "lab/formats/levels/readers.h"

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
static bool take_blot(const us_picture *picture, uint8_t *classes, int first, us_box *box,
                      us_error *error) {
    int *stack = NULL;
    size_t count = 0, capacity = 0;
    uint8_t mark = classes[first];
    *box = (us_box){{INFINITY, INFINITY}, {0, 0}};
    classes[first] = FLOOR;
    bool ok = true;
    for (int at = first; ok; at = stack[--count]) {
        us_cell cell = {at % picture->width, at / picture->width};
        *box = (us_box){{fmin(box->low.x, cell.x), fmin(box->low.y, cell.y)},
                        {fmax(box->high.x, cell.x + 1), fmax(box->high.y, cell.y + 1)}};
        ok = us_grow(&stack, &capacity, count + 8, sizeof *stack, error);
        for (int side = 0; ok && side < 8; side++) {
            us_cell next = us_cell_step(cell, us_neighbours[side]);
            int index = next.y * picture->width + next.x;
            if (next.x >= 0 && next.y >= 0 && next.x < picture->width && next.y < picture->height &&
                classes[index] == mark) {
                classes[index] = FLOOR;
                stack[count++] = index;
            }
        }
        if (count == 0)
            break;
    }
    free(stack);
    return ok;
}

static bool read_pixels(us_draft *draft, const us_picture *picture, uint8_t *classes,
                        us_error *error) {
    const us_choices *choices = draft->choices;
    double threshold = isnan(choices->threshold) ? USUAL_THRESHOLD : choices->threshold;
    int count = picture->width * picture->height, blots[2] = {0, 0}, unknown = 0;
    for (int i = 0; i < count; i++) {
        classes[i] = classify(choices, threshold, picture->pixels[i]);
        unknown += classes[i] == FLOOR && picture->pixels[i].red == US_UNKNOWN_GREY &&
                   picture->pixels[i].blue == US_UNKNOWN_GREY;
    }
    if (unknown > count / 20)
        us_draft_note(draft, true,
                      "grey %d was read as floor; if this is a ROS map, where it is unknown space, "
                      "name its .yaml",
                      US_UNKNOWN_GREY);
    for (int i = 0; i < count; i++) {
        if (classes[i] < START)
            continue;
        us_prop prop = {.role = classes[i] == START ? US_ROLE_START : US_FIND_TARGET};
        blots[classes[i] - START]++;
        if (!take_blot(picture, classes, i, &prop.box, error))
            return false;
        prop.box =
            (us_box){us_draft_point(draft, prop.box.low), us_draft_point(draft, prop.box.high)};
        double across = prop.box.high.x - prop.box.low.x, down = prop.box.high.y - prop.box.low.y;
        if (fmax(across, down) > fmax(4 * fmin(across, down), 3))
            us_draft_note(draft, true,
                          "a long blot at (%.0f, %.0f) was taken for a %s; if it is a wall, give "
                          "--%s-colour none",
                          floor(prop.box.low.x), floor(prop.box.low.y), us_role_name(prop.role),
                          us_role_name(prop.role));
        if (!us_props_add(draft, &prop, error))
            return false;
    }
    us_picture_lay(picture, classes, 1, false, draft);
    us_draft_note(draft, false, "a cell is wall if any of its pixels is darker than %g", threshold);
    for (int mark = 0; mark < 2; mark++)
        if (blots[mark] == 0 && choices->colours[mark] >= 0)
            us_draft_note(draft, true, "no pixel has the colour %06x",
                          (unsigned)choices->colours[mark]);
    return true;
}

bool us_floor_plan_read(us_draft *draft, us_error *error) {
    draft->format = "floor plan";
    us_picture picture;
    uint8_t *classes = NULL;
    if (us_picture_read(&picture, draft->input->text, 1, draft, error))
        classes = us_alloc((size_t)picture.width * picture.height, 1, error);
    bool ok = classes && read_pixels(draft, &picture, classes, error);
    free(classes);
    free(picture.pixels);
    return ok;
}
