package dev.lightcone.internal.lobby;

import dev.lightcone.MatchEvent;
import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.LobbyReplyEncoder;
import dev.lightcone.internal.codecs.wire.LobbyStateDecoder;
import dev.lightcone.internal.codecs.wire.LobbyWaitDecoder;
import dev.lightcone.internal.codecs.wire.Purpose;
import dev.lightcone.internal.codecs.wire.StateDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A guest's side of the lobby. It checks the host's draw of the seed at every step. */
public final class GuestLobby extends Gathering {

    private final Contact entrance;
    private final RandomGenerator entropy;
    private final List<String> gameIds;
    private final long patienceNs;
    private final long loadNs;
    private final boolean isAlwaysReady;
    private final long startedNs;
    private final int visit;
    private final CallOffs callOffs = new CallOffs();

    /** At first too: a host that lists this peer already does so for what it said before a restart. */
    private boolean isChanged = true;

    private @Nullable Remote host;
    private long helloNs = Time.NEVER;
    private int draw;
    private int declinedDraw = -1;
    private LobbyPhase done = LobbyPhase.OPEN;

    /** Null outside a draw, so that no share is used again once the host may know it. */
    private @Nullable Hash share;

    /** The sheet for which this peer revealed its share. */
    private @Nullable Sheet committed;

    private int hostCallOffs;
    private byte @Nullable [] savedState;
    // What the host has last said of the current sheet.
    private long awaited;
    private long deadlineNs = Long.MAX_VALUE;
    private @Nullable Ending ending;

    GuestLobby(
            Remotes remotes,
            Time time,
            Environment environment,
            Events events,
            Contact entrance,
            Choices choices,
            Options options,
            List<String> gameIds) {
        super(remotes, time, environment.signer().key(), choices, events);
        this.gameIds = Door.checked(gameIds);
        this.entrance = entrance;
        entropy = environment.entropy();
        patienceNs = options.patience().toNanos();
        loadNs = options.loadTimeout().toNanos();
        isAlwaysReady = options.isReady();
        startedNs = time.nowNs();
        visit = entropy.nextInt();
    }

    @Override
    public byte @Nullable [] savedState() {
        return savedState;
    }

    @Override
    public @Nullable Ending poll(boolean isLoaded) {
        Remote answering = entrance.remote();
        host = answering != null ? answering : host;
        Remote contact = host;
        Sheet sheet = sheet();
        if (hasGivenUp()) {
            String what = sheet == null ? "no match answered at " : "the host stopped answering at ";
            return Ending.of(
                    Outcome.Kind.UNREACHABLE,
                    what + entrance.name() + " for " + quietNs() / Time.MS / 1000
                            + " s; check the address, that the host is up, and that its UDP port is open",
                    0);
        }
        if (contact == null) {
            return null;
        }

        if (time.since(helloNs) > Timings.HELLO_INTERVAL_NS) {
            helloNs = time.nowNs();
            remotes.send(contact, Door.hello(visit, seat() < 0 ? Purpose.PLAY : Purpose.STAY, gameIds));
        }
        if (sheet != null && sheet.phase() == LobbyPhase.OPEN && isChanged) {
            reply(contact, sheet, LobbyPhase.OPEN, Hash.ZERO);
        } else if (sheet != null && sheet.phase() == LobbyPhase.LOAD && isLoaded && done != LobbyPhase.LOAD) {
            reply(contact, sheet, LobbyPhase.LOAD, Hash.ZERO);
        }
        return ending;
    }

    @Override
    public boolean isTimeToStart() {
        return false;
    }

    @Override
    public List<Remote> members() {
        return host == null ? List.of() : List.of(host);
    }

    @Override
    public int speaker(Remote from, int claimedSeat) {
        return from == host
                        && sheet() != null
                        && Objects.requireNonNull(sheet()).inSeat(claimedSeat).isPresent()
                ? claimedSeat
                : -1;
    }

    @Override
    public void onHello(Remote from, HelloDecoder hello) {
        // A guest lets nobody in.
    }

    @Override
    public void onWait(Remote from, LobbyWaitDecoder wait) {
        Sheet sheet = sheet();
        if (from == host && sheet != null && wait.draw() == sheet.draw() && wait.phase() == sheet.phase()) {
            awaited = wait.awaited();
            deadlineNs = wait.millisLeft() < 0 ? Long.MAX_VALUE : time.nowNs() + wait.millisLeft() * Time.MS;
        }
    }

    @Override
    public void onRefusal(Remote from, String reason) {
        if (from == host) {
            end(Outcome.Kind.REFUSED, "refused by " + entrance.name() + ": " + reason);
        }
    }

    @Override
    public void onGoodbye(Remote from, boolean hasFinished) {
        Sheet sheet = sheet();
        if (hasFinished) {
            onRefusal(from, Door.FINISHED);
        } else if (from == host && sheet != null && sheet.phase() != LobbyPhase.RUNNING) {
            end(Outcome.Kind.UNREACHABLE, "the host closed the match before it started");
        }
    }

    @Override
    public void onMessage(Remote from, Message message) {
        if (from == host && ending == null && message.templateId() == LobbyStateDecoder.TEMPLATE_ID) {
            onSheet(from, SheetCodec.read(message));
        } else if (from == host && message.templateId() == StateDecoder.TEMPLATE_ID) {
            onSavedState(Arrays.copyOf(message.array(), message.length()));
        }
    }

    @Override
    public void setProfile(Profile newProfile) {
        isChanged |= !newProfile.equals(choices.profile);
        choices.profile = newProfile;
    }

    @Override
    public void setReady(boolean ready) {
        isChanged |= ready != choices.isReady;
        choices.isReady = ready;
    }

    @Override
    public void setSettings(ByteBuffer settings) {
        throw hostsOnly("change the settings");
    }

    @Override
    public void start() {
        throw hostsOnly("start the match");
    }

    @Override
    public boolean kick(int seat) {
        throw hostsOnly("kick a player from the lobby");
    }

    @Override
    public boolean free(int seat) {
        throw hostsOnly("free a seat in the lobby");
    }

    @Override
    public void swap(int seat, int otherSeat) {
        throw hostsOnly("arrange the seats");
    }

    @Override
    public void setLocked(boolean locked) {
        throw hostsOnly("lock the lobby");
    }

    @Override
    public boolean isAwaited(int seat) {
        return isHostSilent() ? seat >= 0 && seat == hostSeat() : seat < Limits.SEATS && Seats.has(awaited, seat);
    }

    @Override
    public Optional<Duration> timeLeft() {
        if (isHostSilent()) {
            return Optional.of(Duration.ofNanos(Math.max(0, patienceNs() - quietNs())));
        }
        return deadlineNs == Long.MAX_VALUE
                ? Optional.empty()
                : Optional.of(Duration.ofNanos(Math.max(0, deadlineNs - time.nowNs())));
    }

    /** Returns whether the host has been silent for longer than this guest waits. */
    boolean hasGivenUp() {
        return quietNs() > patienceNs();
    }

    private boolean isHostSilent() {
        return sheet() == null || quietNs() > Time.SECOND;
    }

    private long quietNs() {
        return host == null || sheet() == null ? time.since(startedNs) : host.quietNs();
    }

    private long patienceNs() {
        Sheet sheet = sheet();
        return sheet != null && sheet.isDrawn() ? Math.max(patienceNs, loadNs) : patienceNs;
    }

    private void onSheet(Remote from, Sheet next) {
        MalformedException.unless(gameIds.contains(next.rules().gameId()), "a lobby's game");
        Sheet previous = sheet();
        if (previous != null
                && !isAlwaysReady
                && choices.isReady
                && !previous.terms()
                        .setup()
                        .settings()
                        .equals(next.terms().setup().settings())) {
            setReady(false); // The player agreed to other settings.
        }
        if (committed != null && next.callsOff(committed)) {
            countCallOff(from.key(), committed, next.calledOffBy());
            committed = null;
            share = null;
        }
        Sheet.Origin origin = next.terms().origin();
        if (origin != null && next.phase() != LobbyPhase.RUNNING) {
            from.channel().expectBulk(origin.length());
        }
        Optional<Sheet.Player> own = next.find(ownKey);
        if (own.isEmpty() && seat() >= 0) {
            events.add(
                    MatchEvent.Type.WARNING,
                    MatchEvent.Reason.DROPPED_FROM_LOBBY,
                    -1,
                    0,
                    "the host heard nothing from this peer for too long, so it asks for a seat again");
        }
        if (next.phase() == LobbyPhase.OPEN) {
            isChanged |= own.isEmpty();
            publish(next);
        } else if (next.phase() == LobbyPhase.RUNNING) {
            if (previous == null || !previous.isDrawn() || previous.draw() != next.draw()) {
                publish(next);
            }
        } else {
            own.ifPresent(it -> takePart(from, next, it));
        }
        if (previous == null || previous.phase() != next.phase()) {
            awaited = 0;
            deadlineNs = Long.MAX_VALUE;
        }
        if (savedState != null
                && (previous == null || !Objects.equals(origin, previous.terms().origin()))) {
            savedState = null;
        }
    }

    private void onSavedState(byte[] state) {
        Sheet sheet = sheet();
        Sheet.Origin origin = sheet == null ? null : sheet.terms().origin();
        if (origin != null && origin.hash().equals(Hash.of(state))) {
            savedState = state;
        } else {
            end(Outcome.Kind.REFUSED, "the host sent another state than the one that it offered to resume");
        }
    }

    private void takePart(Remote contact, Sheet next, Sheet.Player own) {
        if (share == null || next.draw() != draw) {
            if (next.phase() != LobbyPhase.COMMIT || next.draw() == declinedDraw || !choices.isReady || isChanged) {
                // This peer has restarted or changed its mind, so the draw can't go on.
                declinedDraw = next.draw();
                reply(contact, next, LobbyPhase.OPEN, Hash.ZERO);
                return;
            }
            draw = next.draw();
            share = Sheet.newShare(entropy);
            reply(contact, next, LobbyPhase.COMMIT, Sheet.commitment(ownKey, share));
        } else if (next.phase() == LobbyPhase.REVEAL && committed == null) {
            if (!own.share().equals(Sheet.commitment(ownKey, share))) {
                endRigged();
                return;
            }
            committed = next;
            reply(contact, next, LobbyPhase.REVEAL, share);
        } else if (next.phase() == LobbyPhase.LOAD && (committed == null || !next.opens(committed))) {
            endRigged();
            return;
        }
        publish(next);
    }

    /**
     * Counts a draw in which this peer revealed its share against the guest that the host names, or against the host if
     * that can't be so. This peer is never rightly named: whichever way it calls off such a draw, it is gone.
     */
    private void countCallOff(PeerKey hostKey, Sheet calledOff, PeerKey named) {
        boolean isPlausible = calledOff.keys().contains(named)
                && !named.equals(hostKey)
                && !named.equals(ownKey)
                && calledOff.keys().stream().noneMatch(callOffs::isSpent);
        if (isPlausible) {
            callOffs.add(named);
        } else {
            hostCallOffs++;
        }
        if (hostCallOffs > CallOffs.ALLOWANCE
                || callOffs.isOverfull(calledOff.rules().seats())) {
            endRigged();
        }
    }

    private void reply(Remote contact, Sheet to, LobbyPhase phase, Hash value) {
        done = phase;
        isChanged &= phase != LobbyPhase.OPEN;
        byte[] encoded = SetupCodec.encodeProfile(choices.profile);
        LobbyReplyEncoder reply = Message.start(new LobbyReplyEncoder())
                .draw(to.draw())
                .phase(phase)
                .ready(Wire.flag(choices.isReady))
                .putShare(value.bytes(), 0, Wire.HASH_LENGTH)
                .putProfile(encoded, 0, encoded.length);
        contact.channel().send(Message.of(reply));
    }

    private void endRigged() {
        end(Outcome.Kind.REFUSED, "the host didn't keep to the draw of the match's seed; play with another host");
    }

    private void end(Outcome.Kind kind, String message) {
        if (ending == null) {
            ending = Ending.of(kind, message, 0);
        }
    }
}
