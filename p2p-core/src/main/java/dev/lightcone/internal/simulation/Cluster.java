package dev.lightcone.internal.simulation;

import dev.lightcone.Game;
import dev.lightcone.Listing;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Storage;
import dev.lightcone.testing.LinkConditions;
import dev.lightcone.testing.SimulatedPeer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Machines on a {@link Fabric}, and the virtual time that jumps from each one's poll to the next. */
public final class Cluster implements AutoCloseable {
    static final Duration LONGEST_RUN = Duration.ofDays(365);

    private record Task(long dueNs, long serial, Runnable action) {}

    private final Dice dice;
    private final Fabric fabric;
    private final Storage storage;
    private final List<Node<?>> nodes = new ArrayList<>();
    private final List<RefereeNode> referees = new ArrayList<>();
    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::dueNs).thenComparingLong(Task::serial));
    private long nowNs;
    private long serial;

    /** Creates a cluster whose peers write real files. */
    public Cluster(long seed) {
        this(seed, Cluster::createFile);
    }

    public Cluster(long seed, Storage storage) {
        this.storage = storage;
        dice = new Dice(seed);
        fabric = new Fabric(this::nowNs, dice.fork());
    }

    /** Adds a machine, which has yet to {@link Node#host} or {@link Node#join}. */
    public <G extends Game> Node<G> add(Program<G> program) {
        Node<G> node = new Node<>(this, program, dice.fork());
        nodes.add(node);
        return node;
    }

    /** Adds a referee's machine, which has yet to {@link RefereeNode#start}. */
    public RefereeNode addReferee() {
        RefereeNode referee = new RefereeNode(this, dice.fork());
        referees.add(referee);
        return referee;
    }

    public Node<?> node(SimulatedPeer<?> peer) {
        if (peer instanceof Node<?> node && node.belongsTo(this)) {
            return node;
        }
        throw new IllegalArgumentException(peer + " is on another network");
    }

    public Node<?> contact(String invitation) {
        return Directory.contact(invitation, nodes, fabric);
    }

    public List<Listing> discover() {
        return Directory.discover(nodes, fabric);
    }

    public Fabric fabric() {
        return fabric;
    }

    public long nowNs() {
        return nowNs;
    }

    public Route route(SimulatedPeer<?> from, SimulatedPeer<?> to) {
        return fabric.route(node(from).address(), node(to).address());
    }

    public void setConditions(LinkConditions conditions) {
        fabric.setConditions(conditions);
    }

    public void setConditions(SimulatedPeer<?> from, SimulatedPeer<?> to, LinkConditions conditions) {
        route(from, to).setConditions(conditions);
    }

    public void cut(SimulatedPeer<?> from, SimulatedPeer<?> to) {
        route(from, to).cut();
    }

    /** Cuts the routes between the side and all other machines, and returns them. */
    public List<Route> partition(List<? extends SimulatedPeer<?>> side) {
        List<Route> border = new ArrayList<>();
        for (SimulatedPeer<?> inside : side) {
            for (Node<?> outside : nodes) {
                if (!side.contains(outside)) {
                    border.add(route(inside, outside));
                    border.add(route(outside, inside));
                }
            }
            for (RefereeNode referee : referees) {
                border.add(referee.from(inside));
                border.add(referee.to(inside));
            }
        }
        border.forEach(Route::cut);
        return border;
    }

    public void heal() {
        fabric.heal();
    }

    /** Runs an action between two polls, after this long. */
    public void after(Duration delay, Runnable action) {
        tasks.add(new Task(nowNs + delay.toNanos(), serial++, action));
    }

    public void run(Duration duration) {
        runUntil(() -> false, duration);
    }

    public boolean runToEnd(Duration limit) {
        return runUntil(this::isAtRest, limit);
    }

    public boolean runUntil(BooleanSupplier condition, Duration limit) {
        Check.range("the time to run", limit, Duration.ZERO, LONGEST_RUN);
        long endNs = nowNs + limit.toNanos();
        while (!condition.getAsBoolean()) {
            Node<?> node = nextToPoll();
            long pollNs = node == null ? Node.NEVER : node.nextPollNs();
            long taskNs = tasks.isEmpty() ? Node.NEVER : tasks.element().dueNs();
            if (Math.min(pollNs, taskNs) > endNs) {
                nowNs = endNs;
                return condition.getAsBoolean();
            }
            nowNs = Math.min(pollNs, taskNs);
            if (node != null && pollNs < taskNs) {
                node.poll();
            } else {
                tasks.remove().action().run();
            }
        }
        return true;
    }

    @Override
    public void close() {
        nodes.forEach(Node::close);
        referees.forEach(RefereeNode::close);
    }

    Storage storage() {
        return storage;
    }

    private boolean isAtRest() {
        for (int i = 0; i < nodes.size(); i++) {
            if (nodes.get(i).isRunning()) {
                return false;
            }
        }
        return true;
    }

    private @Nullable Node<?> nextToPoll() {
        Node<?> next = null;
        for (int i = 0; i < nodes.size(); i++) {
            Node<?> node = nodes.get(i);
            if (next == null || node.nextPollNs() < next.nextPollNs()) {
                next = node;
            }
        }
        return next;
    }

    private static OutputStream createFile(Path file) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder != null) {
            Files.createDirectories(folder);
        }
        return new BufferedOutputStream(Files.newOutputStream(file));
    }
}
