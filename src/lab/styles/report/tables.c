#include "lab/styles/report/tables.h"

#include "lab/dataset/labels.h"
#include "lab/logs/table.h"
#include "lab/text/tables/csv.h"

void us_styles_table(us_text *out, const us_style_findings *findings) {
    const us_dataset *dataset = findings->dataset;
    us_text_put(out, "run,player,level,style,style_name");
    us_put_measure_names(out, &dataset->list);
    for (int i = 0; i < dataset->run_count; i++) {
        int style = dataset->styles->of_run[i];
        us_text_put(out, "\n");
        us_put_run_names(out, &dataset->runs[i]);
        us_text_print(out, ",%d,", style + 1);
        us_csv_put_name(out, findings->descriptions[style].name);
        us_put_measures(out, &dataset->list, &dataset->measures[i]);
    }
    us_text_put(out, "\n");
}

bool us_features_table(us_text *out, const us_dataset *dataset, us_pool *pool, us_error *error) {
    const char **labels = us_run_labels(dataset->runs, dataset->run_count, pool, error);
    us_text_put(out, "run");
    us_put_measure_names(out, &dataset->list);
    for (int i = 0; labels && i < dataset->run_count; i++) {
        us_text_put(out, "\n");
        us_csv_put_name(out, labels[i]);
        us_put_measures(out, &dataset->list, &dataset->features[i]);
    }
    us_text_put(out, "\n");
    return labels != NULL;
}

void us_players_table(us_text *out, const us_style_findings *findings) {
    int styles = findings->dataset->styles->count;
    us_text_put(out, "player,runs,levels,style,style_name");
    for (int style = 0; style < styles; style++)
        us_text_print(out, ",runs_in_style_%d", style + 1);
    for (int i = 0; i < findings->habits.count; i++) {
        const us_habit *habit = &findings->habits.players[i];
        us_text_put(out, "\n");
        us_csv_put_name(out, habit->player);
        us_text_print(out, ",%d,%d,%d,", habit->runs, habit->levels, habit->main_style + 1);
        us_csv_put_name(out, findings->descriptions[habit->main_style].name);
        for (int style = 0; style < styles; style++)
            us_text_print(out, ",%d", habit->runs_in[style]);
    }
    us_text_put(out, "\n");
}
