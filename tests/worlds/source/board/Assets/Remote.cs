using UdonSharp;

public class Remote : UdonSharpBehaviour
{
    public Board board;
    public Remote twin;

    public void Relay()
    {
        board.Announce();
    }

    public void Mark()
    {
        int[] theirs = board.marks;
        theirs[1] = 1;
    }

    public void Pass()
    {
        twin.Take(1);
    }

    public void Take(int amount)
    {
    }
}
