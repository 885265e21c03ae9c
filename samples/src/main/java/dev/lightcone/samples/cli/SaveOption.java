package dev.lightcone.samples.cli;

import dev.lightcone.Match;
import dev.lightcone.MatchException;
import dev.lightcone.SavedMatch;
import dev.lightcone.net.Identity;
import dev.lightcone.samples.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --save} of {@code host} and {@code join}. A save is of no use without its identity, so it has a default. */
final class SaveOption {
    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "Write a saved match on leaving. Without --identity, the seat's key is kept in FILE.key.")
    @Nullable
    Path file;

    static Path keyBeside(Path save) {
        return Path.of(save + ".key");
    }

    /** Names the identity's file if the user hasn't, and refuses to write the save over any of the peer's files. */
    void applyTo(PeerOptions peer) {
        if (file != null && peer.identity == null) {
            peer.identity = keyBeside(file);
        }
        peer.requireDistinctFrom("--save", file);
        Path key = file == null ? null : keyBeside(file);
        OutputFiles.requireDistinct("--report", peer.report, "the key of --save", key);
        OutputFiles.requireDistinct("--record", peer.recording, "the key of --save", key);
    }

    /** Copies a resumed match's key to where a later {@code --resume} of the new save will look for it. */
    void adopt(Path key) {
        if (file == null) {
            return;
        }
        Path copy = keyBeside(file);
        if (Files.exists(copy)) {
            if (!Identity.loadOrCreate(copy).equals(Identity.loadOrCreate(key))) {
                throw new MatchException(copy + " holds another identity than " + key + "; give --save another file");
            }
            return;
        }
        try {
            Files.copy(key, copy, StandardCopyOption.COPY_ATTRIBUTES);
        } catch (IOException failure) {
            throw new MatchException("can't copy " + key + " to " + copy + ": " + failure.getMessage(), failure);
        }
    }

    /** Saves what it can of a match whose loop has failed, without hiding that failure. */
    void rescue(Match<?> match, Terminal terminal, RuntimeException failure) {
        try {
            write(match, terminal);
        } catch (RuntimeException second) {
            failure.addSuppressed(second);
        }
    }

    void write(Match<?> match, Terminal terminal) {
        if (file == null) {
            return;
        }
        Optional<SavedMatch> saved = match.save();
        if (saved.isEmpty()) {
            terminal.say("nothing is saved to " + file + ": no match was under way");
            return;
        }
        try {
            saved.get().write(file);
        } catch (IOException failure) {
            throw new MatchException("can't save the match to " + file + ": " + failure.getMessage(), failure);
        }
        terminal.say("saved the match after " + Wording.ticks(saved.get().ticks()) + " to " + file);
    }
}
