package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.referee.RefereeServer;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.replay.Replay;
import dev.lightcone.testing.LinkConditions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the fault simulation has found in feeds, each as one scripted match. */
class FeedFaultsTest {
    private static final Rules RULES = Table.RULES.withLength(900).withSpectators(100);

    private static Table<Tally> refereed(Rules rules) {
        return new Table<>(rules, Tally::new, 40).refereed();
    }

    private static void assertSawTheEnd(Table<?> table, Node<?> spectator, int seat) {
        table.awaitEnd(spectator, Outcome.Kind.FINISHED);
        assertThat(spectator.match().outcome().orElseThrow().finalHash())
                .isEqualTo(table.outcome(seat).finalHash());
        assertThat(spectator.events()).noneMatch(event -> event.type() == MatchEvent.Type.WARNING);
    }

    @Test
    void jitterStallsNobodyAtTheStartOrAfterAPause() {
        LinkConditions link = LinkConditions.roundTrip(ofMillis(160)).withJitter(ofMillis(30));
        for (long seed = 1; seed <= 6; seed++) {
            Table<Tally> table =
                    new Table<>(seed, Table.RULES, Tally::new, link).refereed().start();
            table.play(500).match(1).pause(ofMillis(300));
            table.play(1000);
            assertThat(table.events(0, MatchEvent.Type.RESUMED)).hasSize(1);
            assertThat(table.match(0).stats().stalledTicks()).isZero();
        }
    }

    @Test
    void aPauseThatEndsWithALongTickStallsNobody() {
        LinkConditions link = LinkConditions.roundTrip(ofMillis(160)).withJitter(ofMillis(30));
        Table<Tally> table = new Table<>(1, Rules.realTime("test/1", 5), Tally::new, link)
                .refereed()
                .start();
        for (int pause = 0; pause < 5; pause++) {
            table.play(3000).match(1).submit(ByteBuffer.allocate(4096));
            table.match(1).pause(ofMillis(800));
        }
        table.play(2000);
        assertThat(table.events(0, MatchEvent.Type.RESUMED)).hasSize(5);
        assertThat(table.match(0).stats().stalledTicks()).isZero();
    }

    @Test
    void aPauseThatFollowsTheRefereesFreezeEndsWithoutAStall() {
        Table<Tally> table = refereed(RULES).start().play(1000);
        table.referee.freeze(ofMillis(600));
        table.play(300).match(1).pause(ofSeconds(2));
        table.play(1000);
        double stalled = table.match(0).stats().stalledTicks();
        table.play(3000);
        assertThat(table.events(0, MatchEvent.Type.RESUMED)).hasSize(1);
        assertThat(table.match(0).stats().stalledTicks()).isEqualTo(stalled);
    }

    @Test
    void aRefereeThatHasFrozenTakesNoLongLinkForAFullOne() {
        Table<Tally> table = new Table<>(RULES, Tally::new, 300).refereed().start();
        table.play(2000).referee.freeze(ofMillis(600));
        table.play(2600);
        double stalled = table.match(0).stats().stalledTicks();
        table.match(1).submit(ByteBuffer.allocate(16 * 1024));
        table.play(2000);
        assertThat(table.match(0).stats().stalledTicks()).isEqualTo(stalled);
    }

    @Test
    void aRestartedPlayerFeedsSpectatorsAgain() {
        Table<Tally> table = refereed(RULES).start().play(1000);
        Node<Tally> spectator = table.watch(table.peer(1));
        table.play(1000).peer(1).restart(table.peer(0));
        table.finishInAgreement();
        assertSawTheEnd(table, spectator, 0);
    }

    @Test
    void aSpectatorThatSawOnlyTheLobbyTakesTheMatchFromAnotherPlayer() {
        Table<Tally> table = new Table<>(RULES.withSeats(3), Tally::new, 40);
        table.sit(Options.defaults());
        table.sit(Options.defaults());
        table.sit(Options.defaults().withReady(false));
        Node<Tally> spectator = table.watch(table.peer(0));
        table.play(1000).lobby(2).setReady(true);
        table.await("the draw", () -> Peer.history(table.match(0)) != null);
        table.peer(2).freeze(ofSeconds(1));
        table.play(600).network.cut(table.peer(0), spectator);
        assertThat(spectator.match().phase()).isEqualTo(Match.Phase.LOADING);
        table.finishInAgreement();
        assertSawTheEnd(table, spectator, 0);
    }

    @Test
    void aSpectatorThatHasKnockedForLongIsShownTheMatch() {
        Table<Tally> table = new Table<>(RULES, Tally::new, 160).start();
        Node<Tally> first = table.watch(table.peer(0));
        table.play(1000);
        first.freeze(ofSeconds(3));
        Node<Tally> second = table.watch(first);
        table.finishInAgreement();
        assertSawTheEnd(table, second, 0);
    }

    @Test
    void aSourceThatCatchesUpOnALongAbsenceRaisesNoAlarm() {
        Rules rules = RULES.withSeats(3).withLength(1800).withRevealTimeout(ofSeconds(2));
        Table<Tally> table = new Table<>(rules, Tally::new, 40).start();
        Node<Tally> spectator = table.watch(table.peer(2));
        table.play(1000).network.partition(List.of(table.peer(2), spectator));
        table.play(14_000).network.heal();
        table.finishInAgreement();
        assertSawTheEnd(table, spectator, 0);
    }

    @Test
    void aSourceThatTrailsAtTheEndPassesOnTheOthersLastWord() {
        Rules rules = RULES.withLength(121).withProtection(Protection.OPEN).withInputDelay(12);
        Table<Tally> table = new Table<>(rules, Tally::new, 40).start();
        Node<Tally> spectator = table.watch(table.peer(0));
        table.await("the last ticks", () -> table.match(0).tick() >= 115);
        table.peer(0).freeze(ofMillis(250));
        table.finishInAgreement();
        assertSawTheEnd(table, spectator, 0);
        assertThat(spectator.match().outcome().orElseThrow().isConfirmed()).isTrue();
    }

    @Test
    void anothersLongestCommandStallsNobody() {
        Table<Tally> table = refereed(RULES);
        table.sit(Options.defaults()).setBot(match -> {}).setPollInterval(ofMillis(8));
        table.sit(Options.defaults()).setBot(match -> {});
        table.start().play(2000);
        for (int i = 0; i < 10; i++) {
            table.match(1).submit(ByteBuffer.allocate(32 * 1024).putInt(0, i));
            table.play(1010);
        }
        table.finishInAgreement();
        assertThat(table.match(0).game().commands.get(1)).hasSize(10);
        assertThat(table.match(0).stats().stalledTicks()).isZero();
    }

    @Test
    void twoLongCommandsInOneRoundTripStallNobody() {
        Table<Tally> table = new Table<>(RULES.withSeats(3), Tally::new, 200)
                .refereed()
                .start()
                .play(2000);
        table.match(1).submit(ByteBuffer.allocate(32 * 1024));
        table.play(100).match(2).submit(ByteBuffer.allocate(32 * 1024));
        table.finishInAgreement();
        assertThat(table.match(0).stats().stalledTicks()).isZero();
    }

    @Test
    void aRefereeThatCrashesAtOnceLeavesASignedReplay(@TempDir Path folder) throws IOException {
        Table<Tally> table = new Table<>(RULES, Tally::new, 40);
        table.referee = table.network
                .addReferee()
                .configure(new RefereeServer.Limits(2, 2, 1 << 24), folder, it -> it)
                .start();
        table.start().play(200).referee.crash();
        try (Stream<Path> files = Files.list(folder);
                Replay<Tally> replay = Replay.open(files.findFirst().orElseThrow(), "test/1", Tally::new)) {
            assertThat(replay.signature().map(Replay.Signature::signer))
                    .isEqualTo(table.match(0).referee());
        }
    }
}
