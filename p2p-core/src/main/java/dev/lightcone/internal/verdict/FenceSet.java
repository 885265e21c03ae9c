package dev.lightcone.internal.verdict;

import dev.lightcone.internal.codecs.wire.AskStintDecoder;
import dev.lightcone.internal.codecs.wire.FencesDecoder;
import dev.lightcone.internal.codecs.wire.FencesEncoder;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The fences for one joiner. Each is a voter's signed promise to treat the joiner as unbound from some tick on. */
public final class FenceSet {
    private record Fence(long tick, DirectBuffer signature) {}

    private final Notary notary;
    private final Roster parent;
    private final Map<Integer, Fence> fences = new TreeMap<>();
    private StintRequest request;

    public FenceSet(Notary notary, Roster parent, StintRequest request) {
        this.notary = notary;
        this.parent = parent;
        this.request = request;
    }

    /** Returns the request that a Fences message carries. */
    static Message requestIn(Message message) {
        return message.decode(new FencesDecoder(), in -> {
            in.signers().forEach(FencesDecoder.SignersDecoder::seat);
            return Message.of(AskStintDecoder.TEMPLATE_ID, Wire.bytes(in::wrapRequest));
        });
    }

    StintRequest request() {
        return request;
    }

    void renew(StintRequest newer) {
        request = newer;
    }

    public void sign(int voter, long tick) {
        fences.put(voter, new Fence(tick, new UnsafeBuffer(notary.sign(statement(tick)))));
    }

    /** Takes the fences of a message whose request has been read. Of a liar's, the lowest counts: any leader may hold it. */
    void add(Message message) {
        for (FencesDecoder.SignersDecoder in : message.read(new FencesDecoder()).signers()) {
            Fence known = fences.get((int) in.seat());
            if (known == null || in.tick() < known.tick) {
                byte[] signature = Wire.bytes(in::wrapSignature);
                MalformedException.unless(
                        notary.isSignedBy(parent.owner(in.seat()), statement(in.tick()), signature)
                                && Seats.has(parent.present(), in.seat()),
                        "a fence");
                fences.put((int) in.seat(), new Fence(in.tick(), new UnsafeBuffer(signature)));
            }
        }
    }

    /** Returns the voters that have a fence up to the tick. */
    long signersUpTo(long tick) {
        return fences.entrySet().stream()
                .filter(it -> it.getValue().tick <= tick)
                .mapToLong(it -> Seats.of(it.getKey()))
                .sum();
    }

    /** Returns the admission at the highest fence. */
    Verdict.Admission admission(StintRequest asked) {
        long highest = fences.values().stream().mapToLong(Fence::tick).max().orElseThrow();
        return new Verdict.Admission(asked.seat(), highest, asked.ticket(), asked.wasAway());
    }

    /** Returns the message with these voters' fences. */
    public Message write(long voters) {
        List<Integer> seats = Seats.list(voters & signersUpTo(Long.MAX_VALUE));
        FencesEncoder out =
                Message.start(new FencesEncoder()).parent(parent.hash().tag());
        FencesEncoder.SignersEncoder group = out.signersCount(seats.size());
        for (int seat : seats) {
            Fence fence = Objects.requireNonNull(fences.get(seat));
            group.next()
                    .seat((short) seat)
                    .tick(fence.tick)
                    .putSignature(fence.signature.byteArray(), 0, Signer.SIGNATURE_LENGTH);
        }
        return Message.of(
                out.putRequest(request.signed().array(), 0, request.signed().length()));
    }

    private Hash statement(long tick) {
        return notary.statement(FencesEncoder.TEMPLATE_ID, parent.hash(), request.seat(), tick);
    }
}
