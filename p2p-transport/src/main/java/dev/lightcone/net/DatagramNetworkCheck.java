package dev.lightcone.net;

import dev.lightcone.internal.Check;
import dev.lightcone.net.internal.check.Echo;
import dev.lightcone.net.internal.check.Examiner;
import dev.lightcone.net.internal.port.PeerIds;
import java.time.Duration;
import java.util.List;

/**
 * Tests an implementation of {@link DatagramNetwork}, with any test framework or none. One end {@linkplain #run runs}
 * the check while others {@linkplain #echo echo}, in the same process or, where a platform allows one user per machine,
 * on other machines. No match may use those ends meanwhile.
 *
 * <p>Both methods call the network on the caller's thread, in real time.
 */
public final class DatagramNetworkCheck {
    private DatagramNetworkCheck() {}

    /**
     * Exchanges datagrams with the echoing peers. Loss, duplicates and reordering are allowed.
     *
     * @param peers the ids of the ends that echo; with two or more, it also sees whether they are told apart
     * @param patience how long to keep repeating a datagram that gets no answer, up to an hour
     * @param meanwhile runs while the check waits: the place to call {@link #echo} or a platform's callbacks
     * @throws AssertionError naming the first promise that the network breaks
     */
    public static void run(DatagramNetwork network, List<String> peers, Duration patience, Runnable meanwhile) {
        Check.range("the number of peers", peers.size(), 1, 64);
        Check.range("patience", patience, Duration.ofMillis(1), Duration.ofHours(1));
        for (String peer : peers) {
            if (!PeerIds.isValid(peer)) {
                throw new AssertionError("A peer is called " + PeerIds.quote(peer) + ", but " + PeerIds.RULE + ".");
            }
        }
        new Examiner(network, List.copyOf(peers), patience, meanwhile).run();
    }

    /**
     * Answers the check's datagrams that are waiting, and returns how many datagrams it read. Call it again and again
     * until the check is over.
     *
     * @throws AssertionError if the network throws, or names a sender by what isn't an id
     */
    public static int echo(DatagramNetwork network) {
        return Echo.answerAll(network);
    }
}
