package dev.lightcone.internal.referee;

import dev.lightcone.Outcome;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.PlainText;
import dev.lightcone.internal.codecs.wire.EnterRoomDecoder;
import dev.lightcone.internal.codecs.wire.EnteredEncoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.GoodbyeDecoder;
import dev.lightcone.internal.codecs.wire.RefusalEncoder;
import dev.lightcone.internal.codecs.wire.RoomRole;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.remote.DeflateBudget;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Many rooms over one transport. Like a peer it is handed the time, and does all its work in {@link #poll}. Nothing that a
 * peer sends throws out of that, and a bug that it runs into costs one room.
 */
public final class RefereeServer implements AutoCloseable {
    private static final int MOST_NAME_CHARACTERS = 100;

    /**
     * What a referee takes on.
     *
     * @param memoryBytes for the feeds and states of all rooms
     */
    public record Limits(int rooms, int roomsPerSubscriber, long memoryBytes) {}

    /** One of the transport's links, in a room or outside. */
    private static final class Caller {
        @Nullable
        Room room;

        @Nullable
        Remote remote;

        long heardNs;
        long answeredNs = Time.NEVER;
    }

    private final Environment environment;
    private final Transport transport;
    private final Limits limits;
    private final @Nullable Path replayFolder;
    private final Consumer<String> log;
    private final Time time;
    private final Memory memory;
    private final DeflateBudget deflating;
    private final Punctuality punctuality;
    private final Closer closer;
    private final Packet packet;
    private final UnsafeBuffer received = new UnsafeBuffer(0, 0);
    private final Arrivals arrivals = new Arrivals();
    private final Int2ObjectHashMap<Caller> callers = new Int2ObjectHashMap<>();
    private final Map<String, Room> byName = new HashMap<>();
    private final List<Room> rooms = new ArrayList<>();
    private long sweptNs;
    private long refusedRooms;
    private long droppedPackets;
    private boolean isClosed;

    /** Takes the environment's transport over. Without a folder, it writes no replays. */
    public RefereeServer(Environment environment, Limits limits, @Nullable Path replayFolder, Consumer<String> log) {
        this.environment = environment;
        this.limits = limits;
        this.replayFolder = replayFolder;
        this.log = log;
        transport = environment.transport();
        time = new Time(environment.clock().nanoTime());
        memory = new Memory(limits.memoryBytes(), limits.rooms());
        deflating = new DeflateBudget(time);
        punctuality = new Punctuality(time);
        closer = new Closer(punctuality);
        packet = new Packet(transport);
    }

    /** Returns the work done. */
    public int poll() {
        if (isClosed) {
            return 0;
        }
        long realNs = environment.clock().nanoTime();
        time.advanceTo(realNs);
        int work = transport.poll(realNs, arrivals);
        for (int i = rooms.size() - 1; i >= 0; i--) {
            try {
                work += rooms.get(i).poll();
            } catch (RuntimeException bug) {
                fail(rooms.get(i), bug);
            }
        }
        if (time.since(sweptNs) >= Timings.NOTICE_INTERVAL_NS) {
            sweptNs = time.nowNs();
            sweep();
        }
        transport.flush();
        return work;
    }

    public int rooms() {
        return rooms.size();
    }

    /** Returns how many rooms have a match that runs. */
    public int matches() {
        return (int) rooms.stream().filter(Room::isRunning).count();
    }

    /** Returns how many players and spectators are in a room. */
    public int peers() {
        return (int) callers.values().stream().filter(it -> it.room != null).count();
    }

    public long closedTicks() {
        return punctuality.closedTicks();
    }

    /** Returns how many of those were closed more than half a tick after they were due. */
    public long lateTicks() {
        return punctuality.lateTicks();
    }

    /** Returns how many requests for a room were refused for a limit. */
    public long refusedRooms() {
        return refusedRooms;
    }

    /** Returns how many packets were malformed, forged or beyond their sender's rate. */
    public long droppedPackets() {
        return droppedPackets + transport.rejectedPackets();
    }

    /** Tells everybody, completes the replays, and closes the transport. */
    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            try (transport) {
                List.copyOf(rooms).forEach(room -> close(room, "stopped with the referee", true));
                transport.flush();
            }
        }
    }

    private void onEnter(int link, Caller caller, EnterRoomDecoder enter) {
        String name = Wire.text(enter::wrapName);
        Hash secret = Hash.read(enter::wrapSecret);
        RoomRole role = enter.role();
        MalformedException.unless(
                !name.isEmpty()
                        && name.length() <= MOST_NAME_CHARACTERS
                        && role != RoomRole.NULL_VAL
                        && role != RoomRole.SBE_UNKNOWN,
                "a room");
        Room room = byName.get(name);
        PeerKey key = transport.key(link);
        if (room != null && !room.hasSecret(secret)) {
            refuse(link, role == RoomRole.HOST ? taken() : "the password is wrong, or the room has none; ask its host");
            return;
        }
        if (role == RoomRole.HOST && (room == null || !room.mayBeHostedBy(key))) {
            room = open(link, name, secret, room);
            if (room == null) {
                return;
            }
        }
        if (caller.room != null && caller.room != room) {
            caller.room.leave(Objects.requireNonNull(caller.remote));
        }
        if (room != null && caller.room == null) {
            caller.remote = room.enter(link, key, role == RoomRole.SPECTATOR);
            caller.room = caller.remote == null ? null : room;
        }
        if (caller.room != null) {
            caller.room.greet(Objects.requireNonNull(caller.remote));
        } else {
            sayOutside(link, caller);
        }
    }

    /** Returns a new room in place of any old one, or null if the host has been refused. */
    private @Nullable Room open(int link, String name, Hash secret, @Nullable Room old) {
        if (old != null && !old.isReplaceable()) {
            // A party that has just gone silent may have gone, so the host is kept waiting until that shows.
            if (old.isRunning() || old.desertedNs() < Timings.NOTICE_INTERVAL_NS) {
                refuse(link, taken());
            }
            return null;
        }
        if (old != null) {
            close(old, "deserted", false);
        }
        long subscriber = transport.subscriber(link);
        String refusal = limitReached(subscriber);
        if (refusal != null) {
            refusedRooms++;
            refuse(link, refusal);
            return null;
        }
        Room room = new Room(
                transport.key(link),
                secret,
                subscriber,
                time,
                new RoomLinks(transport, this::onOutside),
                deflating,
                environment.signer(),
                environment.entropy(),
                (sheet, remotes, door) -> openMatch(name, sheet, remotes, door));
        byName.put(name, room);
        rooms.add(room);
        return room;
    }

    private @Nullable String limitReached(long subscriber) {
        if (rooms.size() >= limits.rooms()) {
            return "the referee is full: it keeps " + PlainText.count(limits.rooms(), "room")
                    + "; try later, or another referee";
        }
        if (rooms.stream().filter(it -> it.subscriber() == subscriber).count() >= limits.roomsPerSubscriber()) {
            return "this address has " + PlainText.count(limits.roomsPerSubscriber(), "room")
                    + " at the referee, which is all that it allows";
        }
        return punctuality.isOverloaded()
                ? "the referee is too busy for another room; try later, or another referee"
                : null;
    }

    private RefereedMatch openMatch(String name, Sheet sheet, Remotes remotes, Door door) {
        Consumer<String> roomLog = line -> log.accept("room " + PlainText.of(name) + ": " + line);
        // Named by the match's id alone: a room's name is a player's text, and the host chooses all that the id covers.
        String file = sheet.matchId().toString().substring(0, 16) + "-"
                + HexFormat.of().toHexDigits(environment.entropy().nextInt()) + ".lcr";
        return new RefereedMatch(
                sheet,
                time,
                remotes,
                door,
                environment.signer(),
                environment.entropy(),
                closer,
                memory.new Account(),
                feed -> replayFolder == null
                        ? null
                        : new SignedReplay(
                                sheet.lineup().setup(),
                                time,
                                feed,
                                environment.signer(),
                                environment.storage(),
                                replayFolder.resolve(file),
                                roomLog),
                roomLog);
    }

    private void onOutside(int link) {
        Caller caller = callers.get(link);
        if (caller != null) {
            caller.room = null;
            caller.remote = null;
        }
    }

    private void sayOutside(int link, Caller caller) {
        if (time.since(caller.answeredNs) >= Timings.HELLO_INTERVAL_NS / 2) {
            caller.answeredNs = time.nowNs();
            packet.add(Message.of(Message.start(new EnteredEncoder())
                            .isInside(Flag.NO)
                            .lacksSheet(Flag.YES)))
                    .send(link);
        }
    }

    private void refuse(int link, String reason) {
        packet.add(Message.of(Message.start(new RefusalEncoder()).reason(reason)))
                .send(link);
    }

    private static String taken() {
        return "the room is taken; choose another name, or join the match in it";
    }

    private void sweep() {
        punctuality.poll();
        for (int i = rooms.size() - 1; i >= 0; i--) {
            if (rooms.get(i).isOver()) {
                close(rooms.get(i), "deserted", false);
            }
        }
        for (var all = callers.entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<Integer, Caller> it = all.next();
            if (it.getValue().room == null && time.since(it.getValue().heardNs) > Timings.STRANGER_QUIET_NS) {
                transport.release(it.getKey());
                all.remove();
            }
        }
    }

    private void close(Room room, String why, boolean saysGoodbye) {
        rooms.remove(room);
        byName.values().remove(room);
        room.close(why, saysGoodbye);
    }

    private void fail(Room room, RuntimeException bug) {
        log.accept("a room was closed through a bug in Lightcone: " + bug + " in "
                + Arrays.stream(bug.getStackTrace()).limit(3).toList());
        close(room, "failed", true);
    }

    private final class Arrivals implements Transport.Receiver {
        @Override
        public void onPacket(int link, DirectBuffer buffer, int offset, int length) {
            Caller caller = callers.computeIfAbsent(link, (int unused) -> new Caller());
            caller.heardNs = time.nowNs();
            received.wrap(buffer, offset, length);
            try {
                MalformedException.unless(length > 0, "an empty packet");
                take(link, caller, received.getByte(0));
            } catch (MalformedException e) {
                droppedPackets++;
            } catch (RuntimeException bug) {
                if (caller.room == null) {
                    throw bug;
                }
                fail(caller.room, bug);
            }
        }

        @Override
        public void onFailure(Outcome.Kind kind, String message) {
            log.accept(message);
        }

        @Override
        public void onWarning(String message) {
            log.accept(message);
        }

        private void take(int link, Caller caller, int templateId) {
            if (templateId == EnterRoomDecoder.TEMPLATE_ID) {
                Wire.within(received, Wire.TAG_LENGTH + Short.BYTES);
                int version = Short.toUnsignedInt(received.getShort(Wire.TAG_LENGTH, ByteOrder.LITTLE_ENDIAN));
                if (version == Wire.VERSION) {
                    onEnter(link, caller, Wire.frame(received, new EnterRoomDecoder()));
                } else {
                    refuse(link, Door.otherVersion("the referee", version) + "; use the same build");
                }
            } else if (caller.room != null) {
                droppedPackets += caller.room.onPacket(Objects.requireNonNull(caller.remote), received) ? 0 : 1;
            } else if (templateId != GoodbyeDecoder.TEMPLATE_ID) {
                sayOutside(link, caller);
            }
        }
    }
}
