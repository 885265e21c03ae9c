package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.net.internal.HostAndPort;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.node.Dial;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A guest's way in at whichever of an invitation's addresses first proves to be its match. A private address may well
 * lead to somebody else on the guest's own network, so one refusal doesn't end the attempt while others are untried.
 */
final class InvitedEntrance implements Entrance {
    /** Several addresses may be one peer's, which keeps only the last two sessions of a caller. */
    private static final long STAGGER_NS = MILLISECONDS.toNanos(150);

    private static final long SILENCE_NS = MILLISECONDS.toNanos(1200);
    private static final long SEARCH_AFTER_NS = SECONDS.toNanos(2);
    private static final long REFUSED_FOR_GOOD_NS = SECONDS.toNanos(5);
    private static final int MAX_DOORS = 2 * Invitation.MAX_ADDRESSES;

    /** One address, and what has come of dialling it. */
    private final class Door {
        final Destination destination;
        final Dial dial = Dial.anyone(Service.PEER, password);
        final Caller caller;

        @Nullable
        Failure failure;

        Door(Destination destination) {
            this.destination = destination;
            this.caller = new Caller(node.dialler(), dial, destination);
        }
    }

    private final List<Door> doors = new ArrayList<>();
    private final Node node;
    private final Way.Invited way;
    private final Password password;
    private final Inquiries inquiries;
    private final Site site;
    private final Contact contact;
    private String name;
    private long tryingSinceNs;
    private boolean isSeated;

    InvitedEntrance(Node node, Contact contact, Way.Invited way, Password password, Inquiries inquiries, Site site) {
        this.node = node;
        this.way = way;
        this.password = password;
        this.inquiries = inquiries;
        this.site = site;
        this.contact = contact;
        this.name = way.destinations().stream().map(Destination::name).collect(Collectors.joining(" or "));
        way.destinations().forEach(destination -> doors.add(new Door(destination)));
    }

    @Override
    public void upkeep(long nowNs) {
        Link current = contact.connected();
        if (isSeated || !contact.isWanted() || (current != null && current.remote.silenceNs(nowNs) < SILENCE_NS)) {
            tryingSinceNs = nowNs;
            return;
        }
        if (nowNs - tryingSinceNs > SEARCH_AFTER_NS) {
            site.search(way.invitation(), nowNs).forEach(this::addDoor);
        }
        for (int i = 0; i < doors.size() && i * STAGGER_NS <= nowNs - tryingSinceNs; i++) {
            if (tryDoor(doors.get(i), nowNs)) {
                doors.forEach(door -> door.caller.stop());
                return;
            }
        }
    }

    @Override
    public @Nullable Link contact() {
        return contact.connected();
    }

    @Override
    public void onSeated() {
        if (!isSeated && contact.connected() != null) {
            isSeated = true;
            doors.forEach(door -> door.caller.stop());
        }
    }

    /** Once the match has answered, it is for the lobby to give up on it. */
    @Override
    public @Nullable Failure failure() {
        if (isSeated || contact.connected() != null) {
            return null;
        }
        Failure first = null;
        boolean isHopeless = !way.invitation().isListed();
        for (int i = way.destinations().size() - 1; i >= 0; i--) {
            Failure failure = doors.get(i).failure;
            isHopeless &= failure != null;
            first = failure == null ? first : failure;
        }
        return isHopeless || node.nowNs() - tryingSinceNs > REFUSED_FOR_GOOD_NS ? first : null;
    }

    @Override
    public String name() {
        return name;
    }

    private boolean tryDoor(Door door, long nowNs) {
        door.caller.upkeep(nowNs);
        Remote answered = door.dial.answered();
        Dial.Rebuff rebuff = door.dial.rebuff();
        if (answered == null || !answered.hasSession() || answered.silenceNs(nowNs) >= SILENCE_NS) {
            if (rebuff != null) {
                door.failure = Refusals.ofInvited(rebuff, door.destination.name());
            }
            return false;
        }
        Inquiries.Finding finding = inquiries.ask(answered);
        door.failure = Refusals.of(finding, answered.key(), door.destination.name());
        if (finding == Inquiries.Finding.WAY_IN) {
            contact.choose(answered);
            name = door.destination.name();
        }
        return finding == Inquiries.Finding.WAY_IN;
    }

    private void addDoor(InetSocketAddress address) {
        if (doors.size() < MAX_DOORS
                && doors.stream().noneMatch(door -> door.destination.addresses().contains(address))) {
            doors.add(new Door(new Destination(HostAndPort.of(address).toString(), List.of(address))));
        }
    }
}
