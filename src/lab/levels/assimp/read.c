#include "lab/levels/assimp/read.h"

#include "lab/levels/assimp/gltf.h"
#include "lab/levels/assimp/import.h"
#include "lab/levels/assimp/parcel.h"
#include "lab/levels/scene/finish.h"
#include "lab/platform/extras.h"
#include "lab/platform/mapped_file.h"

#include <assert.h>

/* Unpacked. GLB cannot be longer. */
static const double largest_file = 4e9;

static bool has(us_span text, const char *part) {
    return us_find_bytes(text.bytes, text.length, part, strlen(part)) != NULL;
}

static const us_scene_format formats[] = {
    [US_GLTF] = {US_GLTF, "GLTF scene", "scene.gltf"},
    [US_GLB] = {US_GLB, "GLB scene", "scene.glb"},
    [US_FBX] = {US_FBX, "FBX scene", "scene.fbx"},
    [US_COLLADA] = {US_COLLADA, "Collada scene", "scene.dae"}};

/* NULL for any other file. Only the start of a long one is at hand. */
static const us_scene_format *format_of(const us_input *input) {
    us_span text = us_span_trimmed(input->text);
    if (us_span_starts(text, "glTF"))
        return &formats[US_GLB];
    if (us_span_starts(text, "Kaydara FBX") || us_span_starts(text, "; FBX") ||
        (us_has_extension(input->path, ".fbx") && has(text, "FBXHeaderExtension")))
        return &formats[US_FBX];
    if (us_span_starts(text, "<") && has(text, "<COLLADA"))
        return &formats[US_COLLADA];
    bool is_gltf =
        us_span_starts(text, "{") && (us_has_extension(input->path, ".gltf") ||
                                      has(text, "\"bufferView\"") || has(text, "\"POSITION\""));
    return is_gltf ? &formats[US_GLTF] : NULL;
}

bool us_is_for_assimp(const us_input *input) {
    return format_of(input) != NULL;
}

/* All that the isolated task is told, beside the file's bytes. */
typedef struct order {
    int kind;
    us_up up;
    bool up_is_chosen;
    char path[US_PATH_SIZE];
} order;

static bool parse_gltf(us_import *job, us_error *error) {
    bool binary = job->format->kind == US_GLB;
    if ((binary || job->format->kind == US_GLTF) &&
        !(job->gltf = us_gltf_parse(job->bytes, binary, error)))
        return false;
    /* A buffer may be in it, as text. */
    json_object_del(job->gltf, "buffers");
    return true;
}

/* Its process ends after it, so it frees nothing. */
void us_assimp_task(us_isolated_request request, FILE *answer) {
    order own;
    assert(request.settings.length == sizeof own);
    memcpy(&own, request.settings.bytes, sizeof own);
    us_draft draft = {.input = &(us_input){.path = own.path},
                      .choices = &(us_choices){.up = own.up},
                      .work = &(us_work){0},
                      .pool = &(us_pool){0},
                      .files = json_array()};
    us_import job = {
        .format = &formats[own.kind], .bytes = request.data, .up_is_chosen = own.up_is_chosen};
    us_error error = {.kind = US_ERROR_INPUT};
    if (us_model_start(&job.model, &draft, NULL))
        us_parcel_pack(&job.model,
                       us_assimp_load(&job.assimp, &error) && parse_gltf(&job, &error) &&
                               us_import_scene(&job, &error)
                           ? NULL
                           : &error,
                       answer);
}

static bool explain(us_isolated_end end, const us_draft *draft, us_error *error) {
    if (end == US_ISOLATED_KILLED)
        return US_FAIL_AS(error, US_ERROR_MEMORY,
                          "reading it was killed, most likely for want of memory");
    return end == US_ISOLATED_RETURNED ||
           US_FAIL(error, "the %s seems to be damaged, as %s; export it again", draft->format,
                   end == US_ISOLATED_OVERRAN ? "reading it does not end" : "it cannot be read");
}

static bool import_apart(const us_draft *draft, int kind, us_span bytes, us_span *parcel,
                         us_error *error) {
    order own = {kind, draft->choices->up, json_object_get(draft->choices->json, "up") != NULL, ""};
    snprintf(own.path, sizeof own.path, "%s", draft->input->path);
    us_isolated_end end;
    return us_assimp_load(&(us_assimp){0}, error) &&
           us_isolate(us_assimp_task,
                      (us_isolated_request){{(const char *)&own, sizeof own}, bytes}, draft->work,
                      &end, parcel, error) &&
           explain(end, draft, error);
}

bool us_assimp_read(us_draft *draft, us_error *error) {
    const us_input *start = draft->input;
    const us_scene_format *format = format_of(start);
    assert(format);
    draft->format = format->name;
    us_input whole = {.text = start->text};
    us_span parcel = {"", 0};
    us_model model;
    bool ok =
        us_model_start(&model, draft, error) &&
        (start->stream.ended || us_input_open_any(&whole, start->path, largest_file, error)) &&
        import_apart(draft, format->kind, whole.text, &parcel, error);
    us_input_close(&whole);
    ok = ok && us_parcel_unpack(&model, parcel, error);
    us_unmap_file(&parcel);
    ok = ok && us_model_finish(&model, error);
    us_model_free(&model);
    return ok;
}
