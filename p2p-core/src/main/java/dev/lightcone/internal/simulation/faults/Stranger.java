package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Dice;
import java.time.Duration;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A key with no seat, which sends a player copies of the match's own packets: whole, cut short or damaged. */
final class Stranger implements FrameTap.Listener {
    private final Cluster cluster;
    private final Cast cast;
    private final Dice dice;
    private final int address;
    private int victim;
    private int packetsLeft;

    Stranger(Cluster cluster, Cast cast, Dice dice) {
        this.cluster = cluster;
        this.cast = cast;
        this.dice = dice;
        address = cluster.fabric().newAddress();
    }

    void pester(Player player, int packets) {
        victim = player.node.address();
        player.wasPestered = true;
        packetsLeft = packets;
    }

    @Override
    public void onPacket(int from, DirectBuffer packet, int length) {
        // A copy of a joiner's packets would be an honest request for a free seat.
        if (packetsLeft == 0 || !cast.players.get(from).isPresent()) {
            return;
        }
        packetsLeft--;
        UnsafeBuffer junk = new UnsafeBuffer(new byte[Transport.MAX_PACKET_BYTES]);
        junk.putBytes(0, packet, 0, length);
        for (int flips = dice.between(0, 4); flips > 0; flips--) {
            junk.putByte(dice.between(0, length - 1), (byte) dice.bits());
        }
        int junkLength = dice.chance(0.3) ? dice.between(0, junk.capacity()) : length;
        cluster.after(Duration.ZERO, () -> cluster.fabric().send(address, victim, junk, 0, junkLength));
    }
}
