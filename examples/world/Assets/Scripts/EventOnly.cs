using UdonSharp;
using VRC.SDK3.UdonNetworkCalling;
using VRC.Udon.Common.Interfaces;

// Bug: the count travels only as a network event, so a late joiner starts from 0. Nobody can see
// the count and it is not synced, so it takes a rule to say that players should agree on it.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class EventOnly : UdonSharpBehaviour
{
    int count;
    int step = 1;

    public override void Interact() => SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Add), step);

    [NetworkCallable]
    public void Add(int amount)
    {
        count += amount;
    }
}
