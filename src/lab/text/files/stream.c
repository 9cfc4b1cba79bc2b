#include "lab/text/files/stream.h"
#include "lab/platform/console.h"
#include "lab/platform/files.h"

#include <errno.h>
#include <iconv.h>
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
    return true;
}

static bool open_converter(us_stream *stream, const char *encoding, us_error *error) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return US_FAIL(error, "this system cannot read %s; save the file as UTF-8", encoding);
    stream->converter = converter;
    return true;
}

/* Takes from `bytes` all that is whole and valid. Returns 0, or why it stopped. */
static int convert(us_stream *stream, us_span *bytes) {
    size_t size = 3 * bytes->length, left = size;
    char *from = (char *)bytes->bytes, *to = us_text_room(&stream->decoded, size);
    if (!to)
        return ENOMEM;
    int fault = iconv(stream->converter, &from, &bytes->length, &to, &left) == SIZE_MAX ? errno : 0;
    bytes->bytes = from;
    us_text_extend(&stream->decoded, size - left);
    return fault;
}

/* By its byte-order mark or, without one, by the zeros beside the first letters. NULL if narrow. */
static const char *wide_encoding(us_span start) {
    const char *b = start.bytes;
    if (start.length >= 4 && (!memcmp(b, "\xff\xfe\0\0", 4) || !memcmp(b, "\0\0\xfe\xff", 4)))
        return b[0] ? "UTF-32LE" : "UTF-32BE";
    if (start.length >= 2 && (!memcmp(b, "\xff\xfe", 2) || !memcmp(b, "\xfe\xff", 2)))
        return b[0] == '\xff' ? "UTF-16LE" : "UTF-16BE";
    if (start.length < 4)
        return NULL;
    for (size_t i = 0, high = b[0] != 0; i + 1 < start.length && i < 8; i += 2)
        if (b[i + high] != 0 || b[i + !high] < '\t')
            return NULL;
    return b[0] ? "UTF-16LE" : "UTF-16BE";
}

/* Whether a whole line of text comes before a zero byte, as it does not in a binary format. */
static bool starts_as_text(const char *bytes) {
    for (const char *c = bytes; *c; c++)
        if ((unsigned char)*c < ' ' && !strchr("\t\r\n", *c))
            return false;
    return strpbrk(bytes, "\r\n") != NULL;
}

static bool recognise(us_stream *stream, us_error *error) {
    us_span start = {us_text_string(&stream->raw), stream->raw.length};
    const char *encoding = wide_encoding(start);
    stream->wide = encoding != NULL;
    bool pixels = (us_span_starts(start, "P5") || us_span_starts(start, "P6")) &&
                  strchr(" \t\r\n", start.bytes[2]);
    bool zeros =
        memchr(start.bytes, '\0', start.length) && !(stream->log && starts_as_text(start.bytes));
    stream->binary = !encoding && (pixels || zeros);
    return !encoding || open_converter(stream, encoding, error);
}

/* Line by line, since logs that were joined together need not agree. */
static bool decode_legacy(us_stream *stream, us_span bytes, us_error *error) {
    stream->legacy = true;
    if (!stream->converter && !open_converter(stream, "WINDOWS-1252", error))
        return false;
    us_lines lines = {bytes, 0};
    for (us_span line; us_next_line(&lines, &line);) {
        line.length = lines.rest.bytes - line.bytes;
        if (us_is_utf8(line)) {
            us_text_add(&stream->decoded, line.bytes, line.length);
            continue;
        }
        /* Five bytes have no meaning there. */
        while (convert(stream, &line) == EILSEQ) {
            us_text_put(&stream->decoded, "\ufffd");
            line = us_span_from(line, 1);
        }
    }
    return true;
}

/* Leaves in `bytes` a last character that the next block may complete. */
static bool decode_narrow(us_stream *stream, us_span *bytes, us_error *error) {
    us_span whole = *bytes;
    for (size_t back = 1; !stream->ended && back <= 3; back++)
        if ((unsigned char)bytes->bytes[bytes->length - back] >= 0xc0) {
            whole.length -= back;
            break;
        }
    *bytes = us_span_from(*bytes, whole.length);
    if (!us_is_utf8(whole))
        return decode_legacy(stream, whole, error);
    us_text_add(&stream->decoded, whole.bytes, whole.length);
    return true;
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
    us_text_drop(decoded, decoded->length - stream->ahead.length);
    size_t before = decoded->length;
    us_span bytes = {us_text_string(&stream->raw), stream->raw.length};
    if (stream->binary) {
        us_text_add(decoded, bytes.bytes, bytes.length);
        bytes.length = 0;
    } else if (stream->wide) {
        int fault = convert(stream, &bytes);
        if (fault == EILSEQ || (fault == EINVAL && stream->ended))
            return US_FAIL(error, "the file starts as UTF-16 or UTF-32, but is damaged or cut "
                                  "short; save it again");
    } else if (!decode_narrow(stream, &bytes, error)) {
        return false;
    }
    us_text_drop(&stream->raw, stream->raw.length - bytes.length);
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
    *stream =
        (us_stream){.path = path,
                    .log = log,
                    .ahead = {"", 0},
                    .file = gzopen(strcmp(path, "-") == 0 ? US_STANDARD_INPUT_PATH : path, "rbe")};
    if (!stream->file)
        return us_cannot_read(path, error);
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
    if (stream->converter)
        iconv_close(stream->converter);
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
