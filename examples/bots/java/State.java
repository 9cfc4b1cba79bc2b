/** The pitch between two turns, with the rules for looking ahead. Side 0 is you. */
final class State {
    final Rules rules;
    int ballX, ballY, ballDx, ballDy;
    /** The cells that the ball has yet to go in the air, and then on the ground. */
    int flight, roll;
    /** By side, and then by player. Each side's goalie comes last. */
    final int[][] x, y;
    /** Who is next in each team. */
    final int[] movers = new int[2];
    /** Whose turn it is. */
    int side;
    /** A side, or -1. After a goal all get new places at random, so look no further. */
    int scorer = -1;

    /** An empty one, to copy others into. */
    State(Rules rules) {
        this.rules = rules;
        x = new int[2][rules.players + 1];
        y = new int[2][rules.players + 1];
    }

    State(Rules rules, Json seen) {
        this(rules);
        Json ball = seen.get("ball");
        ballX = ball.whole("x");
        ballY = ball.whole("y");
        ballDx = ball.whole("dx");
        ballDy = ball.whole("dy");
        flight = ball.whole("flight");
        roll = ball.whole("roll");
        side = Boolean.parseBoolean(seen.get("our_turn").text) ? 0 : 1;
        for (int s = 0; s < 2; s++) {
            movers[s] = seen.whole(s == 0 ? "mover" : "opponent_mover");
            for (int i = 0; i <= rules.players; i++) {
                Json place = i < rules.players
                                 ? seen.get(s == 0 ? "team" : "opponents").get(String.valueOf(i))
                                 : seen.get(s == 0 ? "goalie" : "opponent_goalie");
                x[s][i] = place.whole("x");
                y[s][i] = place.whole("y");
            }
        }
    }

    /** Allocates nothing, so a search can keep one state for each depth. */
    void copyFrom(State other) {
        ballX = other.ballX;
        ballY = other.ballY;
        ballDx = other.ballDx;
        ballDy = other.ballDy;
        flight = other.flight;
        roll = other.roll;
        side = other.side;
        scorer = other.scorer;
        for (int s = 0; s < 2; s++) {
            movers[s] = other.movers[s];
            System.arraycopy(other.x[s], 0, x[s], 0, x[s].length);
            System.arraycopy(other.y[s], 0, y[s], 0, y[s].length);
        }
    }

    boolean isTaken(int column, int row) {
        for (int s = 0; s < 2; s++)
            for (int i = 0; i <= rules.players; i++)
                if (x[s][i] == column && y[s][i] == row)
                    return true;
        return false;
    }

    /** A move that is not allowed counts as staying. */
    boolean allows(Move move) {
        if (move == Move.STAY || move == Move.KICK)
            return move == Move.STAY || canKick(movers[side]);
        int column = x[side][movers[side]] + move.dx, row = y[side][movers[side]] + move.dy;
        return column >= 0 && column < rules.width && row >= 0 && row < rules.height &&
            !isTaken(column, row) && (flight > 0 || column != ballX || row != ballY);
    }

    /** Takes the state one turn on. */
    void makeMove(Move move) {
        int mover = movers[side];
        if (allows(move)) {
            x[side][mover] += move.dx;
            y[side][mover] += move.dy;
            if (move == Move.KICK)
                kick(mover, rules.flight);
        }
        movers[side] = (mover + 1) % rules.players;
        if (movers[side] == 0)
            keepGoal(rules.players);
        if (flight + roll > 0)
            moveBall();
        side = 1 - side;
    }

    private boolean canKick(int player) {
        return flight == 0 && Math.abs(ballX - x[side][player]) <= 1 &&
            Math.abs(ballY - y[side][player]) <= 1;
    }

    private void kick(int player, int cells) {
        ballDx = ballX - x[side][player];
        ballDy = ballY - y[side][player];
        flight = cells;
        roll = rules.roll;
    }

    private void keepGoal(int goalie) {
        int nearer = y[side][goalie] + Integer.signum(rules.goalRow(ballY) - y[side][goalie]);
        if (canKick(goalie))
            kick(goalie, rules.goalieFlight);
        else if (!isTaken(x[side][goalie], nearer))
            y[side][goalie] = nearer;
    }

    private void moveBall() {
        int column = ballX + ballDx, row = ballY + ballDy;
        if (flight > 0 || !isTaken(column, row)) {
            boolean atEnd = column == 0 || column == rules.width - 1;
            if (atEnd && row == rules.goalRow(row)) {
                scorer = column == 0 ? 1 : 0;
                return;
            }
            if (atEnd)
                ballDx = -ballDx;
            if (row == 0 || row == rules.height - 1)
                ballDy = -ballDy;
        }
        boolean blocked = isTaken(ballX + ballDx, ballY + ballDy);
        if (flight > 0 || !blocked) {
            ballX += ballDx;
            ballY += ballDy;
        }
        if (flight == 0)
            roll = blocked ? 0 : roll - 1;
        else if (flight > 1 || !blocked)
            flight--;
        if (flight + roll == 0)
            ballDx = ballDy = 0;
    }
}
