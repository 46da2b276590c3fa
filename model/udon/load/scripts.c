// The packages that hold the UI and VRChat's components are seldom in a project's own folders, so
// their scripts are known by number. A script in a source file has a GUID. One in a DLL has a file
// id that is a hash of its name, whichever DLL it is; Unity's UI has been shipped both ways.
#include "model/udon/load/scripts.h"

#include "model/udon/load/prefab/layout.h"

#include <string.h>

typedef struct Script {
    const char *type;
    UnityComponentKind kind;
    int32_t dll_file_id;
    const char *guid;
} Script;

static const Script scripts[] = {
    {"VRC.Udon.UdonBehaviour", UNITY_KIND_UDON_BEHAVIOUR, 0, "45115577ef41a5b4ca741ed302693907"},
    {"VRC.SDK3.Components.VRCPickup", UNITY_KIND_PICKUP, 1804438810, NULL},
    {"VRC.SDK3.Components.VRCObjectSync", UNITY_KIND_OBJECT_SYNC, -1783056023, NULL},
    {"VRC.SDK3.Components.VRCObjectPool", UNITY_KIND_OBJECT_POOL, 454367647, NULL},
    {"VRC.SDK3.Components.VRCStation", UNITY_KIND_STATION, 1073094524, NULL},
    {"VRC.SDK3.Components.VRCSceneDescriptor", UNITY_KIND_SCENE_DESCRIPTOR, -17141911, NULL},
    {"VRC.SDK3.Components.VRCPlayerObject", UNITY_KIND_PLAYER_OBJECT, 1658641376, NULL},
    {"VRC.SDK3.Components.VRCEnablePersistence", UNITY_KIND_ENABLE_PERSISTENCE, -1864912870, NULL},
    {"VRC.SDK3.Components.VRCUrlInputField", UNITY_KIND_URL_INPUT_FIELD, -547739040, NULL},
    {"VRC.SDK3.Dynamics.Contact.Components.VRCContactReceiver", UNITY_KIND_SCRIPT, -1450912254,
     NULL},
    {"VRC.SDK3.Dynamics.PhysBone.Components.VRCPhysBone", UNITY_KIND_SCRIPT, 1661641543, NULL},
    {"VRC.SDK3.Components.VRCUiShape", UNITY_KIND_SCRIPT, -1533785930, NULL},
    {"VRC.SDK3.Components.VRCSpatialAudioSource", UNITY_KIND_SCRIPT, -617992517, NULL},
    {"VRC.SDK3.Components.VRCMirrorReflection", UNITY_KIND_SCRIPT, -160369383, NULL},
    {"VRC.SDK3.Components.VRCAvatarPedestal", UNITY_KIND_SCRIPT, 1619588052, NULL},
    {"VRC.SDK3.Components.VRCPortalMarker", UNITY_KIND_SCRIPT, 1282488974, NULL},
    {"VRC.SDK3.Video.Components.VRCUnityVideoPlayer", UNITY_KIND_SCRIPT, -560078975, NULL},
    {"VRC.SDK3.Video.Components.AVPro.VRCAVProVideoPlayer", UNITY_KIND_SCRIPT, -1743794047, NULL},
    {"VRC.Core.PipelineManager", UNITY_KIND_SCRIPT, -1427037861, NULL},
    {"VRC.SDK3.Components.VRCVisualDamage", UNITY_KIND_SCRIPT, -1390324135, NULL},
    {"VRC.SDK3.Components.VRCInputFieldKeyboardOverride", UNITY_KIND_SCRIPT, -572891575, NULL},
    {"VRC.SDK3.Midi.VRCMidiListener", UNITY_KIND_SCRIPT, -1033777557, NULL},
    {"VRC.SDK3.Midi.VRCMidiPlayer", UNITY_KIND_SCRIPT, -1041610612, NULL},
    {"VRC.SDK3.Video.Components.AVPro.VRCAVProVideoSpeaker", UNITY_KIND_SCRIPT, 1361866905, NULL},
    {"VRC.SDK3.Video.Components.AVPro.VRCAVProVideoScreen", UNITY_KIND_SCRIPT, -1889044836, NULL},
    {"VRC.SDK3.Dynamics.Contact.Components.VRCContactSender", UNITY_KIND_SCRIPT, -802764141, NULL},
    {"VRC.SDK3.Dynamics.PhysBone.Components.VRCPhysBoneCollider", UNITY_KIND_SCRIPT, -1631200402,
     NULL},
    {"VRC.SDK3.Dynamics.PhysBone.Components.VRCPhysBoneRoot", UNITY_KIND_SCRIPT, 175534061, NULL},
    {"VRC.SDK3.Dynamics.Constraint.Components.VRCAimConstraint", UNITY_KIND_SCRIPT, -926596935,
     NULL},
    {"VRC.SDK3.Dynamics.Constraint.Components.VRCLookAtConstraint", UNITY_KIND_SCRIPT, -372946275,
     NULL},
    {"VRC.SDK3.Dynamics.Constraint.Components.VRCParentConstraint", UNITY_KIND_SCRIPT, 575728033,
     NULL},
    {"VRC.SDK3.Dynamics.Constraint.Components.VRCPositionConstraint", UNITY_KIND_SCRIPT, 1116338486,
     NULL},
    {"VRC.SDK3.Dynamics.Constraint.Components.VRCRotationConstraint", UNITY_KIND_SCRIPT, 1788371120,
     NULL},
    {"VRC.SDK3.Dynamics.Constraint.Components.VRCScaleConstraint", UNITY_KIND_SCRIPT, 41250163,
     NULL},
    {"UnityEngine.UI.Button", UNITY_KIND_BUTTON, 1392445389, "4e29b1a8efbd4b44bb3f3716e73f07ff"},
    {"UnityEngine.UI.Toggle", UNITY_KIND_TOGGLE, 2109663825, "9085046f02f69544eb97fd06b6048fe2"},
    {"UnityEngine.UI.Slider", UNITY_KIND_SLIDER, -113659843, "67db9e8f0e2ae9c40bc1e2b64352a6b4"},
    {"UnityEngine.UI.Scrollbar", UNITY_KIND_SCROLLBAR, -2061169968,
     "2a4db7a114972834c8e4117be1d82ba3"},
    {"UnityEngine.UI.Dropdown", UNITY_KIND_DROPDOWN, 853051423, "0d0b652f32a2cc243917e4028fa0f046"},
    {"UnityEngine.UI.InputField", UNITY_KIND_INPUT_FIELD, 575553740,
     "d199490a83bb2b844b9695cbf13b01ef"},
    {"UnityEngine.UI.Text", UNITY_KIND_TEXT, 708705254, "5f7201a12d95ffc409449d95f23cf332"},
    {"UnityEngine.UI.Image", UNITY_KIND_IMAGE, -765806418, "fe87c0e1cc204ed48ad3b37840f39efc"},
    {"UnityEngine.UI.RawImage", UNITY_KIND_SCRIPT, -98529514, "1344c3c82d62a2a41a3576d8abb8e3ea"},
    {"UnityEngine.UI.ToggleGroup", UNITY_KIND_SCRIPT, -1184210157,
     "2fafe2cfe61f6974895a912c3755e8f1"},
    {"UnityEngine.UI.ScrollRect", UNITY_KIND_SCRIPT, 1367256648,
     "1aa08ab6e0800fa44ae55d278d1423e3"},
    {"UnityEngine.UI.Mask", UNITY_KIND_SCRIPT, -1200242548, "31a19414c41e5ae4aae2af33fee712f6"},
    {"UnityEngine.UI.Outline", UNITY_KIND_SCRIPT, -900027084, "e19747de3f5aca642ab2be37e372fb86"},
    {"UnityEngine.UI.LayoutElement", UNITY_KIND_SCRIPT, 1679637790,
     "306cc8c2b49d7114eaa3623786fc2126"},
    {"UnityEngine.UI.ContentSizeFitter", UNITY_KIND_SCRIPT, 1741964061,
     "3245ec927659c4140ac4f8d17403cc18"},
    {"UnityEngine.UI.GridLayoutGroup", UNITY_KIND_SCRIPT, -2095666955,
     "8a8695521f0d02e499659fee002a26c2"},
    {"UnityEngine.UI.HorizontalLayoutGroup", UNITY_KIND_SCRIPT, -405508275,
     "30649d3a9faa99c48a7b1166b86bf2a0"},
    {"UnityEngine.UI.VerticalLayoutGroup", UNITY_KIND_SCRIPT, 1297475563,
     "59f8146938fff824cb5fd77236b75775"},
    {"UnityEngine.EventSystems.EventTrigger", UNITY_KIND_SCRIPT, -1862395651,
     "d0b148fe25e99eb48b9724523833bab1"},
    {"UnityEngine.UI.Shadow", UNITY_KIND_SCRIPT, 1573420865, "cfabb0440166ab443bba8876756fdfa9"},
    {"UnityEngine.UI.RectMask2D", UNITY_KIND_SCRIPT, -146154839,
     "3312d7739989d2b4e91e6319e9a96d76"},
    {"UnityEngine.UI.AspectRatioFitter", UNITY_KIND_SCRIPT, -1254083943,
     "86710e43de46f6f4bac7c8e50813a599"},
    {"UnityEngine.UI.CanvasScaler", UNITY_KIND_SCRIPT, 1980459831,
     "0cd44c1031e13a943bb63640046fad76"},
    {"UnityEngine.UI.GraphicRaycaster", UNITY_KIND_SCRIPT, 1301386320,
     "dc42784cf147c0c48a680349fa168899"},
    {"UnityEngine.EventSystems.EventSystem", UNITY_KIND_SCRIPT, -619905303,
     "76c392e42b5098c458856cdf6ecaaaa1"},
    {"UnityEngine.EventSystems.StandaloneInputModule", UNITY_KIND_SCRIPT, 1077351063,
     "4f231c4fb786f3946a6b90b886c48677"},
    {"UnityEngine.Rendering.PostProcessing.PostProcessVolume", UNITY_KIND_SCRIPT, 0,
     "8b9a305e18de0c04dbd257a21cd47087"},
    {"UnityEngine.Rendering.PostProcessing.PostProcessLayer", UNITY_KIND_SCRIPT, 0,
     "948f4100a11a5c24981795d21301da5c"},
    {"Unity.AI.Navigation.NavMeshSurface", UNITY_KIND_SCRIPT, 0,
     "7a5ac11cc976e418e8d13136b07e1f52"},
    {"Unity.AI.Navigation.NavMeshLink", UNITY_KIND_SCRIPT, 0, "6eeb5dc026fdf4b488bc7ae0138ab719"},
    {"Unity.AI.Navigation.NavMeshModifier", UNITY_KIND_SCRIPT, 0,
     "1e3fdca004f2d45fe8abbed571a8abd5"},
    {"Unity.AI.Navigation.NavMeshModifierVolume", UNITY_KIND_SCRIPT, 0,
     "35e95dc5ff2b64380880dd7ac5922847"},
    {"Cinemachine.CinemachineBrain", UNITY_KIND_SCRIPT, 0, "72ece51f2901e7445ab60da3685d6b5f"},
    {"Cinemachine.CinemachineDollyCart", UNITY_KIND_SCRIPT, 0, "99a9c787e5d1bbf48a389834c4a9641c"},
    {"Cinemachine.CinemachinePath", UNITY_KIND_SCRIPT, 0, "2d37e5385efd7064cb1d54c94960acae"},
    {"Cinemachine.CinemachineSmoothPath", UNITY_KIND_SCRIPT, 0, "a200b19ca1a9685429ed7e043c28e904"},
    {"Cinemachine.CinemachineVirtualCamera", UNITY_KIND_SCRIPT, 0,
     "45e653bab7fb20e499bda25e1b646fea"},
    {"TMPro.TextMeshProUGUI", UNITY_KIND_TMP_TEXT, 0, "f4688fdb7df04437aeb418b961361dc5"},
    {"TMPro.TextMeshPro", UNITY_KIND_TMP_TEXT, 0, "9541d86e2fd84c1d9990edf0852d74ab"},
    {"TMPro.TMP_Dropdown", UNITY_KIND_TMP_DROPDOWN, 0, "7b743370ac3e4ec2a1668f5455a8ef8a"},
    {"TMPro.TMP_InputField", UNITY_KIND_TMP_INPUT_FIELD, 0, "2da0c512f12947e489f739169773d7ca"},
};

// A file names a built-in class without its namespace, which is UnityEngine but for these.
static const char *const namespaced[] = {
    "AI.NavMeshAgent",
    "AI.NavMeshObstacle",
    "AI.OffMeshLink",
    "Animations.AimConstraint",
    "Animations.LookAtConstraint",
    "Animations.ParentConstraint",
    "Animations.PositionConstraint",
    "Animations.RotationConstraint",
    "Animations.ScaleConstraint",
    "Playables.PlayableDirector",
    "Rendering.SortingGroup",
    "Tilemaps.Tilemap",
    "Tilemaps.TilemapCollider2D",
    "Tilemaps.TilemapRenderer",
    "U2D.SpriteShapeRenderer",
    "VFX.VisualEffect",
    "Video.VideoPlayer",
};

static const char *built_in_type(UsArena *arena, const char *name) {
    for (uint32_t i = 0; i < US_COUNT(namespaced); i++) {
        if (us_same(strchr(namespaced[i], '.') + 1, name)) {
            name = namespaced[i];
        }
    }
    return us_format(arena, "UnityEngine.%.64s", name);
}

static const Script *known_script(UnityReference script) {
    for (uint32_t i = 0; script.file_id != 0 && i < US_COUNT(scripts); i++) {
        if (scripts[i].dll_file_id == script.file_id ||
            (scripts[i].guid != NULL && us_same(scripts[i].guid, script.guid))) {
            return &scripts[i];
        }
    }
    return NULL;
}

static void identify_script(UsArena *arena, const UnityProject *project,
                            SavedComponent *component) {
    const UnityReference script = unity_reference(component->properties, "m_Script");
    const Script *known = known_script(script);
    if (known != NULL) {
        component->kind = known->kind;
        component->type = known->type;
        return;
    }
    const char *path = unity_project_path(project, script.guid);
    component->kind = unity_get(component->properties, "_udonSharpBackingUdonBehaviour") != NULL
                          ? UNITY_KIND_UDON_SHARP_PROXY
                          : UNITY_KIND_SCRIPT;
    component->type = path != NULL && us_ends_with(path, ".cs") ? unity_asset_name(arena, path)
                                                                : "UnityEngine.MonoBehaviour";
}

void unity_identify_component(UsArena *arena, const UnityProject *project,
                              SavedComponent *component) {
    if (component->class_id == UNITY_CLASS_MONO_BEHAVIOUR) {
        identify_script(arena, project, component);
    } else {
        component->kind =
            unity_is_transform(component->class_id) ? UNITY_KIND_TRANSFORM : UNITY_KIND_BUILT_IN;
        component->type = built_in_type(arena, component->properties->key);
    }
    const char *dot = strrchr(component->type, '.');
    component->name = dot != NULL ? dot + 1 : component->type;
}
