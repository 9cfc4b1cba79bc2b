/*
 * assimp is loaded when a scene first needs it. If it were linked, it would double the time that
 * any command takes to start, and take 13 MB of its address space. The program for Windows holds
 * its own.
 */
#pragma once

#include "runtime/base/error.h"

#include <assimp/cimport.h>

typedef struct us_assimp {
    __typeof__(aiCreatePropertyStore) *create_settings;
    __typeof__(aiSetImportPropertyInteger) *set;
    __typeof__(aiImportFileExWithProperties) *import;
    __typeof__(aiGetErrorString) *last_error;
    __typeof__(aiReleaseImport) *release;
} us_assimp;

bool us_assimp_load(us_assimp *assimp, us_error *error);
