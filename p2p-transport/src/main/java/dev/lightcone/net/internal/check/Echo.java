package dev.lightcone.net.internal.check;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lightcone.net.DatagramNetwork;
import java.nio.ByteBuffer;

/** The far end of the check. A datagram starts with its kind and a serial number, which the answer repeats. */
public final class Echo {
    static final int HEADER_BYTES = 1 + Integer.BYTES;

    /** Asks for the same bytes back. */
    static final byte REPEAT = 'r';

    static final byte REPEATED = 'R';

    /** Asks by which id the far end knows the sender. */
    static final byte NAME = 'n';

    static final byte NAMED = 'N';

    private static final int MAX_DATAGRAMS_PER_CALL = 1024;

    /** Direct buffers are too dear to make for each call of a busy loop. */
    private static final ThreadLocal<Subject.Buffers> BUFFERS = ThreadLocal.withInitial(Subject.Buffers::new);

    private Echo() {}

    public static int answerAll(DatagramNetwork network) {
        Subject subject = new Subject(network, BUFFERS.get());
        int count = 0;
        Subject.Arrival arrival;
        while (count < MAX_DATAGRAMS_PER_CALL && (arrival = subject.receive()) != null) {
            count++;
            subject.send(arrival.from(), answer(arrival));
        }
        subject.flush();
        return count;
    }

    /** What is damaged goes back as it came, for the near end to report. */
    private static ByteBuffer answer(Subject.Arrival arrival) {
        ByteBuffer bytes = arrival.bytes();
        if (bytes.get(0) == NAME && bytes.limit() == HEADER_BYTES) {
            byte[] id = arrival.from().getBytes(US_ASCII);
            return ByteBuffer.allocate(HEADER_BYTES + id.length)
                    .put(bytes)
                    .put(id)
                    .put(0, NAMED)
                    .flip();
        }
        if (bytes.get(0) == REPEAT) {
            bytes.put(0, REPEATED);
        }
        return bytes;
    }
}
