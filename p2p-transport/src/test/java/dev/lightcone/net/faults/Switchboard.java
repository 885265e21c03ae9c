package dev.lightcone.net.faults;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.net.DatagramNetwork;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A network of ids in virtual time. Its faults belong to machines, so they outlast a restart at another id. */
final class Switchboard {
    /** One direction between two machines. Spells add to the figures, and take their share away again. */
    static final class Wire {
        int delayMs;
        int jitterMs;
        int lossPercent;
        int duplicatePercent;
        int reorderPercent;
        int cuts;
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Datagram(long dueNs, long serial, String from, byte[] bytes) {}

    private final Map<String, Plug> plugs = new HashMap<>();
    private final Wire[][] wires;
    private final Dice dice;
    private long serial;
    long nowNs;

    Switchboard(int machines, Dice dice) {
        this.dice = dice;
        wires = new Wire[machines][machines];
        for (Wire[] row : wires) {
            Arrays.setAll(row, to -> new Wire());
        }
    }

    Wire wire(int from, int to) {
        return wires[from][to];
    }

    Plug plugIn(int machine, String id) {
        Plug plug = new Plug(machine, id);
        plugs.put(id, plug);
        return plug;
    }

    long datagrams() {
        return serial;
    }

    /** One process's end of the network. */
    final class Plug implements DatagramNetwork {
        private final PriorityQueue<Datagram> inbox =
                new PriorityQueue<>(Comparator.comparingLong(Datagram::dueNs).thenComparingLong(Datagram::serial));
        private final Set<String> addressed = new HashSet<>();
        private final int machine;
        final String id;

        private Plug(int machine, String id) {
            this.machine = machine;
            this.id = id;
        }

        void unplug() {
            plugs.remove(id);
        }

        boolean knows(Plug other) {
            return addressed.contains(other.id);
        }

        @Override
        public int maxDatagramBytes() {
            return 1152;
        }

        @Override
        public void send(String to, ByteBuffer datagram) {
            addressed.add(to);
            Plug target = plugs.get(to);
            if (target == null) {
                return;
            }
            Wire wire = wires[machine][target.machine];
            if (wire.cuts > 0 || percent(wire.lossPercent)) {
                return;
            }
            byte[] bytes = new byte[datagram.remaining()];
            datagram.get(bytes);
            for (int copies = percent(wire.duplicatePercent) ? 2 : 1; copies > 0; copies--) {
                int delayMs = wire.delayMs
                        + dice.between(0, wire.jitterMs)
                        + (percent(wire.reorderPercent) ? dice.between(0, 80) : 0);
                target.inbox.add(new Datagram(nowNs + MILLISECONDS.toNanos(delayMs), serial++, id, bytes));
            }
        }

        @Override
        public @Nullable String receive(ByteBuffer into) {
            if (inbox.isEmpty() || inbox.element().dueNs() > nowNs) {
                return null;
            }
            Datagram next = inbox.remove();
            into.put(next.bytes());
            return next.from();
        }

        private boolean percent(int chance) {
            return dice.chance(chance / 100.0);
        }
    }
}
