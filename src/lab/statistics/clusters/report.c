#include "lab/statistics/clusters/report.h"

#include "lab/page/page.h"
#include "lab/statistics/clusters/plots.h"
#include "lab/statistics/projection/plots.h"
#include "lab/statistics/table.h"
#include "lab/text/tables/csv.h"

enum { CLUSTERS_FILE = US_TABLE_FILE + 1, MOST_COLOURED = 10, MOST_LISTED = 100, MOST_MEANS = 10 };

static int outliers_of(const us_grouping *g) {
    int left = g->point_count;
    for (int i = 0; i < g->count; i++)
        left -= g->sizes[i];
    return left;
}

static void answer(us_results *results, const us_grouping *g) {
    us_results_answer(results, "Joined by %s linkage and cut %s, the %s make %s.",
                      us_linkage_names[g->settings.linkage], us_cut_words(g),
                      us_counted(g->point_count, "row").text, us_counted(g->count, "group").text);
    if (g->count > 1)
        us_results_answer(results, "The largest has %s, and the smallest %s.",
                          us_counted(g->sizes[0], "row").text,
                          us_counted(g->sizes[g->count - 1], "row").text);
    if (outliers_of(g) > 0)
        us_results_answer(results, "That leaves %s in no group.",
                          us_counted(outliers_of(g), "row").text);
    if (g->settings.cut == US_CUT_SILHOUETTE && g->count == US_LONGEST_CURVE)
        us_results_answer(results,
                          "That is the most that this cut looks for; try " US_PARAM "cut dynamic.");
    /* Kaufman and Rousseeuw's reading of it. */
    if (!isnan(g->silhouette))
        us_results_answer(results, "The mean silhouette is %.2f, so the groups %s.", g->silhouette,
                          g->sizes[0] >= 0.95 * g->point_count
                              ? "would seem apart, but they are one group and a few outliers"
                          : g->silhouette > 0.7  ? "stand well apart"
                          : g->silhouette > 0.5  ? "stand fairly well apart"
                          : g->silhouette > 0.25 ? "are weak, and may be an accident"
                                                 : "hardly stand apart at all");
}

static void put_group(us_text *out, const us_number_table *table, const us_grouping *g, int group,
                      int means) {
    us_markup(out,
              "<tr><th><span class=\"pin\" style=\"background:%s\">%d</span></th><td>%d</td><td "
              "class=\"text\">%s</td>",
              us_group_colour(group), group + 1, g->sizes[group],
              table->names[g->clustroids[group]]);
    for (int column = 0; column < means; column++) {
        double sum = 0;
        for (int row = 0; row < table->rows; row++)
            sum +=
                g->labels[row] == group ? table->numbers[(size_t)row * table->columns + column] : 0;
        us_markup(out, "<td>");
        us_text_figure(out, sum / g->sizes[group], 3);
        us_markup(out, "</td>");
    }
    us_markup(out, "</tr>");
}

static void put_groups(us_text *out, const us_number_table *table, const us_grouping *g) {
    int means = table->pairs ? 0 : US_MIN(table->columns, MOST_MEANS);
    us_page_table(out, means < 4 ? "tall narrow" : "tall", "Group|Rows|<Clustroid");
    for (int column = 0; column < means; column++)
        us_markup(out, "<th>Mean %s</th>", table->headings[column]);
    us_page_rows(out);
    for (int group = 0; group < US_MIN(g->count, MOST_LISTED); group++)
        put_group(out, table, g, group, means);
    us_page_table_end(out);
    us_page_note(
        out,
        "The clustroid is the row nearest to the rest of its group. clusters.csv has every row.");
}

static bool put_plane(us_text *out, us_number_table *table, const us_grouping *g, us_error *error) {
    us_cloud cloud = us_number_table_cloud(table);
    if (!cloud.rows || cloud.columns > US_MOST_PCA_COLUMNS)
        return true;
    us_pca pca;
    const us_point *points = us_pca_fit(&pca, &cloud, &table->pool, error)
                                 ? us_pca_plane(&pca, cloud, &table->pool, error)
                                 : NULL;
    if (!points)
        return false;
    bool others = g->count > MOST_COLOURED || outliers_of(g) > 0;
    us_series series[MOST_COLOURED + 1] = {{others ? "Others" : NULL, US_PALE_COLOUR, US_MARK_SPECK,
                                            points, others ? cloud.count : 0, NULL, 0}};
    char labels[MOST_COLOURED][24];
    int coloured = US_MIN(g->count, MOST_COLOURED);
    for (int i = 0; i < coloured; i++) {
        snprintf(labels[i], sizeof labels[i], "Group %d", i + 1);
        series[i + 1] = (us_series){
            labels[i], us_group_colour(i), US_MARK_DOT, points, cloud.count, g->labels, i};
    }
    us_markup(out, "<div class=\"matrix\">");
    us_pca_plot(out, "Principal components", &pca, 0, series, coloured + 1);
    us_markup(out, "</div>");
    return true;
}

static bool put_report(us_results *results, us_number_table *table, const us_grouping *g,
                       us_error *error) {
    us_text *out = us_results_begin_report(results, "Clusters", "How the rows group",
                                           us_table_words(table).text, NULL);
    us_page_section(out, "The tree");
    us_dendrogram(out, g, table->names, "rows");
    us_cut_plots(out, g);
    us_page_section_end(out);
    us_page_section(out, "The groups");
    put_groups(out, table, g);
    bool ok = put_plane(out, table, g, error);
    us_page_section_end(out);
    us_page_end(out);
    return ok;
}

/* Groups count from 1, and 0 is none. */
static void put_clusters(us_text *out, const us_number_table *table, const us_grouping *g) {
    us_text_put(out, "row,cluster,is_clustroid\n");
    for (int i = 0; i < table->rows; i++) {
        us_csv_put_name(out, table->names[i]);
        us_text_print(out, ",%d,%d\n", g->labels[i] + 1,
                      g->labels[i] >= 0 && g->clustroids[g->labels[i]] == i);
    }
}

static json_t *summary_of(const us_number_table *table, const us_grouping *g) {
    json_t *groups = us_groups_json(g, table->names), *labels = json_array(),
           *merges = json_array();
    for (int i = 0; i < table->rows; i++)
        labels = us_json_push(labels, json_integer(g->labels[i] + 1));
    for (const us_merge *m = g->merges; m < g->merges + table->rows - 1; m++)
        merges = us_json_push(merges,
                              json_pack("[iioi]", m->a, m->b, us_json_figure(m->height), m->size));
    json_t *summary = us_json_with(us_with_grouping(json_object(), g), "clusters", groups);
    summary = us_json_with(summary, "rows", us_json_strings(table->names, table->rows));
    return us_json_with(us_json_with(summary, "labels", labels), "merges", merges);
}

bool us_cluster_report(us_results *results, us_number_table *table, const us_grouping *grouping,
                       us_error *error) {
    answer(results, grouping);
    us_answer_of_columns(results, table);
    us_results_summarise(results, summary_of(table, grouping));
    put_clusters(&results->files[CLUSTERS_FILE], table, grouping);
    return put_report(results, table, grouping, error);
}
