package dev.lightcone.protocol;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.Setup;
import dev.lightcone.internal.codecs.wire.EnterRoomEncoder;
import dev.lightcone.internal.codecs.wire.RefusalDecoder;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.codecs.wire.StateReportDecoder;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.referee.RefereeServer;
import dev.lightcone.internal.simulation.Fabric;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.internal.wire.Wire;
import dev.lightcone.testing.LinkConditions;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefereeGuardsTest {
    private static final Rules RULES = Table.RULES.withLength(600).withSeats(3);

    private static final int HEAVY_BYTES = 100_000;

    @TempDir
    Path folder;

    /** Seats two honest players, and last one whose packets are changed. */
    private Table<Tally> withLiar(Rules rules, Function<Table<Tally>, UnaryOperator<byte[]>> change) {
        Table<Tally> table = new Table<>(rules, Tally::new, 40).refereed();
        Options options = Options.defaults().withDesyncReports(folder).withPlayers(3);
        table.sit(options);
        table.sit(options);
        table.sit(Forger.of(PeerProgram.of(rules, Tally::new, options), change.apply(table)));
        return table.start(3);
    }

    private static Tally heavy(Setup setup) {
        return new Tally(setup) {
            @Override
            public void save(DataOutput out) throws IOException {
                super.save(out);
                byte[] noise = new byte[HEAVY_BYTES];
                new SplittableRandom(1).nextBytes(noise);
                out.write(noise);
            }

            @Override
            public void load(DataInput in) throws IOException {
                super.load(in);
                in.readFully(new byte[HEAVY_BYTES]);
            }
        };
    }

    private static void assertUnharmed(Table<Tally> table) {
        table.await(
                "the end", () -> !table.peer(0).isRunning() && !table.peer(1).isRunning());
        for (int seat = 0; seat < 2; seat++) {
            table.awaitEnd(table.peer(seat), Outcome.Kind.FINISHED);
            assertThat(table.outcome(seat).ticks())
                    .isEqualTo(table.rules.length().orElseThrow());
            assertThat(table.outcome(seat).finalHash())
                    .isEqualTo(table.outcome(0).finalHash());
            assertThat(table.match(seat).stats().stalledTicks()).isZero();
            assertThat(table.match(seat).stats().restores()).isZero();
            assertThat(table.events(seat, MatchEvent.Type.WARNING)).isEmpty();
            assertThat(table.events(seat, MatchEvent.Type.ABSENT)).allMatch(event -> event.seat() >= 2);
        }
        assertThat(table.referee.log()).noneMatch(line -> line.contains("bug"));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void aPlayersDamagedPacketsHarmNobodyElse(long seed) {
        Rules rules =
                RULES.withLength(300).withCheckpointInterval(ofMillis(200)).withPauseLimit(Duration.ZERO);
        Table<Tally> table = withLiar(
                rules,
                it -> Forger.damaging(seed, 2 + (int) seed, () -> it.match(0).isPlaying()));
        table.peer(2).setBot(match -> {
            match.submit(Tally.number(1));
            match.chat("hello");
        });
        // The game must survive any bytes, as a real one has to.
        table.peers.forEach(peer -> peer.match().game().readsActions = false);
        assertUnharmed(table);
        assertThat(table.referee.server().droppedPackets()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void aRefereesDamagedPacketsEndAMatchAtWorst(long seed) {
        Table<Tally> table =
                new Table<>(seed, RULES.withLength(300), Tally::new, LinkConditions.roundTrip(ofMillis(40)));
        table.referee = table.network
                .addReferee()
                .configure(
                        new RefereeServer.Limits(1, 1, 1 << 24),
                        null,
                        it -> Forger.in(
                                it,
                                Forger.damaging(
                                        seed,
                                        20,
                                        () -> table.peers.size() == 3
                                                && table.match(2).tick() > 30)))
                .start();
        IntStream.range(0, 3).forEach(seat -> table.sit(Options.defaults().withDesyncReports(folder)));
        table.playToEnd();
        table.peers.forEach(
                peer -> assertThat(Peer.counters(peer.match()).firstBug()).isNull());
    }

    @Test
    void falseHashesOnlyCostTheLiarItsOwnState() {
        Table<Tally> table = withLiar(
                RULES,
                it -> Forger.flipping(
                        StateReportDecoder.TEMPLATE_ID, StateReportDecoder.hashEncodingOffset(), () -> true));
        assertUnharmed(table);
        assertThat(table.events(0, MatchEvent.Type.DESYNC)).isNotEmpty().allMatch(event -> event.seat() == 2);
        assertThat(table.outcome(0).isConfirmed()).isFalse();
    }

    @Test
    void oneThatSaysTheGameIsOverDoesntEndIt() {
        assertUnharmed(withLiar(
                RULES,
                it -> Forger.flipping(
                        StateReportDecoder.TEMPLATE_ID, StateReportDecoder.isFinalEncodingOffset(), () -> true)));
    }

    @Test
    void norDoesItWhileTheOthersStandAtThatVeryTick() {
        Rules rules = Rules.turnBased("test/1", ofSeconds(15))
                .withSeats(3)
                .withLength(2)
                .withCheckpointInterval(ofSeconds(5));
        Table<Tally> table = withLiar(rules, it -> packet -> packet);
        table.play(200).match(2).game().endTick = 0;
        table.peers.forEach(peer -> peer.match().endTurn());
        assertUnharmed(table);
    }

    @Test
    void aStateThatTakesLongToReachTheRefereeIsWaitedFor() {
        Table<Tally> table = new Table<>(Table.RULES.withSeats(3), RefereeGuardsTest::heavy, 40)
                .refereed()
                .start(2)
                .play(32_000);
        table.peers.forEach(peer -> table.referee
                .from(peer)
                .setConditions(LinkConditions.roundTrip(ofMillis(40)).withBandwidth(24_000)));
        table.peers.add(table.knock(0, Options.defaults().withPatience(ofSeconds(1))));
        assertThat(table.awaitPresence(0, 2, SeatStatus.Presence.PRESENT)).isGreaterThan(ofSeconds(4));
    }

    @Test
    void aStateForSpectatorsWhoMayComeIsFetchedSlowly() {
        Rules rules = Table.RULES.withSpectators(1).withSpectatorDelay(ofSeconds(5));
        Table<Tally> table =
                new Table<>(rules, RefereeGuardsTest::heavy, 40).refereed().start();
        long total = 0;
        for (int second = 0; second < 7; second++) {
            long before = total;
            table.play(1000);
            total = table.peers.stream().mapToLong(table.referee::bytesSentBy).sum();
            assertThat(total - before).isLessThan(50_000);
        }
        assertThat(total).isGreaterThan(HEAVY_BYTES);
    }

    @Test
    void oneThatReportsNothingHoldsNothingUp() {
        Table<Tally> table =
                withLiar(RULES, it -> packet -> Forger.carries(packet, StateReportDecoder.TEMPLATE_ID) ? null : packet);
        table.await("the last tick", () -> table.match(0).tick() == 600);
        assertThat(table.await("the end", () -> !table.peer(0).isRunning())).isLessThan(ofMillis(1500));
        assertUnharmed(table);
    }

    @Test
    void aJoinerNeverLoadsAStateThatMostDontHave() {
        Rules rules = RULES.withSeats(4).withLength(3600);
        Table<Tally> table = new Table<>(rules, Tally::new, 40).refereed();
        Program<Tally> honest =
                PeerProgram.of(rules, Tally::new, Options.defaults().withPlayers(3));
        int[] lies = {0};
        table.sit(Forger.of(honest, Forger.flipping(StateDecoder.TEMPLATE_ID, 40, () -> ++lies[0] > 0)));
        table.start(3).play(40_000);
        table.peers.add(table.knock(0, Options.defaults()));
        table.finishInAgreement();
        assertThat(lies[0]).isPositive();
        assertThat(table.events(3, MatchEvent.Type.DESYNC)).isEmpty();
        assertThat(table.match(3).stats().restores()).isOne();
    }

    @Test
    void oneSeatsCommandsTakeAStatedShareOfTheOthersLines() {
        Table<Tally> table = withLiar(RULES, it -> packet -> packet);
        ByteBuffer command = ByteBuffer.allocate(8 * 1024);
        table.peer(2).setBot(match -> match.submit(command));
        assertUnharmed(table);
        assertThat(table.match(0).game().commands.get(2).size() * 8).isBetween(9 * 32, 11 * 32);
    }

    @Test
    void aStateThatDoesntFitTheRefereesMemoryIsRefused() {
        Rules rules = RULES.withLength(4800);
        Table<Tally> table = new Table<>(rules, RefereeGuardsTest::heavy, 40);
        table.referee = table.network
                .addReferee()
                .configure(new RefereeServer.Limits(4, 4, 200_000), null, it -> it)
                .start();
        table.start(2).play(40_000);
        Node<Tally> joiner = table.knock(0, Options.defaults());
        assertThat(table.await("a refusal", () -> !joiner.isRunning())).isLessThan(ofSeconds(1));
        assertThat(table.awaitEnd(joiner, Outcome.Kind.REFUSED)).contains("memory");
        assertUnharmed(table);
    }

    @Test
    void aRefereeThatIsLateTakesNoMoreRoomsUntilItIsntAnyMore() {
        Table<Tally> table = new Table<>(Table.RULES, Tally::new, 40).refereed().start();
        for (int i = 0; i < 120; i++) {
            table.referee.freeze(ofMillis(40));
            table.play(100);
        }
        Program<Tally> program = PeerProgram.of(Table.RULES, Tally::new, Options.defaults());
        assertThat(table.awaitEnd(table.network.add(program).host(table.referee.newRoom()), Outcome.Kind.REFUSED))
                .contains("too busy");
        table.play(11_000);
        table.network.add(program).host(table.referee.newRoom());
        table.play(200);
        assertThat(table.referee.server().rooms()).isEqualTo(2);
    }

    @Test
    void anotherVersionIsToldSo() {
        Table<Tally> table = new Table<>(RULES, Tally::new, 40).refereed();
        Fabric fabric = table.network.fabric();
        Transport caller = fabric.open(fabric.newAddress(), table.referee.address());
        caller.send(caller.referee(), new UnsafeBuffer(new byte[] {EnterRoomEncoder.TEMPLATE_ID, 99, 0}), 0, 3);
        table.play(100);
        List<String> answers = new ArrayList<>();
        caller.poll(0, new Transport.Receiver() {
            @Override
            public void onPacket(int link, DirectBuffer buffer, int offset, int length) {
                answers.add(Wire.text(
                        Wire.frame(new UnsafeBuffer(buffer, offset, length), new RefusalDecoder())::wrapReason));
            }

            @Override
            public void onFailure(Outcome.Kind kind, String message) {}
        });
        assertThat(answers).singleElement().asString().contains("version " + Wire.VERSION, "version 99");
    }
}
