#include "lab/shards/file.h"

#include "lab/platform/machine.h"
#include "lab/text/files/packing.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

enum { FORMAT_VERSION = 1, QUICKLY = 1 };

static const char opening[] = "{\"kind\":\"shard\",";

typedef struct heading {
    int64_t key;
    uint64_t length;
} heading;

bool us_shard_record(us_text *record, int64_t key, us_span content, us_error *error) {
    heading head = {key, 0};
    us_text_clear(record);
    us_text_add(record, (const char *)&head, sizeof head);
    if (!us_text_check(record, error) || !us_pack(record, content, QUICKLY, error))
        return false;
    head.length = record->length - sizeof head;
    memcpy(record->bytes, &head, sizeof head);
    return true;
}

bool us_shard_add(us_shard_writer *writer, const us_text *record, us_error *error) {
    writer->crc = crc32_z(writer->crc, (const Bytef *)us_text_string(record), record->length);
    return us_output_write(&writer->output, 0, record, error);
}

bool us_shard_begin(us_shard_writer *writer, const char *folder, us_shard shard, json_t *header,
                    us_paths inputs, us_error *error) {
    us_text line = {0};
    json_t *whole = json_pack("{ss si si si}", "kind", "shard", "format_version", FORMAT_VERSION,
                              "shard", shard.number, "of", shard.count);
    char name[48];
    snprintf(name, sizeof name, "%d-of-%d" US_SHARD_EXTENSION, shard.number, shard.count);
    line.failed = json_object_update_new(whole, header) != 0;
    us_json_write(&line, whole, false);
    bool ok = us_output_open(&writer->output, "shard", folder, (const char *const[]){name}, 1,
                             inputs, error) &&
              us_shard_add(writer, &line, error);
    us_text_free(&line);
    return ok;
}

bool us_shard_commit(us_shard_writer *writer, us_error *error) {
    uint32_t crc = (uint32_t)writer->crc;
    us_text end = {0};
    us_text_add(&end, (const char *)&crc, sizeof crc);
    bool ok = us_shard_add(writer, &end, error) && us_output_commit(&writer->output, error);
    us_text_free(&end);
    return ok;
}

bool us_shard_file_open(us_shard_file *file, const char *path, us_error *error) {
    uint32_t crc;
    int line;
    *file = (us_shard_file){.path = path};
    if (!us_map_file(path, &file->whole, error))
        return false;
    if (!us_span_starts(file->whole, opening))
        return US_FAIL(error, "%s: is not a shard; name the folders that " US_PARAM "shard wrote",
                       path);
    file->records = (us_span){file->whole.bytes, file->whole.length - sizeof crc};
    memcpy(&crc, file->records.bytes + file->records.length, sizeof crc);
    bool whole = crc == crc32_z(0, (const Bytef *)file->records.bytes, file->records.length);
    file->header = us_json_parse_text(us_span_take(&file->records, '\n'), 0, &line, error);
    if (us_json_get_number(file->header, "format_version", 0) > FORMAT_VERSION)
        return US_FAIL(error, "%s: is from a later release; merge with the one that made it", path);
    if (!whole && json_is_integer(json_object_get(file->header, "shard")))
        return US_FAIL(error, "%s: shard %.0f is damaged or cut short; copy it or run it again",
                       path, us_json_get_number(file->header, "shard", 0));
    return (whole && file->header) ||
           US_FAIL(error, "%s: is damaged or cut short; copy it or run it again", path);
}

void us_shard_file_close(us_shard_file *file) {
    json_decref(file->header);
    us_unmap_file(&file->whole);
}

bool us_shard_next(us_span *rest, int64_t *key, us_span *packed) {
    heading head;
    if (rest->length < sizeof head)
        return false;
    memcpy(&head, rest->bytes, sizeof head);
    if (head.length > rest->length - sizeof head)
        return false;
    *key = head.key;
    *packed = (us_span){rest->bytes + sizeof head, head.length};
    *rest = us_span_from(*rest, sizeof head + head.length);
    return true;
}

bool us_shard_unpack(us_span packed, us_text *content, us_error *error) {
    const double surely_fits = 1 << 24, size = us_unpacked_size(packed);
    us_text_clear(content);
    if (isfinite(size) && size > surely_fits &&
        !us_machine_check_memory(size, "a shard's record", error))
        return false;
    if (isfinite(size) && us_unpack(content, packed))
        return true;
    return us_text_check(content, error) &&
           US_FAIL(error, "a record is damaged; run the shard again");
}

json_t *us_file_hash(const char *path, us_error *error) {
    us_span bytes;
    if (!us_map_file(path, &bytes, error))
        return NULL;
    json_t *hash = json_sprintf("%016llx", (unsigned long long)us_span_hash(bytes, 0));
    us_unmap_file(&bytes);
    if (!hash)
        us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    return hash;
}
