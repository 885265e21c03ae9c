package dev.lightcone.internal.log;

import dev.lightcone.internal.codecs.wire.PartEncoder;
import dev.lightcone.internal.wire.Wire;
import org.agrona.concurrent.UnsafeBuffer;

/** Appends one long action's commands to this peer's log, over as many polls as the line needs. */
final class PartWriter {
    private final SeatLog log;
    private final PartCipher cipher = new PartCipher();
    private final byte[] salt = new byte[Commitments.SALT_LENGTH];
    private final byte[] hidden = new byte[Entries.PART_BYTES];
    private final UnsafeBuffer entry = new UnsafeBuffer(new byte[Entries.OPEN_HEADER + Entries.PART_BYTES]);
    private final PartEncoder part = new PartEncoder();
    private int written;

    PartWriter(SeatLog log) {
        this.log = log;
        entry.putByte(0, (byte) PartEncoder.TEMPLATE_ID);
    }

    /** Returns how many bytes of the commands are in the log. */
    int written() {
        return written;
    }

    /** Returns the action's salt, which its author sets before the first write. */
    byte[] salt() {
        return salt;
    }

    void write(byte[] commands, int offset, int length) {
        if (written == 0) {
            cipher.start(salt, 0);
        }
        for (int done = 0, count; done < length; done += count) {
            count = Math.min(length - done, Entries.PART_BYTES);
            cipher.apply(commands, offset + done, count, hidden, 0);
            part.wrap(entry, Wire.TAG_LENGTH).putCommands(hidden, 0, count);
            log.appendOwn(entry.byteArray(), Wire.TAG_LENGTH + part.encodedLength());
        }
        written += length;
    }

    /** Called when the action has been revealed. */
    void finish() {
        written = 0;
    }
}
