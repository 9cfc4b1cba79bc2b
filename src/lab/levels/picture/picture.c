#include "lab/levels/picture/picture.h"

#include "lab/platform/machine.h"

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

typedef struct png_source {
    us_span rest;
    us_error *error;
} png_source;

static void give_bytes(png_structp png, png_bytep out, size_t length) {
    png_source *source = png_get_io_ptr(png);
    if (length > source->rest.length)
        png_error(png, "it ends too soon");
    memcpy(out, source->rest.bytes, length);
    source->rest = us_span_from(source->rest, length);
}

static void fail_png(png_structp png, png_const_charp cause) {
    const png_source *source = png_get_error_ptr(png);
    us_error_set(source->error, "the PNG is damaged or cut short (%s); save it again", cause);
    png_longjmp(png, 1);
}

static void ignore_png_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

/*
 * Pixels come as they are stored. libpng's simplified API would apply the file's gamma, which
 * moves them across thresholds, and it garbles interlaced rows of 16 bits.
 */
static bool unpack_png(png_structp png, png_infop info, us_picture *picture, double pixel_size,
                       us_draft *draft, us_error *error) {
    /* This skips every chunk but those of the pixels, the palette and its transparency. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    if (!make_room(picture, png_get_image_width(png, info), png_get_image_height(png, info),
                   pixel_size, draft, error))
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < picture->height; y++)
            png_read_row(png, (png_bytep)(picture->pixels + (size_t)y * picture->width), NULL);
    return true;
}

/* libpng reports a fault by jumping back here. */
static bool try_png(png_structp png, png_infop info, us_picture *picture, double pixel_size,
                    us_draft *draft, us_error *error) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return unpack_png(png, info, picture, pixel_size, draft, error);
}

static bool read_png(us_picture *picture, us_span bytes, double pixel_size, us_draft *draft,
                     us_error *error) {
    png_source source = {bytes, error};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, fail_png, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, give_bytes);
    bool ok = info ? try_png(png, info, picture, pixel_size, draft, error) : US_NO_MEMORY(error);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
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
