package dev.lightcone.net.internal.check;

import static dev.lightcone.net.internal.port.DatagramPort.MAX_DATAGRAM_BYTES;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.net.DatagramNetwork;
import dev.lightcone.net.internal.port.OwnPort;
import dev.lightcone.net.internal.port.PeerIds;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The promises of a {@link DatagramNetwork}, tried one after another. */
public final class Examiner {
    private static final List<Integer> LENGTHS =
            List.of(Echo.HEADER_BYTES, 27, 255, 256, 513, 1024, MAX_DATAGRAM_BYTES);
    private static final List<String> MADE_UP_IDS = List.of("lightcone-check-nobody", "-", "~".repeat(128));
    private static final int BURST = 32;
    private static final int EMPTY_RECEIVES = 50;
    private static final long WAIT_NS = MILLISECONDS.toNanos(1) / 2;
    private static final Duration LONGEST_CALL = Duration.ofSeconds(3);

    private final DatagramNetwork network;
    private final List<String> peers;
    private final Subject subject;
    private final Questions questions;

    public Examiner(DatagramNetwork network, List<String> peers, Duration patience, Runnable meanwhile) {
        this.network = network;
        this.peers = peers;
        this.subject = new Subject(network, new Subject.Buffers());
        this.questions = new Questions(subject, patience, meanwhile);
    }

    public void run() {
        hasRoom();
        neverWaits();
        peers.forEach(this::carriesEveryLength);
        peers.forEach(this::queuesABurst);
        isKnownByOneId();
        dropsWhatIsForNobody();
    }

    private void hasRoom() {
        try {
            OwnPort.requireRoom(network);
        } catch (IllegalArgumentException e) {
            throw new AssertionError("maxDatagramBytes is too small: " + e.getMessage() + ".", e);
        }
    }

    /** One quick call is proof enough, so a busy machine doesn't fail a sound network. */
    private void neverWaits() {
        String waits = "receive waits when nothing has arrived. It must return null at once.";
        Watchdog watchdog = new Watchdog(LONGEST_CALL);
        try (watchdog) {
            for (int i = 0; i < EMPTY_RECEIVES && !watchdog.hasFired(); i++) {
                long startNs = System.nanoTime();
                if (subject.receive() == null && System.nanoTime() - startNs < WAIT_NS) {
                    return;
                }
            }
        } catch (AssertionError e) {
            throw watchdog.hasFired() ? new AssertionError(waits, e) : e;
        }
        throw new AssertionError(waits);
    }

    private void carriesEveryLength(String peer) {
        for (int length : LENGTHS) {
            if (!questions.areRepeated(peer, length, 1, 1)) {
                throw new AssertionError("No datagram of " + length + " bytes came back from " + PeerIds.quote(peer)
                        + (length == Echo.HEADER_BYTES
                                ? ". Is that end echoing, and does it know this one's id?"
                                : ", though shorter ones did. Is maxDatagramBytes right?"));
            }
        }
    }

    private void queuesABurst(String peer) {
        if (!questions.areRepeated(peer, MAX_DATAGRAM_BYTES / 2, BURST, BURST / 4)) {
            throw new AssertionError("Of " + BURST + " datagrams sent at once to " + PeerIds.quote(peer)
                    + ", three quarters were lost every time. Queue them until they are received.");
        }
    }

    private void isKnownByOneId() {
        Set<String> ids = new TreeSet<>();
        peers.forEach(peer -> ids.add(US_ASCII.decode(questions.ownIdAt(peer)).toString()));
        if (ids.size() > 1) {
            throw new AssertionError("The peers know this end by different ids, " + ids
                    + ". Guests can then reach each other only through a third peer.");
        }
    }

    private void dropsWhatIsForNobody() {
        MADE_UP_IDS.forEach(questions::askNobody);
        for (String peer : peers) {
            if (!questions.areRepeated(peer, MAX_DATAGRAM_BYTES, 1, 1)) {
                throw new AssertionError("After datagrams to ids that nobody has, none came back from "
                        + PeerIds.quote(peer) + ". Drop those, and carry on.");
            }
        }
    }
}
