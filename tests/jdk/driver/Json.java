import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Map;

/** Writes the little JSON that a step needs, so that the driver runs on a bare JDK. */
final class Json {
    private Json() {}

    static String of(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                .map(entry -> of(entry.getKey()) + ":" + of(entry.getValue()))
                .collect(joining(",", "{", "}"));
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(Json::of).collect(joining(",", "[", "]"));
        }
        if (value instanceof Number || value instanceof Boolean) {
            return value.toString();
        }
        return value.toString().chars().mapToObj(Json::escape).collect(joining("", "\"", "\""));
    }

    private static String escape(int unit) {
        boolean plain = unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\';
        return plain ? Character.toString(unit) : String.format("\\u%04x", unit);
    }
}
