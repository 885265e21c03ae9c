package dev.lightcone.internal.lobby;

import dev.lightcone.Options;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.save.Saved;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Seats;
import java.util.List;
import java.util.Objects;

/** Opens one peer's side of a lobby, in each of the ways that it can come to one. */
public final class LobbySides {
    private final Remotes remotes;
    private final Time time;
    private final Environment environment;
    private final Events events;
    private final Door door;
    private final Options options;
    private final Choices choices;

    public LobbySides(Remotes remotes, Time time, Environment environment, Events events, Door door, Options options) {
        this.remotes = remotes;
        this.time = time;
        this.environment = environment;
        this.events = events;
        this.door = door;
        this.options = options;
        choices = new Choices(options.profile(), options.isReady());
    }

    public Lobbies hosting(Rules rules) {
        Gathering lobby = host(Opening.of(rules, options, environment.signer().key()));
        return () -> lobby;
    }

    public Lobbies joining(List<String> gameIds) {
        Gathering lobby = guest(Contact.of(environment.transport(), remotes), gameIds);
        return () -> lobby;
    }

    public SpectatorLobby watching() {
        return new SpectatorLobby(remotes, time, environment.signer().key(), choices, events);
    }

    /** Follows a match that has finished with this roster, whose present seats are the party unless they have left. */
    public Lobbies rematching(Sheet sheet, Setup setup, Roster roster, long left, boolean mayHost) {
        long party = roster.present() & ~left;
        long host = roster.host() < 0 ? 0 : Seats.of(roster.host());
        List<Saved.Owner> members = Seats.list(party & host, party & ~host).stream()
                .map(seat -> owner(roster, seat))
                .toList();
        boolean wasSolo = members.size() < 2 && sheet.keys().size() < 2;
        Party.Legacy legacy = new Party.Legacy(
                sheet.matchId(), setup, members, roster.bans(), sheet.terms().isLocked(), wasSolo ? 1 : 2);
        Saved.Owner own = owner(roster, roster.seatOf(environment.signer().key()));
        return new Party(remotes, time, this, legacy, own, options.lobbyTimeout(), mayHost);
    }

    HostLobby host(Opening opening) {
        return new HostLobby(remotes, time, environment, events, door, choices, options, opening);
    }

    GuestLobby guest(Contact contact, List<String> gameIds) {
        return new GuestLobby(remotes, time, environment, events, contact, choices, options, gameIds);
    }

    private static Saved.Owner owner(Roster roster, int seat) {
        return new Saved.Owner(seat, Objects.requireNonNull(roster.owner(seat)), roster.profile(seat), 0);
    }
}
