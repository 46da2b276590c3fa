using UdonSharp;
using VRC.SDK3.UdonNetworkCalling;
using VRC.SDKBase;
using VRC.Udon.Common.Interfaces;

// Mended: the owner frees a seat whose player has left.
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

    public override void OnPlayerLeft(VRCPlayerApi player) => SendCustomEventDelayedSeconds(nameof(_Sweep), 0.1f);

    public override void OnDeserialization() => _Sweep();

    public void _Sweep()
    {
        if (!Networking.IsOwner(gameObject) || seatId == 0) return;
        if (Utilities.IsValid(VRCPlayerApi.GetPlayerById(seatId))) return;
        seatId = 0;
        RequestSerialization();
    }
}
