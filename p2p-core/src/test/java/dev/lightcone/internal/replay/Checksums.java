package dev.lightcone.internal.replay;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.lightcone.internal.codecs.replay.FileHeaderDecoder;
import dev.lightcone.internal.codecs.replay.FrameEncoder;
import java.util.zip.CRC32C;
import org.agrona.concurrent.UnsafeBuffer;

/** Anyone can compute a checksum, and with wrong ones nothing behind the frames would be tried. */
public final class Checksums {
    private Checksums() {}

    public static byte[] repaired(byte[] bytes) {
        UnsafeBuffer buffer = new UnsafeBuffer(bytes);
        int offset = FileHeaderDecoder.BLOCK_LENGTH;
        while (offset + FrameEncoder.BLOCK_LENGTH <= bytes.length) {
            int length = buffer.getInt(offset, LITTLE_ENDIAN);
            int templateId = buffer.getChar(offset + FrameEncoder.templateIdEncodingOffset(), LITTLE_ENDIAN);
            FrameEncoder frame =
                    new FrameEncoder().wrap(buffer, offset).frameCheck(Framing.frameCheck(length, templateId));
            if (length < 0 || length > bytes.length - frame.limit()) {
                break;
            }
            CRC32C crc = new CRC32C();
            crc.update(bytes, frame.limit(), length);
            offset = frame.crc(Framing.crc(crc, offset)).limit() + length;
        }
        return bytes;
    }
}
