/* The call to assimp, and the units and axes of what it gives. */
#pragma once

#include "lab/levels/assimp/library.h"
#include "lab/levels/scene/model.h"

typedef struct us_scene_format {
    enum { US_GLTF, US_GLB, US_FBX, US_COLLADA } kind;
    const char *name;
    const char *file_name; /* assimp picks its reader by the extension. */
} us_scene_format;

typedef struct us_import {
    us_model model;
    const us_scene_format *format;
    us_span bytes;     /* The whole file. */
    json_t *gltf;      /* Its JSON, if it is glTF. */
    bool up_is_chosen; /* So the file's own is not taken. */
    us_assimp assimp;
} us_import;

/* For an isolated task: it may crash or hang on a damaged file, and does not free all. */
bool us_import_scene(us_import *job, us_error *error);
