using System.Text.Json;

/// <summary>The lines that a bot reads and prints.</summary>
static class Protocol
{
    /// <summary>Plays a match. <paramref name="choose"/> is given the state, and the seconds that a turn may take.</summary>
    public static void Play(Func<State, double, Move> choose)
    {
        JsonElement start = Parse(Console.ReadLine()!);
        Rules rules = Rules.Of(start.GetProperty("rules"));
        double seconds = start.GetProperty("limits").GetProperty("turn").GetDouble();
        Console.WriteLine("{}");
        while (Console.ReadLine() is string line)
        {
            Move move = choose(new State(rules, Parse(line).GetProperty("observation")), seconds);
            Console.WriteLine($"{{\"move\":\"{move.ToString().ToLowerInvariant()}\"}}");
        }
    }

    public static JsonElement Parse(string line)
    {
        using JsonDocument document = JsonDocument.Parse(line);
        return document.RootElement.Clone();
    }

    public static int Whole(this JsonElement parent, string key) => parent.GetProperty(key).GetInt32();
}
