using System.Diagnostics;
using System.Globalization;

static class Frames
{
    public static void MakeNoGarbage(string yard)
    {
        using World w = Opened(yard, hens: 100);
        w.Listen(EventTypes.All);
        var (poses, eggs, events) = (new AgentPose[100], new double[100], new WorldEvent[256]);
        var player = new Agent(1);
        w.Drive(player);
        int letters = 0;

        void Play(int frames)
        {
            for (int frame = 0; frame < frames; frame++)
            {
                w.Place(player, 1 + frame / 100.0, 2);
                w.Set(player, "eggs", w.Get(player, "eggs").Number + w.Now);
                w.Advance(0.1);
                w.ReadNumbers(eggs, "hen", "eggs");
                w.ReadPoses(poses, "hen");
                letters += w.TextOf(poses[1].Stage).Length;
                foreach (WorldEvent e in events.AsSpan(0, w.Poll(events)))
                {
                    letters += w.TextOf(e.Name).Length;
                }
            }
        }

        Play(500); // in which the buffers grow, and each name is met
        long before = GC.GetAllocatedBytesForCurrentThread();
        Play(500);
        long made = GC.GetAllocatedBytesForCurrentThread() - before;
        Check(made == 0 && letters > 10_000, $"{made} bytes are none, with {letters} letters read");
    }

    // Prints the processor time, in seconds, of 600 frames of 10,000 hens.
    public static void Time(string yard)
    {
        using World w = Opened(yard, hens: 10_000);
        var poses = new AgentPose[10_000];

        TimeSpan Play(int frames)
        {
            for (; frames > 0; frames--)
            {
                w.Advance(0.016);
                Check(w.ReadPoses(poses, "hen") == 10_000);
            }
            return Process.GetCurrentProcess().TotalProcessorTime;
        }

        TimeSpan start = Play(100);
        Console.WriteLine((Play(600) - start).TotalSeconds.ToString(CultureInfo.InvariantCulture));
    }
}
