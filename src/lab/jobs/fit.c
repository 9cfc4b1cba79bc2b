/* understudy fit: recordings to a cast of personas. */
#include "lab/formats/cast_file.h"
#include "lab/formats/output.h"
#include "lab/jobs/fitting.h"
#include "lab/report/persona_words.h"
#include "lab/report/words.h"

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
static void warn_of_other_rules(const us_study *study, const us_work *work) {
    for (const us_site *site = study->sites; site < study->sites + study->site_count; site++)
        if (site->rules.speed != study->rules.speed || site->rules.sight != study->rules.sight) {
            us_warn(work,
                    "each run was fitted under its own level's rules, which differ. The cast has "
                    "those of \"%s\", and --rules plays it under others",
                    study->sites[0].name);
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
    us_material material;
    us_output output = {.work = &request->work};
    us_cast cast;
    bool ok =
        us_material_load(&material, request, (us_paths){0}, request->inputs, false, error) &&
        us_material_check_playable(&material, error) &&
        us_material_work(&material, request, &fitted.work, error) &&
        us_output_open_file(&output, request->command, request->output, material.files, error) &&
        us_material_fit(&material, &fitted, &cast, error) &&
        write_cast(request, &cast, &output, error);
    if (ok)
        warn_of_other_rules(&material.study, &request->work);
    us_output_close(&output);
    us_material_free(&material);
    return ok;
}
