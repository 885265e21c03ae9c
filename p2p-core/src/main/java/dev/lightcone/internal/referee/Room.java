package dev.lightcone.internal.referee;

import dev.lightcone.internal.codecs.wire.AttendanceDecoder;
import dev.lightcone.internal.codecs.wire.CarriedDecoder;
import dev.lightcone.internal.codecs.wire.EnteredEncoder;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.FlowDecoder;
import dev.lightcone.internal.codecs.wire.FollowDecoder;
import dev.lightcone.internal.codecs.wire.FragmentDecoder;
import dev.lightcone.internal.codecs.wire.GoodbyeDecoder;
import dev.lightcone.internal.codecs.wire.HelloDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.LobbyStateDecoder;
import dev.lightcone.internal.codecs.wire.ReceiptDecoder;
import dev.lightcone.internal.feed.Audience;
import dev.lightcone.internal.feed.SignedSheet;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.lobby.SheetCodec;
import dev.lightcone.internal.remote.DeflateBudget;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Goodbye;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One party at a referee. Its lobby is its host's business, and the room only carries it. The host shows the room each
 * sheet, and from a drawn one the room makes a match.
 */
final class Room {
    /** While nothing arrives and no tick is due, timers are looked at this often. */
    private static final long IDLE_POLL_NS = 20 * Time.MS;

    /** Makes the match of a drawn sheet. */
    interface Matches {
        RefereedMatch open(Sheet sheet, Remotes remotes, Door door);
    }

    private final Hash secret;
    private final long subscriber;
    private final Time time;
    private final Signer signer;
    private final Matches matches;
    private final RoomLinks links;
    private final Remotes remotes;
    private final Door door;
    private final Occupants occupants;
    private final Audience audience;
    private final FragmentDecoder fragment = new FragmentDecoder();
    private final ReceiptDecoder receipt = new ReceiptDecoder();
    private final Map<Remote, SignedSheet> shown = new HashMap<>();
    /** Who has asked for the lobby's sheet since the last notices. It goes only on an idle channel, so others wait. */
    private final Set<Remote> knocking = new HashSet<>();
    /** Who may show a sheet: the first host, and after a match any of its players. */
    private Set<PeerKey> hosts;

    private @Nullable Sheet sheet;
    private @Nullable SignedSheet signed;
    private @Nullable RefereedMatch match;
    private long nextPollNs;
    private long noticedNs = Time.NEVER;
    private long partyHeardNs;

    Room(
            PeerKey host,
            Hash secret,
            long subscriber,
            Time time,
            RoomLinks links,
            DeflateBudget deflating,
            Signer signer,
            RandomGenerator entropy,
            Matches matches) {
        this.secret = secret;
        this.subscriber = subscriber;
        this.time = time;
        this.links = links;
        this.signer = signer;
        this.matches = matches;
        hosts = Set.of(host);
        remotes = Remotes.ofARoom(links, time, deflating, entropy);
        door = new Door(remotes);
        occupants = new Occupants(time, links, remotes);
        audience = new Audience(links, remotes, time, door, Occupants.MOST_FED, this::signedSheet);
        partyHeardNs = time.nowNs();
    }

    long subscriber() {
        return subscriber;
    }

    boolean hasSecret(Hash other) {
        return MessageDigest.isEqual(secret.bytes(), other.bytes());
    }

    boolean isRunning() {
        return match != null && match.isRunning();
    }

    /** Returns whether this key may host here, as one that has lost its link or has restarted in its lobby. */
    boolean mayBeHostedBy(PeerKey key) {
        return !isRunning() && hosts.contains(key) && (match == null || !match.hasBegun());
    }

    /** Returns for how long none of the party has been heard. Those who only wait at the door don't keep a room. */
    long desertedNs() {
        return time.since(partyHeardNs);
    }

    /** Returns whether a new host may have the room's name. A party that loads or plays is given longer. */
    boolean isReplaceable() {
        boolean isBusy = match != null && match.feed().finish() == null;
        return desertedNs() >= (isBusy ? Timings.ROOM_QUIET_NS : 3 * Timings.ROOM_INTERVAL_NS);
    }

    /** Returns whether the room has no further use. */
    boolean isOver() {
        long patienceNs =
                match == null ? Timings.ROOM_QUIET_NS : match.hasBegun() ? Timings.DESERTED_NS : Timings.LOADING_NS;
        boolean hasParty = Arrays.stream(remotes.all()).anyMatch(this::isOfTheParty);
        return desertedNs() > patienceNs || !(hasParty || isRunning() || audience.isOwed());
    }

    /** Lets one of the referee's links in, and returns null if the room is full. */
    @Nullable
    Remote enter(int link, PeerKey key, boolean isSpectator) {
        boolean hasSeat = match != null && match.feed().roster().seatOf(key) >= 0;
        Remote remote = occupants.add(link, isSpectator, hasSeat);
        if (remote != null && match != null) {
            match.onEntered();
        }
        return remote;
    }

    /** Tells one who is inside whom to ask for a seat. */
    void greet(Remote to) {
        to.onPacket(0);
        PeerKey contact =
                sheet == null ? PeerKey.NOBODY : sheet.phase() == LobbyPhase.RUNNING ? signer.key() : sheet.host();
        remotes.send(
                to,
                Message.of(Message.start(new EnteredEncoder())
                        .isInside(Flag.YES)
                        .lacksSheet(Wire.flag(sheet == null))
                        .putContact(contact.bytes(), 0, PeerKey.LENGTH)));
    }

    void leave(Remote remote) {
        if (match != null) {
            match.onLeft(remote);
        }
        shown.remove(remote);
        remotes.release(remote);
        if (match != null) {
            match.onEntered();
        }
        nextPollNs = 0;
    }

    /** Takes a packet, and returns false if it was dropped as one too many. */
    boolean onPacket(Remote from, DirectBuffer packet) {
        from.onPacket(packet.capacity());
        nextPollNs = 0;
        int templateId = packet.getByte(0);
        if (audience.onPacket(from, templateId, packet)
                || (match != null && occupants.isPlayer(from) && match.onPacket(from, templateId, packet))) {
            return true;
        }
        switch (templateId) {
            case CarriedDecoder.TEMPLATE_ID -> {
                return occupants.carry(from, packet, isRunning());
            }
            case FragmentDecoder.TEMPLATE_ID -> {
                from.channel().onFragment(Wire.frame(packet, fragment));
                for (Message message; (message = from.channel().poll()) != null; ) {
                    onMessage(from, message);
                }
            }
            case ReceiptDecoder.TEMPLATE_ID -> from.channel().onReceipt(Wire.frame(packet, receipt));
            case HelloDecoder.TEMPLATE_ID -> onHello(from, Wire.frame(packet, new HelloDecoder()));
            case AttendanceDecoder.TEMPLATE_ID -> {
                if (sheet != null && (from.seat() >= 0 || sheet.find(from.key()).isPresent())) {
                    audience.headcount()
                            .onOtherTree(
                                    from.key(),
                                    Wire.frame(packet, new AttendanceDecoder()).spectators());
                }
            }
            case GoodbyeDecoder.TEMPLATE_ID -> leave(from);
            case FlowDecoder.TEMPLATE_ID, FollowDecoder.TEMPLATE_ID -> {
                // Of a match that is gone, or that the host has yet to show.
            }
            default -> throw new MalformedException("an unknown frame");
        }
        return true;
    }

    /** Does what is due, which most of the time is nothing, and returns the work done. */
    int poll() {
        if (time.nowNs() < nextPollNs) {
            return 0;
        }
        int work = match == null ? 0 : match.poll();
        if (match != null && match.hasBegun() && match.sheet().equals(sheet)) {
            setSheet(match.sheet().in(LobbyPhase.RUNNING));
        }
        work += audience.poll(match == null ? null : match.feed());
        if (time.since(noticedNs) >= Timings.NOTICE_INTERVAL_NS) {
            noticedNs = time.nowNs();
            tendOccupants();
        }
        work += remotes.flushChannels();
        boolean isSending = match != null && match.isInMidBurst();
        for (Remote remote : remotes.all()) {
            isSending |= !remote.channel().isBulkIdle() && remote.quietNs() < Timings.SILENCE_NS;
        }
        nextPollNs =
                isSending ? 0 : Math.min(time.nowNs() + IDLE_POLL_NS, match == null ? Long.MAX_VALUE : match.dueNs());
        return work;
    }

    /** Sends everybody away. */
    void close(String why, boolean saysGoodbye) {
        dropMatch(why);
        if (saysGoodbye) {
            Message goodbye = Goodbye.of(false);
            for (Remote remote : remotes.all()) {
                remotes.send(remote, goodbye);
                remotes.send(remote, goodbye);
            }
        }
        links.close();
    }

    private void onHello(Remote from, HelloDecoder hello) {
        if (Audience.wantsToWatch(hello)) {
            audience.onHello(from, hello);
        } else if (match != null && match.hasBegun() && occupants.isPlayer(from)) {
            shown.remove(from); // It may have restarted, and its spectators need the sheet.
            knocking.add(from);
            match.onHello(from, hello);
        }
    }

    private void onMessage(Remote from, Message message) {
        if (message.templateId() == LobbyStateDecoder.TEMPLATE_ID) {
            onSheet(from, SheetCodec.read(message));
        } else if (match != null && occupants.isPlayer(from)) {
            match.onMessage(from, message);
        }
    }

    private void onSheet(Remote from, Sheet next) {
        if (match != null && match.feed().finish() != null) {
            hosts = Arrays.stream(match.feed().roster().owners())
                    .filter(Objects::nonNull)
                    .collect(Collectors.toSet());
        }
        if (isRunning()
                || !hosts.contains(from.key())
                || (sheet != null && sheet.terms().bans().has(from.key()))
                || !next.host().equals(from.key())
                || next.phase() == LobbyPhase.RUNNING) {
            return;
        }
        if (match != null && next.isDrawn() && match.sheet().matchId().equals(next.matchId())) {
            return;
        }
        // A finished match is kept until the next is drawn, for those who have yet to get its end.
        if (next.isDrawn() || (match != null && !match.hasBegun())) {
            dropMatch("called off");
        }
        setSheet(next);
        if (next.isDrawn()) {
            match = matches.open(next, remotes, door);
        }
    }

    private void dropMatch(String why) {
        if (match != null) {
            match.close(why);
            match = null;
            remotes.unseatAll();
        }
    }

    private void setSheet(Sheet next) {
        sheet = next;
        signed = null;
    }

    private @Nullable SignedSheet signedSheet() {
        if (signed == null && sheet != null) {
            signed = SignedSheet.sign(sheet, signer, true, List.of());
        }
        return signed;
    }

    private boolean isOfTheParty(Remote remote) {
        return remote.seat() >= 0
                || hosts.contains(remote.key())
                || (sheet != null && sheet.find(remote.key()).isPresent());
    }

    private void tendOccupants() {
        SignedSheet watched = sheet != null && sheet.rules().spectators() > 0 ? signedSheet() : null;
        for (Remote remote : remotes.all()) {
            boolean isOfTheParty = isOfTheParty(remote);
            long quietNs = remote.quietNs();
            if (isOfTheParty) {
                partyHeardNs = Math.max(partyHeardNs, time.nowNs() - quietNs);
            }
            if (!isOfTheParty
                    && quietNs
                            > (occupants.isPlayer(remote) ? Timings.ROOM_QUIET_NS : 2 * Timings.SOURCE_PATIENCE_NS)) {
                leave(remote);
            } else if (watched != null && isOfTheParty && quietNs < Timings.SOURCE_PATIENCE_NS) {
                // Spectators may come to any player, who needs what the referee would tell them.
                remotes.send(remote, audience.outlook(watched));
                if (!watched.equals(shown.get(remote)) && remote.channel().isIdle() && !knocking.contains(remote)) {
                    shown.put(remote, watched);
                    remote.channel().send(watched.message());
                }
            } else {
                shown.remove(remote);
            }
        }
        shown.keySet().removeIf(remote -> !remotes.contains(remote));
        knocking.clear();
    }
}
