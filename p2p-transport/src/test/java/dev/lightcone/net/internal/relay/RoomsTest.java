package dev.lightcone.net.internal.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lightcone.internal.codecs.transport.Admission;
import dev.lightcone.internal.codecs.transport.Role;
import dev.lightcone.net.internal.node.Strangers;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class RoomsTest {
    private final Rooms rooms = new Rooms();
    private int peers;

    @Test
    void aRoomHoldsItsLimit() {
        fill(Rooms.MAX_PEERS_PER_ROOM, 1, Rooms.MAX_PEERS);

        assertThat(enter(0, -1)).isEqualTo(Admission.ROOM_FULL);
        assertThat(enter(1, -1)).isEqualTo(Admission.ADMITTED);
    }

    @Test
    void aRelayHoldsItsLimitOfRooms() {
        fill(Rooms.MAX_ROOMS, Rooms.MAX_ROOMS, Rooms.MAX_PEERS);

        assertThat(enter(-1, -1)).isEqualTo(Admission.RELAY_FULL);
        assertThat(enter(0, -1)).isEqualTo(Admission.ADMITTED);
    }

    @Test
    void aRelayHoldsItsLimitOfPeers() {
        fill(Rooms.MAX_PEERS, 100, Rooms.MAX_PEERS);

        assertThat(enter(0, -1)).isEqualTo(Admission.RELAY_FULL);
    }

    @Test
    void oneAddressCannotFillTheRelay() {
        fill(Rooms.MAX_PEERS_PER_ADDRESS, 10, 1);

        assertThat(enter(0, 0)).isEqualTo(Admission.RELAY_FULL);
        assertThat(enter(0, 1)).isEqualTo(Admission.ADMITTED);
    }

    @Test
    void oneAddressCannotTakeAllRooms() {
        fill(Rooms.MAX_ROOMS_PER_ADDRESS, Rooms.MAX_ROOMS, 1);

        assertThat(enter(-1, 0)).isEqualTo(Admission.RELAY_FULL);
        assertThat(enter(-1, 1)).isEqualTo(Admission.ADMITTED);
    }

    @Test
    void spectatorsHaveLimitsOfTheirOwnAndKeepNoPlayerOut() {
        for (int i = 0; i < Rooms.MAX_SPECTATORS_PER_ROOM; i++) {
            assertThat(enter(0, i % 2, Role.WATCHING)).isEqualTo(Admission.ADMITTED);
        }

        assertThat(enter(0, 2, Role.WATCHING)).isEqualTo(Admission.ROOM_FULL);
        assertThat(enter(1, 0, Role.WATCHING)).isEqualTo(Admission.RELAY_FULL);
        fill(Rooms.MAX_PEERS_PER_ROOM, 1, 1);
    }

    private void fill(int count, int roomCount, int addressCount) {
        for (int i = 0; i < count; i++) {
            assertThat(enter(i % roomCount, i % addressCount)).isEqualTo(Admission.ADMITTED);
        }
    }

    private Admission enter(int room, long address) {
        return enter(room, address, Role.LOOKING);
    }

    private Admission enter(int room, long address, Role role) {
        return rooms.enter(
                Strangers.heardNow(peers++),
                address,
                ByteBuffer.allocate(32).putInt(room).array(),
                role,
                0);
    }
}
