#include "model/udon/components/control.h"

#include "model/udon/components/player_body.h"
#include "model/udon/components/targets.h"
#include "model/udon/engine/members.h"

#include <math.h>
#include <stdlib.h>

static uint32_t control_on(const Engine *engine, uint32_t object) {
    const UnityIndexes *components = &engine_object(engine, object)->components;
    for (uint32_t i = 0; i < components->count; i++) {
        if (control_kind(engine_component(engine, components->items[i])->saved->kind) != NULL) {
            return components->items[i];
        }
    }
    return UNITY_NONE;
}

static UdonKind value_kind(const Engine *engine, uint32_t control) {
    return control_kind(engine_component(engine, control)->saved->kind)->value_kind;
}

// Null if the word is no value of that kind.
static UdonValue typed_value(UsArena *arena, UdonKind kind, const char *word) {
    char *end = NULL;
    const float number = strtof(word, &end);
    const bool is_number = end != word && *end == '\0' && fabsf(number) < 1e9F;
    switch (kind) {
    case UDON_STRING: return udon_from_utf8(arena, word);
    case UDON_SINGLE: return is_number ? udon_single(number) : udon_null();
    case UDON_INT32:
        return is_number && number == truncf(number) ? udon_int((int64_t)number) : udon_null();
    default:
        return us_same_word(word, "true") || us_same_word(word, "false")
                   ? udon_bool(us_same_word(word, "true"))
                   : udon_null();
    }
}

static const char *cannot_use(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_named_by(engine->world, args);
    const uint32_t control = control_on(engine, object);
    if (control == UNITY_NONE) {
        return "it is no UI control";
    }
    const UdonKind kind = value_kind(engine, control);
    if (args[1].given ? kind == UDON_NULL : kind != UDON_NULL && kind != UDON_BOOLEAN) {
        return args[1].given ? "it is a button; use click" : "it needs a value; use input";
    }
    if (args[1].given && typed_value(engine->arena, kind, args[1].text).type == NULL) {
        return kind == UDON_BOOLEAN ? "a toggle takes true or false" : "it takes a number";
    }
    const char *obstacle = out_of_sight(engine, object);
    return obstacle != NULL ? obstacle : control_obstacle(engine, control);
}

static void use(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t control = control_on(engine, object_named_by(engine->world, args));
    player_body_reach(engine, object_named_by(engine->world, args));
    const UdonKind kind = value_kind(engine, control);
    control_use(engine, control,
                args[1].given ? typed_value(engine->arena, kind, args[1].text)
                : kind == UDON_NULL
                    ? udon_null()
                    : udon_bool(!member_value(engine, control, "isOn", kind).integer));
}

static bool draw_click(const UsDraw *draw, UsArg *args) {
    return targets_draw(draw, ACTION_CLICK, args) != NULL;
}

static const char *draw_position(const UsDraw *draw, const UnityProperty *slider) {
    const bool has_range = unity_get(slider, "m_MaxValue") != NULL;
    const double low = unity_real(slider, "m_MinValue");
    const double high = has_range ? unity_real(slider, "m_MaxValue") : 1;
    UsText text = {.arena = draw->arena};
    us_text_add_float(&text, (float)(low + (high - low) * us_random_below(draw->random, 5) / 4));
    return us_text_string(&text);
}

// Only what the field would let a player type.
static const char *draw_text(const UsDraw *draw, const SavedComponent *field) {
    static const char *const samples[] = {"1", "7", "", "a", "hello"};
    static const char *const urls[] = {"https://example.com/a", "https://example.com/b"};
    if (field->kind == UNITY_KIND_URL_INPUT_FIELD) {
        return urls[us_random_below(draw->random, US_COUNT(urls))];
    }
    const bool takes_anything = unity_integer(field->properties, "m_CharacterValidation") == 0 &&
                                unity_integer(field->properties, "m_CharacterLimit") == 0;
    return samples[us_random_below(draw->random, takes_anything ? US_COUNT(samples) : 3)];
}

static bool draw_input(const UsDraw *draw, UsArg *args) {
    const World *world = draw->model->data;
    const Target *target = targets_draw(draw, ACTION_INPUT, args);
    if (target == NULL) {
        return false;
    }
    const SavedComponent *control = world->components.items[target->component].saved;
    const uint32_t options = unity_count(unity_get(control->properties, "m_Options.m_Options"));
    args[1].given = true;
    switch (control_kind(control->kind)->value_kind) {
    case UDON_BOOLEAN: args[1].text = us_bool_words[us_random_below(draw->random, 2)]; break;
    case UDON_SINGLE: args[1].text = draw_position(draw, control->properties); break;
    case UDON_INT32:
        args[1].text =
            us_format(draw->arena, "%u", us_random_below(draw->random, options > 4 ? options : 4));
        break;
    default: args[1].text = draw_text(draw, control); break;
    }
    return !unity_flag(control->properties, "m_ReadOnly");
}

// Returns whether anything is wired to it.
static bool add_references(Survey *survey, const LinkedComponent *control, const char *event) {
    const UnityProperty *calls = control_calls(control, event);
    bool is_wired = false;
    for (uint32_t i = 0; i < unity_count(calls); i++) {
        const UnityReference target = unity_reference(&calls->items[i], "m_Target");
        if (target.kind == UNITY_REFERENCE_OBJECT) {
            survey_add_reference(survey, control->object,
                                 object_handle(in_world(control->file->objects, target.index)));
        } else if (target.kind == UNITY_REFERENCE_COMPONENT) {
            survey_add_reference(survey, control->object,
                                 component_handle(linked_component(control->file, target.index)));
        }
        is_wired |= target.kind != UNITY_REFERENCE_NULL;
    }
    return is_wired;
}

static bool has_event_trigger(const World *world, uint32_t object) {
    const UnityIndexes *components = &world->objects.items[object].components;
    bool found = false;
    for (uint32_t i = 0; i < components->count; i++) {
        found |= us_same(world->components.items[components->items[i]].saved->name, "EventTrigger");
    }
    return found;
}

static void offer_targets(Survey *survey, uint32_t component) {
    const World *world = survey_subject(survey);
    const LinkedComponent *control = &world->components.items[component];
    const ControlKind *kind = control_kind(control->saved->kind);
    if (kind == NULL) {
        return;
    }
    // A script may read a control that calls nothing.
    bool matters =
        has_event_trigger(world, control->object) ||
        (kind->value_kind != UDON_NULL && survey_is_referred_to(survey, control->object));
    for (uint32_t i = 0; i < US_COUNT(kind->events); i++) {
        matters |= add_references(survey, control, kind->events[i]);
    }
    if (matters) {
        survey_add_target(survey, kind->value_kind == UDON_NULL ? ACTION_CLICK : ACTION_INPUT,
                          component);
    }
}

static const UsAction click_action = {
    "click",      {OBJECT_PARAM},    use, cannot_use, "Press a UI button, or flip a toggle",
    .weight = 16, .draw = draw_click};
static const UsAction input_action = {
    "input",           {OBJECT_PARAM, {"VALUE", .type = US_PARAM_TEXT}}, use,
    cannot_use,        "Set a toggle, slider, dropdown or text field",   .weight = 16,
    .draw = draw_input};
static const ComponentAction actions[] = {{ACTION_CLICK, &click_action, .is_essential = true},
                                          {ACTION_INPUT, &input_action, .is_essential = true}};

const ComponentClass control_class = {"Selectable",
                                      control_externs,
                                      actions,
                                      US_COUNT(actions),
                                      .offer_targets = offer_targets,
                                      .state_size = sizeof(Controls)};
