#include "lab/study/design/pictures.h"

#include "lab/levels/file.h"
#include "lab/page/markup.h"

#include <nettle/base64.h>

enum { LARGEST_IMAGE = 1000000 };

static json_t *data_link(const char *type, us_span content) {
    us_text link = {0};
    us_text_print(&link, "data:%s;base64,", type);
    size_t length = BASE64_ENCODE_RAW_LENGTH(content.length);
    char *room = us_text_room(&link, length);
    if (room) {
        base64_encode_raw(room, content.length, (const uint8_t *)content.bytes);
        us_text_extend(&link, length);
    }
    json_t *json = link.failed ? NULL : json_string(us_text_string(&link));
    us_text_free(&link);
    return json;
}

json_t *us_level_picture(const char *path, const us_work *work, us_error *error) {
    us_level *level = us_level_of_file(path, work, error);
    if (!level)
        return NULL;
    int width = level->grid.width, height = level->grid.height;
    us_text svg = {0};
    us_markup(&svg,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-1 -1 %d %d\" "
              "shape-rendering=\"crispEdges\"><path fill=\"#39434f\" d=\"M-1 -1h%dv%dH-1z\"/><path "
              "fill=\"#fff\" d=\"",
              width + 2, height + 2, width + 2, height + 2);
    for (int y = 0; y < height; y++)
        for (int x = 0, start = 0; x <= width; x++)
            if (!us_grid_open(&level->grid, (us_cell){x, y})) {
                if (x > start)
                    us_markup(&svg, "M%d %dH%dv1H%dz", start, y, x, start);
                start = x + 1;
            }
    us_markup(&svg, "\"/></svg>");
    json_t *link =
        us_text_check(&svg, error) &&
                (svg.length <= LARGEST_IMAGE ||
                 US_FAIL(error, "%s: has too much detail for a picture; give an image of it", path))
            ? data_link("image/svg+xml", (us_span){svg.bytes, svg.length})
            : NULL;
    us_text_free(&svg);
    us_level_free(level);
    return link;
}

json_t *us_image_picture(const char *path, us_error *error) {
    static const char *const kinds[][2] = {{"\x89PNG", "image/png"},
                                           {"\xff\xd8\xff", "image/jpeg"},
                                           {"GIF8", "image/gif"},
                                           {"RIFF", "image/webp"},
                                           {"<", "image/svg+xml"}};
    us_input input;
    json_t *link = NULL;
    if (us_input_open_any(&input, path, LARGEST_IMAGE, error)) {
        us_error_set(error, "%s: is not a PNG, JPEG, GIF, WebP or SVG picture", path);
        for (int i = 0; i < US_COUNT(kinds) && !link; i++)
            link =
                us_span_starts(input.text, kinds[i][0]) ? data_link(kinds[i][1], input.text) : NULL;
    }
    us_input_close(&input);
    return link;
}
