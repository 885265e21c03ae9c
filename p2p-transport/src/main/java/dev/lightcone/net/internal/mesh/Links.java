package dev.lightcone.net.internal.mesh;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.node.Remote;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The link numbers in use. Newcomers can't take those that members need. */
final class Links {
    static final int MAX_NEWCOMERS = Transport.MAX_LINKS - Limits.SEATS;

    private final @Nullable Link[] byNumber = new Link[Transport.MAX_LINKS];
    private final Long2ObjectHashMap<Link> byName = new Long2ObjectHashMap<>();
    private final List<Link> all = new ArrayList<>();
    private final Password password;

    Links(Password password) {
        this.password = password;
    }

    @Nullable
    Link numbered(int number) {
        return number >= 0 && number < byNumber.length ? byNumber[number] : null;
    }

    @Nullable
    Link named(long name) {
        return byName.get(name);
    }

    @Nullable
    Link to(Remote remote) {
        return byName.get(remote.name());
    }

    /** Returns false for a link that has been closed. */
    boolean contains(Link link) {
        return link.equals(numbered(link.number));
    }

    /** Returns the link to a node, opening it if there is a number to spare. */
    @Nullable
    Link open(Remote remote) {
        Link link = to(remote);
        for (int number = 0; link == null && number < byNumber.length; number++) {
            if (byNumber[number] == null) {
                link = new Link(number, remote, password);
                byNumber[number] = link;
                byName.put(remote.name(), link);
                all.add(link);
                remote.hold();
            }
        }
        return link;
    }

    /** In a host's lobby everyone is a newcomer, and there are no members yet for whom to keep numbers. */
    @Nullable
    Link openForNewcomer(Remote remote) {
        Link link = to(remote);
        if (link != null) {
            return link;
        }
        long newcomers = newcomers();
        return newcomers < MAX_NEWCOMERS || newcomers == all.size() ? open(remote) : null;
    }

    /** A peer that is met counts as a newcomer, even while there are no members. */
    @Nullable
    Link openForMeeting(Remote remote) {
        return to(remote) != null || newcomers() < MAX_NEWCOMERS ? open(remote) : null;
    }

    void close(Link link) {
        byNumber[link.number] = null;
        byName.remove(link.remote.name());
        all.remove(link);
        link.remote.setMember(false);
        link.remote.letGo();
    }

    int size() {
        return all.size();
    }

    /** Returns links in the order in which they were opened. */
    Link get(int index) {
        return all.get(index);
    }

    private long newcomers() {
        return all.stream().filter(link -> !link.isSought()).count();
    }
}
