/* Reading maze text. */
#include "runtime/games/marble/maze.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_THINGS = 5000, LONGEST_SIDE = 50, MOST_NUMBERS = 4 };
enum { MAZE, SIZE, START, FINISH, WALL, HOLE, WORDS };

static const struct {
    const char *word, *form;
    int least, most;
} forms[WORDS] = {
    {"maze", "maze 1", 1, 1},           {"size", "size WIDTH HEIGHT", 2, 2},
    {"start", "start X Y", 2, 2},       {"finish", "finish X Y", 2, 2},
    {"wall", "wall X1 Y1 X2 Y2", 4, 4}, {"hole", "hole X Y, perhaps with a radius", 2, 3}};

typedef struct reader {
    us_maze *maze;
    us_marble_wall *walls;
    us_marble_hole *holes;
    int lines[WORDS]; /* Where each was last met. */
} reader;

/* By hand, as strtod() heeds the locale. Returns how many, or -1. */
static int read_numbers(const char *at, float *numbers) {
    for (int count = 0;; count++) {
        at += strspn(at, " \t\r");
        if (!*at || *at == '\n' || *at == '#')
            return count;
        double digits = 0, scale = 0, sign = *at == '-' ? -1 : 1;
        const char *first = at += *at == '-';
        for (; (*at >= '0' && *at <= '9') || (*at == '.' && scale == 0); at++) {
            digits = *at == '.' ? digits : digits * 10 + (*at - '0');
            scale = *at == '.' ? 1 : scale * 10;
        }
        if (count == MOST_NUMBERS || at - first == (scale > 0) || at - first > 30 ||
            !strchr(" \t\r\n#", *at))
            return -1;
        numbers[count] = (float)(sign * digits / US_MAX(scale, 1));
    }
}

static bool take_size(reader *r, us_vec size, us_error *error) {
    const us_vec corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    for (int i = 0; i < US_RIM_WALLS; i++)
        r->walls[r->maze->wall_count++] = (us_marble_wall){corners[i], corners[(i + 1) % 4]};
    r->maze->size = size;
    return (US_MIN(size.x, size.y) >= 1 && US_MAX(size.x, size.y) <= LONGEST_SIDE) ||
           US_FAIL(error, "each side must be from 1 to %d", LONGEST_SIDE);
}

static bool take(reader *r, int word, const float *n, int count, us_error *error) {
    us_maze *maze = r->maze;
    us_vec at = {n[0], n[1]};
    if (word == MAZE)
        return n[0] == 1 || US_FAIL(error, "this is a maze of a later release; update Understudy");
    if (word == SIZE)
        return take_size(r, at, error);
    for (int i = 0; i < count / 2 * 2; i++)
        if (n[i] < 0 || n[i] > (i % 2 ? maze->size.y : maze->size.x))
            return US_FAIL(error, "%g is off the board, which is %g by %g", (double)n[i],
                           (double)maze->size.x, (double)maze->size.y);
    if (maze->wall_count + maze->hole_count >= MOST_THINGS)
        return US_FAIL(error, "a maze has at most %d walls and holes", MOST_THINGS);
    if (word == WALL)
        r->walls[maze->wall_count++] = (us_marble_wall){at, {n[2], n[3]}};
    else if (word == HOLE)
        r->holes[maze->hole_count++] = (us_marble_hole){at, count > 2 ? n[2] : US_HOLE_RADIUS};
    else
        *(word == START ? &maze->start : &maze->finish) = at;
    return word != HOLE || count == 2 || (n[2] >= 0.1f && n[2] <= 5) ||
           US_FAIL(error, "a hole's radius must be from 0.1 to 5");
}

static bool read_line(reader *r, const char *line, int number, us_error *error) {
    line += strspn(line, " \t\r");
    size_t length = strcspn(line, " \t\r\n#");
    int word = 0;
    while (word < WORDS &&
           (strlen(forms[word].word) != length || strncmp(line, forms[word].word, length) != 0))
        word++;
    if (length == 0)
        return true;
    for (int needed = MAZE; needed <= SIZE && needed < word; needed++)
        if (!r->lines[needed])
            return US_FAIL(error, "a maze starts with \"maze 1\", and then \"size WIDTH HEIGHT\"");
    if (word == WORDS)
        return US_FAIL(error, "\"%.*s\" is none of start, finish, wall and hole",
                       (int)US_MIN(length, 40), line);
    if (word < WALL && r->lines[word])
        return US_FAIL(error, "\"%s\" is already on line %d; remove one", forms[word].word,
                       r->lines[word]);
    r->lines[word] = number;
    float numbers[MOST_NUMBERS] = {0};
    int count = read_numbers(line + length, numbers);
    return ((count >= forms[word].least && count <= forms[word].most) ||
            US_FAIL(error, "write this as %s, with decimal points", forms[word].form)) &&
           take(r, word, numbers, count, error);
}

static bool read_maze(us_maze *maze, const char *text, us_error *error) {
    size_t room = US_MIN(strlen(text) / 8, MOST_THINGS) + US_RIM_WALLS;
    reader r = {maze,
                US_NEW(&maze->pool, us_marble_wall, room, error),
                US_NEW(&maze->pool, us_marble_hole, room, error),
                {0}};
    if (!(maze->walls = r.walls) || !(maze->holes = r.holes))
        return false;
    for (int number = 1; *text; number++) {
        if (!read_line(&r, text, number, error))
            return US_FAIL_AT(error, "line %d", number);
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    for (int word = MAZE; word < WALL; word++)
        if (!r.lines[word])
            return US_FAIL(error, "the line \"%s\" is missing", forms[word].form);
    if (!us_maze_index(maze, &maze->pool, error))
        return false;
    if (us_maze_nearness(maze, maze->finish).hole_gap < 0)
        return US_FAIL(error, "line %d: the finish is in a hole; move it", r.lines[FINISH]);
    us_nearness start = us_maze_nearness(maze, maze->start);
    return (start.wall_gap >= -1e-4f && start.hole_gap > 0) ||
           US_FAIL(error, "line %d: the start is in a hole, or within %g of a wall; move it",
                   r.lines[START], (double)US_WALL_GAP);
}

us_maze *us_maze_create(const char *text, us_error *error) {
    us_maze *maze = us_alloc(1, sizeof *maze, error);
    if (maze && read_maze(maze, text ? text : "", error)) {
        maze->mark = US_MAZE_MARK;
        return maze;
    }
    us_maze_free(maze);
    return NULL;
}

void us_maze_free(us_maze *maze) {
    if (maze)
        us_pool_free(&maze->pool);
    free(maze);
}
