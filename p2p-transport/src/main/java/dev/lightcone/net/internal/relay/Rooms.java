package dev.lightcone.net.internal.relay;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.codecs.transport.Admission;
import dev.lightcone.internal.codecs.transport.Role;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.node.Remote;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Who is in which room. A room exists while somebody is in it. Spectators are counted apart, so they keep no player out. */
public final class Rooms {
    public static final int MAX_ROOMS = 256;
    public static final int MAX_PEERS = 1024;
    public static final int MAX_PEERS_PER_ROOM = Transport.MAX_LINKS;
    static final int MAX_SPECTATORS_PER_ROOM = 256;
    static final int MAX_PEERS_PER_ADDRESS = 128;
    static final int MAX_ROOMS_PER_ADDRESS = 16;

    /** Peers enter again three times a second, so one that has been silent for this long is no use as a contact. */
    private static final long AWAKE_SILENCE_NS = SECONDS.toNanos(1);

    private static final long GONE_SILENCE_NS = SECONDS.toNanos(10);

    private static final class Occupant {
        final Remote remote;
        final ByteBuffer roomHash;
        final List<Occupant> room;
        final long subscriber;
        Role role = Role.LOOKING;

        Occupant(Remote remote, ByteBuffer roomHash, List<Occupant> room, long subscriber) {
            this.remote = remote;
            this.roomHash = roomHash;
            this.room = room;
            this.subscriber = subscriber;
        }

        boolean isSpectator() {
            return role == Role.WATCHING;
        }
    }

    private final Map<ByteBuffer, List<Occupant>> byHash = new HashMap<>();
    private final Long2ObjectHashMap<Occupant> byName = new Long2ObjectHashMap<>();
    private final List<Occupant> all = new ArrayList<>();

    /** Puts a peer in a room, or keeps it there, and takes it out of any other. */
    Admission enter(Remote remote, long subscriber, byte[] hash, Role role, long nowNs) {
        ByteBuffer roomHash = ByteBuffer.wrap(hash);
        Occupant occupant = byName.get(remote.name());
        boolean isSpectator = role == Role.WATCHING;
        if (occupant != null && (!occupant.roomHash.equals(roomHash) || occupant.isSpectator() != isSpectator)) {
            remove(occupant);
            occupant = null;
        }
        List<Occupant> room = byHash.getOrDefault(roomHash, List.of());
        if (role == Role.OPENING && contact(room, remote, nowNs) != null) {
            return Admission.ROOM_TAKEN;
        }
        if (occupant == null) {
            if (alike(room, isSpectator).count() >= (isSpectator ? MAX_SPECTATORS_PER_ROOM : MAX_PEERS_PER_ROOM)) {
                return Admission.ROOM_FULL;
            }
            if (!hasPlaceFor(subscriber, isSpectator) || (room.isEmpty() && !hasRoomFor(subscriber))) {
                return Admission.RELAY_FULL;
            }
            occupant = new Occupant(
                    remote, roomHash, byHash.computeIfAbsent(roomHash, unused -> new ArrayList<>()), subscriber);
            add(occupant);
        }
        occupant.role = role == Role.OPENING ? Role.HOSTING : role;
        return Admission.ADMITTED;
    }

    /** Returns whom a guest should ask for a seat: the host, or after it the oldest peer of the match. */
    @Nullable
    Remote contactFor(Remote guest, long nowNs) {
        Occupant occupant = byName.get(guest.name());
        return occupant == null ? null : contact(occupant.room, guest, nowNs);
    }

    boolean areTogether(Remote one, Remote other) {
        Occupant first = byName.get(one.name());
        Occupant second = byName.get(other.name());
        return first != null && second != null && first.roomHash.equals(second.roomHash);
    }

    void removeSilent(long nowNs) {
        for (int i = all.size() - 1; i >= 0; i--) {
            if (all.get(i).remote.silenceNs(nowNs) > GONE_SILENCE_NS) {
                remove(all.get(i));
            }
        }
    }

    public int count() {
        return byHash.size();
    }

    public int peers() {
        return all.size();
    }

    private static Stream<Occupant> alike(List<Occupant> occupants, boolean isSpectator) {
        return occupants.stream().filter(occupant -> occupant.isSpectator() == isSpectator);
    }

    private boolean hasPlaceFor(long subscriber, boolean isSpectator) {
        return alike(all, isSpectator).count() < MAX_PEERS
                && alike(all, isSpectator)
                                .filter(other -> other.subscriber == subscriber)
                                .count()
                        < MAX_PEERS_PER_ADDRESS;
    }

    /** A room counts against the address of whoever has been in it longest. */
    private boolean hasRoomFor(long subscriber) {
        return byHash.size() < MAX_ROOMS
                && byHash.values().stream()
                                .filter(room -> room.get(0).subscriber == subscriber)
                                .count()
                        < MAX_ROOMS_PER_ADDRESS;
    }

    private static @Nullable Remote contact(List<Occupant> room, Remote asker, long nowNs) {
        Remote seated = null;
        for (Occupant occupant : room) {
            if (occupant.remote.equals(asker) || occupant.remote.silenceNs(nowNs) > AWAKE_SILENCE_NS) {
                continue;
            }
            if (occupant.role == Role.HOSTING) {
                return occupant.remote;
            }
            if (occupant.role == Role.SEATED && seated == null) {
                seated = occupant.remote;
            }
        }
        return seated;
    }

    private void add(Occupant occupant) {
        occupant.room.add(occupant);
        all.add(occupant);
        byName.put(occupant.remote.name(), occupant);
        occupant.remote.setMember(true);
    }

    private void remove(Occupant occupant) {
        occupant.room.remove(occupant);
        if (occupant.room.isEmpty()) {
            byHash.remove(occupant.roomHash);
        }
        all.remove(occupant);
        byName.remove(occupant.remote.name());
        occupant.remote.setMember(false);
    }
}
