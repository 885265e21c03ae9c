package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.internal.crypto.Session;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** What a node knows of another, by identity key. It outlasts sessions, routes and the other's restarts. */
public final class Remote {
    public static final int FORWARDED_BYTES_PER_SECOND = 2_000_000;

    static final int FORWARDED_BURST_BYTES = 512 * 1024;

    private static final long RUN_SILENCE_NS = SECONDS.toNanos(2);
    private static final int TWIN_MESSAGES_PER_SECOND = 20;

    /** Long before the first poll, yet safe to subtract from. */
    static final long NEVER_NS = Long.MIN_VALUE / 2;

    private final PeerKey key;
    private final long name;
    private final Route.Via asForwarder = new Route.Via(this);
    final TokenBucket forwardingAllowance = new TokenBucket(FORWARDED_BYTES_PER_SECOND, FORWARDED_BURST_BYTES);
    final TokenBucket twinAllowance = new TokenBucket(TWIN_MESSAGES_PER_SECOND, TWIN_MESSAGES_PER_SECOND);
    final Probes probes = new Probes();

    @Nullable
    Session session;

    /** When both ends dial at once, each may go on sending in the session that the other finished first. */
    @Nullable
    Session previousSession;

    /** The run of this key that the present one displaced. */
    @Nullable
    Displaced displaced;

    private @Nullable Route route;
    private Route.@Nullable Direct direct;
    private long lastHeardNs = NEVER_NS;
    private long lastSentNs = NEVER_NS;
    private boolean isMember;
    private int holders;

    Remote(PeerKey key) {
        this.key = key;
        this.name = nameOf(key);
    }

    /** Returns the short form by which forwarders know a key. */
    public static long nameOf(PeerKey key) {
        return ByteBuffer.wrap(key.bytes()).order(ByteOrder.LITTLE_ENDIAN).getLong();
    }

    public PeerKey key() {
        return key;
    }

    public long name() {
        return name;
    }

    /** Returns a number that differs each time that it starts, or 0 without a session. */
    public long run() {
        return session == null ? 0 : session.partner().run();
    }

    /** Returns whether its present run is heard, so that a displaced one must stay out. */
    boolean isRunAlive(long nowNs) {
        return silenceNs(nowNs) < RUN_SILENCE_NS;
    }

    public boolean hasSession() {
        return session != null;
    }

    /** Returns where messages go: the route that last proved to work both ways. */
    public @Nullable Route route() {
        return route;
    }

    /** Returns the address that it last proved, even while its route is another. */
    public Route.@Nullable Direct direct() {
        return direct;
    }

    public Route.Via asForwarder() {
        return asForwarder;
    }

    public long silenceNs(long nowNs) {
        return nowNs - lastHeardNs;
    }

    /** Returns whether it has said goodbye, or was never here. */
    public boolean hasLeft() {
        return lastHeardNs == NEVER_NS;
    }

    /** Returns how long nothing has been sent to it. */
    public long idleNs(long nowNs) {
        return nowNs - lastSentNs;
    }

    /** Returns whether it belongs to the match, or to a relay's room. Only members are forwarded for. */
    public boolean isMember() {
        return isMember;
    }

    public void setMember(boolean isMember) {
        this.isMember = isMember;
    }

    /** Keeps it from being forgotten as a stranger, until a matching {@link #letGo}. */
    public void hold() {
        holders++;
    }

    public void letGo() {
        holders--;
    }

    boolean isStranger() {
        return !isMember && holders == 0;
    }

    void adopt(Route route) {
        this.route = route;
        if (route instanceof Route.Direct address) {
            direct = address;
        }
    }

    void onHeard(long nowNs) {
        lastHeardNs = nowNs;
    }

    void onSent(long nowNs) {
        lastSentNs = nowNs;
    }

    void onGoodbye() {
        lastHeardNs = NEVER_NS;
    }
}
