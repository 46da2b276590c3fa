// A gap is something absent that may be networked. It covers that thing alone: whatever depends on
// it runs on with stand-ins. Nothing that Instantiate makes is networked, so the prefabs that
// scripts refer to have no gaps.
#include "model/udon/tables/tables.h"

#include "model/udon/source/source.h"

static bool affects_networked(const World *world, const LinkedFile *file, uint32_t problem) {
    const UdonSceneProblem *about = &file->scene->problems.items[problem];
    if (file != world->files.items[0]) {
        return false;
    }
    bool affects = false;
    for (uint32_t i = 0; i < file->scene->behaviours.count; i++) {
        const LinkedBehaviour *behaviour = &world->behaviours.items[i];
        const bool is_stale_one = about->kind == UDON_SCENE_STALE_PROGRAM &&
                                  behaviour->program != NULL &&
                                  us_same(behaviour->program->source->name, about->name);
        affects |=
            behaviour->is_networked && (behaviour->saved->problem == problem || is_stale_one);
    }
    // Nobody can tell what a missing prefab held, unless Unity leaves it out of the build.
    for (uint32_t i = 0; i < file->objects.count; i++) {
        const LinkedObject *object = &world->objects.items[i];
        affects |= file->scene->objects.items[i].problem == problem && object->may_hide_scripts &&
                   !object->is_destroyed;
    }
    return affects;
}

static UsStrings objects_with(const World *world, const LinkedFile *file, uint32_t problem) {
    const UdonScene *scene = file->scene;
    UsStrings paths = {0};
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        if (scene->objects.items[i].problem == problem) {
            US_PUSH(world->arena, paths, world->objects.items[in_world(file->objects, i)].path);
        }
    }
    for (uint32_t i = 0; i < scene->behaviours.count; i++) {
        const uint32_t object = in_world(file->objects, scene->behaviours.items[i].object);
        if (scene->behaviours.items[i].problem == problem) {
            US_PUSH(world->arena, paths, world->objects.items[object].path);
        }
    }
    return paths;
}

// US_NOTE_KIND_COUNT if it needs no note.
static UsNoteKind kind_of(UdonSceneProblemKind kind, bool is_networked) {
    switch (kind) {
    case UDON_SCENE_MISSING_PREFAB:
    case UDON_SCENE_NO_PROGRAM: return is_networked ? US_NOTE_GAP : US_NOTE_ABSENT;
    case UDON_SCENE_STALE_PROGRAM: return is_networked ? US_NOTE_STALE : US_NOTE_WARNING;
    case UDON_SCENE_MISSING_MODEL:
    case UDON_SCENE_SDK_ASSET: return US_NOTE_REMARK;
    case UDON_SCENE_UNREAD_MODEL:
    case UDON_SCENE_NO_SOURCE: break;
    }
    return US_NOTE_KIND_COUNT;
}

static UsNote new_note(const World *world, const LinkedFile *file, uint32_t index,
                       UsNoteKind kind) {
    const UdonSceneProblem *problem = &file->scene->problems.items[index];
    const char *place = world->objects.items[in_world(file->objects, problem->object)].path;
    const char *text = us_format(world->arena, "%s (%s %s)", problem->message,
                                 problem->count > 1 ? "first on" : "on", place);
    return (UsNote){kind,         problem->name,  text,
                    problem->key, problem->count, objects_with(world, file, index)};
}

static bool is_noted(const UsNotes *notes, const char *key) {
    bool found = false;
    for (uint32_t i = 0; i < notes->count && !found; i++) {
        found = us_same(us_note_key(&notes->items[i]), key);
    }
    return found;
}

// After all that cover as much, so the largest come first.
static void insert(UsArena *arena, UsNotes *notes, UsNote note) {
    US_PUSH(arena, *notes, note);
    uint32_t at = notes->count - 1;
    for (; at > 0; at--) {
        const UsNote *before = &notes->items[at - 1];
        if (before->kind < note.kind ||
            (before->kind == note.kind && before->count >= note.count)) {
            break;
        }
        notes->items[at] = *before;
    }
    notes->items[at] = note;
}

// Loading compares only declarations. The key is the source asset's GUID here too.
static UsNote note_of_edit(const World *world, const LinkedProgram *program) {
    UsNote note = {US_NOTE_WARNING, program->source->name,
                   .key = unity_asset_name(world->arena, program->source->path)};
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        const LinkedBehaviour *behaviour = &world->behaviours.items[i];
        if (behaviour->program == program) {
            note.kind = behaviour->is_networked && i < world->scene_behaviour_count ? US_NOTE_STALE
                                                                                    : note.kind;
            US_PUSH(world->arena, note.objects, world->objects.items[behaviour->object].path);
        }
    }
    note.count = note.objects.count;
    note.text =
        us_format(world->arena, UDON_STALE_MESSAGE " (%s %s)", program->map->differing_file->name,
                  program->map->difference, note.count > 1 ? "first on" : "on",
                  note.count > 0 ? note.objects.items[0] : "no object");
    return note;
}

void world_add_gaps(const World *world, UsNotes *notes) {
    for (uint32_t i = 0; i < world->files.count; i++) {
        const LinkedFile *file = world->files.items[i];
        for (uint32_t j = 0; j < file->scene->problems.count; j++) {
            const UdonSceneProblem *problem = &file->scene->problems.items[j];
            const UsNoteKind kind = kind_of(problem->kind, affects_networked(world, file, j));
            if (kind != US_NOTE_KIND_COUNT && !is_noted(notes, problem->key)) {
                insert(world->arena, notes, new_note(world, file, j, kind));
            }
        }
    }
    for (uint32_t i = 0; i < world->programs.count; i++) {
        const LinkedProgram *program = world->programs.items[i];
        if (program->map->difference != NULL && !program->source->is_stale) {
            insert(world->arena, notes, note_of_edit(world, program));
        }
    }
}
