// Static classes that have no state here: the log, shaders, and a keyboard that nobody touches.
#include "model/udon/engine/arguments.h"

#include "model/udon/link/assets.h"

static UdonValue log_problem(UdonCall *call) {
    const Actor *actor = api_caller(call);
    UsBehaviour *self = actor->placed != NULL ? actor->placed : actor->engine->director;
    call->machine->traits |= TRAIT_POLLS; // Each is counted, so the Update may not sleep.
    (call->variant < 2 ? us_log_warning : us_log_error)(self, api_text(call, 0));
    return udon_null();
}

static UdonValue name_to_id(UdonCall *call) {
    return udon_int(name_id(api_text(call, 0)));
}

static UdonValue gravity(UdonCall *call) {
    (void)call;
    return udon_vector(UDON_VECTOR3, 0, -9.81, 0, 0);
}

// Its only use is to be stored in a particle system.
static UdonValue new_opaque(UdonCall *call) {
    return udon_pointer(UDON_OPAQUE, call->external->result);
}

static const ApiRow rows[] = {
    {"UnityEngineDebug",
     {"LogWarning LogWarningFormat LogError LogErrorFormat", "o*", log_problem}},
    {"UnityEngineDebug",
     {"Log LogFormat LogException Assert DrawLine DrawRay", "*", api_do_nothing}},
    {"UnityEngineInput",
     {"GetKey GetKeyDown GetKeyUp GetButton GetButtonDown GetButtonUp GetMouseButton "
      "GetMouseButtonDown GetMouseButtonUp GetAxis GetAxisRaw get_anyKey get_anyKeyDown "
      "get_mouseScrollDelta",
      "*", api_default}},
    {"VRCSDKBaseInputManager", {"IsUsingHandController EnableObjectHighlight", "*", api_default}},
    {"UnityEngineAnimator UnityEngineShader VRCSDKBaseVRCShader",
     {"StringToHash PropertyToID", "s", name_to_id}},
    {"VRCSDKBaseVRCShader",
     {"SetGlobalColor SetGlobalFloat SetGlobalFloatArray SetGlobalInteger SetGlobalMatrix "
      "SetGlobalMatrixArray SetGlobalTexture SetGlobalVector SetGlobalVectorArray",
      "*", api_do_nothing}},
    {"VRCSDKBaseVRCGraphics UnityEngineAudioSource UnityEngineCanvas UnityEngineUILayoutRebuilder "
     "UnityEnginePhysics",
     {"Blit DrawMeshInstanced PlayClipAtPoint ForceUpdateCanvases ForceRebuildLayoutImmediate "
      "MarkLayoutForRebuild SyncTransforms IgnoreCollision",
      "*", api_do_nothing}},
    {"UnityEnginePhysics", {"get_gravity", "", gravity}},
    {"UnityEngineMaterialPropertyBlock UnityEngineMesh UnityEngineTexture2D UnityEngineGradient "
     "UnityEngineRenderTexture",
     {"ctor", "*>@", api_new_thing}},
    {"UnityEngineParticleSystemMinMaxCurve UnityEngineParticleSystemMinMaxGradient",
     {"ctor op_Implicit", "*>@", new_opaque}},
    {"VRCEconomyStore",
     {"OpenGroupPage OpenGroupStorePage OpenGroupListing OpenListing OpenWorldStorePage", "*",
      api_do_nothing}},
};

bool api_ambient(UdonExtern *external) {
    return api_bind(external, rows, US_COUNT(rows));
}
