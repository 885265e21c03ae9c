package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.referee.RefereeServer;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.RefereeNode;
import dev.lightcone.internal.time.Time;
import java.time.Duration;

/** The referee of a trial, its one room, and the faults that strike it. */
final class RefereeMachine implements Machine {
    private static final RefereeServer.Limits LIMITS = new RefereeServer.Limits(200, 200, 512L << 20);

    /** For so long after a freeze, the players' clocks are finding the referee's again. */
    private static final Duration AFTERMATH = Duration.ofSeconds(2);

    final Node.Room room;

    private final Cluster cluster;
    private final RefereeNode node;
    private final RefereeServer server;
    private final Trace trace;
    private int linesRead;
    private long steadyFromNs;
    private long diedNs = Long.MAX_VALUE;
    private boolean hasCrashed;

    RefereeMachine(Cluster cluster, Trace trace) {
        this.cluster = cluster;
        this.trace = trace;
        node = cluster.addReferee()
                .configure(LIMITS, Disk.REFEREE_FOLDER, environment -> environment)
                .start();
        server = node.server();
        room = node.newRoom();
    }

    @Override
    public int address() {
        return node.address();
    }

    /** A process that has been started anew has no rooms, and counts for nothing. */
    @Override
    public boolean isRunning() {
        return diedNs == Long.MAX_VALUE;
    }

    boolean hasCrashed() {
        return hasCrashed;
    }

    long diedNs() {
        return diedNs;
    }

    /** Returns whether it has kept its clock since a time. */
    boolean isSteadySince(long thenNs) {
        return isRunning() && thenNs >= steadyFromNs;
    }

    /** Returns the process that has, or had, the match. */
    RefereeServer server() {
        return server;
    }

    boolean hasEndedTheMatch() {
        return isRunning() && server.matches() == 0;
    }

    String fingerprint() {
        return cluster.fabric().signer(address()).key().fingerprint();
    }

    /** Draws its faults. */
    void begin(Scenario scenario, Dice dice) {
        long stormNs = scenario.storm().toNanos();
        boolean isStormy = scenario.plot() == Scenario.Plot.STORM || scenario.plot() == Scenario.Plot.ENDS_IN_STORM;
        if (isStormy && dice.chance(0.25)) {
            long atNs = dice.below(stormNs);
            Duration spell = Duration.ofNanos(dice.below(Math.min(stormNs - atNs, dice.oneOf(1, 30) * Time.SECOND)));
            cluster.after(Duration.ofNanos(atNs), () -> freeze(spell));
        }
        if (isStormy && dice.chance(0.15)) {
            long atNs = dice.below(stormNs);
            boolean isPolite = dice.chance(0.35);
            cluster.after(Duration.ofNanos(atNs), () -> die(isPolite));
            if (dice.chance(0.3)) {
                cluster.after(Duration.ofNanos(atNs + dice.below(stormNs - atNs)), this::restart);
            }
        }
    }

    /** Passes its log on to the trace. */
    void inspect() {
        for (; linesRead < node.log().size(); linesRead++) {
            String line = node.log().get(linesRead);
            trace.note("the referee logs: " + line);
            if (line.contains("a bug in Lightcone")) {
                throw Invariant.EVERYTHING_IS_BOUNDED.broken("the referee says: " + line);
            }
        }
        if (server.droppedPackets() > 0) {
            throw Invariant.NEVER_SILENTLY_WRONG.broken("the referee rejected an honest peer's packet");
        }
    }

    @Override
    public String toString() {
        return "the referee";
    }

    private void freeze(Duration spell) {
        trace.fault("the referee freezes", "for " + spell.toMillis() + " ms");
        steadyFromNs = cluster.nowNs() + spell.plus(AFTERMATH).toNanos();
        node.freeze(spell);
    }

    private void die(boolean isPolite) {
        trace.fault(isPolite ? "the referee shuts down" : "the referee crashes", "at tick " + server.closedTicks());
        diedNs = cluster.nowNs();
        hasCrashed = !isPolite;
        if (isPolite) {
            node.close();
        } else {
            node.crash();
        }
    }

    private void restart() {
        trace.fault("the referee restarts", "without its rooms");
        node.start();
    }
}
