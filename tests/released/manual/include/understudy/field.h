/** Tables that describe a struct, so that it can be read, checked, shown and hashed by name. */
#ifndef UNDERSTUDY_FIELD_H
#define UNDERSTUDY_FIELD_H

#include "understudy/base.h"

typedef enum us_field_type {
    US_FIELD_REAL,   /**< A float. */
    US_FIELD_WHOLE,  /**< An int32_t. */
    US_FIELD_FLAG,   /**< A bool. */
    US_FIELD_CHOICE, /**< An int32_t that indexes `choices`. */
    US_FIELD_LIST    /**< A us_list of the structs that `items` describes. */
} us_field_type;

/** Items that stay with their owner. */
typedef struct us_list {
    const void *items;
    int32_t count;
} us_list;

/** One member of a struct. */
typedef struct us_field {
    const char *name;
    us_field_type type;
    size_t offset;
    const char *unit; /**< NULL or "" for a pure number. */
    double min, max;  /**< Both allowed; equal where any value will do. */
    double initial;   /**< The default. NAN makes a real optional: NAN is then "not given". */
    const char *help; /**< One line. */
    const char *const *choices;    /**< For a choice: its words, then NULL. */
    const struct us_fields *items; /**< For a list. */
} us_field;

/** A whole struct. */
typedef struct us_fields {
    const us_field *fields;
    int32_t count;
    size_t struct_size;
} us_fields;

/** A hash of the fields' values: the same on every compiler and processor. */
US_API uint64_t us_fields_hash(const us_fields *fields, const void *object);

#endif
