/* understudy studio: a page that plays a level again whenever its file changes. */
#include "lab/command/command.h"
#include "lab/dataset/options.h"
#include "lab/studio/server/server.h"

static bool run_studio(const void *options, us_error *error) {
    return us_serve_studio(options, error);
}

#define US_OPTIONS us_studio_options
static const us_option option_table[] = {
    {"port", "N", "Listen on this port of 127.0.0.1 (any that is free)",
     US_TAKE_WHOLE(port, 0, 65535)},
    {"open", NULL, "On Windows, also open the link in the browser", US_TAKE(us_take_switch, open)},
    {"level", "NAME", "The level to begin with, of an LDtk project or a WAD",
     US_TAKE(us_take_text, level)},
    {US_SHARED(us_cast_option, playtest.input)},
    {"runs", "N", "Bot runs on each version of the level (200)",
     US_TAKE_WHOLE(playtest.runs, 1, 5000), .initial = "200"},
    {US_SHARED(us_seed_option, playtest.seed)},
    {US_SHARED(us_threads_option, playtest.call)},
    {0},
};

const us_command us_studio_command = {
    .name = "studio",
    .argument = "LEVEL",
    .summary = "Open a page that plays a level again whenever its file changes",
    .details = "Prints a link. There you place the start and targets, watch the bots, and try "
               "edits. What\n"
               "you choose is kept in NAME.level.json, and the level's own file is never written.",
    .options = option_table,
    .size = sizeof(us_studio_options),
    .drops_warnings = true,
    .run = run_studio,
};
