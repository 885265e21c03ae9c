package dev.lightcone.samples.misbehave;

import dev.lightcone.internal.codecs.wire.CommitDecoder;
import dev.lightcone.internal.codecs.wire.SameDecoder;
import dev.lightcone.internal.codecs.wire.SegmentDecoder;
import dev.lightcone.internal.simulation.FrameCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads seat 0's one-byte commands off the wire, as soon as they are there. It changes nothing. */
final class Eavesdropper implements Trick {
    private final List<Byte> movesByTurn = new ArrayList<>();
    private long heard;

    Optional<Byte> moveIn(long turn) {
        return turn < movesByTurn.size() ? Optional.of(movesByTurn.get((int) turn)) : Optional.empty();
    }

    @Override
    public void onSend(Accomplice accomplice, int link, Draft packet) {}

    @Override
    public void onReceive(Accomplice accomplice, int link, Draft packet) {
        for (SegmentDecoder segment : packet.segmentsOf(0)) {
            int first = segment.limit() + SegmentDecoder.entriesHeaderLength();
            FrameCursor entry = new FrameCursor().wrap(packet.bytes(), first, segment.entriesLength());
            while (entry.next()) {
                if (segment.position() + entry.start() - first == heard) {
                    heard += entry.end() - entry.start();
                    hear(entry.template(), packet.bytes().getByte(entry.end() - 1));
                }
            }
        }
    }

    private void hear(int template, byte lastByte) {
        if (template == SameDecoder.TEMPLATE_ID) {
            movesByTurn.add(movesByTurn.get(movesByTurn.size() - 1));
        } else if (template != CommitDecoder.TEMPLATE_ID) {
            movesByTurn.add(lastByte);
        }
    }
}
