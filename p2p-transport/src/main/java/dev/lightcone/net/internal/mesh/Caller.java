package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.lightcone.net.internal.node.Dial;
import dev.lightcone.net.internal.node.Dialler;
import dev.lightcone.net.internal.node.Remote;
import dev.lightcone.net.internal.node.Route;
import java.util.List;

/** Keeps a session with whoever is at an address, dialling again whenever they fall silent. */
final class Caller {
    private static final long SILENCE_NS = MILLISECONDS.toNanos(1200);

    private final Backoff attempts = new Backoff(10, MILLISECONDS.toNanos(250));
    private final Dialler dialler;
    private final Dial dial;
    private final List<Route.Direct> routes;

    Caller(Dialler dialler, Dial dial, Destination destination) {
        this.dialler = dialler;
        this.dial = dial;
        this.routes = destination.addresses().stream().map(Route.Direct::new).toList();
    }

    void upkeep(long nowNs) {
        Remote answered = dial.answered();
        if (answered != null && answered.silenceNs(nowNs) < SILENCE_NS) {
            stop();
            return;
        }
        attempts.start(nowNs);
        if (attempts.isDue(nowNs)) {
            dialler.knock(dial, routes);
            attempts.onAttempt(nowNs);
        }
    }

    void stop() {
        attempts.stop();
        dialler.hangUp(dial);
    }
}
