/// <summary>
/// Your bot. As it stands, it tries each move and takes the one that looks best. Print your own
/// notes with Console.Error.WriteLine.
/// </summary>
static class Bot
{
    /// <summary>Higher is better: the ball far to the east, and this player just behind it.</summary>
    static int Value(State state, int player)
    {
        if (state.Scorer >= 0)
            return state.Scorer == 0 ? 1000 : -1000;
        int restX = state.Ball.X + (state.Flight + state.Roll) * state.BallStep.X;
        Cell own = state.Teams[0][player];
        return 4 * restX - Math.Abs(own.X - (state.Ball.X - 1)) - Math.Abs(own.Y - state.Ball.Y);
    }

    static Move Choose(State state, double seconds)
    {
        State next = new(state.Rules);
        Move best = Move.Stay;
        int most = int.MinValue;
        foreach (Move move in Enum.GetValues<Move>())
        {
            next.CopyFrom(state);
            next.MakeMove(move);
            int worth = Value(next, state.Movers[0]);
            if (worth > most)
                (most, best) = (worth, move);
        }
        return best;
    }

    static void Main() => Protocol.Play(Choose);
}
