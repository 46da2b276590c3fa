#include "model/udon/binding/host.h"

#include "model/udon/binding/gaps.h"
#include "model/udon/stage/classes.h"

#define RUN_START_TICKS INT64_C(638853048000000000) // Noon on 12 June 2025.
#define TICKS_PER_US 10
#define CLOCK_ERROR_MAX_US (500 * US_MS)

int64_t view_network_ticks(const View *view) {
    return RUN_START_TICKS + TICKS_PER_US * us_now(view->client);
}

UsTime view_uptime(const View *view) {
    const UsTime loading = 20 * US_SECOND + (UsTime)(view->seed % 60000) * US_MS;
    return loading + us_now(view->client) - view->joined_at;
}

static int64_t utc_ticks(UdonCall *call) {
    const View *view = caller_view(call);
    const int64_t error_us =
        (int64_t)(us_mix(view->seed) % (2 * CLOCK_ERROR_MAX_US)) - CLOCK_ERROR_MAX_US;
    call->machine->traits |= TRAIT_POLLS;
    return view_network_ticks(view) + TICKS_PER_US * error_us;
}

bool view_is_valid(View *view, UdonValue value) {
    switch (handle_kind(value)) {
    case HANDLE_OBJECT: return !view_object(view, value.handle.index)->is_destroyed;
    case HANDLE_COMPONENT: return !view_is_destroyed(view, value.handle.index);
    case HANDLE_PLAYER: return us_player_is_valid(view->client, value.handle.index);
    default: return value.type != NULL;
    }
}

static bool is_valid(UdonCall *call, UdonHandle handle) {
    return view_is_valid(caller_view(call), udon_handle(handle.kind, handle.index, handle.pointer));
}

// To Unity, a destroyed object equals null.
static bool equals(UdonCall *call, UdonHandle handle, UdonValue other) {
    return other.type == NULL && handle.kind != HANDLE_PLAYER && !is_valid(call, handle);
}

static const UdonType *known_type(const Stage *stage, const char *name) {
    const DataToken *found = data_dict_find(&stage->types.by_name, data_string(name));
    return found != NULL ? found->reference : NULL;
}

static const UdonType *type_of(UdonCall *call, UdonHandle handle) {
    const View *view = caller_view(call);
    const UdonType *type = NULL;
    switch (handle.kind) {
    case HANDLE_OBJECT: type = known_type(view->stage, "UnityEngineGameObject"); break;
    case HANDLE_PLAYER: type = known_type(view->stage, "VRCSDKBaseVRCPlayerApi"); break;
    case HANDLE_COMPONENT: type = view_component(view, handle.index)->type; break;
    case HANDLE_THING: type = ((const Thing *)handle.pointer)->type; break;
    default: break;
    }
    if (type == NULL) {
        udon_unsupported(call, "the simulator does not know the type of this asset");
    }
    return type;
}

static const char *to_string(UdonCall *call, UdonHandle handle) {
    const View *view = caller_view(call);
    if (handle.kind == HANDLE_PLAYER) {
        return "VRC.SDKBase.VRCPlayerApi";
    }
    if (handle.kind != HANDLE_OBJECT && handle.kind != HANDLE_COMPONENT) {
        udon_unsupported(call, "the simulator does not know the name of this asset");
    }
    const StageComponent *component =
        handle.kind == HANDLE_COMPONENT ? view_component(view, handle.index) : NULL;
    return us_format(view->arena, "%s (%s)",
                     view_object(view, component != NULL ? component->object : handle.index)->name,
                     component != NULL ? component->saved->type : "UnityEngine.GameObject");
}

static bool derives(UdonCall *call, const UdonType *type, const UdonType *base) {
    return class_derives(caller_view(call)->stage, type, base);
}

static void note_guess(UdonCall *call, const char *guess) {
    gaps_guess(call->self, guess);
}

const UdonHost view_host = {.utc_ticks = utc_ticks,
                            .is_valid = is_valid,
                            .equals = equals,
                            .to_string = to_string,
                            .type_of = type_of,
                            .derives = derives,
                            .note_guess = note_guess};
