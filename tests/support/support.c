#include "support/support.h"

#include "lab/levels/file.h"

#include <stdio.h>
#include <stdlib.h>

us_pool fixtures;
static us_level *levels[2000];
static int level_count;
static json_t *references;

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%.12g is not within %g of %.12g\n", actual, tolerance, expected);
    _fail(file, line);
}

void check_says(const us_error *error, const char *words, const char *file, int line) {
    if (strstr(error->message, words))
        return;
    print_error("\"%s\" does not say \"%s\"\n", error->message, words);
    _fail(file, line);
}

int free_fixtures(void **state) {
    (void)state;
    while (level_count > 0)
        us_level_free(levels[--level_count]);
    json_decref(references);
    us_pool_free(&fixtures);
    return 0;
}

const us_level *keep_level(us_level *level) {
    require(level && level_count < US_COUNT(levels));
    levels[level_count++] = level;
    return level;
}

const us_level *level_of(const char *rows) {
    char *symbols = US_NEW(&fixtures, char, strlen(rows), NULL);
    int count = 0, width = (int)strcspn(rows, "/");
    for (const char *c = rows; *c; c++)
        if (*c != '/')
            symbols[count++] = *c;
    return keep_level(us_level_create(width, count / width, symbols, NULL));
}

const us_level *example_level(const char *name) {
    char path[128];
    snprintf(path, sizeof path, "examples/levels/%s.txt", name);
    return keep_level(us_level_of_file(path, &(us_work){0}, NULL));
}

const us_level *random_level(us_random *random, int width, int height, float wall_share) {
    char *symbols = US_NEW(&fixtures, char, (size_t)width *height, NULL);
    for (int i = 0; i < width * height; i++)
        symbols[i] = us_random_unit(random) < wall_share ? '#' : '.';
    symbols[height / 2 * width + width / 2] = 'S';
    return keep_level(us_level_create(width, height, symbols, NULL));
}

us_cell random_floor(us_random *random, const us_level *level) {
    for (;;) {
        us_cell cell;
        cell.x = us_random_below(random, level->grid.width);
        cell.y = us_random_below(random, level->grid.height);
        if (us_grid_open(&level->grid, cell))
            return cell;
    }
}

us_path path_of(const double *triples, size_t count) {
    us_path path = {US_NEW(&fixtures, us_sample, count, NULL), count, 0};
    for (size_t i = 0; i < count; i++, triples += 3)
        path.samples[i] =
            (us_sample){triples[0], {(float)triples[1], (float)triples[2]}, NAN, 0, false, 0};
    return path;
}

const json_t *reference(const char *key) {
    if (!references) {
        references = json_load_file("tests/reference/scipy.json", 0, NULL);
        json_object_update_new(references, json_load_file("tests/reference/peers.json", 0, NULL));
    }
    const json_t *member = json_object_get(references, key);
    require(member);
    return member;
}

double number_at(const json_t *array, size_t row, size_t column) {
    const json_t *number = json_array_get(json_array_get(array, row), column);
    require(json_is_number(number));
    return json_number_value(number);
}

bool segment_meets_cell(us_vec a, us_vec b, us_cell cell, double margin) {
    /* They are apart if an axis parts them, or if all corners lie on one side of the line. */
    double left = cell.x - margin, right = cell.x + 1 + margin;
    double top = cell.y - margin, bottom = cell.y + 1 + margin;
    if (fmaxf(a.x, b.x) < left || fminf(a.x, b.x) > right || fmaxf(a.y, b.y) < top ||
        fminf(a.y, b.y) > bottom)
        return false;
    int above = 0, below = 0;
    for (int corner = 0; corner < 4; corner++) {
        double x = corner & 1 ? right : left, y = corner & 2 ? bottom : top;
        double side = ((double)b.x - a.x) * (y - a.y) - ((double)b.y - a.y) * (x - a.x);
        above += side > 0;
        below += side < 0;
    }
    return above < 4 && below < 4;
}

bool segment_meets_wall(const us_grid *grid, us_vec a, us_vec b, double margin) {
    for (int y = -1; y <= grid->height; y++)
        for (int x = -1; x <= grid->width; x++)
            if (!us_grid_open(grid, (us_cell){x, y}) &&
                segment_meets_cell(a, b, (us_cell){x, y}, margin))
                return true;
    return false;
}

double *numbers_at(const json_t *object, const char *key) {
    const json_t *rows = json_object_get(object, key);
    size_t columns = json_array_size(json_array_get(rows, 0)),
           count = json_array_size(rows) * columns;
    double *numbers = US_NEW(&fixtures, double, count, NULL);
    require(numbers && count > 0);
    for (size_t i = 0; i < count; i++)
        numbers[i] = number_at(rows, i / columns, i % columns);
    return numbers;
}

us_cloud cloud_at(const json_t *object, const char *key) {
    const json_t *rows = json_object_get(object, key);
    return (us_cloud){.count = (int)json_array_size(rows),
                      .rows = numbers_at(object, key),
                      .columns = (int)json_array_size(json_array_get(rows, 0))};
}

us_cloud random_cloud(us_random *random, int count, int columns) {
    double *rows = US_NEW(&fixtures, double, (size_t)count *columns, NULL);
    require(rows);
    for (int i = 0; i < count * columns; i++)
        rows[i] = us_random_bell(random);
    return (us_cloud){.count = count, .rows = rows, .columns = columns};
}
