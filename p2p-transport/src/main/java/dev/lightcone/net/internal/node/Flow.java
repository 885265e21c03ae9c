package dev.lightcone.net.internal.node;

/** The match's packets to and from one node, for as long as it has a link. */
public final class Flow {
    final Remote remote;
    long lastSentNs = Remote.NEVER_NS;
    boolean hasReceived;

    public Flow(Remote remote) {
        this.remote = remote;
    }

    /** Returns how long the match has sent nothing. */
    public long idleNs(long nowNs) {
        return nowNs - lastSentNs;
    }

    public boolean hasReceived() {
        return hasReceived;
    }
}
