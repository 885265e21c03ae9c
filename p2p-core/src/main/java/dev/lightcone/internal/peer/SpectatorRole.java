package dev.lightcone.internal.peer;

import dev.lightcone.internal.Environment;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.feed.Audience;
import dev.lightcone.internal.feed.Search;
import dev.lightcone.internal.feed.SignedSheet;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.SpectatorLobby;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Message;
import java.time.Duration;
import java.util.List;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A spectator keeps searching for as long as it needs a source, and is one for others. */
final class SpectatorRole implements Role {
    private final SpectatorLobby lobby;
    private final Audience audience;
    private final Search search;

    SpectatorRole(
            Environment environment,
            Time time,
            Remotes remotes,
            Door door,
            Events events,
            SpectatorLobby lobby,
            List<String> gameIds,
            Duration patience) {
        this.lobby = lobby;
        Transport transport = environment.transport();
        audience = new Audience(transport, remotes, time, door, Audience.MOST_FED_BY_A_PEER, this::passedOn);
        search = new Search(
                transport,
                remotes,
                time,
                environment.signer(),
                audience,
                events,
                gameIds,
                patience,
                environment.entropy().nextInt());
    }

    Search search() {
        return search;
    }

    @Override
    public Audience audience() {
        return audience;
    }

    @Override
    public @Nullable PeerKey referee() {
        return search.referee();
    }

    @Override
    public @Nullable Ending poll(@Nullable Session<?> session) {
        if (session instanceof SpectatorSession<?> watching) {
            if (watching.hasAll()) {
                search.rest();
                return null;
            }
            Ending lost = search.poll(watching.isServed());
            return lost == null ? null : watching.onLost(lost);
        }
        SignedSheet shown = search.sheet();
        if (shown != null) {
            lobby.show(shown.sheet());
        }
        return search.poll(true);
    }

    @Override
    public boolean onPacket(Remote from, int templateId, DirectBuffer packet) {
        return audience.onPacket(from, templateId, packet) || search.onPacket(from, templateId, packet);
    }

    @Override
    public boolean onMessage(Remote from, Message message) {
        return search.onMessage(from, message);
    }

    @Override
    public void onSpectator(Remote from, HelloDecoder hello) {
        if (!search.needs(from)) {
            audience.onHello(from, hello);
        }
    }

    @Override
    public boolean keeps(Remote remote) {
        return audience.feeds(remote) || search.needs(remote);
    }

    private @Nullable SignedSheet passedOn() {
        return search.passedOn();
    }
}
