/* Taking text apart: lines, numbers and characters. */
#pragma once
#include "lab/platform/span.h"

/* A name without its case, spaces and signs, so that "Pos X" is "posx". A long one is cut short. */
typedef struct us_plain {
    char text[64];
} us_plain;

us_plain us_plain_of(us_span name);
us_plain us_plain_name(const char *name);

/* Whether `word` is in a list such as "run runid session". */
bool us_is_among(const char *word, const char *list);

/* Starts as {text}. Lines end in LF, CRLF or CR. */
typedef struct us_lines {
    us_span rest;
    int number; /* Of the line last given, from 1. */
} us_lines;

bool us_next_line(us_lines *lines, us_span *line);

/* Reads a finite decimal number that fills the span, but for spaces around it. */
bool us_read_number(us_span span, double *value);

/* Reads up to `most` numbers parted by commas. Returns how many, or -1 if it is anything else. */
int us_read_numbers(us_span span, double *values, int most);

/* The length of the UTF-8 character that starts the span; 0 if it is not one. */
size_t us_character_length(us_span span);

bool us_is_utf8(us_span span);
