package dev.lightcone.internal.lobby;

import dev.lightcone.Options;
import dev.lightcone.Outcome;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.LobbyReplyEncoder;
import dev.lightcone.internal.codecs.wire.LobbyStateDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.setup.SetupCodec;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A guest's side of the lobby. It checks the host's draw of the seed at every step. */
public final class GuestLobby extends Gathering {
    private static final int MOST_GAME_IDS = 4;

    private final Transport transport;
    private final RandomGenerator entropy;
    private final List<String> gameIds;
    private final long patienceNs;
    private final boolean isAlwaysReady;
    private final long startedNs;
    private final CallOffs callOffs = new CallOffs();
    private Profile profile;
    private boolean isReady;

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
    private @Nullable Ending ending;

    public GuestLobby(
            Remotes remotes, Time time, Environment environment, Events events, List<String> gameIds, Options options) {
        super(remotes, time, environment.signer().key(), events);
        Check.range("the number of game ids", gameIds.size(), 1, MOST_GAME_IDS);
        this.gameIds =
                gameIds.stream().map(id -> Rules.realTime(id, 1).gameId()).toList();
        transport = environment.transport();
        entropy = environment.entropy();
        patienceNs = options.patience().toNanos();
        profile = options.profile();
        isReady = options.isReady();
        isAlwaysReady = isReady;
        startedNs = time.nowNs();
    }

    @Override
    public Profile ownProfile() {
        return profile;
    }

    @Override
    public @Nullable Ending poll(boolean isLoaded) {
        if (transport.contact() != Transport.NO_LINK) {
            host = remotes.onLink(transport.contact());
        }
        Remote contact = host;
        Sheet sheet = sheet();
        long quietNs = contact == null || sheet == null ? time.since(startedNs) : contact.quietNs();
        if (quietNs
                > (sheet != null && sheet.isDrawn() ? Math.max(patienceNs, Timings.LOAD_PATIENCE_NS) : patienceNs)) {
            String what = sheet == null ? "no match answered at " : "the host stopped answering at ";
            return Ending.of(
                    Outcome.Kind.UNREACHABLE,
                    what + transport.contactName() + " for " + quietNs / Time.MS / 1000
                            + " s; check the address, that the host is up, and that its UDP port is open",
                    0);
        }
        if (contact == null) {
            return null;
        }

        if (time.since(helloNs) > Timings.HELLO_INTERVAL_NS) {
            helloNs = time.nowNs();
            remotes.send(contact, Door.hello(seat() < 0, gameIds));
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
        return from == host && claimedSeat < players().size() ? claimedSeat : -1;
    }

    @Override
    public void onHello(Remote from, HelloDecoder hello) {
        hello.skipGameIds(); // It only shows that the host is alive.
    }

    @Override
    public void onRefusal(Remote from, String reason) {
        if (from == host) {
            end(Outcome.Kind.REFUSED, "refused by " + transport.contactName() + ": " + reason);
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
        if (from != host || ending != null || message.templateId() != LobbyStateDecoder.TEMPLATE_ID) {
            return;
        }
        Sheet next = Sheet.read(message);
        MalformedException.unless(gameIds.contains(next.terms().rules().gameId()), "a lobby's game");
        Sheet previous = sheet();
        if (previous != null
                && !isAlwaysReady
                && isReady
                && !previous.terms().settings().equals(next.terms().settings())) {
            setReady(false); // The player agreed to other settings.
        }
        if (committed != null && next.callsOff(committed)) {
            countCallOff(from.key(), committed, next.calledOffBy());
            committed = null;
            share = null;
        }
        int seat = next.keys().indexOf(ownKey);
        boolean isListed = seat >= 0;
        if (next.phase() == LobbyPhase.OPEN) {
            isChanged |= !isListed;
            publish(next);
        } else if (next.phase() == LobbyPhase.RUNNING) {
            if (previous == null || !previous.isDrawn()) {
                publish(next);
            }
        } else if (isListed) {
            takePart(from, next, seat);
        }
    }

    @Override
    public void setProfile(Profile newProfile) {
        profile = newProfile;
        isChanged = true;
    }

    @Override
    public void setReady(boolean ready) {
        isReady = ready;
        isChanged = true;
    }

    @Override
    public void setSettings(ByteBuffer settings) {
        throw new IllegalStateException("only the host can change the settings");
    }

    @Override
    public void start() {
        throw new IllegalStateException("only the host can start the match");
    }

    private void takePart(Remote contact, Sheet next, int seat) {
        if (share == null || next.draw() != draw) {
            if (next.phase() != LobbyPhase.COMMIT || next.draw() == declinedDraw || !isReady || isChanged) {
                // This peer has restarted or changed its mind, so the draw can't go on.
                declinedDraw = next.draw();
                reply(contact, next, LobbyPhase.OPEN, Hash.ZERO);
                return;
            }
            draw = next.draw();
            share = Sheet.newShare(entropy);
            reply(contact, next, LobbyPhase.COMMIT, Sheet.commitment(ownKey, share));
        } else if (next.phase() == LobbyPhase.REVEAL && committed == null) {
            if (!next.players().get(seat).share().equals(Sheet.commitment(ownKey, share))) {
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
                || callOffs.isOverfull(calledOff.terms().seats())) {
            endRigged();
        }
    }

    private void reply(Remote contact, Sheet to, LobbyPhase phase, Hash value) {
        done = phase;
        isChanged &= phase != LobbyPhase.OPEN;
        byte[] encoded = SetupCodec.encodeProfile(profile);
        LobbyReplyEncoder reply = Message.start(new LobbyReplyEncoder())
                .draw(to.draw())
                .phase(phase)
                .ready(Wire.flag(isReady))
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
