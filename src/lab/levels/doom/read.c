#include "lab/levels/doom/read.h"

#include "lab/levels/doom/reading.h"
#include "lab/levels/presets.h"
#include "lab/levels/scene/scene.h"

#include <stdlib.h>
#include <string.h>

/* Of a line. The second is Boom's, unless an editor has set a third that means nothing. */
enum { IMPASSABLE = 1, PASSES_USE = 0x200, SPOILT = 0x800 };

/* In tests of a line. */
static const double most_effort = 5e8;

static bool copy_lines(us_doom_reading *r) {
    bool ok = true;
    for (const us_wad_line *l = r->wad.lines; ok && l < r->wad.lines + r->wad.line_count; l++) {
        /* A press goes to the first line that has a type. One that works once then loses it. */
        bool passes =
            (l->flags & (PASSES_USE | SPOILT)) == PASSES_USE || us_special_of(l->type).once;
        ok =
            us_doom_add_line(r, (us_sector_line){{l->from[0], l->from[1]},
                                                 {l->to[0], l->to[1]},
                                                 {l->sides[0], l->sides[1]},
                                                 (l->flags & IMPASSABLE ? US_LINE_BLOCKS : 0) |
                                                     (l->type && !passes ? US_LINE_STOPS_USE : 0)});
    }
    return ok;
}

static bool start_scene(us_draft *draft, us_error *error) {
    static const char *const colours[US_COLOURS] = {"blue", "yellow", "red"};
    us_scene_draft *scene = draft->scene = us_scene_draft_create(error);
    if (!scene)
        return false;
    scene->up = US_UP_Z;
    scene->mesh = US_MESH_GEOMETRY;
    scene->preset = US_DOOM;
    scene->metres = us_preset_metres(US_DOOM);
    scene->states_units = true;
    bool ok = true;
    for (int i = 0; ok && i < US_COLOURS; i++)
        ok = us_scene_lock(scene, colours[i], &(int32_t){0}, error);
    return ok;
}

static bool hand_over(us_doom_reading *r) {
    us_sector_source source = {us_scene_defaults(), r->map};
    source.scene.logic = r->logic.built;
    source.scene.logic.death_resets = true;
    us_draft_note(r->draft, false,
                  "it has %d sectors and %d lines, and the things of one player at skill 3, \"Hurt "
                  "me plenty\". Monsters stay where they begin, and their strengths are assumed",
                  r->wad.sector_count, r->wad.line_count);
    return (r->draft->scene->sectors = us_sector_source_copy(&source, r->draft->pool, r->error));
}

bool us_doom_read(us_draft *draft, us_error *error) {
    draft->format = "Doom map";
    draft->effort = most_effort;
    json_t *names = draft->offers ? us_wad_map_names(draft->input->text) : NULL;
    for (size_t i = 0; i < json_array_size(names); i++)
        us_draft_offer(draft, "levels", json_string_value(json_array_get(names, i)), "");
    json_decref(names);
    us_doom_reading r = {.draft = draft, .error = error};
    if (!us_wad_read_map(draft->input->text, us_choices_text(draft->choices, "level", 0), &r.wad,
                         draft->pool, error) ||
        !(draft->part =
              us_pool_string(draft->pool, r.wad.name.text, strlen(r.wad.name.text), error)))
        return false;
    bool ok = start_scene(draft, error) && copy_lines(&r) && us_doom_read_things(&r) &&
              us_doom_read_lines(&r) && us_doom_find_groups(&r) && us_doom_find_races(&r) &&
              us_doom_read_sectors(&r) && us_doom_wire_triggers(&r) && hand_over(&r);
    free(r.actions);
    free(r.triggers);
    free(r.pairs);
    free(r.lines);
    free(r.sites);
    return ok || US_FAIL_AT(error, "%s", draft->part);
}
