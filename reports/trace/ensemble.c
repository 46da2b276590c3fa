// Which objects a story is about. A world has hundreds, busy with things of their own; the reader
// wants those that the failure names, and those that the players' actions reached.
#include "reports/trace/trace.h"

#include <string.h>

UsEnsemble us_new_ensemble(UsArena *arena, const UsLayout *layout) {
    return (UsEnsemble){arena, layout, .is_member = US_NEW(arena, bool, layout->object_count)};
}

// It carries the engine's own messages, such as where players stand, and no script of the author's.
static bool is_engines_own(const UsLayout *layout, uint32_t index) {
    const UsObject *object = &layout->objects[index];
    const UsScript *script =
        object->behaviour_count == 1 ? layout->behaviours[object->first_behaviour].script : NULL;
    return script != NULL && script->is_engine && script->sync == US_SYNC_NONE;
}

void us_ensemble_add(UsEnsemble *ensemble, uint32_t object) {
    if (object < ensemble->layout->object_count && !ensemble->is_member[object] &&
        !is_engines_own(ensemble->layout, object)) {
        ensemble->is_member[object] = true;
        US_PUSH(ensemble->arena, ensemble->objects, object);
    }
}

bool us_ensemble_concerns(const UsEnsemble *ensemble, uint32_t object) {
    if (object >= ensemble->layout->object_count) {
        return object == US_NO_OBJECT || ensemble->objects.count == 0;
    }
    return ensemble->objects.count == 0 ? !is_engines_own(ensemble->layout, object)
                                        : ensemble->is_member[object];
}

static bool continues_name(char c) {
    return c != '\0' && strchr(" \n\"'.,:;()", c) == NULL;
}

// Unity numbers the copies of Seat as Seat (1), Seat (2) and so on.
static bool is_copy_number(const char *text) {
    const size_t digits = us_starts_with(text, " (") ? strspn(text + 2, "0123456789") : 0;
    return digits > 0 && text[2 + digits] == ')';
}

const char *us_find_name(const char *text, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = strstr(text, name); at != NULL && length > 0; at = strstr(at + 1, name)) {
        if ((at == text || !continues_name(at[-1])) && !continues_name(at[length]) &&
            !is_copy_number(at + length)) {
            return at;
        }
    }
    return NULL;
}

bool us_names_variable(const char *text, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = strstr(text, name); at != NULL && length > 0; at = strstr(at + 1, name)) {
        if ((at == text || !continues_name(at[-1])) &&
            (!continues_name(at[length]) || at[length] == '[')) {
            return true;
        }
    }
    return false;
}

void us_ensemble_add_named(UsEnsemble *ensemble, const char *text) {
    for (uint32_t object = 0; object < ensemble->layout->object_count; object++) {
        if (us_find_name(text, ensemble->layout->objects[object].name) != NULL) {
            us_ensemble_add(ensemble, object);
        }
    }
}

// A leave or a wake runs callbacks on everything, so of the calls only the first points to
// anything.
void us_ensemble_add_reached(UsEnsemble *ensemble, const UsStep *step) {
    const bool is_action = step->lines.count > 0 && step->lines.items[0].kind == US_SEEN_ACTION;
    for (uint32_t i = 1; is_action && i < step->lines.count; i++) {
        const UsTraceLine *line = &step->lines.items[i];
        if (line->kind != US_SEEN_ENTER || i == 1) {
            us_ensemble_add(ensemble, line->object);
        }
    }
    for (uint32_t i = 0; is_action && i < step->changes.count; i++) {
        us_ensemble_add(ensemble, step->changes.items[i].object);
    }
}
