using UdonSharp;
using VRC.SDK3.UdonNetworkCalling;
using VRC.SDKBase;
using VRC.Udon.Common.Interfaces;

// Mended: only the owner sends, and once for a burst of joins.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class Scoreboard : UdonSharpBehaviour
{
    [UdonSynced] int score;
    bool isResendDue;

    public override void Interact() => SendCustomNetworkEvent(NetworkEventTarget.Owner, nameof(AddPoint));

    [NetworkCallable]
    public void AddPoint()
    {
        if (!Networking.IsOwner(gameObject)) return;
        score++;
        RequestSerialization();
    }

    public override void OnPlayerJoined(VRCPlayerApi player)
    {
        if (!Networking.IsOwner(gameObject) || isResendDue) return;
        isResendDue = true;
        SendCustomEventDelayedSeconds(nameof(_Resend), 2f);
    }

    public void _Resend()
    {
        isResendDue = false;
        if (Networking.IsOwner(gameObject)) RequestSerialization();
    }
}
