/* Which bots play a playtest. */
#include "lab/formats/settings.h"
#include "lab/jobs/playtest/playtest.h"

/* With nothing to fit to, memory is what to vary: it alone has a steady effect (Zini, 5.8.2). */
static const struct {
    const char *name;
    float memory;
} stock_parts[] = {{"Forgetful", 90}, {"Attentive", 180}, {"Methodical", 360}};

static void add_part(us_cast *cast, const char *name, const us_classic_settings *settings,
                     double share) {
    cast->parts[cast->count++] = (us_part){name, {&us_classic, settings}, share};
}

static bool cast_stock(us_playtest *playtest, us_error *error) {
    int count = US_COUNT(stock_parts);
    us_classic_settings *settings =
        US_NEW(&playtest->material.pool, us_classic_settings, count, error);
    for (int i = 0; settings && i < count; i++) {
        settings[i] = us_classic_defaults();
        settings[i].memory = stock_parts[i].memory;
        add_part(&playtest->cast, stock_parts[i].name, &settings[i], 1.0 / count);
    }
    return settings != NULL;
}

static bool cast_given(us_playtest *playtest, us_span changes, us_error *error) {
    us_classic_settings *settings = US_NEW(&playtest->material.pool, us_classic_settings, 1, error);
    if (!settings)
        return false;
    *settings = us_classic_defaults();
    add_part(&playtest->cast, "Classic robot", settings, 1);
    return us_settings_parse(changes, us_classic.settings, "setting", settings, error) ||
           US_FAIL_AT(error, "--bot");
}

static bool cast_fitted(us_playtest *playtest, us_error *error) {
    const us_study *study = &playtest->material.study;
    for (int i = playtest->material.named_count; i < study->site_count; i++)
        if (!us_explore_check(study->sites[i].level, &study->rules, error))
            return US_FAIL_AT(error, "%s", study->sites[i].source);
    us_reproduction *fits =
        US_NEW(&playtest->material.pool, us_reproduction, study->styles->count, error);
    if (!fits || !us_reproduce_styles(study, &playtest->request->work, fits, error))
        return false;
    for (int i = 0; i < study->styles->count; i++)
        add_part(&playtest->cast, playtest->styles->portraits[i].name, &fits[i].settings,
                 (double)study->styles->styles[i].size / study->run_count);
    playtest->reproductions = fits;
    return true;
}

bool us_playtest_cast(us_playtest *playtest, us_error *error) {
    const us_request *request = playtest->request;
    us_material *material = &playtest->material;
    us_span changes = us_span_of(request->bot ? request->bot : us_classic.name);
    us_span name = us_span_take(&changes, ':');
    if (!us_span_is(name, us_classic.name))
        return US_FAIL(error, "--bot: there is no bot \"%.*s\"; the only one is %s",
                       US_QUOTED(name), us_classic.name);
    if (changes.length > 0 && !cast_given(playtest, changes, error))
        return false;
    if (material->study.run_count > 0) {
        if (us_material_analyse(material, request, error))
            playtest->styles = us_style_findings_of(&material->study, &material->pool, error);
        if (!playtest->styles)
            return false;
    }
    if (playtest->cast.count > 0)
        return true;
    return playtest->styles ? cast_fitted(playtest, error) : cast_stock(playtest, error);
}
