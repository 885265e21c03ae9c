package dev.lightcone.internal.peer;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchException;
import dev.lightcone.MatchListener;
import dev.lightcone.MatchStats;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.SavedMatch;
import dev.lightcone.SeatStatus;
import dev.lightcone.Setup;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.Unflipped;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.event.Counters;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.event.Stats;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Poster;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.lobby.Chat;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Gathering;
import dev.lightcone.internal.lobby.HostLobby;
import dev.lightcone.internal.lobby.Lobbies;
import dev.lightcone.internal.lobby.LobbySides;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.lobby.SpectatorLobby;
import dev.lightcone.internal.log.Controls;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.World;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Match} over a transport, which it closes when the match ends. */
public final class Peer<G extends Game> implements Match<G> {
    private final Environment environment;
    private final Options options;
    private final GameFactory<G> factory;
    private final boolean isBot;
    private final Remotes remotes;
    private final Controls controls = new Controls();
    private final Events events = new Events();
    private final Counters counters = new Counters();
    private final Stats stats;
    private final Lobbies lobbies;
    private final Role role;
    private final Lobby lobbyView;
    private final Chat chat;
    private final Lifecycle<G> lifecycle;
    private final SeatStatus[] statuses = new SeatStatus[Limits.SEATS];

    private Bots<G> bots = new Bots<>();
    private int viewpoint;
    private boolean isPolling;
    private boolean hasWarnedOfABuffer;

    private Peer(
            Environment environment,
            Options options,
            GameFactory<G> factory,
            boolean isBot,
            Function<LobbySides, Lobbies> entry,
            List<String> watchedGames) {
        this.environment = environment;
        this.options = options;
        this.factory = factory;
        this.isBot = isBot;
        Transport transport = environment.transport();
        Time time = new Time(environment.clock().nanoTime());
        remotes = new Remotes(transport, time, environment.entropy());
        stats = new Stats(transport::rejectedPackets);
        Door door = new Door(remotes);
        lobbies = entry.apply(new LobbySides(remotes, time, environment, events, door, options));
        chat = new Chat(time, events);
        role = lobbies.current() instanceof SpectatorLobby watching
                ? new SpectatorRole(
                        environment, time, remotes, door, events, watching, watchedGames, options.patience())
                : new PlayerRole(environment, time, remotes, door, lobbies, options.patience());
        Inbox inbox = new Inbox(remotes, lobbies, role, door, chat, stats, counters, events);
        lifecycle = new Lifecycle<>(
                transport,
                environment.clock(),
                time,
                remotes,
                events,
                lobbies,
                role,
                inbox,
                options.allowsRematch() && !isSpectator(),
                () -> bots.close(),
                sheet -> openSession(time, sheet));
        lobbyView = new LobbyView(lobbies, environment.signer(), lifecycle);
        Arrays.setAll(statuses, seat -> new SeatView(seat, lobbies, lifecycle::session));
        transport.advertise(this::poster);
    }

    public static <G extends Game> Match<G> host(
            Environment environment, Rules rules, GameFactory<G> factory, Options options) {
        return open(environment, options, factory, false, sides -> sides.hosting(rules));
    }

    /** Joins whoever is at the transport's contact: a host, or any peer of a running match. */
    public static <G extends Game> Match<G> join(
            Environment environment, List<String> gameIds, GameFactory<G> factory, Options options) {
        return open(environment, options, factory, false, sides -> sides.joining(gameIds));
    }

    /** Watches the match at the transport's contact: a player, a referee or another spectator. */
    public static <G extends Game> Match<G> watch(
            Environment environment, List<String> gameIds, GameFactory<G> factory, Options options) {
        Function<LobbySides, Lobbies> entry = sides -> {
            Gathering lobby = sides.watching();
            return () -> lobby;
        };
        return checked(environment, () -> new Peer<>(environment, options, factory, false, entry, gameIds));
    }

    /** Returns the peer's side of the lobby, for a test to meddle with. */
    public static Gathering gathering(Match<?> match) {
        return ((Peer<?>) match).lobbies.current();
    }

    /** Returns how often the peer took each rare path, and the first bug that a packet ran into. */
    public static Counters counters(Match<?> match) {
        return ((Peer<?>) match).counters;
    }

    /** Returns the peer's logs, by which a simulation numbers what it overhears; null before the seed is drawn. */
    public static @Nullable Logs logs(Match<?> match) {
        return ((Peer<?>) match).lifecycle.session() instanceof MeshSession<?> mesh ? mesh.logs() : null;
    }

    /** Returns the peer's verdicts, for a simulation to check; null before the seed is drawn. */
    public static @Nullable History history(Match<?> match) {
        return ((Peer<?>) match).lifecycle.session() instanceof MeshSession<?> mesh ? mesh.history() : null;
    }

    /** Returns what the peer keeps of a feed, for a simulation to measure; null if it has none. */
    public static @Nullable Feed feed(Match<?> match) {
        Session<?> session = ((Peer<?>) match).lifecycle.session();
        return session == null ? null : session.feed();
    }

    private static <G extends Game> Peer<G> open(
            Environment environment,
            Options options,
            GameFactory<G> factory,
            boolean isBot,
            Function<LobbySides, Lobbies> entry) {
        return checked(environment, () -> new Peer<>(environment, options, factory, isBot, entry, List.of()));
    }

    private static <G extends Game> Peer<G> checked(Environment environment, Supplier<Peer<G>> peer) {
        try {
            if (!UnsafeBuffer.SHOULD_BOUNDS_CHECK) {
                throw new MatchException("packets can't be read safely with agrona.disable.bounds.checks; unset it");
            }
            return peer.get();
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
            int work = isOpen() ? bots.poll(events) : 0;
            work += lifecycle.poll();
            return work + events.deliver(listener);
        } finally {
            isPolling = false;
        }
    }

    @Override
    public void input(ByteBuffer input) {
        controls.hold(input);
        warnIfUnflipped("the input", input);
    }

    @Override
    public boolean submit(ByteBuffer command) {
        Session<G> session = lifecycle.session();
        if (session != null && !controls.hasCommands()) {
            session.playing().onCommand();
        }
        warnIfUnflipped("a command", command);
        return isOpen() && !isSpectator() && controls.submit(command);
    }

    @Override
    public void endTurn() {
        if (isThinking()) {
            session().playing().endTurn();
        }
    }

    @Override
    public boolean isThinking() {
        return isPlaying() && !session().local().isOver() && session().playing().isThinking();
    }

    @Override
    public Duration thinkTimeLeft() {
        return isThinking() ? session().playing().thinkTimeLeft() : Duration.ZERO;
    }

    @Override
    public List<ByteBuffer> pendingCommands() {
        List<ByteBuffer> commands = new ArrayList<>();
        Session<G> session = lifecycle.session();
        if (session != null) {
            session.playing().listCommands(predictedTick(), commands);
        }
        controls.listCommands(commands);
        return commands;
    }

    @Override
    public Phase phase() {
        Session<G> session = lifecycle.session();
        Sheet sheet = lobbies.current().sheet();
        if (lifecycle.ending() != null) {
            return Phase.ENDED;
        }
        if (session != null && session.isUnderWay()) {
            return session.local().world() != null ? Phase.PLAYING : Phase.RESTORING;
        }
        if (sheet == null || !lobbies.current().hasPlace()) {
            return Phase.CONNECTING;
        }
        return sheet.phase() == LobbyPhase.OPEN ? Phase.LOBBY : Phase.LOADING;
    }

    @Override
    public G game() {
        return world().isOver() ? world().settledGame() : world().game();
    }

    @Override
    public G predicted() {
        return session().presentation().shown(world()).game();
    }

    @Override
    public Setup setup() {
        return session().setup();
    }

    @Override
    public int seat() {
        Session<G> session = lifecycle.session();
        return session != null ? session.self().seat() : lobbies.current().seat();
    }

    @Override
    public boolean isSpectator() {
        return role instanceof SpectatorRole;
    }

    @Override
    public int viewpoint() {
        return isSpectator() ? Math.min(viewpoint, seats() - 1) : seat();
    }

    @Override
    public void setViewpoint(int seat) {
        viewpoint = Check.range("seat", seat, 0, seats() - 1);
    }

    @Override
    public Optional<String> referee() {
        return Optional.ofNullable(role.referee()).map(PeerKey::fingerprint);
    }

    @Override
    public long tick() {
        Session<G> session = lifecycle.session();
        if (session == null) {
            return 0;
        }
        return session.local().isOver()
                ? session.local().settledTick()
                : session.local().tick();
    }

    @Override
    public long predictedTick() {
        Session<G> session = lifecycle.session();
        World<G> world = session == null ? null : session.local().shown();
        return world == null || seat() < 0
                ? tick()
                : session().presentation().shown(world).frontier(seat());
    }

    @Override
    public long frontier(int actor) {
        return world().isOver() ? world().settledTick() : world().frontier(actor);
    }

    @Override
    public double renderTime(int actor) {
        return session().presentation().renderTime(world(), actor);
    }

    @Override
    public double[] pose(int actor, double[] out) {
        return session().presentation().pose(world(), actor, out);
    }

    @Override
    public Optional<String> invitation() {
        return isOpen() ? environment.transport().invitation() : Optional.empty();
    }

    @Override
    public Lobby lobby() {
        return lobbyView;
    }

    @Override
    public boolean chat(String text) {
        Session<G> session = lifecycle.session();
        List<Remote> listeners =
                session == null || !session.isUnderWay() ? lobbies.current().members() : session.listeners();
        return isOpen() && chat.say(seat(), tick(), text, listeners);
    }

    @Override
    public boolean pause(Duration duration) {
        return isPlaying() && session().playing().pause(duration);
    }

    @Override
    public void resume() {
        if (isPlaying()) {
            session().playing().resume();
        }
    }

    @Override
    public boolean isPaused() {
        return isPlaying() && session().playing().isPaused();
    }

    @Override
    public SeatStatus status(int seat) {
        return statuses[Check.range("seat", seat, 0, Limits.SEATS - 1)];
    }

    @Override
    public MatchStats stats() {
        return stats;
    }

    @Override
    public Optional<Outcome> outcome() {
        return Optional.ofNullable(lifecycle.ending());
    }

    @Override
    public Optional<SavedMatch> save() {
        try {
            return Optional.ofNullable(lifecycle.session())
                    .filter(Session::isUnderWay)
                    .map(Session::save);
        } catch (GameFault fault) {
            throw new MatchException(
                    "the match can't be saved, since the game failed " + fault.getMessage(),
                    Objects.requireNonNullElse(fault.getCause(), fault));
        }
    }

    @Override
    public Optional<Match<G>> rematch() {
        if (!lifecycle.handOver()) {
            return Optional.empty();
        }
        Session<G> finished = session();
        Options next = options.withProfile(finished.roster().profile(seat()));
        Peer<G> peer = open(
                environment,
                next,
                factory,
                isBot,
                sides -> sides.rematching(
                        finished.sheet(), finished.setup(), finished.roster(), finished.gone(), !isBot));
        peer.bots = bots;
        bots = new Bots<>();
        return Optional.of(peer);
    }

    @Override
    public boolean addBot(Profile profile, Bot<G> bot) {
        Optional<Transport.Sibling> sibling = takesNewcomers()
                        && bots.count() < lobbyView.rules().orElseThrow().seats() - 1
                ? environment.transport().openSibling()
                : Optional.empty();
        sibling.ifPresent(it -> {
            Environment own = new Environment(
                    it.transport(),
                    it.signer(),
                    environment.clock(),
                    environment.entropy(),
                    environment.storage(),
                    environment.shuffleSteps());
            Options botOptions = Options.defaults()
                    .withProfile(profile)
                    .withPatience(options.patience())
                    .withLobbyTimeout(options.lobbyTimeout())
                    .withLoadTimeout(options.loadTimeout())
                    .withRematch(options.allowsRematch());
            List<String> gameIds = List.of(lobbyView.rules().orElseThrow().gameId());
            if (!isPlaying() && lobbies.current() instanceof HostLobby hosted) {
                hosted.invite(it.signer().key());
            }
            bots.add(bot, open(own, botOptions, factory, true, sides -> sides.joining(gameIds)));
        });
        return sibling.isPresent();
    }

    @Override
    public void close() {
        lifecycle.leave();
    }

    /** Returns the most that there can be, until the rules are known. */
    private int seats() {
        Sheet sheet = lobbies.current().sheet();
        return sheet == null ? Limits.SEATS : sheet.rules().seats();
    }

    private Session<G> openSession(Time time, Sheet sheet) {
        if (role instanceof SpectatorRole watching) {
            return new SpectatorSession<>(
                    environment, options, time, remotes, events, stats, sheet, factory, watching.search());
        }
        Profile profile = lobbies.current().ownProfile();
        Remote referee = ((PlayerRole) role).refereeLink();
        return referee != null
                ? new RefereedSession<>(
                        environment, options, time, remotes, controls, events, stats, sheet, factory, referee, profile)
                : new MeshSession<>(
                        environment,
                        options,
                        time,
                        remotes,
                        controls,
                        events,
                        stats,
                        counters,
                        sheet,
                        factory,
                        profile);
    }

    private boolean takesNewcomers() {
        return !isSpectator() && (isPlaying() || (isOpen() && lobbies.current() instanceof HostLobby));
    }

    private @Nullable Poster poster() {
        // The transport asks as it polls, when the lobby may have a newer sheet than the session that the seats show.
        Session<G> session = lifecycle.session();
        Sheet sheet = session != null ? session.sheet() : lobbies.current().sheet();
        if (sheet == null || !isOpen()) {
            return null;
        }
        List<String> names = IntStream.range(0, sheet.rules().seats())
                .mapToObj(this::status)
                .filter(it -> it.presence() != SeatStatus.Presence.FREE)
                .map(it -> it.profile().name())
                .toList();
        int openSeats = session != null
                ? Seats.count(session.roster().open())
                : sheet.terms().isLocked() ? 0 : sheet.rules().seats() - names.size();
        return new Poster(sheet.host(), takesNewcomers(), sheet.rules(), names, openSeats, isPlaying());
    }

    private void warnIfUnflipped(String name, ByteBuffer buffer) {
        if (!hasWarnedOfABuffer && Unflipped.seemsSo(buffer) && isOpen()) {
            hasWarnedOfABuffer = true;
            events.add(
                    MatchEvent.Type.WARNING,
                    MatchEvent.Reason.UNFLIPPED_BUFFER,
                    -1,
                    tick(),
                    Unflipped.warning(name, buffer));
        }
    }

    private Session<G> session() {
        Session<G> session = lifecycle.session();
        if (session == null) {
            Ending ending = lifecycle.ending();
            throw new IllegalStateException(
                    ending == null
                            ? "the match hasn't started; wait for isPlaying()"
                            : "the match ended before it started: " + ending.message());
        }
        return session;
    }

    private World<G> world() {
        World<G> world = session().local().shown();
        if (world == null) {
            throw new IllegalStateException("there is no game yet; wait for isPlaying()");
        }
        return world;
    }
}
