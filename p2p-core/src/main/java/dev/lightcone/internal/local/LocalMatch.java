package dev.lightcone.internal.local;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Lobby;
import dev.lightcone.Match;
import dev.lightcone.MatchListener;
import dev.lightcone.MatchStats;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.SavedMatch;
import dev.lightcone.SeatStatus;
import dev.lightcone.Setup;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.Storage;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.roster.Bans;
import dev.lightcone.internal.save.Saved;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Fabric;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.agrona.concurrent.NanoClock;

/**
 * The player's match, whose poll also polls the bots. They are real peers on an in-memory network, each stepping in
 * its own shuffled order, so a game that would desync online does so here too.
 *
 * @param <G> the game
 */
public final class LocalMatch<G extends Game> implements Match<G> {
    private static final Storage NOWHERE = file -> OutputStream.nullOutputStream();

    private final GameClock clock;
    private final Match<G> player;
    private final List<Match<G>> others;
    private final Bot<G> bot;

    private LocalMatch(GameClock clock, Match<G> player, List<Match<G>> others, Bot<G> bot) {
        this.clock = clock;
        this.player = player;
        this.others = others;
        this.bot = bot;
    }

    /** The match is open whatever the rules say, and has no input delay unless they fix one. */
    public static <G extends Game> Match<G> create(
            Rules rules,
            GameFactory<G> factory,
            Bot<G> bot,
            Options options,
            NanoClock wallClock,
            RandomGenerator entropy,
            Storage storage) {
        GameClock clock = new GameClock(wallClock);
        Fabric fabric = new Fabric(clock, new Dice(entropy.nextLong()));
        Rules localRules = rules.withProtection(Protection.OPEN)
                .withInputDelay(rules.inputDelay().orElse(0))
                .withRevealTimeout(Duration.ofMinutes(1));
        int host = fabric.newAddress();
        Environment own = new Environment(
                fabric.open(host, Fabric.NO_ADDRESS), fabric.signer(host), clock, entropy, storage, true);
        Saved saved = (Saved) options.resume().orElse(null);
        int players = saved == null
                ? options.players().orElse(rules.seats())
                : saved.owners().size();
        List<Integer> guests = IntStream.range(1, players)
                .mapToObj(unused -> fabric.newAddress())
                .toList();
        Options hosting = saved == null
                ? options
                : options.withResume(reassigned(saved, fabric, host, guests)).withPlayers(players);
        Match<G> player = Peer.host(own, localRules, factory, hosting);
        List<Match<G>> others = new ArrayList<>();
        for (int guest : guests) {
            others.add(Peer.join(
                    new Environment(fabric.open(guest, host), fabric.signer(guest), clock, entropy, NOWHERE, true),
                    List.of(rules.gameId()),
                    factory,
                    Options.defaults()
                            .withProfile(Profile.named("Bot " + (others.size() + 1)))
                            .withRematch(options.allowsRematch())));
        }
        return new LocalMatch<>(clock, player, others, bot);
    }

    /** The bots go first, so that their actions for a tick are there when the player's peer finds it due. */
    @Override
    public int poll(MatchListener listener) {
        if (!player.isOpen()) {
            return player.poll(listener); // Or the bots would give up waiting, and play the rematch among themselves.
        }
        clock.advance();
        int work = 0;
        for (int i = 0; i < others.size(); i++) {
            Match<G> other = others.get(i);
            if (other.isPlaying()) {
                bot.play(other);
            }
            work += other.poll(MatchListener.NONE);
            if (!other.isOpen()) {
                others.set(i, other.rematch().orElse(other));
            }
        }
        work += player.poll(listener);
        for (int i = 0; i < others.size(); i++) {
            work += others.get(i).poll(MatchListener.NONE);
        }
        return work;
    }

    @Override
    public void close() {
        player.close();
        others.forEach(Match::close);
    }

    @Override
    public void input(ByteBuffer input) {
        player.input(input);
    }

    @Override
    public boolean submit(ByteBuffer command) {
        return player.submit(command);
    }

    @Override
    public void endTurn() {
        player.endTurn();
    }

    @Override
    public boolean isThinking() {
        return player.isThinking();
    }

    @Override
    public Duration thinkTimeLeft() {
        return player.thinkTimeLeft();
    }

    @Override
    public List<ByteBuffer> pendingCommands() {
        return player.pendingCommands();
    }

    @Override
    public Phase phase() {
        return player.phase();
    }

    @Override
    public G game() {
        return player.game();
    }

    @Override
    public G predicted() {
        return player.predicted();
    }

    @Override
    public Setup setup() {
        return player.setup();
    }

    @Override
    public int seat() {
        return player.seat();
    }

    @Override
    public long tick() {
        return player.tick();
    }

    @Override
    public long predictedTick() {
        return player.predictedTick();
    }

    @Override
    public long frontier(int actor) {
        return player.frontier(actor);
    }

    @Override
    public double renderTime(int actor) {
        return player.renderTime(actor);
    }

    @Override
    public double[] pose(int actor, double[] out) {
        return player.pose(actor, out);
    }

    @Override
    public Lobby lobby() {
        return player.lobby();
    }

    @Override
    public boolean chat(String text) {
        return player.chat(text);
    }

    @Override
    public boolean pause(Duration duration) {
        return player.pause(duration);
    }

    @Override
    public void resume() {
        player.resume();
    }

    @Override
    public boolean isPaused() {
        return player.isPaused();
    }

    @Override
    public SeatStatus status(int seat) {
        return player.status(seat);
    }

    @Override
    public MatchStats stats() {
        return player.stats();
    }

    @Override
    public Optional<Outcome> outcome() {
        return player.outcome();
    }

    @Override
    public Optional<SavedMatch> save() {
        return player.save();
    }

    @Override
    public Optional<Match<G>> rematch() {
        return player.rematch().map(next -> {
            Match<G> match = new LocalMatch<>(clock, next, new ArrayList<>(others), bot);
            others.clear();
            return match;
        });
    }

    @Override
    public boolean addBot(Profile profile, Bot<G> added) {
        return player.addBot(profile, added);
    }

    /** Identities last for one local match only, so the saver's seat goes to the player, and the others to the bots. */
    private static Saved reassigned(Saved saved, Fabric fabric, int host, List<Integer> guests) {
        Iterator<Integer> bots = guests.iterator();
        List<Saved.Owner> owners = saved.owners().stream()
                .map(it -> new Saved.Owner(
                        it.seat(),
                        fabric.signer(it.seat() == saved.saver() ? host : bots.next())
                                .key(),
                        it.profile(),
                        0))
                .toList();
        return new Saved(saved.setup(), saved.ticks(), saved.saver(), owners, Bans.NONE, saved.state());
    }
}
