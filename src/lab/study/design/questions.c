/* A survey's questions. */
#include "lab/page/markup.h"
#include "lab/study/design/study_file.h"
#include "lab/study/store/tables.h"

#include <string.h>

enum { MOST_QUESTIONS = 25, MOST_OPTIONS = 30, LARGEST_IMAGE = 1000000 };

static json_t *data_link(const char *type, us_span content) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    us_text link = {0};
    us_text_print(&link, "data:%s;base64,", type);
    for (size_t i = 0; i < content.length; i += 3) {
        uint32_t bits = 0;
        for (size_t j = i; j < i + 3; j++)
            bits = bits << 8 | (j < content.length ? (unsigned char)content.bytes[j] : 0);
        for (size_t j = 0; j < 4; j++)
            us_text_add(&link, i + j <= content.length ? &digits[bits >> (18 - 6 * j) & 63] : "=",
                        1);
    }
    json_t *json = link.failed ? NULL : json_string(us_text_string(&link));
    us_text_free(&link);
    return json;
}

/* Its floor alone: a marker would give it away. */
static json_t *plan_of(const char *path, const us_work *work, us_error *error) {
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

static json_t *image_in(const char *path, us_error *error) {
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

static bool read_picture(us_study_reader *reader, json_t *option, json_t *out, us_error *error) {
    const char *path, *key = json_object_get(option, "level") ? "level" : "image";
    if (!us_json_check_keys(option, "label image level", error) ||
        !us_study_path(reader, option, key, &path, error))
        return false;
    json_t *link = strcmp(key, "level") == 0 ? plan_of(path, &reader->options->call.work, error)
                                             : image_in(path, error);
    return json_array_append_new(json_object_get(out, "images"), link) == 0 &&
           (json_array_append(json_object_get(out, "options"), json_object_get(option, "label")) ==
                0 ||
            US_FAIL(error, "it needs a \"label\", which is stored as the answer and not shown"));
}

static bool read_options(us_study_reader *reader, const json_t *question, json_t *out,
                         us_error *error) {
    const char *kind = us_json_get_text(question, "kind");
    json_t *options = json_object_get(question, "options");
    bool pictures = strcmp(kind, "picture") == 0;
    if (!options && strcmp(kind, "likert") == 0)
        return json_object_set_new(out, "options",
                                   json_pack("[sssss]", "Strongly disagree", "Disagree", "Neither",
                                             "Agree", "Strongly agree")) == 0;
    if (json_array_size(options) < 2 || json_array_size(options) > MOST_OPTIONS)
        return US_FAIL(error, "\"options\" must list 2 to %d %s", MOST_OPTIONS,
                       pictures ? "pictures, each with a \"label\" and an \"image\" or a \"level\""
                                : "answers");
    json_object_update_new(out, pictures ? json_pack("{s[] s[]}", "options", "images")
                                         : json_pack("{sO}", "options", options));
    const json_t *labels = json_object_get(out, "options");
    for (size_t i = 0; i < json_array_size(options); i++) {
        if (pictures && !read_picture(reader, json_array_get(options, i), out, error))
            return US_FAIL_AT(error, "option %zu", i + 1);
        /* A scale's inner points may be blank, as its answers are numbers. */
        if (!json_is_string(json_array_get(labels, i)) ||
            (json_string_length(json_array_get(labels, i)) == 0 && strcmp(kind, "likert") != 0))
            return US_FAIL(error, "option %zu must be text in quotes", i + 1);
    }
    return true;
}

static bool read_question(us_study_reader *reader, json_t *question, json_t *out, us_error *error) {
    const char *kind = us_json_get_text(question, "kind");
    bool free_text = strcmp(kind, "text") == 0;
    if (!us_is_among(kind, "choice likert picture text"))
        return US_FAIL(error, "\"kind\" must be choice, likert, picture or text");
    if (!us_json_check_keys(question,
                            free_text ? "kind id text optional" : "kind id text optional options",
                            error) ||
        !us_copy_text(question, "text", false, true, out, error) ||
        !us_copy_text(question, "id", false, false, out, error))
        return false;
    json_t *id = json_object_get(out, json_object_get(out, "id") ? "id" : "text"),
           *optional = json_object_get(question, "optional");
    if (json_object_get(reader->questions, json_string_value(id)) ||
        !us_can_group_participants(json_string_value(id)) ||
        us_is_among(json_string_value(id), US_PARTICIPANT_COLUMNS " " US_WON_COLUMN))
        return US_FAIL(
            error,
            "\"%.80s\" is already the name of a question or a column; give this one another \"id\"",
            json_string_value(id));
    json_object_set_new(reader->questions, json_string_value(id), json_true());
    return us_json_check_flag(question, "optional", error) &&
           json_object_update_new(out, json_pack("{sO ss sb}", "id", id, "kind", kind, "optional",
                                                 json_is_true(optional))) == 0 &&
           (free_text || read_options(reader, question, out, error));
}

bool us_read_survey(us_study_reader *reader, const json_t *step, json_t *node, us_error *error) {
    json_t *questions = json_object_get(step, "questions"), *list = json_array();
    if (json_object_set_new(json_object_get(node, "body"), "questions", list) != 0 ||
        json_array_size(questions) < 1 || json_array_size(questions) > MOST_QUESTIONS)
        return US_FAIL(error, "\"questions\" must list 1 to %d; more can go in another step",
                       MOST_QUESTIONS);
    for (size_t i = 0; i < json_array_size(questions); i++) {
        json_t *out = json_object();
        if (json_array_append_new(list, out) != 0 ||
            !read_question(reader, json_array_get(questions, i), out, error))
            return US_FAIL_AT(error, "question %zu", i + 1);
    }
    return true;
}
