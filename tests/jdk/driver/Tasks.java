import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;

/** A scenario's tasks and the commands that name them. Each returns false where the pool declined. */
final class Tasks {
    private final ThreadPoolExecutor pool;
    private final Turns turns;
    private final Departures departures;
    private final Map<String, Task> byName = new HashMap<>();
    private final Map<Runnable, Task> byRunnable = new HashMap<>();
    private final Map<String, Task.Status> changes = new LinkedHashMap<>();
    private boolean stopped;

    Tasks(ThreadPoolExecutor pool, Turns turns, Departures departures) {
        this.pool = pool;
        this.turns = turns;
        this.departures = departures;
    }

    boolean execute(String name, Command command) {
        command.allow("takes", "on-interrupt", "calls");
        Task task = new Task(command, pool, turns, status -> changes.put(name, status));
        if (byName.putIfAbsent(name, task) != null) {
            throw new Command.Mistake(name + " is used twice");
        }
        byRunnable.put(task.inPool(), task);
        Task oldest = byRunnable.get(pool.getQueue().peek());
        offer(task);
        turns.settle();
        noticeIfDropped(task);
        if (oldest != null) {
            noticeIfDropped(oldest);
        }
        return true;
    }

    private void offer(Task task) {
        task.become(Task.Status.QUEUED);
        try {
            pool.execute(task.inPool());
            boolean stranded = pool.getPoolSize() == 0 && pool.getQueue().contains(task.inPool());
            if (stranded && departures.take(Departures.Name.D2)) {
                pool.remove(task.inPool());
                task.become(Task.Status.REJECTED);
            }
        } catch (RejectedExecutionException rejected) {
            task.become(Task.Status.REJECTED);
        } catch (Policy.EndlessRecursion overflow) {
            task.become(Task.Status.STACK_OVERFLOW);
        }
    }

    /** A policy tells nobody what it drops: the task has not started, and is not in the queue. */
    private void noticeIfDropped(Task task) {
        if (task.status() == Task.Status.QUEUED && !pool.getQueue().contains(task.inPool())) {
            task.become(Task.Status.DISCARDED);
        }
    }

    boolean end(String name, Task.Status how) {
        Task task = named(name);
        if (task.status() != Task.Status.RUNNING) {
            throw new Command.Mistake(name + " is " + task.status() + ", not running");
        }
        task.end(how);
        return true;
    }

    void endAll() {
        byName.values().forEach(task -> task.end(Task.Status.DONE));
    }

    boolean cancel(String name) {
        Task task = named(name);
        if (task.future == null) {
            throw new Command.Mistake(name + " has no future");
        }
        // Java leaves a dropped task's future pending for ever, so it can still be cancelled.
        if (task.status() == Task.Status.DISCARDED && departures.take(Departures.Name.D1)) {
            return false;
        }
        boolean cancelled = task.future.cancel(true);
        if (cancelled && task.status() != Task.Status.RUNNING) {
            task.become(Task.Status.CANCELLED);
        }
        return cancelled;
    }

    boolean remove(String name) {
        Task task = named(name);
        boolean removed = pool.remove(task.inPool());
        if (removed) {
            task.become(Task.Status.REMOVED);
        }
        return removed;
    }

    void shutdownNow() {
        stopped = true;
        pool.shutdownNow().forEach(unrun -> byRunnable.get(unrun).become(Task.Status.RETURNED));
    }

    /** The pool has no getter that tells STOP from SHUTDOWN. */
    boolean stopped() {
        return stopped;
    }

    /** The tasks whose status has changed since the last call. No status is ever taken twice. */
    Map<String, Task.Status> drainChanges() {
        Map<String, Task.Status> recent = new LinkedHashMap<>(changes);
        changes.clear();
        return recent;
    }

    private Task named(String name) {
        Task task = byName.get(name);
        if (task == null) {
            throw new Command.Mistake("no task is called " + name);
        }
        return task;
    }
}
