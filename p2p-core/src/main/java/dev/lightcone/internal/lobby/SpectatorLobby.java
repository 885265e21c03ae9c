package dev.lightcone.internal.lobby;

import dev.lightcone.Profile;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.LobbyWaitDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A spectator's view of the lobby, in which it has no part. */
public final class SpectatorLobby extends Gathering {
    SpectatorLobby(Remotes remotes, Time time, PeerKey ownKey, Choices choices, Events events) {
        super(remotes, time, ownKey, choices, events);
    }

    /** Shows what a source has passed on. */
    public void show(Sheet next) {
        if (!next.equals(sheet())) {
            publish(next);
        }
    }

    @Override
    public int seat() {
        return -1;
    }

    @Override
    public boolean hasPlace() {
        return sheet() != null;
    }

    /** A draw may yet be called off, and nobody waits for a spectator to load. */
    @Override
    public boolean isDrawn() {
        Sheet sheet = sheet();
        return sheet != null && sheet.phase() == LobbyPhase.RUNNING;
    }

    @Override
    public @Nullable Ending poll(boolean isLoaded) {
        return null;
    }

    @Override
    public boolean isTimeToStart() {
        return false;
    }

    @Override
    public byte @Nullable [] savedState() {
        return null;
    }

    @Override
    public List<Remote> members() {
        return List.of();
    }

    @Override
    public int speaker(Remote from, int claimedSeat) {
        return -1;
    }

    @Override
    public void onHello(Remote from, HelloDecoder hello) {}

    @Override
    public void onWait(Remote from, LobbyWaitDecoder wait) {}

    @Override
    public void onRefusal(Remote from, String reason) {}

    @Override
    public void onGoodbye(Remote from, boolean hasFinished) {}

    @Override
    public void onMessage(Remote from, Message message) {}

    @Override
    public void setProfile(Profile profile) {}

    @Override
    public void setReady(boolean ready) {}

    @Override
    public void setSettings(ByteBuffer settings) {
        throw hostsOnly("change the settings");
    }

    @Override
    public void start() {
        throw hostsOnly("start the match");
    }
}
