using UdonSharp;

public class Board : Panel
{
    [UdonSynced] int score;
    [UdonSynced] public int[] marks = new int[2];
    int[] cells;
    int size = -1;
    bool ready;

    public void Early()
    {
        if (ready) Grow();
    }

    public override void Interact()
    {
        if (!ready)
        {
            Grow();
        }
        else
        {
            Show("Ready");
        }
    }

    void Grow()
    {
        cells = new int[size];
        ready = true;
    }

    void Shrink()
    {
        cells = new int[size];
    }

    public void Clear() => Shrink();

    public void Announce()
    {
#if UNITY_EDITOR
        Show("In the editor");
#else
        Show("Hello");
#endif
    }

    // Its argument fails, before Keep is called.
    public void Peek()
    {
        Keep(
            cells[0]);
    }

    void Keep(int cell)
    {
        size = cell;
    }

    public void Forget()
    {
        score++;
    }

    public void Publish()
    {
        score++;
        RequestSerialization();
    }
}
