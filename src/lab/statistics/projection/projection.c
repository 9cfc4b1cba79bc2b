#include "lab/statistics/projection/projection.h"

bool us_project_by_pca(us_projection *p, const char *path, us_error *error) {
    us_number_table *table = &p->tables[0];
    us_cloud cloud = us_number_table_cloud(table);

    if (!cloud.rows)
        return US_FAIL(error,
                       "%s: holds distances, and PCA needs columns; give " US_PARAM "method tsne",
                       path);
    if (!us_pca_fit(&p->pca, &cloud, &table->pool, error))
        return false;
    for (int t = 0; t < 2; t++)
        if (!us_pca_places(&p->pca, us_number_table_cloud(&p->tables[t]), p->axes, &p->places[t],
                           &table->pool, error))
            return false;
    return true;
}

bool us_project_by_tsne(us_projection *p, double perplexity, uint64_t seed, const us_work *work,
                        us_error *error) {
    us_cloud cloud = us_number_table_cloud(&p->tables[0]);
    if (!us_tsne_of(&p->tsne, &cloud, p->axes, perplexity, seed, work, &p->tables[0].pool, error))
        return false;
    p->by_tsne = true;
    p->asked_perplexity = perplexity;
    p->places[0] = p->tsne.places;
    return true;
}
