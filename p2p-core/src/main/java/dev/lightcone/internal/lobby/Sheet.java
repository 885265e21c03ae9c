package dev.lightcone.internal.lobby;

import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.roster.Bans;
import dev.lightcone.internal.roster.Lineup;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lobby as the host publishes it. Once the shares of the seed are on it, it defines the match.
 *
 * @param calledOffBy the guest whose act last called off a draw in which shares were revealed, or {@link PeerKey#NOBODY}. It
 *     stays until the next such draw is called off, since a guest may be sent only the newest of several sheets
 * @param players in the order of their seats
 */
public record Sheet(int draw, LobbyPhase phase, PeerKey calledOffBy, List<Player> players, Terms terms) {

    private static final byte[] SEED_DOMAIN = "lightcone seed".getBytes(StandardCharsets.US_ASCII);

    /**
     * The owner of a seat.
     *
     * @param isHere false if the seat is only kept for the key
     * @param share zeros, a commitment or the share itself, by the sheet's phase
     */
    public record Player(
            int seat, PeerKey key, Profile profile, boolean isHere, boolean isReady, Hash share, long receipt) {
        Player withShare(Hash other) {
            return new Player(seat, key, profile, isHere, isReady, other, receipt);
        }
    }

    /**
     * What the host decides.
     *
     * @param setup a saved match's; in a new one only its rules and settings count
     */
    public record Terms(
            Setup setup,
            int hostSeat,
            boolean isLocked,
            Bans bans,
            @Nullable Origin origin) {}

    /** The state from which a saved match goes on. */
    public record Origin(long tick, Hash hash, int length) {}

    static Hash newShare(RandomGenerator entropy) {
        byte[] share = new byte[Wire.HASH_LENGTH];
        entropy.nextBytes(share);
        return new Hash(share);
    }

    /** Covers the key, so that nobody can copy another's commitment. */
    static Hash commitment(PeerKey key, Hash share) {
        return Hash.of(SEED_DOMAIN, key.bytes(), share.bytes());
    }

    public Rules rules() {
        return terms.setup.rules();
    }

    public Optional<Player> inSeat(int seat) {
        return players.stream().filter(it -> it.seat == seat).findFirst();
    }

    /** Returns the player with this key, if it is here. */
    public Optional<Player> find(PeerKey key) {
        return here().filter(it -> it.key.equals(key)).findFirst();
    }

    public PeerKey host() {
        return inSeat(terms.hostSeat).orElseThrow().key;
    }

    public boolean isDrawn() {
        return phase == LobbyPhase.LOAD || phase == LobbyPhase.RUNNING;
    }

    /** Returns how the match starts. A new one's seed depends on the shares alone: all else is the host's to choose. */
    public Lineup lineup() {
        List<Lineup.Owner> owners = players.stream()
                .map(it -> new Lineup.Owner(it.seat, it.key, it.profile, it.isHere))
                .toList();
        Origin origin = terms.origin;
        return new Lineup(
                origin == null ? drawnSetup() : terms.setup,
                origin == null ? 0 : origin.tick,
                owners,
                host(),
                terms.isLocked,
                terms.bans);
    }

    public Hash matchId() {
        return Hash.of(SheetCodec.write(in(LobbyPhase.LOAD)).array());
    }

    Stream<Player> here() {
        return players.stream().filter(Player::isHere);
    }

    /** Returns the keys of those who are here. */
    List<PeerKey> keys() {
        return here().map(Player::key).toList();
    }

    /** Returns the profiles of so many seats. */
    List<Profile> profiles(int count) {
        return IntStream.range(0, count)
                .mapToObj(seat -> inSeat(seat).map(Player::profile).orElse(Profile.named("")))
                .toList();
    }

    public Sheet in(LobbyPhase other) {
        return new Sheet(draw, other, calledOffBy, players, terms);
    }

    /** Returns whether this drawn sheet is the committed one, with each commitment opened. */
    boolean opens(Sheet committed) {
        List<Player> sealed = players.stream()
                .map(it -> it.isHere ? it.withShare(commitment(it.key, it.share)) : it)
                .toList();
        Sheet expected = new Sheet(draw, committed.phase, calledOffBy, sealed, terms);
        return Arrays.equals(
                SheetCodec.write(expected).array(), SheetCodec.write(committed).array());
    }

    /** Returns whether this sheet shows that the draw of an earlier one came to nothing. */
    boolean callsOff(Sheet earlier) {
        return phase == LobbyPhase.OPEN || (phase != LobbyPhase.RUNNING && draw != earlier.draw);
    }

    String summary() {
        long ready = here().filter(Player::isReady).count();
        return here().count() + " of " + rules().seats() + " seats taken, " + ready + " ready";
    }

    private Setup drawnSetup() {
        Hash drawn = Hash.of(here().map(it -> it.share.bytes()).toArray(byte[][]::new));
        return Setup.of(rules(), ByteBuffer.wrap(drawn.bytes()).getLong())
                .withSettings(terms.setup.settings())
                .withProfiles(profiles(rules().seats()));
    }
}
