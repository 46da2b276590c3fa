// Videos and downloads. A load starts and never ends, as on a very slow line: no result or error
// comes, and nothing plays. Whoever waits for one is therefore running on a guess.
#include "model/udon/engine/arguments.h"

#define VIDEO_PLAYERS                                                                              \
    "VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer VRCSDK3VideoComponentsVRCUnityVideoPlayer "      \
    "VRCSDK3VideoComponentsAVProVRCAVProVideoPlayer"

static const char guess[] = "a video or download that never finishes loading";

static void keep_waiting(Engine *engine, uint32_t component) {
    Actor *actor = engine_actor(engine, component);
    if (actor != NULL) {
        gaps_guess(actor, guess);
    }
}

// A video player's events go to the behaviours beside it.
static UdonValue load_video(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const UnityIndexes components = engine_object(engine, api_object(call, 0))->components;
    gaps_guess(api_caller(call), guess);
    for (uint32_t i = 0; i < components.count; i++) {
        keep_waiting(engine, components.items[i]);
    }
    return udon_null();
}

static UdonValue download(UdonCall *call) {
    Engine *engine = caller_engine(call);
    api_do_nothing(call);
    gaps_guess(api_caller(call), guess);
    for (uint32_t i = 0; i < call->count; i++) {
        if (handle_kind(call->args[i]) == HANDLE_COMPONENT) {
            keep_waiting(engine, call->args[i].handle.index);
        }
    }
    return engine_new_thing(engine, call->external->result);
}

bool api_loads(UdonExtern *external) {
    static const ApiRow rows[] = {
        {VIDEO_PLAYERS, {"LoadURL PlayURL", ".o", load_video}},
        {VIDEO_PLAYERS,
         {"Play Pause Stop SetTime GetTime GetDuration get_IsPlaying get_IsReady get_VideoWidth "
          "get_VideoHeight",
          ".*", api_default}},
        {"VRCSDK3StringLoadingVRCStringDownloader", {"LoadUrl", "o?e", download}},
        {"VRCSDK3ImageVRCImageDownloader", {"DownloadImage", ".o*", download}},
        {"VRCSDK3ImageVRCImageDownloader VRCSDK3ImageTextureInfo", {"ctor", ">@", api_new_thing}},
        {"VRCSDK3ImageVRCImageDownloader VRCSDK3ImageIVRCImageDownload",
         {"Dispose get_State get_Progress", ".", api_default}}};
    return api_bind(external, rows, US_COUNT(rows));
}
