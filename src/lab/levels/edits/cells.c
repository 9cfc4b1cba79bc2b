/* Edits to a level that is drawn in cells. */
#include "lab/levels/edits/passages.h"
#include "lab/levels/edits/rebuild.h"
#include "lab/text/scan.h"
#include "runtime/world/drawn.h"
#include "runtime/world/relief.h"

#include <assert.h>
#include <string.h>

typedef struct copy {
    const us_level *level;
    char *symbols, *relief;
    us_target *targets;
    us_door *doors;
    int door_count;
} copy;

static char *symbol_at(const copy *c, us_cell cell) {
    return &c->symbols[(size_t)cell.y * c->level->grid.width + cell.x];
}

/* In the relief's text, where a wall has no height. */
static void set_height(const copy *c, us_cell cell, float height) {
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    assert(height >= 0 && lroundf(height / US_STAIR) < (long)strlen(digits));
    us_lines lines = {us_span_of(c->relief), 0};
    int row = -1;
    for (us_span line; row <= cell.y && us_next_line(&lines, &line);)
        if (row < 0)
            row += us_span_is(us_span_trimmed(line), "heights");
        else if (line.length == (size_t)c->level->grid.width && row++ == cell.y)
            c->relief[line.bytes - c->relief + cell.x] = digits[lroundf(height / US_STAIR)];
}

static void open_cell(const copy *c, const us_passage *p, us_cell cell) {
    if (*symbol_at(c, cell) != '#')
        return;
    *symbol_at(c, cell) = '.';
    set_height(c, cell, (p->heights[0] + p->heights[1]) / 2);
}

static bool check_free(const us_level *level, us_cell cell, us_error *error) {
    for (int i = 0; i < level->target_count; i++)
        if (us_same_cell(level->targets[i].cell, cell))
            return US_FAIL(error, "%s is in the way; point a little to one side",
                           us_target_words(level, i).text);
    return !us_same_cell(level->start, cell) ||
           US_FAIL(error, "the start is in the way; point a little to one side");
}

static bool shut_cell(copy *c, us_cell cell, us_error *error) {
    *symbol_at(c, cell) = '#';
    for (int i = c->door_count - 1; i >= 0; i--)
        if (us_same_cell(c->doors[i].cell, cell))
            c->doors[i] = c->doors[--c->door_count];
    return check_free(c->level, cell, error);
}

static bool move_thing(const copy *c, const us_level_edit *edit, us_error *error) {
    us_cell to = us_grid_cell(&c->level->grid, edit->floor), from = c->level->start;
    char symbol = 'S';
    if (edit->thing != US_THE_START) {
        us_target *target = &c->targets[edit->thing];
        from = target->cell;
        target->cell = to;
        symbol = target->kind == US_FIND_TARGET ? 'T' : '.';
    }
    if (*symbol_at(c, from) == symbol)
        *symbol_at(c, from) = '.';
    *symbol_at(c, to) = symbol;
    return (!us_level_door_on(c->level, edit->floor) ||
            US_FAIL(error, "a door is in the way; point a little to one side")) &&
           check_free(c->level, to, error);
}

static bool change(copy *c, const us_level_edit *edit, us_error *error) {
    if (edit->kind == US_MOVE_THING)
        return move_thing(c, edit, error);
    us_cell_box box = us_passage_box(c->level, edit);
    for (us_cell cell = {0, (int)box.low.y}; cell.y < (int)box.high.y; cell.y++)
        for (cell.x = (int)box.low.x; cell.x < (int)box.high.x; cell.x++)
            if (edit->kind == US_OPEN_WALL)
                open_cell(c, &edit->passage, cell);
            else if (!shut_cell(c, cell, error))
                return false;
    return true;
}

us_level *us_edit_cells(const us_level *level, const us_level_edit *edit, us_pool *scratch,
                        us_error *error) {
    const us_grid *grid = &level->grid;
    const char *relief = level->relief ? level->relief->text : "";
    copy c = {level,
              us_pool_string(scratch, level->symbols, (size_t)grid->width * grid->height, error),
              us_pool_string(scratch, relief, strlen(relief), error),
              us_pool_copy(scratch, level->targets, level->target_count, sizeof(us_target), error),
              us_pool_copy(scratch, level->doors, level->door_count, sizeof(us_door), error),
              level->door_count};
    if (!c.symbols || !c.relief || !c.targets || !c.doors || !change(&c, edit, error))
        return NULL;
    us_level *edited = us_level_create_furnished(
        grid->width, grid->height, c.symbols,
        &(us_furniture){c.targets, level->target_count, c.doors, c.door_count, &level->logic},
        error);
    if (!edited ||
        (us_submaps_copy(&edited->maps, level->maps, &edited->pool, error) &&
         us_level_finish(edited, level->relief ? c.relief : NULL, &level->body, &(int){0}, error)))
        return edited;
    us_level_free(edited);
    return NULL;
}
