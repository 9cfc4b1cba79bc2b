using System.Text.Json;

/// <summary>Prints what the C# kit makes of each state and move. See tests/lab/programs/test_kits.py.</summary>
static class Probe
{
    static void Main()
    {
        Rules rules = Rules.Of(Protocol.Parse(Console.ReadLine()!).GetProperty("rules"));
        State s = new(rules);
        while (Console.ReadLine() is string text)
        {
            JsonElement line = Protocol.Parse(text);
            s.CopyFrom(new State(rules, line.GetProperty("observation")));
            s.MakeMove((Move)line.Whole("move"));
            int[] numbers = [s.Scorer, s.Ball.X, s.Ball.Y, s.BallStep.X, s.BallStep.Y, s.Flight, s.Roll, s.Side, .. s.Movers];
            IEnumerable<int> places = s.Teams.SelectMany(team => team).SelectMany(cell => new[] { cell.X, cell.Y });
            Console.WriteLine(string.Join(' ', numbers.Concat(places)));
        }
    }
}
