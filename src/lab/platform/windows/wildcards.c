#include "lab/platform/console.h"
#include "lab/platform/windows/system.h"
#include "runtime/base/sort.h"

#include <shlwapi.h>
#include <stdlib.h>

typedef struct matches {
    const char *word;
    size_t start; /* Of its last name. */
    wchar_t pattern[US_PATH_SIZE];
    char **paths;
    size_t count, capacity;
    us_pool pool;
} matches;

/* Not by Windows' own search, which goes by short names too: there *.tmx takes keep.tmx~. */
static bool consider(void *context, const char *name, us_error *error) {
    matches *m = context;
    wchar_t wide[MAX_PATH];
    if (*name == '.' || !MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, MAX_PATH) ||
        !PathMatchSpecW(wide, m->pattern))
        return true;
    char path[2 * US_PATH_SIZE];
    snprintf(path, sizeof path, "%.*s%s", (int)m->start, m->word, name);
    return us_grow(&m->paths, &m->capacity, m->count + 1, sizeof *m->paths, error) &&
           (m->paths[m->count++] = us_pool_string(&m->pool, path, strlen(path), error));
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool us_console_expand(const char *word, us_name_visitor *visit, void *context, us_error *error) {
    matches m = {.word = word};
    for (size_t i = 0; word[i]; i++)
        m.start = strchr("/\\:", word[i]) ? i + 1 : m.start;
    char folder[US_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)m.start, word);
    bool ok = !strpbrk(word + m.start, "*?") || !us_is_folder(folder) ||
              !MultiByteToWideChar(CP_UTF8, 0, word + m.start, -1, m.pattern, US_PATH_SIZE) ||
              us_visit_folder(folder, consider, &m, error);
    if (ok)
        us_stable_sort(m.paths, m.count, sizeof *m.paths, by_name);
    for (size_t i = 0; ok && i < m.count; i++)
        ok = visit(context, m.paths[i], error);
    free(m.paths);
    us_pool_free(&m.pool);
    return ok && (m.count > 0 || visit(context, word, error));
}
