using UdonSharp;
using VRC.SDKBase;

// Mended: it takes ownership before it writes.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class NoSetOwner : UdonSharpBehaviour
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
