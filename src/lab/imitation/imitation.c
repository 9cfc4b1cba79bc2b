#include "lab/imitation/imitation.h"

#include <string.h>

bool us_imitation_start(us_imitation *im, const char *game, const us_imitation_settings *settings,
                        const us_work *work, us_error *error) {
    *im = (us_imitation){.settings = settings,
                         .work = work,
                         .game = game,
                         .hockey = strcmp(game, us_hockey()->name) == 0,
                         .runs = json_array(),
                         .players = json_object(),
                         .others = json_object()};
    if (!im->hockey && strcmp(game, us_marble()->name) != 0)
        return US_FAIL(
            error,
            "\"%.60s\" is neither hockey nor marble; for explore there is \"understudy fit\"",
            game);
    bool misplaced = im->hockey ? settings->mazes.count > 0 : settings->opponent != NULL;
    return !misplaced ||
           US_FAIL(error, US_PARAM "opponent is for hockey, and " US_PARAM "level for marble");
}

void us_imitation_free(us_imitation *im) {
    for (int i = 0; i < im->trial_count; i++)
        json_decref(im->trials[i].scene);
    json_decref(im->runs);
    json_decref(im->players);
    json_decref(im->others);
    us_demonstrations_free(&im->shown);

    us_pool_free(&im->pool);
}

us_words us_names_in(json_t *names) {
    us_words list = {""};
    for (void *at = json_object_iter(names); at && strlen(list.text) < 300;
         at = json_object_iter_next(names, at))
        list = us_phrase("%s%s%s\"%.40s\"", list.text, *list.text ? ", " : "",
                         json_is_true(json_object_iter_value(at)) ? "the bot " : "",
                         json_object_iter_key(at));
    return list;
}

bool us_imitation_add_trial(us_imitation *im, json_t *scene, bool watched, us_error *error) {
    bool known = im->trial_count == US_MOST_IMITATOR_TRIALS;
    for (int i = 0; scene && i < im->trial_count; i++)
        known |= !im->hockey && json_equal(json_object_get(im->trials[i].scene, "level"),
                                           json_object_get(scene, "level"));
    if (known || !scene)
        json_decref(scene);
    else
        im->trials[im->trial_count++] = (us_imitator_trial){
            .scene = scene,
            .name = im->hockey ? us_scene_bot(scene, 1) : us_json_get_text(scene, "level_name"),
            .watched = watched};
    return scene || (watched && US_NO_MEMORY(error));
}
