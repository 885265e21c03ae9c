package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.HelloEncoder;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.testing.LinkConditions;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalTest {
    private final Table<Tally> table = new Table<>(Table.RULES.withLength(300), Tally::new, 40);

    @ParameterizedTest
    @CsvSource({"chess/1, false", "test/2, false", "test/2, true"})
    void anotherGameOrBuildIsRefusedWithBothNamed(String gameId, boolean isRunning) {
        table.sit(Options.defaults().withPlayers(isRunning ? 1 : 2));
        table.play(1000);

        Program<Tally> other = PeerProgram.of(Rules.realTime(gameId, 60), Tally::new, Options.defaults());

        assertThat(refusalOf(table.network.add(other).join(table.peer(0)))).contains("test/1", gameId);
        table.start(isRunning ? 1 : 2).finishInAgreement();
    }

    @Test
    void askingARefusedMatchForItsGameSaysWhyThereIsNone() {
        table.start();
        Node<Tally> late = table.knock(0, Options.defaults());

        String refusal = refusalOf(late);

        assertThatIllegalStateException().isThrownBy(late.match()::game).withMessageContaining(refusal);
    }

    @Test
    void anotherVersionOfTheLibraryIsRefusedWithBothNamed() {
        table.sit(Options.defaults());
        table.network.fabric().setWiretap((from, to, packet, length) -> {
            if (from == 1 && packet.getByte(0) == HelloDecoder.TEMPLATE_ID) {
                new HelloEncoder().wrap(new UnsafeBuffer(packet), 1).wireVersion(77);
            }
        });

        assertThat(refusalOf(table.knock(0, Options.defaults())))
                .contains("version", "77", Integer.toString(HelloDecoder.SCHEMA_VERSION));
        table.start().finishInAgreement();
    }

    @Test
    void aGuestMayOfferAsManyGamesAsFitOnePacket() {
        table.sit(Options.defaults());
        IntFunction<Program<Tally>> offering = count -> (environment, isHost) -> Peer.join(
                environment,
                Stream.concat(Stream.generate(() -> "x".repeat(63)).limit(count), Stream.of("test/1"))
                        .toList(),
                Tally::new,
                Options.defaults());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> table.sit(offering.apply(17)))
                .withMessageContaining("game ids");
        table.sit(offering.apply(16));
        table.finishInAgreement();
    }

    @Test
    void aFullLobbyIsRefused() {
        table.sit(Options.defaults().withReady(false));
        table.sit(Options.defaults());

        assertThat(refusalOf(table.knock(0, Options.defaults()))).contains("full");
        table.match(0).lobby().setReady(true);
        table.finishInAgreement();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aFullMatchIsRefusedByAnyPeer(int contact) {
        table.start().play(1000);

        assertThat(refusalOf(table.knock(contact, Options.defaults()))).contains("full");
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @Test
    void anAbsentPlayersSeatIsNotGivenToAStranger() {
        table.start().peer(1).crash();
        table.awaitEvent(0, MatchEvent.Type.ABSENT);

        assertThat(refusalOf(table.knock(0, Options.defaults()))).contains("full");
    }

    @Test
    void aMatchThatHasPlayedItsLastTickIsRefused() {
        Table<Tally> ending = new Table<>(Table.RULES.withSeats(3).withLength(120), Tally::new, 400).start(2);
        ending.await("the last tick", () -> ending.match(0).tick() == 120);
        Node<Tally> late = ending.knock(0, Options.defaults());
        ending.network.setConditions(late, ending.peer(0), LinkConditions.perfect());

        ending.await("the refusal", () -> !late.isRunning());

        assertThat(late.match().outcome().orElseThrow().kind()).isEqualTo(Outcome.Kind.REFUSED);
        assertThat(late.match().outcome().orElseThrow().message()).containsPattern("finished|ended|over");
        ending.finishInAgreement();
    }

    @Test
    void aHostThatIsNotThereIsNamedOnceThePatienceIsSpent() {
        table.sit(Options.defaults()).crash();
        Node<Tally> guest = table.knock(0, Options.defaults().withPatience(ofSeconds(4)));

        assertThat(table.await("the end", () -> !guest.isRunning())).isBetween(ofSeconds(4), ofMillis(4100));
        assertThat(guest.match().outcome().orElseThrow().kind()).isEqualTo(Outcome.Kind.UNREACHABLE);
        assertThat(guest.match().outcome().orElseThrow().message()).contains("simulated peer 0");
    }

    private String refusalOf(Node<Tally> guest) {
        assertThat(table.await("the refusal", () -> !guest.isRunning())).isLessThan(ofSeconds(1));
        Outcome outcome = guest.match().outcome().orElseThrow();
        assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Outcome.Kind.REFUSED);
        return outcome.message();
    }
}
