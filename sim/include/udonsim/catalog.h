// The models that a program offers, and the users' files that they have loaded so far.
#ifndef UDONSIM_CATALOG_H
#define UDONSIM_CATALOG_H

#include <udonsim/model.h>

// Fill in the first two members. Not for use by several threads at once; its models are.
typedef struct UsCatalog {
    const UsModel *const *models;
    uint32_t model_count;
    UsStrings only; // Passed to every load().
    UsArena arena;
    US_LIST(const UsModel *) loaded;
} UsCatalog;

const UsModel *us_catalog_find(const UsCatalog *catalog, const char *name, UsError *error);
const UsModel *us_catalog_load(UsCatalog *catalog, const UsModel *loader, const char *path,
                               UsError *error);
// A built-in model by its name, or a file by its path.
const UsModel *us_catalog_open(UsCatalog *catalog, const char *name_or_path, UsError *error);
void us_catalog_free(UsCatalog *catalog);

#endif
