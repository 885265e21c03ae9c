package dev.lightcone.internal.verdict;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.StatusDecoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.log.Author;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.wire.Seats;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How much of this peer's log each seat has admitted to holding. It keeps a seceder from undoing ticks that went badly. */
public final class Acknowledgements {
    private final History history;
    private final Members members;
    private final Logs logs;
    private final long[] positions = new long[Limits.SEATS];
    private final int[] stints = new int[Limits.SEATS];

    /** By seat, who said so: a seat's next owner isn't held to it. */
    private final @Nullable PeerKey[] keys = new PeerKey[Limits.SEATS];
    /** By seat, the verdict on which it said so: what it holds later is no bar to a secession from before. */
    private final int[] numbers = new int[Limits.SEATS];

    public Acknowledgements(History history, Members members, Logs logs) {
        this.history = history;
        this.members = members;
        this.logs = logs;
    }

    public void onStatus(Remote from, StatusDecoder status) {
        int seat = from.seat();
        Author author = logs.author();
        if (seat < 0
                || author == null
                || !members.isOnTip(from)
                || !from.status().isActing()) {
            return;
        }
        int stint = status.ackStint();
        long position = author.log().positionOf(status.ackPosition());
        if (stint == author.log().stint().tag() && position > acknowledged(seat, from.key(), stint)) {
            keys[seat] = from.key();
            stints[seat] = stint;
            positions[seat] = position;
            numbers[seat] = history.length();
        }
    }

    /** Returns whether this is a secession that cuts this peer's log below what its signer had acknowledged. */
    boolean areDeniedBy(Decision decision) {
        Verdict verdict = decision.verdict();
        Author author = logs.author();
        int signer = Seats.first(decision.signers());
        // A seat that takes over may have had its logs from a sponsor that held less than it once did itself.
        if (!verdict.isSecession() || verdict.isTakeover() || author == null || numbers[signer] >= verdict.number()) {
            return false;
        }
        SeatLog log = author.log();
        long acknowledged = acknowledged(
                signer,
                history.rosterAt(verdict.number() - 1).owner(signer),
                log.stint().tag());
        return verdict.removals().stream()
                .filter(removal -> removal.seat() == members.seat()
                        && history.rosterAt(verdict.number() - 1)
                                        .stint(removal.seat())
                                        .tag()
                                == log.stint().tag())
                .anyMatch(removal -> removal.position() < acknowledged
                        || (removal.position() >= log.start() && log.revealedAt(removal.position()) != removal.tick()));
    }

    private long acknowledged(int seat, @Nullable PeerKey owner, int stint) {
        return stints[seat] == stint && Objects.equals(keys[seat], owner) ? positions[seat] : -1;
    }
}
