// Materials, shaders, textures and text assets. A material holds what scripts set, by the id of
// each property's name, over what its asset saved.
#include "model/udon/externs/scene.h"

#include "model/udon/engine/members.h"
#include "model/udon/link/assets.h"
#include "model/udon/link/convert.h"

static UdonValue original_of(UdonValue material) {
    return material.handle.kind == HANDLE_RUNTIME
               ? ((const RuntimeObject *)material.handle.pointer)->original
               : material;
}

// The row's data is the name, for a member such as `color` that takes none.
static int32_t id_of(UdonCall *call) {
    const char *name = call->external->row->data;
    return name != NULL ? name_id(name) : arg_name_id(call, 1);
}

static UdonValue set_named(UdonCall *call) {
    return store_member(call, member_key_of_id(id_of(call)), call->args[call->count - 1]);
}

static UdonValue from_asset(UdonCall *call, const UnityProperty *saved) {
    const Engine *engine = caller_engine(call);
    Converter converter = {.arena = engine->arena,
                           .world = engine->world,
                           .file = engine->world->files.items[0],
                           .origin = call->args[0].handle.index};
    if (saved == NULL) {
        udon_cannot_answer(call, "its first value is in a shader, or an asset that was not read");
    }
    return convert_saved(&converter, call->external->result, saved);
}

static const UdonValue *find_set(Engine *engine, UdonValue material, int32_t id) {
    const HandleKind kind = handle_kind(material);
    return kind == HANDLE_ASSET || kind == HANDLE_RUNTIME
               ? member_find(engine, material, member_key_of_id(id))
               : NULL;
}

static UdonValue get_named(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const UdonValue material = arg_handle(call, 0);
    const UdonValue original = original_of(material);
    const int32_t id = id_of(call);
    const UdonValue *set = find_set(engine, material, id);
    set = set != NULL ? set : find_set(engine, original, id);
    UdonValue value =
        set != NULL ? *set
                    : from_asset(call, material_property(world_asset(engine->world, original), id));
    if (!udon_fit(call->external->result, &value)) {
        udon_cannot_answer(call, "the property was set as another type");
    }
    return value;
}

static const LinkedAsset *asset_of(UdonCall *call) {
    static const LinkedAsset unknown;
    const LinkedAsset *asset =
        world_asset(caller_engine(call)->world, original_of(arg_handle(call, 0)));
    return asset != NULL ? asset : &unknown;
}

static UdonValue get_shader(UdonCall *call) {
    const UdonValue material = arg_handle(call, 0);
    const UdonValue *set = material.handle.kind != HANDLE_OBJECT
                               ? member_find(caller_engine(call), material, member_key("shader"))
                               : NULL;
    return set != NULL ? *set : from_asset(call, unity_get(asset_of(call)->material, "m_Shader"));
}

static UdonValue get_text(UdonCall *call) {
    const char *text = asset_of(call)->text;
    if (text == NULL) {
        udon_cannot_answer(call, "the file is missing, over 4 MB or not UTF-8");
    }
    udon_reserve(call, 2 * (int64_t)strlen(text));
    return udon_from_utf8(call->machine->arena, text);
}

#define SETS .run = set_named, .effects = UDON_SETS
#define GETS .run = get_named, .effects = UDON_READS, .needs = NEEDS_MATERIALS

static const UdonRow named_rows[] = {
    {"SetFloat", ".so|.io", SETS},     {"SetInt", ".so|.io", SETS},
    {"SetInteger", ".so|.io", SETS},   {"SetColor", ".so|.io", SETS},
    {"SetVector", ".so|.io", SETS},    {"SetTexture", ".so|.io", SETS},
    {"GetFloat", ".s>o|.i>o", GETS},   {"GetInt", ".s>o|.i>o", GETS},
    {"GetInteger", ".s>o|.i>o", GETS}, {"GetColor", ".s>o|.i>o", GETS},
    {"GetVector", ".s>o|.i>o", GETS},  {"GetTexture", ".s>o|.i>o", GETS},
    INERT_ROW("SetMatrix", ".*"),      INERT_ROW("SetFloatArray", ".*"),
    INERT_ROW("SetColorArray", ".*"),  INERT_ROW("SetVectorArray", ".*"),
    INERT_ROW("SetMatrixArray", ".*"),
};

static const UdonRow material_rows[] = {
    {"set_color", ".o", SETS, .data = "_Color"},
    {"get_color", ".>o", GETS, .data = "_Color"},
    {"set_mainTexture", ".o", SETS, .data = "_MainTex"},
    {"get_mainTexture", ".>o", GETS, .data = "_MainTex"},
    {"get_shader", ".>o", .run = get_shader, .effects = UDON_READS, .needs = NEEDS_MATERIALS},
    SETTER_ROW("shader"),
    PROPERTY_ROWS("mainTextureOffset"),
    PROPERTY_ROWS("mainTextureScale"),
    PROPERTY_ROWS("renderQueue"),
    INERT_ROW("EnableKeyword", ".*"),
    INERT_ROW("DisableKeyword", ".*"),
    INERT_ROW("SetOverrideTag", ".*"),
    INERT_ROW("SetTextureOffset", ".*"),
    INERT_ROW("SetTextureScale", ".*"),
};

static const UdonRow block_rows[] = {{"ctor", ">@", .run = construct}, INERT_ROW("Clear", ".")};

static const UdonRow shader_rows[] = {
    {"PropertyToID", "s", .run = name_to_id}, INERT_ROW("SetGlobalColor", "*"),
    INERT_ROW("SetGlobalFloat", "*"),         INERT_ROW("SetGlobalFloatArray", "*"),
    INERT_ROW("SetGlobalInteger", "*"),       INERT_ROW("SetGlobalMatrix", "*"),
    INERT_ROW("SetGlobalMatrixArray", "*"),   INERT_ROW("SetGlobalTexture", "*"),
    INERT_ROW("SetGlobalVector", "*"),        INERT_ROW("SetGlobalVectorArray", "*"),
};

static const UdonRow graphics_rows[] = {INERT_ROW("Blit", "*"),
                                        INERT_ROW("DrawMeshInstanced", "*")};

static const UdonRow text_rows[] = {{"get_text", ".", .run = get_text},
                                    {"ToString", ".", .run = get_text}};

const UdonTable material_tables[] = {
    {"UnityEngineMaterial UnityEngineMaterialPropertyBlock", UDON_ROWS(named_rows)},
    {"UnityEngineMaterial", UDON_ROWS(material_rows)},
    {"UnityEngineMaterialPropertyBlock", UDON_ROWS(block_rows)},
    {"UnityEngineShader VRCSDKBaseVRCShader", UDON_ROWS(shader_rows)},
    {"VRCSDKBaseVRCGraphics", UDON_ROWS(graphics_rows)},
    {"UnityEngineTextAsset", UDON_ROWS(text_rows)},
    {0}};
