#include "lab/paths/geometry/voronoi.h"

#include "lab/platform/extras.h"
#include "lab/platform/machine.h"
#include "runtime/base/sort.h"

#include <libqhull_r/qhull_ra.h>

/* Measured as Qhull's peak, rounded up. */
static const double bytes_a_site = 900;

/* Walls with no floor around them are never the nearest to a point on the floor. */
static bool is_site(const us_grid *grid, us_cell cell) {
    if (us_grid_open(grid, cell))
        return false;
    for (int i = 0; i < 8; i++)
        if (us_grid_open(grid, us_cell_step(cell, us_neighbours[i])))
            return true;
    return false;
}

/* Counts the sites, and lists their x and y if `out` is given. */
static int list_sites(const us_grid *grid, double *out) {
    int count = 0;
    for (int y = -1; y <= grid->height; y++)
        for (int x = -1; x <= grid->width; x++) {
            if (!is_site(grid, (us_cell){x, y}))
                continue;
            if (out) {
                *out++ = x;
                *out++ = y;
            }
            count++;
        }
    return count;
}

/*
 * Sites are whole numbers, so all is exact up to one division. Triangles that share a circle thus
 * give the very same point, however Qhull chose to cut the polygon that they make.
 */
static bool circumcentre(const double *corners[3], us_point *centre) {
    const double *a = corners[0];
    double bx = corners[1][0] - a[0], by = corners[1][1] - a[1];
    double cx = corners[2][0] - a[0], cy = corners[2][1] - a[1];
    double divisor = 2 * (bx * cy - by * cx), bb = bx * bx + by * by, cc = cx * cx + cy * cy;
    if (divisor == 0)
        return false;
    centre->x = (cy * bb - by * cc + (a[0] + 0.5) * divisor) / divisor;
    centre->y = (bx * cc - cx * bb + (a[1] + 0.5) * divisor) / divisor;
    return true;
}

static bool clear_of_walls(const us_grid *grid, us_point point) {
    if (!(point.x > 0 && point.y > 0 && point.x < grid->width && point.y < grid->height))
        return false;
    for (int y = (int)ceil(point.y) - 1; y <= (int)point.y; y++)
        for (int x = (int)ceil(point.x) - 1; x <= (int)point.x; x++)
            if (!us_grid_open(grid, (us_cell){x, y}))
                return false;
    return true;
}

static int reading_order(const void *first, const void *second) {
    const us_point *a = first, *b = second;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y) : (a->x > b->x) - (a->x < b->x);
}

static int collect_points(qhT *qh, const us_grid *grid, const double *sites, us_point *points) {
    int count = 0, distinct = 0;
    for (facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next) {
        if (facet->upperdelaunay)
            continue;
        const double *corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] =
                sites + 2 * (size_t)qh_pointid(qh, SETelemt_(facet->vertices, i, vertexT)->point);
        count += circumcentre(corners, &points[count]) && clear_of_walls(grid, points[count]);
    }
    us_stable_sort(points, count, sizeof *points, reading_order);
    for (int i = 0; i < count; i++)
        if (distinct == 0 || reading_order(&points[i], &points[distinct - 1]) != 0)
            points[distinct++] = points[i];
    return distinct;
}

static us_point *triangulate(const us_grid *grid, double *sites, int site_count, int *count,
                             us_pool *pool, us_error *error) {
    char complaint[256] = "";
    FILE *complaints = us_open_buffer(complaint, sizeof complaint - 1);
    if (!complaints) {
        us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    /* Joggling (QJ) is far quicker than merging facets where, as here, sites share circles. */
    char options[] = "qhull d Qbb QJ Pp";
    qhT qh;
    qh_zero(&qh, complaints);
    int status = qh_new_qhull(&qh, 2, site_count, sites, False, options, NULL, complaints);
    us_point *points = status == 0 ? US_NEW(pool, us_point, qh.num_facets, error) : NULL;
    if (points)
        *count = collect_points(&qh, grid, sites, points);
    int blocks_left, bytes_left;
    qh_freeqhull(&qh, !qh_ALL);
    qh_memfreeshort(&qh, &blocks_left, &bytes_left);
    us_close_buffer(complaints, complaint, sizeof complaint - 1);
    if (status != 0)
        us_error_set(error, "Qhull could not find the Voronoi points: %s", complaint);
    return points;
}

us_point *us_voronoi_points(const us_grid *grid, int *count, us_pool *pool, us_error *error) {
    int site_count = list_sites(grid, NULL);
    if (site_count == 0) {
        us_error_set(error, "the level has no floor");
        return NULL;
    }
    if (!us_machine_check_memory(site_count * bytes_a_site, "finding its Voronoi points", error))
        return NULL;
    double *sites = us_alloc(site_count, 2 * sizeof *sites, error);
    if (!sites)
        return NULL;
    list_sites(grid, sites);
    us_point *points = triangulate(grid, sites, site_count, count, pool, error);
    free(sites);
    return points;
}
