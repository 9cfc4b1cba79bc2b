/* A bot by its name, with the settings after its colon. */
#pragma once

#include "lab/sweep/space.h"

typedef struct us_bot_choice {
    const us_player_kind *kind;
    const char *noun; /* For one of its settings. */
    us_span changes;
} us_bot_choice;

/* Also tries the settings, so that a slip is told before any long work. */
bool us_choose_bot(const char *bot, bool has_cast, us_bot_choice *choice, us_error *error);

/* `settings` are the kind's. */
bool us_bot_choice_apply(const us_bot_choice *choice, void *settings, us_error *error);

/* For any kind but the persona, whose settings come from a cast. */
void us_bot_defaults(const us_player_kind *kind, us_bot_settings *settings);
