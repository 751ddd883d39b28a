import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * The JDK's queue, with its waiting done in virtual time. A pool's workers read no clock: they only
 * ask their queue to wait, so this is all that it takes to control their time-outs.
 */
@SuppressWarnings("serial") // Never serialised.
final class VirtualQueue extends LinkedBlockingQueue<Runnable> {
    /** The capacity that stands for a {@code SynchronousQueue}. */
    static final int HANDOFF = 0;

    private static final class Waiter {
        boolean woken;
    }

    private final boolean handoff;
    private final Turns turns;
    private final Order order;
    private final Departures departures;
    private final List<Waiter> idle = new ArrayList<>();

    VirtualQueue(int capacity, Turns turns, Order order, Departures departures) {
        // A handed-off task passes through one slot, which is empty again before the next command.
        super(Math.max(capacity, 1));
        this.handoff = capacity == HANDOFF;
        this.turns = turns;
        this.order = order;
        this.departures = departures;
    }

    @Override
    public boolean offer(Runnable task) {
        if (handoff && idle.isEmpty() || !super.offer(task)) {
            return false;
        }
        if (!idle.isEmpty()) {
            order.toWake(idle).woken = true;
        }
        return true;
    }

    // ANCHOR: waits
    @Override
    public Runnable take() throws InterruptedException {
        return takeBy(Turns.FOREVER);
    }

    @Override
    public Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        return takeBy(turns.after(millis(timeout, unit)));
    }
    // ANCHOR_END: waits

    /** Java cuts a longer keep-alive down to 292 years, where poolbook's never runs out. */
    private long millis(long timeout, TimeUnit unit) {
        boolean endless = timeout == Long.MAX_VALUE && departures.take(Departures.Name.D8);
        return endless ? Turns.FOREVER : unit.toMillis(timeout);
    }

    boolean isHandoff() {
        return handoff;
    }

    private Runnable takeBy(long deadline) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (isEmpty()) {
            Waiter me = new Waiter();
            // A SynchronousQueue serves its newest waiter, and the other queues their oldest.
            idle.add(handoff ? 0 : idle.size(), me);
            try {
                turns.await(() -> me.woken, deadline);
            } finally {
                idle.remove(me);
            }
        }
        return poll();
    }
}
