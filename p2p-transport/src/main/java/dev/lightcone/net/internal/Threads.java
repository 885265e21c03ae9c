package dev.lightcone.net.internal;

import java.util.concurrent.locks.LockSupport;

/** Ends the threads that write files. */
final class Threads {
    private Threads() {}

    /** Waits for a thread that has been told to end. An interrupt doesn't cut its writing short, and is kept. */
    static void wakeAndJoin(Thread thread) {
        LockSupport.unpark(thread);
        boolean wasInterrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                wasInterrupted = true;
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
