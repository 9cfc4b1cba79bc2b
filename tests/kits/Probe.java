import java.util.Scanner;

/** Prints what the Java kit makes of each state and move. See tests/lab/programs/test_kits.py. */
final class Probe {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        Rules rules = new Rules(new Json(input.nextLine()).get("rules"));
        State s = new State(rules);
        StringBuilder out = new StringBuilder();
        while (input.hasNextLine()) {
            Json line = new Json(input.nextLine());
            s.copyFrom(new State(rules, line.get("observation")));
            s.makeMove(Move.ALL[line.whole("move")]);
            int[] numbers = {s.scorer, s.ballX, s.ballY, s.ballDx,    s.ballDy,
                             s.flight, s.roll,  s.side,  s.movers[0], s.movers[1]};
            for (int number : numbers)
                out.append(number).append(' ');
            for (int side = 0; side < 2; side++)
                for (int i = 0; i <= rules.players; i++)
                    out.append(s.x[side][i]).append(' ').append(s.y[side][i]).append(' ');
            out.append('\n');
        }
        System.out.print(out);
    }
}
