import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** Builds a pool from a {@code pool} line, and changes it on a {@code set} line. */
final class Settings {
    /** The most workers that the pool's count can hold. */
    private static final int CAPACITY = (1 << 29) - 1;

    private final Factory factory;
    private final Departures departures;

    Settings(Factory factory, Departures departures) {
        this.factory = factory;
        this.departures = departures;
    }

    ThreadPoolExecutor build(Command line, Turns turns, Order order) {
        line.allow("core", "max", "queue", "keep-alive", "core-timeout", "policy", "spawn", "preset", "size");
        try {
            Shape shape = line.has("preset") ? preset(line) : spelledOut(line);
            ThreadPoolExecutor pool = new ThreadPoolExecutor(
                shape.core, shape.max, shape.keepAliveMillis, MILLISECONDS,
                new VirtualQueue(shape.queue, turns, order, departures), factory);
            change(pool, "policy", line.get("policy", "abort"));
            change(pool, "core-timeout", line.get("core-timeout", "off"));
            change(pool, "spawn", line.get("spawn", "ok"));
            return pool;
        } catch (IllegalArgumentException refused) {
            throw new Command.Mistake("the JDK refuses these settings");
        }
    }

    /** Says whether the pool accepted the change. */
    boolean set(ThreadPoolExecutor pool, Command line) {
        try {
            line.options().forEach((key, value) -> change(pool, key, value));
            return true;
        } catch (IllegalArgumentException refused) {
            return false;
        }
    }

    private void change(ThreadPoolExecutor pool, String key, String value) {
        switch (key) {
            case "core" -> pool.setCorePoolSize(size(value));
            case "max" -> pool.setMaximumPoolSize(size(value));
            case "keep-alive" -> pool.setKeepAliveTime(Command.millis(value), MILLISECONDS);
            case "core-timeout" -> pool.allowCoreThreadTimeOut(value.equals("on"));
            case "policy" -> pool.setRejectedExecutionHandler(new Policy(value, departures));
            case "spawn" -> factory.set(value);
            default -> throw new Command.Mistake("the driver does not know " + key + "=");
        }
    }

    private record Shape(int core, int max, long keepAliveMillis, int queue) {}

    private Shape spelledOut(Command line) {
        String queue = line.get("queue", "unbounded");
        int capacity = switch (queue) {
            case "unbounded" -> Integer.MAX_VALUE;
            case "handoff", "hand-off" -> VirtualQueue.HANDOFF;
            default -> (int) Command.number(queue, Integer.MAX_VALUE);
        };
        long keepAlive = Command.millis(line.get("keep-alive", "60s"));
        return new Shape(size(line.get("core")), size(line.get("max")), keepAlive, capacity);
    }

    /** {@code Executors} lets nobody choose the queue, so this measures its pool to build a twin. */
    private Shape preset(Command line) {
        ExecutorService made = switch (line.get("preset")) {
            case "fixed" -> Executors.newFixedThreadPool(size(line.get("size")));
            // The real single-thread executor is this one behind a wrapper with no getters.
            case "single" -> Executors.newFixedThreadPool(1);
            case "cached" -> Executors.newCachedThreadPool();
            default -> throw new Command.Mistake("unknown preset=" + line.get("preset"));
        };
        made.shutdown();
        ThreadPoolExecutor model = (ThreadPoolExecutor) made;
        boolean handoff = model.getQueue() instanceof SynchronousQueue;
        return new Shape(
            model.getCorePoolSize(), model.getMaximumPoolSize(), model.getKeepAliveTime(MILLISECONDS),
            handoff ? VirtualQueue.HANDOFF : model.getQueue().remainingCapacity());
    }

    /** Java keeps only the low 29 bits of a size; poolbook reads a larger one as the capacity. */
    private int size(String digits) {
        int size = (int) Command.number(digits, Integer.MAX_VALUE);
        return size > CAPACITY && departures.take(Departures.Name.D5) ? CAPACITY : size;
    }
}
