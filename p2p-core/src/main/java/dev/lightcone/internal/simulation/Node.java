package dev.lightcone.internal.simulation;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.SavedMatch;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.room.RoomTransport;
import dev.lightcone.internal.time.SleepCountingClock;
import dev.lightcone.testing.SimulatedPeer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A machine of a {@link Cluster}, which runs one {@link Program} in a game loop.
 *
 * @param <G> the game
 */
public final class Node<G extends Game> implements SimulatedPeer<G> {
    static final long NEVER = Long.MAX_VALUE;

    private static final Duration SHORTEST_POLL = Duration.ofNanos(100_000);
    private static final long CLOCK_ORIGINS_NS = 1L << 56;

    /** A room of the referee at an address. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Room(int referee, String name, byte[] secret) {}

    private final Cluster cluster;
    private final Program<G> program;
    private final Dice dice;
    private final int address;
    private final MachineClocks clocks;
    private final List<MatchEvent> events = new ArrayList<>();
    private final MatchListener recorder = new Recorder();
    private MatchListener listener = MatchListener.NONE;
    private Bot<G> bot = match -> {};
    private @Nullable Match<G> match;
    private @Nullable Room room;
    private boolean isSpectator;
    private long pollIntervalNs = 5_000_000;
    private long nextPollNs = NEVER;
    private long asleepSinceNs = NEVER;
    private boolean keepsTimeOfDay;

    Node(Cluster cluster, Program<G> program, Dice dice) {
        this.cluster = cluster;
        this.program = program;
        this.dice = dice;
        address = cluster.fabric().newAddress();
        clocks = new MachineClocks(cluster::nowNs);
    }

    public Node<G> host() {
        return start(program, Fabric.NO_ADDRESS);
    }

    public Node<G> host(Room hosted) {
        room = hosted;
        return host();
    }

    /** Joins through a peer, or else in that peer's room. */
    public Node<G> join(Node<?> contact) {
        room = contact.room;
        return start(program, contact.address);
    }

    public Node<G> join(Room joined) {
        room = joined;
        return start(program, joined.referee);
    }

    /** Runs a spectator's program, which knocks at that peer itself. */
    public Node<G> watch(Node<?> contact) {
        isSpectator = true;
        room = null;
        return start(program, contact.address);
    }

    public Node<G> watch(Room watched) {
        isSpectator = true;
        return join(watched);
    }

    public @Nullable Room room() {
        return room;
    }

    /** Returns this node's place on the {@link Fabric}, which needn't be its seat. */
    public int address() {
        return address;
    }

    @Override
    public Match<G> match() {
        if (match == null) {
            throw new IllegalStateException(this + " hasn't started");
        }
        return match;
    }

    @Override
    public List<MatchEvent> events() {
        return Collections.unmodifiableList(events);
    }

    @Override
    public Node<G> setBot(Bot<G> bot) {
        this.bot = bot;
        return this;
    }

    @Override
    public Node<G> setListener(MatchListener listener) {
        this.listener = listener;
        return this;
    }

    @Override
    public Node<G> setPollInterval(Duration interval) {
        Check.range("the poll interval", interval, SHORTEST_POLL, Duration.ofMinutes(1));
        pollIntervalNs = interval.toNanos();
        pollIn(dice.below(pollIntervalNs));
        return this;
    }

    @Override
    public Node<G> setClockDrift(int partsPerMillion) {
        clocks.setDrift(Check.range("the clock's drift", partsPerMillion, -100_000, 100_000));
        return this;
    }

    @Override
    public void freeze(Duration duration) {
        Check.range("a freeze", duration, Duration.ZERO, Cluster.LONGEST_RUN);
        pollIn(duration.toNanos());
    }

    @Override
    public void sleep(Duration duration) {
        sleep(duration, true);
    }

    /** A virtual machine that is paused may lose its time of day too, and then has no sign at all of the gap. */
    public void sleep(Duration duration, boolean keepsTimeOfDay) {
        freeze(Check.range("a sleep", duration, Duration.ZERO, Cluster.LONGEST_RUN));
        asleepSinceNs = Math.min(asleepSinceNs, cluster.nowNs());
        this.keepsTimeOfDay = keepsTimeOfDay;
    }

    /** Does what a time server or the player may do to a machine that is wide awake. */
    public void setTimeOfDayForward(Duration duration) {
        clocks.setTimeOfDayForward(duration.toNanos());
    }

    /** Returns whether the next poll is further off than the game loop would make it. */
    public boolean isFrozen() {
        return nextPollNs != NEVER && nextPollNs - cluster.nowNs() > pollIntervalNs;
    }

    @Override
    public void crash() {
        cluster.fabric().unplug(address);
        nextPollNs = NEVER;
    }

    @Override
    public void restart(SimulatedPeer<?> contact) {
        if (contact == this) {
            throw new IllegalArgumentException("a peer can't restart through itself");
        }
        if (isSpectator) {
            watch(cluster.node(contact));
        } else {
            join(cluster.node(contact));
        }
    }

    @Override
    public void resume(SavedMatch saved) {
        crash();
        start(((PeerProgram<G>) program).resuming(saved), Fabric.NO_ADDRESS);
    }

    @Override
    public boolean rematch() {
        Optional<Match<G>> next = match().rematch();
        next.ifPresent(it -> {
            match = it;
            nextPollNs = cluster.nowNs() + dice.below(pollIntervalNs);
        });
        return next.isPresent();
    }

    @Override
    public boolean isRunning() {
        return nextPollNs != NEVER && match().isOpen();
    }

    @Override
    public long packetsSentTo(SimulatedPeer<?> other) {
        return cluster.route(this, other).packets();
    }

    @Override
    public long bytesSentTo(SimulatedPeer<?> other) {
        return cluster.route(this, other).bytes();
    }

    @Override
    public String toString() {
        return "peer " + address;
    }

    boolean belongsTo(Cluster owner) {
        return cluster == owner;
    }

    long nextPollNs() {
        return nextPollNs;
    }

    void poll() {
        if (asleepSinceNs != NEVER) {
            clocks.omit(cluster.nowNs() - asleepSinceNs, keepsTimeOfDay);
            cluster.fabric().loseWaiting(address);
            asleepSinceNs = NEVER;
        }
        nextPollNs += pollIntervalNs;
        Match<G> polled = match();
        if (polled.isPlaying()) {
            bot.play(polled);
        }
        polled.poll(recorder);
        if (polled == match && !polled.isOpen()) {
            nextPollNs = NEVER;
        }
    }

    void close() {
        if (match != null) {
            match.close();
        }
        nextPollNs = NEVER;
    }

    private Node<G> start(Program<G> started, int contact) {
        Fabric fabric = cluster.fabric();
        asleepSinceNs = NEVER;
        clocks.set(dice.below(CLOCK_ORIGINS_NS) - CLOCK_ORIGINS_NS / 2);
        Dice entropy = dice.fork();
        Environment environment = new Environment(
                open(contact),
                fabric.signer(address),
                new SleepCountingClock(clocks::nanoTime, clocks::currentTimeMillis),
                entropy::bits,
                cluster.storage(),
                false);
        match = started.start(environment, contact == Fabric.NO_ADDRESS);
        nextPollNs = cluster.nowNs() + dice.below(pollIntervalNs);
        return this;
    }

    private Transport open(int contact) {
        if (room == null) {
            return cluster.fabric().open(address, contact);
        }
        RoomTransport.Role role = contact == Fabric.NO_ADDRESS
                ? RoomTransport.Role.HOST
                : isSpectator ? RoomTransport.Role.SPECTATOR : RoomTransport.Role.GUEST;
        return RoomTransport.over(cluster.fabric().open(address, room.referee), room.name, room.secret, role);
    }

    private void pollIn(long delayNs) {
        if (nextPollNs != NEVER) {
            nextPollNs = cluster.nowNs() + delayNs;
        }
    }

    private final class Recorder implements MatchListener {
        @Override
        public void onEvent(MatchEvent event) {
            events.add(event);
            listener.onEvent(event);
        }

        @Override
        public void onEffect(long tick, Object effect) {
            listener.onEffect(tick, effect);
        }

        @Override
        public void onPredictedEffect(long tick, Object effect) {
            listener.onPredictedEffect(tick, effect);
        }

        @Override
        public void onCancelledEffect(long tick, Object effect) {
            listener.onCancelledEffect(tick, effect);
        }
    }
}
