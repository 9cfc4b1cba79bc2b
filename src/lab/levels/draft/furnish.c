/* From a draft to a level: doors first, then the start, then all that is to be found. */
#include "lab/levels/draft/furnish.h"

#include "lab/levels/draft/doors.h"
#include "lab/levels/draft/fences.h"
#include "lab/levels/draft/mechanisms.h"
#include "lab/levels/draft/paint.h"
#include "lab/levels/draft/starts.h"

#include <string.h>

/* Of the floor that the file joins to the start: nooks that whole cells may cut off. */
static const double most_lost = 0.02;

typedef struct furnisher {
    us_draft *draft;
    us_locks locks;
    us_target *targets;
    int target_count;
    ptrdiff_t start;  /* Its index among the cells, or -1. */
    int32_t *regions; /* Of the cells as they are now. Made when first needed. */
} furnisher;

static bool know_regions(furnisher *f, us_error *error) {
    if (!f->regions)
        f->regions = us_draft_regions(f->draft, false, error);
    return f->regions != NULL;
}

static size_t index_of(const furnisher *f, us_cell cell) {
    return (size_t)cell.y * f->draft->width + cell.x;
}

/*
 * The floor nearest its centre, within it or, as an exit in a wall needs, a cell beyond. A region
 * other than 0 is the only one to look in.
 */
static bool find_floor(const furnisher *f, const us_prop *prop, int32_t region, us_cell *cell) {
    us_point centre = us_box_centre(prop->box);
    double margin = prop->exact ? 0 : 1, least = INFINITY;
    us_box around = {{fmax(floor(prop->box.low.x) - margin, centre.x - 16),
                      fmax(floor(prop->box.low.y) - margin, centre.y - 16)},
                     {fmin(ceil(prop->box.high.x) + margin, centre.x + 16),
                      fmin(ceil(prop->box.high.y) + margin, centre.y + 16)}};
    us_cell from, to;
    if (!us_cells_of_box(f->draft, around, &from, &to))
        return false;
    for (int y = from.y; y < to.y; y++)
        for (int x = from.x; x < to.x; x++) {
            /* A point on a border belongs to the cell after it. */
            double distance = hypot(x + 0.5 - centre.x - 1e-6, y + 0.5 - centre.y - 1e-6);
            if (*us_draft_cell(f->draft, x, y) != '#' && distance < least &&
                (region == 0 || f->regions[index_of(f, (us_cell){x, y})] == region)) {
                least = distance;
                *cell = (us_cell){x, y};
            }
        }
    return least < INFINITY;
}

static bool overlaps(int cell, double low, double high) {
    return cell == floor(low) || (cell > low && cell < high);
}

static bool covers(const us_prop *prop, us_cell cell) {
    return overlaps(cell.x, prop->box.low.x, prop->box.high.x) &&
           overlaps(cell.y, prop->box.low.y, prop->box.high.y);
}

/* The cell under its centre, unless that is off the level. */
static bool own_cell(const us_draft *draft, const us_prop *prop, us_cell *cell) {
    us_point centre = us_box_centre(prop->box);
    return us_cells_of_box(draft, (us_box){centre, centre}, cell, &(us_cell){0, 0});
}

/* A wall has two sides. What is to be found goes to the start's, and the start must have but one.
 */
static bool choose_side(furnisher *f, const us_prop *prop, us_cell *cell, us_error *error) {
    us_draft *draft = f->draft;
    if (prop->role != US_ROLE_START) {
        if (f->start >= 0 && know_regions(f, error))
            find_floor(f, prop, f->regions[f->start], cell);
        return f->start < 0 || f->regions;
    }
    us_cell own;
    if (!own_cell(draft, prop, &own))
        return true;
    us_cell across = {2 * own.x - cell->x, 2 * own.y - cell->y};
    return across.x < 0 || across.y < 0 || across.x >= draft->width || across.y >= draft->height ||
           *us_draft_cell(draft, across.x, across.y) == '#' ||
           us_draft_ask(draft, error,
                        "the start at %s is in a wall that has floor on both sides; give " US_PARAM
                        "start %s or " US_PARAM "start %s",
                        us_draft_words(draft, own).text, us_draft_text(draft, *cell).text,
                        us_draft_text(draft, across).text);
}

static bool put_down(furnisher *f, const us_prop *prop, us_cell cell, us_error *error) {
    char *symbol = us_draft_cell(f->draft, cell.x, cell.y);
    if ((prop->role == US_ROLE_START && *symbol == 'T') ||
        (prop->role == US_FIND_TARGET && *symbol == 'S'))
        return US_FAIL(error, "the start and a target are both at %s; move one",
                       us_draft_words(f->draft, cell).text);
    if (prop->role == US_ROLE_START) {
        for (char *old = f->draft->symbols; (old = strchr(old, 'S')) != NULL;)
            *old = '.';
        *symbol = 'S';
        f->start = symbol - f->draft->symbols;
        return true;
    }
    *symbol = prop->role == US_FIND_TARGET ? 'T' : *symbol == '-' ? '.' : *symbol;
    int lock = prop->role == US_FIND_KEY ? us_lock_of(&f->locks, &prop->tag) : 0;
    f->targets[f->target_count++] =
        (us_target){.cell = cell, .kind = prop->role, .lock = lock, .name = prop->name};
    return true;
}

static bool place(furnisher *f, const us_prop *prop, us_error *error) {
    us_draft *draft = f->draft;
    us_cell cell = {0, 0}, from, to;
    if (own_cell(draft, prop, &cell) && us_fence_step_aside(draft, &cell)) {
        us_draft_note(draft, true,
                      "the %s stands at %s, a cell from where it was put: a thin wall runs "
                      "along that cell, and takes all of it at this size. " US_PARAM
                      "cell-size %g shows more detail",
                      us_role_name(prop->role), us_draft_words(draft, cell).text,
                      draft->frame.scale[0] / 4);
        return put_down(f, prop, cell, error);
    }
    if (!find_floor(f, prop, 0, &cell))
        return us_prop_misplaced(
            draft, prop,
            us_cells_of_box(draft, prop->box, &from, &to) ? "in a wall" : "off the level", error);
    if (!covers(prop, cell)) {
        if (!choose_side(f, prop, &cell, error))
            return false;
        us_draft_note(draft, true, "the %s is drawn in a wall, and stands beside it at %s",
                      us_role_name(prop->role), us_draft_words(draft, cell).text);
    }
    return put_down(f, prop, cell, error);
}

/* Tiles that nothing names could be the walls or the floor. Where the start stands tells which. */
static bool check_guessed_walls(const furnisher *f, const us_prop *start, us_error *error) {
    const char *layer = f->draft->guessed_layer;
    us_cell cell;
    if (layer && !start)
        us_draft_note(
            f->draft, true,
            "nothing says whether \"%s\" holds the walls or the floor; check it, and give " US_PARAM
            "walls or " US_PARAM "floor",
            layer);
    return !layer || !start || !own_cell(f->draft, start, &cell) ||
           *us_draft_cell(f->draft, cell.x, cell.y) != '#' ||
           us_draft_ask(f->draft, error,
                        "the start at %s is in a wall, unless \"%s\" was mistaken; give " US_PARAM
                        "walls \"%s\" or " US_PARAM "floor \"%s\"",
                        us_draft_words(f->draft, cell).text, layer, layer, layer);
}

/* `shown` says whether some other object of its role is not hidden. */
static bool place_if_meant(furnisher *f, const us_prop *prop, bool shown, us_error *error) {
    us_draft *draft = f->draft;
    if (prop->certainty == US_SURE_IF_PAIRED && !draft->choices->guesses &&
        us_lock_of(&f->locks, &prop->tag) == US_SPARE_LOCK) {
        json_object_set_new(draft->unused, prop->label, json_null());
        return true;
    }
    bool stale = prop->hidden && shown && prop->certainty != US_CHOSEN &&
                 (prop->role == US_FIND_TARGET || prop->role == US_FIND_EXIT);
    if (!stale && prop->certainty != US_DOUBTFUL)
        return place(f, prop, error);
    return us_prop_ask(draft, prop,
                       stale ? "is hidden in the editor, unlike others of its kind"
                             : "has a name that may disagree with its class or layer",
                       error) &&
           (!draft->choices->guesses || place(f, prop, error));
}

static bool is_lost(const furnisher *f, size_t cell) {
    return f->draft->symbols[cell] != '#' &&
           f->draft->regions[cell] == f->draft->regions[f->start] &&
           f->regions[cell] != f->regions[f->start];
}

/* Whole cells can close a passage that the file leaves open. */
static bool check_passages(furnisher *f, us_error *error) {
    us_draft *draft = f->draft;
    if (!draft->regions || f->start < 0 || draft->regions[f->start] == 0)
        return true;
    if (!know_regions(f, error))
        return false;
    int joined = 0, lost = 0, first = 0;
    for (int i = 0; i < draft->width * draft->height; i++) {
        joined += draft->regions[i] == draft->regions[f->start];
        if (is_lost(f, i) && lost++ == 0)
            first = i;
    }
    bool matters = lost > most_lost * joined;
    for (int i = 0; i < f->target_count; i++)
        matters |= is_lost(f, index_of(f, f->targets[i].cell));
    us_place_words place =
        us_draft_words(draft, (us_cell){first % draft->width, first / draft->width});
    if (matters)
        return us_draft_ask(draft, error,
                            "the way to %s is too narrow for cells of this size, which would "
                            "close it; give " US_PARAM "cell-size %g, and places in those cells",
                            place.text, draft->frame.scale[0] / 2);
    if (lost > 0)
        us_draft_note(draft, true,
                      "the way into a nook at %s is too narrow for cells of this size, so it "
                      "counts as cut off; " US_PARAM "cell-size %g shows more detail",
                      place.text, draft->frame.scale[0] / 2);
    return true;
}

static bool furnish(furnisher *f, us_error *error) {
    us_draft *draft = f->draft;
    const us_prop *start = NULL;
    bool shown[US_ROLE_NONE] = {0};
    for (size_t i = 0; i < draft->prop_count; i++)
        shown[draft->props[i].role] |= !draft->props[i].hidden && !draft->props[i].exact;
    bool ok = us_doors_hang(draft, &f->locks, error) && us_start_choose(draft, &start, error) &&
              check_guessed_walls(f, start, error) && (!start || place(f, start, error));
    for (size_t i = 0; ok && i < draft->prop_count; i++) {
        const us_prop *prop = &draft->props[i];
        ok = prop->role >= US_FIND_KINDS || place_if_meant(f, prop, shown[prop->role], error);
    }
    return ok && check_passages(f, error) &&
           us_mechanisms_finish(draft, &f->locks, f->targets, f->target_count, error);
}

us_level *us_draft_finish(us_draft *draft, us_error *error) {
    furnisher f = {.draft = draft,
                   .targets = US_NEW(draft->pool, us_target, draft->prop_count, error),
                   .start = -1};
    if (!f.targets || !furnish(&f, error))
        return NULL;
    us_level *level =
        us_level_create_furnished(draft->width, draft->height, draft->symbols,
                                  &(us_furniture){f.targets, f.target_count, f.locks.doors,
                                                  f.locks.door_count, &draft->logic.built},
                                  error);
    if (!level || (us_submaps_copy(&level->maps, draft->maps, &level->pool, error) &&
                   (!draft->avoided || (level->avoided = us_pool_copy(
                                            &level->pool, draft->avoided,
                                            (size_t)draft->width * draft->height, 1, error)))))
        return level;
    us_level_free(level);
    return NULL;
}
