using UdonSharp;
using VRC.SDK3.UdonNetworkCalling;
using VRC.SDKBase;
using VRC.Udon.Common.Interfaces;

// Bug: only the seated player can free the seat, so it stays taken for good if they leave.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class Table : UdonSharpBehaviour
{
    [UdonSynced] int seatId;    // The seated player's id, or 0.

    public override void Interact() => SendCustomNetworkEvent(NetworkEventTarget.Owner, nameof(SitOrStand));

    [NetworkCallable]
    public void SitOrStand()
    {
        if (!Networking.IsOwner(gameObject)) return;
        int callerId = NetworkCalling.CallingPlayer.playerId;
        if (seatId == 0) seatId = callerId;
        else if (seatId == callerId) seatId = 0;
        RequestSerialization();
    }
}
