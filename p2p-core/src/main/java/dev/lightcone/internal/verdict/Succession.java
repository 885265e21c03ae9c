package dev.lightcone.internal.verdict;

import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.roster.Decision;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the verdict that this peer adopts next: a voted one, else another's that it must follow, else its own secession. */
public final class Succession {
    private static final int MOST_PER_POLL = 64;

    /** The rest of the peer, which must carry a verdict out. */
    public interface Follower {
        /** Returns false while log bytes are being fetched, without which the verdict would cost the state. */
        boolean isReadyFor(Decision decision);

        /** Returns whether this peer once went over to this verdict, and those who play on it only kept it waiting. */
        boolean hasTriedInVain(Verdict rival);

        void adopt(Decision decision);
    }

    private final History history;
    private final Members members;
    private final Agreement agreement;
    private final Secession secession;
    private final Gossip gossip;
    private final Rivals rivals;

    public Succession(
            History history, Members members, Agreement agreement, Secession secession, Gossip gossip, Rivals rivals) {
        this.history = history;
        this.members = members;
        this.agreement = agreement;
        this.secession = secession;
        this.gossip = gossip;
        this.rivals = rivals;
    }

    /** Returns whether anything is under way. {@code blockers} are the overdue seats that this peer waits for. */
    public boolean poll(long blockers, Follower follower) {
        boolean isBusy = agreement.poll();
        isBusy |= gossip.poll();
        secession.update(blockers, agreement.overdueNs());
        for (int adopted = 0; adopted < MOST_PER_POLL; adopted++) {
            Decision next = choose(follower);
            if (next == null || !follower.isReadyFor(next)) {
                return isBusy || next != null || adopted > 0;
            }
            boolean wasVoter = members.isActing();
            rivals.onAdopting(next.verdict());
            follower.adopt(next);

            if (wasVoter) {
                gossip.announce(next);
            }
        }
        return true;
    }

    /** Returns whether this peer is blocked for good, since only a verdict would help, and there can be no more. */
    public boolean isExhausted() {
        return secession.isImpossible();
    }

    private @Nullable Decision choose(Follower follower) {
        Map<Verdict, Decision> shown = gossip.firstDifferences();
        rivals.update(shown);
        Decision chosen = agreement.decision();
        if (chosen == null && !shown.isEmpty()) {
            chosen = shown.values().stream()
                    .filter(it -> isNext(it) && !it.verdict().isSecession())
                    .findFirst()
                    .or(() -> newestFirst(shown.values()).stream()
                            .filter(it -> mustFollow(it, follower))
                            .findFirst())
                    .orElse(null);
        }
        if (chosen == null && !shown.isEmpty()) {
            shown.values().stream()
                    .filter(it -> isNext(it) && it.verdict().isTakeover())
                    .forEach(agreement::contest);
        }
        return chosen != null ? chosen : secession.poll();
    }

    private boolean mustFollow(Decision decision, Follower follower) {
        return isNext(decision)
                ? secession.agreesWith(decision) || rivals.yieldsToSecession(decision)
                : rivals.yieldsToFork(decision, follower.hasTriedInVain(decision.verdict()));
    }

    /**
     * When a fellow secedes and keeps this peer, a secession that the two had outnumbered until then ties with it. The
     * fellow's comes first.
     */
    private static List<Decision> newestFirst(Collection<Decision> shown) {
        List<Decision> all = new ArrayList<>(shown);
        Collections.reverse(all);
        return all;
    }

    private boolean isNext(Decision decision) {
        return decision.verdict().number() > history.length();
    }
}
