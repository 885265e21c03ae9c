package dev.lightcone.internal.peer;

import dev.lightcone.Lobby;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.lobby.GuestLobby;
import dev.lightcone.internal.lobby.Lobbies;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.save.ReceiptKey;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The {@link Lobby} that a game holds. It follows a change of host, and leaves kicks in a running match to the vote. */
final class LobbyView implements Lobby {
    private final Lobbies lobbies;
    private final Signer signer;
    private final Lifecycle<?> lifecycle;

    // The last answer of knowsResumedState, which takes a signature.
    private @Nullable Sheet checkedSheet;
    private boolean knowsState;

    LobbyView(Lobbies lobbies, Signer signer, Lifecycle<?> lifecycle) {
        this.lobbies = lobbies;
        this.signer = signer;
        this.lifecycle = lifecycle;
    }

    @Override
    public List<Profile> players() {
        return lobbies.current().players();
    }

    @Override
    public boolean isReady(int seat) {
        return lobbies.current().isReady(seat);
    }

    @Override
    public Optional<Rules> rules() {
        return lobbies.current().rules();
    }

    @Override
    public ByteBuffer settings() {
        return lobbies.current().settings();
    }

    @Override
    public int hostSeat() {
        Session<?> session = lifecycle.session();
        return session != null ? session.roster().host() : lobbies.current().hostSeat();
    }

    @Override
    public boolean isLocked() {
        return lobbies.current().isLocked();
    }

    @Override
    public OptionalLong resumedTick() {
        return lobbies.current().resumedTick();
    }

    @Override
    public void setProfile(Profile profile) {
        lobbies.current().setProfile(profile);
    }

    @Override
    public void setReady(boolean ready) {
        lobbies.current().setReady(ready);
    }

    @Override
    public void setSettings(ByteBuffer settings) {
        lobbies.current().setSettings(settings);
    }

    @Override
    public void setLocked(boolean locked) {
        lobbies.current().setLocked(locked);
    }

    @Override
    public void swap(int seat, int otherSeat) {
        lobbies.current().swap(seat, otherSeat);
    }

    @Override
    public void start() {
        if (isGathering() || lobbies.current() instanceof GuestLobby) {
            lobbies.current().start();
        }
    }

    @Override
    public boolean isAwaited(int seat) {
        return isGathering() && lobbies.current().isAwaited(seat);
    }

    @Override
    public Optional<Duration> timeLeft() {
        return isGathering() ? lobbies.current().timeLeft() : Optional.empty();
    }

    @Override
    public boolean kick(int seat) {
        return isGathering() ? lobbies.current().kick(seat) : move(seat, true);
    }

    @Override
    public boolean free(int seat) {
        return isGathering() ? lobbies.current().free(seat) : move(seat, false);
    }

    @Override
    public boolean knowsResumedState() {
        Sheet sheet = lobbies.current().sheet();
        Sheet.Origin origin = sheet == null ? null : sheet.terms().origin();
        if (sheet == null || origin == null) {
            return false;
        }
        if (!sheet.equals(checkedSheet)) {
            checkedSheet = sheet;
            ReceiptKey key = new ReceiptKey(signer, sheet.terms().setup());
            knowsState = sheet.players().stream()
                    .anyMatch(it -> it.key().equals(signer.key())
                            && it.receipt()
                                    == key.receipt(it.seat(), origin.hash().bytes()));
        }
        return knowsState;
    }

    private boolean move(int seat, boolean bans) {
        Session<?> session = lifecycle.session();
        return session != null
                && lifecycle.ending() == null
                && session.playing().move(seat, bans);
    }

    private boolean isGathering() {
        Session<?> session = lifecycle.session();
        return lifecycle.ending() == null && (session == null || !session.isUnderWay());
    }
}
