using System.Text.Json;

/// <summary>The same for both sides. You attack to the east.</summary>
enum Move { Stay, Kick, E, SE, S, SW, W, NW, N, NE }

/// <summary>A place, or a step. X grows to the east, and Y to the south.</summary>
readonly record struct Cell(int X, int Y)
{
    static readonly Cell[] Steps =
        [new(0, 0), new(0, 0), new(1, 0), new(1, 1), new(0, 1), new(-1, 1), new(-1, 0), new(-1, -1), new(0, -1), new(1, -1)];

    public static Cell StepOf(Move move) => Steps[(int)move];

    public static Cell Of(JsonElement place) => new(place.Whole("x"), place.Whole("y"));

    public static Cell operator +(Cell a, Cell b) => new(a.X + b.X, a.Y + b.Y);

    public static Cell operator -(Cell a, Cell b) => new(a.X - b.X, a.Y - b.Y);
}

sealed record Rules(int Width, int Height, int Goal, int Players, int Flight, int GoalieFlight, int Roll)
{
    public static Rules Of(JsonElement rules) => new(rules.Whole("width"), rules.Whole("height"), rules.Whole("goal"),
        rules.Whole("players"), rules.Whole("flight"), rules.Whole("goalie_flight"), rules.Whole("roll"));

    /// <summary>The nearest of the goals' rows.</summary>
    public int GoalRow(int y)
    {
        int top = (Height - Goal) / 2;
        return Math.Clamp(y, top, top + Goal - 1);
    }
}
