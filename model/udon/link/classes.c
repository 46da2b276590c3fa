#include "model/udon/link/classes.h"

#include <assert.h>

// Classes of one namespace with one base. A base is listed before what derives from it.
typedef struct ClassRow {
    const char *base;
    const char *prefix;
    const char *names;
} ClassRow;

#define UNITY "UnityEngine"
#define SDK "VRCSDK3Components"

static const ClassRow rows[] = {
    {UNITY "Object", UNITY, "GameObject Component TextAsset"},
    {UNITY "Object", UNITY, "Material Shader Mesh Texture Sprite AudioClip"},
    {UNITY "Texture", UNITY, "Texture2D RenderTexture Cubemap"},
    {UNITY "RenderTexture", UNITY, "CustomRenderTexture"},
    {UNITY "Component", UNITY, "Transform Behaviour Collider Joint"},
    {UNITY "Component", UNITY,
     "Renderer MeshFilter Rigidbody ParticleSystem CanvasRenderer TextMesh LODGroup Cloth "
     "OcclusionPortal"},
    {UNITY "Transform", UNITY, "RectTransform"},
    {UNITY "Collider", UNITY,
     "BoxCollider SphereCollider CapsuleCollider MeshCollider WheelCollider TerrainCollider "
     "CharacterController"},
    {UNITY "Joint", UNITY, "FixedJoint HingeJoint SpringJoint CharacterJoint ConfigurableJoint"},
    {UNITY "Renderer", UNITY,
     "MeshRenderer SkinnedMeshRenderer LineRenderer TrailRenderer SpriteRenderer "
     "ParticleSystemRenderer BillboardRenderer SpriteMask TilemapsTilemapRenderer "
     "U2DSpriteShapeRenderer"},
    {UNITY "Behaviour", UNITY, "MonoBehaviour AINavMeshAgent AINavMeshObstacle AIOffMeshLink"},
    {UNITY "Behaviour", UNITY, "Collider2D GridLayout VideoVideoPlayer"},
    {UNITY "Collider2D", UNITY,
     "BoxCollider2D CapsuleCollider2D CircleCollider2D CompositeCollider2D EdgeCollider2D "
     "PolygonCollider2D TilemapsTilemapCollider2D"},
    {UNITY "GridLayout", UNITY, "Grid TilemapsTilemap"},
    {UNITY "Behaviour", UNITY,
     "Animation AudioListener LensFlare LightProbeGroup ParticleSystemForceField Skybox Terrain "
     "RenderingSortingGroup VFXVisualEffect"},
    {UNITY "Behaviour", UNITY,
     "Animator AudioSource AudioChorusFilter AudioDistortionFilter AudioEchoFilter "
     "AudioHighPassFilter AudioLowPassFilter AudioReverbFilter AudioReverbZone Camera Canvas "
     "CanvasGroup ConstantForce Light Projector ReflectionProbe PlayablesPlayableDirector"},
    {UNITY "Behaviour", UNITY "Animations",
     "AimConstraint LookAtConstraint ParentConstraint PositionConstraint RotationConstraint "
     "ScaleConstraint"},
    {UNITY "MonoBehaviour", "", "VRCUdonCommonInterfacesIUdonEventReceiver"},
    {"VRCUdonCommonInterfacesIUdonEventReceiver", "", "VRCUdonUdonBehaviour"},
    {UNITY "MonoBehaviour", "VRCSDKBase", "VRC_Pickup VRCStation"},
    {"VRCSDKBaseVRC_Pickup", SDK, "VRCPickup"},
    {"VRCSDKBaseVRCStation", SDK, "VRCStation"},
    {UNITY "MonoBehaviour", SDK, "VRCObjectPool"},
    {UNITY "MonoBehaviour", "VRCSDK3Dynamics",
     "ContactComponentsVRCContactReceiver ContactComponentsVRCContactSender "
     "PhysBoneComponentsVRCPhysBone PhysBoneComponentsVRCPhysBoneCollider "
     "PhysBoneComponentsVRCPhysBoneRoot"},
    {UNITY "MonoBehaviour", "VRCDynamics", "VRCConstraintBase"},
    {"VRCDynamicsVRCConstraintBase", "VRCSDK3DynamicsConstraintComponentsVRC",
     "AimConstraint LookAtConstraint ParentConstraint PositionConstraint RotationConstraint "
     "ScaleConstraint"},
    {UNITY "MonoBehaviour", "CinemachineCinemachine", "Brain DollyCart PathBase VirtualCameraBase"},
    {"CinemachineCinemachinePathBase", "CinemachineCinemachine", "Path SmoothPath"},
    {"CinemachineCinemachineVirtualCameraBase", "CinemachineCinemachine", "VirtualCamera"},
    {UNITY "MonoBehaviour", "VRCSDK3VideoComponentsAVPro",
     "VRCAVProVideoScreen VRCAVProVideoSpeaker"},
    {UNITY "MonoBehaviour", SDK,
     "VRCObjectSync VRCAvatarPedestal VRCPortalMarker VRCMirrorReflection VRCSpatialAudioSource"},
    {UNITY "MonoBehaviour", "VRCSDK3VideoComponents", "BaseBaseVRCVideoPlayer"},
    {"VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer", "VRCSDK3VideoComponents",
     "VRCUnityVideoPlayer AVProVRCAVProVideoPlayer"},
    {UNITY "MonoBehaviour", UNITY, "RenderingPostProcessingPostProcessVolume"},
    {UNITY "MonoBehaviour", "UnityAINavigation",
     "NavMeshSurface NavMeshLink NavMeshModifier NavMeshModifierVolume"},
    {UNITY "MonoBehaviour", UNITY "UI", "ToggleGroup"},
    {UNITY "MonoBehaviour", UNITY "UI",
     "Selectable Graphic ScrollRect Mask Shadow LayoutElement LayoutGroup ContentSizeFitter "
     "AspectRatioFitter CanvasScaler GraphicRaycaster RectMask2D"},
    {UNITY "UIShadow", UNITY "UI", "Outline"},
    {UNITY "UILayoutGroup", UNITY "UI", "GridLayoutGroup HorizontalOrVerticalLayoutGroup"},
    {UNITY "UIHorizontalOrVerticalLayoutGroup", UNITY "UI",
     "HorizontalLayoutGroup VerticalLayoutGroup"},
    {UNITY "UISelectable", UNITY "UI", "Button Toggle Slider Scrollbar Dropdown InputField"},
    {UNITY "UISelectable", "", "TMProTMP_Dropdown TMProTMP_InputField " SDK "VRCUrlInputField"},
    {UNITY "UIGraphic", UNITY "UI", "MaskableGraphic"},
    {UNITY "UIMaskableGraphic", UNITY "UI", "Text Image RawImage"},
    {UNITY "UIMaskableGraphic", "TMPro", "TMP_Text"},
    {"TMProTMP_Text", "TMPro", "TextMeshPro TextMeshProUGUI"},
};

static void set_base(World *world, const UdonType *type, const char *base) {
    assert(type->kind == UDON_NAMED && !us_same(type->name, base));
    ((UdonType *)type)->base = udon_type(&world->types, base);
}

void link_add_classes(World *world) {
    for (const ClassRow *row = rows; row < rows + US_COUNT(rows); row++) {
        for (const char *name = row->names; *name != '\0';) {
            const size_t length = strcspn(name, " ");
            const char *whole = us_format(world->arena, "%s%.*s", row->prefix, (int)length, name);
            set_base(world, udon_type(&world->types, whole), row->base);
            name += length + (name[length] == ' ');
        }
    }
}

const UdonType *link_component_type(World *world, const SavedComponent *saved) {
    const UdonType *type = udon_type(&world->types, saved->type);
    if (type == NULL || type->kind != UDON_NAMED || us_same(type->name, UNITY "Object")) {
        return udon_type(&world->types, UNITY "MonoBehaviour");
    }
    if (type->base == NULL) {
        set_base(world, type,
                 saved->kind == UNITY_KIND_BUILT_IN ? UNITY "Component" : UNITY "MonoBehaviour");
    }
    return type;
}
