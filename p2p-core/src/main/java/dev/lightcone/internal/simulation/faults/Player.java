package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.simulation.Node;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One identity in a trial, through all of its restarts. */
final class Player implements Machine {
    /** Starts a process for a player. */
    interface Launcher {
        Life launch(Player player, Environment environment, boolean isHost);
    }

    final Node<ProbeGame> node;
    final boolean isHonest;
    final List<Life> lives = new ArrayList<>();

    /** Whether the player is trying to play: not before a late join, nor between a crash and its restart. */
    boolean wantsToPlay;

    /** Whether no fault strikes its machine, or its link to the referee. */
    boolean isSheltered;

    boolean wasPestered;
    boolean wasCorrupted;
    /** How long its machine needs to create the game. */
    Duration loadTime = Duration.ZERO;

    @Nullable
    Player contact;

    Player(Cluster cluster, boolean isHonest, Launcher launcher) {
        this.isHonest = isHonest;
        node = cluster.add((environment, isHost) -> begin(launcher.launch(this, environment, isHost)));
    }

    Life life() {
        return lives.get(lives.size() - 1);
    }

    Match<ProbeGame> match() {
        return life().match;
    }

    int seat() {
        return lives.isEmpty() ? -1 : match().seat();
    }

    @Override
    public int address() {
        return node.address();
    }

    @Override
    public boolean isRunning() {
        return node.isRunning();
    }

    boolean isPlaying() {
        return node.isRunning() && match().isPlaying();
    }

    /** Returns whether it has told its spectators that the match is over. */
    boolean hasEndedItsFeed() {
        Feed feed = lives.isEmpty() ? null : Peer.feed(match());
        return feed != null && feed.finish() != null;
    }

    /** Returns whether it has the state, and believes that it acts. */
    boolean isPresent() {
        return isPlaying() && life().seesPresent(seat());
    }

    /** Called where no member cheats. A bug in a decoder looks like a bad packet, so none may be counted in vain. */
    void checkRejections() {
        if (!wasPestered && match().stats().rejectedPackets() > 0) {
            throw Invariant.NEVER_SILENTLY_WRONG.broken(this + " rejected an honest peer's packet");
        }
    }

    @Override
    public String toString() {
        return node + " (seat " + seat() + ")";
    }

    private Match<ProbeGame> begin(Life life) {
        lives.add(life);
        node.setBot(life.bot).setListener(life);
        wantsToPlay = true;
        return life.match;
    }
}
