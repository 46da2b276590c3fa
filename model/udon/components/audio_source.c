// AudioSource and its clips. Nothing is heard, but a clip's length can time a script.
#include "model/udon/components/components.h"

#include "model/udon/link/presets.h"

static UdonValue get_length(UdonCall *call) {
    const double *length = presets_clip_length(caller_engine(call)->world, arg_handle(call, 0));
    if (length == NULL) {
        udon_cannot_answer(call, "the clip's file is missing, or is not WAV, Ogg Vorbis or MP3");
    }
    return udon_single(*length);
}

static const UdonCaveat over_at_once = {UDON_APPROXIMATE, "sound",
                                        .text = "whatever is played is over at once"};

static const UdonRow rows[] = {
    INERT_ROW("Play", ".*"),
    INERT_ROW("PlayDelayed", ".*"),
    INERT_ROW("PlayScheduled", ".*"),
    INERT_ROW("PlayOneShot", ".*"),
    INERT_ROW("PlayClipAtPoint", "*"),
    INERT_ROW("Pause", "."),
    INERT_ROW("UnPause", "."),
    INERT_ROW("Stop", "."),
    INERT_ROW("GetOutputData", ".*"),
    INERT_ROW("GetSpectrumData", ".*"),
    GETTER_ROW("isPlaying", .variant = AT_ZERO, .caveat = &over_at_once),
    PROPERTY_ROWS_WITH("time", .variant = AT_ZERO, .caveat = &over_at_once),
    PROPERTY_ROWS_WITH("timeSamples", .variant = AT_ZERO, .caveat = &over_at_once),
    PROPERTY_ROWS_WITH("clip", .data = "m_audioClip"),
    PROPERTY_ROWS("volume"),
    PROPERTY_ROWS("pitch"),
    PROPERTY_ROWS("mute"),
    PROPERTY_ROWS("loop"),
    PROPERTY_ROWS("playOnAwake"),
    PROPERTY_ROWS("spatialize"),
    PROPERTY_ROWS("spatialBlend"),
    PROPERTY_ROWS("minDistance"),
    PROPERTY_ROWS("maxDistance"),
    PROPERTY_ROWS("dopplerLevel"),
    PROPERTY_ROWS("rolloffMode"),
};

static const UdonRow clip_rows[] = {{"get_length", ".>f", .run = get_length, .needs = NEEDS_CLIPS}};

static const UdonTable externs[] = {{"UnityEngineAudioSource", UDON_ROWS(rows)},
                                    {"UnityEngineAudioClip", UDON_ROWS(clip_rows)},
                                    {0}};

const ComponentClass audio_source_class = {"AudioSource", .externs = externs};
