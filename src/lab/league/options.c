#include "lab/league/options.h"

#include "lab/command/command.h"
#include "lab/programs/options.h"
#include "lab/shards/options.h"
#include "lab/text/scan.h"
#include <string.h>

static bool take_duration(us_value value, void *member, us_error *error) {
    double total = 0, part;
    const char *at = value.text;
    for (size_t digits; (digits = strspn(at, "0123456789. ")) > 0 &&
                        us_read_number((us_span){at, digits}, &part);) {
        us_span unit = {at + digits, strcspn(at + digits, "0123456789. ")};
        double seconds = us_span_is(unit, "h")                              ? 3600
                         : us_span_is(unit, "m") || us_span_is(unit, "min") ? 60
                                                                            : us_span_is(unit, "s");
        if (seconds == 0)
            break;
        total += part * seconds;
        at = unit.bytes + unit.length;
    }
    *(double *)member = total;
    return (!*at && total > 0 && total < 1e9) ||
           US_FAIL(error, "\"%s\" is not a time such as 8h, 1h30m or 90s", value.text);
}

const us_option us_private_option[] = {
    {"private", "DIR", "For the database, feedback and real names (the output's name and -private)",
     us_take_text, .kinds = US_LOCAL},
    {0},
};

#define US_OPTIONS us_league_options

const us_option us_league_option_table[] = {
    {US_SHARED(us_folder_option, call)},
    {"game", "NAME", "One for two players (soccer)", US_TAKE(us_take_text, game),
     .initial = "soccer", .suggestions = "soccer hockey towers"},
    {"check", NULL, "Only try each bot, or one, and say what is wrong; exit with 3 if anything is",
     US_TAKE(us_take_switch, check)},
    {"schedule", "NAME",
     "round-robin, divisions, ladder or rating (round-robin, if it fits the budget)",
     US_TAKE(us_take_word, schedule), .words = us_schedule_names, .excludes = "check"},
    {"rounds", "N",
     "Meetings of a pair (1), seasons of divisions (2), or pairings by rating (a fifth of all)",
     US_TAKE_WHOLE(rounds, 1, US_MOST_ROUNDS), .excludes = "check"},
    {"budget", "TIME", "Pick a schedule that fits, such as in 8h or 45m, and stop then",
     US_TAKE(take_duration, budget), .excludes = "check"},
    {"dry-run", NULL, "Stop after the estimate", US_TAKE(us_take_switch, dry_run),
     .excludes = "check"},
    {"retry-forfeits", NULL, "Play forfeited matches again, as after installing a language",
     US_TAKE(us_take_switch, retry), .excludes = "check"},
    {"with", "BOT", "Enter a built-in bot or a model too; may be repeated",
     US_TAKE(us_take_another, with), .kinds = US_REPEATED,
     .suggestions = "random chaser tactician minimax", .excludes = "check"},
    {"aliases", "FILE",
     "From now on show these names: a CSV with bot,alias, or none for the real ones (auto)",
     US_TAKE(us_take_text, aliases), .kinds = US_INPUT, .excludes = "check"},
    {US_SHARED(us_private_option, private_folder)},
    {US_SHARED(us_program_options, sandbox)},
    {US_SHARED(us_rules_option, rules)},
    {US_SHARED(us_seed_option, seed)},
    {US_SHARED(us_shard_option, shard)},
    {"threads", "N",
     "Matches at once. With --budget, more can fit a longer schedule, with other results (all "
     "cores)",
     US_TAKE_WHOLE(call.work.threads, 1, US_MOST_THREADS), .kinds = US_LOCAL},
    {US_SHARED(us_format_options, call)},
    {0},
};

void us_league_fill_defaults(void *options) {
    us_program_fill_defaults(&((us_league_options *)options)->sandbox);
}

bool us_league_check_options(const void *given, us_error *error) {
    const us_league_options *options = given;
    const us_call *call = &options->call;
    return (call->output || options->check || options->dry_run ||
            US_FAIL(error, "league needs --output DIR")) &&
           us_option_needs(
               call, "shard", options->schedule == US_ROUND_ROBIN,
               "--schedule round-robin, as the other schedules depend on earlier results", error) &&
           us_option_needs(
               call, "shard", options->budget == 0,
               "a fixed schedule, and --budget makes it depend on the clock and on earlier results",
               error);
}
