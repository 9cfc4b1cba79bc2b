#include "lab/styles/report/plane.h"

#include "lab/command/results.h"
#include "lab/logs/table.h"
#include "lab/page/page.h"
#include "lab/page/words.h"

/* More would take seconds, and only darken the plot. */
enum { MOST_LAID_OUT = 1500 };

static bool fit_components(us_style_plane *p, us_pool *pool, us_error *error) {
    const us_dataset *dataset = p->findings->dataset;
    int *picks = US_NEW(pool, int, dataset->run_count, error), people = 0;
    p->fitted_style = US_NEW(pool, int, dataset->run_count, error);
    if (!picks || !p->fitted_style)
        return false;
    for (int i = 0; i < dataset->run_count; i++)
        people += !us_is_bot_run(&dataset->runs[i]);
    for (int i = 0; i < dataset->run_count; i++) {
        bool fitted = people == 0 || !us_is_bot_run(&dataset->runs[i]);
        p->fitted_style[i] = fitted ? dataset->styles->of_run[i] : -1;
        if (fitted)
            picks[p->fitted_count++] = i;
    }
    const double *rows = (const double *)dataset->features;
    return us_pca_fit(&p->pca,
                      &(us_cloud){.count = p->fitted_count,
                                  .rows = rows,
                                  .columns = US_MEASURE_COUNT,
                                  .picks = picks},
                      pool, error) &&
           (p->points = us_pca_plane(&p->pca, rows, dataset->run_count, pool, error)) &&
           (p->beside_points = us_pca_plane(&p->pca, (const double *)p->beside->features,
                                            p->beside->count, pool, error));
}

static bool lay_out(us_style_plane *p, const us_work *work, us_pool *pool, us_error *error) {
    const us_dataset *dataset = p->findings->dataset;
    us_cloud cloud = dataset->styles->cloud;
    cloud.count = p->tsne_count = US_MIN(cloud.count, MOST_LAID_OUT);
    const int *sample = us_draw_sample(dataset->styles->cloud.count, cloud.count,
                                       dataset->settings.seed, pool, error);
    int *picks = US_NEW(pool, int, cloud.count, error);
    p->tsne_points = US_NEW(pool, us_point, dataset->run_count, error);
    if (!sample || !picks || !p->tsne_points)
        return false;
    for (int i = 0; i < cloud.count; i++)
        picks[i] = us_cloud_pick(&cloud, sample[i]);
    cloud.picks = picks;
    if (!us_tsne_of(&p->tsne, &cloud, US_USUAL_PERPLEXITY, dataset->settings.seed, work, pool,
                    error))
        return false;
    for (int i = 0; i < dataset->run_count; i++)
        p->tsne_points[i] = (us_point){NAN, NAN};
    for (int i = 0; i < cloud.count; i++)
        p->tsne_points[dataset->styles->clustered[sample[i]]] = p->tsne.points[i];
    return true;
}

bool us_style_plane_of(us_style_plane *p, const us_style_findings *findings,
                       const us_beside *beside, const us_work *work, us_pool *pool,
                       us_error *error) {
    *p = (us_style_plane){.findings = findings,
                          .beside = beside,
                          .beside_styles = US_NEW(pool, int, beside->count, error)};
    for (int i = 0; p->beside_styles && i < beside->count; i++)
        if (!us_dataset_nearest_style(findings->dataset, &beside->runs[i], &beside->features[i],
                                      &p->beside_styles[i], work, error))
            return false;
    return p->beside_styles && fit_components(p, pool, error) && lay_out(p, work, pool, error);
}

static int beside_near(const us_style_plane *p, int style) {
    int count = 0;
    for (int i = 0; i < p->beside->count; i++)
        count += p->beside_styles[i] == style;
    return count;
}

static void put_beside(us_text *out, const us_style_plane *p) {
    const us_styles *styles = p->findings->dataset->styles;
    us_page_table(out, "narrow", "Style|Its share|Runs set beside that are nearest to it");
    us_page_rows(out);
    for (int style = 0; style < styles->count; style++)
        us_markup(out, "<tr><th>%s</th><td>%s</td><td>%s</td></tr>",
                  p->findings->descriptions[style].name,
                  us_percent((double)styles->styles[style].size / styles->run_count).text,
                  us_percent((double)beside_near(p, style) / p->beside->count).text);
    us_page_table_end(out);
}

void us_style_plane_section(us_text *out, const us_style_plane *p) {
    const us_dataset *dataset = p->findings->dataset;
    int count = dataset->styles->count, runs = dataset->run_count;
    us_series series[2 + US_MOST_STYLES] = {
        {p->beside->count > 0 ? "Set beside them" : NULL, "#39434f", US_MARK_RING, p->beside_points,
         p->beside->count, NULL, 0},
        {p->fitted_count < runs ? "Bots among them" : NULL, US_GREY_COLOUR, US_MARK_RING, p->points,
         runs, p->fitted_style, -1}};
    for (int i = 0; i < count; i++)
        series[2 + i] = (us_series){p->findings->descriptions[i].name,
                                    us_group_colour(i),
                                    US_MARK_DOT,
                                    p->points,
                                    runs,
                                    p->fitted_style,
                                    i};
    us_page_section(out, "The runs on a plane");
    us_markup(out, "<div class=\"pair\">");
    us_pca_plot(out, "Principal components", &p->pca, series, 2 + count);
    for (int i = 0; i < count; i++) {
        series[2 + i].points = p->tsne_points;
        series[2 + i].groups = dataset->styles->of_run;
    }
    us_tsne_plot(out, series + 2, count);
    us_markup(out, "</div><p class=\"note\">The components are fitted to the measures of %s%s.",
              us_counted(p->fitted_count, "run").text,
              p->fitted_count < runs + p->beside->count ? "; the rings had no part in that" : "");
    if (p->tsne_count < runs)
        us_markup(out, " t-SNE shows a random sample of %s.",
                  us_counted(p->tsne_count, "run").text);
    us_markup(out, "</p>");
    us_tsne_note(out, &p->tsne);
    if (p->beside->count > 0)
        put_beside(out, p);
    us_markup(out, "<details><summary>What the components are made of</summary>");
    us_pca_table(out, &p->pca, us_measure_labels);
    us_markup(out, "</details>");
    us_page_section_end(out);
}

static void put_row(us_text *out, const us_run *run, bool fitted, int style, us_point pca,
                    us_point tsne) {
    us_put_run_names(out, run);
    us_text_print(out, ",%d,%d", fitted, style + 1);
    const double cells[] = {pca.x, pca.y, tsne.x, tsne.y};
    for (int i = 0; i < US_COUNT(cells); i++)
        us_put_figure_cell(out, cells[i]);
    us_text_put(out, "\n");
}

void us_style_plane_table(us_text *out, const us_style_plane *p) {
    const us_dataset *dataset = p->findings->dataset;
    us_text_put(out, "run,player,level,fitted,style,pc1,pc2,tsne1,tsne2\n");
    for (int i = 0; i < dataset->run_count; i++)
        put_row(out, &dataset->runs[i], p->fitted_style[i] >= 0, dataset->styles->of_run[i],
                p->points[i], p->tsne_points[i]);
    for (int i = 0; i < p->beside->count; i++)
        put_row(out, &p->beside->runs[i], false, p->beside_styles[i], p->beside_points[i],
                (us_point){NAN, NAN});
}

json_t *us_with_style_plane(json_t *object, const us_style_plane *p) {
    json_t *counts = json_array();
    for (int style = 0; style < p->findings->dataset->styles->count; style++)
        counts = us_json_push(counts, json_integer(beside_near(p, style)));
    object = us_json_with(object, "pca", us_pca_json(&p->pca, us_measure_names));
    object = us_json_with(
        object, "tsne", us_json_with(us_tsne_json(&p->tsne), "runs", json_integer(p->tsne_count)));
    return us_json_with(object, "beside",
                        json_pack("{si so}", "runs", p->beside->count, "nearest_to_style", counts));
}
