// Probe FOLK TEST ARGUMENTS runs a test, with worlds in this process if FOLK is "-", and otherwise in children.
NewWorld = () => args[0] == "-" ? World.InProcess() : World.InChildProcess(args[0]);
Action test = args[1] switch
{
    "play" => () => Play.Follow(args[2], args[3]),
    "threads" => () => Threads.Survive(args[2]),
#if NET
    "calls" => () => Calls.CheckAll(args[2], args[3]),
    "faults" => () => Faults.CheckAll(args[2]),
    "orphan" => () => Faults.ChildEnds(args[2]),
    "garbage" => () => Frames.MakeNoGarbage(args[2]),
    "frames" => () => Frames.Time(args[2]),
#endif
    _ => throw new ArgumentException($"there is no test {args[1]}"),
};
test();
