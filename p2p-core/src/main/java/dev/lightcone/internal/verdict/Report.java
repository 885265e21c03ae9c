package dev.lightcone.internal.verdict;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.ReportDecoder;
import dev.lightcone.internal.codecs.wire.ReportEncoder;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A voter's promise: the logs of which it takes no more, the joiners for which it waits, and what it has accepted. */
record Report(
        long ballot,
        Map<Integer, Head> frozen,
        long fenced,
        long fence,
        long acceptedBallot,
        @Nullable Verdict accepted) {

    /** Where a frozen log ends. */
    record Head(long position, Hash hash) {}

    static Report read(ReportDecoder in) {
        Map<Integer, Head> frozen = new TreeMap<>();
        for (ReportDecoder.FrozenDecoder log : in.frozen()) {
            MalformedException.unless(log.seat() < Limits.SEATS, "a frozen log");
            frozen.put((int) log.seat(), new Head(log.position(), Hash.read(log::wrapHash)));
        }
        byte[] accepted = Wire.bytes(in::wrapAccepted);
        Verdict verdict = accepted.length == 0 ? null : new Verdict(accepted);
        return new Report(in.ballot(), frozen, in.fenced(), in.fence(), in.acceptedBallot(), verdict);
    }

    boolean hasAccepted(Verdict verdict) {
        return accepted != null && accepted.hash().equals(verdict.hash());
    }

    Message write(int parentTag) {
        ReportEncoder out = Message.start(new ReportEncoder()).parent(parentTag).ballot(ballot);
        out.fenced(fenced).fence(fence).acceptedBallot(acceptedBallot);
        ReportEncoder.FrozenEncoder logs = out.frozenCount(frozen.size());
        frozen.forEach((seat, head) -> logs.next()
                .seat(seat.shortValue())
                .position(head.position)
                .putHash(head.hash.bytes(), 0, Wire.HASH_LENGTH));
        byte[] bytes = accepted == null ? new byte[0] : accepted.bytes();
        return Message.of(out.putAccepted(bytes, 0, bytes.length));
    }
}
