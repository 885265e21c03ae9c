package dev.lightcone.net.internal.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lightcone.internal.PlainText;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;

/** A room's name as servers, hashes and messages take it. */
final class RoomNames {
    private RoomNames() {}

    /** Systems differ in whether a typed accent is one character or two. */
    static String normal(String room) {
        return Normalizer.normalize(room, Normalizer.Form.NFC);
    }

    /** Returns the SHA-256 of the name, and of whatever follows it. */
    static byte[] hash(String room, byte... more) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(normal(room).getBytes(UTF_8));
            return digest.digest(more);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns a room as a message names it. */
    static String describe(Destination destination, String room) {
        return destination.name() + " (room \"" + PlainText.of(room) + "\")";
    }
}
