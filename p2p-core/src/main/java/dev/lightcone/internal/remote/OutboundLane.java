package dev.lightcone.internal.remote;

import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;

/** The sending half of one ordered stream of messages: splits them, and repeats the fragments that are lost. */
final class OutboundLane {
    /** With its frame, and the key by which a referee carries it, a fragment fills a packet. */
    static final int FRAGMENT_BYTES = 990;

    private final int window;
    private final ArrayDeque<Message> queue = new ArrayDeque<>();
    private final ArrayDeque<Fragment> inFlight = new ArrayDeque<>();
    private int offset;
    private long nextSequence;
    private long queuedBytes;
    private long newestDeliveredNs = Time.NEVER;

    static final class Fragment {
        final long sequence;
        final Message message;
        final int offset;
        final int length;
        private long sentNs;
        private boolean isDelivered;

        private Fragment(long sequence, Message message, int offset) {
            this.sequence = sequence;
            this.message = message;
            this.offset = offset;
            this.length = Math.min(FRAGMENT_BYTES, message.length() - offset);
        }
    }

    OutboundLane(int window) {
        this.window = window;
    }

    void add(Message message) {
        queue.add(message);
        queuedBytes += message.length();
    }

    long queuedBytes() {
        return queuedBytes;
    }

    boolean isWindowFull() {
        return inFlight.size() == window;
    }

    boolean isIdle() {
        return queue.isEmpty() && inFlight.isEmpty();
    }

    /** Collects up to {@code most} fragments to send now: lost ones first, then new ones. */
    void collect(long nowNs, long reorderNs, long timeoutNs, int most, List<Fragment> out) {
        for (Fragment fragment : inFlight) {
            boolean isLost = newestDeliveredNs - fragment.sentNs > reorderNs || nowNs - fragment.sentNs > timeoutNs;
            if (!fragment.isDelivered && isLost && out.size() < most) {
                fragment.sentNs = nowNs;
                out.add(fragment);
            }
        }
        while (out.size() < most && inFlight.size() < window && !queue.isEmpty()) {
            Fragment fragment = new Fragment(nextSequence++, queue.element(), offset);
            fragment.sentNs = nowNs;
            offset += fragment.length;
            queuedBytes -= fragment.length;
            if (offset == fragment.message.length()) {
                queue.remove();
                offset = 0;
            }
            inFlight.add(fragment);
            out.add(fragment);
        }
    }

    void onReceipt(long next, BitSet later) {
        for (Fragment fragment : inFlight) {
            long ahead = fragment.sequence - next;
            if (!fragment.isDelivered && (ahead < 0 || (ahead < later.length() && later.get((int) ahead)))) {
                fragment.isDelivered = true;
                newestDeliveredNs = Math.max(newestDeliveredNs, fragment.sentNs);
            }
        }
        while (!inFlight.isEmpty() && inFlight.element().sequence < next) {
            inFlight.remove();
        }
    }
}
