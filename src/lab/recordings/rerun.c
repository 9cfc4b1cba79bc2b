#include "lab/recordings/rerun.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_INPUT_NUMBERS = 256 };

const char *const us_status_names[] = {"unfinished", "finished", "out_of_time", "given_up", "lost"};

bool us_rerun_start(us_rerun *rerun, const us_setup *setup, uint64_t seed, us_error *error) {
    us_match_plan plan = us_setup_plan(setup, seed);
    rerun->setup = setup;
    return us_game_loop_start(&rerun->game_loop, &plan, error);
}

void us_rerun_free(us_rerun *rerun) {
    us_game_loop_free(&rerun->game_loop);
    rerun->setup = NULL;
}

json_t *us_rerun_state(const us_rerun *rerun) {
    const us_game_loop *game_loop = &rerun->game_loop;
    us_numbers numbers = {0};
    return us_state_row(game_loop->ticks * game_loop->game->tick(game_loop->match), &numbers,
                        us_game_loop_flatten(game_loop, &numbers, NULL));
}

us_hash_text us_rerun_hash(const us_rerun *rerun) {
    us_hash_text hash;
    snprintf(hash.text, sizeof hash.text, "%016" PRIx64,
             rerun->setup->game->hash(rerun->game_loop.match));
    return hash;
}

/* The fewest digits that give the same float again. */
static json_t *exactly(double value) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((float)strtod(text, NULL) == (float)value)
            break;
    }
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(strtod(text, NULL));
}

static bool read_input(const us_rerun *rerun, const json_t *row, us_error *error) {
    const us_fields *fields = rerun->setup->game->input;
    int count = 0;
    for (int seat = 0; seat < rerun->game_loop.count; seat++)
        count += us_game_loop_input(&rerun->game_loop, seat) ? fields->count : 0;
    double numbers[MOST_INPUT_NUMBERS] = {0};
    /* A game's later members are 0 in a row that was stored before it had them. */
    size_t given = json_array_size(row) - 1, least = (size_t)rerun->setup->entry->first_inputs;
    bool ok = count <= MOST_INPUT_NUMBERS &&
              (given == (size_t)count ||
               (count == fields->count && least > 0 && given >= least && given < (size_t)count)) &&
              json_integer_value(json_array_get(row, 0)) > 0;
    for (int i = 0; ok && i < (int)given; i++) {
        ok = json_is_number(json_array_get(row, i + 1));
        /* Adding 0 makes -0 and 0 one value, as they are once stored. */
        numbers[i] = (float)json_number_value(json_array_get(row, i + 1)) + 0.0;
    }
    if (!ok)
        return US_FAIL(error, "an input must be its number of ticks, and then %d numbers", count);
    return us_game_loop_give(&rerun->game_loop, numbers, error);
}

static bool feed_row(us_rerun *rerun, const json_t *row, us_feeding *feeding, us_error *error) {
    json_int_t ticks = json_integer_value(json_array_get(row, 0)), played = 0;
    bool ok = true;
    for (; ok && played < ticks && us_rerun_status(rerun) == US_PLAYING; played++) {
        if (feeding->most_ticks-- <= 0)
            return US_FAIL(error, "the inputs hold too many ticks at once");
        us_game_loop_step(&rerun->game_loop);
        if (feeding->states && (feeding->every_tick || !rerun->setup->entry->is_sampled ||
                                rerun->setup->entry->is_sampled(rerun->game_loop.match)))
            ok = json_array_append_new(feeding->states, us_rerun_state(rerun)) == 0;
    }
    if (ok && feeding->kept && played > 0) {
        json_t *kept = json_pack("[I]", played);
        for (size_t i = 1; i < json_array_size(row); i++)
            kept = us_json_push(kept, exactly((float)json_number_value(json_array_get(row, i))));
        ok = json_array_append_new(feeding->kept, kept) == 0;
    }
    return ok || US_NO_MEMORY(error);
}

bool us_rerun_feed(us_rerun *rerun, const json_t *inputs, us_feeding feeding, us_error *error) {
    bool ok = json_is_array(inputs) || US_FAIL(error, "the inputs must be a list");
    for (size_t i = 0; ok && i < json_array_size(inputs); i++)
        ok = read_input(rerun, json_array_get(inputs, i), error) &&
             feed_row(rerun, json_array_get(inputs, i), &feeding, error);
    return ok;
}
