package dev.lightcone.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.Mutants;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Plays a short match with a lobby, chat, a pause, a restart, votes and a restore, while one member's packets are
 * damaged as the input says. Damaging real traffic reaches decoders that random bytes never would.
 */
class WireFuzzTest {
    private static final Duration POLL = Duration.ofMillis(25);

    static Stream<byte[]> damages() {
        return IntStream.range(0, 12).mapToObj(Vandal::sample);
    }

    @Test
    void withoutDamageTheMatchReachesARestore() {
        assertThat(play(new byte[] {0}).get(2).events())
                .extracting(MatchEvent::type)
                .contains(MatchEvent.Type.RESTORED, MatchEvent.Type.PRESENT);
    }

    @Test
    void damagedPacketsAreCounted() {
        long rejected = Mutants.of(damages(), 10).stream()
                .flatMap(damage -> playAndCheck(damage).stream())
                .mapToLong(peer -> peer.match().stats().rejectedPackets())
                .sum();
        assertThat(rejected).isPositive();
    }

    @MethodSource("damages")
    @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
    @FuzzTest(maxDuration = "10m")
    void noPacketMakesAPeerThrow(byte[] damage) {
        playAndCheck(damage);
    }

    private static List<Node<Tally>> playAndCheck(byte[] damage) {
        List<Node<Tally>> peers = play(damage);
        for (Node<Tally> peer : peers) {
            assertThat(peer.match().outcome().flatMap(Outcome::cause)).isEmpty();
        }
        return peers;
    }

    private static List<Node<Tally>> play(byte[] damage) {
        int choice = damage.length == 0 ? 0 : damage[0];
        Rules rules = Rules.realTime("tally/1", 10)
                .withSeats(3)
                .withProtection((choice & 1) == 0 ? Protection.SEALED : Protection.SIGNED)
                .withRevealTimeout(Duration.ofMillis(200));
        Program<Tally> honest = PeerProgram.of(rules, Tally::new, Options.defaults());
        Program<Tally> vandal = (it, isHost) -> honest.start(
                new Environment(
                        new Vandal(it.transport(), damage), it.signer(), it.clock(), it.entropy(), it.storage(), false),
                isHost);
        Cluster cluster = new Cluster(1, file -> OutputStream.nullOutputStream());
        List<Node<Tally>> peers = IntStream.range(0, 3)
                .mapToObj(i -> cluster.add(i == (choice >> 1 & 3) % 3 ? vandal : honest)
                        .setPollInterval(POLL))
                .toList();
        peers.get(0).host();
        peers.get(1).join(peers.get(0));
        peers.get(2).join(peers.get(0));
        cluster.run(Duration.ofMillis(1100));
        for (Node<Tally> peer : peers) {
            peer.match().chat("hello");
            peer.match().submit(ByteBuffer.allocate(300));
            peer.match().pause(POLL);
        }
        cluster.run(Duration.ofMillis(400));
        peers.get(2).crash();
        peers.get(2).restart(peers.get(1));
        cluster.run(Duration.ofMillis(2200));
        return peers;
    }
}
