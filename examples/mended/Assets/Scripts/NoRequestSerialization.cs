using UdonSharp;
using VRC.SDKBase;

// Mended: it asks for the count to be sent.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class NoRequestSerialization : UdonSharpBehaviour
{
    [UdonSynced] int count;
    int step = 1;

    public override void Interact()
    {
        Networking.SetOwner(Networking.LocalPlayer, gameObject);
        count += step;
        RequestSerialization();
    }
}
