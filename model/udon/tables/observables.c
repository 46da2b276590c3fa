// What a scenario can see of a world.
#include "model/udon/tables/tables.h"

#include "model/udon/components/control.h"
#include "model/udon/components/line_renderer.h"
#include "model/udon/engine/members.h"
#include "model/udon/link/wire.h"

static const UnityIndexes *components_at(const Engine *engine, const UsArg *args) {
    return &engine_object(engine, object_named_by(engine->world, &args[0]))->components;
}

// Null if no behaviour on the object has it.
static Behaviour *find_variable(const Engine *engine, const UsArg *args,
                                const LinkedVariable **variable) {
    const UnityIndexes *components = components_at(engine, args);
    for (uint32_t i = 0; i < components->count; i++) {
        Behaviour *behaviour = engine_behaviour(engine, components->items[i]);
        const UdonProgram *source =
            behaviour != NULL && behaviour->program != NULL ? behaviour->program->source : NULL;
        const UdonProgramSymbol *symbol =
            source != NULL ? udon_program_symbol(source, args[1].text) : NULL;
        if (symbol != NULL) {
            *variable = &behaviour->program->variables[symbol - source->symbols.items];
            return behaviour;
        }
    }
    return NULL;
}

static UsValue describe(const Engine *engine, UdonValue value) {
    switch (handle_kind(value)) {
    case HANDLE_PLAYER: return us_string(us_player_name(engine->client, value.handle.index));
    case HANDLE_OBJECT: return us_string(engine_object(engine, value.handle.index)->path);
    case HANDLE_COMPONENT:
        return us_string(
            engine_object(engine, engine_component(engine, value.handle.index)->object)->path);
    default: break;
    }
    if (value.type == NULL) {
        return us_string(NULL);
    }
    if (udon_kind(value) == UDON_NAMED) {
        return us_int((int32_t)value.integer);
    }
    const UsType wire = wire_type(value.type);
    UsArena *arena = us_observing_arena(engine->client);
    if (wire != US_NOTHING && wire < US_STRING && udon_kind(value) == UDON_ARRAY) {
        // A rule may read it after every step, so it is lent and not copied.
        return (UsValue){(uint8_t)wire, true, .count = (uint32_t)value.array.length,
                         .data = value.array.items};
    }
    return wire != US_NOTHING ? to_wire(arena, value.type, value) : (UsValue){0};
}

static UsValue variable(UsClient *client, const UsArg *args) {
    const LinkedVariable *found = NULL;
    Behaviour *behaviour = find_variable(engine_of(client), args, &found);
    return behaviour != NULL
               ? describe(behaviour->engine, behaviour_heap(behaviour).values[found->slot])
               : (UsValue){0};
}

static UsValue active(UsClient *client, const UsArg *args) {
    const Engine *engine = engine_of(client);
    return us_bool(engine_is_active(engine, object_named_by(engine->world, &args[0])));
}

static bool has_text(const SavedComponent *component) {
    const ControlKind *control = control_kind(component->kind);
    return component->kind == UNITY_KIND_TEXT || component->kind == UNITY_KIND_TMP_TEXT ||
           us_same(component->name, "TextMesh") ||
           (control != NULL && control->value_kind == UDON_STRING);
}

static bool has_points(const SavedComponent *component) {
    return us_same(component->name, "LineRenderer");
}

static uint32_t find_component(const World *world, const UsArg *arg,
                               bool (*suits)(const SavedComponent *)) {
    const UnityIndexes *components = &world->objects.items[object_named_by(world, arg)].components;
    for (uint32_t i = 0; i < components->count; i++) {
        if (suits(world->components.items[components->items[i]].saved)) {
            return components->items[i];
        }
    }
    return UNITY_NONE;
}

static bool read_text_object(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error) {
    return read_object_param(model, arena, arg, error) &&
           (find_component(model->data, arg, has_text) != UNITY_NONE ||
            us_fail(error, "\"%.200s\" has no text or text field", arg->text));
}

static bool read_line_object(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error) {
    return read_object_param(model, arena, arg, error) &&
           (find_component(model->data, arg, has_points) != UNITY_NONE ||
            us_fail(error, "\"%.200s\" has no line renderer", arg->text));
}

static UsValue text(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t component = find_component(engine->world, &args[0], has_text);
    const char *shown = udon_to_utf8(us_observing_arena(client),
                                     member_value(engine, component, "text", UDON_STRING));
    return us_string(shown != NULL ? shown : "");
}

static UsValue points(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t component = find_component(engine->world, &args[0], has_points);
    return us_int((int32_t)line_renderer_points(engine, component)->count);
}

// Null if no behaviour on the object has the variable.
static const UdonType *declared_type(const World *world, const UsArg *args, UsNearest *nearest) {
    const UnityIndexes *components = &world->objects.items[object_named_by(world, args)].components;
    for (uint32_t i = 0; i < components->count; i++) {
        const uint32_t index = world->components.items[components->items[i]].behaviour;
        const LinkedProgram *program =
            index != UNITY_NONE ? world->behaviours.items[index].program : NULL;
        for (uint32_t j = 0; program != NULL && j < program->source->symbols.count; j++) {
            if (us_same(program->variables[j].name, nearest->typed)) {
                return program->variables[j].type;
            }
            us_nearest_offer(nearest, program->variables[j].name);
        }
    }
    return NULL;
}

// A mistyped name would otherwise make a rule that nothing can break.
static bool has_variable(const UsModel *model, const UsArg *args, UsError *error) {
    UsNearest nearest = {.typed = args[1].text};
    const UdonType *type = declared_type(model->data, args, &nearest);
    if (type == NULL) {
        return us_fail_unknown(error, "variable", &nearest);
    }
    return wire_type(type) != US_NOTHING || type->kind == UDON_NAMED || type->kind == UDON_OBJECT ||
           us_fail(error, "a variable of type %s cannot be observed", type->name);
}

static UsValue variable_type(const UsModel *model, const UsArg *args) {
    const UdonType *type = declared_type(model->data, args, &(UsNearest){.typed = args[1].text});
    return (UsValue){.type = (uint8_t)wire_type(type), .is_array = type->kind == UDON_ARRAY};
}

static UsValue text_type(const UsModel *model, const UsArg *args) {
    (void)model;
    (void)args;
    return us_string(NULL);
}

const UsObservable world_observables[WORLD_OBSERVABLE_COUNT] = {
    {"var",
     {OBJECT_PARAM, {"NAME", .type = US_PARAM_TEXT}},
     {"VALUE", .type = US_PARAM_TEXT},
     variable,
     .about = "A variable of a behaviour on the object, synced or not",
     .accepts = has_variable,
     .type_of = variable_type},
    {"active",
     {OBJECT_PARAM},
     US_BOOL_VALUE,
     active,
     .about = "Whether the object and all above it are active"},
    {"text",
     {{"OBJECT", US_PARAM_OBJECT, .read = read_text_object}},
     {"TEXT", .type = US_PARAM_TEXT},
     text,
     .about = "What a text or a text field shows",
     .type_of = text_type},
    {"points",
     {{"OBJECT", US_PARAM_OBJECT, .read = read_line_object}},
     US_INT_VALUE,
     points,
     .about = "How many points a line renderer shows"}};

typedef struct ShownLine {
    const char *name;
    uint32_t component;
} ShownLine;

typedef struct ShownLines {
    US_LIST(ShownLine) list;
} ShownLines;

static ShownLines *find_lines(Engine *engine) {
    const UsLayout *layout = &engine->world->layout;
    ShownLines *lines = US_NEW(engine->arena, ShownLines, 1);
    for (uint32_t place = 0; place + 1 < layout->object_count; place++) {
        const uint32_t line = find_component(engine->world, &(UsArg){.number = place}, has_points);
        if (line != UNITY_NONE) {
            const char *name = us_format(engine->arena, "%s: line", layout->objects[place].name);
            US_PUSH(engine->arena, lines->list, ((ShownLine){name, line}));
        }
    }
    return lines;
}

// Lines that scripts draw on, for diagrams. A trace asks after every step.
void world_show_state(UsClient *client, UsStateRows *rows) {
    Engine *engine = engine_of(client);
    if (engine->shown_lines == NULL) {
        engine->shown_lines = find_lines(engine);
    }
    for (uint32_t i = 0; i < engine->shown_lines->list.count; i++) {
        const ShownLine *line = &engine->shown_lines->list.items[i];
        const UsValue shown = line_points(line_renderer_points(engine, line->component));
        US_PUSH(engine->arena, *rows, ((UsStateRow){line->name, shown, true}));
    }
}
