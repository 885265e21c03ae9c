package dev.lightcone.internal.simulation.faults;

import dev.lightcone.internal.codecs.wire.BriefingDecoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Spell;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Says where the seventh invariant ends: between two seats or two survivors, of which one is the cheater. Each answer
 * holds for one moment, verdict or loaded state. And so that the cheater can't bring that state about, two honest peers that play
 * together must never go over to a history in which it is alone.
 */
final class Majorities implements FrameTap.Listener {
    /** Two honest processes that were present on one verdict, and heard each other. */
    private record Pair(Player one, Life life, Player other, Life otherLife) {}

    private final Cluster cluster;
    private final Cast cast;
    /** Whether no fault can take the honest peers' majority, so that the invariant holds throughout. */
    private final boolean isUnbreakable;

    private final long[][] deliveredNs;
    private final List<Pair> pairs = new ArrayList<>();
    private final Set<Life> lastBriefedByTheCheater = new HashSet<>();
    private final Set<Life> misled = new HashSet<>();
    private final Set<Life> believers = new HashSet<>();

    Majorities(Cluster cluster, Scenario scenario, Cast cast) {
        this.cluster = cluster;
        this.cast = cast;
        isUnbreakable = scenario.plot() == Scenario.Plot.BAD_NETWORK && scenario.players() >= 3;
        deliveredNs = new long[cast.players.size()][cast.players.size()];
    }

    @Override
    public void onDelivered(int from, int to) {
        deliveredNs[from][to] = cluster.nowNs();
    }

    /** A briefing's actions become part of the state, with or without a restore. */
    @Override
    public void onMessageSent(int from, int to, Message message) {
        if (message.templateId() != BriefingDecoder.TEMPLATE_ID || to >= cast.players.size()) {
            return;
        }
        Player briefed = cast.players.get(to);
        if (cast.players.get(from).isHonest) {
            lastBriefedByTheCheater.remove(briefed.life());
            return;
        }
        lastBriefedByTheCheater.add(briefed.life());
        if (isOneAgainstOne(briefed, Long.MAX_VALUE)) {
            believers.add(briefed.life());
        }
    }

    boolean isUnbreakable() {
        return isUnbreakable;
    }

    /** Returns whether the cheater has a say on the player's state at the tick, and no other honest peer has one now. */
    boolean isOneAgainstOne(Player player, long tick) {
        Roster roster = roster(player);
        if (isUnbreakable || roster == null || cast.cheaters() == 0) {
            return false;
        }
        Spell cheater = roster.spell(Seats.first(cast.cheaters()));
        return (cheater.stint() != null || cheater.firstTick() >= tick)
                && playing().stream().noneMatch(other -> other != player && Seats.has(roster.present(), other.seat()));
    }

    /** Called when an honest player has loaded a state. Its last witness may have gone while the briefing travelled. */
    void onRestored(Player player) {
        misled.remove(player.life());
        if (!isOneAgainstOne(player, Long.MAX_VALUE)) {
            believers.remove(player.life());
        } else if (lastBriefedByTheCheater.contains(player.life())) {
            believers.add(player.life());
        }
    }

    /** Called when a desync names this honest player itself. A state that the cheater invented was never a shared one. */
    void onNamedItself(Player player) {
        if (hasItsStateOnTheCheatersWord(player)) {
            misled.add(player.life());
            pairs.removeIf(pair -> pair.one == player || pair.other == player);
        }
    }

    /** Returns whether a desync has shown the player's state from the cheater to be false, and no two play on a true one. */
    boolean isMisled(Player player) {
        return misled.contains(player.life())
                && playing().stream()
                                .filter(it -> !hasItsStateOnTheCheatersWord(it))
                                .count()
                        < 2;
    }

    /** Returns whether the player's state stems from a briefing by the cheater that no honest peer could deny. */
    boolean hasItsStateOnTheCheatersWord(Player player) {
        return !player.lives.isEmpty() && believers.contains(player.life());
    }

    /** Returns whether all other honest players in this one's history have their state on the cheater's word. */
    boolean isAmongBelievers(Player player) {
        List<Player> others = playing().stream()
                .filter(other -> other != player && Seats.has(present(player), other.seat()))
                .toList();
        return !others.isEmpty() && others.stream().allMatch(this::hasItsStateOnTheCheatersWord);
    }

    /** Returns whether the player's way back leads through the cheater, no two honest peers playing together now. */
    boolean isAtTheCheatersMercy(Player player) {
        List<Player> playing = playing();
        return !isUnbreakable
                && (present(player) & cast.cheaters()) != 0
                && playing.stream().noneMatch(one -> playing.stream().anyMatch(other -> shareAVerdict(one, other)));
    }

    /** Returns whether a verdict in the player's history took its seat for good, with no third peer present. */
    boolean wasOustedByTheCheaterAlone(Player player) {
        return wasOusted(cluster.fabric().signer(player.node.address()).key(), player);
    }

    /** The same for the seat's owner, in the viewer's history. */
    boolean wasOustedByTheCheaterAlone(int seat, Player viewer) {
        Roster roster = roster(viewer);
        PeerKey owner = roster == null ? null : roster.owner(seat);
        return owner != null && wasOusted(owner, viewer);
    }

    /** Returns how many of the history's verdicts had two honest voters, who outnumber the cheater. */
    long verdictsWithAnHonestMajority(History history) {
        return IntStream.range(0, history.length())
                .filter(number -> Seats.count(history.rosterAt(number).present() & ~cast.cheaters()) >= 2)
                .count();
    }

    void inspect() {
        for (Pair pair : pairs) {
            boolean isUnbroken = pair.one.life() == pair.life
                    && pair.other.life() == pair.otherLife
                    && pair.other.node.isRunning()
                    && (pair.other.isPresent() || present(pair.other) == cast.cheaters());
            if (isUnbroken && present(pair.one) == cast.cheaters()) {
                throw Invariant.NO_MEMBER_TAKES_FROM_THE_OTHERS.broken(
                        pair.one + " followed the cheater alone, though it played together with " + pair.other);
            }
        }
        pairs.clear();
        List<Player> playing = playing();
        for (Player one : playing) {
            for (Player other : playing) {
                if (shareAVerdict(one, other) && hears(one, other) && hears(other, one)) {
                    pairs.add(new Pair(one, one.life(), other, other.life()));
                }
            }
        }
    }

    private boolean wasOusted(PeerKey key, Player viewer) {
        History history = Peer.history(viewer.match());
        return !isUnbreakable
                && history != null
                && IntStream.range(0, history.length())
                        .anyMatch(
                                number -> oustsUnopposed(history.rosterAt(number), history.rosterAt(number + 1), key));
    }

    private boolean oustsUnopposed(Roster before, Roster after, PeerKey key) {
        int seat = before.seatOf(key);
        return seat >= 0
                && (before.present() & ~Seats.of(seat)) == cast.cheaters()
                && cast.cheaters() != 0
                && Seats.has((after.evicted() & ~before.evicted()) | after.free(), seat);
    }

    private boolean hears(Player listener, Player speaker) {
        return cluster.nowNs() - deliveredNs[speaker.node.address()][listener.node.address()] < Timings.SILENCE_NS;
    }

    private List<Player> playing() {
        return cast.those(player -> player.isHonest && player.isPresent());
    }

    private static boolean shareAVerdict(Player one, Player other) {
        Roster its = roster(one);
        Roster theirs = roster(other);
        return one != other && its != null && theirs != null && its.hash().equals(theirs.hash());
    }

    private static long present(Player player) {
        Roster roster = roster(player);
        return roster == null ? 0 : roster.present();
    }

    private static @Nullable Roster roster(Player player) {
        History history = Peer.history(player.match());
        return history == null ? null : history.roster();
    }
}
