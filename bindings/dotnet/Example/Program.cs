// Plays a morning in the village as a game would, and prints what it would draw.
using Folkwork;

const double slice = 1.5; // a frame at 60 a second, with time passing 90 times as fast

using World world = World.InProcess();
world.Listen(EventTypes.Printed);
world.Open("village");
world.Isolate();
Agent player = world.Get(Agent.World, "player").Agent;

var poses = new AgentPose[1000];
var events = new WorldEvent[64];
for (int frame = 1; frame <= 7200; frame++)
{
    if (frame == 601) // the player presses a key
    {
        world.Tell(player, "talk");
    }
    world.Advance(slice);
    for (int n; (n = world.Poll(events)) > 0;)
    {
        foreach (WorldEvent e in events.AsSpan(0, n))
        {
            Console.WriteLine(world.DetailOf(e));
        }
    }
    world.ReadPoses(poses, "villager");
    if (frame % 2400 == 0)
    {
        AgentPose p = poses[0];
        string name = world.Get(p.Agent, "name").Text;
        Console.WriteLine($"\"{name}\" is on tile {(int)p.X}, {(int)p.Y}: {world.TextOf(p.Action)}");
    }
}

File.WriteAllBytes("morning.folk", world.Save());
Console.WriteLine($"saved {world.Digest()}");
