package dev.lightcone.net.internal.invitation;

import dev.lightcone.net.internal.HostAndPort;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Spells an invitation as one word: {@code lc}, a version, and then in Crockford's base 32 its bytes and a CRC-32 of the
 * version and those. Every version keeps this frame, so that a newer one isn't taken for a typo. No message quotes the
 * word, which may hold a secret.
 */
public final class InvitationText {
    private static final int VERSION = 1;
    private static final String DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";
    private static final int DIGIT_BITS = 5;
    private static final String PREFIX = "lc";
    private static final String PREFIX_AS_READ = digitsOf(PREFIX);
    private static final int HEAD_LENGTH = PREFIX.length() + 1;
    private static final int MAX_LENGTH = 4000;

    /** Half of the shortest invitation, and longer than the names of machines. */
    private static final int LEAST_RECOGNISED_LENGTH = 22;

    /** How much may come before the word, such as the label that the command line prints. */
    private static final int MAX_LABEL_LENGTH = 40;

    /** The word as it is written, with such additions as a name may have too. */
    private static final Pattern BARE_WORD = Pattern.compile("(?i)_*" + PREFIX + VERSION + "[\\w-]*\\.?");

    private InvitationText() {}

    public static String write(Invitation invitation) {
        return spell(VERSION, invitation.toBytes());
    }

    /**
     * Reads an invitation, whatever its case and whatever spaces and punctuation it has gathered. Returns null for text
     * that isn't meant as one, and throws {@link IllegalArgumentException} for one that can't be used.
     */
    public static @Nullable Invitation read(String typed) {
        String digits = digitsOf(typed);
        boolean isMistyped = false;
        for (int start = 0; start <= MAX_LABEL_LENGTH && start + HEAD_LENGTH < digits.length(); start++) {
            ByteBuffer bytes = intactAt(digits, start);
            if (bytes != null) {
                return decode(versionAt(digits, start), bytes);
            }
            isMistyped |= digits.startsWith(PREFIX_AS_READ, start)
                    && versionAt(digits, start) == VERSION
                    && digits.length() - start >= LEAST_RECOGNISED_LENGTH
                    && !isAddress(typed);
            isMistyped |= checked(VERSION, digits.substring(start)) != null; // All but the head is right.
        }
        if (isMistyped) {
            throw new IllegalArgumentException(
                    "This invitation has a typo, or a part of it is missing. Copy the whole word again.");
        }
        return null;
    }

    /** Returns whether a word is an invitation of any version, with no typo. */
    public static boolean isIntact(String word) {
        String digits = digitsOf(word);
        return digits.length() > HEAD_LENGTH && intactAt(digits, 0) != null;
    }

    static String spell(int version, byte[] bytes) {
        byte[] whole = ByteBuffer.allocate(bytes.length + Integer.BYTES)
                .put(bytes)
                .putInt(checksum(version, bytes, bytes.length))
                .array();
        StringBuilder text = new StringBuilder(PREFIX).append(DIGITS.charAt(version));
        int pending = 0;
        int bits = 0;
        for (byte next : whole) {
            pending = pending << Byte.SIZE | Byte.toUnsignedInt(next);
            for (bits += Byte.SIZE; bits >= DIGIT_BITS; bits -= DIGIT_BITS) {
                text.append(digit(pending >>> (bits - DIGIT_BITS)));
            }
        }
        return (bits == 0 ? text : text.append(digit(pending << (DIGIT_BITS - bits)))).toString();
    }

    /** An IPv6 address or a long name may happen to hold the head, and must still be dialled. */
    private static boolean isAddress(String typed) {
        try {
            String host = HostAndPort.parse(typed).host();
            return typed.contains(":") || !BARE_WORD.matcher(host).matches();
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static @Nullable ByteBuffer intactAt(String digits, int start) {
        return digits.startsWith(PREFIX_AS_READ, start)
                ? checked(versionAt(digits, start), digits.substring(start + HEAD_LENGTH))
                : null;
    }

    private static int versionAt(String digits, int start) {
        return DIGITS.indexOf(digits.charAt(start + PREFIX.length()));
    }

    private static Invitation decode(int version, ByteBuffer bytes) {
        if (version != VERSION) {
            throw new IllegalArgumentException("This invitation is from another release of Lightcone: it has version "
                    + version + ", and this one reads " + VERSION + ". Use the same release as its sender.");
        }
        Invitation invitation = Invitation.fromBytes(bytes);
        if (invitation == null) {
            throw new IllegalArgumentException("This invitation is not one that Lightcone made. Ask for a new one.");
        }
        return invitation;
    }

    /** Returns the bytes before the checksum, or null unless the digits are just as they were written. */
    private static @Nullable ByteBuffer checked(int version, String digits) {
        ByteBuffer bytes = ByteBuffer.allocate(digits.length() * DIGIT_BITS / Byte.SIZE);
        int pending = 0;
        int bits = 0;
        for (int i = 0; i < digits.length(); i++) {
            int value = DIGITS.indexOf(digits.charAt(i));
            if (value < 0) {
                return null;
            }
            pending = pending << DIGIT_BITS | value;
            bits += DIGIT_BITS;
            if (bits >= Byte.SIZE) {
                bits -= Byte.SIZE;
                bytes.put((byte) (pending >>> bits));
            }
        }
        int length = bytes.capacity() - Integer.BYTES;
        boolean isIntact = length > 0
                && bits < DIGIT_BITS
                && (pending & ((1 << bits) - 1)) == 0
                && bytes.getInt(length) == checksum(version, bytes.array(), length);
        return isIntact ? ByteBuffer.wrap(bytes.array(), 0, length) : null;
    }

    /** Keeps the letters and digits, and reads those that look alike as one. */
    private static String digitsOf(String text) {
        return Normalizer.normalize(text.substring(0, Math.min(text.length(), MAX_LENGTH)), Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .replace('\u00d7', 'x') // Some editors make a multiplication sign of an x between digits.
                .replaceAll("[^a-z0-9]", "")
                .replaceAll("[il]", "1")
                .replace('o', '0');
    }

    private static char digit(int value) {
        return DIGITS.charAt(value & (DIGITS.length() - 1));
    }

    private static int checksum(int version, byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(version);
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
