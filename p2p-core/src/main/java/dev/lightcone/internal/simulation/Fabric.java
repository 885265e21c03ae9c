package dev.lightcone.internal.simulation;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Poster;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.testing.LinkConditions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.NanoClock;
import org.jspecify.annotations.Nullable;

/** The in-memory network: addresses numbered from 0, each with one identity, and a {@link Route} for each pair. */
public final class Fabric {
    public static final int NO_ADDRESS = -1;

    private final NanoClock clock;
    private final Dice dice;
    private final Keyring keyring;
    private final List<Address> addresses = new ArrayList<>();
    private final Map<PeerKey, Integer> addressByKey = new HashMap<>();
    private final ArrayDeque<Packet> pool = new ArrayDeque<>();
    private LinkConditions defaults = LinkConditions.perfect();
    private Wiretap wiretap = Wiretap.NONE;
    private long serial;

    /** The clock gives the network's own time, which is never negative. */
    public Fabric(NanoClock clock, Dice dice) {
        this.clock = clock;
        this.dice = dice;
        keyring = new Keyring(dice.fork());
    }

    public int newAddress() {
        return newAddress(addresses.size());
    }

    /** Returns a further address of a machine, which shares its routes. */
    int newAddress(int machine) {
        return newAddress(machine, false);
    }

    private int newAddress(int machine, boolean isReferee) {
        Address added = new Address(keyring.newIdentity(isReferee), machine);
        added.isReferee = isReferee;
        for (Address address : addresses) {
            address.routes.add(newRoute());
        }
        addresses.add(added);
        addresses.forEach(address -> added.routes.add(newRoute()));
        addressByKey.put(added.signer.key(), addresses.size() - 1);
        return addresses.size() - 1;
    }

    /** Adds an address whose transports have a referee's many links, and tell those who dial it what it is. */
    int newRefereeAddress() {
        return newAddress(addresses.size(), true);
    }

    boolean isReferee(int address) {
        return address != NO_ADDRESS && addresses.get(address).isReferee;
    }

    public Signer signer(int address) {
        return addresses.get(address).signer;
    }

    /** Opens a transport, and closes the one that was at the address: packets on their way to that one are lost. */
    public Transport open(int address, int contact) {
        unplug(address);
        SimulatedTransport transport = new SimulatedTransport(this, address, contact);
        addresses.get(address).transport = transport;
        return transport;
    }

    /** Closes the address's transport behind its peer's back. */
    public void unplug(int address) {
        SimulatedTransport transport = addresses.get(address).transport;
        if (transport != null) {
            transport.close();
        }
    }

    /** Loses the packets that have reached the address and wait to be polled. */
    void loseWaiting(int address) {
        SimulatedTransport transport = addresses.get(address).transport;
        if (transport != null) {
            transport.loseWaiting();
        }
    }

    public Route route(int from, int to) {
        return addresses.get(addresses.get(from).machine).routes.get(addresses.get(to).machine);
    }

    public void setConditions(LinkConditions conditions) {
        defaults = conditions;
        forEachRoute(route -> route.setConditions(conditions));
    }

    public void heal() {
        forEachRoute(Route::mendAll);
    }

    public void setWiretap(Wiretap wiretap) {
        this.wiretap = wiretap;
    }

    /** Returns what the peer at the address says of its match, if it is up. */
    @Nullable
    Poster poster(int address) {
        SimulatedTransport transport = addresses.get(address).transport;
        return transport == null ? null : transport.poster();
    }

    Wiretap wiretap() {
        return wiretap;
    }

    long nowNs() {
        return clock.nanoTime();
    }

    int address(PeerKey key) {
        return addressByKey.getOrDefault(key, NO_ADDRESS);
    }

    boolean answers(int address, int caller) {
        SimulatedTransport transport = addresses.get(address).transport;
        return transport != null
                && transport.isOpen()
                && !route(caller, address).isCut()
                && !route(address, caller).isCut();
    }

    /** Sends a packet as {@code from}, with or without a transport there. */
    public void send(int from, int to, DirectBuffer buffer, int offset, int length) {
        Packet packet = copy(from, buffer, offset, length);
        wiretap.onSent(from, to, packet.bytes, length);
        Route route = route(from, to);
        long arrivalNs = route.carry(nowNs(), length);
        long againNs = arrivalNs == Route.LOST ? Route.LOST : route.duplicate(arrivalNs);
        deliver(packet, to, arrivalNs);
        if (againNs != Route.LOST) {
            deliver(copy(from, buffer, offset, length), to, againNs);
        }
    }

    void recycle(Packet packet) {
        pool.push(packet);
    }

    private void deliver(Packet packet, int to, long arrivalNs) {
        SimulatedTransport receiver = addresses.get(to).transport;
        packet.arrivalNs = arrivalNs;
        if (arrivalNs == Route.LOST || receiver == null || !receiver.offer(packet)) {
            recycle(packet);
        }
    }

    private Packet copy(int from, DirectBuffer buffer, int offset, int length) {
        Packet packet = pool.isEmpty() ? new Packet() : pool.pop();
        packet.bytes.putBytes(0, buffer, offset, length);
        packet.length = length;
        packet.from = from;
        packet.serial = serial++;
        return packet;
    }

    private Route newRoute() {
        Route route = new Route(dice.fork());
        route.setConditions(defaults);
        return route;
    }

    private void forEachRoute(Consumer<Route> action) {
        addresses.forEach(address -> address.routes.forEach(action));
    }

    private static final class Address {
        final Signer signer;
        final int machine;
        boolean isReferee;
        final List<Route> routes = new ArrayList<>();

        @Nullable
        SimulatedTransport transport;

        Address(Signer signer, int machine) {
            this.machine = machine;
            this.signer = signer;
        }
    }
}
