package dev.lightcone.dishonest;

import dev.lightcone.internal.codecs.wire.ComplaintEncoder;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.samples.misbehave.Accomplice;
import dev.lightcone.samples.misbehave.Draft;
import dev.lightcone.samples.misbehave.Trick;
import org.agrona.concurrent.UnsafeBuffer;

/** Tells everyone, in every packet, that the victim is late and a proven cheat. */
final class FalseAccusation implements Trick {
    private final int victim;
    private final boolean playsDeaf;
    private final UnsafeBuffer complaint = new UnsafeBuffer(new byte[Wire.TAG_LENGTH + ComplaintEncoder.BLOCK_LENGTH]);

    /** If it also plays deaf to the victim's log, its honest half believes the charge and presses it. */
    FalseAccusation(int victim, boolean playsDeaf) {
        this.victim = victim;
        this.playsDeaf = playsDeaf;
        long seats = 1L << victim;
        complaint.putByte(0, (byte) ComplaintEncoder.TEMPLATE_ID);
        new ComplaintEncoder()
                .wrap(complaint, Wire.TAG_LENGTH)
                .lacking(seats)
                .suspects(seats)
                .convicted(seats);
    }

    @Override
    public void onSend(Accomplice accomplice, int link, Draft packet) {
        if (accomplice.isTimeToCheat() && packet.hasStatus()) {
            packet.removeIf(frame -> frame.template() == ComplaintEncoder.TEMPLATE_ID);
            packet.append(complaint, 0, complaint.capacity());
        }
    }

    @Override
    public void onReceive(Accomplice accomplice, int link, Draft packet) {
        if (playsDeaf && accomplice.isTimeToCheat()) {
            packet.removeIf(frame -> Draft.isSegmentOf(victim, frame));
        }
    }
}
