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
    us_cloud all = us_feature_cloud(dataset->features, dataset->run_count, dataset->list.count),
             fitted = all;
    fitted.count = p->fitted_count;
    fitted.picks = picks;
    return us_pca_fit(&p->pca, &fitted, pool, error) &&
           us_pca_places(&p->pca, all, p->axes, &p->places, pool, error) &&
           us_pca_places(&p->pca,
                         us_feature_cloud(p->beside->features, p->beside->count, all.columns),
                         p->axes, &p->beside_places, pool, error);
}

static bool lay_out(us_style_plane *p, const us_work *work, us_pool *pool, us_error *error) {
    const us_dataset *dataset = p->findings->dataset;
    us_cloud cloud = dataset->styles->cloud;
    cloud.count = p->tsne_count = US_MIN(cloud.count, MOST_LAID_OUT);
    const int *sample = us_draw_sample(dataset->styles->cloud.count, cloud.count,
                                       dataset->settings.seed, pool, error);
    int *picks = US_NEW(pool, int, cloud.count, error);
    if (!sample || !picks ||
        !us_embedding_create(&p->tsne_places, p->axes, dataset->run_count, pool, error))
        return false;
    for (int i = 0; i < cloud.count; i++)
        picks[i] = us_cloud_pick(&cloud, sample[i]);
    cloud.picks = picks;
    if (!us_tsne_of(&p->tsne, &cloud, p->axes, US_USUAL_PERPLEXITY, dataset->settings.seed, work,
                    pool, error))
        return false;
    for (int side = 0; side < us_side_count(&p->tsne_places); side++)
        for (int i = 0; i < cloud.count; i++)
            p->tsne_places.sides[side][dataset->styles->clustered[sample[i]]] =
                p->tsne.places.sides[side][i];
    return true;
}

bool us_style_plane_of(us_style_plane *p, const us_style_findings *findings,
                       const us_beside *beside, int axes, const us_work *work, us_pool *pool,
                       us_error *error) {
    *p = (us_style_plane){.findings = findings,
                          .beside = beside,
                          .axes = axes,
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

static void put_side(us_text *out, const us_style_plane *p, int side) {
    const us_dataset *dataset = p->findings->dataset;
    int count = dataset->styles->count, runs = dataset->run_count;
    us_series series[2 + US_MOST_STYLES] = {
        {p->beside->count > 0 ? "Set beside them" : NULL, "#39434f", US_MARK_RING,
         p->beside_places.sides[side], p->beside->count, NULL, 0},
        {p->fitted_count < runs ? "Bots among them" : NULL, US_GREY_COLOUR, US_MARK_RING,
         p->places.sides[side], runs, p->fitted_style, -1}};
    for (int i = 0; i < count; i++)
        series[2 + i] = (us_series){p->findings->descriptions[i].name,
                                    us_group_colour(i),
                                    US_MARK_DOT,
                                    p->places.sides[side],
                                    runs,
                                    p->fitted_style,
                                    i};
    us_pca_plot(out, "Principal components", &p->pca, side, series, 2 + count);
    for (int i = 0; i < count; i++) {
        series[2 + i].points = p->tsne_places.sides[side];
        series[2 + i].groups = dataset->styles->of_run;
    }
    us_tsne_plot(out, side, series + 2, count);
}

void us_style_plane_section(us_text *out, const us_style_plane *p) {
    const us_dataset *dataset = p->findings->dataset;
    int runs = dataset->run_count;
    us_page_section(out, p->axes == 2 ? "The runs on a plane" : "The runs on three axes");
    us_markup(out, "<div class=\"plots two\">");
    for (int side = 0; side < us_side_count(&p->places); side++)
        put_side(out, p, side);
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
    us_pca_table(out, &p->pca, dataset->list.labels);
    us_markup(out, "</details>");
    us_page_section_end(out);
}

/* Its further cells. Without places they are empty. */
static void put_place(us_text *out, const us_embedding *places, int axes, int index) {
    for (int axis = 0; axis < axes; axis++)
        us_put_figure_cell(out, places ? us_embedding_along(places, index, axis) : NAN);
}

void us_style_plane_table(us_text *out, const us_style_plane *p) {
    const us_dataset *dataset = p->findings->dataset;
    us_text_print(out, "run,player,level,fitted,style,%s\n",
                  p->axes == 2 ? "pc1,pc2,tsne1,tsne2" : "pc1,pc2,pc3,tsne1,tsne2,tsne3");
    for (int row = 0; row < dataset->run_count + p->beside->count; row++) {
        bool own = row < dataset->run_count;
        int i = own ? row : row - dataset->run_count;
        us_put_run_names(out, own ? &dataset->runs[i] : &p->beside->runs[i]);
        us_text_print(out, ",%d,%d", own && p->fitted_style[i] >= 0,
                      (own ? dataset->styles->of_run : p->beside_styles)[i] + 1);
        put_place(out, own ? &p->places : &p->beside_places, p->axes, i);
        put_place(out, own ? &p->tsne_places : NULL, p->axes, i);
        us_text_put(out, "\n");
    }
}

json_t *us_with_style_plane(json_t *object, const us_style_plane *p) {
    json_t *counts = json_array();
    for (int style = 0; style < p->findings->dataset->styles->count; style++)
        counts = us_json_push(counts, json_integer(beside_near(p, style)));
    object = us_json_with(object, "pca", us_pca_json(&p->pca, p->findings->dataset->list.names));
    object = us_json_with(
        object, "tsne", us_json_with(us_tsne_json(&p->tsne), "runs", json_integer(p->tsne_count)));
    return us_json_with(object, "beside",
                        json_pack("{si so}", "runs", p->beside->count, "nearest_to_style", counts));
}
