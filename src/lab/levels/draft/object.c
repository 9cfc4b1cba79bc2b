#include "lab/levels/draft/object.h"

json_t *us_object_property(const us_editor_object *object, const char *names) {
    return us_property_called(object->properties, names);
}

const char *us_object_sort(const us_editor_object *object) {
    const json_t *sort = us_object_property(object, "type kind itemtype item");
    return json_is_string(sort) ? json_string_value(sort) : "";
}

us_box us_object_footing(const us_draft *draft, const us_editor_object *object) {
    us_box box = object->box;
    box.low.y = object->upright ? fmax(box.low.y, box.high.y - draft->tile.y) : box.low.y;
    return box;
}
