#include "lab/programs/zip.h"

#include "lab/text/text.h"

#include <zip.h>

enum { LONGEST_PATH = 1000, LONGEST_NAME = 255 };

/* From a mode as a zip made on Unix stores it. */
static us_tree_item_kind kind_of(unsigned mode) {
    enum { TYPE_BITS = 0170000, FOLDER = 0040000, LINK = 0120000 };
    unsigned type = mode & TYPE_BITS;
    return type == FOLDER ? US_ITEM_FOLDER : type == LINK ? US_ITEM_LINK : US_ITEM_PROGRAM;
}

/* With either slash, and without "." or empty parts. Empty for litter. */
static bool tidy_path(const char *name, us_text *path, us_error *error) {
    us_text_clear(path);
    for (const char *at = name; *at; at += *at != '\0') {
        us_span part = {at, strcspn(at, "/\\")};
        at += part.length;
        if (us_span_is(part, "..") || part.length > LONGEST_NAME || path->length > LONGEST_PATH)
            return US_FAIL(
                error, "the zip has a path that is too long, or leads out of it: \"%.200s\"", name);
        if (us_is_litter(part)) {
            us_text_clear(path);
            break;
        }
        if (part.length > 0 && !us_span_is(part, "."))
            us_text_print(path, "%s%.*s", path->length ? "/" : "", (int)part.length, part.bytes);
    }
    return us_text_check(path, error);
}

static bool take_entry(us_submission *s, zip_t *zip, zip_uint64_t index, us_text *path,
                       us_error *error) {
    zip_stat_t entry;
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    if (zip_stat_index(zip, index, 0, &entry) != 0)
        return US_FAIL(error, "the zip cannot be read: %s; make it again", zip_strerror(zip));
    if (!tidy_path(entry.name, path, error))
        return false;
    if (path->length == 0)
        return true;
    zip_file_get_external_attributes(zip, index, 0, &system, &attributes);
    us_tree_item_kind kind = strchr("/\\", entry.name[strlen(entry.name) - 1])
                                 ? US_ITEM_FOLDER
                                 : kind_of(system == ZIP_OPSYS_UNIX ? attributes >> 16 : 0);
    char *content = us_submission_add(s, us_text_string(path), kind,
                                      kind == US_ITEM_FOLDER ? 0 : entry.size, error);
    if (!content || kind == US_ITEM_FOLDER)
        return content != NULL;
    /* Reading on past the declared size checks the sum, and that there is no more. */
    zip_file_t *file = zip_fopen_index(zip, index, 0);
    bool ok =
        (file && zip_fread(file, content, entry.size) == (zip_int64_t)entry.size &&
         zip_fread(file, &(char){0}, 1) == 0) ||
        US_FAIL(error, "%.200s cannot be taken from the zip: %s; make it again, with no password",
                us_text_string(path), file ? "it is damaged" : zip_strerror(zip));
    if (file)
        zip_fclose(file);
    return ok;
}

bool us_gather_zip(us_submission *submission, const char *path, us_span bytes, us_error *error) {
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *source = path ? zip_source_file_create(path, 0, -1, &cause)
                                : zip_source_buffer_create(bytes.bytes, bytes.length, 0, &cause);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    bool ok = zip || US_FAIL(error, "the zip cannot be read: %s; make it again",
                             zip_error_strerror(&cause));
    us_text name = {0};
    for (zip_int64_t i = 0; ok && i < zip_get_num_entries(zip, 0); i++)
        ok = take_entry(submission, zip, i, &name, error);
    if (zip)
        zip_discard(zip);
    else
        zip_source_free(source);
    zip_error_fini(&cause);
    us_text_free(&name);
    return ok;
}
