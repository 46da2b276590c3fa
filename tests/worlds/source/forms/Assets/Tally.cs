using UdonSharp;

public class Tally : UdonSharpBehaviour
{
    [UdonSynced, FieldChangeCallback(nameof(Level))] int level;
    int[] none;
    int total;

    int Level
    {
        set { level = value; }
    }

    public void Raise()
    {
        Level = 1;
        RequestSerialization();
    }

    public void Lower()
    {
        Level = 0;
    }

    public void Walk()
    {
        for (int i = 0; i < 1; i += none[i])
        {
            total += i;
        }
    }

    public void Sum()
    {
        foreach (int each in none)
            total += each;
    }

    public void Choose()
    {
        switch (total)
        {
            case 1:
                total = none[0];
                break;
            case 0:
                total = none[0];
                break;
        }
    }

    public void Compare()
    {
        if (total == 0 &&
            none.Length == 1)
            total = Maths.Ratio(total);
    }

    public void Divide()
    {
        total = Maths.Ratio(total);
    }
}
