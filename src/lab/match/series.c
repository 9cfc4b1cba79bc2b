#include "lab/match/series.h"

#include "lab/logs/table.h"
#include "lab/match/match.h"
#include "lab/platform/loop.h"
#include "lab/platform/machine.h"
#include "runtime/base/random.h"

#include <string.h>

enum { RECORDINGS_FILE = US_TABLE_FILE + 1, ERRORS_FILE };
const char *const us_match_series_files[3] = {"games.csv", "recordings.jsonl", "errors.txt"};

typedef struct played {
    us_match_result result;
    us_text recording;
} played;

typedef struct runner {
    us_match_series *series;
    us_seating *seating;
    us_results *results;
    bool learning;
    played *slots;
} runner;

/* Few enough bits for any JSON reader or spreadsheet. */
static json_int_t seed_of(const runner *s, size_t index) {
    return (json_int_t)(us_seed_for(s->series->seed, index) >> 16);
}

static bool play(void *context, size_t index, int slot, us_error *error) {
    runner *s = context;
    played *game = &s->slots[slot];
    us_match_spec plan = {.scene = s->seating->scene,
                          .seed = seed_of(s, index),
                          .sandbox = &s->seating->sandbox,
                          .recorded = s->results->call->output != NULL};
    for (int i = 0; i < s->seating->count; i++)
        plan.folders[i ^ s->seating->swapped] = s->seating->externals[i].folder;
    us_match_result_free(&game->result);
    if (!us_play_match(&game->result, &plan, error))
        return false;
    if (s->learning)
        us_scene_teach(s->seating->scene, game->result.learnt);
    /* A bot's run has no dash in the name between its prefix and its number. */
    const char *name = us_scene_bot(s->seating->scene, 0), *bot = !strchr(name, '-') ? name
                                                                  : plan.folders[0]  ? "program"
                                                                                     : "imitator";
    us_text_clear(&game->recording);
    if (plan.recorded)
        us_json_write(&game->recording,
                      us_json_with(us_json_with(game->result.recording, "run",
                                                json_sprintf("%d", (int)index + 1)),
                                   "player",
                                   json_sprintf(US_BOT_PREFIX "%s-%d", bot, (int)index + 1)),
                      false);
    game->result.recording = NULL;
    return true;
}

/* Only a program's first forfeit is shown at once. */
static bool note_conduct(runner *s, size_t index, int player, const us_conduct *conduct,
                         us_error *error) {
    const char *name = s->seating->externals[player].path;
    s->series->turns[player] += conduct->turns;
    s->series->missed[player] += conduct->missed;
    if (conduct->fault && s->series->forfeits[player]++ == 0) {
        us_warn(&s->results->call->work, "%s forfeits game %zu: %s", name, index + 1,
                conduct->reason.message);
        us_warn_of_output(&s->results->call->work, name, &conduct->errors);
    }
    if (!s->results->call->output || (!conduct->fault && conduct->errors.length == 0))
        return true;
    us_text text = {0};
    us_text_print(&text, "== Game %zu, %s%s", index + 1, name,
                  conduct->fault ? ", forfeited: " : "");
    us_text_put_printable(&text, conduct->reason.message);
    us_text_print(&text, "\n%s", us_text_string(&conduct->errors));
    bool ok = us_output_write(&s->results->output, ERRORS_FILE, &text, error);
    us_text_free(&text);
    return ok;
}

static int winner_of(const us_seating *seating, const us_match_result *game) {
    if (seating->count == 1)
        return game->status == US_FINISHED ? 0 : 1;
    return us_match_outcome(game, seating->swapped) == US_WIN    ? 0
           : us_match_outcome(game, !seating->swapped) == US_WIN ? 1
                                                                 : US_DRAWN;
}

static void put_row(const runner *s, size_t index, const us_match_result *game, int winner) {
    us_text *table = &s->results->files[US_TABLE_FILE];
    us_text_print(table, "%zu,%lld,%s", index + 1, (long long)seed_of(s, index),
                  winner == 0              ? "a"
                  : s->seating->count == 1 ? ""
                  : winner == 1            ? "b"
                                           : "draw");
    us_put_figure_cell(table, game->scores[s->seating->swapped]);
    us_put_figure_cell(table, s->seating->count > 1 ? game->scores[!s->seating->swapped] : NAN);
    us_text_put(table, ",");
    us_text_number(table, game->seconds, 3);
    us_text_put(table, "\n");
}

static bool count_game(void *context, size_t index, int slot, us_error *error) {
    runner *s = context;
    const us_match_result *game = &s->slots[slot].result;
    for (int i = 0; i < s->seating->count; i++)
        if (!note_conduct(s, index, i, &game->conduct[i ^ s->seating->swapped], error))
            return false;
    int winner = winner_of(s->seating, game);
    s->series->wins[winner]++;
    s->series->seconds += game->seconds;
    for (int i = 0; i < s->seating->count; i++)
        s->series->scores[i] += game->scores[i ^ s->seating->swapped];
    s->series->shares[index * US_SHARES_PLOTTED / US_MAX(s->series->games, US_SHARES_PLOTTED)] =
        (us_point){(double)index + 1, s->series->wins[0] / ((double)index + 1)};
    put_row(s, index, game, winner);
    return !s->results->call->output ||
           us_output_write(&s->results->output, RECORDINGS_FILE, &s->slots[slot].recording, error);
}

/* A bot that learns takes each game into the next, so they are played in turn. */
static bool play_all(runner *s, us_error *error) {
    us_work work = s->results->call->work;
    us_setup setup;
    us_rerun rerun = {0};
    bool ok = us_scene_setup(s->seating->scene, &setup, error) &&
              us_rerun_start(&rerun, &setup, 0, error);
    for (int seat = 0; ok && seat < s->seating->count; seat++)
        s->learning |= us_game_loop_save(&rerun.game_loop, seat, NULL, 0) > 0;
    us_rerun_free(&rerun);
    us_setup_free(&setup);
    work.threads = s->learning            ? 1
                   : s->seating->programs ? US_MIN(work.threads, us_machine_cores())
                                          : work.threads;
    us_text_put(&s->results->files[US_TABLE_FILE], "game,seed,winner,score_a,score_b,seconds\n");
    ok = ok && (s->slots = US_NEW(&s->seating->pool, played, us_loop_slots(&work), error)) &&
         us_loop_run(&work, &(us_loop){"Playing", s->series->games, s, play, count_game}, error);
    for (int slot = 0; s->slots && slot < us_loop_slots(&work); slot++) {
        us_match_result_free(&s->slots[slot].result);
        us_text_free(&s->slots[slot].recording);
    }
    return ok;
}

bool us_match_series_play(us_match_series *series, us_seating *seating, us_results *results,
                          us_error *error) {
    return play_all(&(runner){.series = series, .seating = seating, .results = results}, error);
}
