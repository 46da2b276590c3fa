using UdonSharp;

// Bug: it never takes ownership, so only the owner's clicks reach anyone else.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class NoSetOwner : UdonSharpBehaviour
{
    [UdonSynced] int count;
    int step = 1;

    public override void Interact()
    {
        count += step;
        RequestSerialization();
    }
}
