#include "lab/formats/levels/picture.h"

#include "lab/parallel/machine.h"

#include <png.h>
#include <string.h>

enum { LONGEST_SIDE = 16384 };

static bool is_png(us_span bytes) {
    return us_span_starts(bytes, "\x89PNG");
}

bool us_is_picture(us_span bytes) {
    return is_png(bytes) || (bytes.length > 3 && bytes.bytes[0] == 'P' && bytes.bytes[1] &&
                             strchr("2356", bytes.bytes[1]) && strchr(" \t\r\n", bytes.bytes[2]));
}

static bool make_room(us_picture *picture, double width, double height, double pixel_size,
                      us_draft *draft, us_error *error) {
    if (!(width >= 1 && height >= 1 && width <= LONGEST_SIDE && height <= LONGEST_SIDE))
        return US_FAIL(
            error, "the picture is %.10g x %.10g pixels, and the limit is %d x %d; scale it down",
            width, height, LONGEST_SIDE, LONGEST_SIDE);
    *picture = (us_picture){(int)width, (int)height, NULL};
    us_box area = {{0, 0}, {picture->width * pixel_size, picture->height * pixel_size}};
    if (us_draft_cover(draft, area, (us_point){pixel_size, pixel_size}, '#', error) &&
        us_machine_check_memory(width * height * (sizeof(us_pixel) + 2), "so large a picture",
                                error))
        picture->pixels =
            us_alloc((size_t)picture->width * picture->height, sizeof(us_pixel), error);
    return picture->pixels != NULL;
}

static bool read_png(us_picture *picture, us_span bytes, double pixel_size, us_draft *draft,
                     us_error *error) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    bool ok = png_image_begin_read_from_memory(&png, bytes.bytes, bytes.length);
    if (ok && !make_room(picture, png.width, png.height, pixel_size, draft, error)) {
        png_image_free(&png);
        return false;
    }
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    ok = ok && png_image_finish_read(&png, NULL, picture->pixels, 0, NULL);
    return ok || US_FAIL(error, "the PNG is damaged or cut short (%s); save it again", png.message);
}

/* The next number of a header or of a plain picture, past any comment; -1 if there is none. */
static double next_number(us_span *rest) {
    us_span word = us_span_word(rest);
    while (us_span_starts(word, "#")) {
        us_span_take(rest, '\n');
        word = us_span_word(rest);
    }
    double number;
    return us_read_number(word, &number) && number == floor(number) ? number : -1;
}

static double next_sample(us_span *rest, bool plain, size_t size) {
    if (plain)
        return next_number(rest);
    if (rest->length < size)
        return -1;
    const uint8_t *bytes = (const uint8_t *)rest->bytes;
    *rest = us_span_from(*rest, size);
    return size == 1 ? bytes[0] : bytes[0] * 256 + bytes[1];
}

static bool read_netpbm(us_picture *picture, us_span bytes, double pixel_size, us_draft *draft,
                        us_error *error) {
    bool plain = bytes.bytes[1] < '4';
    int channels = strchr("36", bytes.bytes[1]) ? 3 : 1;
    /* Only the start is trimmed: the last pixels may look like spaces. */
    us_span rest = us_span_from(bytes, 2);
    double width = next_number(&rest), height = next_number(&rest), most = next_number(&rest);
    size_t start = rest.bytes - bytes.bytes + 1;
    if (width < 1 || height < 1 || most < 1 || most > 65535 || start > bytes.length)
        return US_FAIL(error,
                       "the picture's header must give its width, height and greatest value");
    rest = us_span_from(bytes, start);
    bool whole = width * height * channels <= (double)rest.length;
    if (whole && !make_room(picture, width, height, pixel_size, draft, error))
        return false;
    for (size_t i = 0; whole && i < (size_t)picture->width * picture->height; i++) {
        uint8_t values[3];
        for (int c = 0; c < channels; c++) {
            double sample = next_sample(&rest, plain, most > 255 ? 2 : 1);
            whole &= sample >= 0 && sample <= most;
            values[c] = whole ? (uint8_t)lround(sample * 255 / most) : 0;
        }
        picture->pixels[i] = (us_pixel){values[0], values[channels / 3], values[channels - 1], 255};
    }
    return whole ||
           US_FAIL(error, "the picture is damaged, or holds fewer than its %.10g x %.10g pixels",
                   width, height);
}

bool us_picture_read(us_picture *picture, us_span bytes, double pixel_size, us_draft *draft,
                     us_error *error) {
    *picture = (us_picture){0};
    if (!us_is_picture(bytes))
        return US_FAIL(error, "the picture is not a PNG, PGM or PPM; convert it");
    return is_png(bytes) ? read_png(picture, bytes, pixel_size, draft, error)
                         : read_netpbm(picture, bytes, pixel_size, draft, error);
}

/* The pixels whose centres lie in a cell or, if none does, the one under the cell's centre. */
static void pixels_of(int cell, double pixels_a_cell, int count, int *from, int *to) {
    *from = (int)fmin(ceil(cell * pixels_a_cell - 0.5), count);
    *to = (int)fmin(ceil((cell + 1) * pixels_a_cell - 0.5), count);
    if (pixels_a_cell < 1 || *from == *to) {
        *from = (int)fmin((cell + 0.5) * pixels_a_cell, count - 1);
        *to = *from + 1;
    }
}

void us_picture_lay(const us_picture *picture, const uint8_t *walls, double pixel_size,
                    bool from_bottom, us_draft *draft) {
    double pixels_a_cell = draft->frame.scale[0] / pixel_size;
    for (int y = 0; y < draft->height; y++) {
        int top, bottom, left, right;
        pixels_of(from_bottom ? draft->height - 1 - y : y, pixels_a_cell, picture->height, &top,
                  &bottom);
        for (int x = 0; x < draft->width; x++) {
            pixels_of(x, pixels_a_cell, picture->width, &left, &right);
            bool wall = false;
            for (int row = top; !wall && row < bottom; row++) {
                size_t first =
                    (size_t)(from_bottom ? picture->height - 1 - row : row) * picture->width;
                wall = memchr(walls + first + left, 1, right - left) != NULL;
            }
            *us_draft_cell(draft, x, y) = wall ? '#' : '.';
        }
    }
}
