/* understudy director: a line of JSON in, a line out. */
#include "lab/command/command.h"
#include "lab/rating/director/protocol.h"
#include "runtime/rating/settings.h"

#include <math.h>

typedef struct director_options {
    us_call call;
    const char *difficulties, *state;
    double dial[2]; /* Equal if there is none. */
    us_director_settings settings;
} director_options;

static bool run_director(const void *given, us_error *error) {
    const director_options *options = given;
    us_director_session d = {.names = json_array(),
                             .listed = options->difficulties,
                             .dial = {options->dial[0], options->dial[1]}};
    us_text scale = {0};
    for (us_span rest = us_span_of(options->difficulties ? options->difficulties : "");
         rest.length > 0;) {
        us_span name = us_span_trimmed(us_span_take(&rest, ','));
        us_text_print(&scale, "%s%.*s", scale.length ? "," : "--difficulties ", (int)name.length,
                      name.bytes);
        d.names = us_json_push(d.names, json_stringn(name.bytes, name.length));
    }
    if (scale.length == 0)
        us_text_print(&scale, "--dial %.15g,%.15g", options->dial[0], options->dial[1]);
    us_director_settings settings = options->settings;
    us_text_print(&scale, " --method %s", us_director_names[settings.method]);
    settings.difficulties = (int)json_array_size(d.names);
    bool ok =
        (d.names || US_NO_MEMORY(error)) &&
        us_named_director_open(&d.named, settings, us_text_string(&scale), options->state, error) &&
        us_director_serve(&d, options->call.results, &options->call.work, error);
    us_named_director_close(&d.named);

    us_text_free(&scale);
    json_decref(d.names);
    return ok;
}

static bool take_names(us_value value, void *member, us_error *error) {
    int count = 0;
    for (us_span rest = us_span_of(value.text); rest.length > 0;) {
        us_span name = us_span_trimmed(us_span_take(&rest, ','));
        if (name.length == 0 || !us_is_utf8(name) || ++count > value.option->most)
            return US_FAIL(error, "give up to %.0f names in UTF-8, with one comma between each two",
                           value.option->most);
        for (us_span later = rest; later.length > 0;)
            if (us_span_equals(name, us_span_trimmed(us_span_take(&later, ','))))
                return US_FAIL(error, "\"%.*s\" is there twice", US_QUOTED(name));
    }
    return us_take_text(value, member, error);
}

static bool take_dial(us_value value, void *member, us_error *error) {
    double *ends = member;
    return (us_read_numbers(us_span_of(value.text), ends, 2) == 2 && ends[0] != ends[1] &&
            isfinite(ends[1] - ends[0])) ||
           US_FAIL(error, "\"%s\" is not two different numbers, such as 0.5,2", value.text);
}

static void fill_defaults(void *options) {
    ((director_options *)options)->settings = us_director_defaults();
}

static bool check_options(const void *given, us_error *error) {
    const director_options *options = given;
    const us_call *call = &options->call;
    bool probit = options->settings.method == US_DIRECTOR_PROBIT;
    return (options->difficulties || us_call_has(call, "dial") ||
            US_FAIL(error, "director needs --difficulties A,B,C or --dial MIN,MAX")) &&
           us_option_needs(call, "dial", probit,
                           "--method probit, as Boriero's methods have no dial", error) &&
           us_option_needs(call, "win-rate", probit || options->settings.win_rate == 0.5f,
                           "--method probit, as Boriero's methods aim only at even games", error);
}

#define US_OPTIONS director_options

static const us_option option_table[] = {
    {"difficulties", "A,B,C", "Their names, from the easiest", US_TAKE(take_names, difficulties),
     .most = 1000},
    {"dial", "MIN,MAX", "Or any number, from the easiest setting to the hardest",
     US_TAKE(take_dial, dial), .excludes = "difficulties"},
    {"win-rate", "P", "The player's, to aim at; a draw counts half (0.5)",
     US_TAKE(us_take_float, settings.win_rate), .least = 0.01, .most = 0.99},
    {"method", "NAME", "probit, or Boriero's classic, classic-ordered or classic-plain (probit)",
     US_TAKE(us_take_word, settings.method), .words = us_director_names},
    {"state", "FILE", "Keep what it learns here, and carry on from it",
     US_TAKE(us_take_text, state)},
    {0},
};

const us_command us_director_command = {
    .name = "director",
    .argument = "",
    .summary = "Choose each player's difficulty, a line of JSON at a time",
    .details =
        "Reads standard input. Each line gets one back, with the difficulty to play next and the "
        "odds.\n\n"
        "  {\"player\":\"p1\"}                                      asks\n"
        "  {\"player\":\"p1\",\"difficulty\":\"easy\",\"outcome\":\"win\"}  reports the player's "
        "win, "
        "draw or loss",
    .options = option_table,
    .size = sizeof(director_options),
    .fill_defaults = fill_defaults,
    .check = check_options,
    .drops_warnings = true,
    .run = run_director,
};
