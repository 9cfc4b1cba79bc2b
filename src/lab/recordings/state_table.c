#include "lab/recordings/state_table.h"

#include "lab/text/tables/csv.h"

#include <stdio.h>

static json_t *add_struct(json_t *object, const char *prefix, const json_t *fields,
                          const json_t *row, size_t *place) {
    for (size_t i = 0; i < json_array_size(fields) && *place < json_array_size(row); i++) {
        const json_t *field = json_array_get(fields, i), *items = json_object_get(field, "items");
        json_t *value = json_array_get(row, (*place)++),
               *word = json_array_get(json_object_get(field, "choices"), json_integer_value(value));
        char name[200];
        for (int item = 0;
             items && item < json_number_value(value) && *place < json_array_size(row); item++) {
            snprintf(name, sizeof name, "%s%s.%d.", prefix, us_json_get_text(field, "name"), item);
            object = add_struct(object, name, items, row, place);
        }
        snprintf(name, sizeof name, "%s%s", prefix, us_json_get_text(field, "name"));
        object = items ? object : us_json_with(object, name, json_incref(word ? word : value));
    }
    return object;
}

json_t *us_state_by_name(json_t *object, const json_t *fields, const json_t *row) {
    return add_struct(us_json_with(object, "t", json_incref(json_array_get(row, 0))), "", fields,
                      row, &(size_t){1});
}

json_t *us_recorded_state(const void *recording, size_t index) {
    return us_state_by_name(json_object(), json_object_get(recording, "state_fields"),
                            json_array_get(json_object_get(recording, "states"), index));
}

/* Without a row, the header. */
static void put_row(us_text *out, json_t *columns, const json_t *row) {
    for (void *at = json_object_iter(columns); at;) {
        const json_t *cell = json_object_get(row, json_object_iter_key(at));
        if (json_is_number(cell))
            us_text_number(out, json_number_value(cell), 4);
        else if (!row || json_is_string(cell))
            us_csv_put_name(out, row ? json_string_value(cell) : json_object_iter_key(at));
        at = json_object_iter_next(columns, at);
        us_text_put(out, at ? "," : "\n");
    }
}

void us_put_state_table(us_text *out, us_state_source *source, const void *context, size_t count) {
    json_t *columns = json_object();
    for (size_t i = 0; i < count; i++)
        out->failed |= json_object_update_new(columns, source(context, i)) != 0;
    put_row(out, columns, NULL);
    for (size_t i = 0; i < count && !out->failed; i++) {
        json_t *row = source(context, i);
        out->failed |= !row;
        put_row(out, columns, row);
        json_decref(row);
    }
    json_decref(columns);
}
