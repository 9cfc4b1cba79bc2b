#include "lab/levels/formats.h"

#include "lab/levels/assimp/read.h"
#include "lab/levels/doom/read.h"
#include "lab/levels/ldtk/read.h"
#include "lab/levels/names.h"
#include "lab/levels/obj/obj.h"
#include "lab/levels/picture/floor_plan.h"
#include "lab/levels/quake/read.h"
#include "lab/levels/ros/map.h"
#include "lab/levels/text/text.h"
#include "lab/levels/tiled/read.h"
#include "lab/levels/tiled/world.h"

#define EDITORS_CHOICES "walls floor bridges objects cell_size maps conventions"
#define SCENE_CHOICES "heights objects cell_size units mesh"

static bool is_any_text(us_span text) {
    (void)text;
    return true;
}

/* The first that fits is taken. */
static const us_level_format formats[] = {
    {.is_scene = us_is_for_assimp, .read = us_assimp_read, .choices = SCENE_CHOICES},
    {.is_scene = us_is_obj, .read = us_obj_read, .choices = SCENE_CHOICES},
    {.is_bytes = us_is_wad, .read = us_doom_read, .choices = "cell_size"},
    {.is_bytes = us_is_floor_plan,
     .read = us_floor_plan_read,
     .choices = "threshold start_colour target_colour cell_size"},
    {.is_tree = us_is_ldtk, .read = us_ldtk_read, .choices = EDITORS_CHOICES},
    {.is_tree = us_is_tiled_world, .read = us_tiled_read_world, .choices = EDITORS_CHOICES},
    {.is_tree = us_is_tiled, .read = us_tiled_read, .choices = EDITORS_CHOICES},
    {.is_text = us_is_quake_map, .read = us_quake_read, .choices = "cell_size"},
    {.is_text = us_is_ros_map, .read = us_ros_map_read, .choices = "cell_size", .is_guessed = true},
    {.is_text = is_any_text, .read = us_text_level_read, .choices = "", .is_guessed = true},
};

bool us_is_scene(const us_input *start) {
    const us_level_format *format = us_level_format_of(start, NULL, NULL);
    return format && format->is_scene;
}

const us_level_format *us_level_format_of(const us_input *input, const json_t *root,
                                          us_error *error) {
    for (const us_level_format *format = formats; format < formats + US_COUNT(formats); format++)
        if (format->is_scene   ? !root && format->is_scene(input)
            : format->is_bytes ? format->is_bytes(input->text)
            : root             ? format->is_tree && format->is_tree(root)
                   : !input->stream.binary && format->is_text && format->is_text(input->text))
            return format;
    us_error_set_as(
        error, US_ERROR_UNSUPPORTED,
        root
            ? "this is neither a Tiled map, an LDtk project nor a NAME" US_BESIDE_EXTENSION
            : "the file is not text, a PNG, PGM or PPM picture, or a GLB or FBX scene; convert it");
    return NULL;
}

static bool some_format_takes(const char *choice) {
    for (int i = 0; i < US_COUNT(formats); i++)
        if (us_is_among(choice, formats[i].choices))
            return true;
    return false;
}

void us_note_unused_choices(us_draft *draft, const us_level_format *format) {
    json_t *choices = draft->choices->json;
    for (void *at = json_object_iter(choices); at; at = json_object_iter_next(choices, at)) {
        const char *choice = json_object_iter_key(at);
        if (some_format_takes(choice) && !us_is_among(choice, format->choices))
            us_draft_note(draft, true, "the choice \"%s\" has no effect on this format (%s)",
                          choice, draft->format);
    }
}
