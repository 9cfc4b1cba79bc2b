#include "lab/levels/linked/atlas.h"

#include "lab/levels/places.h"
#include "lab/platform/extras.h"

#include <stdlib.h>

static bool add_name(us_atlas *atlas, us_span name, us_error *error) {
    name = us_span_is(name, "all") ? us_span_of("*") : name;
    return name.length == 0 || us_span_is(name, "none") ||
           json_array_append_new(atlas->named, json_stringn_nocheck(name.bytes, name.length)) ==
               0 ||
           US_NO_MEMORY(error);
}

static bool add_map_of_place(void *atlas, const us_chosen_place *place, us_error *error) {
    return add_name(atlas, us_span_of(place->at.map), error) &&
           add_name(atlas, us_span_of(place->to.map), error);
}

bool us_atlas_start(us_atlas *atlas, us_draft *draft, us_error *error) {
    *atlas = (us_atlas){draft,
                        US_NEW(draft->pool, us_atlas_map, US_MOST_SUBMAPS, error),
                        0,
                        us_work_within(draft->work),
                        json_array(),
                        json_object()};
    bool ok = atlas->maps != NULL;
    const char *choice;
    for (size_t i = 0; ok && (choice = us_choices_text(draft->choices, "maps", i)) != NULL; i++)
        for (us_span rest = us_span_of(choice); ok && rest.length > 0;)
            ok = add_name(atlas, us_map_name(us_span_take(&rest, ',')), error);
    for (int i = 0; ok && draft->ends && i < 2; i++)
        ok = add_name(atlas, us_span_of(draft->ends[i].map), error);
    /* A fault in the places is found again later, and then blamed on the right file. */
    if (ok)
        us_places_visit(draft->choices->json, add_map_of_place, atlas, NULL);
    return ok;
}

void us_atlas_drop_last(us_atlas *atlas) {
    us_draft *own = &atlas->maps[--atlas->count].draft;
    json_decref(own->notes);
    json_decref(own->warnings);
    us_draft_free_parts(own);
}

void us_atlas_free(us_atlas *atlas) {
    while (atlas->count > 0)
        us_atlas_drop_last(atlas);
    json_decref(atlas->named);
    json_decref(atlas->unchosen);
}

bool us_atlas_is_chosen(const us_atlas *atlas) {
    return us_choices_text(atlas->draft->choices, "maps", 0) != NULL;
}

bool us_atlas_wants(const us_atlas *atlas, us_span name) {
    for (size_t i = 0; i < json_array_size(atlas->named); i++) {
        const char *wanted = json_string_value(json_array_get(atlas->named, i));
        size_t start = strcspn(wanted, "*");
        if (wanted[start]
                ? name.length >= start && us_caseless_compare_start(name.bytes, wanted, start) == 0
                : us_span_is(name, wanted))
            return true;
    }
    return false;
}

static bool check_room(const us_atlas *atlas, us_error *error) {
    double cells = 0;
    for (int i = 0; i < atlas->count; i++)
        cells += (double)atlas->maps[i].draft.width * atlas->maps[i].draft.height;
    return (atlas->count < US_MOST_SUBMAPS && cells < (double)US_LONGEST_SIDE * US_LONGEST_SIDE) ||
           US_FAIL_AS(error, US_ERROR_CHOICE,
                      "a level takes up to %d maps, with %d x %d cells in all; choose some "
                      "with " US_PARAM "maps",
                      US_MOST_SUBMAPS, US_LONGEST_SIDE, US_LONGEST_SIDE);
}

us_atlas_map *us_atlas_add(us_atlas *atlas, us_span name, us_error *error) {
    const us_draft *whole = atlas->draft;
    name = us_span_cut(name, US_LONGEST_MAP_NAME);
    const char *raw = us_pool_string(whole->pool, name.bytes, name.length, error);
    if (!raw || !check_room(atlas, error) || !us_work_may_go_on(whole->work, error))
        return NULL;
    us_text clean = {0};
    us_text_put_printable(&clean, raw);
    name = us_span_cut(us_span_of(us_text_string(&clean)), US_LONGEST_MAP_NAME);
    us_atlas_map *map = &atlas->maps[atlas->count++];
    *map = (us_atlas_map){.name = us_pool_string(whole->pool, name.bytes, name.length, error),
                          .draft = {.input = whole->input,
                                    .root = whole->root,
                                    .choices = whole->choices,
                                    .work = &atlas->quiet,
                                    .pool = whole->pool,
                                    .leniency = whole->leniency,
                                    .frame = us_frame_of_cells,
                                    .format = whole->format,
                                    .marks = json_object(),
                                    .wired = json_object(),
                                    .unused = json_object(),
                                    .notes = json_array(),
                                    .warnings = json_array(),
                                    .files = whole->files,
                                    .offers = whole->offers,
                                    .pictures = whole->pictures}};
    us_text_free(&clean);
    return map->name ? map : NULL;
}

us_atlas_map *us_atlas_find(const us_atlas *atlas, us_span name) {
    for (int i = 0; i < atlas->count; i++)
        if (us_span_is(name, atlas->maps[i].name))
            return &atlas->maps[i];
    return NULL;
}
