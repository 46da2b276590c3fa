#include "model/udon/source/words.h"

#include "model/udon/source/names.h"

#include <udonsim/words.h>

#include <string.h>

enum {
    QUOTE_BYTES_MAX = 80,
    LOOK_STEPS_MAX = 64
};

const char *words_of_span(UsArena *arena, const SourceMap *map, uint32_t step, SourceSpan span) {
    if (span.start == span.end) {
        return NULL;
    }
    const char *chars = source_origin(map, step)->file->text;
    UsText text = {.arena = arena};
    for (uint32_t at = span.start; at < span.end; at++) {
        const bool is_space = (uint8_t)chars[at] <= ' ';
        if (text.length >= QUOTE_BYTES_MAX && ((uint8_t)chars[at] & 0xc0) != 0x80) {
            us_text_add(&text, "...");
            break;
        }
        if (!is_space || (uint8_t)chars[at + 1] > ' ') {
            us_text_add_char(&text, (char)(is_space ? ' ' : chars[at]));
        }
    }
    const bool is_utf8 = us_is_utf8(us_text_string(&text)); // As the comment in a witness must be.
    for (size_t i = 0; !is_utf8 && i < text.length; i++) {
        text.chars[i] = (char)((uint8_t)text.chars[i] < 0x80 ? text.chars[i] : '?');
    }
    return us_text_string(&text);
}

// Code that others jump into may have been reached another way.
static bool is_jumped_to(const Steps *steps, uint32_t step) {
    const Body *body = &steps->bodies.items[steps->list.items[step].body];
    bool found = false;
    for (uint32_t i = body->first; i < body->end; i++) {
        found |= steps->list.items[i].target == step;
    }
    return found;
}

// A temporary is followed back through copies, as far as the code runs straight.
Provenance words_trace(const SourceMap *map, uint32_t step, uint32_t slot) {
    const Steps *steps = &map->steps;
    const Provenance unknown = {STEP_NONE, STEP_NONE};
    for (uint32_t turn = 0; slot != STEP_NONE && name_slot(steps, slot).role == SLOT_TEMPORARY;
         turn++) {
        if (step == 0 || turn == LOOK_STEPS_MAX || is_jumped_to(steps, step)) {
            return unknown;
        }
        const Step *earlier = &steps->list.items[--step];
        if (earlier->kind != STEP_COPY && earlier->kind != STEP_EXTERN) {
            return unknown;
        }
        if (step_result(steps, earlier) == slot) {
            if (earlier->kind == STEP_EXTERN) {
                return (Provenance){STEP_NONE, step};
            }
            slot = step_slot_from_end(steps, earlier, 2);
        }
    }
    return (Provenance){slot, STEP_NONE};
}

const char *words_of_variable(UsArena *arena, const SourceMap *map, uint32_t step, uint32_t slot) {
    const uint32_t origin = words_trace(map, step, slot).slot;
    const SlotName found = origin != STEP_NONE ? name_slot(&map->steps, origin) : (SlotName){0};
    return found.name.length > 0 && found.role != SLOT_RESULT ? name_text(arena, found.name) : NULL;
}

// The other behaviour's member. The passing of an argument belongs to the call that follows.
static Name find_sent(const Steps *steps, uint32_t step) {
    for (uint32_t at = step; at < steps->list.count && at - step < LOOK_STEPS_MAX; at++) {
        const Step *later = &steps->list.items[at];
        const char *sent = later->kind == STEP_EXTERN ? name_sent(steps, later) : NULL;
        if (sent != NULL && name_is(name_extern(steps, later), "SendCustomEvent")) {
            return name_without_accessor(name_without_number(name_of(sent)));
        }
        if (at == step && (sent == NULL || name_symbol(sent).role != SLOT_PARAMETER)) {
            return sent != NULL ? name_symbol(sent).name : (Name){0};
        }
    }
    return (Name){0};
}

// "Vector3[]" for Vector3Array, and "UdonBehaviour" for its interface.
static const char *class_of(UsArena *arena, const char *title) {
    const char *name = us_copy_chars(arena, title, strcspn(title, "."));
    const size_t length = strlen(name);
    return us_ends_with(name, "IUdonEventReceiver") ? "UdonBehaviour"
           : us_ends_with(name, "Array") && length > strlen("Array")
               ? us_format(arena, "%.*s[]", (int)(length - strlen("Array")), name)
               : name;
}

static const char *describe_indexing(UsArena *arena, const SourceMap *map, uint32_t step,
                                     const char *class) {
    const Step *indexing = &map->steps.list.items[step];
    const char *variable =
        words_of_variable(arena, map, step, step_slot_from_end(&map->steps, indexing, 3));
    return us_format(arena, "indexing %s", variable != NULL ? variable : class);
}

// Null if C# has no form of its own for it.
static const char *describe_syntax(UsArena *arena, const SourceMap *map, uint32_t step,
                                   const char *title) {
    const Name method = name_extern(&map->steps, &map->steps.list.items[step]);
    const Name sent = find_sent(&map->steps, step);
    const char *class = class_of(arena, title);
    const bool is_element =
        us_ends_with(class, "[]") && (name_is(method, "Get") || name_is(method, "Set"));
    return sent.length > 0 ? name_text(arena, sent)
           : is_element || name_is(name_without_accessor(method), "Item")
               ? describe_indexing(arena, map, step, class)
           : name_is(method, "ctor") ? us_format(arena, "new %s", class)
           : name_operator(method) != NULL
               ? us_format(arena, "the operator %s", name_operator(method))
           : us_starts_with(title, "Convert.To") && method.length > 2 &&
                   strstr(title, "Base64") == NULL
               ? us_format(arena, "a conversion to %s", title + strlen("Convert.To"))
           : name_is(method, "op_Implicit") || name_is(method, "op_Explicit")
               ? us_format(arena, "a conversion of %s", class)
               : NULL;
}

const char *words_of_action(UsArena *arena, const SourceMap *map, uint32_t step,
                            const char *title) {
    const char *member = title + strcspn(title, ".");
    const char *syntax =
        map->steps.dialect != DIALECT_GRAPH ? describe_syntax(arena, map, step, title) : NULL;
    const char *served = words_of_span(arena, map, step, map->spots[step].name);
    if (syntax != NULL || (served != NULL && *member != '\0' && !us_same(served, member + 1))) {
        return syntax != NULL ? syntax : served;
    }
    return us_format(arena, "%s%s", class_of(arena, title),
                     us_same(member, ".ctor") ? " constructor" : member);
}
