using UdonSharp;
using VRC.SDKBase;

// Correct, as long as players take turns: of two clicks at once, only one counts.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class Counter : UdonSharpBehaviour
{
    [UdonSynced] int count;
    public int step;

    public override void Interact()
    {
        Networking.SetOwner(Networking.LocalPlayer, gameObject);
        count += step;
        RequestSerialization();
    }
}
