#include "runtime/world/logic/box.h"

us_vec3 us_point_in_cells(const us_placement *placement, const double point[3]) {
    return placement->cell_size > 0 ? us_placement_cells(placement, point)
                                    : (us_vec3){(float)point[0], (float)point[1], 0};
}

us_cell_box us_box_in_cells(const us_placement *placement, const us_mechanism *mechanism) {
    us_vec3 a = us_point_in_cells(placement, mechanism->low),
            b = us_point_in_cells(placement, mechanism->high);
    us_cell_box box = {{a.x, US_MIN(a.y, b.y), a.z}, {b.x, US_MAX(a.y, b.y), b.z}};
    if (placement->cell_size > 0)
        return box;
    us_vec middle = {floorf((a.x + b.x) / 2), floorf((a.y + b.y) / 2)};
    if (b.x - a.x < 1)
        box.high.x = (box.low.x = middle.x) + 1;
    if (b.y - a.y < 1)
        box.high.y = (box.low.y = middle.y) + 1;
    box.low.z = -INFINITY;
    box.high.z = INFINITY;
    return box;
}

static int on_grid(float place, int size) {
    return us_floor(US_CLAMP(place, 0, (float)size - 1));
}

bool us_floors_near(const us_grid *grid, us_cell_box box, float margin, us_floor_visitor *visit,
                    void *context) {
    int left = on_grid(box.low.x - margin, grid->width),
        right = on_grid(box.high.x + margin, grid->width),
        bottom = on_grid(box.high.y + margin, grid->height);
    for (int y = on_grid(box.low.y - margin, grid->height); y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            us_cell cell = {x, y};
            if (us_distance(us_cell_centre(cell), us_box_nearest(box, us_cell_centre(cell))) >
                margin)
                continue;
            if (!grid->floors) {
                if (us_flat_open(grid, cell) && !visit(context, us_grid_index(grid, cell)))
                    return false;
                continue;
            }
            us_solid_range solids = us_solids_in(grid->floors, x, y);
            for (const us_solid *solid = solids.first; solid < solids.end; solid++)
                if (solid->floor > 0 && !visit(context, solid->floor))
                    return false;
        }
    return true;
}
