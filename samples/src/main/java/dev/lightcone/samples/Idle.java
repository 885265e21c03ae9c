package dev.lightcone.samples;

/** How every loop of the samples waits when it has nothing to do. */
public final class Idle {
    private Idle() {}

    /**
     * Waits for about a millisecond. On Windows only {@link Thread#sleep} does: the JVM speeds the system's timer up
     * for it, whereas a parked thread waits for the timer's usual tick of 15.6 ms.
     */
    public static void briefly() {
        try {
            Thread.sleep(1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
