/* Folders with all that is in them. No link within one is ever followed. */
#pragma once
#include "lab/platform/files.h"

typedef struct us_tree_entry {
    const char *name, *path; /* The second is from the tree's root. */
    int folder;              /* These two are for us_tree_read(). */
    const char *root;
    us_file_status status;
    bool skipped; /* The visitor sets it, to pass over what a folder holds. */
} us_tree_entry;

typedef bool us_tree_visitor(void *context, us_tree_entry *found, us_error *error);

/* Shows a folder before what it holds, in no set order. Fails for one that is very deep. */
bool us_tree_walk(const char *root, us_tree_visitor *visit, void *context, us_error *error);

/* For a visitor: fills `status.size` bytes with a file's content, or with where a link leads. */
bool us_tree_read(const us_tree_entry *found, char *content, us_error *error);

typedef enum us_tree_item_kind {
    US_ITEM_FILE,
    US_ITEM_PROGRAM,
    US_ITEM_LINK,
    US_ITEM_FOLDER
} us_tree_item_kind;

typedef struct us_tree_item {
    const char *path; /* From the root, with no "..". */
    us_tree_item_kind kind;
    us_span content; /* Terminated. For a link, where it leads. */
} us_tree_item;

/* Adds it, and any folders on its way. They go to the user and group `owner`, unless that is 0. */
bool us_tree_add(const char *root, const us_tree_item *item, unsigned owner, us_error *error);

/* As far as it can, whatever the depth and the permissions. */
void us_tree_remove(const char *root);
