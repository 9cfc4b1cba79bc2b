/* understudy track: from a video of a real board to the table of pixels that import takes. */
#include "lab/command/command.h"
#include "lab/imitation/tracking/tracker.h"
#include "lab/output/output.h"
#include "lab/page/words.h"

#include <math.h>
#include <string.h>

typedef struct track_options {
    us_call call;
    const char *colours[US_MOST_COLOURS], *ball;
} track_options;

/* What has each colour. The last of hockey's may be absent from the footage. */
typedef struct cast {
    int count, needed;
    const char *names[US_MOST_COLOURS], *usual[US_MOST_COLOURS];
} cast;

static const cast marble = {2, 2, {"corners", "ball"}, {"green", "red"}},
                  hockey = {4,
                            3,
                            {"corners", "puck", "paddle", "opponent"},
                            {"green", "red", "blue", "yellow"}};
static const char *const corner_names[US_CORNERS] = {"top_left", "top_right", "bottom_right",
                                                     "bottom_left"};

typedef struct tracking {
    const cast *cast;
    const char *given[US_MOST_COLOURS]; /* Each colour, as it was typed. */
    us_colour colours[US_MOST_COLOURS];
    us_video video;
    us_tracker tracker;
    us_text table;
    us_pool pool;
} tracking;

static bool read_colours(tracking *t, const track_options *options, us_error *error) {
    const cast *c = t->cast;
    if (c == &marble ? options->colours[1] || options->colours[2] || options->colours[3]
                     : options->ball != NULL)
        return US_FAIL(error, US_PARAM "ball is for marble, and " US_PARAM "puck, " US_PARAM
                                       "paddle and " US_PARAM "opponent for hockey");
    for (int i = 0; i < c->count; i++) {
        const char *given = i == 1 && options->ball ? options->ball : options->colours[i];
        t->given[i] = given ? given : c->usual[i];
        if (!us_colour_read(us_span_of(t->given[i]), &t->colours[i], error))
            return US_FAIL_AT(error, US_PARAM "%s", c->names[i]);
        for (int other = 0; other < i; other++)
            if (!us_colours_differ(t->colours[i], t->colours[other]))
                return US_FAIL(error,
                               US_PARAM "%s is %s and " US_PARAM
                                        "%s is %s, which are too alike; change one",
                               c->names[other], t->given[other], c->names[i], t->given[i]);
    }
    return true;
}

static const char *name_of(const tracking *t, int point) {
    return point < US_CORNERS ? corner_names[point] : t->cast->names[point - US_CORNERS + 1];
}

static void put_row(tracking *t, const us_vec *points) {
    us_text_number(&t->table, (t->video.frames - 1) / t->video.frame_rate, 4);
    for (int i = 0; i < 2 * (US_CORNERS + t->tracker.things); i++) {
        float value = i % 2 ? points[i / 2].y : points[i / 2].x;
        us_text_put(&t->table, ",");
        if (isfinite(value))
            us_text_number(&t->table, value, 2);
    }
    us_text_put(&t->table, "\n");
}

static bool track(tracking *t, const us_work *work, us_error *error) {
    us_blob_finder finder;
    t->tracker = (us_tracker){.things = t->cast->count - 1};
    us_text_put(&t->table, "t");
    for (int point = 0; point < US_CORNERS + t->tracker.things; point++)
        us_text_print(&t->table, ",%s_x,%s_y", name_of(t, point), name_of(t, point));
    us_text_put(&t->table, "\n");
    bool ok =
        us_blob_finder_create(&finder, &t->video, t->colours, t->cast->count, &t->pool, error);
    while (ok && (ok = us_work_may_go_on(work, error) && us_video_read(&t->video, error)) &&
           !t->video.ended) {
        us_blobs blobs[US_MOST_COLOURS];
        us_vec points[US_MOST_POINTS];
        us_find_blobs(&finder, &t->video, blobs);
        us_tracker_see(&t->tracker, blobs, points);
        put_row(t, points);
    }
    return ok;
}

/* Fails for what was hardly ever seen, and else says how often each was. */
static bool judge(const tracking *t, us_text *words, us_error *error) {
    int frames = t->video.frames;
    for (int i = 0; i < t->cast->count; i++) {
        int seen = t->tracker.seen[i ? US_CORNERS + i - 1 : 0];
        for (int corner = 1; i == 0 && corner < US_CORNERS; corner++)
            seen = US_MIN(seen, t->tracker.seen[corner]);
        const char *name = t->cast->names[i];
        if (i < t->cast->needed && 4 * seen < frames)
            return US_FAIL(
                error, "%s: %s %s %s seen in only %d of %s; give the colour with " US_PARAM "%s",
                t->video.path, i ? "a" : "four", t->given[i],
                i ? us_phrase("%s was", name).text : "corners were", seen,
                us_counted(frames, "frame").text, name);
        if (i > 0 && i < t->cast->needed && 2 * t->tracker.jerks[US_CORNERS + i - 1] > seen)
            return US_FAIL(error,
                           "%s: what is %s jumps about the board, and so is not the %s; give its "
                           "colour with " US_PARAM "%s",
                           t->video.path, t->given[i], name, name);
        us_text_print(words, "The %s was seen in %s of the frames.\n",
                      i ? name : "corner that was hidden most",
                      us_percent((double)seen / frames).text);
    }
    return true;
}

static bool run_track(const void *given, us_error *error) {
    const track_options *options = given;
    const us_call *call = &options->call;
    const char *game = call->arguments.items[0];
    tracking t = {.cast = strcmp(game, "marble") == 0 ? &marble : &hockey};
    us_output output = {0};
    us_text words = {0};
    bool ok = (us_is_among(game, "hockey marble") ||
               US_FAIL(error, "\"%.60s\" is neither hockey nor marble", game)) &&
              read_colours(&t, options, error) &&
              us_output_open_file(&output, call->command, call->output, call->arguments, error) &&
              us_video_open(&t.video, call->arguments.items[1], error) &&
              track(&t, &call->work, error) && judge(&t, &words, error) &&
              us_output_write(&output, 0, &t.table, error) && us_output_commit(&output, error);
    us_text_print(&words, "Wrote %s to %s, for \"understudy import %s\".\n",
                  us_counted(t.video.frames, "frame").text, call->output, game);
    ok = ok && (call->quiet || us_print(call->results, &words, error));
    us_output_close(&output);
    us_video_close(&t.video);
    us_text_free(&t.table);
    us_text_free(&words);
    us_pool_free(&t.pool);
    return ok;
}

#define US_OPTIONS track_options

static const us_option option_table[] = {
    {"output", "FILE", "Write the table of pixels here", US_TAKE(us_take_text, call.output),
     .letter = 'o', .kinds = US_REQUIRED},
    {"corners", "COLOUR", "Of the four marks at the corners of the board (green)",
     US_TAKE(us_take_text, colours[0])},
    {"ball", "COLOUR", "In marble (red)", US_TAKE(us_take_text, ball)},
    {"puck", "COLOUR", "In hockey (red)", US_TAKE(us_take_text, colours[1])},
    {"paddle", "COLOUR", "The player's, at the bottom of the picture (blue)",
     US_TAKE(us_take_text, colours[2])},
    {"opponent", "COLOUR", "Of the other paddle, if there is one (yellow)",
     US_TAKE(us_take_text, colours[3])},
    {0},
};

const us_command us_track_command = {
    .name = "track",
    .argument = "GAME VIDEO",
    .summary = "Follow a real board and its pieces through a video, by their colours",
    .details = "GAME is hockey or marble. It needs ffmpeg, and reads any video that ffmpeg does. A "
               "COLOUR is red,\n"
               "orange, yellow, green, cyan, blue, purple or pink, or one picked from a frame, "
               "such as \"#d02828\".\n"
               "\"understudy import\" makes a recording from the table.",
    .options = option_table,
    .size = sizeof(track_options),
    .suggestions = "hockey marble",
    .run = run_track,
};
