using System.Globalization;
using System.Text;
using System.Text.Json;

// What each method gives.
static class Calls
{
    public static void CheckAll(string yard, string village)
    {
        var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        commas.NumberFormat.NumberDecimalSeparator = ",";
        CultureInfo.CurrentCulture = commas;
        ChangesAndReads(yard);
        Events(yard);
        Values(yard);
        FilesAndPatches();
        People(village);
    }

    static void ChangesAndReads(string yard)
    {
        using World w = Opened(yard, hens: 2);
        Agent zoe = w.Spawn("hen", 1.5, 2.5, new Dictionary<string, Value> { ["name"] = "Zoë", ["friend"] = new Agent(2) });
        w.Set(zoe, "broody", true);
        w.Tell(zoe, "lay", 4);
        Check(zoe.Id == 3 && w.Get(zoe, "name").Text == "Zoë" && w.Get(zoe, "friend").Agent == new Agent(2));
        Check(w.Get(zoe, "broody").Bool && w.Call("price", 3).Number == 7.5);
        var eggs = new double[3];
        Check(w.ReadNumbers(eggs, "hen", "eggs") == 3 && eggs is [0, 0, 4]);

        w.Drive(zoe);
        w.Place(zoe, 3.5, 2.5);
        w.Walk(zoe, 3.5, 9.5);
        w.Advance(2.5);
        var poses = new AgentPose[4];
        Check(w.ReadPoses(poses) == 3 && w.ReadPoses(default, "hen") == 3 && w.ReadPoses(poses.AsSpan(0, 1)) == 3);
        Check(poses[2] is { X: 3.5, Y: 6, FaceX: 0, FaceY: 1, Progress: 0.5f, Frame: 0 } && poses[2].Agent == zoe);
        Check(w.TextOf(poses[2].Kind) == "hen" && w.TextOf(poses[0].Action) == "roam" && poses[3].Agent == default);
        Check(w.TextOf(poses[0].Stage) is "prepare" or "act" && w.Now == 2.5 && !w.Done);
        w.Release(zoe);
        w.Act(zoe, "roam");
        Check(w.Get(zoe, "action").Text == "roam");
        w.Remove(zoe);
        Agent nowhere = w.Spawn("hen");
        Check(w.ReadPoses(poses) == 3 && poses[2].Agent == nowhere && double.IsNaN(poses[2].X));

        Check(w.FindPath("hen", (0.5, 0.5), (4.5, 0.5)) is { Points: [.., (4.5, 0.5)], Cost: 4 });
        w.SetTile(2, 0, "wall");
        Check(w.FindPath("hen", (0.5, 0.5), (4.5, 0.5)).Cost > 4);
        Check(w.Request("query", new Dictionary<string, Value> { ["expression"] = "count('hen')" })["value"].Number == 3);
    }

    static void Events(string yard)
    {
        using World w = NewWorld();
        w.Listen(EventTypes.Printed | EventTypes.Received | EventTypes.Emitted);
        w.Open(yard);
        w.Advance(2);
        w.Tell("first", "lay", 2);
        var e = new WorldEvent[4];
        Check(w.Poll(e.AsSpan(0, 1)) == 1 && e[0].Type == EventTypes.Printed && w.DetailOf(e[0]) == "the gate opens");
        Check(w.Poll(e) == 2 && e[0] is { Type: EventTypes.Received, Time: 2, Agent.Id: 1, From.Id: 0 });
        Check(w.TextOf(e[0].Name) == "lay" && w.DetailOf(e[0]) == "[2]");
        Check(e[1].Type == EventTypes.Emitted && Value.Parse(w.DetailOf(e[1]))[0]["total"].Number == 2);
        Check(w.Poll(e) == 0 && w.Poll(default) == 0);

        Name lay = e[0].Name;
        w.Load(w.Save());
        w.Tell("first", "lay", 2);
        Check(w.Poll(e) == 2 && e[0].Name == lay);
    }

    // Values must come back from the script as they went, and agree with .NET's own JSON.
    static void Values(string yard)
    {
        using World w = Opened(yard, hens: 1);
        foreach (string text in new[] { "", "\"\\/\b\f\n\r\t\0\u001f", "é 雪 🐔 \u2028 </script>", new string('x', 100_000) })
        {
            Check(w.Call("echo", text).Text == text);
            Check(JsonSerializer.Deserialize<string>(((Value)text).ToString()) == text);
            Check(Value.Parse(JsonSerializer.Serialize(text)).Text == text);
        }
        var random = new Random(1);
        for (int i = 0; i < 500; i++)
        {
            double number = BitConverter.Int64BitsToDouble(random.NextInt64()) * (i % 2 == 0 ? 1 : -1);
            Check(!double.IsFinite(number) || w.Call("echo", number).Number == number);
        }
        const string nested = """{"agent":{"agent":1},"list":[true,false,[],{"agent":1}],"n":-0.5}""";
        Value echoed = w.Call("echo", Value.Parse(nested));
        Check(echoed.ToString() == nested && echoed["list"][3].Agent.Id == 1 && echoed["none"].Form == Form.Nil);
        for (int length = 0; length < nested.Length; length++)
        {
            Throws<FormatException>(() => Value.Parse(nested[..length]));
        }
        Throws<InvalidCastException>(() => _ = echoed.Number);
    }

    static Source Yaml(string text) =>
        Source.FromFiles(new Dictionary<string, byte[]> { ["world.yaml"] = Encoding.UTF8.GetBytes(text) });

    static void FilesAndPatches()
    {
        using World w = NewWorld();
        w.Open(Yaml("world: {fields: {gold: 5, lead: 1}}"));
        byte[] save = w.Save();
        Source patch = Yaml("world: {fields: {gold: 0, tin: 7}}");
        Check(Fails(ErrorCode.BadSave, () => w.Load(save, patch)).Contains("lead"));
        Check(w.Load(save, patch, allowLoss: true).Any(change => change.Contains("lead")));
        Check(w.Get(Agent.World, "gold").Number == 5 && w.Get(Agent.World, "tin").Number == 7);
    }

    static void People(string village)
    {
        using World w = NewWorld();
        w.Open(village, parameters: new Dictionary<string, Value> { ["people"] = 40 });
        w.Advance(12 * 3600);
        var first = new AgentPose[1];
        w.ReadPoses(first, "villager");
        Check(w.Person((int)w.Get(first[0].Agent, "person").Number)["agent"].Agent == first[0].Agent);
        Check(w.Beliefs(first[0].Agent, "friendship")[0]["strength"].Form == Form.Number);
    }
}
