#include "lab/levels/ldtk/project.h"

#include "lab/levels/draft/paint.h"

json_t *us_ldtk_find(const json_t *list, const char *key, us_span name) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (us_span_is(name, us_json_get_text(json_array_get(list, i), key)))
            return json_array_get(list, i);
    return NULL;
}

us_box us_ldtk_box(const us_ldtk *r, const json_t *layer, us_point at, us_point size) {
    at.x += r->corner.x + us_json_get_number(layer, "__pxTotalOffsetX", 0);
    at.y += r->corner.y + us_json_get_number(layer, "__pxTotalOffsetY", 0);
    return (us_box){us_draft_point(r->draft, at),
                    us_draft_point(r->draft, (us_point){at.x + size.x, at.y + size.y})};
}
