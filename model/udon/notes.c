// What a reader should know of a world before anything has run: what is left out, what is stale,
// and where the simulator is rougher than VRChat in a way that this world could notice.
#include "model/udon/components/play.h"

#include "model/udon/components/controls.h"
#include "model/udon/components/survey.h"
#include "model/udon/engine/gaps.h"

#include <udonsim/file.h>

// It applies if some program has an extern or an entry point that contains one of the words.
typedef struct Approximation {
    const char *subject;
    const char *words[7];
    const char *text;
} Approximation;

static const Approximation approximations[] = {
    {"physics",
     {"UnityEnginePhysics.", "UnityEngineRigidbody.", "_onCollision", "_onTrigger",
      "_onPlayerCollision", "_onParticleCollision", "_onPlayerParticle"},
     "a rigidbody's state is stored but it never moves, no collision event is raised, and a query "
     "finds only box, sphere and capsule colliders"},
    {"video", {"VRCSDK3Video"}, "not simulated: a video never finishes loading, and nothing plays"},
    {"downloads",
     {"VRCSDK3StringLoading", "VRCSDK3Image"},
     "not simulated: a download never finishes"},
    {"poses",
     {"PlayerApi.__GetPosition", "PlayerApi.__GetTrackingData", "PlayerApi.__GetBone",
      "PlayerApi.__TeleportTo", "PlayerApi.__Respawn", "_onPlayerRespawn"},
     "each player stands still in a place of their own, even after a teleport or a respawn"},
    {"input", {"UnityEngineInput.", "_input"}, "no key, button or stick is ever touched"},
    {"animation",
     {"UnityEngineAnimator."},
     "an animator stores its parameters, but plays nothing and sends no events"},
    {"sound and particles",
     {"get_isPlaying", "AudioSource.__get_time"},
     "whatever is played is over at once"},
    {"triggers",
     {"_onPlayerTrigger"},
     "a player is in one trigger at a time, and walls do not stop them"},
    {"contacts",
     {"_onContact", "VRCPhysBone."},
     "only players' bodies touch a contact receiver, always at one speed, and PhysBones stay at "
     "rest"},
    {"trails",
     {"TrailRenderer.__get_positionCount"},
     "a trail has a point only where a script has looked at it"},
    {"object sync",
     {"VRCObjectSync."},
     "a pose travels only when a player carries the object or its owner's script moves it"},
    {"interpolation", {0}, "a smoothed synced variable jumps straight to each new value"},
};

static bool mentions(const UdonProgram *program, const char *word) {
    bool found = false;
    for (uint32_t i = 0; i < program->externs.count && !found; i++) {
        found = strstr(program->externs.items[i], word) != NULL;
    }
    for (uint32_t i = 0; i < program->entries.count && !found; i++) {
        found = us_starts_with(program->entries.items[i].name, word);
    }
    return found;
}

static bool applies(const Approximation *row, const UdonProgram *program) {
    bool found = false;
    for (uint32_t i = 0; i < US_COUNT(row->words) && row->words[i] != NULL; i++) {
        found = found || mentions(program, row->words[i]);
    }
    for (uint32_t i = 0; row->words[0] == NULL && i < program->synced.count; i++) {
        found |= program->synced.items[i].interpolation != UDON_PROGRAM_INTERPOLATION_NONE;
    }
    return found;
}

static void add_approximations(const World *world, UsNotes *notes) {
    for (uint32_t i = 0; i < US_COUNT(approximations); i++) {
        const Approximation *row = &approximations[i];
        for (uint32_t j = 0; j < world->programs.count; j++) {
            if (applies(row, world->programs.items[j]->source)) {
                US_PUSH(world->arena, *notes,
                        ((UsNote){US_NOTE_APPROXIMATION, row->subject, .text = row->text}));
                break;
            }
        }
    }
}

static bool is_never_raised(const char *entry) {
    bool is_raised = us_starts_with(entry, "_onVarChange_");
    for (uint32_t event = 0; event < EVENT_COUNT; event++) {
        is_raised |= us_same(event_names[event].entry, entry);
    }
    return !is_raised && us_starts_with(entry, "_on") && entry[3] >= 'A' && entry[3] <= 'Z';
}

static void add_name_once(UsText *names, const char *name) {
    if (udon_word_index(us_text_string(names), name) < 0) {
        us_text_format(names, "%s%s", names->length > 0 ? " " : "", name);
    }
}

static bool has_control(const World *world, uint32_t object) {
    const UnityIndexes *components = &world->objects.items[object].components;
    bool found = false;
    for (uint32_t i = 0; i < components->count; i++) {
        found |= control_kind(world->components.items[components->items[i]].saved->kind) != NULL;
    }
    return found;
}

static void add_unraised_events(const World *world, UsNotes *notes) {
    UsText names = {.arena = world->arena};
    for (uint32_t i = 0; i < world->programs.count; i++) {
        const LinkedProgram *program = world->programs.items[i];
        for (uint32_t j = 0; j < program->methods.count; j++) {
            const char *entry = program->methods.items[j].name;
            if (is_never_raised(entry)) {
                add_name_once(&names, us_format(world->arena, "On%s", entry + strlen("_on")));
            }
        }
    }
    for (uint32_t i = 0; i < world->scene_component_count; i++) {
        if (us_same(world->components.items[i].saved->name, "EventTrigger") &&
            !has_control(world, world->components.items[i].object)) {
            add_name_once(&names, "EventTrigger");
        }
    }
    if (names.length > 0) {
        US_PUSH(
            world->arena, *notes,
            ((UsNote){US_NOTE_APPROXIMATION, "events that are never raised", .text = names.chars}));
    }
}

// A behaviour with no program has a note of its own, and a model that is there needs none. Nobody
// can tell whether a missing prefab held something networked, so it counts as if it did.
static void add_problems(const World *world, const LinkedFile *file, UsNotes *notes) {
    const UdonScene *scene = file->scene;
    for (uint32_t i = 0; i < scene->problems.count; i++) {
        const UdonSceneProblem *problem = &scene->problems.items[i];
        const LinkedObject *object =
            &world->objects.items[in_world(file->objects, problem->object)];
        const bool is_gap = problem->kind == UDON_SCENE_MISSING_PREFAB &&
                            (problem->count > 1 || !object->is_destroyed);
        const UsNoteKind kind = is_gap                                      ? US_NOTE_GAP
                                : problem->kind >= UDON_SCENE_STALE_PROGRAM ? US_NOTE_WARNING
                                                                            : US_NOTE_REMARK;
        const char *text = problem->count > 1 ? us_format(world->arena, "%s (%u objects in all)",
                                                          problem->message, problem->count)
                                              : problem->message;
        if (problem->kind != UDON_SCENE_NO_PROGRAM && problem->kind != UDON_SCENE_NO_SOURCE &&
            problem->kind != UDON_SCENE_UNREAD_MODEL) {
            US_PUSH(world->arena, *notes, ((UsNote){kind, object->path, .text = text}));
        }
    }
}

// A search with nothing to try would otherwise read as a clean bill of health.
static void add_idleness(const World *world, UsNotes *notes) {
    const char *name = us_path_name(world->files.items[0]->scene->path);
    if (world->start_order.count == 0) {
        US_PUSH(world->arena, *notes,
                ((UsNote){US_NOTE_GAP, name, .text = "no Udon behaviour in it can run"}));
    } else if (world->survey->everything.count == 0) {
        US_PUSH(
            world->arena, *notes,
            ((UsNote){
                US_NOTE_REMARK, name,
                .text = "there is nothing here for a player to use, so players only come and go"}));
    }
}

UsNotes world_notes(const World *world) {
    UsNotes notes = {0};
    for (uint32_t i = 0; i < world->gaps->notes.count; i++) {
        US_PUSH(world->arena, notes, world->gaps->notes.items[i]);
    }
    for (uint32_t i = 0; i < world->files.count; i++) {
        add_problems(world, world->files.items[i], &notes);
    }
    add_idleness(world, &notes);
    add_approximations(world, &notes);
    add_unraised_events(world, &notes);
    return notes;
}
