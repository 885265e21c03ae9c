package dev.lightcone.internal.peer;

import dev.lightcone.Profile;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.lobby.Lobbies;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.wire.Seats;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link SeatStatus}. It reads whichever session is current. */
final class SeatView implements SeatStatus {

    private final int seat;
    private final Lobbies lobbies;

    private final Supplier<@Nullable Session<?>> current;

    SeatView(int seat, Lobbies lobbies, Supplier<@Nullable Session<?>> current) {
        this.seat = seat;
        this.lobbies = lobbies;

        this.current = current;
    }

    @Override
    public Presence presence() {
        Session<?> session = session();
        if (session == null) {
            return listed().map(it -> it.isHere() ? Presence.PRESENT : Presence.ABSENT)
                    .orElse(Presence.FREE);
        }
        Roster roster = session.roster();
        if (Seats.has(roster.present(), seat)) {
            // A restarted peer's old stint isn't its own.
            return isOwn(session) && !session.self().isActing() ? Presence.ABSENT : Presence.PRESENT;
        }
        if (Seats.has(roster.evicted(), seat)) {
            return Presence.EVICTED;
        }
        return Seats.has(roster.free(), seat) ? Presence.FREE : Presence.ABSENT;
    }

    @Override
    public Profile profile() {
        Session<?> session = session();
        if (session != null) {
            return session.roster().profile(seat);
        }
        return listed().map(Sheet.Player::profile).orElse(Profile.named(""));
    }

    @Override
    public String fingerprint() {
        Session<?> session = session();
        Optional<PeerKey> owner = session == null
                ? listed().map(Sheet.Player::key)
                : Optional.ofNullable(session.roster().owner(seat));
        return owner.map(PeerKey::fingerprint).orElse("");
    }

    @Override
    public Wait waitingFor() {
        Session<?> session = session();
        return session == null ? Wait.NOTHING : session.figures().waitingFor(seat);
    }

    @Override
    public Health health() {
        Session<?> session = session();
        return session == null ? Health.GOOD : session.figures().health(seat);
    }

    @Override
    public boolean isInLockstep() {
        Session<?> session = session();
        if (session == null) {
            return false;
        }
        long mates = session.local().islandMates();
        return isOwn(session) ? mates != 0 : Seats.has(mates, seat);
    }

    @Override
    public Duration roundTrip() {
        return Duration.ofNanos(
                measure(it -> it.meter().samples() == 0 ? 0 : it.meter().roundTripNs()));
    }

    @Override
    public Duration jitter() {
        return Duration.ofNanos(measure(it -> it.meter().jitterNs()));
    }

    @Override
    public double loss() {
        return measure(it -> it.meter().loss()) / 256.0;
    }

    @Override
    public long bytesSent() {
        return measure(Remote::bytesSent);
    }

    @Override
    public long bytesReceived() {
        return measure(Remote::bytesReceived);
    }

    @Override
    public int inputDelay() {
        Session<?> session = session();
        return session == null ? 0 : session.figures().inputDelay(seat);
    }

    @Override
    public int ticksBehind() {
        Session<?> session = session();
        return session == null ? 0 : session.figures().ticksBehind(seat);
    }

    private Optional<Sheet.Player> listed() {
        return Optional.ofNullable(lobbies.current().sheet()).flatMap(sheet -> sheet.inSeat(seat));
    }

    private long measure(ToLongFunction<Remote> figure) {
        Remote remote = remote();
        return remote == null ? 0 : figure.applyAsLong(remote);
    }

    private boolean isOwn(Session<?> session) {
        return seat == session.self().seat();
    }

    private @Nullable Remote remote() {
        Session<?> session = session();
        return session == null ? null : session.figures().link(seat);
    }

    private @Nullable Session<?> session() {
        Session<?> session = current.get();
        if (session != null) {
            Objects.checkIndex(seat, session.setup().rules().seats());
        }
        return session;
    }
}
