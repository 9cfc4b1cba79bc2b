#include "lab/recordings/typed_bot.h"

#include "lab/text/settings.h"

bool us_setup_seat_typed(us_setup *setup, int seat, const char *bot, us_error *error) {
    us_span changes = us_span_of(bot), span = us_span_take(&changes, ':');
    const char *name = us_pool_string(&setup->pool, span.bytes, span.length, error);
    void *settings = name ? us_setup_seat(setup, seat, name, error) : NULL;
    return settings && us_settings_parse(changes, setup->players[seat].kind->settings, "setting",
                                         settings, error);
}
