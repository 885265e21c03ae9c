package dev.lightcone.net.faults;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.net.internal.crypto.Ed25519Signer;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.mesh.Destination;
import dev.lightcone.net.internal.mesh.MeshTransport;
import dev.lightcone.net.internal.mesh.Way;
import dev.lightcone.net.internal.node.Route;
import dev.lightcone.net.internal.port.Impairment;
import dev.lightcone.net.internal.port.OwnPort;
import dev.lightcone.net.internal.port.PeerIds;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** One player: an identity, and the real match and transport of its present process. */
final class Machine {
    /** What all of a match's players start with. */
    record Plan(Rules rules, int founders, int stateBytes, boolean hasPassword) {}

    private static final String PASSWORD = "plum-gravel-orbit-lantern";

    private final ByteBuffer input = ByteBuffer.allocate(1);
    private final Switchboard board;
    private final Plan plan;
    private final Dice dice;
    private final RandomGenerator entropy;
    private final Signer signer;
    private MeshTransport transport;
    private int ids;
    final int number;
    Switchboard.Plug plug;
    Match<Ledger> match;
    boolean isRunning;
    boolean hasPlayed;
    boolean wantsToEnd;

    Machine(int number, Switchboard board, Plan plan, Dice dice) {
        this.number = number;
        this.board = board;
        this.plan = plan;
        this.dice = dice;
        byte[] secret = new byte[32];
        entropy = new SplittableRandom(dice.bits());
        entropy.nextBytes(secret);
        signer = new Ed25519Signer(secret);
    }

    void host() {
        Password password = plan.hasPassword() ? Password.ofHost(PASSWORD, entropy) : Password.NONE;
        match = Peer.host(
                start(new Way.Host(), password, true),
                plan.rules(),
                setup -> new Ledger(plan.stateBytes()),
                Options.defaults().withPlayers(plan.founders()));
    }

    void join(Machine contact, boolean atNewId) {
        Password password = plan.hasPassword() ? Password.ofGuest(PASSWORD, Runnable::run, entropy) : Password.NONE;
        Way way = new Way.Join(new Destination(contact.plug.id, List.of(PeerIds.address(contact.plug.id))));
        match = Peer.join(
                start(way, password, atNewId),
                List.of(plan.rules().gameId()),
                setup -> new Ledger(plan.stateBytes()),
                Options.defaults());
    }

    void crash() {
        isRunning = false;
        plug.unplug();
    }

    void leave() {
        match.close();
        crash();
    }

    void poll(Consumer<MatchEvent> listener) {
        match.input(input.put(0, wantsToEnd ? Ledger.END : (byte) dice.below(8)).clear());
        match.poll(listener::accept);
        hasPlayed |= match.isPlaying();
    }

    boolean isPlaying() {
        return isRunning && match.isPlaying();
    }

    boolean seesPresent(Machine other) {
        return other.match.seat() >= 0 && match.status(other.match.seat()).presence() == SeatStatus.Presence.PRESENT;
    }

    Route routeTo(Machine other) {
        return transport.route(transport.link(other.signer.key())).orElseThrow();
    }

    @Override
    public String toString() {
        return plug == null ? "machine " + number : plug.id;
    }

    private Environment start(Way way, Password password, boolean atNewId) {
        // The ids of two machines differ only in case.
        String id = (number % 2 == 0 ? "peer" : "PEER") + number / 2 + "/" + (atNewId ? ++ids : ids);
        plug = board.plugIn(number, id);
        isRunning = true;
        hasPlayed = false;
        transport = new MeshTransport(new OwnPort(plug, Impairment.NONE, entropy), way, signer, password, entropy);
        long originNs = dice.bits() >> 2;
        return new Environment(
                transport,
                signer,
                () -> originNs + board.nowNs,
                entropy,
                file -> OutputStream.nullOutputStream(),
                false);
    }
}
