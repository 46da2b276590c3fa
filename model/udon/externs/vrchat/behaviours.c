// UdonBehaviour: calling another's events, and reading and writing its variables. A call to one
// that is absent does nothing, and what is read from it is a stand-in.
#include "model/udon/externs/scene.h"

#include "model/udon/engine/sleep.h"
#include "model/udon/engine/trail.h"

// Calls and variables never reach Unity's side of a behaviour, so one that has been destroyed does
// not throw. It just runs nothing.
static Behaviour *arg_behaviour(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    Behaviour *behaviour = handle_kind(call->args[0]) == HANDLE_COMPONENT
                               ? engine_behaviour(engine, call->args[0].handle.index)
                               : NULL;
    return behaviour != NULL
               ? behaviour
               : engine_behaviour(engine,
                                  arg_component_of_kind(call, 0, UNITY_KIND_UDON_BEHAVIOUR));
}

static Behaviour *arg_receiver(UdonCall *call) {
    Behaviour *receiver = arg_behaviour(call);
    engine_note_absence(receiver->engine, behaviour_linked(receiver)->absence);
    return receiver;
}

Behaviour *arg_callee(UdonCall *call) {
    arg_handle(call, 0);
    return arg_receiver(call);
}

// Most names are constants, so the engine remembers what each string's characters were found to
// mean.
const KnownName *look_up_name(const Behaviour *target, UdonValue name) {
    static const KnownName nothing = {.method = UNITY_NONE};
    const LinkedProgram *program = target->program;
    if (program == NULL || name.type == NULL) {
        return &nothing;
    }
    const uint64_t hash = us_mix((uintptr_t)name.string.chars + (uintptr_t)program);
    KnownName *known = &target->engine->calls.known_names[hash % KNOWN_NAME_COUNT];
    if (known->program != program || known->name.chars != name.string.chars ||
        known->name.length != name.string.length) {
        *known = (KnownName){program, name.string, program_variable(program, name),
                             program_method(program, name)};
    }
    return known;
}

static UdonValue send_custom_event(UdonCall *call) {
    Behaviour *target = arg_receiver(call);
    const uint32_t method = look_up_name(target, call->args[1])->method;
    if (method != UNITY_NONE) {
        behaviour_call(target, method);
    }
    return udon_null();
}

// A delayed event runs after the Starts and Updates of its frame. The platform's frame is the last
// thing in its instant, so a count of frames that began in a frame ends an instant later.
static UsTime delay_arg(const UdonCall *call, uint32_t index) {
    const Engine *engine = caller_engine(call);
    const UdonValue amount = call->args[index];
    const UsTime period = us_frame_period(engine->client);
    const bool is_seconds = udon_kind(amount) == UDON_SINGLE;
    const UsTime delay = is_seconds ? delay_of(amount.single) : amount.integer * period;
    if (engine->loop.phase == LOOP_BETWEEN_FRAMES || (is_seconds && delay > period)) {
        return delay;
    }
    return us_later(delay, period) + 1;
}

// The frames that it waits for; 0 if it goes by the clock.
static uint32_t frames_arg(const UdonCall *call, uint32_t index) {
    const UdonValue amount = call->args[index];
    if (udon_kind(amount) == UDON_SINGLE) {
        return delay_of(amount.single) <= us_frame_period(caller_engine(call)->client);
    }
    return amount.integer > 1 ? (uint32_t)amount.integer : 1;
}

static UdonValue send_delayed(UdonCall *call) {
    Behaviour *target = arg_receiver(call);
    const uint32_t method = look_up_name(target, call->args[1])->method;
    if (method != UNITY_NONE && behaviour_can_run(target)) {
        behaviour_call_later(target, method, delay_arg(call, 2), frames_arg(call, 2));
    }
    return udon_null();
}

static UdonValue get_ignores_events(UdonCall *call) {
    return udon_bool(arg_receiver(call)->ignores_events);
}

static UdonValue set_ignores_events(UdonCall *call) {
    Behaviour *target = arg_receiver(call);
    if (target->ignores_events != (call->args[1].integer != 0)) {
        target->ignores_events = !target->ignores_events;
        engine_stir(target->engine);
    }
    return udon_null();
}

static UdonValue interact(UdonCall *call) {
    behaviour_raise(arg_receiver(call), EVENT_INTERACT, udon_null());
    return udon_null();
}

// UdonSharp's GetComponent tells scripts apart by constants whose names start so.
static bool is_class_constant(UdonValue name) {
    static const uint16_t prefix[] = {'_', '_', 'r', 'e', 'f', 'l', '_'};
    return name.type != NULL && name.string.length > (int64_t)US_COUNT(prefix) &&
           memcmp(name.string.chars, prefix, sizeof prefix) == 0;
}

// A script's class is known even without its program, if its source asset is there.
static UdonValue read_absent(UdonCall *call, const LinkedBehaviour *absent) {
    if (absent->absence == 0) {
        return udon_null();
    }
    if (!absent->saved->has_script_id || !is_class_constant(call->args[1])) {
        udon_cannot_answer_for(call, absent->absence);
    }
    return us_same(arg_text(call, 1), "__refl_typeid")
               ? udon_integer(UDON_INT64, absent->saved->script_id)
               : udon_null();
}

static UdonValue get_variable(UdonCall *call) {
    Behaviour *target = arg_behaviour(call);
    const LinkedVariable *variable = look_up_name(target, call->args[1])->variable;
    if (variable == NULL) {
        return target->program == NULL ? read_absent(call, behaviour_linked(target)) : udon_null();
    }
    const UdonHeap heap = behaviour_heap(target);
    sleep_note_read(target, variable->slot);
    if (heap.marks[variable->slot] != 0 && !is_class_constant(call->args[1])) {
        call->mark = udon_merge_marks(heap.marks[variable->slot], call->mark);
    }
    return heap.values[variable->slot];
}

static UdonValue get_variable_type(UdonCall *call) {
    const Behaviour *target = arg_behaviour(call);
    const LinkedVariable *variable = look_up_name(target, call->args[1])->variable;
    const UdonType *type = variable != NULL ? variable->type
                           : target->program == NULL
                               ? read_absent(call, behaviour_linked(target)).type
                               : NULL;
    return type != NULL ? udon_pointer(UDON_TYPE, type) : udon_null();
}

static UdonValue set_variable(UdonCall *call) {
    Behaviour *target = arg_receiver(call);
    const LinkedVariable *variable = look_up_name(target, call->args[1])->variable;
    UdonValue value = call->args[2];
    if (variable == NULL) {
        return udon_null();
    }
    // VRChat stores anything, and throws when an extern reads it. A branch here cannot throw.
    const bool throws_when_read =
        udon_is_mismatch(variable->type, value) && variable->type->kind != UDON_BOOLEAN;
    if (!throws_when_read && !udon_fit(variable->type, &value) && udon_kind(value) != UDON_OPAQUE) {
        udon_guess(call, "a variable is given a value of another type");
        value = udon_default(variable->type);
    }
    trail_show_write(call, target, variable->slot);
    behaviour_set(target, variable, value, call->mark);
    return udon_null();
}

static const UdonRow rows[] = {
    {"SendCustomEvent", ".s", .run = send_custom_event, .effects = UDON_STABLE},
    {"SendCustomEventDelayedSeconds", ".sf?e", .run = send_delayed, .effects = UDON_POLLS},
    {"SendCustomEventDelayedFrames", ".si?e", .run = send_delayed, .effects = UDON_POLLS},
    {"Interact", ".", .run = interact},
    {"GetProgramVariable", ".s", .run = get_variable, .effects = UDON_STABLE},
    {"GetProgramVariableType", ".s", .run = get_variable_type},
    {"SetProgramVariable", ".so", .run = set_variable, .effects = UDON_STABLE},
    {"get_DisableEventProcessing", ".", .run = get_ignores_events, .effects = UDON_READS},
    {"set_DisableEventProcessing", ".b", .run = set_ignores_events, .effects = UDON_SETS},
    PROPERTY_ROWS_WITH("DisableInteractive", .variant = AT_ZERO),
    PROPERTY_ROWS_WITH("InteractionText", .data = "interactText"),
};

const UdonTable behaviour_tables[] = {
    {"VRCUdonCommonInterfacesIUdonEventReceiver", UDON_ROWS(rows)}, {0}};
