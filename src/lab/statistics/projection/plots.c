#include "lab/statistics/projection/plots.h"

#include "lab/page/page.h"
#include "lab/page/words.h"
#include "runtime/base/maths.h"

enum { MOST_COMPONENTS_LISTED = 4 };

static double share_of(const us_pca *pca, int axis) {
    return axis < pca->columns ? pca->shares[axis] : 0;
}

double us_pca_share(const us_pca *pca, int axes) {
    double sum = 0;
    for (int axis = 0; axis < axes; axis++)
        sum += share_of(pca, axis);
    return fmin(sum, 1);
}

void us_pca_plot(us_text *out, const char *title, const us_pca *pca, int side,
                 const us_series *series, int count) {
    us_words labels[2];
    for (int i = 0; i < 2; i++)
        labels[i] = us_phrase("Component %d (%s of the variance)", us_side_axes[side][i] + 1,
                              us_percent(share_of(pca, us_side_axes[side][i])).text);
    us_scatter_plot(
        out, &(us_scatter){title, labels[0].text, labels[1].text, series, count, NAN, false});
}

void us_tsne_plot(us_text *out, int side, const us_series *series, int count) {
    static const char *const labels[] = {"First axis (no unit)", "Second axis (no unit)",
                                         "Third axis (no unit)"};
    us_scatter_plot(out, &(us_scatter){"t-SNE", labels[us_side_axes[side][0]],
                                       labels[us_side_axes[side][1]], series, count, NAN, false});
}

void us_tsne_note(us_text *out, const us_tsne *tsne) {
    us_page_note(
        out,
        "t-SNE keeps neighbours near each other. The sizes of its clumps, and the gaps between "
        "them, mean little. Its perplexity is %.1f, and it ended with a KL divergence of %.3f.",
        tsne->perplexity, tsne->divergence);
    us_markup(out, "\n");
}

void us_pca_table(us_text *out, const us_pca *pca, const char *const *headings) {
    int listed = US_MIN(pca->columns, MOST_COMPONENTS_LISTED);
    us_page_table(out, "narrow", "Weight in component");
    for (int axis = 0; axis < listed; axis++)
        us_markup(out, "<th>%d (%s)</th>", axis + 1, us_percent(pca->shares[axis]).text);
    us_page_rows(out);
    for (int column = 0; column < pca->columns; column++) {
        us_markup(out, "<tr><th>%s</th>", headings[column]);
        for (int axis = 0; axis < listed; axis++)
            us_markup(out, "<td>%.2f</td>", pca->axes[axis * pca->columns + column]);
        us_markup(out, "</tr>");
    }
    us_page_table_end(out);
    us_markup(out, "\n");
}

json_t *us_pca_json(const us_pca *pca, const char *const *headings) {
    json_t *axes = json_array();
    for (int axis = 0; axis < pca->columns; axis++)
        axes = us_json_push(axes, us_json_figures(pca->axes + axis * pca->columns, pca->columns));
    return json_pack("{so so so so}", "columns", us_json_strings(headings, pca->columns), "mean",
                     us_json_figures(pca->mean, pca->columns), "variance_shares",
                     us_json_figures(pca->shares, pca->columns), "components", axes);
}

json_t *us_tsne_json(const us_tsne *tsne) {
    return json_pack("{so so}", "perplexity", us_json_figure(tsne->perplexity), "kl_divergence",
                     us_json_figure(tsne->divergence));
}
