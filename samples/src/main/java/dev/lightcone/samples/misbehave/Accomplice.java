package dev.lightcone.samples.misbehave;

import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.Outcome;
import dev.lightcone.internal.Environment;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Stands between an honest peer and its transport, and lets a {@link Trick} tamper with what passes. */
final class Accomplice implements Transport {
    static final Duration GOOD_BEHAVIOUR = Duration.ofSeconds(2);

    private final Transport transport;
    private final Trick trick;
    private final KeyThief keys;
    private @Nullable Match<?> match;
    private long honestNs;
    private long lastPollNs;

    private Accomplice(Environment environment, Trick trick) {
        this.trick = trick;
        transport = environment.transport();
        keys = new KeyThief(environment.signer());
        lastPollNs = environment.clock().nanoTime();
    }

    static <G extends Game> Match<G> start(Trick trick, Environment real, Function<Environment, Match<G>> peer) {
        Accomplice accomplice = new Accomplice(real, trick);
        Match<G> match = peer.apply(new Environment(
                accomplice, accomplice.keys, real.clock(), real.entropy(), real.storage(), real.shuffleSteps()));
        accomplice.match = match;
        return match;
    }

    Match<?> match() {
        return Objects.requireNonNull(match);
    }

    int seat() {
        return match == null ? -1 : match.seat();
    }

    KeyThief keys() {
        return keys;
    }

    boolean isTimeToCheat() {
        return honestNs >= GOOD_BEHAVIOUR.toNanos();
    }

    boolean hasCheatedFor(Duration duration) {
        return honestNs >= GOOD_BEHAVIOUR.plus(duration).toNanos();
    }

    /** Sends past the trick. */
    boolean smuggle(int link, Draft packet) {
        return packet.length() == 0 || transport.send(link, packet.bytes(), 0, packet.length());
    }

    @Override
    public int poll(long nowNs, Receiver receiver) {
        honestNs += match().isPlaying() ? nowNs - lastPollNs : 0;
        lastPollNs = nowNs;
        return transport.poll(nowNs, new Receiver() {
            @Override
            public void onPacket(int link, DirectBuffer buffer, int offset, int length) {
                Draft packet = new Draft(buffer, offset, length);
                trick.onReceive(Accomplice.this, link, packet);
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
        transport.flush();
    }

    @Override
    public boolean hasRoom(int link) {
        return transport.hasRoom(link);
    }

    @Override
    public int contact() {
        return transport.contact();
    }

    @Override
    public String contactName() {
        return transport.contactName();
    }

    @Override
    public int link(PeerKey key) {
        return transport.link(key);
    }

    @Override
    public PeerKey key(int link) {
        return transport.key(link);
    }

    @Override
    public void release(int link) {
        transport.release(link);
    }

    @Override
    public long rejectedPackets() {
        return transport.rejectedPackets();
    }

    @Override
    public void close() {
        transport.close();
    }
}
