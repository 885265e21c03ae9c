package dev.lightcone.net.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.codecs.transport.Pass;
import java.nio.ByteBuffer;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One peer's password, and what it knows of the match's salt.
 *
 * <p>The host draws the salt. A guest hears it from whomever it dials, stretches the password off the polling thread,
 * and once a handshake has proved the key, hands the salt on to its own callers. Nothing that a caller sends is ever
 * stretched, and nor is anything once this peer is {@linkplain #settle in its match}.
 *
 * <p>An invitation carries the key itself. A match for the invited alone has a random key, and no salt.
 *
 * <p>The players of a refereed match never dial each other, so each {@linkplain #settleOn works the salt out} alone.
 */
public final class Password {
    public static final int SALT_BYTES = PasswordKey.SALT_BYTES;

    /** That of a match without one, and of a relay. */
    public static final Password NONE = new Password(Pass.NONE, PasswordKey.NONE);

    private static final byte[] ROOM_LABEL = "lightcone room secret\0".getBytes(US_ASCII);
    private static final long FIRST_REST_NS = SECONDS.toNanos(1);
    private static final long LONGEST_REST_NS = SECONDS.toNanos(8);

    /** What it takes to turn a salt into a key. */
    private record Stretcher(String text, Executor executor) {}

    private final AtomicBoolean isStretching = new AtomicBoolean();
    private final Pass pass;
    private @Nullable Stretcher stretcher;
    private volatile PasswordKey latest;
    private @Nullable PasswordKey proven;
    private long restNs = FIRST_REST_NS;
    private long nextStretchNs;

    private Password(Pass pass, PasswordKey key) {
        this.pass = pass;
        this.latest = key;
        this.proven = key;
    }

    private Password(Stretcher stretcher, PasswordKey unshared) {
        this.pass = Pass.PASSWORD;
        this.stretcher = stretcher;
        this.latest = unshared;
    }

    /** Draws a salt and stretches the password at once. */
    public static Password ofHost(String text, RandomGenerator entropy) {
        byte[] salt = new byte[PasswordKey.SALT_BYTES];
        entropy.nextBytes(salt);
        return new Password(Pass.PASSWORD, PasswordKey.stretch(text, salt));
    }

    /** Stretches the password on the executor, when the salt is known. */
    public static Password ofGuest(String text, Executor executor, RandomGenerator entropy) {
        return new Password(new Stretcher(text, executor), PasswordKey.unshared(entropy));
    }

    /** Draws a key that only this host's invitations will hold. */
    public static Password ofInvitingHost(RandomGenerator entropy) {
        return new Password(Pass.INVITATION, PasswordKey.unshared(entropy));
    }

    /** Takes the {@link #secret} of a match from an invitation. */
    public static Password ofInvited(byte[] secret) {
        return new Password(Pass.INVITATION, PasswordKey.of(secret));
    }

    public boolean isSet() {
        return pass != Pass.NONE;
    }

    /** Returns what this peer shows when it calls. */
    public Pass pass() {
        return pass;
    }

    /** Returns whether the match has a key that no password leads to. */
    public boolean isForTheInvitedOnly() {
        return pass == Pass.INVITATION && latest.hasSalt(PasswordKey.NONE.salt());
    }

    /** Returns what an invitation must carry, once this peer's key {@linkplain #isProven is proven}. */
    public byte[] secret() {
        return keyToAnswer().secret();
    }

    /** Returns the proven key for another peer of this process, or until there is one, the means to make it. */
    public Password copy() {
        return stretcher != null && proven == null
                ? new Password(stretcher, latest)
                : new Password(pass, keyToAnswer());
    }

    /**
     * Returns what the peers in a referee's room show it, once {@link #settleOn} has succeeded with this salt: zeros, or
     * a hash that leads neither to the key nor into any other room.
     */
    public byte[] roomSecret(byte[] salt) {
        byte[] secret = keyToAnswer()
                .derive(ByteBuffer.allocate(ROOM_LABEL.length + salt.length)
                        .put(ROOM_LABEL)
                        .put(salt)
                        .array());
        return isSet() ? secret : new byte[secret.length];
    }

    /** Takes the salt from the peer that an invitation led to, so that this one can answer callers with the password. */
    public void onTrustedSalt(byte[] salt) {
        if (pass == Pass.INVITATION && !latest.hasSalt(salt)) {
            latest = latest.withSalt(salt);
            proven = latest;
        }
    }

    /** Returns whether this peer has a key with which to answer callers. */
    public boolean isProven() {
        return proven != null;
    }

    /** Returns the salt that callers must use, or zeros. */
    public byte[] salt() {
        return (proven == null ? PasswordKey.NONE : proven).salt();
    }

    /** Takes the salt from an answer to this peer's own dial. It may be false, so new ones are taken ever more rarely. */
    public void onSalt(byte[] salt, long nowNs) {
        Stretcher stretcher = this.stretcher;
        if (stretcher == null
                || nowNs < nextStretchNs
                || isStretching.get()
                || latest.hasSalt(salt)
                || PasswordKey.NONE.hasSalt(salt)) {
            return;
        }
        nextStretchNs = nowNs + restNs;
        restNs = Math.min(LONGEST_REST_NS, 2 * restNs);
        isStretching.set(true);
        stretcher.executor().execute(() -> {
            try {
                latest = PasswordKey.stretch(stretcher.text(), salt);
            } finally {
                isStretching.set(false);
            }
        });
    }

    /** This peer is in its match, so the key that got it there is the only one from now on. */
    public void settle() {
        if (stretcher != null && proven != null) {
            stretcher = null;
        }
    }

    /** Makes the match's key with a salt that needs no proof. Call it until it returns true, which says that it is made. */
    public boolean settleOn(byte[] salt, long nowNs) {
        onTrustedSalt(salt);
        onSalt(salt, nowNs);
        if (stretcher != null && latest.hasSalt(salt)) {
            proven = latest;
            settle();
        }
        return stretcher == null;
    }

    PasswordKey keyToCall() {
        return stretcher == null && proven != null ? proven : latest;
    }

    PasswordKey keyToAnswer() {
        return proven == null ? latest : proven;
    }

    /** A peer that this one dialled has the same key. */
    void onProven(PasswordKey key) {
        if (stretcher != null) {
            proven = key;
        }
    }
}
