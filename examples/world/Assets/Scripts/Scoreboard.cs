using UdonSharp;
using VRC.SDK3.UdonNetworkCalling;
using VRC.SDKBase;
using VRC.Udon.Common.Interfaces;

// Bug: at each join, every player asks the owner to send the score again. A crowd floods the network.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class Scoreboard : UdonSharpBehaviour
{
    [UdonSynced] int score;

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
        if (score == 0) return;
        SendCustomNetworkEvent(NetworkEventTarget.Owner, nameof(Resend));
    }

    [NetworkCallable]
    public void Resend()
    {
        if (Networking.IsOwner(gameObject)) RequestSerialization();
    }
}
