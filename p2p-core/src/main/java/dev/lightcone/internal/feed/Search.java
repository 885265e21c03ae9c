package dev.lightcone.internal.feed;

import dev.lightcone.MatchEvent;
import dev.lightcone.Outcome;
import dev.lightcone.internal.codecs.wire.Flag;
import dev.lightcone.internal.codecs.wire.GoodbyeDecoder;
import dev.lightcone.internal.codecs.wire.IntroductionDecoder;
import dev.lightcone.internal.codecs.wire.LobbyPhase;
import dev.lightcone.internal.codecs.wire.OutlookDecoder;
import dev.lightcone.internal.codecs.wire.Purpose;
import dev.lightcone.internal.codecs.wire.ReferralDecoder;
import dev.lightcone.internal.codecs.wire.RefusalDecoder;
import dev.lightcone.internal.codecs.wire.SignedSheetDecoder;
import dev.lightcone.internal.codecs.wire.SourcesDecoder;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.lobby.Sheet;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Goodbye;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Message;
import dev.lightcone.internal.wire.Wire;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Finds a spectator its source, and another whenever that one fails. It knocks at the address that it was given, goes where
 * it is referred, and remembers whom its source named.
 *
 * <p>Only that first contact is taken at its word, for who the feed's origin is. So whoever else passes the match on can't
 * put another in its place.
 */
public final class Search {
    private static final int MOST_SHUNNED = 64;
    private static final int MOST_ORIGINS = 4096;

    private final Transport transport;
    private final Remotes remotes;
    private final Time time;
    private final Signer verifier;
    private final Audience audience;
    private final Events events;
    private final List<String> gameIds;
    private final long patienceNs;
    private final int visit;
    private final Set<PeerKey> origins = new HashSet<>();
    private final Set<PeerKey> shunned = new LinkedHashSet<>();
    private final Set<PeerKey> referrers = new HashSet<>();
    private List<Whereabouts> alternatives = List.of();
    private int nextAlternative;
    private @Nullable PeerKey firstContact;

    /** Whom this peer knocks at, or follows; null while that is the contact, and it hasn't answered. */
    private @Nullable Remote candidate;

    private boolean isContact = true;
    private boolean isAdmitted;
    private boolean isLive;
    private boolean wasAdmitted;
    private boolean hasWatched;
    private boolean hasSeenTheLobby;
    private boolean isResting;
    private int referrals;
    private @Nullable SignedSheet offered;
    private @Nullable SignedSheet lastShown;
    private @Nullable Hash matchId;
    private @Nullable PeerKey referee;
    private long heardNs;
    private long spokeNs = Time.NEVER;
    private long servedNs;
    private @Nullable Ending failure;
    private @Nullable Ending refusal;

    public Search(
            Transport transport,
            Remotes remotes,
            Time time,
            Signer verifier,
            Audience audience,
            Events events,
            List<String> gameIds,
            Duration patience,
            int visit) {
        this.transport = transport;
        this.remotes = remotes;
        this.time = time;
        this.verifier = verifier;
        this.audience = audience;
        this.events = events;
        this.gameIds = Door.checked(gameIds);
        this.visit = visit;
        patienceNs = patience.toNanos();
        heardNs = time.nowNs();
        servedNs = heardNs;
    }

    /** Returns the peer that has taken this one on, and has shown what there is to watch. */
    public @Nullable Remote source() {
        return isAdmitted && offered != null ? candidate : null;
    }

    /** Returns what the source has shown. */
    public @Nullable SignedSheet sheet() {
        return source() == null ? null : offered;
    }

    /** Returns what this peer can show others: nothing while it has no source, unless it needs none any more. */
    public @Nullable SignedSheet passedOn() {
        return isResting ? lastShown : sheet();
    }

    /** Says that the feed has come to its end, so that the source may go. */
    public void rest() {
        isResting = true;
    }

    /** Returns the match's referee, once a source has shown that it has one. */
    public @Nullable PeerKey referee() {
        return referee;
    }

    /** Returns whether the source says that it has seals to pass on. */
    public boolean isLive() {
        return isLive;
    }

    /** Returns whether this peer came before the match had started. */
    public boolean hasSeenTheLobby() {
        return hasSeenTheLobby;
    }

    public boolean needs(Remote remote) {
        return remote == candidate;
    }

    public boolean trusts(PeerKey origin) {
        return origins.contains(origin);
    }

    /** Gives the source up for good, and tells the spectator why. */
    public void shun(String what, long tick) {
        if (candidate != null) {
            String text = "the source " + candidate.key() + " sent " + what;
            events.add(MatchEvent.Type.WARNING, MatchEvent.Reason.FALSE_FEED, -1, tick, text + "; looking for another");
            refusal = Ending.of(Outcome.Kind.OUT_OF_SYNC, text + ", and no other was found", tick);
            if (shunned.size() == MOST_SHUNNED) {
                shunned.remove(shunned.iterator().next());
            }
            shunned.add(candidate.key());
            moveOn();
        }
    }

    /** Tries the next of those that it knows of, and after them the contact. */
    public void moveOn() {
        referrals = 0;
        referrers.clear();
        while (nextAlternative < alternatives.size()) {
            if (knockAt(alternatives.get(nextAlternative++))) {
                return;
            }
        }
        nextAlternative = 0;
        knockAt(null, true);
    }

    /** Takes a frame, and returns false unless it is one of a source's, from the peer that this one is asking. */
    public boolean onPacket(Remote from, int templateId, DirectBuffer packet) {
        if (from != candidate) {
            return false;
        }
        switch (templateId) {
            case OutlookDecoder.TEMPLATE_ID -> onOutlook(Wire.frame(packet, new OutlookDecoder()));
            case ReferralDecoder.TEMPLATE_ID -> onReferral(from, Wire.frame(packet, new ReferralDecoder()));
            case IntroductionDecoder.TEMPLATE_ID -> onIntroduction(Wire.frame(packet, new IntroductionDecoder()));
            case RefusalDecoder.TEMPLATE_ID ->
                onRefusal(Wire.text(Wire.frame(packet, new RefusalDecoder())::wrapReason));
            case GoodbyeDecoder.TEMPLATE_ID -> {
                if (Wire.frame(packet, new GoodbyeDecoder()).finished() == Flag.YES) {
                    refusal = Ending.of(
                            Outcome.Kind.UNREACHABLE, "the match finished before this spectator got its end", 0);
                } else if (from.link() == transport.referee()) {
                    failure = Ending.of(
                            Outcome.Kind.UNREACHABLE,
                            "the referee at " + transport.contactName() + " has shut down",
                            0);
                }
                moveOn();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** The same, for a reliable message. */
    public boolean onMessage(Remote from, Message message) {
        if (message.templateId() == SignedSheetDecoder.TEMPLATE_ID
                && from != candidate
                && source() == null
                && referrers.remove(from.key())) {
            // A Hello that crossed its referral has found a place there after all.
            knockAt(from, from.link() == transport.contact());
        }
        if (from == candidate && message.templateId() == SignedSheetDecoder.TEMPLATE_ID) {
            onSheet(message);
            shareSources(from);
        } else if (from == candidate && message.templateId() == SourcesDecoder.TEMPLATE_ID) {
            alternatives = Whereabouts.read(message);
            nextAlternative = 0;
            shareSources(from);
        }
        return message.templateId() == SignedSheetDecoder.TEMPLATE_ID
                || message.templateId() == SourcesDecoder.TEMPLATE_ID;
    }

    /**
     * Returns the outcome if there is nothing to watch.
     *
     * @param isServed whether the source, if there is one, does all that can be expected of it
     */
    public @Nullable Ending poll(boolean isServed) {
        isResting = false;
        if (candidate == null && transport.contact() != Transport.NO_LINK) {
            knockAt(remotes.onLink(transport.contact()), true);
        }
        if (isAdmitted && time.sleptNs() > Timings.SOURCE_PATIENCE_NS / 2) {
            isAdmitted = false; // The source may have dropped this peer, which is no reason to change it.
            knockAt(candidate, isContact);
        }
        if (source() != null && isServed) {
            servedNs = time.nowNs();
            refusal = null;
            hasWatched = true;
        }
        if (time.since(heardNs) > Timings.SOURCE_PATIENCE_NS && !(isContact && alternatives.isEmpty() && !isAdmitted)) {
            moveOn();
        }
        boolean isPlaced = source() != null;
        if (candidate != null
                && !shunned.contains(candidate.key())
                && time.since(spokeNs) >= (isPlaced ? Timings.NOTICE_INTERVAL_NS : Timings.HELLO_INTERVAL_NS)) {
            spokeNs = time.nowNs();
            Purpose purpose = hasWatched ? Purpose.WATCH_ON : Purpose.WATCH;
            remotes.send(candidate, isPlaced ? audience.attendance() : Door.hello(visit, purpose, gameIds));
        }
        return failure != null || time.since(servedNs) <= patienceNs ? failure : giveUp();
    }

    /** A referee is of no use to one who doesn't know its room, and is the contact of one who does. */
    private void shareSources(Remote source) {
        if (source == candidate) {
            Stream<Whereabouts> own = source.link() == transport.referee()
                    ? Stream.empty()
                    : Stream.of(Whereabouts.of(source, transport));
            audience.setSources(Stream.concat(own, alternatives.stream()).toList());
        }
    }

    /** Lets players be origins, since a trusted one has named them. A referee's match has no other. */
    private void trust(Stream<PeerKey> players) {
        if (referee == null) {
            players.limit(Math.max(0, MOST_ORIGINS - origins.size())).forEach(origins::add);
        }
    }

    /** Not only at first: it may since have gone over to a late joiner, whom no origin has named to this peer. */
    private void believeTheContact(PeerKey origin) {
        if (isContact && candidate != null && !shunned.contains(candidate.key())) {
            // Another key may come to answer at the contact's address or room.
            firstContact = Objects.requireNonNullElse(firstContact, candidate.key());
            if (firstContact.equals(candidate.key())) {
                trust(Stream.of(origin));
            }
        }
    }

    private Ending giveUp() {
        String what = hasWatched
                ? "nobody has passed the match on for "
                : "no match that can be watched answered at " + transport.contactName() + " for ";
        return refusal != null
                ? refusal
                : Ending.of(Outcome.Kind.UNREACHABLE, what + patienceNs / Time.SECOND + " s", 0);
    }

    private void onOutlook(OutlookDecoder outlook) {
        if (outlook.depth() >= Audience.MOST_DEPTH) {
            moveOn();
            return;
        }
        heardNs = offered != null || !isAdmitted ? time.nowNs() : heardNs;
        isAdmitted = true;
        wasAdmitted = true;
        isLive = outlook.isLive() == Flag.YES;
        audience.onOutlook(outlook);
    }

    private void onReferral(Remote from, ReferralDecoder referral) {
        believeTheContact(new PeerKey(Wire.bytes(referral::wrapOrigin)));
        referrers.add(from.key());
        Whereabouts next =
                new Whereabouts(new PeerKey(Wire.bytes(referral::wrapKey)), Wire.bytes(referral::wrapWhereabouts));
        if (++referrals > Audience.MOST_DEPTH || !(knockAt(next) || shunned.contains(next.key()))) {
            moveOn();
        }
    }

    private void onIntroduction(IntroductionDecoder introduction) {
        PeerKey key = new PeerKey(Wire.bytes(introduction::wrapKey));
        audience.headcount().expect(key);
        int link = transport.meet(key, Wire.bytes(introduction::wrapWhereabouts));
        if (link != Transport.NO_LINK) {
            remotes.onLink(link); // so that it is swept away if nobody comes
        }
    }

    /** One who has been let in before may only seem too many, until its last source's count has been dropped. */
    private void onRefusal(String reason) {
        refusal = Ending.of(Outcome.Kind.REFUSED, "refused by " + transport.contactName() + ": " + reason, 0);
        if (isContact && !wasAdmitted) {
            failure = refusal;
        } else if (!isContact) {
            moveOn();
        }
    }

    private void onSheet(Message message) {
        SignedSheet shown;
        try {
            shown = SignedSheet.read(message, verifier);
        } catch (MalformedException e) {
            shun("a match that its origin hasn't signed", 0);
            return;
        }
        Sheet sheet = shown.sheet();
        boolean isThisMatch = matchId != null && sheet.phase() == LobbyPhase.RUNNING && matchId.equals(sheet.matchId());
        if (wasInTheLobby(shown)) {
            origins.add(shown.origin());
        } else if (isThisMatch || matchId == null) {
            believeTheContact(shown.origin());
        }
        if (!trusts(shown.origin()) && (isThisMatch || matchId == null)) {
            moveOn(); // Its origin may have got its seat in a draw, or in ticks, that this peer has yet to see.
        } else if (!trusts(shown.origin()) || !gameIds.contains(sheet.rules().gameId())) {
            shun("another match than the one at " + transport.contactName(), 0);
        } else if (matchId == null || isThisMatch) {
            offered = shown;
            lastShown = shown;
            hasSeenTheLobby |= sheet.phase() != LobbyPhase.RUNNING;
            referee = matchId == null && shown.isReferee() ? shown.origin() : referee;
            if (sheet.phase() == LobbyPhase.RUNNING) {
                matchId = sheet.matchId();
                trust(Stream.concat(sheet.players().stream().map(Sheet.Player::key), shown.owners().stream()));
            }
        }
    }

    /** A spectator that has seen only the lobby may take the match from any who sat in it. */
    private boolean wasInTheLobby(SignedSheet shown) {
        return matchId == null
                && referee == null
                && lastShown != null
                && !shown.isReferee()
                && lastShown.sheet().host().equals(shown.sheet().host())
                && lastShown.sheet().find(shown.origin()).isPresent();
    }

    private boolean knockAt(Whereabouts next) {
        int link = shunned.contains(next.key()) || next.key().equals(verifier.key())
                ? Transport.NO_LINK
                : transport.meet(next.key(), next.hint());
        if (link != Transport.NO_LINK) {
            knockAt(remotes.onLink(link), false);
        }
        return link != Transport.NO_LINK;
    }

    private void knockAt(@Nullable Remote next, boolean isTheContact) {
        if (candidate != null && candidate != next && isAdmitted) {
            remotes.send(candidate, Goodbye.of(false));
        }
        candidate = next;
        isContact = isTheContact;
        isAdmitted = false;
        isLive = false;
        offered = null;
        heardNs = time.nowNs();
        spokeNs = Time.NEVER;
    }
}
