package dev.lightcone.internal.verdict;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.DecidedEncoder;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;

/** A verdict and the acceptances that decided it, by seat. In a signed match each is a signature. */
record Decision(Verdict verdict, Map<Integer, byte[]> acceptances) {
    private static final byte[] DOMAIN = "lightcone verdict".getBytes(StandardCharsets.US_ASCII);

    static Decision read(Message message) {
        DecidedDecoder in = message.read(new DecidedDecoder());
        Map<Integer, byte[]> acceptances = new TreeMap<>();
        for (DecidedDecoder.SignersDecoder signer : in.signers()) {
            MalformedException.unless(signer.seat() < Limits.SEATS, "a signer");
            acceptances.put((int) signer.seat(), Wire.bytes(signer::wrapSignature));
        }
        return new Decision(new Verdict(Wire.bytes(in::wrapVerdict)), acceptances);
    }

    /** Returns what a seat signs to accept the verdict. */
    static byte[] statement(Verdict verdict) {
        return ByteBuffer.allocate(DOMAIN.length + Wire.HASH_LENGTH)
                .put(DOMAIN)
                .put(verdict.hash().bytes())
                .array();
    }

    long acceptors() {
        return acceptances.keySet().stream().mapToLong(Seats::of).sum();
    }

    Message write() {
        DecidedEncoder out = Message.start(new DecidedEncoder());
        DecidedEncoder.SignersEncoder signers = out.signersCount(acceptances.size());
        acceptances.forEach((seat, signature) ->
                signers.next().seat(seat.shortValue()).putSignature(signature, 0, signature.length));
        return Message.of(out.putVerdict(verdict.bytes(), 0, verdict.bytes().length));
    }
}
