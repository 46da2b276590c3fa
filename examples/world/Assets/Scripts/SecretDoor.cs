using UdonSharp;
using UnityEngine;
using VRC.SDK3.UdonNetworkCalling;
using VRC.Udon.Common.Interfaces;

// Bug: a network event opens the door, so it is still shut for a late joiner.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class SecretDoor : UdonSharpBehaviour
{
    public GameObject door;

    public override void Interact() => SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Open));

    [NetworkCallable]
    public void Open()
    {
        door.SetActive(false);
    }
}
