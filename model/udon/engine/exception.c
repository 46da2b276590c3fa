#include "model/udon/engine/exception.h"

#include "model/udon/source/words.h"

#include <assert.h>

// What went wrong in the frame that is shown. Any text but the first may be null.
typedef struct Fault {
    const char *action;   // What it was doing,
    const char *quote;    // and the same as the source has it.
    const char *variable; // The one that it was done to, if that was null.
    const char *culprit;  // Whatever was null: that, an argument, or an expression.
} Fault;

// A variable, or else the call that gave the value; null if neither is known.
static const char *name_value(UsArena *arena, CallFrame frame, uint32_t slot) {
    const SourceMap *map = frame.program->map;
    const uint32_t step = steps_at(&map->steps, frame.address);
    const uint32_t giver = words_trace(map, step, slot).step;
    if (giver == STEP_NONE) {
        return words_of_variable(arena, map, step, slot);
    }
    const char *quote = map->spots[giver].receiver.end > 0
                            ? words_of_span(arena, map, giver, map->spots[giver].text)
                            : NULL;
    frame.address = 4 * map->steps.list.items[giver].last;
    return quote != NULL ? quote
                         : us_format(arena, "the result of %s", methods_name_node(arena, frame));
}

// STEP_NONE unless exactly one of the extern's inputs is null, and the exception complains of one.
static uint32_t find_null_argument(const Behaviour *behaviour, const Step *step,
                                   const UdonOutcome *outcome) {
    const UdonExtern *external = outcome->external;
    const uint32_t results = external->result != NULL;
    uint32_t found = STEP_NONE;
    for (uint32_t i = 1; us_ends_with(outcome->message, " is null") && i <= external->input_count;
         i++) {
        const uint32_t slot =
            step_slot_from_end(&behaviour->program->map->steps, step, results + i);
        const bool is_null = slot != STEP_NONE && behaviour->heap.values[slot].type == NULL &&
                             !external->inputs[external->input_count - i].by_reference;
        if (slot == STEP_NONE || (is_null && found != STEP_NONE)) {
            return STEP_NONE;
        }
        found = is_null ? slot : found;
    }
    return found;
}

static Fault study_extern(const Behaviour *behaviour, CallFrame frame, const UdonOutcome *outcome) {
    UsArena *arena = behaviour->engine->arena;
    const SourceMap *map = frame.program->map;
    const uint32_t step = steps_at(&map->steps, frame.address);
    const uint32_t slot =
        outcome->has_null_instance
            ? outcome->null_slot
            : find_null_argument(behaviour, &map->steps.list.items[step], outcome);
    Fault fault = {methods_name_node(arena, frame),
                   .quote = words_of_span(arena, map, step, map->spots[step].text)};
    if (outcome->has_null_instance) {
        fault.variable = words_of_variable(arena, map, step, slot);
        fault.culprit = words_of_span(arena, map, step, map->spots[step].receiver);
    }
    if (fault.culprit == NULL && slot != STEP_NONE) {
        fault.culprit = name_value(arena, frame, slot);
    }
    return fault;
}

// Within a library method that the frame called, nothing has a name that its author would know.
static Fault study_call(UsArena *arena, CallFrame frame) {
    const SourceMap *map = frame.program->map;
    const uint32_t step = steps_at(&map->steps, frame.address);
    const char *name = words_of_span(arena, map, step, map->spots[step].name);
    return (Fault){name != NULL ? name : "a call",
                   .quote = words_of_span(arena, map, step, map->spots[step].text)};
}

static const char *make_subject(UsArena *arena, const LinkedProgram *program, const char *action,
                                const char *variable, const char *method) {
    const bool is_named =
        variable == NULL || us_same(action, us_format(arena, "indexing %s", variable));
    return us_format(arena, "%s: %s%s%s in %s", program->source->name, action,
                     is_named ? "" : " on ", is_named ? "" : variable, method);
}

static const char *make_reason(UsArena *arena, Fault fault, const char *method, const char *event,
                               const UdonOutcome *outcome) {
    const char *culprit = fault.culprit;
    UsText text = {.arena = arena};
    us_text_format(&text, "in %s, ", method);
    if (!us_same(method, event)) {
        us_text_format(&text, "during %s, ", event);
    }
    us_text_format(&text, fault.quote != NULL ? "`%s` threw %s: " : "%s threw %s: ",
                   fault.quote != NULL ? fault.quote : fault.action, outcome->exception);
    us_text_format(&text, culprit != NULL ? "%s is null" : "%s",
                   culprit != NULL ? culprit : outcome->message);
    return text.chars;
}

ExceptionWords exception_words(const Behaviour *behaviour, uint32_t method,
                               const UdonOutcome *outcome, const CallStack *stack) {
    UsArena *arena = behaviour->engine->arena;
    const LinkedProgram *program = behaviour->program;
    const uint32_t shown = methods_first_to_show(stack);
    const CallFrame frame = stack->frames[shown];
    assert(stack->count > 0 && frame.program == program &&
           stack->frames[0].address == outcome->address);
    const Fault fault =
        shown == 0 ? study_extern(behaviour, frame, outcome) : study_call(arena, frame);
    const char *subject = make_subject(arena, program, fault.action, fault.variable,
                                       methods_name_place(arena, program, frame.address));
    const char *compiled_subject = make_subject(
        arena, program, outcome->external->title,
        outcome->has_null_instance ? program_slot_name(program, outcome->null_slot) : NULL,
        methods_name_compiled_place(arena, program, outcome->address));
    const char *name = methods_name_frame(frame);
    const char *event = frame.method != UNITY_NONE ? name : program->methods.items[method].title;
    return (ExceptionWords){subject, us_same(subject, compiled_subject) ? NULL : compiled_subject,
                            make_reason(arena, fault, name, event, outcome)};
}
