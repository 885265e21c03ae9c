package dev.lightcone.net.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.lightcone.MatchException;
import dev.lightcone.internal.BlockLength;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.codecs.identity.IdentityFileDecoder;
import dev.lightcone.internal.codecs.identity.IdentityFileEncoder;
import dev.lightcone.internal.codecs.identity.MessageHeaderDecoder;
import dev.lightcone.internal.codecs.identity.MessageHeaderEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.agrona.concurrent.UnsafeBuffer;

/** Reads and creates the file that holds an identity's secret key. */
public final class IdentityFile {
    static final BlockLength BLOCK = BlockLength.since(1, 64);

    private static final byte[] MAGIC = "LCIDENTY".getBytes(US_ASCII);
    private static final int BODY_OFFSET = MAGIC.length + MessageHeaderDecoder.ENCODED_LENGTH;
    private static final int MAX_LENGTH = BODY_OFFSET + MessageHeaderDecoder.blockLengthMaxValue();

    private IdentityFile() {}

    /** Returns the file's secret key, first creating the file with a new one if there is none. */
    public static byte[] loadOrCreate(Path file, RandomGenerator entropy) {
        try {
            if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
                create(file.toAbsolutePath(), encode(Ed25519Signer.newSecret(entropy)));
            }
            if (!Files.isRegularFile(file)) {
                throw unusable(file, "is not a file that can be read");
            }
            try (InputStream in = Files.newInputStream(file)) {
                return decode(in.readNBytes(MAX_LENGTH + 1), file);
            }
        } catch (IOException e) {
            throw new MatchException(
                    "Can't open the identity file " + PlainText.of(file + " (" + e + ").")
                            + " Choose a folder that you may write to.",
                    e);
        }
    }

    static byte[] encode(byte[] secret) {
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[BODY_OFFSET + IdentityFileEncoder.BLOCK_LENGTH]);
        buffer.putBytes(0, MAGIC);
        new IdentityFileEncoder()
                .wrapAndApplyHeader(buffer, MAGIC.length, new MessageHeaderEncoder())
                .putSecretKey(secret, 0, secret.length)
                .putPublicKey(new Ed25519Signer(secret).key().bytes(), 0, PeerKey.LENGTH);
        return buffer.byteArray();
    }

    static byte[] decode(byte[] bytes, Path file) {
        if (bytes.length < BODY_OFFSET || !Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw unusable(file, bytes.length == 0 ? "is empty" : "is not a Lightcone identity file");
        }
        UnsafeBuffer buffer = new UnsafeBuffer(bytes);
        MessageHeaderDecoder header = new MessageHeaderDecoder().wrap(buffer, MAGIC.length);
        int version = header.version();
        if (version > IdentityFileDecoder.SCHEMA_VERSION) {
            throw unusable(file, "has format version " + version + ", from a newer release than this one");
        }
        if (header.schemaId() != IdentityFileDecoder.SCHEMA_ID
                || header.templateId() != IdentityFileDecoder.TEMPLATE_ID
                || !BLOCK.fits(header.blockLength(), version)
                || bytes.length != BODY_OFFSET + header.blockLength()) {
            throw unusable(file, "is damaged");
        }
        IdentityFileDecoder fields = new IdentityFileDecoder().wrap(buffer, BODY_OFFSET, header.blockLength(), version);
        byte[] secret = new byte[Ed25519Signer.SECRET_BYTES];
        byte[] publicKey = new byte[PeerKey.LENGTH];
        fields.getSecretKey(secret, 0, secret.length);
        fields.getPublicKey(publicKey, 0, publicKey.length);
        if (!Arrays.equals(publicKey, new Ed25519Signer(secret).key().bytes())) {
            throw unusable(file, "is damaged");
        }
        return secret;
    }

    /** The file appears whole or not at all, and of two processes that race, both end up with the winner's. */
    private static void create(Path file, byte[] bytes) throws IOException {
        Path folder = requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        // On POSIX systems only its owner can read a temporary file.
        Path draft = Files.createTempFile(folder, ".identity", ".tmp");
        try {
            Files.write(draft, bytes, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            publish(draft, file);
        } catch (FileAlreadyExistsException e) {
            // The other process won.
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void publish(Path draft, Path file) throws IOException {
        try {
            Files.createLink(file, draft);
        } catch (UnsupportedOperationException | FileSystemException e) {
            // For file systems without hard links. It too refuses to replace a file, though not atomically.
            Files.move(draft, file);
        }
    }

    private static MatchException unusable(Path file, String why) {
        return new MatchException("The identity file " + PlainText.of(file.toString()) + " " + why
                + ". It was left as it is: restore it, or name another file to get a new identity.");
    }
}
