package dev.lightcone.internal.lobby;

import static java.util.Objects.requireNonNull;

import dev.lightcone.Match;
import dev.lightcone.Profile;
import dev.lightcone.Setup;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.roster.Bans;
import dev.lightcone.internal.wire.Hash;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.random.RandomGenerator;

/** Sends sheets of its own making to the only guest of a host that isn't ready, and so ignores the replies. */
public final class CrookedHost {
    public static final PeerKey NOBODY = PeerKey.NOBODY;

    /** The guest must draw from this, so that its commitment is known without its reply. */
    public static final RandomGenerator GUEST_ENTROPY = () -> 1;

    private final Gathering lobby;
    private int draw = 100;

    public CrookedHost(Match<?> host) {
        lobby = Peer.gathering(host);
    }

    /** Returns the key of a guest that exists only on the sheets. */
    public static PeerKey puppet(int number) {
        return new PeerKey(ByteBuffer.allocate(PeerKey.LENGTH).putInt(~number).array());
    }

    public PeerKey hostKey() {
        return lobby.ownKey;
    }

    public PeerKey guestKey() {
        return lobby.members().get(0).key();
    }

    /** Has the guest reveal its share in a draw with a third player, calls the draw off, and names someone for it. */
    public void callOff(PeerKey third, PeerKey named) {
        draw++;
        send(LobbyPhase.COMMIT, third, NOBODY);
        send(LobbyPhase.REVEAL, third, NOBODY);
        send(LobbyPhase.OPEN, third, named);
    }

    /** Goes on to load the last draw, with another third player, as if it hadn't been called off. */
    public void resume(PeerKey third) {
        send(LobbyPhase.REVEAL, third, NOBODY);
        send(LobbyPhase.LOAD, third, NOBODY);
    }

    /** Says that a match of so many seats is running, in which the guest has none. */
    public void claimToRun(int seats) {
        Sheet sheet = requireNonNull(lobby.sheet());
        Setup setup = Setup.of(sheet.rules().withSeats(seats), 0);
        Sheet.Terms terms = new Sheet.Terms(setup, 0, false, Bans.NONE, null);
        List<Sheet.Player> players = sheet.players().subList(0, 1);
        lobby.members()
                .get(0)
                .channel()
                .send(SheetCodec.write(new Sheet(++draw, LobbyPhase.RUNNING, NOBODY, players, terms)));
    }

    /** Goes through a whole draw with a third player, who never loads. */
    public void drawWith(PeerKey third) {
        draw++;
        send(LobbyPhase.COMMIT, third, NOBODY);
        resume(third);
    }

    private void send(LobbyPhase phase, PeerKey third, PeerKey named) {
        Hash share = Sheet.newShare(GUEST_ENTROPY);
        List<PeerKey> keys = List.of(hostKey(), guestKey(), third);
        List<Sheet.Player> players = keys.stream()
                .map(key -> new Sheet.Player(
                        keys.indexOf(key),
                        key,
                        Profile.named(""),
                        true,
                        true,
                        phase == LobbyPhase.LOAD ? share : Sheet.commitment(key, share),
                        0))
                .toList();
        Sheet sheet = new Sheet(
                draw, phase, named, players, requireNonNull(lobby.sheet()).terms());
        lobby.members().get(0).channel().send(SheetCodec.write(sheet));
    }
}
