package dev.lightcone.internal.suspicion;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.WitnessDecoder;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Exposes a seat that tells two stories. A witness is a signed head of its log: whoever finds that it doesn't lie on
 * its own signed copy has proof, and hands both heads on.
 */
public final class Witnesses {
    private final Time time;
    private final Members members;
    private final Remotes remotes;
    private final Logs logs;

    private final @Nullable Message[] tooEarly = new Message[Limits.SEATS];
    private final long[] sentNs = new long[Limits.SEATS];

    public Witnesses(Time time, Members members, Remotes remotes, Logs logs) {
        this.time = time;
        this.members = members;
        this.remotes = remotes;
        this.logs = logs;
        Arrays.fill(sentNs, Time.NEVER);
    }

    /** Shows this peer's copies of some logs to some seats. */
    public void show(long ofSeats, long toSeats) {
        for (long s = ofSeats & members.othersPresent(); s != 0; s &= s - 1) {
            Message witness = logs.openLog(Seats.first(s)).witness();
            if (witness != null) {
                remotes.send(toSeats & ~Long.lowestOneBit(s), witness);
            }
        }
    }

    public void onWitness(Remote from, Message message) {
        if (from.seat() >= 0) {
            examine(message);
        }
    }

    private void examine(Message message) {
        WitnessDecoder witness = message.read(new WitnessDecoder());
        int seat = witness.seat();
        SeatLog log = logs.log(seat, witness.stint());
        if (log == null || !Seats.has(members.othersPresent(), seat) || log.cheat() != null) {
            return;
        }
        byte[] seal = Wire.bytes(witness::wrapSeal);
        if (witness.position() > log.end()) {
            if (log.isSigned(witness.position(), seal)) {
                tooEarly[seat] = message;
            }
        } else if (log.examine(witness.position(), seal)) {
            remotes.send(members.present() & ~Seats.of(seat), message);
            show(Seats.of(seat), members.present());
        }
    }

    public void poll() {

        for (long s = members.othersPresent(); s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            SeatLog log = logs.openLog(seat);
            Message waiting = tooEarly[seat];
            if (waiting != null && waiting.read(new WitnessDecoder()).position() <= log.end()) {
                tooEarly[seat] = null;
                examine(waiting);
            }
            if ((log.pollDisputed() || log.cheat() != null) && time.since(sentNs[seat]) > Timings.WITNESS_INTERVAL_NS) {
                sentNs[seat] = time.nowNs();
                show(Seats.of(seat), members.present());
            }
        }
    }
}
