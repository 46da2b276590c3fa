// Video players. A load starts and never ends, as on a very slow line: no event comes.
#include "model/udon/components/components.h"

static UdonValue not_loaded(UdonCall *call) {
    const UdonValue zero = give_default(call);
    udon_guess(call, "a video never finishes loading");
    return zero;
}

static const UdonCaveat never_loads = {UDON_APPROXIMATE, "video",
                                       .text = "a video never finishes loading, and nothing plays"};

static const UdonRow rows[] = {
    {"LoadURL", ".o", .run = do_nothing, .caveat = &never_loads},
    {"PlayURL", ".o", .run = do_nothing, .caveat = &never_loads},
    {"Play", ".", .run = do_nothing, .caveat = &never_loads},
    {"Pause", ".", .run = do_nothing, .caveat = &never_loads},
    {"Stop", ".", .run = do_nothing, .caveat = &never_loads},
    {"SetTime", ".f", .run = do_nothing, .caveat = &never_loads},
    {"GetTime", ".", .run = not_loaded, .caveat = &never_loads},
    {"GetDuration", ".", .run = not_loaded, .caveat = &never_loads},
    {"get_IsPlaying", ".", .run = not_loaded, .caveat = &never_loads},
    {"get_IsReady", ".", .run = not_loaded, .caveat = &never_loads},
    PROPERTY_ROWS("Loop"),
    PROPERTY_ROWS_WITH("EnableAutomaticResync", .variant = AT_ZERO),
};

static const UdonTable externs[] = {
    {"VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer", UDON_ROWS(rows)}, {0}};

const ComponentClass video_player_class = {"VRCVideoPlayer", .externs = externs};
