#include "lab/levels/art/painting.h"

#include <nettle/base64.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

/* In pixels: the painting's longest side, which keeps a report to a megabyte or two; a cell's; and
 * all the pictures that it is made from. */
enum { LONGEST_SIDE = 1400, MOST_A_CELL = 16, MOST_READ = 64 << 20 };
/* A pixel is the mean of so many samples a side. */
enum { SAMPLES = 2 };
/* Over all stamps, in samples. */
static const double most_effort = 1e9;

typedef struct bitmap {
    int width, height;
    uint8_t (*pixels)[4];
} bitmap;

typedef struct painter {
    us_draft *draft;
    bitmap canvas, *pictures;
    us_point scale; /* Pixels to a cell. */
    double read, effort;
    us_text unread;
} painter;

static void clear_colour(const bitmap *b, const char *hex) {
    unsigned long colour = strtoul(hex, NULL, 16);
    const uint8_t rgb[] = {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour};
    for (size_t i = 0; *hex && i < (size_t)b->width * b->height; i++)
        if (memcmp(b->pixels[i], rgb, sizeof rgb) == 0)
            b->pixels[i][3] = 0;
}

/* One that cannot be read is left without pixels, as a level plays the same without its art. */
static void read_picture(painter *p, const char *path, const json_t *picture) {
    bitmap *b = &p->pictures[(int)us_json_get_number(picture, "number", 0)];
    png_image image = {.version = PNG_IMAGE_VERSION};
    us_input input;
    if (us_draft_open(p->draft, "", path, "picture", &input, NULL) &&
        png_image_begin_read_from_memory(&image, input.text.bytes, input.text.length) &&
        (p->read += (double)image.width * image.height) <= MOST_READ) {
        image.format = PNG_FORMAT_RGBA;
        *b = (bitmap){(int)image.width, (int)image.height,
                      us_pool_alloc(p->draft->pool, PNG_IMAGE_SIZE(image), 1, NULL)};
    }
    if (b->pixels && png_image_finish_read(&image, NULL, b->pixels, 0, NULL)) {
        clear_colour(b, us_json_get_text(picture, "clear"));
    } else {
        b->pixels = NULL;
        us_put_listed(&p->unread, "%s", us_file_name(path));
    }
    png_image_free(&image);
    us_input_close(&input);
}

/* At a point of the canvas. NULL if the stamp has nothing there. */
static const uint8_t *sample(const painter *p, const us_stamp *s, double x, double y) {
    const bitmap *b = &p->pictures[s->picture];
    double u = (x / p->scale.x - s->low.x) / (s->high.x - s->low.x),
           v = (y / p->scale.y - s->low.y) / (s->high.y - s->low.y);
    u = s->flips_across ? 1 - u : u;
    v = s->flips_down ? 1 - v : v;
    bool whole = s->source[2] == 0;
    /* A sample past its edge takes the edge's, so that no seam shows between tiles. */
    double left = s->source[0] + US_CLAMP(s->flips_diagonally ? v : u, 0, 0.9999) *
                                     (whole ? b->width : s->source[2]),
           top = s->source[1] + US_CLAMP(s->flips_diagonally ? u : v, 0, 0.9999) *
                                    (whole ? b->height : s->source[3]);
    return left >= 0 && top >= 0 && left < b->width && top < b->height
               ? b->pixels[(size_t)top * b->width + (size_t)left]
               : NULL;
}

static void paint_pixel(const painter *p, const us_stamp *s, int x, int y) {
    float colour[3] = {0, 0, 0}, cover = 0;
    for (int down = 0; down < SAMPLES; down++)
        for (int across = 0; across < SAMPLES; across++) {
            const uint8_t *from =
                sample(p, s, x + (across + 0.5) / SAMPLES, y + (down + 0.5) / SAMPLES);
            float weight = from ? s->opacity * (float)from[3] / (255 * SAMPLES * SAMPLES) : 0;
            for (int c = 0; from && c < 3; c++)
                colour[c] += weight * (float)from[c];
            cover += weight;
        }
    uint8_t *to = p->canvas.pixels[(size_t)y * p->canvas.width + x];
    float behind = (1 - cover) * (float)to[3] / 255;
    for (int c = 0; cover > 0 && c < 3; c++)
        to[c] = (uint8_t)((colour[c] + behind * (float)to[c]) / (cover + behind) + 0.5f);
    to[3] = (uint8_t)(255 * (cover + behind) + 0.5f);
}

static int pixel_edge(double at, int size) {
    return (int)fmin(fmax(round(at), 0), size);
}

static bool paint_stamp(painter *p, const us_stamp *s) {
    int left = pixel_edge(s->low.x * p->scale.x, p->canvas.width),
        right = pixel_edge(s->high.x * p->scale.x, p->canvas.width),
        top = pixel_edge(s->low.y * p->scale.y, p->canvas.height),
        bottom = pixel_edge(s->high.y * p->scale.y, p->canvas.height);
    if (!p->pictures[s->picture].pixels || right <= left || bottom <= top ||
        (p->effort += (double)(right - left) * (bottom - top) * SAMPLES * SAMPLES) > most_effort)
        return false;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            paint_pixel(p, s, x, y);
    return true;
}

static const char *url_of(const bitmap *b, us_pool *pool, us_error *error) {
    static const char head[] = "data:image/png;base64,";
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = b->width,
                       .height = b->height,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *bytes = us_alloc(size, 1, error);
    char *url = bytes && (png_image_write_to_memory(&image, bytes, &size, 0, b->pixels, 0, NULL) ||
                          US_NO_MEMORY(error))
                    ? US_NEW(pool, char, sizeof head + BASE64_ENCODE_RAW_LENGTH(size), error)
                    : NULL;
    if (url)
        base64_encode_raw((char *)memcpy(url, head, sizeof head) + strlen(head), size, bytes);
    free(bytes);
    return url;
}

bool us_paint_art(us_draft *draft, const char **url, us_pool *pool, us_error *error) {
    *url = NULL;
    if (draft->art.count == 0 || draft->art.overflowed)
        return true;
    double scale = fmin((double)LONGEST_SIDE / US_MAX(draft->width, draft->height), MOST_A_CELL);
    scale = scale > 1 ? floor(scale) : scale;
    painter p = {
        .draft = draft,
        .canvas = {(int)ceil(draft->width * scale), (int)ceil(draft->height * scale), NULL}};
    p.scale =
        (us_point){(double)p.canvas.width / draft->width, (double)p.canvas.height / draft->height};
    size_t count = json_object_size(draft->pictures);
    if (!(p.pictures = US_NEW(draft->pool, bitmap, count, error)) ||
        !(p.canvas.pixels =
              us_pool_alloc(draft->pool, (size_t)p.canvas.width * p.canvas.height, 4, error)))
        return false;
    for (void *at = json_object_iter(draft->pictures); at;
         at = json_object_iter_next(draft->pictures, at))
        read_picture(&p, json_object_iter_key(at), json_object_iter_value(at));
    if (p.unread.length > 0)
        us_draft_note(draft, false,
                      "its art is drawn without these, which are missing, too large or not PNG: %s",
                      us_text_string(&p.unread));
    us_text_free(&p.unread);
    bool painted = false;
    for (size_t i = 0; i < draft->art.count; i++)
        painted |= paint_stamp(&p, &draft->art.of[i]);
    return !painted || (*url = url_of(&p.canvas, pool, error));
}
