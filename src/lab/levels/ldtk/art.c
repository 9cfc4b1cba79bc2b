#include "lab/levels/ldtk/art.h"

/* Of the tiles in a layer's tileset. */
static double tile_size(const us_ldtk *r, const json_t *layer) {
    const json_t *sets = json_object_get(json_object_get(r->project, "defs"), "tilesets");
    double size = us_json_get_number(layer, "__gridSize", 0);
    for (size_t i = 0; i < json_array_size(sets); i++)
        if (us_json_get_number(json_array_get(sets, i), "uid", NAN) ==
            us_json_get_number(layer, "__tilesetDefUid", NAN))
            size = us_json_get_number(json_array_get(sets, i), "tileGridSize", size);
    return fmin(fmax(size, 1), 1e6);
}

static void stamp_tiles(const us_ldtk *r, const json_t *layer, const json_t *tiles) {
    us_draft *draft = r->draft;
    const char *name = us_json_get_text(layer, "__tilesetRelPath");
    if (!*name || json_array_size(tiles) == 0 || us_json_get_number(layer, "visible", 1) == 0)
        return;
    int picture = us_picture_number(draft->pictures, draft->input->path, name, "");
    double size = tile_size(r, layer), at[2], source[2];
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        if (!us_json_pair(json_object_get(tile, "px"), at) ||
            !us_json_pair(json_object_get(tile, "src"), source) ||
            !(fabs(source[0]) + fabs(source[1]) < 1e6))
            continue;
        us_box box = us_ldtk_box(r, layer, (us_point){at[0], at[1]}, (us_point){size, size});
        /* Bit 0 flips it across, and bit 1 down. */
        double flips = us_json_get_number(tile, "f", 0),
               opacity =
                   us_json_get_number(layer, "__opacity", 1) * us_json_get_number(tile, "a", 1);
        us_stamps_add(&draft->art,
                      (us_stamp){picture,
                                 {(int)source[0], (int)source[1], (int)size, (int)size},
                                 box.low,
                                 box.high,
                                 .flips_across = flips == 1 || flips == 3,
                                 .flips_down = flips >= 2,
                                 .opacity = (float)fmin(fmax(opacity, 0), 1)});
    }
}

/* The first layer is the top one. */
void us_ldtk_stamp_art(const us_ldtk *r) {
    for (size_t i = json_array_size(r->layers); r->draft->pictures && i-- > 0;) {
        const json_t *layer = json_array_get(r->layers, i);
        stamp_tiles(r, layer, json_object_get(layer, "autoLayerTiles"));
        stamp_tiles(r, layer, json_object_get(layer, "gridTiles"));
    }
}
