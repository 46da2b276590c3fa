// As of SDK 3.8.2. Left off the list is whatever has a synced variable, a network call, an object
// sync, a pickup or a pool.
#include "model/udon/load/sdk.h"

#include <udonsim/text.h>

static const struct {
    const char *guid;
    const char *name;
} assets[] = {
    // Prefabs.
    {"23dafc7d7a578b44f9cb37330ca2a156", "AvatarPedestal"},
    {"d42d6e607dd21cf44945dc953c8aa1e3", "Floor"},
    {"d0f711c3b2ac5b94d945da1b732ea12c", "ImageDownload"},
    {"9a72295aa324fc74e98c80a22a91ad5f", "MiniMap Graph"},
    {"91539d9b445f8d14d89e1b1c66047592", "StringDownloader"},
    {"c7aa539c69c86944f9426b52d22e226c", "Tower"},
    {"1dacfe29d81b51c46a85f97842455123", "VRCChair3"},
    {"70279d83763c0d745a4e513a75053671", "VRCMirror"},
    {"00bd1d0a2cb96d845b0767189f49508d", "VRCPlayerVisualDamage"},
    {"77a89e097657af54c85573a268691d5f", "VRCPortalMarker"},
    {"8894fa7e4588a5c4fab98453e558847d", "VRCWorld"},
    {"53370219a5e4a584f9c6395b208dfda3", "VRC_billboard_matte"},
    {"c54c44a7b317f1349b5bbf3315981f3d", "VRC_billboard_mixed"},
    {"05606a80052633b4c85dca01e934d390", "VRC_billboard_shine"},
    {"706a6b0da0fe80a4080ffc5d4e3225e0", "VRC_button_A_matte"},
    {"7658a1c7a33fb0f4b9a41f41dd825e3d", "VRC_button_A_mixed"},
    {"ebf0301a541f0dd4886bbf3682912046", "VRC_button_A_shine"},
    {"3486463dc6f1f3341a3708cd620f4811", "VRC_button_B_matte"},
    {"b3dc6a315139c4a44bd3184523b641e5", "VRC_button_B_mixed"},
    {"b33b62db28a33a14993177833ee91f41", "VRC_button_B_shine"},
    {"be555230638b05445b7a82c619f0bccf", "VRC_chair_udon"},
    {"67fe5764aeb1bed479337d54d189d208", "VRC_chair_udon_mixed"},
    {"ad5069971f2a1ea47b4db3525d965c91", "VRC_chair_udon_shine"},
    {"0a509109a7285c840a3b067603675029", "VRC_cube_A"},
    {"382bdcf96025b7440af9c72a7e1b6872", "VRC_cube_A_matte"},
    {"5cd93a74517fed64db2b6fce666760a4", "VRC_cube_A_mixed"},
    {"fb7e5afc37161ed4ead2fdd070c9a537", "VRC_cube_A_shine"},
    {"3feed679a07b3c54e975b5932993ee76", "VRC_cube_B"},
    {"e6927a60d9835084594485b53371cdce", "VRC_cube_B_matte"},
    {"2a41fcd39a5fb094fbdd414730ed7d9c", "VRC_cube_B_mixed"},
    {"f70e27dc68a53cc4aa9513aa5e0468e8", "VRC_cube_B_shine"},
    {"f3b2536f1de783f4182a88b6bd9e1645", "VRC_pedestal_udon"},
    {"aaa719cd8b802744598805bb392fe605", "VRC_pedestal_udon_mixed"},
    {"f8e6c0777affc3741b0e7db6ca23a036", "VRC_pedestal_udon_shine"},
    // Graphs.
    {"a1125ad687f8d9f41b0da3667d153a30", "AsyncGPUReadback"},
    {"b5280742086799a4c8c0a14e90cd913d", "AvatarPedestal Program"},
    {"566cc00e27d5822449529a3785eae366", "AvatarScalingSettings"},
    {"18a8a73823b22934e929c67357a4e2d7", "ChangeMaterialOnEvent"},
    {"49ba99e73d9ab4349871a10f182ee457", "DownloadString"},
    {"98cd88d0adb2e994a9e93d2efefa9eb4", "FireOnTrigger"},
    {"aacda992b3a1dca4ea17ecbadc5cadf1", "FollowPlayer"},
    {"8732b730b248f4344a2839981e1ff9f0", "GetPlayersText"},
    {"9d916a2228b78c646aa46fe3ba85879d", "ImageDownload"},
    {"3053cc98f03a13041a10e0650d9b6e24", "IsValid"},
    {"b35f97b1813cb064d852c92d1c5c1751", "MidiGrid"},
    {"8175c20f542fbaf40811f752bfbf8759", "MiniMap"},
    {"3d024fda64377514ab33fa3baefec378", "OnCharacterControllerHitExampleGraph"},
    {"d5d0346a3148a584da4572e44316e658", "PickupAndUse"},
    {"aaaeaa7ebc8e35a4e9ad1275785b2636", "PlayerCollisionParticles"},
    {"73571ae951ee35b479181d7ee4a4be25", "PlayerTrigger"},
    {"c69b708d523a01b449b6ca21384d958c", "Projectile"},
    {"6657daa4973ee1249aae293810e8bccd", "SendEventOnInteract"},
    {"a7250c474046ad245ac64456f76800ca", "SendEventOnMouseDown"},
    {"980a7697571ae1540827c8b930f79790", "SendEventOnTimer"},
    {"f6978e5f7a08f4047b4b9cf219efba6b", "SetActiveFromPlayerTrigger"},
    {"1f7e9fb643472ef4d83f2ad49fe34b18", "SetAllPlayersMaxAudioDistance"},
    {"acd8738ca64f5a9448dfb040d1f2e4d5", "SimpleForLoop"},
    {"4715e20276be3b141a6a216230cab4e9", "StationGraph"},
    {"853a35cf0f51df6498d68490a1f662e3", "ToggleGameObject"},
    {"68d999abd6627d04999b5bebe2438687", "UseStationOnInteract"},
    {"c8df303ceb45ae84f85a11591f741734", "VRCWorldSettings"},
    // UdonSharp's utility scripts.
    {"33324f447d661da40b534c9fa93c0ec2", "BoneFollower"},
    {"75f3b7bb830f4324a8b2f49814f3493a", "InteractToggle"},
    {"667c46fd2864a124ea921d98d4914fe5", "PlayerModSetter"},
    {"5463afdb73b505649b857341d262468a", "TrackingDataFollower"},
    {"fa52d8b703fd906459112715b1ef1f3a", "WorldAudioSettings"},
};

const char *udon_sdk_local_asset(const char *guid) {
    for (uint32_t i = 0; i < US_COUNT(assets); i++) {
        if (us_same(assets[i].guid, guid)) {
            return assets[i].name;
        }
    }
    return NULL;
}
