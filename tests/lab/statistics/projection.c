#include "support/support.h"

#include "lab/maths/statistics.h"
#include "lab/statistics/projection/pca.h"
#include "lab/statistics/projection/tsne.h"

TEST(components_are_scikit_learns_also_for_rows_that_were_not_fitted) {
    const json_t *expected = reference("projection"),
                 *projected = json_object_get(expected, "last_projected");
    us_cloud cloud = cloud_at(expected, "rows"), fitted = cloud;
    fitted.count = 100;
    us_pca pca;
    require(us_pca_fit(&pca, &fitted, &fixtures, NULL));
    for (int axis = 0; axis < 4; axis++) {
        assert_near(pca.shares[axis], number_at(json_object_get(expected, "shares"), 0, axis),
                    1e-12);
        double sign = copysign(1, us_pca_project(&pca, us_cloud_row(&cloud, 100), axis) *
                                      number_at(projected, 0, axis));
        for (int i = 0; i < 20; i++)
            assert_near(sign * us_pca_project(&pca, us_cloud_row(&cloud, 100 + i), axis),
                        number_at(projected, i, axis), 1e-8);
    }
}

static us_tsne tsne_of(const us_cloud *cloud, int axes, uint64_t seed, us_work work) {
    us_tsne tsne;
    require(us_tsne_of(&tsne, cloud, axes, 15, seed, &work, &fixtures, NULL));
    return tsne;
}

TEST(tsne_ends_as_low_as_scikit_learns) {
    us_cloud cloud = cloud_at(reference("projection"), "rows");
    double theirs = json_number_value(json_object_get(reference("projection"), "kl"));
    double ours[7];
    for (int seed = 0; seed < 7; seed++)
        ours[seed] = tsne_of(&cloud, 2, seed, (us_work){0}).divergence;
    us_sort(ours, 7);
    assert_near(ours[3], theirs, 0.05 * theirs);
}

TEST(tsne_is_the_same_at_every_width_and_thread_count) {
    us_cloud cloud = random_cloud(&(us_random){1}, 270, 3);
    for (int axes = 2; axes <= 3; axes++) {
        us_tsne plain = tsne_of(&cloud, axes, 1, (us_work){.kernels = kernels_to_test(0)});
        for (int width = 0; kernels_to_test(width); width++)
            assert_memory_equal(
                tsne_of(&cloud, axes, 1, (us_work){.threads = 2, .kernels = kernels_to_test(width)})
                    .places.sides[axes - 2],
                plain.places.sides[axes - 2], 270 * sizeof(us_point));
    }
}

/* The share of the rows whose nearest other row is also the nearest in the layout. */
static double share_kept(const us_cloud *cloud, const us_embedding *places) {
    int kept = 0;
    for (int i = 0; i < cloud->count; i++) {
        int nearest[2] = {0};
        double least[] = {INFINITY, INFINITY};
        for (int j = 0; j < cloud->count; j++) {
            double apart[] = {us_cloud_distance(cloud, i, j), 0};
            for (int axis = 0; axis < places->axes; axis++)
                apart[1] = hypot(apart[1], us_embedding_along(places, i, axis) -
                                               us_embedding_along(places, j, axis));
            for (int k = 0; k < 2; k++)
                if (j != i && apart[k] < least[k]) {
                    least[k] = apart[k];
                    nearest[k] = j;
                }
        }
        kept += nearest[0] == nearest[1];
    }
    return (double)kept / cloud->count;
}

TEST(a_solid_cloud_fits_three_axes_better_than_two) {
    us_cloud cloud = random_cloud(&(us_random){2}, 200, 3);
    us_tsne flat = tsne_of(&cloud, 2, 1, (us_work){0}), solid = tsne_of(&cloud, 3, 1, (us_work){0});
    assert_true(solid.divergence < 0.8 * flat.divergence);
    assert_true(share_kept(&cloud, &solid.places) > share_kept(&cloud, &flat.places));
}

TEST(equal_rows_and_single_ones_have_finite_places) {
    static const double same[20];
    for (int count = 1; count <= 10; count++) {
        us_cloud cloud = {.count = count, .rows = same, .columns = 2};
        us_pca pca;
        require(us_pca_fit(&pca, &cloud, &fixtures, NULL));
        us_tsne tsne = tsne_of(&cloud, 2 + count % 2, 1, (us_work){0});
        assert_true(isfinite(pca.shares[0] + us_pca_project(&pca, same, 1) +
                             tsne.places.sides[0][0].x + tsne.divergence));
    }
}

RUN_TESTS(T(components_are_scikit_learns_also_for_rows_that_were_not_fitted),
          T(tsne_ends_as_low_as_scikit_learns), T(tsne_is_the_same_at_every_width_and_thread_count),
          T(a_solid_cloud_fits_three_axes_better_than_two),
          T(equal_rows_and_single_ones_have_finite_places))
