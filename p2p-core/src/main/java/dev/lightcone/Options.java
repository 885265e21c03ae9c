package dev.lightcone;

import static java.util.Objects.requireNonNull;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one peer chooses for itself, where {@link Rules} are shared.
 *
 * <p>Immutable: each {@code with} method returns a copy, or throws {@link IllegalArgumentException} with the allowed
 * range.
 */
public final class Options {
    private Profile profile = Profile.named("");
    private boolean ready = true;
    private OptionalInt players = OptionalInt.empty();
    private byte[] settings = new byte[0];
    private @Nullable Duration interpolation;
    private Duration patience = Duration.ofSeconds(15);
    private Duration lobbyTimeout = Duration.ofSeconds(5);
    private Duration loadTimeout = Duration.ofMinutes(2);
    private boolean rematch;
    private @Nullable SavedMatch resume;
    private @Nullable Path recording;
    private @Nullable Path desyncReports;
    private boolean strictChecks;

    private Options() {}

    /** Returns the options of a nameless player who is ready at once and records nothing. */
    public static Options defaults() {
        return new Options();
    }

    /** Sets the profile with which this player enters the lobby. */
    public Options withProfile(Profile profile) {
        return with(copy -> copy.profile = requireNonNull(profile));
    }

    /** Sets whether this player enters the lobby ready. If not, the match waits for {@link Lobby#setReady}. */
    public Options withReady(boolean ready) {
        return with(copy -> copy.ready = ready);
    }

    /** For a host: starts once this many players are ready, and keeps other seats for late joiners. Default: all. */
    public Options withPlayers(int players) {
        return with(copy -> copy.players = OptionalInt.of(Check.range("players", players, 1, Limits.SEATS)));
    }

    /** For a host: sets up to 64 KiB for {@link Setup#settings()}. */
    public Options withSettings(ByteBuffer settings) {
        return with(copy -> copy.settings = Check.copy("the settings", settings, Limits.SETTINGS_BYTES));
    }

    /** Sets how far behind the newest tick nearby actors are drawn: up to 1 s, by default one tick. */
    public Options withInterpolation(Duration delay) {
        return with(
                copy -> copy.interpolation = Check.range("interpolation", delay, Duration.ZERO, Duration.ofSeconds(1)));
    }

    /** Sets how long to try for a host or a match that doesn't answer: 100 ms to an hour, by default 15 s. */
    public Options withPatience(Duration patience) {
        return with(
                copy -> copy.patience = Check.range("patience", patience, Duration.ofMillis(100), Duration.ofHours(1)));
    }

    /**
     * Sets how long a silent player keeps a place in this peer's lobby, or is awaited for a rematch: 1 s to an hour, by
     * default 5 s. A step of drawing the seed may take twice as long.
     */
    public Options withLobbyTimeout(Duration timeout) {
        return with(copy ->
                copy.lobbyTimeout = Check.range("lobbyTimeout", timeout, Duration.ofSeconds(1), Duration.ofHours(1)));
    }

    /** Sets how long a host waits for its guests to load, and a guest for its host: 5 s to an hour, by default 2 min. */
    public Options withLoadTimeout(Duration timeout) {
        return with(copy ->
                copy.loadTimeout = Check.range("loadTimeout", timeout, Duration.ofSeconds(5), Duration.ofHours(1)));
    }

    /** Has a match that finishes keep its port and links, until {@link Match#rematch} or {@link Match#close}. */
    public Options withRematch(boolean rematch) {
        return with(copy -> copy.rematch = rematch);
    }

    /**
     * For a host: continues this match, with its own rules and settings. The host's identity must own a seat in it. It
     * starts once all its players are back and ready, or as many as {@link #withPlayers} says, or on {@link Lobby#start}.
     */
    public Options withResume(SavedMatch saved) {
        return with(copy -> copy.resume = requireNonNull(saved));
    }

    /** Records a replay to this file. One that is already there is kept, as {@code name.1.lcr} or the next free number. */
    public Options withRecording(Path file) {
        return with(copy -> copy.recording = file);
    }

    /** Sets the folder under which desync reports are written. The default is the system's temporary folder. */
    public Options withDesyncReports(Path folder) {
        return with(copy -> copy.desyncReports = folder);
    }

    /**
     * For development: plays every stretch of ticks again, from a save and in other legal orders, and ends the match as
     * {@link Outcome.Kind#GAME_FAULT} if the game's state then differs. That finds offline what would desync it online.
     * It creates many instances of the game, and costs up to ten times the steps, in bursts. Off by default.
     */
    public Options withStrictChecks(boolean strict) {
        return with(copy -> copy.strictChecks = strict);
    }

    public Profile profile() {
        return profile;
    }

    public boolean isReady() {
        return ready;
    }

    public OptionalInt players() {
        return players;
    }

    public ByteBuffer settings() {
        return ByteBuffer.wrap(settings).asReadOnlyBuffer();
    }

    public Optional<Duration> interpolation() {
        return Optional.ofNullable(interpolation);
    }

    public Duration patience() {
        return patience;
    }

    public Duration lobbyTimeout() {
        return lobbyTimeout;
    }

    public Duration loadTimeout() {
        return loadTimeout;
    }

    public boolean allowsRematch() {
        return rematch;
    }

    public Optional<SavedMatch> resume() {
        return Optional.ofNullable(resume);
    }

    public Optional<Path> recording() {
        return Optional.ofNullable(recording);
    }

    public Optional<Path> desyncReports() {
        return Optional.ofNullable(desyncReports);
    }

    public boolean hasStrictChecks() {
        return strictChecks;
    }

    private Options with(Consumer<Options> change) {
        Options copy = new Options();
        copy.profile = profile;
        copy.ready = ready;
        copy.players = players;
        copy.settings = settings;
        copy.interpolation = interpolation;
        copy.patience = patience;
        copy.lobbyTimeout = lobbyTimeout;
        copy.loadTimeout = loadTimeout;
        copy.rematch = rematch;
        copy.resume = resume;
        copy.recording = recording;
        copy.desyncReports = desyncReports;
        copy.strictChecks = strictChecks;
        change.accept(copy);
        return copy;
    }
}
