#include "lab/output/ownership.h"

#include "lab/output/result_forms.h"
#include "lab/platform/mapped_file.h"

#include <string.h>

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

/* Whoever made it, nothing is lost if the new one is the same. */
static bool check_same(const us_claim *c, FILE *file, us_error *error) {
    uint64_t old, new;
    return !c->replacement || (us_fingerprint_file(file, c->path, &old, error) &&
                               us_fingerprint_file(c->replacement, c->path, &new, error) &&
                               (old == new || refuse(c, NULL, error)));
}

static bool check_by_content(us_claim *c, FILE *file, us_span content, us_error *error) {
    const char *maker = us_maker_of(c->ledger->folder, c->name, content);
    us_form_evidence evidence = us_evidence_for(c->command, c->name, content);
    if (!maker || strcmp(maker, c->command) != 0)
        return evidence == US_FORM_SHARED && !maker ? check_same(c, file, error)
                                                    : refuse(c, maker, error);
    if (evidence == US_FORM_ANNOTATED)
        c->in_doubt = !check_same(c, file, NULL);
    if (evidence != US_FORM_EDITABLE)
        return true;
    /* Where results are listed, one that is not is someone's copy. */
    c->in_doubt = c->ledger->count == 0 && !check_same(c, file, NULL);
    return c->in_doubt || check_same(c, file, error);
}

static bool check_content(us_claim *c, FILE *file, us_span content, us_error *error) {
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
    return renamed || check_by_content(c, file, content, error);
}

bool us_check_claim(us_claim *claim, us_error *error) {
    us_file_kind kind = us_status_of_name(claim->path).kind;
    if (kind == US_KIND_NONE)
        return true;
    if (kind != US_KIND_FILE)
        return US_FAIL(error, "%s: a %s has that name; move it, or write elsewhere", claim->path,
                       kind == US_KIND_FOLDER ? "folder"
                       : kind == US_KIND_LINK ? "link"
                                              : "device or a pipe");
    us_span content;
    FILE *file = us_open_to_read(claim->path);
    bool ok = us_map_stream(file, claim->path, US_TELLING_BYTES, &content, error) &&
              (content.length == 0 || check_content(claim, file, content, error));
    if (file)
        fclose(file);
    us_unmap_file(&content);
    return ok;
}

bool us_is_guarded(const char *command, const char *name) {
    return command && !(strcmp(command, "level") == 0 && us_has_extension(name, ".level.json"));
}
