#include "lab/formats/ownership.h"

#include "lab/formats/mapped_file.h"
#include "lab/formats/result_forms.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(const us_claim *c, const char *maker, us_error *error) {
    if (maker)
        return US_FAIL(error,
                       "%s: is a result of %s, and %s would overwrite it; write elsewhere, or "
                       "remove it",
                       c->path, maker, c->command);
    return US_FAIL(error,
                   "%s: is not known to be a result of %s, and would be overwritten; write "
                   "elsewhere, or remove it",
                   c->path, c->command);
}

static int by_value(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* The share of the lines of `old` that `new` lacks. */
static bool find_share_lost(us_span old, us_span new, double *share, us_error *error) {
    uint64_t *hashes = NULL;
    size_t count = 0, capacity = 0, lost = 0;
    us_lines lines = {new, 0};
    us_span line;
    while (us_next_line(&lines, &line)) {
        if (!us_grow(&hashes, &capacity, count + 1, sizeof *hashes, error)) {
            free(hashes);
            return false;
        }
        hashes[count++] = us_span_hash(line, 0);
    }
    if (hashes)
        qsort(hashes, count, sizeof *hashes, by_value);
    for (lines = (us_lines){old, 0}; us_next_line(&lines, &line);)
        lost += !hashes || !bsearch(&(uint64_t){us_span_hash(line, 0)}, hashes, count,
                                    sizeof *hashes, by_value);
    free(hashes);
    *share = (double)lost / lines.number;
    return true;
}

/* A log or a level that is much like the new one is taken for an earlier version of it. */
static bool check_likeness(us_claim *c, const char *maker, double most_lost, us_error *error) {
    double lost = 0;
    us_span old = {0}, new = {0};
    bool ok = !c->replacement ||
              (us_map_file(c->path, &old, error) &&
               us_map_descriptor(fileno(c->replacement), c->path, SIZE_MAX, &new, error) &&
               find_share_lost(old, new, &lost, error));
    us_unmap_file(&old);
    us_unmap_file(&new);
    c->in_doubt = lost > 0;
    return ok && (lost <= most_lost || refuse(c, maker, error));
}

static bool check_by_content(us_claim *c, us_span content, us_error *error) {
    const char *maker = us_maker_of(c->ledger->folder, c->name, content);
    if (maker && strcmp(maker, c->command) == 0)
        return true;
    us_form_evidence evidence = us_evidence_for(c->command, c->name, content);
    if (evidence == US_FORM_FOR_EDITS)
        return check_likeness(c, maker, 0, error);
    return evidence == US_FORM_SHARED && !maker ? check_likeness(c, NULL, 1.0 / 3, error)
                                                : refuse(c, maker, error);
}

static bool check_content(us_claim *c, int file, us_span content, us_error *error) {
    const char *writer = NULL, *other = NULL;
    uint64_t fingerprint = 0;
    if (c->ledger->count > 0 && !us_fingerprint_file(file, c->path, &fingerprint, error))
        return false;
    bool renamed = false;
    for (size_t i = 0; i < c->ledger->count; i++) {
        const us_ledger_entry *entry = &c->ledger->entries[i];
        bool named = strcmp(entry->name, c->name) == 0, same = entry->fingerprint == fingerprint,
             own = strcmp(entry->command, c->command) == 0;
        if (named && same && own)
            return true;
        writer = named ? entry->command : writer;
        other = named && same ? entry->command : other;
        renamed |= same && own;
    }
    if (other)
        return refuse(c, other, error);
    if (writer)
        return US_FAIL(error,
                       "%s: has changed since %s wrote it, and would be overwritten; write "
                       "elsewhere, or remove it",
                       c->path, writer);
    return renamed || check_by_content(c, content, error);
}

bool us_check_claim(us_claim *claim, us_error *error) {
    struct stat status;
    if (lstat(claim->path, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return US_FAIL(error, "%s: a %s has that name; move it, or write elsewhere", claim->path,
                       S_ISDIR(status.st_mode)   ? "folder"
                       : S_ISLNK(status.st_mode) ? "link"
                                                 : "device or a pipe");
    us_span content;
    int file = open(claim->path, O_RDONLY | O_CLOEXEC);
    bool ok = us_map_descriptor(file, claim->path, US_TELLING_BYTES, &content, error) &&
              (content.length == 0 || check_content(claim, file, content, error));
    if (file >= 0)
        close(file);
    us_unmap_file(&content);
    return ok;
}

bool us_is_guarded(const char *command, const char *name) {
    return command && !(strcmp(command, "level") == 0 && us_has_extension(name, ".level.json"));
}
