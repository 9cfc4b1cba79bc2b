#include "lab/levels/tiled/suspects.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/logic/conventions.h"
#include "lab/levels/tiled/layers.h"
#include "lab/levels/tiled/tilesets.h"

/* Parts of names. The first say that a tile is open unless they are false, and the second the
 * reverse. Of the third the value tells nothing. */
static const char *const opening = "walkab passab travers cross canwalk canpass canenter canmove",
                         *const closing =
                             "colli solid block obsta impass unwalk unpass nowalk wall",
                         *const others = "enter exit passage pass walk oneway ledge cliff barrier "
                                         "fence surf swim climb jump deadly lethal";

static bool has_part(const char *name, const char *parts) {
    for (us_span rest = us_span_of(parts), part; (part = us_span_word(&rest)).length > 0;)
        if (strstr(name, us_plain_of(part).text))
            return true;
    return false;
}

static bool is_suspect(const us_draft *draft, const us_tile *tile, const char *key) {
    const json_t *choices = draft->choices->json, *value = json_object_get(tile->properties, key);
    for (int meaning = US_MEANS_ENTER_FROM; meaning <= US_MEANS_ONE_WAY; meaning++)
        if (us_word_means(choices, us_span_of(key), meaning) && !json_is_false(value) &&
            !us_word_means(choices, us_span_of(key), US_MEANS_NOTHING))
            return !tile->edges.stated || !json_is_string(value);
    if (us_word_means(choices, us_span_of(key), US_MEANS_NOTHING))
        return false;
    us_plain name = us_plain_name(key);
    double number = us_json_get_number(tile->properties, key, NAN);
    bool blank = json_is_null(value) || (json_is_string(value) && json_string_length(value) == 0);
    /* A bridge was laid over it on purpose. */
    if (has_part(name.text, closing))
        return number != 0 && !blank && !us_choices_text(draft->choices, "bridges", 0);
    if (has_part(name.text, opening))
        return number != 1;
    return has_part(name.text, others) && !json_is_false(value) && !blank;
}

typedef struct search {
    const char **suspects; /* By tile: its first such property, or NULL. */
    json_t *told;
} search;

static void tell(us_tiled *map, const us_tile *tile, const char *key, us_point at) {
    const json_t *value = json_object_get(tile->properties, key);
    us_text choice = {0};
    us_text_print(&choice, "property:%.60s", key);
    if (json_is_string(value) || json_is_false(value))
        us_text_print(&choice, "=%.40s", json_is_false(value) ? "false" : json_string_value(value));
    else if (json_is_number(value))
        us_text_print(&choice, "=%g", json_number_value(value));
    us_draft_unknown(
        map->draft,
        "the tile property \"%.60s\" may be about collision, and was not understood: such "
        "tiles are floor, as that %s is. If they block, add " US_PARAM
        "walls \"%s\". The \"conventions\" can say what else it means, or ignore it",
        key, us_whereabouts_of(map->draft, "", us_tiled_place(map, at)).text,
        us_text_string(&choice));
    us_text_free(&choice);
}

static bool look_at_tile(us_tiled *map, void *context, uint32_t gid, us_point at, us_error *error) {
    const search *s = context;
    const us_tile *tile = us_tiled_tile(map, gid);
    const char *key = tile ? s->suspects[tile - map->tiles] : NULL;
    if (!key || !us_tiled_is_floor(map, at))
        return true;
    if (!json_object_get(s->told, key))
        tell(map, tile, key, at);
    json_object_set_new(s->told, key, json_null());
    return us_draft_avoid(map->draft, us_tiled_place(map, at), error);
}

bool us_tiled_warn_of_suspects(us_tiled *map, us_error *error) {
    search s = {US_NEW(&map->pool, const char *, map->tile_kinds, error), json_object()};
    bool any = false, ok = s.suspects != NULL;
    for (size_t i = 0; ok && i < map->tile_kinds; i++) {
        const us_tile *tile = &map->tiles[i];
        bool matters = tile->used && tile->role >= US_ROLE_WALL && tile->mechanism < 0;
        for (void *at = json_object_iter(tile->properties); matters && at && !s.suspects[i];
             at = json_object_iter_next(tile->properties, at))
            if (is_suspect(map->draft, tile, json_object_iter_key(at)))
                s.suspects[i] = json_object_iter_key(at);
        any |= s.suspects[i] != NULL;
    }
    for (size_t i = 0; ok && any && i < map->layer_count; i++)
        ok = us_tiled_each_tile(map, &map->layers[i], look_at_tile, &s, error);
    json_decref(s.told);
    return ok;
}
