/* A file read a block at a time: unpacked if it is gzip, and turned into UTF-8 if it is text. */
#pragma once

#include "lab/text/scan.h"
#include "lab/text/text.h"

/* {.path, .ahead = text, .ended = true} is a stream over text in memory. */
typedef struct us_stream {
    const char *path;
    us_span ahead; /* Read, and not yet taken. Without a byte-order mark. */
    bool ended;    /* Nothing follows `ahead`. */
    int line;      /* The last that was taken, from 1. */
    bool binary;   /* It is not text, and its bytes come as they are. */
    bool legacy;   /* Some of it was not UTF-8, and was read as Windows-1252. */
    bool failed;
    int stray_quote; /* The last line of a log on which a quotation mark opened and never closed. */
    bool crashed; /* It is a log, and zero bytes were dropped with the line that they cut short. */

    void *file;
    struct us_decoder *decoder;
    bool log;
    us_text raw, decoded;
} us_stream;

/* Reads the first block, which is enough to tell a format by. Close it even after a failure. */
bool us_stream_open(us_stream *stream, const char *path, us_error *error);
/* The same, but fails for a file that is not text. */
bool us_stream_open_text(us_stream *stream, const char *path, us_error *error);
/* The same as us_stream_open(), but text may hold the zero bytes that a crash leaves. */
bool us_stream_open_log(us_stream *stream, const char *path, us_error *error);
void us_stream_close(us_stream *stream);

/* Adds the next block to `ahead`, which moves. */
bool us_stream_read(us_stream *stream, us_error *error);

/* Takes a line, which lasts until the next call. False at the end, and also if `failed` is set. */
bool us_stream_line(us_stream *stream, us_span *line, us_error *error);

/* Whether the line last taken is the file's last, and has no ending. */
bool us_stream_broke_off(const us_stream *stream);

/* Fails for a binary stream. */
bool us_stream_need_text(const us_stream *stream, us_error *error);
