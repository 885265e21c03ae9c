package dev.lightcone.internal.peer;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.MatchException;
import dev.lightcone.MatchListener;
import dev.lightcone.MatchStats;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.SeatStatus;
import dev.lightcone.Setup;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.lobby.Chat;
import dev.lightcone.internal.lobby.Gathering;
import dev.lightcone.internal.lobby.GuestLobby;
import dev.lightcone.internal.lobby.HostLobby;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.log.Author;
import dev.lightcone.internal.pace.Timing;
import dev.lightcone.internal.pace.TurnPace;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.wire.Time;
import dev.lightcone.internal.world.World;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.agrona.concurrent.UnsafeBuffer;

/** The one implementation of {@link Match} over a transport, which it closes when the match ends. */
public final class Peer<G extends Game> implements Match<G> {
    private final Surroundings surroundings;
    private final Gathering lobby;
    private final Chat chat;
    private final Lifecycle<G> lifecycle;
    private final SeatStatus[] statuses = new SeatStatus[Limits.SEATS];
    private boolean isPolling;

    private Peer(Surroundings surroundings, Gathering lobby, GameFactory<G> factory) {
        this.surroundings = surroundings;
        this.lobby = lobby;
        chat = new Chat(surroundings.time(), surroundings.events());
        lifecycle = new Lifecycle<>(surroundings, lobby, chat, factory);
        Arrays.setAll(statuses, seat -> new SeatView(seat, lobby, lifecycle::session));
    }

    public static <G extends Game> Match<G> host(
            Environment environment, Rules rules, GameFactory<G> factory, Options options) {
        return open(
                environment,
                options,
                factory,
                it -> new HostLobby(it.remotes(), it.time(), environment, it.events(), rules, options));
    }

    /** Joins whoever is at the transport's contact: a host, or any peer of a running match. */
    public static <G extends Game> Match<G> join(
            Environment environment, List<String> gameIds, GameFactory<G> factory, Options options) {
        return open(
                environment,
                options,
                factory,
                it -> new GuestLobby(it.remotes(), it.time(), environment, it.events(), gameIds, options));
    }

    /** Returns how often the peer took each rare path. */
    public static Map<String, Long> counters(Match<?> match) {
        return ((Peer<?>) match).surroundings.counters().snapshot();
    }

    private static <G extends Game> Match<G> open(
            Environment environment, Options options, GameFactory<G> factory, Function<Surroundings, Gathering> lobby) {
        try {
            if (!UnsafeBuffer.SHOULD_BOUNDS_CHECK) {
                throw new MatchException("packets can't be read safely with agrona.disable.bounds.checks; unset it");
            }
            Surroundings surroundings = Surroundings.of(environment, options);
            return new Peer<>(surroundings, lobby.apply(surroundings), factory);
        } catch (RuntimeException e) {
            environment.transport().close();
            throw e;
        }
    }

    @Override
    public int poll(MatchListener listener) {
        if (isPolling) {
            throw new IllegalStateException("poll was called from inside poll");
        }
        isPolling = true;
        try {
            return lifecycle.poll() + surroundings.events().deliver(listener);
        } finally {
            isPolling = false;
        }
    }

    @Override
    public void input(ByteBuffer input) {
        surroundings.controls().hold(input);
    }

    @Override
    public boolean submit(ByteBuffer command) {
        Session<G> session = lifecycle.session();
        if (session != null && !surroundings.controls().hasCommands()) {
            session.parts.player.onCommand();
        }
        return isOpen() && surroundings.controls().submit(command);
    }

    @Override
    public void endTurn() {
        if (isThinking() && session().parts.timing.pace() instanceof TurnPace turns) {
            turns.endTurn();
        }
    }

    @Override
    public boolean isThinking() {
        if (!isPlaying()
                || session().parts.stage.isOver()
                || !(session().parts.timing.pace() instanceof TurnPace turns)) {
            return false;
        }
        Author author = session().parts.stage.author();
        return author != null && author.log().bound() == tick() && turns.isOpen(tick());
    }

    @Override
    public Duration thinkTimeLeft() {
        return isThinking() && session().parts.timing.pace() instanceof TurnPace turns
                ? turns.thinkTimeLeft()
                : Duration.ZERO;
    }

    @Override
    public List<ByteBuffer> pendingCommands() {
        List<ByteBuffer> commands = new ArrayList<>();
        Session<G> session = lifecycle.session();
        Author author = session == null ? null : session.parts.stage.author();
        if (author != null) {
            author.listCommands(tick(), commands);
        }
        surroundings.controls().listCommands(commands);
        return commands;
    }

    @Override
    public Phase phase() {
        Session<G> session = lifecycle.session();
        Sheet sheet = lobby.sheet();
        if (lifecycle.ending() != null) {
            return Phase.ENDED;
        }
        if (session != null && session.isUnderWay()) {
            return session.parts.stage.world() != null ? Phase.PLAYING : Phase.RESTORING;
        }
        if (sheet == null || lobby.seat() < 0) {
            return Phase.CONNECTING;
        }
        return sheet.phase() == LobbyPhase.OPEN ? Phase.LOBBY : Phase.LOADING;
    }

    @Override
    public G game() {
        return world().isOver() ? world().settledGame() : world().game();
    }

    @Override
    public Setup setup() {
        return session().parts.setup;
    }

    @Override
    public int seat() {
        Session<G> session = lifecycle.session();
        return session != null ? session.parts.assembly.seat() : lobby.seat();
    }

    @Override
    public long tick() {
        Session<G> session = lifecycle.session();
        if (session == null) {
            return 0;
        }
        return session.parts.stage.isOver() ? session.parts.stage.settledTick() : session.parts.stage.tick();
    }

    @Override
    public long frontier(int actor) {
        return world().isOver() ? world().settledTick() : world().frontier(actor);
    }

    @Override
    public double renderTime(int actor) {
        Timing timing = session().parts.timing;
        return timing.isTurnBased() || world().isOver()
                ? frontier(actor)
                : timing.renderTimes().of(actor, Math.max(0, seat()), world());
    }

    @Override
    public Lobby lobby() {
        return lobby;
    }

    @Override
    public boolean chat(String text) {
        Session<G> session = lifecycle.session();
        List<Remote> listeners = session == null || !session.isUnderWay()
                ? lobby.members()
                : Arrays.stream(surroundings.remotes().all())
                        .filter(remote -> remote.seat() >= 0 && remote.quietNs() < 10 * Time.SECOND)
                        .toList();
        return isOpen() && chat.say(seat(), tick(), text, listeners);
    }

    @Override
    public boolean pause(Duration duration) {
        return isPlaying()
                && !session().parts.timing.isTurnBased()
                && session().parts.timing.pauses().pause(duration);
    }

    @Override
    public void resume() {
        if (isPlaying()) {
            session().parts.timing.pauses().resume();
        }
    }

    @Override
    public boolean isPaused() {
        return isPlaying() && session().parts.timing.pauses().isPaused();
    }

    @Override
    public SeatStatus status(int seat) {
        return statuses[Check.range("seat", seat, 0, Limits.SEATS - 1)];
    }

    @Override
    public MatchStats stats() {
        return surroundings.stats();
    }

    @Override
    public Optional<Outcome> outcome() {
        return Optional.ofNullable(lifecycle.ending());
    }

    @Override
    public void close() {
        lifecycle.leave();
    }

    private Session<G> session() {
        Session<G> session = lifecycle.session();
        if (session == null) {
            throw new IllegalStateException("the match hasn't started; wait for isPlaying()");
        }
        return session;
    }

    private World<G> world() {
        World<G> world = session().parts.stage.shown();
        if (world == null) {
            throw new IllegalStateException("there is no game yet; wait for isPlaying()");
        }
        return world;
    }
}
