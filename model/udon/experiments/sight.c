// What a player can see: which objects are on, texts, controls, images, materials, animators, lines
// and poses. Sound is left out, and so is whatever physics or object sync moves. An engine has its
// own copy only of what has been touched, so only those copies need looking at.
#include "model/udon/experiments/view.h"

#include "model/udon/components/line_renderer.h"
#include "model/udon/engine/members.h"
#include "model/udon/link/assets.h"
#include "model/udon/link/presets.h"
#include "model/udon/link/wire.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Sight {
    UsArena *arena;
    Engine *engine;
    View view;
} Sight;

typedef struct SeenProperty {
    const char *name; // As scripts have it.
    const char *saved_as;
    const char *words;
} SeenProperty;

static const SeenProperty seen_properties[] = {{"text", NULL, "text"},
                                               {"isOn", NULL, "tick"},
                                               {"value", NULL, "value"},
                                               {"interactable", NULL, "`interactable`"},
                                               {"color", "m_fontColor", "colour"},
                                               {"alpha", "m_fontColor.a", "alpha"},
                                               {"fillAmount", NULL, "fill"},
                                               {"sprite", NULL, "sprite"},
                                               {"texture", NULL, "texture"},
                                               {"intensity", NULL, "intensity"},
                                               {"materials", NULL, "material"}};

static bool is_in_doubt(const Engine *engine, UdonValue handle, Writer writer) {
    return udon_contents_mark(&engine->machine.marked, handle) != 0 ||
           (writer.behaviour != 0 && engine->behaviours.items[writer.behaviour - 1]->is_halted);
}

static void add(Sight *sight, Facet facet, UdonValue handle, Writer writer) {
    facet.behaviour = writer.behaviour - 1;
    facet.address = writer.address;
    facet.is_unknown |= is_in_doubt(sight->engine, handle, writer);
    US_PUSH(sight->arena, sight->view.facets, facet);
}

// US_NOTHING for what cannot be told from another of its kind. Of materials, the first counts.
static UsValue seen_value(const Sight *sight, UdonValue value) {
    if (udon_kind(value) == UDON_ARRAY) {
        value = value.array.length > 0 ? udon_array_get(value, 0) : udon_null();
    }
    if (handle_kind(value) == HANDLE_RUNTIME) {
        value = ((const RuntimeObject *)value.handle.pointer)->original;
        if (value.type == NULL) {
            return (UsValue){0};
        }
    }
    if (handle_kind(value) == HANDLE_ASSET) {
        const LinkedAsset *asset = world_asset(sight->engine->world, value);
        return us_string(asset != NULL && asset->name != NULL
                             ? asset->name
                             : us_format(sight->arena, "asset %08" PRIx32, value.handle.index));
    }
    if (value.type == NULL) {
        return us_string("");
    }
    return wire_type(value.type) != US_NOTHING ? to_wire(sight->arena, value.type, value)
                                               : (UsValue){0};
}

static Facet property_facet(const Sight *sight, uint32_t component, uint64_t key,
                            const char *name) {
    const uint32_t object = engine_component(sight->engine, component)->object;
    return (Facet){facet_key(FACET_PROPERTY, component, key),
                   FACET_PROPERTY,
                   name,
                   object,
                   .under = object,
                   .has_first = true};
}

static void add_property(Sight *sight, uint32_t component, Facet facet) {
    facet.is_unknown = facet.value.type == US_NOTHING;
    facet.has_first &= facet.first.type == facet.value.type;
    add(sight, facet, component_handle(component),
        sight->engine->components.items[component]->set_by);
}

static void see_member(Sight *sight, uint32_t component, const Member *member,
                       const SeenProperty *property) {
    const UdonType *type =
        member->value.type != NULL && udon_kind(member->value) != UDON_HANDLE
            ? member->value.type
            : &udon_builtin[us_same(property->name, "text") ? UDON_STRING : UDON_OBJECT];
    Facet facet = property_facet(sight, component, member->key, property->words);
    UdonValue first;
    facet.has_first =
        member_saved(sight->engine, component,
                     (MemberName){property->name, member->key, property->saved_as}, type, &first);
    facet.value = seen_value(sight, member->value);
    facet.first = seen_value(sight, first);
    add_property(sight, component, facet);
}

static UsValue first_parameter(const UnityProperty *parameter, UdonValue set) {
    switch (udon_kind(set)) {
    case UDON_BOOLEAN: return us_bool(unity_flag(parameter, "m_DefaultBool"));
    case UDON_INT32: return us_int((int32_t)unity_integer(parameter, "m_DefaultInt"));
    default: return us_float(unity_float(parameter, "m_DefaultFloat"));
    }
}

static void see_animator(Sight *sight, uint32_t component) {
    const MemberName name = {"", 0, "m_Controller"};
    UdonValue controller;
    member_saved(sight->engine, component, name, &udon_builtin[UDON_OBJECT], &controller);
    const UnityProperty *parameters = presets_parameters(sight->engine->world, controller);
    for (uint32_t i = 0; i < unity_count(parameters); i++) {
        const char *title = unity_text(&parameters->items[i], "m_Name");
        const uint64_t key = member_key_of_id(name_id(title));
        const UdonValue *set = member_find(sight->engine, component_handle(component), key);
        if (set != NULL) {
            Facet facet = property_facet(
                sight, component, key, us_format(sight->arena, "animator parameter \"%s\"", title));
            facet.value = seen_value(sight, *set);
            facet.first = first_parameter(&parameters->items[i], *set);
            add_property(sight, component, facet);
        }
    }
}

static bool is_drawn(const SavedComponent *saved) {
    return us_ends_with(saved->name, "Renderer") || us_same(saved->name, "Light") ||
           us_same(saved->name, "Canvas") || saved->kind == UNITY_KIND_TEXT ||
           saved->kind == UNITY_KIND_IMAGE || saved->kind == UNITY_KIND_TMP_TEXT;
}

static void see_component(Sight *sight, uint32_t component, const uint64_t *keys) {
    const Component *own = sight->engine->components.items[component];
    const SavedComponent *saved = own->now.saved;
    for (uint32_t i = 0; i < own->members.count; i++) {
        for (uint32_t j = 0; j < US_COUNT(seen_properties); j++) {
            if (own->members.items[i].key == keys[j]) {
                see_member(sight, component, &own->members.items[i], &seen_properties[j]);
            }
        }
    }
    if (own->is_enabled != saved->is_enabled && is_drawn(saved)) {
        Facet facet = property_facet(sight, component, 0,
                                     us_format(sight->arena, "%s's `enabled`", saved->name));
        facet.value = us_bool(own->is_enabled);
        facet.first = us_bool(saved->is_enabled);
        add_property(sight, component, facet);
    }
    if (own->set_by.behaviour != 0 && us_same(saved->name, "LineRenderer")) {
        Facet facet = property_facet(sight, component, 1, "number of points");
        facet.value = us_int((int32_t)line_renderer_points(sight->engine, component)->count);
        facet.first = us_int((int32_t)unity_count(unity_get(saved->properties, "m_Positions")));
        add_property(sight, component, facet);
    } else if (own->set_by.behaviour != 0 && us_same(saved->name, "Animator")) {
        see_animator(sight, component);
    }
}

// A quaternion and its negative are one rotation.
static UsValue pose_value(UsArena *arena, const float *parts, uint32_t count) {
    float *copy = us_copy(arena, parts, count * sizeof *parts);
    for (uint32_t i = 0; count == 4 && parts[3] < 0 && i < count; i++) {
        copy[i] = -parts[i];
    }
    return (UsValue){.type = count == 4 ? US_QUATERNION : US_VECTOR3, .data = copy};
}

static void see_pose(Sight *sight, uint32_t object) {
    const GameObject *own = sight->engine->objects.items[object];
    const LinkedObject *saved = &sight->engine->world->objects.items[object];
    const struct {
        const char *name;
        const float *now;
        const float *first;
        uint32_t count;
    } parts[] = {{"position", own->now.local.position, saved->local.position, 3},
                 {"rotation", own->now.local.rotation, saved->local.rotation, 4},
                 {"scale", own->now.local.scale, saved->local.scale, 3}};
    for (uint32_t i = 0; i < US_COUNT(parts); i++) {
        const Facet facet = {facet_key(FACET_POSE, object, i),
                             FACET_POSE,
                             parts[i].name,
                             object,
                             object,
                             .value = pose_value(sight->arena, parts[i].now, parts[i].count),
                             .first = pose_value(sight->arena, parts[i].first, parts[i].count),
                             .has_first = true,
                             .is_unknown = own->now.parent != saved->parent};
        add(sight, facet, component_handle(own->now.transform), own->moved_by);
    }
}

// Physics and constraints, which are not simulated, would overrule a script.
static bool is_moved_by_unity(const World *world, uint32_t object) {
    const UnityIndexes *components = &world->objects.items[object].components;
    bool is_moved = false;
    for (uint32_t i = 0; i < components->count; i++) {
        const char *name = world->components.items[components->items[i]].saved->name;
        is_moved |= us_same(name, "Rigidbody") || us_ends_with(name, "Constraint");
    }
    return is_moved;
}

static void see_object(Sight *sight, uint32_t object) {
    const Engine *engine = sight->engine;
    const GameObject *own = engine->objects.items[object];
    const LinkedObject *saved = &engine->world->objects.items[object];
    if (own->now.is_asset) {
        return;
    }
    const Facet facet = {facet_key(FACET_ACTIVE, object, 0),
                         FACET_ACTIVE,
                         "",
                         object,
                         saved->parent,
                         .value = us_bool(own->now.is_active && !own->now.is_destroyed),
                         .first = us_bool(saved->is_active && !saved->is_destroyed),
                         .has_first = true};
    add(sight, facet, object_handle(object), own->switched_by);
    if (own->moved_by.behaviour != 0 && saved->carrier == NULL && saved->pose_watcher == NULL &&
        !is_moved_by_unity(engine->world, object)) {
        see_pose(sight, object);
    }
}

// Copies are numbered differently on each client, so they are only counted.
static void see_copies(Sight *sight) {
    const Engine *engine = sight->engine;
    const uint32_t first_facet = sight->view.facets.count;
    for (uint32_t i = engine->world->objects.count; i < engine->objects.count; i++) {
        const GameObject *copy = engine->objects.items[i];
        if (copy->switched_by.behaviour == 0 || !engine_is_active(engine, i) ||
            (copy->now.parent != UNITY_NONE && copy->now.parent >= engine->world->objects.count)) {
            continue;
        }
        uint32_t at = first_facet;
        while (at < sight->view.facets.count &&
               sight->view.facets.items[at].object != copy->origin) {
            at++;
        }
        if (at == sight->view.facets.count) {
            add(sight,
                (Facet){facet_key(FACET_COPIES, copy->origin, 0), FACET_COPIES, "number of copies",
                        copy->origin, UNITY_NONE, .value = us_int(0), .first = us_int(0),
                        .has_first = true},
                object_handle(i), copy->switched_by);
        }
        sight->view.facets.items[at].value.integer++;
    }
}

static void see_player_data(Sight *sight) {
    const UsClient *client = sight->engine->client;
    const UsPlayer player = us_local_player(client);
    const char *key = us_player_data_key(client, player, 0);
    for (uint32_t i = 1; key != NULL; key = us_player_data_key(client, player, i++)) {
        const UsValue value = us_player_data_find(client, player, key);
        const Writer *writer = unity_index_get(&sight->engine->data_writers, unity_index_key(key));
        const UdonValue copy = from_wire(sight->arena, wire_origin(value), value);
        const Facet facet = {facet_key(FACET_PLAYER_DATA, 0, unity_index_key(key)),
                             FACET_PLAYER_DATA,
                             us_copy_string(sight->arena, key),
                             UNITY_NONE,
                             UNITY_NONE,
                             writer != NULL ? writer->behaviour - 1 : UNITY_NONE,
                             to_wire(sight->arena, wire_origin(value), copy),
                             .has_first = true,
                             .address = writer != NULL ? writer->address : 0,
                             .is_unknown = value.tag != 0};
        US_PUSH(sight->arena, sight->view.facets, facet);
    }
}

static int compare_facets(const void *left, const void *right) {
    const Facet *a = left;
    const Facet *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : strcmp(a->name, b->name);
}

View view_sight(UsArena *arena, UsClient *client) {
    if (client == NULL) {
        return (View){0};
    }
    Sight sight = {arena, .engine = engine_of(client)};
    const World *world = sight.engine->world;
    bool *is_shown = US_NEW(arena, bool, world->objects.count);
    uint64_t keys[US_COUNT(seen_properties)];
    for (uint32_t i = 0; i < US_COUNT(keys); i++) {
        keys[i] = member_key(seen_properties[i].name);
    }
    for (uint32_t i = 0; i < world->scene_object_count; i++) {
        is_shown[i] = engine_is_active(sight.engine, i);
        if (sight.engine->objects.items[i] != NULL) {
            see_object(&sight, i);
        }
    }
    for (uint32_t i = 0; i < world->scene_component_count; i++) {
        if (sight.engine->components.items[i] != NULL &&
            is_shown[world->components.items[i].object]) {
            see_component(&sight, i, keys);
        }
    }
    see_copies(&sight);
    see_player_data(&sight);
    if (sight.view.facets.count > 1) {
        qsort(sight.view.facets.items, sight.view.facets.count, sizeof(Facet), compare_facets);
    }
    sight.view.is_shown = is_shown;
    return sight.view;
}
