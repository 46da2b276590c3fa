// The arguments of generated actions.
#include "model/udon/components/play.h"

#include "model/udon/components/controls.h"
#include "model/udon/components/survey.h"

static const Target *draw_target(const UsDraw *draw, TargetKind kind, UsArg *args) {
    const World *world = draw->model->data;
    const Target *target = survey_draw(world->survey, draw, kind);
    if (target != NULL) {
        const LinkedObject *object = &world->objects.items[target->object];
        args[0] = (UsArg){.given = true, .number = object->place, .text = object->path};
    }
    return target;
}

bool world_draw_interact(const UsDraw *draw, UsArg *args) {
    return draw_target(draw, TARGET_INTERACT, args) != NULL;
}

bool world_draw_click(const UsDraw *draw, UsArg *args) {
    return draw_target(draw, TARGET_CLICK, args) != NULL;
}

bool world_draw_grab(const UsDraw *draw, UsArg *args) {
    return draw_target(draw, TARGET_GRAB, args) != NULL;
}

bool world_draw_enter(const UsDraw *draw, UsArg *args) {
    return draw_target(draw, TARGET_ENTER, args) != NULL;
}

// A player sits down by interacting.
bool world_draw_exit(const UsDraw *draw, UsArg *args) {
    const bool tries_seat = us_random_one_in(draw->random, 3);
    return (!tries_seat && world_draw_enter(draw, args)) || world_draw_interact(draw, args);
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

bool world_draw_input(const UsDraw *draw, UsArg *args) {
    const World *world = draw->model->data;
    const Target *target = draw_target(draw, TARGET_INPUT, args);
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
