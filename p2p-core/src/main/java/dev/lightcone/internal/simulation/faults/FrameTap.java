package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.remote.Assembler;
import dev.lightcone.internal.remote.Piece;
import dev.lightcone.internal.simulation.FrameCursor;
import dev.lightcone.internal.simulation.Wiretap;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.agrona.DirectBuffer;

/** Takes the players' packets apart into the pieces of logs and the reliable messages that they carry. */
final class FrameTap implements Wiretap {
    /** Peers are named by address. Buffers and decoders are valid during the call. */
    interface Listener {
        default void onPacket(int from, DirectBuffer packet, int length) {}

        default void onDelivered(int from, int to) {}

        default void onSegmentSent(int from, SegmentDecoder segment) {}

        default void onSegmentDelivered(int to, SegmentDecoder segment) {}

        /** The message's last fragment is leaving for the first time. */
        default void onMessageSent(int from, int to, Message message) {}
    }

    private record LaneId(int from, int to, int fromEnd, int lane) {}

    private final int players;
    private final Listener[] listeners;
    private final Map<LaneId, Lane> lanes = new HashMap<>();
    private final FrameCursor frames = new FrameCursor();
    private final SegmentDecoder segment = new SegmentDecoder();
    private final FragmentDecoder fragment = new FragmentDecoder();

    FrameTap(int players, List<Listener> listeners) {
        this.players = players;
        this.listeners = listeners.toArray(Listener[]::new);
    }

    @Override
    public void onSent(int from, int to, DirectBuffer packet, int length) {
        if (from >= players) {
            return;
        }
        for (Listener listener : listeners) {
            listener.onPacket(from, packet, length);
        }
        for (frames.wrap(packet, 0, length); frames.next(); ) {
            if (frames.template() == SegmentDecoder.TEMPLATE_ID) {
                for (Listener listener : listeners) {
                    listener.onSegmentSent(from, frames.read(segment));
                }
            } else if (frames.template() == FragmentDecoder.TEMPLATE_ID) {
                assemble(from, to, frames.read(fragment));
            }
        }
    }

    @Override
    public void onDelivered(int from, int to, DirectBuffer packet, int length) {
        for (int i = 0; from < players && to < players && i < listeners.length; i++) {
            listeners[i].onDelivered(from, to);
        }
        for (frames.wrap(packet, 0, from < players ? length : 0); frames.next(); ) {
            if (frames.template() == SegmentDecoder.TEMPLATE_ID) {
                for (Listener listener : listeners) {
                    listener.onSegmentDelivered(to, frames.read(segment));
                }
            }
        }
    }

    /** Fragments first leave in order, so an eavesdropper at the sender need only skip the repeats. */
    private void assemble(int from, int to, FragmentDecoder piece) {
        Lane lane = lanes.computeIfAbsent(new LaneId(from, to, piece.from(), piece.lane()), id -> new Lane());
        // A lane that began before its receiver was known shows a restart only by another first fragment.
        int opening = piece.sequence() == 0 ? Arrays.hashCode(Wire.bytes(piece::wrapBytes)) : lane.opening;
        piece.sbeRewind();
        if (opening != lane.opening || (lane.toEnd != piece.to() && lane.toEnd != 0)) {
            lane.opening = opening;
            lane.nextSequence = 0;
            lane.assembler = new Assembler();
        }
        lane.toEnd = piece.to();
        if (piece.sequence() != lane.nextSequence) {
            return;
        }
        lane.nextSequence++;
        Message message = lane.assembler.add(Piece.of(piece), Integer.MAX_VALUE);
        if (message != null) {
            for (Listener listener : listeners) {
                listener.onMessageSent(from, to, message);
            }
        }
    }

    private static final class Lane {
        Assembler assembler = new Assembler();
        int toEnd;
        int opening;
        long nextSequence;
    }
}
