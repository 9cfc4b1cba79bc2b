#include "lab/levels/linked/join.h"

#include "lab/levels/draft/props.h"
#include "lab/levels/linked/arrivals.h"
#include "lab/levels/linked/layout.h"
#include "runtime/playtest/words.h"

/* Of the maps' own. The rest of the room is for what is said of the whole. */
enum { MOST_WARNINGS = 25 };

/* What sticks out of a map would lie on the next one. */
static us_box moved(const us_atlas *atlas, const us_atlas_map *map, us_box box) {
    const us_point size = {map->draft.width, map->draft.height}, far = {-1e6, -1e6};
    if (atlas->count == 1)
        return box;
    if (!(box.high.x >= 0 && box.high.y >= 0 && box.low.x < size.x && box.low.y < size.y))
        return (us_box){far, far};
    return (us_box){
        {fmax(box.low.x, 0) + map->corner.x, fmax(box.low.y, 0) + map->corner.y},
        {fmin(box.high.x, size.x) + map->corner.x, fmin(box.high.y, size.y) + map->corner.y}};
}

static bool take_things(us_atlas *atlas, const us_atlas_map *map, us_error *error) {
    us_draft *whole = atlas->draft;
    const us_draft *own = &map->draft;
    if (!us_grow(&whole->props, &whole->prop_capacity, whole->prop_count + own->prop_count + 1,
                 sizeof(us_prop), error))
        return false;
    for (size_t i = 0; i < own->prop_count; i++) {
        us_prop prop = own->props[i];
        prop.box = moved(atlas, map, prop.box);
        prop.elsewhere = map != atlas->maps && map->plane == 0;
        if (prop.role != US_ROLE_NONE)
            whole->props[whole->prop_count++] = prop;
    }
    for (size_t i = 0; i < own->device_count; i++) {
        us_device device = own->devices[i];
        device.box = moved(atlas, map, device.box);
        if (!us_devices_add(whole, &device, error))
            return false;
    }
    for (size_t i = 0; i < own->art.count; i++) {
        us_stamp stamp = own->art.of[i];
        stamp.low = (us_point){stamp.low.x + map->corner.x, stamp.low.y + map->corner.y};
        stamp.high = (us_point){stamp.high.x + map->corner.x, stamp.high.y + map->corner.y};
        us_stamps_add(&whole->art, stamp);
    }
    whole->art.overflowed |= own->art.overflowed;
    whole->by_steps |= own->by_steps;
    for (size_t i = 0; i < json_array_size(own->unknowns); i++)
        us_draft_list_unknown(whole,
                              us_phrase("%s%s%s", atlas->count > 1 ? "in " : "",
                                        atlas->count > 1 ? map->name : "",
                                        atlas->count > 1 ? ", " : "")
                                  .text,
                              json_string_value(json_array_get(own->unknowns, i)));
    return json_object_update(whole->unused, own->unused) == 0 || US_NO_MEMORY(error);
}

/* A map's fences and regions come together. Its regions keep apart from the other maps'. */
static bool take_cells(us_draft *whole, const us_atlas_map *map, int32_t *regions,
                       us_error *error) {
    const us_draft *own = &map->draft;
    size_t cells = (size_t)whole->width * whole->height;
    if (own->regions && !whole->regions &&
        !((whole->regions = US_NEW(whole->pool, int32_t, cells, error)) &&
          (whole->fences = US_NEW(whole->pool, uint8_t, cells, error))))
        return false;
    if (own->avoided && !whole->avoided &&
        !(whole->avoided = US_NEW(whole->pool, uint8_t, cells, error)))
        return false;
    for (int y = 0; y < own->height; y++) {
        size_t from = (size_t)y * own->width,
               to = (size_t)(y + map->corner.y) * whole->width + map->corner.x;
        memcpy(whole->symbols + to, own->symbols + from, own->width);
        if (own->avoided)
            memcpy(whole->avoided + to, own->avoided + from, own->width);
        for (int x = 0; own->regions && x < own->width; x++) {
            whole->fences[to + x] = own->fences[from + x];
            whole->regions[to + x] = own->regions[from + x] ? own->regions[from + x] + *regions : 0;
        }
    }
    *regions += own->width * own->height;
    return true;
}

static bool join_cells(us_atlas *atlas, us_cell size, us_error *error) {
    us_draft *whole = atlas->draft;
    const us_atlas_map *first = atlas->maps;
    whole->frame = first->draft.frame;
    whole->frame.origin[0] -= first->corner.x * whole->frame.scale[0];
    whole->frame.origin[1] -= first->corner.y * whole->frame.scale[1];
    whole->in_world = first->draft.in_world;
    whole->tile = first->draft.tile;
    whole->guessed_layer = first->draft.guessed_layer;
    if (atlas->count == 1) {
        whole->width = size.x;
        whole->height = size.y;
        whole->symbols = first->draft.symbols;
        whole->fences = first->draft.fences;
        whole->regions = first->draft.regions;
        whole->avoided = first->draft.avoided;
        whole->effort = first->draft.effort;
        return true;
    }
    if (US_MAX(size.x, size.y) > US_LONGEST_SIDE)
        return US_FAIL_AS(error, US_ERROR_CHOICE,
                          "side by side its %d maps take %d x %d cells, and the limit is %d x %d; "
                          "choose some with " US_PARAM "maps",
                          atlas->count, size.x, size.y, US_LONGEST_SIDE, US_LONGEST_SIDE);
    int32_t regions = 0;
    bool ok = us_draft_size(whole, size.x, size.y, '#', error);
    for (int i = 0; ok && i < atlas->count; i++)
        ok = take_cells(whole, &atlas->maps[i], &regions, error);
    return ok;
}

/* What several maps say in the same words is said once. */
static void pass_on_remarks(const us_atlas *atlas, bool warn) {
    json_t *said = json_object();
    int count = 0;
    for (const us_atlas_map *map = atlas->maps; map < atlas->maps + atlas->count; map++) {
        const json_t *remarks = warn ? map->draft.warnings : map->draft.notes;
        bool named = warn && atlas->count > 1;
        for (size_t i = 0; i < json_array_size(remarks); i++) {
            const char *text = json_string_value(json_array_get(remarks, i));
            if (!json_object_get(said, text) && (count++ < MOST_WARNINGS || !named))
                us_draft_note(atlas->draft, warn, "%s%s%s%s", named ? "in " : "",
                              named ? map->name : "", named ? ", " : "", text);
            json_object_set_new(said, text, json_null());
        }
    }
    if (warn && atlas->count > 1 && count > MOST_WARNINGS)
        us_draft_note(atlas->draft, true, "its maps have %d more warnings; read them one by one",
                      count - MOST_WARNINGS);
    json_decref(said);
}

static void note_maps(const us_atlas *atlas) {
    us_text names = {0};
    for (int i = 0; i < atlas->count; i++)
        us_put_listed(&names, "%s", atlas->maps[i].name);
    if (atlas->count > 1)
        us_draft_note(atlas->draft, false, "maps: %s", us_text_string(&names));
    us_text_free(&names);
}

bool us_atlas_join(us_atlas *atlas, bool *linked, us_error *error) {
    us_draft *whole = atlas->draft;
    us_submap *submaps = US_NEW(whole->pool, us_submap, atlas->count, error);
    if (!submaps || !join_cells(atlas, us_atlas_lay_out(atlas, submaps), error))
        return false;
    whole->maps = (us_submaps){submaps, atlas->count};
    note_maps(atlas);
    pass_on_remarks(atlas, false);
    pass_on_remarks(atlas, true);
    int links = 0;
    bool ok = whole->choices->guesses || us_atlas_find_arrivals(atlas, &links, error);
    for (int i = 0; ok && i < atlas->count; i++) {
        links += atlas->maps[i].ground != i;
        ok = take_things(atlas, &atlas->maps[i], error);
    }
    *linked = links > 0;
    return ok;
}
