using System.Runtime.CompilerServices;

static class Checks
{
    public static Func<World> NewWorld { get; set; } = World.InProcess;

    public static World Opened(string yard, int hens)
    {
        World world = NewWorld();
        world.Open(yard, parameters: new Dictionary<string, Value> { ["hens"] = hens });
        return world;
    }

#if NET
    public static void Check(bool truth, [CallerArgumentExpression(nameof(truth))] string claim = "")
#else
    public static void Check(bool truth, string claim)
#endif
    {
        if (!truth)
        {
            throw new InvalidOperationException($"it is not so that {claim}");
        }
    }

    public static T Throws<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T e)
        {
            return e;
        }
        throw new InvalidOperationException($"there was no {typeof(T)}");
    }

    public static string Fails(ErrorCode code, Action call)
    {
        FolkException e = Throws<FolkException>(call);
        Check(e.Code == code, $"{e.Code} ({e.Message}) is {code}");
        return e.Message;
    }
}
