using UdonSharp;
using VRC.SDK3.Persistence;
using VRC.SDKBase;

// Bug: two players who click at once both pay for the last item.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class Shop : UdonSharpBehaviour
{
    [UdonSynced] int stock = 1;
    int price = 100;

    public override void Interact()
    {
        if (stock == 0) return;
        Networking.SetOwner(Networking.LocalPlayer, gameObject);
        stock--;
        RequestSerialization();
        Pay();
    }

    void Pay()
    {
        int spent = PlayerData.GetInt(Networking.LocalPlayer, "spent");
        PlayerData.SetInt("spent", spent + price);
    }
}
