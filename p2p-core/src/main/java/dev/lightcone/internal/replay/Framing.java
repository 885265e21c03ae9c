package dev.lightcone.internal.replay;

import dev.lightcone.internal.Limits;
import java.util.zip.CRC32C;

/** What the writer and the reader of replay.xml's frames must agree on. */
final class Framing {
    static final long MAGIC = 0x0A1A0A0D52434C89L;
    static final int MAX_MESSAGE_BYTES = Limits.STATE_BYTES + 64;

    private Framing() {}

    static int frameCheck(int length, int templateId) {
        return ~(length ^ (length >>> Short.SIZE) ^ templateId) & 0xFFFF;
    }

    static int crc(CRC32C ofMessage, long frameOffset) {
        return (int) (ofMessage.getValue() ^ frameOffset);
    }
}
