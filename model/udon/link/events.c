#include "model/udon/link/events.h"

#include <udonsim/text.h>

#include <string.h>

_Static_assert(EVENT_COUNT <= 64, "an EventSet has a bit for each");

const EventNames event_names[EVENT_COUNT] = {
    [EVENT_FIXED_UPDATE] = {"_fixedUpdate", {0}},
    [EVENT_UPDATE] = {"_update", {0}},
    [EVENT_LATE_UPDATE] = {"_lateUpdate", {0}},
    [EVENT_POST_LATE_UPDATE] = {"_postLateUpdate", {0}},
    [EVENT_START] = {"_start", {0}},
    [EVENT_ENABLE] = {"_onEnable", {0}},
    [EVENT_DISABLE] = {"_onDisable", {0}},
    [EVENT_DESTROY] = {"_onDestroy", {0}},
    [EVENT_INTERACT] = {"_interact", {0}},
    [EVENT_PLAYER_JOINED] = {"_onPlayerJoined", {"onPlayerJoinedPlayer"}},
    [EVENT_PLAYER_LEFT] = {"_onPlayerLeft", {"onPlayerLeftPlayer"}},
    [EVENT_PLAYER_SUSPEND_CHANGED] = {"_onPlayerSuspendChanged", {"onPlayerSuspendChangedPlayer"}},
    [EVENT_PLAYER_RESTORED] = {"_onPlayerRestored", {"onPlayerRestoredPlayer"}},
    [EVENT_PLAYER_DATA_UPDATED] = {"_onPlayerDataUpdated",
                                   {"onPlayerDataUpdatedPlayer", "onPlayerDataUpdatedInfos"}},
    [EVENT_MASTER_TRANSFERRED] = {"_onMasterTransferred", {"onMasterTransferredNewMaster"}},
    [EVENT_OWNERSHIP_REQUEST] = {"_onOwnershipRequest",
                                 {"onOwnershipRequestRequester", "onOwnershipRequestNewOwner"}},
    [EVENT_OWNERSHIP_TRANSFERRED] = {"_onOwnershipTransferred", {"onOwnershipTransferredPlayer"}},
    [EVENT_PRE_SERIALIZATION] = {"_onPreSerialization", {0}},
    [EVENT_POST_SERIALIZATION] = {"_onPostSerialization", {"onPostSerializationResult"}},
    [EVENT_DESERIALIZATION] = {"_onDeserialization", {"onDeserializationResult"}},
    [EVENT_LANGUAGE_CHANGED] = {"_onLanguageChanged", {"onLanguageChangedLanguage"}},
    [EVENT_AVATAR_CHANGED] = {"_onAvatarChanged", {"onAvatarChangedPlayer"}},
    [EVENT_EYE_HEIGHT_CHANGED] = {"_onAvatarEyeHeightChanged",
                                  {"onAvatarEyeHeightChangedPlayer",
                                   "onAvatarEyeHeightChangedPrevEyeHeightAsMeters"}},
    [EVENT_VIDEO_READY] = {"_onVideoReady", {0}},
    [EVENT_VIDEO_START] = {"_onVideoStart", {0}},
    [EVENT_VIDEO_PLAY] = {"_onVideoPlay", {0}},
    [EVENT_VIDEO_PAUSE] = {"_onVideoPause", {0}},
    [EVENT_VIDEO_END] = {"_onVideoEnd", {0}},
    [EVENT_VIDEO_LOOP] = {"_onVideoLoop", {0}},
    [EVENT_VIDEO_ERROR] = {"_onVideoError", {"onVideoErrorVideoError"}},
    [EVENT_STRING_LOADED] = {"_onStringLoadSuccess", {"onStringLoadSuccessIVRCStringDownload"}},
    [EVENT_STRING_FAILED] = {"_onStringLoadError", {"onStringLoadErrorIVRCStringDownload"}},
    [EVENT_IMAGE_LOADED] = {"_onImageLoadSuccess", {"onImageLoadSuccessIVRCImageDownload"}},
    [EVENT_IMAGE_FAILED] = {"_onImageLoadError", {"onImageLoadErrorIVRCImageDownload"}},
    [EVENT_PICKUP] = {"_onPickup", {0}},
    [EVENT_DROP] = {"_onDrop", {0}},
    [EVENT_PICKUP_USE_DOWN] = {"_onPickupUseDown", {0}},
    [EVENT_PICKUP_USE_UP] = {"_onPickupUseUp", {0}},
    [EVENT_TRIGGER_ENTER] = {"_onPlayerTriggerEnter", {"onPlayerTriggerEnterPlayer"}},
    [EVENT_PLAYER_RESPAWN] = {"_onPlayerRespawn", {"onPlayerRespawnPlayer"}},
    [EVENT_TRIGGER_STAY] = {"_onPlayerTriggerStay", {"onPlayerTriggerStayPlayer"}},
    [EVENT_TRIGGER_EXIT] = {"_onPlayerTriggerExit", {"onPlayerTriggerExitPlayer"}},
    [EVENT_BODY_TRIGGER_ENTER] = {"_onTriggerEnter", {"onTriggerEnterOther"}},
    [EVENT_BODY_TRIGGER_STAY] = {"_onTriggerStay", {"onTriggerStayOther"}},
    [EVENT_BODY_TRIGGER_EXIT] = {"_onTriggerExit", {"onTriggerExitOther"}},
    [EVENT_COLLISION_ENTER] = {"_onCollisionEnter", {"onCollisionEnterOther"}},
    [EVENT_COLLISION_STAY] = {"_onCollisionStay", {"onCollisionStayOther"}},
    [EVENT_COLLISION_EXIT] = {"_onCollisionExit", {"onCollisionExitOther"}},
    [EVENT_CONTACT_ENTER] = {"_onContactEnter", {"onContactEnterContactInfo"}},
    [EVENT_CONTACT_EXIT] = {"_onContactExit", {"onContactExitContactInfo"}},
    [EVENT_STATION_ENTERED] = {"_onStationEntered", {"onStationEnteredPlayer"}},
    [EVENT_STATION_EXITED] = {"_onStationExited", {"onStationExitedPlayer"}},
};

// EVENT_COUNT if it has no id.
static EventId event_named(const char *entry) {
    EventId event = 0;
    while (event < EVENT_COUNT && !us_same(event_names[event].entry, entry)) {
        event++;
    }
    return event;
}

bool event_is_built_in(const char *entry) {
    static const char *const prefixes[] = {"_on", "_input", "_midi"};
    bool is_built_in = event_named(entry) != EVENT_COUNT;
    for (uint32_t i = 0; i < US_COUNT(prefixes); i++) {
        const char *rest = us_starts_with(entry, prefixes[i]) ? entry + strlen(prefixes[i]) : "";
        is_built_in |= *rest >= 'A' && *rest <= 'Z';
    }
    return is_built_in;
}

InputKind event_input_kind(const char *entry) {
    static const char *const buttons[] = {"_inputJump", "_inputUse", "_inputGrab", "_inputDrop"};
    static const char *const axes[] = {"_inputMoveHorizontal", "_inputMoveVertical",
                                       "_inputLookHorizontal", "_inputLookVertical"};
    InputKind kind = INPUT_NONE;
    for (uint32_t i = 0; i < US_COUNT(buttons); i++) {
        kind = us_same(entry, buttons[i]) ? INPUT_BUTTON : kind;
    }
    for (uint32_t i = 0; i < US_COUNT(axes); i++) {
        kind = us_same(entry, axes[i]) ? INPUT_AXIS : kind;
    }
    return kind;
}

bool event_is_raised(const char *entry) {
    return event_input_kind(entry) != INPUT_NONE || event_named(entry) != EVENT_COUNT ||
           us_starts_with(entry, "_onVarChange_");
}
