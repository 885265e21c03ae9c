package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.codecs.wire.DecidedDecoder;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.VerdictDecoder;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Wire;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * A decided verdict, read off the wire.
 *
 * @param cuts by removed seat, where its log ends
 * @param cheaters the removed seats that were convicted
 * @param admissions by admitted seat, its first tick
 */
record OverheardVerdict(
        int number,
        Hash hash,
        Hash parent,
        long signers,
        Map<Integer, Long> cuts,
        long cheaters,
        Map<Integer, Long> admissions) {
    private static final Set<Reason> CHEATS = Set.of(Reason.FALSE_REVEAL, Reason.TWO_STORIES, Reason.MALFORMED_LOG);

    static OverheardVerdict read(DirectBuffer message) {
        DecidedDecoder decided = new DecidedDecoder().wrap(message, 0, DecidedDecoder.BLOCK_LENGTH, Wire.VERSION);
        long signers = 0;
        for (DecidedDecoder.SignersDecoder signer : decided.signers()) {
            signers |= 1L << signer.seat();
        }
        byte[] bytes = Wire.bytes(decided::wrapVerdict);
        VerdictDecoder verdict =
                new VerdictDecoder().wrap(new UnsafeBuffer(bytes), 0, VerdictDecoder.BLOCK_LENGTH, Wire.VERSION);
        Map<Integer, Long> cuts = new TreeMap<>();
        long cheaters = 0;
        for (VerdictDecoder.RemovalsDecoder removal : verdict.removals()) {
            cuts.put((int) removal.seat(), removal.position());
            cheaters |= CHEATS.contains(removal.reason()) ? 1L << removal.seat() : 0;
        }
        Map<Integer, Long> admissions = new TreeMap<>();
        verdict.admissions().forEach(admission -> admissions.put((int) admission.seat(), admission.tick()));
        Hash parent = Hash.read(verdict::wrapParent);
        return new OverheardVerdict(verdict.number(), Hash.of(bytes), parent, signers, cuts, cheaters, admissions);
    }

    long presentAfter(long presentBefore) {
        long present = presentBefore;
        for (int seat : cuts.keySet()) {
            present &= ~(1L << seat);
        }
        for (int seat : admissions.keySet()) {
            present |= 1L << seat;
        }
        return present;
    }
}
