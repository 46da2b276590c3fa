// From a project's folder to the scene that is meant. A "Passed" for another scene than the author
// had in mind would be a false one, so in any doubt this lists the scenes and chooses none.
#include "cli/commands.h"

#include <udonsim/file.h>

#include <inttypes.h>

bool us_is_users_path(const Cli *cli, const char *word) {
    UsError ignored;
    const UsModel *model = us_catalog_find(&cli->catalog, word, &ignored);
    return (model == NULL || model->load != NULL) && us_file_info(word).exists;
}

static const UsModel *find_reader(const Cli *cli) {
    for (uint32_t i = 0; i < cli->catalog.model_count; i++) {
        if (cli->catalog.models[i]->find_scenes != NULL) {
            return cli->catalog.models[i];
        }
    }
    return NULL;
}

// The only world, or the only one that is not an example; else null.
static const UsFoundScene *choose(const UsFoundScenes *scenes) {
    const UsFoundScene *own = NULL;
    uint32_t own_count = 0;
    for (uint32_t i = 0; i < scenes->count; i++) {
        if (!scenes->items[i].is_example || scenes->count == 1) {
            own = &scenes->items[i];
            own_count++;
        }
    }
    return own_count == 1 ? own : NULL;
}

static void list(Cli *cli, const UsFoundScenes *scenes, bool examples, const char *heading) {
    for (uint32_t i = 0; i < scenes->count; i++) {
        if (scenes->items[i].is_example != examples) {
            continue;
        }
        if (heading != NULL) {
            us_complain(cli->arena, heading);
            heading = NULL;
        }
        us_complain(cli->arena, us_format(cli->arena, "  %s",
                                          us_shell_path(cli->arena, scenes->items[i].path)));
    }
}

const char *us_scene_meant(Cli *cli, const char *name) {
    const UsModel *reader = find_reader(cli);
    UsFoundScenes scenes = {0};
    if (reader == NULL || !us_is_users_path(cli, name) || !us_file_info(name).is_folder) {
        return name;
    }
    if (!reader->find_scenes(cli->arena, name, &scenes, &cli->error)) {
        return NULL;
    }
    const UsFoundScene *chosen = choose(&scenes);
    if (chosen != NULL) {
        us_complain(cli->arena, us_format(cli->arena, "The world's scene is %s", chosen->path));
        if (scenes.count > 1) {
            list(cli, &scenes, true, "These look like examples, and are left out:");
        }
        return chosen->path;
    }
    if (scenes.count == 0) {
        us_fail(
            &cli->error,
            "%s: no scene in it has a VRC Scene Descriptor; give a scene or prefab in its place",
            name);
        return NULL;
    }
    list(cli, &scenes, false, "Worlds, the last saved first:");
    list(cli, &scenes, true, "In folders of examples:");
    us_fail(&cli->error, "%s: %" PRIu32 " scenes could be its world; give one of them in its place",
            name, scenes.count);
    return NULL;
}
