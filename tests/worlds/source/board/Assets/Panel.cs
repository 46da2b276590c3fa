using UdonSharp;
using UnityEngine.UI;

public abstract class Panel : UdonSharpBehaviour
{
    public Text sign;

    protected void Show(string words)
    {
        sign.text = words; // <b>bold</b> & [a](b) {0}
    }
}
