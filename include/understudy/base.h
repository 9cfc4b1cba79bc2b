/** What every part of Understudy shares: linkage, errors and points. */
#ifndef UNDERSTUDY_BASE_H
#define UNDERSTUDY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define US_LINKAGE extern "C"
#else
#define US_LINKAGE extern
#endif

/* On Windows, define UNDERSTUDY_DLL to use the DLL. Its CMake target does. */
#if defined(_WIN32) && defined(UNDERSTUDY_BUILDING_DLL)
#define US_API US_LINKAGE __declspec(dllexport)
#elif defined(_WIN32) && defined(UNDERSTUDY_DLL)
#define US_API US_LINKAGE __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define US_API US_LINKAGE __attribute__((visibility("default")))
#else
#define US_API US_LINKAGE
#endif

/** Why a function failed. A program decides by this, as the wording of a message may change. */
typedef enum us_error_kind {
    US_ERROR_INPUT,       /**< An argument, a setting or a file's content is wrong. */
    US_ERROR_CHOICE,      /**< The input can be read in several ways, and someone must choose. */
    US_ERROR_UNSUPPORTED, /**< The input is sound, but this function or build does not take it. */
    US_ERROR_MEMORY,      /**< There is too little memory. */
    US_ERROR_SYSTEM,      /**< The system refused, as for a missing file or a full disk. */
    US_ERROR_STOPPED,     /**< The caller asked it to stop. */
    US_ERROR_CHECK        /**< The work was done, and a check that was asked for failed. */
} us_error_kind;

/** Filled by a function that fails. Pass NULL where the reason is not wanted. */
typedef struct us_error {
    char message[1023]; /**< The cause and, where there is one, the remedy. */
    uint8_t kind;       /**< A us_error_kind. */
} us_error;

/** A point or a direction. On a level it is in cells: x along the columns, y down the rows. */
typedef struct us_vec {
    float x, y;
} us_vec;

/** The same with a height. */
typedef struct us_vec3 {
    float x, y, z;
} us_vec3;

#endif
