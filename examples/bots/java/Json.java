import java.util.HashMap;
import java.util.Map;

/** Enough JSON for the game's lines, which have no spaces and no escapes. */
final class Json {
    /** A list's items go by "0", "1" and so on. */
    private final Map<String, Json> members = new HashMap<>();
    private final int end;
    final String text;

    Json(String line) {
        this(line, 0);
    }

    private Json(String line, int start) {
        int at = start;
        char first = line.charAt(at);
        if (first == '{' || first == '[') {
            while ("]}".indexOf(line.charAt(at++)) < 0) {
                if ("]}".indexOf(line.charAt(at)) >= 0)
                    continue;
                int colon = first == '{' ? line.indexOf(':', at) : at - 1;
                Json value = new Json(line, colon + 1);
                members.put(first == '{' ? line.substring(at + 1, colon - 1)
                                         : String.valueOf(members.size()),
                            value);
                at = value.end;
            }
        } else {
            while (",]}".indexOf(line.charAt(at)) < 0)
                at++;
        }
        text = line.substring(start, at);
        end = at;
    }

    Json get(String key) {
        return members.get(key);
    }

    int whole(String key) {
        return Integer.parseInt(get(key).text);
    }
}
