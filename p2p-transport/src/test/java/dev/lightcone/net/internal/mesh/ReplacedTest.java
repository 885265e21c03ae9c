package dev.lightcone.net.internal.mesh;

import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.CONE;
import static dev.lightcone.net.internal.mesh.VirtualInternet.Nat.SYMMETRIC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.mesh.VirtualMatches.Program;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two processes with one identity. */
class ReplacedTest {
    private static final String REPLACED = "A newer process with this identity";

    private final VirtualMatches net = new VirtualMatches();

    @ParameterizedTest
    @ValueSource(ints = {0, 600, 4000})
    void theOlderLearnsOfItThoughItHearsNothingAtFirst(int deafMs) {
        net.players = 3;
        Program host = net.host(Password.NONE);
        Program other = net.join(CONE, host.invitation());
        Program older = net.join(CONE, host.invitation());
        net.awaitPlaying(host, other, older);

        net.internet.block(host.machine(), older.machine());
        net.internet.block(other.machine(), older.machine());
        Program newer = net.join(CONE, host.invitation(), older.signer());
        net.run(deafMs);
        net.internet.unblockAll();

        assertThat(net.awaitEnd(older)).contains("REFUSED", REPLACED);
        net.awaitPlaying(host, other, newer);
    }

    @Test
    void theOlderLearnsOfItInALobbyOnALossyLine() {
        net.players = 3;
        Program host = net.host(Password.NONE);
        Program older = net.join(CONE, host.invitation());
        net.run(2000);
        net.internet.loss = 0.2;
        Program newer = net.join(CONE, host.invitation(), older.signer());

        assertThat(net.awaitEnd(older)).contains(REPLACED);
        net.awaitPlaying(host, newer, net.join(CONE, host.invitation()));
    }

    @Test
    void theOlderLearnsOfItThroughARelay() {
        Program host = net.start(SYMMETRIC, new Way.HostInRoom(net.relay(), "red"), Password.NONE);
        Program older = net.join(SYMMETRIC, host.invitation());
        net.awaitPlaying(host, older);
        Program newer = net.join(SYMMETRIC, host.invitation(), older.signer());

        assertThat(net.awaitEnd(older)).contains(REPLACED);
        net.awaitPlaying(host, newer);
    }

    @ParameterizedTest
    @CsvSource({"2, 250", "2, 400", "2, 800", "3, 400"})
    void aNewerProcessThatDiesBeforeItProvesItselfEndsNothing(int players, int lifeMs) {
        net.players = players;
        Program host = net.host(Password.NONE);
        Program[] all = Stream.iterate(host, unused -> net.join(CONE, host.invitation()))
                .limit(players)
                .toArray(Program[]::new);
        Program older = all[players - 1];
        net.awaitPlaying(all);

        net.internet.block(host.machine(), older.machine());
        Program newer = net.join(CONE, host.invitation(), older.signer());
        net.run(lifeMs);
        net.kill(newer);
        net.internet.unblockAll();
        net.run(8000);

        assertThat(older.match().outcome()).isEmpty();
        net.awaitPlaying(all);
    }

    @Test
    void oneIdentityPlaysInTwoRoomsOfOneRelayWithoutBeingToldThatItWasReplaced() {
        Destination relay = net.relay();
        Program red = net.start(CONE, new Way.HostInRoom(relay, "red"), Password.NONE);
        Program blue = net.start(CONE, new Way.HostInRoom(relay, "blue"), Password.NONE);
        Program first = net.join(CONE, red.invitation());
        net.awaitPlaying(red, first);
        net.run(1000);
        Program second = net.join(CONE, blue.invitation(), first.signer());
        net.awaitPlaying(blue, second);
        net.run(3000);

        assertThat(first.playsWith(red)).isTrue();
    }
}
