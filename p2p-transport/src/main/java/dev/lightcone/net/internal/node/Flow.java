package dev.lightcone.net.internal.node;

import org.jspecify.annotations.Nullable;

/** The match's packets to and from one node, for as long as it has a link. */
public final class Flow {
    final Remote remote;
    final BulkWindow window = new BulkWindow();

    /** The route for which the window was sized. */
    @Nullable
    Route windowRoute;

    long lastSentNs = Remote.NEVER_NS;

    public Flow(Remote remote) {
        this.remote = remote;
    }

    /** Returns how long the match has sent nothing. */
    public long idleNs(long nowNs) {
        return nowNs - lastSentNs;
    }

    public boolean hasReceived() {
        return window.receivedBytes() > 0;
    }
}
