package dev.lightcone.samples.brawler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Setup;
import dev.lightcone.replay.Replay;
import dev.lightcone.testing.DeterminismCheck;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrawlerMatchTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);

    @AfterEach
    void closeNetwork() {
        network.close();
    }

    @Test
    void isDeterministic() {
        List<BrawlerBot> bots = List.of(new BrawlerBot(), new BrawlerBot());
        Bot<Brawler> both = match -> bots.get(match.seat()).play(match);

        DeterminismCheck.of(Setup.of(Brawler.RULES, 1), Brawler::new, both)
                .withTicks(2000)
                .run();
    }

    @Test
    void botsFightToTheEndWithoutDelayAndEveryPredictedEffectIsConfirmedOrCancelled(@TempDir Path folder) {
        Path file = folder.resolve("bout.lcr");
        network.setConditions(LinkConditions.roundTrip(Duration.ofMillis(150)).withLoss(0.02));
        SimulatedPeer<Brawler> host =
                network.host(Brawler.RULES, Brawler::new, Options.defaults().withRecording(file));
        List<SimulatedPeer<Brawler>> peers = List.of(host, network.join(host, Brawler.RULES, Brawler::new));
        List<Ledger> ledgers = List.of(new Ledger(), new Ledger());
        for (int seat = 0; seat < Brawler.SEATS; seat++) {
            peers.get(seat).setBot(new BrawlerBot()).setListener(ledgers.get(seat));
        }

        assertThat(network.runToEnd(Duration.ofMinutes(4))).isTrue();

        int[] wins = host.match().game().wins;
        assertThat(peers).allSatisfy(peer -> {
            Outcome outcome = peer.match().outcome().orElseThrow();
            assertThat(outcome.isConfirmed()).as(outcome.message()).isTrue();
            assertThat(outcome.result()).isEqualTo(ByteBuffer.wrap(new byte[] {(byte) wins[0], (byte) wins[1]}));
            assertThat(peer.events()).extracting(MatchEvent::type).doesNotContain(MatchEvent.Type.WARNING);
            assertThat(peer.match().stats().meanInputDelay()).isLessThan(0.1);
            assertThat(peer.match().stats().meanCorrectionTicks()).isBetween(8.0, 12.0);
        });
        List<Effect> happened = effectsIn(file);
        assertThat(happened).extracting(Effect::value).hasAtLeastOneElementOfType(Brawler.KnockOut.class);
        assertThat(ledgers).allSatisfy(ledger -> {
            assertThat(ledger.confirmed).isEqualTo(happened);
            assertThat(ledger.cancelled).isNotEmpty();
            assertThat(ledger.open).isEmpty();
        });
    }

    @Test
    void aPressShowsInTheNextTickAndIsConfirmedARoundTripLater() {
        network.setConditions(LinkConditions.roundTrip(Duration.ofMillis(150)));
        SimulatedPeer<Brawler> host = network.host(Brawler.RULES, Brawler::new);
        network.join(host, Brawler.RULES, Brawler::new);
        network.run(Duration.ofSeconds(6));

        host.match().input(Buttons.input(Buttons.HEAVY));
        network.run(Duration.ofMillis(25));
        assertThat(host.match().predicted().fighters[0].state).isEqualTo(Fighter.State.ATTACKING);
        network.run(Duration.ofMillis(100));
        assertThat(host.match().game().fighters[0].state).isEqualTo(Fighter.State.FREE);
        network.run(Duration.ofMillis(100));
        assertThat(host.match().game().fighters[0].state).isEqualTo(Fighter.State.ATTACKING);
    }

    private static List<Effect> effectsIn(Path file) {
        List<Effect> effects = new ArrayList<>();
        try (Replay<Brawler> replay = Replay.open(file, Brawler.RULES.gameId(), Brawler::new)) {
            while (replay.tick() < replay.endTick()) {
                long tick = replay.tick();
                replay.step(effect -> effects.add(new Effect(tick, effect)));
            }
        }
        return effects;
    }

    private record Effect(long tick, Object value) {}

    private static final class Ledger implements MatchListener {
        final List<Effect> open = new ArrayList<>();
        final List<Effect> confirmed = new ArrayList<>();
        final List<Effect> cancelled = new ArrayList<>();

        @Override
        public void onEvent(MatchEvent event) {}

        @Override
        public void onPredictedEffect(long tick, Object effect) {
            open.add(new Effect(tick, effect));
        }

        @Override
        public void onCancelledEffect(long tick, Object effect) {
            settle(new Effect(tick, effect), cancelled);
        }

        @Override
        public void onEffect(long tick, Object effect) {
            settle(new Effect(tick, effect), confirmed);
        }

        private void settle(Effect effect, List<Effect> settled) {
            assertThat(open.remove(effect)).as("%s was predicted", effect).isTrue();
            settled.add(effect);
        }
    }
}
