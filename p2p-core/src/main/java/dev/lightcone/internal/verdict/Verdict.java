package dev.lightcone.internal.verdict;

import dev.lightcone.Profile;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.VerdictDecoder;
import dev.lightcone.internal.codecs.wire.VerdictEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.util.ArrayList;
import java.util.List;

/** An agreed change in which seats are present. An empty one calls off the ballot that led to it. */
public final class Verdict {
    private static final long TICK_LIMIT = 1L << 48;

    private final Message encoded;
    private final Hash hash;
    private final int number;
    private final Hash parent;
    private final long voters;
    private final List<Removal> removals = new ArrayList<>();
    private final List<Admission> admissions = new ArrayList<>();
    private final List<Claim> claims = new ArrayList<>();

    /** The seat is absent from {@code tick} on; its log ends at {@code position}, with that hash. */
    public record Removal(int seat, Reason reason, long tick, long position, Hash hash) {}

    /** The seat is present from {@code tick} on, in a new stint that only the holder of the ticket takes up. */
    public record Admission(int seat, long tick, long ticket) {}

    /** The free seat belongs to this key. */
    public record Claim(int seat, PeerKey key, Profile profile) {}

    Verdict(byte[] bytes) {
        encoded = new Message(VerdictEncoder.TEMPLATE_ID, bytes, bytes.length);
        hash = Hash.of(bytes);
        VerdictDecoder in = encoded.read(new VerdictDecoder());
        number = in.number();
        parent = Hash.read(in::wrapParent);
        voters = in.voters();
        for (VerdictDecoder.RemovalsDecoder it : in.removals()) {
            MalformedException.unless(Reasons.isKnown(it.reason()) && it.position() >= 0, "a removal");
            removals.add(new Removal(it.seat(), it.reason(), tick(it.tick()), it.position(), Hash.read(it::wrapHash)));
        }
        for (VerdictDecoder.AdmissionsDecoder it : in.admissions()) {
            admissions.add(new Admission(it.seat(), tick(it.tick()), it.ticket()));
        }
        for (VerdictDecoder.ClaimsDecoder it : in.claims()) {
            PeerKey key = new PeerKey(Wire.bytes(it::wrapKey));
            claims.add(new Claim(it.seat(), key, SetupCodec.decodeProfile(Wire.bytes(it::wrapProfile))));
        }
        MalformedException.unless(number > 0 && in.encodedLength() == bytes.length, "a verdict");
    }

    /** Builds the verdict that follows a history. */
    static Verdict after(
            History history, long voters, List<Removal> removals, List<Admission> admissions, List<Claim> claims) {
        VerdictEncoder out = Message.start(new VerdictEncoder())
                .number(history.length() + 1)
                .putParent(history.tip().bytes(), 0, Wire.HASH_LENGTH)
                .voters(voters);
        VerdictEncoder.RemovalsEncoder removalsOut = out.removalsCount(removals.size());
        for (Removal it : removals) {
            removalsOut.next().seat((short) it.seat).reason(it.reason).tick(it.tick);
            removalsOut.position(it.position).putHash(it.hash.bytes(), 0, Wire.HASH_LENGTH);
        }
        VerdictEncoder.AdmissionsEncoder admissionsOut = out.admissionsCount(admissions.size());
        for (Admission it : admissions) {
            admissionsOut.next().seat((short) it.seat).tick(it.tick).ticket(it.ticket);
        }
        VerdictEncoder.ClaimsEncoder claimsOut = out.claimsCount(claims.size());
        for (Claim it : claims) {
            byte[] profile = SetupCodec.encodeProfile(it.profile);
            claimsOut.next().seat((short) it.seat).putKey(it.key.bytes(), 0, PeerKey.LENGTH);
            claimsOut.putProfile(profile, 0, profile.length);
        }
        return new Verdict(Message.of(out).array());
    }

    public List<Removal> removals() {
        return removals;
    }

    public List<Admission> admissions() {
        return admissions;
    }

    List<Claim> claims() {
        return claims;
    }

    Hash hash() {
        return hash;
    }

    int number() {
        return number;
    }

    Hash parent() {
        return parent;
    }

    long voters() {
        return voters;
    }

    byte[] bytes() {
        return encoded.array();
    }

    long removed() {
        long seats = 0;
        for (Removal removal : removals) {
            seats |= Seats.of(removal.seat);
        }
        return seats;
    }

    /** Returns whether it changes nothing that the simulation sees. */
    boolean leavesPresenceAlone() {
        return removals.isEmpty() && admissions.isEmpty();
    }

    boolean isEmpty() {
        return leavesPresenceAlone() && claims.isEmpty();
    }

    private static long tick(long tick) {
        MalformedException.unless(tick >= 0 && tick < TICK_LIMIT, "a verdict's tick");
        return tick;
    }
}
