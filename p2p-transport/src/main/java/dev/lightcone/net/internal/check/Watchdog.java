package dev.lightcone.net.internal.check;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** Interrupts the thread that made it, unless closed in time, so that a call that waits for ever fails the check. */
final class Watchdog implements AutoCloseable {
    private final Thread watched = Thread.currentThread();
    private final CountDownLatch closed = new CountDownLatch(1);
    private boolean hasFired;

    Watchdog(Duration limit) {
        Thread thread = new Thread(() -> watch(limit), "lightcone-check");
        thread.setDaemon(true);
        thread.start();
    }

    synchronized boolean hasFired() {
        return hasFired;
    }

    @Override
    public synchronized void close() {
        closed.countDown();
        if (hasFired) {
            Thread.interrupted();
        }
    }

    private void watch(Duration limit) {
        try {
            if (!closed.await(limit.toNanos(), NANOSECONDS)) {
                fire();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void fire() {
        if (closed.getCount() > 0) {
            hasFired = true;
            watched.interrupt();
        }
    }
}
