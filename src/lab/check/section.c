/* The way and each trap, drawn on the map beside their steps. */
#include "lab/check/report.h"
#include "lab/levels/maps/pins.h"
#include "lab/page/page.h"

/* Steps are lettered from A. A way with more has letters only for its last. */
enum { LETTERS = 26, MOST_UNFOLDED = 3 };

static us_vec3 place_of(const us_way_point *point) {
    return us_raised(point->position, point->z);
}

/* A long line is drawn in short ones, as it may go from one storey's plan to another's. */
void us_map_way(us_text *out, us_map map, const us_proof_way *way, const char *colour) {
    us_path path = {0};
    bool ok = true;
    for (const us_way_point *p = way->points; ok && p < way->points + way->point_count; p++) {
        bool walked = p > way->points && !p->jumped;
        int parts = walked && us_storey_count(map.level->grid.floors) > 1
                        ? 1 + (int)(us_distance(p[-1].position, p->position) / 4)
                        : 1;
        for (int i = parts - 1; ok && i >= 0; i--) {
            us_vec3 at = place_of(p);
            if (i > 0)
                at = us_add3(at,
                             us_scale3(us_subtract3(place_of(p - 1), at), (float)i / (float)parts));
            ok = us_path_add(&path, (us_sample){.at = us_flat(at), .z = at.z, .jumped = !walked},
                             NULL);
        }
    }
    out->failed |= !ok;
    us_map_path(out, map, &path, colour);
    us_path_free(&path);
}

static void put_way(us_text *out, us_map map, const us_proof_way *way, const char *label,
                    const char *colour) {
    int first = US_MAX(way->step_count - LETTERS, 0);
    us_markup(out, "<div class=\"pair\"><figure class=\"sticky\">");
    us_map_begin(out, map, label);
    us_map_way(out, map, way, colour);
    us_map_walls(out, map);
    us_pins pins = {.sheet = us_map_sheet(map)};
    for (int i = first; i < way->step_count; i++) {
        const us_way_point *at = &way->points[way->steps[i].point];
        us_pin_put(out, &pins, us_floor_in(&map.level->grid, us_cell_at(at->position), at->z),
                   (char)('A' + i - first), way->steps[i].sentence);
    }
    us_markup(out, "</svg></figure><ol class=\"findings\">");
    for (int i = 0; i < way->step_count; i++) {
        us_markup(out, "<li>");
        if (i >= first)
            us_markup(out, "<span class=\"letter\">%s</span>",
                      (char[]){(char)('A' + i - first), '\0'});
        us_markup(out, "<div>%s</div></li>",
                  us_capitalised(us_words_of(way->steps[i].sentence)).text);
    }
    us_markup(out, "</ol></div>\n");
}

void us_put_proof_section(us_text *out, us_map map, const us_proof *proof) {
    us_text lines = {0};
    us_put_proof_verdict(&lines, map.level, proof);
    us_put_proof_lists(&lines, map.level, proof);
    us_page_list(out, &lines);
    us_text_free(&lines);
    for (int i = 0; i < proof->trap_count; i++) {
        us_markup(out, "<details%s><summary>Trap %d, at %s</summary>",
                  i < MOST_UNFOLDED ? " open" : "", i + 1,
                  us_way_end_words(map.level, &proof->traps[i]).text);
        put_way(out, map, &proof->traps[i], "The way into a trap", US_PEOPLE_COLOUR);
        us_page_note(out, "After the last step the level can no longer be finished.");
        us_markup(out, "</details>\n");
    }
    if (!proof->way)
        return;
    us_markup(out, "<details open><summary>%s</summary>",
              proof->is_shortest ? "The shortest way" : "A way to finish");
    put_way(out, map, proof->way, "The way to finish", US_BOTS_COLOUR);
    us_markup(out, "</details>\n");
}
