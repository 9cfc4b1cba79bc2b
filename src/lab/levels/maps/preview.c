#include "lab/levels/maps/preview.h"

#include "lab/levels/baking/points.h"
#include "lab/levels/maps/layers.h"
#include "lab/levels/maps/looks.h"
#include "lab/levels/maps/pins.h"
#include "lab/page/page.h"
#include "lab/page/words.h"
#include "lab/text/files/built_in.h"
#include "runtime/playtest/explore/reach.h"

#include <string.h>

/* In pixels. */
enum {
    WIDTH = 960,
    MARGIN = 56,
    TOP = 104,
    PLANS_LEFT = 36,
    PLANS_TOP = 72,
    TALLEST = 760,
    LINE = 21,
    LETTERS_A_LINE = 112,
    MOST_LISTED = 24
};

static const char *const style =
    "svg { font-family: system-ui, sans-serif; font-size: 14px; fill: #1d2733; }\n"
    ".title { font-size: 24px; font-weight: 700; }\n"
    ".ruler { font-size: 12px; fill: #5b6774; }\n"
    ".lines { stroke: #8494a5; stroke-opacity: 0.35; fill: none; }\n"
    ".warning { fill: #a33200; }\n";

typedef struct page {
    us_text body;
    const us_level *level;
    const us_work *work;
    us_sheet sheet;
    double cell;     /* In pixels: the sheet's unit. */
    double x, y;     /* Of the next entry of the legend, or line of text. */
    us_areas starts; /* To choose from, for a scene that has none. */
    int target;      /* A floor to suggest, or 0. */
} page;

/* 1, 2, 5, 10 and so on: the least that leaves room for a number. */
static int ruler_step(double cell) {
    int step = 1;
    for (int i = 0; step * cell < 30; i++)
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    return step;
}

static void put_rulers(page *s) {
    int step = ruler_step(s->cell), every = s->cell >= 8 ? 1 : step;
    for (int axis = 0; axis < 2; axis++) {
        int from = axis ? s->sheet.view.from.y : s->sheet.view.from.x,
            size = axis ? s->sheet.view.height : s->sheet.view.width;
        for (int at = US_MAX(from, 0); at < from + size; at++) {
            double offset = (at - from) * s->cell;
            if (at % every == 0)
                us_markup(&s->body,
                          axis ? "<path class=\"lines\" d=\"M%.1f %.1fh%.1f\"/>"
                               : "<path class=\"lines\" d=\"M%.1f %.1fv%.1f\"/>",
                          MARGIN + (axis ? 0 : offset), TOP + (axis ? offset : 0),
                          (axis ? s->sheet.view.width : s->sheet.view.height) * s->cell);
            if (at % step == 0)
                us_markup(
                    &s->body,
                    "<text class=\"ruler\" text-anchor=\"%s\" x=\"%.1f\" y=\"%.1f\">%d</text>",
                    axis ? "end" : "middle", axis ? MARGIN - 16 : MARGIN + offset + s->cell / 2,
                    axis ? TOP + offset + s->cell / 2 + 4 : TOP - 16, at);
        }
    }
}

static bool find_suggestions(page *s, us_error *error) {
    const us_level *level = s->level;
    if (!level->scene)
        return true;
    if (!level->has_start && !us_find_areas(level, &s->starts, error))
        return false;
    int from = level->has_start ? level->start_floor : s->starts.of[0].middle;
    return us_level_has_goal(level) || us_find_farthest(level, from, &s->target, error);
}

static void put_pin(page *s, us_pins *pins, int floor, char letter) {
    us_pin_put(&s->body, pins, floor, letter, us_floor_text(s->level, floor).text);
}

/* Plans have axes of their own. */
static void enter_sheet(page *s) {
    if (s->level->grid.floors)
        us_markup(&s->body, "<g transform=\"translate(%d %d) scale(%.5f)\">", PLANS_LEFT, PLANS_TOP,
                  s->cell);
    else
        us_markup(&s->body, "<g transform=\"translate(%d %d) scale(%.5f) translate(%d %d)\">",
                  MARGIN, TOP, s->cell, -s->sheet.view.from.x, -s->sheet.view.from.y);
}

static bool put_map(page *s, bool *cut_off, us_error *error) {
    us_pool pool = {0};
    const us_grid *grid = &s->level->grid;
    us_explore_rules rules = us_explore_defaults();
    us_reach reach = {.floor = *grid, .floor_count = s->level->floor_count};
    if (s->level->has_start && !us_reach_find(&reach, s->level, &rules, UINT64_MAX, &pool, error)) {
        us_pool_free(&pool);
        return false;
    }
    *cut_off = reach.floor_count < s->level->floor_count;
    us_layers_define(&s->body, &s->sheet, &reach.floor);
    us_pool_free(&pool);
    enter_sheet(s);
    us_layers_put_under(&s->body, &s->sheet);
    us_markup(&s->body, "</g>\n");
    if (!grid->floors && !us_submaps_differ(s->level->maps))
        put_rulers(s);
    enter_sheet(s);
    us_layers_put_over(&s->body, &s->sheet);
    us_pins pins = {.sheet = s->sheet};
    for (int i = 0; i < s->starts.count; i++)
        put_pin(s, &pins, s->starts.of[i].middle, (char)('A' + i));
    if (s->target)
        put_pin(s, &pins, s->target, 'T');
    us_markup(&s->body, "</g>\n");
    return true;
}

static void put_key(void *context, const char *icon, const char *meaning) {
    page *s = context;
    double width = 52 + 7.2 * (double)strlen(meaning);
    if (s->x + width > WIDTH) {
        s->x = MARGIN;
        s->y += 1.2 * LINE;
    }
    us_markup(&s->body, "<g transform=\"translate(%.1f %.1f)\">", s->x + 10, s->y - 5);
    us_text_put(&s->body, icon);
    us_markup(&s->body, "</g><text x=\"%.1f\" y=\"%.1f\">%s</text>", s->x + 28, s->y,
              us_capitalised(us_words_of(meaning)).text);
    s->x += width;
}

static void put_legend(page *s, bool cut_off) {
    const us_level *level = s->level;
    const char *colours[US_KEY_LOCKS];
    us_key_colours(level, colours);
    int first_key = level->of_kind[US_FIND_TARGET] + level->of_kind[US_FIND_EXIT];
    s->x = MARGIN;
    for (int kind = US_MAP_START; kind < US_FIND_KINDS; kind++) {
        if (kind < 0 ? !level->has_start : level->of_kind[kind] == 0)
            continue;
        const char *name = kind < 0 ? "start" : us_target_kinds[kind];
        us_text icon = {0};
        us_markup(&icon, "<g class=\"%s%s\" color=\"%s\">", kind < 0 ? "" : "target is-", name,
                  colours[level->of_kind[US_FIND_KEY] ? level->targets[first_key].lock : 0]);
        us_map_marker(&icon, kind, kind == US_FIND_TARGET);
        us_markup(&icon, "</g>");
        put_key(s, us_text_string(&icon), name);
        s->body.failed |= icon.failed;
        us_text_free(&icon);
    }
    if (cut_off)
        put_key(s, "<path class=\"cut-off\" d=\"M-8 -8h16v16h-16z\"/>", "not joined to the start");
    s->body.failed |= !us_layers_list_keys(level, put_key, s);
    s->y += s->x > MARGIN ? 1.6 * LINE : 0;
}

/* SVG does not wrap text. */
static void put_paragraph(page *s, const char *kind, const char *text) {
    for (us_span rest = us_span_of(text); rest.length > 0;) {
        size_t length = US_MIN(rest.length, LETTERS_A_LINE), whole = length;
        while (length < rest.length && length > 0 && rest.bytes[length] != ' ')
            length--;
        for (length = length ? length : whole; (rest.bytes[length] & 0xc0) == 0x80;)
            length++;
        char line[LETTERS_A_LINE + 8];
        snprintf(line, sizeof line, "%.*s", (int)length, rest.bytes);
        if (rest.bytes == text && line[0] >= 'a' && line[0] <= 'z')
            line[0] -= 'a' - 'A';
        us_markup(&s->body, "<text class=\"%s\" x=\"%d\" y=\"%.1f\">%s</text>\n", kind, MARGIN,
                  s->y, line);
        rest = us_span_trimmed(us_span_from(rest, length));
        s->y += LINE;
    }
}

static void put_suggestions(page *s) {
    us_text text = {0};
    if (s->starts.count > 0)
        put_paragraph(s, "warning", "It has no start. The pins are in its largest areas:");
    for (int i = 0; i < s->starts.count; i++) {
        us_text_print(&text, "%c: " US_PARAM "start %s, on storey %d, in ", 'A' + i,
                      us_floor_text(s->level, s->starts.of[i].middle).text,
                      us_grid_storey(&s->level->grid, s->starts.of[i].middle) + 1);
        us_put_area(&text, s->level, &s->starts.of[i]);
        put_paragraph(s, "note", us_spelled(s->work, us_text_string(&text)).message);
        us_text_clear(&text);
    }
    if (s->target) {
        us_text_print(&text, "T: " US_PARAM "target %s is the farthest place from %s",
                      us_floor_text(s->level, s->target).text,
                      s->level->has_start ? "the start" : "A");
        put_paragraph(s, "note", us_spelled(s->work, us_text_string(&text)).message);
    }
    s->body.failed |= text.failed;
    us_text_free(&text);
}

/* As one would type it. */
static us_words place_text(const us_level *level, int floor) {
    us_cell cell = us_grid_cell(&level->grid, floor);
    return level->scene ? us_words_of(us_floor_text(level, floor).text)
                        : us_words_of(us_map_tile_text(level->maps, cell).text);
}

static void put_places(page *s, const us_frame *frame) {
    const us_level *level = s->level;
    us_text text = {0};
    if (level->has_start)
        us_text_print(&text, "start at %s", place_text(level, level->start_floor).text);
    for (int i = 0; i < US_MIN(level->target_count, MOST_LISTED); i++)
        us_text_print(&text, "%s%s at %s", text.length ? "; " : "", us_target_words(level, i).text,
                      place_text(level, level->targets[i].floor).text);
    us_text_put(&text, level->target_count > MOST_LISTED ? "; and more" : "");
    for (int i = 0, listed = 0; i < level->door_count && listed < MOST_LISTED; i++) {
        us_door door = level->doors[i];
        int key = us_level_key_to(level, door.lock);
        if (door.lock >= US_KEY_LOCKS ||
            us_level_door_on(level, us_grid_beside(&level->grid, door.floor, 2)) ||
            us_level_door_on(level, us_grid_beside(&level->grid, door.floor, 3)))
            continue;
        us_text_print(&text, "%s%s opens the door at %s", text.length ? "; " : "",
                      key >= 0 ? us_target_words(level, key).text : "no key",
                      place_text(level, door.floor).text);
        listed++;
    }
    put_paragraph(s, "note", us_text_string(&text));
    us_text_clear(&text);
    if (!level->scene && !us_frame_is_cells(frame))
        us_text_print(&text,
                      "in logs that are not in cells, a cell is %g by %g units, the least corner "
                      "is at %.10g,%.10g, %sand %s grows %s",
                      frame->scale[0], frame->scale[1], frame->origin[0], frame->origin[1],
                      frame->flip[0] ? "x grows to the left, " : "",
                      frame->up == US_UP_Y ? "z" : "y", frame->flip[1] ? "upwards" : "downwards");
    put_paragraph(s, "note", us_text_string(&text));
    s->body.failed |= text.failed;
    us_text_free(&text);
}

static page lay_out(const us_level *level, const us_work *work) {
    /* Plans are enlarged, so that their text is as large as the rest. */
    const double zoom = 1.25;
    page s = {.level = level,
              .work = work,
              .sheet = us_sheet_of(level, 0, (float)((WIDTH - 2 * PLANS_LEFT) / zoom))};
    us_vec size = s.sheet.size;
    s.cell = level->grid.floors ? zoom
                                : fmin(fmin((WIDTH - 2.0 * MARGIN) / size.x, TALLEST / size.y), 64);
    s.y = (level->grid.floors ? PLANS_TOP - LINE : TOP) + size.y * s.cell + 2 * LINE;
    return s;
}

bool us_put_preview(us_text *out, const us_level_file *file, const char *const *warnings, int count,
                    const us_work *work, us_error *error) {
    const us_level *level = file->level;
    page s = lay_out(level, work);
    us_markup(
        &s.body,
        "<text class=\"title\" x=\"%d\" y=\"36\">%s</text><text x=\"%d\" y=\"58\">%s, %s, %s%s"
        "</text>\n",
        MARGIN, file->name, MARGIN, us_capitalised(us_words_of(file->format)).text,
        us_size_words(level).text, level->has_start ? "" : "no start, ", us_goal_words(level).text);
    bool cut_off = false, ok = find_suggestions(&s, error) && put_map(&s, &cut_off, error);
    put_legend(&s, cut_off);
    put_suggestions(&s);
    for (int i = 0; i < count; i++)
        put_paragraph(&s, "warning", warnings[i]);
    for (size_t i = 0; i < json_array_size(file->warnings); i++)
        put_paragraph(&s, "warning", json_string_value(json_array_get(file->warnings, i)));
    put_places(&s, &file->frame);
    for (size_t i = 0; i < json_array_size(file->notes); i++)
        put_paragraph(&s, "note", json_string_value(json_array_get(file->notes, i)));
    if (level->grid.floors)
        put_paragraph(&s, "note", us_layers_note(level).text);
    us_markup(out,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%.0f\" viewBox=\"0 "
              "0 %d %.0f\">\n<style>\n",
              WIDTH, s.y + LINE, WIDTH, s.y + LINE);
    us_text_print(out, "%s%s</style>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                  style, us_built_in("web/report/map.css").bytes);
    us_text_add(out, s.body.bytes, s.body.length);
    us_text_put(out, "</svg>\n");
    out->failed |= s.body.failed;
    us_text_free(&s.body);
    return ok;
}
