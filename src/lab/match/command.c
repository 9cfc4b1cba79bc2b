/* understudy match: bots play a game many times. */
#include "lab/command/command.h"
#include "lab/command/results.h"
#include "lab/logs/table.h"
#include "lab/match/match.h"
#include "lab/match/setup.h"
#include "lab/maths/statistics.h"
#include "lab/page/page.h"
#include "lab/page/plots/scatter_plot.h"
#include "lab/page/words.h"
#include "lab/platform/loop.h"
#include "lab/platform/machine.h"
#include "lab/programs/entrant.h"
#include "lab/programs/options.h"
#include "lab/programs/submission.h"
#include "runtime/base/random.h"
#include "runtime/match/roster.h"

#include <string.h>

typedef struct match_options {
    us_call call;
    const char *players, *level, *rules;
    int games;
    uint64_t seed;
    us_sandbox_choices sandbox;
} match_options;

enum { RECORDINGS_FILE = US_TABLE_FILE + 1, ERRORS_FILE, DRAWN = 2, SHARES_PLOTTED = 1000 };

typedef struct played {
    us_bout bout;
    us_text recording;
} played;

typedef struct series {
    const match_options *options;
    json_t *scene;
    int count;
    us_span players[2];
    us_entrant entrants[2]; /* Those without a path are built in. */
    us_sandbox sandbox;
    bool programs;
    bool swapped; /* The first player has the second seat. */
    bool learning;
    played *slots;
    us_results results;
    int wins[DRAWN + 1], forfeits[2], turns[2], missed[2];
    double seconds, scores[2];
    us_point shares[SHARES_PLOTTED];
    us_pool pool;
} series;

/* A comma also parts a bot's settings, as in "quick:speed=2,caution=0,hard". */
static bool name_players(series *s, int seats, us_error *error) {
    const char *game = s->options->call.arguments.items[0];
    for (us_span rest = us_span_of(s->options->players ? s->options->players : "");
         rest.length > 0;) {
        us_span part = us_span_take(&rest, ',');
        if (s->count > 0 && memchr(part.bytes, '=', part.length) &&
            !memchr(part.bytes, ':', part.length))
            s->players[US_MIN(s->count, 2) - 1].length += part.length + 1;
        else if (s->count++ < 2)
            s->players[s->count - 1] = part;
    }
    for (; !s->options->players && s->count < seats; s->count++)
        s->players[s->count] = us_span_of(us_usual_bot(game, s->count));
    return s->count == seats || US_FAIL(error, "--players: %s takes %s, not %d", game,
                                        us_counted(seats, "player").text, s->count);
}

/* A built-in bot's name is taken before a folder's. */
static bool find_program(series *s, int player, us_error *error) {
    const char *path =
        us_pool_string(&s->pool, s->players[player].bytes, s->players[player].length, error);
    bool built_in = false;
    for (const us_bot_entry *bot = us_bot_entries; path && bot->game; bot++)
        built_in |=
            !strcmp(bot->game, s->options->call.arguments.items[0]) && !strcmp(bot->name, path);
    if (path && !built_in && us_is_submission(path)) {
        s->entrants[player].path = path;
        s->programs = true;
    }
    return path != NULL;
}

static bool seat_player(series *s, int player, int seat, us_error *error) {
    const char *path = s->entrants[player].path, *name;
    return path ? (name = us_submission_name(path, &s->pool, error)) &&
                      us_scene_seat_program(s->scene, seat, name, error)
                : us_scene_seat(s->scene, seat, s->players[player], "", error);
}

static bool seat_players(series *s, us_error *error) {
    for (int i = 0; i < s->count; i++)
        if (!find_program(s, i, error))
            return false;
    s->swapped = s->count == 2 && !(seat_player(s, 0, 0, NULL) && seat_player(s, 1, 1, NULL)) &&
                 seat_player(s, 0, 1, NULL) && seat_player(s, 1, 0, NULL);
    for (int i = 0; i < s->count; i++)
        if (!seat_player(s, i, i ^ s->swapped, error))
            return US_FAIL_AT(error, "--players");
    return true;
}

static bool prepare_programs(series *s, us_error *error) {
    const us_work *work = &s->options->call.work;
    return !s->programs ||
           (us_sandbox_open(&s->sandbox, &s->options->sandbox, (us_paths){0}, work, error) &&
            us_entrants_prepare(s->entrants, s->count, &s->sandbox, error) &&
            us_entrant_require(&s->entrants[0], work, error) &&
            us_entrant_require(&s->entrants[1], work, error));
}

static bool set_scene(series *s, us_error *error) {
    const char *game = s->options->call.arguments.items[0];
    return (s->scene = us_stage(game, s->options->level, s->options->rules, &s->options->call.work,
                                error)) &&
           name_players(s, us_game_called(game, NULL)->seats, error) && seat_players(s, error);
}

/* Few enough bits for any JSON reader or spreadsheet. */
static json_int_t seed_of(const series *s, size_t index) {
    return (json_int_t)(us_seed_for(s->options->seed, index) >> 16);
}

static bool play(void *context, size_t index, int slot, us_error *error) {
    series *s = context;
    played *game = &s->slots[slot];
    us_bout_plan plan = {.scene = s->scene,
                         .seed = seed_of(s, index),
                         .sandbox = &s->sandbox,
                         .recorded = s->options->call.output != NULL};
    for (int i = 0; i < s->count; i++)
        plan.folders[i ^ s->swapped] = s->entrants[i].folder;
    us_bout_free(&game->bout);
    if (!us_bout_play(&game->bout, &plan, error))
        return false;
    if (s->learning)
        us_scene_teach(s->scene, game->bout.learnt);
    /* A bot's run has no dash in the name between its prefix and its number. */
    const char *name = us_scene_bot(s->scene, 0), *bot = !strchr(name, '-') ? name
                                                         : plan.folders[0]  ? "program"
                                                                            : "imitator";
    us_text_clear(&game->recording);
    if (plan.recorded)
        us_json_write(
            &game->recording,
            us_json_with(us_json_with(game->bout.recording, "run", json_sprintf("%zu", index + 1)),
                         "player", json_sprintf(US_BOT_PREFIX "%s-%zu", bot, index + 1)),
            false);
    game->bout.recording = NULL;
    return true;
}

/* Only a program's first forfeit is shown at once. */
static bool note_conduct(series *s, size_t index, int player, const us_conduct *conduct,
                         us_error *error) {
    const char *name = s->entrants[player].path;
    s->turns[player] += conduct->turns;
    s->missed[player] += conduct->missed;
    if (conduct->fault && s->forfeits[player]++ == 0) {
        us_warn(&s->options->call.work, "%s forfeits game %zu: %s", name, index + 1,
                conduct->reason.message);
        us_warn_of_output(&s->options->call.work, name, &conduct->errors);
    }
    if (!s->options->call.output || (!conduct->fault && conduct->errors.length == 0))
        return true;
    us_text text = {0};
    us_text_print(&text, "== Game %zu, %s%s", index + 1, name,
                  conduct->fault ? ", forfeited: " : "");
    us_text_put_printable(&text, conduct->reason.message);
    us_text_print(&text, "\n%s", us_text_string(&conduct->errors));
    bool ok = us_output_write(&s->results.output, ERRORS_FILE, &text, error);
    us_text_free(&text);
    return ok;
}

static bool count_game(void *context, size_t index, int slot, us_error *error) {
    series *s = context;
    const us_bout *game = &s->slots[slot].bout;
    us_text *table = &s->results.files[US_TABLE_FILE];
    for (int i = 0; i < s->count; i++)
        if (!note_conduct(s, index, i, &game->conduct[i ^ s->swapped], error))
            return false;
    int winner = s->count == 1 ? (game->status == US_FINISHED ? 0 : 1)
                 : us_bout_outcome(game, s->swapped) == US_WIN  ? 0
                 : us_bout_outcome(game, !s->swapped) == US_WIN ? 1
                                                                : DRAWN;
    s->wins[winner]++;
    s->seconds += game->seconds;
    for (int i = 0; i < s->count; i++)
        s->scores[i] += game->scores[i ^ s->swapped];
    s->shares[index * SHARES_PLOTTED / US_MAX(s->options->games, SHARES_PLOTTED)] =
        (us_point){(double)index + 1, s->wins[0] / ((double)index + 1)};
    us_text_print(table, "%zu,%lld,%s", index + 1, (long long)seed_of(s, index),
                  winner == 0     ? "a"
                  : s->count == 1 ? ""
                  : winner == 1   ? "b"
                                  : "draw");
    us_put_figure_cell(table, game->scores[s->swapped]);
    us_put_figure_cell(table, s->count > 1 ? game->scores[!s->swapped] : NAN);
    us_text_put(table, ",");
    us_text_number(table, game->seconds, 3);
    us_text_put(table, "\n");
    return !s->options->call.output ||
           us_output_write(&s->results.output, RECORDINGS_FILE, &s->slots[slot].recording, error);
}

/* A bot that learns takes each game into the next, so they are played in turn. */
static bool play_all(series *s, us_error *error) {
    us_work work = s->options->call.work;
    us_setup setup;
    us_rerun rerun = {0};
    bool ok = us_scene_setup(s->scene, &setup, error) && us_rerun_start(&rerun, &setup, 0, error);
    for (int seat = 0; ok && seat < s->count; seat++)
        s->learning |= us_game_loop_save(&rerun.game_loop, seat, NULL, 0) > 0;
    us_rerun_free(&rerun);
    us_setup_free(&setup);
    work.threads = s->learning   ? 1
                   : s->programs ? US_MIN(work.threads, us_machine_cores())
                                 : work.threads;
    us_text_put(&s->results.files[US_TABLE_FILE], "game,seed,winner,score_a,score_b,seconds\n");
    ok = ok && (s->slots = US_NEW(&s->pool, played, us_loop_slots(&work), error)) &&
         us_loop_run(&work, &(us_loop){"Playing", s->options->games, s, play, count_game}, error);
    for (int slot = 0; s->slots && slot < us_loop_slots(&work); slot++) {
        us_bout_free(&s->slots[slot].bout);
        us_text_free(&s->slots[slot].recording);
    }
    return ok;
}

static void conclude(series *s) {
    int games = s->options->games;
    json_t *players = json_array();
    for (int i = 0; i < s->count; i++) {
        us_interval interval = us_share_interval(s->wins[i], games);
        us_results_answer(
            &s->results, "%.*s %s %d of %s: %s (95%% interval %s).", US_QUOTED(s->players[i]),
            s->count > 1 ? "won" : "finished", s->wins[i], us_counted(games, "game").text,
            us_percent(s->wins[i] / (double)games).text, us_percent_range(interval).text);
        if (s->forfeits[i] > 0 || s->missed[i] > 0)
            us_results_answer(&s->results, "It forfeited %s, and missed %d of %s.",
                              us_counted(s->forfeits[i], "game").text, s->missed[i],
                              us_counted(s->turns[i], "turn").text);
        players =
            us_json_push(players, json_pack("{ss% si si si}", "name", s->players[i].bytes,
                                            s->players[i].length, "wins", s->wins[i], "forfeits",
                                            s->forfeits[i], "missed_turns", s->missed[i]));
    }
    if (s->wins[DRAWN] > 0)
        us_results_answer(&s->results, "%s drawn.", us_counted(s->wins[DRAWN], "game").text);
    if (s->count > 1)
        us_results_answer(&s->results, "The mean score was %.1f to %.1f.", s->scores[0] / games,
                          s->scores[1] / games);
    us_results_answer(&s->results, "On the game's own clock, one lasted %s on average.",
                      us_duration(s->seconds / games).text);
    us_results_summarise(&s->results,
                         json_pack("{ss si so si so}", "game", s->options->call.arguments.items[0],
                                   "games", games, "players", players, "draws", s->wins[DRAWN],
                                   "mean_seconds", us_json_number(s->seconds / games)));
    us_text *out = us_results_begin_report(
        &s->results, "Match", s->options->call.arguments.items[0],
        "Every player here is a bot, and none is a person",
        "To watch the first game: understudy replay recordings.jsonl --run 1 -o game.html");
    us_markup(out, "<section><div class=\"plots two\">");
    us_scatter_plot(
        out, &(us_scatter){
                 "The first player's share so far", "Games", "Share won",
                 (us_series[]){{NULL, NULL, US_MARK_DOT, (us_point[]){{0, 0}, {0, 1}}, 2, NULL, 0},
                               {NULL, US_BOTS_COLOUR, games > 1 ? US_MARK_LINE : US_MARK_DOT,
                                s->shares, US_MIN(games, SHARES_PLOTTED), NULL, 0}},
                 2, NAN, true});
    us_markup(out, "</div></section>\n");
    us_page_end(out);
}

static bool run_match(const void *given, us_error *error) {
    const match_options *options = given;
    series s = {.options = options};
    const char *inputs[] = {options->rules ? options->rules : "",
                            options->level ? options->level : ""};
    bool ok = set_scene(&s, error) &&
              us_results_open(&s.results, &options->call,
                              (const char *const[]){"games.csv", "recordings.jsonl", "errors.txt"},
                              2 + s.programs, (us_paths){inputs, 2}, error) &&
              prepare_programs(&s, error) && play_all(&s, error);
    if (ok)
        conclude(&s);
    ok = ok && us_results_deliver_words(&s.results, error);
    us_results_close(&s.results);
    us_entrants_free(s.entrants, 2);
    us_sandbox_close(&s.sandbox);
    json_decref(s.scene);
    us_pool_free(&s.pool);
    return ok;
}

static void fill_defaults(void *options) {
    us_program_fill_defaults(&((match_options *)options)->sandbox);
}

#define US_OPTIONS match_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call)},
    {"players", "A,B", "Folders, zips, models, or NAME:KEY=VALUE,... from \"understudy help GAME\"",
     US_TAKE(us_take_text, players)},
    {"games", "N", "How many they play (20)", US_TAKE_WHOLE(games, 1, 10000000), .initial = "20"},
    {US_SHARED(us_program_options, sandbox)},
    {"level", "FILE", "For a game that is played on one", US_TAKE(us_take_text, level)},
    {US_SHARED(us_rules_option, rules)},
    {US_SHARED(us_seed_option, seed)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {0},
};

const us_command us_match_command = {
    .name = "match",
    .argument = "GAME",
    .summary = "Have bots play a game many times",
    .details =
        "GAME is soccer, hockey, marble, towers or explore. Prints who won or, with --csv, a row "
        "a\n"
        "game. With -o, DIR gets that as games.csv, with recordings.jsonl, report.html and\n"
        "summary.json. A bot that adapts takes each game into the next. A folder or a zip is a\n"
        "program, which runs in a sandbox; its standard error goes to DIR/errors.txt.",
    .options = option_table,
    .size = sizeof(match_options),
    .fill_defaults = fill_defaults,
    .drops_warnings = true,
    .run = run_match,
};
