#include "cli/commands.h"

#include "lab/formats/settings.h"
#include "lab/jobs/playtest/requirement.h"
#include "runtime/bots/classic/classic.h"
#include "runtime/bots/persona/persona.h"

#include <string.h>

#define ALWAYS (US_WITH(QUIET) | US_WITH(HELP) | US_LEVEL_OPTIONS)
#define PLAYING (US_WITH(CAST) | US_WITH(BOT) | US_WITH(RUNS) | US_WITH(REQUIRE))
#define RECORDINGS                                                                                 \
    (US_LOG_OPTIONS | US_WITH(LEVELS) | US_WITH(RULES) | US_WITH(SAMPLE_TIME) |                    \
     US_WITH(SAMPLE_DISTANCE))
#define STUDY                                                                                      \
    (RECORDINGS | US_WITH(OUTPUT) | US_WITH(STYLES) | US_WITH(FEATURES) | US_WITH(SEED) |          \
     US_WITH(THREADS) | US_WITH(JSON))

static const us_command commands[] = {
    {"playtest", "LEVEL...", "Show how players will fare on levels",
     "Bots play each level, and DIR gets report.html, summary.json and their runs.csv.\n"
     "With --people, the bots are first fitted to the recordings, and the report says how far\n"
     "to trust them. With --cast as well, they are compared without fitting.",
     ALWAYS | STUDY | PLAYING | US_WITH(PEOPLE) | US_WITH(PRIOR), US_WITH(OUTPUT), us_playtest_job},
    {"compare", "OLD NEW", "Show what an edit to a level changes",
     "The same bots play both versions on the same seeds, and DIR gets report.html and\n"
     "summary.json. --require applies to NEW.",
     ALWAYS | PLAYING | US_WITH(RULES) | US_WITH(OUTPUT) | US_WITH(SEED) | US_WITH(THREADS) |
         US_WITH(JSON),
     US_WITH(OUTPUT), us_compare_job},
    {"fit", "RUNS...", "Make a cast of personas from recorded runs",
     "Give the --rules under which the runs were recorded; the cast keeps them.",
     ALWAYS | US_LOG_OPTIONS | US_WITH(CAST_OUTPUT) | US_WITH(LEVELS) | US_WITH(RULES) |
         US_WITH(PRIOR) | US_WITH(SEED) | US_WITH(THREADS) | US_WITH(JSON),
     US_WITH(CAST_OUTPUT) | US_WITH(LEVELS), us_fit_job},
    {"styles", "RUNS...", "Find the styles of play in recorded runs",
     "DIR gets report.html, summary.json, styles.csv (a row a run) and players.csv.\n"
     "Unless told otherwise, runs are sampled at every cell walked.",
     ALWAYS | STUDY | US_WITH(CSV), US_WITH(OUTPUT) | US_WITH(LEVELS), us_styles_job},
    {"level", "FILE", "Print any level as level text, or draw it",
     "Reads level text, Tiled, LDtk, PNG floor plans, ROS maps, OBJ meshes, Moving AI maps and "
     "the\n"
     "maps of Zini's thesis. -o NAME.level.json keeps these options beside the level, for every "
     "command.",
     ALWAYS | US_WORLD_OPTIONS | US_WITH(LEVEL_OUTPUT), 0, us_level_job},
    {"runs", "FILE...", "Print any log as a runs table",
     "Reads CSV of any dialect, JSON Lines, the result files of Zini's thesis, gzip, and folders.\n"
     "With --levels it checks the runs against their levels, and works out which finished.",
     ALWAYS | RECORDINGS, 0, us_runs_job},
    {"route", "LEVEL", "Find shortest routes",
     "Gives the length from the start to each target, unless other routes are asked for.\n"
     "No route cuts the corner of a wall, and doors count as open. --json also gives the points.",
     ALWAYS | US_WITH(SCENARIOS) | US_WITH(FROM) | US_WITH(TO) | US_WITH(ANY_ANGLE) |
         US_WITH(THREADS) | US_WITH(CSV) | US_WITH(JSON),
     0, us_route_job},
};

const us_command *us_find_command(const char *name) {
    for (int i = 0; i < US_COUNT(commands); i++)
        if (strcmp(commands[i].name, name) == 0)
            return &commands[i];
    return NULL;
}

void us_put_overview(us_text *out) {
    us_text_put(out, "Understudy makes stand-ins for players.\n\n"
                     "Usage: understudy COMMAND [ARGUMENTS] [OPTIONS]\n\n");
    for (int i = 0; i < US_COUNT(commands); i++)
        us_text_print(out, "  %-10s%s\n", commands[i].name, commands[i].summary);
    us_text_put(out, "  help      Explain a command, or rules, persona, classic or require\n\n"
                     "Start with: understudy playtest LEVEL -o out\n");
}

/* Such as "-o DIR" or "--levels DIR". Returns its length. */
static int put_option(us_text *out, const us_option *option, bool briefly) {
    size_t before = out->length;
    if (option->letter)
        us_text_print(out, "-%c%s", option->letter, briefly ? "" : ", ");
    if (!option->letter || !briefly)
        us_text_print(out, "--%s", option->name);
    if (option->value)
        us_text_print(out, " %s", option->value);
    return (int)(out->length - before);
}

static void put_options(us_text *out, const char *heading, uint64_t options) {
    us_text_put(out, options ? heading : "");
    for (int i = 0; i < US_OPTION_COUNT; i++)
        if (options >> i & 1) {
            us_text_put(out, "  ");
            int length = put_option(out, &us_options[i], false);
            us_text_print(out, "%*s%s\n", 22 - length, "", us_options[i].help);
        }
}

void us_put_command_help(us_text *out, const us_command *command) {
    us_text_print(out, "Usage: understudy %s %s", command->name, command->argument);
    for (int i = US_OPTION_COUNT - 1; i >= 0; i--)
        if (command->required >> i & 1) {
            us_text_put(out, " ");
            put_option(out, &us_options[i], true);
        }
    us_text_print(out, " [OPTIONS]\n\n%s.\n%s\n\n", command->summary, command->details);
    uint64_t levels = US_LEVEL_OPTIONS, logs = US_LOG_OPTIONS & ~levels;
    put_options(out, "", command->options & ~levels & ~logs);
    put_options(out, "\nReading levels:\n", command->options & levels);
    put_options(out, "\nReading logs:\n", command->options & logs);
}

bool us_put_help(us_text *out, const char *topic) {
    const us_command *command = us_find_command(topic);
    if (command)
        us_put_command_help(out, command);
    else if (strcmp(topic, "rules") == 0)
        us_settings_put_reference(out, us_explore()->rules);
    else if (strcmp(topic, us_classic.name) == 0)
        us_settings_put_reference(out, us_classic.settings);
    else if (strcmp(topic, us_persona_player.name) == 0)
        us_settings_put_reference(out, us_persona_player.settings);
    else if (strcmp(topic, "require") == 0)
        us_put_requirement_help(out);
    else
        return false;
    return true;
}
