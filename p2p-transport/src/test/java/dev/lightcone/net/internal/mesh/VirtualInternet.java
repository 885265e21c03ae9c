package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.net.internal.port.DatagramPort;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Datagrams in virtual time between machines that may sit behind NAT. */
final class VirtualInternet {
    enum Nat {
        NONE,
        /** One outer port for all destinations, open to the addresses and ports that were sent to. */
        CONE,
        /** Another outer port for each destination. */
        SYMMETRIC
    }

    /** A datagram as an eavesdropper sees it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Datagram(InetSocketAddress from, InetSocketAddress to, byte[] bytes) {}

    private record InFlight(long dueNs, long serial, Datagram datagram) {}

    private final PriorityQueue<InFlight> inFlight =
            new PriorityQueue<>(Comparator.comparingLong(InFlight::dueNs).thenComparingLong(InFlight::serial));
    private final Map<InetAddress, Machine> machines = new HashMap<>();
    private final Set<List<Machine>> blocked = new HashSet<>();
    private final SplittableRandom random;
    private long nowNs;
    private long serial;

    long delayNs = MILLISECONDS.toNanos(25);
    long jitterNs;
    double loss;
    Consumer<Datagram> tap = datagram -> {};

    VirtualInternet(long seed) {
        random = new SplittableRandom(seed);
    }

    long nowNs() {
        return nowNs;
    }

    Machine machine(Nat nat) {
        Machine machine = new Machine(nat, machines.size() + 1);
        machines.put(machine.ip, machine);
        return machine;
    }

    void block(Machine from, Machine to) {
        blocked.add(List.of(from, to));
    }

    void unblockAll() {
        blocked.clear();
    }

    /** Delivers a datagram with any source, as an attacker on the path could. */
    void inject(Datagram datagram) {
        inFlight.add(new InFlight(nowNs, serial++, datagram));
    }

    void advance(long stepNs) {
        nowNs += stepNs;
        while (!inFlight.isEmpty() && inFlight.element().dueNs() <= nowNs) {
            Datagram datagram = inFlight.remove().datagram();
            Machine machine = machines.get(datagram.to().getAddress());
            if (machine != null && machine.isOn && machine.admits(datagram)) {
                machine.inbox.add(datagram);
            }
        }
    }

    /** One machine with one port, which processes may use one after another. */
    final class Machine implements DatagramPort {
        private static final int PORT = 7777;
        private static final int IP_HEADER_BYTES = 28;

        private final Deque<Datagram> inbox = new ArrayDeque<>();
        private final Map<Object, Integer> outerPorts = new HashMap<>();
        private final Set<List<Object>> pinholes = new HashSet<>();
        private final Nat nat;
        private final InetAddress ip;
        private int nextOuterPort = 30_000;
        private long uplinkFreeNs;

        final Set<InetSocketAddress> streams = new HashSet<>();
        final Set<InetSocketAddress> authentic = new HashSet<>();
        boolean isOn = true;
        long uplinkBytesPerSecond = Long.MAX_VALUE;
        long sentBytes;

        private Machine(Nat nat, int number) {
            this.nat = nat;
            try {
                this.ip = InetAddress.getByAddress(new byte[] {(byte) 198, 18, (byte) (number >> 8), (byte) number});
            } catch (UnknownHostException e) {
                throw new AssertionError(e);
            }
        }

        InetSocketAddress address() {
            return new InetSocketAddress(ip, PORT);
        }

        Destination destination() {
            return new Destination(ip.getHostAddress() + ":" + PORT, List.of(address()));
        }

        void rebootRouter() {
            outerPorts.clear();
            pinholes.clear();
        }

        @Override
        public int poll(long nowNs, Handler handler) {
            int count = inbox.size();
            for (int i = 0; i < count; i++) {
                Datagram datagram = inbox.remove();
                handler.onDatagram(datagram.from(), new UnsafeBuffer(datagram.bytes()), 0, datagram.bytes().length);
            }
            return count;
        }

        @Override
        public void sendPlain(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
            Objects.checkFromIndexSize(0, length, MAX_DATAGRAM_BYTES);
            byte[] bytes = new byte[length];
            buffer.getBytes(offset, bytes);
            int port = nat == Nat.NONE
                    ? PORT
                    : outerPorts.computeIfAbsent(nat == Nat.CONE ? nat : to, any -> nextOuterPort++);
            pinholes.add(List.of(port, to));
            sentBytes += IP_HEADER_BYTES + length;
            uplinkFreeNs =
                    Math.max(uplinkFreeNs, nowNs) + SECONDS.toNanos(IP_HEADER_BYTES + length) / uplinkBytesPerSecond;
            Datagram datagram = new Datagram(new InetSocketAddress(ip, port), to, bytes);
            tap.accept(datagram);
            Machine target = machines.get(to.getAddress());
            if (isOn && target != null && !blocked.contains(List.of(this, target)) && random.nextDouble() >= loss) {
                inFlight.add(new InFlight(uplinkFreeNs + delayNs + random.nextLong(jitterNs + 1), serial++, datagram));
            }
        }

        @Override
        public void onAuthentic(InetSocketAddress from) {
            authentic.add(from);
        }

        @Override
        public void keepStreams(InetSocketAddress address) {
            streams.add(address);
        }

        @Override
        public long rejectedDatagrams() {
            return 0;
        }

        @Override
        public void close() {
            isOn = false;
        }

        private boolean admits(Datagram datagram) {
            int port = datagram.to().getPort();
            return nat == Nat.NONE ? port == PORT : pinholes.contains(List.of(port, datagram.from()));
        }
    }
}
