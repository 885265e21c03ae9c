package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.lightcone.GameFactory;
import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.testing.LinkConditions;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LobbyTest {
    private static final Options UNREADY = Options.defaults().withReady(false);

    private final Table<Tally> table = new Table<>(Table.RULES.withSeats(3).withLength(60), Tally::new, 60);

    @Test
    void everyPeersGameIsSetUpWithTheLastProfilesAndSettings() {
        Profile ada = Profile.named("Ada").withTeam(1);
        Profile deck = Profile.named("Bo").withData(ByteBuffer.allocate(1024).putInt(1020, 9));
        ByteBuffer map = ByteBuffer.allocate(64 * 1024).putInt(60_000, 7);
        table.network.setConditions(LinkConditions.roundTrip(ofMillis(60)).withLoss(0.1));
        table.sit(UNREADY.withProfile(ada).withSettings(Tally.number(1)));
        table.sit(Options.defaults());
        table.sit(Options.defaults().withProfile(Profile.named("Cy")));

        table.match(1).lobby().setProfile(deck);
        table.match(0).lobby().setSettings(map);
        table.await(
                "the changes",
                () -> table.match(2).lobby().players().contains(deck)
                        && table.match(2).lobby().settings().equals(map));
        table.match(0).lobby().setReady(true);

        table.finishInAgreement();
        assertThat(table.events(2, MatchEvent.Type.LOBBY)).isNotEmpty();
        assertThat(table.peers).extracting(peer -> peer.match().setup()).allSatisfy(setup -> {
            assertThat(List.of(setup.profile(0), setup.profile(1), setup.profile(2)))
                    .containsExactly(ada, deck, Profile.named("Cy"));
            assertThat(setup.settings()).isEqualTo(map);
            assertThat(setup.seed()).isEqualTo(table.match(0).setup().seed());
        });
    }

    @Test
    void theMatchWaitsUntilEveryoneIsReady() {
        table.sit(Options.defaults());
        table.sit(UNREADY);
        table.sit(Options.defaults());

        table.play(60_000);

        assertThat(table.peers).allMatch(peer -> peer.match().phase() == Match.Phase.LOBBY);
        assertThat(table.match(2).lobby().isReady(0)).isTrue();
        assertThat(table.match(2).lobby().isReady(1)).isFalse();
        table.match(1).lobby().setReady(true);
        table.finishInAgreement();
    }

    @Test
    void theHostsRulesApply() {
        table.sit(Options.defaults());
        table.sit(PeerProgram.of(Rules.realTime("test/1", 5), Tally::new, Options.defaults()));

        assertThat(table.match(1).lobby().rules().orElseThrow().tickRate()).isEqualTo(60);
        table.start().finishInAgreement();
    }

    @Test
    void onlyTheHostMayStartEarlyOrChangeTheSettings() {
        table.sit(Options.defaults());
        Lobby guest = table.sit(Options.defaults()).match().lobby();

        assertThatIllegalStateException().isThrownBy(guest::start);
        assertThatIllegalStateException().isThrownBy(() -> guest.setSettings(Tally.number(1)));
        table.match(0).lobby().start();

        table.finishInAgreement();
        assertThat(table.match(1).game().presentTicks).containsExactly(60, 60, 0);
    }

    @Test
    void nobodyStepsUntilTheSlowestHasLoaded() {
        table.sit(Options.defaults());
        table.sit(Options.defaults());
        AtomicBoolean isFirst = new AtomicBoolean(true);
        GameFactory<Tally> slow = setup -> {
            if (isFirst.getAndSet(false)) {
                table.isolate(2);
                table.peer(2).freeze(ofSeconds(8));
                table.network.after(ofSeconds(8), table.network::heal);
            }
            return new Tally(setup);
        };
        table.sit(PeerProgram.of(table.rules, slow, Options.defaults()));

        table.play(7000);

        assertThat(table.match(0).phase()).isEqualTo(Match.Phase.LOADING);
        table.finishInAgreement();
        table.assertNobodyWasAbsent();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aGuestThatGoesFreesItsPlace(boolean isPolite) {
        table.sit(UNREADY);
        Node<Tally> quitter = table.sit(Options.defaults());
        table.sit(Options.defaults());
        if (isPolite) {
            quitter.match().close();
        }
        quitter.crash();
        table.peers.remove(quitter);

        table.await("the place", () -> table.match(0).lobby().players().size() == 2);
        table.match(0).lobby().setReady(true);

        table.start().finishInAgreement();
        assertThat(table.match(0).game().presentTicks).containsOnly(60);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 30, 60, 90, 120, 150, 180, 210, 240})
    void aGuestThatDiesWhileTheMatchIsStartingHoldsNobodyForEver(int afterMs) {
        table.sit(UNREADY.withPlayers(2));
        table.sit(Options.defaults());
        table.sit(Options.defaults());
        table.match(0).lobby().setReady(true);

        table.play(afterMs).peer(2).crash();

        table.finishInAgreement(0, 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void guestsLearnThatTheHostHasGone(boolean isPolite) {
        table.sit(Options.defaults());
        table.sit(Options.defaults());
        if (isPolite) {
            table.match(0).close();
        }
        table.peer(0).crash();

        assertThat(table.awaitEvent(1, MatchEvent.Type.ENDED)).isLessThan(ofSeconds(isPolite ? 1 : 16));
        assertThat(table.outcome(1).kind()).isEqualTo(Outcome.Kind.UNREACHABLE);
    }

    @Test
    void aGuestsEntropyAloneChangesTheSeed() {
        assertThat(seedWithGuestEntropy(1)).isEqualTo(seedWithGuestEntropy(1)).isNotEqualTo(seedWithGuestEntropy(2));
    }

    @Test
    void allPeersShareTheResultThatTheGameEndsWith() {
        Table<Tally> endless = new Table<>(Table.RULES.withSeats(3), Tally::new, 60).start();

        endless.play(500).match(2).submit(Tally.number(Tally.END));

        endless.finishInAgreement();
        assertThat(endless.peers)
                .allMatch(peer -> peer.match().outcome().orElseThrow().result().equals(Tally.number(2)));
        assertThat(endless.match(0).submit(Tally.number(1))).isFalse();
    }

    private static long seedWithGuestEntropy(long entropy) {
        Table<Tally> pair = new Table<>(Table.RULES, Tally::new, 20);
        pair.sit(Options.defaults());
        pair.sit((given, isHost) -> PeerProgram.of(pair.rules, Tally::new, Options.defaults())
                .start(
                        new Environment(
                                given.transport(),
                                given.signer(),
                                given.clock(),
                                new SplittableRandom(entropy),
                                given.storage(),
                                false),
                        isHost));
        return pair.start().match(0).setup().seed();
    }
}
