package dev.lightcone.internal.desync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lightcone.GameFactory;
import dev.lightcone.Profile;
import dev.lightcone.Setup;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.Storage;
import dev.lightcone.internal.replay.Recorder;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.Checkpoint;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a folder with all that a developer needs to find a desync: a report, both states and a replay. */
public final class DesyncReport {
    private static final String REPORT = "report.txt";
    private static final String REPLAY = "desync.lcr";

    private final Storage storage;
    private final Path folder;
    private final Setup setup;
    private final GameFactory<?> factory;
    private final Actions actions;
    private final StringBuilder text = new StringBuilder();

    private DesyncReport(Storage storage, Path folder, Setup setup, GameFactory<?> factory, Actions actions) {
        this.storage = storage;
        this.folder = folder;
        this.setup = setup;
        this.factory = factory;
        this.actions = actions;
    }

    /**
     * Compares two peers' {@link Evidence} for one checkpoint, and writes the files into a new subfolder.
     *
     * @param theirEvidence untrusted; if it is empty or malformed, the report says so and holds this peer's side
     * @param lastAgreed where the replay starts; null for tick 0
     * @param actions known from there to the checkpoint; the replay stops where they aren't
     */
    public static Finding write(
            Storage storage,
            Path folder,
            Setup setup,
            GameFactory<?> factory,
            int mySeat,
            byte[] myEvidence,
            int theirSeat,
            byte[] theirEvidence,
            @Nullable Checkpoint lastAgreed,
            Actions actions)
            throws IOException {
        Evidence mine = Evidence.decode(myEvidence).orElseThrow();
        Checkpoint state = mine.checkpoint();
        Optional<Evidence> theirs = Evidence.decode(theirEvidence)
                .filter(other -> other.checkpoint().tick() == state.tick() && other.actors() == mine.actors());
        long agreedTick = lastAgreed == null ? 0 : lastAgreed.tick();
        Parting parting =
                theirs.map(other -> Parting.between(mine, other, agreedTick)).orElse(Parting.unknown(mine));

        // The seed names the match, and the hash the state: an equal name means an equal report.
        String name = "desync-" + HexFormat.of().toHexDigits(setup.seed()) + "-tick" + state.tick() + "-seat" + mySeat
                + "-vs" + theirSeat + "-" + HexFormat.of().formatHex(state.hash(), 0, 4);
        DesyncReport report = new DesyncReport(storage, folder.resolve(name), setup, factory, actions);
        report.add("Out of sync: " + setup.rules() + ", seed " + setup.seed());
        report.add("This peer: " + report.player(mySeat, state.tick() - 1) + ", on Java " + Runtime.version());
        report.add("Other peer: " + report.player(theirSeat, state.tick() - 1));
        report.add(parting.describe(agreedTick));
        report.compare(
                mySeat, state, theirSeat, theirs.map(Evidence::checkpoint).orElse(null));
        report.writeReplay(lastAgreed, state);
        byte[] bytes = report.text.toString().getBytes(UTF_8);
        return new Finding(parting.tick(), parting.actor(), report.writeFile(REPORT, bytes, bytes.length));
    }

    private void compare(int mySeat, Checkpoint mine, int theirSeat, @Nullable Checkpoint theirs) throws IOException {
        if (theirs == null) {
            add("The other peer sent no usable state, so there is nothing to compare with.\n");
        } else {
            add(differences("at seat " + mySeat, mine, "at seat " + theirSeat, theirs));
        }
        add("Files");
        writeState(mySeat, mine);
        if (theirs != null) {
            writeState(theirSeat, theirs);
        }
    }

    private String differences(String me, Checkpoint mine, String them, Checkpoint theirs) {
        String heading = "Differences at the start of tick " + mine.tick();
        try {
            StateView myView = open(mine);
            String hint = myView.dump().isEmpty() ? ", in what save wrote (implement Game.dump for field names)" : "";
            return heading + hint + "\n" + StateDiff.describe(me, myView, them, open(theirs));
        } catch (IOException | GameFault e) {
            return heading + ", in the state files (" + PlainText.of(String.valueOf(e.getMessage())) + ")\n"
                    + StateDiff.describe(me, bytesOf(mine), them, bytesOf(theirs));
        }
    }

    private StateView open(Checkpoint state) throws IOException {
        World<?> world = new World<>(setup, factory, actions, World.Observer.NONE, null);
        state.restore(world);
        return StateView.of(state, world);
    }

    private void writeState(int seat, Checkpoint state) throws IOException {
        Path file = writeFile("seat" + seat + ".state", state.array(), state.length());
        add("  " + file.getFileName() + ": the checkpoint, SHA-256 "
                + HexFormat.of().formatHex(state.hash()));
    }

    private void writeReplay(@Nullable Checkpoint lastAgreed, Checkpoint state) throws IOException {
        long firstTick = lastAgreed == null ? 0 : lastAgreed.tick();
        long tick = firstTick;
        try (OutputStream out = storage.create(folder.resolve(REPLAY))) {
            Recorder recorder = new Recorder(out, setup);
            if (lastAgreed != null) {
                recorder.restore(lastAgreed);
            }
            for (; tick < state.tick() && areKnown(tick); tick++) {
                recorder.tick(tick, actions);
            }
            recorder.end(tick, tick == state.tick() ? state.hash() : new byte[0]);
        }
        add("  " + REPLAY + ": from tick " + firstTick + " to tick " + tick
                + (tick == state.tick() ? "; it verifies if the game reaches this peer's state again" : ""));
    }

    private boolean areKnown(long tick) {
        return IntStream.range(0, setup.seats()).allMatch(seat -> actions.isKnown(seat, tick));
    }

    private Path writeFile(String name, byte[] bytes, int length) throws IOException {
        Path file = folder.resolve(name);
        try (OutputStream out = storage.create(file)) {
            out.write(bytes, 0, length);
        }
        return file;
    }

    private String player(int seat, long tick) {
        Profile current = actions.isKnown(seat, tick) ? actions.profile(seat, tick) : null;
        String name = Objects.requireNonNullElse(current, setup.profile(seat)).name();
        return "seat " + seat + (name.isEmpty() ? "" : " (" + name + ")");
    }

    private void add(String line) {
        text.append(line).append('\n');
    }

    private static byte[] bytesOf(Checkpoint state) {
        return Arrays.copyOf(state.array(), state.length());
    }
}
