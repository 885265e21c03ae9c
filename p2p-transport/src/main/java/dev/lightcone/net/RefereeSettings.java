package dev.lightcone.net;

import static java.util.Objects.requireNonNull;

import dev.lightcone.internal.Check;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Who a {@link Referee} is, what it keeps, and how much it takes on.
 *
 * <p>Immutable: each {@code with} method returns a copy, or throws {@link IllegalArgumentException} with the allowed
 * range.
 */
public final class RefereeSettings {
    private static final int MAX_ROOMS = 10_000;
    private static final long MIB = 1 << 20;

    private @Nullable Identity identity;
    private @Nullable Path replayFolder;
    private int maxRooms = 200;
    private int maxRoomsPerAddress = 16;
    private long memoryBytes = 512 * MIB;
    private Consumer<String> log = line -> {};

    private RefereeSettings() {}

    /** Returns the settings for 200 rooms, with a new identity each time, no replays and no log. */
    public static RefereeSettings defaults() {
        return new RefereeSettings();
    }

    /** Sets the key that players pin and that signs the replays. Without one, no pin or invitation outlasts a restart. */
    public RefereeSettings withIdentity(Identity identity) {
        return with(copy -> copy.identity = requireNonNull(identity));
    }

    /** Writes a signed replay of each match into this folder, which is created if need be. Nothing is ever deleted. */
    public RefereeSettings withReplayFolder(Path folder) {
        return with(copy -> copy.replayFolder = requireNonNull(folder));
    }

    /** Refuses new rooms while this many are open: 1 to 10,000, and 200 by default. */
    public RefereeSettings withMaxRooms(int rooms) {
        return with(copy -> copy.maxRooms = Check.range("the most rooms", rooms, 1, MAX_ROOMS));
    }

    /** Limits the rooms opened from one IPv4 address or IPv6 /64: 1 to 10,000, and 16 by default. */
    public RefereeSettings withMaxRoomsPerAddress(int rooms) {
        return with(copy -> copy.maxRoomsPerAddress = Check.range("the most rooms per address", rooms, 1, MAX_ROOMS));
    }

    /** Limits the heap that all matches' states and feeds take together: at least 1 MiB, and 512 MiB by default. */
    public RefereeSettings withMemoryBytes(long bytes) {
        if (bytes < MIB) {
            throw new IllegalArgumentException(
                    "a referee's memory must be at least " + MIB + " bytes, but is " + bytes);
        }
        return with(copy -> copy.memoryBytes = bytes);
    }

    /** Hears one line of plain text for each thing worth noting. It is called on the referee's thread, so it mustn't wait. */
    public RefereeSettings withLog(Consumer<String> log) {
        return with(copy -> copy.log = requireNonNull(log));
    }

    public Optional<Identity> identity() {
        return Optional.ofNullable(identity);
    }

    public Optional<Path> replayFolder() {
        return Optional.ofNullable(replayFolder);
    }

    public int maxRooms() {
        return maxRooms;
    }

    public int maxRoomsPerAddress() {
        return maxRoomsPerAddress;
    }

    public long memoryBytes() {
        return memoryBytes;
    }

    Consumer<String> log() {
        return log;
    }

    private RefereeSettings with(Consumer<RefereeSettings> change) {
        RefereeSettings copy = new RefereeSettings();
        copy.identity = identity;
        copy.replayFolder = replayFolder;
        copy.maxRooms = maxRooms;
        copy.maxRoomsPerAddress = maxRoomsPerAddress;
        copy.memoryBytes = memoryBytes;
        copy.log = log;
        change.accept(copy);
        return copy;
    }
}
