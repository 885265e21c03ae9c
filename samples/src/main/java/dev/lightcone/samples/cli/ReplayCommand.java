package dev.lightcone.samples.cli;

import dev.lightcone.Game;
import dev.lightcone.MatchException;
import dev.lightcone.replay.Replay;
import dev.lightcone.samples.Sample;
import dev.lightcone.samples.Wording;
import dev.lightcone.samples.window.ReplayScreen;
import dev.lightcone.samples.window.Screen;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "replay",
        description = "Verify a recording against its hashes and signature, and show it where there is a display.",
        footer = {
            "",
            "Examples:",
            "  lightcone replay match.lcr",
            "  lightcone replay match.lcr --headless --report r.json",
            "  lightcone replay replays/friday.lcr --referee-key 5d41402abc4b2a76b9719d911017c592"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the spec and the file.
final class ReplayCommand implements Runnable {
    private static final Pattern KEY = Pattern.compile("\\s*\\p{XDigit}{32}\\s*");

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "What --record or a referee wrote.")
    Path file;

    @Option(names = "--headless", description = "Only verify; the default where there is no display.")
    boolean headless;

    @Option(names = "--report", paramLabel = "FILE", description = "Write a JSON report on exit, also after a failure.")
    @Nullable
    Path reportFile;

    @Option(
            names = "--referee-key",
            paramLabel = "KEY",
            description = "Fail unless the referee with this key signed the whole file.")
    @Nullable
    String refereeKey;

    private final Report report = new Report();

    @Override
    public void run() {
        if (refereeKey != null && !KEY.matcher(refereeKey).matches()) {
            throw new BadUsage("--referee-key: a referee's key must be its fingerprint of 32 hex digits");
        }
        OutputFiles.requireDistinct("--report", reportFile, "FILE", file);
        OutputFiles.requireWritable("--report", reportFile);
        try {
            play(Samples.playedBy(Replay.readSetup(file).rules()));
        } catch (RuntimeException failure) {
            report.noteFailure(failure);
            throw failure;
        } finally {
            report.writeTo(reportFile);
        }
    }

    private void play(Sample<Game> sample) {
        try (Replay<Game> replay = Replay.open(file, sample.rules().gameId(), sample)) {
            if (refereeKey != null) {
                requireSignedBy(refereeKey.strip().toLowerCase(Locale.ROOT), replay.signature());
            }
            verify(replay, sample, new Terminal(spec));
            if (!headless) {
                sample.view()
                        .ifPresent(view -> Screen.open("Lightcone: " + file.getFileName())
                                .ifPresent(
                                        screen -> new ReplayScreen<>(screen, replay, view).run(Shutdown::isRequested)));
            }
        }
    }

    private void verify(Replay<Game> replay, Sample<Game> sample, Terminal terminal) {
        terminal.say(
                "replaying " + replay.setup().rules() + ", ticks " + replay.firstTick() + " to " + replay.endTick());
        for (Replay.Verdict verdict : replay.verdicts()) {
            String presence = verdict.isPresent() ? "present" : "absent";
            String reason = verdict.reason().isEmpty() ? "" : ": " + verdict.reason();
            terminal.say("tick " + verdict.tick() + ": seat " + verdict.seat() + " is " + presence + reason);
            report.noteEvent(presence, verdict.seat(), verdict.tick(), verdict.reason());
        }
        String finalHash;
        try (ProgressBar bar = new ProgressBar(spec.commandLine().getOut())) {
            finalHash = replay.verify(share -> {
                if (Shutdown.isRequested()) {
                    throw new MatchException("stopped before the replay was verified");
                }
                bar.show(share);
            });
        }
        String verified = "verified " + Wording.ticks(replay.endTick() - replay.firstTick());
        String message =
                replay.isCutShort() ? "the file was cut short; " + verified + ", up to its last whole one" : verified;
        report.noteOutcome(replay.isCutShort() ? "cut short" : "finished", message, replay.endTick(), finalHash);
        terminal.say(message + ": " + sample.summary(replay.game()));
        replay.signature().ifPresentOrElse(it -> tell(it, replay, terminal), () -> terminal.say("not signed"));
        terminal.say(Commentary.FINAL_HASH + finalHash);
    }

    private void requireSignedBy(String key, Optional<Replay.Signature> found) {
        Replay.Signature signature =
                found.orElseThrow(() -> new MatchException(file + " isn't signed; only a referee's own replay is"));
        if (!signature.signer().equals(key)) {
            throw new MatchException(file + " is signed by " + signature.signer() + ", not by " + key);
        }
        if (!signature.isWhole()) {
            throw new MatchException(file + " is signed only up to tick " + signature.endTick()
                    + ": the referee was killed, or someone has cut the file. Without --referee-key it plays");
        }
    }

    private void tell(Replay.Signature signature, Replay<Game> replay, Terminal terminal) {
        report.noteReferee(signature.signer());
        report.noteSigned(signature.endTick());
        terminal.say("signed by referee " + signature.signer()
                + (signature.isWhole() ? ", to the end" : ", only up to tick " + signature.endTick()));
        for (int seat = 0; seat < replay.setup().seats(); seat++) {
            for (Map.Entry<Long, String> owner : signature.owners(seat).entrySet()) {
                terminal.say("seat " + seat + " was played by " + owner.getValue() + " from tick " + owner.getKey());
            }
        }
    }
}
