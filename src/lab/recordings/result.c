#include "lab/recordings/result.h"

#include "lab/page/words.h"
#include "lab/recordings/rerun.h"
#include "lab/recordings/state_table.h"

#include <string.h>

const char *us_status_words(const char *status) {
    static const char *const words[] = {[US_PLAYING] = "not finished",
                                        [US_FINISHED] = "finished",
                                        [US_OUT_OF_TIME] = "out of time",
                                        [US_GIVEN_UP] = "given up",
                                        [US_LOST] = "lost"};
    for (int i = 0; i < US_COUNT(words); i++)
        if (strcmp(us_status_names[i], status) == 0)
            return words[i];
    return words[US_PLAYING];
}

static const json_t *last_of(const json_t *recording, const char *key) {
    const json_t *rows = json_object_get(recording, key);
    return json_array_get(rows, json_array_size(rows) - 1);
}

static double number_in(const json_t *fields, const json_t *state, const char *name) {
    json_t *named = us_state_by_name(json_object(), fields, state);
    double number = us_json_get_number(named, name, -1);
    json_decref(named);
    return number;
}

bool us_points_in(const char *game, const json_t *fields, const json_t *state, double points[2]) {
    const us_game_entry *entry = us_game_called(game, NULL);
    for (int seat = 0; entry && entry->points[0] && seat < 2; seat++)
        points[seat] = number_in(fields, state, entry->points[seat]);
    return entry && entry->points[0];
}

static bool has_inputs(const json_t *recording, int seat) {
    return !json_object_get(json_array_get(json_object_get(recording, "bots"), seat), "name");
}

static bool gave_up(const json_t *recording, int seat) {
    const json_t *fields = json_object_get(recording, "input_fields");
    size_t count = json_array_size(fields),
           first = 1 + (seat == 1 && has_inputs(recording, 0) ? count : 0);
    for (size_t i = 0; has_inputs(recording, seat) && i < count; i++)
        if (us_json_says(json_array_get(fields, i), "name", "give_up"))
            return json_number_value(json_array_get(last_of(recording, "inputs"), first + i)) != 0;
    return false;
}

static us_words length_of(const json_t *recording) {
    return us_duration(json_number_value(json_array_get(last_of(recording, "states"), 0)));
}

/* A program forfeits, by the game's own way of giving up. */
static void put_giving_up(us_text *out, const json_t *recording, int seat, const char *name) {
    const json_t *bot = json_array_get(json_object_get(recording, "bots"), seat),
                 *fault = json_array_get(json_object_get(recording, "faults"), seat);
    us_text_print(out, "%s %s", name, json_object_get(bot, "program") ? "forfeited" : "gave up");
    if (json_string_length(fault) > 0)
        us_text_print(out, " (%s)", json_string_value(fault));
}

void us_put_result(us_text *out, const json_t *recording, const char *const names[2]) {
    const char *game = us_json_get_text(recording, "game");
    const us_game_entry *entry = us_game_called(game, NULL);
    const json_t *fields = json_object_get(recording, "state_fields"),
                 *last = last_of(recording, "states");
    double points[2] = {0};
    bool counted = us_points_in(game, fields, last, points),
         quit[] = {gave_up(recording, 0), gave_up(recording, 1)},
         ended = !us_json_says(recording, "status", us_status_names[US_PLAYING]);
    int winner = points[0] == points[1] ? -1 : points[1] > points[0];
    if (entry && entry->winner)
        winner = (int)number_in(fields, last, entry->winner);
    bool won = ended && !quit[0] && !quit[1] && (winner == 0 || winner == 1);
    for (int seat = 0; seat < 2; seat++) {
        us_text_put(out, seat == 1 && quit[0] && quit[1] ? " and " : "");
        if (quit[seat])
            put_giving_up(out, recording, seat, names[seat]);
    }
    if (won)
        us_text_print(out, "%s won", names[winner]);
    else if (!quit[0] && !quit[1])
        us_text_put(out, ended ? "It was a draw" : "It was left unfinished");
    /* A winner's points come first; otherwise the first seat's do. */
    int first = won ? winner : 0;
    if (counted)
        us_text_print(out, " %s%g\u2013%g", won ? "" : "at ", points[first], points[!first]);
    us_text_print(out, ", after %s", length_of(recording).text);
    if (quit[0] != quit[1])
        us_text_print(out, ", so %s won", names[quit[0]]);
    us_text_put(out, ".");
}

static void put_caption_for_two(us_text *out, const json_t *recording) {
    const char *seated = us_scene_bot(recording, 0),
               *first = *seated ? seated : us_json_get_text(recording, "player"),
               *second = us_scene_bot(recording, 1);
    bool alike = strcmp(first, second) == 0;
    us_text_print(out, "%s%s (blue) against the bot %s. ", *seated ? "the bot " : "", first,
                  second);
    us_put_result(out, recording,
                  (const char *const[]){alike ? "blue" : first, alike ? "the other" : second});
}

void us_put_caption(us_text *out, const json_t *recording, bool by_bot) {
    us_text_print(out, "A game of %s: ", us_json_get_text(recording, "game"));
    if (*us_scene_bot(recording, 1)) {
        put_caption_for_two(out, recording);
        return;
    }
    us_text_print(out, "%s%s on %s: %s, %s.", us_json_get_text(recording, "player"),
                  by_bot || *us_scene_bot(recording, 0) ? " (a bot)" : "",
                  us_json_get_text(recording, "level_name"), length_of(recording).text,
                  us_status_words(us_json_get_text(recording, "status")));
}
