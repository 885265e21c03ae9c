package dev.lightcone.internal.lobby;

import dev.lightcone.Options;
import dev.lightcone.Profile;
import dev.lightcone.Setup;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.LobbyReplyDecoder;
import dev.lightcone.internal.codecs.wire.LobbyWaitDecoder;
import dev.lightcone.internal.codecs.wire.LobbyWaitEncoder;
import dev.lightcone.internal.codecs.wire.Purpose;
import dev.lightcone.internal.codecs.wire.StateEncoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.lobby.Seating.Member;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.roster.Bans;
import dev.lightcone.internal.save.Saved;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The host's side of the lobby: lets players in, and leads them through the draw of the seed to the start. */
public final class HostLobby extends Gathering {
    private static final String OVERDUE = "the host stopped waiting for this peer; poll more often, and join again";
    private static final String FREED = "the host has taken this player's seat away; join again to take a free one";
    private static final String SPENT = "this identity called off " + CallOffs.ALLOWANCE
            + " draws of the match's seed, by leaving, restarting, stalling or changing its mind; join another match";
    private static final String NO_ROOM = CallOffs.MOST_KEYS
            + " players have called off draws of the match's seed, so it takes no others; ask the host to open another";

    private final Door door;
    private final RandomGenerator entropy;
    private final @Nullable Saved saved;
    private final long quietNs;
    private final long loadNs;
    private final Seating seating;
    private final Member host;
    /** Those who were let in, with a seat once they have answered, and whether each needs the sheet. */
    private final Map<Remote, Boolean> guests = new LinkedHashMap<>();
    /** Those who lost their place by silence, and whom a lock doesn't keep out. */
    private final Set<PeerKey> insiders = new HashSet<>();

    /** The party of a rematch and this peer's bots, whom a lock doesn't keep out either, until they have come. */
    private final Set<PeerKey> invited;

    private final CallOffs callOffs = new CallOffs();

    private Setup setup;
    private Bans bans;
    private boolean isLocked;
    private int playersWanted;
    private boolean awaitsKept;
    private PeerKey calledOffBy = PeerKey.NOBODY;
    private LobbyPhase phase = LobbyPhase.OPEN;
    private int draw;
    private long phaseStartedNs;
    private long greetedNs = Time.NEVER;
    private long startAskedNs = Time.NEVER;
    private boolean isChanged = true;

    HostLobby(
            Remotes remotes,
            Time time,
            Environment environment,
            Events events,
            Door door,
            Choices choices,
            Options options,
            Opening opening) {
        super(remotes, time, environment.signer().key(), choices, events);
        this.door = door;
        entropy = environment.entropy();
        quietNs = options.lobbyTimeout().toNanos();
        loadNs = options.loadTimeout().toNanos();
        saved = opening.saved();
        setup = opening.setup();
        bans = opening.bans();
        isLocked = opening.isLocked();
        invited = new HashSet<>(opening.invited());
        playersWanted = opening.playersWanted();
        awaitsKept = opening.awaitsKept();
        seating = new Seating(setup.seats());
        for (Saved.Owner owner : opening.kept()) {
            Member member = seating.keep(owner.seat(), owner.key(), owner.profile());
            member.isSaved = saved != null;
            member.receipt = owner.receipt();
        }
        host = seating.enter(ownKey, choices.profile);
        host.isReady = choices.isReady;
        publishChanges();
    }

    @Override
    public @Nullable Ending poll(boolean isLoaded) {
        if (phase == LobbyPhase.LOAD && isLoaded) {
            host.done = phase;
        }
        dropUnresponsive();
        advance();
        publishChanges();
        Message greeting = time.since(greetedNs) > 2 * Timings.HELLO_INTERVAL_NS ? greeting() : null;
        guests.replaceAll((remote, needsSheet) -> {
            if (greeting != null) {
                remotes.send(remote, greeting);
            }
            if (!needsSheet || !remote.channel().isIdle()) {
                return needsSheet;
            }
            remote.channel().announce(SheetCodec.write(Objects.requireNonNull(sheet())));
            return false;
        });
        return null;
    }

    @Override
    public boolean isTimeToStart() {
        return phase == LobbyPhase.LOAD && awaited() == 0;
    }

    @Override
    public byte @Nullable [] savedState() {
        return saved == null ? null : saved.state();
    }

    @Override
    public List<Remote> members() {
        return List.copyOf(guests.keySet());
    }

    @Override
    public int speaker(Remote from, int claimedSeat) {
        return Objects.requireNonNull(sheet())
                .find(from.key())
                .map(Sheet.Player::seat)
                .orElse(-1);
    }

    @Override
    public void onHello(Remote from, HelloDecoder hello) {
        if (guests.containsKey(from) && hello.purpose() != Purpose.PLAY) {
            return;
        }
        if (door.admits(from, hello, setup.rules())) {
            String refusal = guests.containsKey(from) ? null : refusal(from.key());
            if (refusal != null) {
                invited.remove(from.key());
                door.refuse(from, refusal);
            } else if (guests.containsKey(from) || phase == LobbyPhase.OPEN) {
                guests.merge(from, from.channel().isIdle() || !guests.containsKey(from), Boolean::logicalOr);
            }
        }
    }

    @Override
    public void onWait(Remote from, LobbyWaitDecoder wait) {
        // Only a host sends that.
    }

    @Override
    public void onRefusal(Remote from, String reason) {
        // Only a host refuses.
    }

    @Override
    public void onGoodbye(Remote from, boolean hasFinished) {
        drop(from);
    }

    @Override
    public void onMessage(Remote from, Message message) {
        if (!guests.containsKey(from) || message.templateId() != LobbyReplyDecoder.TEMPLATE_ID) {
            return;
        }
        LobbyReplyDecoder reply = message.read(new LobbyReplyDecoder());
        Member guest = seated(from);
        if (reply.phase() == LobbyPhase.OPEN) {
            Profile profile = message.decode(reply, in -> SetupCodec.decodeProfile(Wire.bytes(in::wrapProfile)));
            boolean isReady = reply.ready() == Flag.YES;
            if (guest == null
                    || reply.draw() == draw
                    || isReady != guest.isReady
                    || !(guest.isSaved || profile.equals(guest.profile))) {
                seating.enter(from.key(), profile).isReady = isReady;
                insiders.remove(from.key());
                invited.remove(from.key());
                reopen(from);
            }
        } else if (guest != null && reply.draw() == draw && reply.phase() == phase && guest.done != phase) {
            Hash share = Hash.read(reply::wrapShare);
            if (phase == LobbyPhase.COMMIT) {
                guest.commitment = share;
            } else if (phase == LobbyPhase.REVEAL) {
                MalformedException.unless(Sheet.commitment(guest.key, share).equals(guest.commitment), "a share");
                guest.share = share;
            }
            guest.done = phase;
        }
    }

    @Override
    public void setProfile(Profile profile) {
        change(() -> {
            choices.profile = profile;
            seating.enter(ownKey, profile);
        });
    }

    @Override
    public void setReady(boolean ready) {
        change(() -> {
            choices.isReady = ready;
            host.isReady = ready;
        });
    }

    @Override
    public void setSettings(ByteBuffer bytes) {
        requireNewMatch("settings");
        Setup changed = setup.withSettings(bytes);
        change(() -> setup = changed);
    }

    @Override
    public void setLocked(boolean locked) {
        change(() -> isLocked = locked);
    }

    @Override
    public void swap(int seat, int otherSeat) {
        requireNewMatch("seats");
        IntStream.of(seat, otherSeat).forEach(it -> Check.range("seat", it, 0, setup.seats() - 1));
        change(() -> seating.swap(seat, otherSeat));
    }

    /** A game that calls this in every frame mustn't lose the guests who load without polling. */
    @Override
    public void start() {
        playersWanted = 1;
        awaitsKept = false;
        if (time.since(startAskedNs) > quietNs) {
            members().stream().filter(guest -> guest.quietNs() > quietNs).forEach(guest -> sendAway(guest, OVERDUE));
        }
        startAskedNs = time.nowNs();
    }

    @Override
    public boolean kick(int seat) {
        return unseat(seat, true);
    }

    @Override
    public boolean free(int seat) {
        return unseat(seat, false);
    }

    @Override
    public boolean isAwaited(int seat) {
        return seat < Limits.SEATS && Seats.has(awaited(), seat);
    }

    @Override
    public Optional<Duration> timeLeft() {
        return phase == LobbyPhase.OPEN
                ? Optional.empty()
                : Optional.of(Duration.ofNanos(Math.max(0, patienceNs() - time.since(phaseStartedNs))));
    }

    /** Lets a key in once, even if the lobby is locked. */
    public void invite(PeerKey key) {
        invited.add(key);
    }

    /** Stops keeping a seat for a player who was expected. */
    void giveUp(PeerKey key) {
        Member member = seating.find(key);
        if (member != null && !member.isHere) {
            seating.clear(member);
            isChanged = true;
        }
    }

    /** The seat is that of the last sheet, which is what the game has seen. */
    private boolean unseat(int seat, boolean isBanned) {
        Member member = Objects.requireNonNull(sheet())
                .inSeat(seat)
                .map(it -> seating.find(it.key()))
                .orElse(null);
        if (member == null || member == host) {
            return false;
        }
        bans = isBanned ? bans.with(member.key) : bans;
        members().stream()
                .filter(guest -> guest.key().equals(member.key))
                .forEach(guest -> sendAway(guest, isBanned ? Door.KICKED : FREED));
        giveUp(member.key);
        enter(LobbyPhase.OPEN);
        return true;
    }

    private @Nullable String refusal(PeerKey key) {
        boolean isNewcomer = seating.find(key) == null;
        long unseated = guests.keySet().stream()
                .filter(guest -> seating.find(guest.key()) == null)
                .count();
        if (key.equals(ownKey)) {
            return "this identity is the host's; give each player an identity of their own";
        } else if (bans.has(key)) {
            return Door.KICKED;
        } else if (callOffs.isSpent(key)) {
            return SPENT;
        } else if (isNewcomer && seating.emptySeats() <= unseated) {
            return (insiders.contains(key) ? "this peer was silent for too long, and lost its place; " : "")
                    + Door.full(setup.seats());
        } else if (isNewcomer && isLocked && !insiders.contains(key) && !invited.contains(key)) {
            return Door.LOCKED;
        }
        return callOffs.hasRoomFor(key) ? null : NO_ROOM;
    }

    private void requireNewMatch(String what) {
        if (saved != null) {
            throw new IllegalStateException("a resumed match keeps its " + what);
        }
    }

    private void change(Runnable change) {
        if (phase == LobbyPhase.OPEN) {
            change.run();
            isChanged = true;
        }
    }

    private long patienceNs() {
        return phase == LobbyPhase.LOAD ? loadNs : 2 * quietNs;
    }

    /** One who was only silent comes in again by itself when its line is back. */
    private void dropUnresponsive() {
        for (Remote guest : members()) {
            Member member = seated(guest);
            if (phase != LobbyPhase.OPEN
                    && member != null
                    && member.done != phase
                    && time.since(phaseStartedNs) > patienceNs()) {
                sendAway(guest, OVERDUE);
            } else if (guest.quietNs() > (phase == LobbyPhase.LOAD ? loadNs : quietNs)) {
                if (member != null && insiders.size() < Limits.SEATS) {
                    insiders.add(guest.key());
                }
                drop(guest);
            }
        }
    }

    private void sendAway(Remote guest, String reason) {
        drop(guest);
        door.sendAway(guest, callOffs.isSpent(guest.key()) ? SPENT : reason);
    }

    private void drop(Remote guest) {
        Member member = seated(guest);
        guests.remove(guest);
        if (member != null) {
            seating.leave(member);
            reopen(guest);
        }
    }

    private @Nullable Member seated(Remote guest) {
        Member member = seating.find(guest.key());
        return member != null && member != host && member.isHere ? member : null;
    }

    /** Goes back to the open lobby for a guest's act, which counts against the guest once shares have been revealed. */
    private void reopen(Remote guest) {
        boolean counts = phase == LobbyPhase.REVEAL || phase == LobbyPhase.LOAD;
        enter(LobbyPhase.OPEN);
        if (counts) {
            calledOffBy = guest.key();
            callOffs.add(calledOffBy);
            if (callOffs.isSpent(calledOffBy) && guests.containsKey(guest)) {
                sendAway(guest, SPENT);
            }
        }
    }

    private void advance() {
        if (awaited() != 0 || phase == LobbyPhase.LOAD) {
            return;
        }
        if (phase == LobbyPhase.COMMIT) {
            enter(LobbyPhase.REVEAL);
        } else if (phase == LobbyPhase.REVEAL) {
            enter(LobbyPhase.LOAD);
            sendSavedState();
        } else if (seating.here().size() >= playersWanted) {
            // Those who haven't answered yet ask again, and join late if a seat is left.
            guests.keySet().removeIf(guest -> seated(guest) == null);
            seating.all().stream().filter(it -> !it.isSaved).forEach(it -> giveUp(it.key));
            seating.all().forEach(member -> member.done = LobbyPhase.OPEN);
            draw++;
            host.share = Sheet.newShare(entropy);
            host.commitment = Sheet.commitment(ownKey, host.share);
            enter(LobbyPhase.COMMIT);
        }
    }

    /** Not sooner: only peers that are loading measure their links, by which bulk data is paced. */
    private void sendSavedState() {
        for (Remote guest : guests.keySet()) {
            if (saved != null && guest.channel().isBulkIdle()) {
                guest.channel().sendBulk(Message.of(StateEncoder.TEMPLATE_ID, saved.state()));
            }
        }
    }

    private void enter(LobbyPhase next) {
        phase = next;
        phaseStartedNs = time.nowNs();
        host.done = next == LobbyPhase.LOAD ? LobbyPhase.REVEAL : next;
        isChanged = true;
    }

    private long awaited() {
        long awaited = 0;
        for (int seat = 0; seat < setup.seats(); seat++) {
            Member it = seating.inSeat(seat);
            boolean isAwaited = it != null
                    && (phase == LobbyPhase.OPEN
                            ? (it.isHere ? !it.isReady : awaitsKept)
                            : it.isHere && it.done != phase);
            awaited |= isAwaited ? Seats.of(seat) : 0;
        }
        return awaited;
    }

    private Message greeting() {
        greetedNs = time.nowNs();
        int millisLeft = timeLeft().map(left -> (int) left.toMillis()).orElse(-1);
        return Message.of(Message.start(new LobbyWaitEncoder())
                .draw(draw)
                .phase(phase)
                .awaited(awaited())
                .millisLeft(millisLeft));
    }

    private void publishChanges() {
        if (isChanged) {
            isChanged = false;
            Sheet.Origin origin =
                    saved == null ? null : new Sheet.Origin(saved.ticks(), saved.stateHash(), saved.state().length);
            publish(new Sheet(
                    draw,
                    phase,
                    calledOffBy,
                    seating.players(phase),
                    new Sheet.Terms(setup, seating.seatOf(ownKey), isLocked, bans, origin)));
            guests.replaceAll((guest, needsSheet) -> true);
        }
    }
}
