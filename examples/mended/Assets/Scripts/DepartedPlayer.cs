using UdonSharp;
using VRC.SDKBase;

// Mended: it asks whether the player is still here.
[UdonBehaviourSyncMode(BehaviourSyncMode.None)]
public class DepartedPlayer : UdonSharpBehaviour
{
    int newestId;
    VRCPlayerApi newest;
    new string name = "";

    public override void OnPlayerJoined(VRCPlayerApi player)
    {
        newestId = player.playerId;
    }

    public override void Interact()
    {
        newest = VRCPlayerApi.GetPlayerById(newestId);
        if (!Utilities.IsValid(newest)) return;
        name = newest.displayName;
    }
}
