using UdonSharp;
using VRC.SDKBase;

// Bug: once the newest player has left, looking them up gives null, and the script halts.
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
        name = newest.displayName;
    }
}
