package dev.lightcone.internal.roster;

import dev.lightcone.Profile;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.codecs.wire.VerdictDecoder;
import dev.lightcone.internal.codecs.wire.VerdictEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A change in which seats are present. Immutable, and named by a hash that covers its parent but never its signers. */
public final class Verdict {
    /** With their profiles, more would make a vote's messages large. */
    public static final int MOST_CLAIMS = 4;

    private static final long TICK_LIMIT = 1L << 48;

    private final byte[] bytes;
    private final Hash hash;
    private final int number;
    private final Hash parent;
    private final boolean isSecession;
    private final List<Removal> removals = new ArrayList<>();
    private final List<Admission> admissions = new ArrayList<>();
    private final List<Claim> claims = new ArrayList<>();
    private final List<Release> releases = new ArrayList<>();

    /** The seat is absent from {@code tick} on; its log ends at {@code position}, with that hash. */
    public record Removal(int seat, Reason reason, boolean isUnheard, long tick, long position, Hash hash) {}

    /** The seat is present from {@code tick} on, in a new stint that only the holder of the ticket takes up. */
    public record Admission(int seat, long tick, long ticket, boolean wasAway) {}

    /** The free seat belongs to this key, which has signed the profile. */
    public record Claim(int seat, PeerKey key, Profile profile, ByteBuffer signature) {
        public byte[] signatureBytes() {
            byte[] bytes = new byte[Signer.SIGNATURE_LENGTH];
            signature.get(0, bytes);
            return bytes;
        }
    }

    /** The seat, which isn't present, becomes free. */
    public record Release(int seat, boolean bans) {}

    private Verdict(byte[] bytes, VerdictDecoder in) {
        this.bytes = bytes;
        hash = Hash.of(bytes);
        number = in.number();
        parent = Hash.read(in::wrapParent);
        isSecession = in.isSecession() == Flag.YES;
        for (VerdictDecoder.RemovalsDecoder it : in.removals()) {
            MalformedException.unless(
                    !Reasons.text(it.reason()).isEmpty() && !Reasons.isRefereesOnly(it.reason()) && it.position() >= 0,
                    "a removal");
            boolean isUnheard = it.isUnheard() == Flag.YES;
            removals.add(new Removal(
                    it.seat(), it.reason(), isUnheard, tick(it.tick()), it.position(), Hash.read(it::wrapHash)));
        }
        for (VerdictDecoder.AdmissionsDecoder it : in.admissions()) {
            admissions.add(new Admission(it.seat(), tick(it.tick()), it.ticket(), it.wasAway() == Flag.YES));
        }
        for (VerdictDecoder.ClaimsDecoder it : in.claims()) {
            PeerKey key = new PeerKey(Wire.bytes(it::wrapKey));
            ByteBuffer signature = ByteBuffer.wrap(Wire.bytes(it::wrapSignature));
            claims.add(new Claim(it.seat(), key, SetupCodec.decodeProfile(Wire.bytes(it::wrapProfile)), signature));
        }
        for (VerdictDecoder.ReleasesDecoder it : in.releases()) {
            releases.add(new Release(it.seat(), it.bans() == Flag.YES));
        }
        // Only the one encoding, or a leader could pad a verdict that all must then keep.
        MalformedException.unless(
                number > 0
                        && claims.size() <= MOST_CLAIMS
                        && Arrays.equals(
                                bytes, encode(number, parent, isSecession, removals, admissions, claims, releases)),
                "a verdict");
    }

    public static Verdict read(byte[] bytes) {
        return Message.of(VerdictDecoder.TEMPLATE_ID, bytes).decode(new VerdictDecoder(), in -> new Verdict(bytes, in));
    }

    /** Returns a verdict to vote on. With no changes at all, it only lifts floors and fences. */
    public static Verdict proposal(
            Roster parent, List<Removal> removals, List<Admission> admissions, List<Claim> claims) {
        return read(encode(parent.number() + 1, parent.hash(), false, removals, admissions, claims, List.of()));
    }

    /** Returns a verdict to vote on that only frees seats. */
    public static Verdict releasing(Roster parent, List<Release> releases) {
        return read(encode(parent.number() + 1, parent.hash(), false, List.of(), List.of(), List.of(), releases));
    }

    /** Returns a verdict for one seat to sign alone. */
    public static Verdict secession(Roster parent, List<Removal> removals) {
        return read(encode(parent.number() + 1, parent.hash(), true, removals, List.of(), List.of(), List.of()));
    }

    /** Returns the secession of an absent seat, which removes all who are present and admits that seat. */
    public static Verdict takeover(Roster parent, List<Removal> removals, Admission own) {
        return read(encode(parent.number() + 1, parent.hash(), true, removals, List.of(own), List.of(), List.of()));
    }

    public Hash hash() {
        return hash;
    }

    public int number() {
        return number;
    }

    public Hash parent() {
        return parent;
    }

    public boolean isSecession() {
        return isSecession;
    }

    /** Returns whether this is the secession of a seat that was absent. */
    public boolean isTakeover() {
        return isSecession && !admissions.isEmpty();
    }

    public List<Removal> removals() {
        return removals;
    }

    public List<Admission> admissions() {
        return admissions;
    }

    public List<Claim> claims() {
        return claims;
    }

    public List<Release> releases() {
        return releases;
    }

    /** Returns the encoding, which nobody may change. */
    public byte[] bytes() {
        return bytes;
    }

    public long removed() {
        return removals.stream().mapToLong(removal -> Seats.of(removal.seat)).reduce(0, (a, b) -> a | b);
    }

    public boolean changesNothing() {
        return removals.isEmpty() && admissions.isEmpty() && claims.isEmpty() && releases.isEmpty();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Verdict that && hash.equals(that.hash);
    }

    @Override
    public int hashCode() {
        return hash.hashCode();
    }

    private static byte[] encode(
            int number,
            Hash parent,
            boolean isSecession,
            List<Removal> removals,
            List<Admission> admissions,
            List<Claim> claims,
            List<Release> releases) {
        VerdictEncoder out = Message.start(new VerdictEncoder()).number(number).isSecession(Wire.flag(isSecession));
        out.putParent(parent.bytes(), 0, Wire.HASH_LENGTH);
        VerdictEncoder.RemovalsEncoder removalsOut = out.removalsCount(removals.size());
        for (Removal it : removals) {
            removalsOut.next().seat((short) it.seat).reason(it.reason).isUnheard(Wire.flag(it.isUnheard));
            removalsOut.tick(it.tick).position(it.position).putHash(it.hash.bytes(), 0, Wire.HASH_LENGTH);
        }
        VerdictEncoder.AdmissionsEncoder admissionsOut = out.admissionsCount(admissions.size());
        for (Admission it : admissions) {
            admissionsOut.next().seat((short) it.seat).tick(it.tick);
            admissionsOut.ticket(it.ticket).wasAway(Wire.flag(it.wasAway));
        }
        VerdictEncoder.ClaimsEncoder claimsOut = out.claimsCount(claims.size());
        for (Claim it : claims) {
            byte[] profile = SetupCodec.encodeProfile(it.profile);
            claimsOut.next().seat((short) it.seat).putKey(it.key.bytes(), 0, PeerKey.LENGTH);
            claimsOut
                    .putSignature(it.signatureBytes(), 0, Signer.SIGNATURE_LENGTH)
                    .putProfile(profile, 0, profile.length);
        }
        VerdictEncoder.ReleasesEncoder releasesOut = out.releasesCount(releases.size());
        releases.forEach(it -> releasesOut.next().seat((short) it.seat).bans(Wire.flag(it.bans)));
        return Message.of(out).array();
    }

    private static long tick(long tick) {
        MalformedException.unless(tick >= 0 && tick < TICK_LIMIT, "a verdict's tick");
        return tick;
    }
}
