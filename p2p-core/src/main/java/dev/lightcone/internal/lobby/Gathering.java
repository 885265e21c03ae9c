package dev.lightcone.internal.lobby;

import dev.lightcone.Lobby;
import dev.lightcone.MatchEvent;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.LobbyWaitDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Message;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A peer's part in the lobby, as the host or as a guest. */
public abstract class Gathering implements Lobby {

    final Remotes remotes;
    final Time time;
    final PeerKey ownKey;
    final Choices choices;
    final Events events;
    private @Nullable Sheet sheet;

    Gathering(Remotes remotes, Time time, PeerKey ownKey, Choices choices, Events events) {
        this.choices = choices;
        this.remotes = remotes;
        this.time = time;
        this.ownKey = ownKey;
        this.events = events;
    }

    /** Returns the lobby as last published, or null while connecting. */
    public @Nullable Sheet sheet() {
        return sheet;
    }

    /** Returns this peer's place on the sheet, or -1. */
    public int seat() {
        return sheet == null ? -1 : sheet.find(ownKey).map(Sheet.Player::seat).orElse(-1);
    }

    /** Returns whether this peer has been let in. */
    public boolean hasPlace() {
        return seat() >= 0;
    }

    /** Returns whether the sheet defines a match for this peer to load. */
    public boolean isDrawn() {
        return sheet != null && sheet.isDrawn();
    }

    /**
     * Does what is due, and returns the outcome if the lobby has come to nothing.
     *
     * @param isLoaded whether this peer has created the game of the current sheet, and measured its links
     */
    public abstract @Nullable Ending poll(boolean isLoaded);

    /** Returns whether this peer should start the clock: it is the host, and all have loaded. */
    public abstract boolean isTimeToStart();

    /** Returns the profile with which this peer would ask for a seat in a running match. */
    public Profile ownProfile() {
        return choices.profile;
    }

    /** Returns the state of a resumed match once this peer has it; nobody may change it. */
    public abstract byte @Nullable [] savedState();

    /** Returns the peers that this one talks to in the lobby. */
    public abstract List<Remote> members();

    /** Returns the seat that spoke a chat line, or -1 if the sender has no say. */
    public abstract int speaker(Remote from, int claimedSeat);

    public abstract void onHello(Remote from, HelloDecoder hello);

    public abstract void onWait(Remote from, LobbyWaitDecoder wait);

    public abstract void onRefusal(Remote from, String reason);

    public abstract void onGoodbye(Remote from, boolean hasFinished);

    public abstract void onMessage(Remote from, Message message);

    @Override
    public List<Profile> players() {
        return sheet == null
                ? List.of()
                : sheet.profiles(sheet.players().get(sheet.players().size() - 1).seat() + 1);
    }

    @Override
    public boolean isReady(int seat) {
        return sheet != null && sheet.inSeat(seat).filter(Sheet.Player::isReady).isPresent();
    }

    @Override
    public Optional<Rules> rules() {
        return Optional.ofNullable(sheet).map(Sheet::rules);
    }

    @Override
    public ByteBuffer settings() {
        return sheet == null
                ? ByteBuffer.allocate(0).asReadOnlyBuffer()
                : sheet.terms().setup().settings();
    }

    @Override
    public int hostSeat() {
        return sheet == null ? -1 : sheet.terms().hostSeat();
    }

    @Override
    public boolean isLocked() {
        return sheet != null && sheet.terms().isLocked();
    }

    @Override
    public OptionalLong resumedTick() {
        Sheet.Origin origin = sheet == null ? null : sheet.terms().origin();
        return origin == null ? OptionalLong.empty() : OptionalLong.of(origin.tick());
    }

    static IllegalStateException hostsOnly(String what) {
        return new IllegalStateException("only the host can " + what);
    }

    final void publish(Sheet next) {
        List<Object> before = view();
        sheet = next;
        if (!before.equals(view()) && next.phase() != LobbyPhase.RUNNING) {
            events.add(MatchEvent.Type.LOBBY, -1, 0, next.summary());
        }
    }

    /** Returns all of the sheet that a player sees. */
    private List<Object> view() {
        return sheet == null
                ? List.of()
                : List.of(
                        sheet.players().stream()
                                .map(it -> it.withShare(Hash.ZERO))
                                .toList(),
                        settings(),
                        isLocked(),
                        hostSeat());
    }
}
