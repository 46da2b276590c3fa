// The rest of every known class, by one mechanism. A setter stores its value, and a getter gives
// that back, or else what the scene saved. On
// a class that is only seen or heard, any other method with no result does nothing.
#include "model/udon/engine/arguments.h"

#include "model/udon/engine/members.h"
#include "model/udon/link/classes.h"

// Unity works these out from meshes, clips, layout or physics, none of which is loaded.
static const char computed[] =
    "bounds localBounds rect length samples width height preferredWidth preferredHeight isVisible "
    "attachedRigidbody localToWorldMatrix worldToLocalMatrix worldToCameraMatrix projectionMatrix "
    "descriptor format depth isDataSRGB isGrounded options "
    "normalizedValue blackTexture whiteTexture textInfo worldCenterOfMass bytes";

// Objects of their own that Unity makes on request, and whose saved contents are not read.
static const char made[] = "mesh texture main emission shape trails noise "
                           "colorOverLifetime sizeOverLifetime velocityOverLifetime";

static const char *property_name(const UdonCall *call) {
    return call->external->method + strlen("get_");
}

static UdonValue holder_of(UdonCall *call) {
    const UdonValue holder = api_handle(call, 0);
    if (holder.handle.kind == HANDLE_OBJECT) {
        udon_unsupported(call, "the simulator does not have this member of GameObject");
    }
    return holder;
}

UdonValue api_store(UdonCall *call, uint64_t key, UdonValue value) {
    Engine *engine = caller_engine(call);
    if (udon_kind(call->args[0]) != UDON_OPAQUE) {
        if (udon_kind(value) == UDON_ARRAY) {
            udon_reserve(call, value.array.length);
            value = udon_clone(&(UdonCloner){.arena = engine->arena}, value);
        }
        member_set(engine, holder_of(call), key, value);
    }
    return udon_null();
}

static UdonValue set_property(UdonCall *call) {
    return api_store(call, member_key(property_name(call)), call->args[1]);
}

UdonValue api_readable_holder(UdonCall *call) {
    const UdonValue holder = holder_of(call);
    if (holder.handle.kind == HANDLE_COMPONENT &&
        gaps_hide_state(caller_engine(call), holder.handle.index)) {
        udon_unsupported(call, "it reads what a behaviour that is left out may have set");
    }
    return holder;
}

static UdonValue get_property(UdonCall *call) {
    UdonValue value;
    if (!member_get(caller_engine(call), api_readable_holder(call), property_name(call),
                    call->external->result, &value)) {
        udon_unsupported(call, "its value is not saved in the scene, and no script has set it");
    }
    return udon_kind(value) == UDON_ARRAY
               ? udon_clone(&(UdonCloner){.arena = call->machine->arena}, value)
               : value;
}

static UdonValue get_made(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const UdonValue holder = holder_of(call);
    const uint64_t key = member_key(property_name(call));
    if (member_find(engine, holder, key) == NULL) {
        member_set(engine, holder, key, engine_new_thing(engine, call->external->result));
    }
    return *member_find(engine, holder, key);
}

static UdonValue set_text(UdonCall *call) {
    return api_store(call, member_key("text"), call->args[1]);
}

static UdonFunction *accessor(const UdonExtern *external) {
    const char *method = external->method;
    if (us_starts_with(method, "set_") && external->parameter_count == 1) {
        return set_property;
    }
    if (!us_starts_with(method, "get_") || external->parameter_count > 0 ||
        external->result == NULL || udon_word_index(computed, method + 4) >= 0 ||
        api_owner_is(external, "UnityEngineTextAsset UnityEngineGameObject")) {
        return NULL;
    }
    return udon_word_index(made, method + 4) >= 0 ? get_made : get_property;
}

static bool is_only_shown(const UdonExtern *external) {
    for (uint32_t i = 0; i < external->parameter_count; i++) {
        if (external->parameters[i].by_reference) {
            return false;
        }
    }
    return external->result == NULL && class_role(external->owner) == CLASS_DISPLAY &&
           (!us_starts_with(external->method, "Get") ||
            udon_word_index("GetPropertyBlock GetOutputData GetSpectrumData", external->method) >=
                0);
}

bool api_properties(UdonExtern *external) {
    static const UdonMethod texts[] = {{"SetText", ".s?b", set_text}};
    if (class_role(external->owner) == CLASS_UNKNOWN) {
        return false;
    }
    if (UDON_BIND(external, texts)) {
        return true;
    }
    external->function = accessor(external);
    if (external->function == NULL && is_only_shown(external)) {
        external->function = api_do_nothing;
    }
    external->has_instance = external->function != NULL;
    return external->function != NULL;
}
