package dev.lightcone.internal.verdict;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.WitnessDecoder;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Time;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Exposes a seat that tells two stories. A witness is a signed head of its log: whoever finds that it doesn't lie on
 * its own signed copy has proof, and hands both heads on.
 */
public final class Witnesses {
    private final Assembly assembly;
    private final @Nullable Message[] tooEarly = new Message[Limits.SEATS];
    private final long[] sentNs = new long[Limits.SEATS];

    public Witnesses(Assembly assembly) {
        this.assembly = assembly;
        Arrays.fill(sentNs, Time.NEVER);
    }

    /** Shows this peer's copies of some logs to some seats. */
    public void show(Logs logs, long ofSeats, long toSeats) {
        for (long s = ofSeats & assembly.othersPresent(); s != 0; s &= s - 1) {
            Message witness = logs.openLog(Seats.first(s)).witness();
            if (witness != null) {
                assembly.remotes().send(toSeats & ~Long.lowestOneBit(s), witness);
            }
        }
    }

    public void onWitness(Logs logs, Message message) {
        WitnessDecoder witness = message.read(new WitnessDecoder());
        int seat = witness.seat();
        SeatLog log = logs.log(seat, witness.stint());
        if (log == null || !Seats.has(assembly.othersPresent(), seat) || log.cheat() == Reason.TWO_STORIES) {
            return;
        }
        byte[] seal = Wire.bytes(witness::wrapSeal);
        if (witness.position() > log.end()) {
            if (log.isSigned(witness.position(), seal)) {
                tooEarly[seat] = message;
            }
        } else if (log.examine(witness.position(), seal)) {
            assembly.remotes().send(assembly.present() & ~Seats.of(seat), message);
            show(logs, Seats.of(seat), assembly.present());
        }
    }

    public void poll(Logs logs) {
        Time time = assembly.time();
        for (long s = assembly.othersPresent(); s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            SeatLog log = logs.openLog(seat);
            Message waiting = tooEarly[seat];
            if (waiting != null && waiting.read(new WitnessDecoder()).position() <= log.end()) {
                tooEarly[seat] = null;
                onWitness(logs, waiting);
            }
            if ((log.pollDisputed() || log.cheat() != null) && time.since(sentNs[seat]) > Time.SECOND / 2) {
                sentNs[seat] = time.nowNs();
                show(logs, Seats.of(seat), assembly.present());
            }
        }
    }
}
