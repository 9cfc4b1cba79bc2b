/* Putting a design into the store. */
#include "lab/study/server/design.h"

#include <string.h>

/* A step is read at every request, so its pictures are kept apart. */
static void register_pictures(const json_t *questions, us_store *store) {
    for (size_t i = 0; i < json_array_size(questions); i++) {
        json_t *images = json_object_get(json_array_get(questions, i), "images");
        for (size_t at = 0; at < json_array_size(images); at++)
            json_array_set_new(images, at,
                               json_integer(us_store_picture(
                                   store, json_string_value(json_array_get(images, at)))));
    }
}

static void register_clips(const json_t *pools, us_store *store) {
    for (size_t i = 0; i < json_array_size(pools); i++)
        for (size_t at = 0; at < json_array_size(json_array_get(pools, i)); at++) {
            json_t *clip = json_array_get(json_array_get(pools, i), at);
            json_object_set_new(clip, "id",
                                json_integer(us_store_clip(store, us_json_get_text(clip, "kind"),
                                                           us_json_get_text(clip, "source"),
                                                           json_object_get(clip, "states"))));
        }
}

/* Release 1.0 saw all round where no view was stated, and a study keeps the rules that it began
 * with. */
static void keep_earlier_view(json_t *node, us_store *store) {
    json_t *scene = json_object_get(node, "scene"), *rules = json_object_get(scene, "rules");
    if (!json_is_true(json_object_get(node, "implies_view")) || us_store_has_scene(store, scene))
        return;
    json_t *implied = json_incref(json_object_get(rules, "field_of_view"));
    json_object_set_new(rules, "field_of_view", us_json_number(360));
    if (!us_store_has_scene(store, scene))
        json_object_set(rules, "field_of_view", implied);
    json_decref(implied);
}

static bool register_nodes(const json_t *nodes, us_store *store, us_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(nodes); i++) {
        json_t *node = json_array_get(nodes, i);
        const json_t *body = json_object_get(node, "body"), *scene = json_object_get(node, "scene"),
                     *blocks = json_object_get(node, "blocks"),
                     *groups = json_object_get(node, "groups");
        if (scene && us_store_other_level(store, scene))
            return US_FAIL(
                error,
                "%s: has participants on another version of \"%s\", and runs go by their level's "
                "name; give the new one another name, or use a new database",
                store->path, us_json_get_text(scene, "level_name"));
        keep_earlier_view(node, store);
        register_pictures(json_object_get(body, "questions"), store);
        register_clips(json_object_get(node, "pools"), store);
        if (body)
            json_object_set_new(node, "id", json_integer(us_store_step(store, body, scene)));
        for (size_t at = 0; ok && at < json_array_size(blocks); at++)
            ok = register_nodes(json_array_get(blocks, at), store, error);
        for (size_t at = 0; ok && at < json_array_size(groups); at++)
            ok = register_nodes(json_object_get(json_array_get(groups, at), "nodes"), store, error);
    }
    return ok;
}

bool us_design_register(json_t *design, us_store *store, us_error *error) {
    const json_t *front = json_object_get(design, "front"), *latest = us_store_latest_study(store);
    const char *before = us_json_get_text(latest, "title");
    bool study = json_object_get(front, "consent") != NULL;
    if (latest && study != (*before != '\0'))
        return US_FAIL(error, "%s: holds %s, which cannot be mixed with %s; name a new file",
                       store->path, study ? "free play" : "a study",
                       study ? "a study" : "free play");
    if (study)
        json_object_set_new(design, "consent", json_integer(us_store_step(store, front, NULL)));
    int64_t known = us_store_step_count(store);
    if (!register_nodes(json_object_get(design, study ? "nodes" : "offers"), store, error))
        return false;
    /* An edit changes the title or some steps. What changes both is taken for another study. */
    return !latest || !study || us_json_says(front, "title", before) ||
           us_store_step_count(store) == known ||
           US_FAIL(error,
                   "%s: holds the participants of \"%s\", which has other steps; name a new file "
                   "or, if this is that study, give it that title again",
                   store->path, before);
}
