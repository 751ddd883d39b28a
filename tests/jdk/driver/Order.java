import java.util.List;
import java.util.SplittableRandom;

/**
 * Makes the two choices that a pool leaves to chance. The same number always chooses the same way,
 * and 0 chooses as poolbook's simulator does.
 */
final class Order {
    private enum Pick { FIRST, LAST, ANY }

    private final Pick waking;
    private final Pick moving;
    private final SplittableRandom random;

    /** Orders 0 to 3 are every pairing of first and last. Later ones choose at random. */
    Order(int number) {
        waking = number < 4 ? Pick.values()[number % 2] : Pick.ANY;
        moving = number < 4 ? Pick.values()[number / 2] : Pick.ANY;
        random = new SplittableRandom(number);
    }

    /** Which idle worker a new task wakes, of those in line for it. */
    <T> T toWake(List<T> idle) {
        return pick(waking, idle);
    }

    /** Which worker goes first, of several that can move at the same instant, oldest first. */
    <T> T toMove(List<T> ready) {
        return pick(moving, ready);
    }

    private <T> T pick(Pick pick, List<T> among) {
        return among.get(switch (pick) {
            case FIRST -> 0;
            case LAST -> among.size() - 1;
            case ANY -> random.nextInt(among.size());
        });
    }
}
