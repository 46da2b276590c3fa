using UdonSharp;
using VRC.SDK3.UdonNetworkCalling;
using VRC.SDKBase;
using VRC.Udon.Common.Interfaces;

// Mended: the owner keeps the count in a synced variable.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class EventOnly : UdonSharpBehaviour
{
    [UdonSynced] int count;
    int step = 1;

    public override void Interact() => SendCustomNetworkEvent(NetworkEventTarget.Owner, nameof(Add), step);

    [NetworkCallable]
    public void Add(int amount)
    {
        if (!Networking.IsOwner(gameObject)) return;
        count += amount;
        RequestSerialization();
    }
}
