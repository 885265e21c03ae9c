package dev.lightcone.internal.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lightcone.Profile;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.codecs.setup.KickCode;
import dev.lightcone.internal.codecs.setup.MessageHeaderDecoder;
import dev.lightcone.internal.codecs.setup.MessageHeaderEncoder;
import dev.lightcone.internal.codecs.setup.ProfileEncoder;
import dev.lightcone.internal.codecs.setup.ProtectionCode;
import dev.lightcone.internal.codecs.setup.SetupEncoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Encodes by setup.xml. Between peers a value has one encoding, and no other is accepted, so that hashes of it can be
 * compared. A file may hold that of any earlier version.
 */
public final class SetupCodec {
    private SetupCodec() {}

    public static byte[] encode(Setup setup) {
        Rules rules = setup.rules();
        byte[] gameId = rules.gameId().getBytes(UTF_8);
        byte[] settings = bytesOf(setup.settings());
        ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
        int length = new SetupEncoder()
                .wrapAndApplyHeader(buffer, 0, new MessageHeaderEncoder())
                .seed(setup.seed())
                .lengthTicks(rules.length().orElse(0))
                .thinkTimeMs(millis(rules.thinkTime().orElse(Duration.ZERO)))
                .horizonMs(millis(rules.horizon()))
                .revealTimeoutMs(millis(rules.revealTimeout()))
                .checkpointIntervalMs(millis(rules.checkpointInterval()))
                .rewindLimitMs(millis(rules.rewindLimit()))
                .pauseLimitMs(millis(rules.pauseLimit()))
                .removalLimit(rules.removalLimit() == Integer.MAX_VALUE ? 0 : rules.removalLimit())
                .inputDelayTicks((short) rules.inputDelay().orElse(-1))
                .tickRate((short) rules.tickRate())
                .seats((short) rules.seats())
                .protection(codeOf(rules.protection()))
                .predictionTicks((short) rules.prediction())
                .kicks(KickCode.valueOf(rules.kicks().name()))
                .spectators(rules.spectators())
                .spectatorDelayMs(millis(rules.spectatorDelay()))
                .putGameId(gameId, 0, gameId.length)
                .putSettings(settings, 0, settings.length)
                .limit();
        for (int seat = 0; seat < setup.seats(); seat++) {
            length = append(setup.profile(seat), buffer, length);
        }
        return Arrays.copyOf(buffer.byteArray(), length);
    }

    /** Decodes a peer's untrusted bytes, and throws {@link IllegalArgumentException} if they are malformed. */
    public static Setup decode(byte[] bytes) {
        return SetupReader.ofPeer(bytes).wholeSetup();
    }

    /**
     * Decodes a file's untrusted bytes, and throws {@link IllegalArgumentException} if they are malformed, or its
     * subclass {@link NewerSetupException}.
     */
    public static Setup decodeStored(byte[] bytes) {
        return SetupReader.ofFile(bytes).wholeSetup();
    }

    /** Returns the version of a setup that could be decoded. */
    public static int versionOf(byte[] bytes) {
        return new MessageHeaderDecoder().wrap(new UnsafeBuffer(bytes), 0).version();
    }

    public static byte[] encodeProfile(Profile profile) {
        ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
        int length = append(profile, buffer, 0);
        return Arrays.copyOf(buffer.byteArray(), length);
    }

    /** Decodes a peer's untrusted bytes, and throws {@link IllegalArgumentException} if they are malformed. */
    public static Profile decodeProfile(byte[] bytes) {
        return SetupReader.ofPeer(bytes).wholeProfile();
    }

    /** Decodes a file's untrusted bytes, and throws as {@link #decodeStored} does. */
    public static Profile decodeStoredProfile(byte[] bytes) {
        return SetupReader.ofFile(bytes).wholeProfile();
    }

    private static int append(Profile profile, ExpandableArrayBuffer buffer, int offset) {
        byte[] name = profile.name().getBytes(UTF_8);
        byte[] data = bytesOf(profile.data());
        return new ProfileEncoder()
                .wrapAndApplyHeader(buffer, offset, new MessageHeaderEncoder())
                .team((short) profile.team())
                .putName(name, 0, name.length)
                .putGameData(data, 0, data.length)
                .limit();
    }

    private static ProtectionCode codeOf(Protection protection) {
        return switch (protection) {
            case OPEN -> ProtectionCode.OPEN;
            case SEALED -> ProtectionCode.SEALED;
            case SIGNED -> ProtectionCode.SIGNED;
        };
    }

    private static int millis(Duration duration) {
        return Math.toIntExact(duration.toMillis());
    }

    private static byte[] bytesOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }
}
