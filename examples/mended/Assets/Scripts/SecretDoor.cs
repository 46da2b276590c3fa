using UdonSharp;
using UnityEngine;
using VRC.SDKBase;

// Mended: a synced variable says whether the door is open, and everyone shows it from there.
[UdonBehaviourSyncMode(BehaviourSyncMode.Manual)]
public class SecretDoor : UdonSharpBehaviour
{
    public GameObject door;
    [UdonSynced] bool isOpen;

    public override void Interact()
    {
        Networking.SetOwner(Networking.LocalPlayer, gameObject);
        isOpen = true;
        RequestSerialization();
        Show();
    }

    void Start() => Show();
    public override void OnDeserialization() => Show();
    void Show() => door.SetActive(!isOpen);
}
