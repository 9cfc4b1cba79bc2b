final class Rules {
    final int width, height, goal, players, flight, goalieFlight, roll;

    Rules(Json rules) {
        width = rules.whole("width");
        height = rules.whole("height");
        goal = rules.whole("goal");
        players = rules.whole("players");
        flight = rules.whole("flight");
        goalieFlight = rules.whole("goalie_flight");
        roll = rules.whole("roll");
    }

    /** The nearest of the goals' rows. */
    int goalRow(int y) {
        int top = (height - goal) / 2;
        return Math.min(Math.max(y, top), top + goal - 1);
    }
}
