package dev.lightcone.replay;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.LightconeException;
import dev.lightcone.MatchException;
import dev.lightcone.Setup;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.JvmFlag;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.replay.Playback;
import dev.lightcone.internal.replay.ReplayFile;
import dev.lightcone.internal.replay.Signatures;
import dev.lightcone.internal.replay.Timeline;
import dev.lightcone.internal.world.GameFault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A recorded match, played by running the game over its actions again. For one thread.
 *
 * <p>Each recorded hash is checked as its tick goes by. A file that is damaged, foreign, newer or falsely signed, a state that differs
 * from the recording, and an exception in the game all throw {@link LightconeException}.
 *
 * <p>A peer that joined late or returned has no ticks from before it restored, so a recording may start after tick 0
 * and have gaps.
 *
 * @param <G> the game
 */
public final class Replay<G extends Game> implements AutoCloseable {
    /** An agreed change in a seat's presence. Immutable. Only the library implements it, so it may gain methods. */
    public interface Verdict {
        int seat();

        /** Returns the first tick for which the change holds. */
        long tick();

        boolean isPresent();

        /** Returns the reason, such as "late reveal", free of control characters; may be empty. */
        String reason();
    }

    /**
     * A referee's word for its recording, which has been checked. Anyone can make a key, so it counts only if you know
     * the signer. Immutable. Only the library implements it, so it may gain methods.
     */
    public interface Signature {
        /** Returns the 32 hex digits that name the signer's key, as {@link dev.lightcone.Match#referee()} does. */
        String signer();

        /** Returns the tick after the last signed one. Anyone may have written the later ones. */
        long endTick();

        /** Returns whether it covers the whole file, and the file says that the match has ended. */
        boolean isWhole();

        /** Returns the keys that played a seat, each as 32 hex digits, by the tick from which it had the seat. */
        SortedMap<Long, String> owners(int seat);
    }

    private record Checked(String signer, long endTick, boolean isWhole, List<Signatures.Owner> all)
            implements Signature {
        @Override
        public SortedMap<Long, String> owners(int seat) {
            SortedMap<Long, String> keys = new TreeMap<>();
            all.stream()
                    .filter(owner -> owner.seat() == seat)
                    .forEach(owner -> keys.put(owner.tick(), owner.key().fingerprint()));
            return Collections.unmodifiableSortedMap(keys);
        }
    }

    private record Change(int seat, long tick, boolean isPresent, String reason) implements Verdict {}

    private static final int PROGRESS_TICKS = 64;

    private final Path path;
    private final ReplayFile file;
    private final Timeline timeline;
    private final Playback<G> playback;

    private Replay(Path path, ReplayFile file, String gameId, GameFactory<G> factory) throws IOException {
        this.path = path;
        this.file = file;
        timeline = file.readTimeline();
        String recordedId = timeline.setup().rules().gameId();
        if (!recordedId.equals(gameId)) {
            throw new IOException("it was recorded by " + recordedId + ", and this is " + gameId);
        }
        playback = new Playback<>(file, timeline, factory);
    }

    /** Returns a recording's setup without reading the rest: enough to list it, or to choose the game for it. */
    public static Setup readSetup(Path file) {
        JvmFlag.require();
        try (ReplayFile replay = ReplayFile.open(file)) {
            return replay.readSetup();
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    /**
     * Checks a whole file for damage and its signature, and creates the game at its first tick.
     *
     * @param gameId must equal the recording's {@link dev.lightcone.Rules#gameId()}
     */
    public static <G extends Game> Replay<G> open(Path file, String gameId, GameFactory<G> factory) {
        JvmFlag.require();
        try {
            ReplayFile opened = ReplayFile.open(file);
            try {
                return new Replay<>(file, opened, gameId, factory);
            } catch (IOException | RuntimeException e) {
                opened.close();
                throw e;
            }
        } catch (IOException | GameFault e) {
            throw failure(file, e);
        }
    }

    public Setup setup() {
        return timeline.setup();
    }

    /** Returns the game at the start of {@link #tick()}, to read. Ask again after each step or seek. */
    public G game() {
        return playback.world().game();
    }

    /** Returns the next tick to play. */
    public long tick() {
        return playback.world().settledTick();
    }

    /** Returns the tick at which the recording starts. */
    public long firstTick() {
        return timeline.firstTick();
    }

    /**
     * Returns the tick after the last recorded one: {@link dev.lightcone.Outcome#ticks()}, unless cut short. A referee
     * that stopped before it heard of the game's end has recorded too many, and this drops once playing gets there.
     */
    public long endTick() {
        return timeline.endTick();
    }

    /** Returns whether the file lacks its end, as after a crash. It plays to its last whole tick. */
    public boolean isCutShort() {
        return !timeline.isWhole();
    }

    /** Returns the recorded verdicts, by tick. */
    public List<Verdict> verdicts() {
        return timeline.verdicts().stream()
                .<Verdict>map(each -> new Change(each.seat(), each.tick(), each.isPresent(), each.reason()))
                .toList();
    }

    /** Returns who signed the recording, and how far; nothing if nobody did, as in a player's own. */
    public Optional<Signature> signature() {
        return timeline.signed()
                .map(it -> new Checked(it.signer().fingerprint(), it.endTick(), it.isWhole(), it.owners()));
    }

    /** Plays one tick, or crosses one gap. Returns false, having done nothing, at {@link #endTick()}. */
    public boolean step() {
        return play(null);
    }

    /** Does as {@link #step()}, and hands over what the game {@linkplain dev.lightcone.Turn#emit emits}. */
    public boolean step(Consumer<Object> effects) {
        return play(effects);
    }

    /**
     * Goes to a tick from {@link #firstTick()} to {@link #endTick()}, or to the end of the gap that it lies in. States
     * passed on the way are kept, in about 32 MiB, so that seeking among ticks already seen is quick.
     *
     * @throws IllegalArgumentException if the tick is outside that range
     */
    public void seek(long tick) {
        try {
            playback.seek(Check.range("tick", tick, firstTick(), endTick()));
        } catch (IOException | GameFault e) {
            throw failure(path, e);
        }
    }

    /**
     * Plays the whole recording from its first tick, and so checks every hash.
     *
     * @param progress hears the share done, from 0 to 1
     * @return the SHA-256 of the last state in hex: {@link dev.lightcone.Outcome#finalHash()}, unless cut short
     */
    public String verify(DoubleConsumer progress) {
        seek(firstTick());
        for (long steps = 0; tick() < endTick(); steps++) {
            if (steps % PROGRESS_TICKS == 0) {
                progress.accept((double) (tick() - firstTick()) / (double) (endTick() - firstTick()));
            }
            step();
        }
        progress.accept(1);
        try {
            return HexFormat.of().formatHex(playback.hash());
        } catch (GameFault e) {
            throw failure(path, e);
        }
    }

    /** Closes the file. */
    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    private boolean play(@Nullable Consumer<Object> effects) {
        try {
            return playback.step(effects);
        } catch (IOException | GameFault e) {
            throw failure(path, e);
        }
    }

    private static MatchException failure(Path file, Exception cause) {
        String reason = cause.getMessage() == null ? cause.toString() : cause.getMessage();
        return new MatchException(PlainText.of("can't play " + file + ": " + reason), cause);
    }
}
