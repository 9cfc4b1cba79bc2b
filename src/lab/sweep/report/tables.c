#include "lab/sweep/report/tables.h"

#include "lab/logs/table.h"
#include "lab/statistics/projection/plots.h"
#include "lab/sweep/effects.h"

enum { SETTINGS_FILE = US_TABLE_FILE + 1, RUNS_FILE };
const char *const us_sweep_tables[3] = {"trials.csv", "settings.csv", "runs.csv"};

static us_bot_name name_of(const us_sweep *sweep, int trial) {
    return us_bot_name_of(sweep->plan.space.kind->name, trial + 1);
}

static void put_range_names(us_text *out, const us_sweep *sweep) {
    for (int i = 0; i < sweep->plan.space.range_count; i++)
        us_text_print(out, ",%s", sweep->plan.space.ranges[i].field->name);
}

static void put_values(us_text *out, const us_sweep *sweep, int setting) {
    for (int i = 0; i < sweep->plan.space.range_count; i++)
        us_put_figure_cell(out, sweep->settings[setting].values[i]);
}

static void put_trials(us_text *out, const us_sweep_analysis *s) {
    const us_sweep *sweep = &s->sweep;
    us_text_put(out, "run,setting,repeat");
    put_range_names(out, sweep);
    us_put_measure_names(out, &sweep->plan.dataset->list);
    us_text_put(out, ",pc1,pc2\n");
    for (int i = 0; i < sweep->trial_count + sweep->repeat_count * US_REPEATS; i++) {
        int setting = sweep->trials[i].setting, repeat = setting - sweep->setting_count;
        us_text_print(out, "%s,%d,%d", name_of(sweep, i).text,
                      1 + (repeat < 0 ? setting : sweep->repeated[repeat]), repeat >= 0);
        put_values(out, sweep, setting);
        us_put_measures(out, &sweep->plan.dataset->list, &sweep->trials[i].measures);
        us_put_figure_cell(out, s->trial_points[i].x);
        us_put_figure_cell(out, s->trial_points[i].y);
        us_text_put(out, "\n");
    }
}

static void put_settings(us_text *out, const us_sweep *sweep) {
    int runs = sweep->plan.runs;
    us_text_put(out, "setting,round");
    put_range_names(out, sweep);
    us_text_put(out, ",finished,mean_time,distance_from_people\n");
    for (int i = 0; i < sweep->setting_count; i++) {
        double finished = 0, time = 0;
        for (const us_trial *t = sweep->trials + i * runs; t < sweep->trials + (i + 1) * runs;
             t++) {
            finished += t->finished;
            time += t->measures.of[US_TIME];
        }
        us_text_print(out, "%d,%d", i + 1, sweep->settings[i].round + 1);
        put_values(out, sweep, i);
        us_put_figure_cell(out, finished / runs);
        us_put_figure_cell(out, time / runs);
        us_put_figure_cell(out, sweep->settings[i].distance);
        us_text_put(out, "\n");
    }
}

static void put_runs(us_text *out, const us_sweep_analysis *s) {
    const us_level *level = s->sweep.plan.level->level;
    const us_runs_columns columns = {.finished = true, .z = level->scene != NULL};
    int written[2 * US_MOST_STYLES];
    us_runs_table_put_header(out, columns);
    for (int i = 0; i < 2 * s->stand_in_count; i++) {
        const us_stand_in *stand_in = &s->stand_ins[i / 2];
        const us_playthrough *played = i % 2 ? &stand_in->twin : &stand_in->nearest;
        int first = 0;
        written[i] = i % 2 ? stand_in->likeness.twin_trial : stand_in->likeness.trial;
        while (written[first] != written[i])
            first++;
        us_bot_name name = name_of(&s->sweep, written[i]);
        if (first == i)
            us_runs_table_put_run(
                out, columns,
                &(us_run){name.text, name.text, s->sweep.plan.level->name, "",
                          played->finished ? US_ENDING_FINISHED : US_ENDING_UNFINISHED,
                          played->path},
                level);
    }
}

static json_t *setting_json(const us_sweep *sweep, int setting) {
    json_t *values = json_object();
    for (int i = 0; i < sweep->plan.space.range_count; i++)
        values = us_json_with(values, sweep->plan.space.ranges[i].field->name,
                              us_json_figure(sweep->settings[setting].values[i]));
    return values;
}

static json_t *effects_json(const us_sweep *sweep) {
    json_t *ranges = json_object();
    for (int range = 0; range < sweep->plan.space.range_count; range++) {
        json_t *measures = json_object();
        for (int m = 0; m < sweep->plan.dataset->list.count; m++)
            measures = us_json_with(measures, us_measure_names[m],
                                    us_json_number(us_range_effect(sweep, range, m)));
        ranges = us_json_with(ranges, sweep->plan.space.ranges[range].field->name, measures);
    }
    return ranges;
}

static json_t *with_people(json_t *summary, const us_sweep_analysis *s) {
    const us_sweep *sweep = &s->sweep;
    json_t *styles = json_array();
    for (const us_stand_in *in = s->stand_ins; in < s->stand_ins + s->stand_in_count; in++) {
        const us_likeness *l = &in->likeness;
        styles = us_json_push(styles,
                              json_pack("{si ss ss so so so s{ss ss so}}", "style", in->style + 1,
                                        "name", s->descriptions[in->style].name, "nearest_run",
                                        name_of(sweep, l->trial).text, "values",
                                        setting_json(sweep, sweep->trials[l->trial].setting),
                                        "distance", us_json_number(l->distance),
                                        "distance_among_people", us_json_number(l->spread),
                                        "nearest_pair", "run", name_of(sweep, l->twin_trial).text,
                                        "recorded_run", sweep->plan.dataset->runs[l->twin_run].name,
                                        "distance", us_json_number(l->twin_distance)));
    }
    summary = us_json_with(
        summary, "best",
        json_pack("{si so so so}", "setting", sweep->best + 1, "values",
                  setting_json(sweep, sweep->best), "distance",
                  us_json_number(sweep->settings[sweep->best].distance), "distance_on_fresh_seeds",
                  us_json_number(sweep->settings[sweep->setting_count].distance)));
    summary = us_json_with(summary, "distance_to_nearest_person",
                           json_pack("{so so}", "bots", us_json_number(s->random->of_bots),
                                     "random_features", us_json_number(s->random->of_random)));
    return us_json_with(summary, "styles", styles);
}

void us_sweep_tabulate(us_results *results, const us_sweep_analysis *s) {
    const us_sweep *sweep = &s->sweep;
    put_trials(&results->files[US_TABLE_FILE], s);
    put_settings(&results->files[SETTINGS_FILE], sweep);
    put_runs(&results->files[RUNS_FILE], s);
    json_t *summary = json_pack(
        "{ss ss ss si si si so so so}", "level", sweep->plan.level->name, "bot",
        sweep->plan.space.kind->name, "search", us_search_names[sweep->plan.method], "settings",
        sweep->setting_count, "runs_a_setting", sweep->plan.runs, "recorded_runs",
        sweep->plan.level->count, "effects", effects_json(sweep), "seed_share",
        us_json_number(us_seed_share(sweep)), "pca", us_pca_json(&s->pca, us_measure_names));
    us_results_summarise(results, sweep->plan.aim ? with_people(summary, s) : summary);
}
