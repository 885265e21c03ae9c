package dev.lightcone.protocol;

import static dev.lightcone.internal.lobby.CrookedHost.puppet;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;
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
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.LobbyReplyEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.lobby.CrookedHost;
import dev.lightcone.internal.lobby.Gathering;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.testing.LinkConditions;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LobbyTest {
    private static final Options UNREADY = Options.defaults().withReady(false);

    private final Table<Tally> table = new Table<>(Table.RULES.withSeats(3).withLength(60), Tally::new, 60);
    private int lastDraw;

    enum Trick {
        CHANGING_ITS_MIND,
        RESTARTING,
        LEAVING,
        STALLING
    }

    enum Excuse {
        NOBODY,
        THE_HOST,
        THIS_GUEST,
        AN_OUTSIDER
    }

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
    void aLoadedGuestThatMissesTheStartAndItsOwnRemovalGetsIn() {
        Table<Tally> party = new Table<>(table.rules.withLength(600), Tally::new, 60);
        party.sit(Options.defaults());
        party.sit(Options.defaults());
        AtomicBoolean isFirst = new AtomicBoolean(true);
        GameFactory<Tally> slow = setup -> {
            if (isFirst.getAndSet(false)) {
                party.peer(2).freeze(ofSeconds(5));
                party.network.after(ofSeconds(4), () -> party.isolate(1));
            }
            return new Tally(setup);
        };
        party.sit(PeerProgram.of(party.rules, slow, Options.defaults()));
        party.awaitEvent(0, MatchEvent.Type.ABSENT);
        assertThat(party.match(1).phase()).isEqualTo(Match.Phase.LOADING);

        party.network.heal();

        party.finishInAgreement();
        assertThat(party.match(0).game().presentTicks[1]).isPositive();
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

    @ParameterizedTest
    @EnumSource
    void aGuestThatCallsOffThreeDrawsIsRefusedForGoodAndNobodyBlamesTheHost(Trick trick) {
        table.sit(UNREADY);
        table.sit(Options.defaults());
        Node<Tally> trickster = table.sit(Options.defaults());
        table.match(0).lobby().setReady(true);

        callOffThreeDraws(trickster, trick);

        table.await("the refusal", () -> !trickster.isRunning());
        assertThat(table.outcome(2).message()).contains("called off 3 draws");
        table.play(40_000).peer(2).restart(table.peer(0));
        table.await("another refusal", () -> !trickster.isRunning());
        assertThat(table.outcome(2).kind()).isEqualTo(Outcome.Kind.REFUSED);
        assertThat(table.outcome(2).message()).contains("called off 3 draws");

        // By now the honest guest has revealed its share in more draws than it would forgive the host.
        Node<Tally> accomplice = table.knock(0, Options.defaults());
        callOffThreeDraws(accomplice, trick);
        table.await("the accomplice's refusal", () -> !accomplice.isRunning());
        table.peers.set(2, table.knock(0, Options.defaults()));
        table.finishInAgreement();
    }

    @Test
    void aGuestThatCallsOffDrawsBeforeAnyShareIsRevealedKeepsItsPlace() {
        table.sit(UNREADY);
        table.sit(Options.defaults());
        Node<Tally> ditherer = table.sit(Options.defaults());
        table.match(0).lobby().setReady(true);

        for (int i = 0; i < 6; i++) {
            awaitNextDraw(table.peer(0), LobbyPhase.COMMIT);
            ditherer.match().lobby().setProfile(Profile.named("Take " + i));
        }

        table.finishInAgreement();
        assertThat(table.match(0).setup().profile(2).name()).isEqualTo("Take 5");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 20, 40, 60, 80, 100, 120, 140, 160, 180})
    void aGuestThatRestartsDuringADrawDoesNotCallTheHostRigged(int afterMs) {
        table.sit(UNREADY);
        table.sit(Options.defaults());
        table.sit(Options.defaults());
        table.play(500).peer(1).freeze(ofSeconds(1));
        table.match(0).lobby().setReady(true);

        table.play(afterMs).peer(2).restart(table.peer(0));

        table.finishInAgreement();
    }

    @Test
    void aHostTakesNoNewIdentityOnceThirtyTwoHaveCalledOffDraws() {
        table.sit(Options.defaults());
        table.sit(Options.defaults());
        Node<Tally> last = table.peer(1);
        for (int i = 0; i < 32; i++) {
            last = table.knock(0, Options.defaults());
            awaitNextDraw(last, LobbyPhase.LOAD);
            last.match().close();
            table.play(200);
        }

        Node<Tally> stranger = table.knock(0, Options.defaults());
        table.await("the refusal", () -> !stranger.isRunning());

        assertThat(stranger.match().outcome().orElseThrow().message()).contains("32 players have called off");
        table.peers.add(last.join(table.peer(0)));
        table.finishInAgreement();
    }

    @ParameterizedTest
    @EnumSource
    void aGuestLeavesAHostThatCallsOffFourDrawsWithoutNamingAnotherGuestOfThem(Excuse excuse) {
        CrookedHost host = crookedHost();
        PeerKey named =
                switch (excuse) {
                    case NOBODY -> CrookedHost.NOBODY;
                    case THE_HOST -> host.hostKey();
                    case THIS_GUEST -> host.guestKey();
                    case AN_OUTSIDER -> puppet(1);
                };

        assertThat(callOffsUntilTheGuestLeaves(i -> host.callOff(puppet(0), named)))
                .isEqualTo(4);
    }

    @Test
    void aGuestLeavesAHostThatGoesOnListingAGuestPastItsAllowance() {
        CrookedHost host = crookedHost();

        assertThat(callOffsUntilTheGuestLeaves(i -> host.callOff(puppet(0), puppet(0))))
                .isEqualTo(3 + 4);
    }

    @Test
    void aGuestLeavesAHostThatNamesMoreIdentitiesThanItMayLetIn() {
        CrookedHost host = crookedHost();

        assertThat(callOffsUntilTheGuestLeaves(i -> host.callOff(puppet(i), puppet(i))))
                .isEqualTo(32 + table.rules.seats() + 1);
    }

    @Test
    void aHostCannotResumeADrawWhoseSharesItKnows() {
        CrookedHost host = crookedHost();
        host.callOff(puppet(0), puppet(0));

        host.resume(puppet(1));

        table.play(1000);
        assertThat(table.match(1).phase()).isEqualTo(Match.Phase.LOBBY);
    }

    @Test
    void aHostThatChangesTheSeatsWhileAGuestLoadsCannotMakeItsPollThrow() {
        table.sit(UNREADY);
        table.sit((environment, isHost) ->
                withEntropy(table.rules, CrookedHost.GUEST_ENTROPY).start(askedAboutAsItPolls(environment), isHost));
        CrookedHost host = new CrookedHost(table.play(500).match(0));
        host.drawWith(puppet(0));
        assertThat(table.play(300).match(1).phase()).isEqualTo(Match.Phase.LOADING);

        host.claimToRun(8);

        assertThat(table.play(300).match(1).setup().seats()).isEqualTo(8);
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
        pair.sit(withEntropy(pair.rules, new SplittableRandom(entropy)));
        return pair.start().match(0).setup().seed();
    }

    private static Program<Tally> withEntropy(Rules rules, RandomGenerator entropy) {
        return (given, isHost) -> PeerProgram.of(rules, Tally::new, Options.defaults())
                .start(
                        new Environment(
                                given.transport(), given.signer(), given.clock(), entropy, given.storage(), false),
                        isHost);
    }

    /** Each time the guest has seen the seed, and afterwards it asks to be let in again. */
    private void callOffThreeDraws(Node<Tally> guest, Trick trick) {
        for (int i = 0; i < 3; i++) {
            Sheet seen = awaitNextDraw(guest, LobbyPhase.LOAD);
            switch (trick) {
                case CHANGING_ITS_MIND -> {
                    byte[] profile = SetupCodec.encodeProfile(Profile.named(""));
                    LobbyReplyEncoder reply = Message.start(new LobbyReplyEncoder())
                            .draw(seen.draw())
                            .phase(LobbyPhase.OPEN)
                            .ready(Flag.YES)
                            .putProfile(profile, 0, profile.length);
                    lobbyOf(guest).members().get(0).channel().send(Message.of(reply));
                }
                case RESTARTING -> guest.restart(table.peer(0));
                case LEAVING -> {
                    guest.match().close();
                    table.play(200);
                    guest.restart(table.peer(0));
                }
                case STALLING -> {
                    guest.crash();
                    table.await(
                            "the drop", () -> table.match(0).lobby().players().size() == 2);
                    guest.restart(table.peer(0));
                }
            }
        }
    }

    private Sheet awaitNextDraw(Node<Tally> viewer, LobbyPhase phase) {
        table.await("the next draw's " + phase, () -> {
            Sheet sheet = lobbyOf(viewer).sheet();
            return sheet != null && sheet.phase() == phase && sheet.draw() > lastDraw;
        });
        Sheet sheet = requireNonNull(lobbyOf(viewer).sheet());
        lastDraw = sheet.draw();
        return sheet;
    }

    /** A real transport answers searches and inquiries inside its poll, before the match has acted on any packet. */
    private static Environment askedAboutAsItPolls(Environment plain) {
        Transport asked = (Transport) Proxy.newProxyInstance(
                Transport.class.getClassLoader(), new Class<?>[] {Transport.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(plain.transport(), arguments);
                    if (method.getName().equals("poll")) {
                        plain.transport().invitation();
                    }
                    return result;
                });
        return new Environment(asked, plain.signer(), plain.clock(), plain.entropy(), plain.storage(), false);
    }

    private CrookedHost crookedHost() {
        table.sit(UNREADY);
        table.sit(withEntropy(table.rules, CrookedHost.GUEST_ENTROPY));
        return new CrookedHost(table.play(500).match(0));
    }

    private int callOffsUntilTheGuestLeaves(IntConsumer callOff) {
        int count = 0;
        while (count < 100 && table.peer(1).isRunning()) {
            callOff.accept(count++);
            table.play(300);
        }
        assertThat(table.outcome(1).message()).contains("the host didn't keep to the draw");
        return count;
    }

    private static Gathering lobbyOf(Node<?> peer) {
        return Peer.gathering(peer.match());
    }
}
