package dev.lightcone.internal.remote;

import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of one ordered stream of messages: numbers their pieces, and repeats those that are lost. Each has a
 * nonce, which a receipt must account for: one that claimed lost or future fragments would make the throttle flood the line.
 */
final class OutboundLane {
    private final int window;
    private final BooleanSupplier mayDeflate;
    private final RandomGenerator entropy;
    private final ArrayDeque<Message> queue = new ArrayDeque<>();
    private final ArrayDeque<Fragment> unconfirmed = new ArrayDeque<>();
    private final List<Fragment> listed = new ArrayList<>();
    private final Flight flight = new Flight();
    private @Nullable Splitter splitter;
    private int confirmedNonces;
    private long nextSequence;
    private long queuedBytes;
    private long newestDeliveredNs = Time.NEVER;

    private enum State {
        UNDER_WAY,
        LOST,
        DELIVERED
    }

    static final class Fragment {
        final long sequence;
        final int nonce;
        final Piece piece;
        private State state = State.UNDER_WAY;
        private long sentNs;
        private boolean isRepeated;

        private Fragment(long sequence, int nonce, Piece piece) {
            this.sequence = sequence;
            this.nonce = nonce;
            this.piece = piece;
        }
    }

    /** The supplier is asked before each block that could be compressed. */
    OutboundLane(int window, BooleanSupplier mayDeflate, RandomGenerator entropy) {
        this.window = window;
        this.mayDeflate = mayDeflate;
        this.entropy = entropy;
    }

    void add(Message message) {
        queue.add(message);
        queuedBytes += message.length();
    }

    long queuedBytes() {
        return queuedBytes + (splitter == null ? 0 : splitter.remaining());
    }

    Flight flight() {
        return flight;
    }

    boolean isWindowFull() {
        return unconfirmed.size() == window;
    }

    boolean isIdle() {
        return !hasUnsent() && unconfirmed.isEmpty();
    }

    /** Gives up on the fragments that later ones have overtaken, or that are overdue. */
    void findLosses(long nowNs, long reorderNs, long timeoutNs) {
        for (Fragment fragment : unconfirmed) {
            if (fragment.state == State.UNDER_WAY
                    && (newestDeliveredNs - fragment.sentNs > reorderNs || nowNs - fragment.sentNs > timeoutNs)) {
                fragment.state = State.LOST;
                flight.onLost();
            }
        }
    }

    /** Collects up to {@code most} fragments to send now: lost ones first, then new ones. */
    void collect(long nowNs, int most, List<Fragment> out) {
        for (Fragment fragment : unconfirmed) {
            if (fragment.state == State.LOST && out.size() < most) {
                fragment.isRepeated = true;
                out.add(launch(fragment, nowNs));
            }
        }

        while (out.size() < most && !isWindowFull() && hasUnsent()) {
            Fragment fragment = new Fragment(nextSequence++, entropy.nextInt(), nextPiece());
            unconfirmed.add(fragment);
            out.add(launch(fragment, nowNs));
        }
        // The receiver holds the oldest but hasn't taken it, and goes on only when a fragment arrives.
        if (out.isEmpty() && most > 0 && !unconfirmed.isEmpty() && unconfirmed.element().state == State.DELIVERED) {
            out.add(unconfirmed.element());
        }
    }

    /** Returns false, and takes none of it, if the receipt's proof is wrong. */
    boolean onReceipt(long next, Runs later, int proof, long nowNs) {
        if (next < nextSequence - unconfirmed.size()) {
            return true; // A later one has overtaken it.
        }
        int nonces = confirmedNonces;
        for (Fragment fragment : unconfirmed) {
            if (fragment.sequence < next || later.hasArrived(fragment.sequence - next)) {
                listed.add(fragment);
                nonces += fragment.nonce;
            }
        }
        boolean isTrue = nonces == proof && next <= nextSequence;
        if (isTrue) {
            confirmListed(next, nowNs);
        }
        listed.clear();
        return isTrue;
    }

    private void confirmListed(long next, long nowNs) {
        Fragment newest = null;
        for (Fragment fragment : listed) {
            if (fragment.state != State.DELIVERED) {
                land(fragment, nowNs);
                newest = fragment.isRepeated ? newest : fragment;
            }
        }
        if (newest != null) {
            flight.sample(newest.sentNs, nowNs);
        }
        while (!unconfirmed.isEmpty() && unconfirmed.element().sequence < next) {
            confirmedNonces += unconfirmed.remove().nonce;
        }
    }

    private boolean hasUnsent() {
        return splitter != null || !queue.isEmpty();
    }

    private Piece nextPiece() {
        if (splitter == null) {
            queuedBytes -= queue.element().length();
            splitter = new Splitter(queue.remove());
        }
        if (splitter.mayDeflate() && mayDeflate.getAsBoolean()) {
            splitter.deflate();
        }
        Piece piece = splitter.next();
        splitter = splitter.isDone() ? null : splitter;
        return piece;
    }

    private Fragment launch(Fragment fragment, long nowNs) {
        fragment.state = State.UNDER_WAY;
        fragment.sentNs = nowNs;
        flight.onSent();
        return fragment;
    }

    private void land(Fragment fragment, long nowNs) {
        if (fragment.state == State.LOST) {
            flight.onFound();
        }
        flight.onDelivered(nowNs);
        fragment.state = State.DELIVERED;
        // So early an answer to a repeat is for the original, and says nothing of those sent in between.
        if (!fragment.isRepeated || nowNs - fragment.sentNs >= flight.roundTripNs() * 3 / 4) {
            newestDeliveredNs = Math.max(newestDeliveredNs, fragment.sentNs);
        }
    }
}
