#include <udonsim/catalog.h>

#include <udonsim/file.h>

#include <string.h>

const UsModel *us_catalog_find(const UsCatalog *catalog, const char *name, UsError *error) {
    UsNearest nearest = {.typed = name};
    for (uint32_t i = 0; i < catalog->model_count; i++) {
        if (us_same_word(catalog->models[i]->name, name)) {
            return catalog->models[i];
        }
        us_nearest_offer(&nearest, catalog->models[i]->name);
    }
    us_fail_unknown(error, "model", &nearest);
    return NULL;
}

const UsModel *us_catalog_load(UsCatalog *catalog, const UsModel *loader, const char *path,
                               UsError *error) {
    const char *real = us_real_path(&catalog->arena, path);
    if (real == NULL) {
        us_fail(error, "%s: no such file", path);
        return NULL;
    }
    for (uint32_t i = 0; i < catalog->loaded.count; i++) {
        const char *earlier = us_real_path(&catalog->arena, catalog->loaded.items[i]->source_path);
        if (earlier != NULL && us_same(earlier, real)) {
            return catalog->loaded.items[i];
        }
    }
    const UsModel *model =
        loader->load(&catalog->arena, us_copy_string(&catalog->arena, path), &catalog->only, error);
    if (model != NULL) {
        US_PUSH(&catalog->arena, catalog->loaded, model);
    }
    return model;
}

static const UsModel *find_loader(const UsCatalog *catalog, const char *path) {
    const char *suffix = strrchr(path, '.');
    for (uint32_t i = 0; suffix != NULL && i < catalog->model_count; i++) {
        const char *const *suffixes = catalog->models[i]->file_suffixes;
        for (uint32_t j = 0; j < us_word_count(suffixes); j++) {
            if (us_same_word(suffix, suffixes[j])) {
                return catalog->models[i];
            }
        }
    }
    return NULL;
}

const UsModel *us_catalog_open(UsCatalog *catalog, const char *name_or_path, UsError *error) {
    const UsModel *loader = find_loader(catalog, name_or_path);
    if (loader != NULL) {
        return us_catalog_load(catalog, loader, name_or_path, error);
    }
    const UsModel *model = us_catalog_find(catalog, name_or_path, error);
    if (model != NULL && model->load != NULL) {
        us_fail(error, "to run model \"%s\", give the path of a %s file in its place", model->name,
                model->file_suffixes[0]);
        return NULL;
    }
    if (model == NULL && (strchr(name_or_path, '/') != NULL || us_file_info(name_or_path).exists)) {
        us_fail(error, "%s: is neither the name of a model nor a scene or prefab", name_or_path);
    }
    return model;
}

void us_catalog_free(UsCatalog *catalog) {
    us_arena_free(&catalog->arena);
    *catalog = (UsCatalog){.models = catalog->models, .model_count = catalog->model_count};
}
