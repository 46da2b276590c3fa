// A client has a list of the presses under way. Each is seen to go down on exactly one frame and up
// on a later one, however short it is, since only the start of a frame changes its state.
#include "model/udon/components/keys.h"

#include "model/udon/engine/members.h"
#include "model/udon/engine/timers.h"
#include "model/udon/vm/enums.h"
#include "model/udon/vm/instruction.h"

#include <assert.h>

#define A_MOMENT (200 * US_MS)
#define KEY_CODE "UnityEngineKeyCode"

enum {
    MOUSE_0 = 323, // As a KeyCode.
    MOUSE_BUTTON_COUNT = 7,
    SPELLING_MAX = 64
};

typedef struct Spelling {
    char chars[SPELLING_MAX];
} Spelling;

typedef struct Press {
    Spelling name;
    int64_t code; // As a KeyCode, or 0.
    int32_t value;
    uint32_t serial;
    uint32_t state; // KeyState bits; none before its first frame.
    bool is_released;
} Press;

typedef struct Keys {
    US_LIST(Press) presses;
    uint32_t last_serial;
} Keys;

static Keys *keys_of(const Engine *engine) {
    return engine_class_state(engine, &keys_class);
}

// In lower case, with no spaces.
static Spelling spell(const char *name, size_t length) {
    Spelling spelling = {{0}};
    for (size_t i = 0, count = 0; i < length && count + 1 < SPELLING_MAX; i++) {
        if (name[i] != ' ') {
            spelling.chars[count++] =
                (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]);
        }
    }
    return spelling;
}

static bool is_spelt(const char *name, const Spelling *spelling) {
    const Spelling own = spell(name, strlen(name));
    return us_same(own.chars, spelling->chars);
}

// 0 if it names no key. A character's code is its own, and Input.GetKey has a few names of its own.
static int64_t code_named(const char *name) {
    static const char *const aliases[][2] = {
        {"up", "UpArrow"},       {"down", "DownArrow"},       {"left", "LeftArrow"},
        {"right", "RightArrow"}, {"leftctrl", "LeftControl"}, {"rightctrl", "RightControl"},
        {"enter", "KeypadEnter"}};
    Spelling wanted = spell(name, strlen(name));
    if (strlen(wanted.chars) == 1) {
        return (uint8_t)wanted.chars[0];
    }
    for (uint32_t i = 0; i < US_COUNT(aliases); i++) {
        if (us_same(wanted.chars, aliases[i][0])) {
            wanted = spell(aliases[i][1], strlen(aliases[i][1]));
        }
    }
    const char *members = udon_known_enum(KEY_CODE)->members;
    for (UdonEnumMember member = {0}; udon_next_member(&members, &member);) {
        const Spelling own = spell(member.name, member.length);
        if (us_same(own.chars, wanted.chars)) {
            return member.value;
        }
    }
    return 0;
}

static const char *name_of_code(UsArena *arena, int64_t code) {
    const char *members = udon_known_enum(KEY_CODE)->members;
    for (UdonEnumMember member = {0}; code != 0 && udon_next_member(&members, &member);) {
        if (member.value == code) {
            return us_copy_chars(arena, member.name, member.length);
        }
    }
    return "";
}

static int64_t code_of_mouse_button(int64_t button) {
    return button >= 0 && button < MOUSE_BUTTON_COUNT ? MOUSE_0 + button : 0;
}

static bool is_asked_about(UdonCall *call, const Press *press) {
    const UdonKind kind = call->external->inputs[0].type->kind;
    if (kind == UDON_STRING) {
        const char *name = arg_text(call, 0);
        return is_spelt(name, &press->name) ||
               (press->code != 0 && press->code == code_named(name));
    }
    const int64_t number = call->args[0].integer;
    return press->code != 0 &&
           press->code == (kind == UDON_INT32 ? code_of_mouse_button(number) : number);
}

int32_t keys_read(UdonCall *call, KeyState state) {
    const Keys *keys = keys_of(caller_engine(call));
    for (uint32_t i = 0; i < keys->presses.count; i++) {
        const Press *press = &keys->presses.items[i];
        if ((press->state & state) != 0 && is_asked_about(call, press)) {
            return press->value;
        }
    }
    return 0;
}

bool keys_any(const Engine *engine, KeyState state) {
    const Keys *keys = keys_of(engine);
    bool any = false;
    for (uint32_t i = 0; i < keys->presses.count; i++) {
        any |= (keys->presses.items[i].state & state) != 0 && keys->presses.items[i].code != 0;
    }
    return any;
}

static bool tick(Engine *engine) {
    Keys *keys = keys_of(engine);
    bool has_changed = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < keys->presses.count; i++) {
        Press press = keys->presses.items[i];
        const uint32_t before = press.state;
        press.state = before == 0         ? KEY_GOES_DOWN | KEY_IS_HELD
                      : press.is_released ? KEY_GOES_UP
                                          : KEY_IS_HELD;
        has_changed |= press.state != KEY_IS_HELD || before != KEY_IS_HELD;
        if (before != KEY_GOES_UP) {
            keys->presses.items[kept++] = press;
        }
    }
    keys->presses.count = kept;
    if (has_changed) {
        engine_stir(engine);
    }
    return has_changed;
}

// InputJump's arguments go in `inputJumpBoolValue` and `inputJumpArgs`.
static void pass_argument(Behaviour *behaviour, const char *entry, const char *suffix,
                          UdonValue value) {
    UsArena *arena = behaviour->engine->arena;
    const LinkedVariable *variable = program_variable(
        behaviour->program, udon_from_utf8(arena, us_format(arena, "%s%s", entry + 1, suffix)));
    if (variable != NULL) {
        behaviour_write(behaviour, variable->slot, value, 0);
    }
}

static void raise_input(Behaviour *behaviour, uint32_t method, int32_t value) {
    const char *entry = behaviour->program->methods.items[method].name;
    const bool is_axis = event_input_kind(entry) == INPUT_AXIS;
    const Member members[] = {{member_key("boolValue"), udon_bool(!is_axis && value != 0)},
                              {member_key("floatValue"), udon_single(is_axis ? value : 0)},
                              {member_key("eventType"), udon_int(is_axis)}};
    pass_argument(behaviour, entry, is_axis ? "FloatValue" : "BoolValue", members[is_axis].value);
    pass_argument(behaviour, entry, "Args",
                  engine_new_object(behaviour->engine, NULL, members, US_COUNT(members)));
    behaviour_call(behaviour, method);
}

static void raise_inputs(Engine *engine, Spelling name, int32_t value) {
    const uint32_t count = us_starts_with(name.chars, "input") ? engine->behaviours.count : 0;
    for (uint32_t i = 0; i < count; i++) {
        Behaviour *behaviour = engine->behaviours.items[i];
        const bool listens = behaviour->is_live && behaviour->is_started &&
                             !behaviour->ignores_events && behaviour_can_run(behaviour);
        for (uint32_t j = 0; listens && j < behaviour->program->methods.count; j++) {
            const char *entry = behaviour->program->methods.items[j].name;
            if (us_starts_with(entry, "_input") && is_spelt(entry + 1, &name) &&
                event_input_kind(entry) != INPUT_NONE) {
                raise_input(behaviour, j, value);
            }
        }
    }
}

static void release(Engine *engine, const Timer *timer) {
    const Keys *keys = keys_of(engine);
    uint32_t at = 0;
    while (keys->presses.items[at].serial != timer->number) {
        at++;
        assert(at < keys->presses.count);
    }
    keys->presses.items[at].is_released = true;
    us_request_update(engine->loop.placed);
    raise_inputs(engine, keys->presses.items[at].name, 0);
}

enum {
    ARG_NAME,
    ARG_NEGATIVE,
    ARG_DURATION
};

static void press_key(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    Keys *keys = keys_of(engine);
    const char *name = args[ARG_NAME].text;
    const Press press = {spell(name, strlen(name)), code_named(name),
                         args[ARG_NEGATIVE].given ? -1 : 1, .serial = ++keys->last_serial};
    US_PUSH(engine->arena, keys->presses, press);
    us_request_update(engine->loop.placed);
    timers_add(engine, args[ARG_DURATION].given ? args[ARG_DURATION].number : A_MOMENT,
               (Timer){.fire = release, .number = press.serial});
    raise_inputs(engine, press.name, press.value);
}

static const char *cannot_press(UsClient *client, const UsArg *args) {
    const Keys *keys = keys_of(engine_of(client));
    for (uint32_t i = 0; i < keys->presses.count; i++) {
        if (is_spelt(args[ARG_NAME].text, &keys->presses.items[i].name)) {
            return "they are still holding it down";
        }
    }
    return NULL;
}

static bool is_named(const World *world, const char *name) {
    const Spelling spelling = spell(name, strlen(name));
    bool found = false;
    for (uint32_t i = 0; i < world->key_names.count; i++) {
        found |= is_spelt(world->key_names.items[i], &spelling);
    }
    return found;
}

static void add_name(World *world, const char *name) {
    if (name[0] != '\0' && !is_named(world, name)) {
        US_PUSH(world->arena, world->key_names, name);
    }
}

// A KeyCode may reach the call through any number of copies, so all that the heap holds count.
static void add_key_codes(World *world, const LinkedBehaviour *behaviour) {
    for (uint32_t slot = 0; slot < behaviour->image.count; slot++) {
        const UdonType *type = behaviour->program->code.slots.types[slot];
        const UdonValue value = behaviour->image.values[slot];
        if (us_same(type->name, KEY_CODE)) {
            add_name(world, name_of_code(world->arena, value.integer));
        } else if (udon_kind(value) == UDON_ARRAY && us_same(value.type->element->name, KEY_CODE)) {
            for (int64_t i = 0; i < value.array.length; i++) {
                add_name(world, name_of_code(world->arena, udon_array_get(value, i).integer));
            }
        }
    }
}

// The argument and the result are pushed just before the call.
static void add_arguments(World *world, const LinkedBehaviour *behaviour) {
    const UdonBytecode *bytecode = &behaviour->program->source->code;
    const UdonCode *code = &behaviour->program->code;
    for (uint32_t at = 4; at < bytecode->count; at++) {
        if (bytecode->opcodes[at] != UDON_EXTERN || bytecode->opcodes[at - 4] != UDON_PUSH) {
            continue;
        }
        const UdonExtern *external = code->externs.items[code->instructions[at].operand];
        if (external->row == NULL || (external->row->needs & NEEDS_KEYS) == 0) {
            continue;
        }
        const UdonValue value = behaviour->image.values[bytecode->words[at - 3]];
        if (udon_kind(value) == UDON_STRING) {
            add_name(world, udon_to_utf8(world->arena, value));
        } else if (external->inputs[0].type->kind == UDON_INT32) {
            add_name(world, name_of_code(world->arena, code_of_mouse_button(value.integer)));
        }
    }
}

static void prepare(World *world) {
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        const LinkedBehaviour *behaviour = &world->behaviours.items[i];
        if (behaviour->program != NULL && (behaviour->program->needs & NEEDS_KEYS) != 0) {
            add_key_codes(world, behaviour);
            add_arguments(world, behaviour);
        }
    }
    for (uint32_t i = 0; i < world->programs.count; i++) {
        const LinkedProgram *program = world->programs.items[i];
        for (uint32_t j = 0; j < program->methods.count; j++) {
            const char *entry = program->methods.items[j].name;
            if (event_input_kind(entry) != INPUT_NONE) {
                add_name(world, us_format(world->arena, "I%s", entry + strlen("_i")));
            }
        }
    }
    if ((world->needs & NEEDS_ANY_KEY) != 0) {
        add_name(world, "Space");
    }
}

// Any KeyCode will do, since a script may compute one.
static bool read_name(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error) {
    (void)arena;
    const World *world = model->data;
    UsNearest nearest = {.typed = arg->text};
    for (uint32_t i = 0; i < world->key_names.count; i++) {
        us_nearest_offer(&nearest, world->key_names.items[i]);
    }
    return is_named(world, arg->text) || code_named(arg->text) != 0 ||
           us_fail_unknown(error, "key", &nearest);
}

static bool draw_key(const UsDraw *draw, UsArg *args) {
    const UsStrings *names = &((const World *)draw->model->data)->key_names;
    if (names->count == 0) {
        return false;
    }
    const char *name = names->items[us_random_below(draw->random, names->count)];
    args[ARG_NAME] = (UsArg){.given = true, .text = name};
    args[ARG_NEGATIVE].given = us_random_one_in(draw->random, 4) && code_named(name) == 0;
    if (us_random_one_in(draw->random, 4)) {
        args[ARG_DURATION] =
            (UsArg){.given = true, .number = us_random_between(draw->random, 1, 3) * US_SECOND};
    }
    return true;
}

static bool has_keys(const World *world) {
    return world->key_names.count > 0;
}

static const UsAction key_action = {
    "key",
    {{"NAME", US_PARAM_TEXT, .read = read_name},
     {"negative", .type = US_PARAM_FLAG},
     {"DURATION", US_PARAM_DURATION, .optional = true, .keyword = "for"}},
    press_key,
    cannot_press,
    "Press and release a key, a button, an axis or an input such as InputJump",
    .weight = 4,
    .draw = draw_key};
static const ComponentAction actions[] = {{ACTION_KEY, &key_action, .is_possible = has_keys}};

const ComponentClass keys_class = {"keys",
                                   .actions = actions,
                                   .action_count = US_COUNT(actions),
                                   .prepare = prepare,
                                   .state_size = sizeof(Keys),
                                   .tick = tick};
