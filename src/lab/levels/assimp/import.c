#include "lab/levels/assimp/import.h"

#include "lab/levels/assimp/files.h"
#include "lab/levels/assimp/nodes.h"

#include <assimp/config.h>
#include <stdlib.h>

static bool explain(const us_import *job, const us_scene_files *files, us_error *error) {
    if (files->refused)
        return US_FAIL_AS(error, files->refusal.kind, "%s", files->refusal.message);
    const char *said = job->assimp.last_error();
    if (strstr(said, "bad_alloc"))
        return US_FAIL_AS(
            error, US_ERROR_MEMORY,
            "there is not enough memory to read it. If it is not damaged, export only "
            "its collision meshes, or a part of it");
    us_text clean = {0};
    us_text_put_printable(&clean, said);
    us_span cause = us_span_trimmed(us_span_cut(us_span_of(us_text_string(&clean)), 160));
    us_error_set(error, "the %s is damaged, cut short or of an old version (%.*s); export it again",
                 job->format->name, (int)cause.length, cause.bytes);
    us_text_free(&clean);
    return false;
}

static const struct aiScene *call_assimp(const us_import *job, us_error *error) {
    const us_assimp *assimp = &job->assimp;
    us_scene_files files = {
        .draft = job->model.draft, .own_name = job->format->file_name, .scene = job->bytes};
    struct aiFileIO io = us_scene_files_offer(&files);
    struct aiPropertyStore *settings = assimp->create_settings();
    assimp->set(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    assimp->set(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    assimp->set(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    assimp->set(settings, AI_CONFIG_IMPORT_FBX_READ_MATERIALS, 0);
    assimp->set(settings, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, 0);
    const struct aiScene *scene = assimp->import(files.own_name, 0, &io, settings);
    return scene || explain(job, &files, error) ? scene : NULL;
}

/* As the file states them. */
typedef struct axes {
    double metres;
    int up; /* 1 to 3 for x to z, and negative if that axis points down. */
} axes;

static axes axes_of_fbx(const struct aiScene *scene) {
    json_t *settings = us_assimp_properties(scene->mMetaData);
    double axis = us_json_get_number(settings, "UpAxis", 1);
    axes stated = {us_json_get_number(settings, "UnitScaleFactor", 1) / 100,
                   (axis == 0   ? 1
                    : axis == 2 ? 3
                                : 2) *
                       (us_json_get_number(settings, "UpAxisSign", 1) < 0 ? -1 : 1)};
    json_decref(settings);
    return stated;
}

/* assimp's root turns the scene to metres with y up, so its second row is the file's up. */
static axes axes_of_collada(const struct aiScene *scene) {
    const struct aiMatrix4x4 *root = &scene->mRootNode->mTransformation;
    return root->b1 != 0   ? (axes){fabsf(root->b1), 1}
           : root->b3 != 0 ? (axes){fabsf(root->b3), 3}
                           : (axes){fabsf(root->b2), 2};
}

static bool take_axes(us_import *job, const struct aiScene *scene, us_error *error) {
    us_model *model = &job->model;
    const us_scene_format *format = job->format;
    axes stated = format->kind == US_FBX       ? axes_of_fbx(scene)
                  : format->kind == US_COLLADA ? axes_of_collada(scene)
                                               : (axes){1, 2};
    if (!(stated.metres >= 1e-6 && stated.metres <= 1e4))
        return US_FAIL(error, "its unit is %g metres; export it again", stated.metres);
    /* As the file wrote it, before it was a float. */
    model->scene->metres = round(stated.metres * 1e7) / 1e7;
    model->scene->states_units = true;
    if (job->up_is_chosen)
        return true;
    model->scene->up = stated.up == 3 ? US_UP_Z : US_UP_Y;
    return stated.up >= 2 || US_FAIL(error, "its up axis is %s%c; export it with y or z up",
                                     stated.up < 0 ? "-" : "", "xyz"[abs(stated.up) - 1]);
}

bool us_import_scene(us_import *job, us_error *error) {
    const struct aiScene *scene = call_assimp(job, error);
    bool ok = scene && (scene->mRootNode || US_FAIL(error, "the scene is empty")) &&
              take_axes(job, scene, error) &&
              us_assimp_add_nodes(&job->model, scene, job->gltf, error);
    job->assimp.release(scene);
    return ok;
}
