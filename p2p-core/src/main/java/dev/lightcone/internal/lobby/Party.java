package dev.lightcone.internal.lobby;

import dev.lightcone.Setup;
import dev.lightcone.internal.codecs.wire.GatherDecoder;
import dev.lightcone.internal.codecs.wire.GatherEncoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.PartyRole;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Bans;
import dev.lightcone.internal.save.Saved;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Those who finished a match together, on their way to the next. Each tells all others its role, and follows the best
 * claim to be the host: one with guests before one alone, and then the earlier in a fixed order. Without a claim it waits
 * for the first in that order who hasn't gone, and is the host itself if that is its own turn.
 */
final class Party implements Lobbies {

    /**
     * What the finished match leaves to the next.
     *
     * @param members those present at its end, its host first and then by seat
     */
    record Legacy(
            Hash matchId, Setup setup, List<Saved.Owner> members, Bans bans, boolean isLocked, int playersWanted) {}

    private static final class Fellow implements Contact {
        final Saved.Owner owner;
        /** Null for this peer. */
        final @Nullable Remote link;

        PartyRole role = PartyRole.WAITING;
        long heardNs;
        /** Until then it may be in the finished match, which would refuse a Hello. */
        boolean hasSpoken;

        boolean hasLeft;

        Fellow(Saved.Owner owner, @Nullable Remote link, long nowNs) {
            this.owner = owner;
            this.link = link;
            heardNs = nowNs;
        }

        @Override
        public @Nullable Remote remote() {
            return hasSpoken ? link : null;
        }

        @Override
        public String name() {
            return "seat " + owner.seat();
        }
    }

    private final Remotes remotes;
    private final Time time;
    private final LobbySides sides;
    private final Legacy legacy;
    private final long quietNs;
    private final boolean mayHost;
    private final List<Fellow> fellows = new ArrayList<>();
    private final Fellow self;

    private Fellow leader;
    private Gathering lobby;
    private long greetedNs = Time.NEVER;

    /** A peer that wasn't present at the end is the last in the order. */
    Party(
            Remotes remotes,
            Time time,
            LobbySides sides,
            Legacy legacy,
            Saved.Owner own,
            Duration timeout,
            boolean mayHost) {
        this.remotes = remotes;
        this.time = time;
        this.sides = sides;
        this.legacy = legacy;
        this.mayHost = mayHost;
        quietNs = timeout.toNanos();
        self = new Fellow(own, null, time.nowNs());
        for (Saved.Owner member : legacy.members) {
            Remote link = member.key().equals(own.key()) ? null : remotes.seek(member.key());
            fellows.add(member.key().equals(own.key()) ? self : new Fellow(member, link, time.nowNs()));
        }
        if (!fellows.contains(self)) {
            fellows.add(self);
        }
        leader = fellows.get(0);
        lobby = leader == self && mayHost ? sides.host(opening(null)) : guestOf(leader);
    }

    @Override
    public Gathering current() {
        return lobby;
    }

    @Override
    public void poll() {
        Sheet sheet = lobby.sheet();
        self.role = ownRole();
        boolean isLeaderLost = leader.hasLeft || (lobby instanceof GuestLobby guest && guest.hasGivenUp());
        if (sheet == null || sheet.phase() == LobbyPhase.OPEN || isLeaderLost) {
            elect().filter(it -> it != leader).ifPresent(elected -> {
                leader = elected;
                lobby = elected == self ? sides.host(opening(sheet)) : guestOf(elected);
            });
        }
        if (lobby instanceof HostLobby hosted) {
            fellows.stream().filter(this::isGone).forEach(it -> hosted.giveUp(it.owner.key()));
        }
        if (time.since(greetedNs) > Timings.HELLO_INTERVAL_NS) {
            greetedNs = time.nowNs();
            Message greeting = greeting(ownRole());
            fellows.stream()
                    .filter(it -> !it.hasLeft)
                    .map(it -> it.link)
                    .filter(Objects::nonNull)
                    .forEach(link -> remotes.send(link, greeting));
        }
    }

    @Override
    public boolean expects(Remote remote) {
        return find(remote).isPresent();
    }

    @Override
    public void onGather(Remote from, GatherDecoder gather, boolean isUnderWay) {
        PartyRole role = gather.role();
        MalformedException.unless(role != PartyRole.NULL_VAL && role != PartyRole.SBE_UNKNOWN, "a role");
        if (gather.after() != legacy.matchId.tag()) {
            return;
        }
        if (isUnderWay && role != PartyRole.HOSTING && from.seat() < 0) {
            remotes.send(from, greeting(PartyRole.HOSTING)); // It comes late, and any peer can bring it in.
        }
        find(from).ifPresent(fellow -> {
            fellow.role = role;
            fellow.heardNs = time.nowNs();
            fellow.hasSpoken = true;
        });
    }

    /** A goodbye for having finished is the last match's. */
    @Override
    public boolean onGoodbye(Remote from, boolean hasFinished) {
        find(from).ifPresent(fellow -> fellow.hasLeft |= !hasFinished);
        return !hasFinished;
    }

    private Gathering guestOf(Fellow host) {
        return sides.guest(host, List.of(legacy.setup.rules().gameId()));
    }

    private Optional<Fellow> elect() {
        return fellows.stream()
                .filter(it -> !isGone(it) && it.role != PartyRole.GUEST)
                .reduce((best, next) -> next.role.value() > best.role.value() ? next : best);
    }

    private PartyRole ownRole() {
        if (lobby instanceof HostLobby) {
            return lobby.members().isEmpty() ? PartyRole.HOSTING_ALONE : PartyRole.HOSTING;
        }
        return mayHost ? PartyRole.WAITING : PartyRole.GUEST;
    }

    private boolean isGone(Fellow fellow) {
        return fellow != self && (fellow.hasLeft || time.since(fellow.heardNs) > quietNs);
    }

    /** A peer that takes a lobby over keeps its settings, seats, bans and lock. */
    private Opening opening(@Nullable Sheet last) {
        Setup terms = last == null ? legacy.setup : last.terms().setup();
        Bans bans = last == null ? legacy.bans : last.terms().bans();
        List<Saved.Owner> kept = new ArrayList<>();
        for (Fellow fellow : fellows) {
            PeerKey key = fellow.owner.key();
            int seat = last == null
                    ? fellow.owner.seat()
                    : last.players().stream()
                            .filter(it -> it.key().equals(key))
                            .mapToInt(Sheet.Player::seat)
                            .findFirst()
                            .orElse(-1);
            if (seat >= 0 && seat < legacy.setup.seats() && !isGone(fellow)) {
                kept.add(new Saved.Owner(seat, key, fellow.owner.profile(), 0));
            }
        }
        Setup setup = Setup.of(legacy.setup.rules(), 0).withSettings(terms.settings());
        boolean isLocked = last == null ? legacy.isLocked : last.terms().isLocked();
        Set<PeerKey> party = fellows.stream().map(it -> it.owner.key()).collect(Collectors.toSet());
        return new Opening(setup, kept, bans, isLocked, party, null, legacy.playersWanted, true);
    }

    private Optional<Fellow> find(Remote remote) {
        return fellows.stream().filter(it -> it.link == remote).findFirst();
    }

    private Message greeting(PartyRole role) {
        return Message.of(
                Message.start(new GatherEncoder()).after(legacy.matchId.tag()).role(role));
    }
}
