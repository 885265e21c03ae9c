package dev.lightcone.protocol;

import static dev.lightcone.SeatStatus.Presence.ABSENT;
import static dev.lightcone.SeatStatus.Presence.EVICTED;
import static dev.lightcone.SeatStatus.Presence.PRESENT;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.GameFactory;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.replay.Replay;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PresenceTest {
    private static final Rules RULES =
            Rules.realTime("test/1", 20).withSeats(6).withRemovalLimit(2).withLength(1100);

    private static final int UNRELIABLE = 1;
    private static final int LEAVER = 2;
    private static final int RESTARTER = 3;
    private static final int JOINER = 4;
    private static final int VACANT = 5;

    @TempDir
    Path folder;

    static List<GameFactory<? extends Tally>> games() {
        return List.of(Plain::new, Spatial::new);
    }

    @ParameterizedTest
    @MethodSource("games")
    void everyPeerSeesEachPresenceAndProfileFromTheTickOfItsVerdict(GameFactory<? extends Tally> game) {
        Table<? extends Tally> table = playedOut(game);

        List<Long> absent = ticks(table, MatchEvent.Type.ABSENT, UNRELIABLE);
        assertThat(table.match(RESTARTER).stats().restores()).isOne();
        for (int viewer : new int[] {0, RESTARTER, JOINER}) {
            List<String> seen = table.match(viewer).game().dump().lines().toList();
            assertThat(seen.get(0)).isEqualTo("0 PRESENT p0;");
            assertThat(seen.get(UNRELIABLE))
                    .isEqualTo(
                            "0 PRESENT p1;%d ABSENT p1;%d PRESENT p1;%d EVICTED p1;",
                            absent.get(0),
                            ticks(table, MatchEvent.Type.PRESENT, UNRELIABLE).get(0),
                            absent.get(1));
            assertThat(seen.get(LEAVER))
                    .isEqualTo(
                            "0 PRESENT p2;%d LEFT p2;",
                            ticks(table, MatchEvent.Type.ABSENT, LEAVER).get(0));
            assertThat(seen.get(RESTARTER))
                    .isEqualTo(
                            "0 PRESENT p3;%d ABSENT p3;%d PRESENT p3;",
                            ticks(table, MatchEvent.Type.ABSENT, RESTARTER).get(0),
                            ticks(table, MatchEvent.Type.PRESENT, RESTARTER).get(0));
            assertThat(seen.get(JOINER))
                    .isEqualTo(
                            "0 FREE ;%d PRESENT p4;",
                            ticks(table, MatchEvent.Type.PRESENT, JOINER).get(0));
            assertThat(seen.get(VACANT)).isEqualTo("0 FREE ;");
        }
    }

    @ParameterizedTest
    @MethodSource("games")
    void theReplaysOfPeersThatStayedJoinedAndRestoredVerifyAndSeek(GameFactory<? extends Tally> game) {
        Table<? extends Tally> table = playedOut(game);

        for (int seat : new int[] {0, RESTARTER, JOINER}) {
            try (Replay<? extends Tally> replay = Replay.open(file(seat), RULES.gameId(), game)) {
                Map<Long, String> seen = new HashMap<>();
                do {
                    seen.put(replay.tick(), replay.game().dump());
                } while (replay.step());

                assertThat(replay.verify(share -> {}))
                        .isEqualTo(table.outcome(0).finalHash());
                for (long tick = replay.endTick(); tick >= replay.firstTick(); tick -= 37) {
                    replay.seek(tick);
                    assertThat(replay.game().dump()).isEqualTo(seen.get(replay.tick()));
                }
            }
        }
    }

    /** The last restore comes when there is a seat of every kind, so that its peer has seen none of the changes. */
    private <G extends Tally> Table<G> playedOut(GameFactory<G> game) {
        Table<G> table = new Table<>(RULES, game, 60);
        for (int seat = 0; seat < JOINER; seat++) {
            table.sit(options(seat));
        }
        table.start(JOINER).play(2000).peers.add(table.knock(1, options(JOINER)));
        table.awaitPresence(0, JOINER, PRESENT);
        table.play(2000).peer(UNRELIABLE).freeze(ofSeconds(4));
        table.awaitPresence(0, UNRELIABLE, ABSENT);
        table.awaitPresence(0, UNRELIABLE, PRESENT);
        table.play(2000).peer(UNRELIABLE).crash();
        table.awaitPresence(0, UNRELIABLE, EVICTED);
        table.play(2000).match(LEAVER).close();
        table.play(4000).peer(RESTARTER).restart(table.peer(0));
        table.finishInAgreement(0, RESTARTER, JOINER);
        return table;
    }

    private Options options(int seat) {
        return Options.defaults()
                .withPlayers(JOINER)
                .withProfile(Profile.named("p" + seat))
                .withRecording(file(seat));
    }

    private Path file(int seat) {
        return folder.resolve("seat" + seat + ".lcr");
    }

    private static List<Long> ticks(Table<?> table, MatchEvent.Type type, int seat) {
        return table.events(0, type).stream()
                .filter(event -> event.seat() == seat)
                .map(MatchEvent::tick)
                .toList();
    }

    /** Game state: for each seat, a line with every change of its presence or name, and the tick of it. */
    private static final class Changes {
        private final String[] lines = new String[RULES.seats()];

        Changes() {
            Arrays.fill(lines, "");
        }

        void step(Turn turn) {
            for (int i = 0; i < turn.size(); i++) {
                int seat = turn.actor(i);
                String now =
                        " " + turn.presence(seat) + " " + turn.profile(seat).name() + ";";
                lines[seat] += lines[seat].endsWith(now) ? "" : turn.tick() + now;
            }
        }

        void save(DataOutput out) throws IOException {
            for (String line : lines) {
                out.writeUTF(line);
            }
        }

        void load(DataInput in) throws IOException {
            for (int seat = 0; seat < lines.length; seat++) {
                lines[seat] = in.readUTF();
            }
        }

        String dump() {
            return String.join("\n", lines);
        }
    }

    private static final class Plain extends Tally {
        private final Changes changes = new Changes();

        Plain(Setup setup) {
            super(setup);
        }

        @Override
        public void step(Turn turn) {
            super.step(turn);
            changes.step(turn);
        }

        @Override
        public void save(DataOutput out) throws IOException {
            super.save(out);
            changes.save(out);
        }

        @Override
        public void load(DataInput in) throws IOException {
            super.load(in);
            changes.load(in);
        }

        @Override
        public String dump() {
            return changes.dump();
        }
    }

    private static final class Spatial extends Walkers {
        private final Changes changes = new Changes();

        Spatial(Setup setup) {
            super(setup, 0, 50, FAR, 2 * FAR, 3 * FAR, 4 * FAR);
        }

        @Override
        public void step(Turn turn) {
            super.step(turn);
            changes.step(turn);
        }

        @Override
        public void save(DataOutput out) throws IOException {
            super.save(out);
            changes.save(out);
        }

        @Override
        public void load(DataInput in) throws IOException {
            super.load(in);
            changes.load(in);
        }

        @Override
        public String dump() {
            return changes.dump();
        }
    }
}
