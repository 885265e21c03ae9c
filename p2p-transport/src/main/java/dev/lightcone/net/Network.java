package dev.lightcone.net;

import static java.util.Objects.requireNonNull;

import dev.lightcone.internal.Check;
import dev.lightcone.net.internal.BindAddress;
import dev.lightcone.net.internal.HostAndPort;
import dev.lightcone.net.internal.Secrets;
import dev.lightcone.net.internal.port.OwnPort;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one peer reaches the others.
 *
 * <p>Immutable: each {@code with} method returns a copy, or throws {@link IllegalArgumentException} with the allowed
 * range.
 */
public final class Network {
    private static final int MAX_PASSWORD_LENGTH = 1024;
    private static final int MAX_ROOM_LENGTH = 100;
    private static final Pattern FINGERPRINT = Pattern.compile("[0-9a-fA-F]{32}");
    private static final Duration MAX_ADDED_DELAY = Duration.ofSeconds(5);

    static {
        Secrets.register(new Secrets() {
            @Override
            protected byte[] secretKey(Identity identity) {
                return identity.secret();
            }

            @Override
            protected Optional<String> password(Network network) {
                return Optional.ofNullable(network.password);
            }
        });
    }

    private OptionalInt port = OptionalInt.empty();
    private @Nullable String bindAddress;
    private @Nullable Identity identity;
    private @Nullable String password;
    private @Nullable String relay;
    private @Nullable String referee;
    private @Nullable String refereeKey;
    private @Nullable String room;
    private @Nullable String publicAddress;
    private boolean isInvitedOnly;
    private boolean isListed;
    private Duration addedLatency = Duration.ZERO;
    private Duration addedJitter = Duration.ZERO;
    private double addedLoss;
    private @Nullable DatagramNetwork ownNetwork;

    private Network() {}

    /** Returns the settings for a direct match with no password, and a new identity each time. */
    public static Network defaults() {
        return new Network();
    }

    /**
     * Sets this peer's one UDP port; 0 means any free one. The default is 7777 for a host without a room, and any
     * free port for everyone else.
     */
    public Network withPort(int port) {
        return with(copy -> copy.port = OptionalInt.of(Check.range("port", port, 0, HostAndPort.MAX_PORT)));
    }

    /**
     * Uses only one of this machine's addresses, such as {@code 192.168.1.20} or {@code 2001:db8::7}, to listen and to
     * send. By default a peer listens on all of them, and answers from the one that was dialled.
     */
    public Network withBindAddress(String address) {
        return with(copy -> copy.bindAddress = BindAddress.parse(address));
    }

    /** Sets the key that owns this player's seat, so that a restarted peer can have it back. */
    public Network withIdentity(Identity identity) {
        return with(copy -> copy.identity = requireNonNull(identity));
    }

    /** Sets the password that the host and every guest must share: 1 to 1,024 characters, taken exactly as given. */
    public Network withPassword(String password) {
        Check.range("a password's length", password.length(), 1, MAX_PASSWORD_LENGTH);
        return with(copy -> copy.password = password);
    }

    /**
     * For a host: admits only those who have an {@linkplain dev.lightcone.Match#invitation invitation}, in place of a
     * password. Any player can hand one on.
     */
    public Network withInvitedOnly(boolean isInvitedOnly) {
        return with(copy -> copy.isInvitedOnly = isInvitedOnly);
    }

    /**
     * Puts an address that this machine can't know, such as its router's, first in this peer's invitations. Without a
     * port, it means this peer's own.
     */
    public Network withPublicAddress(String address) {
        HostAndPort.parse(address);
        return with(copy -> copy.publicAddress = address.strip());
    }

    /**
     * Lets a {@link LanSearch} find the match, and shows its rules and its players' names to the whole local network. A
     * guest answers searches only if its first host does too, and only while it could take a newcomer in. A refereed
     * match is never listed. Off by default.
     */
    public Network withListed(boolean isListed) {
        return with(copy -> copy.isListed = isListed);
    }

    /** For a host: opens the match in a {@linkplain #withRoom room} of the {@link Relay} at this address. */
    public Network withRelay(String address) {
        return with(copy -> copy.relay = HostAndPort.parse(address).toString());
    }

    /** For a host: opens the match in a {@linkplain #withRoom room} of the {@link Referee} at this address. */
    public Network withReferee(String address) {
        return with(copy -> copy.referee = HostAndPort.parse(address).toString());
    }

    /**
     * Accepts only the referee with this {@linkplain Referee#fingerprint fingerprint}, of 32 hex digits, and no relay in
     * its place. Without it or an invitation, the first key that answers is trusted for the whole match.
     */
    public Network withRefereeKey(String fingerprint) {
        if (!FINGERPRINT.matcher(fingerprint.strip()).matches()) {
            throw new IllegalArgumentException("a referee's key must be its fingerprint of 32 hex digits");
        }
        return with(copy -> copy.refereeKey = fingerprint.strip().toLowerCase(Locale.ROOT));
    }

    /**
     * Names a room of a relay or a referee: 1 to 100 characters, not counting the spaces around them. With a room, the
     * address that a guest joins is that server's.
     */
    public Network withRoom(String room) {
        Check.range("a room name's length", room.strip().length(), 1, MAX_ROOM_LENGTH);
        return with(copy -> copy.room = room.strip());
    }

    /** For trying a game on a bad line: delays all that this peer sends, by up to 5 s. */
    public Network withAddedLatency(Duration latency) {
        return with(copy -> copy.addedLatency = Check.range("added latency", latency, Duration.ZERO, MAX_ADDED_DELAY));
    }

    /** For trying a game on a bad line: delays each datagram further, at random by up to this much, at most 5 s. */
    public Network withAddedJitter(Duration jitter) {
        return with(copy -> copy.addedJitter = Check.range("added jitter", jitter, Duration.ZERO, MAX_ADDED_DELAY));
    }

    /** For trying a game on a bad line: drops this share of the datagrams that this peer sends, from 0 to 1. */
    public Network withAddedLoss(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("added loss must be from 0 to 1, but is " + share);
        }
        return with(copy -> copy.addedLoss = share);
    }

    /**
     * Carries the match over the game's own network in place of UDP, so that Lightcone opens no socket. The address that
     * a guest joins is then a peer's id there. It doesn't go with a port, a bind address, a relay, a referee, a
     * room, a public address, invitations or being listed.
     */
    public Network withOwnNetwork(DatagramNetwork network) {
        OwnPort.requireRoom(network);
        return with(copy -> copy.ownNetwork = network);
    }

    public Optional<DatagramNetwork> ownNetwork() {
        return Optional.ofNullable(ownNetwork);
    }

    public OptionalInt port() {
        return port;
    }

    public Optional<String> bindAddress() {
        return Optional.ofNullable(bindAddress);
    }

    public Optional<Identity> identity() {
        return Optional.ofNullable(identity);
    }

    public Optional<String> relay() {
        return Optional.ofNullable(relay);
    }

    public Optional<String> referee() {
        return Optional.ofNullable(referee);
    }

    public Optional<String> refereeKey() {
        return Optional.ofNullable(refereeKey);
    }

    public Optional<String> room() {
        return Optional.ofNullable(room);
    }

    public boolean isInvitedOnly() {
        return isInvitedOnly;
    }

    public Optional<String> publicAddress() {
        return Optional.ofNullable(publicAddress);
    }

    public boolean isListed() {
        return isListed;
    }

    public Duration addedLatency() {
        return addedLatency;
    }

    public Duration addedJitter() {
        return addedJitter;
    }

    public double addedLoss() {
        return addedLoss;
    }

    private Network with(Consumer<Network> change) {
        Network copy = new Network();
        copy.port = port;
        copy.bindAddress = bindAddress;
        copy.identity = identity;
        copy.password = password;
        copy.relay = relay;
        copy.referee = referee;
        copy.refereeKey = refereeKey;
        copy.room = room;
        copy.publicAddress = publicAddress;
        copy.isInvitedOnly = isInvitedOnly;
        copy.isListed = isListed;
        copy.addedLatency = addedLatency;
        copy.addedJitter = addedJitter;
        copy.addedLoss = addedLoss;
        copy.ownNetwork = ownNetwork;
        change.accept(copy);
        return copy;
    }
}
