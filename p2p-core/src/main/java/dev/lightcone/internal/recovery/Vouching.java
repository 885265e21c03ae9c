package dev.lightcone.internal.recovery;

import dev.lightcone.internal.codecs.wire.AskVouchEncoder;
import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.codecs.wire.VouchDecoder;
import dev.lightcone.internal.log.Briefings;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/** Has the present seats confirm a briefing by their own logs, so that a sponsor can lie about neither state nor actions. */
final class Vouching {
    private final Time time;
    private final Members members;
    private final Remotes remotes;
    private final int question;
    private final Hash digest;
    private final Message ask;
    private long vouching;
    private long denying;
    private long askedNs = Time.NEVER;

    /** The logs must be fresh from the briefing. The state's hash is zeros if this peer has that state already. */
    Vouching(
            Time time,
            Members members,
            Remotes remotes,
            Logs logs,
            BriefingDecoder briefing,
            Hash stateHash,
            int sponsor) {
        this.time = time;
        this.members = members;
        this.remotes = remotes;
        long[] positions = IntStream.range(0, logs.seats())
                .mapToLong(seat ->
                        Seats.has(members.present(), seat) ? logs.openLog(seat).end() : 0)
                .toArray();
        Hash actions = Objects.requireNonNull(Briefings.digest(logs, members.present(), briefing.tick(), positions));
        digest = Hash.of(stateHash.bytes(), actions.bytes());
        question = Objects.hash(briefing.tip(), briefing.tick(), stateHash, Arrays.hashCode(positions));
        vouching = Seats.of(sponsor);
        AskVouchEncoder out = Message.start(new AskVouchEncoder())
                .question(question)
                .tip(briefing.tip())
                .tick(briefing.tick());
        AskVouchEncoder.SeatsEncoder seats =
                out.withState(Wire.flag(!stateHash.equals(Hash.ZERO))).seatsCount(positions.length);
        Arrays.stream(positions).forEach(position -> seats.next().position(position));
        ask = Message.of(out);
    }

    void onVouch(int seat, Message message) {
        VouchDecoder vouch = message.read(new VouchDecoder());
        if (seat >= 0 && vouch.question() == question) {
            boolean agrees = digest.equals(Hash.read(vouch::wrapDigest));
            vouching |= agrees ? Seats.of(seat) : 0;
            denying |= agrees ? 0 : Seats.of(seat);
        }
    }

    /** Asks those who haven't answered, and returns whether most have vouched. */
    boolean poll() {
        if (Seats.isMajority(vouching, jury())) {
            return true;
        }
        if (time.since(askedNs) > members.roundTripNs() + Timings.ANSWER_SLACK_NS) {
            askedNs = time.nowNs();
            remotes.send(members.voices() & ~vouching & ~denying, ask);
        }
        return false;
    }

    boolean isDenied() {
        return Seats.isHalf(denying, jury());
    }

    private long jury() {
        return members.present() & ~members.retired();
    }
}
