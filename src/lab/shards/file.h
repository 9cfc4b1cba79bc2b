/*
 * A shard's file: a line of JSON, then records, then a CRC-32 of all that. A record is a key, a
 * length, and bytes packed by Zstandard. Only the release that wrote one reads it.
 */
#pragma once

#include "lab/output/output.h"
#include "lab/platform/mapped_file.h"
#include "lab/shards/shard.h"
#include "lab/text/json.h"

#define US_SHARD_EXTENSION ".shard"

/* Replaces `record`. Takes a while, and needs no writer. */
bool us_shard_record(us_text *record, int64_t key, us_span content, us_error *error);

/* Starts as {0}. Close its output last. */
typedef struct us_shard_writer {
    us_output output;
    unsigned long crc;
} us_shard_writer;

/* Its name is as in "3-of-16.shard". Frees the header, to which it adds the version, "shard" and
 * "of". */
bool us_shard_begin(us_shard_writer *writer, const char *folder, us_shard shard, json_t *header,
                    us_paths inputs, us_error *error);
bool us_shard_add(us_shard_writer *writer, const us_text *record, us_error *error);
bool us_shard_commit(us_shard_writer *writer, us_error *error);

typedef struct us_shard_file {
    const char *path;
    json_t *header;
    us_span whole, records;
} us_shard_file;

/* Checks that it is whole. It holds no descriptor. Close it even after a failure. */
bool us_shard_file_open(us_shard_file *file, const char *path, us_error *error);
void us_shard_file_close(us_shard_file *file);

/* Takes a record from the front of `rest`. False at the end. */
bool us_shard_next(us_span *rest, int64_t *key, us_span *packed);

/* Replaces `content`. */
bool us_shard_unpack(us_span packed, us_text *content, us_error *error);

/* Of any file's content, as a shard's header lists it. NULL on failure. */
json_t *us_file_hash(const char *path, us_error *error);
