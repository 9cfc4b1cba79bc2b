#include "lab/recordings/maze_file.h"

#include "lab/recordings/scene.h"
#include "lab/text/files/built_in.h"
#include "runtime/games/marble/way.h"

#include <stdio.h>
#include <string.h>

/* Inventor's: walls across, walls down, and then cells. Each grid of walls has a row and a column
 * to spare. */
enum { CELLS = 11, LINES = CELLS + 1, WALLS = LINES * LINES, NUMBERS = 2 * WALLS + CELLS * CELLS };
static const char folder[] = "examples/mazes/";

const char *us_built_in_maze(int index) {
    for (const us_built_in_file *file = us_built_in_files; file->path; file++)
        if (us_span_starts(us_span_of(file->path), folder) && index-- == 0)
            return file->path + strlen(folder);
    return NULL;
}

/* Returns how many single digits it starts with, up to one too many. */
static int read_digits(us_span text, uint8_t digits[NUMBERS + 1]) {
    int count = 0;
    us_lines lines = {text, 0};
    for (us_span line; us_next_line(&lines, &line);)
        for (us_span word; (word = us_span_word(&line)).length > 0;) {
            if (word.length > 1 || *word.bytes < '0' || *word.bytes > '9' || count > NUMBERS)
                return count;
            digits[count++] = (uint8_t)(*word.bytes - '0');
        }
    return count;
}

bool us_is_maze_file(const char *path) {
    us_stream stream = {0};
    uint8_t digits[NUMBERS + 1];
    bool found = us_is_file(path) && us_stream_open(&stream, path, NULL) &&
                 read_digits(stream.ahead, digits) == NUMBERS;
    us_lines lines = {stream.ahead, 0};
    for (us_span line; !found && us_next_line(&lines, &line);)
        found = us_span_starts(us_span_trimmed(line), "maze ");
    us_stream_close(&stream);
    return found;
}

/* Those in a line are joined into one. */
static void put_walls(us_text *out, const uint8_t *grid, bool down) {
    for (int line = 1; line < CELLS; line++)
        for (int from = 0, to = 0; from < CELLS; from = ++to) {
            while (to < CELLS && grid[down ? to * LINES + line : line * LINES + to])
                to++;
            if (to > from)
                us_text_print(out, "wall %d %d %d %d\n", down ? line : from, down ? from : line,
                              down ? line : to, down ? to : line);
        }
}

static bool put_as_text(us_text *out, us_span given, us_error *error) {
    static const char *const things[] = {NULL, "hole", "start", "finish"};
    uint8_t digits[NUMBERS + 1];
    int count = read_digits(given, digits), counts[US_COUNT(things)] = {0};
    if (count == 0) {
        us_lines lines = {given, 0};
        for (us_span line; us_next_line(&lines, &line);)
            us_text_print(out, "%.*s\n", (int)line.length, line.bytes);
        return us_text_check(out, error);
    }
    if (count != NUMBERS)
        return US_FAIL(
            error,
            "an Open Inventor maze is %d single digits: 12 x 12, 12 x 12 and 11 x 11; this has %s",
            NUMBERS, count < NUMBERS ? "fewer" : "more");
    us_text_print(out, "maze 1\nsize %d %d\n", CELLS, CELLS);
    put_walls(out, digits, false);
    put_walls(out, digits + WALLS, true);
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        int thing = digits[2 * WALLS + cell];
        if (thing >= US_COUNT(things))
            return US_FAIL(
                error,
                "a cell is %d, and must be 0, or 1 for a hole, 2 for the start or 3 for the finish",
                thing);
        counts[thing]++;
        if (thing > 0)
            us_text_print(out, "%s %d.5 %d.5\n", things[thing], cell % CELLS, cell / CELLS);
    }
    return ((counts[2] == 1 && counts[3] == 1) ||
            US_FAIL(error, "one cell must be 2 for the start, and one 3 for the finish")) &&
           us_text_check(out, error);
}

static bool check_way(const char *text, us_pool *pool, us_error *error) {
    us_maze *maze = us_maze_create(text, error);
    us_way way = {.maze = maze ? *maze : (us_maze){.wall_count = 0}};
    bool ok = maze && us_way_find(&way, pool, error) &&
              (isfinite(us_way_cost(&way, maze->start)) ||
               US_FAIL(error, "no way leads from the start to the finish; leave 0.8 between the "
                              "lines of walls, and 0.5 between a wall and a hole"));
    us_maze_free(maze);
    return ok;
}

json_t *us_maze_scene(const char *path, json_t *rules, us_error *error) {
    char own[200];
    snprintf(own, sizeof own, "%s%s%s", folder, path, strchr(path, '.') ? "" : ".maze");
    us_input input = {.text = us_is_file(path) ? (us_span){0} : us_built_in(own)};
    us_text text = {0};
    us_pool pool = {0};
    const char *name;
    bool ok =
        (input.text.bytes || us_input_open(&input, path, 1e6, error)) &&
        ((put_as_text(&text, input.text, error) &&
          check_way(us_text_string(&text), &pool, error)) ||
         US_FAIL_AT(error, "%s", path)) &&
        (name = us_file_stem(path, (const char *const[]){".maze", ".txt", NULL}, &pool, error));
    json_t *scene =
        ok ? us_scene_of_text(us_marble()->name, name, us_text_string(&text), rules, error) : NULL;
    us_input_close(&input);
    us_text_free(&text);
    us_pool_free(&pool);
    return scene;
}
