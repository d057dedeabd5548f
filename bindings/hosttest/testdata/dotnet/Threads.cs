using System.Runtime.CompilerServices;

// Four threads are busy, and collections are forced, from before the library loads until the end.
static class Threads
{
    static volatile bool loaded, ended;
    static volatile object? garbage;
    static int collections;

    public static void Survive(string yard)
    {
        var threads = Enumerable.Range(0, 4).Select(i => new Thread(() => KeepBusy(i == 0 ? yard : null))).ToList();
        threads.Add(new Thread(Collect));
        threads.ForEach(thread => thread.Start());
        WaitForCollections(3);

        using World w = Opened(yard, hens: 20);
        loaded = true;
        for (int i = 0; i < 3; i++)
        {
            ThrowFromTheProcessor();
            w.Advance(10);
            WaitForCollections(15);
        }
        ended = true;
        threads.ForEach(thread => thread.Join());
    }

    static void WaitForCollections(int count)
    {
        int enough = Volatile.Read(ref collections) + count;
        SpinWait.SpinUntil(() => Volatile.Read(ref collections) >= enough);
    }

    static void Collect()
    {
        while (!ended)
        {
            GC.Collect();
            Interlocked.Increment(ref collections);
            Thread.Sleep(1);
        }
    }

    // Given a scenario, the thread also goes in and out of the library.
    static void KeepBusy(string? yard)
    {
        World? own = null;
        for (long sum = 0; !ended; garbage = new byte[sum & 255])
        {
            for (int i = 0; i < 1000; i++)
            {
                sum = Mix(sum, i);
            }
            if (yard != null && loaded)
            {
                (own ??= Opened(yard, hens: 20)).Advance(0.01);
            }
        }
        own?.Dispose();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Mix(long sum, int i) => sum * 31 + i;

    // These exceptions begin as signals, which Go has handlers for too.
    static void ThrowFromTheProcessor()
    {
        int[]? nothing = garbage as int[];
        Throws<NullReferenceException>(() => garbage = nothing!.Length);
        Throws<DivideByZeroException>(() => garbage = 1 / (nothing?.Length ?? 0));
    }
}
