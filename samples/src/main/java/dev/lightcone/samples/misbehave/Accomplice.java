package dev.lightcone.samples.misbehave;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.Outcome;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.roster.History;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Stands between an honest peer and its transport, and lets a {@link Trick} tamper with what passes. */
public final class Accomplice extends ForwardingTransport {
    static final Duration GOOD_BEHAVIOUR = Duration.ofSeconds(2);

    private final Trick trick;
    private final KeyThief keys;
    private @Nullable Match<?> match;
    private long honestNs;
    private long lastPollNs;

    private Accomplice(Environment environment, Trick trick) {
        super(environment.transport());
        this.trick = trick;
        keys = new KeyThief(environment.signer());
        lastPollNs = environment.clock().nanoTime();
    }

    public static <G extends Game> Match<G> start(Trick trick, Environment real, Function<Environment, Match<G>> peer) {
        Accomplice accomplice = new Accomplice(real, trick);
        Match<G> match = peer.apply(new Environment(
                accomplice, accomplice.keys, real.clock(), real.entropy(), real.storage(), real.shuffleSteps()));
        accomplice.match = match;
        return match;
    }

    public Match<?> match() {
        return Objects.requireNonNull(match);
    }

    public int seat() {
        return match == null ? -1 : match.seat();
    }

    /** Returns the time of the current poll. */
    public long nowNs() {
        return lastPollNs;
    }

    public KeyThief keys() {
        return keys;
    }

    public boolean isTimeToCheat() {
        return honestNs >= GOOD_BEHAVIOUR.toNanos();
    }

    boolean hasCheatedFor(Duration duration) {
        return honestNs >= GOOD_BEHAVIOUR.plus(duration).toNanos();
    }

    /** Sends past the trick. */
    public boolean smuggle(int link, Draft packet) {
        return packet.length() == 0 || super.send(link, packet.bytes(), 0, packet.length());
    }

    @Override
    public int poll(long nowNs, Receiver receiver) {
        honestNs += match().isPlaying() ? nowNs - lastPollNs : 0;
        lastPollNs = nowNs;
        return super.poll(nowNs, new Receiver() {
            @Override
            public void onPacket(int link, DirectBuffer buffer, int offset, int length) {
                Draft packet = new Draft(buffer, offset, length);
                if (isMember(link)) {
                    trick.onReceive(Accomplice.this, link, packet);
                }
                if (packet.length() > 0) {
                    receiver.onPacket(link, packet.bytes(), 0, packet.length());
                }
            }

            @Override
            public void onFailure(Outcome.Kind kind, String message) {
                receiver.onFailure(kind, message);
            }
        });
    }

    @Override
    public boolean send(int link, DirectBuffer buffer, int offset, int length) {
        Draft packet = new Draft(buffer, offset, length);
        trick.onSend(this, link, packet);
        return smuggle(link, packet);
    }

    @Override
    public void flush() {
        trick.afterPoll(this);
        super.flush();
    }

    /** A trick takes packets apart unchecked, so it is shown no stranger's. */
    private boolean isMember(int link) {
        History history = Peer.history(match());
        return history != null && history.roster().seatOf(key(link)) >= 0;
    }
}
