package dev.lightcone.internal.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;

import dev.lightcone.KickPolicy;
import dev.lightcone.Profile;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.BlockLength;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.codecs.setup.MessageHeaderDecoder;
import dev.lightcone.internal.codecs.setup.ProfileDecoder;
import dev.lightcone.internal.codecs.setup.SetupDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.sbe.MessageDecoderFlyweight;

/** Reads the messages of setup.xml in turn. It checks every length itself, since Agrona's checks can be turned off. */
final class SetupReader {
    static final BlockLength SETUP_BLOCK =
            BlockLength.since(1, 47).grownIn(3, 48).grownIn(4, 49).grownIn(5, 55);
    static final BlockLength PROFILE_BLOCK = BlockLength.since(1, 1);

    private static final int NEWEST_VERSION = SetupDecoder.SCHEMA_VERSION;
    private static final int FIRST_VERSION_WITHOUT_REMOVAL_LIMIT = 2;

    private final byte[] bytes;
    private final DirectBuffer buffer;
    private final boolean isStored;
    private int position;

    private SetupReader(byte[] bytes, boolean isStored) {
        this.bytes = bytes;
        this.buffer = new UnsafeBuffer(bytes);
        this.isStored = isStored;
    }

    /** Accepts only the layout that this library writes. */
    static SetupReader ofPeer(byte[] bytes) {
        return new SetupReader(bytes, false);
    }

    /** Accepts each version up to this library's, with the block lengths that the headers state. */
    static SetupReader ofFile(byte[] bytes) {
        return new SetupReader(bytes, true);
    }

    Setup wholeSetup() {
        SetupDecoder fields = new SetupDecoder();
        block(fields, SETUP_BLOCK);
        Rules rules = rules(text(SetupDecoder.gameIdHeaderLength()), fields);
        ByteBuffer settings = data(SetupDecoder.settingsHeaderLength());
        List<Profile> profiles = new ArrayList<>();
        while (profiles.size() < rules.seats()) {
            profiles.add(profile());
        }
        requireEnd();
        return Setup.of(rules, fields.seed()).withSettings(settings).withProfiles(profiles);
    }

    Profile wholeProfile() {
        Profile profile = profile();
        requireEnd();
        return profile;
    }

    private Profile profile() {
        ProfileDecoder fields = new ProfileDecoder();
        block(fields, PROFILE_BLOCK);
        return Profile.named(text(ProfileDecoder.nameHeaderLength()))
                .withTeam(fields.team())
                .withData(data(ProfileDecoder.gameDataHeaderLength()));
    }

    private static Rules rules(String gameId, SetupDecoder fields) {
        Rules rules = fields.thinkTimeMs() == 0
                ? Rules.realTime(gameId, fields.tickRate())
                : Rules.turnBased(gameId, ofMillis(fields.thinkTimeMs()));
        require(fields.tickRate() == rules.tickRate(), "a turn-based setup has a tick rate");
        if (fields.lengthTicks() != 0) {
            rules = rules.withLength(fields.lengthTicks());
        }
        if (fields.inputDelayTicks() != -1) {
            rules = rules.withInputDelay(fields.inputDelayTicks());
        }
        if (fields.actingVersion() >= SetupDecoder.predictionTicksSinceVersion()) {
            rules = rules.withPrediction(fields.predictionTicks());
        }
        if (fields.actingVersion() >= SetupDecoder.kicksSinceVersion()) {
            rules = rules.withKicks(kicks(fields));
        }
        if (fields.actingVersion() >= SetupDecoder.spectatorsSinceVersion()) {
            rules = rules.withSpectators(fields.spectators()).withSpectatorDelay(ofMillis(fields.spectatorDelayMs()));
        }
        return rules.withSeats(fields.seats())
                .withProtection(protection(fields))
                .withHorizon(ofMillis(fields.horizonMs()))
                .withRevealTimeout(ofMillis(fields.revealTimeoutMs()))
                .withCheckpointInterval(ofMillis(fields.checkpointIntervalMs()))
                .withRewindLimit(ofMillis(fields.rewindLimitMs()))
                .withPauseLimit(ofMillis(fields.pauseLimitMs()))
                .withRemovalLimit(removalLimit(fields));
    }

    private static int removalLimit(SetupDecoder fields) {
        boolean isNone = fields.removalLimit() == 0 && fields.actingVersion() >= FIRST_VERSION_WITHOUT_REMOVAL_LIMIT;
        return isNone ? Integer.MAX_VALUE : fields.removalLimit();
    }

    private static Protection protection(SetupDecoder fields) {
        return switch (fields.protection()) {
            case OPEN -> Protection.OPEN;
            case SEALED -> Protection.SEALED;
            case SIGNED -> Protection.SIGNED;
            default -> throw new IllegalArgumentException("unknown protection " + fields.protectionRaw());
        };
    }

    private static KickPolicy kicks(SetupDecoder fields) {
        return switch (fields.kicks()) {
            case NOBODY -> KickPolicy.NOBODY;
            case VOTE -> KickPolicy.VOTE;
            case HOST -> KickPolicy.HOST;
            default -> throw new IllegalArgumentException("unknown kick policy " + fields.kicksRaw());
        };
    }

    /** Passes a header and its fixed fields, and points the decoder at those. */
    private void block(MessageDecoderFlyweight fields, BlockLength known) {
        MessageHeaderDecoder header =
                new MessageHeaderDecoder().wrap(buffer, take(MessageHeaderDecoder.ENCODED_LENGTH));
        int version = header.version();
        int length = header.blockLength();
        require(
                header.schemaId() == fields.sbeSchemaId() && header.templateId() == fields.sbeTemplateId(),
                "these bytes aren't a setup");
        if (version > NEWEST_VERSION) {
            throw new NewerSetupException(version, NEWEST_VERSION);
        }
        require(
                isStored ? known.fits(length, version) : version == NEWEST_VERSION && length == fields.sbeBlockLength(),
                "the setup can't have version " + version + " with a block of " + length + " bytes");
        fields.wrap(buffer, take(length), length, version);
    }

    private String text(int lengthBytes) {
        try {
            String text = UTF_8.newDecoder().decode(data(lengthBytes)).toString();
            require(text.equals(PlainText.of(text)), "a name in the setup has control characters");
            return text;
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("a name in the setup isn't UTF-8", e);
        }
    }

    private ByteBuffer data(int lengthBytes) {
        int offset = take(lengthBytes);
        int length = 0;
        for (int i = 0; i < lengthBytes; i++) {
            length |= (bytes[offset + i] & 0xFF) << (Byte.SIZE * i);
        }
        // Sliced, or an empty field would pass for a game's unflipped buffer.
        return ByteBuffer.wrap(bytes, take(length), length).slice();
    }

    private int take(int length) {
        if (length < 0 || length > bytes.length - position) {
            throw new IllegalArgumentException("the setup is cut short after " + bytes.length + " bytes");
        }
        position += length;
        return position - length;
    }

    private void requireEnd() {
        require(position == bytes.length, "more bytes follow the setup");
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
