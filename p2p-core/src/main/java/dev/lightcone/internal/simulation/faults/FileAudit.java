package dev.lightcone.internal.simulation.faults;

import dev.lightcone.LightconeException;
import dev.lightcone.Match;
import dev.lightcone.Outcome;
import dev.lightcone.SavedMatch;
import dev.lightcone.internal.simulation.oracle.Ledger;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.replay.Replay;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens the replays and saves that a trial has left. What a replay steps goes into the ledger, like any peer's steps. */
final class FileAudit {
    private static final Invariant PROMISE = Invariant.WHAT_IS_KEPT_OPENS;

    private final Scenario scenario;
    private final Ledger ledger;
    private final Disk disk;
    private final Trace trace;

    FileAudit(Scenario scenario, Ledger ledger, Disk disk, Trace trace) {
        this.scenario = scenario;
        this.ledger = ledger;
        this.disk = disk;
        this.trace = trace;
    }

    /** Checks the recording of a match that has ended. */
    void checkReplay(Machine owner, Path file, Match<?> match) {
        Outcome outcome = match.outcome().orElseThrow();
        open(owner, file, replay -> {
            String hash = replay.verify(progress -> {});
            if (replay.isCutShort() || (!outcome.finalHash().isEmpty() && !hash.equals(outcome.finalHash()))) {
                throw PROMISE.broken("the replay of " + owner + " doesn't lead to its outcome");
            }
        });
        trace.count("checked: a peer's replay", 1);
    }

    /** Checks that a match which was cut short with a state can be saved, and read again. */
    void checkSave(Machine owner, Match<?> match) {
        Outcome outcome = match.outcome().orElseThrow();
        SavedMatch saved = match.save().orElseThrow(() -> PROMISE.broken(owner + " can't save the match"));
        Disk.withRealFile(new byte[0], file -> {
            saved.write(file);
            SavedMatch read = SavedMatch.read(file);
            long lostTicks = outcome.ticks() - read.ticks();
            if (!read.hash().equals(saved.hash())
                    || lostTicks < 0
                    || lostTicks > 2L * scenario.rules().tickRate()
                    || (lostTicks == 0 && !read.hash().equals(outcome.finalHash()))) {
                throw PROMISE.broken("the save of " + owner + " isn't of the state that it ended in, or just before");
            }
        });
        trace.count("checked: a save", 1);
    }

    /** The outcome is a player's, if the referee has seen the match to its end. */
    void checkRefereesReplay(RefereeMachine referee, @Nullable Outcome end) {
        List<Path> files = disk.list(Disk.REFEREE_FOLDER);
        if (files.size() != 1) {
            throw PROMISE.broken("the referee wrote " + files.size() + " replays");
        }
        open(referee, files.get(0), replay -> {
            String hash = replay.verify(progress -> {});
            boolean isSigned = replay.signature()
                    .filter(it -> it.signer().equals(referee.fingerprint()) && (it.isWhole() || referee.hasCrashed()))
                    .isPresent();
            if (!isSigned || (end != null && !hash.equals(end.finalHash()))) {
                throw PROMISE.broken("the referee's replay isn't signed, or doesn't lead to the players' outcome");
            }
        });
        trace.count("checked: the referee's signed replay", 1);
    }

    private void open(Machine owner, Path file, Consumer<Replay<ProbeGame>> check) {
        Disk.withRealFile(disk.read(file), real -> {
            try (Replay<ProbeGame> replay = Replay.open(
                    real,
                    scenario.rules().gameId(),
                    setup -> scenario.terrain().create(setup, ledger.writtenBy(owner.address())))) {
                check.accept(replay);
            } catch (LightconeException e) {
                throw PROMISE.broken("the replay of " + owner + " doesn't play: " + e.getMessage());
            }
        });
    }
}
