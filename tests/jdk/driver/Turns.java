import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/**
 * Lets the pool's threads move one at a time, and keeps the virtual clock.
 *
 * <p>A worker's turn lasts until it waits or ends. The pool is at rest when no worker has a reason
 * to move, so nothing here sleeps or polls, and a busy machine changes no answer. Only the thread
 * whose turn it is touches the driver's state; the semaphores publish its writes to the next.
 */
final class Turns {
    /** A wait with no time limit. */
    static final long FOREVER = Long.MAX_VALUE;

    private final Order order;
    /** Those that have not ended, oldest first. */
    private final List<Worker> workers = new ArrayList<>();
    private final Semaphore driversTurn = new Semaphore(0);
    private long nowMillis;
    /** What a worker died of, if it was not a scenario's {@code panic}. */
    private Throwable crash;

    Turns(Order order) {
        this.order = order;
    }

    /** A thread for the pool, which starts it. It runs nothing before its first turn. */
    Thread newThread(Runnable body) {
        Worker worker = new Worker(body);
        workers.add(worker);
        return worker;
    }

    static boolean onWorker() {
        return Thread.currentThread() instanceof Worker;
    }

    /** The instant that lies {@code millis} ahead. */
    long after(long millis) {
        return millis >= FOREVER - nowMillis ? FOREVER : nowMillis + millis;
    }

    private boolean hasCome(long deadline) {
        return deadline != FOREVER && deadline <= nowMillis;
    }

    /** Ends this worker's turn until {@code event} happens, the deadline comes or it is interrupted. */
    void await(BooleanSupplier event, long deadline) throws InterruptedException {
        Worker me = (Worker) Thread.currentThread();
        if (!me.isInterrupted() && !hasCome(deadline)) {
            me.interruptSent = false;
            me.event = event;
            me.deadline = deadline;
            driversTurn.release();
            me.turn.acquireUninterruptibly();
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    // ANCHOR: settle
    /** Gives out turns until every worker is blocked or gone. */
    void settle() {
        while (true) {
            List<Worker> ready = workers.stream().filter(Worker::canMove).toList();
            if (ready.isEmpty()) {
                return;
            }
            Worker next = order.toMove(ready);
            next.turn.release();
            driversTurn.acquireUninterruptibly();
            if (crash != null) {
                throw new IllegalStateException("a worker crashed", crash);
            }
        }
    }
    // ANCHOR_END: settle

    /** Moves the clock, stopping at each deadline on the way to let the pool come to rest. */
    void advance(long millis) {
        long end = after(millis);
        while (nowMillis < end) {
            nowMillis = workers.stream().mapToLong(worker -> worker.deadline).reduce(end, Math::min);
            settle();
        }
    }

    private final class Worker extends Thread {
        private final Runnable body;
        private final Semaphore turn = new Semaphore(0);
        private BooleanSupplier event = () -> getState() != State.NEW;
        private long deadline = FOREVER;
        /** Java clears the real flag while the thread waits for its turn, and restores it after. */
        private boolean interruptSent;

        Worker(Runnable body) {
            this.body = body;
            setDaemon(true);
        }

        boolean canMove() {
            return interruptSent || hasCome(deadline) || event.getAsBoolean();
        }

        @Override
        public void interrupt() {
            interruptSent = true;
            super.interrupt();
        }

        @Override
        public void run() {
            turn.acquireUninterruptibly();
            try {
                body.run();
            } catch (Task.Panic expected) {
                // The pool has dealt with it on the way here.
            } catch (RuntimeException | Error unexpected) {
                crash = unexpected;
            } finally {
                workers.remove(this);
                driversTurn.release();
            }
        }
    }
}
