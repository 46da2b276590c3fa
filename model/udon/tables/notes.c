// What a reader should know of a world before anything has run: what is absent, and where the
// simulator is rougher than VRChat in a way that this world could notice.
#include "model/udon/tables/tables.h"

#include "model/udon/components/control.h"
#include "model/udon/components/targets.h"

#include <udonsim/file.h>

static void add_approximation(const World *world, UsNotes *notes, const char *subject,
                              const char *text) {
    for (uint32_t i = 0; i < notes->count; i++) {
        if (notes->items[i].kind == US_NOTE_APPROXIMATION &&
            us_same(notes->items[i].subject, subject)) {
            return;
        }
    }
    US_PUSH(world->arena, *notes, ((UsNote){US_NOTE_APPROXIMATION, subject, .text = text}));
}

static void add_caveats(const World *world, const LinkedProgram *program, UsNotes *notes) {
    for (uint32_t i = 0; i < program->code.externs.count; i++) {
        const UdonRow *row = program->code.externs.items[i]->row;
        if (row != NULL && row->caveat != NULL && row->caveat->subject != NULL) {
            add_approximation(world, notes, row->caveat->subject, row->caveat->text);
        }
    }
    for (uint32_t i = 0; i < program->source->synced.count; i++) {
        if (program->source->synced.items[i].interpolation != UDON_PROGRAM_INTERPOLATION_NONE) {
            add_approximation(world, notes, "interpolation",
                              "a smoothed synced variable jumps straight to each new value");
        }
    }
    for (uint32_t i = 0; i < world->class_count; i++) {
        const ComponentClass *class = world->classes[i];
        if (class->events_caveat != NULL && (class->events & program->events_taken) != 0) {
            add_approximation(world, notes, class->events_caveat->subject,
                              class->events_caveat->text);
        }
    }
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
            const LinkedMethod *method = &program->methods.items[j];
            if (event_is_built_in(method->name) && !event_is_raised(method->name)) {
                add_name_once(&names, method->title);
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

// UdonSharp compiles for the editor, except while the world is being built. The program does not
// say which it was.
static void add_editor_code(const World *world, UsNotes *notes) {
    UsText names = {.arena = world->arena};
    for (uint32_t i = 0; i < world->programs.count; i++) {
        if (world->programs.items[i]->source->depends_on_editor) {
            add_name_once(&names, world->programs.items[i]->source->name);
        }
    }
    if (names.length > 0) {
        add_approximation(world, notes,
                          "scripts that may run as in the editor, by #if UNITY_EDITOR",
                          names.chars);
    }
}

// A search with nothing to try would otherwise read as a clean bill of health.
static void add_idleness(const World *world, UsNotes *notes) {
    const char *name = us_path_name(world->files.items[0]->scene->path);
    if (world->start_order.count == 0) {
        US_PUSH(world->arena, *notes,
                ((UsNote){US_NOTE_GAP, name, .text = "no Udon behaviour in it can run"}));
    } else if (world->targets->everything.count == 0 && world->key_names.count == 0) {
        US_PUSH(
            world->arena, *notes,
            ((UsNote){
                US_NOTE_REMARK, name,
                .text = "there is nothing here for a player to use, so players only come and go"}));
    }
}

UsNotes world_notes(const World *world) {
    UsNotes notes = {0};
    world_add_gaps(world, &notes);
    add_idleness(world, &notes);
    for (uint32_t i = 0; i < world->programs.count; i++) {
        add_caveats(world, world->programs.items[i], &notes);
    }
    add_unraised_events(world, &notes);
    add_editor_code(world, &notes);
    return notes;
}
