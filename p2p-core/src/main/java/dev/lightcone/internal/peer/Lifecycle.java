package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.lobby.Gathering;
import dev.lightcone.internal.lobby.Lobbies;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Goodbye;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.GameFault;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.NanoClock;
import org.jspecify.annotations.Nullable;

/** Takes a peer from the lobby through its session to the end. */
final class Lifecycle<G extends Game> {

    private static final int STRANGER_SECONDS = 30;

    private static final Transport.Receiver DEAF = new Transport.Receiver() {
        @Override
        public void onPacket(int link, DirectBuffer buffer, int offset, int length) {}

        @Override
        public void onFailure(Outcome.Kind kind, String message) {}
    };

    private final NanoClock clock;
    private final Events events;
    private final Transport transport;
    private final Time time;
    private final Remotes remotes;
    private final Lobbies lobbies;
    private final Role role;
    private final boolean allowsRematch;
    private final Function<Sheet, Session<G>> sessions;
    private final Inbox inbox;

    /** Closes this peer's bots, and returns whether there were any. */
    private final BooleanSupplier closeBots;

    private final int[] strangerSeconds = new int[Transport.MAX_LINKS];
    private long sweptNs;
    private @Nullable Session<G> session;
    private @Nullable Ending ending;
    /** The outcome, while this peer stays for its spectators. */
    private @Nullable Ending reachedEarlier;

    /** Whether the match has finished, and the transport waits for a rematch. */
    private boolean isKept;

    Lifecycle(
            Transport transport,
            NanoClock clock,
            Time time,
            Remotes remotes,
            Events events,
            Lobbies lobbies,
            Role role,
            Inbox inbox,
            boolean allowsRematch,
            BooleanSupplier closeBots,
            Function<Sheet, Session<G>> sessions) {
        this.transport = transport;
        this.clock = clock;
        this.time = time;
        this.remotes = remotes;
        this.events = events;
        this.lobbies = lobbies;
        this.role = role;
        this.allowsRematch = allowsRematch;
        this.inbox = inbox;
        this.closeBots = closeBots;
        this.sessions = sessions;
    }

    @Nullable
    Session<G> session() {
        return session;
    }

    @Nullable
    Ending ending() {
        return ending;
    }

    int poll() {
        if (ending != null) {
            return 0;
        }
        long realNs = clock.nanoTime();
        time.advanceTo(realNs);
        int work = transport.poll(realNs, inbox);
        Ending reached;
        try {
            reached = inbox.failure();
            if (reached == null && reachedEarlier == null) {
                reached = role.poll(session);
            }
            if (reached == null && (session == null || !session.isUnderWay())) {
                reached = gather();
            }
            if (reached == null && session != null) {
                session.local().hashFor(time.elapsedNs());
                session.tend();
            }
            // Messages go first: a packet from a newer history is of no use before its verdict.
            work += remotes.flushMessages();
            if (reached == null && session != null) {
                work += session.play();
                reached = afterSpectators(session);
            }
            work += role.audience().poll(session == null ? null : session.feed());
            // Bulk goes last, or the ticks would wait behind a frame's worth of it.
            work += remotes.flushBulk();
        } catch (GameFault fault) {
            reached = blame(fault);
        }
        if (reached != null) {
            isKept = allowsRematch && reached.kind() == Outcome.Kind.FINISHED;
            end(reached);
            return work + 1;
        }
        if (time.since(sweptNs) > Time.SECOND) {
            sweepStrangers();
        }
        transport.flush();
        return work + (session == null ? 0 : session.predict());
    }

    /** Returns whether the transport was kept; if so, it is the caller's from now on, with the links of all seats. */
    boolean handOver() {
        boolean wasKept = isKept;
        isKept = false;
        for (Remote remote : remotes.all()) {
            if (wasKept
                    && (remote.seat() < 0
                            || !Seats.has(
                                    Objects.requireNonNull(session).roster().present(), remote.seat()))) {
                remotes.release(remote);
            }
        }
        return wasKept;
    }

    boolean isKept() {
        return isKept;
    }

    void leave() {
        if (isKept) {
            isKept = false;
            try (transport) {
                dismissBots();
                sayGoodbye(false);
            }
        } else if (ending == null) {
            try {
                end(
                        reachedEarlier != null
                                ? reachedEarlier
                                : session != null
                                        ? session.leave()
                                        : Ending.of(Outcome.Kind.LEFT, "left before the match started", 0));
            } catch (GameFault fault) {
                end(blame(fault));
            }
        }
    }

    /** Returns the session's outcome once its spectators have got the feed's end, or have had their time. */
    private @Nullable Ending afterSpectators(Session<G> current) {
        if (reachedEarlier == null) {
            reachedEarlier = current.ending();
            if (reachedEarlier == null) {
                return null;
            }

            current.onEnding(reachedEarlier);
        }
        return role.audience().isWorthStayingFor() ? null : reachedEarlier;
    }

    private @Nullable Ending gather() {
        lobbies.poll();
        Gathering lobby = lobbies.current();
        Ending failure = lobby.poll(session != null && isCurrent(session) && session.isLoaded());
        Sheet sheet = lobby.sheet();
        if (session != null && !isCurrent(session)) {
            setSession(null); // The draw was called off.
            remotes.unseatAll();
        }
        if (failure == null && session == null && sheet != null && lobby.isDrawn() && role.mayLoad(sheet)) {
            // The others should hear of the draw before creating the game keeps this peer busy.
            remotes.flushChannels();
            transport.flush();
            setSession(sessions.apply(sheet));
        } else if (session != null && lobby.isTimeToStart()) {
            session.start();
        }
        byte[] savedState = lobby.savedState();
        if (session != null && savedState != null) {
            session.offer(savedState);
        }
        return failure;
    }

    private boolean isCurrent(Session<G> candidate) {
        Sheet sheet = lobbies.current().sheet();
        return sheet != null
                && sheet.isDrawn()
                && sheet.draw() == candidate.sheet().draw();
    }

    private void setSession(@Nullable Session<G> current) {
        session = current;
        inbox.setSession(current);
    }

    /** Frees the links of those who got no seat, so that they can't use them all up. */
    private void sweepStrangers() {
        sweptNs = time.nowNs();
        boolean isGathering = session == null || !session.isUnderWay();
        for (Remote remote : remotes.all()) {
            int link = remote.link();
            if (remote.seat() >= 0
                    || role.keeps(remote)
                    || remotes.isContact(remote)
                    || (isGathering
                            && (lobbies.expects(remote)
                                    || lobbies.current().members().contains(remote)))) {
                strangerSeconds[link] = 0;
            } else if (remote.quietNs() > Timings.STRANGER_QUIET_NS || ++strangerSeconds[link] > STRANGER_SECONDS) {
                strangerSeconds[link] = 0;
                remotes.release(remote);
            }
        }
    }

    private Ending blame(GameFault fault) {
        long ticks = session == null ? 0 : session.local().settledTick();
        return Ending.of(Outcome.Kind.GAME_FAULT, "the game failed " + fault.getMessage(), ticks)
                .causedBy(fault.getCause() != null ? fault.getCause() : fault);
    }

    private void end(Ending reached) {
        ending = reached;
        try (Transport unused = isKept ? null : transport) {
            if (!isKept) {
                dismissBots();
            }
            sayGoodbye(reached.kind() == Outcome.Kind.FINISHED);
        } finally {
            if (session != null) {
                ending = session.close(reached);
            }
            events.add(MatchEvent.Type.ENDED, -1, reached.ticks(), reached.message());
        }
    }

    /** This peer may be a bot's only way to the others, so it forwards their goodbyes before it goes itself. */
    private void dismissBots() {
        if (closeBots.getAsBoolean()) {
            transport.poll(clock.nanoTime(), DEAF);
        }
    }

    private void sayGoodbye(boolean hasFinished) {
        Message goodbye = Goodbye.of(hasFinished);
        remotes.flushChannels();
        for (int i = 0; i < Goodbye.COPIES; i++) {
            for (Remote remote : remotes.all()) {
                if (session != null && remote.seat() >= 0) {
                    session.sendLast(remote, goodbye);
                } else {
                    remotes.send(remote, goodbye);
                }
            }
            transport.flush();
        }
    }
}
