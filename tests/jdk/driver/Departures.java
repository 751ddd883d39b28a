import java.util.EnumSet;
import java.util.Set;

/**
 * The places where poolbook differs from Java on purpose, as far as a scenario can see them.
 *
 * <p>They are off unless asked for. Switched on, the driver does for the JDK's pool what poolbook
 * would have done at that one point, and says so. The rest of the run is still the JDK's, so a
 * departure early in a scenario cannot hide a bug later in it.
 */
final class Departures {
    enum Name { D1, D2, D3, D5, D11 }

    private final boolean on;
    private final Set<Name> taken = EnumSet.noneOf(Name.class);

    Departures(boolean on) {
        this.on = on;
    }

    /** Called where the two pools part ways. Says whether to go poolbook's way. */
    boolean take(Name departure) {
        if (on) {
            taken.add(departure);
        }
        return on;
    }

    /** The departures taken since the last call. */
    Set<Name> drain() {
        Set<Name> recent = EnumSet.copyOf(taken);
        taken.clear();
        return recent;
    }
}
