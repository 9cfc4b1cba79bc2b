#include "lab/levels/ldtk/walls.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/draft/roles.h"
#include "lab/levels/draft/tile_data.h"
#include "runtime/playtest/words.h"

#include <stdlib.h>
#include <string.h>

static bool is_grid(const json_t *layer) {
    return us_json_says(layer, "__type", "IntGrid");
}

static bool is_of_tiles(const json_t *layer) {
    return us_is_among(us_json_get_text(layer, "__type"), "Tiles AutoLayer");
}

static const json_t *definition_of(const us_ldtk *r, const json_t *layer) {
    const json_t *definitions = json_object_get(json_object_get(r->project, "defs"), "layers");
    return us_ldtk_find(definitions, "identifier", us_span_of(us_ldtk_name(layer)));
}

static const json_t *values_of(const us_ldtk *r, const json_t *layer) {
    return is_grid(layer) ? json_object_get(definition_of(r, layer), "intGridValues") : NULL;
}

static bool is_wall_word(const char *name) {
    return us_is_among(us_plain_name(name).text, US_WALL_WORDS);
}

static bool fail_to_choose(const us_ldtk *r, const char *cause, const char *what, us_error *error) {
    us_text layers = {0};
    for (size_t i = 0; i < json_array_size(r->layers) && layers.length < 320; i++) {
        const json_t *layer = json_array_get(r->layers, i), *values = values_of(r, layer);
        if (!is_grid(layer) && !is_of_tiles(layer))
            continue;
        us_put_listed(&layers, "\"%s\"", us_ldtk_name(layer));
        for (size_t v = 0; v < US_MIN(json_array_size(values), 10); v++) {
            const char *name = us_json_get_text(json_array_get(values, v), "identifier");
            us_text_print(&layers, "%s%g%s%.30s", v ? ", " : " (",
                          us_json_get_number(json_array_get(values, v), "value", 0),
                          *name ? " " : "", name);
        }
        us_text_put(&layers, json_array_size(values) > 0 ? ")" : "");
    }
    if (layers.length == 0)
        us_error_set(error,
                     "the level has no layer of values or tiles to take walls from; add one");
    else
        us_error_set_as(error, US_ERROR_CHOICE,
                        "%s%.80s; give " US_PARAM "walls LAYER, or " US_PARAM
                        "walls LAYER:1,2 for some of its values, or " US_PARAM
                        "floor in the same way. The layers are %s",
                        cause, what, us_text_string(&layers));
    us_text_free(&layers);
    return false;
}

/* `wanted` lists values by number; empty for all. */
static bool paint_grid(const us_ldtk *r, const json_t *layer, us_span wanted, char symbol,
                       us_error *error) {
    double columns = us_json_get_number(layer, "__cWid", 0),
           rows = us_json_get_number(layer, "__cHei", 0);
    double size = us_json_get_number(layer, "__gridSize", 0);
    const char *data = us_json_get_text(layer, "intGridCsv");
    if (!(columns >= 1 && rows >= 1 && size >= 1 && columns * rows <= (double)strlen(data)))
        return US_FAIL(error,
                       "layer \"%.60s\" lacks its size, or values for all its cells; save it in "
                       "LDtk 0.8 or later",
                       us_ldtk_name(layer));
    size_t width = (size_t)columns, count = width * (size_t)rows;
    uint32_t *values = us_alloc(count, sizeof *values, error);
    bool ok = values && us_draft_spend(r->draft, (double)count, error) &&
              (us_tile_data_read(data, false, "", values, count, error) ||
               US_FAIL_AT(error, "layer \"%.60s\"", us_ldtk_name(layer)));
    us_box first = us_ldtk_box(r, layer, (us_point){0, 0}, (us_point){size, size});
    us_point step = {first.high.x - first.low.x, first.high.y - first.low.y};
    bool taken = false;
    for (size_t i = 0; ok && i < count; i++) {
        if (i == 0 || values[i] != values[i - 1])
            taken = wanted.length > 0 ? us_ranges_hold(wanted, values[i]) : values[i] != 0;
        size_t row = i / width;
        us_point at = {first.low.x + (double)(i % width) * step.x,
                       first.low.y + (double)row * step.y};
        ok = !taken ||
             us_paint_box(r->draft, (us_box){at, {at.x + step.x, at.y + step.y}}, symbol, error);
    }
    free(values);
    return ok;
}

/* `wanted` lists tiles by their numbers in the tileset; empty for all. */
static bool paint_tiles(const us_ldtk *r, const json_t *layer, us_span wanted, char symbol,
                        us_error *error) {
    const json_t *tiles = json_object_get(
        layer, us_json_says(layer, "__type", "Tiles") ? "gridTiles" : "autoLayerTiles");
    double size = us_json_get_number(layer, "__gridSize", 0);
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        double at[2], number = US_CLAMP(us_json_get_number(tile, "t", 0), 0, UINT32_MAX);
        if (!us_json_pair(json_object_get(tile, "px"), at))
            return US_FAIL(error, "a tile of layer \"%.60s\" has no position", us_ldtk_name(layer));
        us_box box = us_ldtk_box(r, layer, (us_point){at[0], at[1]}, (us_point){size, size});
        if (!us_draft_spend(r->draft, 1 + (double)wanted.length, error) ||
            ((wanted.length == 0 || us_ranges_hold(wanted, (uint32_t)number)) &&
             !us_paint_box(r->draft, box, symbol, error)))
            return false;
    }
    return true;
}

/* Lists the values that have a name, or are in a group that has it. */
static void list_values(const us_ldtk *r, const json_t *layer, us_span name, us_text *numbers) {
    const json_t *values = values_of(r, layer),
                 *group =
                     us_ldtk_find(json_object_get(definition_of(r, layer), "intGridValuesGroups"),
                                  "identifier", name);
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        if (us_span_is(name, us_json_get_text(value, "identifier")) ||
            us_json_get_number(value, "groupUid", NAN) == us_json_get_number(group, "uid", NAN))
            us_text_print(numbers, "%.0f,", us_json_get_number(value, "value", 0));
    }
}

/* Lists the tiles that the layer's tileset tags with the value of an enum. */
static void list_tagged(const us_ldtk *r, const json_t *layer, us_span name, us_text *numbers) {
    const json_t *sets = json_object_get(json_object_get(r->project, "defs"), "tilesets");
    for (size_t s = 0; s < json_array_size(sets); s++) {
        const json_t *set = json_array_get(sets, s);
        if (us_json_get_number(set, "uid", NAN) !=
            us_json_get_number(layer, "__tilesetDefUid", NAN))
            continue;
        const json_t *tiles = json_object_get(
            us_ldtk_find(json_object_get(set, "enumTags"), "enumValueId", name), "tileIds");
        for (size_t i = 0; i < json_array_size(tiles); i++)
            us_text_print(numbers, "%.0f,", json_number_value(json_array_get(tiles, i)));
    }
}

/* "LAYER", or "LAYER:1,water". */
static bool paint_chosen(void *context, const char *choice, char symbol, us_error *error) {
    const us_ldtk *r = context;
    us_span rest = us_span_of(choice);
    const json_t *layer = us_ldtk_find(r->layers, "__identifier", us_span_take(&rest, ':'));
    if (!is_grid(layer) && !is_of_tiles(layer))
        return fail_to_choose(r, "there is no layer of values or tiles ", choice, error);
    us_text wanted = {0};
    bool ok = true;
    while (ok && rest.length > 0) {
        us_span item = us_span_trimmed(us_span_take(&rest, ','));
        size_t before = wanted.length;
        if (item.length > 0 && strspn(item.bytes, "0123456789-") >= item.length)
            us_text_print(&wanted, "%.*s,", US_QUOTED(item));
        else if (item.length > 0)
            (is_grid(layer) ? list_values : list_tagged)(r, layer, item, &wanted);
        ok = wanted.length > before ||
             fail_to_choose(r, "the layer lacks a value in ", choice, error);
    }
    ok = ok && (is_grid(layer) ? paint_grid : paint_tiles)(
                   r, layer, us_span_of(us_text_string(&wanted)), symbol, error);
    us_text_free(&wanted);
    return ok;
}

/* How surely a layer holds the walls, from 0; and with which of its values, if only some. */
static int rate_layer(const us_ldtk *r, const json_t *layer, us_text *choice) {
    const json_t *values = values_of(r, layer);
    size_t named = 0;
    us_text_clear(choice);
    us_text_put(choice, us_ldtk_name(layer));
    for (size_t i = 0; i < json_array_size(values); i++) {
        const char *name = us_json_get_text(json_array_get(values, i), "identifier");
        if (is_wall_word(name))
            us_text_print(choice, "%s%s", named++ ? "," : ":", name);
    }
    if (named > 0 || is_wall_word(us_ldtk_name(layer)))
        return 2;
    bool floor =
        us_is_among(us_plain_name(us_json_get_text(json_array_get(values, 0), "identifier")).text,
                    "floor ground");
    return json_array_size(values) <= 1 && !floor;
}

static bool is_in_use(const json_t *layer, const json_t *value) {
    char number[32];
    snprintf(number, sizeof number, "%.0f", us_json_get_number(value, "value", 0));
    for (us_span rest = us_span_of(us_json_get_text(layer, "intGridCsv")); rest.length > 0;)
        if (us_span_is(us_span_trimmed(us_span_take(&rest, ',')), number))
            return true;
    return false;
}

/* Water beside walls may block too, and a ladder in a layer of collisions may not. */
static bool check_values(const us_ldtk *r, const json_t *layer, const char *choice,
                         us_error *error) {
    enum { MOST_CHECKED = 32 };
    const json_t *values = values_of(r, layer);
    bool some = strchr(choice, ':') != NULL;
    for (size_t i = 0; i < US_MIN(json_array_size(values), MOST_CHECKED); i++) {
        const json_t *value = json_array_get(values, i);
        const char *name = us_json_get_text(value, "identifier");
        bool open = us_name_has_word(name, "floor ground path road grass empty ladder stairs "
                                           "bridge door walkable");
        if ((some ? open || is_wall_word(name) : !open) || !is_in_use(layer, value))
            continue;
        double number = us_json_get_number(value, "value", 0);
        return us_draft_ask(
            r->draft, error,
            "it is unclear whether the value %g%s%.60s of \"%.60s\" blocks; give all that do, such "
            "as " US_PARAM "walls %.200s%s%g",
            number, *name ? " " : "", name, us_ldtk_name(layer), choice, some ? "," : ":",
            some ? number : us_json_get_number(json_array_get(values, 0), "value", 1));
    }
    return true;
}

/* The one layer that is likeliest to hold the walls, and its rating; or NULL. */
static const json_t *likeliest_layer(const us_ldtk *r, us_text *choice, int *rating) {
    const json_t *best[3] = {NULL, NULL, NULL}, *tiles = NULL;
    int counts[3] = {0, 0, 0}, tile_layers = 0;
    for (size_t i = 0; i < json_array_size(r->layers); i++) {
        const json_t *layer = json_array_get(r->layers, i);
        if (is_grid(layer)) {
            *rating = rate_layer(r, layer, choice);
            counts[*rating]++;
            best[*rating] = layer;
        } else if (is_of_tiles(layer) && is_wall_word(us_ldtk_name(layer))) {
            tile_layers++;
            tiles = layer;
        }
    }
    *rating = counts[2] > 0 || counts[0] + counts[1] == 0 ? 2 : 1;
    if (counts[0] + counts[1] + counts[2] == 0)
        return tile_layers == 1 ? tiles : NULL;
    return counts[*rating] == 1 && (*rating == 2 || counts[0] == 0) ? best[*rating] : NULL;
}

static bool paint_unasked(us_ldtk *r, us_error *error) {
    us_draft *draft = r->draft;
    us_text choice = {0};
    int rating;
    const json_t *layer = likeliest_layer(r, &choice, &rating);
    bool ok = layer || fail_to_choose(r, "it is unclear what the walls are", "", error);
    if (ok) {
        rate_layer(r, layer, &choice);
        us_draft_note(draft, false, "walls: %s", us_text_string(&choice));
        us_draft_offer(draft, "layers", us_text_string(&choice), "walls");
        ok = paint_chosen(r, us_text_string(&choice), '#', error) &&
             check_values(r, layer, us_text_string(&choice), error);
    }
    if (ok && rating == 1) {
        draft->guessed_layer =
            us_pool_string(draft->pool, us_ldtk_name(layer), strlen(us_ldtk_name(layer)), error);
        ok = draft->guessed_layer != NULL;
    }
    us_text_free(&choice);
    return ok;
}

double us_ldtk_cell_size(const us_ldtk *r) {
    double sizes[2] = {INFINITY, INFINITY};
    for (size_t i = 0; i < json_array_size(r->layers); i++) {
        const json_t *layer = json_array_get(r->layers, i);
        if (is_grid(layer) || is_of_tiles(layer))
            sizes[is_grid(layer)] =
                fmin(sizes[is_grid(layer)], us_json_get_number(layer, "__gridSize", INFINITY));
    }
    double size = sizes[sizes[1] < INFINITY];
    return size >= 1 && size < INFINITY ? size : 16;
}

static void offer_layer(const us_ldtk *r, const json_t *layer) {
    const json_t *values = values_of(r, layer);
    if (is_grid(layer) || is_of_tiles(layer))
        us_draft_offer(r->draft, "layers", us_ldtk_name(layer), "");
    for (size_t i = 0; i < json_array_size(values); i++) {
        const char *name = us_json_get_text(json_array_get(values, i), "identifier");
        us_words value =
            *name ? us_words_of(name)
                  : us_phrase("%g", us_json_get_number(json_array_get(values, i), "value", 0));
        us_draft_offer(r->draft, "layers", us_phrase("%s:%s", us_ldtk_name(layer), value.text).text,
                       "");
    }
}

bool us_ldtk_paint_walls(us_ldtk *r, us_error *error) {
    for (size_t i = 0; r->draft->offers && i < json_array_size(r->layers); i++)
        offer_layer(r, json_array_get(r->layers, i));
    return (!us_draft_is_unchosen(r->draft) || paint_unasked(r, error)) &&
           us_draft_paint_chosen(r->draft, "floor", paint_chosen, r, error) &&
           us_draft_paint_chosen(r->draft, "walls", paint_chosen, r, error) &&
           us_draft_paint_chosen(r->draft, "bridges", paint_chosen, r, error);
}
