package dev.lightcone.net.internal.port;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.random.RandomGenerator;

/** Delays, reorders and loses datagrams below Aeron, where a real network would. */
final class ImpairedLine implements Line {
    private static final int MAX_HELD = 16 * 1024;

    private record Held(long dueNs, long serial, ByteBuffer datagram, InetSocketAddress to) {}

    private final PriorityQueue<Held> held =
            new PriorityQueue<>(Comparator.comparingLong(Held::dueNs).thenComparingLong(Held::serial));
    private final Line line;
    private final Impairment impairment;
    private final RandomGenerator random;
    private long nowNs;
    private long serial;

    ImpairedLine(Line line, Impairment impairment, RandomGenerator random) {
        this.line = line;
        this.impairment = impairment;
        this.random = random;
    }

    @Override
    public void send(ByteBuffer datagram, InetSocketAddress to) {
        if (random.nextDouble() < impairment.loss() || held.size() == MAX_HELD) {
            return;
        }
        long delayNs = impairment.latency().toNanos()
                + random.nextLong(impairment.jitter().toNanos() + 1);
        if (delayNs == 0) {
            line.send(datagram, to);
            return;
        }
        ByteBuffer copy =
                ByteBuffer.allocate(datagram.remaining()).put(datagram).flip();
        held.add(new Held(nowNs + delayNs, serial++, copy, to));
    }

    @Override
    public void poll(long nowNs) {
        this.nowNs = nowNs;
        while (!held.isEmpty() && held.element().dueNs() <= nowNs) {
            Held next = held.remove();
            line.send(next.datagram(), next.to());
        }
    }

    @Override
    public void drain() {
        poll(Long.MAX_VALUE);
    }
}
