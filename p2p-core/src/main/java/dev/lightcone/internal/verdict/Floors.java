package dev.lightcone.internal.verdict;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.FloorDecoder;
import dev.lightcone.internal.codecs.wire.FloorEncoder;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.suspicion.Witnesses;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;

/**
 * Where this peer has stopped stepping the seats that it wants out. It approves no cut below its floor, so an approver
 * never rolls back; and it fetches up to the others' floors, so that its own proposal suits them too.
 */
public final class Floors {
    private final Time time;
    private final History history;
    private final Members members;
    private final Remotes remotes;
    private final Logs logs;
    private final Witnesses witnesses;
    private final long[] ticks = new long[Limits.SEATS];
    private final long[] setNs = new long[Limits.SEATS];
    /** By seat, the voters that have announced a floor for it. */
    private final long[] announcers = new long[Limits.SEATS];

    /** By seat, the highest of their floors, and the voters whose floors were beyond this peer's copy. */
    private final long[] positions = new long[Limits.SEATS];

    private final long[] holders = new long[Limits.SEATS];

    private long floored;
    private long announced;

    public Floors(Time time, History history, Members members, Remotes remotes, Logs logs, Witnesses witnesses) {
        this.time = time;
        this.history = history;
        this.members = members;
        this.remotes = remotes;
        this.logs = logs;
        this.witnesses = witnesses;
    }

    /** Returns the seats for which this peer has a floor. */
    public long seats() {
        return floored;
    }

    /** Returns the seats for which any voter has one. */
    long announced() {
        return announced;
    }

    long announcers(int seat) {
        return announcers[seat];
    }

    /** Returns the tick up to which this peer may have stepped the seat. */
    long tick(int seat) {
        return Seats.has(floored, seat) ? ticks[seat] : logs.openLog(seat).revealed();
    }

    void set(long seats) {
        for (int seat : Seats.list(seats & members.othersPresent() & ~floored)) {
            SeatLog log = logs.openLog(seat);
            ticks[seat] = log.revealed();
            setNs[seat] = time.nowNs();
            floored |= Seats.of(seat);
            note(members.seat(), seat);
            logs.hold(seat, ticks[seat]);
            fetch(seat);
            // Voters that were told different stories could agree on no cut, unless they find that out.
            witnesses.show(Seats.of(seat), members.voices());
            FloorEncoder floor = Message.start(new FloorEncoder())
                    .parent(history.tipTag())
                    .seat((short) seat)
                    .position(log.soundEnd());
            remotes.send(members.present() & ~Seats.of(seat), Message.of(floor));
        }
    }

    void onFloor(int from, Message message) {
        FloorDecoder floor = message.read(new FloorDecoder());
        int seat = floor.seat();
        if (seat < Limits.SEATS && Seats.has(members.othersPresent() & ~Seats.of(from), seat)) {
            note(from, seat);
            positions[seat] = Math.max(positions[seat], floor.position());
            holders[seat] |= floor.position() > logs.openLog(seat).end() ? Seats.of(from) : 0;
            fetch(seat);
        }
    }

    /** Returns whether this peer has these voters' floors for the seats and the logs up to them, or won't get them. */
    boolean areGathered(long seats, long voters) {
        // A voter that is passed over may have stepped past the cut, which costs it its state.
        long patienceNs = Timings.gatheringNs(members.roundTripNs()) + Timings.LATE_FLOOR_NS;
        return Seats.list(seats).stream()
                .allMatch(seat -> time.since(setNs[seat]) > patienceNs
                        || (Seats.hasAll(announcers[seat], voters)
                                && !logs.openLog(seat).isFetching()));
    }

    /** Any verdict lifts the floors. */
    void clear() {
        floored = 0;
        announced = 0;
        Arrays.fill(announcers, 0);
        Arrays.fill(positions, 0);
        Arrays.fill(holders, 0);
    }

    /** Only beside a floor of this peer's own, which a verdict will lift: a liar's alone would be fetched for ever. */
    private void fetch(int seat) {
        if (Seats.has(floored, seat)) {
            logs.openLog(seat).fetchUpTo(positions[seat], holders[seat]);
        }
    }

    private void note(int voter, int seat) {
        announcers[seat] |= Seats.of(voter);
        announced |= Seats.of(seat);
    }
}
