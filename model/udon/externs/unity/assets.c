// Materials, clips and text assets; and values that go by name, on a material or an animator.
#include "model/udon/engine/arguments.h"

#include "model/udon/engine/members.h"
#include "model/udon/link/assets.h"
#include "model/udon/link/classes.h"
#include "model/udon/link/convert.h"
#include "model/udon/link/presets.h"

static UdonValue original_of(UdonValue material) {
    return material.handle.kind == HANDLE_RUNTIME
               ? ((const RuntimeObject *)material.handle.pointer)->original
               : material;
}

// With no name among the arguments, it is a material's `color` or `mainTexture`.
static int32_t id_of(UdonCall *call, uint32_t argument_count) {
    if (call->count < argument_count) {
        return name_id(us_ends_with(call->external->method, "color") ? "_Color" : "_MainTex");
    }
    return udon_kind(call->args[1]) == UDON_INT32 ? (int32_t)call->args[1].integer
                                                  : name_id(api_text(call, 1));
}

static UdonValue set_named(UdonCall *call) {
    return api_store(call, us_mix((uint32_t)id_of(call, 3)), call->args[call->count - 1]);
}

static UdonValue from_asset(UdonCall *call, const UnityProperty *saved) {
    const Engine *engine = caller_engine(call);
    Converter converter = {
        .arena = engine->arena, .world = engine->world, .file = engine->world->files.items[0]};
    if (saved == NULL) {
        udon_unsupported(call, "its first value is in an asset that the simulator has not read");
    }
    return convert_saved(&converter, call->external->result, saved);
}

// For a parameter that the controller lacks, Unity warns and gives zero.
static UdonValue from_controller(UdonCall *call, UdonValue animator, int32_t id) {
    Engine *engine = caller_engine(call);
    const UdonType *type = call->external->result;
    UdonValue controller = udon_null();
    member_get(engine, animator, "runtimeAnimatorController", &udon_builtin[UDON_OBJECT],
               &controller);
    const UnityProperty *parameters = presets_parameters(engine->world, controller);
    if (parameters == NULL) {
        udon_unsupported(call, "the animator's controller could not be read");
    }
    for (uint32_t i = 0; i < unity_count(parameters); i++) {
        if (name_id(unity_text(&parameters->items[i], "m_Name")) == id) {
            return from_asset(call, unity_get(&parameters->items[i],
                                              type->kind == UDON_BOOLEAN ? "m_DefaultBool"
                                              : type->kind == UDON_INT32 ? "m_DefaultInt"
                                                                         : "m_DefaultFloat"));
        }
    }
    return udon_default(type);
}

static UdonValue get_named(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const UdonValue holder = api_readable_holder(call);
    const UdonValue original = original_of(holder);
    const int32_t id = id_of(call, 2);
    const UdonValue *set = member_find(engine, holder, us_mix((uint32_t)id));
    if (set == NULL && original.type != NULL) {
        set = member_find(engine, original, us_mix((uint32_t)id));
    }
    if (set == NULL && api_owner_is(call->external, "UnityEngineAnimator")) {
        return from_controller(call, holder, id);
    }
    return set != NULL
               ? *set
               : from_asset(call, material_property(world_asset(engine->world, original), id));
}

static const LinkedAsset *asset_of(UdonCall *call) {
    static const LinkedAsset unknown;
    const LinkedAsset *asset =
        world_asset(caller_engine(call)->world, original_of(api_handle(call, 0)));
    return asset != NULL ? asset : &unknown;
}

static UdonValue get_shader(UdonCall *call) {
    const UdonValue *set =
        member_find(caller_engine(call), api_handle(call, 0), member_key("shader"));
    return set != NULL ? *set : from_asset(call, unity_get(asset_of(call)->material, "m_Shader"));
}

static UdonValue get_text(UdonCall *call) {
    const char *text = asset_of(call)->text;
    if (text == NULL) {
        udon_unsupported(call, "the file is missing, over 4 MB or not UTF-8");
    }
    udon_reserve(call, 2 * (int64_t)strlen(text));
    return udon_from_utf8(call->machine->arena, text);
}

static UdonValue get_length(UdonCall *call) {
    const double *length = presets_clip_length(caller_engine(call)->world, api_handle(call, 0));
    if (length == NULL) {
        udon_unsupported(call, "the clip's file is missing, or is not WAV, Ogg Vorbis or MP3");
    }
    return udon_single(*length);
}

// The renderer's list itself. One in a model is taken to have one material, of unknown contents.
static UdonValue materials_of(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const UdonValue renderer = api_handle(call, 0);
    const UdonType *list = udon_builtin[UDON_OBJECT].array;
    const UdonValue *set = member_find(engine, renderer, member_key("materials"));
    if (set != NULL && udon_kind(*set) == UDON_ARRAY) {
        return *set;
    }
    UdonValue materials;
    if (!member_get(engine, renderer, "materials", list, &materials) ||
        udon_kind(materials) != UDON_ARRAY) {
        materials = udon_new_array(call, list, 1);
        udon_array_set(materials, 0, engine_new_thing(engine, NULL));
    }
    member_set(engine, renderer, member_key("materials"), materials);
    return materials;
}

// Asking for `material` rather than `sharedMaterial` gives the renderer a copy of its own.
static UdonValue get_materials(UdonCall *call) {
    const UdonValue materials = materials_of(call);
    const bool wants_all = call->external->result->kind == UDON_ARRAY;
    const int64_t count = wants_all ? materials.array.length : materials.array.length > 0;
    const UdonValue all =
        wants_all ? udon_new_array(call, call->external->result, count) : udon_null();
    for (int64_t i = 0; i < count; i++) {
        UdonValue material = udon_array_get(materials, i);
        if (call->variant < 2 && handle_kind(material) != HANDLE_RUNTIME) {
            const UdonValue copy = engine_new_thing(caller_engine(call), NULL);
            ((RuntimeObject *)copy.handle.pointer)->original = material;
            udon_array_set(materials, i, copy);
            material = copy;
        }
        if (!wants_all) {
            return material;
        }
        udon_array_set(all, i, material);
    }
    return all;
}

static UdonValue set_materials(UdonCall *call) {
    if (udon_kind(call->args[1]) == UDON_ARRAY) {
        return api_store(call, member_key("materials"), call->args[1]);
    }
    const UdonValue materials = materials_of(call);
    if (materials.array.length > 0 &&
        !udon_identical(udon_array_get(materials, 0), call->args[1])) {
        udon_array_set(materials, 0, call->args[1]);
        engine_stir(caller_engine(call));
    }
    return udon_null();
}

bool api_assets(UdonExtern *external) {
    static const UdonMethod named[] = {
        {"SetBool SetInteger SetInt SetFloat SetColor SetVector SetTexture SetBlendShapeWeight",
         ".so|.io", set_named},
        {"GetBool GetInteger GetInt GetFloat GetColor GetVector GetTexture GetBlendShapeWeight",
         ".s>o|.i>o", get_named}};
    static const UdonMethod materials[] = {{"set_color set_mainTexture", ".o", set_named},
                                           {"get_color get_mainTexture", ".>o", get_named},
                                           {"get_shader", ".>o", get_shader}};
    static const UdonMethod renderers[] = {
        {"get_material get_materials get_sharedMaterial get_sharedMaterials", ".>o", get_materials},
        {"set_material set_materials set_sharedMaterial set_sharedMaterials", ".o", set_materials}};
    static const UdonMethod texts[] = {{"get_text ToString", ".", get_text}};
    static const UdonMethod clips[] = {{"get_length", ".>f", get_length}};
    return class_role(external->owner) != CLASS_UNKNOWN &&
           (UDON_BIND(external, named) || UDON_BIND(external, renderers) ||
            (api_owner_is(external, "UnityEngineMaterial") && UDON_BIND(external, materials)) ||
            (api_owner_is(external, "UnityEngineAudioClip") && UDON_BIND(external, clips)) ||
            (api_owner_is(external, "UnityEngineTextAsset") && UDON_BIND(external, texts)));
}
