using System.Diagnostics;

// Mistakes, which must leave the program alive and its other worlds untouched.
static class Faults
{
    public static void CheckAll(string yard)
    {
        using World bystander = Opened(yard, hens: 3), w = NewWorld();
        bystander.Advance(5);
        string digest = bystander.Digest();

        Fails(ErrorCode.NoWorld, () => w.Advance(1));
        Fails(ErrorCode.BadScenario, () => w.Open("no/such/folder"));
        w.Open(yard);
        byte[] save = w.Save();
        Check(Fails(ErrorCode.RunFailed, () => w.Tell("first", "slip")).Contains("yard.lua:22"));
        Fails(ErrorCode.RunFailed, () => w.Advance(1));

        w.Load(save);
        w.Advance(5);
        save[^1] ^= 1;
        Fails(ErrorCode.BadSave, () => w.Load(save));
        Fails(ErrorCode.BadSave, () => w.Load(default));
        Fails(ErrorCode.Invalid, () => w.Advance(double.NaN));
        Fails(ErrorCode.Invalid, () => w.Remove(new Agent(99)));
        Fails(ErrorCode.BadRequest, () => w.Place(new Agent(1), double.NaN, 0));
        Fails(ErrorCode.UnknownOp, () => w.Request("fly"));
        Check(Fails(ErrorCode.Invalid, () => w.ReadPoses(default, "hne")).Contains("hen"));
        Check(w.Digest() == digest);

        w.Isolate();
        w.Tell("first", "slip");
        w.Advance(5);
        var e = new WorldEvent[2];
        Check(w.Poll(e) == 1 && e[0] is { Type: EventTypes.Fault, Agent.Id: 1 } && w.DetailOf(e[0]).Contains("yard.lua:22"));

        w.Dispose();
        Throws<ObjectDisposedException>(() => w.Advance(1));
        Check(bystander.Digest() == digest);
    }

    public static void ChildEnds(string yard)
    {
        Fails(ErrorCode.Gone, () => World.InChildProcess("no/such/folk"));
        using World doomed = Opened(yard, hens: 3);
        using Process child = Process.GetProcessById(Children().Single());
        using (World bystander = Opened(yard, hens: 3))
        {
            child.Kill();
            child.WaitForExit();
            Fails(ErrorCode.Gone, () => doomed.Advance(1));
            Fails(ErrorCode.Gone, () => doomed.Digest());
            bystander.Advance(1);
        }
        Check(SpinWait.SpinUntil(() => Children().Length == 0, TimeSpan.FromMinutes(1)));
    }

    // The processes that the main thread has started.
    static int[] Children() => File.ReadAllText($"/proc/self/task/{Environment.ProcessId}/children")
        .Split(' ', StringSplitOptions.RemoveEmptyEntries).Select(int.Parse).ToArray();
}
