import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/** A scenario's task: it runs until a command, its own time or an interrupt ends it. */
final class Task implements Runnable {
    enum Status {
        QUEUED, RUNNING, DONE, PANICKED, INTERRUPTED, REJECTED, DISCARDED, CALLER_RAN, RETURNED,
        REMOVED, CANCELLED,
        /** Java's alone: {@code execute} kept calling itself. */
        STACK_OVERFLOW;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** What {@code panic} makes a task throw. */
    static final class Panic extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** Null unless the task came by {@code submit}. */
    final FutureTask<Void> future;

    private final long takesMillis;
    private final boolean ignoresInterrupts;
    private final Runnable firstAct;
    private final Turns turns;
    private final Consumer<Status> onChange;
    private Status status;
    /** How a command has told the task to end, or null. */
    private Status ending;

    Task(Command command, ExecutorService pool, Turns turns, Consumer<Status> onChange) {
        this.future = command.verb().equals("submit") ? new FutureTask<>(this, null) : null;
        this.takesMillis = command.has("takes") ? Command.millis(command.get("takes")) : Turns.FOREVER;
        this.ignoresInterrupts = command.get("on-interrupt", "").equals("ignore");
        this.firstAct = command.has("calls") ? pool::shutdown : () -> {};
        this.turns = turns;
        this.onChange = onChange;
    }

    /** The object that the pool holds for this task. */
    Runnable inPool() {
        return future == null ? this : future;
    }

    Status status() {
        return status;
    }

    void become(Status next) {
        if (status != Status.CANCELLED) {
            status = next;
            onChange.accept(next);
        }
    }

    void end(Status how) {
        ending = how;
    }

    @Override
    public void run() {
        if (!Turns.onWorker()) {
            become(Status.CALLER_RAN);
            return;
        }
        become(Status.RUNNING);
        firstAct.run();
        become(awaitEnd(turns.after(takesMillis)));
        if (status == Status.PANICKED) {
            throw new Panic();
        }
    }

    private Status awaitEnd(long deadline) {
        while (true) {
            try {
                turns.await(() -> ending != null, deadline);
                return ending == null ? Status.DONE : ending;
            } catch (InterruptedException interrupt) {
                if (!ignoresInterrupts) {
                    return Status.INTERRUPTED;
                }
            }
        }
    }
}
