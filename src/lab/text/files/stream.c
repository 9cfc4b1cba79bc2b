#include "lab/text/files/stream.h"
#include "lab/platform/files.h"
#include "lab/text/files/encoding.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <zlib.h>

enum { BLOCK = 1 << 18, LONGEST_LINE = 1 << 22 };

static bool read_block(us_stream *stream, us_error *error) {
    char *room = us_text_room(&stream->raw, BLOCK);
    if (!room)
        return us_text_check(&stream->raw, error);
    int length = gzread(stream->file, room, BLOCK), fault;
    gzerror(stream->file, &fault);
    if (fault == Z_ERRNO)
        return US_FAIL_AS(error, US_ERROR_SYSTEM, "%s",
                          errno == EISDIR ? "this is a folder; name a file" : strerror(errno));
    if (fault != Z_OK)
        return US_FAIL(error, "the gzip data %s; fetch or pack the file again",
                       fault == Z_BUF_ERROR ? "is cut short" : "is damaged");
    us_text_extend(&stream->raw, length);
    stream->ended = length < BLOCK;
    /* On Windows an editor cannot replace a file that we have open. */
    if (stream->ended) {
        gzclose(stream->file);
        stream->file = NULL;
    }
    return true;
}

/* Whether a whole line of text comes before a zero byte, as it does not in a binary format. */
static bool starts_as_text(const char *bytes) {
    for (const char *c = bytes; *c; c++)
        if ((unsigned char)*c < ' ' && !strchr("\t\r\n", *c))
            return false;
    return strpbrk(bytes, "\r\n") != NULL;
}

/* A header of small numbers, such as a palette, can pass for UTF-16. */
static bool has_binary_signature(us_span start) {
    return us_span_starts(start, "GIF8") || us_span_starts(start, "RIFF") ||
           us_span_starts(start, "\xff\xd8\xff") || us_span_starts(start, "glTF") ||
           us_span_starts(start, "Kaydara");
}

static bool recognise(us_stream *stream, us_error *error) {
    us_span start = {us_text_string(&stream->raw), stream->raw.length};
    bool pixels = (us_span_starts(start, "P5") || us_span_starts(start, "P6")) &&
                  strchr(" \t\r\n", start.bytes[2]);
    bool zeros =
        memchr(start.bytes, '\0', start.length) && !(stream->log && starts_as_text(start.bytes));
    const char *wide;
    if (!us_find_wide_encoding(start, &wide, error))
        return false;
    stream->binary = pixels || (zeros && (!wide || has_binary_signature(start)));
    return stream->binary || (stream->decoder = us_decoder_create(wide, error));
}

/*
 * After a crash a file can be longer than what reached the disk, and the rest reads as zeros. A
 * lone zero is the end of a C string that was written with it, and cuts nothing short.
 */
static void drop_zeros(us_stream *stream, size_t from) {
    char *bytes = stream->decoded.bytes;
    size_t kept = from, length = stream->decoded.length;
    for (size_t i = from; i < length; i++) {
        if (bytes[i] != '\0') {
            bytes[kept++] = bytes[i];
        } else if (i + 1 < length && bytes[i + 1] == '\0') {
            stream->crashed = true;
            while (kept > 0 && bytes[kept - 1] != '\n' && bytes[kept - 1] != '\r')
                kept--;
        }
    }
    stream->decoded.length = kept;
}

static bool decode(us_stream *stream, us_error *error) {
    us_text *decoded = &stream->decoded;
    assert(stream->ahead.length <= decoded->length);
    us_text_drop(decoded, decoded->length - stream->ahead.length);
    size_t before = decoded->length;
    us_span bytes = {us_text_string(&stream->raw), stream->raw.length};
    if (stream->binary)
        us_text_add(decoded, bytes.bytes, bytes.length);
    else if (!us_decode(stream->decoder, bytes, stream->ended, decoded, error))
        return false;
    stream->legacy = stream->decoder && us_decoder_met_1252(stream->decoder);
    us_text_clear(&stream->raw);
    if (!stream->binary &&
        memchr(us_text_string(decoded) + before, '\0', decoded->length - before)) {
        if (!stream->log)
            return US_FAIL(error, "the text holds zero bytes, as a crash can leave; remove them");
        drop_zeros(stream, before);
    }
    stream->ahead = (us_span){us_text_string(decoded), decoded->length};
    return us_text_check(decoded, error);
}

static bool open_stream(us_stream *stream, const char *path, bool log, us_error *error) {
    *stream = (us_stream){.path = path, .log = log, .ahead = {"", 0}};
    int descriptor = us_open_descriptor(path);
    if (descriptor < 0)
        return us_cannot_read(path, error);
    if (!(stream->file = gzdopen(descriptor, "rb"))) {
        us_close_descriptor(descriptor);
        return US_NO_MEMORY(error);
    }
    if (!read_block(stream, error) || !recognise(stream, error) || !decode(stream, error))
        return US_FAIL_AT(error, "%s", path);
    while (!stream->binary && us_span_starts(stream->ahead, "\ufeff"))
        stream->ahead = us_span_from(stream->ahead, 3);
    return true;
}

bool us_stream_open(us_stream *stream, const char *path, us_error *error) {
    return open_stream(stream, path, false, error);
}

bool us_stream_open_log(us_stream *stream, const char *path, us_error *error) {
    return open_stream(stream, path, true, error);
}

bool us_stream_open_text(us_stream *stream, const char *path, us_error *error) {
    return us_stream_open(stream, path, error) && us_stream_need_text(stream, error);
}

void us_stream_close(us_stream *stream) {
    if (stream->file)
        gzclose(stream->file);
    us_decoder_free(stream->decoder);
    us_text_free(&stream->raw);
    us_text_free(&stream->decoded);
    *stream = (us_stream){0};
}

bool us_stream_read(us_stream *stream, us_error *error) {
    stream->failed = !read_block(stream, error) || !decode(stream, error);
    return !stream->failed || US_FAIL_AT(error, "%s", stream->path);
}

bool us_stream_line(us_stream *stream, us_span *line, us_error *error) {
    for (;;) {
        us_lines lines = {stream->ahead, 0};
        bool found = us_next_line(&lines, line);
        /* Until something follows it, the line or its ending may go on in the next block. */
        if (stream->line < INT_MAX && (lines.rest.length > 0 || stream->ended)) {
            stream->ahead = lines.rest;
            stream->line += found;
            return found;
        }
        stream->failed = stream->ahead.length > LONGEST_LINE || stream->line == INT_MAX;
        if (stream->failed)
            return US_FAIL(error, "%s: has a line of over %d MB, or over %d lines", stream->path,
                           LONGEST_LINE >> 20, INT_MAX);
        if (!us_stream_read(stream, error))
            return false;
    }
}

bool us_stream_broke_off(const us_stream *stream) {
    return stream->ended && stream->ahead.length == 0 && stream->line > 0 &&
           !strchr("\r\n", stream->ahead.bytes[-1]);
}

bool us_stream_need_text(const us_stream *stream, us_error *error) {
    bool zip = us_span_starts(stream->ahead, "PK");
    return !stream->binary || US_FAIL(error, "%s: the file is not text; %s", stream->path,
                                      zip ? "unzip it or, if it is a workbook, save it as CSV"
                                          : "unpack it, or save it as text");
}
