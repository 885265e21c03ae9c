package dev.lightcone.actor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.Bot;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.replay.Replay;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedNetwork;
import dev.lightcone.testing.SimulatedPeer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An actor game among the rest of the library: strict checks, rewinding, late joining, poses, replays and turns. */
class ActorMatchTest {
    private static final Bot<Brawl> BOT = match -> {
        match.input(ByteBuffer.wrap(new byte[] {(byte) (match.tick() / 7)}));
        if (match.isThinking()) {
            match.endTurn();
        }
        for (Actor actor : match.predicted().all(Actor.class)) {
            match.pose(actor.number(), new double[3]);
        }
    };

    @TempDir
    Path folder;

    @Test
    void withPrediction() {
        play(Stage.RULES.withPrediction(8).withLength(140));
    }

    @Test
    void inTurns() {
        play(Rules.turnBased("stage/1", Duration.ofSeconds(5)).withLength(70));
    }

    private void play(Rules base) {
        Rules rules = base.withSeats(3).withCheckpointInterval(Duration.ofSeconds(1));
        Path file = folder.resolve("late.replay");
        Options options = Options.defaults().withPlayers(2);
        Options strict = options.withStrictChecks(true).withRecording(file);
        String finalHash;
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.setConditions(LinkConditions.roundTrip(Duration.ofMillis(150)));
            SimulatedPeer<Brawl> host = network.host(rules, Brawl::new, options).setBot(BOT);
            network.join(host, rules, Brawl::new, options).setBot(BOT);
            assertThat(network.runUntil(() -> host.match().tick() > 30, Duration.ofMinutes(1)))
                    .isTrue();
            SimulatedPeer<Brawl> late =
                    network.join(host, rules, Brawl::new, strict).setBot(BOT);
            assertThat(network.runToEnd(Duration.ofMinutes(5))).isTrue();

            Outcome outcome = late.match().outcome().orElseThrow();
            assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Outcome.Kind.FINISHED);
            assertThat(late.match().stats().restores()).isLessThanOrEqualTo(1);
            assertThat(List.of(host, late))
                    .flatMap(SimulatedPeer::events)
                    .filteredOn(event -> event.type() == MatchEvent.Type.WARNING)
                    .isEmpty();
            finalHash = host.match().outcome().orElseThrow().finalHash();
        }

        try (Replay<Brawl> replay = Replay.open(file, rules.gameId(), Brawl::new)) {
            Map<Long, String> dumps = new HashMap<>();
            do {
                dumps.put(replay.tick(), replay.game().dump());
            } while (replay.step());
            assertThat(replay.verify(share -> {})).isEqualTo(finalHash);
            for (long tick = replay.endTick(); tick >= replay.firstTick(); tick -= 17) {
                replay.seek(tick);
                assertThat(replay.game().dump()).isEqualTo(dumps.get(tick));
            }
        }
    }
}
