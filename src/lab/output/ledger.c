/* After a heading, each line is a fingerprint in hex, a command and a file's name. */
#include "lab/output/ledger.h"

#include "lab/platform/file_lock.h"
#include "lab/platform/mapped_file.h"
#include "lab/text/scan.h"
#include "runtime/base/sort.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char heading[] =
    "# What Understudy wrote here. It replaces only its own files, and none that was changed.\n";

/* A fingerprint is a length and a CRC-32, each in half of the word. */
static uint64_t extended(uint64_t fingerprint, us_span content) {
    uint64_t length = fingerprint >> 32, crc = fingerprint & UINT32_MAX;
    while (content.length > 0) {
        us_span part = us_span_take(&content, '\r');
        crc = crc32_z(crc, (const Bytef *)part.bytes, part.length);
        length += part.length;
    }
    return length << 32 | crc;
}

uint64_t us_fingerprint(us_span content) {
    return extended(0, content);
}

bool us_fingerprint_file(FILE *file, const char *path, uint64_t *fingerprint, us_error *error) {
    char block[1 << 15];
    long length;
    *fingerprint = 0;
    for (uint64_t at = 0; (length = us_read_at(file, at, block, sizeof block)) > 0; at += length)
        *fingerprint = extended(*fingerprint, (us_span){block, length});
    return length == 0 || us_cannot_read(path, error);
}

static bool lock(us_ledger *ledger, us_error *error) {
    return (ledger->lock = us_lock_file(ledger->path)) || us_cannot_write(ledger->path, error);
}

/* Lines of another form, such as Git leaves after a conflict, are passed over. */
static bool read_line(us_ledger *ledger, us_span line, us_error *error) {
    char *digits = us_pool_string(&ledger->pool, line.bytes, line.length, error), *end;
    if (!digits)
        return false;
    uint64_t fingerprint = strtoull(digits, &end, 16);
    char *space = end == digits + 16 && *end == ' ' ? strchr(end + 1, ' ') : NULL;
    if (!space || strchr(space, '/'))
        return true;
    *space = '\0';
    return us_ledger_add(ledger, (us_ledger_entry){fingerprint, end + 1, space + 1}, error);
}

bool us_ledger_open(us_ledger *ledger, const char *folder, bool to_change, us_error *error) {
    us_span text = {"", 0};
    ledger->folder = folder;
    bool ok = (ledger->path = us_join_path(folder, US_LEDGER_NAME, &ledger->pool, error)) &&
              (to_change ? lock(ledger, error) &&
                               us_map_stream(ledger->lock, ledger->path, SIZE_MAX, &text, error)
                         : !us_is_file(ledger->path) || us_map_file(ledger->path, &text, error));
    us_lines lines = {text, 0};
    for (us_span line; ok && us_next_line(&lines, &line);)
        ok = read_line(ledger, line, error);
    us_unmap_file(&text);
    return ok;
}

bool us_ledger_add(us_ledger *ledger, us_ledger_entry entry, us_error *error) {
    if (!us_grow(&ledger->entries, &ledger->capacity, ledger->count + 1, sizeof entry, error))
        return false;
    ledger->entries[ledger->count++] = entry;
    return true;
}

void us_ledger_drop(us_ledger *ledger, const char *name) {
    for (size_t i = ledger->count; i-- > 0;)
        if (strcmp(ledger->entries[i].name, name) == 0)
            ledger->entries[i] = ledger->entries[--ledger->count];
}

void us_ledger_prune(us_ledger *ledger) {
    for (size_t i = ledger->count; i-- > 0;) {
        const char *path =
            us_join_path(ledger->folder, ledger->entries[i].name, &ledger->pool, NULL);
        if (path && !us_is_file(path))
            ledger->entries[i] = ledger->entries[--ledger->count];
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const us_ledger_entry *)a)->name, ((const us_ledger_entry *)b)->name);
}

bool us_ledger_save(us_ledger *ledger, us_error *error) {
    us_pending_file file;
    bool ok = us_pending_open(&file, ledger->folder, US_LEDGER_NAME, &ledger->pool) &&
              fputs(heading, file.stream) >= 0;
    if (ledger->count > 0)
        us_stable_sort(ledger->entries, ledger->count, sizeof *ledger->entries, by_name);
    for (size_t i = 0; ok && i < ledger->count; i++) {
        const us_ledger_entry *entry = &ledger->entries[i];
        ok = fprintf(file.stream, "%016" PRIx64 " %s %s\n", entry->fingerprint, entry->command,
                     entry->name) > 0;
    }
    ok = (ok && us_pending_finish(&file, &ledger->pool) &&
          us_pending_publish(&file, &ledger->pool)) ||
         us_cannot_write(ledger->path, error);
    if (ok) {
        /* The new file is locked already, so keeping it open keeps other writers out. */
        FILE *earlier = ledger->lock;
        ledger->lock = file.stream;
        file.stream = earlier;
    }
    us_pending_close(&file);
    return ok;
}

void us_ledger_close(us_ledger *ledger) {
    if (ledger->lock) {
        us_file_status status = us_status_of_stream(ledger->lock);
        if (status.kind == US_KIND_FILE && status.size < sizeof heading)
            us_remove_file(ledger->path);
        fclose(ledger->lock);
    }
    free(ledger->entries);
    us_pool_free(&ledger->pool);
    *ledger = (us_ledger){0};
}
