#include "cli/options.h"

#include "lab/jobs/playtest/requirement.h"
#include "lab/parallel/machine.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_RUNS = 200, MOST_RUNS = 100000000, MOST_THREADS = 1024 };

const us_option us_options[US_OPTION_COUNT] = {
    [US_OPTION_OUTPUT] = {"output", 'o', "DIR", "Write the results in this folder"},
    [US_OPTION_PEOPLE] = {"people", 0, "RUNS",
                          "Recorded runs, a file or a folder; may be repeated"},
    [US_OPTION_LEVELS] = {"levels", 0, "DIR", "Find here the levels that recordings name"},
    [US_OPTION_RULES] = {"rules", 0, "FILE",
                         "The game's rules, as JSON; see \"understudy help rules\""},
    [US_OPTION_CAST_OUTPUT] = {"output", 'o', "FILE", "Write the cast here"},
    [US_OPTION_CAST] = {"cast", 0, "FILE",
                        "The personas that play, and their rules (the built-in cast)"},
    [US_OPTION_PRIOR] = {"prior", 0, "FILE|none",
                         "The cast that a fit leans on when runs are few (the built-in one)"},
    [US_OPTION_BOT] =
        {"bot", 0, "NAME",
         "persona or classic, then perhaps :KEY=VALUE,...; see \"understudy help NAME\""},
    [US_OPTION_REQUIRE] =
        {"require", 0, "CHECK",
         "Exit with 3 unless, say, 'finished>=0.9'; see \"understudy help require\""},
    [US_OPTION_RUNS] = {"runs", 0, "N", "Bot runs on each level (200)"},
    [US_OPTION_STYLES] = {"styles", 0, "N", "The number of styles (the knee of WSS and BSS)"},
    [US_OPTION_FEATURES] = {"features", 0, "SET",
                            "The measures to group by: full, partial or custom_a (full)"},
    [US_OPTION_SAMPLE_TIME] = {"sample-time", 0, "S", "Sample runs afresh every S seconds"},
    [US_OPTION_SAMPLE_DISTANCE] = {"sample-distance", 0, "D",
                                   "Sample runs afresh every D cells walked"},
    [US_OPTION_SCENARIOS] = {"scenarios", 0, "FILE", "The routes of a Moving AI scenario file"},
    [US_OPTION_FROM] = {"from", 0, "X,Y", "One route, from this cell"},
    [US_OPTION_TO] = {"to", 0, "X,Y", "to this one"},
    [US_OPTION_ANY_ANGLE] = {"any-angle", 0, NULL, "Theta*, in place of A* over eight neighbours"},
    [US_OPTION_LEVEL_OUTPUT] =
        {"output", 'o', "FILE",
         "Write a preview (.svg), the choices (NAME.level.json) or the text (.txt)"},
    [US_OPTION_LEVEL] = {"level", 0, "NAME",
                         "The level within an LDtk project; that of logs which name none"},
    [US_OPTION_WALLS] = {"walls", 0, "WHAT",
                         "LAYER, LAYER:5,9-12, property:NAME, class:NAME, terrain:NAME or shapes"},
    [US_OPTION_FLOOR] = {"floor", 0, "WHAT",
                         "The same, for where players can walk; the rest is wall"},
    [US_OPTION_BRIDGES] = {"bridges", 0, "WHAT", "The same, for floor that lies over the walls"},
    [US_OPTION_OBJECT] =
        {"object", 0, "NAME=ROLE",
         "Such objects are a start, target, exit, key, door, pickup, wall or none"},
    [US_OPTION_START] = {"start", 0, "X,Y", "Start in this cell"},
    [US_OPTION_TARGET] = {"target", 0, "X,Y", "Add a target in this cell; may be repeated"},
    [US_OPTION_CELL_SIZE] =
        {"cell-size", 0, "SIZE",
         "The file's pixels, metres or units to a cell (a tile, a pixel, a unit)"},
    [US_OPTION_THRESHOLD] = {"threshold", 0, "N",
                             "In a picture, darker than this out of 255 is wall (128)"},
    [US_OPTION_START_COLOUR] = {"start-colour", 0, "RGB",
                                "Marks the start in a picture: 00ff00, say, or none (any green)"},
    [US_OPTION_TARGET_COLOUR] = {"target-colour", 0, "RGB", "Marks targets in a picture (any red)"},
    [US_OPTION_HEIGHTS] = {"heights", 0, "LOW,HIGH", "The floor of a mesh to take"},
    [US_OPTION_UP] = {"up", 0, "y|z", "The axis that is height, in a mesh and in logs"},
    [US_OPTION_ORIGIN] = {"origin", 0, "X,Y",
                          "In the logs' world, the level's corner at which both are least"},
    [US_OPTION_SCALE] = {"scale", 0, "SIZE", "The logs' units to a cell"},
    [US_OPTION_FLIP] = {"flip", 0, "AXES",
                        "x, y, xy or none: those that grow to the left, or up the level"},
    [US_OPTION_UNITS] = {"units", 0, "cells|world",
                         "What positions in logs are in (whichever fits the floor)"},
    [US_OPTION_COLUMNS] = {"columns", 0, "LIST",
                           "Which column is what, by name or number: t=stamp,x=4,player=who"},
    [US_OPTION_TIME_UNIT] =
        {"time-unit", 0, "UNIT",
         "s, ms, us, ns, min, or frames as in 60fps (as the header or the times show)"},
    [US_OPTION_SEED] = {"seed", 0, "N", "The same seed gives the same results (1)"},
    [US_OPTION_THREADS] = {"threads", 0, "N",
                           "Changes the speed and never the results (all cores)"},
    [US_OPTION_CSV] = {"csv", 0, NULL, "Print the results as CSV"},
    [US_OPTION_JSON] = {"json", 0, NULL, "Print the results as JSON"},
    [US_OPTION_QUIET] = {"quiet", 'q', NULL, "No progress, warnings or closing words"},
    [US_OPTION_HELP] = {"help", 'h', NULL, "Show this help"},
};

us_request us_default_request(void) {
    return (us_request){.runs = DEFAULT_RUNS,
                        .study.seed = 1,
                        .results = stdout,
                        .work.threads = US_MIN(us_machine_cores(), MOST_THREADS)};
}

static bool read_count(const char *text, int most, int *count, us_error *error) {
    double value;
    if (!us_read_number(us_span_of(text), &value) || value != floor(value) || value < 1 ||
        value > most)
        return US_FAIL(error, "\"%s\" is not a whole number from 1 to %d", text, most);
    *count = (int)value;
    return true;
}

/* Up to 2^63 - 1, the largest that summary.json can hold exactly. */
static bool read_seed(const char *text, uint64_t *seed, us_error *error) {
    errno = 0;
    *seed = strtoll(text, NULL, 10);
    if (errno || text[strspn(text, "0123456789")] != '\0')
        return US_FAIL(error, "\"%s\" is not a whole number from 0 to %lld", text,
                       (long long)INT64_MAX);
    return true;
}

static bool read_cell(const char *text, us_cell *cell, us_error *error) {
    us_span rest = us_span_of(text);
    double x, y;
    if (!us_read_number(us_span_take(&rest, ','), &x) || !us_read_number(rest, &y) ||
        fabs(x) > 1e9 || fabs(y) > 1e9)
        return US_FAIL(error, "\"%s\" is not a column and a row, such as 3,12", text);
    *cell = (us_cell){us_floor(x), us_floor(y)};
    return true;
}

static bool read_features(const char *text, us_feature_set *set, us_error *error) {
    for (int i = 0; us_feature_set_names[i]; i++)
        if (us_span_is(us_span_of(text), us_feature_set_names[i])) {
            *set = i;
            return true;
        }
    return US_FAIL(error, "\"%s\" is none of full, partial and custom_a", text);
}

static bool apply_value(us_option_id option, const char *value, us_request *request,
                        us_error *error) {
    const char **texts[US_OPTION_COUNT] = {
        [US_OPTION_OUTPUT] = &request->output,      [US_OPTION_LEVELS] = &request->levels,
        [US_OPTION_RULES] = &request->rules,        [US_OPTION_BOT] = &request->bot,
        [US_OPTION_CAST_OUTPUT] = &request->output, [US_OPTION_CAST] = &request->cast,
        [US_OPTION_PRIOR] = &request->prior,        [US_OPTION_LEVEL_OUTPUT] = &request->output,
        [US_OPTION_SCENARIOS] = &request->scenarios};
    us_sampling *sampling = &request->study.sampling;
    if ((US_LEVEL_OPTIONS | US_WORLD_OPTIONS) >> option & 1) {
        us_choice_flag flag = {us_options[option].name, value};
        request->choices.items[request->choices.count++] = flag;
        return us_choice_check(flag, error);
    }
    switch (option) {
    case US_OPTION_COLUMNS:
        return us_columns_check(request->log.columns = value, error);
    case US_OPTION_TIME_UNIT:
        return (request->log.units_a_second = us_units_a_second(value)) > 0 ||
               US_FAIL(error, "\"%s\" is none of s, ms, us, ns, min and such as 60fps", value);
    case US_OPTION_UNITS:
        request->units = strcmp(value, "cells") == 0 ? US_UNITS_CELLS : US_UNITS_WORLD;
        return us_is_among(value, "cells world") ||
               US_FAIL(error, "\"%s\" is neither cells nor world", value);
    case US_OPTION_PEOPLE:
        request->people.items[request->people.count++] = value;
        return true;
    case US_OPTION_REQUIRE:
        request->requirements.items[request->requirements.count++] = value;
        return us_requirement_parse(value, NULL, &(us_requirement){0}, error);
    case US_OPTION_RUNS:
        return read_count(value, MOST_RUNS, &request->runs, error);
    case US_OPTION_STYLES:
        return read_count(value, US_MOST_STYLES, &request->study.styles, error);
    case US_OPTION_THREADS:
        return read_count(value, MOST_THREADS, &request->work.threads, error);
    case US_OPTION_SEED:
        return read_seed(value, &request->study.seed, error);
    case US_OPTION_FEATURES:
        return read_features(value, &request->study.features, error);
    case US_OPTION_SAMPLE_TIME:
    case US_OPTION_SAMPLE_DISTANCE:
        sampling->by = option == US_OPTION_SAMPLE_TIME ? US_BY_TIME : US_BY_DISTANCE;
        return (us_read_number(us_span_of(value), &sampling->every) && sampling->every > 0) ||
               US_FAIL(error, "\"%s\" is not a number above 0", value);
    case US_OPTION_FROM:
    case US_OPTION_TO:
        request->between_cells = true;
        return read_cell(value, option == US_OPTION_FROM ? &request->from : &request->to, error);
    default:
        *texts[option] = value;
        return true;
    }
}

bool us_option_apply(us_option_id option, const char *value, us_request *request, us_error *error) {
    if (us_options[option].value) {
        bool ok = *value ? apply_value(option, value, request, error)
                         : US_FAIL(error, "the value is empty");
        return ok || US_FAIL_AT(error, "--%s", us_options[option].name);
    }
    request->any_angle |= option == US_OPTION_ANY_ANGLE;
    request->quiet |= option == US_OPTION_QUIET;
    if (option == US_OPTION_CSV || option == US_OPTION_JSON)
        request->format = option == US_OPTION_CSV ? US_AS_CSV : US_AS_JSON;
    return true;
}

bool us_options_agree(uint64_t given, us_error *error) {
    static const struct {
        us_option_id option, other;
        bool together;
    } pairs[] = {{US_OPTION_CSV, US_OPTION_JSON, false},
                 {US_OPTION_SAMPLE_TIME, US_OPTION_SAMPLE_DISTANCE, false},
                 {US_OPTION_SCENARIOS, US_OPTION_FROM, false},
                 {US_OPTION_CAST, US_OPTION_PRIOR, false},
                 {US_OPTION_FROM, US_OPTION_TO, true},
                 {US_OPTION_TO, US_OPTION_FROM, true}};
    for (int i = 0; i < US_COUNT(pairs); i++)
        if (given >> pairs[i].option & 1 && (given >> pairs[i].other & 1) != pairs[i].together)
            return US_FAIL(error, "--%s %s --%s", us_options[pairs[i].option].name,
                           pairs[i].together ? "needs" : "cannot go with",
                           us_options[pairs[i].other].name);
    return true;
}
