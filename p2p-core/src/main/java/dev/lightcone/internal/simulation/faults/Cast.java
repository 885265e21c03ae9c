package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.PeerProgram;
import dev.lightcone.internal.simulation.Program;
import dev.lightcone.internal.simulation.oracle.Ledger;
import dev.lightcone.internal.simulation.oracle.ProbeBot;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.wire.Seats;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The players of a trial, who come, go and try again as people would. */
final class Cast {
    /** Longer than any storm, so that only a match that is really gone is given up. */
    static final Duration PATIENCE = Duration.ofSeconds(45);

    final List<Player> players = new ArrayList<>();
    final Ledger ledger;
    final RevealWatch reveals;

    private final Scenario scenario;
    private final Dice dice;
    private final Trace trace;
    private final @Nullable Cheat cheat;
    private BiConsumer<Player, MatchEvent> observer = (player, event) -> {};
    private Node.@Nullable Room room;
    private int authors;
    /** Remembered, since a cheater that has just restarted knows no seat. */
    private long cheaters;

    Cast(Cluster cluster, Scenario scenario, Dice dice, Trace trace, @Nullable Cheat cheat) {
        this.scenario = scenario;
        this.dice = dice;
        this.trace = trace;
        this.cheat = cheat;
        ledger = new Ledger(scenario.rules().seats(), cheat != null);
        int cheater = cheat == null ? -1 : dice.between(0, scenario.players() - 1);
        for (int i = 0; i < scenario.rules().seats(); i++) {
            Player player = new Player(cluster, i != cheater, this::launch);
            player.node.setPollInterval(scenario.drawPollInterval(dice)).setClockDrift(dice.between(-200, 200));
            players.add(player);
        }
        reveals = new RevealWatch(this, trace);
    }

    void observe(BiConsumer<Player, MatchEvent> observer) {
        this.observer = observer;
    }

    /** Has the match played before a referee, and recorded by each process. */
    void meetIn(Node.Room refereed) {
        room = refereed;
    }

    void gather() {
        Player host = players.get(0);
        if (room == null) {
            host.node.host();
        } else {
            host.node.host(room);
        }
        players.subList(1, scenario.players()).forEach(guest -> guest.node.join(host.node));
    }

    List<Player> those(Predicate<Player> condition) {
        return players.stream().filter(condition).toList();
    }

    boolean isCheater(int seat) {
        return Seats.has(cheaters(), seat);
    }

    /** Returns the cheater's seat as a set, which is empty until it has started. */
    long cheaters() {
        for (Player player : players) {
            cheaters |=
                    !player.isHonest && player.seat() >= 0 && player.life().hasStarted() ? Seats.of(player.seat()) : 0;
        }
        return cheaters;
    }

    /** Returns whether the match has died with its peers: no honest process that runs, or is ending, has had its state. */
    boolean hasLostEveryState(@Nullable Player ending) {
        return players.stream()
                .noneMatch(it -> it.isHonest
                        && (it.isRunning() || it == ending)
                        && it.life().hasHadAState());
    }

    /** Crashes the player, or lets it leave politely. */
    void remove(Player player, boolean isPolite) {
        player.wantsToPlay = false;
        if (isPolite) {
            player.match().close();
        }
        player.node.crash();
    }

    /** Starts the player's process, through any peer that is playing, and an honest one if there is one. */
    void bringIn(Player player) {
        List<Player> contacts = those(other -> other != player && other.isHonest && other.isPlaying());
        contacts = contacts.isEmpty() ? those(other -> other != player && other.isPlaying()) : contacts;
        player.wantsToPlay = true;
        if (!contacts.isEmpty()) {
            Player contact = dice.oneOf(contacts);
            player.contact = contact;
            trace.note(player.node + " joins through " + contact);
            player.node.join(contact.node);
        }
    }

    /** Lets those who are knocking at a dead address, or found none, try another. */
    void retryJoins() {
        for (Player player : players) {
            boolean isUnborn = player.lives.isEmpty()
                    || (!player.node.isRunning() && player.match().isOpen());
            boolean hasLeft = !player.lives.isEmpty() && player.life().endedAs(Outcome.Kind.LEFT);
            boolean knocksInVain = player.node.isRunning()
                    && (player.match().phase() == Match.Phase.CONNECTING || knowsNobodyWhoPlays(player))
                    && player.contact != null
                    && !player.contact.isPlaying();
            if (player.wantsToPlay && (isUnborn || hasLeft || knocksInVain)) {
                bringIn(player);
            }
        }
    }

    /** A newcomer whose contact died before passing on the verdicts has heard of no other late joiner. */
    private boolean knowsNobodyWhoPlays(Player newcomer) {
        History history = Peer.history(newcomer.match());
        return newcomer.seat() < 0
                && history != null
                && those(other ->
                                other.isPlaying() && !Seats.has(history.roster().free(), other.seat()))
                        .isEmpty();
    }

    private Life launch(Player player, Environment environment, boolean isHost) {
        List<ProbeGame> instances = new ArrayList<>();
        boolean predicts = scenario.rules().prediction() > 0;
        PredictionWatch predictions =
                new PredictionWatch((turn, actor) -> room == null && reveals.isUnshown(turn, actor), trace);
        Options options = Options.defaults().withPlayers(scenario.players()).withPatience(PATIENCE);
        Program<ProbeGame> program = PeerProgram.of(
                scenario.rules(),
                setup -> {
                    if (!player.loadTime.isZero()) {
                        player.node.freeze(player.loadTime);
                    }
                    ProbeGame game = scenario.terrain().create(setup, ledger.writtenBy(player.node.address()));
                    if (predicts) {
                        game.witness().setWatcher(predictions);
                    }
                    instances.add(game);
                    return game;
                },
                room == null ? options : options.withRecording(Disk.replayOf(player, player.lives.size())));
        Match<ProbeGame> match = cheat == null || player.isHonest
                ? program.start(environment, isHost)
                : cheat.start(program, environment, isHost);
        predictions.follow(match);
        ProbeBot bot = new ProbeBot(authors++, dice.fork()).holding(predicts ? dice.oneOf(1, 8, 40, 40) : 1);
        return new Life(
                match, bot, scenario.players(), instances, predictions, event -> observer.accept(player, event));
    }
}
