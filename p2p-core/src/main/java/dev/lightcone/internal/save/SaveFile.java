package dev.lightcone.internal.save;

import dev.lightcone.Setup;
import dev.lightcone.internal.BlockLength;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.save.MessageHeaderDecoder;
import dev.lightcone.internal.codecs.save.MessageHeaderEncoder;
import dev.lightcone.internal.codecs.save.SavedMatchDecoder;
import dev.lightcone.internal.codecs.save.SavedMatchEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.roster.Bans;
import dev.lightcone.internal.setup.NewerSetupException;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.wire.Sha256;
import dev.lightcone.internal.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Reads and writes the file that save.xml lays out. */
public final class SaveFile {
    static final BlockLength BLOCK = BlockLength.since(1, 9);
    static final BlockLength OWNER_BLOCK = BlockLength.since(1, 41);
    static final BlockLength BAN_BLOCK = BlockLength.since(1, 32);

    private static final byte[] MAGIC = "LCSAVEGM".getBytes(StandardCharsets.US_ASCII);
    private static final int BODY = MAGIC.length + MessageHeaderDecoder.ENCODED_LENGTH;
    private static final int MOST_BYTES = Limits.STATE_BYTES + (1 << 20);

    private SaveFile() {}

    public static Saved read(Path file) throws IOException {
        byte[] bytes = bytesOf(file);
        if (bytes.length < BODY + Wire.HASH_LENGTH) {
            throw damaged(file, "it is cut short");
        }
        int end = bytes.length - Wire.HASH_LENGTH;
        if (!Arrays.equals(digest(bytes, end), 0, Wire.HASH_LENGTH, bytes, end, bytes.length)) {
            throw damaged(file, "its checksum is wrong");
        }
        try {
            return decode(new UnsafeBuffer(bytes, 0, end));
        } catch (NewerSetupException e) {
            throw new IOException(file + " can't be read: " + e.getMessage(), e);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw damaged(file, String.valueOf(e.getMessage()));
        }
    }

    /** A link is followed, so that it goes on leading to the save. */
    static void write(Saved saved, Path file) throws IOException {
        Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        Path folder = target.getParent();
        if (folder == null || (Files.exists(target) && !Files.isRegularFile(target))) {
            throw new IOException("a match can't be saved to " + file + ", which isn't a plain file");
        }
        Path draft = Files.createTempFile(Files.createDirectories(folder), ".lightcone", ".tmp");
        try {
            try (FileChannel out = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                for (ByteBuffer bytes = encode(saved); bytes.hasRemaining(); ) {
                    out.write(bytes);
                }
                out.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static byte[] bytesOf(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException("there is no saved match at " + file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] head = in.readNBytes(BODY);
            if (head.length < MAGIC.length
                    || !Arrays.equals(head, 0, MAGIC.length, MAGIC, 0, MAGIC.length)
                    || Files.size(file) > MOST_BYTES) {
                throw new IOException(file + " isn't a saved match");
            }
            int version = head.length < BODY
                    ? 0
                    : new MessageHeaderDecoder()
                            .wrap(new UnsafeBuffer(head), MAGIC.length)
                            .version();
            if (version > SavedMatchDecoder.SCHEMA_VERSION) {
                throw new IOException(file + " has format version " + version + ", and this build reads up to "
                        + SavedMatchDecoder.SCHEMA_VERSION + "; use a newer build");
            }
        }
        return Files.readAllBytes(file);
    }

    private static ByteBuffer encode(Saved saved) {
        ExpandableArrayBuffer buffer = new ExpandableArrayBuffer(saved.state().length + 4096);
        buffer.putBytes(0, MAGIC);
        SavedMatchEncoder out = new SavedMatchEncoder()
                .wrapAndApplyHeader(buffer, MAGIC.length, new MessageHeaderEncoder())
                .tick(saved.ticks())
                .saver((short) saved.saver());
        SavedMatchEncoder.OwnersEncoder owners = out.ownersCount(saved.owners().size());
        for (Saved.Owner owner : saved.owners()) {
            byte[] profile = SetupCodec.encodeProfile(owner.profile());
            owners.next()
                    .seat((short) owner.seat())
                    .putKey(owner.key().bytes(), 0, PeerKey.LENGTH)
                    .receipt(owner.receipt())
                    .putProfile(profile, 0, profile.length);
        }
        SavedMatchEncoder.BannedEncoder banned =
                out.bannedCount(saved.bans().keys().size());
        saved.bans().keys().forEach(key -> banned.next().putKey(key.bytes(), 0, PeerKey.LENGTH));
        byte[] setup = SetupCodec.encode(saved.setup());
        int end = out.putSetup(setup, 0, setup.length)
                .putState(saved.state(), 0, saved.state().length)
                .limit();
        buffer.putBytes(end, digest(buffer.byteArray(), end));
        return ByteBuffer.wrap(buffer.byteArray(), 0, end + Wire.HASH_LENGTH);
    }

    /** A right checksum doesn't make the content trustworthy. */
    private static Saved decode(DirectBuffer buffer) {
        MessageHeaderDecoder header = new MessageHeaderDecoder().wrap(buffer, MAGIC.length);
        int version = header.version();
        require(
                header.schemaId() == SavedMatchDecoder.SCHEMA_ID && BLOCK.fits(header.blockLength(), version),
                "its layout is unknown");
        SavedMatchDecoder in = new SavedMatchDecoder().wrap(buffer, BODY, header.blockLength(), version);
        List<Saved.Owner> owners = new ArrayList<>();
        for (SavedMatchDecoder.OwnersDecoder it : in.owners()) {
            require(OWNER_BLOCK.fits(it.actingBlockLength(), version), "its layout is unknown");
            Check.range(
                    "a seat",
                    it.seat(),
                    owners.isEmpty() ? 0 : owners.get(owners.size() - 1).seat() + 1,
                    Limits.SEATS - 1);
            owners.add(new Saved.Owner(
                    it.seat(),
                    new PeerKey(Wire.bytes(it::wrapKey)),
                    SetupCodec.decodeStoredProfile(Wire.bytes(it::wrapProfile)),
                    it.receipt()));
        }
        List<PeerKey> banned = new ArrayList<>();
        for (SavedMatchDecoder.BannedDecoder it : in.banned()) {
            require(BAN_BLOCK.fits(it.actingBlockLength(), version), "its layout is unknown");
            banned.add(new PeerKey(Wire.bytes(it::wrapKey)));
        }
        Setup setup = SetupCodec.decodeStored(Wire.bytes(in::wrapSetup));
        byte[] state = Wire.bytes(in::wrapState);
        require(
                owners.stream().anyMatch(it -> it.seat() == in.saver())
                        && owners.stream().allMatch(it -> it.seat() < setup.seats())
                        && owners.stream().map(Saved.Owner::key).distinct().count() == owners.size(),
                "its seats don't add up");
        Check.range("the state's length", state.length, 1, Limits.STATE_BYTES);
        return new Saved(
                setup,
                Check.range("the tick", in.tick(), 0, Limits.SAVED_TICK),
                in.saver(),
                owners,
                new Bans(banned),
                state);
    }

    private static byte[] digest(byte[] bytes, int length) {
        byte[] hash = new byte[Wire.HASH_LENGTH];
        new Sha256().add(bytes, 0, length).finish(hash);
        return hash;
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private static IOException damaged(Path file, String reason) {
        return new IOException("the saved match " + file + " is damaged: " + reason);
    }
}
