using System.Globalization;

static class Play
{
    public static void Follow(string scenario, string play)
    {
        World world = NewWorld();
        world.Open(scenario);
        foreach (string[] words in File.ReadLines(play).Select(line => line.Split(' ', 4)))
        {
            switch (words[0])
            {
                case "advance":
                    for (int i = int.Parse(words[1], CultureInfo.InvariantCulture); i > 0; i--)
                    {
                        world.Advance(double.Parse(words[2], CultureInfo.InvariantCulture));
                    }
                    break;
                case "message":
                    world.Tell(words[1], words[2], Value.Parse(words[3]).Items.ToArray());
                    break;
                case "edit":
                    world.Edit(words[1], words[2], Value.Parse(words[3]).Items.ToArray());
                    break;
                case "reload":
                    byte[] save = world.Save();
                    world.Dispose();
                    world = NewWorld();
                    world.Load(save);
                    break;
            }
        }
        Console.WriteLine(world.Digest());
        world.Dispose();
    }
}
