import java.io.IOException;

/**
 * Your bot. As it stands, it tries each move and takes the one that looks best. Print your own
 * notes with System.err.println.
 */
final class Bot {
    /** Higher is better: the ball far to the east, and this player just behind it. */
    static int value(State state, int player) {
        if (state.scorer >= 0)
            return state.scorer == 0 ? 1000 : -1000;
        int restX = state.ballX + (state.flight + state.roll) * state.ballDx;
        return 4 * restX - Math.abs(state.x[0][player] - (state.ballX - 1)) -
            Math.abs(state.y[0][player] - state.ballY);
    }

    static Move choose(State state, double seconds) {
        State next = new State(state.rules);
        Move best = Move.STAY;
        int most = Integer.MIN_VALUE;
        for (Move move : Move.ALL) {
            next.copyFrom(state);
            next.makeMove(move);
            int worth = value(next, state.movers[0]);
            if (worth > most) {
                most = worth;
                best = move;
            }
        }
        return best;
    }

    public static void main(String[] arguments) throws IOException {
        Protocol.play(Bot::choose);
    }
}
