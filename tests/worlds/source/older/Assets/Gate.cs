public class Gate : UdonSharp.UdonSharpBehaviour
{
    public override void Interact()
    {
        int[] keys = null;
        keys[0] = 1;
    }
}
