#include "lab/levels/names.h"

#include "lab/text/json.h"

#include <string.h>

char *us_level_name(const char *path, us_pool *pool, us_error *error) {
    static const char *const extensions[] = {".gz",    US_BESIDE_EXTENSION,
                                             ".txt",   ".map",
                                             ".tmx",   ".tmj",
                                             ".ldtk",  ".ldtkl",
                                             ".json",  ".xml",
                                             ".png",   ".pgm",
                                             ".ppm",   ".yaml",
                                             ".yml",   ".obj",
                                             ".gltf",  ".glb",
                                             ".fbx",   ".dae",
                                             ".world", ".wad",
                                             NULL};
    return us_file_stem(path, extensions, pool, error);
}

bool us_is_beside_name(const char *path) {
    return us_has_extension(path, US_BESIDE_EXTENSION);
}

static bool names_a_file(const char *path) {
    us_input input;
    json_t *json = us_input_open(&input, path, 1e7, NULL) ? us_json_parse(&input, NULL) : NULL;
    bool names = json_object_get(json, "file") != NULL;
    json_decref(json);
    us_input_close(&input);
    return names;
}

/* 0 for a file that is not the level's. */
static int rank(const char *path, const char *name) {
    if (!strstr(path, name) && !strchr(name, '?'))
        return 0;
    us_pool pool = {0};
    const char *own = us_level_name(path, &pool, NULL), *dot = strrchr(path, '.');
    bool same = own && strcmp(own, name) == 0;
    us_pool_free(&pool);
    if (!same)
        return 0;
    if (us_is_beside_name(path))
        return names_a_file(path) ? 3 : 0;
    return dot && us_is_among(us_plain_name(dot).text, "png pgm ppm") ? 1 : 2;
}

bool us_level_find(us_paths files, const char *name, const char **found, us_error *error) {
    const char *rival = NULL;
    int best = 0;
    *found = NULL;
    for (int i = 0; i < files.count; i++) {
        int own = rank(files.items[i], name);
        if (own > 0 && own >= best) {
            rival = own == best ? *found : NULL;
            *found = files.items[i];
            best = own;
        }
    }
    return !rival ||
           US_FAIL(error,
                   "%s and %s are both called \"%s\"; rename one, or name one as \"file\" in "
                   "%s" US_BESIDE_EXTENSION,
                   rival, *found, name, name);
}
