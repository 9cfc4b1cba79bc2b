#include "runtime/world/sectors/saved.h"

#include "runtime/base/maths.h"
#include "runtime/world/saved_numbers.h"

#include <stdio.h>
#include <string.h>

static const us_saved_kind kind = {"USse", 1, true, "a saved map of sectors"};
static const char word[] = "\nsectors ";

/* A float holds every whole number up to this. */
enum { LARGEST = 1 << 24 };

/* Each list is of structs whose members are all int32_t. */
static double *put_list(double *out, const void *items, int32_t count, size_t size) {
    *out++ = count;
    for (size_t at = 0; at < count * size; at += sizeof(int32_t)) {
        int32_t member;
        memcpy(&member, (const char *)items + at, sizeof member);
        *out++ = member;
    }
    return out;
}

char *us_sector_map_save(const us_sector_map *m, const char *before, us_pool *pool,
                         us_error *error) {
    size_t bytes = m->sector_count * sizeof *m->sectors + m->pair_count * sizeof *m->pairs +
                   m->line_count * sizeof *m->lines + m->site_count * sizeof *m->sites,
           length = strlen(before) + sizeof word;
    us_pool scratch = {0};
    double *numbers = US_NEW(&scratch, double, 4 + bytes / sizeof(int32_t), error);
    char *head = US_NEW(&scratch, char, length, error), *text = NULL;
    if (numbers && head) {
        double *end = put_list(numbers, m->sectors, m->sector_count, sizeof *m->sectors);
        end = put_list(end, m->pairs, m->pair_count, sizeof *m->pairs);
        end = put_list(end, m->lines, m->line_count, sizeof *m->lines);
        end = put_list(end, m->sites, m->site_count, sizeof *m->sites);
        snprintf(head, length, "%s%s", before, &word[1]);
        text = us_numbers_line(&kind, head, numbers, end - numbers, pool, error);
    }
    us_pool_free(&scratch);
    return text;
}

const char *us_saved_sector_map(const char *text) {
    const char *found = strstr(text, word);
    return found ? found + strlen(word) : NULL;
}

static void *take_list(us_saved_reader *r, int32_t *count, size_t size, us_pool *pool,
                       us_error *error) {
    size_t members = size / sizeof(int32_t), left = r->failed ? 0 : r->count - r->next;
    *count = us_saved_whole(r, 0, (int)US_MIN(left / members, LARGEST));
    char *items = us_pool_alloc(pool, *count, size, error);
    for (size_t at = 0; items && at < *count * size; at += sizeof(int32_t))
        memcpy(items + at, &(int32_t){us_saved_whole(r, -LARGEST, LARGEST)}, sizeof(int32_t));
    return items;
}

bool us_sector_map_load(const char *line, us_sector_map *m, us_pool *pool, us_error *error) {
    us_saved_reader r = {&kind, .bytes = us_line_bytes(line, pool, error)};
    return r.bytes.at && us_saved_open(&kind, r.bytes, &r.count, error) &&
           (m->sectors = take_list(&r, &m->sector_count, sizeof *m->sectors, pool, error)) &&
           (m->pairs = (const us_position(*)[2])take_list(&r, &m->pair_count, sizeof *m->pairs,
                                                          pool, error)) &&
           (m->lines = take_list(&r, &m->line_count, sizeof *m->lines, pool, error)) &&
           (m->sites = take_list(&r, &m->site_count, sizeof *m->sites, pool, error)) &&
           (!r.failed || US_FAIL(error, "the saved sectors are damaged"));
}
