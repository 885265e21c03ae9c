package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.internal.link.Poster;
import dev.lightcone.net.internal.node.Node;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which party this peer belongs to, and what its match says of itself. A guest learns the former from its contact. */
final class Membership {
    private static final long POSTER_FRESH_NS = MILLISECONDS.toNanos(100);

    private final Node node;
    private final boolean isSpectator;
    private Supplier<@Nullable Poster> posters = () -> null;
    private @Nullable Poster recent;
    private long staleNs;
    private int party;
    private boolean isListed;

    Membership(Node node, boolean isSpectator) {
        this.node = node;
        this.isSpectator = isSpectator;
    }

    void join(int party, boolean isListed) {
        this.party = party;
        this.isListed = isListed;
        node.twins().setParty(party);
    }

    boolean isSpectator() {
        return isSpectator;
    }

    boolean isKnown() {
        return party != 0;
    }

    int party() {
        return party;
    }

    /** Returns whether the first host lets searches find the match. */
    boolean isListed() {
        return isListed;
    }

    void advertise(Supplier<@Nullable Poster> posters) {
        this.posters = posters;
    }

    @Nullable
    Poster poster() {
        return posters.get();
    }

    /** Returns a poster that may be a moment old, so that no flood of questions keeps the match making new ones. */
    @Nullable
    Poster recentPoster() {
        if (node.nowNs() >= staleNs) {
            staleNs = node.nowNs() + POSTER_FRESH_NS;
            recent = poster();
        }
        return recent;
    }

    /** A spectator is a way in for further spectators. */
    boolean takesNewcomers() {
        Poster poster = recentPoster();
        return isSpectator || (poster != null && poster.takesNewcomers());
    }
}
