/* understudy fit: recordings to a cast of personas. */
#include "lab/dataset/cast_file.h"
#include "lab/output/output.h"
#include "lab/page/words.h"
#include "lab/playtest/fit/fitting.h"
#include "lab/playtest/report/persona_words.h"

static void put_digest(us_text *out, const us_cast *cast, const char *path) {
    us_text_print(out, "Fitted to %s by %s on %s.\n", us_counted(cast->fitted.runs, "run").text,
                  us_counted(cast->fitted.players, "player").text,
                  us_counted(cast->fitted.levels, "level").text);
    for (const us_role *role = cast->roles; role < cast->roles + cast->count; role++) {
        us_text_print(out, "\n%s, %s of runs\n  ", role->name, us_percent(role->share).text);
        us_put_persona(out, &role->persona.traits, &cast->rules);
        us_text_put(out, "\n");
    }
    if (!cast->fitted.patience)
        us_text_put(out, "\nNo run was given up, so patience was not fitted.");
    us_text_print(out, "\nCast: %s\n", path);
}

/* Traits are shares of the rules' speed and sight, so one cast can come from several sets. */
static void warn_of_other_rules(const us_dataset *dataset, const us_work *work) {
    for (const us_level_entry *entry = dataset->levels;
         entry < dataset->levels + dataset->level_count; entry++)
        if (entry->rules.speed != dataset->rules.speed ||
            entry->rules.sight != dataset->rules.sight) {
            us_warn(work,
                    "each run was fitted under its own level's rules, which differ. The cast has "
                    "those of \"%s\", and --rules plays it under others",
                    dataset->levels[0].name);
            return;
        }
}

static bool write_cast(const us_request *request, const us_cast *cast, us_output *output,
                       us_error *error) {
    us_text json = {0}, digest = {0};
    us_json_write(&json, us_cast_json(cast), true);
    if (!request->quiet)
        put_digest(&digest, cast, request->output);
    bool ok = us_output_write(output, 0, &json, error) && us_output_commit(output, error) &&
              us_print(request->results, request->format == US_AS_JSON ? &json : &digest, error);
    us_text_free(&json);
    us_text_free(&digest);
    return ok;
}

bool us_fit_job(const us_request *request, us_error *error) {
    us_request fitted = *request;
    us_inputs inputs;
    us_output output = {.work = &request->work};
    us_cast cast;
    bool ok =
        us_inputs_load(&inputs, request, (us_paths){0}, request->inputs, false, error) &&
        us_inputs_check_playable(&inputs, error) &&
        us_inputs_work(&inputs, request, &fitted.work, error) &&
        us_output_open_file(&output, request->command, request->output, inputs.files, error) &&
        us_inputs_fit(&inputs, &fitted, &cast, error) && write_cast(request, &cast, &output, error);
    if (ok)
        warn_of_other_rules(&inputs.dataset, &request->work);
    us_output_close(&output);
    us_inputs_free(&inputs);
    return ok;
}
