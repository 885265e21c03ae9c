package dev.lightcone.internal.wire;

import java.util.function.Function;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.sbe.MessageDecoderFlyweight;
import org.agrona.sbe.MessageEncoderFlyweight;

/** An encoded SBE message that owns its bytes, for all that is off the hot path. */
public final class Message {
    private final int templateId;
    private final byte[] bytes;
    private final int length;

    /** Takes the array as it is; nobody may change it afterwards. */
    public Message(int templateId, byte[] bytes, int length) {
        this.templateId = templateId;
        this.bytes = bytes;
        this.length = length;
    }

    /** Points an encoder at a buffer of its own, to be filled and passed to {@link #of}. */
    public static <E extends MessageEncoderFlyweight> E start(E encoder) {
        encoder.wrap(new ExpandableArrayBuffer(Math.max(encoder.sbeBlockLength(), 128)), 0);
        return encoder;
    }

    public static Message of(MessageEncoderFlyweight encoder) {
        byte[] bytes = new byte[encoder.encodedLength()];
        encoder.buffer().getBytes(0, bytes);
        return new Message(encoder.sbeTemplateId(), bytes, bytes.length);
    }

    /** Takes a whole array as it is. */
    public static Message of(int templateId, byte[] bytes) {
        return new Message(templateId, bytes, bytes.length);
    }

    /** Points a decoder at these bytes, which hold at least its fixed fields. {@link Wire#bytes} reads the others. */
    public <D extends MessageDecoderFlyweight> D read(D decoder) {
        MalformedException.unless(length >= decoder.sbeBlockLength(), "a short message");
        decoder.wrap(new UnsafeBuffer(bytes, 0, length), 0, decoder.sbeBlockLength(), Wire.VERSION);
        return decoder;
    }

    /** Turns a message with groups or nested values into a value. The reader must do nothing else. */
    public <D extends MessageDecoderFlyweight, T> T decode(D decoder, Function<D, T> reader) {
        try {
            return reader.apply(read(decoder));
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new MalformedException("a message", e);
        }
    }

    public int templateId() {
        return templateId;
    }

    /** Returns the array itself, of which the first {@link #length()} bytes count. */
    public byte[] array() {
        return bytes;
    }

    public int length() {
        return length;
    }
}
