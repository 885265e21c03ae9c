package dev.lightcone.protocol;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.AttestationDecoder;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FlowEncoder;
import dev.lightcone.internal.codecs.wire.SignedSheetDecoder;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FalseFeedTest {
    private static final Rules RULES = Table.RULES.withLength(1500).withSpectators(20);
    private static final Program<Tally> PLAYER = PeerProgram.of(RULES, Tally::new, Options.defaults());
    private static final Program<Tally> SPECTATOR = Program.watching(RULES, Tally::new, Options.defaults());

    private final Table<Tally> table = new Table<>(RULES, Tally::new, 40);

    private static List<String> warnings(Node<?> spectator) {
        return spectator.events().stream()
                .filter(it -> it.reason() == MatchEvent.Reason.FALSE_FEED)
                .map(MatchEvent::text)
                .toList();
    }

    private void assertSawTheTrueEnd(Node<?> spectator) {
        table.awaitEnd(spectator, Outcome.Kind.FINISHED);
        assertThat(spectator.match().outcome().orElseThrow().finalHash())
                .isEqualTo(table.outcome(0).finalHash());
    }

    @Test
    void ticksThatASpectatorHasChangedAreNeverStepped() {
        table.start();
        Node<Tally> liar = table.network
                .add(Forger.of(SPECTATOR, packet -> {
                    if (packet[0] == FlowDecoder.TEMPLATE_ID
                            && packet.length > 200
                            && table.match(0).tick() > 300) {
                        packet[packet.length - 100] ^= 1;
                    }
                    return packet;
                }))
                .watch(table.peer(0));
        table.play(1000);
        Node<Tally> victim = table.watch(liar);
        table.finishInAgreement();
        assertSawTheTrueEnd(victim);
        assertThat(warnings(victim)).singleElement().asString().contains("looking for another");
    }

    @Test
    void aFalseStateIsNeverLoaded() {
        table.start();
        Node<Tally> liar = table.network
                .add(Forger.of(SPECTATOR, Forger.flipping(StateDecoder.TEMPLATE_ID, 40, () -> true)))
                .watch(table.peer(0));
        table.play(1000).match(0).pause(ofSeconds(40));
        table.play(45_000);
        Node<Tally> victim = table.watch(liar);
        table.finishInAgreement();
        assertSawTheTrueEnd(victim);
        assertThat(warnings(victim)).singleElement().asString().contains("another state");
    }

    @Test
    void aSpectatorThatOneIsReferredToCantShowAnotherMatch() {
        table.start();
        Program<Tally> liar = Forger.of(
                SPECTATOR,
                Forger.flipping(SignedSheetDecoder.TEMPLATE_ID, SignedSheetDecoder.BLOCK_LENGTH + 4, () -> true));
        table.network.add(liar).watch(table.peer(0));
        table.play(500);
        IntStream.range(0, 3).forEach(i -> table.watch(table.peer(0)));
        table.play(500);
        Node<Tally> victim = table.watch(table.peer(0));
        table.finishInAgreement();
        assertSawTheTrueEnd(victim);
        assertThat(warnings(victim)).singleElement().asString().contains("hasn't signed");
    }

    @Test
    void aSpectatorThatWithholdsTheFeedIsLeft() {
        table.start();
        Node<Tally> liar = table.network
                .add(Forger.of(
                        SPECTATOR,
                        packet -> packet[0] == FlowDecoder.TEMPLATE_ID
                                        && packet.length > 60
                                        && table.match(0).tick() > 300
                                ? null
                                : packet))
                .watch(table.peer(0));
        table.play(1000);
        Node<Tally> victim = table.watch(liar);
        table.finishInAgreement();
        assertSawTheTrueEnd(victim);
    }

    /** A game that the host had invented would look the same: its seals and hashes fit, and no signature of the guest's. */
    @Test
    void aGameThatTheOtherPlayersDontVouchForIsNamedAndNotConfirmed() {
        table.sit(PLAYER);
        table.sit(Forger.of(
                PLAYER,
                Forger.flipping(
                        AttestationDecoder.TEMPLATE_ID, AttestationDecoder.signatureEncodingOffset(), () -> true)));
        Node<Tally> spectator = table.start().watch(table.peer(0));
        table.finishInAgreement();
        table.awaitEnd(spectator, Outcome.Kind.FINISHED);
        assertThat(warnings(spectator)).singleElement().asString().contains("seats [1] don't vouch");
        assertThat(spectator.match().outcome().orElseThrow().isConfirmed()).isFalse();
    }

    @Test
    void aGameThatKeepsMissingTheFeedsHashesEnds() {
        table.start();
        Node<Tally> spectator = table.watch(table.peer(0)).setBot(match -> match.game().hashes[0]++);
        table.awaitEnd(spectator, Outcome.Kind.OUT_OF_SYNC);
        assertThat(warnings(spectator)).hasSize(3);
    }

    @Test
    void aSpectatorThatAsksForAllAgainAndAgainGetsNoMoreThanItsRate() {
        table.start().play(15_000);
        Node<Tally> greedy = table.network
                .add(Forger.of(SPECTATOR, packet -> {
                    if (packet[0] == FlowDecoder.TEMPLATE_ID) {
                        // It never acknowledges, and lacks all that is in flight.
                        FlowEncoder flow = Message.start(new FlowEncoder());
                        flow.buffer().putBytes(0, packet, Wire.TAG_LENGTH, FlowEncoder.BLOCK_LENGTH);
                        flow.ack(0).putHoles(new byte[] {0, 0, -1, 127}, 0, 4).putBytes(new byte[0], 0, 0);
                        byte[] forged = Arrays.copyOf(packet, Wire.TAG_LENGTH + flow.encodedLength());
                        flow.buffer().getBytes(0, forged, Wire.TAG_LENGTH, flow.encodedLength());
                        return forged;
                    }
                    return packet;
                }))
                .watch(table.peer(0));
        table.play(5000);
        assertThat(table.peer(0).bytesSentTo(greedy) / 5).isBetween(15_000L, 35_000L);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void aSpectatorsDamagedPacketsHarmNeitherItsSourceNorThoseThatItFeeds(long seed) {
        table.start();
        Node<Tally> vandal = table.network
                .add(Forger.of(
                        SPECTATOR, Forger.damaging(seed, 4, () -> table.match(0).tick() > 200)))
                .watch(table.peer(0));
        table.play(1000);
        List<Node<Tally>> others =
                IntStream.range(0, 3).mapToObj(i -> table.watch(vandal)).toList();
        table.finishInAgreement();
        table.network.runToEnd(ofSeconds(60));
        assertThat(table.match(0).stats().stalledTicks()).isZero();
        assertThat(table.events(0, MatchEvent.Type.WARNING)).isEmpty();
        for (Node<Tally> other : others) {
            assertThat(Peer.counters(other.match()).firstBug()).isNull();
            assertSawTheTrueEnd(other);
        }
    }
}
