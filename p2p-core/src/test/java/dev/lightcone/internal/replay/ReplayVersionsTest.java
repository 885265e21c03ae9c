package dev.lightcone.internal.replay;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lightcone.MatchException;
import dev.lightcone.internal.codecs.replay.FileHeaderDecoder;
import dev.lightcone.internal.codecs.replay.FrameEncoder;
import dev.lightcone.internal.codecs.replay.SeatDecoder;
import dev.lightcone.internal.codecs.replay.StartDecoder;
import dev.lightcone.internal.codecs.replay.TickDecoder;
import dev.lightcone.internal.codecs.replay.VerdictDecoder;
import dev.lightcone.internal.world.Swarm;
import dev.lightcone.replay.Recording;
import dev.lightcone.replay.Replay;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32C;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.sbe.MessageDecoderFlyweight;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReplayVersionsTest {
    private static final int NEWEST = StartDecoder.SCHEMA_VERSION;

    /** In version 1: the block, an input of one byte, and commands of two bytes and of none. */
    private static final String ACTION = "050002" + "01aa" + "0200bbcc" + "0000";

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void aRecordsKnownBlockLengthsEndAtTheSchemas(RecordType type) throws ReflectiveOperationException {
        String name = type.name().charAt(0) + type.name().substring(1).toLowerCase(Locale.ROOT);
        MessageDecoderFlyweight decoder = Class.forName(StartDecoder.class.getPackageName() + "." + name + "Decoder")
                .asSubclass(MessageDecoderFlyweight.class)
                .getConstructor()
                .newInstance();

        assertThat(RecordType.of(decoder.sbeTemplateId(), NEWEST)).isEqualTo(type);
        assertThat(type.blockLength(NEWEST)).isEqualTo(decoder.sbeBlockLength());
    }

    @Test
    void aTicksKnownBlockLengthsEndAtTheSchemas() {
        assertThat(RecordReader.CHANGE_BLOCK.in(NEWEST)).isEqualTo(TickDecoder.ChangesDecoder.sbeBlockLength());
        assertThat(ActionLayout.in(NEWEST)).isEqualTo(ActionLayout.NEWEST);
    }

    @Test
    void aTicksChangesAreAsLongAsTheFileSays() throws IOException {
        Path file = versionOneWith(TickDecoder.TEMPLATE_ID, tick -> withChangesOf(4, tick));

        try (Replay<Swarm> replay = open(file)) {
            assertThat(replay.verify(share -> {}))
                    .isEqualTo("5b3f5026a2778f74015a6531125519f3b4f1708f7ddd92046e47208a49e1ee3a");
        }
    }

    @Test
    void changesWithNoRoomForTheirSeatAreRefused() throws IOException {
        assertRefused(versionOneWith(TickDecoder.TEMPLATE_ID, tick -> withChangesOf(0, tick)), "layout is unknown");
    }

    @Test
    void aRecordOfAnotherLengthThanItsVersionGivesIsRefused() throws IOException {
        int verdict = VerdictDecoder.TEMPLATE_ID;

        assertRefused(versionOneWith(verdict, it -> Arrays.copyOf(it, it.length + 1)), "longer than its fields");
        assertRefused(versionOneWith(verdict, it -> Arrays.copyOf(it, it.length - 1)), "shorter than its fields");
        assertRefused(versionOneWith(verdict, it -> Arrays.copyOf(it, 9)), "shorter than its fields");
    }

    @Test
    void aNewerSetupIsNotCalledDamaged() throws IOException {
        Path file = versionOneWith(StartDecoder.TEMPLATE_ID, start -> {
            start[StartDecoder.setupHeaderLength() + 6] = 99;
            return start;
        });

        assertThatThrownBy(() -> Replay.readSetup(file))
                .hasMessageContainingAll("version 99", "newer build")
                .hasMessageNotContaining("damaged");
    }

    @Test
    void aSeatRecordWithAnUnknownSeatOrAbsenceOrABrokenProfileIsRefused() throws IOException {
        assertRefused(withSeatRecords("03" + "01" + "0000"), "a seat that the match doesn't have");
        assertRefused(withSeatRecords("00" + "04" + "0000"), "kind of absence is unknown");
        assertRefused(withSeatRecords("00" + "01" + "0100aa"), "cut short after 1 bytes");
        assertRefused(withSeatRecords("00" + "01" + "0200aa"), "shorter than its fields");
    }

    @Test
    void aFileOfVersion1CannotHoldASeatRecord() throws IOException {
        List<byte[]> starts = new ArrayList<>();
        versionOneWith(StartDecoder.TEMPLATE_ID, start -> {
            starts.add(start);
            return start;
        });
        byte[] bytes = Files.readAllBytes(changed("version-2.lcr", StartDecoder.TEMPLATE_ID, start -> starts.get(0)));
        bytes[FileHeaderDecoder.versionEncodingOffset()] = 1;

        assertRefused(Files.write(folder.resolve("match.lcr"), bytes), "its kind is unknown");
    }

    @Test
    void anOlderActionGetsZerosForTheFieldsThatItLacks() {
        ExpandableArrayBuffer out = new ExpandableArrayBuffer();
        out.setMemory(0, out.capacity(), (byte) -1);

        int length = ActionLayout.in(1).widen(buffer(ACTION), new ActionLayout(5, 1), out);

        assertThat(HexFormat.of().formatHex(out.byteArray(), 0, length))
                .isEqualTo("0500020000" + "01aa" + "00" + "0200bbcc" + "00" + "0000");
    }

    @Test
    void anActionOfAnyOtherLengthIsNotWidened() {
        for (int digits = 0; digits <= ACTION.length(); digits += 2) {
            String wrong = digits < ACTION.length() ? ACTION.substring(0, digits) : ACTION + "00";

            assertThat(ActionLayout.in(1).widen(buffer(wrong), ActionLayout.NEWEST, new ExpandableArrayBuffer()))
                    .isEqualTo(-1);
        }
    }

    /** Lays a version-1 Tick out again, with each change's seat padded or cut to so many bytes. */
    private static byte[] withChangesOf(int blockLength, byte[] tick) {
        ByteBuffer in = ByteBuffer.wrap(tick).order(LITTLE_ENDIAN).position(2);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(blockLength);
        out.write(tick[1]);
        while (in.hasRemaining()) {
            out.writeBytes(Arrays.copyOf(new byte[] {in.get()}, blockLength));
            byte[] action = new byte[Short.BYTES + in.getShort(in.position())];
            in.get(action);
            out.writeBytes(action);
        }
        return out.toByteArray();
    }

    private Path versionOneWith(int changedId, UnaryOperator<byte[]> change) throws IOException {
        return changed("version-1.lcr", changedId, change);
    }

    private Path withSeatRecords(String hex) throws IOException {
        return changed(
                "version-2.lcr", SeatDecoder.TEMPLATE_ID, seat -> HexFormat.of().parseHex(hex));
    }

    /** Returns a copy of a kept file with each record of one kind changed, and right checksums. */
    private Path changed(String name, int changedId, UnaryOperator<byte[]> change) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (InputStream in = Recording.class.getResourceAsStream(name)) {
            out.writeBytes(in.readNBytes(FileHeaderDecoder.BLOCK_LENGTH));
            UnsafeBuffer frame = new UnsafeBuffer(new byte[FrameEncoder.BLOCK_LENGTH]);
            while (in.readNBytes(frame.byteArray(), 0, frame.capacity()) > 0) {
                int id = frame.getChar(FrameEncoder.templateIdEncodingOffset(), LITTLE_ENDIAN);
                byte[] stored = in.readNBytes(frame.getInt(0, LITTLE_ENDIAN));
                byte[] message = id == changedId ? change.apply(stored) : stored;
                CRC32C crc = new CRC32C();
                crc.update(message);
                new FrameEncoder()
                        .wrap(frame, 0)
                        .length(message.length)
                        .frameCheck(Framing.frameCheck(message.length, id))
                        .crc(Framing.crc(crc, out.size()));
                out.writeBytes(frame.byteArray());
                out.writeBytes(message);
            }
        }
        return Files.write(folder.resolve("match.lcr"), out.toByteArray());
    }

    private static void assertRefused(Path file, String reason) {
        assertThatThrownBy(() -> open(file)).isInstanceOf(MatchException.class).hasMessageContaining(reason);
    }

    private static Replay<Swarm> open(Path file) {
        return Replay.open(file, Recording.GAME_ID, Swarm::new);
    }

    private static UnsafeBuffer buffer(String hex) {
        return new UnsafeBuffer(HexFormat.of().parseHex(hex));
    }
}
