package dev.lightcone.internal.simulation;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Poster;
import dev.lightcone.internal.link.Transport;
import java.util.Arrays;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.agrona.collections.Int2IntHashMap;
import org.jspecify.annotations.Nullable;

/** One process's end of a {@link Fabric}. It throws when its peer breaks the contract of {@link Transport}. */
final class SimulatedTransport implements Transport {
    private static final int PACKETS_PER_POLL = 1024;
    private static final int REFEREE_LINKS = 512;
    private static final int INBOX_PACKETS = 8192;

    private final Fabric fabric;
    private final int address;
    private final int contactAddress;
    private final PriorityQueue<Packet> inbox = new PriorityQueue<>();
    private final @Nullable PeerKey[] keys;
    private final int[] addresses;
    private final Int2IntHashMap linkByAddress = new Int2IntHashMap(NO_LINK);
    private Supplier<@Nullable Poster> poster = () -> null;
    private boolean isOpen = true;

    SimulatedTransport(Fabric fabric, int address, int contactAddress) {
        this.fabric = fabric;
        this.address = address;
        this.contactAddress = contactAddress;
        keys = new PeerKey[fabric.isReferee(address) ? REFEREE_LINKS : MAX_LINKS];
        addresses = new int[keys.length];
    }

    @Nullable
    Poster poster() {
        return isOpen ? poster.get() : null;
    }

    boolean isOpen() {
        return isOpen;
    }

    /** Takes a packet to deliver when it is due. Like a socket, it refuses when too many are waiting. */
    boolean offer(Packet packet) {
        return isOpen && inbox.size() < INBOX_PACKETS && inbox.add(packet);
    }

    void loseWaiting() {
        while (!inbox.isEmpty() && inbox.element().arrivalNs <= fabric.nowNs()) {
            fabric.recycle(inbox.remove());
        }
    }

    @Override
    public int poll(long nowNs, Receiver receiver) {
        long networkNs = fabric.nowNs();
        int received = 0;
        while (received < PACKETS_PER_POLL && !inbox.isEmpty() && inbox.element().arrivalNs <= networkNs) {
            Packet packet = inbox.remove();
            int link = linkTo(packet.from);
            if (link != NO_LINK) {
                fabric.wiretap().onDelivered(packet.from, address, packet.bytes, packet.length);
                receiver.onPacket(link, packet.bytes, 0, packet.length);
            }
            fabric.recycle(packet);
            received++;
        }
        return received;
    }

    @Override
    public boolean send(int link, DirectBuffer buffer, int offset, int length) {
        if (length > MAX_PACKET_BYTES) {
            throw new IllegalArgumentException("a packet may have " + MAX_PACKET_BYTES + " bytes, not " + length);
        }
        if (!hasRoute(link)) {
            return false;
        }
        fabric.send(address, addresses[link], buffer, offset, length);
        return true;
    }

    @Override
    public void flush() {}

    @Override
    public boolean isReachable(int link) {
        return hasRoute(link);
    }

    @Override
    public int contact() {
        if (contactAddress == Fabric.NO_ADDRESS) {
            return NO_LINK;
        }
        boolean hasAnswered = linkByAddress.containsKey(contactAddress) || fabric.answers(contactAddress, address);
        return hasAnswered ? linkTo(contactAddress) : NO_LINK;
    }

    @Override
    public int referee() {
        return fabric.isReferee(contactAddress) ? contact() : NO_LINK;
    }

    @Override
    public String contactName() {
        return (fabric.isReferee(contactAddress) ? "simulated referee " : "simulated peer ") + contactAddress;
    }

    @Override
    public int link(PeerKey key) {
        int other = fabric.address(key);
        if (other != Fabric.NO_ADDRESS) {
            return linkTo(other);
        }
        int link = Arrays.asList(keys).indexOf(key);
        return link >= 0 ? link : newLink(key, other);
    }

    @Override
    public PeerKey key(int link) {
        PeerKey key = keys[link];
        if (key == null) {
            throw new IllegalStateException("link " + link + " is not in use");
        }
        return key;
    }

    @Override
    public void release(int link) {
        if (keys[link] != null) {
            keys[link] = null;
            linkByAddress.remove(addresses[link]);
        }
    }

    @Override
    public long rejectedPackets() {
        return 0;
    }

    @Override
    public void advertise(Supplier<@Nullable Poster> source) {
        poster = source;
    }

    /** Names this peer, or its host, and then all that it has links to. */
    @Override
    public Optional<String> invitation() {
        return Optional.ofNullable(poster())
                .map(it -> Directory.invitation(IntStream.concat(
                        IntStream.of(it.takesNewcomers() ? address : fabric.address(it.match())),
                        linkByAddress.keySet().stream()
                                .mapToInt(Integer::intValue)
                                .sorted())));
    }

    @Override
    public Optional<Sibling> openSibling() {
        int sibling = fabric.newAddress(address);
        return Optional.of(new Sibling(
                fabric.open(sibling, fabric.isReferee(contactAddress) ? contactAddress : address),
                fabric.signer(sibling)));
    }

    @Override
    public void close() {
        isOpen = false;
        inbox.forEach(fabric::recycle);
        inbox.clear();
    }

    private boolean hasRoute(int link) {
        return isOpen && keys[link] != null && addresses[link] != Fabric.NO_ADDRESS;
    }

    private int linkTo(int other) {
        int link = linkByAddress.get(other);
        return link != NO_LINK ? link : newLink(fabric.signer(other).key(), other);
    }

    private int newLink(PeerKey key, int other) {
        int link = Arrays.asList(keys).indexOf(null);
        if (link < 0) {
            return NO_LINK;
        }
        keys[link] = key;
        addresses[link] = other;
        if (other != Fabric.NO_ADDRESS) {
            linkByAddress.put(other, link);
        }
        return link;
    }
}
