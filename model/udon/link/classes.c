#include "model/udon/link/classes.h"

// Classes of one namespace with one base. A base is listed before what derives from it.
typedef struct ClassRow {
    const char *base;
    ClassRole role;
    const char *prefix;
    const char *names;
} ClassRow;

#define UNITY "UnityEngine"
#define SDK "VRCSDK3Components"

static const ClassRow rows[] = {
    {"", CLASS_STATE, UNITY, "Object"},
    {"", CLASS_STATE, "VRCUdonCommon", "SerializationResult DeserializationResult"},
    {"", CLASS_STATE, "", "VRCSDKBaseVRCPlayerApiTrackingData VRCSDK3PersistencePlayerDataInfo"},
    {"", CLASS_STATE, "VRCDynamics", "ContactEnterInfo ContactExitInfo ContactSenderProxy"},
    {"", CLASS_STATE, "VRCSDK3Image", "TextureInfo"},
    {"", CLASS_DISPLAY, UNITY, "MaterialPropertyBlock Gradient"},
    {"", CLASS_DISPLAY, UNITY "ParticleSystem",
     "MainModule EmissionModule ShapeModule TrailModule NoiseModule ColorOverLifetimeModule "
     "SizeOverLifetimeModule VelocityOverLifetimeModule TextureSheetAnimationModule"},
    {UNITY "Object", CLASS_STATE, UNITY, "GameObject Component TextAsset"},
    {UNITY "Object", CLASS_DISPLAY, UNITY, "Material Shader Mesh Texture Sprite AudioClip"},
    {UNITY "Texture", CLASS_DISPLAY, UNITY, "Texture2D RenderTexture Cubemap"},
    {UNITY "RenderTexture", CLASS_DISPLAY, UNITY, "CustomRenderTexture"},
    {UNITY "Component", CLASS_STATE, UNITY, "Transform Behaviour Collider Joint"},
    {UNITY "Component", CLASS_DISPLAY, UNITY,
     "Renderer MeshFilter Rigidbody ParticleSystem CanvasRenderer TextMesh LODGroup Cloth "
     "OcclusionPortal"},
    {UNITY "Transform", CLASS_DISPLAY, UNITY, "RectTransform"},
    {UNITY "Collider", CLASS_STATE, UNITY,
     "BoxCollider SphereCollider CapsuleCollider MeshCollider WheelCollider TerrainCollider "
     "CharacterController"},
    {UNITY "Joint", CLASS_STATE, UNITY,
     "FixedJoint HingeJoint SpringJoint CharacterJoint ConfigurableJoint"},
    {UNITY "Renderer", CLASS_DISPLAY, UNITY,
     "MeshRenderer SkinnedMeshRenderer LineRenderer TrailRenderer SpriteRenderer "
     "ParticleSystemRenderer BillboardRenderer SpriteMask TilemapsTilemapRenderer "
     "U2DSpriteShapeRenderer"},
    {UNITY "Behaviour", CLASS_STATE, UNITY,
     "MonoBehaviour AINavMeshAgent AINavMeshObstacle AIOffMeshLink"},
    {UNITY "Behaviour", CLASS_STATE, UNITY, "Collider2D GridLayout VideoVideoPlayer"},
    {UNITY "Collider2D", CLASS_STATE, UNITY,
     "BoxCollider2D CapsuleCollider2D CircleCollider2D CompositeCollider2D EdgeCollider2D "
     "PolygonCollider2D TilemapsTilemapCollider2D"},
    {UNITY "GridLayout", CLASS_STATE, UNITY, "Grid TilemapsTilemap"},
    {UNITY "Behaviour", CLASS_DISPLAY, UNITY,
     "Animation AudioListener LensFlare LightProbeGroup ParticleSystemForceField Skybox Terrain "
     "RenderingSortingGroup VFXVisualEffect"},
    {UNITY "Behaviour", CLASS_DISPLAY, UNITY,
     "Animator AudioSource AudioChorusFilter AudioDistortionFilter AudioEchoFilter "
     "AudioHighPassFilter AudioLowPassFilter AudioReverbFilter AudioReverbZone Camera Canvas "
     "CanvasGroup ConstantForce Light Projector ReflectionProbe PlayablesPlayableDirector"},
    {UNITY "Behaviour", CLASS_DISPLAY, UNITY "Animations",
     "AimConstraint LookAtConstraint ParentConstraint PositionConstraint RotationConstraint "
     "ScaleConstraint"},
    {UNITY "MonoBehaviour", CLASS_STATE, "", "VRCUdonCommonInterfacesIUdonEventReceiver"},
    {"VRCUdonCommonInterfacesIUdonEventReceiver", CLASS_STATE, "", "VRCUdonUdonBehaviour"},
    {UNITY "MonoBehaviour", CLASS_STATE, "VRCSDKBase", "VRC_Pickup VRCStation"},
    {"VRCSDKBaseVRC_Pickup", CLASS_STATE, SDK, "VRCPickup"},
    {"VRCSDKBaseVRCStation", CLASS_STATE, SDK, "VRCStation"},
    {UNITY "MonoBehaviour", CLASS_STATE, SDK, "VRCObjectPool"},
    {UNITY "MonoBehaviour", CLASS_STATE, "VRCSDK3Dynamics",
     "ContactComponentsVRCContactReceiver ContactComponentsVRCContactSender "
     "PhysBoneComponentsVRCPhysBone PhysBoneComponentsVRCPhysBoneCollider "
     "PhysBoneComponentsVRCPhysBoneRoot"},
    {UNITY "MonoBehaviour", CLASS_DISPLAY, "VRCDynamics", "VRCConstraintBase"},
    {"VRCDynamicsVRCConstraintBase", CLASS_DISPLAY, "VRCSDK3DynamicsConstraintComponentsVRC",
     "AimConstraint LookAtConstraint ParentConstraint PositionConstraint RotationConstraint "
     "ScaleConstraint"},
    {UNITY "MonoBehaviour", CLASS_DISPLAY, "CinemachineCinemachine",
     "Brain DollyCart PathBase VirtualCameraBase"},
    {"CinemachineCinemachinePathBase", CLASS_DISPLAY, "CinemachineCinemachine", "Path SmoothPath"},
    {"CinemachineCinemachineVirtualCameraBase", CLASS_DISPLAY, "CinemachineCinemachine",
     "VirtualCamera"},
    {UNITY "MonoBehaviour", CLASS_DISPLAY, "VRCSDK3VideoComponentsAVPro",
     "VRCAVProVideoScreen VRCAVProVideoSpeaker"},
    {UNITY "MonoBehaviour", CLASS_DISPLAY, SDK,
     "VRCObjectSync VRCAvatarPedestal VRCPortalMarker VRCMirrorReflection VRCSpatialAudioSource"},
    {UNITY "MonoBehaviour", CLASS_STATE, "VRCSDK3VideoComponents", "BaseBaseVRCVideoPlayer"},
    {"VRCSDK3VideoComponentsBaseBaseVRCVideoPlayer", CLASS_STATE, "VRCSDK3VideoComponents",
     "VRCUnityVideoPlayer AVProVRCAVProVideoPlayer"},
    {UNITY "MonoBehaviour", CLASS_DISPLAY, UNITY, "RenderingPostProcessingPostProcessVolume"},
    {UNITY "MonoBehaviour", CLASS_DISPLAY, "UnityAINavigation",
     "NavMeshSurface NavMeshLink NavMeshModifier NavMeshModifierVolume"},
    {UNITY "MonoBehaviour", CLASS_STATE, UNITY "UI", "ToggleGroup"},
    {UNITY "MonoBehaviour", CLASS_DISPLAY, UNITY "UI",
     "Selectable Graphic ScrollRect Mask Shadow LayoutElement LayoutGroup ContentSizeFitter "
     "AspectRatioFitter CanvasScaler GraphicRaycaster RectMask2D"},
    {UNITY "UIShadow", CLASS_DISPLAY, UNITY "UI", "Outline"},
    {UNITY "UILayoutGroup", CLASS_DISPLAY, UNITY "UI",
     "GridLayoutGroup HorizontalOrVerticalLayoutGroup"},
    {UNITY "UIHorizontalOrVerticalLayoutGroup", CLASS_DISPLAY, UNITY "UI",
     "HorizontalLayoutGroup VerticalLayoutGroup"},
    {UNITY "UISelectable", CLASS_STATE, UNITY "UI",
     "Button Toggle Slider Scrollbar Dropdown InputField"},
    {UNITY "UISelectable", CLASS_STATE, "",
     "TMProTMP_Dropdown TMProTMP_InputField " SDK "VRCUrlInputField"},
    {UNITY "UIGraphic", CLASS_DISPLAY, UNITY "UI", "MaskableGraphic"},
    {UNITY "UIMaskableGraphic", CLASS_DISPLAY, UNITY "UI", "Text Image RawImage"},
    {UNITY "UIMaskableGraphic", CLASS_DISPLAY, "TMPro", "TMP_Text"},
    {"TMProTMP_Text", CLASS_DISPLAY, "TMPro", "TextMeshPro TextMeshProUGUI"},
};

static const ClassRow *row_of(const char *name) {
    for (const ClassRow *row = rows; row < rows + US_COUNT(rows); row++) {
        if (us_starts_with(name, row->prefix) &&
            udon_word_index(row->names, name + strlen(row->prefix)) >= 0) {
            return row;
        }
    }
    return NULL;
}

ClassRole class_role(const UdonType *type) {
    const ClassRow *row = row_of(type->name);
    return row != NULL ? row->role : CLASS_UNKNOWN;
}

bool class_is_component(const UdonType *type) {
    const char *name = type->name;
    for (const ClassRow *row; !us_same(name, UNITY "Component"); name = row->base) {
        row = row_of(name);
        if (row == NULL) {
            return false;
        }
    }
    return true;
}

static void add_base(World *world, const UdonType *type, const char *base) {
    unity_index_add(world->arena, &world->bases, (uintptr_t)type,
                    (void *)udon_type(&world->types, base));
}

void link_add_classes(World *world) {
    for (const ClassRow *row = rows; row < rows + US_COUNT(rows); row++) {
        for (const char *name = row->names; *name != '\0' && *row->base != '\0';) {
            const size_t length = strcspn(name, " ");
            const char *whole = us_format(world->arena, "%s%.*s", row->prefix, (int)length, name);
            add_base(world, udon_type(&world->types, whole), row->base);
            name += length + (name[length] == ' ');
        }
    }
    for (uint32_t i = 0; i < world->components.count; i++) {
        const LinkedComponent *component = &world->components.items[i];
        if (class_role(component->type) == CLASS_UNKNOWN) {
            add_base(world, component->type,
                     component->saved->kind == UNITY_KIND_BUILT_IN ? UNITY "Component"
                                                                   : UNITY "MonoBehaviour");
        }
    }
}

bool class_derives(const World *world, const UdonType *type, const UdonType *base) {
    while (type != NULL && type != base) {
        type = unity_index_get(&world->bases, (uintptr_t)type);
    }
    return type != NULL;
}

bool class_derives_from(const World *world, const UdonType *type, const char *base) {
    while (type != NULL && !us_same(type->name, base)) {
        type = unity_index_get(&world->bases, (uintptr_t)type);
    }
    return type != NULL;
}
