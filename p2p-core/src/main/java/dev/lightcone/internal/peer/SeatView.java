package dev.lightcone.internal.peer;

import dev.lightcone.Profile;
import dev.lightcone.Protection;
import dev.lightcone.SeatStatus;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.lobby.Lobbies;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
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
    private final Remotes remotes;
    private final Supplier<@Nullable Session<?>> current;

    SeatView(int seat, Lobbies lobbies, Remotes remotes, Supplier<@Nullable Session<?>> current) {
        this.seat = seat;
        this.lobbies = lobbies;
        this.remotes = remotes;
        this.current = current;
    }

    @Override
    public Presence presence() {
        Session<?> session = session();
        if (session == null) {
            return listed().map(it -> it.isHere() ? Presence.PRESENT : Presence.ABSENT)
                    .orElse(Presence.FREE);
        }
        Roster roster = session.history.roster();
        if (Seats.has(roster.present(), seat)) {
            // A restarted peer's old stint isn't its own.
            return isOwn(session) && !session.members.isActing() ? Presence.ABSENT : Presence.PRESENT;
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
            return session.history.roster().profile(seat);
        }
        return listed().map(Sheet.Player::profile).orElse(Profile.named(""));
    }

    @Override
    public String fingerprint() {
        Session<?> session = session();
        Optional<PeerKey> owner = session == null
                ? listed().map(Sheet.Player::key)
                : Optional.ofNullable(session.history.roster().owner(seat));
        return owner.map(PeerKey::fingerprint).orElse("");
    }

    @Override
    public Wait waitingFor() {
        Session<?> session = session();
        if (session == null || !Seats.has(session.waits.blockers(), seat)) {
            return Wait.NOTHING;
        }
        Logs logs = session.logs;
        SeatLog log = logs.log(seat);
        if (log == null
                || !Seats.has(session.members.present(), seat)
                || logs.timeline(seat).isHeld(log.revealed())) {
            return Wait.VERDICT;
        }
        if (log.bound() == log.revealed()) {
            boolean commits = session.setup.rules().protection() != Protection.OPEN;
            return commits || session.isTurnBased() ? Wait.COMMITMENT : Wait.REVEAL;
        }
        // A seat that has ended its turn waits for the others, like this one.
        return session.isTurnBased() && logs.unbound(-1, log.revealed()) != 0 ? Wait.NOTHING : Wait.REVEAL;
    }

    @Override
    public Health health() {
        Session<?> session = session();
        Remote remote = remote();
        if (remote == null) {
            boolean isSlow = session != null && isOwn(session) && session.waits.hasSlowCpu();
            return isSlow ? Health.SLOW_CPU : Health.GOOD;
        }
        if (remote.quietNs() > Time.SECOND) {
            return Health.SILENT;
        }
        if (remote.status().hasSlowCpu()) {
            return Health.SLOW_CPU;
        }
        return remote.meter().slowRoundTripNs() > Timings.SLOW_ROUND_TRIP_NS || loss() > 0.1
                ? Health.SLOW_LINK
                : Health.GOOD;
    }

    @Override
    public boolean isInLockstep() {
        Session<?> session = session();
        if (session == null) {
            return false;
        }
        long mates = session.local.islandMates();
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
        return session != null && isOwn(session)
                ? session.delay.ticks() + session.waits.lagTicks()
                : (int) measure(it -> it.status().inputDelay());
    }

    @Override
    public int ticksBehind() {
        Session<?> session = session();
        return session != null && isOwn(session)
                ? session.waits.ticksBehind()
                : (int) measure(it -> it.status().ticksBehind());
    }

    private Optional<Sheet.Player> listed() {
        return Optional.ofNullable(lobbies.current().sheet()).flatMap(sheet -> sheet.inSeat(seat));
    }

    private long measure(ToLongFunction<Remote> figure) {
        Remote remote = remote();
        return remote == null ? 0 : figure.applyAsLong(remote);
    }

    private boolean isOwn(Session<?> session) {
        return seat == session.members.seat();
    }

    private @Nullable Remote remote() {
        Session<?> session = session();
        return session == null ? null : remotes.inSeat(seat);
    }

    private @Nullable Session<?> session() {
        Session<?> session = current.get();
        if (session != null) {
            Objects.checkIndex(seat, session.setup.rules().seats());
        }
        return session;
    }
}
