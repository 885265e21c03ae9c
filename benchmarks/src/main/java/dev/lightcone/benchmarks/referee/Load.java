package dev.lightcone.benchmarks.referee;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.Outcome;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;

/**
 * The players' process. It plays two-seat matches at a referee on loopback, and obeys lines on its standard input: it
 * stops when that ends, as it does when the referee's process dies.
 */
public final class Load {
    static final int FRAMES_PER_SECOND = 60;

    /** Begins a measurement. */
    static final String MEASURE = "measure";

    /** Begins one during which further hosts ask for rooms. */
    static final String CROWD = "crowd";

    /** Ends a measurement, and is answered with a {@link Played}. */
    static final String REPORT = "report";

    private static final long FRAME_NS = SECONDS.toNanos(1) / FRAMES_PER_SECOND;

    /** The peers take turns in this many groups, so that their packets spread over the frame as real players' do. */
    private static final int GROUPS = 16;

    /** 40 peers a second at first, and then 20 hosts: all and half of the handshakes that a referee answers. */
    private static final long ARRIVAL_INTERVAL_NS = MILLISECONDS.toNanos(50);

    private final List<Client> players = new ArrayList<>();
    private final List<Client> crowd = new ArrayList<>();
    private final RandomGenerator entropy = new SplittableRandom();
    private final int port;
    private final int matches;
    private int nextRoom;
    private long nextArrivalNs = System.nanoTime();
    private boolean isFilling = true;
    private boolean isCrowding;
    private long sinceNs;
    private long frames;
    private long ticksBefore;
    private int refused;

    private Load(int port, int matches) {
        this.port = port;
        this.matches = matches;
    }

    /** Takes the referee's port and the number of matches. */
    public static void main(String[] args) {
        Queue<String> orders = new ConcurrentLinkedQueue<>();
        Thread reader = new Thread(() -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(orders::add));
        reader.setDaemon(true);
        reader.start();
        Load load = new Load(Integer.parseInt(args[0]), Integer.parseInt(args[1]));
        long dueNs = System.nanoTime();
        for (int group = 0; reader.isAlive(); group = (group + 1) % GROUPS) {
            load.play(group);
            for (String order = orders.poll(); order != null; order = orders.poll()) {
                load.obey(order);
            }
            dueNs = Math.max(dueNs + FRAME_NS / GROUPS, System.nanoTime() - FRAME_NS);
            LockSupport.parkNanos(dueNs - System.nanoTime());
        }
        load.players.forEach(Client::close);
    }

    private void play(int group) {
        for (int i = group; i < players.size(); i += GROUPS) {
            players.get(i).playFrame();
            frames++;
        }
        if (group == 0) {
            crowd.forEach(Client::playFrame);
            refused += (int) crowd.stream().filter(Load::isRefused).count();
            crowd.removeIf(client -> !client.match().isOpen());
            arrive();
        }
    }

    private void arrive() {
        if (System.nanoTime() < nextArrivalNs) {
            return;
        }
        nextArrivalNs = Math.max(nextArrivalNs + ARRIVAL_INTERVAL_NS, System.nanoTime());
        if (nextRoom < matches) {
            players.add(Client.open(port, nextRoom, true, entropy));
            players.add(Client.open(port, nextRoom++, false, entropy));
        } else if (isCrowding) {
            crowd.add(Client.open(port, nextRoom++, true, entropy));
        } else if (isFilling) {
            retryOnePair();
        }
    }

    /** While the two JVMs warm up, the referee may be late, and so refuse rooms. Their hosts come back, a few a second. */
    private void retryOnePair() {
        nextArrivalNs += 4 * ARRIVAL_INTERVAL_NS;
        for (int i = 0; i < players.size(); i += 2) {
            if (!players.get(i).match().isOpen()) {
                players.get(i + 1).close();
                players.set(i, Client.open(port, nextRoom, true, entropy));
                players.set(i + 1, Client.open(port, nextRoom++, false, entropy));
                return;
            }
        }
    }

    private void obey(String order) {
        if (order.equals(REPORT)) {
            double due = (double) players.size() * (System.nanoTime() - sinceNs) / FRAME_NS;
            int playing = (int) players.stream()
                    .filter(client -> client.match().isPlaying())
                    .count();
            System.out.println(new Played(playing, frames / due, (ticks() - ticksBefore) / due, refused).toLine());
        }
        if (order.equals(MEASURE)) {
            isFilling = false;
            dropThoseLeftOut();
        }
        isCrowding = order.equals(CROWD);
        sinceNs = System.nanoTime();
        frames = 0;
        ticksBefore = ticks();
        refused = 0;
    }

    /** A referee that is late refuses rooms even below its limit. Their players are no part of the load. */
    private void dropThoseLeftOut() {
        players.stream().filter(client -> !client.match().isPlaying()).forEach(Client::close);
        players.removeIf(client -> !client.match().isOpen());
    }

    private long ticks() {
        return players.stream().mapToLong(client -> client.match().tick()).sum();
    }

    private static boolean isRefused(Client client) {
        return client.match()
                .outcome()
                .filter(outcome -> outcome.kind() == Outcome.Kind.REFUSED)
                .isPresent();
    }
}
