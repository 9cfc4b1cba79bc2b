/* understudy match: bots play a game many times. */
#include "lab/analysis/statistics.h"
#include "lab/formats/recording.h"
#include "lab/formats/runs/table.h"
#include "lab/jobs/results.h"
#include "lab/jobs/staging.h"
#include "lab/parallel/loop.h"
#include "lab/report/page.h"
#include "lab/report/scatter_plot.h"
#include "lab/report/words.h"
#include "runtime/bots/roster.h"

#include <string.h>

enum { RECORDINGS_FILE = US_TABLE_FILE + 1, DRAWN = 2, SHARES_PLOTTED = 1000 };

typedef struct played {
    us_status status;
    double scores[2], seconds; /* By player, and not by seat. */
    us_text recording;
} played;

typedef struct series {
    const us_request *request;
    json_t *scene;
    int count;
    us_span players[2];
    bool swapped; /* The first player has the second seat. */
    bool learning;
    played *slots;
    us_results results;
    int wins[DRAWN + 1];
    double seconds;
    us_point shares[SHARES_PLOTTED];
    us_pool pool;
} series;

/* A comma also parts a bot's settings, as in "quick:speed=2,caution=0,hard". */
static bool name_players(series *s, int seats, us_error *error) {
    const char *game = s->request->inputs.items[0];
    for (us_span rest = us_span_of(s->request->match.players ? s->request->match.players : "");
         rest.length > 0;) {
        us_span part = us_span_take(&rest, ',');
        if (s->count > 0 && memchr(part.bytes, '=', part.length) &&
            !memchr(part.bytes, ':', part.length))
            s->players[US_MIN(s->count, 2) - 1].length += part.length + 1;
        else if (s->count++ < 2)
            s->players[s->count - 1] = part;
    }
    for (; !s->request->match.players && s->count < seats; s->count++)
        s->players[s->count] = us_span_of(us_usual_bot(game, s->count));
    return s->count == seats || US_FAIL(error, "--players: %s takes %s, not %d", game,
                                        us_counted(seats, "player").text, s->count);
}

static bool seat_players(series *s, us_error *error) {
    s->swapped = s->count == 2 && !us_scene_seat(s->scene, 0, s->players[0], "", NULL) &&
                 us_scene_seat(s->scene, 1, s->players[0], "", NULL);
    for (int i = 0; i < s->count; i++)
        if (!us_scene_seat(s->scene, i ^ s->swapped, s->players[i], "", error))
            return US_FAIL_AT(error, "--players");
    return true;
}

static bool set_scene(series *s, us_error *error) {
    const char *game = s->request->inputs.items[0];
    return (s->scene = us_stage(s->request, game, s->request->match.level, error)) &&
           name_players(s, us_game_called(game, NULL)->seats, error) && seat_players(s, error);
}

/* Few enough bits for any JSON reader or spreadsheet. */
static json_int_t seed_of(const series *s, size_t index) {
    return (json_int_t)(us_seed_for(s->request->study.seed, index) >> 16);
}

static void record(const series *s, size_t index, const us_rerun *rerun, json_t *states,
                   us_text *out) {
    json_t *last = us_rerun_state(rerun),
           *recording = us_recording_of(json_deep_copy(s->scene), json_incref(states));
    if (!json_equal(last, json_array_get(states, json_array_size(states) - 1)))
        json_array_append(states, last);
    json_decref(last);
    /* A bot's run has no dash in the name between its prefix and its number. */
    const char *bot =
        strchr(us_scene_bot(s->scene, 0), '-') ? "imitator" : us_scene_bot(s->scene, 0);
    int ticks = rerun->sitting.ticks;
    json_object_update_new(
        recording,
        json_pack("{so so ss ss sI si ss s[[i]]}", "run", json_sprintf("%zu", index + 1), "player",
                  json_sprintf(US_BOT_PREFIX "%s-%zu", bot, index + 1), "view", "above", "status",
                  us_status_names[us_rerun_status(rerun)], "seed", seed_of(s, index), "ticks",
                  ticks, "hash", us_rerun_hash(rerun).text, "inputs", US_MAX(ticks, 1)));
    us_json_write(out, recording, false);
}

static bool play(void *context, size_t index, int slot, us_error *error) {
    series *s = context;
    played *game = &s->slots[slot];
    us_setup setup;
    us_rerun rerun = {0};
    json_t *all = json_pack("[[i]]", INT32_MAX), *states = s->request->output ? json_array() : NULL;
    bool ok = us_scene_setup(s->scene, &setup, error) &&
              us_rerun_start(&rerun, &setup, seed_of(s, index), error);
    if (ok && states)
        json_array_append_new(states, us_rerun_state(&rerun));
    if ((ok =
             ok && us_rerun_feed(&rerun, all,
                                 (us_feeding){.most_ticks = INT32_MAX, .states = states}, error))) {
        const us_sitting *sitting = &rerun.sitting;
        game->status = us_rerun_status(&rerun);
        game->seconds = sitting->ticks * setup.game->tick(sitting->match);
        for (int i = 0; i < s->count; i++)
            game->scores[i] = setup.game->score(sitting->match, i ^ s->swapped);
        us_text_clear(&game->recording);
        if (states)
            record(s, index, &rerun, states, &game->recording);
        json_t *learnt = s->learning ? us_learnt_json(sitting) : NULL;
        us_scene_teach(s->scene, learnt);
        json_decref(learnt);
    }
    json_decref(all);
    json_decref(states);
    us_rerun_free(&rerun);
    us_setup_free(&setup);
    return ok;
}

static bool count_game(void *context, size_t index, int slot, us_error *error) {
    series *s = context;
    const played *game = &s->slots[slot];
    us_text *table = &s->results.files[US_TABLE_FILE];
    int winner = s->count == 1                        ? (game->status == US_FINISHED ? 0 : 1)
                 : game->scores[0] == game->scores[1] ? DRAWN
                                                      : game->scores[1] > game->scores[0];
    s->wins[winner]++;
    s->seconds += game->seconds;
    s->shares[index * SHARES_PLOTTED / US_MAX(s->request->match.games, SHARES_PLOTTED)] =
        (us_point){(double)index + 1, s->wins[0] / ((double)index + 1)};
    us_text_print(table, "%zu,%lld,%s", index + 1, (long long)seed_of(s, index),
                  winner == 0     ? "a"
                  : s->count == 1 ? ""
                  : winner == 1   ? "b"
                                  : "draw");
    us_put_figure_cell(table, game->scores[0]);
    us_put_figure_cell(table, s->count > 1 ? game->scores[1] : NAN);
    us_text_put(table, ",");
    us_text_number(table, game->seconds, 3);
    us_text_put(table, "\n");
    return !s->request->output ||
           us_output_write(&s->results.output, RECORDINGS_FILE, &game->recording, error);
}

/* A bot that learns takes each game into the next, so they are played in turn. */
static bool play_all(series *s, us_error *error) {
    us_work work = s->request->work;
    us_setup setup;
    us_rerun rerun = {0};
    bool ok = us_scene_setup(s->scene, &setup, error) && us_rerun_start(&rerun, &setup, 0, error);
    for (int seat = 0; ok && seat < s->count; seat++)
        s->learning |= us_sitting_save(&rerun.sitting, seat, NULL, 0) > 0;
    us_rerun_free(&rerun);
    us_setup_free(&setup);
    work.threads = s->learning ? 1 : work.threads;
    us_text_put(&s->results.files[US_TABLE_FILE], "game,seed,winner,score_a,score_b,seconds\n");
    ok = ok && (s->slots = US_NEW(&s->pool, played, us_loop_slots(&work), error)) &&
         us_loop_run(&work, &(us_loop){"Playing", s->request->match.games, s, play, count_game},
                     error);
    for (int slot = 0; s->slots && slot < us_loop_slots(&work); slot++)
        us_text_free(&s->slots[slot].recording);
    return ok;
}

static void conclude(series *s) {
    int games = s->request->match.games;
    json_t *players = json_array();
    for (int i = 0; i < s->count; i++) {
        us_interval interval = us_share_interval(s->wins[i], games);
        us_results_answer(&s->results, "%.*s %s %d of %s: %s (95%% interval %s to %s).",
                          US_QUOTED(s->players[i]), s->count > 1 ? "won" : "finished", s->wins[i],
                          us_counted(games, "game").text,
                          us_percent(s->wins[i] / (double)games).text,
                          us_percent(interval.low).text, us_percent(interval.high).text);
        players = us_json_push(players, json_pack("{ss% si}", "name", s->players[i].bytes,
                                                  s->players[i].length, "wins", s->wins[i]));
    }
    if (s->wins[DRAWN] > 0)
        us_results_answer(&s->results, "%s drawn.", us_counted(s->wins[DRAWN], "game").text);
    us_results_answer(&s->results, "A game took %s on average.",
                      us_duration(s->seconds / games).text);
    us_results_summarise(&s->results,
                         json_pack("{ss si so si so}", "game", s->request->inputs.items[0], "games",
                                   games, "players", players, "draws", s->wins[DRAWN],
                                   "mean_seconds", us_json_number(s->seconds / games)));
    us_text *out = us_results_begin_report(
        &s->results, "Match", s->request->inputs.items[0],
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

bool us_match_job(const us_request *request, us_error *error) {
    series s = {.request = request};
    const char *inputs[] = {request->rules ? request->rules : "",
                            request->match.level ? request->match.level : ""};
    bool ok =
        set_scene(&s, error) &&
        us_results_open(&s.results, request, (const char *const[]){"games.csv", "recordings.jsonl"},
                        2, (us_paths){inputs, 2}, error) &&
        play_all(&s, error);
    if (ok)
        conclude(&s);
    ok = ok && us_results_deliver_words(&s.results, error);
    us_results_close(&s.results);
    json_decref(s.scene);
    us_pool_free(&s.pool);
    return ok;
}
