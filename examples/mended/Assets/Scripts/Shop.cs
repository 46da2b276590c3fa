using UdonSharp;
using VRC.SDK3.Persistence;
using VRC.SDK3.UdonNetworkCalling;
using VRC.SDKBase;
using VRC.Udon.Common.Interfaces;

// Mended: the owner makes every sale, and the buyer pays once it is made.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class Shop : UdonSharpBehaviour
{
    [UdonSynced] int stock = 1;
    int price = 100;

    public override void Interact() => SendCustomNetworkEvent(NetworkEventTarget.Owner, nameof(Buy));

    [NetworkCallable]
    public void Buy()
    {
        if (!Networking.IsOwner(gameObject) || stock == 0) return;
        stock--;
        RequestSerialization();
        SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Sold), NetworkCalling.CallingPlayer.playerId);
    }

    [NetworkCallable]
    public void Sold(int buyerId)
    {
        if (buyerId == Networking.LocalPlayer.playerId) Pay();
    }

    void Pay()
    {
        int spent = PlayerData.GetInt(Networking.LocalPlayer, "spent");
        PlayerData.SetInt("spent", spent + price);
    }
}
