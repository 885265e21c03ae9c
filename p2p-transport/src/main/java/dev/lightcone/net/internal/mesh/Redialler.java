package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.net.internal.node.Dialler;

/** Dials each member that has no session, or has been silent for so long that it may have lost it. */
final class Redialler implements Rota.Task {
    private static final long SILENCE_NS = SECONDS.toNanos(1);

    private final Dialler dialler;
    private final Candidates candidates;

    Redialler(Dialler dialler, Candidates candidates) {
        this.dialler = dialler;
        this.candidates = candidates;
    }

    @Override
    public boolean isDue(Link link, long nowNs) {
        if (link.remote.hasSession() && link.remote.silenceNs(nowNs) < SILENCE_NS) {
            link.redial.stop();
            dialler.hangUp(link.dial);
        } else {
            link.redial.start(nowNs);
        }
        return link.redial.isDue(nowNs);
    }

    @Override
    public void attempt(Link link, long nowNs) {
        dialler.knock(link.dial, candidates.next(link, link.redial, nowNs));
        link.redial.onAttempt(nowNs);
    }
}
