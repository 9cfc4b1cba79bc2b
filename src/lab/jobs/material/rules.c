/* The rules that each level is played under, and the cast, which brings rules of its own. */
#include "lab/formats/cast_file.h"
#include "lab/formats/settings.h"
#include "lab/jobs/material/steps.h"

static const double largest_file = 1e6;

/* --rules is read once, as it may come through a pipe. */
typedef struct given {
    us_input input;
    json_t *json;
} given;

/* `file` may be NULL. */
static bool apply(const us_level_file *file, const given *flag, us_explore_rules *rules,
                  us_error *error) {
    const us_fields *fields = us_explore()->rules;
    json_t *own = file ? json_object_get(file->choices.json, "rules") : NULL;
    return (!own || us_settings_from_json(&file->beside, own, fields, "rule", rules, error)) &&
           (!flag->json || us_settings_from_json(flag->input.path ? &flag->input : NULL, flag->json,
                                                 fields, "rule", rules, error));
}

/* A database has the rules that each level was played under. Another level takes the first one's.
 */
static bool apply_recorded(const us_material *m, const char *level, us_explore_rules *rules,
                           us_error *error) {
    json_t *all = m->recordings.rules, *own = json_object_get(all, level);
    return !all ||
           us_settings_from_json(NULL, own ? own : json_object_iter_value(json_object_iter(all)),
                                 us_explore()->rules, "rule", rules, error);
}

static bool settle(us_material *m, const us_request *request, const given *flag, us_error *error) {
    us_study *study = &m->study;
    const us_level_file *first = study->site_count > 0 ? m->level_files : NULL;
    us_explore_rules base = us_explore_defaults();
    if (!apply_recorded(m, first ? study->sites->name : "", &base, error))
        return false;
    study->rules = base;
    if (!apply(first, flag, &study->rules, error))
        return false;
    if (request->cast) {
        /* A cast without rules takes its way of moving from the others. */
        m->cast = US_NEW(&m->pool, us_cast, 1, error);
        if (!m->cast)
            return false;
        m->cast->rules = base;
        m->cast->rules.move = study->rules.move;
        m->cast->rules.layout_known = study->rules.layout_known;
        if (!us_cast_file_read(request->cast, m->cast, error))
            return false;
        study->rules = base = m->cast->rules;
        if (!apply(first, flag, &study->rules, error))
            return false;
        if (study->rules.move != base.move)
            us_warn(
                &request->work,
                "%s is for another way of moving than the rules give, so its pace may be far off",
                request->cast);
    }
    for (int i = 0; i < study->site_count; i++) {
        us_site *site = &study->sites[i];
        site->rules = base;
        if ((!m->cast && !apply_recorded(m, site->name, &site->rules, error)) ||
            !apply(&m->level_files[i], flag, &site->rules, error))
            return false;
        if (!m->level_files[i].scaled && site->rules.cell_size != 1)
            m->level_files[i].frame.scale[0] = m->level_files[i].frame.scale[1] =
                site->rules.cell_size;
        if (site->rules.move != study->rules.move ||
            site->rules.layout_known != study->rules.layout_known)
            return US_FAIL(
                error,
                "%s and %s differ in the rule \"move\" or \"layout_known\", so they need "
                "different bots; take them one at a time",
                study->sites[0].source, site->source);
    }
    return true;
}

bool us_material_settle_rules(us_material *m, const us_request *request, us_error *error) {
    given flag = {.json = json_incref(request->stated_rules)};
    if (request->rules && us_input_open(&flag.input, request->rules, largest_file, error))
        flag.json = us_json_parse(&flag.input, error);
    bool ok = (flag.json || !request->rules) && settle(m, request, &flag, error);
    json_decref(flag.json);
    us_input_close(&flag.input);
    return ok;
}
