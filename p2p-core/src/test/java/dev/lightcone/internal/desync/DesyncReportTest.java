package dev.lightcone.internal.desync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.GameFactory;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.internal.Mutants;
import dev.lightcone.internal.Storage;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.SeededActions;
import dev.lightcone.internal.world.Swarm;
import dev.lightcone.internal.world.Tally;
import dev.lightcone.internal.world.World;
import dev.lightcone.internal.world.Worlds;
import dev.lightcone.replay.Replay;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DesyncReportTest {
    private static final Setup SETUP = Swarm.setup(Rules.realTime("swarm/1", 60), 3, 4, 50_000)
            .withProfiles(List.of(Profile.named("../left"), Profile.named("right")));
    private static final Actions ACTIONS = new SeededActions(1);
    private static final Storage DISK = file -> {
        Files.createDirectories(file.getParent());
        return Files.newOutputStream(file);
    };

    @TempDir
    Path folder;

    @Test
    void oneCorruptedFieldIsTracedToItsTickActorPeerAndName() throws IOException {
        Finding finding = report(Swarm::new, evidence(corruptedAt(133), 0));

        assertThat(finding.tick()).isEqualTo(133);
        assertThat(finding.actor()).isEqualTo(3);
        assertThat(finding.report().getParent().getParent()).isEqualTo(folder);
        assertThat(Files.readString(finding.report()))
                .contains("First differing tick: 133\nActor: 3\n", "Other peer: seat 1 (right)", "  actor3.memory: ")
                .doesNotContain("actor2.", "actor3.x");
    }

    @Test
    void bothStatesAndAReplayThatVerifiesAreKept() throws IOException {
        Path report = report(Swarm::new, evidence(corruptedAt(133), 0)).report();

        World<Swarm> mine = Worlds.played(SETUP, Swarm::new, ACTIONS, 180);
        assertThat(report.resolveSibling("seat0.state")).hasBinaryContent(Worlds.state(mine));
        assertThat(report.resolveSibling("seat1.state"))
                .hasBinaryContent(Worlds.state(Worlds.played(SETUP, corruptedAt(133), ACTIONS, 180)));
        try (Replay<Swarm> replay = Replay.open(report.resolveSibling("desync.lcr"), "swarm/1", Swarm::new)) {
            assertThat(replay.firstTick()).isEqualTo(120);
            assertThat(replay.verify(share -> {})).isEqualTo(Worlds.hash(mine));
        }
    }

    @Test
    void theChecksumsOutlastAnIntervalAndFiveSecondsAndThenGo() throws IOException {
        assertThat(report(Swarm::new, evidence(corruptedAt(120), 360)).tick()).isEqualTo(120);
        assertThat(report(Swarm::new, evidence(corruptedAt(120), 1000)).actor()).isEqualTo(-1);
    }

    @Test
    void aDifferenceOlderThanTheChecksumsIsNotPassedOffAsExact() throws IOException {
        Finding finding = report(Swarm::new, evidence(corruptedAt(5), 0));

        assertThat(Files.readString(finding.report())).contains("First differing tick: 118 or earlier");
    }

    @Test
    void aPlainGameWithoutADumpGetsTheIntervalAndByteOffsets() throws IOException {
        Finding finding = report(
                setup -> new Tally(),
                evidence(
                        setup -> new Tally() {
                            @Override
                            public void step(Turn turn) {
                                super.step(turn);
                                sum ^= turn.tick() == 179 ? 0x100 : 0;
                            }
                        },
                        0));

        assertThat(finding.actor()).isEqualTo(-1);
        assertThat(Files.readString(finding.report())).contains("from 120 to 179", "  from byte 6: ", "Game.dump");
    }

    @Test
    void withoutTheOthersEvidenceThisPeersSideIsStillWritten() throws IOException {
        Path report = report(Swarm::new, new byte[0]).report();

        assertThat(Files.readString(report)).contains("sent no usable state");
        assertThat(report.resolveSibling("seat0.state")).isNotEmptyFile();
    }

    @Test
    void anyEvidenceFromTheOtherPeerGivesAReport() throws IOException {
        byte[] mine = evidence(Swarm::new, 0);
        Storage nowhere = file -> OutputStream.nullOutputStream();

        for (byte[] theirs : Mutants.of(Stream.of(mine), 300)) {
            Finding finding = DesyncReport.write(nowhere, folder, SETUP, Swarm::new, 0, mine, 1, theirs, null, ACTIONS);
            assertThat(finding.tick()).isBetween(118L, 180L);
        }
    }

    @Test
    void aDumpsTextCantSteerATerminalOrFloodTheReport() {
        StateView plain = new StateView(new byte[0], new byte[0], "name=a\n" + "n=1\n".repeat(1000));
        StateView wild = new StateView(new byte[0], new byte[0], "name=\u001B[2J" + "x".repeat(9999));

        String text = StateDiff.describe("here", plain, "there", wild);

        assertThat(text)
                .doesNotContain("\u001B")
                .contains("n #2: 1 here, missing there")
                .hasSizeLessThan(3000);
    }

    private Finding report(GameFactory<?> factory, byte[] theirs) throws IOException {
        Checkpoint agreed = Worlds.checkpoint(Worlds.played(SETUP, factory, ACTIONS, 120));
        return DesyncReport.write(DISK, folder, SETUP, factory, 0, evidence(factory, 0), 1, theirs, agreed, ACTIONS);
    }

    /** Returns the evidence for tick 180, gathered so many ticks later. */
    private static byte[] evidence(GameFactory<?> factory, int laterTicks) {
        World<?> world = Worlds.played(SETUP, factory, ACTIONS, 180);
        Checkpoint checkpoint = Worlds.checkpoint(world);
        world.advance(179 + laterTicks);
        return Evidence.capture(world, checkpoint);
    }

    private static GameFactory<Swarm> corruptedAt(long tick) {
        return setup -> new Swarm(setup) {
            @Override
            public void step(Turn turn) {
                super.step(turn);
                if (turn.tick() == tick && turn.contains(3)) {
                    memory[3] ^= 1;
                }
            }
        };
    }
}
