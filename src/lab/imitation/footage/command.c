/* understudy import: tracked footage of a real board, as a recording with states and no inputs. */
#include "lab/command/command.h"
#include "lab/imitation/footage/recording.h"
#include "lab/match/setup.h"
#include "lab/output/output.h"
#include "lab/page/words.h"

#include <math.h>

typedef struct import_options {
    us_call call;
    const char *level, *rules;
    us_lens lens;
    float frame_rate;
} import_options;

static bool run_import(const void *given, us_error *error) {
    const import_options *options = given;
    const us_call *call = &options->call;
    const char *game = call->arguments.items[0];
    us_footage_source source = {call->arguments.items[1], options->lens, options->frame_rate};
    us_text text = {0}, words = {0};
    json_t *scene = NULL, *recording = NULL;
    bool ok = (us_is_among(game, "hockey marble") ||
               US_FAIL(error, "\"%.60s\" is neither hockey nor marble", game)) &&
              (scene = us_scene_load(game, options->level, options->rules, &call->work, error)) &&
              (recording = us_footage_recording(&source, scene, &call->work, error));
    if (ok && !call->quiet)
        us_text_print(
            &words, "Wrote %s to %s. To check them: understudy replay %s -o check.html\n",
            us_counted((int)json_array_size(json_object_get(recording, "states")), "frame").text,
            call->output, call->output);
    if (ok)
        us_json_write(&text, recording, false);
    ok = ok &&
         us_write_file(call->command, call->output, &text, call->arguments, &call->work, error) &&
         us_print(call->results, &words, error);
    us_text_free(&text);
    us_text_free(&words);

    json_decref(scene);
    return ok;
}

static bool take_lens(us_value value, void *member, us_error *error) {
    double n[9] = {0}, terms = 0;
    int count = us_read_numbers(us_span_of(value.text), n, US_COUNT(n));
    for (int i = 4; i < US_COUNT(n); i++)
        terms += fabs(n[i]);
    if (count < 5 || n[0] <= 0 || n[1] <= 0 || n[0] + n[1] + fabs(n[2]) + fabs(n[3]) > 1e6 ||
        terms > 100)
        return US_FAIL(error,
                       "\"%s\" is not fx,fy,cx,cy and then up to five of k1,k2,p1,p2,k3, such as "
                       "800,800,640,360,-0.2",
                       value.text);
    *(us_lens *)member = (us_lens){(float)n[0], (float)n[1], (float)n[2], (float)n[3], (float)n[4],
                                   (float)n[5], (float)n[6], (float)n[7], (float)n[8]};
    return true;
}

#define US_OPTIONS import_options

static const us_option option_table[] = {
    {"output", "FILE", "Write the recording here", US_TAKE(us_take_text, call.output),
     .letter = 'o', .kinds = US_REQUIRED},
    {"lens", "NUMBERS", "OpenCV's fx,fy,cx,cy,k1 and perhaps k2,p1,p2,k3 (no distortion)",
     US_TAKE(take_lens, lens)},
    {"fps", "N", "Frames a second, if there is no column t", US_TAKE(us_take_float, frame_rate),
     .least = 10, .most = 1000},
    {"level", "FILE", "For a game that is played on one", US_TAKE(us_take_text, level)},
    {US_SHARED(us_rules_option, rules)},
    {0},
};

const us_command us_import_command = {
    .name = "import",
    .argument = "GAME PIXELS",
    .summary = "Make a recording from tracked footage of a real board",
    .details =
        "PIXELS is a CSV with a row a frame: t, and NAME_x and NAME_y for top_left, top_right, "
        "bottom_right,\n"
        "bottom_left, and then ball for marble, or puck, paddle and opponent for hockey. What is "
        "hidden is\n"
        "empty. The player is at the bottom. Give a real table's size in --rules.",
    .options = option_table,
    .size = sizeof(import_options),
    .suggestions = "hockey marble",
    .run = run_import,
};
