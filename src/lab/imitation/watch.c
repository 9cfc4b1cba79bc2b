#include "lab/imitation/watch.h"

#include "lab/dataset/recordings.h"
#include "lab/imitation/primitives/frames.h"
#include "lab/recordings/recording.h"

#include <stdlib.h>
#include <string.h>

/* The seat of the player who was asked for, or else the first; -1 if they are not in it. */
static int seat_in(us_imitation *im, const json_t *recording) {
    const char *wanted = im->settings->player, *player = us_json_get_text(recording, "player");
    for (int seat = 0; seat < 2; seat++) {
        const char *bot = us_scene_bot(recording, seat), *name = *bot || seat ? bot : player;
        if (!wanted || strcmp(wanted, name) == 0) {
            json_object_set_new(im->players, name, json_boolean(*bot));
            return seat;
        }
        if (*name)
            json_object_set_new(im->others, name, json_boolean(*bot));
    }
    return -1;
}

static bool watch_hockey(us_imitation *im, const json_t *recording, const us_hockey_rules *rules,
                         int seat, us_error *error) {
    if (im->shown.recordings == 0)
        im->rules = *rules;
    if (rules->width != im->rules.width || rules->length != im->rules.length)
        return US_FAIL(error, "this is on a table of another size than the recordings before it; "
                              "learn from one size");
    size_t count;
    us_hockey_frame *frames = us_hockey_frames(recording, rules, seat, &count, error);
    bool ok = frames && us_watch_hockey(&im->shown, rules, frames, count, error);
    if (ok && count > 0) {
        im->points[0] += frames[count - 1].table.points;
        im->points[1] += frames[count - 1].table.opponent_points;
    }
    free(frames);
    return ok;
}

static bool watch_marble(us_imitation *im, const json_t *recording, us_setup *setup,
                         us_error *error) {
    size_t count;
    us_way way = {.maze = *(const us_maze *)setup->level};
    us_marble_frame *frames = us_marble_frames(recording, &count, error);
    im->finished += us_json_says(recording, "status", us_status_names[US_FINISHED]);
    bool ok =
        frames && us_way_find(&way, &setup->pool, error) &&
        us_watch_marble(&im->shown, &way, frames, count, error) &&
        us_imitation_add_trial(im,
                               us_scene_json(setup->game, us_json_get_text(recording, "level_name"),
                                             us_json_get_text(recording, "level"), setup->rules),
                               true, error);
    free(frames);
    return ok;
}

static bool watch(void *context, json_t *recording, us_error *error) {
    us_imitation *im = context;
    bool own = us_json_says(recording, "game", im->game);
    int seat = own ? seat_in(im, recording) : -1;
    im->other_games += !own;
    if (seat < 0)
        return true;
    us_setup setup;
    bool ok = us_scene_setup(recording, &setup, error) && us_work_may_go_on(im->work, error) &&
              (im->hockey ? watch_hockey(im, recording, setup.rules, seat, error)
                          : watch_marble(im, recording, &setup, error));
    us_setup_free(&setup);
    im->runs = us_json_push(im->runs, json_string(us_json_get_text(recording, "run")));
    return ok;
}

static bool say_none(const us_imitation *im, us_error *error) {
    if (json_object_size(im->others) > 0)
        return US_FAIL(error, "no game of %s is by \"%s\"; there are %s", im->game,
                       im->settings->player, us_names_in(im->others).text);
    return US_FAIL(error,
                   "there is no recording of %s here%s, practice aside; play some with "
                   "\"understudy serve --db FILE\"",
                   im->game, im->other_games ? ", only of other games" : "");
}

static bool check_enough(const us_imitation *im, us_error *error) {
    enum { FEWEST_SHOTS = 10, FEWEST_OTHERS = 10, FEWEST_ROLLS = 25 };
    int counts[US_PRIMITIVES];
    us_demonstrations_count(&im->shown, counts);
    int shots = counts[US_STRAIGHT_SHOT] + counts[US_LEFT_BANK] + counts[US_RIGHT_BANK],
        others = counts[US_BLOCK] + counts[US_PREPARE];
    if (im->hockey)
        return (shots >= FEWEST_SHOTS && others >= FEWEST_OTHERS) ||
               US_FAIL(error,
                       "%.0f s of hockey show %d shots and %d other moves, and it takes %d of "
                       "each; play %s",
                       im->shown.seconds, shots, others, FEWEST_SHOTS,
                       im->shown.seconds < 60 ? "for a few minutes"
                                              : "more, and hit the puck at the far goal");
    if (im->finished == 0)
        return US_FAIL(error, "no run of marble reaches the finish, so none shows the last of the "
                              "way; play until one does");
    return im->shown.model.sets[0].count >= FEWEST_ROLLS ||
           US_FAIL(error,
                   "the ball rolls for only %.1f s, and it takes about 5; play more runs, or a "
                   "longer maze",
                   im->shown.seconds);
}

bool us_imitation_watch(us_imitation *im, us_paths recordings, us_error *error) {
    for (int i = 0; i < recordings.count; i++)
        if (!us_recordings_at(recordings.items[i], im->work, watch, im, error))
            return false;
    if (im->hockey)
        us_conclude_hockey(&im->shown, &im->rules);
    else
        us_conclude_marble(&im->shown);
    return (im->shown.recordings > 0 || say_none(im, error)) && check_enough(im, error);
}
