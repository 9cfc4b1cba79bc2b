#include "lab/levels/draft/draft.h"

#include "lab/platform/machine.h"

#include <stdlib.h>
#include <string.h>

/* The draft's symbols, and the level's with its grid and sums. */
static const double bytes_a_cell = 8;

bool us_draft_size(us_draft *draft, double width, double height, char symbol, us_error *error) {
    if (!us_level_check_size(width >= 1 ? (int64_t)fmin(width, 1e18) : 0,
                             height >= 1 ? (int64_t)fmin(height, 1e18) : 0, error) ||
        !us_machine_check_memory(width * height * bytes_a_cell, "a level of this size", error))
        return false;
    draft->width = (int)width;
    draft->height = (int)height;
    size_t cells = (size_t)draft->width * draft->height;
    draft->symbols = US_NEW(draft->pool, char, cells + 1, error);
    if (draft->symbols)
        memset(draft->symbols, symbol, cells);
    draft->effort = 5e7 + 100 * (double)cells + 10 * (double)draft->input->text.length;
    return draft->symbols != NULL;
}

bool us_draft_cover(us_draft *draft, us_box area, us_point usual, char symbol, us_error *error) {
    double chosen = draft->choices->cell_size;
    us_point cell = isnan(chosen) ? usual : (us_point){chosen, chosen};
    draft->frame.origin[0] = area.low.x;
    draft->frame.origin[1] = area.low.y;
    draft->frame.scale[0] = cell.x;
    draft->frame.scale[1] = cell.y;
    draft->tile = (us_point){usual.x / cell.x, usual.y / cell.y};
    /* Rounding in the file must not add a row. */
    double width = ceil((area.high.x - area.low.x) / cell.x - 1e-4),
           height = ceil((area.high.y - area.low.y) / cell.y - 1e-4);
    double longer = fmax(width, height);
    if (longer > US_LONGEST_SIDE)
        return US_FAIL_AS(error, US_ERROR_CHOICE,
                          "the level would be %.10g x %.10g cells, and the limit is %d x %d; crop "
                          "it, or give " US_PARAM "cell-size %g or more",
                          width, height, US_LONGEST_SIDE, US_LONGEST_SIDE,
                          fmax(cell.x, cell.y) * ceil(longer / US_LONGEST_SIDE));
    return us_draft_size(draft, width, height, symbol, error);
}

bool us_draft_spend(us_draft *draft, double effort, us_error *error) {
    draft->effort -= effort;
    if (draft->effort < 0)
        return US_FAIL(error, "its shapes cover the level too many times over; remove the copies");
    return us_work_may_go_on(draft->work, error);
}

void us_draft_offer(const us_draft *draft, const char *list, const char *name, const char *use) {
    enum { MOST_OFFERS = 500 };
    json_t *offers = json_object_get(draft->offers, list);
    if (offers && *name &&
        (json_object_get(offers, name) ? *use : json_object_size(offers) < MOST_OFFERS))
        json_object_set_new(offers, name, json_string(use));
}

void us_draft_note(us_draft *draft, bool warn, const char *format, ...) {
    enum { MOST_NOTES = 40 };
    us_error note;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    us_error_spell(&note, draft->work->spelling);
    json_t *list = warn ? draft->warnings : draft->notes;
    size_t count = json_array_size(list);
    if (count > MOST_NOTES)
        return;
    us_text clean = {0};
    us_text_put_printable(&clean,
                          count < MOST_NOTES ? note.message : "further remarks were left out");
    json_array_append_new(list, json_string(us_text_string(&clean)));
    if (warn)
        us_warn_of_file(draft->work, draft->input->path, us_text_string(&clean));
    us_text_free(&clean);
}

void us_draft_list_unknown(us_draft *draft, const char *where, const char *what) {
    enum { MOST_LISTED = 40 };
    us_text clean = {0};
    us_text_put(&clean, where);
    us_text_put_printable(&clean, what);
    draft->unknowns = draft->unknowns ? draft->unknowns : json_array();
    if (json_array_size(draft->unknowns) < MOST_LISTED)
        json_array_append_new(draft->unknowns, json_string(us_text_string(&clean)));
    us_text_free(&clean);
}

void us_draft_unknown(us_draft *draft, const char *format, ...) {
    us_error note;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    us_draft_note(draft, true, "%s", note.message);
    us_error_spell(&note, draft->work->spelling);
    us_draft_list_unknown(draft, "", note.message);
}

bool us_draft_ask(us_draft *draft, us_error *error, const char *format, ...) {
    us_error question;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(question.message, sizeof question.message, format, arguments);
    va_end(arguments);
    if (!draft->choices->guesses && draft->leniency != US_PREVIEW)
        return US_FAIL_AS(error, US_ERROR_CHOICE, "%s", question.message);
    us_draft_note(draft, true, "%s%s", question.message,
                  draft->choices->guesses
                      ? ". Until then, the level stays as it was when its choices were saved"
                      : "");
    return true;
}

void us_draft_free_parts(us_draft *draft) {
    free(draft->art.of);
    free(draft->props);
    free(draft->devices);
    json_t *const own[] = {draft->marks, draft->wired, draft->unused, draft->unknowns,
                           draft->own_places};
    for (int i = 0; i < US_COUNT(own); i++)
        json_decref(own[i]);
}

/* A map that is not joined yet is known by its own lattice, which `own` makes room for. */
static us_submaps maps_of(const us_draft *draft, us_submap *own) {
    *own = (us_submap){.origin = draft->origin, .lattice = draft->lattice};
    return draft->maps.count > 0 ? draft->maps : (us_submaps){own, 1};
}

us_place_words us_draft_words(const us_draft *draft, us_cell cell) {
    return us_map_tile_words(maps_of(draft, &(us_submap){0}), cell);
}

us_place_words us_draft_text(const us_draft *draft, us_cell cell) {
    return us_map_tile_text(maps_of(draft, &(us_submap){0}), cell);
}

us_whereabouts us_whereabouts_of(const us_draft *draft, const char *name, us_box box) {
    const double far = 1e8;
    us_whereabouts place;
    /* Of two middle cells, the first. */
    us_point centre = us_box_centre(box);
    us_cell cell = {(int)floor(fmax(fmin(fmax(centre.x - 1e-6, box.low.x), far), -far)),
                    (int)floor(fmax(fmin(fmax(centre.y - 1e-6, box.low.y), far), -far))};
    us_span kept = us_span_cut(us_span_of(name), 60);
    snprintf(place.text, sizeof place.text, "%s%.*s%sat %s", *name ? "\"" : "", (int)kept.length,
             kept.bytes, *name ? "\" " : "", us_draft_words(draft, cell).text);
    return place;
}

bool us_draft_open(us_draft *draft, const char *from, const char *name, const char *what,
                   us_input *input, us_error *error) {
    *input = (us_input){0};
    const char *path = us_path_beside(from, name, draft->pool, error);
    if (!path)
        return false;
    json_array_append_new(draft->files, json_string_nocheck(path));
    /* A pipe or a device could keep the reader waiting for ever. */
    if (!us_is_file(path))
        return US_FAIL(error, "its %s %s is missing; put it there", what, path);
    return us_input_open_any(input, path, US_LARGEST_LEVEL_FILE, error);
}

bool us_draft_paint_chosen(us_draft *draft, const char *key, us_choice_painter *paint,
                           void *context, us_error *error) {
    const char *choice;
    for (size_t i = 0; (choice = us_choices_text(draft->choices, key, i)) != NULL; i++) {
        if (!paint(context, choice, strcmp(key, "walls") == 0 ? '#' : '.', error))
            return false;
        us_draft_note(draft, false, "%s: %s", key, choice);
    }
    return true;
}

bool us_draft_is_unchosen(const us_draft *draft) {
    return !us_choices_text(draft->choices, "floor", 0) &&
           !us_choices_text(draft->choices, "walls", 0);
}

void us_put_listed(us_text *list, const char *format, ...) {
    enum { LONGEST = 320 };
    if (list->length > LONGEST)
        return;
    char item[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item, sizeof item, format, arguments);
    va_end(arguments);
    us_text_print(list, "%s%s", list->length > 0 ? ", " : "", item);
    us_text_put(list, list->length > LONGEST ? ", ..." : "");
}
