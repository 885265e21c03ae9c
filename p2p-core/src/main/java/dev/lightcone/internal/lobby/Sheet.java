package dev.lightcone.internal.lobby;

import dev.lightcone.Profile;
import dev.lightcone.Setup;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.LobbyStateDecoder;
import dev.lightcone.internal.codecs.wire.LobbyStateEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;

/**
 * The lobby as the host publishes it. Once the shares of the seed are on it, it defines the match.
 *
 * @param calledOffBy the guest whose act last called off a draw in which shares were revealed, or {@link #NOBODY}. It
 *     stays until the next such draw is called off, since a guest may be sent only the newest of several sheets
 */
public record Sheet(int draw, LobbyPhase phase, PeerKey calledOffBy, List<Player> players, Setup terms) {
    static final PeerKey NOBODY = new PeerKey(new byte[PeerKey.LENGTH]);

    private static final byte[] SEED_DOMAIN = "lightcone seed".getBytes(StandardCharsets.US_ASCII);

    /** The share is zeros, a commitment or the share itself, by the sheet's phase. */
    public record Player(PeerKey key, boolean isReady, Hash share) {}

    static Sheet read(Message message) {
        return message.decode(new LobbyStateDecoder(), Sheet::read);
    }

    private static Sheet read(LobbyStateDecoder in) {
        List<Player> players = new ArrayList<>();
        for (LobbyStateDecoder.PlayersDecoder it : in.players()) {
            players.add(
                    new Player(new PeerKey(Wire.bytes(it::wrapKey)), it.ready() == Flag.YES, Hash.read(it::wrapShare)));
        }
        PeerKey calledOffBy = new PeerKey(Wire.bytes(in::wrapCalledOffBy));
        Sheet sheet =
                new Sheet(in.draw(), in.phase(), calledOffBy, players, SetupCodec.decode(Wire.bytes(in::wrapSetup)));
        MalformedException.unless(
                sheet.phase != LobbyPhase.NULL_VAL
                        && sheet.phase != LobbyPhase.SBE_UNKNOWN
                        && !players.isEmpty()
                        && players.size() <= sheet.terms.seats()
                        && !sheet.keys().contains(NOBODY)
                        && Set.copyOf(sheet.keys()).size() == players.size(),
                "a lobby");
        return sheet;
    }

    static Hash newShare(RandomGenerator entropy) {
        byte[] share = new byte[Wire.HASH_LENGTH];
        entropy.nextBytes(share);
        return new Hash(share);
    }

    /** Covers the key, so that nobody can copy another's commitment. */
    static Hash commitment(PeerKey key, Hash share) {
        return Hash.of(SEED_DOMAIN, key.bytes(), share.bytes());
    }

    public List<PeerKey> keys() {
        return players.stream().map(Player::key).toList();
    }

    public boolean isDrawn() {
        return phase == LobbyPhase.LOAD || phase == LobbyPhase.RUNNING;
    }

    /** Returns the setup with its seed, which depends on the shares alone: all else is the host's to choose. */
    public Setup setup() {
        Hash drawn = Hash.of(players.stream().map(it -> it.share.bytes()).toArray(byte[][]::new));
        return Setup.of(terms.rules(), ByteBuffer.wrap(drawn.bytes()).getLong())
                .withSettings(terms.settings())
                .withProfiles(profiles(terms.seats()));
    }

    public Hash matchId() {
        return Hash.of(in(LobbyPhase.LOAD).write().array());
    }

    List<Profile> profiles(int count) {
        List<Profile> profiles = new ArrayList<>();
        for (int seat = 0; seat < count; seat++) {
            profiles.add(terms.profile(seat));
        }
        return List.copyOf(profiles);
    }

    Sheet in(LobbyPhase other) {
        return new Sheet(draw, other, calledOffBy, players, terms);
    }

    /** Returns whether this drawn sheet is the committed one, with each commitment opened. */
    boolean opens(Sheet committed) {
        List<Player> sealed = players.stream()
                .map(it -> new Player(it.key, it.isReady, commitment(it.key, it.share)))
                .toList();
        Sheet expected = new Sheet(draw, committed.phase, calledOffBy, sealed, terms);
        return Arrays.equals(expected.write().array(), committed.write().array());
    }

    /** Returns whether this sheet shows that the draw of an earlier one came to nothing. */
    boolean callsOff(Sheet earlier) {
        return phase == LobbyPhase.OPEN || (phase != LobbyPhase.RUNNING && draw != earlier.draw);
    }

    String summary() {
        long ready = players.stream().filter(Player::isReady).count();
        return players.size() + " of " + terms.seats() + " seats taken, " + ready + " ready";
    }

    Message write() {
        LobbyStateEncoder out =
                Message.start(new LobbyStateEncoder()).draw(draw).phase(phase);
        out.putCalledOffBy(calledOffBy.bytes(), 0, PeerKey.LENGTH);
        LobbyStateEncoder.PlayersEncoder group = out.playersCount(players.size());
        for (Player player : players) {
            group.next().putKey(player.key.bytes(), 0, PeerKey.LENGTH).ready(Wire.flag(player.isReady));
            group.putShare(player.share.bytes(), 0, Wire.HASH_LENGTH);
        }
        byte[] setup = SetupCodec.encode(terms);
        return Message.of(out.putSetup(setup, 0, setup.length));
    }
}
