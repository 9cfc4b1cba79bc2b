#include "runtime/base/flat.h"

static bool add(us_numbers *out, double number, us_error *error) {
    if (!us_grow(&out->of, &out->capacity, out->count + 1, sizeof number, error))
        return false;
    out->of[out->count++] = number;
    return true;
}

bool us_flatten_list(const us_fields *items, us_list list, us_numbers *out, us_error *error) {
    bool ok = add(out, list.count, error);
    for (int i = 0; ok && i < list.count; i++)
        ok = us_flatten(items, (const char *)list.items + i * items->struct_size, out, error);
    return ok;
}

bool us_flatten(const us_fields *fields, const void *object, us_numbers *out, us_error *error) {
    for (const us_field *field = fields->fields; field < fields->fields + fields->count; field++)
        if (!(field->type == US_FIELD_LIST
                  ? us_flatten_list(field->items,
                                    *(const us_list *)((const char *)object + field->offset), out,
                                    error)
                  : add(out, us_field_get(field, object), error)))
            return false;
    return true;
}

bool us_unflatten(const us_fields *fields, const double *numbers, void *object, us_error *error) {
    for (int i = 0; i < fields->count; i++)
        if (!us_field_set(&fields->fields[i], object, numbers[i], error))
            return false;
    return true;
}
