#include "runtime/playtest/settings.h"

#include "runtime/base/field.h"

static const us_field list[] = {
    US_SETTING(WHOLE, us_playtest_settings, runs, "", 1, 100000000, 200, "How many bots play"),
    US_SETTING(WHOLE, us_playtest_settings, threads, "", 0, 1024, 0, "That they play on"),
};
static const us_fields fields = US_FIELDS(us_playtest_settings, list);

void us_playtest_fill_defaults(us_playtest_settings *settings, size_t size) {
    us_sized_defaults(&fields, settings, size);
    if (size >= offsetof(us_playtest_settings, seed) + sizeof settings->seed)
        settings->seed = 1;
}

bool us_playtest_settings_take(const us_playtest_settings *given, us_playtest_settings *own,
                               us_error *error) {
    *own = us_playtest_defaults();
    if (given && !us_sized_take(&fields, given, own, error))
        return false;
    /* The command takes no more, and must be able to repeat any playtest. */
    return own->seed <= INT64_MAX ||
           US_FAIL(error, "seed must be from 0 to %lld", (long long)INT64_MAX);
}
