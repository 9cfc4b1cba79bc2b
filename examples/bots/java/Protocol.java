import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Locale;

/** The lines that a bot reads and prints. */
final class Protocol {
    interface Chooser {
        /** Given the state, and the seconds that a turn may take. */
        Move choose(State state, double seconds);
    }

    /** Plays a match. */
    static void play(Chooser chooser) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        Json start = new Json(input.readLine());
        Rules rules = new Rules(start.get("rules"));
        double seconds = Double.parseDouble(start.get("limits").get("turn").text);
        answer("{}");
        for (String line; (line = input.readLine()) != null;) {
            Move move =
                chooser.choose(new State(rules, new Json(line).get("observation")), seconds);
            answer("{\"move\":\"" + move.name().toLowerCase(Locale.ROOT) + "\"}");
        }
    }

    private static void answer(String line) {
        System.out.println(line);
        System.out.flush();
    }
}
