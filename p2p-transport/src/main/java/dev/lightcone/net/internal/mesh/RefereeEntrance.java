package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.node.Dial;
import dev.lightcone.net.internal.node.Node;
import dev.lightcone.net.internal.node.Remote;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The one link to a referee, for a host, a guest or a spectator. Entering the room over it is the core's work. */
final class RefereeEntrance implements Entrance {
    /** A spectator that another one feeds says nothing more to the referee, and shouldn't cost it handshakes. */
    private static final long UNUSED_NS = SECONDS.toNanos(5);

    private final Node node;
    private final Links links;
    private final Way.Refereed way;
    private final Password password;
    private final Membership membership;
    private final Dial dial = Dial.referee(this::isTrusted);
    private final Caller caller;
    private @Nullable Link link;
    private byte @Nullable [] roomSecret;
    private boolean isTurnedAway;

    RefereeEntrance(Node node, Links links, Way.Refereed way, Password password, Membership membership) {
        this.node = node;
        this.links = links;
        this.way = way;
        this.password = password;
        this.membership = membership;
        this.caller = new Caller(node.dialler(), dial, way.referee());
    }

    @Override
    public void upkeep(long nowNs) {
        if (link != null && link.flow.idleNs(nowNs) > UNUSED_NS) {
            caller.stop();
        } else {
            caller.upkeep(nowNs);
        }
        Remote referee = dial.answered();
        if (referee != null && roomSecret == null) {
            makeSecret(referee.key(), nowNs);
        }
    }

    @Override
    public RefereeEntrance atReferee() {
        return this;
    }

    /** Returns the link once the referee has answered and the room's secret is made. A released one is opened again. */
    @Nullable
    Link link() {
        Remote answered = dial.answered();
        if (roomSecret != null && answered != null && (link == null || !links.contains(link))) {
            Remote referee = node.remotes().of(answered.key());
            link = referee == null ? null : links.open(referee);
        }
        return link;
    }

    /** Returns null until the referee has answered. */
    @Nullable
    PeerKey key() {
        Remote referee = dial.answered();
        return referee == null ? null : referee.key();
    }

    boolean isReferee(Remote remote) {
        Remote referee = dial.answered();
        return referee != null && referee.key().equals(remote.key());
    }

    /** Returns null until there is a {@link #link}. */
    byte @Nullable [] roomSecret() {
        return roomSecret;
    }

    /** Returns the way for a further guest to the same room of the same referee. */
    Way.Refereed wayBeside() {
        PeerKey key = key();
        return new Way.Refereed(way.referee(), way.room(), key == null ? way.isTrusted() : key::equals, false);
    }

    /** The referee has no link to spare. One that has had a link keeps trying, since its match may be waiting. */
    void onFull() {
        isTurnedAway |= link != null && !link.flow.hasReceived();
    }

    @Override
    public @Nullable Failure failure() {
        if (isTurnedAway) {
            return Refusals.ofFullReferee(way.referee().name());
        }
        Dial.Rebuff rebuff = dial.rebuff();
        return rebuff == null || key() != null
                ? null
                : Refusals.ofReferee(rebuff, way.referee().name(), way.isHost());
    }

    @Override
    public String name() {
        return RoomNames.describe(way.referee(), way.room());
    }

    private boolean isTrusted(PeerKey key) {
        PeerKey first = key();
        return first == null ? way.isTrusted().test(key) : first.equals(key);
    }

    /** The salt and the party follow from the room and the referee, since no peer could pass them on. */
    private void makeSecret(PeerKey referee, long nowNs) {
        ByteBuffer hash = ByteBuffer.wrap(RoomNames.hash(way.room(), referee.bytes()));
        byte[] salt = new byte[Password.SALT_BYTES];
        hash.get(salt);
        if (password.settleOn(salt, nowNs)) {
            roomSecret = password.roomSecret(salt);
            membership.join(hash.getInt() | 1, false);
        }
    }
}
