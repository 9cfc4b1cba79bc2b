#include "lab/levels/ros/map.h"

#include "lab/levels/picture/picture.h"
#include "lab/platform/extras.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { LARGEST_YAML = 65536 };

typedef struct ros_map {
    const char *image, *mode;
    double resolution, free_below, origin[3];
    bool negate, lacks_yaw;
} ros_map;

bool us_is_ros_map(us_span text) {
    us_lines lines = {text, 0};
    for (us_span line; lines.number < 100 && us_next_line(&lines, &line);)
        if (memchr(line.bytes, ':', line.length) &&
            us_is_among(us_plain_of(us_span_take(&line, ':')).text, "image resolution"))
            return true;
    return false;
}

/* Gathers the top mapping's scalars, and its lists of scalars with commas between. */
static bool take_event(const yaml_event_t *event, int *depth, us_text *key, us_text *value,
                       json_t *fields) {
    *depth += event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT;
    bool closes = event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT;
    *depth -= closes;
    bool scalar = event->type == YAML_SCALAR_EVENT,
         is_key = scalar && *depth == 1 && key->length == 0;
    if (scalar)
        us_text_print(is_key ? key : value, "%s%s", value->length > 0 ? "," : "",
                      (const char *)event->data.scalar.value);
    if (!is_key && *depth == 1 && (scalar || closes || event->type == YAML_ALIAS_EVENT)) {
        json_object_set_new(fields, us_text_string(key), json_string(us_text_string(value)));
        us_text_clear(key);
        us_text_clear(value);
    }
    return event->type != YAML_DOCUMENT_END_EVENT && event->type != YAML_STREAM_END_EVENT;
}

static bool parse_yaml(us_draft *draft, json_t *fields, us_error *error) {
    const us_input *input = draft->input;
    yaml_parser_t parser;
    if (input->text.length > LARGEST_YAML || !yaml_parser_initialize(&parser))
        return US_FAIL(error, "this is too long to be the YAML of a ROS map");
    yaml_parser_set_input_string(&parser, (const unsigned char *)input->text.bytes,
                                 input->text.length);
    us_text key = {0}, value = {0};
    bool ok = true;
    for (int depth = 0, more = 1; ok && more;) {
        yaml_event_t event;
        ok = yaml_parser_parse(&parser, &event) ||
             US_FAIL(error, "not valid YAML: %s",
                     parser.problem ? parser.problem : "out of memory") ||
             us_draft_blame_line(draft, (int)parser.problem_mark.line + 1);
        more = ok && take_event(&event, &depth, &key, &value, fields);
        yaml_event_delete(&event);
        if (depth > US_DEEPEST_NESTING)
            ok = US_FAIL(error, "the YAML is nested more than %d deep", US_DEEPEST_NESTING);
    }
    us_text_free(&key);
    us_text_free(&value);
    yaml_parser_delete(&parser);
    return ok;
}

/* map_saver writes "nan" for the yaw of a map whose orientation was never set. */
static int read_origin(us_span text, ros_map *map) {
    const char *comma = us_find_last_byte(text.bytes, ',', text.length);
    map->lacks_yaw = comma && strcmp(us_plain_name(comma).text, "nan") == 0;
    if (map->lacks_yaw)
        text.length = (size_t)(comma - text.bytes);
    return us_read_numbers(text, map->origin, map->lacks_yaw ? 2 : 3);
}

static bool read_fields(const json_t *fields, ros_map *map, us_error *error) {
    us_plain negate = us_plain_name(us_json_get_text(fields, "negate"));
    *map = (ros_map){.image = us_json_get_text(fields, "image"),
                     .mode = us_json_get_text(fields, "mode"),
                     .resolution = us_json_get_number(fields, "resolution", NAN),
                     .free_below = us_json_get_number(fields, "free_thresh", NAN),
                     .negate = us_is_among(negate.text, "1 true yes")};
    int numbers = read_origin(us_span_of(us_json_get_text(fields, "origin")), map);
    const char *want =
        !*map->image                                           ? "image, the name of its picture"
        : !(map->resolution >= 1e-6 && map->resolution <= 1e6) ? "resolution, in metres to a pixel"
        : numbers < 2 || fabs(map->origin[0]) + fabs(map->origin[1]) + fabs(map->origin[2]) > 1e9
            ? "origin, such as [-10.0, -10.0, 0.0]"
        : !(map->free_below >= 0 && map->free_below <= 1) ? "free_thresh, from 0 to 1"
        : *map->mode && !us_is_among(us_plain_name(map->mode).text, "trinary scale raw")
            ? "a mode of trinary, scale or raw"
        : *negate.text && !map->negate && !us_is_among(negate.text, "0 false no")
            ? "negate to be 0 or 1"
            : NULL;
    return !want || US_FAIL(error, "a ROS map needs %s", want);
}

/*
 * Only what is known to be free is floor. Nav2 saves a free_thresh of 0.25, under which its own
 * grey for unknown space would pass for free, so that grey is wall whatever the threshold.
 */
static void find_walls(const ros_map *map, const us_picture *picture, uint8_t *walls) {
    bool raw = us_span_is(us_span_of(map->mode), "raw");
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        us_pixel pixel = picture->pixels[i];
        double grey = (pixel.red + pixel.green + pixel.blue) / 3.0;
        double shade = map->negate ? 255 - grey : grey;
        double occupancy = raw ? grey / 100 : (255 - shade) / 255;
        walls[i] = pixel.alpha < 255 || !(occupancy < map->free_below) ||
                   (!raw && shade == US_UNKNOWN_GREY);
    }
}

static bool lay(us_draft *draft, const ros_map *map, const us_picture *picture, us_error *error) {
    uint8_t *walls = us_alloc((size_t)picture->width * picture->height, 1, error);
    if (!walls)
        return false;
    find_walls(map, picture, walls);
    us_picture_lay(picture, walls, map->resolution, true, draft);
    free(walls);
    us_frame *frame = &draft->frame;
    *frame = (us_frame){US_UP_Z,
                        {map->origin[0], map->origin[1]},
                        {frame->scale[0], frame->scale[1]},
                        {false, true},
                        map->origin[2]};
    us_draft_note(draft, false, "a cell is floor if all its pixels are free");
    if (map->lacks_yaw)
        us_draft_note(draft, true, "the yaw of its origin is not a number, and was taken as 0");
    return true;
}

bool us_ros_map_read(us_draft *draft, us_error *error) {
    draft->format = "ROS map";
    draft->in_world = true;
    json_t *fields = json_object();
    ros_map map;
    us_input image = {0};
    us_picture picture = {0};
    bool ok = parse_yaml(draft, fields, error) && read_fields(fields, &map, error) &&
              us_draft_open(draft, draft->input->path, map.image, "picture", &image, error) &&
              (us_picture_read(&picture, image.text, map.resolution, draft, error) ||
               US_FAIL_AT(error, "%s", image.path)) &&
              lay(draft, &map, &picture, error);
    free(picture.pixels);
    us_input_close(&image);
    json_decref(fields);
    return ok;
}
