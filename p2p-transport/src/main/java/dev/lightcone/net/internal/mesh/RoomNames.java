package dev.lightcone.net.internal.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lightcone.internal.PlainText;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;

/** What stands for a room's name where it needn't be shown. */
final class RoomNames {
    private RoomNames() {}

    /** Returns the SHA-256 of the name, and of whatever follows it. */
    static byte[] hash(String room, byte... more) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(Normalizer.normalize(room, Normalizer.Form.NFC).getBytes(UTF_8));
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
