// Facets and their values, in an author's words.
#include "model/udon/checks/rounding.h"
#include "model/udon/experiments/view.h"
#include "model/udon/link/methods.h"

#include <udonsim/words.h>

#include <inttypes.h>

enum {
    ELEMENTS_SHOWN = 8,
    WORD_BYTES_MAX = 16,
    TEXT_BYTES_SHOWN = 120
};

const char *word_value(UsArena *arena, UsValue value) {
    UsText text = {.arena = arena};
    if (value.type == US_STRING && !value.is_array && value.text != NULL &&
        strlen(value.text) > TEXT_BYTES_SHOWN) {
        size_t length = TEXT_BYTES_SHOWN;
        while (((uint8_t)value.text[length] & 0xc0U) == 0x80) {
            length--;
        }
        value.text = us_format(arena, "%.*s...", (int)length, value.text);
    }
    us_text_add_value(&text, value, ELEMENTS_SHOWN);
    return value.type != US_NOTHING ? us_text_string(&text) : "not set";
}

const char *word_duration(UsArena *arena, UsTime duration) {
    UsText text = {.arena = arena};
    us_text_add_duration(&text, duration);
    return us_text_string(&text);
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

// Of the word that begins there: capitals and then small letters. 0 if that is no letter.
static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_upper(text[length]) && (length == 0 || !is_lower(text[length + 1]))) {
        length++;
    }
    while (is_lower(text[length])) {
        length++;
    }
    return length;
}

bool has_word(const char *name, const char *const *words) {
    bool has_one = false;
    for (const char *at = name; *at != '\0' && !has_one;
         at += word_length(at) > 0 ? word_length(at) : 1) {
        char word[WORD_BYTES_MAX] = {0};
        memcpy(word, at, word_length(at) < sizeof word ? word_length(at) : 0);
        for (uint32_t i = 0; words[i] != NULL; i++) {
            has_one |= us_same_word(word, words[i]);
        }
    }
    return has_one;
}

// Of a long array, only the first element that differs.
static Wording word_values(UsArena *arena, const Difference *difference) {
    const uint32_t element = difference->left.count > ELEMENTS_SHOWN && difference->right.is_array
                                 ? first_difference(difference->left, difference->right)
                                 : UINT32_MAX;
    if (element == UINT32_MAX) {
        return (Wording){"", word_value(arena, difference->left),
                         word_value(arena, difference->right)};
    }
    return (Wording){us_format(arena, "[%" PRIu32 "]", element),
                     word_value(arena, us_value_element(difference->left, element)),
                     word_value(arena, us_value_element(difference->right, element))};
}

Wording word_difference(UsArena *arena, const World *world, const Difference *difference) {
    const Facet *facet = difference->facet;
    const char *path =
        facet->object != UNITY_NONE ? world->objects.items[facet->object].path : NULL;
    Wording wording = word_values(arena, difference);
    switch (facet->kind) {
    case FACET_SYNCED:
        wording.what = us_format(arena, "%s%s of %s", facet->name, wording.what,
                                 world->behaviours.items[facet->behaviour].label);
        return wording;
    case FACET_PLAYER_DATA:
        wording.what = us_format(arena, "PlayerData \"%s\"%s", facet->name, wording.what);
        return wording;
    case FACET_ACTIVE:
        return (Wording){path, difference->left.integer != 0 ? "on" : "off",
                         difference->right.integer != 0 ? "on" : "off"};
    default: wording.what = us_format(arena, "the %s of %s", facet->name, path); return wording;
    }
}

void point_at_code(UsExperiment *experiment, Writer writer, const char *remark,
                   UsViolation *violation) {
    const World *world = experiment_world(experiment);
    const CallStack stack = {
        1, {{world->behaviours.items[writer.behaviour - 1].program, writer.address, UNITY_NONE}}};
    violation->places = methods_place_stack(experiment->judge.arena, world, &stack);
    for (uint32_t i = 0; i < violation->places.count; i++) {
        violation->places.items[i].remark = remark;
    }
}

void point_at(UsExperiment *experiment, const Facet *facet, UsViolation *violation) {
    if (facet->kind == FACET_SYNCED) {
        violation->variable = facet->name;
        violation->behaviour = facet_placement(experiment_world(experiment), facet);
    } else {
        point_at_code(experiment, (Writer){facet->behaviour + 1, facet->address},
                      "This line sets it", violation);
    }
}
