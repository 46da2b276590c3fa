// A witness's file is named by a hash of its content, so a later run never replaces it with
// another.
#include "reports/results/results.h"

#include <udonsim/file.h>

#include <inttypes.h>
#include <string.h>

// A witness names its scene as seen from its own folder, so that line is written afresh.
static const char *with_scene(UsArena *arena, const char *witness, const char *scene) {
    const char *line = strstr(witness, "\nscene ");
    if (line == NULL) {
        return witness;
    }
    UsText text = {.arena = arena};
    us_text_add_chars(&text, witness, (size_t)(line - witness));
    us_text_add(&text, "\nscene ");
    us_text_add_quoted(&text, scene);
    us_text_add(&text, line + 1 + strcspn(line + 1, "\n"));
    return text.chars;
}

// A name from a results file must not lead out of the folder.
static void add_safe_name(UsText *text, const char *name) {
    for (size_t i = 0; name[i] != '\0' && i < 60; i++) {
        const char c = name[i];
        const bool is_safe =
            (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        us_text_add_chars(text, is_safe ? &c : "-", 1);
    }
    us_text_add_char(text, '-');
}

static const char *path_for(UsArena *arena, const UsModelResult *model, const char *property,
                            const char *folder, const char *content) {
    UsText name = {.arena = arena};
    add_safe_name(&name, model->name);
    add_safe_name(&name, property);
    us_text_format(&name, "%010" PRIx64 ".scn", us_hash_bytes(content, strlen(content)) >> 24);
    return us_path_join(arena, folder, name.chars);
}

static bool holds_another(UsArena *arena, const char *path, const char *text) {
    size_t size = 0;
    UsError error;
    const char *saved = us_file_info(path).is_regular
                            ? us_read_file(arena, path, US_SCENARIO_BYTES_MAX, &size, &error)
                            : NULL;
    return saved != NULL && !us_same(saved, text);
}

// The hash is of the scene's title rather than its path, so that a name is the same on every
// machine; unless that name is taken, as by an earlier check of another scene with this title.
static void place(UsArena *arena, const UsModelResult *model, const char *property,
                  const char *folder, UsFinding *finding) {
    finding->path = path_for(arena, model, property, folder,
                             with_scene(arena, finding->text, us_model_title(model)));
    if (model->source[0] != '\0') {
        finding->text =
            with_scene(arena, finding->text, us_path_relative(arena, folder, model->source));
        if (holds_another(arena, finding->path, finding->text)) {
            finding->path = path_for(arena, model, property, folder, finding->text);
        }
    }
}

void us_place_witnesses(UsArena *arena, UsResults *results, const char *folder) {
    for (uint32_t m = 0; m < results->models.count; m++) {
        const UsModelResult *model = &results->models.items[m];
        for (uint32_t p = 0; p < model->properties.count; p++) {
            const UsPropertyResult *property = &model->properties.items[p];
            for (uint32_t i = 0; i < property->leads.count; i++) {
                place(arena, model, property->name, folder, &property->leads.items[i]);
            }
            for (uint32_t i = 0; i < property->findings.count; i++) {
                place(arena, model, property->name, folder, &property->findings.items[i]);
            }
        }
    }
}

const char *us_with_real_scene(UsArena *arena, const char *scenario, const char *scene) {
    const char *real = scene != NULL && scene[0] != '\0' ? us_real_path(arena, scene) : NULL;
    return real != NULL ? with_scene(arena, scenario, real) : scenario;
}
