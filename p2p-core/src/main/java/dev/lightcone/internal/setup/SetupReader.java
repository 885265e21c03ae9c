package dev.lightcone.internal.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;

import dev.lightcone.Profile;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.codecs.setup.MessageHeaderDecoder;
import dev.lightcone.internal.codecs.setup.ProfileDecoder;
import dev.lightcone.internal.codecs.setup.SetupDecoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Reads the messages of setup.xml in turn. It checks every length itself, since Agrona's checks can be turned off. */
final class SetupReader {
    private final byte[] bytes;
    private final DirectBuffer buffer;
    private int position;

    SetupReader(byte[] bytes) {
        this.bytes = bytes;
        this.buffer = new UnsafeBuffer(bytes);
    }

    Setup setup() {
        int offset = block(SetupDecoder.TEMPLATE_ID, SetupDecoder.BLOCK_LENGTH);
        SetupDecoder fields =
                new SetupDecoder().wrap(buffer, offset, SetupDecoder.BLOCK_LENGTH, SetupDecoder.SCHEMA_VERSION);
        Rules rules = rules(text(SetupDecoder.gameIdHeaderLength()), fields);
        ByteBuffer settings = data(SetupDecoder.settingsHeaderLength());
        List<Profile> profiles = new ArrayList<>();
        while (profiles.size() < rules.seats()) {
            profiles.add(profile());
        }
        return Setup.of(rules, fields.seed()).withSettings(settings).withProfiles(profiles);
    }

    Profile profile() {
        int offset = block(ProfileDecoder.TEMPLATE_ID, ProfileDecoder.BLOCK_LENGTH);
        ProfileDecoder fields =
                new ProfileDecoder().wrap(buffer, offset, ProfileDecoder.BLOCK_LENGTH, ProfileDecoder.SCHEMA_VERSION);
        return Profile.named(text(ProfileDecoder.nameHeaderLength()))
                .withTeam(fields.team())
                .withData(data(ProfileDecoder.gameDataHeaderLength()));
    }

    private static Rules rules(String gameId, SetupDecoder fields) {
        Rules rules = fields.thinkTimeMs() == 0
                ? Rules.realTime(gameId, fields.tickRate())
                : Rules.turnBased(gameId, ofMillis(fields.thinkTimeMs()));
        if (fields.lengthTicks() != 0) {
            rules = rules.withLength(fields.lengthTicks());
        }
        if (fields.inputDelayTicks() != -1) {
            rules = rules.withInputDelay(fields.inputDelayTicks());
        }
        return rules.withSeats(fields.seats())
                .withProtection(protection(fields))
                .withHorizon(ofMillis(fields.horizonMs()))
                .withRevealTimeout(ofMillis(fields.revealTimeoutMs()))
                .withCheckpointInterval(ofMillis(fields.checkpointIntervalMs()))
                .withRewindLimit(ofMillis(fields.rewindLimitMs()))
                .withPauseLimit(ofMillis(fields.pauseLimitMs()))
                .withRemovalLimit(fields.removalLimit());
    }

    private static Protection protection(SetupDecoder fields) {
        return switch (fields.protection()) {
            case OPEN -> Protection.OPEN;
            case SEALED -> Protection.SEALED;
            case SIGNED -> Protection.SIGNED;
            default -> throw new IllegalArgumentException("unknown protection " + fields.protectionRaw());
        };
    }

    /** Passes a header and its fixed fields, and returns where those start. */
    private int block(int templateId, int blockLength) {
        MessageHeaderDecoder header =
                new MessageHeaderDecoder().wrap(buffer, take(MessageHeaderDecoder.ENCODED_LENGTH));
        if (header.schemaId() != SetupDecoder.SCHEMA_ID || header.templateId() != templateId) {
            throw new IllegalArgumentException("these bytes aren't a setup");
        }
        if (header.version() != SetupDecoder.SCHEMA_VERSION) {
            throw new IllegalArgumentException("the setup has version " + header.version()
                    + ", and this library reads version " + SetupDecoder.SCHEMA_VERSION);
        }
        return take(blockLength);
    }

    private String text(int lengthBytes) {
        return UTF_8.decode(data(lengthBytes)).toString();
    }

    private ByteBuffer data(int lengthBytes) {
        int offset = take(lengthBytes);
        int length = 0;
        for (int i = 0; i < lengthBytes; i++) {
            length |= (bytes[offset + i] & 0xFF) << (Byte.SIZE * i);
        }
        return ByteBuffer.wrap(bytes, take(length), length);
    }

    private int take(int length) {
        if (length < 0 || length > bytes.length - position) {
            throw new IllegalArgumentException("the setup is cut short after " + bytes.length + " bytes");
        }
        position += length;
        return position - length;
    }
}
