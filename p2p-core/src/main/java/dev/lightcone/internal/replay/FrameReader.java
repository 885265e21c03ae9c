package dev.lightcone.internal.replay;

import dev.lightcone.internal.codecs.replay.FileHeaderDecoder;
import dev.lightcone.internal.codecs.replay.FrameDecoder;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.security.MessageDigest;
import java.util.zip.CRC32C;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Walks an untrusted replay file record by record, and tells one that was cut short from one that is damaged. */
final class FrameReader implements Closeable {
    private static final int NEWEST_VERSION = FrameDecoder.SCHEMA_VERSION;
    private static final int WINDOW_BYTES = 64 * 1024;

    private final SeekableByteChannel file;
    private final long size;
    private final int version;
    private final FrameDecoder frame = new FrameDecoder();
    private final UnsafeBuffer view = new UnsafeBuffer();
    private final CRC32C crc = new CRC32C();
    private ByteBuffer window = ByteBuffer.allocate(0);
    private long windowOffset;
    private long recordOffset;
    private long nextOffset = FileHeaderDecoder.BLOCK_LENGTH;
    private int templateId;

    /** Checks the file's header. */
    FrameReader(SeekableByteChannel file) throws IOException {
        this.file = file;
        size = file.size();
        if (size < nextOffset) {
            throw new IOException("it isn't a Lightcone replay: it has only " + size + " bytes");
        }
        FileHeaderDecoder header = new FileHeaderDecoder()
                .wrap(load(0, FileHeaderDecoder.BLOCK_LENGTH), 0, FileHeaderDecoder.BLOCK_LENGTH, NEWEST_VERSION);
        if ((int) header.magic() != (int) Framing.MAGIC) {
            throw new IOException("it isn't a Lightcone replay");
        }
        if (header.magic() != Framing.MAGIC || header.version() == 0) {
            throw new IOException("its header is damaged, perhaps by being copied as text; copy it again as binary");
        }
        if (header.version() > NEWEST_VERSION) {
            throw new IOException("it has format version " + header.version()
                    + ", and this library reads up to version " + NEWEST_VERSION + "; use a newer build");
        }
        version = header.version();
    }

    /** Returns the file's format version. */
    int version() {
        return version;
    }

    /** Reads the next record. Returns false if no whole one is left. */
    boolean next() throws IOException {
        recordOffset = nextOffset;
        long messageOffset = recordOffset + FrameDecoder.BLOCK_LENGTH;
        if (messageOffset > size) {
            return false;
        }
        frame.wrap(load(recordOffset, FrameDecoder.BLOCK_LENGTH), 0, FrameDecoder.BLOCK_LENGTH, version);
        int length = frame.length();
        int expectedCrc = frame.crc();
        templateId = frame.templateId();
        if (frame.frameCheck() != Framing.frameCheck(length, templateId)
                || length < 0
                || length > Framing.MAX_MESSAGE_BYTES) {
            return failUnlessBlankFrom(messageOffset - 1);
        }
        if (messageOffset + length > size) {
            return false;
        }
        load(messageOffset, length);
        crc.reset();
        crc.update(window.array(), (int) (messageOffset - windowOffset), length);
        if (Framing.crc(crc, recordOffset) != expectedCrc) {
            return failUnlessBlankFrom(messageOffset + length - 1);
        }
        nextOffset = messageOffset + length;
        return true;
    }

    RecordType type() throws IOException {
        RecordType type = RecordType.of(templateId, version);
        if (type == null) {
            throw damage("its kind is unknown");
        }
        return type;
    }

    /** Returns exactly the record's message, until the next record is read. */
    DirectBuffer message() {
        return view;
    }

    long recordOffset() {
        return recordOffset;
    }

    long nextOffset() {
        return nextOffset;
    }

    boolean isAtEnd() {
        return nextOffset == size;
    }

    void seek(long offset) {
        nextOffset = offset;
    }

    /** Returns a digest that has taken the file's first bytes. The present record's message is lost. */
    MessageDigest digestUpTo(long end) throws IOException {
        MessageDigest digest = Signing.newDigest();
        for (long offset = 0; offset < end; offset += WINDOW_BYTES) {
            int length = (int) Math.min(WINDOW_BYTES, end - offset);
            load(offset, length);
            digest.update(window.array(), (int) (offset - windowOffset), length);
        }
        return digest;
    }

    IOException damage(String what) {
        return new IOException("it is damaged in the record at byte " + recordOffset + ": " + what);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** After a power cut, a file system may leave zeros where the last writes should be. That too is a cut. */
    private boolean failUnlessBlankFrom(long offset) throws IOException {
        boolean isBlank = offset < size - 1;
        for (long at = offset; isBlank && at < size; at++) {
            isBlank = load(at, 1).getByte(0) == 0;
        }
        if (!isBlank) {
            throw damage("its checksum is wrong");
        }
        return false;
    }

    private DirectBuffer load(long offset, int length) throws IOException {
        if (offset < windowOffset || offset + length > windowOffset + window.limit()) {
            int wanted = (int) Math.min(Math.max(length, WINDOW_BYTES), size - offset);
            boolean fits = wanted <= window.capacity() && window.capacity() <= WINDOW_BYTES;
            window = fits ? window.clear().limit(wanted) : ByteBuffer.allocate(wanted);
            windowOffset = offset;
            file.position(offset);
            while (window.hasRemaining()) {
                if (file.read(window) < 0) {
                    window.limit(0);
                    throw new EOFException("it shrank while it was being read");
                }
            }
        }
        view.wrap(window.array(), (int) (offset - windowOffset), length);
        return view;
    }
}
