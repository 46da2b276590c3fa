// Cameras, lights, particles, mirrors and the like. They hold what scripts set, and do nothing.
#include "model/udon/components/components.h"

static const UdonCaveat over_at_once = {UDON_APPROXIMATE, "particles",
                                        .text = "whatever is played is over at once"};

static const UdonRow camera_rows[] = {
    PROPERTY_ROWS_WITH("fieldOfView", .data = "field of view"),
    PROPERTY_ROWS_WITH("nearClipPlane", .data = "near clip plane"),
    PROPERTY_ROWS_WITH("farClipPlane", .data = "far clip plane"),
    PROPERTY_ROWS_WITH("orthographicSize", .data = "orthographic size"),
    PROPERTY_ROWS("orthographic"),
    PROPERTY_ROWS("backgroundColor"),
    PROPERTY_ROWS("depth"),
    PROPERTY_ROWS("targetTexture"),
    INERT_ROW("Render", "."),
};

static const UdonRow light_rows[] = {PROPERTY_ROWS("color"), PROPERTY_ROWS("intensity"),
                                     PROPERTY_ROWS("range")};

static const UdonRow particle_rows[] = {
    INERT_ROW("Play", ".*"),
    INERT_ROW("Pause", ".*"),
    INERT_ROW("Stop", ".*"),
    INERT_ROW("Clear", ".*"),
    INERT_ROW("Emit", ".*"),
    GETTER_ROW("isPlaying", .variant = AT_ZERO, .caveat = &over_at_once),
    GETTER_ROW("particleCount", .variant = AT_ZERO, .caveat = &over_at_once),
};

static const UdonRow mesh_rows[] = {PROPERTY_ROWS_WITH("sharedMesh", .data = "m_Mesh"),
                                    PROPERTY_ROWS("mesh")};
static const UdonRow mirror_rows[] = {PROPERTY_ROWS("m_ReflectLayers"),
                                      PROPERTY_ROWS("m_DisablePixelLights"),
                                      PROPERTY_ROWS("TurnOffMirrorOcclusion")};
static const UdonRow pedestal_rows[] = {INERT_ROW("SetAvatarUse", ".*"),
                                        INERT_ROW("SwitchAvatar", ".*"),
                                        PROPERTY_ROWS("ChangeAvatarsOnUse")};
static const UdonRow portal_rows[] = {PROPERTY_ROWS("open")};
static const UdonRow post_processing_rows[] = {PROPERTY_ROWS("weight")};

static const UdonTable externs[] = {
    {"UnityEngineCamera", UDON_ROWS(camera_rows)},
    {"UnityEngineLight", UDON_ROWS(light_rows)},
    {"UnityEngineParticleSystem", UDON_ROWS(particle_rows)},
    {"UnityEngineMeshFilter", UDON_ROWS(mesh_rows)},
    {"UnityEngineOcclusionPortal", UDON_ROWS(portal_rows)},
    {"UnityEngineRenderingPostProcessingPostProcessVolume", UDON_ROWS(post_processing_rows)},
    {"VRCSDK3ComponentsVRCMirrorReflection", UDON_ROWS(mirror_rows)},
    {"VRCSDK3ComponentsVRCAvatarPedestal", UDON_ROWS(pedestal_rows)},
    {0}};

const ComponentClass display_class = {"display", .externs = externs};
