#include "lab/logs/thesis/result.h"

#include "lab/levels/names.h"
#include "lab/platform/extras.h"
#include "lab/platform/network.h"

#include <stdio.h>
#include <string.h>

bool us_is_thesis_result(us_span text) {
    static const char key[] = "\"position\"";
    const char *found = us_find_bytes(text.bytes, text.length, key, sizeof key - 1);
    if (!found || !us_span_starts(us_span_trimmed(text), "{"))
        return false;
    /* Other logs have a position too, but not one that is a list of strings. */
    us_span rest = us_span_from(text, found - text.bytes + sizeof key - 1);
    for (const char *sign = ":[\""; *sign; sign++) {
        rest = us_span_trimmed(rest);
        if (rest.length == 0 || rest.bytes[0] != *sign)
            return us_find_bytes(text.bytes, text.length, "\"rotationY\"", 11) &&
                   us_find_bytes(text.bytes, text.length, "\"ip\"", 4);
        rest = us_span_from(rest, 1);
    }
    return true;
}

/* The game knew players by their network address, which must not end up in a report. */
static const char *player_name(us_run_list *list, const char *ip, char *buffer, size_t size) {
    if (!us_is_address(ip))
        return ip;
    if (!list->pseudonyms)
        list->pseudonyms = json_object();
    if (!json_object_get(list->pseudonyms, ip))
        json_object_set_new(list->pseudonyms, ip,
                            json_integer((json_int_t)json_object_size(list->pseudonyms) + 1));
    snprintf(buffer, size, "player-%lld",
             (long long)json_integer_value(json_object_get(list->pseudonyms, ip)));
    return buffer;
}

/* Samples are a second apart. The file's "time" is not used: on a second level it runs on from
 * the first. */
static bool read_samples(const json_t *positions, const json_t *headings, us_run_list *list,
                         us_run *run, us_error *error) {
    for (size_t i = 0; i < json_array_size(positions); i++) {
        const char *position = json_string_value(json_array_get(positions, i));
        us_span rest = us_span_of(position ? position : "");
        double row, column;
        if (!us_read_number(us_span_take(&rest, ','), &row) || !us_read_number(rest, &column))
            return US_FAIL(error, "position %zu is not \"row,column\"", i + 1);
        const json_t *heading = json_array_get(headings, i);
        if (heading && !json_is_number(heading))
            return US_FAIL(error, "rotationY %zu is not a number", i + 1);
        if (!us_run_list_extend(list, run, (double)i, (double[]){column + 0.5, row + 0.5, NAN},
                                heading ? json_number_value(heading) : NAN, 0, error))
            return false;
    }
    return true;
}

static bool read_result(const json_t *root, us_run_list *list, us_error *error) {
    const json_t *positions = json_object_get(root, "position");
    const char *map = json_string_value(json_object_get(root, "mapName"));
    const char *ip = json_string_value(json_object_get(root, "ip"));
    if (json_array_size(positions) == 0)
        return US_FAIL(error, "\"position\" must be a list of \"row,column\", and not empty");
    if (!map)
        return US_FAIL(error, "\"mapName\" must name the level");
    const char *name = us_run_list_stem(list, error);
    const char *level = us_level_name(map, &list->pool, error);
    if (!name || !level)
        return false;
    char pseudonym[32];
    const char *player = ip && *ip ? player_name(list, ip, pseudonym, sizeof pseudonym) : name;
    us_run *run =
        us_run_list_find(list, us_span_of(name), us_span_of(player), us_span_of(level), error);
    if (!run)
        return false;
    /* The game uploaded a person's result only once every target was found (thesis, 2.4.1). */
    run->ending = US_ENDING_FINISHED;
    us_run_list_log(list)->standard = true;
    return read_samples(positions, json_object_get(root, "rotationY"), list, run, error) &&
           us_run_list_end_log(list, error);
}

bool us_thesis_result_read(us_input *input, us_run_list *list, us_error *error) {
    json_t *root = us_input_finish(input, INFINITY, error) ? us_json_parse(input, error) : NULL;
    bool ok = root && (read_result(root, list, error) || US_FAIL_AT(error, "%s", input->path));
    json_decref(root);
    return ok;
}
