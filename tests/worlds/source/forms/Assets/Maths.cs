public static class Maths
{
    public static int Ratio(int whole)
    {
        return 1 / whole;
    }
}
