/* The built-in bots of every game, by name. */
#pragma once

#include "runtime/match/catalogue.h"

/* The bot that plays a model, which it takes as what it has learnt. Users name the model's file
 * instead. */
#define US_IMITATOR "MODEL"

typedef struct us_bot_entry {
    const char *game, *name;
    const us_player_kind *kind;
    /* May be NULL. Changes the kind's default settings, to the one of its variants with this
     * number. */
    void (*preset)(void *settings, int variant);
    int variant;
    uint32_t seats; /* That it can take: bit 0 is seat 0. */
    const char *help;
} us_bot_entry;

/* The last has no game. Of those for a seat, the first is the usual one. */
extern const us_bot_entry us_bot_entries[];

/* "" if the seat has none. */
const char *us_usual_bot(const char *game, int seat);

/* Whether the game has such a bot for the seat. */
bool us_bot_fits(const us_bot_entry *bot, const char *game, int seat);

/* Seats a bot, and returns its settings for the caller to change; or NULL. */
void *us_setup_seat(us_setup *setup, int seat, const char *name, us_error *error);
