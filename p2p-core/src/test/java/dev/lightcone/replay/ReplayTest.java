package dev.lightcone.replay;

import static dev.lightcone.replay.Recording.ACTIONS;
import static dev.lightcone.replay.Recording.EVENTFUL;
import static dev.lightcone.replay.Recording.GAME_ID;
import static dev.lightcone.replay.Recording.SETUP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.lightcone.GameFactory;
import dev.lightcone.KickPolicy;
import dev.lightcone.MatchException;
import dev.lightcone.Profile;
import dev.lightcone.Turn;
import dev.lightcone.internal.world.SeededActions;
import dev.lightcone.internal.world.Swarm;
import dev.lightcone.internal.world.Worlds;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
    @TempDir
    Path folder;

    @Test
    void aRecordingReachesTheSameFinalHashAndReportsProgress() throws IOException {
        List<Double> progress = new ArrayList<>();
        try (Replay<Swarm> replay = open(new Recording().playTo(205))) {
            assertThat(replay.verify(progress::add)).isEqualTo(hashAt(205));
            assertThat(replay.isCutShort()).isFalse();
            assertThat(replay.step()).isFalse();
            assertThat(replay.setup().seed()).isEqualTo(SETUP.seed());
        }
        assertThat(progress).hasSizeGreaterThan(2).isSorted().startsWith(0.0).endsWith(1.0);
    }

    @Test
    void seekingInAnyOrderGivesTheStateOfThatTick() throws IOException {
        try (Replay<Swarm> replay =
                open(new Recording().playTo(300).restore(300).playTo(800))) {
            for (int tick : new int[] {700, 3, 800, 256, 257, 255, 300, 299, 513, 0, 514, 769}) {
                replay.seek(tick);
                assertThat(replay.tick()).isEqualTo(tick);
                assertThat(replay.game().dump())
                        .isEqualTo(Worlds.played(SETUP, Swarm::new, ACTIONS, tick)
                                .game()
                                .dump());
            }
            assertThatIllegalArgumentException().isThrownBy(() -> replay.seek(801));
        }
    }

    @Test
    void seekingBackPlaysOnlyFromTheNearestKeptState() throws IOException {
        long[] earliest = {0};
        try (Replay<Swarm> replay = Replay.open(write(new Recording().playTo(700)), GAME_ID, setup -> new Swarm(setup) {
            @Override
            public void step(Turn turn) {
                earliest[0] = Math.min(earliest[0], turn.tick());
                super.step(turn);
            }
        })) {
            replay.seek(700);
            earliest[0] = Long.MAX_VALUE;
            replay.seek(600);
        }
        assertThat(earliest[0]).isEqualTo(512);
    }

    @Test
    void effectsComeOnlyFromTheStepsThatAskForThem() throws IOException {
        List<Object> effects = new ArrayList<>();
        try (Replay<Swarm> replay = open(new Recording().playTo(200))) {
            while (replay.tick() < 100) {
                replay.step(effects::add);
            }
            int heard = effects.size();
            replay.seek(200);

            assertThat(effects).isNotEmpty().hasSize(heard).containsOnly("announced");
        }
    }

    @Test
    void aRestoreVoidsTheForkThatWasRecordedAfterItsTick() throws IOException {
        Recording recording = new Recording().playTo(30).playTo(90, new SeededActions(2));

        try (Replay<Swarm> replay = open(recording.restore(20).playTo(55))) {
            assertThat(replay.verify(share -> {})).isEqualTo(hashAt(55));
        }
    }

    @Test
    void aLateJoinersRecordingStartsLateAndCrossesItsGaps() throws IOException {
        try (Replay<Swarm> replay =
                open(new Recording().restore(40).playTo(45).restore(70).playTo(72))) {
            List<Long> ticks = new ArrayList<>(List.of(replay.tick()));
            while (replay.step()) {
                ticks.add(replay.tick());
            }
            replay.seek(50);

            assertThat(ticks).containsExactly(40L, 41L, 42L, 43L, 44L, 45L, 70L, 71L, 72L);
            assertThat(replay.tick()).isEqualTo(70);
            assertThat(replay.verify(share -> {})).isEqualTo(hashAt(72));
        }
    }

    @Test
    void aVoidedVerdictCountsOnlyIfTheLaterTicksBearItOut() throws IOException {
        boolean isPresent = ACTIONS.read(1, 25, new UnsafeBuffer());
        Recording recording = new Recording()
                .verdict(2, 5, false, "late\u001B[2J")
                .verdict(1, 25, isPresent, "true")
                .verdict(1, 25, !isPresent, "forked")
                .playTo(30);

        try (Replay<Swarm> replay = open(recording.restore(20).playTo(30))) {
            assertThat(replay.verdicts())
                    .extracting(Replay.Verdict::seat, Replay.Verdict::tick, Replay.Verdict::reason)
                    .containsExactly(tuple(2, 5L, "late\uFFFD[2J"), tuple(1, 25L, "true"));
        }
    }

    @Test
    void aChangedGameFailsAtTheNextRecordedHash() throws IOException {
        try (Replay<Swarm> replay = Replay.open(write(new Recording().playTo(50)), GAME_ID, setup -> new Swarm(setup) {
            @Override
            public void step(Turn turn) {
                super.step(turn);
                memory[turn.actor(0)] += turn.tick() == 23 ? 1 : 0;
            }
        })) {
            assertThatThrownBy(() -> replay.verify(share -> {}))
                    .isInstanceOf(MatchException.class)
                    .hasMessageContaining("the state at tick 30 differs from the recorded one");
        }
    }

    @Test
    void eachTickHasItsRecordedPresenceAndProfilesAfterRestoresAndSeeks() throws IOException {
        Set<Sight> sights = new HashSet<>();
        Recording recording = new Recording().playTo(320, EVENTFUL).restore(300).playTo(800, EVENTFUL);

        try (Replay<Swarm> replay = Replay.open(write(recording), GAME_ID, watching(sights))) {
            replay.verify(share -> {});
            for (int tick : new int[] {3, 299, 790, 290, 700, 0, 510}) {
                replay.seek(tick);
            }
        }

        assertThat(sights).isEqualTo(eventfulSights(800));
    }

    @Test
    void aSeatIsRecordedOnlyWhenItChanges() throws IOException {
        Recording calm = new Recording().playTo(10);
        Recording eventful = new Recording().playTo(10, EVENTFUL);
        int extraBytes = eventful.length() - calm.length();

        assertThat(extraBytes).isPositive();
        assertThat(eventful.playTo(50, EVENTFUL).length() - calm.playTo(50).length() - extraBytes)
                .isLessThan(100);
    }

    @Test
    void inAFileOfVersion1ASeatWithoutAnActionIsAbsentWithTheSetupsProfile() throws Exception {
        Set<Sight> sights = new HashSet<>();

        try (Replay<Swarm> replay = Replay.open(resource("version-1.lcr"), GAME_ID, watching(sights))) {
            replay.seek(replay.endTick());

            assertThat(sights).extracting(Sight::presence).containsOnly(Turn.Presence.PRESENT, Turn.Presence.ABSENT);
            assertThat(sights).allMatch(it -> it.profile().equals(replay.setup().profile(it.seat())));
        }
    }

    /** The file is never to be written again. */
    @Test
    void aFileOfVersion2StillPlays() throws Exception {
        Set<Sight> sights = new HashSet<>();

        try (Replay<Swarm> replay = Replay.open(resource("version-2.lcr"), GAME_ID, watching(sights))) {
            assertThat(replay.verify(share -> {}))
                    .isEqualTo("8d13fb831d240598e60619b1fc2882d2214dcf30f56f94a11182c60c59bd6cfc");
        }

        assertThat(sights).isEqualTo(eventfulSights(200));
        assertThat(sights).extracting(Sight::presence).contains(Turn.Presence.values());
        assertThat(sights).extracting(Sight::profile).contains(Recording.LATE);
    }

    /** The file is never to be written again. */
    @Test
    void aFileOfVersion3StillPlays() throws Exception {
        try (Replay<Swarm> replay = Replay.open(resource("version-3.lcr"), GAME_ID, Swarm::new)) {
            assertThat(replay.verify(share -> {}))
                    .isEqualTo("785296e467e01f5e48d305518bbf6e54e4717cf5fedb27e55ee4b3ff51abedc9");
            assertThat(replay.setup().rules().prediction()).isEqualTo(24);
        }
    }

    /** The file, of a resumed match, is never to be written again. */
    @Test
    void aFileOfVersion4StillPlays() throws Exception {
        try (Replay<Swarm> replay = Replay.open(resource("version-4.lcr"), GAME_ID, Swarm::new)) {
            assertThat(replay.verify(share -> {}))
                    .isEqualTo("0f80097f884b06ee94dbad35a2e98db63c5226572b6a957c619a4a45740a3855");
            assertThat(replay.setup().rules().kicks()).isEqualTo(KickPolicy.HOST);
        }
    }

    /** The file was written by release 1.0.0 and is never to be written again. */
    @Test
    void aFileOfVersion1StillPlays() throws Exception {
        try (Replay<Swarm> replay = Replay.open(resource("version-1.lcr"), GAME_ID, Swarm::new)) {
            assertThat(replay.verify(share -> {}))
                    .isEqualTo("5b3f5026a2778f74015a6531125519f3b4f1708f7ddd92046e47208a49e1ee3a");
            assertThat(replay.verdicts()).extracting(Replay.Verdict::reason).containsExactly("late reveal");
            assertThat(replay.setup().rules().removalLimit()).isEqualTo(10);
        }
    }

    private record Sight(long tick, int seat, Turn.Presence presence, Profile profile) {}

    private static GameFactory<Swarm> watching(Set<Sight> sights) {
        return setup -> new Swarm(setup) {
            @Override
            public void step(Turn turn) {
                super.step(turn);
                for (int seat = 0; seat < setup.seats(); seat++) {
                    if (turn.contains(seat)) {
                        sights.add(new Sight(turn.tick(), seat, turn.presence(seat), turn.profile(seat)));
                    }
                }
            }
        };
    }

    private static Set<Sight> eventfulSights(long ticks) {
        Set<Sight> sights = new HashSet<>();
        Worlds.played(SETUP, watching(sights), EVENTFUL, ticks);
        return sights;
    }

    private static Path resource(String name) throws URISyntaxException {
        return Path.of(ReplayTest.class.getResource(name).toURI());
    }

    private Replay<Swarm> open(Recording recording) throws IOException {
        return Replay.open(write(recording), GAME_ID, Swarm::new);
    }

    private Path write(Recording recording) throws IOException {
        return Files.write(folder.resolve("match.lcr"), recording.end());
    }

    private static String hashAt(long tick) {
        return HexFormat.of().formatHex(Recording.stateAt(tick).hash());
    }
}
