package dev.lightcone.internal.replay;

import dev.lightcone.internal.link.PeerKey;
import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows a file's signatures as it is read, to tell what they vouch for. Anyone can cut a signed file and append to
 * it, so what follows the last signature adds no owner, and shortens the signed part if it reaches back into it.
 */
public final class Signatures {
    /** Who plays a seat from a tick on. */
    public record Owner(int seat, long tick, PeerKey key) {}

    /** The ticks before {@code endTick} are as the signer wrote them. */
    public record Signed(PeerKey signer, long endTick, boolean isWhole, List<Owner> owners) {}

    /** A Signature record, and where its frame starts. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Claim(PeerKey key, byte[] signature, long offset) {}

    private final List<Owner> owners = new ArrayList<>();
    private @Nullable Claim last;
    private int signedOwners;
    private long endTick;
    private boolean isWhole;

    boolean isEmpty() {
        return last == null;
    }

    void add(Owner owner) {
        owners.add(owner);
    }

    /** Takes a signature that follows so many ticks, and perhaps the End. */
    void add(Claim claim, long ticks, boolean isAfterEnd) throws IOException {
        if (last != null && !last.key().equals(claim.key())) {
            throw new IOException("it is signed by " + last.key().fingerprint() + ", but at byte " + claim.offset()
                    + " by " + claim.key().fingerprint() + "; someone has changed it");
        }
        last = claim;
        signedOwners = owners.size();
        endTick = ticks;
        isWhole = isAfterEnd;
    }

    /** Hears that a record changes what the file says from a tick on. */
    void onChangeFrom(long tick) {
        endTick = Math.min(endTick, Math.max(0, tick));
    }

    /** Checks the last signature. It covers the earlier ones, which have the same key, so they prove no more. */
    void verify(FrameReader frames) throws IOException {
        try {
            if (last != null
                    && !Signing.isTrue(
                            last.key(), Signing.statement(frames.digestUpTo(last.offset())), last.signature())) {
                throw new IOException("its signature at byte " + last.offset() + " is false; someone has changed it");
            }
        } catch (NoSuchAlgorithmException e) {
            throw new IOException(
                    "it is signed, and this Java runtime has no Ed25519; add the module jdk.crypto.ec", e);
        }
    }

    Optional<Signed> signed() {
        return last == null
                ? Optional.empty()
                : Optional.of(new Signed(last.key(), endTick, isWhole, List.copyOf(owners.subList(0, signedOwners))));
    }
}
