package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.node.Dial;
import dev.lightcone.net.internal.node.Flow;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import org.jspecify.annotations.Nullable;

/** One numbered link, and the state of the effort to keep it connected. */
final class Link {
    private static final long SLOWEST_ATTEMPT_NS = SECONDS.toNanos(4);

    final int number;
    final Remote remote;
    final Dial dial;
    final Flow flow;

    /** Runs while the route is in doubt. */
    final Backoff search = new Backoff(10, SLOWEST_ATTEMPT_NS);

    /** Runs while there is no session, or the other end may have lost it. */
    final Backoff redial = new Backoff(10, SLOWEST_ATTEMPT_NS);

    /** Runs while the route is through a forwarder. */
    final Backoff punch = new Backoff(2, SECONDS.toNanos(10));

    /** Runs until the other end has vouched for this one. */
    final Backoff voucherRequests = new Backoff(1, SECONDS.toNanos(10));

    /** This end's voucher for the other. */
    byte @Nullable [] ourVoucher;

    boolean hasVouched;

    /** During a search, a second route that gets a copy of each packet. */
    Route.@Nullable Via spare;

    /** Where a forwarder, or whoever arranged a meeting, last saw the other end. */
    Route.@Nullable Direct introduced;

    long nextIntroductionNs;
    int forwarderCursor;
    boolean isSilent;

    /** Whether the match has been given the number, which it alone may then release. */
    boolean isKnownToMatch;

    /** Whether this is the way into the match. */
    boolean isContact;

    /** While this end tries to meet the other, when it will stop; else 0. */
    long meetingEndNs;

    Link(int number, Remote remote, Password password) {
        this.number = number;
        this.remote = remote;
        this.flow = new Flow(remote);
        this.dial = Dial.peer(remote, password);
    }

    /** A newcomer finds us; we find the others. */
    boolean isSought() {
        return remote.isMember() || isContact;
    }

    boolean isMeeting() {
        return meetingEndNs != 0 && !isSought();
    }
}
