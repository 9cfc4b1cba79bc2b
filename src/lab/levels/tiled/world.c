#include "lab/levels/tiled/world.h"

#include "lab/levels/draft/devices.h"
#include "lab/levels/linked/join.h"
#include "lab/levels/names.h"
#include "lab/levels/places.h"
#include "lab/levels/tiled/document.h"
#include "lab/levels/tiled/read.h"
#include "lab/platform/extras.h"
#include "lab/platform/pattern.h"

enum { MOST_PATTERNS = 100 };

bool us_is_tiled_world(const json_t *root) {
    return us_json_says(root, "type", "world") ||
           json_object_get(json_array_get(json_object_get(root, "maps"), 0), "fileName") ||
           json_object_get(json_array_get(json_object_get(root, "patterns"), 0), "regexp");
}

/* Of a map's own NAME.level.json, what says how its cells and objects are read. Its places are kept
 * until the maps are joined. */
static bool take_own_choices(us_draft *whole, us_draft *draft, const char *name, us_choices *own,
                             us_error *error) {
    static const char *const keys[] = {"walls", "floor", "bridges", "objects"};
    char file[US_LONGEST_MAP_NAME + 16];
    snprintf(file, sizeof file, "%s" US_BESIDE_EXTENSION, name);
    const char *path = us_path_beside(draft->input->path, file, draft->pool, error);
    if (!path || !us_is_file(path))
        return path != NULL;
    us_input input;
    json_t *json = us_draft_open(draft, draft->input->path, file, "choices", &input, error)
                       ? us_json_parse(&input, error)
                       : NULL;
    json_t *all = json_copy(draft->choices->json);
    for (int i = 0; i < US_COUNT(keys); i++)
        if (json_object_get(json, keys[i]))
            json_object_set(all, keys[i], json_object_get(json, keys[i]));
    bool ok = json && (us_choices_read(own, all, (us_given_choices){0}, error) ||
                       US_FAIL_AT(error, "%s", path));
    whole->own_places = whole->own_places ? whole->own_places : json_object();
    ok = ok && (json_object_set(whole->own_places, name, json) == 0 || US_NO_MEMORY(error));
    draft->choices = ok ? own : draft->choices;
    json_decref(all);
    json_decref(json);
    us_input_close(&input);
    return ok;
}

static bool read_opened(us_draft *whole, us_atlas_map *map, const us_input *input,
                        us_error *error) {
    us_draft *draft = &map->draft;
    const us_draft before = *draft;
    us_choices own = {0};
    draft->input = input;
    bool ok = us_stream_need_text(&input->stream, error) &&
              (draft->root = us_tiled_parse(input, error)) != NULL;
    if (ok) {
        ok = take_own_choices(whole, draft, map->name, &own, error) &&
             (((us_is_tiled(draft->root) || US_FAIL(error, "this is no Tiled map")) &&
               us_tiled_read_map(draft, error)) ||
              US_FAIL_AT(error, "%s", input->path));
        json_decref(draft->root);
    }
    us_choices_free(&own);
    draft->input = before.input;
    draft->root = before.root;
    draft->choices = before.choices;
    return ok;
}

/* The map that the file at `from` names. NULL on failure. */
static us_atlas_map *add_file(us_atlas *atlas, const char *from, const char *file,
                              us_error *error) {
    us_atlas_map *map = us_atlas_add(atlas, us_map_name(us_span_of(file)), error);
    if (!map)
        return NULL;
    map->draft.scope = atlas->count;
    us_input input;
    bool ok = us_draft_open(atlas->draft, from, file, "map", &input, error) &&
              read_opened(atlas->draft, map, &input, error);
    map->path = input.path;
    us_input_close(&input);
    if (!ok) {
        json_object_del(atlas->draft->own_places, map->name);
        us_atlas_drop_last(atlas);
    }
    return ok ? map : NULL;
}

/* A map may be named without its extension. Leaves `file` empty if there is none. */
static bool find_file(us_pool *pool, const char *from, us_span name, us_text *file,
                      us_error *error) {
    static const char *const extensions[] = {"", ".tmx", ".tmj", ".json"};
    for (int i = 0; i < US_COUNT(extensions); i++) {
        us_text_print(file, "%.*s%s", (int)US_MIN(name.length, 1000), name.bytes, extensions[i]);
        const char *path = us_path_beside(from, us_text_string(file), pool, error);
        if (!path || us_is_file(path))
            return path != NULL;
        us_text_clear(file);
    }
    return true;
}

/* As "inn" and "inn_cellar" are, in either order. */
static bool is_named_alike(us_span a, us_span b) {
    us_span shorter = a.length < b.length ? a : b, longer = a.length < b.length ? b : a;
    return shorter.length < longer.length && strchr("_-. ", longer.bytes[shorter.length]) &&
           us_caseless_compare_start(a.bytes, b.bytes, shorter.length) == 0;
}

static bool is_of_the_family(const us_atlas *atlas, us_span name) {
    for (int i = 0; i < atlas->count; i++)
        if (is_named_alike(name, us_span_of(atlas->maps[i].name)))
            return true;
    return false;
}

/* One that nobody asked for may fail, and is then left out. `tried` has the names so far. */
static bool follow_warp(us_atlas *atlas, const us_atlas_map *from, us_span to, bool by_family,
                        json_t *tried, us_error *error) {
    us_span name = us_map_name(to);
    if (name.length == 0 || json_object_getn(tried, name.bytes, name.length) ||
        us_atlas_find(atlas, name))
        return true;
    json_object_setn_new_nocheck(tried, name.bytes, name.length, json_null());
    us_text file = {0};
    us_error fault;
    bool wanted = us_atlas_wants(atlas, name),
         ok = find_file(atlas->draft->pool, from->path, to, &file, error);
    if (file.length > 0)
        json_object_setn_new_nocheck(atlas->unchosen, name.bytes, name.length, json_null());
    if (ok && file.length > 0 && (wanted || (by_family && is_of_the_family(atlas, name))) &&
        !add_file(atlas, from->path, us_text_string(&file), wanted ? error : &fault)) {
        ok = !wanted;
        if (ok)
            us_draft_note(atlas->draft, true, "the map %.*s was left out: %.400s", US_QUOTED(name),
                          fault.message);
    }
    us_text_free(&file);
    return ok;
}

static bool follow_warps(us_atlas *atlas, bool by_family, us_error *error) {
    json_t *tried = json_object();
    bool ok = true;
    for (const us_atlas_map *map = atlas->maps; map < atlas->maps + atlas->count; map++)
        for (size_t i = 0; ok && i < map->draft.device_count; i++)
            ok = map->draft.devices[i].fixture.mechanism.kind != US_TELEPORTER ||
                 follow_warp(atlas, map, map->draft.devices[i].warp.map, by_family, tried, error);
    json_decref(tried);
    return ok;
}

/* Those that the choices name in full, and that no warp has brought in. */
static bool add_named(us_atlas *atlas, us_error *error) {
    const char *from = atlas->draft->input->path;
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(atlas->named); i++) {
        const char *name = json_string_value(json_array_get(atlas->named, i));
        if (strchr(name, '*') || us_atlas_find(atlas, us_span_of(name)))
            continue;
        us_text file = {0};
        ok = find_file(atlas->draft->pool, from, us_span_of(name), &file, error) &&
             (file.length > 0 || US_FAIL(error, "no map \"%s\" lies beside it", name)) &&
             add_file(atlas, from, us_text_string(&file), error);
        us_text_free(&file);
    }
    return ok;
}

/* The second round follows the warps of the maps that were named. */
static bool link_maps(us_atlas *atlas, bool by_family, us_error *error) {
    bool linked, ok = atlas->draft->choices->guesses || follow_warps(atlas, by_family, error);
    int before = atlas->count;
    return ok && (atlas->draft->choices->guesses || add_named(atlas, error)) &&
           (atlas->count == before || follow_warps(atlas, by_family, error)) &&
           (atlas->count > 0 ||
            US_FAIL(error, "the world has no maps, or none that were chosen")) &&
           us_atlas_join(atlas, &linked, error);
}

bool us_tiled_read(us_draft *draft, us_error *error) {
    draft->format = "Tiled map";
    us_atlas atlas;
    const char *path = draft->input->path;
    us_atlas_map *map = us_atlas_start(&atlas, draft, error)
                            ? us_atlas_add(&atlas, us_map_name(us_span_of(path)), error)
                            : NULL;
    if (map)
        map->path = path;
    bool ok = map && us_tiled_read_map(&map->draft, error) &&
              link_maps(&atlas, !us_atlas_is_chosen(&atlas), error);
    draft->format = atlas.count > 1 ? "Tiled maps" : draft->format;
    us_atlas_free(&atlas);
    return ok;
}

static bool place_map(us_atlas *atlas, const char *file, us_point at, us_error *error) {
    us_draft *whole = atlas->draft;
    us_span name = us_map_name(us_span_of(file));
    if (us_atlas_is_chosen(atlas) && !us_atlas_wants(atlas, name))
        return true;
    const us_atlas_map *namesake = us_atlas_find(atlas, name);
    if (namesake) {
        const char *path = us_path_beside(whole->input->path, file, whole->pool, error);
        return path && (us_same_file(path, namesake->path) ||
                        US_FAIL(error, "%s and %s are both called \"%s\"; rename one", path,
                                namesake->path, namesake->name));
    }
    us_atlas_map *map = add_file(atlas, whole->input->path, file, error);
    if (!map)
        return false;
    /* A world places pictures, and only those of orthogonal maps are the ground's shape. */
    map->plane = !map->draft.slanted;
    map->position =
        (us_point){at.x + map->draft.frame.origin[0], at.y + map->draft.frame.origin[1]};
    if (map->plane)
        memcpy(map->draft.frame.origin, (double[]){map->position.x, map->position.y},
               sizeof map->draft.frame.origin);
    else if (atlas->count == 2)
        us_draft_note(whole, true,
                      "only warps join maps that are not orthogonal, even where they touch");
    return true;
}

static bool place_matches(us_atlas *atlas, const json_t *json, us_paths files, us_error *error) {
    us_pattern *pattern = us_pattern_create(us_json_get_text(json, "regexp"), 2, error);
    bool ok = pattern != NULL;
    for (int i = 0; ok && i < files.count; i++) {
        const char *file = us_file_name(files.items[i]);
        us_span found[2];
        us_point at;
        if (us_pattern_find(pattern, file, found) && us_read_number(found[0], &at.x) &&
            us_read_number(found[1], &at.y) &&
            us_map_name(us_span_of(file)).length < strlen(file) && !us_is_beside_name(file))
            ok = place_map(atlas, file,
                           (us_point){at.x * us_json_get_number(json, "multiplierX", 1) +
                                          us_json_get_number(json, "offsetX", 0),
                                      at.y * us_json_get_number(json, "multiplierY", 1) +
                                          us_json_get_number(json, "offsetY", 0)},
                           error);
    }
    us_pattern_free(pattern);
    return ok;
}

static bool place_maps(us_atlas *atlas, us_error *error) {
    const us_draft *draft = atlas->draft;
    const json_t *maps = json_object_get(draft->root, "maps"),
                 *patterns = json_object_get(draft->root, "patterns");
    bool ok = json_array_size(patterns) <= MOST_PATTERNS ||
              US_FAIL(error, "the world has more than %d patterns", MOST_PATTERNS);
    for (size_t i = 0; ok && i < json_array_size(maps); i++) {
        const json_t *map = json_array_get(maps, i);
        us_point at = {us_json_get_number(map, "x", 0), us_json_get_number(map, "y", 0)};
        ok = (*us_json_get_text(map, "fileName") ||
              US_FAIL(error, "map %zu has no fileName", i + 1)) &&
             place_map(atlas, us_json_get_text(map, "fileName"), at, error);
    }
    if (!ok || json_array_size(patterns) == 0)
        return ok;
    const char *folder = us_path_beside(draft->input->path, ".", draft->pool, error);
    us_paths files;
    ok = folder && us_list_folder(folder, &files, draft->pool, error);
    for (size_t i = 0; ok && i < json_array_size(patterns); i++)
        ok = place_matches(atlas, json_array_get(patterns, i), files, error);
    return ok;
}

bool us_tiled_read_world(us_draft *draft, us_error *error) {
    draft->format = "Tiled world";
    us_atlas atlas;
    bool ok = us_atlas_start(&atlas, draft, error) && place_maps(&atlas, error) &&
              link_maps(&atlas, false, error);
    us_atlas_free(&atlas);
    return ok;
}
