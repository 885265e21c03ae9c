package dev.lightcone.internal.time;

/** So many bytes a second, with a burst. The last thing that is let through may overdraw it, however large. */
public final class Ration {
    private final Time time;
    private final long burstNs;
    private long restedNs;

    public Ration(Time time, long burstNs) {
        this.time = time;
        this.burstNs = burstNs;
    }

    public boolean hasRoom() {
        return restedNs - time.nowNs() < burstNs;
    }

    public void refill() {
        restedNs = time.nowNs();
    }

    public void spend(int bytes, long bytesPerSecond) {
        restedNs = Math.max(restedNs, time.nowNs()) + bytes * Time.SECOND / bytesPerSecond;
    }
}
