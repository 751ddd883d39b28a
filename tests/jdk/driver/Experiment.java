import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Predicate;

/** One scenario in progress: each command becomes a call on the JDK's own pool. */
final class Experiment {
    private final Departures departures;
    private final Turns turns;
    private final Settings settings;
    private final ThreadPoolExecutor pool;
    private final Tasks tasks;

    Experiment(Command first, Order order, Departures departures) {
        this.departures = departures;
        turns = new Turns(order);
        settings = new Settings(new Factory(turns, departures), departures);
        pool = settings.build(first, turns, order);
        tasks = new Tasks(pool, turns, departures);
    }

    /** Plays one command until the pool is at rest. Returns false where the pool declined it. */
    boolean play(Command command) {
        boolean ok = switch (command.verb()) {
            case "execute", "submit" -> each(command, name -> tasks.execute(name, command));
            case "finish" -> each(command, name -> tasks.end(name, Task.Status.DONE));
            case "panic" -> each(command, name -> tasks.end(name, Task.Status.PANICKED));
            case "cancel" -> each(command, tasks::cancel);
            case "remove" -> each(command, tasks::remove);
            case "set" -> settings.set(pool, command);
            case "prestart" -> command.names().isEmpty()
                ? pool.prestartCoreThread()
                : pool.prestartAllCoreThreads() > 0;
            case "advance" -> always(() -> turns.advance(Command.millis(String.join("", command.names()))));
            case "purge" -> always(pool::purge);
            case "shutdown" -> always(pool::shutdown);
            case "shutdown-now" -> always(tasks::shutdownNow);
            default -> throw new Command.Mistake("the driver does not know " + command.verb());
        };
        turns.settle();
        return ok;
    }

    /** The pool as it stands after a command, with what changed since the last call. */
    Map<String, Object> step(boolean ok) {
        Map<String, Object> step = new LinkedHashMap<>();
        step.put("ok", ok);
        step.put("state", state());
        step.put("workers", pool.getPoolSize());
        step.put("active", pool.getActiveCount());
        step.put("largest", pool.getLargestPoolSize());
        step.put("queued", pool.getQueue().size());
        step.put("completed", pool.getCompletedTaskCount());
        step.put("changed", tasks.drainChanges());
        step.put("departures", departures.drain());
        return step;
    }

    /** Ends every thread, so that one JVM can play any number of scenarios. */
    void tearDown() {
        tasks.shutdownNow();
        tasks.endAll();
        turns.settle();
    }

    private boolean each(Command command, Predicate<String> action) {
        boolean ok = true;
        for (String name : command.names()) {
            ok &= action.test(name);
            turns.settle();
        }
        return ok;
    }

    private static boolean always(Runnable action) {
        action.run();
        return true;
    }

    /** A pool at rest is never TIDYING. */
    private String state() {
        if (pool.isTerminated()) {
            return "TERMINATED";
        }
        return tasks.stopped() ? "STOP" : pool.isShutdown() ? "SHUTDOWN" : "RUNNING";
    }
}
