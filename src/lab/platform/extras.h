/* Small functions that ISO C lacks, and that each system's C library spells in its own way. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* The first place where `part` stands, and the last where `byte` does. NULL if there is none. */
const char *us_find_bytes(const char *bytes, size_t length, const char *part, size_t part_length);
const char *us_find_last_byte(const char *bytes, char byte, size_t length);

/* As strcmp(), strncmp() and strstr(), but blind to the case of ASCII letters. */
int us_caseless_compare(const char *a, const char *b);
int us_caseless_compare_start(const char *a, const char *b, size_t most);
const char *us_caseless_find(const char *text, const char *part);

/* Memory that begins a line of the cache, of a size that is a multiple of 64. NULL on failure. */
void *us_aligned_alloc(size_t size);
void us_aligned_free(void *memory);

/* Whether the system's own number for an error says that a disk or a quota is full. */
bool us_means_no_room(int cause);

/* A stream for a library that will only print. What it printed is in `bytes` once it is closed, as
 * far as that has room. NULL on failure. */
FILE *us_open_buffer(char *bytes, size_t size);
void us_close_buffer(FILE *stream, char *bytes, size_t size);

/*
 * A function of a shared library, which is loaded if need be, and stays. Cast it to its own type.
 * NULL if there is no such library or function. The build for Windows loads none.
 */
typedef void us_any_function(void);
us_any_function *us_library_function(const char *library, const char *name);
