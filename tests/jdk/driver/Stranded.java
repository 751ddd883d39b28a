import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * A race that strands a task in the JDK's pool, on real threads and with the JDK's own queue.
 *
 * <p>The thread factory is called between {@code addWorker}'s CAS and its lock. This one refuses
 * nothing. It is only slow, which holds that gap open for another thread.
 */
public final class Stranded {
    private Stranded() {}

    public static void main(String[] unused) throws InterruptedException {
        // ANCHOR: race
        var pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
        var bRan = new CompletableFuture<Void>();
        Runnable meanwhile = () -> {
            pool.execute(() -> bRan.complete(null));
            System.out.println("B is accepted");
            pool.shutdown();
        };
        pool.setThreadFactory(worker -> {
            if (!pool.isShutdown()) {
                CompletableFuture.runAsync(meanwhile).join();
            }
            return new Thread(worker);
        });
        try {
            pool.execute(() -> {});
        } catch (RejectedExecutionException rejected) {
            System.out.println("A is rejected");
        }
        // ANCHOR_END: race

        // With no thread ever started and no call in progress, no wait could change the answer.
        if (pool.getLargestPoolSize() > 0) {
            pool.awaitTermination(1, TimeUnit.DAYS);
        }
        System.out.printf(
            "threads started: %d, B ran: %b, queued: %d, terminated: %b%n",
            pool.getLargestPoolSize(), bRan.isDone(), pool.getQueue().size(), pool.isTerminated());
    }
}
