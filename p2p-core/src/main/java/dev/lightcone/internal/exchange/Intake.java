package dev.lightcone.internal.exchange;

import dev.lightcone.internal.codecs.wire.ComplaintDecoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.codecs.wire.StateHashDecoder;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.codecs.wire.TurnTimeDecoder;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Wire;
import org.agrona.DirectBuffer;

/** Takes a running match's packets apart: a status, then segments of logs, complaints and hashes. */
public final class Intake {
    /** Hears of what is beyond the logs. Decoders are valid during the call. */
    public interface Listener {
        void onStatus(Remote from, StatusDecoder status);

        void onStateHash(int seat, StateHashDecoder report);

        void onLogGrown();

        /** Something has come that shouldn't wait for a calm upkeep. */
        void onTrouble();
    }

    private final History history;
    private final Members members;
    private final Logs logs;

    private final Sender sender;
    private final Forwarder forwarder;
    private final Listener listener;
    private final StatusDecoder status = new StatusDecoder();
    private final SegmentDecoder segment = new SegmentDecoder();
    private final ComplaintDecoder complaint = new ComplaintDecoder();
    private final TurnTimeDecoder turnTime = new TurnTimeDecoder();
    private final StateHashDecoder stateHash = new StateHashDecoder();

    public Intake(History history, Members members, Logs logs, Sender sender, Forwarder forwarder, Listener listener) {

        this.history = history;
        this.members = members;
        this.logs = logs;

        this.sender = sender;
        this.forwarder = forwarder;
        this.listener = listener;
    }

    /** The buffer holds exactly one packet, which starts with a status. */
    public void onPacket(Remote from, DirectBuffer packet) {
        int offset = Wire.TAG_LENGTH + StatusDecoder.BLOCK_LENGTH;
        MalformedException.unless(offset <= packet.capacity(), "a short status");
        status.wrap(packet, Wire.TAG_LENGTH, StatusDecoder.BLOCK_LENGTH, Wire.VERSION);
        boolean isNewest = from.onStatus(status);
        if (isNewest) {
            sender.onStatus(from, status);
            listener.onStatus(from, status);
            if (members.onStatus(from) || !members.isOnTip(from)) {
                listener.onTrouble();
            }
        }
        while (offset < packet.capacity()) {
            int body = offset + Wire.TAG_LENGTH;
            switch (packet.getByte(offset)) {
                case SegmentDecoder.TEMPLATE_ID -> {
                    int seal = Wire.afterBytes16(packet, body + SegmentDecoder.BLOCK_LENGTH);
                    offset = Wire.afterBytes8(packet, Wire.afterBytes8(packet, seal));
                    onSegment(from, segment.wrap(packet, body, SegmentDecoder.BLOCK_LENGTH, Wire.VERSION));
                }
                case StateHashDecoder.TEMPLATE_ID -> {
                    offset = Wire.within(packet, body + StateHashDecoder.BLOCK_LENGTH);
                    listener.onStateHash(
                            from.seat(), stateHash.wrap(packet, body, StateHashDecoder.BLOCK_LENGTH, Wire.VERSION));
                }
                case ComplaintDecoder.TEMPLATE_ID -> {
                    offset = Wire.within(packet, body + ComplaintDecoder.BLOCK_LENGTH);
                    if (isNewest) {
                        from.status()
                                .onComplaint(complaint.wrap(packet, body, ComplaintDecoder.BLOCK_LENGTH, Wire.VERSION));
                        listener.onTrouble();
                    }
                }
                case TurnTimeDecoder.TEMPLATE_ID -> {
                    offset = Wire.within(packet, body + TurnTimeDecoder.BLOCK_LENGTH);
                    if (isNewest) {
                        from.status()
                                .onTurnTime(turnTime.wrap(packet, body, TurnTimeDecoder.BLOCK_LENGTH, Wire.VERSION));
                    }
                }
                default -> throw new MalformedException("an unknown frame");
            }
        }
    }

    private void onSegment(Remote from, SegmentDecoder piece) {
        SeatLog log = logs.log(piece.seat(), piece.stint());
        if (log == null || !mayTake(from, log, log.positionOf(piece.position()))) {
            return;
        }
        boolean hadGap = log.hasGap();
        SeatLog.Fate fate = log.accept(piece);
        boolean hasGrown = fate == SeatLog.Fate.TAKEN;
        while (log.hasGap() && logs.hasRoom(log) && log.acceptEarly()) {
            hasGrown = true;
        }
        if (hasGrown) {
            listener.onLogGrown();
            if (piece.seat() != from.seat()) {
                forwarder.onForwarded(piece.seat(), from);
            }
        } else if (fate == SeatLog.Fate.EARLY && !hadGap) {
            sender.prompt(from);
        }
        if (log.cheat() != null || fate == SeatLog.Fate.REJECTED) {
            listener.onTrouble();
        }
        MalformedException.unless(fate != SeatLog.Fate.REJECTED, "a forged segment");
    }

    /**
     * Only a log's owner may open a gap in it. And a peer on another history may reveal without waiting for seats that
     * are present in this one, so from that only what a floor or a cut of this history names is taken.
     */
    private boolean mayTake(Remote from, SeatLog log, long position) {
        int seat = log.stint().seat();
        return from.seat() >= 0
                && logs.hasRoom(log)
                && !(seat == members.seat() && members.isActing())
                && (seat == from.seat() || position <= log.end())
                && (history.numberOf(status.tip()) >= 0 || (seat != from.seat() && log.isFetching()));
    }
}
