using System.Text.Json;

/// <summary>The pitch between two turns, with the rules for looking ahead. Side 0 is you.</summary>
sealed class State
{
    public readonly Rules Rules;
    public Cell Ball, BallStep;
    /// <summary>The cells that the ball has yet to go in the air, and then on the ground.</summary>
    public int Flight, Roll;
    /// <summary>By side, and then by player. Each side's goalie comes last.</summary>
    public readonly Cell[][] Teams;
    /// <summary>Who is next in each team.</summary>
    public readonly int[] Movers = new int[2];
    /// <summary>Whose turn it is.</summary>
    public int Side;
    /// <summary>A side, or -1. After a goal all get new places at random, so look no further.</summary>
    public int Scorer = -1;

    /// <summary>An empty one, to copy others into.</summary>
    public State(Rules rules)
    {
        Rules = rules;
        Teams = [new Cell[rules.Players + 1], new Cell[rules.Players + 1]];
    }

    public State(Rules rules, JsonElement seen) : this(rules)
    {
        JsonElement ball = seen.GetProperty("ball");
        (Ball, BallStep) = (Cell.Of(ball), new Cell(ball.Whole("dx"), ball.Whole("dy")));
        (Flight, Roll) = (ball.Whole("flight"), ball.Whole("roll"));
        Side = seen.GetProperty("our_turn").GetBoolean() ? 0 : 1;
        for (int side = 0; side < 2; side++)
        {
            Movers[side] = seen.Whole(side == 0 ? "mover" : "opponent_mover");
            for (int i = 0; i < rules.Players; i++)
                Teams[side][i] = Cell.Of(seen.GetProperty(side == 0 ? "team" : "opponents")[i]);
            Teams[side][rules.Players] = Cell.Of(seen.GetProperty(side == 0 ? "goalie" : "opponent_goalie"));
        }
    }

    /// <summary>Allocates nothing, so a search can keep one state for each depth.</summary>
    public void CopyFrom(State other)
    {
        (Ball, BallStep, Flight, Roll, Side, Scorer) = (other.Ball, other.BallStep, other.Flight, other.Roll, other.Side, other.Scorer);
        other.Movers.CopyTo(Movers, 0);
        for (int side = 0; side < 2; side++)
            other.Teams[side].CopyTo(Teams[side], 0);
    }

    public bool IsTaken(Cell cell)
    {
        foreach (Cell[] team in Teams)
            foreach (Cell player in team)
                if (player == cell)
                    return true;
        return false;
    }

    /// <summary>A move that is not allowed counts as staying.</summary>
    public bool Allows(Move move)
    {
        if (move is Move.Stay or Move.Kick)
            return move == Move.Stay || CanKick(Movers[Side]);
        Cell to = Teams[Side][Movers[Side]] + Cell.StepOf(move);
        return to.X >= 0 && to.X < Rules.Width && to.Y >= 0 && to.Y < Rules.Height && !IsTaken(to) && (Flight > 0 || to != Ball);
    }

    /// <summary>Takes the state one turn on.</summary>
    public void MakeMove(Move move)
    {
        int mover = Movers[Side];
        if (Allows(move))
        {
            Teams[Side][mover] += Cell.StepOf(move);
            if (move == Move.Kick)
                Kick(mover, Rules.Flight);
        }
        Movers[Side] = (mover + 1) % Rules.Players;
        if (Movers[Side] == 0)
            KeepGoal(Rules.Players);
        if (Flight + Roll > 0)
            MoveBall();
        Side = 1 - Side;
    }

    bool CanKick(int player)
    {
        Cell gap = Ball - Teams[Side][player];
        return Flight == 0 && Math.Abs(gap.X) <= 1 && Math.Abs(gap.Y) <= 1;
    }

    void Kick(int player, int cells) => (BallStep, Flight, Roll) = (Ball - Teams[Side][player], cells, Rules.Roll);

    void KeepGoal(int goalie)
    {
        Cell at = Teams[Side][goalie], nearer = at with { Y = at.Y + Math.Sign(Rules.GoalRow(Ball.Y) - at.Y) };
        if (CanKick(goalie))
            Kick(goalie, Rules.GoalieFlight);
        else if (!IsTaken(nearer))
            Teams[Side][goalie] = nearer;
    }

    void MoveBall()
    {
        Cell next = Ball + BallStep;
        if (Flight > 0 || !IsTaken(next))
        {
            bool atEnd = next.X == 0 || next.X == Rules.Width - 1, atSide = next.Y == 0 || next.Y == Rules.Height - 1;
            if (atEnd && next.Y == Rules.GoalRow(next.Y))
            {
                Scorer = next.X == 0 ? 1 : 0;
                return;
            }
            BallStep = new Cell(atEnd ? -BallStep.X : BallStep.X, atSide ? -BallStep.Y : BallStep.Y);
        }
        bool blocked = IsTaken(Ball + BallStep);
        if (Flight > 0 || !blocked)
            Ball += BallStep;
        if (Flight == 0)
            Roll = blocked ? 0 : Roll - 1;
        else if (Flight > 1 || !blocked)
            Flight--;
        if (Flight + Roll == 0)
            BallStep = default;
    }
}
